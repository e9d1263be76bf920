//! Results for the matches within a group, which may leave some teams in debt.

use fastrand::Rng;

use crate::engine::{Budget, Costs, Payment, Problem, Solution, Tally, TeamSet};

/// The ways to lighten one match: the change for the team in debt, then for its opponent.
const MOVES: [[Tally; 2]; 3] = [
    [
        Tally {
            wholes: -1,
            draws: 1,
        },
        Tally::DRAW,
    ],
    [
        Tally {
            wholes: -1,
            draws: 0,
        },
        Tally::WHOLE,
    ],
    [
        Tally {
            wholes: 0,
            draws: -1,
        },
        Tally {
            wholes: 1,
            draws: -1,
        },
    ],
];

impl Budget {
    /// How far below zero what is left has gone, plus one match: the smallest debt still takes a
    /// change of result to clear.
    pub(super) fn debt(self, costs: Costs) -> i64 {
        let lowest = self
            .amount
            .min(costs.whole.max(1) * self.wholes.min(self.shares));
        if lowest < 0 {
            (costs.whole - lowest).into()
        } else {
            0
        }
    }
}

pub struct Ledger {
    pub(super) group: TeamSet,
    pub(super) debtors: TeamSet,
    pub(super) left: Vec<Budget>,
    /// How much each team's debt counts. A team that stays in debt gains weight, until it can push
    /// the debt on to others.
    pub(super) weights: Vec<i64>,
    pub(super) random: Rng,
    /// Row by row, the matches that a team pays whole against another.
    paid: Vec<i32>,
}

impl Ledger {
    pub fn new(teams: usize) -> Self {
        Self {
            group: TeamSet::EMPTY,
            debtors: TeamSet::EMPTY,
            left: vec![Budget::NOTHING; teams],
            weights: vec![0; teams],
            random: Rng::with_seed(0),
            paid: vec![0; teams * teams],
        }
    }

    /// Starts again with `group`, for which nobody has yet paid anything.
    pub(super) fn reset(&mut self, problem: &Problem, group: TeamSet) {
        (self.group, self.debtors) = (group, TeamSet::EMPTY);
        self.left.clone_from(&problem.budgets);
        self.weights.fill(1);
        self.paid.fill(0);
    }

    /// Changes what `team` pays for its matches against `other`.
    pub(super) fn charge(&mut self, team: usize, other: usize, change: Tally, costs: Costs) {
        self.paid[team * self.left.len() + other] += change.wholes;
        self.left[team] = self.left[team].less(change, costs);
        self.debtors.set(team, self.left[team].is_overdrawn());
    }

    /// What `team` pays for its matches against `other`.
    pub(super) fn tally(&self, problem: &Problem, team: usize, other: usize) -> Tally {
        let wholes = self.paid[team * self.left.len() + other];
        Tally {
            wholes,
            draws: problem.graph.meetings(team, other)
                - wholes
                - self.paid[other * self.left.len() + team],
        }
    }

    pub(super) fn any_debtor(&mut self) -> Option<usize> {
        self.debtors
            .iter()
            .nth(self.random.usize(..self.debtors.len().max(1)))
    }

    /// Changes the match of `team` that most lowers the weighted debt. False if none lowers it.
    pub(super) fn lighten(&mut self, problem: &Problem, team: usize) -> bool {
        let costs = problem.costs;
        let mut random = self.random.fork();
        let effect = |team: usize, change| {
            let left = self.left[team];
            self.weights[team] * (left.less(change, costs).debt(costs) - left.debt(costs))
        };
        let own_effects = MOVES.map(|[own, _]| effect(team, own));
        let (mut best, mut least) = (None, (0, 0));
        for other in problem.graph.opponents(team) & self.group {
            let Tally { wholes, draws } = self.tally(problem, team, other);
            for (index, available) in [wholes, wholes, draws].into_iter().enumerate() {
                if available > 0 {
                    let total = own_effects[index] + effect(other, MOVES[index][1]);
                    if total <= least.0 {
                        let rank = (total, random.u32(..));
                        if rank < least {
                            (best, least) = (Some((other, MOVES[index])), rank);
                        }
                    }
                }
            }
        }
        let Some((other, [own, theirs])) = best else {
            return false;
        };
        self.charge(team, other, own, costs);
        self.charge(other, team, theirs, costs);
        true
    }

    /// The results as a solution, which holds if there are no debtors.
    pub(super) fn solution(&self, problem: &Problem) -> Solution {
        let mut payments = Vec::with_capacity(4 * self.group.len());
        for payer in self.group {
            for other in problem.graph.opponents(payer) & self.group {
                let matches = self.paid[payer * self.left.len() + other];
                if matches > 0 {
                    payments.push(Payment {
                        payer,
                        other,
                        matches,
                    });
                }
            }
        }
        Solution {
            group: self.group,
            payments,
        }
    }
}
