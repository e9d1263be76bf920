//! Results for every match left, and their replay. Nothing here knows how they were found.

use std::collections::BTreeMap;

use crate::{League, LeagueError, Outcome, Score};

/// Which end of a team's range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Extreme {
    /// As high as it can finish.
    Best,
    /// As low as it can finish.
    Worst,
}

/// The result that a [`Scenario`] gives one match. Teams are given by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Pick {
    pub(crate) home: usize,
    pub(crate) away: usize,
    pub(crate) outcome: Outcome,
    pub(crate) score: Option<Score>,
    pub(crate) matters: bool,
}

impl Pick {
    /// The home team.
    pub fn home(&self) -> usize {
        self.home
    }

    /// The away team.
    pub fn away(&self) -> usize {
        self.away
    }

    /// How the match ends.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Its score, where a tie on goal difference needs one.
    pub fn score(&self) -> Option<Score> {
        self.score
    }

    /// False if the result may change with no harm, together with every other such result.
    pub fn matters(&self) -> bool {
        self.matters
    }
}

/// A [`Pick`] in five bytes, since a table of totals holds two scenarios for every team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    pub home: u8,
    pub away: u8,
    pub outcome: Outcome,
    pub scored: bool,
    pub matters: bool,
}

/// A result for every unplayed match, chosen to put one team in some place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scenario {
    pub(crate) place: usize,
    pub(crate) slots: Vec<Slot>,
    /// The matches that are not won by a single goal: by index, the winner's goals.
    pub(crate) routs: BTreeMap<usize, u64>,
}

impl Scenario {
    /// The place in which the team finishes. An open tie goes the way that the scenario aims.
    pub fn place(&self) -> usize {
        self.place
    }

    /// The results, in the order of [`League::fixtures`].
    pub fn picks(&self) -> impl ExactSizeIterator<Item = Pick> + Clone {
        self.slots.iter().enumerate().map(|(index, slot)| {
            let goals = self.routs.get(&index).copied().unwrap_or(1);
            let goals_if = |outcome| if slot.outcome == outcome { goals } else { 0 };
            let score = Score {
                home: goals_if(Outcome::Home),
                away: goals_if(Outcome::Away),
            };
            Pick {
                home: slot.home.into(),
                away: slot.away.into(),
                outcome: slot.outcome,
                score: slot.scored.then_some(score),
                matters: slot.matters,
            }
        })
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Scenario {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut fields = serializer.serialize_struct("Scenario", 2)?;
        fields.serialize_field("place", &self.place)?;
        fields.serialize_field("picks", &Vec::from_iter(self.picks()))?;
        fields.end()
    }
}

impl League {
    /// The finished league that `scenario` leads to. A result with no score leaves both teams'
    /// goals unknown.
    ///
    /// This only adds results up, so it checks the solver: see [`Team::place`](crate::Team::place).
    ///
    /// # Errors
    /// If the scenario is for other fixtures.
    pub fn replay(&self, scenario: &Scenario) -> Result<League, LeagueError> {
        let fixtures = self.fixtures().map(|game| (game.home(), game.away()));
        if !fixtures.eq(scenario.picks().map(|pick| (pick.home, pick.away))) {
            return Err(LeagueError::ForeignScenario);
        }
        Ok(self.finished_with(scenario))
    }

    pub(crate) fn finished_with(&self, scenario: &Scenario) -> League {
        let mut finished = self.clone();
        for (index, pick) in self.fixture_ids().zip(scenario.picks()) {
            finished.set_result(index, pick.outcome, pick.score);
        }
        finished
    }
}
