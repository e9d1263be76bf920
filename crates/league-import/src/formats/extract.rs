//! An extract: what was read from a file, as JSON, and nothing else that the file held.
//!
//! It is what a published page carries, since a sheet may also hold telephone numbers and private
//! remarks. Pages keep it, so an extract that opens today must always open.

use std::mem;

use itertools::chain;

use crate::error::{ParseError, ParseErrorKind};
use crate::limits;
use crate::listing::Listing;

/// How every extract starts. The fields of its listing follow.
const START: &str = r#"{"league-extract":1,"#;

pub(crate) fn is_extract(bytes: &[u8]) -> bool {
    bytes.starts_with(START.as_bytes())
}

impl Listing<'_> {
    /// A file that reads as this listing does, and holds only its teams, dates, results and labels.
    pub fn to_extract(&self) -> String {
        let mut listing = self.clone();
        // A row with a fault was left out, and without its fault it could be counted.
        listing.rows.retain(|row| row.fault.is_none());
        let json = serde_json::to_string(&listing).unwrap_or_default();
        json.replacen('{', START, 1)
    }
}

pub(crate) fn read(text: &str) -> Result<Listing<'_>, ParseError> {
    checked(text).map_err(|kind| ParseError::at(text, &text[..START.len()], kind))
}

/// An extract may have been edited, so it is held to the limits of any other file.
fn checked(text: &str) -> Result<Listing<'_>, ParseErrorKind> {
    let mut listing: Listing<'_> =
        serde_json::from_str(text).map_err(|error| ParseErrorKind::Json(error.to_string()))?;
    let (mut rows, title) = (mem::take(&mut listing.rows), mem::take(&mut listing.title));
    limits::ROWS.check(rows.len())?;
    if rows.is_empty() {
        return Err(ParseErrorKind::NoMatches);
    }
    for (at, row) in rows.iter_mut().enumerate() {
        // Spans give the order of the rows.
        row.span = at..at + 1;
        let league = [&mut row.season, &mut row.division];
        for label in chain!(&mut row.teams, league, [&mut row.stage, &mut row.group]) {
            *label = listing.label(label)?;
        }
        let figures = chain!(row.score, row.tries, row.bonus).flatten();
        if let Some(most) = figures.max().filter(|&most| most > limits::MAX_GOALS) {
            return Err(ParseErrorKind::Goals(most.to_string()));
        }
    }
    listing.set_title(&title);
    (listing.text, listing.rows) = (text, rows);
    Ok(listing)
}
