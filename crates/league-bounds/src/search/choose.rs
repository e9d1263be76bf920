//! Branch and bound on which teams to drop.
//!
//! Each node is bounded by [counting](super::counting). Its most promising completion is then
//! tried: either it pays, or it names culprits, one of whom has to go.

use super::counting::{Count, Focus};
use super::linear::Model;
use super::local::repair;

use super::{Choice, Effort, Plan, Puzzle, Set, Stopped, Tools};

/// A plan for a group that drops at most `spare` of the open teams, or `None` if there is none.
pub fn choose<const WORDS: usize>(
    puzzle: &Puzzle<WORDS>,
    choice: Choice<WORDS>,
    spare: usize,
    tools: &mut Tools<WORDS>,
    effort: &mut Effort,
) -> Result<Option<Plan<WORDS>>, Stopped> {
    let mut tree = Tree {
        puzzle,
        tools,
        effort,
        deferred: Vec::new(),
    };
    let root = Node {
        choice,
        spare,
        peeled: Set::EMPTY,
        focus: Focus::WIDE,
    };
    match tree.explore(root)? {
        None => tree.settle_deferred(),
        plan => Ok(plan),
    }
}

/// How many undecided groups may wait while an easier one is looked for.
const MOST_DEFERRED: usize = 2;

#[derive(Clone, Copy)]
struct Node<const WORDS: usize> {
    choice: Choice<WORDS>,
    spare: usize,
    /// Teams that are in the group at no cost to the rest.
    peeled: Set<WORDS>,
    focus: Focus<WORDS>,
}

impl<const WORDS: usize> Node<WORDS> {
    fn dropping(mut self, teams: Set<WORDS>) -> Self {
        self.choice.open = self.choice.open - teams;
        self.spare -= teams.len();
        self
    }

    fn keeping(mut self, teams: Set<WORDS>) -> Self {
        self.choice = self.choice.keeping(teams);
        self
    }
}

enum Trial<const WORDS: usize> {
    Paid(Plan<WORDS>),
    /// These teams of the group can't all pay.
    Short(Set<WORDS>),
    /// The group with this core is neither solved nor ruled out.
    Unknown(Set<WORDS>),
}

struct Tree<'a, 'b, const WORDS: usize> {
    puzzle: &'a Puzzle<'a, WORDS>,
    tools: &'a mut Tools<WORDS>,
    effort: &'a mut Effort<'b>,
    /// Whole groups that only the linear program can decide.
    deferred: Vec<Set<WORDS>>,
}

impl<const WORDS: usize> Tree<'_, '_, WORDS> {
    fn explore(&mut self, mut node: Node<WORDS>) -> Result<Option<Plan<WORDS>>, Stopped> {
        loop {
            let core = self.puzzle.core(node.choice.all());
            node.peeled = node.peeled | (node.choice.all() - core);
            node.choice = node.choice.within(core);
            self.effort.spend(20 * core.len())?;

            let Some(count) = self.count(node) else {
                return Ok(None);
            };
            if let Some(narrower) = narrowed(node, &count) {
                node = narrower;
                continue;
            }
            let group = core - count.likely_drops;
            let culprits = match self.attempt(group)? {
                Trial::Paid(mut plan) => {
                    plan.group = group | node.peeled;
                    return Ok(Some(plan));
                }
                Trial::Short(culprits) => {
                    if node.spare == 0 || culprits.is_within(node.choice.kept) {
                        return Ok(None);
                    }
                    node.focus = Focus::new(self.puzzle, group, culprits);
                    let Some(count) = self.count(node) else {
                        return Ok(None);
                    };
                    if let Some(narrower) = narrowed(node, &count) {
                        node = narrower;
                        continue;
                    }
                    culprits
                }
                Trial::Unknown(rest) if node.spare == 0 || rest.is_within(node.choice.kept) => {
                    return self.defer(group | node.peeled);
                }
                Trial::Unknown(rest) => rest,
            };

            let suspects = culprits & node.choice.open;
            let team = self
                .tools
                .counter
                .weakest(suspects)
                .or(suspects.first())
                .unwrap_or_default();
            if let Some(plan) = self.explore(node.dropping(Set::of(team)))? {
                return Ok(Some(plan));
            }
            node = node.keeping(self.stand_ins(node.choice, team));
        }
    }

    fn count(&mut self, node: Node<WORDS>) -> Option<Count<WORDS>> {
        self.tools
            .counter
            .count(self.puzzle, node.choice, node.spare, node.focus)
    }

    /// `team`, and the open teams that could take its place in any group.
    ///
    /// Once no group without `team` can pay, none without one of these can: swapping the two would
    /// give one.
    fn stand_ins(&self, choice: Choice<WORDS>, team: usize) -> Set<WORDS> {
        let Puzzle {
            graph,
            costs,
            allowances,
        } = self.puzzle;
        choice.open.filter(|other| {
            let lead = allowances[other].budget - allowances[team].budget;
            lead >= 0
                && lead
                    >= costs.whole * graph.matches_beyond(other, team, choice.all().without(team))
        })
    }

    fn attempt(&mut self, group: Set<WORDS>) -> Result<Trial<WORDS>, Stopped> {
        let core = self.puzzle.core(group);
        if core.is_empty() {
            return Ok(Trial::Paid(Plan::peeled(group)));
        }
        let overloaded = self.tools.flow.overloaded(self.puzzle, core);
        if !overloaded.is_empty() {
            return Ok(Trial::Short(overloaded));
        }
        if let Some(culprits) = self
            .tools
            .lessons
            .culprits(self.puzzle, core, self.effort)?
        {
            return Ok(Trial::Short(culprits));
        }
        if !self.tools.methods.local_search || self.tools.lessons.was_tried(core) {
            return Ok(Trial::Unknown(core));
        }

        Ok(
            match repair(&mut self.tools.ledger, self.puzzle, core, self.effort)? {
                Some(plan) => Trial::Paid(plan),
                None => {
                    self.tools.lessons.note_tried(core);
                    Trial::Unknown(core)
                }
            },
        )
    }

    fn defer(&mut self, group: Set<WORDS>) -> Result<Option<Plan<WORDS>>, Stopped> {
        self.deferred.push(group);
        if self.deferred.len() < MOST_DEFERRED {
            Ok(None)
        } else {
            self.settle_deferred()
        }
    }

    fn settle_deferred(&mut self) -> Result<Option<Plan<WORDS>>, Stopped> {
        for group in std::mem::take(&mut self.deferred) {
            let core = self.puzzle.core(group);
            if self
                .tools
                .lessons
                .culprits(self.puzzle, core, self.effort)?
                .is_some()
            {
                continue;
            }
            let model = Model::new(
                self.puzzle,
                Choice {
                    kept: core,
                    open: Set::EMPTY,
                },
            );
            let mut brancher = model.brancher();
            if let Some(plan) = model.solve(&mut brancher, 0, self.effort)? {
                return Ok(Some(Plan { group, ..plan }));
            }
            self.tools
                .lessons
                .note_refuted(self.puzzle, core, model.prices(&brancher));
        }
        Ok(None)
    }
}

/// `node` with the teams that `count` settles, if it settles any.
fn narrowed<const WORDS: usize>(node: Node<WORDS>, count: &Count<WORDS>) -> Option<Node<WORDS>> {
    let settled = count.must_keep | count.must_drop;
    (!settled.is_empty()).then(|| node.keeping(count.must_keep).dropping(count.must_drop))
}
