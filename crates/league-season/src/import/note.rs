//! Guesses about what a file's columns and cells mean.

use std::fmt;

use crate::wording::{count, lines};

/// A guess about what a file's columns or cells mean.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadingNote {
    /// A remark that starts by calling a match off or awarding it changed its result.
    #[non_exhaustive]
    RemarkApplied {
        /// Where they are.
        lines: Vec<usize>,
    },
}

impl ReadingNote {
    /// Takes in the lines of `other`, if it is the same doubt about other rows.
    pub(crate) fn absorb(&mut self, other: &Self) -> bool {
        let (Self::RemarkApplied { lines }, Self::RemarkApplied { lines: more }) = (self, other);
        lines.extend(more);
        true
    }
}

impl fmt::Display for ReadingNote {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::RemarkApplied { lines: at } = self;
        let matches = count(at.len(), "match");
        write!(formatter, "went by the remark in {matches} ({})", lines(at))
    }
}
