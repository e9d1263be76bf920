//! A match, and how far it has come.

use jiff::civil::Date;
use league_bounds::{League, LeagueError, Outcome, Score, ScoreError, Scoring};
use league_import::listing::Status;
use serde::{Deserialize, Serialize};

use crate::rules::assumption::Assumption;

/// A match of a [`Season`](crate::Season).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Match {
    /// The home team's index in [`Season::league`](crate::Season::league).
    pub home: usize,
    /// The away team's index.
    pub away: usize,
    /// Its day, if that is known. A match that was called off has none.
    pub date: Option<Date>,
    /// The score that counts, or `None` if it is still to play or only its outcome is known.
    pub score: Option<Score>,
    /// How far it has come.
    pub status: Status,
    /// Its outcome, if it has one and no score.
    pub(super) bare_outcome: Option<Outcome>,
    pub(super) is_after_split: bool,
    /// Its status before its result was assumed.
    pub(super) status_before: Option<Status>,
}

/// What tells a match from all others. Rewinding and assuming results don't change it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MatchKey {
    /// The home team's name.
    pub home: String,
    /// The away team's name.
    pub away: String,
    /// Which of their matches at that ground it is, from 1.
    pub meeting: usize,
}

impl Match {
    /// The home team and the away team.
    pub(crate) fn sides(&self) -> [usize; 2] {
        [self.home, self.away]
    }

    /// A match still to play, between the teams with these indices.
    pub fn new(home: usize, away: usize) -> Self {
        Self {
            home,
            away,
            date: None,
            score: None,
            status: Status::Scheduled,
            bare_outcome: None,
            is_after_split: false,
            status_before: None,
        }
    }

    /// A fixture that the file lacks.
    pub(crate) fn added([home, away]: [usize; 2]) -> Self {
        Self {
            status: Status::Added,
            ..Self::new(home, away)
        }
    }

    /// The same match on this day.
    #[must_use]
    pub fn on(self, date: Date) -> Self {
        let date = Some(date);
        Self { date, ..self }
    }

    /// The same match, played to this score.
    #[must_use]
    pub fn with_score(self, score: Score) -> Self {
        Self {
            score: Some(score),
            status: Status::Played,
            bare_outcome: None,
            ..self
        }
    }

    /// The same match, played to this outcome by a score that is not known.
    #[must_use]
    pub fn with_outcome(self, outcome: Outcome) -> Self {
        Self {
            score: None,
            status: Status::Played,
            bare_outcome: Some(outcome),
            ..self
        }
    }

    /// Refuses a result that no match can have under `scoring`.
    pub(crate) fn check(&self, scoring: &Scoring) -> Result<(), LeagueError> {
        match (self.score, self.bare_outcome) {
            (Some(score), _) if score.home().max(score.away()) > League::MAX_GOALS => {
                Err(LeagueError::TooManyGoals)
            }
            (Some(score), _) => Ok(scoring.outcome_of(score).map(drop)?),
            (_, Some(outcome)) if !scoring.outcomes().contains(outcome) => {
                Err(ScoreError::Unlisted(outcome).into())
            }
            _ => Ok(()),
        }
    }

    /// How it ended, or `None` if it is still to play.
    pub fn outcome(&self) -> Option<Outcome> {
        self.score.map(Score::outcome).or(self.bare_outcome)
    }

    /// Its result, as one to assume for the match with this key.
    pub(crate) fn assumption(&self, key: MatchKey) -> Option<Assumption> {
        Some(match self.score {
            Some(score) => Assumption::of_score(key, score),
            None => Assumption::of_outcome(key, self.bare_outcome?),
        })
    }

    /// Its status, but for any result that is assumed.
    pub(crate) fn real_status(&self) -> Status {
        self.status_before.unwrap_or(self.status)
    }

    /// Drops its result, if that is assumed.
    pub(super) fn take_back(&mut self) {
        if let Some(status) = self.status_before.take() {
            (self.score, self.bare_outcome, self.status) = (None, None, status);
        }
    }

    /// The day of its result, unless it has none or that is assumed.
    pub(crate) fn played_on(&self) -> Option<Date> {
        self.date.filter(|_| self.is_played())
    }

    /// Whether it has a result that is real, and not assumed.
    pub(crate) fn is_played(&self) -> bool {
        use Status::{Awarded, DoubleForfeit, Played};
        matches!(self.status, Played | Awarded | DoubleForfeit)
    }

    /// Its teams, the lower index first.
    pub(super) fn pair(&self) -> [usize; 2] {
        [self.home.min(self.away), self.home.max(self.away)]
    }

    pub(super) fn after_split(self) -> Self {
        Self {
            is_after_split: true,
            ..self
        }
    }

    pub(crate) fn involves(&self, team: usize) -> bool {
        self.home == team || self.away == team
    }

    pub(super) fn is_unplayed(&self) -> bool {
        self.outcome().is_none() && !matches!(self.status, Status::DoubleForfeit | Status::Void)
    }

    /// The match as it stood at the end of `day`, or with `None` before the season.
    pub(super) fn at_end_of(self, day: Option<Date>) -> Self {
        if self.played_on() <= day {
            return self;
        }
        Self {
            score: None,
            bare_outcome: None,
            status: Status::Scheduled,
            ..self
        }
    }
}
