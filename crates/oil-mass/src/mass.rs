//! The exact quantity.

use std::fmt;
use std::str::FromStr;

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedMul, CheckedSub};

use crate::{ParseError, RangeError, Reading, Unit, number};

/// An exact mass, zero or more. It has no unit: `1 t` equals `1000 kg`, and hashes the same.
///
/// It is a fraction of milligrams with a 128-bit numerator and a 64-bit denominator. That leaves
/// room to divide by any unit, so conversion cannot fail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mass {
    milligrams: Ratio<u128>,
}

impl Mass {
    /// No mass at all.
    pub const ZERO: Self = Self::new(0, Unit::GRAM);

    /// A whole number of `unit`.
    #[inline]
    pub const fn new(value: u64, unit: Unit) -> Self {
        let milligrams = Ratio::new_raw(value as u128 * unit.milligrams() as u128, 1);
        Self { milligrams }
    }

    /// A fraction of `unit`.
    ///
    /// # Errors
    /// If it cannot be held exactly.
    pub fn from_ratio(value: Ratio<u128>, unit: Unit) -> Result<Self, RangeError> {
        let (numerator, denominator) = value.into_raw();
        if denominator == 0 {
            return Err(RangeError::ZeroDenominator);
        }
        let size = u128::from(unit.milligrams());
        let milligrams = match numerator.checked_mul(size) {
            // Most decimals are whole milligrams, which need no search for common factors.
            Some(product) if product.is_multiple_of(denominator) => (product / denominator).into(),
            _ => Ratio::new(numerator, denominator)
                .checked_mul(&size.into())
                .ok_or(RangeError::TooLarge)?,
        };
        Self::from_milligrams(milligrams).ok_or(RangeError::TooFine)
    }

    fn from_milligrams(milligrams: Ratio<u128>) -> Option<Self> {
        (*milligrams.denom() <= u64::MAX.into()).then_some(Self { milligrams })
    }

    /// How many of `unit` this is, in lowest terms.
    pub fn value_in(self, unit: Unit) -> Ratio<u128> {
        self.milligrams / u128::from(unit.milligrams())
    }

    /// Shows `VALUE UNIT`: a decimal where one ends, else a fraction. Either parses back exactly.
    pub fn display_in(self, unit: Unit) -> impl fmt::Display {
        InUnit(self, unit)
    }

    /// The sum, or `None` on overflow.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        Self::from_milligrams(self.milligrams.checked_add(&other.milligrams)?)
    }

    /// The difference, or `None` if `other` is heavier or on overflow.
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        Self::from_milligrams(self.milligrams.checked_sub(&other.milligrams)?)
    }

    /// The total, or `None` on overflow.
    pub fn checked_sum(masses: impl IntoIterator<Item = Self>) -> Option<Self> {
        masses.into_iter().try_fold(Self::ZERO, Self::checked_add)
    }

    /// A short summary that never decreases as the mass grows: the length in bits of the mass in
    /// 2^-32 mg, then the 24 bits after its leading one.
    #[inline]
    pub(crate) fn magnitude(self) -> u32 {
        const POINT: u32 = 32;
        let (numerator, denominator) = self.milligrams.into_raw();
        let (bits, scale) = match denominator {
            1 => (numerator, POINT),
            // With a 64-bit denominator, so large a mass has no fraction among its leading bits.
            _ if numerator.leading_zeros() < POINT => (numerator / denominator, POINT),
            _ => ((numerator << POINT) / denominator, 0),
        };
        bits.checked_ilog2().map_or(0, |top| {
            let leading = (bits << (127 - top) << 1 >> (128 - 24)) as u32;
            (top + 1 + scale) << 24 | leading
        })
    }
}

impl FromStr for Mass {
    type Err = ParseError;

    /// Reads what [`Reading::parse`] does, and forgets the spelling.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reading::parse(text).map(Reading::mass)
    }
}

/// In grams. See [`Mass::display_in`] for other units.
impl fmt::Display for Mass {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display_in(Unit::GRAM).fmt(formatter)
    }
}

struct InUnit(Mass, Unit);

impl fmt::Display for InUnit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(mass, unit) = *self;
        number::padded(formatter, |mut out| {
            number::write(mass.value_in(unit), &mut out)?;
            write!(out, " {unit}")
        })
    }
}
