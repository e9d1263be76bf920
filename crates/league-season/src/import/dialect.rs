//! The records of a sheet, with their places in the text, and the search for its header.

use std::ops::Range;

use contest_text::Position;
use csv::StringRecord;
use itertools::Itertools;

use super::columns::{self, Columns, Unfit};
use crate::{ParseError, ParseErrorKind};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many rows may stand above the header.
const MAX_TITLE_ROWS: usize = 100;
/// How many of a header's cells are looked at.
const MAX_COLUMNS: usize = 500;
const MAX_ROW_BYTES: usize = 1 << 20;

/// A cursor over the records that hold anything.
pub(super) struct Records<'a> {
    text: &'a str,
    pub separator: u8,
    reader: csv::Reader<&'a [u8]>,
    record: StringRecord,
    pub span: Range<usize>,
}

impl<'a> Records<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        Self {
            text,
            separator,
            reader,
            record: StringRecord::new(),
            span: 0..0,
        }
    }

    /// Moves to the next record, if there is one.
    pub fn advance(&mut self) -> bool {
        loop {
            let start = self.reader.position().byte() as usize;
            // Valid text cut at ASCII bytes can't fail to read.
            if !self.reader.read_record(&mut self.record).unwrap_or(false) {
                return false;
            }
            let end = self.reader.position().byte() as usize;
            let raw = self.text.get(start..end).unwrap_or_default();
            let start = end - raw.trim_start_matches(['\r', '\n']).len();
            self.span = start..start + raw.trim_matches(['\r', '\n']).len();
            if self.cells().any(|cell| !cell.is_empty()) {
                return true;
            }
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(trim)
    }

    /// A cell's text. One that the row or the sheet lacks is empty.
    pub fn cell(&self, at: impl Into<Option<usize>>) -> &str {
        let cell = at.into().and_then(|at| self.record.get(at));
        cell.map_or("", trim)
    }

    pub fn as_header(&self) -> Result<Columns, Unfit> {
        Columns::from_header(self.cells().take(MAX_COLUMNS))
    }

    /// The first cell that has swallowed the rows below it.
    pub fn runaway_cell(&self) -> Option<usize> {
        memchr::memchr2(b'\n', b'\r', self.record.as_slice().as_bytes())?;
        let is_row = |line: &str| line.matches(char::from(self.separator)).count() >= 2;
        let mut cells = self.record.iter();
        cells.position(|cell| contest_text::lines(cell).skip(1).any(is_row))
    }

    /// An error at one cell of this record, or at all of it.
    pub fn error(&self, cell: impl Into<Option<usize>>, kind: ParseErrorKind) -> ParseError {
        let Range { mut start, mut end } = self.span;
        if let Some(cell) = cell.into() {
            let mut is_quoted = false;
            let bytes = self.text.bytes().enumerate().take(end).skip(start);
            let cuts = bytes.filter(|&(_, byte)| {
                is_quoted ^= byte == b'"';
                byte == self.separator && !is_quoted
            });
            let cuts = cuts.map(|(at, _)| at).take(cell + 1).collect_vec();
            if cell > 0 {
                start = cuts.get(cell - 1).map_or(end, |cut| cut + 1);
            }
            end = cuts.get(cell).copied().unwrap_or(end);
        }
        ParseError::new(kind, Position::from_span(self.text, start..end))
    }
}

fn trim(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    // A space before a quote makes the quotes part of the cell.
    let unquoted = cell.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    unquoted.map_or(cell, str::trim)
}

/// A sheet's records from its header on, its columns, and the offsets of the rows above them.
pub(super) fn open(text: &str) -> Result<(Records<'_>, Columns, Vec<usize>), ParseError> {
    let mut lines = contest_text::lines(text).peekable();
    let first = lines.peek().copied().unwrap_or_default();
    if let Some(line) = lines.find(|line| line.len() > MAX_ROW_BYTES) {
        return Err(ParseError::at(text, line, ParseErrorKind::RowTooLong));
    }
    let hint = first.trim_matches('"').to_ascii_lowercase();
    let hint = hint.strip_prefix("sep=");
    let declared = hint.and_then(|it| it.bytes().next()).filter(u8::is_ascii);
    // The refusal for the row that comes nearest to a header, and how near that is.
    let mut nearest: Option<((bool, bool, usize), ParseError)> = None;
    for separator in declared.into_iter().chain(SEPARATORS) {
        let mut records = Records::new(text, separator);
        let mut above = Vec::new();
        while above.len() <= MAX_TITLE_ROWS && records.advance() {
            let unfit = match records.as_header() {
                Ok(columns) => {
                    above.drain(..usize::from(hint.is_some()).min(above.len()));
                    return Ok((records, columns, above));
                }
                Err(unfit) => unfit,
            };
            above.push(records.span.start);
            let cells = records.cells().take(MAX_COLUMNS).collect_vec();
            let (cell, kind) = columns::refusal(&cells, &unfit);
            let nearness = (
                !matches!(unfit, Unfit::NoTeams),
                cell.is_some(),
                cells.len(),
            );
            if nearest.as_ref().is_none_or(|(best, _)| nearness > *best) {
                nearest = Some((nearness, records.error(cell, kind)));
            }
        }
    }
    let empty = || ParseError::at(text, first, ParseErrorKind::NoMatches);
    Err(nearest.map_or_else(empty, |(_, error)| error))
}
