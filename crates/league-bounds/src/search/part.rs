//! What is known of the largest group: a plan from below, and a ceiling from above.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{Choice, Plan, Puzzle, Stopped};

/// What a search has shown.
pub struct Finding<const WORDS: usize> {
    /// A group that can pay. It may be smaller than any size that was asked for.
    pub plan: Plan<WORDS>,
    /// No larger group can pay.
    pub ceiling: usize,
}

/// A connected part of the core, and what is known of it so far.
pub struct Part<'a, const WORDS: usize> {
    pub puzzle: &'a Puzzle<'a, WORDS>,
    pub choice: Choice<WORDS>,
    sizes: RangeInclusive<usize>,
    pub plan: Option<Plan<WORDS>>,
    ceiling: usize,
}

impl<'a, const WORDS: usize> Part<'a, WORDS> {
    pub fn new(
        puzzle: &'a Puzzle<'a, WORDS>,
        choice: Choice<WORDS>,
        sizes: RangeInclusive<usize>,
    ) -> Self {
        Self {
            puzzle,
            choice,
            sizes,
            plan: None,
            ceiling: choice.all().len(),
        }
    }

    /// Takes a plan that is known to be of a largest group.
    pub fn settle(&mut self, plan: Plan<WORDS>) {
        self.ceiling = plan.group.len();
        self.plan = Some(plan);
    }

    /// The sizes that are wanted, and neither found nor ruled out.
    pub fn open_sizes(&self) -> RangeInclusive<usize> {
        let found = self
            .plan
            .as_ref()
            .map_or(self.choice.kept, |plan| plan.group)
            .len();
        (found + 1).max(*self.sizes.start())..=self.ceiling.min(*self.sizes.end())
    }

    /// Tries the open sizes from the largest down. `decide` takes how many teams it may drop.
    pub fn descend(
        &mut self,
        mut decide: impl FnMut(usize) -> Result<Option<Plan<WORDS>>, Stopped>,
    ) -> Result<(), Stopped> {
        while let Some(size) = self.open_sizes().next_back() {
            match decide(self.choice.all().len() - size)? {
                Some(plan) => self.plan = Some(plan),
                None => self.ceiling = size - 1,
            }
        }
        Ok(())
    }

    pub fn finding(self) -> Finding<WORDS> {
        let is_open = !self.open_sizes().is_empty();
        let plan = match self.plan {
            Some(plan) => plan,
            None if is_open => without_search(self.puzzle, self.choice),
            None => Plan::peeled(self.choice.kept),
        };
        Finding {
            plan,
            ceiling: self.ceiling,
        }
    }
}

/// A group built by adding each team that can pay alone against those before it.
fn without_search<const WORDS: usize>(
    puzzle: &Puzzle<WORDS>,
    choice: Choice<WORDS>,
) -> Plan<WORDS> {
    let poorest_first = choice
        .open
        .iter()
        .sorted_by_key(|&team| puzzle.allowances[team].budget);
    Plan::peeled(poorest_first.fold(choice.kept, |group, team| {
        if puzzle.pays_alone(team, group) {
            group.with(team)
        } else {
            group
        }
    }))
}
