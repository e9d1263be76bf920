//! What a file says, before any guess is made about its schedule.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use contest_text::Position;
use league_bounds::Score;

use crate::import::date::WrittenDate;
use crate::{Note, ParseError, ParseErrorKind, Status, name};

/// The most rows in a file, over all its seasons.
pub(crate) const MAX_ROWS: usize = 500_000;
/// The most rows or JSON values that are passed over for holding no match.
pub(crate) const MAX_SKIPPED: usize = 10_000;
/// The most different names and labels in a file.
pub(crate) const MAX_LABELS: usize = 50_000;
/// The most characters in a name or a label.
pub(crate) const MAX_NAME: usize = 200;

/// The family that a file belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One case of the contest problem that `league-bounds` solves.
    Contest,
    /// openfootball's JSON, in any of its schemas.
    Openfootball,
    /// A list of matches from football-data.org, version 2 or 4.
    FootballDataOrg,
    /// CSV with named columns, published or typed, or such a sheet of a workbook.
    Sheet,
    /// Any other JSON that holds a list of matches.
    Json,
    /// A results grid.
    Grid,
    /// openfootball's Football.TXT.
    FootballTxt,
    /// Lines such as `Ash 2-1 Elm`.
    Lines,
}

impl Format {
    /// Whether files of this family list every match, played or not.
    pub(crate) fn lists_whole_schedule(self) -> bool {
        matches!(self, Self::Contest | Self::Openfootball | Self::FootballTxt)
    }
}

/// A name or a label. Rows share them, since a few dozen fill a whole file.
pub(crate) type Label = Arc<str>;

/// One match as its file lists it. A label that the file doesn't give is empty.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub span: Range<usize>,
    pub line: usize,
    pub teams: [Label; 2],
    pub status: Status,
    pub score: Option<Score>,
    /// Whether only custom says that the home team's goals come first in its score.
    pub is_order_by_custom: bool,
    pub date: WrittenDate,
    pub season: Label,
    pub division: Label,
    /// The stage, the group and any words of the round, as in `Group stage, Group A`.
    pub stage: Label,
    /// The group alone, as its column or heading has it.
    pub group: Label,
    /// The number of its round.
    pub round: Option<u16>,
}

/// One team's line in a table of standings. What the table doesn't give is `None`.
#[derive(Clone, Debug)]
pub(crate) struct TableRow {
    pub team: Label,
    /// Empty if the table has no groups.
    pub group: Label,
    pub points: i64,
    pub played: Option<u32>,
    /// Won, drawn and lost.
    pub results: Option<[u32; 3]>,
    /// Scored and conceded.
    pub goals: Option<[u32; 2]>,
    pub goal_difference: Option<i64>,
}

/// The matches of a file as [`parse`](crate::parse) read them. [`Listing::settle`] makes a
/// [`Season`](crate::Season) of them.
#[derive(Clone, Debug)]
pub struct Listing<'a> {
    pub(crate) text: &'a str,
    pub(crate) format: Format,
    /// Teams that the file names apart from its matches.
    pub(crate) declared: Vec<Label>,
    pub(crate) rows: Vec<Row>,
    /// Today's table, if one was given. The rows are then the matches that it doesn't count.
    pub(crate) standings: Vec<TableRow>,
    /// Doubts about single rows, by line. They matter only if the row is used.
    pub(crate) doubts: Vec<(usize, Note)>,
    pub(crate) notes: Vec<Note>,
    /// Whether scores are in one column, and the away team's column is before the home team's.
    pub(crate) away_column_first: bool,
    labels: HashMap<Box<str>, Label>,
    /// An offset and its line, to count on from.
    counted: (usize, usize),
}

impl<'a> Listing<'a> {
    /// The family that the file was recognised as.
    pub fn format(&self) -> Format {
        self.format
    }

    pub(crate) fn new(text: &'a str, format: Format) -> Self {
        Self {
            text,
            format,
            declared: Vec::new(),
            rows: Vec::new(),
            standings: Vec::new(),
            doubts: Vec::new(),
            notes: Vec::new(),
            away_column_first: false,
            labels: HashMap::new(),
            counted: (0, 1),
        }
    }

    /// The shared, tidied copy of `text`.
    pub(crate) fn label(&mut self, text: &str) -> Result<Label, ParseErrorKind> {
        if let Some(known) = self.labels.get(text) {
            return Ok(known.clone());
        }
        if text.chars().filter(|c| *c != ' ').nth(MAX_NAME).is_some() {
            return Err(ParseErrorKind::NameTooLong);
        }
        if self.labels.len() == MAX_LABELS {
            return Err(ParseErrorKind::TooManyNames);
        }
        let label = Label::from(name::tidy(text));
        self.labels.insert(text.into(), label.clone());
        Ok(label)
    }

    /// The line of a byte. Calls in rising order take linear time in all.
    pub(crate) fn line_at(&mut self, offset: usize) -> usize {
        let (from, line) = Some(self.counted)
            .filter(|&(from, _)| from <= offset)
            .unwrap_or((0, 1));
        let bytes = self.text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', &bytes[from..offset])
            .filter(|&at| !bytes[from + at..].starts_with(b"\r\n"));
        self.counted = (offset, line + ends.count());
        self.counted.1
    }

    pub(crate) fn push(&mut self, row: Row) -> Result<(), ParseError> {
        if self.rows.len() == MAX_ROWS {
            return Err(self.error(row.span, ParseErrorKind::TooManyRows));
        }
        self.rows.push(row);
        Ok(())
    }

    pub(crate) fn position(&self, span: Range<usize>) -> Position {
        Position::from_span(self.text, span)
    }

    pub(crate) fn error(&self, span: Range<usize>, kind: ParseErrorKind) -> ParseError {
        ParseError::new(kind, self.position(span))
    }
}
