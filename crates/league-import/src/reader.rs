//! Telling a file's format by its content.

use std::borrow::Cow;

use contest_text::Position;

use crate::encoding::Encoding;
use crate::error::{ParseError, ParseErrorKind};
use crate::formats::csv::Sheet;
use crate::formats::csv::dialect;
use crate::formats::standings::{self, StartingTable};
use crate::formats::{extract, grid, json, text};
use crate::listing::{Format, Listing, TableRow};
use crate::rows::column::Column;
use crate::rows::mapping;

/// How to read a file. By default, everything is left to be recognised.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reader {
    /// The encoding of text that has no byte-order mark.
    pub encoding: Encoding,
    /// The sheet to read, in any letter case, in place of the one that has matches. `all` joins
    /// every sheet that has them. Each table of a web page is a sheet, named for its heading.
    pub sheet: Option<String>,
    /// Columns with a given role. A later one for the same role overrules an earlier.
    pub columns: Vec<Column>,
    /// Today's table. The file then holds the matches that it doesn't count yet.
    pub standings: Option<StartingTable>,
}

impl Reader {
    /// The text of a file of matches. A workbook gives one sheet, and a web page one table, as
    /// tab-separated text. Line N is row N, but for a first line with the page's title.
    ///
    /// # Errors
    /// The bytes are neither text nor a workbook within the limits, or the sheet is in doubt.
    pub fn decode<'b>(&self, bytes: &'b [u8]) -> Result<Cow<'b, str>, ParseError> {
        use ParseErrorKind::{Empty, NoHeader, NoMatches, UnknownColumn};
        let has_matches = |text: &str| {
            // A table may have columns called `Home` and `Away` too.
            let is_table = || StartingTable::parse(text).is_ok_and(|table| table.has_header());
            match self.read(text).as_ref().map_err(ParseError::kind) {
                Err(Empty | NoHeader { .. } | NoMatches | UnknownColumn { .. }) => false,
                read => read.is_ok() || !is_table(),
            }
        };
        self.decode_sheet(bytes, self.sheet.as_deref(), &has_matches)
    }

    /// The text for [`StartingTable::parse`]: of a workbook, the sheet that has standings.
    ///
    /// # Errors
    /// As for [`decode`](Self::decode).
    pub fn decode_standings<'b>(&self, bytes: &'b [u8]) -> Result<Cow<'b, str>, ParseError> {
        self.decode_sheet(bytes, None, &standings::has_header)
    }

    /// Reads the matches of a file.
    ///
    /// # Errors
    /// The text is in no known format, holds no match, or has a row that can't be understood.
    pub fn read<'t>(&self, text: &'t str) -> Result<Listing<'t>, ParseError> {
        if extract::is_extract(text.as_bytes()) {
            return extract::read(text);
        }
        let Some(first) = contest_text::lines(text).next() else {
            return Err(ParseError::at(text, "", ParseErrorKind::Empty));
        };
        let refuse = |kind| Err(ParseError::at(text, first, kind));
        let mut listing = if json::is_json(text) {
            json::read(text, &self.columns, self.standings.is_some())?
        } else if is_page(text) {
            return refuse(ParseErrorKind::WebPage);
        } else if first.eq_ignore_ascii_case("BEGIN:VCALENDAR") {
            #[cfg(not(feature = "calendars"))]
            return refuse(ParseErrorKind::Shape("text or JSON, not a calendar"));
            #[cfg(feature = "calendars")]
            crate::formats::calendar::read(self.listing(text, Format::Calendar))?
        } else {
            self.read_rows(text)?
        };
        if listing.rows.is_empty() {
            return refuse(ParseErrorKind::NoMatches);
        }
        listing.standings = self.table();
        mapping::finish(&mut listing)?;
        Ok(listing)
    }

    /// Reads a sheet, or else a grid, or else lines. If it is none, the refusal is the sheet's.
    fn read_rows<'t>(&self, text: &'t str) -> Result<Listing<'t>, ParseError> {
        dialect::refuse_long_rows(text)?;
        match Sheet::open(text, &self.columns) {
            Ok(sheet) if sheet.has_score() || !self.columns.is_empty() => sheet.read(),
            // `Team A` and `Team B` may head two columns of a grid.
            Ok(sheet) => grid::read(text).unwrap_or_else(|| sheet.read()),
            Err(error) if !self.columns.is_empty() => Err(error),
            Err(error) => grid::read(text)
                .or_else(|| text::read(self.listing(text, Format::Text)))
                .unwrap_or(Err(error)),
        }
    }

    fn table(&self) -> Vec<TableRow> {
        let table = self.standings.as_ref();
        table.map_or(Vec::new(), |table| table.rows().to_vec())
    }

    /// A listing that knows the teams of the standings, to tell a line about two of them.
    fn listing<'t>(&self, text: &'t str, format: Format) -> Listing<'t> {
        let mut listing = Listing::new(text, format);
        listing.standings = self.table();
        listing
    }

    /// The text of `bytes`, or of their sheet with this `name`, or else of the one that is wanted.
    #[cfg_attr(
        not(any(feature = "web-pages", feature = "workbooks")),
        expect(unused_variables)
    )]
    fn decode_sheet<'b>(
        &self,
        bytes: &'b [u8],
        name: Option<&str>,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Result<Cow<'b, str>, ParseError> {
        let refuse = |kind| ParseError::new(kind, Position::end_of(""));
        if extract::is_extract(bytes) {
            return Encoding::default().decode(bytes);
        }
        // A zip, or one of the older Office files.
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            #[cfg(feature = "workbooks")]
            return crate::formats::workbook::tabs(bytes)
                .and_then(|tabs| crate::formats::book::pick(&tabs, name, is_wanted))
                .map(Cow::Owned)
                .map_err(refuse);
            #[cfg(not(feature = "workbooks"))]
            return Err(refuse(ParseErrorKind::Workbook));
        }
        let text = self.encoding.decode(bytes)?;
        #[cfg(feature = "web-pages")]
        if is_page(&text) {
            let (title, tabs) = crate::formats::page::tabs(&text).map_err(refuse)?;
            let table = crate::formats::book::pick(&tabs, name, is_wanted).map_err(refuse)?;
            return Ok(format!("# {}\n{table}", title.replace('"', "")).into());
        }
        let unknown = |name: &str| ParseErrorKind::UnknownSheet {
            name: name.to_owned(),
            found: Vec::new(),
        };
        name.map_or(Ok(text), |name| Err(refuse(unknown(name))))
    }
}

/// Whether `text` starts with a tag, after any comments.
fn is_page(text: &str) -> bool {
    let mut rest = text.trim_start();
    while let Some((_, after)) = rest
        .strip_prefix("<!--")
        .and_then(|rest| rest.split_once("-->"))
    {
        rest = after.trim_start();
    }
    rest.starts_with('<')
}
