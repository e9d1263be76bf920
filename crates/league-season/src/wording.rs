//! Small pieces of English.

use contest_text::{Escaped, Quoted};
use itertools::Itertools;

/// The most items that a message lists.
const MOST_LISTED: usize = 40;

/// `1 match`, `2 matches`.
pub(crate) fn count<N: std::fmt::Display>(number: N, noun: &str) -> String {
    match number.to_string() {
        number if number == "1" => format!("1 {noun}"),
        number => format!("{number} {}", plural(noun)),
    }
}

pub(crate) fn plural(noun: &str) -> String {
    let ending = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{noun}{ending}")
}

/// `once`, `twice`, `3 times`.
pub(crate) fn times(number: usize) -> String {
    match number {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{number} times"),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn and(items: impl IntoIterator<Item = String>) -> String {
    joined_by("and", items)
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn or(items: impl IntoIterator<Item = String>) -> String {
    joined_by("or", items)
}

fn joined_by(word: &str, items: impl IntoIterator<Item = String>) -> String {
    let mut items = items.into_iter().collect_vec();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {word} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Names from the input, quoted, and cut short if there are very many.
pub(crate) fn quoted(names: &[String]) -> String {
    at_most(MOST_LISTED, names, |name| Quoted(name).to_string())
}

/// `line 4`, `lines 4, 9 and 12`.
pub(crate) fn lines(numbers: &[usize]) -> String {
    let noun = if numbers.len() == 1 { "line" } else { "lines" };
    format!("{noun} {}", at_most(5, numbers, usize::to_string))
}

fn at_most<T>(most: usize, items: &[T], show: impl Fn(&T) -> String) -> String {
    let more = (items.len() > most).then(|| format!("{} more", items.len() - most));
    and(items.iter().take(most).map(show).chain(more))
}

/// The end of a message about a near miss, or nothing.
pub(crate) fn did_you_mean(suggestion: &Option<String>) -> String {
    let ask = |text: &String| format!("; did you mean {}?", Quoted(text));
    suggestion.as_ref().map(ask).unwrap_or_default()
}

/// `text` with escapes for what could steer a terminal, or that XML forbids.
pub(crate) fn printable(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.to_owned();
    }
    let shown = Escaped(text).to_string();
    shown.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
