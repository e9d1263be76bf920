//! The lists of one input, and the answer to it.

use std::{fmt, hint};

use crate::{Person, sort, threads};

/// How much text a thread gathers for the formatter at once.
const PIECE_BYTES: usize = 512 * 1024;
/// How many names are fetched from memory together.
const BATCH: usize = 128;
const KATTIS_RULE: &str = "==============================\n";

/// The lists of people in one input, as [`parse`](crate::parse) read them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roster<'a> {
    /// Every list, end to end, so that a short list keeps no allocation of its own.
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
        let (mut first_piece, mut second_piece) = (String::new(), String::new());
        for mut list in self.0.lists() {
            while !list.is_empty() {
                let [first, second] = [(); 2].map(|()| split_off_piece(&mut list));
                let mut gather_first = || gather_names(first, &mut first_piece);
                let mut gather_second = || gather_names(second, &mut second_piece);
                if second.is_empty() {
                    gather_first();
                    gather_second();
                } else {
                    threads::join(gather_first, gather_second);
                }
                write!(formatter, "{first_piece}{second_piece}")?;
            }
            if self.0.is_kattis {
                formatter.write_str(KATTIS_RULE)?;
            }
        }
        Ok(())
    }
}

/// Takes from the front of `people` those whose names fill a piece.
fn split_off_piece<'p, 'a>(people: &mut &'p [Person<'a>]) -> &'p [Person<'a>] {
    let mut bytes = 0;
    let last = people.iter().position(|person| {
        bytes += person.name().len() + 1;
        bytes >= PIECE_BYTES
    });
    let length = last.map_or(people.len(), |last| last + 1);
    people.split_off(..length).unwrap_or_default()
}

/// Makes `piece` the names of `people`, one a line.
fn gather_names(people: &[Person<'_>], piece: &mut String) {
    // Two threads' strings may share a cache line, but not their stacks.
    let mut lines = std::mem::take(piece);
    lines.clear();
    for batch in people.chunks(BATCH) {
        // Sorted names lie all over the text. Touching both ends of each in a tight loop lets
        // their cache misses overlap.
        let names = batch.iter().map(|person| person.name().as_bytes());
        let ends = names.filter_map(|name| Some(name.first()? ^ name.last()?));
        hint::black_box(ends.max());
        for person in batch {
            lines.push_str(person.name());
            lines.push('\n');
        }
    }
    *piece = lines;
}
