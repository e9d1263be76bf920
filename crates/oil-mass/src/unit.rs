//! The fifteen units, and their symbols.

use std::fmt;
use std::str::FromStr;

use crate::{ParseError, ParseErrorKind};

const PREFIXES: [Prefix; 5] = [
    Prefix::Milli,
    Prefix::None,
    Prefix::Kilo,
    Prefix::Mega,
    Prefix::Giga,
];
const BASES: [Base; 3] = [Base::Gram, Base::Pood, Base::Tonne];

/// A power of 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Prefix {
    /// `m`, a thousandth.
    Milli,
    /// No prefix.
    None,
    /// `k`, a thousand.
    Kilo,
    /// `M`, a million.
    Mega,
    /// `G`, a thousand million.
    Giga,
}

/// A unit before its prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Base {
    /// `g`.
    Gram,
    /// `p`, exactly 16,380 g.
    Pood,
    /// `t`, 1,000,000 g.
    Tonne,
}

/// A [`Prefix`] and a [`Base`]. `Mg` and `t` weigh the same, but are two units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unit {
    prefix: Prefix,
    base: Base,
}

impl Unit {
    /// `mg`.
    pub const MILLIGRAM: Self = Self::new(Prefix::Milli, Base::Gram);
    /// `g`.
    pub const GRAM: Self = Self::new(Prefix::None, Base::Gram);
    /// `kg`.
    pub const KILOGRAM: Self = Self::new(Prefix::Kilo, Base::Gram);
    /// `p`.
    pub const POOD: Self = Self::new(Prefix::None, Base::Pood);
    /// `t`.
    pub const TONNE: Self = Self::new(Prefix::None, Base::Tonne);

    pub(crate) const ALL: [Self; BASES.len() * PREFIXES.len()] = {
        let (mut all, mut index) = ([Self::GRAM; _], 0);
        while index < all.len() {
            all[index] = Self::new(
                PREFIXES[index % PREFIXES.len()],
                BASES[index / PREFIXES.len()],
            );
            index += 1;
        }
        all
    };

    /// Any prefix goes with any base.
    pub const fn new(prefix: Prefix, base: Base) -> Self {
        Self { prefix, base }
    }

    /// Every unit, by base and then by prefix.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter()
    }

    /// Its place in [`Unit::ALL`].
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.base as usize * PREFIXES.len() + self.prefix as usize
    }

    /// Its prefix.
    pub const fn prefix(self) -> Prefix {
        self.prefix
    }

    /// Its base.
    pub const fn base(self) -> Base {
        self.base
    }

    /// Its symbol, such as `kg`.
    #[inline]
    pub const fn symbol(self) -> &'static str {
        const SYMBOLS: [[&str; 5]; 3] = [
            ["mg", "g", "kg", "Mg", "Gg"],
            ["mp", "p", "kp", "Mp", "Gp"],
            ["mt", "t", "kt", "Mt", "Gt"],
        ];
        SYMBOLS[self.base as usize][self.prefix as usize]
    }

    /// At most 10^18, which is under 2^60.
    #[inline]
    pub(crate) const fn milligrams(self) -> u64 {
        const THOUSANDTHS: [u64; 5] = [1, 1_000, 1_000_000, 1_000_000_000, 1_000_000_000_000];
        const GRAMS: [u64; 3] = [1, 16_380, 1_000_000];
        THOUSANDTHS[self.prefix as usize] * GRAMS[self.base as usize]
    }

    /// The unit whose exact symbol starts `text`, and the rest of `text`.
    #[inline(always)]
    pub(crate) fn split_off(text: &[u8]) -> Option<(Self, &[u8])> {
        // Units come in no order that a processor could predict, so tables replace branches.
        const PREFIX_OF: [Prefix; 256] = {
            let mut table = [Prefix::None; 256];
            table[b'm' as usize] = Prefix::Milli;
            table[b'k' as usize] = Prefix::Kilo;
            table[b'M' as usize] = Prefix::Mega;
            table[b'G' as usize] = Prefix::Giga;
            table
        };
        const BASE_OF: [Option<Base>; 256] = {
            let mut table = [None; 256];
            table[b'g' as usize] = Some(Base::Gram);
            table[b'p' as usize] = Some(Base::Pood);
            table[b't' as usize] = Some(Base::Tonne);
            table
        };
        let prefix = PREFIX_OF[usize::from(*text.first()?)];
        let (&base, rest) = text[usize::from(prefix != Prefix::None)..].split_first()?;
        Some((Self::new(prefix, BASE_OF[usize::from(base)]?), rest))
    }

    fn from_symbol(symbol: &str) -> Option<Self> {
        Self::split_off(symbol.as_bytes()).and_then(|(unit, rest)| rest.is_empty().then_some(unit))
    }

    /// Reads a symbol in any letter case that leaves it one meaning.
    pub(crate) fn read(word: &str) -> Result<Self, ParseErrorKind> {
        if let Some(unit) = Self::from_symbol(word) {
            return Ok(unit);
        }
        let mut alike = Self::all().filter(|unit| unit.symbol().eq_ignore_ascii_case(word));
        match (alike.next(), alike.next()) {
            (Some(milli), Some(mega)) if word.starts_with('M') => {
                Err(ParseErrorKind::AmbiguousUnit { milli, mega })
            }
            (Some(unit), _) => Ok(unit),
            (None, _) => Err(ParseErrorKind::UnknownUnit {
                found: word.to_owned(),
                suggestion: Self::close_to(word),
            }),
        }
    }

    fn close_to(word: &str) -> Option<Self> {
        let names = [
            ("milligrams", Self::MILLIGRAM),
            ("grams", Self::GRAM),
            ("kilograms", Self::KILOGRAM),
            ("kilos", Self::KILOGRAM),
            ("poods", Self::POOD),
            ("tonne", Self::TONNE),
            ("tons", Self::TONNE),
        ];
        // `kgs` or `t.` is a near miss, but any two letters are one slip from some symbol.
        Self::from_symbol(word.trim_end_matches(['s', '.', ',', ';'])).or_else(|| {
            let closest = contest_text::closest(word, names.map(|(name, _)| name))?;
            names
                .into_iter()
                .find_map(|(name, unit)| (name == closest).then_some(unit))
        })
    }
}

impl FromStr for Unit {
    type Err = ParseError;

    /// Letter case is ignored, except that `m` is milli, `Mg` is mega and `MG` is refused.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let word = text.trim();
        Self::read(word).map_err(|kind| ParseError::at(text, word, kind))
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.symbol())
    }
}
