use serde::{Serialize, Serializer};

use super::{BoundsView, ByZone, MatchView, answer, verdicts};
use crate::render::keys::result_key;
use crate::{Branch, NextMatch, TeamResult, Verdict};

#[derive(Serialize)]
struct NextView<'a> {
    team: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    r#match: MatchView<'a>,
    today: BranchView<'a>,
    results: [ResultView<'a>; 3],
}

#[derive(Serialize)]
struct BranchView<'a> {
    points: i64,
    #[serde(flatten)]
    bounds: BoundsView,
    zones: ByZone<'a, &'static str>,
}

#[derive(Serialize)]
struct ResultView<'a> {
    result: &'static str,
    #[serde(flatten)]
    branch: BranchView<'a>,
    settles: Vec<&'a str>,
}

impl Serialize for NextMatch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (basis, fixture) = (self.basis(), self.fixture());
        let branch = |branch: &Branch| BranchView {
            points: branch.points,
            bounds: branch.bounds.into(),
            zones: verdicts(basis, &branch.verdicts),
        };
        let results = TeamResult::ALL.map(|result| {
            let after = self.after(result);
            let zones = itertools::izip!(&basis.zones, &self.today().verdicts, &after.verdicts);
            let settled = zones.filter(|&(_, was, is)| *was == Verdict::Open && is != was);
            ResultView {
                result: result_key(result),
                branch: branch(after),
                settles: settled.map(|(zone, ..)| zone.name()).collect(),
            }
        });
        let view = NextView {
            team: basis.name(self.team()),
            group: basis.group(self.team()),
            r#match: MatchView::new(basis, &fixture),
            today: branch(self.today()),
            results,
        };
        answer(basis, view, serializer)
    }
}
