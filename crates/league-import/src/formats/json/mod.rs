//! Any JSON that holds a list of matches, at any depth.

mod copies;
pub(crate) mod flatten;
mod node;
mod reply;

use crate::error::{ParseError, ParseErrorKind};
use crate::listing::{Format, Listing};
use crate::position::error_at;
use crate::rows::column::Column;
use crate::rows::header::Header;
use crate::rows::mapping;
use crate::rows::names::Subject;

/// Whether `text` is JSON, perhaps behind a comment, rather than a sheet titled `[draft]`.
pub(crate) fn is_json(text: &str) -> bool {
    let comments = ["//", "/*", "```"];
    let is_code = |line: &&str| !comments.iter().any(|start| line.starts_with(start));
    let first = contest_text::lines(text).find(is_code).unwrap_or_default();
    let Some(rest) = first.strip_prefix('[') else {
        return first.starts_with('{');
    };
    !rest.trim_start().starts_with(char::is_alphanumeric)
}

/// Reads the matches of `text`. With `are_the_rest`, they need only be those still to count.
pub(crate) fn read<'a>(
    text: &'a str,
    columns: &[Column],
    are_the_rest: bool,
) -> Result<Listing<'a>, ParseError> {
    let mut flat = flatten::read(text, Subject::Matches, columns, are_the_rest)?;
    let mut listing = Listing::new(text, Format::Json);
    let Some(first) = flat.records.iter().next() else {
        let (span, fields) = flat.other_list.unwrap_or_default();
        let is_table = fields.is_empty() || fields.iter().any(|field| field.key == "points");
        return match Header::of_matches(&fields, columns) {
            Err((_, kind)) if !is_table => Err(error_at(text, span, of_fields(kind))),
            _ => Ok(listing),
        };
    };
    flat.records.header_span = first.span();
    for offset in flat.skipped {
        listing.skip(offset)?;
    }
    mapping::add(&mut listing, &mut flat.records, columns).map_err(|error| error.map(of_fields))?;
    copies::leave_out(&mut listing, &flat.records, &flat.lists)?;
    listing.is_whole = flat.is_whole;
    listing.set_title(&flat.title);
    Ok(listing)
}

/// JSON has no header, but fields.
fn of_fields(kind: ParseErrorKind) -> ParseErrorKind {
    match kind {
        ParseErrorKind::NoHeader { missing, found, .. } => {
            ParseErrorKind::UnknownFields { missing, found }
        }
        kind => kind,
    }
}
