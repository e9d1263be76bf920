use serde::{Serialize, Serializer};

use super::{BoundsView, ByZone, Teams, answer, date};
use crate::render::keys::verdict_key;
use crate::{History, Settlement, Step};

#[derive(Serialize)]
struct RunView<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    settled: ByZone<'a, Option<SettlementView>>,
    #[serde(serialize_with = "steps")]
    ranges: &'a [Step],
}

#[derive(Serialize)]
struct SettlementView {
    verdict: &'static str,
    date: Option<String>,
    exact: bool,
}

#[derive(Serialize)]
struct StepView {
    date: Option<String>,
    place: usize,
    played: usize,
    points: i64,
    #[serde(flatten)]
    bounds: BoundsView,
}

fn steps<S: Serializer>(steps: &&[Step], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(steps.iter().map(|step| StepView {
        date: date(step.date),
        place: step.place,
        played: step.played,
        points: step.points,
        bounds: step.bounds.into(),
    }))
}

impl Serialize for History {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let settlement = |settlement: Settlement| SettlementView {
            verdict: verdict_key(settlement.verdict),
            date: date(settlement.date),
            exact: settlement.is_exact,
        };
        let teams = self.runs().iter().map(|run| {
            let settled = run.settlements.iter().map(|it| it.map(settlement));
            RunView {
                name: &run.name,
                group: run.group.as_deref(),
                settled: ByZone(self.basis(), settled.collect()),
                ranges: &run.steps,
            }
        });
        let teams = teams.collect();
        answer(self.basis(), Teams { teams }, serializer)
    }
}
