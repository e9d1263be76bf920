//! One line of text that may be a match, after any date and time have been taken from its start.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

use super::dates::{is_time, undated};
use crate::cells::{date, name, remark, score, stage, status};
use crate::limits;
use crate::position::span_of;

const DASHES: [&str; 5] = ["-", "–", "—", "−", ":"];
const VERSUS: [&str; 5] = ["v", "vs", "v.", "vs.", "x"];

/// A match as a line lists it.
#[derive(Default)]
pub(crate) struct Listed<'a> {
    pub teams: [&'a str; 2],
    pub score: Cow<'a, str>,
    pub status: &'a str,
    pub remark: &'a str,
    pub sureness: Sureness,
    /// Whether it has the shape of `Elm at Ash`, as `Training at the park` does too.
    pub is_home_last: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Sureness {
    #[default]
    Sure,
    /// A title could have the same shape, as `Ash - Elm` and `Ash 2 Elm 1` do.
    Doubtful,
    /// A name has two spaces in it, which may as well part it from a ground.
    Spaced,
}

impl<'a> Listed<'a> {
    /// A match, if the `rest` of its line is nothing, a status, a round, or more about the score.
    fn new(teams: [&'a str; 2], score: Cow<'a, str>, rest: &'a str) -> Option<Self> {
        let mut listed = Self {
            teams,
            score,
            ..Self::default()
        };
        if is_label(rest) {
            listed.remark = rest;
        } else if status::yes_or_no(rest).is_none() && status::of_cell(rest).is_some() {
            listed.status = rest;
        } else if !rest.is_empty() {
            listed.score = format!("{} {rest}", listed.score).trim().to_owned().into();
            score::both(&listed.score).ok()?;
        }
        Some(listed)
    }

    fn is_sure(&self) -> bool {
        self.sureness == Sureness::Sure
    }
}

pub(crate) enum Line<'a> {
    Match(Listed<'a>),
    /// It has a score or a `v`, and yet is no match.
    Unreadable,
    Other,
}

/// A line, and its words.
struct Words<'a> {
    text: &'a str,
    words: Vec<&'a str>,
    /// How many spaces may stand within a name.
    most_spaces: usize,
}

pub(crate) fn read(line: &str) -> Line<'_> {
    if line.len() > 5 * limits::NAME.most() {
        return Line::Other;
    }
    // A ground stands last, or first with two spaces after it.
    let line = match line.strip_prefix('@').map(str::trim_start) {
        Some(rest) => rest.split_once("  ").map_or("", |(_, rest)| rest),
        None => line,
    };
    let (line, note) = line.split_once('[').unwrap_or((line, ""));
    let (note, after) = note.split_once(']').unwrap_or((note, ""));
    let before_ground = |text| str::split_once(text, " @").map_or(text, |(text, _)| text);
    let (whole, words) = (Words::of(line, 1), Words::of(before_ground(line), 1));
    let found = (whole.with_goals_and_home_last())
        .or_else(|| words.listed())
        .or_else(|| with_more_cells(line))
        .or_else(|| with_spaced_names(words.text))
        .or_else(|| whole.with_home_last());
    let Some(mut listed) = found else {
        let is_telling = |at| words.score_at(at).is_some() || words.is(at, &VERSUS[..4]);
        let has_score_from = |at| (at..whole.len()).any(|word| whole.score_at(word).is_some());
        let sign = whole.at_sign().filter(|&at| whole.word(at) == "@");
        return match (1..words.len()).any(is_telling) || sign.is_some_and(has_score_from) {
            true => Line::Unreadable,
            false => Line::Other,
        };
    };
    if score::mentions(before_ground(after)).next().is_some() {
        return Line::Unreadable;
    } else if listed.score.is_empty() && score::is_plain(note) {
        listed.score = note.into();
    } else if listed.status.is_empty() && is_status_word(note) {
        listed.status = note;
    } else if !note.is_empty() {
        listed.remark = note;
    }
    Line::Match(listed)
}

/// A match with cells after the away team's. Each is a status, or else a ground or a remark.
fn with_more_cells(line: &str) -> Option<Listed<'_>> {
    let mut cuts = line.match_indices('\t').map(|(at, _)| line.split_at(at));
    let (mut listed, rest) =
        cuts.find_map(|(cells, rest)| Some((Words::of(cells, 1).listed()?, rest.trim())))?;
    let status = rest.split('\t').find(|cell| is_status_word(cell));
    (listed.status, listed.remark) = (status.unwrap_or(listed.status), rest);
    let has_goals = |cell| score::is_plain(cell) || cell.len() <= 2 && cell.parse::<u8>().is_ok();
    (listed.is_sure() && !rest.split('\t').any(has_goals)).then_some(listed)
}

fn with_spaced_names(line: &str) -> Option<Listed<'_>> {
    let mut listed = Words::of(line, 2).listed().filter(Listed::is_sure)?;
    listed.sureness = Sureness::Spaced;
    Some(listed)
}

fn is_status_word(text: &str) -> bool {
    text.len() > 1 && !text.contains(' ') && status::of_cell(text).is_some()
}

/// Whether a line that has a score or a `v` is only a round's heading, as `Round 1-2` is.
pub(super) fn is_round(line: &str) -> bool {
    let words = Words::of(line, 1);
    let is_between_names = |at: usize| {
        let after_versus = words.is(at, &VERSUS).then_some(at + 1);
        let end = words.score_at(at).or(after_versus);
        let away = end.and_then(|end| words.name(end..words.len()));
        away.is_some_and(|name| date::month(&name::fold(name)).is_none())
    };
    stage::names_a_round(line) && !(3..words.len()).any(is_between_names)
}

/// Whether `text` is a round, a group or a stage in brackets.
fn is_label(text: &str) -> bool {
    text.starts_with('(') && (stage::names_a_part(text) || stage::holds_a_group(text))
}

impl<'a> Words<'a> {
    fn of(text: &'a str, most_spaces: usize) -> Self {
        let words = text.split(|c: char| c.is_whitespace() || c == '|');
        Self {
            text,
            words: words.filter(|word| !word.is_empty()).collect(),
            most_spaces,
        }
    }

    fn listed(&self) -> Option<Listed<'a>> {
        self.with_versus(&VERSUS)
            .or_else(|| self.with_score_between())
            .or_else(|| self.with_versus(&DASHES))
            .or_else(|| self.with_goals_after_each())
    }

    fn len(&self) -> usize {
        self.words.len()
    }

    fn word(&self, at: usize) -> &'a str {
        self.words.get(at).copied().unwrap_or_default()
    }

    fn span(&self, at: usize) -> Range<usize> {
        span_of(self.text, self.words[at])
    }

    fn text(&self, words: Range<usize>) -> &'a str {
        match words.is_empty() {
            true => "",
            false => &self.text[self.span(words.start).start..self.span(words.end - 1).end],
        }
    }

    fn is(&self, at: usize, list: &[&str]) -> bool {
        list.iter()
            .any(|word| self.word(at).eq_ignore_ascii_case(word))
    }

    fn is_goals(&self, at: usize) -> bool {
        let word = self.word(at).trim_end_matches(',');
        word.parse::<u8>().is_ok() && (word == "0" || !word.starts_with('0'))
    }

    /// Whether a tab, a bar or several spaces stand before a word, and so end a name.
    fn starts_a_run(&self, at: usize) -> bool {
        let gap = &self.text[self.span(at - 1).end..self.span(at).start];
        gap.chars().count() > self.most_spaces || gap.contains(['\t', '|'])
    }

    /// The end of the bare score that starts at a word: `2-1`, `2 - 1` or `P-P`.
    fn score_at(&self, at: usize) -> Option<usize> {
        let is_spaced = (self.is(at + 1, &DASHES) || self.is(at + 1, &VERSUS)) && {
            let is_called_off = self.word(at).len() == 1
                && self.word(at) == self.word(at + 2)
                && "PAC".contains(self.word(at));
            is_called_off || self.is_goals(at) && self.is_goals(at + 2)
        };
        let word = self.word(at);
        let is_joined = word.contains(['-', '–', '—', '−', ':', '/', 'x'])
            && !word.starts_with('(')
            && score::both(word).is_ok_and(|cell| {
                cell.score.is_some_and(|[home, _]| home < 200) || cell.said.is_some()
            });
        let is_word = name::is_listed(word, "ppd abd");
        is_spaced
            .then_some(at + 3)
            .or((is_joined || is_word && at + 1 < self.len()).then_some(at + 1))
    }

    /// The end of all that belongs to the score at a word, such as `4-2 pen. 1-1 a.e.t. (1-1)`.
    fn end_of_score(&self, at: usize) -> Option<usize> {
        let (mut end, mut depth) = (self.score_at(at)?, 0);
        while end < self.len() {
            let word = self.word(end);
            let is_mark = score::is_mark(word)
                || word == "SO" && (end + 1 == self.len() || self.starts_a_run(end + 1));
            if depth == 0 && !word.starts_with('(') && !is_mark && self.score_at(end).is_none() {
                break;
            }
            depth = (depth + word.matches('(').count()).saturating_sub(word.matches(')').count());
            end += 1;
        }
        Some(end)
    }

    /// The name that `words` are, if they are one.
    fn name(&self, words: Range<usize>) -> Option<&'a str> {
        let name = self.text(words.clone()).trim_end_matches([':', ',']);
        let is_one_run = !words.clone().skip(1).any(|at| self.starts_a_run(at));
        let mut score_ends = words.clone().filter_map(|at| self.score_at(at));
        let has_score = score_ends.any(|end| end <= words.end);
        let is_date = undated(name).len() < name.len();
        let is_name = name.contains(char::is_alphanumeric) && !name.contains([',', ';', ':']);
        // In `Ash (1) 2-1 (0) Elm`, the half-time goals are no part of a name.
        let aside = name.strip_suffix(')').and_then(|it| it.rsplit_once('('));
        let is_name = is_name && aside.is_none_or(|(_, aside)| aside.parse::<u8>().is_err());
        (is_name && is_one_run && !has_score && !is_date).then_some(name)
    }

    /// Whether a word after the first of the away team's name is no part of that name.
    fn ends_a_name(&self, at: usize) -> bool {
        let word = self.word(at);
        let rest = self.text(at..self.len());
        let is_status = remark::opens(rest) && !self.is(at, &["home", "away", "the"]);
        // A country's code, a town or a club's years in brackets is part of the name.
        let bracketed = rest.split(')').next().filter(|_| word.starts_with('('));
        let is_aside = bracketed.is_some_and(|text| {
            let is_year = |year: &str| year.len() == 4 && year.parse::<u16>().is_ok();
            let mut parts = text[1..].split(['-', '–']);
            let are_years = parts.all(|part| part.is_empty() || is_year(part));
            text.contains(char::is_numeric) && !are_years || is_label(text)
        });
        rest == "SO"
            || rest == "-"
            || self.starts_a_run(at)
            || self.word(at - 1).ends_with(':')
            || self.score_at(at).is_some()
            || is_time(word)
            || score::is_mark(word)
            || is_status
            || is_aside
    }

    /// The away team from a word on, any score after it, and the rest of the line after any time.
    fn tail(&self, start: usize) -> Option<(&'a str, &'a str, &'a str)> {
        let end = (start + 1..self.len()).find(|&at| self.ends_a_name(at));
        let end = end.unwrap_or(self.len());
        let name = self.name(start..end)?;
        let has_goals = self.is_goals(end) && self.is_goals(end + 1);
        let score_end = self.end_of_score(end).or(has_goals.then_some(end + 2));
        let rest = score_end.unwrap_or(end + usize::from(is_time(self.word(end))));
        let score = self.text(end..score_end.unwrap_or(end));
        Some((name, score, self.text(rest..self.len())))
    }

    /// `Ash v Elm`, `Ash 15:00 Elm` or `Ash - Elm`, with any score after it.
    fn with_versus(&self, separators: &[&str]) -> Option<Listed<'a>> {
        let is_dash = separators == DASHES;
        let is_between = |&at: &usize| {
            (self.is(at, separators)
                || is_dash && (is_time(self.word(at)) || self.is(at, &["-:-", "?-?", "_-_"])))
                && self.score_at(at - 1) != Some(at + 2)
        };
        let mut between = (1..self.len().saturating_sub(1)).filter(is_between);
        let at = between.next()?;
        if is_dash && between.next().is_some() {
            return None;
        }
        let (home, (away, score, status)) = (self.name(0..at)?, self.tail(at + 1)?);
        let is_doubtful = is_dash && score.is_empty() && !is_time(self.word(at));
        let is_heading = |name: &str| stage::names_a_round(name) || stage::names_a_group(name);
        let mut listed = Listed::new([home, away], score.into(), status)?;
        if is_doubtful {
            listed.sureness = Sureness::Doubtful;
        }
        (!is_doubtful || !is_heading(home) && !is_heading(away)).then_some(listed)
    }

    /// `Ash 2-1 Elm`.
    fn with_score_between(&self) -> Option<Listed<'a>> {
        let (at, end) = (1..self.len()).find_map(|at| Some((at, self.end_of_score(at)?)))?;
        let (home, (away, again, status)) = (self.name(0..at)?, self.tail(end)?);
        let score = match self.is(at + 1, &VERSUS) {
            true => format!("{}-{}", self.word(at), self.text(at + 2..end)).into(),
            false => self.text(at..end).into(),
        };
        let has_two_teams = (0..at).any(|word| self.is(word, &DASHES));
        Listed::new([home, away], score, status).filter(|_| again.is_empty() && !has_two_teams)
    }

    /// The one `@` or `at` between two teams.
    fn at_sign(&self) -> Option<usize> {
        let signs =
            (1..self.len().saturating_sub(1)).filter(|&at| ["@", "at"].contains(&self.word(at)));
        signs.exactly_one().ok()
    }

    /// `Elm @ Ash`, where Ash are at home. A score after it could be in either order.
    fn with_home_last(&self) -> Option<Listed<'a>> {
        let at = self.at_sign()?;
        let (away, (home, score, status)) = (self.name(0..at)?, self.tail(at + 1)?);
        let mut listed = Listed::new([home, away], "".into(), status)?;
        (listed.sureness, listed.is_home_last) = (Sureness::Doubtful, true);
        score.is_empty().then_some(listed)
    }

    /// `Elm 3 at Ash 5`, perhaps with more about the score.
    fn with_goals_and_home_last(&self) -> Option<Listed<'a>> {
        let at = self.at_sign().filter(|&at| self.is_goals(at - 1))?;
        let end = (at + 2..self.len()).rfind(|&end| self.is_goals(end))?;
        let teams = [self.name(at + 1..end)?, self.name(0..at - 1)?];
        // In `Ash 2 Elm 1 at Park 2` the goals are others.
        let has_more_goals = (1..at - 1).any(|word| self.is_goals(word) || self.is(word, &VERSUS));
        let score = [end, at - 1].map(|goals| self.word(goals).trim_end_matches(','));
        let rest = self.text(end + 1..self.len());
        let mut listed = Listed::new(teams, score.join("-").into(), rest)?;
        listed.is_home_last = true;
        (!has_more_goals).then_some(listed)
    }

    /// `Ash 2 Elm 1`, as newspapers have it.
    fn with_goals_after_each(&self) -> Option<Listed<'a>> {
        let last = self.len().checked_sub(1).filter(|&at| self.is_goals(at))?;
        let is_after_home = |&at: &usize| self.is_goals(at) && !self.is_goals(at + 1);
        let at = (1..last).filter(is_after_home).exactly_one().ok()?;
        let teams = [self.name(0..at)?, self.name(at + 1..last)?];
        let score = [self.word(at).trim_end_matches(','), self.word(last)];
        let mut listed = Listed::new(teams, score.join("-").into(), "")?;
        listed.sureness = Sureness::Doubtful;
        (!stage::names_a_round(self.text)).then_some(listed)
    }
}
