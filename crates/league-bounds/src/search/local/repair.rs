//! Results that a given group can pay for: a greedy guess, then one match changed at a time.

use super::Ledger;
use crate::search::{Effort, Plan, Puzzle, Set, Split, Stopped};

/// Longer runs seldom succeed, and the linear program is then quicker.
const STEPS_PER_TEAM: usize = 30;

/// A plan for `group`, if one turns up soon.
pub fn repair<const WORDS: usize>(
    ledger: &mut Ledger<WORDS>,
    puzzle: &Puzzle<WORDS>,
    group: Set<WORDS>,
    effort: &mut Effort,
) -> Result<Option<Plan<WORDS>>, Stopped> {
    ledger.reset(puzzle, group);
    if puzzle.costs.draws_are_cheap() {
        draw_all(ledger, puzzle);
    } else {
        share_out(ledger, puzzle);
    }
    let teams = group.len();
    for _ in 0..STEPS_PER_TEAM * teams {
        let Some(team) = ledger.any_debtor() else {
            return Ok(Some(ledger.plan(puzzle)));
        };
        effort.spend(8 + teams)?;
        if !ledger.lighten(puzzle, team) {
            ledger.weights[team] += 1;
        }
    }
    Ok(None)
}

fn draw_all<const WORDS: usize>(ledger: &mut Ledger<WORDS>, puzzle: &Puzzle<WORDS>) {
    for team in ledger.group {
        ledger.charge(
            team,
            team,
            Split {
                wholes: 0,
                draws: puzzle.graph.matches(team, ledger.group),
            },
            puzzle.costs,
        );
    }
}

/// Gives each match to the team with more to spare if it paid half of its other matches.
fn share_out<const WORDS: usize>(ledger: &mut Ledger<WORDS>, puzzle: &Puzzle<WORDS>) {
    let mut spare_halves = vec![0; puzzle.graph.teams()];
    for team in ledger.group {
        let matches = puzzle.graph.matches(team, ledger.group);
        spare_halves[team] =
            2 * puzzle.allowances[team].most_wholes(puzzle.costs, matches) - matches;
    }
    for (first, second, meetings) in puzzle.graph.pairs(ledger.group) {
        let lead = spare_halves[first] - spare_halves[second];
        let share = ((lead + 2 * meetings + 2) / 4).clamp(0, meetings);
        for (team, other, wholes) in [(first, second, share), (second, first, meetings - share)] {
            ledger.charge(team, other, Split { wholes, draws: 0 }, puzzle.costs);
            spare_halves[team] += meetings - 2 * wholes;
        }
    }
}
