//! Local search with constraint weighting, for results within one group. It only ever finds: its
//! failure proves nothing.

use fastrand::Rng;

use crate::engine::{Budget, Costs, Payments, Problem, Solution, Stopped, TeamSet, WorkLimit};

/// Longer repairs seldom succeed, and the linear program is then quicker.
const STEPS_PER_TEAM: usize = 30;

/// The ways to make one match cheaper for a team: the change for it, then for its opponent.
const MOVES: [[Payments; 2]; 3] = [
    [Payments::new(-1, 1), Payments::DRAW],
    [Payments::new(-1, 0), Payments::WHOLE],
    [Payments::new(0, -1), Payments::new(1, -1)],
];

/// How far below zero `left` has gone, plus one match: the smallest violation still takes a change
/// of result to clear.
fn violation(left: Budget, costs: Costs) -> i64 {
    let lowest = (costs.whole.max(1) * left.wholes.min(left.shares)).min(left.amount);
    i64::from(if lowest < 0 { costs.whole - lowest } else { 0 })
}

/// A solution for `group`, if changing one result at a time soon gives one.
pub fn repair(
    problem: &Problem,
    group: TeamSet,
    random: &mut Rng,
    limit: &mut WorkLimit,
) -> Result<Option<Solution>, Stopped> {
    let mut assignment = Assignment::new(problem, group);
    for _ in 0..STEPS_PER_TEAM * group.len() {
        let index = random.usize(..assignment.overdrawn.len().max(1));
        let Some(team) = assignment.overdrawn.iter().nth(index) else {
            return Ok(Some(assignment.solution()));
        };
        limit.spend(8 + group.len())?;
        if !assignment.improve(team, random.fork()) {
            assignment.weights[team] += 1;
        }
    }
    Ok(None)
}

/// Results for the matches within a group, which may leave some teams over budget.
struct Assignment<'a> {
    problem: &'a Problem<'a>,
    group: TeamSet,
    overdrawn: TeamSet,
    left: Vec<Budget>,
    /// How much each team's violation counts. A team that stays over budget gains weight, until it
    /// can push the cost on to others.
    weights: Vec<i64>,
    /// Row by row, the matches that a team pays whole against another.
    paid: Vec<i32>,
}

impl<'a> Assignment<'a> {
    /// Starts with a guess: all draws if they are cheap, and otherwise none.
    fn new(problem: &'a Problem, group: TeamSet) -> Self {
        let (graph, teams) = (problem.graph, problem.graph.teams());
        let mut guess = Self {
            problem,
            group,
            overdrawn: TeamSet::EMPTY,
            left: problem.budgets.clone(),
            weights: vec![1; teams],
            paid: vec![0; teams * teams],
        };
        if problem.costs.draws_are_cheap() {
            for team in group {
                guess.charge(team, team, Payments::new(0, graph.matches(team, group)));
            }
            return guess;
        }
        // Each match goes to the team with more to spare if it paid half of its other matches.
        let mut spare = vec![0; teams];
        for team in group {
            spare[team] = problem.most_halves(team, group) - graph.matches(team, group);
        }
        for (first, second, meetings) in graph.pairs(group) {
            let share = ((spare[first] - spare[second] + 2 * meetings + 2) / 4).clamp(0, meetings);
            for (team, other, wholes) in [(first, second, share), (second, first, meetings - share)]
            {
                guess.charge(team, other, Payments::new(wholes, 0));
                spare[team] += meetings - 2 * wholes;
            }
        }
        guess
    }

    /// Changes what `team` pays for its matches against `other`.
    fn charge(&mut self, team: usize, other: usize, change: Payments) {
        self.paid[team * self.left.len() + other] += change.wholes;
        self.left[team] = self.left[team].less(change, self.problem.costs);
        self.overdrawn.set(team, self.left[team].is_overdrawn());
    }

    /// How many of its matches against `other` `team` pays whole.
    fn wholes(&self, team: usize, other: usize) -> i32 {
        self.paid[team * self.left.len() + other]
    }

    /// Changes the match of `team` that most lowers the weighted violation. False if none does.
    fn improve(&mut self, team: usize, mut random: Rng) -> bool {
        let Problem { graph, costs, .. } = *self.problem;
        let effect = |team: usize, change| {
            let (before, after) = (self.left[team], self.left[team].less(change, costs));
            self.weights[team] * (violation(after, costs) - violation(before, costs))
        };
        let own_effects = MOVES.map(|[own, _]| effect(team, own));
        let (mut best, mut least) = (None, (0, 0));
        for other in graph.opponents(team) & self.group {
            let wholes = self.wholes(team, other);
            let draws = graph.meetings(team, other) - wholes - self.wholes(other, team);
            for index in (0..MOVES.len()).filter(|&index| [wholes, wholes, draws][index] > 0) {
                let total = own_effects[index] + effect(other, MOVES[index][1]);
                if total <= least.0
                    && let rank = (total, random.u32(..))
                    && rank < least
                {
                    (best, least) = (Some((other, MOVES[index])), rank);
                }
            }
        }
        if let Some((other, [own, theirs])) = best {
            self.charge(team, other, own);
            self.charge(other, team, theirs);
        }
        best.is_some()
    }

    /// The results as a solution, which holds if no team is over budget.
    fn solution(&self) -> Solution {
        let mut solution = Solution::peeled(self.group);
        for payer in self.group {
            for other in self.problem.graph.opponents(payer) & self.group {
                let wholes = self.wholes(payer, other);
                (solution.payments).extend((wholes > 0).then_some((payer, other, wholes)));
            }
        }
        solution
    }
}
