//! What the questions are asked of.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use league_bounds::{League, MatchId, Solver};

use super::basis::Basis;
use crate::season::{Match, Season};

/// Asks questions about a [`Season`], if wanted under a limit on time.
#[derive(Clone, Debug)]
#[must_use]
pub struct Analysis<'a> {
    pub(crate) season: &'a Season,
    pub(super) league: League,
    pub(super) solver: Solver,
}

impl<'a> Analysis<'a> {
    /// An analysis under the season's own tie rule, with no limit on time.
    pub fn new(season: &'a Season) -> Self {
        Self {
            season,
            league: season.league(),
            solver: Solver::new().tie_rule(season.tie_rule().clone()),
        }
    }

    /// Stops all searching at `limit` from now. What is unproved by then is an interval.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.solver = self.solver.time_limit(limit);
        self
    }

    /// Stops searching, as at the time limit, once another thread sets `flag`.
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.solver = self.solver.cancel_on(flag);
        self
    }

    pub(super) fn basis(&self) -> Basis {
        Basis::new(self.season, &self.league)
    }

    /// The matches still to play, in the order of the season.
    pub(super) fn fixtures(&self) -> impl Iterator<Item = (MatchId, Match)> {
        let ids = self.league.fixture_ids();
        ids.map(|id| (id, self.season.matches()[id.index()]))
    }
}
