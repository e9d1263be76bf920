//! What the slower methods have found out about groups of one puzzle, so that none is asked twice.

use std::collections::VecDeque;

use super::prices::Prices;
use super::{Effort, Puzzle, Set, Stopped};

/// How many of each kind are kept. Every one is checked against every later group.
const MOST_KEPT: usize = 24;

#[derive(Default)]
pub struct Lessons<const WORDS: usize> {
    /// Cores on which the local search has failed.
    tried: VecDeque<Set<WORDS>>,
    /// Cores that can't pay, for no reason that carries over.
    refuted: VecDeque<Set<WORDS>>,
    prices: VecDeque<Prices>,
}

impl<const WORDS: usize> Lessons<WORDS> {
    pub fn was_tried(&self, core: Set<WORDS>) -> bool {
        self.tried.contains(&core)
    }

    pub fn note_tried(&mut self, core: Set<WORDS>) {
        keep(&mut self.tried, core);
    }

    /// Notes that `core` can't pay, by `prices` if they prove it.
    pub fn note_refuted(
        &mut self,
        puzzle: &Puzzle<WORDS>,
        core: Set<WORDS>,
        prices: Option<Prices>,
    ) {
        match prices.filter(|prices| prices.culprits(puzzle, core).is_some()) {
            Some(prices) => keep(&mut self.prices, prices),
            None => keep(&mut self.refuted, core),
        }
    }

    /// Teams of `core` that are known not to be able to pay together.
    pub fn culprits(
        &self,
        puzzle: &Puzzle<WORDS>,
        core: Set<WORDS>,
        effort: &mut Effort,
    ) -> Result<Option<Set<WORDS>>, Stopped> {
        effort.spend(5 * core.len() * self.prices.len())?;
        let priced = || {
            self.prices
                .iter()
                .find_map(|prices| prices.culprits(puzzle, core))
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
