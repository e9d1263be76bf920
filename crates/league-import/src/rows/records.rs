//! The flat records that every format yields: named fields, and rows of text under them.

use std::ops::Range;

use crate::cells::score::Reading;
use crate::cells::state::Period;
use crate::cells::{name, remark, score, status};
use crate::error::{ParseError, ParseErrorKind};
use crate::formats::csv::dialect;
use crate::limits;
use crate::rows::column::Column;
use crate::rows::header::{Header, Sides};
use crate::rows::names::{self, Meaning, Role, Subject};

/// The most goals in a field that is suspected of holding them.
const LIKELY_GOALS: u32 = 200;

/// A fault in a record, and the field that it is in, if it is in one.
pub(crate) type Fault = (Option<usize>, ParseErrorKind);

/// A column, or a JSON path.
#[derive(Clone)]
pub(crate) struct Field {
    pub name: String,
    /// The name as it is compared.
    pub key: String,
    pub meanings: Vec<Meaning>,
    /// Only fields that may take a role keep their cells, since published files have a hundred.
    pub is_kept: bool,
    /// Whether its name says that the away team's goals come first.
    pub is_away_first: bool,
    /// Whether its name says that it counts sets.
    pub is_in_sets: bool,
    pub holds: Holds,
    /// Whether a cell has a colon and is no time to start, so that `20:30` may be a score.
    pub has_colon_scores: bool,
}

/// What all the cells of a field have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Holds {
    Nothing,
    SmallNumbers,
    Scores,
    Other,
}

impl Field {
    pub fn new(name: &str, subject: Subject, columns: &[Column]) -> Self {
        Self::keyed(name, names::key(name), subject, columns)
    }

    /// The fields for the labels that headings give to the records under them.
    pub fn headings(subject: Subject) -> impl Iterator<Item = Self> {
        let keys = names::HEADINGS.into_iter();
        keys.map(move |key| Self::keyed("", key.to_owned(), subject, &[]))
    }

    fn keyed(name: &str, key: String, subject: Subject, columns: &[Column]) -> Self {
        let chosen = Column::in_force(columns).filter(|column| column.may_be(&key));
        let mut meanings: Vec<_> = chosen.map(|column| column.meaning(name)).collect();
        if meanings.is_empty() {
            meanings = names::meanings(subject, &key);
            meanings.retain(|meaning| !columns.iter().any(|column| column.replaces(meaning)));
        }
        Self {
            is_away_first: names::puts_away_first(name),
            is_in_sets: key.contains("sets") && name::words(name).iter().any(|word| word == "sets"),
            name: name.to_owned(),
            key,
            is_kept: !meanings.is_empty(),
            meanings,
            holds: Holds::Nothing,
            has_colon_scores: false,
        }
    }

    /// Its name in the file. A column without one is called by its number, as in `#3`.
    pub fn written_name(&self) -> Option<&str> {
        Some(&*self.name).filter(|name| !name.is_empty() && !name.starts_with('#'))
    }

    pub fn may_hold(&self, role: Role) -> bool {
        self.meanings.iter().any(|meaning| meaning.role == role)
    }

    fn observe(&mut self, cell: &str) {
        if cell.starts_with(char::is_numeric) && cell.as_bytes().contains(&b':') {
            if score::is_kick_off(cell) {
                return;
            }
            self.has_colon_scores = true;
        }
        if self.holds == Holds::Other
            || cell.is_empty()
            || self.holds == Holds::Scores && score::bare(cell).is_some()
        {
            return;
        }
        let holds = match score::one(cell) {
            Ok((None, _)) => return,
            Ok((Some(goals), _)) if goals <= LIKELY_GOALS => Holds::SmallNumbers,
            Err(_) if name::has_digit(cell) && score::both(cell).is_ok() => Holds::Scores,
            _ => Holds::Other,
        };
        let is_alike = [Holds::Nothing, holds].contains(&self.holds);
        self.holds = if is_alike { holds } else { Holds::Other };
    }
}

/// Whether a cell of a column with no role may speak of its match, as `Postponed` and `OT` do.
fn is_telling(cell: &str) -> bool {
    let is_mark =
        cell.len() < 12 && cell.contains("OT") || cell.ends_with("SO") || cell.starts_with("n.");
    is_mark && status::period(cell) > Some(Period::Normal)
        || cell.len() > 2 && name::has_letter(cell) && remark::may_tell(cell)
}

struct Cell {
    field: usize,
    /// Where its text ends in [`Records::text`]. It starts where that of the cell before ends.
    end: usize,
}

/// The records of a file, or of the part of it under one header.
#[derive(Default)]
pub(crate) struct Records<'s> {
    source: &'s str,
    pub fields: Vec<Field>,
    /// The fields of each role, once they are chosen.
    pub header: Header,
    /// Where in the source a fault in the fields' names is shown.
    pub header_span: Range<usize>,
    /// What parts the cells of a sheet, which are found in the source only for an error.
    pub separator: Option<u8>,
    text: String,
    cells: Vec<Cell>,
    /// Each cell's bytes in the source, if its format gives them.
    cell_spans: Vec<Range<usize>>,
    /// Each record's bytes in the source, and its cells.
    records: Vec<(Range<usize>, Range<usize>)>,
}

impl<'s> Records<'s> {
    pub fn new(source: &'s str, fields: impl Iterator<Item = Field>) -> Self {
        Self {
            source,
            fields: fields.collect(),
            ..Self::default()
        }
    }

    /// Records of matches under these `names`, and then the labels of [`names::HEADINGS`].
    pub fn of_matches(source: &'s str, names: &[impl AsRef<str>], columns: &[Column]) -> Self {
        let field = |name| Field::new(name, Subject::Matches, columns);
        let named = names.iter().map(AsRef::as_ref).map(field);
        Self::new(source, named.chain(Field::headings(Subject::Matches)))
    }

    /// Adds a cell to the record that [`end_record`](Self::end_record) will end.
    pub fn push(&mut self, field: usize, text: &str, span: Option<Range<usize>>) {
        let own = &mut self.fields[field];
        own.observe(text);
        if own.is_kept || self.separator.is_some() && is_telling(text) {
            self.text.push_str(text);
            let end = self.text.len();
            self.cells.push(Cell { field, end });
            self.cell_spans.extend(span);
        }
    }

    pub fn end_record(&mut self, span: Range<usize>) -> Result<(), ParseErrorKind> {
        let start = self.records.last().map_or(0, |(_, cells)| cells.end);
        self.records.push((span, start..self.cells.len()));
        limits::ROWS.check(self.len())
    }

    /// Adds a record whose cells are in the order of the fields.
    pub fn push_record<'c>(
        &mut self,
        cells: impl IntoIterator<Item = &'c str>,
        span: Range<usize>,
    ) -> Result<(), ParseError> {
        for (field, text) in cells.into_iter().enumerate() {
            if text.is_empty() && self.separator.is_some() {
                continue;
            } else if score::is_error_value(text) && self.fields[field].is_kept {
                let kind = match text {
                    score::UNSAVED_FORMULA => ParseErrorKind::UnsavedFormula,
                    _ => ParseErrorKind::ErrorValue(text.to_owned()),
                };
                return Err(self.error(span, (Some(field), kind)));
            }
            self.push(field, text, None);
        }
        let ended = self.end_record(span.clone());
        ended.map_err(|kind| self.error(span, (None, kind)))
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Record<'_>> + Clone {
        (0..self.len()).map(|index| Record { all: self, index })
    }

    /// The cells of a field that are not blank.
    pub fn values(&self, field: usize) -> impl Iterator<Item = &str> {
        let cells = self.iter().map(move |record| record.text(field));
        cells.filter(|cell| !cell.is_empty())
    }

    /// The error for a fault in the row at `span`.
    pub fn error(&self, span: Range<usize>, fault: Fault) -> ParseError {
        dialect::error(self.source, span, self.separator, fault)
    }
}

/// One match, or one team's line in a table.
#[derive(Clone, Copy)]
pub(crate) struct Record<'r> {
    all: &'r Records<'r>,
    index: usize,
}

impl<'r> Record<'r> {
    pub fn span(self) -> Range<usize> {
        self.all.records[self.index].0.clone()
    }

    pub fn field(self, at: usize) -> &'r Field {
        &self.all.fields[at]
    }

    /// A cell's text. One that the record lacks is empty.
    pub fn text(self, field: impl Into<Option<usize>>) -> &'r str {
        let Some(at) = field.into().and_then(|field| self.position(field)) else {
            return "";
        };
        let cells = &self.all.cells;
        let start = at.checked_sub(1).map_or(0, |before| cells[before].end);
        &self.all.text[start..cells[at].end]
    }

    /// The fields that hold the whole of `role`, each with its text here unless that is blank.
    pub fn cells(self, role: Role) -> impl Iterator<Item = (usize, &'r str)> {
        let cells = self
            .all
            .header
            .fields(role)
            .map(move |at| (at, self.text(at)));
        cells.filter(|(_, text)| !text.is_empty())
    }

    /// The first text for `role` that is not blank, or else nothing.
    pub fn first(self, role: Role) -> &'r str {
        self.cells(role).next().map_or("", |(_, text)| text)
    }

    pub fn header(self) -> &'r Header {
        &self.all.header
    }

    /// The first of `candidates` that it has. A JSON list may mix schemas.
    pub fn present(self, candidates: &[Sides]) -> Option<Sides> {
        let has = |sides: &Sides| sides.iter().any(|&at| self.has(at));
        candidates.iter().copied().find(has)
    }

    /// The fields that it has for `role`.
    pub fn sides(self, role: Role) -> Option<Sides> {
        self.present(self.header().get(role))
    }

    pub fn teams(self, candidates: &[Sides]) -> [&'r str; 2] {
        match self.present(candidates) {
            Some([home, away]) if home == away => name::split_fixture(self.text(home)),
            _ => [0, 1].map(|side| {
                let mut fields = candidates.iter().map(|sides| sides[side]);
                self.text(fields.find(|&at| self.has(at)))
            }),
        }
    }

    pub fn score(self, [home, away]: Sides) -> Result<Reading, Fault> {
        let may_be_time = home == away && !self.field(home).has_colon_scores;
        if may_be_time && score::is_kick_off(self.text(home)) {
            return Ok(Reading::default());
        }
        score::of_cells([home, away], |at| self.text(at))
    }

    /// The columns without a role whose cell here [tells](is_telling) of the match.
    pub fn stray_remarks(self) -> impl Iterator<Item = usize> {
        let cells = &self.all.cells[self.all.records[self.index].1.clone()];
        let fields = cells.iter().map(|cell| cell.field);
        fields.filter(move |&field| self.field(field).meanings.is_empty())
    }

    /// The error at a fault's cell, or else at the whole record.
    pub fn error(self, fault: Fault) -> ParseError {
        let cell = fault.0.and_then(|field| self.position(field));
        let span = cell.and_then(|at| self.all.cell_spans.get(at).cloned());
        self.all.error(span.unwrap_or(self.span()), fault)
    }

    /// Whether it has the field, blank or not. A sheet's blank cells are not stored.
    fn has(self, field: usize) -> bool {
        self.all.separator.is_some() && self.field(field).is_kept || self.position(field).is_some()
    }

    fn position(self, field: usize) -> Option<usize> {
        let span = self.all.records[self.index].1.clone();
        let mut cells = self.all.cells[span.clone()].iter();
        Some(span.start + cells.position(|cell| cell.field == field)?)
    }
}
