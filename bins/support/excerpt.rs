//! The line of input that an error shows.

use contest_text::{Escaped, Position};
use unicode_width::UnicodeWidthStr;

use crate::terminal::{ALARM, MARGIN};

/// The most characters shown before the fault, of it, and after it.
const REACH: usize = 36;

/// `file:line:column`, then that line cut down to the neighbourhood of the fault, then carets.
pub fn excerpt(file: &str, text: &str, position: Position) -> String {
    let span = position.span();
    let before = within_reach(text.get(..span.start).unwrap_or(text).chars().rev());
    let before: String = before.chars().rev().collect();
    let whole_fault = text.get(span.clone()).unwrap_or("");
    let fault = within_reach(whole_fault.chars());
    let after = text.get(span.end..).filter(|_| fault == whole_fault);
    let after = within_reach(after.unwrap_or("").chars());
    let [before, fault, after] = [before, fault, after].map(|part| Escaped(&part).to_string());

    let (line, column) = (position.line().to_string(), position.column());
    let gap = " ".repeat(line.len());
    let indent = " ".repeat(before.width());
    let carets = "^".repeat(fault.width().max(1));
    [
        format!("{gap}{MARGIN}-->{MARGIN:#} {file}:{line}:{column}"),
        format!("{MARGIN}{line} |{MARGIN:#} {before}{fault}{after}"),
        format!("{MARGIN}{gap} |{MARGIN:#} {indent}{ALARM}{carets}{ALARM:#}"),
    ]
    .join("\n")
}

/// The characters up to a line end, or the first few and an ellipsis.
fn within_reach(characters: impl Iterator<Item = char>) -> String {
    let mut characters = characters.take_while(|character| !matches!(character, '\n' | '\r'));
    let mut near: String = characters.by_ref().take(REACH).collect();
    if near.chars().count() == REACH && characters.next().is_some() {
        near.push('…');
    }
    near
}
