//! Bytes to text, and text to a [`Listing`]. Readers only read: they judge no schedule.
//!
//! Each format (`sheet`, `grid`, `json`, `text`) yields flat `records`; a `workbook` is first
//! turned into a sheet's text. `layout` gives the fields their roles, by the `names` that they have
//! and by what they hold, and `mapping` makes a row of each record.

mod column;
mod contest;
pub(crate) mod date;
mod dialect;
mod encoding;
mod error;
mod grid;
mod header;
mod json;
mod layout;
mod mapping;
mod names;
mod note;
mod records;
mod result;
pub(crate) mod score;
mod sheet;
pub(crate) mod stage;
mod standings;
mod status;
mod text;
#[cfg(feature = "workbooks")]
mod workbook;

use std::borrow::Cow;

use contest_text::Position;

pub use column::{Column, ColumnError};
pub use encoding::decode;
pub use error::{ParseError, ParseErrorKind};
pub use note::ReadingNote;
pub use standings::StartingTable;

use crate::{Listing, Note};
use sheet::Sheet;

/// How to read a season file: which sheet, which columns, and the table that it goes on from.
///
/// ```
/// use league_season::{Choices, Source};
///
/// let source = Source::new().column("home=us".parse()?).column("away=them".parse()?);
/// let (text, _note) = source.decode(b"us,them,Score\nAsh,Elm,2-0\n")?;
/// let season = source.parse(&text)?.settle(&Choices::new())?;
/// assert_eq!(season.league().team("Ash").unwrap().points(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Source {
    sheet: Option<String>,
    columns: Vec<Column>,
    standings: Option<StartingTable>,
}

impl Source {
    /// Leaves everything to be recognised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this sheet of a workbook, whatever the case of its name, and not the one that has
    /// matches.
    #[must_use]
    pub fn sheet(mut self, name: impl Into<String>) -> Self {
        self.sheet = Some(name.into());
        self
    }

    /// Gives a column its role. A later one for the same role overrules an earlier.
    #[must_use]
    pub fn column(mut self, column: Column) -> Self {
        self.columns.push(column);
        self
    }

    /// Starts from today's table. The file then holds the matches that it doesn't count yet.
    #[must_use]
    pub fn standings(mut self, table: StartingTable) -> Self {
        self.standings = Some(table);
        self
    }

    /// Decodes text as [`decode`] does. With the feature `workbooks`, it also gives a sheet of an
    /// `.xlsx`, `.xls` or `.ods` file as tab-separated text, in which line N is row N.
    ///
    /// # Errors
    /// The bytes are neither, a workbook is past the limits, or the sheet to read is in doubt.
    pub fn decode<'b>(&self, bytes: &'b [u8]) -> Result<(Cow<'b, str>, Option<Note>), ParseError> {
        use ParseErrorKind::{Empty, NoHeader, NoMatches, UnknownColumn, UnknownLine, WebPage};
        let has_matches = |text: &str| match self.parse(text).as_ref().map_err(ParseError::kind) {
            Ok(_) => true,
            Err(
                Empty | NoHeader { .. } | NoMatches | UnknownColumn { .. } | UnknownLine | WebPage,
            ) => false,
            Err(_) => true,
        };
        decode_sheet(bytes, self.sheet.as_deref(), &has_matches)
    }

    /// Reads the matches of a season file, which is recognised by its content.
    ///
    /// # Errors
    /// The text is in no known format, holds no match, or has a row that can't be understood.
    pub fn parse<'t>(&self, text: &'t str) -> Result<Listing<'t>, ParseError> {
        let Some(first) = contest_text::lines(text).next() else {
            return Err(ParseError::at(text, "", ParseErrorKind::Empty));
        };
        let is_contest = contest::is_header(first) && self.columns.is_empty();
        let mut listing = if is_contest {
            contest::read(text)?
        } else if json::is_json(text) {
            json::read(text, &self.columns, self.standings.is_some())?
        } else {
            self.parse_rows(text, first)?
        };
        if let Some(table) = &self.standings {
            listing.standings.clone_from(&table.rows);
            listing.notes.extend(table.note.clone());
        }
        if listing.rows.is_empty() && !is_contest {
            return Err(ParseError::at(text, first, ParseErrorKind::NoMatches));
        }
        Ok(listing)
    }

    /// Reads a sheet, or else a grid, or else lines. If it is none, the refusal is the sheet's.
    fn parse_rows<'t>(&self, text: &'t str, first: &str) -> Result<Listing<'t>, ParseError> {
        dialect::refuse_long_rows(text)?;
        match Sheet::open(text, &self.columns) {
            Ok(sheet) if sheet.has_score() || !self.columns.is_empty() => sheet.read(),
            // `Team A` and `Team B` may head two columns of a grid.
            Ok(sheet) => grid::read(text).unwrap_or_else(|| sheet.read()),
            Err(_) if first.starts_with('<') => {
                Err(ParseError::at(text, first, ParseErrorKind::WebPage))
            }
            Err(error) if !self.columns.is_empty() => Err(error),
            Err(error) => grid::read(text)
                .or_else(|| text::read(text))
                .unwrap_or(Err(error)),
        }
    }
}

/// Reads the matches of a season file, as [`Source::parse`] does with nothing chosen.
///
/// # Errors
/// The text is in no known format, holds no match, or has a row that can't be understood.
pub fn parse(text: &str) -> Result<Listing<'_>, ParseError> {
    Source::new().parse(text)
}

/// The text of `bytes`. Of a workbook, that is the sheet with this `name`, or else the one wanted.
#[cfg_attr(not(feature = "workbooks"), expect(unused_variables))]
fn decode_sheet<'b>(
    bytes: &'b [u8],
    name: Option<&str>,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Result<(Cow<'b, str>, Option<Note>), ParseError> {
    let refuse = |kind| ParseError::new(kind, Position::end_of(""));
    match name {
        #[cfg(feature = "workbooks")]
        _ if encoding::is_workbook(bytes) => {
            let (text, note) = workbook::sheet(bytes, name, is_wanted).map_err(refuse)?;
            Ok((text.into(), note.map(Note::Reading)))
        }
        Some(name) if !encoding::is_workbook(bytes) => Err(refuse(ParseErrorKind::UnknownSheet {
            name: name.to_owned(),
            found: Vec::new(),
        })),
        _ => decode(bytes),
    }
}
