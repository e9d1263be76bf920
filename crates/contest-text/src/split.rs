//! Text to lines, and lines to words.

use std::iter;

/// The lines of `text` that are not blank, without the white space around them.
#[inline]
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    iter::from_fn(move || {
        while !rest.is_empty() {
            let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
            let line = trim(&rest[..end]);
            rest = rest.get(end + 1..).unwrap_or("");
            if !line.is_empty() {
                return Some(line);
            }
        }
        None
    })
}

/// The words of `line`, between any white space, no-break spaces included.
#[inline]
pub fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    line.split_whitespace()
}

#[inline]
fn trim(line: &str) -> &str {
    match line.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => line,
        // A byte-order mark starts a line where files were joined, or read without `decode`.
        _ => line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}'),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_lines_and_outer_space_vanish() {
        let found: Vec<&str> = lines("\u{FEFF}a\r\n \t\n\u{A0}b  c\rd").collect();
        assert_eq!(found, ["a", "b  c", "d"]);
    }

    #[test]
    fn no_break_spaces_part_words() {
        assert_eq!(
            words("5\u{A0}kg \t x").collect::<Vec<_>>(),
            ["5", "kg", "x"]
        );
    }
}
