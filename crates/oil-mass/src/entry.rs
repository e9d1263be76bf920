//! A reading in eight bytes, so that sorting moves little memory.

use std::cmp::Ordering;

use crate::{Reading, Unit};

/// Four bits hold a unit's index, and leave this one value over.
const BULKY: u32 = Unit::ALL.len() as u32;
const KIND_MASK: u32 = 0b1111;
const _: () = assert!(BULKY <= KIND_MASK);

/// A whole value and its unit. Any other reading is bulky, and is kept in a list beside.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// The leading bits of the mass's magnitude, then the unit or [`BULKY`].
    head: u32,
    /// The value, or the index of a bulky reading.
    number: u32,
}

impl Entry {
    #[inline(always)]
    pub(crate) fn new<'a>(reading: Reading<'a>, bulky: &mut Vec<Reading<'a>>) -> Self {
        let (kind, number) = match reading.whole_value().map(u32::try_from) {
            Some(Ok(value)) => (reading.unit().index() as u32, value),
            _ => {
                let index = bulky.len().try_into().expect("capacity overflow");
                bulky.push(reading);
                (BULKY, index)
            }
        };
        let head = reading.mass().magnitude() & !KIND_MASK | kind;
        Self { head, number }
    }

    /// Where these differ, they order two masses.
    #[inline]
    pub(crate) fn magnitude(self) -> u32 {
        self.head & !KIND_MASK
    }

    #[inline]
    pub(crate) fn reading<'a>(self, bulky: &[Reading<'a>]) -> Reading<'a> {
        match self.unit() {
            Some(unit) => Reading::new(self.number.into(), unit),
            None => bulky[self.number as usize],
        }
    }

    /// Compares the exact masses.
    #[inline]
    pub(crate) fn compare(self, other: Self, bulky: &[Reading<'_>]) -> Ordering {
        let whole_milligrams =
            |entry: Self| Some(u128::from(entry.number) * u128::from(entry.unit()?.milligrams()));
        match (whole_milligrams(self), whole_milligrams(other)) {
            (Some(ours), Some(theirs)) => ours.cmp(&theirs),
            _ => self.reading(bulky).mass().cmp(&other.reading(bulky).mass()),
        }
    }

    #[inline]
    fn unit(self) -> Option<Unit> {
        let kind = self.head & KIND_MASK;
        Unit::ALL.get(kind as usize).copied()
    }
}
