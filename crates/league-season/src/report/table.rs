//! The standings, with the places that each team can still reach.

use itertools::Itertools;
use league_bounds::Bounds;

use super::{Analysis, Basis, in_table_order};
use crate::Verdict;

/// The answer of [`Analysis::table`].
#[derive(Clone, Debug)]
pub struct Table {
    basis: Basis,
    standings: Vec<Standing>,
}

/// One row of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The team's name.
    pub name: String,
    /// Its place today. Teams that the tie rule doesn't part share one.
    pub place: usize,
    /// Matches played.
    pub played: usize,
    /// Matches still to play.
    pub remaining: usize,
    /// Goals for, less goals against.
    pub goal_difference: i64,
    /// Its points, after any deduction.
    pub points: i64,
    /// The points taken from it.
    pub deduction: i64,
    /// Its best and worst final place.
    pub bounds: Bounds,
    /// What is proved about each of [`Basis::zones`].
    pub verdicts: Vec<Verdict>,
}

impl Table {
    /// What it rests on.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// The teams, from the top down.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }
}

impl Analysis<'_> {
    /// Where each team stands, where it can still finish, and what that settles.
    pub fn table(&self) -> Table {
        let bounds = self.solver.all_bounds(&self.league);
        let standings = in_table_order(&self.league).map(|team| {
            let bounds = bounds[team.index()];
            Standing {
                name: team.name().to_owned(),
                place: *team.place(self.ties).start(),
                played: team.played(),
                remaining: team.remaining(),
                goal_difference: team.goals().unwrap_or_default().difference(),
                points: team.points(),
                deduction: -team.adjustment(),
                bounds,
                verdicts: self.verdicts(bounds),
            }
        });
        Table {
            basis: self.basis(),
            standings: standings.collect_vec(),
        }
    }
}
