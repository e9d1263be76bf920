//! Why a place is out of reach, or can't be lost.

use league_bounds::{
    Assumptions, Cut, CutStatus, Doubt, Goal, Obstacle, Reason, Scenario, Swing, TableRow,
};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::analysis::Analysis;
use super::basis::{Basis, Horizon};
use super::fields::Joined;
use super::fixture::PickedResult;
use super::verdict::Doubts;
use crate::error::SeasonError;

/// The answer of [`Analysis::why`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Why {
    /// What it rests on.
    pub basis: Basis,
    /// The team's index in [`Basis::league`].
    pub team: usize,
    /// The place, if one was asked about.
    pub place: Option<usize>,
    /// One for the place asked about, or else for each edge of a zone, and of a split to come.
    pub explanations: Vec<Explanation>,
}

/// How a team stands with one place or higher, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The line to finish above.
    pub cut: Cut,
    /// The table that the place is in.
    pub horizon: Horizon,
    /// The verdict, and its proof.
    pub reason: Reason,
    /// If it is not settled, results with which the team makes it, then any scores that it takes
    /// for results assumed without one.
    pub making_it: Option<Vec<PickedResult>>,
    /// And results with which it misses it.
    pub missing_it: Option<Vec<PickedResult>>,
    /// The wide gap in goal difference that must be closed for it to make it, if there is one.
    pub swing_to_make_it: Option<Swing>,
    /// And for it to miss it.
    pub swing_to_miss_it: Option<Swing>,
    /// For making it and for missing it: the rivals with which those results leave an open tie.
    pub(crate) tied_with: [Vec<usize>; 2],
}

impl Explanation {
    fn doubt(&self) -> Option<Doubt> {
        match self.reason.status {
            CutStatus::Unknown(doubt) => Some(doubt),
            _ => None,
        }
    }

    pub(crate) fn to_json(&self, basis: &Basis) -> Value {
        let reason = &self.reason;
        let obstacle = |group: &Obstacle| {
            let teams = Vec::from_iter(group.teams.iter().map(|&team| basis.name(team)));
            let always = json!({ "teams": teams, "at_least": group.at_least });
            with_present(always, json!({ "tie_breaks": group.tie_breaks }))
        };
        let always = json!({
            "at_split": self.horizon == Horizon::Split,
            "verdict": reason.status.to_string(),
            "exact": self.doubt().is_none(),
            "total": reason.total,
            "groups": Value::from_iter(reason.obstacles.iter().map(obstacle)),
        });
        let is_elsewhere = reason.is_at_split || reason.place != self.cut.place();
        let settle = json!({ "place": reason.place, "at_split": reason.is_at_split });
        let other_groups = Value::from_iter(reason.other_groups.iter().map(obstacle));
        let optional = json!({
            "cause": self.doubt(),
            "groups_settle": is_elsewhere.then_some(settle),
            "other_groups": (!reason.other_groups.is_empty()).then_some(other_groups),
            "making_it": self.making_it,
            "missing_it": self.missing_it,
        });
        with_present(with_present(always, json!(self.cut)), optional)
    }
}

/// `object`, with those fields of `optional` that are not null.
fn with_present(mut object: Value, optional: Value) -> Value {
    let fields = optional.as_object().into_iter().flatten();
    for (name, value) in fields.filter(|(_, value)| !value.is_null()) {
        object[name] = value.clone();
    }
    object
}

impl Serialize for Why {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let places = self.explanations.iter();
        let places = Value::from_iter(places.map(|place| place.to_json(&self.basis)));
        let mut own = match self.place {
            Some(_) => places[0].clone(),
            None => json!({ "places": places }),
        };
        own["team"] = self.basis.name(self.team).into();
        Joined::new(&self.basis, own).serialize(serializer)
    }
}

impl Analysis<'_> {
    /// Why `team` can't finish in `place` or higher, or can't finish lower. With no place, the same
    /// for each edge of a zone.
    ///
    /// # Errors
    /// The name fits no team or several, or there is no such place.
    pub fn why(&self, team: &str, place: Option<usize>) -> Result<Why, SeasonError> {
        let (team, basis) = (self.season.team(team)?, self.basis());
        let explanations = self.ask_each(&basis.questions(place), |solver, basis, cut| {
            let asked = basis.league.team(team)?;
            let reason = solver.reason(asked, cut)?;
            let ways = [reason.making_it.as_ref(), reason.missing_it.as_ref()];
            let picks =
                |way| [self.picks(basis, way, team), self.assumed_picks(basis, way)].concat();
            let tied_with = ways.map(|way| tied_with(basis, team, cut, way?));
            let swing = |goal| match reason.status {
                CutStatus::Open => solver.swing(&goal, &Assumptions::new()),
                _ => Ok(None),
            };
            Ok(Explanation {
                cut,
                horizon: basis.horizon,
                making_it: ways[0].map(picks),
                missing_it: ways[1].map(picks),
                swing_to_make_it: swing(Goal::reach(asked, cut))?,
                swing_to_miss_it: swing(Goal::miss(asked, cut))?,
                tied_with: tied_with.map(Option::unwrap_or_default),
                reason,
            })
        })?;
        Ok(Why {
            basis,
            team,
            place,
            explanations,
        })
    }
}

/// The rivals that `scenario` leaves in an open tie with `team`, if that lies across `cut`.
fn tied_with(basis: &Basis, team: usize, cut: Cut, scenario: &Scenario) -> Option<Vec<usize>> {
    let (finished, place) = (basis.league.replay(scenario).ok()?, cut.place());
    let rows = finished.standings(&basis.tie_rule);
    let is_across = |row: &&TableRow| {
        let is_in_table = basis.group(row.team().index()) == basis.group(team);
        is_in_table && row.places().contains(&place) && row.places().contains(&(place + 1))
    };
    let level = rows.iter().filter(is_across).map(|row| row.team().index());
    let (own, rivals): (Vec<_>, Vec<_>) = level.partition(|&other| other == team);
    (!own.is_empty() && !cut.crosses_groups()).then_some(rivals)
}

impl Doubts for Why {
    fn doubts(&self) -> Vec<Doubt> {
        Vec::from_iter(self.explanations.iter().filter_map(Explanation::doubt))
    }
}
