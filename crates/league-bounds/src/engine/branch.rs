//! Branch and bound on which teams to drop.
//!
//! Each node is bounded by [counting](super::counting), and in a long search by a
//! [convex relaxation](super::convex). Its most promising group is then checked: either that is
//! feasible, or the check names a conflict, and the node is bounded again with the focus on that.

use fastrand::Rng;

use super::convex::Shift;
use super::counting::{Counter, Deductions, Focus};
use super::flow::Flow;
use super::local::repair;
use super::lp::Model;
use super::part::Part;
use super::{Candidates, Graph, Problem, Solution, Stopped, TeamSet, WorkLimit};

/// The work that a node takes for each of its teams.
const NODE_WORK: usize = 20;
/// A node is hard after this much work, if it takes and drops this many teams; with fewer, counting
/// is nearly exact. Only then is the convex bound worth twice the time of the rest of a node.
const HARD_AFTER: u64 = 20_000;
const HARD_FROM: usize = 3;

/// Memory that is reused by all the problems on one graph.
pub struct Workspace {
    counter: Counter,
    flow: Flow,
    /// For local search. `None` if that is turned off.
    random: Option<Rng>,
}

impl Workspace {
    pub fn new(graph: &Graph, local_search: bool) -> Self {
        Self {
            counter: Counter::default(),
            flow: Flow::new(graph),
            random: local_search.then(|| Rng::with_seed(0)),
        }
    }
}

/// Solves `part`, unless it is stopped.
pub fn branch_and_bound(
    part: &mut Part,
    workspace: &mut Workspace,
    limit: &mut WorkLimit,
) -> Result<(), Stopped> {
    let mut tree = Tree {
        problem: part.problem,
        is_dense: part.is_dense(),
        part,
        workspace,
        limit,
    };
    while let Some(drops) = tree.part.next_drops() {
        let found = tree.explore(tree.part.candidates, drops, None)?;
        tree.part.record(found);
    }
    Ok(())
}

enum Check {
    Feasible(Solution),
    /// An infeasible subset of the group.
    Conflict(TeamSet),
}

struct Tree<'a, 'b, 'c> {
    problem: &'c Problem<'c>,
    part: &'a mut Part<'c>,
    workspace: &'a mut Workspace,
    limit: &'a mut WorkLimit<'b>,
    is_dense: bool,
}

impl Tree<'_, '_, '_> {
    /// A feasible group that leaves out at most `drops` of the optional teams, if there is one.
    fn explore(
        &mut self,
        mut node: Candidates,
        mut drops: usize,
        mut shift: Option<Shift>,
    ) -> Result<Option<Solution>, Stopped> {
        let mut peeled = TeamSet::EMPTY;
        loop {
            let core = self.problem.core(node.all());
            (peeled, node) = (peeled | (node.all() - core), node.within(core));
            self.limit.spend(NODE_WORK * core.len())?;
            let Some(mut found) = self.bound(node, drops, &mut shift)? else {
                return Ok(None);
            };
            if found.fixes_none() {
                let group = core - found.likely_drops;
                let focus = match self.check(node.within(group))? {
                    Check::Feasible(mut solution) => {
                        solution.group = group | peeled;
                        return Ok(Some(solution));
                    }
                    Check::Conflict(teams) if drops == 0 || teams.is_within(node.required) => {
                        return Ok(None);
                    }
                    Check::Conflict(teams) => Focus::new(self.problem, group, teams),
                };
                match self.count(node, drops, focus) {
                    Some(refocused) => found = refocused,
                    None => return Ok(None),
                }
            }
            if found.fixes_none() {
                let team = self.branching_team(node, drops);
                if let Some(mut solution) =
                    self.explore(node.within(core.without(team)), drops - 1, shift)?
                {
                    solution.group = solution.group | peeled;
                    return Ok(Some(solution));
                }
                found.must_keep = self.dominators(node, team);
            }
            node = node
                .requiring(found.must_keep)
                .within(core - found.must_drop);
            drops -= found.must_drop.len();
        }
    }

    fn count(&mut self, node: Candidates, drops: usize, focus: Focus) -> Option<Deductions> {
        (self.workspace.counter).bound(self.problem, node, drops, focus)
    }

    /// The bound with no focus. `None` if it refutes the node.
    fn bound(
        &mut self,
        node: Candidates,
        drops: usize,
        shift: &mut Option<Shift>,
    ) -> Result<Option<Deductions>, Stopped> {
        let (problem, taken) = (self.problem, node.optional.len().saturating_sub(drops));
        let found = self.count(node, drops, Focus::default());
        if !(self.is_hard(node, drops) && found.as_ref().is_some_and(Deductions::fixes_none)) {
            return Ok(found);
        }
        let shift = shift.get_or_insert_with(|| Shift::new(problem.graph, node.optional));
        Ok(shift.bound(problem, node, taken, self.limit)?.deduce(drops))
    }

    fn is_hard(&self, node: Candidates, drops: usize) -> bool {
        self.limit.spent() > HARD_AFTER
            && drops >= HARD_FROM
            && node.optional.len() >= drops + HARD_FROM
    }

    /// The team that counting would drop first. But a hard node of a dense graph takes the team that
    /// most meets those already required: once one conference is decided, counting is exact for the
    /// other.
    fn branching_team(&self, node: Candidates, drops: usize) -> usize {
        let Problem { graph, budgets, .. } = self.problem;
        let rank = |&team: &usize| (graph.matches(team, node.required), -budgets[team].amount);
        let closest = (self.is_dense && self.is_hard(node, drops))
            .then(|| node.optional.iter().max_by_key(rank));
        closest
            .flatten()
            .unwrap_or(self.workspace.counter.weakest())
    }

    /// `team`, and the optional teams that could take its place in any group.
    ///
    /// Once no group without `team` is feasible, none without one of these is: swapping the two
    /// would give one.
    fn dominators(&self, node: Candidates, team: usize) -> TeamSet {
        let others = node.all().without(team);
        let dominates = |other| self.problem.can_replace(other, team, others);
        node.optional.filter(dominates).with(team)
    }

    /// Decides one group, by the cheapest test that can.
    fn check(&mut self, group: Candidates) -> Result<Check, Stopped> {
        let (problem, core) = (self.problem, self.problem.core(group.all()));
        if core.is_empty() {
            return Ok(Check::Feasible(Solution::default()));
        }
        let overloaded = self.workspace.flow.overloaded(problem, group.within(core));
        if let Some(teams) = overloaded.or_else(|| self.part.nogood_within(core)) {
            return Ok(Check::Conflict(teams));
        }
        if self.part.is_relaxed {
            return Ok(Check::Feasible(Solution::default()));
        }
        let before = self.limit.spent();
        if let Some(random) = &mut self.workspace.random
            && let Some(solution) = repair(problem, core, random, self.limit)?
        {
            return Ok(Check::Feasible(solution));
        }
        let model = Model::new(problem, Candidates::new(core, TeamSet::EMPTY));
        if let Some(solution) = model.solver()(0, self.limit)? {
            return Ok(Check::Feasible(solution));
        }
        self.part.add_nogood(core, self.limit.spent() - before);
        Ok(Check::Conflict(core))
    }
}
