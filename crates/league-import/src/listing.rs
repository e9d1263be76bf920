//! What a file says, before any guess is made about its schedule.

use std::ops::Range;
use std::sync::Arc;

use contest_text::Position;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::caveat::Caveat;
use crate::cells::date::WrittenDate;
pub use crate::cells::state::{Period, Score, Status, Topic, Winner};
use crate::cells::{name, remark, status};
use crate::error::{ParseError, ParseErrorKind};
use crate::limits;
use crate::position::{error_at, span_of};

/// The family that a file belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// One case of the contest problem that `league-bounds` solves.
    Contest,
    /// CSV with named columns, published or typed, or such a sheet of a workbook.
    #[default]
    Sheet,
    /// A results grid.
    Grid,
    /// JSON that holds a list of matches.
    Json,
    /// Football.TXT, or other lines such as `Ash 2-1 Elm`.
    Text,
    /// An `.ics` calendar.
    Calendar,
}

/// A name or a label. Rows share them, since a few dozen fill a whole file.
pub type Label = Arc<str>;

/// One match as its file lists it. A label that the file doesn't give is empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Row {
    /// Its bytes in the text.
    #[serde(skip)]
    pub span: Range<usize>,
    /// Its line, from 1.
    pub line: usize,
    /// Home, then away.
    pub teams: [Label; 2],
    /// How far it has come.
    pub status: Status,
    /// The score that counts.
    pub score: Option<Score>,
    /// Who won, where that counts and no score is known.
    pub winner: Option<Winner>,
    /// Whether the file says in words that the result counts.
    pub has_status: bool,
    /// When it was decided.
    pub period: Period,
    /// Each team's tries.
    pub tries: Option<[u32; 2]>,
    /// All of each team's bonus points.
    pub bonus: Option<[u32; 2]>,
    /// Whether each team has the bonus for tries.
    pub try_bonus: Option<[bool; 2]>,
    /// Whether only custom says that the home team's goals come first in its score.
    pub is_order_by_custom: bool,
    /// Its day.
    pub date: WrittenDate,
    /// Its season, such as `2024-25`.
    pub season: Label,
    /// Its country, league and division, as far as they are given.
    pub division: Label,
    /// The stage, the group and any words of the round, as in `Group stage, Group A`.
    pub stage: Label,
    /// The group alone, as its column or heading has it.
    pub group: Label,
    /// The number of its round.
    pub round: Option<u16>,
    /// What there is to tell about it, if it is used.
    pub caveat: Option<Caveat>,
    /// Why its result is in doubt. A table must not count such a row, but may leave it out.
    #[serde(skip)]
    pub fault: Option<ParseErrorKind>,
    /// Its remarks that were not acted on, and that may mean that it is read wrongly.
    #[serde(skip)]
    pub doubts: Vec<DoubtfulRemark>,
    /// Whether its score is given as sets.
    pub is_in_sets: bool,
    /// What the file calls the match, or nothing.
    #[serde(skip)]
    pub id: Box<str>,
}

impl Row {
    /// Whether it has a score, or a winner without one.
    pub(crate) fn has_result(&self) -> bool {
        self.score.is_some() || self.winner.is_some()
    }

    pub(crate) fn doubt(&mut self, text: &str, topic: Topic) {
        self.doubts.push(DoubtfulRemark::new(text, topic));
    }
}

/// A remark that only looks like a known phrase, or that stands in a column for something else.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DoubtfulRemark {
    /// The whole of its cell, or of its line.
    pub text: String,
    /// What it seems to speak of.
    pub topic: Topic,
    /// The name of its column, if it is a known phrase and would count in a column for notes.
    pub column: Option<String>,
}

impl DoubtfulRemark {
    pub(crate) fn new(text: &str, topic: Topic) -> Self {
        let (text, column) = (text.to_owned(), None);
        Self {
            text,
            topic,
            column,
        }
    }
}

/// One team's line in a table of standings. What the table doesn't give is `None`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TableRow {
    /// Its name.
    pub team: Label,
    /// Empty if the table has no groups.
    pub group: Label,
    /// Its points. A table that lacks them has [`results`](Self::results).
    pub points: Option<i64>,
    /// Its matches so far.
    pub played: Option<u32>,
    /// Won, drawn and lost.
    pub results: Option<[u32; 3]>,
    /// Scored and conceded.
    pub goals: Option<[u32; 2]>,
    /// Scored less conceded.
    pub goal_difference: Option<i64>,
}

/// The matches of a file. What is serialised here and in [`Row`] is published as its
/// [extract](Self::to_extract).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Listing<'a> {
    /// The family that the file was recognised as.
    pub format: Format,
    /// What the file calls itself apart from its rows' divisions, or nothing.
    pub title: Label,
    /// Teams that the file names apart from its matches.
    pub declared: Vec<Label>,
    /// Whether the file shows that it lists every match of its season, played or not.
    pub is_whole: bool,
    /// Whether scores are in one column, and the away team's column is before the home team's.
    pub away_column_first: bool,
    /// The lines that hold something, but no match.
    pub skipped: Vec<usize>,
    /// Today's table, if one was given. The rows are then the matches that it doesn't count.
    pub standings: Vec<TableRow>,
    /// The matches, in the order of the file.
    pub rows: Vec<Row>,
    /// The skipped lines that may change the table, each with its bytes in the text.
    #[serde(skip)]
    pub doubts: Vec<(Range<usize>, DoubtfulRemark)>,
    #[serde(skip)]
    pub(crate) text: &'a str,
    /// The skipped lines that call a match off or award it, each with its number.
    #[serde(skip)]
    pub(crate) remarks: Vec<(usize, &'a str)>,
    #[serde(skip)]
    labels: HashMap<Box<str>, Label>,
    /// An offset and how many lines end before it, to count on from.
    #[serde(skip)]
    counted: (usize, usize),
}

impl<'a> Listing<'a> {
    /// A listing of `text` with no rows yet.
    pub fn new(text: &'a str, format: Format) -> Self {
        Self {
            text,
            format,
            ..Self::default()
        }
    }

    /// The shared, tidied copy of `text`.
    pub(crate) fn label(&mut self, text: &str) -> Result<Label, ParseErrorKind> {
        if text.is_empty() {
            return Ok(Label::default());
        } else if let Some(known) = self.labels.get(text) {
            return Ok(known.clone());
        }
        limits::NAME.check(text.chars().filter(|letter| *letter != ' ').count())?;
        limits::LABELS.check(self.labels.len() + 1)?;
        let label = Label::from(name::tidy(text));
        self.labels.insert(text.into(), label.clone());
        Ok(label)
    }

    /// The line of a byte. Calls in rising order take linear time in all.
    pub fn line_at(&mut self, offset: usize) -> usize {
        if offset < self.counted.0 {
            self.counted = (0, 0);
        }
        let (from, before) = self.counted;
        let bytes = self.text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', &bytes[from..offset])
            .filter(|&at| !bytes[from + at..].starts_with(b"\r\n"));
        self.counted = (offset, before + ends.count());
        self.counted.1 + 1
    }

    /// Takes `text` for the title, unless there is one or it is too long for one.
    pub(crate) fn set_title(&mut self, text: &str) {
        if self.title.is_empty() && name::has_letter(text) {
            self.title = self.label(text.trim_start_matches('#')).unwrap_or_default();
        }
    }

    /// Notes that the line at `offset` holds no match. A comment at the top is the title.
    pub(crate) fn skip(&mut self, offset: usize) -> Result<(), ParseError> {
        if offset == 0 && self.text.starts_with("# ") {
            self.set_title(self.text.lines().next().unwrap_or_default());
            return Ok(());
        }
        let line = self.line_at(offset);
        self.skipped.push(line);
        let rest = status::start_of(&self.text[offset..]);
        let text = rest.split(['\n', '\r']).next();
        let text = text.unwrap_or_default().trim_matches([',', ';', '\t', '"']);
        if let Some(topic) = remark::topic_of_line(text) {
            self.doubts
                .push((span_of(self.text, text), DoubtfulRemark::new(text, topic)));
        } else if remark::opens(text) {
            self.remarks.push((line, text));
        }
        let checked = limits::SKIPPED.check(self.skipped.len());
        checked.map_err(|kind| self.error(offset..offset, kind))
    }

    /// Keeps each row that has `true` at its index.
    pub(crate) fn keep_rows(&mut self, is_kept: Vec<bool>) {
        let mut is_kept = is_kept.into_iter();
        self.rows.retain(|_| is_kept.next() == Some(true));
    }

    /// Where `span` of the text is.
    pub fn position(&self, span: Range<usize>) -> Position {
        Position::from_span(self.text, span)
    }

    pub(crate) fn error(&self, span: Range<usize>, kind: ParseErrorKind) -> ParseError {
        error_at(self.text, span, kind)
    }
}
