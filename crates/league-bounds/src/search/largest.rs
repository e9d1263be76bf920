//! The largest group, part by part and size by size.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::choose::choose;
use super::counting::Counter;
use super::flow::Flow;
use super::repair::Repair;
use super::{Choice, Clock, Effort, Graph, Methods, Plan, Puzzle, Stopped, Tools, linear};

/// What a search has shown.
pub struct Finding<const WORDS: usize> {
    /// A group that can pay. It may be smaller than any size that was asked for.
    pub plan: Plan<WORDS>,
    /// No larger group can pay.
    pub ceiling: usize,
}

pub struct Search<'a, const WORDS: usize> {
    clock: &'a Clock,
    tools: Tools<WORDS>,
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    pub fn new(graph: &Graph<WORDS>, clock: &'a Clock, methods: Methods) -> Self {
        let (flow, repair) = (Flow::new(graph), Repair::new(graph.teams()));
        Self {
            clock,
            tools: Tools {
                methods,
                counter: Counter::default(),
                flow,
                repair,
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
        mut work: u64,
    ) -> Finding<WORDS> {
        let teams = choice.all().len();
        let mut ceiling = teams;
        let least = *sizes.start().max(&(choice.kept.len() + 1));
        for size in (least..=teams.min(*sizes.end())).rev() {
            if work == 0 {
                break;
            }
            match self.decide(puzzle, choice, teams - size, work) {
                Ok(Some(plan)) => return Finding { plan, ceiling },
                Ok(None) => ceiling = size - 1,
                Err(Stopped) if self.clock.is_over() => break,
                // Smaller groups are easier to find, and one narrows the interval meanwhile.
                Err(Stopped) => work = work * 2 / 3,
            }
        }
        Finding {
            plan: without_search(puzzle, choice),
            ceiling,
        }
    }

    /// A plan that drops at most `spare` open teams, or `None` if there is none.
    fn decide(
        &mut self,
        puzzle: &Puzzle<WORDS>,
        choice: Choice<WORDS>,
        spare: usize,
        work: u64,
    ) -> Result<Option<Plan<WORDS>>, Stopped> {
        let effort = || Effort::new(self.clock, work);
        if self.tools.methods.choosing {
            let verdict = choose(puzzle, choice, spare, &mut self.tools, &mut effort());
            if verdict.is_ok()
                || spare == 0
                || puzzle.graph.pairs(choice.all()).count() > 5 * choice.all().len()
            {
                return verdict;
            }
        }
        linear::solve(puzzle, choice, spare, &mut effort())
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
