use serde::{Serialize, Serializer};

use super::{answer, between, cause};
use crate::render::keys::outlook_key;
use crate::{NeedsReport, Target};

#[derive(Serialize)]
struct NeedsView<'a> {
    /// The first target stands at the top level, so that `teams` is always there.
    #[serde(flatten)]
    first: Option<TargetView<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    targets: Option<Vec<TargetView<'a>>>,
}

#[derive(Serialize)]
struct TargetView<'a> {
    place: usize,
    extra: usize,
    zone: Option<&'a str>,
    teams: Vec<TeamView<'a>>,
}

#[derive(Serialize)]
struct TeamView<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    points: i64,
    remaining: usize,
    possible: Option<i64>,
    certain: Option<i64>,
    exact: bool,
    outlook: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    possible_between: Option<[Option<i64>; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certain_between: Option<[Option<i64>; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'static str>,
}

fn target(target: &Target) -> TargetView<'_> {
    let teams = target.teams.iter().map(|row| {
        let (possible, certain) = (row.totals.possible(), row.totals.certain());
        TeamView {
            name: &row.name,
            group: row.group.as_deref(),
            points: row.points,
            remaining: row.remaining,
            possible: possible.low(),
            certain: certain.high(),
            exact: possible.exact().and(certain.exact()).is_some(),
            outlook: outlook_key(row.outlook),
            possible_between: between(possible),
            certain_between: between(certain),
            cause: cause(itertools::chain!(possible.doubt(), certain.doubt())),
        }
    });
    TargetView {
        place: target.place,
        extra: target.extra,
        zone: target.zone.as_ref().map(|zone| zone.name()),
        teams: teams.collect(),
    }
}

impl Serialize for NeedsReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let are_zones = self.targets().iter().all(|target| target.zone.is_some());
        let view = NeedsView {
            first: self.targets().first().map(target),
            targets: are_zones.then(|| self.targets().iter().map(target).collect()),
        };
        answer(self.basis(), view, serializer)
    }
}
