//! Matches and their results.

use std::cmp::Ordering;
use std::fmt;

use super::{Outcome, Winner};

/// The goals, points or sets of a match, with what else bears on its outcome. It prints as `2-1`,
/// or after overtime as `2-1 OT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Score {
    pub(crate) home: u32,
    pub(crate) away: u32,
    #[cfg_attr(feature = "serde", serde(skip))]
    is_after_overtime: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    is_after_shoot_out: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    bonus: [bool; 2],
}

impl Score {
    /// The home team's goals, then the away team's.
    pub fn new(home: u32, away: u32) -> Self {
        Self {
            home,
            away,
            is_after_overtime: false,
            is_after_shoot_out: false,
            bonus: [false; 2],
        }
    }

    /// The same score, reached in overtime or by a shoot-out.
    #[must_use]
    pub fn after_overtime(mut self) -> Self {
        self.is_after_overtime = true;
        self
    }

    /// The same score, reached by a shoot-out, which only `non-shoot-out-wins` tells from overtime.
    #[must_use]
    pub fn after_shoot_out(mut self) -> Self {
        self.is_after_shoot_out = true;
        self.after_overtime()
    }

    /// Whether it was reached [by a shoot-out](Self::after_shoot_out).
    pub fn is_after_shoot_out(self) -> bool {
        self.is_after_shoot_out
    }

    /// The same score, with a [bonus](Outcome::with_bonus) for the home team, and for the away team.
    #[must_use]
    pub fn with_bonus(self, bonus: [bool; 2]) -> Self {
        Self { bonus, ..self }
    }

    /// The same score with the teams' roles swapped.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        std::mem::swap(&mut self.home, &mut self.away);
        self.bonus.reverse();
        self
    }

    /// Whether it was reached [after overtime](Self::after_overtime).
    pub fn is_after_overtime(self) -> bool {
        self.is_after_overtime
    }

    /// Whether the home team earned a bonus, and whether the away team did.
    pub fn bonus(self) -> [bool; 2] {
        self.bonus
    }

    /// The home team's goals.
    pub fn home(self) -> u32 {
        self.home
    }

    /// The away team's goals.
    pub fn away(self) -> u32 {
        self.away
    }

    /// 1-0, 0-0 or 0-1.
    pub(crate) fn lowest(outcome: Outcome) -> Self {
        Self::from_parts(outcome, [0, 0])
    }

    /// The score with this outcome and these [`parts`](Self::parts).
    pub(crate) fn from_parts(outcome: Outcome, [shared, margin]: [u64; 2]) -> Self {
        // The search may try a larger score. Capping it is safe, since no real gap is that wide.
        let [low, high] = [shared, shared + margin + 1].map(|it| it.try_into().unwrap_or(u32::MAX));
        match outcome.winner() {
            Winner::Home => Self::new(high, low),
            Winner::Neither => Self::new(low, low),
            Winner::Away => Self::new(low, high),
        }
    }

    /// The goals that both teams have, and the winner's margin beyond one. Under a given outcome,
    /// each can be any number from 0.
    pub(crate) fn parts(self) -> [u64; 2] {
        [
            self.home.min(self.away),
            self.home.abs_diff(self.away).saturating_sub(1),
        ]
        .map(u64::from)
    }

    /// Who won, as a plain outcome. [`Scoring::outcome_of`](crate::Scoring::outcome_of) gives the whole one.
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
        let overtime = if self.is_after_overtime { " OT" } else { "" };
        formatter.pad(&format!("{}-{}{overtime}", self.home, self.away))
    }
}

/// Names one match of a [`League`](crate::League). It stays the same as results come in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct MatchId(pub(crate) usize);

impl MatchId {
    /// The match's position in [`League::matches`](crate::League::matches).
    pub fn index(self) -> usize {
        self.0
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
    /// The outcome of a `score` is taken to be the plain one.
    #[inline]
    pub(crate) fn new(home: usize, away: usize, score: Option<Score>) -> Self {
        Self {
            home: home as u8,
            away: away as u8,
            outcome: score.map(Score::outcome),
            score,
        }
    }

    /// The home team.
    pub fn home(&self) -> usize {
        self.home.into()
    }

    /// The away team.
    pub fn away(&self) -> usize {
        self.away.into()
    }

    /// The home team and the away team.
    pub(crate) fn teams(&self) -> [usize; 2] {
        [self.home(), self.away()]
    }

    pub(crate) fn involves(&self, team: usize) -> bool {
        self.home() == team || self.away() == team
    }

    /// `team` must be one of the two.
    pub(crate) fn opponent(&self, team: usize) -> usize {
        self.home() + self.away() - team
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
