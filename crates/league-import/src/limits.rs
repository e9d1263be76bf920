//! The most that a file may hold.

// Some are for formats behind a feature.
#![cfg_attr(
    not(all(feature = "calendars", feature = "web-pages")),
    allow(dead_code)
)]

use crate::error::ParseErrorKind;

/// The most goals that one team scores in a match.
pub(crate) const MAX_GOALS: u32 = 999;
/// How many rows may stand above a header.
pub(crate) const MAX_TITLE_ROWS: usize = 100;
/// How many of a row's cells are looked at.
pub(crate) const MAX_COLUMNS: usize = 500;

pub(crate) const ROWS: Limit = Limit(500_000, "rows");
pub(crate) const ROW_BYTES: Limit = Limit(1 << 20, "bytes in a row");
pub(crate) const SKIPPED: Limit = Limit(10_000, "rows that hold no match");
pub(crate) const LABELS: Limit = Limit(50_000, "different names");
pub(crate) const NAME: Limit = Limit(200, "characters in a name");
pub(crate) const TEAMS: Limit = Limit(256, "teams");
pub(crate) const GRID_ROWS: Limit = Limit(2_000, "rows in a file of grids");
/// What a zip unpacks to, and what the text of all cells takes.
pub(crate) const BOOK_BYTES: Limit = Limit(32 << 20, "bytes once unpacked");
pub(crate) const CELLS: Limit = Limit(1_000_000, "cells, with the blank ones between them");
pub(crate) const TABLES: Limit = Limit(2_000, "tables");
pub(crate) const NESTING: Limit = Limit(16, "tables or parts of a calendar within one another");
pub(crate) const DEPTH: Limit = Limit(512, "elements of a page within one another");
pub(crate) const TAG_WORDS: Limit = Limit(40_000, "words in one tag or comment of a page");
pub(crate) const ELEMENTS: Limit = Limit(4_000_000, "elements and texts in a page");

/// The most of something that a file may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is more than can be read; expected at most {0} {1}")]
pub struct Limit(pub(crate) usize, pub(crate) &'static str);

impl Limit {
    pub(crate) const fn most(self) -> usize {
        self.0
    }

    pub(crate) fn check(self, count: usize) -> Result<(), ParseErrorKind> {
        (count <= self.0).then_some(()).ok_or_else(|| self.into())
    }
}
