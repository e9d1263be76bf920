//! What has to happen for a team to reach its best or worst place.

use league_bounds::{Answer, Doubt, Extreme, League};
use serde::{Serialize, Serializer};

use super::analysis::Analysis;
use super::basis::Basis;
use super::fields;
use super::fixture::{PickedResult, Subject};
use super::verdict::Doubts;
use crate::error::SeasonError;
use crate::rules::assumption::Assumption;

/// The answer of [`Analysis::scenario`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ScenarioReport {
    /// What it rests on.
    #[serde(flatten)]
    pub basis: Basis,
    /// The team.
    #[serde(flatten)]
    pub team: Subject,
    /// Which end of its range was asked for.
    pub aim: Extreme,
    /// The place that these results give it.
    #[serde(flatten)]
    pub reach: Reach,
    /// A result for every unplayed match: the team's own first, then the others, each by date.
    pub matches: Vec<PickedResult>,
    /// The scores that it gives to results that were assumed without one.
    pub assumed_scores: Vec<PickedResult>,
    /// The final table, group by group and from the top down.
    pub table: Vec<Finish>,
}

/// How far a scenario takes its team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reach {
    /// The place that its results give: the bound, if that is exact.
    pub place: usize,
    /// The team's best or worst place.
    pub bound: Answer<usize>,
}

impl Serialize for Reach {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fields::answers(&[("place", self.place, self.bound)], serializer)
    }
}

/// One row of the final table that a scenario gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finish {
    /// The team's name.
    pub name: String,
    /// Its group, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Its place. Teams that nothing parts share one.
    pub place: usize,
    /// Matches played.
    pub played: usize,
    /// Its points.
    pub points: i64,
    /// Its goal difference, if all its scores are known.
    pub goal_difference: Option<i64>,
}

impl Doubts for ScenarioReport {
    fn doubts(&self) -> Vec<Doubt> {
        self.reach.bound.doubt().into_iter().collect()
    }
}

impl Analysis<'_> {
    /// Results that put `team`, a name or a part of one, as high or as low as it can finish.
    /// Before a split, that is in the table on the day of it.
    ///
    /// # Errors
    /// The name fits no team, or several.
    pub fn scenario(&self, team: &str, aim: Extreme) -> Result<ScenarioReport, SeasonError> {
        let team = self.season.team(team)?;
        let basis = self.basis().until_split();
        let solver = basis.solver(&self.solver);
        let (bound, scenario) = solver.scenario(basis.league.team(team)?, aim);
        let place = scenario.place();
        Ok(ScenarioReport {
            team: Subject::new(&basis, team),
            aim,
            reach: Reach { place, bound },
            matches: self.picks(&basis, &scenario, team),
            assumed_scores: self.assumed_picks(&basis, &scenario),
            table: final_table(&basis, &basis.league.replay(&scenario)?, team, place),
            basis,
        })
    }

    /// The same [scenario](Self::scenario) as results to assume, with those that already are.
    ///
    /// # Errors
    /// The name fits no team, or several.
    pub fn way_to(&self, team: &str, aim: Extreme) -> Result<Vec<Assumption>, SeasonError> {
        let basis = self.basis().until_split();
        let team = basis.league.team(self.season.team(team)?)?;
        let (_, scenario) = basis.solver(&self.solver).scenario(team, aim);
        let (keys, mut matches) = (self.season.match_keys(), self.season.matches().to_vec());
        for (id, pick) in basis.league.fixture_ids().zip(scenario.picks()) {
            let game = &mut matches[id.index()];
            *game = match pick.score() {
                Some(score) => game.with_score(score),
                None => game.with_outcome(pick.outcome()),
            };
        }
        for (id, score) in scenario.assumed_scores() {
            matches[id.index()].score = Some(score);
        }
        let all = itertools::izip!(keys, matches, self.season.matches());
        let open = all.filter(|(.., today)| !today.is_played());
        let assumptions = open.filter_map(|(key, game, _)| game.assumption(key));
        Ok(assumptions.collect())
    }
}

/// The table of `finished`, where an open tie has put `own` in `place`.
fn final_table(basis: &Basis, finished: &League, own: usize, place: usize) -> Vec<Finish> {
    let rows = finished.standings(&basis.tie_rule).into_iter().map(|row| {
        let (team, first) = (row.team(), *row.places().start());
        let group = basis.group(team.index());
        let has_lost_tie =
            first == place && group == basis.group(own) && !basis.tie_rule.shares_places();
        Finish {
            name: team.name().to_owned(),
            group: group.map(str::to_owned),
            place: match team.index() == own {
                true => place,
                false => first + usize::from(has_lost_tie),
            },
            played: team.played(),
            points: team.points(),
            goal_difference: team.goal_difference(),
        }
    });
    let mut rows = Vec::from_iter(rows);
    for group in rows.chunk_by_mut(|one, next| one.group == next.group) {
        group.sort_by_key(|row| row.place);
    }
    rows
}
