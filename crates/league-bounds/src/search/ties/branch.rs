//! Branch and bound over who ends level with a team, and over those teams' outcomes.
//!
//! Each node asks for results on points alone, counting every level rival whose tie is not known to
//! be lost. If scores can be found for those results, they are a witness. If not, the node learns
//! what it can, or branches on what went wrong.

use itertools::{Itertools, chain};

use super::attempt::Attempt;
use super::node::Node;
use super::{local, program};
use crate::answer::Doubt;
use crate::engine::{Stopped, TeamSet, WorkLimit};
use crate::model::{Outcome, Outcomes};
use crate::ranking::TieBreak;
use crate::search::relaxation::Relaxation;
use crate::search::schedule::first_disallowed;
use crate::search::target::Target;
use crate::search::verdict::Verdict;
use crate::search::witness::Witness;

/// The work counted for a node, for each team and each open match.
const NODE_WORK: usize = 20;
/// The most work for a witness that needs no tie-break, which is only easier to read.
const PLAINER_WORK: u64 = 100_000;
/// The work for each open match that local search gets before any branching. It finds most witnesses.
const QUICK_WORK: u64 = 300;
/// The most restarts of a mini-league that the integer program follows. More seldom matter.
const MOST_RESTARTS: usize = 2;

/// Whether `target` can be met within the domains of `root`.
pub fn search(root: &mut Relaxation, target: &Target, prefers_points: bool, work: u64) -> Verdict {
    let (context, extreme) = (root.context, root.extreme);
    let attempt = Attempt {
        context,
        extreme,
        target,
        assumed: root.domains,
    };
    let hopeful = target.on_points(attempt.may_win_ties());
    let verdict = root.solve_exactly(target.team, &hopeful, work);
    verdict.and_then(|outcomes| {
        if let Some(witness) = attempt.on_points(&outcomes) {
            return Verdict::Witness(witness);
        }
        let (safe, little) = (target.on_points(false), work.min(PLAINER_WORK));
        if prefers_points
            && context.rule.wins_every_tie(extreme).is_none()
            && attempt.is_plain()
            && let Verdict::Witness(outcomes) = root.solve_exactly(target.team, &safe, little)
            && let Some(witness) = attempt.on_points(&outcomes)
        {
            return Verdict::Witness(witness);
        }
        let can_reach = |rival| attempt.load_span(rival, attempt.assumed).1 >= target.load;
        match search_ties(attempt, root, outcomes, work) {
            Ok(Some(witness)) => Verdict::Witness(witness),
            Ok(None) => Verdict::Refutation(attempt.rivals().filter(can_reach)),
            Err(Stopped) => Verdict::Unknown(Doubt::Stopped),
        }
    })
}

/// A witness, if there is one. It starts from `outcomes`, which would be one if every tie were won.
fn search_ties(
    attempt: Attempt,
    root: &mut Relaxation,
    mut outcomes: Vec<Outcome>,
    work: u64,
) -> Result<Option<Witness>, Stopped> {
    let (context, target) = (attempt.context, attempt.target);
    let mut node = Node::root(attempt);
    // If goal difference comes first, a free match that the team pays whole for can have any
    // margin, and so win every tie.
    if context.rule.criteria().first() == Some(&TieBreak::GoalDifference) && attempt.is_plain() {
        match root.solve_with_wholes(target.team, 1, &target.on_points(true), work) {
            Verdict::Witness(found) => outcomes = found,
            Verdict::Refutation(_) => node.forbid_own_wholes(),
            Verdict::Unknown(_) => {}
        }
    }
    let mut limit = WorkLimit::new(context.clock, work);
    if let Some(witness) = attempt.witness(&outcomes, &mut limit)? {
        return Ok(Some(witness));
    }
    if !node.propagate() {
        return Ok(None);
    }
    let quick = QUICK_WORK * context.open.len() as u64;
    if let Some(witness) = local::search(&node, &outcomes, quick.min(work)) {
        return Ok(Some(witness));
    }
    node.limit_lost_ties(root);
    let mut search = TieSearch {
        attempt,
        work,
        limit,
        first: program::first_criterion(attempt, root),
        joint: Vec::new(),
        outcomes,
    };
    // Branching mostly runs out where a witness exists but needs many level teams.
    search.branch(node.clone()).or_else(|Stopped| {
        let witness = local::search(&node, &search.outcomes, work);
        witness.map(Some).ok_or(Stopped)
    })
}

struct TieSearch<'a> {
    attempt: Attempt<'a>,
    /// For each call of the engine.
    work: u64,
    /// For the search as a whole.
    limit: WorkLimit<'a>,
    /// The first criterion, if the integer program can follow it.
    first: Option<TieBreak>,
    /// Sets of rivals whose leads the integer program is to bound in sum.
    joint: Vec<TeamSet>,
    /// The last results tried. They are no witness, but are a place to start.
    outcomes: Vec<Outcome>,
}

impl<'a> TieSearch<'a> {
    fn branch(&mut self, root: Node<'a>) -> Result<Option<Witness>, Stopped> {
        let mut stack = vec![root];
        while let Some(mut node) = stack.pop() {
            let Some(outcomes) = self.relax(&mut node)? else {
                continue;
            };
            self.outcomes = outcomes;
            if let Some(witness) = self.attempt.witness(&self.outcomes, &mut self.limit)? {
                return Ok(Some(witness));
            } else if self.learn_joint_leads() {
                stack.push(node);
            } else {
                stack.extend(self.children(&node).into_iter().rev());
            }
        }
        Ok(None)
    }

    /// Outcomes that solve the node's relaxation, or `None` if it is refuted.
    fn relax(&mut self, node: &mut Node) -> Result<Option<Vec<Outcome>>, Stopped> {
        let (attempt, context) = (self.attempt, self.attempt.context);
        let size = context.points.len().pow(2) / 4 + context.open.len();
        self.limit.spend(NODE_WORK * size)?;
        if !node.propagate() {
            return Ok(None);
        }
        let schedule = context.schedule_under(&node.domains);
        let relaxation = &mut Relaxation::new(context, &schedule, &node.domains, attempt.extreme);
        if let Some(first) = self.first {
            let (joint, start) = (&self.joint, &self.outcomes);
            return program::solve(node, relaxation, first, joint, start, &mut self.limit);
        }
        match relaxation.solve_exactly(attempt.target.team, &node.demand(), self.work) {
            Verdict::Witness(outcomes) => Ok(Some(outcomes)),
            Verdict::Refutation(_) => Ok(None),
            Verdict::Unknown(_) => Err(Stopped),
        }
    }

    /// Under goal difference, a level rival that loses can pass any number of goals to the winner.
    /// So what counts is the sum over a set of them that loses to no other team. True if the last
    /// results have such a set that is new.
    fn learn_joint_leads(&mut self) -> bool {
        let (attempt, context, known) = (self.attempt, self.attempt.context, self.joint.len());
        if self.first != Some(TieBreak::GoalDifference) {
            return false;
        }
        let outcomes = &self.outcomes;
        let (level, _) = attempt.level_in(&attempt.loads(outcomes));
        let takers = |rival: usize| {
            let tie = attempt.tie(attempt.assumed, rival);
            let passes = move |&&index: &&usize| tie.first_terms(index, outcomes[index])[2] > 0;
            let lost = context.open_of(rival).iter().filter(passes);
            lost.map(move |&index| context.open[index].opponent(rival))
        };
        let reached = |rival: usize| {
            let grow = |&set: &TeamSet| {
                let more: TeamSet = (set & level).iter().flat_map(takers).collect();
                (!more.is_within(set)).then_some(set | more)
            };
            std::iter::successors(Some(TeamSet::of(rival)), grow).last()
        };
        let reaches = level.iter().filter_map(reached);
        let closed = reaches.filter(|set| set.is_within(level)).collect_vec();
        // Sets that share a team share its room, too.
        let joined = |&set: &TeamSet| {
            let overlapping = closed.iter().filter(|&&other| !(set & other).is_empty());
            overlapping.fold(set, |all, &other| all | other)
        };
        for set in closed.iter().copied().chain(closed.iter().map(joined)) {
            if set.len() > 1 && !self.joint.contains(&set) {
                self.joint.push(set);
            }
        }
        self.joint.len() > known
    }

    /// The nodes that take the place of `node`, in the order to try them, when the last results solve
    /// its relaxation but are no witness. An only child is the same node with something learnt.
    fn children(&self, node: &Node<'a>) -> Vec<Node<'a>> {
        let (attempt, outcomes) = (self.attempt, &self.outcomes);
        if let Some(index) = first_disallowed(attempt.assumed, outcomes) {
            return self.on_match(node, index).expect("the match is free");
        }
        if attempt.target.is_exact {
            return (self.on_first_match(node, attempt.rivals())).unwrap_or_default();
        }
        let (level, wanted) = attempt.level_in(&attempt.loads(outcomes));
        let relied_on =
            (((level & node.maybe) | node.level) & attempt.target.counted) - node.unbeatable;
        let lost = relied_on.filter(|rival| !node.can_beat(rival, 0));
        if !lost.is_empty() {
            return vec![node.child(|node| node.unbeatable = node.unbeatable | lost)];
        }

        let culprits = attempt.lost_in(outcomes, relied_on);
        if !culprits.is_empty() && (1..MOST_RESTARTS).contains(&node.restarts) {
            return vec![node.child(|node| node.restarts += 1)];
        }
        let undecided = culprits - node.must_lead - node.must_tie;
        if let Some(rival) = undecided.first().filter(|_| self.first.is_some()) {
            return on_lead(node, rival);
        }

        // Who is level is fixed first, then the matches. A rival whose tie is lost whatever the
        // scores comes before the others, since its own matches may be enough to refute the node.
        let has_mini_league = attempt.has_mini_league();
        let bearing = if has_mini_league { level } else { relied_on };
        if let Some(children) = on_level(node, culprits).or_else(|| on_level(node, bearing)) {
            return children;
        }
        // Who starts again is known only once the first mini-league and its results are fixed.
        if attempt.restarts_after_first()
            && let Some(children) =
                on_level(node, node.maybe).or_else(|| self.on_first_match(node, node.level))
        {
            return children;
        }
        let teams = culprits.first().map_or(node.level | bearing, TeamSet::of);
        let children = (self.on_first_match(node, teams))
            .or_else(|| on_level(node, node.maybe).filter(|_| has_mini_league && wanted > 0))
            .or_else(|| self.on_first_match(node, node.level | bearing));
        // All that bears on the ties is fixed, so the failure proves that `wanted` can't be won at once.
        children.unwrap_or_else(|| match wanted {
            0 => Vec::new(),
            _ => vec![node.child(|node| node.joint_bound = (node.level, wanted - 1))],
        })
    }

    /// Branches on the first match that allows it, of the target's team or else of `teams`.
    fn on_first_match(&self, node: &Node<'a>, teams: TeamSet) -> Option<Vec<Node<'a>>> {
        let teams = chain([self.attempt.target.team], teams);
        let free = teams.flat_map(|team| self.attempt.context.free_of(team, &node.domains));
        // The matches of a mini-league come first, since they may settle it alone.
        let mut free = free.sorted_by_key(|&index| !node.is_in_mini_league(index));
        free.find_map(|index| self.on_match(node, index))
    }

    /// Branches on the parts of a match's domain that the criteria can tell apart, if there are
    /// several. They go by its winner, and within a mini-league by its points. Only the program keeps
    /// to a part of several outcomes, so without it each outcome is a part.
    fn on_match(&self, node: &Node<'a>, index: usize) -> Option<Vec<Node<'a>>> {
        let (scoring, domain) = (&self.attempt.context.league.scoring, node.domains[index]);
        let is_inside = node.is_in_mini_league(index);
        let kind = |&outcome: &Outcome| {
            let points = is_inside.then(|| scoring.points(outcome));
            (
                outcome.winner(),
                points,
                self.first.is_none().then_some(outcome),
            )
        };
        let part = |first| Outcomes::from_iter(domain.iter().filter(|it| kind(it) == kind(&first)));
        // The part that has just failed is tried last.
        let parts = domain.iter().unique_by(kind).map(part);
        let parts = parts.sorted_by_key(|part| part.contains(self.outcomes[index]));
        let child = |part| node.child(|node| node.domains[index] = part);
        (parts.len() > 1).then(|| parts.map(child).collect())
    }
}

/// Branches on whether the first undecided one of `rivals` is level.
fn on_level<'a>(node: &Node<'a>, rivals: TeamSet) -> Option<Vec<Node<'a>>> {
    let rival = (rivals & node.maybe).first()?;
    let child = |is_level| node.child(|node| node.decide(rival, is_level));
    Some(vec![child(false), child(true)])
}

/// Branches on whether `rival` is beaten although it is equal on the first criterion.
fn on_lead<'a>(node: &Node<'a>, rival: usize) -> Vec<Node<'a>> {
    let least_restarts = usize::from(node.attempt.restarts_after_first());
    let equal = node.child(|node| {
        node.decide(rival, true);
        node.must_tie.insert(rival);
        node.restarts = node.restarts.max(least_restarts);
    });
    vec![node.child(|node| node.must_lead.insert(rival)), equal]
}
