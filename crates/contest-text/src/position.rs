//! Places in a text.

use std::fmt;
use std::ops::Range;

/// A stretch of a text, as a person and as a program would find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    line: usize,
    column: usize,
    start: usize,
    end: usize,
}

impl Position {
    /// Where `part`, a slice of `text`, lies. Any other string gives the end of the last line
    /// that is not blank, which is where something missing is reported.
    pub fn of(text: &str, part: &str) -> Self {
        let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        if start <= text.len() {
            Self::from_span(text, start..start + part.len())
        } else {
            Self::end_of(text)
        }
    }

    /// The end of the last line of `text` that is not blank.
    pub fn end_of(text: &str) -> Self {
        let end = text.trim_end().len();
        Self::from_span(text, end..end)
    }

    /// The position of a range of bytes, drawn in to whole characters inside `text`.
    pub fn from_span(text: &str, span: Range<usize>) -> Self {
        let boundary = |offset: usize| {
            (0..=offset.min(text.len()))
                .rfind(|&at| text.is_char_boundary(at))
                .unwrap_or(0)
        };
        let start = boundary(span.start);
        let bytes = text.as_bytes();
        let (line, line_start) = memchr::memchr2_iter(b'\n', b'\r', &bytes[..start])
            .filter(|&at| !bytes[at..].starts_with(b"\r\n"))
            .fold((1, 0), |(line, _), at| (line + 1, at + 1));
        Self {
            line,
            column: 1 + text[line_start..start].chars().count(),
            start,
            end: boundary(span.end).max(start),
        }
    }

    /// The line, from 1. Blank lines count.
    pub fn line(self) -> usize {
        self.line
    }

    /// The column, in characters, from 1.
    pub fn column(self) -> usize {
        self.column
    }

    /// The bytes at fault. The range is empty where something is missing.
    pub fn span(self) -> Range<usize> {
        self.start..self.end
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}, column {}", self.line, self.column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_counts_once_and_columns_are_characters() {
        let text = "a\r\nb\rc\n\nяя z";
        let position = Position::of(text, &text[text.len() - 1..]);
        assert_eq!((position.line(), position.column()), (5, 4));
        assert_eq!(&text[position.span()], "z");
    }

    #[test]
    fn a_position_always_lies_inside_the_text() {
        let text = String::from("ab\nя\n\n");
        assert_eq!(
            Position::of(&text, "elsewhere").to_string(),
            "line 2, column 2"
        );
        assert_eq!(Position::from_span(&text, 4..99).span(), 3..text.len());
    }
}
