//! The ways in which a match can end.

use std::fmt;
use std::str::FromStr;

use super::RuleError;

/// Who wins a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Winner {
    /// The home team.
    Home,
    /// It is a draw.
    Neither,
    /// The away team.
    Away,
}

/// How a match ends, as far as the points go: who wins, whether it is [close](Self::close), and who
/// earns a [bonus](Self::with_bonus). A [`Scoring`](crate::Scoring) lists those that a sport has.
///
/// It reads and prints as `home`, `draw`, `away-close` or `home+home-bonus+away-bonus`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Outcome(u8);

/// An outcome's index is its winner, plus three times the sum of its marks.
const CLOSE: u8 = 1;
const BONUS: [u8; 2] = [2, 4];

#[expect(
    non_upper_case_globals,
    reason = "they are used like an enum's variants"
)]
impl Outcome {
    /// This outcome as one side sees it, which is as if that side were at home.
    #[must_use]
    pub fn seen_by(self, is_home: bool) -> Self {
        if is_home { self } else { self.reversed() }
    }

    /// A plain win for the home team.
    pub const Home: Self = Self(0);
    /// A plain draw.
    pub const Draw: Self = Self(1);
    /// A plain win for the away team.
    pub const Away: Self = Self(2);

    pub(crate) const COUNT: usize = 24;

    /// The same, but narrowly: after overtime, in the deciding set, or by so little that the loser
    /// earns a point.
    #[must_use]
    pub const fn close(self) -> Self {
        self.marked(self.marks() | CLOSE)
    }

    /// The same, with a bonus such as rugby's for four tries: for the home team, and for the away team.
    #[must_use]
    pub const fn with_bonus(self, [home, away]: [bool; 2]) -> Self {
        self.marked(self.marks() & CLOSE | (home as u8 * BONUS[0]) | (away as u8 * BONUS[1]))
    }

    /// The same result with the teams' roles swapped.
    #[must_use]
    #[inline]
    pub fn reversed(self) -> Self {
        const REVERSED: [Outcome; Outcome::COUNT] = {
            let (mut table, mut index) = ([Outcome::Home; Outcome::COUNT], 0);
            while index < Outcome::COUNT {
                let outcome = Outcome::at(index);
                let [home, away] = outcome.bonus();
                let swapped = Outcome(2 - outcome.0 % 3).marked(outcome.marks());
                (table[index], index) = (swapped.with_bonus([away, home]), index + 1);
            }
            table
        };
        REVERSED[self.index()]
    }

    /// Who wins.
    #[inline]
    pub fn winner(self) -> Winner {
        [Winner::Home, Winner::Neither, Winner::Away][self.index() % 3]
    }

    /// Whether it is [close](Self::close).
    pub const fn is_close(self) -> bool {
        self.marks() & CLOSE != 0
    }

    /// Whether the home team earns a [bonus](Self::with_bonus), and whether the away team does.
    pub const fn bonus(self) -> [bool; 2] {
        [self.marks() & BONUS[0] != 0, self.marks() & BONUS[1] != 0]
    }

    pub(crate) const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    const fn marks(self) -> u8 {
        self.0 / 3
    }

    const fn marked(self, marks: u8) -> Self {
        Self(self.0 % 3 + 3 * marks)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let winner = ["home", "draw", "away"][self.winner() as usize];
        let [home, away] = self.bonus();
        let marks = [
            (self.is_close(), "-close"),
            (home, "+home-bonus"),
            (away, "+away-bonus"),
        ];
        let [close, home, away] = marks.map(|(is_set, text)| if is_set { text } else { "" });
        formatter.pad(&[winner, close, home, away].concat())
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl FromStr for Outcome {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        (0..Self::COUNT)
            .map(Self::at)
            .find(|outcome| outcome.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| RuleError::NotOutcome(text.to_owned()))
    }
}

#[cfg(feature = "serde")]
contest_text::serde_as_text!(Outcome);

/// A set of outcomes.
///
/// ```
/// use league_bounds::{Outcome, Outcomes};
///
/// let fails_to_win = Outcomes::from_iter([Outcome::Draw, Outcome::Away]);
/// assert!(!fails_to_win.contains(Outcome::Home));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(into = "Vec<Outcome>")
)]
pub struct Outcomes(pub(crate) u32);

/// A value for each outcome, by its index.
pub(crate) type PerOutcome<T> = [T; Outcome::COUNT];

impl Outcomes {
    /// Whether `outcome` is one of them.
    #[inline]
    pub fn contains(self, outcome: Outcome) -> bool {
        self.0 & Self::from(outcome).0 != 0
    }

    /// Each of them: a plain home win, draw and away win first.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Outcome> + Clone {
        let all = (0..(u32::BITS - self.0.leading_zeros()) as usize).map(Outcome::at);
        all.filter(move |&outcome| self.contains(outcome))
    }

    /// The outcome, if there is just one.
    #[inline]
    pub(crate) fn only(self) -> Option<Outcome> {
        (self.0.is_power_of_two()).then(|| Outcome::at(self.0.trailing_zeros() as usize))
    }

    /// The `value` of each of them, and the default for all other outcomes.
    pub(crate) fn tabulate<T: Copy + Default>(
        self,
        mut value: impl FnMut(Outcome) -> T,
    ) -> PerOutcome<T> {
        let mut table = [T::default(); Outcome::COUNT];
        self.iter()
            .for_each(|outcome| table[outcome.index()] = value(outcome));
        table
    }
}

impl From<Outcome> for Outcomes {
    #[inline]
    fn from(outcome: Outcome) -> Self {
        Self(1 << outcome.0)
    }
}

impl From<Outcomes> for Vec<Outcome> {
    fn from(outcomes: Outcomes) -> Self {
        outcomes.iter().collect()
    }
}

impl FromIterator<Outcome> for Outcomes {
    fn from_iter<I: IntoIterator<Item = Outcome>>(outcomes: I) -> Self {
        let bits = outcomes.into_iter().map(|outcome| Self::from(outcome).0);
        Self(bits.fold(0, |set, bit| set | bit))
    }
}

impl fmt::Debug for Outcomes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}
