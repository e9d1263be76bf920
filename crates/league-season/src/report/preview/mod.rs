//! What the next round can settle.
//!
//! | Module | Job |
//! |---|---|
//! | [`briefing`] | The short answer, section by section |
//! | [`news`] | Which claims it is asked for, and which of them repeat others |
//! | [`statement`] | One team's claims as a sentence, or as a line for each result |
//! | [`chance`] | The forecast for a line that is not complete |

pub(crate) mod briefing;
mod chance;
mod news;
pub(crate) mod statement;

use std::collections::BTreeMap;

use itertools::{Itertools, chain};
use league_bounds::{Conditions, Cut, Doubt, Solver};
use serde::{Serialize, Serializer};
use serde_json::json;

use self::briefing::Briefing;
use super::analysis::Analysis;
use super::basis::{Basis, Horizon};
use super::fields::Joined;
use super::fixture::Fixture;
use super::margins::MarginGrid;
use super::round::Round;
use super::verdict::Doubts;
use crate::error::SeasonError;
use crate::season::Match;

/// The answer of [`Analysis::preview`]: its words, and the whole conditions behind them.
#[derive(Clone, Debug)]
pub struct Preview {
    pub(crate) briefing: Briefing,
    stakes: Vec<Stake>,
    grid: Option<MarginGrid>,
}

/// What a round can settle about finishing in one place or higher.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Stake {
    /// The line to finish above.
    #[serde(flatten)]
    pub cut: Cut,
    /// The table that the line is in.
    #[serde(rename = "at_split", serialize_with = "is_split")]
    pub horizon: Horizon,
    /// Each team asked about, in the order of the table.
    pub teams: Vec<TeamConditions>,
}

/// One team's part of a [`Stake`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TeamConditions {
    /// The team's index in [`Basis::league`].
    #[serde(skip)]
    pub team: usize,
    /// Its name.
    pub name: String,
    /// Its group, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Its conditions on [`Preview::matches`].
    #[serde(flatten, serialize_with = "condition_fields")]
    pub conditions: Conditions,
}

fn is_split<S: Serializer>(horizon: &Horizon, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(*horizon == Horizon::Split)
}

fn condition_fields<S: Serializer>(all: &Conditions, serializer: S) -> Result<S::Ok, S::Error> {
    let fields = json!({
        "sure": all.sure(),
        "out": all.out(),
        "sure_by_score": all.sure_by_score(),
        "exact": all.doubt().is_none(),
    });
    fields.serialize(serializer)
}

impl Serialize for Preview {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let basis = self.basis();
        let matches = self.matches().iter().map(|game| Fixture::new(basis, game));
        let round = Joined::new(basis, json!({ "matches": matches.collect_vec() }));
        let mut teams = self.stakes().iter().flat_map(|stake| &stake.teams);
        if let Some((team, place)) = self.briefing.team.zip(self.briefing.place) {
            let question = json!({ "team": basis.name(team), "place": place });
            return Joined::new(round, Joined::new(question, teams.next())).serialize(serializer);
        }
        let exact = json!({ "exact": teams.all(|team| team.conditions.doubt().is_none()) });
        let places = BTreeMap::from([("places", self.stakes())]);
        Joined::new(round, Joined::new(exact, places)).serialize(serializer)
    }
}

impl Preview {
    /// What it rests on.
    pub fn basis(&self) -> &Basis {
        &self.briefing.basis
    }

    /// The round.
    pub fn matches(&self) -> &[Match] {
        &self.briefing.matches
    }

    /// One for the place asked about, or else for each edge of a zone, and of a split to come.
    pub fn stakes(&self) -> &[Stake] {
        &self.stakes
    }

    /// The team's fate by the margins of two matches, if the round ends its table and they decide.
    pub fn grid(&self) -> Option<&MarginGrid> {
        self.grid.as_ref()
    }
}

impl Doubts for Preview {
    fn doubts(&self) -> Vec<Doubt> {
        let teams = self.stakes.iter().flat_map(|stake| &stake.teams);
        let stopped = self.briefing.is_stopped().then_some(Doubt::Stopped);
        chain(stopped, teams.filter_map(|team| team.conditions.doubt())).collect()
    }
}

impl Analysis<'_> {
    /// The results of `round` on which finishing in `place` or higher becomes sure, and those on
    /// which it goes out of reach. With no team it is for every team, and with no place for each
    /// edge of a zone. For the words alone, [`answer`](Self::answer) is far quicker.
    ///
    /// # Errors
    /// The name fits no team or several, there is no such place, or the round is too long or
    /// can't be told from the file.
    pub fn preview(
        &self,
        round: Round,
        team: Option<&str>,
        place: Option<usize>,
    ) -> Result<Preview, SeasonError> {
        let briefing = self.briefing(round, team, place)?;
        let questions = briefing.basis.questions(place);
        let stakes = self.ask_each(&questions, |solver, basis, cut| {
            stake(solver, basis, cut, &briefing)
        })?;
        Ok(Preview {
            grid: MarginGrid::new(&self.solver, &briefing, &stakes),
            briefing,
            stakes,
        })
    }
}

fn stake(solver: &Solver, basis: &Basis, cut: Cut, asked: &Briefing) -> Result<Stake, SeasonError> {
    let row = |team: usize, conditions| TeamConditions {
        team,
        name: basis.name(team).to_owned(),
        group: basis.group(team).map(str::to_owned),
        conditions,
    };
    let teams = match asked.team {
        Some(team) => {
            let conditions = solver.conditions(basis.league.team(team)?, cut, &asked.ids)?;
            vec![row(team, conditions)]
        }
        None => {
            let all = solver.all_conditions(&basis.league, cut, &asked.ids)?;
            let order = basis.order().into_iter();
            order.map(|team| row(team, all[team].clone())).collect()
        }
    };
    Ok(Stake {
        cut,
        horizon: basis.horizon,
        teams,
    })
}
