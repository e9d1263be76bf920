//! What hangs on a team's next match.

use itertools::Itertools;
use jiff::civil::Date;
use league_bounds::{Bounds, Doubt, Outcome};

use super::prospect::{narrowed, share};
use super::{Analysis, Basis};
use crate::{Match, Note, SeasonError, SeasonErrorKind, Status, Verdict};

/// The answer of [`Analysis::next`].
#[derive(Clone, Debug)]
pub struct NextMatch {
    basis: Basis,
    team: usize,
    fixture: Match,
    note: Option<Note>,
    today: Branch,
    after: [Branch; 3],
    /// Why verdicts on zones that cross groups are not proved.
    pub(crate) zone_doubts: Vec<Doubt>,
}

/// How a match ends for one of its teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TeamResult {
    /// It wins.
    Win,
    /// It draws.
    Draw,
    /// It loses.
    Loss,
}

impl TeamResult {
    pub(crate) const ALL: [Self; 3] = [Self::Win, Self::Draw, Self::Loss];
}

/// A team's prospects before its next match, or after one result of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch {
    /// Its points.
    pub points: i64,
    /// Its best and worst final place.
    pub bounds: Bounds,
    /// What is proved about each of [`Basis::zones`]. The result settles those that were open.
    pub verdicts: Vec<Verdict>,
    /// For each zone, whether it is proved that the team may yet finish on either side of an edge.
    pub(crate) is_open: Vec<bool>,
}

impl NextMatch {
    /// What it rests on.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// The team's index in [`Basis::league`].
    pub fn team(&self) -> usize {
        self.team
    }

    /// The match.
    pub fn fixture(&self) -> Match {
        self.fixture
    }

    /// The guess made in picking the match, if there was one.
    pub fn note(&self) -> Option<&Note> {
        self.note.as_ref()
    }

    /// The team's prospects before the match.
    pub fn today(&self) -> &Branch {
        &self.today
    }

    /// Its prospects after `result`, with no other match played.
    pub fn after(&self, result: TeamResult) -> &Branch {
        &self.after[result as usize]
    }
}

impl Analysis<'_> {
    /// The range of `team` after a win, a draw and a loss in its next match, or in its next one
    /// `against` some team. A match that was called off, or is overdue, comes after the others.
    ///
    /// # Errors
    /// A name fits no team or several, no such match is left, or the file doesn't list it.
    pub fn next(&self, team: &str, against: Option<&str>) -> Result<NextMatch, SeasonError> {
        let team = self.season.team(team)?;
        let against = against.map(|name| self.season.team(name)).transpose()?;
        let (index, fixture, note) = self.next_fixture(team, against)?;
        let mut outcomes = [Outcome::Home, Outcome::Draw, Outcome::Away];
        if fixture.away == team {
            outcomes.reverse();
        }
        let [win, draw, loss] = outcomes.map(|outcome| self.league.after(index, outcome));
        let leagues = [&self.league, &win?, &draw?, &loss?];
        let teams: Vec<_> = leagues
            .iter()
            .map(|league| league.team(team))
            .try_collect()?;
        let verdicts = leagues.map(|league| self.verdicts(league));
        let mut bounds = self.easy_first(&teams, |solver, &team| solver.bounds(team));
        if let [today, after @ ..] = &mut bounds[..] {
            narrow(today, after);
        }
        let [today, after @ ..] = [0, 1, 2, 3].map(|at| {
            let zones = 0..self.season.zones().len();
            Branch {
                points: teams[at].points(),
                bounds: bounds[at],
                verdicts: verdicts[at].of(team, bounds[at]),
                is_open: zones
                    .map(|zone| verdicts[at].is_open(team, bounds[at], zone))
                    .collect(),
            }
        });
        Ok(NextMatch {
            basis: self.basis(),
            team,
            fixture,
            note,
            today,
            after,
            zone_doubts: verdicts.iter().flat_map(|it| it.doubts()).collect(),
        })
    }

    /// The next match, with its index among the unplayed ones.
    fn next_fixture(
        &self,
        team: usize,
        against: Option<usize>,
    ) -> Result<(usize, Match, Option<Note>), SeasonError> {
        let opponent = |game: &Match| {
            if game.home == team {
                game.away
            } else {
                game.home
            }
        };
        let fixtures = self.season.fixtures().copied().enumerate();
        let left = fixtures
            .filter(|(_, game)| game.involves(team))
            .filter(|(_, game)| against.is_none_or(|against| opponent(game) == against))
            .collect_vec();
        let own = self
            .season
            .matches()
            .iter()
            .filter(|game| game.involves(team));
        let last_played = own.filter_map(Match::played_on).max();
        let is_put_off = |game: &Match| {
            game.status.is_called_off() || game.date.is_some() && game.date < last_played
        };
        let next = left.iter().min_by_key(|(_, game)| {
            let is_unlisted = game.status == Status::Added;
            (
                is_unlisted,
                is_put_off(game),
                game.date.unwrap_or(Date::MAX),
            )
        });
        let name = self.season.name(team);
        let Some(&(index, fixture)) = next else {
            return Err(match against {
                Some(other) => SeasonErrorKind::NoSuchFixture {
                    home: name,
                    away: self.season.name(other),
                    suggestion: None,
                },
                None => SeasonErrorKind::NoMatchLeft(name),
            }
            .into());
        };
        let opponents = left
            .iter()
            .map(|(_, game)| opponent(game))
            .unique()
            .collect_vec();
        if opponents.len() > 1 && fixture.status == Status::Added {
            let opponents = opponents.iter().map(|&it| self.season.name(it)).sorted();
            return Err(SeasonErrorKind::NextUnknown {
                team: name,
                opponents: opponents.collect(),
            }
            .into());
        }
        let is_guess = opponents.len() > 1 && (fixture.date.is_none() || is_put_off(&fixture));
        Ok((index, fixture, is_guess.then_some(Note::NextByFileOrder)))
    }
}

/// Narrows the intervals by each other: today's range is just what the three results span.
fn narrow(today: &mut Bounds, after: &mut [Bounds]) {
    let ranges = after.iter().map(|it| it.within().into_inner());
    let (best, worst) = ranges.fold((usize::MAX, 1), |all, it| {
        (all.0.min(it.0), all.1.max(it.1))
    });
    *today = Bounds::new(
        narrowed(today.best(), best, worst),
        narrowed(today.worst(), best, worst),
    );
    after.iter_mut().for_each(|after| share(today, after));
}
