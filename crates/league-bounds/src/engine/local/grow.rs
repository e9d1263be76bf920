//! A large group, grown one team at a time. A debtor that no change of result helps is swapped for
//! an outsider who would owe less.

use super::Ledger;
use crate::engine::{Candidates, Problem, Solution, Tally, WorkLimit};

/// The largest group found before `work_limit` runs out, stopping at `enough` teams.
pub fn grow(
    ledger: &mut Ledger,
    problem: &Problem,
    candidates: Candidates,
    enough: usize,
    work_limit: &mut WorkLimit,
) -> Solution {
    ledger.reset(problem, candidates.required);
    let mut best = Solution::peeled(candidates.required);
    let step_work = 8 + 2 * candidates
        .required
        .iter()
        .chain(candidates.optional)
        .map(|team| (problem.graph.opponents(team) & candidates.all()).len())
        .max()
        .unwrap_or(0);
    while work_limit.spend(step_work).is_ok() {
        let debtor = ledger.any_debtor();
        if debtor.is_some_and(|team| ledger.lighten(problem, team)) {
            continue;
        }
        let outsiders = candidates.optional - ledger.group;
        let _ = work_limit.spend(step_work * outsiders.len() / 2);
        let mut random = ledger.random.fork();
        let newcomer = outsiders
            .iter()
            .map(|team| {
                (
                    ledger.weights[team] * debt_on_joining(ledger, problem, team),
                    random.u32(..),
                    team,
                )
            })
            .min();
        match (debtor, newcomer) {
            (None, _) => {
                best = ledger.solution(problem);
                match newcomer {
                    Some((_, _, team)) if best.group.len() < enough => join(ledger, problem, team),
                    _ => break,
                }
            }
            (Some(team), Some((debt, _, newcomer)))
                if candidates.optional.contains(team)
                    && debt < ledger.weights[team] * ledger.left[team].debt(problem.costs) =>
            {
                leave(ledger, problem, team);
                join(ledger, problem, newcomer);
            }
            (Some(team), _) => ledger.weights[team] += 1,
        }
    }
    best
}

/// What `team` and `other` would pay for their matches if `other` took on all that it can afford.
fn terms(ledger: &Ledger, problem: &Problem, team: usize, other: usize) -> [Tally; 2] {
    let (left, meetings) = (ledger.left[other], problem.graph.meetings(team, other));
    let (mut wholes, mut draws) = (0, 0);
    if !left.is_overdrawn() {
        wholes = left.most_wholes(problem.costs, meetings.min(left.shares));
        draws = left.most_draws(problem.costs, meetings, wholes);
    }
    [
        Tally {
            wholes: meetings - wholes - draws,
            draws,
        },
        Tally { wholes, draws },
    ]
}

fn debt_on_joining(ledger: &Ledger, problem: &Problem, team: usize) -> i64 {
    let opponents = (problem.graph.opponents(team) & ledger.group).iter();
    let left = opponents.fold(problem.budgets[team], |left, other| {
        left.less(terms(ledger, problem, team, other)[0], problem.costs)
    });
    left.debt(problem.costs)
}

fn join(ledger: &mut Ledger, problem: &Problem, team: usize) {
    for other in problem.graph.opponents(team) & ledger.group {
        let [own, theirs] = terms(ledger, problem, team, other);
        ledger.charge(team, other, own, problem.costs);
        ledger.charge(other, team, theirs, problem.costs);
    }
    ledger.group.insert(team);
}

fn leave(ledger: &mut Ledger, problem: &Problem, team: usize) {
    ledger.group.remove(team);
    for other in problem.graph.opponents(team) & ledger.group {
        let refunds = [(team, other), (other, team)]
            .map(|(payer, payee)| (payer, payee, ledger.tally(problem, payer, payee)));
        for (payer, payee, Tally { wholes, draws }) in refunds {
            ledger.charge(
                payer,
                payee,
                Tally {
                    wholes: -wholes,
                    draws: -draws,
                },
                problem.costs,
            );
        }
    }
}
