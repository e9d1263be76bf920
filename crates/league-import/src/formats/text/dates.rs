//! The dates in lines of text, which often leave out the year.

use jiff::civil::Date;

use crate::cells::date::{self, MONTHS, WEEKDAYS, WrittenDate, starting};
use crate::cells::{name, stage};

/// What may follow a time.
const ZONES: &str = "am pm AM PM Uhr GMT BST CET CEST";
/// A date further than this from the one before is a postponed match's, and no guide to the next.
const LONGEST_STEP_DAYS: i32 = 100;

/// A date as a line gives it.
pub(super) enum Given<'a> {
    /// One with its year, as a cell would hold it.
    Whole(&'a str),
    /// The month, the day, and any weekday from 0 for Monday.
    Yearless(i8, i8, Option<i8>),
}

/// The date that the next match is under.
#[derive(Default)]
pub(super) struct Dates {
    /// The first and the last year of the season, if a title gives them.
    years: Option<[i16; 2]>,
    /// A date near the next one.
    near: Option<Date>,
    /// As a cell would hold it.
    pub today: String,
}

impl Dates {
    /// Takes the season's years from a title such as `Vale League 2023/24`, unless a date is known.
    pub fn learn_years(&mut self, title: &str) {
        let years = title.split_whitespace().rev().find_map(|word| {
            let (first, last) = word.split_once(['/', '-', '–']).unwrap_or((word, ""));
            year(first).map(|first| [first, first + i16::from(!last.is_empty())])
        });
        if let (Some([first, last]), None) = (years, self.near) {
            self.years = years;
            self.near = Date::new(first, if first == last { 7 } else { 10 }, 1).ok();
        }
    }

    /// Forgets the date if `heading` seems to give another, and that was not read.
    pub fn forget_if_dated(&mut self, heading: &str, was_read: bool) {
        let (first, rest) = next_word(heading);
        if !was_read && starting(first, WEEKDAYS, 3).is_some() && rest.starts_with(char::is_numeric)
        {
            self.today.clear();
        }
    }

    pub fn set(&mut self, given: Option<Given<'_>>) {
        match given {
            Some(Given::Whole(text)) => {
                text.clone_into(&mut self.today);
                if let WrittenDate::Known(date) = WrittenDate::read(text) {
                    self.near = Some(date);
                }
            }
            Some(Given::Yearless(month, day, weekday)) => {
                let date = self.nearest(month, day, weekday);
                // Without a year it reads as no date, and whatever needs dates is refused.
                self.today = date.map_or(format!("{day}/{month}"), |date| date.to_string());
                if date.is_some_and(|date| self.days_to(date) <= LONGEST_STEP_DAYS) {
                    self.near = date;
                }
            }
            None => {}
        }
    }

    fn days_to(&self, date: Date) -> i32 {
        self.near.map_or(0, |near| (date - near).get_days().abs())
    }

    /// That day in the year which has it on `weekday`, is in the season, and is nearest.
    fn nearest(&self, month: i8, day: i8, weekday: Option<i8>) -> Option<Date> {
        let year = self.near?.year();
        let dates = (year - 1..=year + 1).filter_map(|year| Date::new(year, month, day).ok());
        dates.min_by_key(|&date| {
            let is_other_day =
                weekday.is_some_and(|given| given != date.weekday().to_monday_zero_offset());
            let is_outside = self.years.is_some_and(|[first, last]| {
                let start = (first, if first == last { 1 } else { 6 });
                (date.year(), month) < start || date.year() > last
            });
            (is_other_day, is_outside, self.days_to(date))
        })
    }

    /// The date at the start of `line`, and what follows it, any match number and any time.
    /// In a heading, the weekday and the month may be in another language.
    pub fn leading<'a>(&self, line: &'a str, is_heading: bool) -> (Option<Given<'a>>, &'a str) {
        let is_number =
            |word: &str| word.starts_with('(') && is_digits(word.trim_matches(['(', ')']));
        let line = skip(line, is_number);
        if let Some((inside, rest)) = line.strip_prefix('[').and_then(|line| line.split_once(']'))
            && let (date @ Some(_), "") = self.unbracketed(inside, true)
        {
            return (date, self.unbracketed(rest.trim_start(), false).1);
        }
        self.unbracketed(line, is_heading)
    }

    fn unbracketed<'a>(&self, line: &'a str, is_heading: bool) -> (Option<Given<'a>>, &'a str) {
        let (first, after_first) = next_word(line);
        let after_weekday = || {
            let weekday = starting(first, WEEKDAYS, 2);
            // Another language's weekday is any word but a round's, as in `Round 1 March`.
            let may_be_one = is_heading && !first.contains(char::is_numeric);
            let is_weekday = weekday.is_some() || may_be_one && !stage::names_a_round(line);
            is_weekday.then(|| self.date(after_first, weekday, is_heading))?
        };
        let found = self.date(line, None, is_heading).or_else(after_weekday);
        let (date, rest) = found.unzip();
        let mut rest = rest.unwrap_or(line);
        if let (time, after) = next_word(rest)
            && (is_time(time) || name::is_listed(time, "FT --:-- --.--"))
        {
            let is_zone = |word: &str| word.starts_with("UTC") || name::is_listed(word, ZONES);
            rest = skip(after, is_zone);
            // The weekday or the local time may follow in brackets.
            let aside = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
            rest = aside.map_or(rest, |(_, rest)| rest.trim_start());
        }
        (date, skip(rest, |word| name::is_listed(word, "- – | * •")))
    }

    fn date<'a>(
        &self,
        text: &'a str,
        weekday: Option<i8>,
        is_heading: bool,
    ) -> Option<(Given<'a>, &'a str)> {
        let (first, after_first) = next_word(text);
        let first = first.trim_end_matches([',', ':']);
        let numbers = first.split(['/', '.', '-']).filter(|part| is_digits(part));
        if numbers.count() == 3 && WrittenDate::read(first).is_a_date() {
            return Some((Given::Whole(first), after_first));
        }
        let month = |word: &str| match is_heading {
            true => i8::try_from(date::month(&name::fold(word))?).ok(),
            false => Some(starting(word, MONTHS, 3)? + 1),
        };
        let is_filler = |word: &str| name::is_listed(word, "de of");
        let (second, after_second) = next_word(skip(after_first, is_filler));
        let dotted = first
            .strip_suffix('.')
            .and_then(|date| date.split_once('.'));
        let (month, day, rest) = match (first.split_once('/'), dotted, day(first)) {
            (Some((name, number)), ..) => (month(name)?, day(number)?, after_first),
            (_, Some((number, month)), _) => (month.parse().ok()?, day(number)?, after_first),
            (.., Some(day)) => (month(second)?, day, after_second),
            _ => (month(first)?, day(second)?, after_second),
        };
        // `1899 Hoffenheim` is no year.
        let (third, after_third) = next_word(skip(rest, is_filler));
        let is_likely = |year: i16| match self.near {
            _ if is_heading => true,
            Some(near) => (near.year() - year).abs() <= 3,
            None => year > 1950,
        };
        if year(third.trim_end_matches([',', ':'])).is_some_and(is_likely) {
            let whole = &text[..text.len() - after_third.len()];
            return Some((Given::Whole(whole), after_third));
        }
        Some((Given::Yearless(month, day, weekday), rest))
    }
}

/// `line` without any match number, date and time at its start.
pub(super) fn undated(line: &str) -> &str {
    Dates::default().leading(line, false).1
}

/// Whether `word` is a time of day, such as `20.45`, `9:30` or `3pm`.
pub(super) fn is_time(word: &str) -> bool {
    let bare = word.trim_end_matches("am").trim_end_matches("pm");
    match bare.split_once([':', '.', 'h']) {
        Some((hour, minute)) => {
            hour.parse().is_ok_and(|hour: u8| hour < 24) && minute.len() == 2 && is_digits(minute)
        }
        None => bare.len() < word.len() && is_digits(bare),
    }
}

fn next_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// `text` without its first word, if that passes `test`.
fn skip(text: &str, test: impl Fn(&str) -> bool) -> &str {
    let (word, rest) = next_word(text);
    if test(word) { rest } else { text }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn day(word: &str) -> Option<i8> {
    let digits = word.trim_end_matches(|letter| ",.:stndrh".contains(letter));
    digits.parse().ok().filter(|day| (1..=31).contains(day))
}

fn year(word: &str) -> Option<i16> {
    word.parse().ok().filter(|year| (1850..2200).contains(year))
}
