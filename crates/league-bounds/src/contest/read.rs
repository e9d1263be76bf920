//! The parser.

use std::iter::FusedIterator;

use contest_text::{Position, lines, words};
use itertools::Itertools;

use super::roster::{Fault, Roster, is_vs, single_spaced};
use super::{ParseError, ParseErrorKind, strict};
use crate::{League, LeagueError, Score};

/// Reads the cases of contest input, one at a time.
pub fn parse(text: &str) -> Cases<'_> {
    Cases {
        text,
        rest: text,
        roster: Roster::default(),
        strict: false,
        state: State::Start,
    }
}

/// Like [`parse`], but refuses whatever the contest's statement does not allow, spacing included.
pub fn parse_strict(text: &str) -> Cases<'_> {
    Cases {
        strict: true,
        ..parse(text)
    }
}

/// The cases of contest input. It ends after the first error.
#[derive(Clone, Debug)]
#[must_use = "nothing is read until the cases are iterated"]
pub struct Cases<'a> {
    text: &'a str,
    rest: &'a str,
    roster: Roster<'a>,
    strict: bool,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Start,
    AfterCase { matches: usize },
    Ended,
}

impl Iterator for Cases<'_> {
    type Item = Result<League, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.state == State::Ended {
            return None;
        }
        let start = self.rest;
        let mut case = self.case();
        if self.strict
            && let Ok(league) = &case
        {
            case = strict::check(start, league.as_ref())
                .map(|rest| self.rest = rest)
                .and(case);
        }
        self.state = match &case {
            Ok(Some(league)) => State::AfterCase {
                matches: league.matches().len(),
            },
            _ => State::Ended,
        };
        case.map_err(|(part, kind)| ParseError::new(kind, Position::of(self.text, part)))
            .transpose()
    }
}

impl FusedIterator for Cases<'_> {}

impl<'a> Cases<'a> {
    /// The next case, or `None` after the last.
    fn case(&mut self) -> Result<Option<League>, Fault<'a>> {
        let end = &self.text[self.text.trim_end().len()..][..0];
        let mut lines = lines(self.rest);
        let Some(header) = lines.next() else {
            return if self.state == State::Start {
                Err((end, ParseErrorKind::Empty))
            } else {
                Ok(None)
            };
        };
        let Some((teams, matches)) = self.header(header)? else {
            return lines
                .next()
                .map_or(Ok(None), |line| Err((line, ParseErrorKind::AfterEnd)));
        };

        let mut league = League::with_no_teams();
        let mut last = header;
        self.roster.clear();
        for found in 0..teams {
            let missing = ParseErrorKind::MissingTeams {
                expected: teams,
                found,
            };
            last = match lines.next() {
                Some(line) if !is_match(line) => line,
                line => return Err((line.unwrap_or(end), missing)),
            };
            let name = single_spaced(last);
            league
                .add_team(name.to_string())
                .map_err(|error| (last, ParseErrorKind::League(error)))?;
            self.roster.add(name);
        }
        for found in 0..matches {
            let missing = || ParseErrorKind::MissingMatches {
                expected: matches,
                found,
            };
            last = lines.next().ok_or_else(|| (end, missing()))?;
            if let Err(fault) = self.add_match(last, &mut league) {
                return Err(if two_counts(last).is_some() {
                    (last, missing())
                } else {
                    fault
                });
            }
        }
        self.rest = &self.rest[last.as_ptr().addr() - self.rest.as_ptr().addr() + last.len()..];
        Ok(Some(league))
    }

    /// The numbers of teams and matches, or `None` for the closing `0 0`.
    fn header(&self, line: &'a str) -> Result<Option<(usize, usize)>, Fault<'a>> {
        let Some([teams, matches]) = two_counts(line) else {
            return Err(match self.state {
                State::AfterCase { matches } if is_match(line) => {
                    (line, ParseErrorKind::ExtraMatch(matches))
                }
                _ => (line, ParseErrorKind::NotCounts),
            });
        };
        let value = |digits: &str| digits.parse().unwrap_or(usize::MAX);
        match (value(teams), value(matches)) {
            (0, 0) => Ok(None),
            (count, _) if !(2..=League::MAX_TEAMS).contains(&count) => {
                Err((teams, ParseErrorKind::League(LeagueError::TeamCount)))
            }
            (_, count) if count > League::MAX_MATCHES => {
                Err((matches, ParseErrorKind::League(LeagueError::TooManyMatches)))
            }
            counts => Ok(Some(counts)),
        }
    }

    #[inline]
    fn add_match(&self, line: &'a str, league: &mut League) -> Result<(), Fault<'a>> {
        let colon = line
            .bytes()
            .rposition(|byte| byte == b':')
            .ok_or((line, ParseErrorKind::NotMatch))?;
        let pairing = &line[..colon];
        let (home, away) = self.roster.teams(pairing, league)?;
        let score = score(&line[colon + 1..])?;
        league
            .add_match(home, away, score)
            .map_err(|error| (pairing, ParseErrorKind::League(error)))
    }
}

/// What follows a match's colon: its score, or `None` if it is unplayed.
#[inline]
fn score(text: &str) -> Result<Option<Score>, Fault<'_>> {
    match *text.as_bytes() {
        [b' ', home @ b'0'..=b'9', b' ', away @ b'0'..=b'9'] => {
            return Ok(Some(Score::new((home - b'0').into(), (away - b'0').into())));
        }
        [b' ', b'-', b'1', b' ', b'-', b'1'] => return Ok(None),
        _ => {}
    }
    if words(text).eq(["-1", "-1"]) {
        return Ok(None);
    }
    let [home, away] = two_counts(text).ok_or((text.trim_start(), ParseErrorKind::NotScore))?;
    let [home, away] = [home, away].map(|goals| {
        goals
            .parse()
            .map_err(|_| (goals, ParseErrorKind::TooManyGoals))
    });
    Ok(Some(Score::new(home?, away?)))
}

fn two_counts(text: &str) -> Option<[&str; 2]> {
    let counts: [&str; 2] = words(text).collect_array()?;
    counts
        .iter()
        .all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
        .then_some(counts)
}

/// Whether `line` has the form of a match, whoever plays in it.
fn is_match(line: &str) -> bool {
    line.rsplit_once(':')
        .is_some_and(|(pairing, rest)| score(rest).is_ok() && words(pairing).any(is_vs))
}
