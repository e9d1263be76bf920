//! The library's advice, as the options to type.

use std::fmt::Display;

use contest_text::Escaped;
use league_season::{Advice, Note};
use support::terminal;

pub fn show_notes(notes: &[Note]) {
    notes
        .iter()
        .for_each(|note| terminal::note(advised(note, &note.advice())));
}

/// `message`, and then each way out.
pub fn advised(message: impl Display, ways: &[Advice]) -> String {
    let start = if ways.len() > 1 { "\n  " } else { "; " };
    let ways = ways.iter().map(|way| format!("{start}{}", options(way)));
    format!("{message}{}", ways.collect::<String>())
}

/// Each key of the rules is also an option. Values are written ready to paste into a shell.
fn options(advice: &Advice) -> String {
    let mut text = format!("--{}", advice.key);
    for (at, value) in advice.values.iter().enumerate() {
        if at > 0 {
            text += &format!(" --{}", advice.key);
        }
        text += &format!(" {}", shell_word(value));
    }
    format!("{text} {}", advice.purpose)
}

fn shell_word(value: &str) -> String {
    let value = Escaped(value).to_string();
    match value
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || ":,-=".contains(c))
    {
        true => value,
        false => format!("'{}'", value.replace('\'', r"'\''")),
    }
}
