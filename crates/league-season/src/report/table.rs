//! The standings, with the places that each team can still reach.

use league_bounds::{Bounds, Doubt, Parting};

use super::prospect::Verdicts;
use super::{Analysis, Basis, group_of};
use crate::Verdict;

/// The answer of [`Analysis::table`].
#[derive(Clone, Debug)]
pub struct Table {
    basis: Basis,
    standings: Vec<Standing>,
    /// Why verdicts on zones that cross groups are not proved.
    pub(crate) zone_doubts: Vec<Doubt>,
}

/// One row of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The team's name.
    pub name: String,
    /// Its group, if it has one.
    pub group: Option<String>,
    /// Its place today. Teams that the tie rule doesn't part share one.
    pub place: usize,
    /// What parts it from the row above, if they are level on points.
    pub parting: Option<Parting>,
    /// Matches played.
    pub played: usize,
    /// Matches still to play.
    pub remaining: usize,
    /// Goals for, less goals against; 0 unless [it is known](Self::has_goal_difference).
    pub goal_difference: i64,
    /// False if it has a result without a score, or starts from a table that gives neither its
    /// goals nor their difference.
    pub has_goal_difference: bool,
    /// Its points, after any deduction.
    pub points: i64,
    /// The points taken from it.
    pub deduction: i64,
    /// Its best and worst final place.
    pub bounds: Bounds,
    /// Its best and worst place on the day of a split that is still to come.
    pub at_split: Option<Bounds>,
    /// What is proved about each of [`Basis::zones`].
    pub verdicts: Vec<Verdict>,
    /// For each zone, whether it is proved that the team may yet finish on either side of an edge.
    pub(crate) is_open: Vec<bool>,
    /// The zones across groups that it clinched on the last day played, without playing.
    pub(crate) clinched_idle: Vec<usize>,
}

impl Table {
    /// What it rests on.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// The teams, group by group and from the top down.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }
}

impl Standing {
    pub(crate) fn known_difference(&self) -> Option<i64> {
        self.has_goal_difference.then_some(self.goal_difference)
    }
}

impl Analysis<'_> {
    /// Where each team stands, where it can still finish, and what that settles.
    pub fn table(&self) -> Table {
        let basis = self.basis();
        let until_split = self.league.split().map(|_| basis.clone().until_split());
        let tables = Vec::from_iter(itertools::chain!([&basis], &until_split));
        let all_bounds = self.easy_first(&tables, |solver, table| {
            let solver = solver.clone().tie_rule(table.tie_rule.clone());
            solver.all_bounds(&table.league)
        });
        let (today, eve) = (self.verdicts(&self.league), self.verdicts_on_eve(&basis));
        let standings = self.league.standings(&self.rule).into_iter().map(|row| {
            let (team, index) = (row.team(), row.team().index());
            let bounds = all_bounds[0][index];
            let verdicts = today.of(index, bounds);
            let zones = 0..basis.zones.len();
            let clinched_idle = zones.clone().filter(|&zone| {
                let was_open = |eve: &Verdicts| eve.is_open(index, bounds, zone);
                basis.zones[zone].extra() > 0
                    && verdicts[zone] == Verdict::Inside
                    && eve.as_ref().is_some_and(was_open)
                    && !self.played_on_last_day(&basis, index)
            });
            Standing {
                name: team.name().to_owned(),
                group: group_of(row.team()),
                place: *row.places().start(),
                parting: row.parting(),
                played: team.played(),
                remaining: team.remaining(),
                goal_difference: team.goal_difference().unwrap_or(0),
                has_goal_difference: team.goal_difference().is_some(),
                points: team.points(),
                deduction: basis.deduction(index),
                bounds,
                at_split: all_bounds.get(1).map(|all| all[index]),
                is_open: zones
                    .map(|zone| today.is_open(index, bounds, zone))
                    .collect(),
                clinched_idle: clinched_idle.collect(),
                verdicts,
            }
        });
        Table {
            standings: standings.collect(),
            zone_doubts: today.doubts().collect(),
            basis,
        }
    }

    /// The verdicts before the last day played, if a zone crosses groups.
    fn verdicts_on_eve(&self, basis: &Basis) -> Option<Verdicts<'_>> {
        basis.zones.iter().find(|zone| zone.extra() > 0)?;
        let eve = basis.last_played?.yesterday().ok();
        Some(self.verdicts(&self.season.league_on(eve)))
    }

    fn played_on_last_day(&self, basis: &Basis, team: usize) -> bool {
        let mut matches = self.season.matches().iter();
        matches.any(|game| game.involves(team) && game.played_on() == basis.last_played)
    }
}
