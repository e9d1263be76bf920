//! Any JSON that holds a list of matches, at any depth.

mod copies;
mod flatten;
mod node;
mod reply;

use std::borrow::Cow;

use contest_text::Position;

use crate::error::{ParseError, ParseErrorKind};
use crate::listing::{Format, Listing};
use crate::rows::column::Column;
use crate::rows::header::Header;
use crate::rows::mapping;
use crate::rows::names::Subject;
use flatten::{Flat, Flattener};
use node::Node;

/// Whether `text` is JSON, perhaps behind a comment, rather than a sheet titled `[draft]`.
pub(crate) fn is_json(text: &str) -> bool {
    let is_comment = |line: &&str| {
        ["//", "/*", "```"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let first = contest_text::lines(text)
        .find(|line| !is_comment(line))
        .unwrap_or_default();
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
    let flat = records(text, Subject::Matches, columns, are_the_rest)?;
    let refuse = |span, kind| {
        // JSON has no header, but fields.
        let kind = match kind {
            ParseErrorKind::NoHeader { missing, found, .. } => {
                ParseErrorKind::UnknownFields { missing, found }
            }
            kind => kind,
        };
        ParseError::new(kind, Position::from_span(text, span))
    };
    let mut listing = Listing::new(text, Format::Json);
    let Some(first) = flat.records.iter().next().map(|record| record.span()) else {
        let (span, fields) = flat.other_list.unwrap_or_default();
        let is_table = fields.is_empty() || fields.iter().any(|field| field.key == "points");
        return match Header::of_matches(&fields, columns) {
            Err((_, kind)) if !is_table => Err(refuse(span, kind)),
            _ => Ok(listing),
        };
    };
    flat.skipped
        .iter()
        .try_for_each(|&offset| listing.skip(offset))?;
    let added = mapping::add(&mut listing, &flat.records, columns, |_| first.clone());
    added.map_err(|error| refuse(error.position().span(), error.kind().clone()))?;
    copies::leave_out(&mut listing, &flat.records, &flat.lists)?;
    listing.is_whole = flat.is_whole;
    listing.set_title(&flat.title);
    Ok(listing)
}

/// The records of one kind in `text`, unless it is a reply that is filtered or an error.
pub(crate) fn records(
    text: &str,
    subject: Subject,
    columns: &[Column],
    are_the_rest: bool,
) -> Result<Flat, ParseError> {
    // JSON allows neither as white space. Spaces of the same length keep every offset true.
    let mut source = Cow::Borrowed(text);
    for (odd, spaces) in [("\u{A0}", "  "), ("\u{FEFF}", "   ")] {
        if memchr::memmem::find(text.as_bytes(), odd.as_bytes()).is_some() {
            source = source.replace(odd, spaces).into();
        }
    }
    let roots = Node::roots(&source).map_err(|error| syntax_error(text, &error))?;
    let flat = Flattener::new(&source, subject, columns, are_the_rest).read(&roots);
    flat.map_err(|(node, kind)| {
        ParseError::new(kind, Position::from_span(text, node.span(&source)))
    })
}

fn syntax_error(text: &str, error: &serde_json::Error) -> ParseError {
    let lines = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let line_start: usize = lines.map(str::len).sum();
    let at = (line_start + error.column().saturating_sub(1)).min(text.trim_end().len());
    let message = error.to_string();
    let message = match message.split(" at line ").next() {
        Some(message) if !error.is_eof() => message,
        _ => "it is cut off; expected the rest of the file",
    };
    let kind = ParseErrorKind::Json(message.to_owned());
    ParseError::new(kind, Position::from_span(text, at..at + 1))
}
