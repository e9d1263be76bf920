//! Where a piece of a text stands in it.

use std::ops::Range;

use contest_text::Position;

use crate::error::{ParseError, ParseErrorKind};

/// The bytes of `text` that `part`, a slice of it, takes.
pub(crate) fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

pub(crate) fn error_at(text: &str, span: Range<usize>, kind: ParseErrorKind) -> ParseError {
    ParseError::new(kind, Position::from_span(text, span))
}
