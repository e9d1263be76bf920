//! Help with the wording of messages about input.

use std::fmt::{self, Write};

/// The most characters of input that a message repeats or compares.
const LONGEST: usize = 60;

/// Shows text with an escape for each character that is invisible or could steer a terminal.
#[derive(Clone, Copy, Debug)]
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| {
            let invisible = matches!(character, '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}');
            if invisible || steers_terminal(character) {
                write!(formatter, "{}", character.escape_default())
            } else {
                formatter.write_char(character)
            }
        })
    }
}

/// Whether `character` is a control character, or one that breaks or reorders a line.
#[inline]
pub fn steers_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Shows input in a message: in backticks, cut if long, and [`Escaped`].
#[derive(Clone, Copy, Debug)]
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.char_indices().nth(LONGEST) {
            Some((cut, _)) => write!(formatter, "`{}…`", Escaped(&self.0[..cut])),
            None => write!(formatter, "`{}`", Escaped(self.0)),
        }
    }
}

/// The candidate that `word` is most likely a misspelling of, if any is near. Case is ignored.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let folded = |text: &str| {
        text.chars()
            .take(LONGEST)
            .collect::<String>()
            .to_lowercase()
    };
    let word = folded(word);
    let tolerance = (word.chars().count() + 1) / 3;
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&word, &folded(candidate)), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_are_short_and_inert() {
        assert_eq!(Quoted("a\x1B[31m").to_string(), "`a\\u{1b}[31m`");
        assert_eq!(
            Quoted(&"я".repeat(99)).to_string(),
            format!("`{}…`", "я".repeat(60))
        );
    }

    #[test]
    fn only_near_misses_are_suggested() {
        let levels = ["upper", "middle", "lower"];
        assert_eq!(closest("UPER", levels), Some("upper"));
        assert_eq!(closest("midlde", levels), Some("middle"));
        assert_eq!(closest("working", levels), None);
    }
}
