//! A large group, grown one team at a time. A debtor that no change of result helps is swapped for
//! an outsider who would owe less.

use super::Ledger;
use crate::search::{Choice, Effort, Plan, Puzzle, Split};

/// The largest group found before `effort` runs out, stopping at `enough` teams.
pub fn grow<const WORDS: usize>(
    ledger: &mut Ledger<WORDS>,
    puzzle: &Puzzle<WORDS>,
    choice: Choice<WORDS>,
    enough: usize,
    effort: &mut Effort,
) -> Plan<WORDS> {
    ledger.reset(puzzle, choice.kept);
    let mut best = Plan::peeled(choice.kept);
    let step_work = 8 + 2 * choice
        .kept
        .iter()
        .chain(choice.open)
        .map(|team| (puzzle.graph.opponents(team) & choice.all()).len())
        .max()
        .unwrap_or(0);
    while effort.spend(step_work).is_ok() {
        let debtor = ledger.any_debtor();
        if debtor.is_some_and(|team| ledger.lighten(puzzle, team)) {
            continue;
        }
        let outsiders = choice.open - ledger.group;
        let _ = effort.spend(step_work * outsiders.len() / 2);
        let mut random = ledger.random.fork();
        let newcomer = outsiders
            .iter()
            .map(|team| {
                (
                    ledger.weights[team] * debt_on_joining(ledger, puzzle, team),
                    random.u32(..),
                    team,
                )
            })
            .min();
        match (debtor, newcomer) {
            (None, _) => {
                best = ledger.plan(puzzle);
                match newcomer {
                    Some((_, _, team)) if best.group.len() < enough => join(ledger, puzzle, team),
                    _ => break,
                }
            }
            (Some(team), Some((debt, _, newcomer)))
                if choice.open.contains(team)
                    && debt < ledger.weights[team] * ledger.left[team].debt(puzzle.costs) =>
            {
                leave(ledger, puzzle, team);
                join(ledger, puzzle, newcomer);
            }
            (Some(team), _) => ledger.weights[team] += 1,
        }
    }
    best
}

/// What `team` and `other` would pay for their matches if `other` took on all that it can afford.
fn terms<const WORDS: usize>(
    ledger: &Ledger<WORDS>,
    puzzle: &Puzzle<WORDS>,
    team: usize,
    other: usize,
) -> [Split; 2] {
    let (left, meetings) = (ledger.left[other], puzzle.graph.meetings(team, other));
    let (mut wholes, mut draws) = (0, 0);
    if !left.is_overdrawn() {
        wholes = left.most_wholes(puzzle.costs, meetings.min(left.shares));
        draws = left.most_draws(puzzle.costs, meetings, wholes);
    }
    [
        Split {
            wholes: meetings - wholes - draws,
            draws,
        },
        Split { wholes, draws },
    ]
}

fn debt_on_joining<const WORDS: usize>(
    ledger: &Ledger<WORDS>,
    puzzle: &Puzzle<WORDS>,
    team: usize,
) -> i64 {
    let opponents = (puzzle.graph.opponents(team) & ledger.group).iter();
    let left = opponents.fold(puzzle.allowances[team], |left, other| {
        left.less(terms(ledger, puzzle, team, other)[0], puzzle.costs)
    });
    left.debt(puzzle.costs)
}

fn join<const WORDS: usize>(ledger: &mut Ledger<WORDS>, puzzle: &Puzzle<WORDS>, team: usize) {
    for other in puzzle.graph.opponents(team) & ledger.group {
        let [own, theirs] = terms(ledger, puzzle, team, other);
        ledger.charge(team, other, own, puzzle.costs);
        ledger.charge(other, team, theirs, puzzle.costs);
    }
    ledger.group.insert(team);
}

fn leave<const WORDS: usize>(ledger: &mut Ledger<WORDS>, puzzle: &Puzzle<WORDS>, team: usize) {
    ledger.group.remove(team);
    for other in puzzle.graph.opponents(team) & ledger.group {
        let refunds = [(team, other), (other, team)]
            .map(|(payer, payee)| (payer, payee, ledger.split(puzzle, payer, payee)));
        for (payer, payee, Split { wholes, draws }) in refunds {
            ledger.charge(
                payer,
                payee,
                Split {
                    wholes: -wholes,
                    draws: -draws,
                },
                puzzle.costs,
            );
        }
    }
}
