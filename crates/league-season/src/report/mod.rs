//! The questions, and their answers as data.

mod basis;
mod edge;
mod history;
mod margins;
mod needs;
mod next;
mod preview;
mod prospect;
mod round;
mod scenario;
mod table;
mod time;
mod why;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use league_bounds::{Bounds, Doubt, League, Solver, Team, TieRule, Ties};

pub(crate) use basis::Pool;
pub use basis::{Basis, Horizon};
pub(crate) use edge::{Band, Edge, Side};
pub use history::{History, Run, Settlement, Step};
pub use margins::MarginGrid;
pub(crate) use margins::{Cell, narrowest};
pub use needs::{NeedsReport, Outlook, Target, TeamNeeds};
pub use next::{Branch, NextMatch, TeamResult};
pub use preview::{Preview, Stake, TeamConditions};
pub use round::Round;
pub(crate) use scenario::OUTCOMES;
pub use scenario::{Finish, Pick, ScenarioReport};
pub use table::{Standing, Table};
pub use why::{Explanation, Why};

use crate::Season;

/// Asks questions about a [`Season`], under a tie rule and, if wanted, a limit on time.
#[derive(Clone, Debug)]
#[must_use]
pub struct Analysis<'a> {
    season: &'a Season,
    league: League,
    rule: TieRule,
    solver: Solver,
    deadline: Option<Instant>,
    cancelled: Option<Arc<AtomicBool>>,
}

impl<'a> Analysis<'a> {
    /// An analysis under the season's own tie rule, with no limit on time.
    pub fn new(season: &'a Season) -> Self {
        let rule = season.tie_rule().clone();
        Self {
            season,
            league: season.league(),
            solver: Solver::new().tie_rule(rule.clone()),
            rule,
            deadline: None,
            cancelled: None,
        }
    }

    /// Sets the tie rule to one of the three simple ones.
    pub fn ties(self, ties: Ties) -> Self {
        self.tie_rule(ties.into())
    }

    /// Sets the tie rule.
    pub fn tie_rule(self, rule: TieRule) -> Self {
        let solver = self.solver.tie_rule(rule.clone());
        Self {
            rule,
            solver,
            ..self
        }
    }

    /// Stops all searching at `limit` from now. What is unproved by then is an interval.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self {
            solver: self.solver.time_limit(limit),
            deadline: Instant::now().checked_add(limit),
            ..self
        }
    }

    /// Stops searching, as at the time limit, once another thread sets `flag`.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self {
            solver: self.solver.cancel_on(Arc::clone(&flag)),
            cancelled: Some(flag),
            ..self
        }
    }

    /// The same analysis under the tie rule of `basis`, which at a split is not the season's.
    fn under(&self, basis: &Basis) -> Self {
        self.clone().tie_rule(basis.tie_rule.clone())
    }

    fn basis(&self) -> Basis {
        Basis::new(self.season, &self.league, &self.rule)
    }
}

fn group_of(team: Team<'_>) -> Option<String> {
    team.group().map(|group| group.name().to_owned())
}

/// Why the best and the worst place are not exact.
pub(crate) fn doubts(bounds: Bounds) -> impl Iterator<Item = Doubt> {
    itertools::chain!(bounds.best().doubt(), bounds.worst().doubt())
}
