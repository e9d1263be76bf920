//! A list of readings, and sorting it.

use std::cmp::Ordering;
use std::fmt;

use crate::entry::Entry;
use crate::{Reading, Unit, sort};

/// Lines are gathered into pieces of this size, since each call to a formatter has a cost.
const PIECE_BYTES: usize = 8 * 1024;

/// A list of [`Reading`]s that sorts quickly. It displays as one `VALUE UNIT` a line.
#[derive(Clone, Default)]
pub struct Readings<'a> {
    entries: Vec<Entry>,
    /// The readings that do not fit in an entry, in the order in which they came.
    bulky: Vec<Reading<'a>>,
}

impl<'a> Readings<'a> {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a reading at the end.
    ///
    /// # Panics
    /// Like a `Vec`, at its greatest size: here 2^32 readings, which take over 200 GB.
    #[inline(always)]
    pub fn push(&mut self, reading: Reading<'a>) {
        self.entries.push(Entry::new(reading, &mut self.bulky));
    }

    /// How many readings there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The readings, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Reading<'a>> + ExactSizeIterator + Clone {
        self.entries.iter().map(|entry| entry.reading(&self.bulky))
    }

    /// Sorts from the lightest up. Equal masses keep their order.
    ///
    /// A long list is shared with a second thread, if one can be started.
    pub fn sort(&mut self) {
        self.sort_with(|magnitude| magnitude, |order| order);
    }

    /// Sorts from the heaviest down. Equal masses keep their order.
    pub fn sort_descending(&mut self) {
        self.sort_with(|magnitude| !magnitude, Ordering::reverse);
    }

    /// A radix sort by magnitude does nearly all the work. Exact masses settle its ties.
    fn sort_with(
        &mut self,
        key: impl Fn(u32) -> u32 + Sync,
        direct: impl Fn(Ordering) -> Ordering + Sync,
    ) {
        sort::sort(
            &mut self.entries,
            |entry| key(entry.magnitude()),
            |a, b| direct(a.compare(*b, &self.bulky)),
        );
    }

    /// Shows one line a reading, each [converted](crate::Mass::display_in) to `unit`.
    pub fn display_in(&self, unit: Unit) -> impl fmt::Display {
        Converted(self, unit)
    }
}

impl<'a> FromIterator<Reading<'a>> for Readings<'a> {
    fn from_iter<I: IntoIterator<Item = Reading<'a>>>(readings: I) -> Self {
        let mut list = Self::new();
        readings.into_iter().for_each(|reading| list.push(reading));
        list
    }
}

impl PartialEq for Readings<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Readings<'_> {}

impl fmt::Debug for Readings<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

impl fmt::Display for Readings<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut piece = String::new();
        for reading in self.iter() {
            reading.write(&mut piece)?;
            piece.push('\n');
            if piece.len() >= PIECE_BYTES {
                formatter.write_str(&piece)?;
                piece.clear();
            }
        }
        formatter.write_str(&piece)
    }
}

struct Converted<'r, 'a>(&'r Readings<'a>, Unit);

impl fmt::Display for Converted<'_, '_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut masses = self.0.iter().map(Reading::mass);
        masses.try_for_each(|mass| writeln!(formatter, "{}", mass.display_in(self.1)))
    }
}
