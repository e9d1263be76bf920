//! Branch and bound over who ends level with a team, and over those teams' outcomes.
//!
//! Each node asks for results on points alone, counting every level rival whose tie is not known to
//! be lost. If scores can be found for those results, they are a witness. If not, the node learns
//! what it can, or branches on what went wrong.

use itertools::Itertools;

use super::bound::{Members, Tie};
use super::scores;
use crate::engine::{Stopped, TeamSet, WorkLimit};
use crate::query::Context;
use crate::query::decide::{Target, Verdict};
use crate::query::relaxation::{Demand, Relaxation, Schedule};
use crate::query::witness::{Slack, UNLIMITED, Witness};
use crate::{Doubt, Extreme, Outcome, Outcomes};

/// The work counted for a node, beside that for each open match.
const NODE_WORK: usize = 2000;

/// Whether `target` can be met within the domains of `root`.
pub fn search(root: &mut Relaxation, target: &Target, prefers_points: bool, work: u64) -> Verdict {
    let (context, extreme) = (root.context, root.extreme);
    let mut search = Search {
        context,
        extreme,
        target,
        assumed: root.domains,
        has_mini_league: context.rule.runs().any(|run| run.is_head_to_head()),
        work,
        limit: WorkLimit::new(context.clock, work),
    };
    let wins_every_tie = context.rule.wins_every_tie(extreme);
    let hopeful = target.on_points(wins_every_tie != Some(false) || target.is_exact);
    root.solve_exactly(target.team, &hopeful, work)
        .and_then(|outcomes| {
            let mut witness = search.on_points(&outcomes);
            if witness.is_none()
                && prefers_points
                && wins_every_tie.is_none()
                && search.can_do_with_points()
                && let Verdict::Witness(outcomes) =
                    root.solve_exactly(target.team, &target.on_points(false), work)
            {
                witness = search.on_points(&outcomes);
            }
            witness.map_or_else(|| search.run(outcomes), Verdict::Witness)
        })
}

#[derive(Clone)]
struct Node {
    domains: Vec<Outcomes>,
    /// The teams that end on the load, the target's own among them.
    level: TeamSet,
    /// Rivals that don't.
    apart: TeamSet,
    /// Rivals that are not behind if they are level.
    unbeatable: TeamSet,
    /// Level rivals, and the most of them that can be behind at once.
    joint_bound: (TeamSet, usize),
}

/// What to do with a node whose results are no witness.
enum Step {
    /// Ask again, with what has been learnt.
    Retry,
    Close,
    /// Branch on whether a rival is level, with the answer to try first.
    Level(usize, bool),
    /// Branch on a match, with its outcomes in the order to try them.
    Match(usize, Vec<Outcome>),
}

struct Search<'a> {
    context: &'a Context<'a>,
    extreme: Extreme,
    target: &'a Target,
    assumed: &'a [Outcomes],
    has_mini_league: bool,
    /// For each call of the engine.
    work: u64,
    /// For the search as a whole.
    limit: WorkLimit<'a>,
}

impl Search<'_> {
    fn run(&mut self, hopeful: Vec<Outcome>) -> Verdict {
        let target = self.target;
        let root = Node {
            domains: self.assumed.to_vec(),
            level: target.level_with.into_iter().chain([target.team]).collect(),
            apart: TeamSet::EMPTY,
            unbeatable: TeamSet::EMPTY,
            joint_bound: (TeamSet::EMPTY, 0),
        };
        match self.explore(root, hopeful) {
            Ok(Some(witness)) => Verdict::Witness(witness),
            Ok(None) => Verdict::Refutation(self.context.rivals(target.team).filter(|rival| {
                self.context.load_span(self.extreme, rival, self.assumed).1 >= target.load
            })),
            Err(Stopped) => Verdict::Unknown(Doubt::Stopped),
        }
    }

    fn explore(&mut self, root: Node, hopeful: Vec<Outcome>) -> Result<Option<Witness>, Stopped> {
        if let Some(witness) = self.witness(&hopeful)? {
            return Ok(Some(witness));
        }
        // Each node comes with its parent's results, which are no witness but may still fit it.
        let mut pending = vec![(root, hopeful)];
        while let Some((mut node, mut outcomes)) = pending.pop() {
            self.limit.spend(NODE_WORK + 20 * outcomes.len())?;
            if !self.propagate(&mut node) {
                continue;
            }
            if !self.fits(&node, &outcomes) {
                let Some(found) = self.relax(&node)? else {
                    continue;
                };
                if let Some(witness) = self.witness(&found)? {
                    return Ok(Some(witness));
                }
                outcomes = found;
            }
            let children = match self.next_step(&mut node, &outcomes) {
                Step::Retry => vec![node],
                Step::Close => Vec::new(),
                Step::Level(rival, first) => Vec::from([first, !first].map(|is_level| {
                    let mut child = node.clone();
                    child.level.set(rival, is_level);
                    child.apart.set(rival, !is_level);
                    child
                })),
                Step::Match(index, order) => Vec::from_iter(order.into_iter().map(|outcome| {
                    let mut child = node.clone();
                    child.domains[index] = outcome.into();
                    child
                })),
            };
            pending.extend(
                children
                    .into_iter()
                    .rev()
                    .map(|child| (child, outcomes.clone())),
            );
        }
        Ok(None)
    }

    /// Removes the outcomes that would take a level team off the load, and sets apart the rivals
    /// that can't reach it. False if the node is impossible.
    fn propagate(&self, node: &mut Node) -> bool {
        let (context, extreme, load) = (self.context, self.extreme, self.target.load);
        let mut unchecked = node.level;
        while let Some(team) = unchecked.first() {
            unchecked.remove(team);
            let (low, high) = context.load_span(extreme, team, &node.domains);
            if !(low..=high).contains(&load) {
                return false;
            }
            for &index in context.open_of(team) {
                let domain = node.domains[index];
                let (least, most) = context.load_range(extreme, team, index, domain);
                let fitting = load - (high - most)..=load - (low - least);
                let fits =
                    |&it: &Outcome| fitting.contains(&context.load_from(extreme, team, index, it));
                node.domains[index] = domain.iter().filter(fits).collect();
                if node.domains[index].0 == 0 {
                    return false;
                }
                if node.domains[index] != domain {
                    unchecked = unchecked
                        .with(team)
                        .with(context.open[index].opponent(team))
                        & node.level;
                }
            }
        }
        let mut below = 0;
        for rival in context.rivals(self.target.team) - node.level {
            let (low, high) = context.load_span(extreme, rival, &node.domains);
            below += usize::from(high < load && self.target.counted.contains(rival));
            match (low == load && high == load, node.apart.contains(rival)) {
                (true, true) => return false,
                (true, false) => node.level.insert(rival),
                _ if load < low || high < load => node.apart.insert(rival),
                _ => {}
            }
        }
        !self.target.is_exact || below <= self.target.behind
    }

    fn demand(&self, node: &Node) -> Demand {
        let beatable = (node.level & self.target.counted) - node.unbeatable;
        let (bounded, most) = node.joint_bound;
        let level_behind = (beatable - bounded).len() + (beatable & bounded).len().min(most);
        let loses_ties =
            self.context.rule.wins_every_tie(self.extreme) == Some(false) && !self.target.is_exact;
        let optional = self.target.counted - node.level;
        Demand {
            load: self.target.load,
            required: node.level,
            optional,
            wanted: self
                .target
                .behind
                .saturating_sub(if loses_ties { 0 } else { level_behind }),
            strict: if loses_ties {
                optional
            } else {
                optional & (node.apart | node.unbeatable)
            },
        }
    }

    /// Whether the relaxation of `node` might have given `outcomes`.
    fn fits(&self, node: &Node, outcomes: &[Outcome]) -> bool {
        let mut matches = node.domains.iter().zip(outcomes);
        matches.all(|(domain, &outcome)| domain.only().is_none_or(|it| it == outcome))
            && self
                .demand(node)
                .is_met(&self.context.loads(self.extreme, outcomes))
    }

    fn relax(&self, node: &Node) -> Result<Option<Vec<Outcome>>, Stopped> {
        let schedule = Schedule::under(self.context, &node.domains);
        let mut relaxation = Relaxation::new(self.context, &schedule, &node.domains, self.extreme);
        match relaxation.solve_exactly(self.target.team, &self.demand(node), self.work) {
            Verdict::Witness(outcomes) => Ok(Some(outcomes)),
            Verdict::Refutation(_) => Ok(None),
            Verdict::Unknown(_) => Err(Stopped),
        }
    }

    fn can_do_with_points(&self) -> bool {
        let target = self.target;
        !target.is_exact && target.level_with.is_none() && target.least_measures.is_empty()
    }

    /// The first match whose outcome is outside its domain.
    fn first_outside(domains: &[Outcomes], outcomes: &[Outcome]) -> Option<usize> {
        domains
            .iter()
            .zip(outcomes)
            .position(|(domain, &it)| !domain.contains(it))
    }

    fn on_points(&self, outcomes: &[Outcome]) -> Option<Witness> {
        let may_do =
            self.can_do_with_points() && Self::first_outside(self.assumed, outcomes).is_none();
        may_do.then(|| Witness::on_points(self.context, self.extreme, self.target, outcomes))?
    }

    /// The rivals that `loads` put level, and how many of those must be behind.
    fn tie_in(&self, loads: &[i64]) -> (TeamSet, usize) {
        let Target {
            team,
            load,
            counted,
            behind,
            ..
        } = *self.target;
        let level = self
            .context
            .rivals(team)
            .filter(|rival| loads[rival] == load);
        (
            level,
            behind.saturating_sub(counted.filter(|it| loads[it] < load).len()),
        )
    }

    /// A witness with these outcomes, if any scores make them one.
    fn witness(&mut self, outcomes: &[Outcome]) -> Result<Option<Witness>, Stopped> {
        if let Some(witness) = self.on_points(outcomes) {
            return Ok(Some(witness));
        }
        let (context, target) = (self.context, self.target);
        let loads = context.loads(self.extreme, outcomes);
        let below = target.counted.filter(|it| loads[it] < target.load).len();
        if Self::first_outside(self.assumed, outcomes).is_some()
            || target
                .level_with
                .is_some_and(|rival| loads[rival] > target.load)
            || target.is_exact && below > target.behind
        {
            return Ok(None);
        }
        let tie = self.tie_in(&loads);
        let scores = scores::find(
            context,
            self.extreme,
            target,
            outcomes,
            tie,
            &mut self.limit,
        )?;
        let rivals = context.rivals(target.team);
        let slack = |(team, &load): (usize, &i64)| match load - target.load {
            _ if !rivals.contains(team) => Slack::FREE,
            gap if gap < 0 => Slack::up_to(-gap - 1),
            // A team that came level would change the mini-league.
            gap if self.has_mini_league || target.is_exact => Slack {
                up: UNLIMITED,
                down: gap - 1,
            },
            _ => Slack::FREE,
        };
        Ok(scores.map(|scores| Witness {
            outcomes: outcomes.to_vec(),
            scores,
            slacks: loads.iter().enumerate().map(slack).collect(),
            frozen: tie.0.with(target.team),
        }))
    }

    fn tie<'a>(&'a self, domains: &'a [Outcomes], rival: usize) -> Tie<'a> {
        let Self {
            context,
            extreme,
            target,
            ..
        } = *self;
        Tie {
            context,
            extreme,
            target,
            domains,
            rival,
        }
    }

    /// The first match of `teams` that the node leaves free, the target's own team first.
    fn free_match(&self, node: &Node, teams: TeamSet) -> Option<usize> {
        let teams = [self.target.team].into_iter().chain(teams);
        let mut matches = teams.flat_map(|team| self.context.open_of(team)).copied();
        matches.find(|&index| node.domains[index].only().is_none())
    }

    fn next_step(&self, node: &mut Node, outcomes: &[Outcome]) -> Step {
        let (target, rivals) = (self.target, self.context.rivals(self.target.team));
        // The outcome that has just failed is tried last.
        let on_match = |node: &Node, index: usize| {
            let order = node.domains[index]
                .iter()
                .sorted_by_key(|&it| it == outcomes[index]);
            Step::Match(index, order.collect())
        };
        if let Some(index) = Self::first_outside(self.assumed, outcomes) {
            return on_match(node, index);
        }
        if target.is_exact {
            return self
                .free_match(node, rivals)
                .map_or(Step::Close, |it| on_match(node, it));
        }
        let (level, wanted) = self.tie_in(&self.context.loads(self.extreme, outcomes));
        let maybe = rivals - node.level - node.apart;
        let relied_on = ((level | node.level) & target.counted) - node.apart - node.unbeatable;
        let lost = relied_on.filter(|rival| {
            !self.tie(&node.domains, rival).can_be_won(Members {
                sure: node.level,
                maybe,
            })
        });
        if !lost.is_empty() {
            node.unbeatable = node.unbeatable | lost;
            return Step::Retry;
        }

        let fixed = outcomes.iter().copied().map(Outcomes::from).collect_vec();
        let alone = |sure| Members {
            sure,
            maybe: TeamSet::EMPTY,
        };
        let culprit = (relied_on & level)
            .iter()
            .find(|&it| !self.tie(&fixed, it).can_be_won(alone(level)));
        if let Some(step) =
            culprit.and_then(|rival| self.step_for_culprit(node, rival, level, maybe))
        {
            return step;
        }

        // The ties can be won one by one, but not together. All that bears on them has to be fixed.
        let bearing = if self.has_mini_league {
            level
        } else {
            relied_on
        };
        if let Some(rival) = (bearing & maybe).first() {
            return Step::Level(rival, false);
        }
        if let Some(index) = self.free_match(node, node.level | bearing) {
            return on_match(node, index);
        }
        if let Some(rival) = maybe.first().filter(|_| self.has_mini_league && wanted > 0) {
            return Step::Level(rival, false);
        }
        if wanted == 0 {
            return Step::Close;
        }
        node.joint_bound = (node.level, wanted - 1);
        Step::Retry
    }

    /// A branch on what may turn the tie with `rival`, which is lost among these `level` teams.
    fn step_for_culprit(
        &self,
        node: &Node,
        rival: usize,
        level: TeamSet,
        maybe: TeamSet,
    ) -> Option<Step> {
        if maybe.contains(rival) {
            return Some(Step::Level(rival, false));
        }
        let tie = self.tie(&node.domains, rival);
        if self.has_mini_league {
            if let Some(other) = (level & maybe).iter().min_by_key(|&it| tie.help_from(it)) {
                return Some(Step::Level(other, tie.help_from(other) > 0));
            }
            if !tie.can_be_won(Members {
                sure: node.level,
                maybe: TeamSet::EMPTY,
            }) {
                return Some(Step::Level(
                    maybe.iter().max_by_key(|&it| tie.help_from(it))?,
                    true,
                ));
            }
        }
        let index = self.free_match(node, TeamSet::of(rival))?;
        // What a team gains outside the mini-league, it need not gain inside.
        let game = self.context.open[index];
        let is_inside = node.level.contains(game.home) && node.level.contains(game.away);
        let sign = if is_inside || !self.has_mini_league {
            -1
        } else {
            1
        };
        let order = node.domains[index]
            .iter()
            .sorted_by_key(|&it| sign * tie.lead_from(index, it));
        Some(Step::Match(index, order.collect()))
    }
}
