use serde::{Serialize, Serializer};

use super::{answer, between, cause, date, score};
use crate::render::keys::{aim_key, outcome_key};
use crate::{Basis, Pick, ScenarioReport};

#[derive(Serialize)]
struct ScenarioView<'a> {
    team: &'a str,
    aim: &'static str,
    place: usize,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    place_between: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'static str>,
    matches: Vec<PickView<'a>>,
    assumed_scores: Vec<PickView<'a>>,
    table: Vec<FinishView<'a>>,
}

#[derive(Serialize)]
pub(super) struct PickView<'a> {
    date: Option<String>,
    home: &'a str,
    away: &'a str,
    result: &'static str,
    score: Option<[u64; 2]>,
    matters: bool,
    allowed: Vec<&'static str>,
}

impl<'a> PickView<'a> {
    pub(super) fn new(basis: &'a Basis, pick: &Pick) -> Self {
        Self {
            date: date(pick.date),
            home: basis.name(pick.home),
            away: basis.name(pick.away),
            result: outcome_key(pick.outcome),
            score: score(pick.score),
            matters: pick.matters,
            allowed: pick.allowed().map(outcome_key).collect(),
        }
    }
}

#[derive(Serialize)]
struct FinishView<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    place: usize,
    played: usize,
    goal_difference: Option<i64>,
    points: i64,
}

impl Serialize for ScenarioReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let basis = self.basis();
        let pick = |pick: &Pick| PickView::new(basis, pick);
        let table = self.finish().iter().map(|row| FinishView {
            name: &row.name,
            group: row.group.as_deref(),
            place: row.place,
            played: row.played,
            goal_difference: row.goal_difference,
            points: row.points,
        });
        let view = ScenarioView {
            team: basis.name(self.team()),
            aim: aim_key(self.extreme()),
            place: self.place(),
            exact: self.bound().exact().is_some(),
            place_between: between(self.bound()),
            cause: cause(self.bound().doubt()),
            matches: self.picks().iter().map(pick).collect(),
            assumed_scores: self.assumed_scores().iter().map(pick).collect(),
            table: table.collect(),
        };
        answer(basis, view, serializer)
    }
}
