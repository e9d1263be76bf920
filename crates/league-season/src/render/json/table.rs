use serde::{Serialize, Serializer};

use super::{BoundsView, ByZone, Teams, answer, verdicts};
use crate::Table;

#[derive(Serialize)]
struct StandingView<'a> {
    name: &'a str,
    place: usize,
    played: usize,
    remaining: usize,
    goal_difference: i64,
    points: i64,
    deduction: i64,
    #[serde(flatten)]
    bounds: BoundsView,
    zones: ByZone<'a, &'static str>,
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let teams = self.standings().iter().map(|row| StandingView {
            name: &row.name,
            place: row.place,
            played: row.played,
            remaining: row.remaining,
            goal_difference: row.goal_difference,
            points: row.points,
            deduction: row.deduction,
            bounds: row.bounds.into(),
            zones: verdicts(self.basis(), &row.verdicts),
        });
        let teams = teams.collect();
        answer(self.basis(), Teams { teams }, serializer)
    }
}
