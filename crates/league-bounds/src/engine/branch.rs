//! Branch and bound on which teams to drop.
//!
//! Each node is bounded by [counting](super::counting). Its most promising completion is then
//! tried: either it pays, or it names culprits, one of whom has to go.

use super::counting::{Count, Focus};
use super::local::repair;
use super::lp::Model;

use super::{Candidates, Problem, Solution, Stopped, TeamSet, Tools, WorkLimit};

/// A solution for a group that drops at most `spare` of the optional teams, or `None` if there is none.
pub fn choose(
    problem: &Problem,
    candidates: Candidates,
    spare: usize,
    tools: &mut Tools,
    work_limit: &mut WorkLimit,
) -> Result<Option<Solution>, Stopped> {
    let mut tree = Tree {
        problem,
        tools,
        work_limit,
        deferred: Vec::new(),
    };
    let root = Node {
        candidates,
        spare,
        peeled: TeamSet::EMPTY,
        focus: Focus::WIDE,
    };
    match tree.explore(root)? {
        None => tree.settle_deferred(),
        solution => Ok(solution),
    }
}

/// How many undecided groups may wait while an easier one is looked for.
const MOST_DEFERRED: usize = 2;

#[derive(Clone, Copy)]
struct Node {
    candidates: Candidates,
    spare: usize,
    /// Teams that are in the group at no cost to the rest.
    peeled: TeamSet,
    focus: Focus,
}

impl Node {
    fn dropping(mut self, teams: TeamSet) -> Self {
        self.candidates.optional = self.candidates.optional - teams;
        self.spare -= teams.len();
        self
    }

    fn keeping(mut self, teams: TeamSet) -> Self {
        self.candidates = self.candidates.keeping(teams);
        self
    }
}

enum Trial {
    Paid(Solution),
    /// These teams of the group can't all pay.
    Short(TeamSet),
    /// The group with this core is neither solved nor ruled out.
    Unknown(TeamSet),
}

struct Tree<'a, 'b> {
    problem: &'a Problem<'a>,
    tools: &'a mut Tools,
    work_limit: &'a mut WorkLimit<'b>,
    /// Whole groups that only the linear program can decide.
    deferred: Vec<TeamSet>,
}

impl Tree<'_, '_> {
    fn explore(&mut self, mut node: Node) -> Result<Option<Solution>, Stopped> {
        loop {
            let core = self.problem.core(node.candidates.all());
            node.peeled = node.peeled | (node.candidates.all() - core);
            node.candidates = node.candidates.within(core);
            self.work_limit.spend(20 * core.len())?;

            let Some(count) = self.count(node) else {
                return Ok(None);
            };
            if let Some(narrower) = narrowed(node, &count) {
                node = narrower;
                continue;
            }
            let group = core - count.likely_drops;
            let culprits = match self.attempt(group)? {
                Trial::Paid(mut solution) => {
                    solution.group = group | node.peeled;
                    return Ok(Some(solution));
                }
                Trial::Short(culprits) => {
                    if node.spare == 0 || culprits.is_within(node.candidates.required) {
                        return Ok(None);
                    }
                    node.focus = Focus::new(self.problem, group, culprits);
                    let Some(count) = self.count(node) else {
                        return Ok(None);
                    };
                    if let Some(narrower) = narrowed(node, &count) {
                        node = narrower;
                        continue;
                    }
                    culprits
                }
                Trial::Unknown(rest)
                    if node.spare == 0 || rest.is_within(node.candidates.required) =>
                {
                    return self.defer(group | node.peeled);
                }
                Trial::Unknown(rest) => rest,
            };

            let suspects = culprits & node.candidates.optional;
            let team = self
                .tools
                .counter
                .weakest(suspects)
                .or(suspects.first())
                .unwrap_or_default();
            if let Some(solution) = self.explore(node.dropping(TeamSet::of(team)))? {
                return Ok(Some(solution));
            }
            node = node.keeping(self.stand_ins(node.candidates, team));
        }
    }

    fn count(&mut self, node: Node) -> Option<Count> {
        self.tools
            .counter
            .count(self.problem, node.candidates, node.spare, node.focus)
    }

    /// `team`, and the optional teams that could take its place in any group.
    ///
    /// Once no group without `team` can pay, none without one of these can: swapping the two would
    /// give one.
    fn stand_ins(&self, candidates: Candidates, team: usize) -> TeamSet {
        let Problem {
            graph,
            costs,
            budgets,
        } = self.problem;
        candidates.optional.filter(|other| {
            let lead = budgets[other].amount - budgets[team].amount;
            lead >= 0
                && lead
                    >= costs.whole
                        * graph.matches_beyond(other, team, candidates.all().without(team))
        })
    }

    fn attempt(&mut self, group: TeamSet) -> Result<Trial, Stopped> {
        let core = self.problem.core(group);
        if core.is_empty() {
            return Ok(Trial::Paid(Solution::peeled(group)));
        }
        let overloaded = self.tools.flow.overloaded(self.problem, core);
        if !overloaded.is_empty() {
            return Ok(Trial::Short(overloaded));
        }
        if let Some(culprits) = self
            .tools
            .nogoods
            .culprits(self.problem, core, self.work_limit)?
        {
            return Ok(Trial::Short(culprits));
        }
        if !self.tools.methods.local_search || self.tools.nogoods.was_tried(core) {
            return Ok(Trial::Unknown(core));
        }

        Ok(
            match repair(&mut self.tools.ledger, self.problem, core, self.work_limit)? {
                Some(solution) => Trial::Paid(solution),
                None => {
                    self.tools.nogoods.note_tried(core);
                    Trial::Unknown(core)
                }
            },
        )
    }

    fn defer(&mut self, group: TeamSet) -> Result<Option<Solution>, Stopped> {
        self.deferred.push(group);
        if self.deferred.len() < MOST_DEFERRED {
            Ok(None)
        } else {
            self.settle_deferred()
        }
    }

    fn settle_deferred(&mut self) -> Result<Option<Solution>, Stopped> {
        for group in std::mem::take(&mut self.deferred) {
            let core = self.problem.core(group);
            if self
                .tools
                .nogoods
                .culprits(self.problem, core, self.work_limit)?
                .is_some()
            {
                continue;
            }
            let model = Model::new(
                self.problem,
                Candidates {
                    required: core,
                    optional: TeamSet::EMPTY,
                },
            );
            let mut brancher = model.brancher();
            if let Some(solution) = model.solve(&mut brancher, 0, self.work_limit)? {
                return Ok(Some(Solution { group, ..solution }));
            }
            self.tools
                .nogoods
                .note_refuted(self.problem, core, model.prices(&brancher));
        }
        Ok(None)
    }
}

/// `node` with the teams that `count` settles, if it settles any.
fn narrowed(node: Node, count: &Count) -> Option<Node> {
    let settled = count.must_keep | count.must_drop;
    (!settled.is_empty()).then(|| node.keeping(count.must_keep).dropping(count.must_drop))
}
