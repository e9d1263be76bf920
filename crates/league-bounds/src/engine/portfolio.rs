//! The schedule of methods.
//!
//! The core falls into connected parts, which can't affect each other. No one method suits every
//! part, so they take turns, the quickest to start first, until the part is solved:
//!
//! 1. [Branch and bound](super::branch), for [`QUICK_WORK`].
//! 2. If [dynamic programming](super::dp) is known to fit in the caller's work: branch and bound
//!    for half of what that would take, then dynamic programming.
//! 3. Otherwise branch and bound for a small share of the work.
//! 4. On a dense part, branch and bound for all the work. On a sparse one, for half, and then
//!    [the linear program](super::lp). That also follows, sooner, if most of step 3's branching went
//!    on groups that only it can refute.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::branch::{Workspace, branch_and_bound};
use super::dp::Dp;
use super::lp::Model;
use super::part::Part;
use super::{Candidates, Clock, Problem, Solution, Stopped, TeamSet, WorkLimit};

/// Enough to solve most parts of real tables, and less than the other methods take to start.
const QUICK_WORK: u64 = 10_000;
/// The work is divided by this for the turn that shows how branching fares.
const SMALL_SHARE: u64 = 14;
/// And by this for branching that keeps calling the linear program, which seldom ends well.
const SHARE_BEFORE_LP: u64 = 4;

/// The methods in use. Tests turn some off, so that the others have to do the work. The linear
/// program can't be turned off, as it has the last word.
#[derive(Clone, Copy, Debug)]
pub struct Methods {
    pub local_search: bool,
    pub branching: bool,
    pub dp: bool,
}

impl Methods {
    /// Branching, dynamic programming and the linear program.
    #[cfg(test)]
    pub fn each_alone() -> [Self; 3] {
        [(true, false), (false, true), (false, false)].map(|(branching, dp)| Self {
            local_search: false,
            branching,
            dp,
        })
    }
}

impl Default for Methods {
    fn default() -> Self {
        Self {
            local_search: true,
            branching: true,
            dp: true,
        }
    }
}

/// What a search has shown.
#[derive(Default)]
pub struct SearchResult {
    /// A feasible group with every required team, or else the empty group. It may be smaller than
    /// any size that was asked for.
    pub solution: Solution,
    /// No larger group is feasible. Zero if the required teams are proved infeasible.
    pub upper_bound: usize,
    /// The teams that `upper_bound` rests on: it would stand if the others' budgets had no limit.
    pub conflict: TeamSet,
}

/// Solves problems on one graph. Making one allocates nothing.
pub struct Portfolio<'a> {
    clock: &'a Clock,
    methods: Methods,
    workspace: Option<Workspace>,
}

impl<'a> Portfolio<'a> {
    pub fn new(clock: &'a Clock, methods: Methods) -> Self {
        Self {
            clock,
            methods,
            workspace: None,
        }
    }

    /// Looks for the largest group, caring only for `sizes`: a smaller one is of no use, and a
    /// larger one no better. Each part may take about `work`; with none, only peeling is done.
    ///
    /// No candidate's budget may be negative.
    pub fn maximize(
        &mut self,
        problem: &Problem,
        candidates: Candidates,
        sizes: RangeInclusive<usize>,
        work: u64,
    ) -> SearchResult {
        let core = problem.core(candidates.all());
        let mut solution = Solution::peeled(candidates.all() - core);
        let (mut upper_bound, mut conflict) = (candidates.all().len(), TeamSet::EMPTY);
        // The largest part comes last, when it is known just what it has to make up.
        for teams in problem.graph.parts(core).sorted_by_key(|part| part.len()) {
            let least = sizes.start().saturating_sub(upper_bound - teams.len());
            let enough = sizes.end().saturating_sub(solution.group.len());
            let mut part = Part::new(problem, candidates.within(teams), least, enough);
            if work > 0 && !part.open_sizes().is_empty() && !self.clock.is_over() {
                // Being stopped leaves the part open, which its bounds already say.
                let _ = self.solve(&mut part, work);
            }
            if part.upper_bound < part.candidates.required.len() {
                return SearchResult {
                    conflict: teams,
                    ..SearchResult::default()
                };
            }
            if part.upper_bound < teams.len() {
                upper_bound -= teams.len() - part.upper_bound;
                conflict = conflict | teams;
            }
            solution.join(part.into_solution().unwrap_or_default());
        }
        if !candidates.required.is_within(solution.group) {
            solution = Solution::default();
        }
        SearchResult {
            solution,
            upper_bound,
            conflict,
        }
    }

    /// False only if no group of `size` is feasible. It looks for no solution, and so is quick.
    pub fn may_be_feasible(
        &mut self,
        problem: &Problem,
        candidates: Candidates,
        size: usize,
    ) -> bool {
        let mut part = Part::new(problem, candidates, size, size);
        part.is_relaxed = true;
        self.branch(&mut part, QUICK_WORK);
        part.upper_bound >= size
    }

    /// Whether branch and bound solves `part` within `work`.
    fn branch(&mut self, part: &mut Part, work: u64) -> bool {
        let new = || Workspace::new(part.problem.graph, self.methods.local_search);
        let workspace = self.workspace.get_or_insert_with(new);
        let mut limit = WorkLimit::new(self.clock, work);
        self.methods.branching && branch_and_bound(part, workspace, &mut limit).is_ok()
    }

    fn solve(&mut self, part: &mut Part, work: u64) -> Result<(), Stopped> {
        if self.branch(part, QUICK_WORK) {
            return Ok(());
        }
        if self.methods.dp
            && let Some(dp) = Dp::new(part.problem, part.candidates, work)
        {
            if dp.work / 2 <= QUICK_WORK || !self.branch(part, dp.work / 2) {
                part.settle(dp.solve(&mut WorkLimit::new(self.clock, u64::MAX))?);
            }
            return Ok(());
        }
        if self.branch(part, work / SMALL_SHARE) {
            return Ok(());
        }
        let needs_lp = !self.methods.branching || 2 * part.work_on_nogoods > work / SMALL_SHARE;
        if !needs_lp && part.is_dense() {
            self.branch(part, work);
        } else if !self.branch(part, work / if needs_lp { SHARE_BEFORE_LP } else { 2 }) {
            let mut solve = Model::new(part.problem, part.candidates).solver();
            let mut limit = WorkLimit::new(self.clock, work);
            while let Some(drops) = part.next_drops() {
                part.record(solve(drops, &mut limit)?);
            }
        }
        Ok(())
    }
}
