//! Dates as people write them. Whether the day or the month comes first is left open.

use std::fmt;
use std::str::FromStr;

use contest_text::Quoted;
use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::{Date, date};

use crate::cells::name;
use crate::cells::words::WORDS;

pub(crate) const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
pub(crate) const MONTHS: &str =
    "january february march april may june july august september october november december";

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

/// Text that is no [`DateOrder`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected day-first, month-first or year-first, not {}", Quoted(.0))]
pub struct DateOrderError(String);

impl FromStr for DateOrder {
    type Err = DateOrderError;

    fn from_str(text: &str) -> Result<Self, DateOrderError> {
        match name::squash(text).as_str() {
            "dayfirst" => Ok(Self::DayFirst),
            "monthfirst" => Ok(Self::MonthFirst),
            "yearfirst" => Ok(Self::YearFirst),
            _ => Err(DateOrderError(text.to_owned())),
        }
    }
}

impl fmt::Display for DateOrder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::DayFirst => "day-first",
            Self::MonthFirst => "month-first",
            Self::YearFirst => "year-first",
        })
    }
}

/// What a date cell holds.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum WrittenDate {
    /// No digit.
    #[default]
    Missing,
    /// Digits that make no day.
    Unreadable,
    /// A day.
    Known(Date),
    /// Three numbers, as in `03/04/24`, whose order the whole column must decide.
    Numbers([i16; 3]),
}

impl WrittenDate {
    /// Reads a cell.
    pub fn read(text: &str) -> Self {
        if text.len() > 80 {
            return Self::Unreadable;
        }
        if !name::has_digit(text) {
            return Self::Missing;
        }
        if let Some(Ok(day)) = text.get(..10).map(str::parse::<Date>) {
            return Self::Known(day);
        }
        Self::from_parts(&name::fold(text)).unwrap_or(Self::Unreadable)
    }

    /// Whether it is a day, at least under some order.
    pub fn is_a_date(self) -> bool {
        matches!(self, Self::Known(_) | Self::Numbers(_))
    }

    /// The day that this is under `order`, if it is one.
    pub fn under(self, order: DateOrder) -> Option<Date> {
        match (self, order) {
            (Self::Known(day), _) => Some(day),
            (Self::Numbers([day, month, year]), DateOrder::DayFirst)
            | (Self::Numbers([month, day, year]), DateOrder::MonthFirst)
            | (Self::Numbers([year, month, day]), DateOrder::YearFirst) => civil(year, month, day),
            _ => None,
        }
    }

    fn from_parts(text: &str) -> Option<Self> {
        let text = without_time(text);
        let runs = |keep: fn(char) -> bool| {
            let runs = text.split(move |c| !keep(c));
            runs.filter(|run| !run.is_empty())
        };
        let numbers = runs(|c| c.is_ascii_digit()).collect_vec();
        // The last, because `mar` also starts Tuesday in French, Italian and Spanish.
        let month = runs(char::is_alphabetic).filter_map(month).next_back();
        let number = |at: usize| numbers.get(at)?.parse::<i16>().ok();
        let year_leads = numbers.first()?.len() == 4;
        let day = match (month, numbers.len()) {
            (Some(month), 2..) if year_leads => civil(number(0)?, month, number(1)?),
            (Some(month), 2..) => civil(number(1)?, month, number(0)?),
            (None, 3..) if year_leads => civil(number(0)?, number(1)?, number(2)?),
            (None, 3..) => return Some(Self::Numbers([number(0)?, number(1)?, number(2)?])),
            (None, _) => from_digits(numbers[0]),
            _ => None,
        };
        day.map(Self::Known)
    }
}

/// `text` without a time of day such as `20:45:00`.
fn without_time(text: &str) -> String {
    let Some((before, after)) = text.split_once(':') else {
        return text.to_owned();
    };
    let before = before.trim_end_matches(|c: char| c.is_ascii_digit());
    let after = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':');
    format!("{before} {after}")
}

pub(crate) fn month(word: &str) -> Option<i16> {
    let mut months = (1..).zip(&WORDS.months);
    Some(months.find(|(_, starts)| starts.has_start_of(word))?.0)
}

/// `20240428`, a spreadsheet's count of days, or Unix time in seconds or milliseconds.
fn from_digits(digits: &str) -> Option<Date> {
    match digits.len() {
        5 => {
            let days = digits.parse::<i32>().ok()?.days();
            date(1899, 12, 30).checked_add(days).ok()
        }
        8 => digits.parse().ok(),
        10 | 13 => {
            let days = digits[..10].parse::<i64>().ok()? / 86_400;
            date(1970, 1, 1).checked_add(days.days()).ok()
        }
        _ => None,
    }
}

fn civil(year: i16, month: i16, day: i16) -> Option<Date> {
    let year = match year {
        0..50 => 2000 + year,
        50..100 => 1900 + year,
        100..1000 => return None,
        _ => year,
    };
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}

/// The place in `list` of the name that `word` starts, with at least `fewest` letters.
pub(crate) fn starting(word: &str, list: &str, fewest: usize) -> Option<i8> {
    let word = word.trim_end_matches([',', '.']).to_ascii_lowercase();
    let place = list.split(' ').position(|name| name.starts_with(&word))?;
    place.try_into().ok().filter(|_| word.len() >= fewest)
}
