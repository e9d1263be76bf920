use serde::{Serialize, Serializer};

use super::{BoundsView, ByZone, Teams, answer, verdicts};
use crate::Table;
use crate::render::keys::parting_key;

#[derive(Serialize)]
struct StandingView<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    place: usize,
    played: usize,
    remaining: usize,
    goal_difference: Option<i64>,
    points: i64,
    deduction: i64,
    #[serde(flatten)]
    bounds: BoundsView,
    zones: ByZone<'a, &'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parted_by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_split: Option<BoundsView>,
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_tie_breaks = !self.basis().tie_rule.criteria().is_empty();
        let teams = self.standings().iter().map(|row| StandingView {
            name: &row.name,
            group: row.group.as_deref(),
            place: row.place,
            played: row.played,
            remaining: row.remaining,
            goal_difference: row.known_difference(),
            points: row.points,
            deduction: row.deduction,
            bounds: row.bounds.into(),
            zones: verdicts(self.basis(), &row.verdicts),
            parted_by: row.parting.filter(|_| has_tie_breaks).map(parting_key),
            at_split: row.at_split.map(Into::into),
        });
        let teams = teams.collect();
        answer(self.basis(), Teams { teams }, serializer)
    }
}
