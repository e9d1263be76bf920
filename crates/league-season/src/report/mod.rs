//! The five questions, and their answers as data.

mod history;
mod needs;
mod next;
mod scenario;
mod table;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use itertools::Itertools;
use jiff::civil::Date;
use league_bounds::{Bounds, Doubt, League, Solver, Ties};

pub use history::{History, Run, Settlement, Step};
pub use needs::{NeedsReport, Outlook, Target, TeamNeeds};
pub use next::{Branch, NextMatch, TeamResult};
pub use scenario::{Finish, Pick, ScenarioReport};
pub use table::{Standing, Table};

use crate::{Match, Season, Status, Verdict, Zone};

/// Asks questions about a [`Season`], under a tie rule and, if wanted, a limit on time.
#[derive(Clone, Debug)]
#[must_use]
pub struct Analysis<'a> {
    season: &'a Season,
    league: League,
    ties: Ties,
    solver: Solver,
}

impl<'a> Analysis<'a> {
    /// An analysis with [open](Ties::Open) ties and no limit on time.
    pub fn new(season: &'a Season) -> Self {
        Self {
            season,
            league: season.league(),
            ties: Ties::Open,
            solver: Solver::new(),
        }
    }

    /// Sets the tie rule.
    pub fn ties(self, ties: Ties) -> Self {
        let solver = self.solver.ties(ties);
        Self {
            ties,
            solver,
            ..self
        }
    }

    /// Stops all searching at `limit` from now. What is unproved by then is an interval.
    pub fn time_limit(self, limit: Duration) -> Self {
        let solver = self.solver.time_limit(limit);
        Self { solver, ..self }
    }

    /// Stops searching, as at the time limit, once another thread sets `flag`.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        let solver = self.solver.cancel_on(flag);
        Self { solver, ..self }
    }

    fn verdicts(&self, bounds: Bounds) -> Vec<Verdict> {
        self.season
            .zones
            .iter()
            .map(|zone| zone.verdict(bounds))
            .collect()
    }

    fn basis(&self) -> Basis {
        let matches = self.season.matches().iter();
        let assumed = matches
            .clone()
            .filter(|game| game.status == Status::Assumed);
        let is_dated = self.season.require_dates().is_ok();
        Basis {
            title: self.season.title.clone(),
            as_of: self.season.as_of,
            last_played: matches
                .filter_map(Match::played_on)
                .max()
                .filter(|_| is_dated),
            league: self.league.clone(),
            ties: self.ties,
            zones: self.season.zones.clone(),
            assumed: assumed.copied().collect(),
        }
    }
}

/// What a report rests on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Basis {
    /// The competition's name, if it has one.
    pub title: Option<String>,
    /// The day that the season was [rewound](Season::rewind) to.
    pub as_of: Option<Date>,
    /// The day of the latest result, if the dates are known.
    pub last_played: Option<Date>,
    /// The teams, scoring, deductions and matches. Every team index in a report is one of its.
    pub league: League,
    /// The tie rule.
    pub ties: Ties,
    /// The zones, from the top down.
    pub zones: Vec<Zone>,
    /// The results that were assumed.
    pub assumed: Vec<Match>,
}

impl Basis {
    pub(crate) fn teams(&self) -> usize {
        self.league.teams().len()
    }

    pub(crate) fn remaining(&self) -> usize {
        self.league.fixtures().count()
    }

    pub(crate) fn name(&self, team: usize) -> &str {
        self.league.team(team).map_or("", |team| team.name())
    }
}

/// The teams in the order of a printed table: by points, goal difference, goals, then name.
fn in_table_order(league: &League) -> impl Iterator<Item = league_bounds::Team<'_>> {
    league.teams().sorted_by_key(|&team| table_key(team))
}

fn table_key(team: league_bounds::Team<'_>) -> impl Ord {
    let goals = team
        .goals()
        .map(|goals| (goals.difference(), goals.scored()));
    (std::cmp::Reverse((team.points(), goals)), team.name())
}

/// Why the best and the worst place are not exact.
pub(crate) fn doubts(bounds: Bounds) -> impl Iterator<Item = Doubt> {
    bounds
        .best()
        .doubt()
        .into_iter()
        .chain(bounds.worst().doubt())
}
