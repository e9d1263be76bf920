//! The small values that a person types: deductions, aliases, assumed results and the like.

use std::num::NonZeroUsize;
use std::str::FromStr;

use contest_text::Quoted;
use league_bounds::Score;

use crate::name;
use crate::read::score;
use crate::wording::did_you_mean;

/// Text that is not the value that was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected {expected}, not {}{}",
    Quoted(found),
    did_you_mean(suggestion)
)]
pub struct ValueError {
    expected: &'static str,
    found: String,
    suggestion: Option<String>,
}

impl ValueError {
    pub(crate) fn new(expected: &'static str, found: &str, suggestion: Option<String>) -> Self {
        Self {
            expected,
            found: found.to_owned(),
            suggestion,
        }
    }
}

/// A name and the numbers after it, however they are parted: `Europe: 4 to 1`.
pub(crate) fn name_and_numbers(text: &str) -> Option<(&str, Vec<u32>)> {
    let cut = text
        .rfind(['=', ':'])
        .or(text.find(|c: char| c.is_ascii_digit()))?;
    let digits = text[cut..].split(|c: char| !c.is_ascii_digit());
    let name = text[..cut].trim_end_matches(['-', ' ']).trim_start();
    (!name.is_empty()).then(|| (name, digits.filter_map(|it| it.parse().ok()).collect()))
}

/// Points taken from a team. It reads as `Everton=8`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    pub(crate) team: String,
    pub(crate) points: u32,
}

impl Deduction {
    /// Takes `points` from `team`, which is a name or a part of one.
    pub fn new(team: &str, points: u32) -> Self {
        let team = team.to_owned();
        Self { team, points }
    }
}

impl FromStr for Deduction {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let exact = text.rsplit_once('=').and_then(|(team, points)| {
            // A sign could mean a bonus as well as a penalty.
            let unsigned = Some(points.trim()).filter(|it| !it.starts_with('+'))?;
            Some(Self::new(team, unsigned.parse().ok()?))
        });
        exact.ok_or_else(|| {
            let meant = name_and_numbers(text)
                .and_then(|(team, numbers)| Some(format!("{team}={}", numbers.first()?)));
            let form = "a team and the points that it loses, such as \"Everton=8\"";
            ValueError::new(form, text, meant)
        })
    }
}

/// Another spelling of a club. It reads as `OLD=NEW`. A name given for itself is never joined
/// to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alias {
    pub(crate) old: String,
    pub(crate) new: String,
}

impl Alias {
    /// Reads the name `old` as `new`.
    pub fn new(old: &str, new: &str) -> Self {
        Self {
            old: name::tidy(old),
            new: name::tidy(new),
        }
    }
}

impl FromStr for Alias {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let alias = text.split_once('=').map(|(old, new)| Self::new(old, new));
        let alias = alias.filter(|it| !it.old.is_empty() && !it.new.is_empty());
        alias.ok_or_else(|| ValueError::new("two names, such as \"Spurs=Tottenham\"", text, None))
    }
}

/// A result for an unplayed match. It reads as `Arsenal vs Chelsea: 2 1`, or with `2-1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assumption {
    pub(crate) home: String,
    pub(crate) away: String,
    pub(crate) score: Score,
}

impl Assumption {
    /// The two teams are names, or parts of names.
    pub fn new(home: &str, away: &str, score: Score) -> Self {
        Self {
            home: home.to_owned(),
            away: away.to_owned(),
            score,
        }
    }

    fn read(text: &str, versus: &str) -> Option<Self> {
        let at = text.to_ascii_lowercase().find(versus)?;
        let (home, rest) = (&text[..at], &text[at + versus.len()..]);
        // The last place that leaves a whole score, since `Schalke 04 2 1` ends in three numbers.
        let mut cuts = rest.rmatch_indices([':', '=', ' ']).take(8);
        cuts.find_map(|(cut, _)| {
            let away = rest[..cut].trim_end_matches([':', '=', ' ']);
            Some(Self::new(home, away, score::plain(&rest[cut + 1..])?))
        })
    }
}

impl FromStr for Assumption {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let text = name::tidy(text);
        let read = |forms: &[&str]| forms.iter().find_map(|versus| Self::read(&text, versus));
        read(&[" vs ", " vs. ", " v "]).ok_or_else(|| {
            let meant = read(&[" - ", " – ", " x ", ",", "-"])
                .map(|it| format!("{} vs {}: {}", it.home.trim(), it.away.trim(), it.score));
            let form = "a match and its score, such as \"Arsenal vs Chelsea: 2 1\"";
            ValueError::new(form, &text, meant)
        })
    }
}

/// How often each pair meets in the full season. It reads as a number, or `listed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Meetings {
    /// The file lists every match.
    Listed,
    /// Every pair meets this often. Missing matches are added.
    Times(NonZeroUsize),
}

impl FromStr for Meetings {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        if text.trim().eq_ignore_ascii_case("listed") {
            return Ok(Self::Listed);
        }
        text.trim().parse().map(Self::Times).map_err(|_| {
            let meant = contest_text::closest(text, ["listed"]).map(str::to_owned);
            ValueError::new("a number from 1 up, or `listed`", text, meant)
        })
    }
}

/// The order of the numbers in a date such as `03/04/24`. It reads as `day-first`, and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DateOrder {
    /// Day, month, year.
    DayFirst,
    /// Month, day, year.
    MonthFirst,
    /// Year, month, day.
    YearFirst,
}

impl FromStr for DateOrder {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        match name::squash(text).as_str() {
            "dayfirst" => Ok(Self::DayFirst),
            "monthfirst" => Ok(Self::MonthFirst),
            "yearfirst" => Ok(Self::YearFirst),
            _ => {
                let meant = contest_text::closest(text, ["day-first", "month-first", "year-first"]);
                let form = "day-first, month-first or year-first";
                Err(ValueError::new(form, text, meant.map(str::to_owned)))
            }
        }
    }
}
