//! What the slower methods have found out about groups of one problem, so that none is asked twice.

use std::collections::VecDeque;

use super::farkas::Prices;
use super::{Problem, Stopped, TeamSet, WorkLimit};

/// How many of each kind are required. Every one is checked against every later group.
const MOST_KEPT: usize = 24;

#[derive(Default)]
pub struct Nogoods {
    /// Cores on which the local search has failed.
    tried: VecDeque<TeamSet>,
    /// Cores that can't pay, for no reason that carries over.
    refuted: VecDeque<TeamSet>,
    prices: VecDeque<Prices>,
}

impl Nogoods {
    pub fn was_tried(&self, core: TeamSet) -> bool {
        self.tried.contains(&core)
    }

    pub fn note_tried(&mut self, core: TeamSet) {
        keep(&mut self.tried, core);
    }

    /// Notes that `core` can't pay, by `prices` if they prove it.
    pub fn note_refuted(&mut self, problem: &Problem, core: TeamSet, prices: Option<Prices>) {
        match prices.filter(|prices| prices.culprits(problem, core).is_some()) {
            Some(prices) => keep(&mut self.prices, prices),
            None => keep(&mut self.refuted, core),
        }
    }

    /// Teams of `core` that are known not to be able to pay together.
    pub fn culprits(
        &self,
        problem: &Problem,
        core: TeamSet,
        work_limit: &mut WorkLimit,
    ) -> Result<Option<TeamSet>, Stopped> {
        work_limit.spend(5 * core.len() * self.prices.len())?;
        let priced = || {
            self.prices
                .iter()
                .find_map(|prices| prices.culprits(problem, core))
        };
        Ok(self
            .refuted
            .iter()
            .copied()
            .find(|known| known.is_within(core))
            .or_else(priced))
    }
}

fn keep<T>(recent: &mut VecDeque<T>, item: T) {
    recent.truncate(MOST_KEPT - 1);
    recent.push_front(item);
}
