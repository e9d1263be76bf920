//! The search where a goal needs ties to be won.
//!
//! At each node the engine finds results as if the team won every tie that it may, and seeding
//! judges them. If they fail, the search branches on how a rival ends, or on a match that leaves a
//! criterion in doubt. A node is refuted by the engine, or by seeding on the criteria's intervals.

use std::cmp::Reverse;

use itertools::Itertools;

use super::aim::Aim;
use super::quotas::{self, Sets};
use crate::answer::Doubt;
use crate::engine::TeamSet;
use crate::model::{Extreme, Outcome, Outcomes};
use crate::ranking::seeding::{Effort, Results, Tie, Undecided};
use crate::search::schedule::{first_disallowed, fixed_at};
use crate::search::verdict::Verdict;
use crate::search::witness::{Slack, UNLIMITED, Witness, safest_first};

/// The work for a goal, times the number of open matches. After that it is left in doubt for good,
/// so that no table waits long. Late in a season, verdicts are both cheaper and of more interest.
const WORK: u64 = 24_000_000;
const MOST_WORK: u64 = 400_000;
/// Under head-to-head, a best place often needs a tie of many teams, which is seldom settled. The
/// work for such a goal is divided by this.
const SHARE_FOR_WIDE_TIES: u64 = 6;
/// The work of a node, besides one for each open match.
const NODE_WORK: u64 = 50;

#[derive(Clone)]
struct Node {
    domains: Vec<Outcomes>,
    /// The least and the most that each team's load may be.
    loads: Vec<[i64; 2]>,
}

struct Judgement {
    may_be_met: bool,
    /// A match that leaves that in doubt.
    undecided: Option<Undecided>,
    /// Whether a limit was reached, so that the goal was only not ruled out.
    is_cut_short: bool,
}

struct Search<'a> {
    aim: &'a Aim<'a>,
    given: &'a [Outcomes],
    work: u64,
    most_work: u64,
    spent: u64,
}

/// Whether `aim` can be met within the `given` domains, and the work that this took on ties.
pub fn search(aim: &Aim, given: &[Outcomes], work: u64) -> (Verdict, u64) {
    let may_be_wide = aim.extreme == Extreme::Best && !aim.context.rule.starts_teamwise();
    let share = if may_be_wide { SHARE_FOR_WIDE_TIES } else { 1 };
    let mut search = Search {
        aim,
        given,
        work,
        most_work: MOST_WORK.min(WORK / share / (1 + given.len() as u64)),
        spent: 0,
    };
    // Results that need no tie-break are easier to read, and leave more of the others free.
    if let Verdict::Witness(outcomes) = quotas::solve(aim, given, Sets::all(aim, aim.rivals), work)
        && let Some(witness) = search.witness(&fitted(&outcomes, given))
    {
        return (Verdict::Witness(witness), search.spent);
    }
    let (domains, mut loads) = (
        given.to_vec(),
        vec![[-UNLIMITED, UNLIMITED]; aim.limits.len()],
    );
    loads[aim.team] = [aim.load; 2];
    (search.visit(Node { domains, loads }), search.spent)
}

impl Search<'_> {
    fn visit(&mut self, mut node: Node) -> Verdict {
        let (aim, context) = (self.aim, self.aim.context);
        if self.spent > self.most_work {
            return Verdict::Unknown(Doubt::TieBreaks);
        } else if self.spent > self.work || context.clock.is_over() {
            return Verdict::Unknown(Doubt::Stopped);
        }
        self.spent += NODE_WORK + context.open.len() as u64;
        let teams = (0..node.loads.len()).collect();
        if !context.propagate(aim.extreme, teams, &mut node.loads, &mut node.domains) {
            return Verdict::REFUTED;
        }
        let [behind, level, beyond] = aim.standing(&node.loads);
        let unplaced = aim.rivals - behind - level - beyond;
        let may_tie = (level | unplaced) & aim.can_be_level;
        let (unbeaten, mut close_call) = self.unbeaten(&node, may_tie, level);
        if unplaced.is_empty() {
            let judgement = self.judge(&node, Effort::QUICK);
            if !judgement.may_be_met {
                return Verdict::REFUTED;
            }
            close_call = close_call.or(judgement.undecided);
        }
        let sets = Sets {
            required: behind | (level - unbeaten),
            optional: unplaced,
            ..Sets::all(aim, behind | unbeaten)
        };
        quotas::solve(aim, &node.domains, sets, self.work).and_then(|outcomes| {
            match self.witness(&fitted(&outcomes, &node.domains)) {
                Some(witness) => Verdict::Witness(witness),
                None => self.branch(&node, &outcomes, unplaced, close_call),
            }
        })
    }

    /// Branches on what kept `outcomes` from being a witness.
    fn branch(
        &mut self,
        node: &Node,
        outcomes: &[Outcome],
        unplaced: TeamSet,
        close_call: Option<Undecided>,
    ) -> Verdict {
        let (aim, context) = (self.aim, self.aim.context);
        let loads = context.loads(aim.extreme, outcomes);
        let is_level =
            |&rival: &usize| aim.can_be_level.contains(rival) && loads[rival] == aim.limits[rival];
        let is_off =
            |&team: &usize| !(node.loads[team][0]..=node.loads[team][1]).contains(&loads[team]);
        let first_free = |team| context.free_of(team, &node.domains).next();
        if let Some(at) = first_disallowed(self.given, outcomes) {
            self.branch_on_match(node, at, None)
        } else if let Some(rival) = unplaced.iter().find(is_level) {
            self.branch_on_rival(node, rival)
        } else if let Some(call) = close_call {
            self.branch_on_match(node, context.open_index(call.index), Some(call))
        } else if let Some(rival) = unplaced.first() {
            self.branch_on_rival(node, rival)
        } else if let Some(at) = first_disallowed(&node.domains, outcomes)
            .or_else(|| (0..loads.len()).filter(is_off).find_map(first_free))
        {
            self.branch_on_match(node, at, None)
        } else if self.judge(node, Effort::THOROUGH).may_be_met {
            Verdict::Unknown(Doubt::TieBreaks)
        } else {
            Verdict::REFUTED
        }
    }

    fn branch_on_rival(&mut self, node: &Node, rival: usize) -> Verdict {
        let (safe, limit) = (self.aim.safe_limit(rival), self.aim.limits[rival]);
        let [low, high] = node.loads[rival];
        // Level comes last: a tie of few teams is the easiest to win, and the quickest to judge.
        let ranges = [[low, safe], [limit + 1, high], [safe + 1, limit]];
        Verdict::any(ranges, |[least, most]| {
            let mut child = node.clone();
            child.loads[rival] = [low.max(least), high.min(most)];
            self.visit(child)
        })
    }

    /// The outcome that moves the key in doubt the aim's way is tried first.
    fn branch_on_match(&mut self, node: &Node, at: usize, call: Option<Undecided>) -> Verdict {
        let (aim, context) = (self.aim, self.aim.context);
        let help = |&outcome: &Outcome| {
            let call = call?;
            let sign = aim.extreme.sign() * if call.team == aim.team { 1 } else { -1 };
            let result = context.open[at].seen_by(call.winner, outcome);
            let [own, theirs] = context.league.scoring.points(result);
            Some(Reverse(sign * (own - theirs)))
        };
        Verdict::any(node.domains[at].iter().sorted_by_key(help), |outcome| {
            let mut child = node.clone();
            child.domains[at] = outcome.into();
            self.visit(child)
        })
    }

    /// Puts a question to seeding, about the team's tie under these domains and loads.
    fn ask<T>(
        &mut self,
        domains: &[Outcomes],
        loads: &[[i64; 2]],
        question: impl FnOnce(&mut Tie) -> T,
    ) -> T {
        let (aim, context) = (self.aim, self.aim.context);
        let [behind, level, beyond] = aim.standing(loads);
        let (above, points) = match aim.extreme {
            Extreme::Best => (beyond, loads.to_vec()),
            Extreme::Worst => (
                behind,
                loads.iter().map(|[low, high]| [-high, -low]).collect(),
            ),
        };
        let results = Results {
            league: context.league,
            matches: context.league.matches(),
            meetings: context.meetings(),
            domain: &|index| domains[context.open_index(index)],
            points: &points,
            is_final: true,
        };
        let mut tie = Tie::new(&results, context.rule, above, level.with(aim.team));
        let answer = question(&mut tie);
        self.spent += tie.work.get();
        answer
    }

    /// What seeding says of a node where every rival is placed.
    fn judge(&mut self, node: &Node, effort: Effort) -> Judgement {
        let aim = self.aim;
        self.ask(&node.domains, &node.loads, |tie| {
            tie.effort = effort;
            Judgement {
                may_be_met: aim.may_be_met_in(tie),
                undecided: tie.undecided.get(),
                is_cut_short: tie.is_cut_short.get(),
            }
        })
    }

    /// Those of `rivals` that can't be behind if they end level, whoever else does. Also a match
    /// that leaves this in doubt for one that is sure to be `level`.
    fn unbeaten(
        &mut self,
        node: &Node,
        rivals: TeamSet,
        level: TeamSet,
    ) -> (TeamSet, Option<Undecided>) {
        let (aim, rule) = (self.aim, self.aim.context.rule);
        let is_one_order =
            aim.is_in_one_table() || rule.criteria_in_conference() == rule.criteria();
        if !(is_one_order && rule.starts_teamwise() && rule.play_offs().is_empty()) {
            return (TeamSet::EMPTY, None);
        }
        let (mut loads, mut close_call) = (node.loads.clone(), None);
        for rival in rivals {
            loads[rival] = [aim.limits[rival]; 2];
        }
        // Only the one rival is taken to be level, so criteria on other teams' points are not teamwise.
        let unbeaten = self.ask(&node.domains, &loads, |tie| {
            rivals.filter(|rival| {
                let may_be_behind = tie.may_pass(rival, aim.team, aim.behind());
                let call = tie.undecided.take();
                if may_be_behind && level.contains(rival) {
                    close_call = close_call.or(call);
                }
                !may_be_behind
            })
        });
        (unbeaten, close_call)
    }

    /// These results as a witness, if they meet the goal.
    fn witness(&mut self, outcomes: &[Outcome]) -> Option<Witness> {
        let (aim, context) = (self.aim, self.aim.context);
        let loads = context.loads(aim.extreme, outcomes);
        let mut node = Node {
            domains: fixed_at(outcomes),
            loads: loads.iter().map(|&load| [load; 2]).collect(),
        };
        let [behind, level, beyond] = aim.standing(&node.loads);
        let room = |rival: usize| Slack::up_to(aim.safe_limit(rival) - loads[rival]);
        let mut witness = Witness::new(context, outcomes);
        if loads[aim.team] != aim.load {
            return None;
        } else if let Some(way) = aim.met_by(behind) {
            for &(teams, quota) in way {
                let relied_on = safest_first(context, aim.extreme, teams & behind).take(quota);
                relied_on.for_each(|rival| witness.slacks[rival] = room(rival));
            }
            // A point of the team's own is worth more or less than one of a rival with other games.
            witness.frozen.set(aim.team, context.is_uneven);
            return Some(witness);
        }
        let judgement = self.judge(&node, Effort::THOROUGH);
        if !judgement.may_be_met || judgement.is_cut_short {
            return None;
        }
        for rival in behind {
            witness.slacks[rival] = room(rival);
        }
        for rival in beyond {
            witness.slacks[rival].down = loads[rival] - aim.limits[rival] - 1;
        }
        witness.frozen = level.with(aim.team);
        // The other teams' results are free, unless a criterion such as strength of victory reads them.
        loop {
            node.domains.clone_from(&context.domains);
            for at in (context.open.iter()).positions(|game| game.touches(witness.frozen)) {
                node.domains[at] = outcomes[at].into();
            }
            for (team, slack) in witness.slacks.iter().enumerate() {
                let (least, most) = context.load_span(aim.extreme, team, &node.domains);
                node.loads[team] = [
                    least.max(loads[team] - slack.down),
                    most.min(loads[team] + slack.up),
                ];
            }
            let judgement = self.judge(&node, Effort::QUICK);
            let Some(call) = judgement.undecided else {
                if judgement.is_cut_short {
                    witness.frozen = (0..loads.len()).collect();
                }
                return Some(witness);
            };
            witness.frozen.insert(call.winner);
        }
    }
}

/// `outcomes`, with each that its domain lacks replaced, by one with the same winner if there is any.
fn fitted(outcomes: &[Outcome], domains: &[Outcomes]) -> Vec<Outcome> {
    let fit = |(&outcome, domain): (&Outcome, &Outcomes)| match domain.contains(outcome) {
        true => outcome,
        false => domain
            .iter()
            .min_by_key(|it| it.winner() != outcome.winner())
            .unwrap_or(outcome),
    };
    outcomes.iter().zip(domains).map(fit).collect()
}
