//! The parser.

use std::iter::FusedIterator;

use contest_text::{Position, count, lines, words};
use itertools::Itertools;

use super::pairing::{self, Fault, is_vs, single_spaced};
use super::tidy::TidyNames;
use super::{ParseError, ParseErrorKind, strict};
use crate::{League, LeagueError, Score};

/// Reads the cases of contest input, one at a time.
pub fn parse(text: &str) -> Cases<'_> {
    Cases {
        text,
        rest: text,
        names: TidyNames::default(),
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
    names: TidyNames,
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
        let Some(header) = self.line() else {
            return if self.state == State::Start {
                Err((self.end(), ParseErrorKind::Empty))
            } else {
                Ok(None)
            };
        };
        let Some((teams, matches)) = self.header(header)? else {
            return self
                .line()
                .map_or(Ok(None), |line| Err((line, ParseErrorKind::AfterEnd)));
        };
        let mut league = League::with_no_teams();
        if let State::AfterCase { matches } = self.state {
            league.records.reserve(self.names.len());
            league.matches.reserve(matches);
        }
        self.add_teams(teams, &mut league)?;
        self.add_matches(matches, &mut league)?;
        Ok(Some(league))
    }

    /// Takes the next line that is not blank, and its end.
    fn line(&mut self) -> Option<&'a str> {
        let line = lines(self.rest).next()?;
        let rest = &self.rest[line.as_ptr().addr() - self.rest.as_ptr().addr() + line.len()..];
        self.rest = rest
            .strip_prefix("\r\n")
            .or(rest.strip_prefix('\n'))
            .unwrap_or(rest);
        Some(line)
    }

    /// Where something missing is reported.
    fn end(&self) -> &'a str {
        &self.text[self.text.trim_end().len()..][..0]
    }

    fn add_teams(&mut self, counted: usize, league: &mut League) -> Result<(), Fault<'a>> {
        self.names.clear();
        for found in 0..counted {
            let line = match self.line() {
                Some(line) if !is_match(line) => line,
                line => {
                    return Err((
                        line.unwrap_or(self.end()),
                        ParseErrorKind::FewerTeamsThanCounted { counted, found },
                    ));
                }
            };
            let name = single_spaced(line);
            league
                .add_team(String::from(&*name))
                .map_err(|error| (line, ParseErrorKind::League(error)))?;
            self.names.add(&name);
        }
        Ok(())
    }

    fn add_matches(&mut self, counted: usize, league: &mut League) -> Result<(), Fault<'a>> {
        while self.add_tidy_matches(counted, league) < counted {
            let found = league.matches().len();
            match self.line() {
                Some(line) if two_counts(line).is_none() => add_match(line, league)?,
                line => {
                    return Err((
                        line.unwrap_or(self.end()),
                        ParseErrorKind::FewerMatchesThanCounted { counted, found },
                    ));
                }
            }
        }
        Ok(())
    }

    /// The numbers of teams and matches, or `None` for the closing `0 0`.
    fn header(&self, line: &'a str) -> Result<Option<(usize, usize)>, Fault<'a>> {
        let Some([(teams_word, teams), (matches_word, matches)]) = two_counts(line) else {
            return Err(match self.state {
                State::AfterCase { matches } if is_match(line) => (
                    line,
                    ParseErrorKind::MoreMatchesThanCounted { counted: matches },
                ),
                _ => (line, ParseErrorKind::NotCounts),
            });
        };
        match (teams, matches) {
            (0, 0) => Ok(None),
            (count, _) if !(2..=League::MAX_TEAMS).contains(&count) => {
                Err((teams_word, ParseErrorKind::League(LeagueError::TeamCount)))
            }
            (_, count) if count > League::MAX_MATCHES => Err((
                matches_word,
                ParseErrorKind::League(LeagueError::TooManyMatches),
            )),
            counts => Ok(Some(counts)),
        }
    }

    /// Reads on for as long as the shortcut works, and returns the number of matches so far.
    #[inline(never)]
    fn add_tidy_matches(&mut self, counted: usize, league: &mut League) -> usize {
        let mut rest = self.rest.as_bytes();
        while league.matches().len() < counted
            && let Some(tidy) = self.names.read(rest)
            && league.add_match(tidy.home, tidy.away, tidy.score).is_ok()
        {
            rest = tidy.rest;
        }
        self.rest = &self.rest[self.rest.len() - rest.len()..];
        league.matches().len()
    }
}

fn add_match<'a>(line: &'a str, league: &mut League) -> Result<(), Fault<'a>> {
    let (sides, result) = line
        .rsplit_once(':')
        .ok_or((line, ParseErrorKind::NotMatch))?;
    let (home, away) = pairing::teams(sides, league)?;
    league
        .add_match(home, away, score(result)?)
        .map_err(|error| (sides, ParseErrorKind::League(error)))
}

/// What follows a match's colon: its score, or `None` if it is unplayed.
fn score(text: &str) -> Result<Option<Score>, Fault<'_>> {
    if words(text).eq(["-1", "-1"]) {
        return Ok(None);
    }
    let [home, away] = two_counts(text).ok_or((text.trim_start(), ParseErrorKind::NotScore))?;
    let [home, away] = [home, away].map(|(goals, _)| {
        goals
            .parse()
            .map_err(|_| (goals, ParseErrorKind::TooManyGoals))
    });
    Ok(Some(Score::new(home?, away?)))
}

/// The two words of `text`, each with the count that it spells.
fn two_counts(text: &str) -> Option<[(&str, usize); 2]> {
    let [first, second] = words(text).collect_array()?;
    Some([(first, count(first)?), (second, count(second)?)])
}

/// Whether `line` has the form of a match, whoever plays in it.
fn is_match(line: &str) -> bool {
    line.ends_with(|last: char| last.is_ascii_digit())
        && line
            .rsplit_once(':')
            .is_some_and(|(pairing, rest)| score(rest).is_ok() && words(pairing).any(is_vs))
}
