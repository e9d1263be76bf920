use league_bounds::{CutStatus, Obstacle, TieBreak};
use serde::{Serialize, Serializer};

use super::scenario::PickView;
use super::{answer, cause};
use crate::render::keys::status_key;
use crate::{Basis, Explanation, Horizon, Pick, Why};

#[derive(Serialize)]
struct WhyView<'a> {
    team: &'a str,
    #[serde(flatten)]
    body: Body<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Body<'a> {
    One(ExplanationView<'a>),
    All { places: Vec<ExplanationView<'a>> },
}

#[derive(Serialize)]
struct ExplanationView<'a> {
    place: usize,
    extra: usize,
    at_split: bool,
    verdict: &'static str,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'static str>,
    total: Option<i64>,
    groups: Vec<ObstacleView<'a>>,
    /// Where `groups` settle another place than the one asked about.
    #[serde(skip_serializing_if = "Option::is_none")]
    groups_settle: Option<PlaceView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_groups: Vec<ObstacleView<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    making_it: Option<Vec<PickView<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    missing_it: Option<Vec<PickView<'a>>>,
}

#[derive(Serialize)]
struct PlaceView {
    place: usize,
    at_split: bool,
}

#[derive(Serialize)]
struct ObstacleView<'a> {
    teams: Vec<&'a str>,
    at_least: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    tie_breaks: Option<&'a [TieBreak]>,
}

fn explanation<'a>(basis: &'a Basis, explanation: &'a Explanation) -> ExplanationView<'a> {
    let reason = &explanation.reason;
    let obstacle = |it: &'a Obstacle| ObstacleView {
        teams: it.teams.iter().map(|&team| basis.name(team)).collect(),
        at_least: it.at_least,
        tie_breaks: it.tie_breaks.as_deref(),
    };
    let way = |picks: &Vec<Pick>| {
        picks
            .iter()
            .map(|pick| PickView::new(basis, pick))
            .collect()
    };
    let doubt = match reason.status {
        CutStatus::Unknown(doubt) => Some(doubt),
        _ => None,
    };
    let (place, at_split) = (reason.place, reason.is_at_split);
    ExplanationView {
        place: explanation.place,
        extra: explanation.extra,
        at_split: explanation.horizon == Horizon::Split,
        verdict: status_key(reason.status),
        exact: doubt.is_none(),
        cause: cause(doubt),
        total: reason.total,
        groups: reason.obstacles.iter().map(obstacle).collect(),
        groups_settle: (at_split || place != explanation.place)
            .then_some(PlaceView { place, at_split }),
        other_groups: reason.other_groups.iter().map(obstacle).collect(),
        making_it: explanation.making_it.as_ref().map(way),
        missing_it: explanation.missing_it.as_ref().map(way),
    }
}

impl Serialize for Why {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let basis = self.basis();
        let mut places: Vec<_> = self
            .explanations()
            .iter()
            .map(|it| explanation(basis, it))
            .collect();
        let body = match self.place() {
            Some(_) => Body::One(places.swap_remove(0)),
            None => Body::All { places },
        };
        let team = basis.name(self.team());
        answer(basis, WhyView { team, body }, serializer)
    }
}
