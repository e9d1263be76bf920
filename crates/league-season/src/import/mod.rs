//! Bytes to text, and text to a [`Listing`]. Readers only read: they judge no schedule.

mod columns;
mod contest;
pub(crate) mod date;
mod dialect;
mod error;
mod json;
mod node;
mod note;
mod result;
pub(crate) mod score;
mod sheet;
pub(crate) mod stage;

use std::borrow::Cow;

use contest_text::{DecodeErrorKind, Position};

pub use error::{ParseError, ParseErrorKind};
pub use note::ReadingNote;

use crate::{Listing, Note, name};

/// Decodes UTF-8, UTF-16 with a byte-order mark, or else Windows-1252, which comes with a note.
///
/// # Errors
/// The bytes are not text. The position counts in the text up to the fault.
pub fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Option<Note>), ParseError> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        let start = Position::end_of("");
        return Err(ParseError::new(ParseErrorKind::Workbook, start));
    }
    let not_text = |error: contest_text::ParseError<DecodeErrorKind>| {
        ParseError::new(ParseErrorKind::NotText(*error.kind()), error.position())
    };
    match contest_text::decode(bytes) {
        Err(error) if *error.kind() == DecodeErrorKind::NotUtf8 => {
            // Line by line, since files get pasted together from both encodings.
            let lines = bytes.split_inclusive(|&byte| byte == b'\n');
            let text: String = lines.map(utf8_or_windows_1252).collect();
            let text = contest_text::decode(text.as_bytes()).map_err(not_text)?;
            let line = error.position().line();
            Ok((text.into_owned().into(), Some(Note::Windows1252 { line })))
        }
        decoded => Ok((decoded.map_err(not_text)?, None)),
    }
}

fn utf8_or_windows_1252(line: &[u8]) -> Cow<'_, str> {
    let legacy = || encoding_rs::WINDOWS_1252.decode_without_bom_handling(line);
    str::from_utf8(line).map_or_else(|_| legacy().0, Cow::Borrowed)
}

/// Reads the matches of a season file, which is recognised by its content.
///
/// # Errors
/// The text is in no known format, holds no match, or has a row that can't be understood.
pub fn parse(text: &str) -> Result<Listing<'_>, ParseError> {
    let Some(first) = contest_text::lines(text).next() else {
        return Err(ParseError::at(text, "", ParseErrorKind::Empty));
    };
    let listing = if json::is_json(first) {
        json::read(text)?
    } else if contest::is_header(first) {
        return contest::read(text);
    } else {
        sheet::read(text).map_err(|error| match error.kind() {
            ParseErrorKind::NoHeader { .. } if first.starts_with('<') => {
                ParseError::at(text, first, ParseErrorKind::WebPage)
            }
            _ => error,
        })?
    };
    if listing.rows.is_empty() {
        return Err(ParseError::at(text, first, ParseErrorKind::NoMatches));
    }
    Ok(listing)
}

/// Whether `team` stands for a team that is not known yet, or for none.
fn is_placeholder(team: &str) -> bool {
    const PLACEHOLDERS: &str = "tbd tba tbc nn bye tobeannounced tobeconfirmed tobedecided \
                                tobedetermined spielfrei";
    team.len() < 20 && (team == "?" || name::is_listed(&name::squash(team), PLACEHOLDERS))
}
