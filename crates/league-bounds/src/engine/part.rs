//! The bounds on the largest group of one connected part, as the methods narrow them.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{Candidates, Problem, Solution, TeamSet};

/// With more opponents than this for the average team, the linear program drops a fraction of
/// every team, and so bounds little.
const DENSE: usize = 10;
/// The nogoods that a group is checked against. More would save few calls of the linear program.
const MOST_NOGOODS: usize = 24;

pub struct Part<'a> {
    pub problem: &'a Problem<'a>,
    pub candidates: Candidates,
    /// The sizes that the caller cares for.
    sizes: RangeInclusive<usize>,
    /// The largest group found that has every required team.
    incumbent: Option<Solution>,
    pub upper_bound: usize,
    /// Whether a group that passes the flow is taken as feasible. Then only `upper_bound` is proved.
    pub is_relaxed: bool,
    /// The groups that the linear program has refuted, the latest last.
    nogoods: Vec<TeamSet>,
    /// The work that it took to refute them all.
    pub work_on_nogoods: u64,
}

impl<'a> Part<'a> {
    pub fn new(problem: &'a Problem, candidates: Candidates, least: usize, enough: usize) -> Self {
        let required = candidates.required;
        Self {
            problem,
            candidates,
            sizes: least.max(required.len())..=enough.max(required.len()),
            incumbent: (problem.core(required).is_empty()).then(|| Solution::peeled(required)),
            upper_bound: candidates.all().len(),
            is_relaxed: false,
            nogoods: Vec::new(),
            work_on_nogoods: 0,
        }
    }

    pub fn is_dense(&self) -> bool {
        let teams = self.candidates.all();
        let degree = |team| (self.problem.graph.opponents(team) & teams).len();
        teams.iter().map(degree).sum::<usize>() > DENSE * teams.len()
    }

    /// The sizes that are wanted, and neither found nor ruled out.
    pub fn open_sizes(&self) -> RangeInclusive<usize> {
        let next = (self.incumbent.as_ref()).map_or(0, |best| best.group.len() + 1);
        next.max(*self.sizes.start())..=self.upper_bound.min(*self.sizes.end())
    }

    /// Takes a largest group, or `None` if the required teams are infeasible.
    pub fn settle(&mut self, optimum: Option<Solution>) {
        self.upper_bound = optimum.as_ref().map_or(0, |solution| solution.group.len());
        self.incumbent = optimum;
    }

    /// Sizes are tried from the largest down. This is how many teams the next one leaves out.
    pub fn next_drops(&self) -> Option<usize> {
        Some(self.candidates.all().len() - self.open_sizes().next_back()?)
    }

    /// Takes a group of that size or more, or `None` if there is none.
    pub fn record(&mut self, found: Option<Solution>) {
        match found {
            None => self.upper_bound = self.open_sizes().end() - 1,
            solution => self.incumbent = solution,
        }
    }

    pub fn add_nogood(&mut self, group: TeamSet, work: u64) {
        self.nogoods.push(group);
        self.work_on_nogoods += work;
    }

    /// A subset of `group` that is known to be infeasible.
    pub fn nogood_within(&self, group: TeamSet) -> Option<TeamSet> {
        let mut latest = self.nogoods.iter().rev().take(MOST_NOGOODS).copied();
        latest.find(|refuted| refuted.is_within(group))
    }

    /// The incumbent. If the search was cut short, teams that can pay alone are added to it.
    pub fn into_solution(self) -> Option<Solution> {
        let is_open = !self.open_sizes().is_empty();
        let mut solution = self.incumbent?;
        if is_open {
            let others = (self.candidates.optional - solution.group).iter();
            for team in others.sorted_by_key(|&team| self.problem.budgets[team].amount) {
                let can_join = self.problem.pays_alone(team, solution.group);
                solution.group.set(team, can_join);
            }
        }
        Some(solution)
    }
}
