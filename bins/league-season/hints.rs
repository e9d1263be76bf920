//! The library's notes and errors, each with the options that overrule or answer it.

use std::fmt::Display;

use contest_text::Escaped;
use league_bounds::{Conditions, LeagueError};
use league_season::{Advice, Note, ParseErrorKind, SeasonErrorKind};

/// What to print for a note.
pub fn note(note: &Note) -> String {
    match note {
        Note::NextByFileOrder => format!("{note}; --against names the opponent"),
        _ => advised(note, &note.advice()),
    }
}

/// What to print for a refusal.
pub fn error(kind: &SeasonErrorKind) -> String {
    use SeasonErrorKind::{League, NextUnknown, RoundUnknown};
    match kind {
        RoundUnknown { left, .. } if *left <= Conditions::MAX_MATCHES => format!(
            "{kind}; add the fixtures to the file, or take all that are left with --matches {left}"
        ),
        RoundUnknown { .. } => format!("{kind}; add the fixtures to the file"),
        League(LeagueError::RoundTooLong(_)) => {
            format!("{kind}; give an earlier --until, or a smaller --matches")
        }
        NextUnknown { .. } => format!("{kind}; name the opponent with --against"),
        _ => advised(kind, &kind.advice()),
    }
}

/// What to print for a fault in a file.
pub fn parse_error(kind: &ParseErrorKind) -> String {
    use ParseErrorKind as Kind;
    let hint = match kind {
        Kind::NoHeader { .. } | Kind::UnknownFields { .. } => {
            Some("--column ROLE=NAME names the home, away, score, home-goals or away-goals")
        }
        Kind::NotText(_) => Some("--encoding LABEL names one, such as windows-1252"),
        Kind::Status(_) => {
            Some("--column status=NAME names another column, and status=none counts every score")
        }
        Kind::UnreadScores(_) | Kind::ScoresDisagree(..) => Some(
            "--column score=NAME names it, as do home-goals=NAME and away-goals=NAME; score=none says that nothing is played",
        ),
        Kind::SeveralSheets(_) => Some("--sheet NAME picks one, and --sheet all joins them"),
        Kind::HiddenSheets(_) => Some("--sheet NAME reads a hidden one"),
        _ => None,
    };
    hinted(kind, hint.map(str::to_owned))
}

fn hinted(message: impl Display, hint: Option<String>) -> String {
    match hint {
        Some(hint) => format!("{message}; {hint}"),
        None => message.to_string(),
    }
}

fn advised(message: impl Display, ways: &[Advice]) -> String {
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
        .all(|c| c.is_ascii_alphanumeric() || ":,-".contains(c))
    {
        true => value,
        false => format!("'{}'", value.replace('\'', r"'\''")),
    }
}
