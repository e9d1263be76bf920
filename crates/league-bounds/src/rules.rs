//! The rules of a league: what a result is worth, and how level teams are ordered.

use std::fmt;
use std::str::FromStr;

use contest_text::Quoted;
use itertools::Itertools;

/// The points for a win, a draw and a loss. It reads and prints as `3-1-0`, the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "String", into = "String")
)]
pub struct Scoring {
    win: i64,
    draw: i64,
    loss: i64,
}

impl Scoring {
    /// The most that one result may be worth, either side of zero.
    pub const MAX_POINTS: i64 = 1000;

    /// Any scoring with `win >= draw >= loss`.
    ///
    /// # Errors
    /// If they are in another order, or one is beyond [`MAX_POINTS`](Self::MAX_POINTS).
    pub fn new(win: i64, draw: i64, loss: i64) -> Result<Self, RuleError> {
        if win < draw || draw < loss {
            Err(RuleError::Unordered)
        } else if win > Self::MAX_POINTS || loss < -Self::MAX_POINTS {
            Err(RuleError::TooManyPoints)
        } else {
            Ok(Self { win, draw, loss })
        }
    }

    /// The points for a win.
    pub fn win(self) -> i64 {
        self.win
    }

    /// The points for a draw.
    pub fn draw(self) -> i64 {
        self.draw
    }

    /// The points for a loss.
    pub fn loss(self) -> i64 {
        self.loss
    }
}

impl Default for Scoring {
    fn default() -> Self {
        Self {
            win: 3,
            draw: 1,
            loss: 0,
        }
    }
}

impl fmt::Display for Scoring {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{}-{}-{}", self.win, self.draw, self.loss))
    }
}

impl FromStr for Scoring {
    type Err = RuleError;

    /// A second hyphen is a minus sign, so `1-0--1` takes a point away for a loss.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        let mut parts = text.split('-').map(str::trim);
        let numbers = std::iter::from_fn(|| {
            Some(match parts.next()? {
                "" => parts
                    .next()
                    .and_then(|part| part.parse().ok())
                    .map(|size: i64| -size),
                part => part.parse().ok(),
            })
        });
        match numbers.collect_tuple() {
            Some((Some(win), Some(draw), Some(loss))) => Self::new(win, draw, loss),
            _ => Err(RuleError::NotScoring(text.to_owned())),
        }
    }
}

#[cfg(feature = "serde")]
impl TryFrom<String> for Scoring {
    type Error = RuleError;

    fn try_from(text: String) -> Result<Self, RuleError> {
        text.parse()
    }
}

#[cfg(feature = "serde")]
impl From<Scoring> for String {
    fn from(scoring: Scoring) -> Self {
        scoring.to_string()
    }
}

/// How teams that are level on points are placed.
///
/// It reads and prints as `open`, `shared` or `goal-difference`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Ties {
    /// True under any tie-breaker: a best place wins every tie, and a worst place loses every one.
    #[default]
    Open,
    /// Level teams share the higher place. This is the contest's rule.
    Shared,
    /// Goal difference, then goals scored; teams level on both share the place. A match still to
    /// play may be won by any margin.
    GoalDifference,
}

impl Ties {
    fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Shared => "shared",
            Self::GoalDifference => "goal-difference",
        }
    }
}

impl fmt::Display for Ties {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Ties {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        [Self::Open, Self::Shared, Self::GoalDifference]
            .into_iter()
            .find(|ties| ties.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| RuleError::NotTies(text.to_owned()))
    }
}

/// Why a [`Scoring`] or [`Ties`] was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The text is not three numbers.
    #[error("{} is not a scoring; expected the points for a win, a draw and a loss, as in `3-1-0`", Quoted(.0))]
    NotScoring(String),
    /// A worse result is worth more than a better one.
    #[error("a win must be worth at least a draw, and a draw at least a loss")]
    Unordered,
    /// A result is worth more than [`Scoring::MAX_POINTS`].
    #[error(
        "a result may be worth at most {} points, either side of zero",
        Scoring::MAX_POINTS
    )]
    TooManyPoints,
    /// The text names no tie rule.
    #[error("{} is not a tie rule; expected `open`, `shared` or `goal-difference`", Quoted(.0))]
    NotTies(String),
}
