//! The largest group, part by part. Parts with no match between them can't affect each other.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::branch::choose;
use super::counting::Counter;
use super::dp::Sweep;
use super::flow::Flow;
use super::local::{Ledger, grow};
use super::lp::Model;
use super::nogoods::Nogoods;
use super::part::{Part, SearchResult};
use super::{
    Candidates, Clock, Graph, Methods, Problem, Solution, Stopped, TeamSet, Tools, WorkLimit,
};

/// Enough work to settle most parts of real tables, and less than the other methods take to start.
const GLANCE: u64 = 10_000;
/// With more pairs than this to a team, the linear program says little about whom to drop.
const SPARSE: usize = 5;

pub struct Portfolio<'a> {
    clock: &'a Clock,
    tools: Tools,
}

impl<'a> Portfolio<'a> {
    pub fn new(graph: &Graph, clock: &'a Clock, methods: Methods) -> Self {
        let (flow, ledger) = (Flow::new(graph), Ledger::new(graph.teams()));
        Self {
            clock,
            tools: Tools {
                methods,
                counter: Counter::default(),
                flow,
                ledger,
                nogoods: Nogoods::default(),
            },
        }
    }

    /// Looks for the largest group, caring only for `sizes`: a smaller one is of no use, and a
    /// larger one no better. Each step may take `work`; with none, only peeling is done.
    ///
    /// No team of `candidates` may have a negative budget, and at most one may be required.
    pub fn maximize(
        &mut self,
        problem: &Problem,
        candidates: Candidates,
        sizes: RangeInclusive<usize>,
        work: u64,
    ) -> SearchResult {
        let core = problem.core(candidates.all());
        let peeled = candidates.all() - core;
        let mut total = SearchResult {
            solution: Solution::peeled(peeled),
            upper_bound: peeled.len(),
            conflict: TeamSet::EMPTY,
        };
        let mut unsolved = core.len();
        // The largest part comes last, when it is known just what it has to make up.
        for part in problem.graph.parts(core).sorted_by_key(|part| part.len()) {
            unsolved -= part.len();
            let least = sizes.start().saturating_sub(total.upper_bound + unsolved);
            let enough = sizes.end().saturating_sub(total.solution.group.len());
            let finding =
                self.largest_of_part(problem, candidates.within(part), least..=enough, work);
            total.solution.join(finding.solution);
            total.upper_bound += finding.upper_bound;
            total.conflict = total.conflict | finding.conflict;
        }
        total
    }

    fn largest_of_part(
        &mut self,
        problem: &Problem,
        candidates: Candidates,
        sizes: RangeInclusive<usize>,
        work: u64,
    ) -> SearchResult {
        let mut part = Part::new(problem, candidates, sizes);
        if work > 0 && !self.clock.is_over() {
            self.try_each_method(&mut part, work);
        }
        part.finding()
    }

    /// No one method suits every part, so each gets a turn, the quickest to start first.
    fn try_each_method(&mut self, part: &mut Part, work: u64) {
        let (problem, candidates, methods) = (part.problem, part.candidates, self.tools.methods);
        self.tools.nogoods = Nogoods::default();
        if self.choose(part, GLANCE).is_ok() {
            return;
        }
        let sweep = methods
            .dp
            .then(|| Sweep::new(problem, candidates, work))
            .flatten();
        let share = sweep.as_ref().map_or(work / 12, |sweep| sweep.work() / 2);
        if share > GLANCE && self.choose(part, share).is_ok() {
            return;
        }
        if let Some(sweep) = sweep {
            // Its work is already known to be within the budget, so only the clock can stop it.
            if let Ok(solution) = sweep.run(problem, &mut WorkLimit::new(self.clock, u64::MAX)) {
                part.settle(solution);
            }
            return;
        }
        if methods.local_search {
            let (enough, mut work_limit) = (
                *part.open_sizes().end(),
                WorkLimit::new(self.clock, work / 16),
            );
            part.solution = Some(grow(
                &mut self.tools.ledger,
                problem,
                candidates,
                enough,
                &mut work_limit,
            ));
        }
        let is_sparse =
            problem.graph.pairs(candidates.all()).count() <= SPARSE * candidates.all().len();
        if self
            .choose(part, if is_sparse { work / 4 } else { work })
            .is_err()
            && (is_sparse || !methods.branching)
        {
            let (model, mut work_limit) = (
                Model::new(problem, candidates),
                WorkLimit::new(self.clock, work),
            );
            let mut brancher = model.brancher();
            // Being stopped leaves the part optional, which is all that the caller needs to know.
            let _ = part.descend(|spare| model.solve(&mut brancher, spare, &mut work_limit));
        }
    }

    fn choose(&mut self, part: &mut Part, work: u64) -> Result<(), Stopped> {
        if !self.tools.methods.branching {
            return Err(Stopped);
        }
        let (problem, candidates, mut work_limit) = (
            part.problem,
            part.candidates,
            WorkLimit::new(self.clock, work),
        );
        part.descend(|spare| choose(problem, candidates, spare, &mut self.tools, &mut work_limit))
    }
}
