//! The flat records that every format yields: named fields, and rows of text under them.

use std::ops::Range;

use crate::cells::state::Period;
use crate::cells::{name, remark, score, status};
use crate::error::ParseErrorKind;
use crate::formats::csv::dialect;
use crate::limits;
use crate::rows::column::Column;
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
#[derive(Clone, Copy, PartialEq, Eq)]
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

    /// A field for a label that a heading gives to the records under it.
    pub fn heading(key: &str, subject: Subject) -> Self {
        Self::keyed("", key.to_owned(), subject, &[])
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

    /// Whether its column has a name. One without is called by its number.
    pub fn is_named(&self) -> bool {
        !self.name.is_empty() && !self.name.starts_with('#') && !self.key.starts_with("unnamed")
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
            Err(_) if cell.contains(|c: char| c.is_ascii_digit()) && score::both(cell).is_ok() => {
                Holds::Scores
            }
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
        || cell.len() > 2 && cell.contains(char::is_alphabetic) && remark::may_tell(cell)
}

struct Cell {
    field: usize,
    /// Where its text ends in [`Records::text`]. It starts where that of the cell before ends.
    end: usize,
    source: Range<usize>,
}

/// The records of a file, or of the part of it under one header.
#[derive(Default)]
pub(crate) struct Records {
    pub fields: Vec<Field>,
    /// What parts the cells of a sheet, which are found in the source only for an error.
    pub separator: Option<u8>,
    text: String,
    cells: Vec<Cell>,
    /// Each record's bytes in the source, and its cells.
    records: Vec<(Range<usize>, Range<usize>)>,
}

impl Records {
    pub fn new(fields: impl IntoIterator<Item = Field>) -> Self {
        Self {
            fields: fields.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Records of matches under these `names`, and then the labels of [`names::HEADINGS`].
    pub fn of_matches<'n>(names: impl IntoIterator<Item = &'n str>, columns: &[Column]) -> Self {
        let named = names
            .into_iter()
            .map(|name| Field::new(name, Subject::Matches, columns));
        Self::new(named.chain(names::HEADINGS.map(|key| Field::heading(key, Subject::Matches))))
    }

    /// Adds a cell to the record that [`end_record`](Self::end_record) will end.
    pub fn push(&mut self, field: usize, text: &str, source: Range<usize>) {
        if text.is_empty() && self.separator.is_some() {
            return;
        }
        let own = &mut self.fields[field];
        own.observe(text);
        let is_kept = own.is_kept || self.separator.is_some() && is_telling(text);
        if !is_kept {
            return;
        }
        self.text.push_str(text);
        let end = self.text.len();
        self.cells.push(Cell { field, end, source });
    }

    pub fn end_record(&mut self, span: Range<usize>) -> Result<(), ParseErrorKind> {
        limits::ROWS.check(self.records.len() + 1)?;
        let start = self.records.last().map_or(0, |(_, cells)| cells.end);
        self.records.push((span, start..self.cells.len()));
        Ok(())
    }

    /// Adds a record whose cells are in the order of the fields.
    pub fn push_record<'c>(
        &mut self,
        cells: impl IntoIterator<Item = &'c str>,
        span: Range<usize>,
    ) -> Result<(), Fault> {
        for (field, text) in (0..self.fields.len()).zip(cells) {
            if score::is_error_value(text) && self.fields[field].is_kept {
                let kind = match text {
                    score::UNSAVED_FORMULA => ParseErrorKind::UnsavedFormula,
                    _ => ParseErrorKind::ErrorValue(text.to_owned()),
                };
                return Err((Some(field), kind));
            }
            self.push(field, text, span.clone());
        }
        self.end_record(span).map_err(|kind| (None, kind))
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        (0..self.records.len()).map(|index| Record { all: self, index })
    }

    /// The cells of a field that are not blank.
    pub fn values(&self, field: usize) -> impl Iterator<Item = &str> {
        let cells = self.iter().map(move |record| record.text(field));
        cells.filter(|cell| !cell.is_empty())
    }
}

/// One match, or one team's line in a table.
#[derive(Clone, Copy)]
pub(crate) struct Record<'r> {
    all: &'r Records,
    index: usize,
}

impl<'r> Record<'r> {
    pub fn span(self) -> Range<usize> {
        self.all.records[self.index].0.clone()
    }

    /// Whether it has the field, blank or not. A sheet's blank cells are not stored.
    pub fn has(self, field: usize) -> bool {
        self.all.separator.is_some() && self.field(field).is_kept || self.position(field).is_some()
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

    /// The columns without a role whose cell here [tells](is_telling) of the match.
    pub fn stray_remarks(self) -> impl Iterator<Item = usize> {
        let cells = &self.all.cells[self.all.records[self.index].1.clone()];
        let fields = cells.iter().map(|cell| cell.field);
        fields.filter(move |&field| self.all.fields[field].meanings.is_empty())
    }

    /// The text of the first of `fields` that is not blank here.
    pub fn first(self, fields: impl Iterator<Item = usize>) -> &'r str {
        let mut cells = fields.map(|field| self.text(field));
        cells.find(|cell| !cell.is_empty()).unwrap_or_default()
    }

    pub fn field(self, at: usize) -> &'r Field {
        &self.all.fields[at]
    }

    /// Where a cell, or else the record, stands in `source`.
    pub fn locate(self, field: Option<usize>, source: &str) -> Range<usize> {
        let found = field.and_then(|field| match self.all.separator {
            Some(separator) => Some(dialect::cell_span(source, self.span(), separator, field)),
            None => Some(self.all.cells[self.position(field)?].source.clone()),
        });
        found.unwrap_or(self.span())
    }

    fn position(self, field: usize) -> Option<usize> {
        let span = self.all.records[self.index].1.clone();
        let mut cells = self.all.cells[span.clone()].iter();
        Some(span.start + cells.position(|cell| cell.field == field)?)
    }
}
