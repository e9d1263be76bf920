//! What is known of the largest group: a solution from below, and a upper_bound from above.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{Candidates, Problem, Solution, Stopped, TeamSet};

/// What a search has shown.
pub struct SearchResult {
    /// A group that can pay. It may be smaller than any size that was asked for.
    pub solution: Solution,
    /// No larger group can pay.
    pub upper_bound: usize,
    /// The teams that `upper_bound` rests on. Even with no other team in the group, at least as
    /// many of these must be left out as `upper_bound` falls short of all the candidates.
    pub conflict: TeamSet,
}

/// A connected part of the core, and what is known of it so far.
pub struct Part<'a> {
    pub problem: &'a Problem<'a>,
    pub candidates: Candidates,
    sizes: RangeInclusive<usize>,
    pub solution: Option<Solution>,
    upper_bound: usize,
}

impl<'a> Part<'a> {
    pub fn new(
        problem: &'a Problem<'a>,
        candidates: Candidates,
        sizes: RangeInclusive<usize>,
    ) -> Self {
        Self {
            problem,
            candidates,
            sizes,
            solution: None,
            upper_bound: candidates.all().len(),
        }
    }

    /// Takes a solution that is known to be of a largest group.
    pub fn settle(&mut self, solution: Solution) {
        self.upper_bound = solution.group.len();
        self.solution = Some(solution);
    }

    /// The sizes that are wanted, and neither found nor ruled out.
    pub fn open_sizes(&self) -> RangeInclusive<usize> {
        let found = self
            .solution
            .as_ref()
            .map_or(self.candidates.required, |solution| solution.group)
            .len();
        (found + 1).max(*self.sizes.start())..=self.upper_bound.min(*self.sizes.end())
    }

    /// Tries the optional sizes from the largest down. `decide` takes how many teams it may drop.
    pub fn descend(
        &mut self,
        mut decide: impl FnMut(usize) -> Result<Option<Solution>, Stopped>,
    ) -> Result<(), Stopped> {
        while let Some(size) = self.open_sizes().next_back() {
            match decide(self.candidates.all().len() - size)? {
                Some(solution) => self.solution = Some(solution),
                None => self.upper_bound = size - 1,
            }
        }
        Ok(())
    }

    pub fn finding(self) -> SearchResult {
        let is_open = !self.open_sizes().is_empty();
        let solution = match self.solution {
            Some(solution) => solution,
            None if is_open => without_search(self.problem, self.candidates),
            None => Solution::peeled(self.candidates.required),
        };
        SearchResult {
            solution,
            upper_bound: self.upper_bound,
            conflict: if self.upper_bound < self.candidates.all().len() {
                self.candidates.all()
            } else {
                TeamSet::EMPTY
            },
        }
    }
}

/// A group built by adding each team that can pay alone against those before it.
fn without_search(problem: &Problem, candidates: Candidates) -> Solution {
    let poorest_first = candidates
        .optional
        .iter()
        .sorted_by_key(|&team| problem.budgets[team].amount);
    Solution::peeled(poorest_first.fold(candidates.required, |group, team| {
        if problem.pays_alone(team, group) {
            group.with(team)
        } else {
            group
        }
    }))
}
