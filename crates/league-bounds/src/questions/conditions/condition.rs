//! A statement about a round's results.

use std::fmt;

use itertools::Itertools;

use super::cube::Mask;
use super::round::RoundSpace;
use crate::model::{Outcome, Outcomes, Score, ScoreLimit, Scoring};

/// A statement about the results of a round. A match is given by its position in the round.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum Condition {
    /// True, or false, whatever the results.
    Constant(bool),
    /// All of these hold.
    #[non_exhaustive]
    All {
        /// Two or more parts.
        all: Vec<Condition>,
    },
    /// One of these holds, or more.
    #[non_exhaustive]
    Any {
        /// Two or more parts.
        any: Vec<Condition>,
    },
    /// So many of these hold, or more.
    #[non_exhaustive]
    Count {
        /// More than one, and fewer than all.
        at_least: usize,
        /// The parts.
        of: Vec<Condition>,
    },
    /// A match ends in one of these ways.
    #[non_exhaustive]
    Result {
        /// The match.
        #[cfg_attr(feature = "serde", serde(rename = "match"))]
        game: usize,
        /// Some of the sport's outcomes, but not all.
        results: Outcomes,
        /// The rest of them.
        #[cfg_attr(feature = "serde", serde(skip))]
        others: Outcomes,
        /// How a score decides among them.
        #[cfg_attr(feature = "serde", serde(skip))]
        limit: Option<ScoreLimit>,
    },
    /// A weighted sum of goals comes to so much, or more.
    #[non_exhaustive]
    Goals {
        /// The terms of the sum, one a match.
        goals: Vec<GoalWeights>,
        /// The least that it may come to.
        at_least: i64,
    },
}

/// What each goal of one match adds to a [sum of goals](Condition::Goals).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct GoalWeights {
    /// The match.
    #[cfg_attr(feature = "serde", serde(rename = "match"))]
    pub game: usize,
    /// For a goal of the home team.
    pub home: i64,
    /// For a goal of the away team.
    pub away: i64,
}

impl Condition {
    /// Whether it holds when the round's matches end with `scores`. Nothing holds of a match
    /// that has no score there, or one that the sport can't have.
    pub fn holds(&self, scores: &[impl Into<Option<Score>> + Copy]) -> bool {
        let score = |game: usize| scores.get(game).and_then(|&score| score.into());
        self.holds_with(&|_| None, &score)
    }

    /// Whether it holds when the round's matches end in `outcomes`. Nothing holds of their goals.
    pub fn holds_for(&self, outcomes: &[Outcome]) -> bool {
        self.holds_with(&|game| outcomes.get(game).copied(), &|_| None)
    }

    fn holds_with(
        &self,
        outcome: &dyn Fn(usize) -> Option<Outcome>,
        score: &dyn Fn(usize) -> Option<Score>,
    ) -> bool {
        let holds = |part: &Self| part.holds_with(outcome, score);
        match self {
            Self::Constant(holds) => *holds,
            Self::All { all } => all.iter().all(holds),
            Self::Any { any } => any.iter().any(holds),
            Self::Count { at_least, of } => of.iter().filter(|it| holds(it)).count() >= *at_least,

            &Self::Result {
                game,
                results,
                others,
                limit,
            } => {
                let scoring = Scoring::without_points(Outcomes(results.0 | others.0), limit);
                let outcome = outcome(game).or_else(|| scoring.outcome_of(score(game)?).ok());
                outcome.is_some_and(|outcome| results.contains(outcome))
            }
            Self::Goals { goals, at_least } => {
                let term = |weights: &GoalWeights| {
                    let score = score(weights.game)?;
                    let home = i128::from(weights.home) * i128::from(score.home());
                    Some(home + i128::from(weights.away) * i128::from(score.away()))
                };
                let sum: Option<i128> = goals.iter().map(term).sum();
                sum.is_some_and(|sum| sum >= i128::from(*at_least))
            }
        }
    }

    /// The conditions that this one is made of, if any.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::All { all: parts } | Self::Any { any: parts } | Self::Count { of: parts, .. } => {
                parts
            }
            _ => &[],
        }
    }

    /// Its length: how many statements about a result, or about goals, it has.
    pub fn clauses(&self) -> usize {
        match self {
            Self::Result { .. } | Self::Goals { .. } => 1,
            _ => self.parts().iter().map(Self::clauses).sum(),
        }
    }

    /// The matches that it names, in the order in which it first does.
    pub fn matches(&self) -> Vec<usize> {
        match self {
            Self::Result { game, .. } => vec![*game],
            Self::Goals { goals, .. } => goals.iter().map(|weights| weights.game).collect(),
            _ => (self.parts().iter().flat_map(Self::matches).unique()).collect(),
        }
    }

    pub(super) fn result(round: &RoundSpace, game: usize, mask: Mask) -> Self {
        if mask == 0 || mask == round.any {
            return Self::Constant(mask == round.any);
        }
        Self::Result {
            game: round.positions[game],
            results: Outcomes(mask),
            others: Outcomes(round.any & !mask),
            limit: round.context.league.scoring.score_limit(),
        }
    }

    pub(super) fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, true)
    }

    pub(super) fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, false)
    }

    pub(super) fn count(at_least: usize, of: Vec<Self>) -> Self {
        match at_least {
            0 => Self::Constant(true),
            1 => Self::any(of),
            _ if at_least == of.len() => Self::all(of),
            _ => Self::Count { at_least, of },
        }
    }

    /// All of `parts` or any of them, with no constant and no needless nesting.
    fn join(parts: impl IntoIterator<Item = Self>, is_all: bool) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Self::Constant(holds) if holds == is_all => {}
                Self::Constant(_) => return part,
                Self::All { all } if is_all => flat.extend(all),
                Self::Any { any } if !is_all => flat.extend(any),
                _ => flat.push(part),
            }
        }
        match (flat.len(), is_all) {
            (0 | 1, _) => flat.pop().unwrap_or(Self::Constant(is_all)),
            (_, true) => Self::All { all: flat },
            (_, false) => Self::Any { any: flat },
        }
    }
}

/// It prints as `match 0: home and (match 1: draw/away or match 2: home)`.
impl fmt::Display for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = self.parts().iter().map(|part| match part.parts() {
            [] => part.to_string(),
            _ => format!("({part})"),
        });
        formatter.pad(&match self {
            Self::Constant(holds) => if *holds { "always" } else { "never" }.to_owned(),
            Self::All { .. } => parts.join(" and "),
            Self::Any { .. } => parts.join(" or "),
            Self::Count { at_least, .. } => format!("at least {at_least} of {}", parts.join(", ")),
            Self::Result { game, results, .. } => {
                format!("match {game}: {}", results.iter().join("/"))
            }
            Self::Goals { goals, at_least } => {
                let term = |&GoalWeights { game, home, away }| {
                    format!("(match {game}: {home} home {away:+} away)")
                };
                format!("{} >= {at_least}", goals.iter().map(term).join(" + "))
            }
        })
    }
}
