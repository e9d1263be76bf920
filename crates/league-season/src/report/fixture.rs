//! Teams and matches, as a report names them.

use jiff::civil::Date;
use league_bounds::{Pick, Scenario};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::analysis::Analysis;
use super::basis::Basis;
use super::fields;
use crate::season::Match;

/// The team that a question is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Subject {
    /// Its index in [`Basis::league`].
    #[serde(skip)]
    pub index: usize,
    /// Its name.
    #[serde(rename = "team")]
    pub name: String,
    /// Its group, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
}

/// A match, by its teams' names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fixture {
    /// Its day, if that is known.
    pub date: Option<Date>,
    /// The home team.
    pub home: String,
    /// The away team.
    pub away: String,
    /// Their indices in [`Basis::league`].
    #[serde(skip)]
    pub sides: [usize; 2],
}

/// A match, with the result that a scenario gives it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PickedResult {
    /// The match.
    #[serde(flatten)]
    pub fixture: Fixture,
    /// Its result, and the others that will do.
    #[serde(flatten, serialize_with = "pick_fields")]
    pub pick: Pick,
}

fn pick_fields<S: Serializer>(pick: &Pick, serializer: S) -> Result<S::Ok, S::Error> {
    let fields = json!({
        "result": pick.outcome(),
        "score": fields::score(pick.score()),
        "matters": pick.matters(),
        "allowed": pick.allowed(),
    });
    fields.serialize(serializer)
}

impl Subject {
    pub(super) fn new(basis: &Basis, index: usize) -> Self {
        Self {
            index,
            name: basis.name(index).to_owned(),
            group: basis.group(index).map(str::to_owned),
        }
    }
}

impl Fixture {
    pub(super) fn new(basis: &Basis, game: &Match) -> Self {
        Self {
            date: game.date,
            home: basis.name(game.home).to_owned(),
            away: basis.name(game.away).to_owned(),
            sides: game.sides(),
        }
    }
}

impl Analysis<'_> {
    /// The results of `scenario`: those of `team` first, then the others, each by date.
    pub(super) fn picks(
        &self,
        basis: &Basis,
        scenario: &Scenario,
        team: usize,
    ) -> Vec<PickedResult> {
        let picks = scenario.picks().zip(self.season.fixtures());
        let mut picks = Vec::from_iter(picks.map(|(pick, game)| PickedResult {
            fixture: Fixture::new(basis, game),
            pick,
        }));
        picks.sort_by_key(|PickedResult { fixture, .. }| {
            let is_own = fixture.sides.contains(&team);
            (!is_own, fixture.date.unwrap_or(Date::MAX))
        });
        picks
    }

    /// The scores that `scenario` gives to results that were assumed without one.
    pub(super) fn assumed_picks(&self, basis: &Basis, scenario: &Scenario) -> Vec<PickedResult> {
        let picks = scenario.assumed_scores().map(|(id, score)| {
            let game = &self.season.matches()[id.index()];
            PickedResult {
                fixture: Fixture::new(basis, game),
                pick: Pick::exactly(game.home, game.away, score),
            }
        });
        picks.collect()
    }
}
