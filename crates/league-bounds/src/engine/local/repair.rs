//! Results that a given group can pay for: a greedy guess, then one match changed at a time.

use super::Ledger;
use crate::engine::{Problem, Solution, Stopped, Tally, TeamSet, WorkLimit};

/// Longer runs seldom succeed, and the linear program is then quicker.
const STEPS_PER_TEAM: usize = 30;

/// A solution for `group`, if one turns up soon.
pub fn repair(
    ledger: &mut Ledger,
    problem: &Problem,
    group: TeamSet,
    work_limit: &mut WorkLimit,
) -> Result<Option<Solution>, Stopped> {
    ledger.reset(problem, group);
    if problem.costs.draws_are_cheap() {
        draw_all(ledger, problem);
    } else {
        share_out(ledger, problem);
    }
    let teams = group.len();
    for _ in 0..STEPS_PER_TEAM * teams {
        let Some(team) = ledger.any_debtor() else {
            return Ok(Some(ledger.solution(problem)));
        };
        work_limit.spend(8 + teams)?;
        if !ledger.lighten(problem, team) {
            ledger.weights[team] += 1;
        }
    }
    Ok(None)
}

fn draw_all(ledger: &mut Ledger, problem: &Problem) {
    for team in ledger.group {
        ledger.charge(
            team,
            team,
            Tally {
                wholes: 0,
                draws: problem.graph.matches(team, ledger.group),
            },
            problem.costs,
        );
    }
}

/// Gives each match to the team with more to spare if it paid half of its other matches.
fn share_out(ledger: &mut Ledger, problem: &Problem) {
    let mut spare_halves = vec![0; problem.graph.teams()];
    for team in ledger.group {
        let matches = problem.graph.matches(team, ledger.group);
        spare_halves[team] =
            2 * problem.budgets[team].most_wholes(problem.costs, matches) - matches;
    }
    for (first, second, meetings) in problem.graph.pairs(ledger.group) {
        let lead = spare_halves[first] - spare_halves[second];
        let share = ((lead + 2 * meetings + 2) / 4).clamp(0, meetings);
        for (team, other, wholes) in [(first, second, share), (second, first, meetings - share)] {
            ledger.charge(team, other, Tally { wholes, draws: 0 }, problem.costs);
            spare_halves[team] += meetings - 2 * wholes;
        }
    }
}
