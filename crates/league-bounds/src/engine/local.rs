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

/// Results for the matches within a group, which may leave some teams over budget.
pub struct Assignment {
    group: TeamSet,
    overdrawn: TeamSet,
    left: Vec<Budget>,
    /// How much each team's violation counts. A team that stays over budget gains weight, until it
    /// can push the cost on to others.
    weights: Vec<i64>,
    random: Rng,
    /// Row by row, the matches that a team pays whole against another.
    paid: Vec<i32>,
}

impl Default for Assignment {
    fn default() -> Self {
        Self {
            group: TeamSet::EMPTY,
            overdrawn: TeamSet::EMPTY,
            left: Vec::new(),
            weights: Vec::new(),
            random: Rng::with_seed(0),
            paid: Vec::new(),
        }
    }
}

impl Assignment {
    /// A solution for `group`, if changing one result at a time soon gives one.
    pub fn repair(
        &mut self,
        problem: &Problem,
        group: TeamSet,
        limit: &mut WorkLimit,
    ) -> Result<Option<Solution>, Stopped> {
        self.reset(problem, group);
        for _ in 0..STEPS_PER_TEAM * group.len() {
            let Some(team) = self.any_overdrawn() else {
                return Ok(Some(self.solution(problem)));
            };
            limit.spend(8 + group.len())?;
            if !self.improve(problem, team) {
                self.weights[team] += 1;
            }
        }
        Ok(None)
    }

    /// Starts again with a guess for `group`: all draws if they are cheap, and otherwise none.
    fn reset(&mut self, problem: &Problem, group: TeamSet) {
        let (graph, costs, teams) = (problem.graph, problem.costs, problem.graph.teams());
        (self.group, self.overdrawn) = (group, TeamSet::EMPTY);
        self.left.clone_from(&problem.budgets);
        (self.weights, self.paid) = (vec![1; teams], vec![0; teams * teams]);
        if costs.draws_are_cheap() {
            let draws = |team| Payments::new(0, graph.matches(team, group));
            return group
                .iter()
                .for_each(|team| self.charge(team, team, draws(team), costs));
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
                self.charge(team, other, Payments::new(wholes, 0), costs);
                spare[team] += meetings - 2 * wholes;
            }
        }
    }

    /// Changes what `team` pays for its matches against `other`.
    fn charge(&mut self, team: usize, other: usize, change: Payments, costs: Costs) {
        self.paid[team * self.left.len() + other] += change.wholes;
        self.left[team] = self.left[team].less(change, costs);
        self.overdrawn.set(team, self.left[team].is_overdrawn());
    }

    /// What `team` pays for its matches against `other`.
    fn tally(&self, problem: &Problem, team: usize, other: usize) -> Payments {
        let paid = |payer, payee| self.paid[payer * self.left.len() + payee];
        let decided = paid(team, other) + paid(other, team);
        Payments::new(
            paid(team, other),
            problem.graph.meetings(team, other) - decided,
        )
    }

    fn any_overdrawn(&mut self) -> Option<usize> {
        let index = self.random.usize(..self.overdrawn.len().max(1));
        self.overdrawn.iter().nth(index)
    }

    /// Changes the match of `team` that most lowers the weighted violation. False if none does.
    fn improve(&mut self, problem: &Problem, team: usize) -> bool {
        let (costs, mut random) = (problem.costs, self.random.fork());
        let effect = |team: usize, change| {
            let (before, after) = (self.left[team], self.left[team].less(change, costs));
            self.weights[team] * (violation(after, costs) - violation(before, costs))
        };
        let own_effects = MOVES.map(|[own, _]| effect(team, own));
        let (mut best, mut least) = (None, (0, 0));
        for other in problem.graph.opponents(team) & self.group {
            let Payments { wholes, draws } = self.tally(problem, team, other);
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
            self.charge(team, other, own, costs);
            self.charge(other, team, theirs, costs);
        }
        best.is_some()
    }

    /// The results as a solution, which holds if no team is over budget.
    fn solution(&self, problem: &Problem) -> Solution {
        let mut solution = Solution::peeled(self.group);
        for payer in self.group {
            for other in problem.graph.opponents(payer) & self.group {
                let wholes = self.paid[payer * self.left.len() + other];
                (solution.payments).extend((wholes > 0).then_some((payer, other, wholes)));
            }
        }
        solution
    }
}
