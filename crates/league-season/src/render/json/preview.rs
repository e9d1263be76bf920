use league_bounds::{Condition, Conditions};
use serde::{Serialize, Serializer};

use super::{MatchView, answer};
use crate::{Basis, Horizon, Preview, TeamConditions};

#[derive(Serialize)]
struct PreviewView<'a> {
    matches: Vec<MatchView<'a>>,
    #[serde(flatten)]
    body: Body<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Body<'a> {
    One {
        team: &'a str,
        place: usize,
        #[serde(flatten)]
        conditions: ConditionsView<'a>,
    },
    All {
        exact: bool,
        places: Vec<StakeView<'a>>,
    },
}

#[derive(Serialize)]
struct StakeView<'a> {
    place: usize,
    extra: usize,
    at_split: bool,
    teams: Vec<TeamView<'a>>,
}

#[derive(Serialize)]
struct TeamView<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    #[serde(flatten)]
    conditions: ConditionsView<'a>,
}

#[derive(Serialize)]
struct ConditionsView<'a> {
    sure: &'a Condition,
    out: &'a Condition,
    sure_by_score: Option<&'a Condition>,
    exact: bool,
}

fn conditions(conditions: &Conditions) -> ConditionsView<'_> {
    ConditionsView {
        sure: conditions.sure(),
        out: conditions.out(),
        sure_by_score: conditions.sure_by_score(),
        exact: conditions.doubt().is_none(),
    }
}

fn team<'a>(basis: &'a Basis, row: &'a TeamConditions) -> TeamView<'a> {
    TeamView {
        name: basis.name(row.team),
        group: basis.group(row.team),
        conditions: conditions(&row.conditions),
    }
}

impl Serialize for Preview {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (basis, stakes) = (self.basis(), self.stakes());
        let mut all = stakes.iter().flat_map(|stake| &stake.teams);
        let places = stakes.iter().map(|stake| StakeView {
            place: stake.place,
            extra: stake.extra,
            at_split: stake.horizon == Horizon::Split,
            teams: stake.teams.iter().map(|it| team(basis, it)).collect(),
        });
        let body = match self.team().zip(self.place()) {
            Some((team, place)) => Body::One {
                team: basis.name(team),
                place,
                conditions: conditions(&stakes[0].teams[0].conditions),
            },
            None => Body::All {
                exact: all.all(|it| it.conditions.doubt().is_none()),
                places: places.collect(),
            },
        };
        let matches = self.matches().iter().map(|it| MatchView::new(basis, it));
        let matches = matches.collect();
        answer(basis, PreviewView { matches, body }, serializer)
    }
}
