//! The lists of one input, and the answer to it.

use std::{fmt, hint};

use crate::{Person, sort};

/// How many names go to the formatter at once.
const BATCH: usize = 128;
const KATTIS_RULE: &str = "==============================\n";

/// The lists of people in one input, as [`parse`](crate::parse) read them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roster<'a> {
    /// Every list, end to end, so that a short list costs no allocation.
    pub(crate) people: Vec<Person<'a>>,
    pub(crate) lengths: Vec<usize>,
    pub(crate) is_kattis: bool,
}

impl<'a> Roster<'a> {
    /// Each list in turn. Most inputs have one.
    pub fn lists(&self) -> impl ExactSizeIterator<Item = &[Person<'a>]> {
        let mut rest = self.people.as_slice();
        self.lengths
            .iter()
            .map(move |&length| rest.split_off(..length).unwrap_or_default())
    }

    /// Each list in turn, to [`sort`] or [`rank`](crate::rank).
    pub fn lists_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [Person<'a>]> {
        let mut rest = self.people.as_mut_slice();
        self.lengths
            .iter()
            .map(move |&length| rest.split_off_mut(..length).unwrap_or_default())
    }

    /// The people of every list, one list after another.
    pub fn into_people(self) -> Vec<Person<'a>> {
        self.people
    }

    /// Sorts each list, and shows the contest's answer: one name a line, and in the Kattis form
    /// a line of 30 `=` after each list.
    pub fn answer(&mut self) -> impl fmt::Display {
        self.lists_mut().for_each(sort);
        Answer(self)
    }
}

struct Answer<'r, 'a>(&'r Roster<'a>);

impl fmt::Display for Answer<'_, '_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut piece = String::new();
        for list in self.0.lists() {
            for batch in list.chunks(BATCH) {
                // Sorted names lie all over the text. Touching a batch of them in a tight loop
                // lets their cache misses overlap.
                let first_bytes = batch
                    .iter()
                    .filter_map(|person| person.name().bytes().next());
                hint::black_box(first_bytes.max());
                piece.clear();
                for person in batch {
                    piece.push_str(person.name());
                    piece.push('\n');
                }
                formatter.write_str(&piece)?;
            }
            if self.0.is_kattis {
                formatter.write_str(KATTIS_RULE)?;
            }
        }
        Ok(())
    }
}
