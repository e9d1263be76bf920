//! Matches and their results.

use std::cmp::Ordering;
use std::fmt;

/// How a match ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Outcome {
    /// The home team wins.
    Home,
    /// Neither wins.
    Draw,
    /// The away team wins.
    Away,
}

impl Outcome {
    /// The same result with the teams' roles swapped.
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Home => Self::Away,
            Self::Draw => Self::Draw,
            Self::Away => Self::Home,
        }
    }
}

/// The goals of a match. It prints as `2-1`.
///
/// Goals come out wider than they go in, since a scenario may have to outweigh a whole season of
/// the largest scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Score {
    pub(crate) home: u64,
    pub(crate) away: u64,
}

impl Score {
    /// The home team's goals, then the away team's.
    pub fn new(home: u32, away: u32) -> Self {
        Self {
            home: home.into(),
            away: away.into(),
        }
    }

    /// The home team's goals.
    pub fn home(self) -> u64 {
        self.home
    }

    /// The away team's goals.
    pub fn away(self) -> u64 {
        self.away
    }

    /// Who won.
    pub fn outcome(self) -> Outcome {
        match self.home.cmp(&self.away) {
            Ordering::Greater => Outcome::Home,
            Ordering::Equal => Outcome::Draw,
            Ordering::Less => Outcome::Away,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{}-{}", self.home, self.away))
    }
}

/// A match of a [`League`](crate::League), played or not. Teams are given by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Match {
    pub(crate) home: u8,
    pub(crate) away: u8,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) score: Option<Score>,
}

impl Match {
    /// The home team.
    pub fn home(&self) -> usize {
        self.home.into()
    }

    /// The away team.
    pub fn away(&self) -> usize {
        self.away.into()
    }

    /// How it ended, or `None` if it is still to play.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Its score, or `None` if it is still to play or only its outcome is known.
    pub fn score(&self) -> Option<Score> {
        self.score
    }
}
