use serde::{Serialize, Serializer};

use super::{answer, between, date, score};
use crate::ScenarioReport;
use crate::render::phrases::{aim_key, outcome_key};

#[derive(Serialize)]
struct ScenarioView<'a> {
    team: &'a str,
    aim: &'static str,
    place: usize,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    place_between: Option<[usize; 2]>,
    matches: Vec<PickView<'a>>,
    table: Vec<FinishView<'a>>,
}

#[derive(Serialize)]
struct PickView<'a> {
    date: Option<String>,
    home: &'a str,
    away: &'a str,
    result: &'static str,
    score: Option<[u64; 2]>,
    matters: bool,
}

#[derive(Serialize)]
struct FinishView<'a> {
    name: &'a str,
    place: usize,
    played: usize,
    goal_difference: Option<i64>,
    points: i64,
}

impl Serialize for ScenarioReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let basis = self.basis();
        let matches = self.picks().iter().map(|pick| PickView {
            date: date(pick.date),
            home: basis.name(pick.home),
            away: basis.name(pick.away),
            result: outcome_key(pick.outcome),
            score: score(pick.score),
            matters: pick.matters,
        });
        let table = self.finish().iter().map(|row| FinishView {
            name: &row.name,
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
            matches: matches.collect(),
            table: table.collect(),
        };
        answer(basis, view, serializer)
    }
}
