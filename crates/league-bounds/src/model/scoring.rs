//! The results that a match can have, and what each is worth.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::frontier::Frontier;
use super::{Outcome, Outcomes, PerOutcome, RuleError, Score, Winner};

/// The outcomes that a match can have, and the points that each gives.
///
/// It reads and prints as the figures alone: `3-1-0` (the default) for a win, a draw and a loss;
/// `1-0` where there are no draws; `3-2-1-0` for a win, a [close](Outcome::close) win, a close
/// loss and a loss. A [`Sport`](crate::Sport) gives its own, and [`from_results`](Self::from_results) any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scoring {
    outcomes: Outcomes,
    points: PerOutcome<[i16; 2]>,
    limit: Option<ScoreLimit>,
}

/// How the score decides whether a result is [close](Outcome::close).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScoreLimit {
    /// It is close [after overtime](Score::after_overtime), which ends at the first goal.
    Overtime,
    /// The first to so many sets wins. It is close if the loser has one fewer.
    Sets(u32),
    /// It is close if it is won by so much or less.
    LosingBonus(u32),
}

/// Why a result is not one that the sport can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScoreError {
    /// A draw, where there are none.
    #[error("a match can't be drawn in this sport; expected a winner")]
    Drawn,
    /// The winner does not have just this many sets.
    #[error("a match ends when one side has won {0} sets; expected a score such as {0}-1")]
    Sets(u32),
    /// Overtime is won by more than one goal.
    #[error("overtime ends at the first goal; expected a win by one")]
    Overtime,
    /// The scoring does not list this outcome.
    #[error("this sport's points have no result `{0}`")]
    Unlisted(Outcome),
}

impl Scoring {
    /// The most that one result may be worth, either side of zero.
    pub const MAX_POINTS: i64 = 1000;

    /// A scoring with these outcomes, each with the points of the home and the away team. Each
    /// stands for its [reverse](Outcome::reversed) too. Without a
    /// [limit](Self::with_score_limit), a score is close if it is after overtime.
    ///
    /// ```
    /// use league_bounds::{Outcome, ScoreLimit, Scoring};
    ///
    /// let results = [(Outcome::Home, [4, 0]), (Outcome::Home.close(), [4, 1]), (Outcome::Draw, [2, 2])];
    /// let scoring = Scoring::from_results(results)?.with_score_limit(ScoreLimit::LosingBonus(5));
    /// assert_eq!(scoring.points(Outcome::Away.close()), [1, 4]);
    /// # Ok::<(), league_bounds::RuleError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no plain win, an outcome is given two values, a figure is beyond
    /// [`MAX_POINTS`](Self::MAX_POINTS), or the solver could not answer exactly. The error says why.
    pub fn from_results(
        results: impl IntoIterator<Item = (Outcome, [i64; 2])>,
    ) -> Result<Self, RuleError> {
        let mut scoring = Self::without_points(Outcomes::default(), None);
        for (outcome, [home, away]) in results {
            if home.unsigned_abs().max(away.unsigned_abs()) > Self::MAX_POINTS.unsigned_abs() {
                return Err(RuleError::TooManyPoints(Self::MAX_POINTS));
            }
            for (outcome, points) in [(outcome, [home, away]), (outcome.reversed(), [away, home])] {
                if scoring.outcomes.contains(outcome) && scoring.points(outcome) != points {
                    return Err(RuleError::TwoValues(outcome.to_string()));
                }
                scoring.outcomes.0 |= Outcomes::from(outcome).0;
                scoring.points[outcome.index()] = points.map(|points| points as i16);
            }
        }
        if !scoring.outcomes.contains(Outcome::Home) {
            return Err(RuleError::NoPlainWin);
        }
        let plain = [Outcome::Away, Outcome::Draw, Outcome::Home].into_iter();
        let listed = plain.filter(|&outcome| scoring.outcomes.contains(outcome));
        if !listed.is_sorted_by_key(|outcome| scoring.for_home(outcome)) {
            return Err(RuleError::Unordered);
        }
        match scoring.frontier(1)?.copies == scoring.frontier(-1)?.copies {
            true => Ok(scoring),
            false => Err(RuleError::UnevenPoints),
        }
    }

    /// The same, where scores keep to `limit`.
    #[must_use]
    pub fn with_score_limit(mut self, limit: ScoreLimit) -> Self {
        self.limit = Some(limit);
        self
    }

    /// Every outcome that a match can have.
    pub fn outcomes(&self) -> Outcomes {
        self.outcomes
    }

    /// The points of the home and the away team. An outcome that is not listed gives none.
    #[inline]
    pub fn points(&self, outcome: Outcome) -> [i64; 2] {
        self.points[outcome.index()].map(i64::from)
    }

    /// The outcome of a match that ends on `score`. Overtime and bonuses count only where the
    /// points tell them apart.
    ///
    /// # Errors
    /// If the sport can't have that score.
    pub fn outcome_of(&self, score: Score) -> Result<Outcome, ScoreError> {
        let (high, margin) = (score.home.max(score.away), score.home.abs_diff(score.away));
        let is_close = match self.limit {
            _ if margin == 0 && !self.has_draws() => return Err(ScoreError::Drawn),
            Some(ScoreLimit::Sets(sets)) if high != sets => return Err(ScoreError::Sets(sets)),
            Some(ScoreLimit::Overtime) if score.is_after_overtime() && margin > 1 => {
                return Err(ScoreError::Overtime);
            }
            Some(ScoreLimit::Sets(_)) => margin == 1,
            Some(ScoreLimit::LosingBonus(most)) => margin <= most,
            _ => score.is_after_overtime(),
        };
        let mut outcome = score.outcome();
        if score.bonus() != [false; 2] && self.has_bonus() {
            outcome = outcome.with_bonus(score.bonus());
        }
        if is_close && self.outcomes.contains(outcome.close()) {
            outcome = outcome.close();
        }
        self.check(outcome)
    }

    /// The points for a plain win.
    pub fn win(&self) -> i64 {
        self.for_home(Outcome::Home)
    }

    /// The points for a plain draw, or 0 if there is none.
    pub fn draw(&self) -> i64 {
        self.for_home(Outcome::Draw)
    }

    /// The points for a plain loss.
    pub fn loss(&self) -> i64 {
        self.for_home(Outcome::Away)
    }

    /// The most that a team can take from a match.
    pub fn most(&self) -> i64 {
        self.own_points().fold(i64::MIN, i64::max)
    }

    /// The least that a team can take from a match.
    pub fn least(&self) -> i64 {
        self.own_points().fold(i64::MAX, i64::min)
    }

    /// Whether a match can be drawn.
    pub fn has_draws(&self) -> bool {
        self.outcomes
            .iter()
            .any(|outcome| outcome.winner() == Winner::Neither)
    }

    /// Whether a team can earn a [bonus](Outcome::with_bonus).
    pub fn has_bonus(&self) -> bool {
        self.outcomes.iter().any(|outcome| outcome.bonus()[0])
    }

    /// How the score decides whether a result is close, if it does.
    pub fn score_limit(&self) -> Option<ScoreLimit> {
        self.limit
    }

    /// Whether a win by any score is a plain win. If not, the solver takes a tie-break on scores
    /// for an open tie while matches are left.
    pub fn allows_any_margin(&self) -> bool {
        let is_plain = |outcome: Outcome| !outcome.is_close() && outcome.bonus() == [false; 2];
        self.limit.is_none() && self.outcomes.iter().all(is_plain)
    }

    /// The points that `outcome` gives the home team.
    #[inline]
    pub(crate) fn for_home(&self, outcome: Outcome) -> i64 {
        self.points[outcome.index()][0].into()
    }

    pub(crate) fn check(&self, outcome: Outcome) -> Result<Outcome, ScoreError> {
        match self.outcomes.contains(outcome) {
            true => Ok(outcome),
            false if outcome == Outcome::Draw => Err(ScoreError::Drawn),
            false => Err(ScoreError::Unlisted(outcome)),
        }
    }

    /// The frontier for loads that are the points times `sign`.
    pub(crate) fn frontier(&self, sign: i64) -> Result<Frontier, RuleError> {
        Frontier::new(self.outcomes, |outcome| {
            self.points(outcome).map(|points| sign * points)
        })
    }

    pub(crate) fn without_points(outcomes: Outcomes, limit: Option<ScoreLimit>) -> Self {
        let points = [[0; 2]; Outcome::COUNT];
        Self {
            outcomes,
            points,
            limit,
        }
    }

    fn own_points(&self) -> impl Iterator<Item = i64> {
        self.outcomes.iter().map(|outcome| self.for_home(outcome))
    }

    fn from_figures(figures: &[i64]) -> Result<Self, RuleError> {
        let (home, close) = (Outcome::Home, Outcome::Home.close());
        match *figures {
            _ if !figures.iter().rev().is_sorted() => Err(RuleError::Unordered),
            [win, loss] => Self::from_results([(home, [win, loss])]),
            [win, draw, loss] => {
                Self::from_results([(home, [win, loss]), (Outcome::Draw, [draw; 2])])
            }
            [win, close_win, close_loss, loss] => {
                let scoring =
                    Self::from_results([(home, [win, loss]), (close, [close_win, close_loss])]);
                Ok(scoring?.with_score_limit(ScoreLimit::Overtime))
            }
            _ => Err(RuleError::NotScoring(figures.iter().join("-"))),
        }
    }
}

impl Default for Scoring {
    fn default() -> Self {
        let plain = Outcomes::from_iter([Outcome::Home, Outcome::Draw, Outcome::Away]);
        let mut football = Self::without_points(plain, None);
        football.points[..3].copy_from_slice(&[[3, 0], [1, 1], [0, 3]]);
        football
    }
}

impl fmt::Display for Scoring {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (home, away) = (Outcome::Home, Outcome::Away);
        let outcomes: &[_] = match self.has_draws() {
            true => &[home, Outcome::Draw, away],
            false => &[home, home.close(), away.close(), away],
        };
        let listed = outcomes
            .iter()
            .filter(|&&outcome| self.outcomes.contains(outcome));
        formatter.pad(&listed.map(|&outcome| self.for_home(outcome)).join("-"))
    }
}

impl FromStr for Scoring {
    type Err = RuleError;

    /// A second hyphen is a minus sign, so `1-0--1` takes a point away for a loss.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        let mut parts = text.split('-').map(str::trim);
        let number = |part: &str| part.parse::<i64>().ok();
        let figures = std::iter::from_fn(|| match parts.next()? {
            "" => Some(parts.next().and_then(number).map(|size| -size)),
            part => Some(number(part)),
        });
        match figures.collect::<Option<Vec<_>>>() {
            Some(figures) if (2..=4).contains(&figures.len()) => Self::from_figures(&figures),
            _ => Err(RuleError::NotScoring(text.to_owned())),
        }
    }
}

#[cfg(feature = "serde")]
contest_text::serde_as_text!(Scoring);
