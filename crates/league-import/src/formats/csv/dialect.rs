//! The rows of delimited text, with their places in it.

use std::ops::Range;

use csv::StringRecord;
use itertools::{Itertools, chain};

use crate::cells::score;
use crate::error::{ParseError, ParseErrorKind};
use crate::limits::{self, MAX_COLUMNS};
use crate::position::error_at;
use crate::rows::records::Fault;

/// The separators to try: any that a first line of `sep=;` declares, then the usual ones.
pub(crate) fn separators(text: &str) -> impl Iterator<Item = u8> {
    let first = contest_text::lines(text).next().unwrap_or_default();
    chain(declared_separator(first), *b",;\t|").unique()
}

fn declared_separator(line: &str) -> Option<u8> {
    let (word, rest) = line.trim_matches('"').split_at_checked(4)?;
    let byte = rest.bytes().next()?;
    (byte.is_ascii() && word.eq_ignore_ascii_case("sep=")).then_some(byte)
}

pub(crate) fn refuse_long_rows(text: &str) -> Result<(), ParseError> {
    contest_text::lines(text).try_for_each(|line| {
        let checked = limits::ROW_BYTES.check(line.len());
        checked.map_err(|kind| ParseError::at(text, line, kind))
    })
}

/// A cursor over the rows that hold anything.
pub(crate) struct Rows<'a> {
    pub text: &'a str,
    pub separator: u8,
    reader: csv::Reader<&'a [u8]>,
    record: StringRecord,
    pub span: Range<usize>,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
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

    /// Moves to the next row, if there is one.
    pub fn advance(&mut self) -> bool {
        loop {
            let start = self.reader.position().byte() as usize;
            // Valid text cut at ASCII bytes can't fail to read.
            if !self.reader.read_record(&mut self.record).unwrap_or(false) {
                return false;
            }
            let end = self.reader.position().byte() as usize;
            let raw = self.text.get(start..end).unwrap_or_default();
            let is_declaration = start == 0 && declared_separator(raw.trim_start()).is_some();
            let start = end - raw.trim_start_matches(['\r', '\n']).len();
            self.span = start..start + raw.trim_matches(['\r', '\n']).len();
            // A row of dashes is a rule, as under the header of a table in Markdown.
            let is_rule = |cell: &str| cell.chars().all(|mark| "-=:".contains(mark));
            if !is_declaration && !self.cells().all(is_rule) {
                return true;
            }
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.record.iter().take(MAX_COLUMNS).map(trim)
    }

    /// The cells that are not blank.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// A cell's text. One that the row lacks is empty.
    pub fn cell(&self, at: usize) -> &str {
        self.record.get(at).map_or("", trim)
    }

    /// Refuses a quote that has swallowed the rows below it. A line break in a cell is valid if
    /// the quote closes at the cell's end, and no line in it is a row of `width` cells with a score.
    pub fn refuse_open_quote(&self, width: usize) -> Result<(), ParseError> {
        let raw = &self.text[self.span.clone()];
        if memchr::memchr2(b'\n', b'\r', raw.as_bytes()).is_none() {
            return Ok(());
        }
        let separator = char::from(self.separator);
        let is_row = |line: &str| {
            line.split(separator).skip(1).any(score::is_plain)
                && line.split(separator).count() >= width.saturating_sub(1)
        };
        let cells = self.record.iter().enumerate();
        for (at, cell) in cells.filter(|(_, cell)| cell.contains(['\n', '\r'])) {
            let quoted = format!("\"{}\"", cell.replace('"', "\"\""));
            if !raw.contains(&quoted) || contest_text::lines(cell).skip(1).any(is_row) {
                return Err(self.error((Some(at), ParseErrorKind::OpenQuote)));
            }
        }
        Ok(())
    }

    /// An error at one cell of this row, or at all of it.
    pub fn error(&self, fault: Fault) -> ParseError {
        error(self.text, self.span.clone(), Some(self.separator), fault)
    }
}

/// The error at a fault's cell in the `row` of `text`. Without a separator it is at all the row.
pub(crate) fn error(
    text: &str,
    row: Range<usize>,
    separator: Option<u8>,
    fault: Fault,
) -> ParseError {
    let span = match separator.zip(fault.0) {
        Some((separator, cell)) => cell_span(text, row, separator, cell),
        None => row,
    };
    error_at(text, span, fault.1)
}

/// The bytes of one cell of the `row` of `text`.
pub(crate) fn cell_span(text: &str, row: Range<usize>, separator: u8, cell: usize) -> Range<usize> {
    let mut is_quoted = false;
    let cuts = row.clone().filter(|&at| {
        is_quoted ^= text.as_bytes()[at] == b'"';
        text.as_bytes()[at] == separator && !is_quoted
    });
    let cuts = cuts.take(cell + 1).collect_vec();
    let start = match cell.checked_sub(1) {
        Some(before) => cuts.get(before).map_or(row.end, |cut| cut + 1),
        None => row.start,
    };
    start..cuts.get(cell).copied().unwrap_or(row.end)
}

fn trim(cell: &str) -> &str {
    let is_plain = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_alphanumeric);
    if is_plain(cell.as_bytes().first()) && is_plain(cell.as_bytes().last()) {
        return cell;
    }
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    // A space before a quote makes the quotes part of the cell.
    let unquoted = cell
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    unquoted.map_or(cell, str::trim)
}
