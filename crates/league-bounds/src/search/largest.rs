//! The largest group, part by part. Parts with no match between them can't affect each other.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::choose::choose;
use super::counting::Counter;
use super::flow::Flow;
use super::lessons::Lessons;
use super::linear::Model;
use super::local::{Ledger, grow};
use super::part::{Finding, Part};
use super::sweep::Sweep;
use super::{Choice, Clock, Effort, Graph, Methods, Plan, Puzzle, Stopped, Tools};

/// Enough work to settle most parts of real tables, and less than the other methods take to start.
const GLANCE: u64 = 10_000;
/// With more pairs than this to a team, the linear program says little about whom to drop.
const SPARSE: usize = 5;

pub struct Search<'a, const WORDS: usize> {
    clock: &'a Clock,
    tools: Tools<WORDS>,
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    pub fn new(graph: &Graph<WORDS>, clock: &'a Clock, methods: Methods) -> Self {
        let (flow, ledger) = (Flow::new(graph), Ledger::new(graph.teams()));
        Self {
            clock,
            tools: Tools {
                methods,
                counter: Counter::default(),
                flow,
                ledger,
                lessons: Lessons::default(),
            },
        }
    }

    /// Looks for the largest group, caring only for `sizes`: a smaller one is of no use, and a
    /// larger one no better. Each step may take `work`; with none, only peeling is done.
    ///
    /// No team of `choice` may have a negative budget, and at most one may be kept.
    pub fn largest(
        &mut self,
        puzzle: &Puzzle<WORDS>,
        choice: Choice<WORDS>,
        sizes: RangeInclusive<usize>,
        work: u64,
    ) -> Finding<WORDS> {
        let core = puzzle.core(choice.all());
        let peeled = choice.all() - core;
        let mut total = Finding {
            plan: Plan::peeled(peeled),
            ceiling: peeled.len(),
        };
        let mut unsolved = core.len();
        // The largest part comes last, when it is known just what it has to make up.
        for part in puzzle.graph.parts(core).sorted_by_key(|part| part.len()) {
            unsolved -= part.len();
            let least = sizes.start().saturating_sub(total.ceiling + unsolved);
            let enough = sizes.end().saturating_sub(total.plan.group.len());
            let finding = self.largest_of_part(puzzle, choice.within(part), least..=enough, work);
            total.plan.join(finding.plan);
            total.ceiling += finding.ceiling;
        }
        total
    }

    fn largest_of_part(
        &mut self,
        puzzle: &Puzzle<WORDS>,
        choice: Choice<WORDS>,
        sizes: RangeInclusive<usize>,
        work: u64,
    ) -> Finding<WORDS> {
        let mut part = Part::new(puzzle, choice, sizes);
        if work > 0 && !self.clock.is_over() {
            self.try_each_method(&mut part, work);
        }
        part.finding()
    }

    /// No one method suits every part, so each gets a turn, the quickest to start first.
    fn try_each_method(&mut self, part: &mut Part<WORDS>, work: u64) {
        let (puzzle, choice, methods) = (part.puzzle, part.choice, self.tools.methods);
        self.tools.lessons = Lessons::default();
        if self.choose(part, GLANCE).is_ok() {
            return;
        }
        let sweep = methods
            .sweeping
            .then(|| Sweep::new(puzzle, choice, work))
            .flatten();
        let share = sweep.as_ref().map_or(work / 12, |sweep| sweep.work() / 2);
        if share > GLANCE && self.choose(part, share).is_ok() {
            return;
        }
        if let Some(sweep) = sweep {
            // Its work is already known to be within the allowance, so only the clock can stop it.
            if let Ok(plan) = sweep.run(puzzle, &mut Effort::new(self.clock, u64::MAX)) {
                part.settle(plan);
            }
            return;
        }
        if methods.local_search {
            let (enough, mut effort) =
                (*part.open_sizes().end(), Effort::new(self.clock, work / 16));
            part.plan = Some(grow(
                &mut self.tools.ledger,
                puzzle,
                choice,
                enough,
                &mut effort,
            ));
        }
        let is_sparse = puzzle.graph.pairs(choice.all()).count() <= SPARSE * choice.all().len();
        if self
            .choose(part, if is_sparse { work / 4 } else { work })
            .is_err()
            && (is_sparse || !methods.choosing)
        {
            let (model, mut effort) = (Model::new(puzzle, choice), Effort::new(self.clock, work));
            let mut brancher = model.brancher();
            // Being stopped leaves the part open, which is all that the caller needs to know.
            let _ = part.descend(|spare| model.solve(&mut brancher, spare, &mut effort));
        }
    }

    fn choose(&mut self, part: &mut Part<WORDS>, work: u64) -> Result<(), Stopped> {
        if !self.tools.methods.choosing {
            return Err(Stopped);
        }
        let (puzzle, choice, mut effort) =
            (part.puzzle, part.choice, Effort::new(self.clock, work));
        part.descend(|spare| choose(puzzle, choice, spare, &mut self.tools, &mut effort))
    }
}
