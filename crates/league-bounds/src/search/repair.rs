//! Local search for results that a given group can pay for.
//!
//! It starts from a greedy guess, and keeps changing one match of a team that is over its
//! allowance. A team that no change helps gains weight, until it pushes its debt on to others.
//! Success is checked by the running totals; failure proves nothing.

use fastrand::Rng;

use super::{Allowance, Costs, Effort, Payment, Plan, Puzzle, Set, Stopped};

/// A change in a team's numbers of wholes and of draws.
#[derive(Clone, Copy)]
struct Shift {
    wholes: i32,
    draws: i32,
}

/// The ways to lighten one match: the shift for the team in debt, then for its opponent.
const MOVES: [[Shift; 2]; 3] = [
    [
        Shift {
            wholes: -1,
            draws: 1,
        },
        Shift {
            wholes: 0,
            draws: 1,
        },
    ],
    [
        Shift {
            wholes: -1,
            draws: 0,
        },
        Shift {
            wholes: 1,
            draws: 0,
        },
    ],
    [
        Shift {
            wholes: 0,
            draws: -1,
        },
        Shift {
            wholes: 1,
            draws: -1,
        },
    ],
];

impl Allowance {
    /// What is left after paying for `shift`.
    fn less(self, shift: Shift, costs: Costs) -> Self {
        Self {
            budget: self.budget - costs.whole * shift.wholes - costs.draw * shift.draws,
            wholes: self.wholes - shift.wholes,
            shares: self.shares - shift.wholes - shift.draws,
        }
    }

    /// How far below zero what is left has gone.
    fn debt(self, costs: Costs) -> i64 {
        (-self
            .budget
            .min(costs.whole.max(1) * self.wholes.min(self.shares)))
        .max(0)
        .into()
    }
}

pub struct Repair {
    teams: usize,
    /// Row by row, the matches that a team pays whole against another.
    paid: Vec<i32>,
    left: Vec<Allowance>,
    weights: Vec<i64>,
    random: Rng,
}

impl Repair {
    pub fn new(teams: usize) -> Self {
        Self {
            teams,
            paid: vec![0; teams * teams],
            left: vec![Allowance::new(0, 0); teams],
            weights: vec![0; teams],
            random: Rng::with_seed(0),
        }
    }

    /// A plan for `group`, if one turns up within `steps`.
    pub fn plan<const WORDS: usize>(
        &mut self,
        puzzle: &Puzzle<WORDS>,
        group: Set<WORDS>,
        steps: usize,
        effort: &mut Effort,
    ) -> Result<Option<Plan<WORDS>>, Stopped> {
        self.guess(puzzle, group);
        let mut debtors = group.filter(|team| self.left[team].debt(puzzle.costs) > 0);
        for _ in 0..steps {
            let count = debtors.len();
            let Some(team) = debtors.iter().nth(self.random.usize(..count.max(1))) else {
                return Ok(Some(Plan {
                    group,
                    payments: self.payments(puzzle, group),
                }));
            };
            let opponents = puzzle.graph.opponents(team) & group;
            effort.spend(8 + 2 * opponents.len())?;
            let Some((other, shifts)) = self.best_move(puzzle, team, opponents) else {
                self.weights[team] += 1;
                continue;
            };
            for (payer, payee, shift) in [(team, other, shifts[0]), (other, team, shifts[1])] {
                self.apply(payer, payee, shift, puzzle.costs);
                debtors.remove(payer);
                if self.left[payer].debt(puzzle.costs) > 0 {
                    debtors.insert(payer);
                }
            }
        }
        Ok(None)
    }

    /// All draws where draws are cheap. Otherwise each match goes to the team with more to spare
    /// if it paid half of its other matches.
    fn guess<const WORDS: usize>(&mut self, puzzle: &Puzzle<WORDS>, group: Set<WORDS>) {
        let costs = puzzle.costs;
        for team in group {
            let matches = puzzle.graph.matches(team, group);
            let draws = if costs.draws_are_cheap() { matches } else { 0 };
            self.left[team] = puzzle.allowances[team].less(Shift { wholes: 0, draws }, costs);
            self.paid[team * self.teams..][..self.teams].fill(0);
            self.weights[team] = (2 * self.left[team].most_wholes(costs, matches) - matches).into();
        }
        if !costs.draws_are_cheap() {
            for (team, other, meetings) in puzzle.graph.pairs(group) {
                let (lead, meetings) = (
                    self.weights[team] - self.weights[other],
                    i64::from(meetings),
                );
                let share = ((lead + 2 * meetings + 2) / 4).clamp(0, meetings);
                for (payer, payee, wholes) in
                    [(team, other, share), (other, team, meetings - share)]
                {
                    self.apply(
                        payer,
                        payee,
                        Shift {
                            wholes: wholes as i32,
                            draws: 0,
                        },
                        costs,
                    );
                    self.weights[payer] += meetings - 2 * wholes;
                }
            }
        }
        self.weights.fill(1);
    }

    /// The move that most lowers the weighted debt, if any lowers it.
    fn best_move<const WORDS: usize>(
        &mut self,
        puzzle: &Puzzle<WORDS>,
        team: usize,
        opponents: Set<WORDS>,
    ) -> Option<(usize, [Shift; 2])> {
        let costs = puzzle.costs;
        let change = |team: usize, shift| {
            let left = self.left[team];
            self.weights[team] * (left.less(shift, costs).debt(costs) - left.debt(costs))
        };
        let own_changes = MOVES.map(|[own, _]| change(team, own));
        let mut best = None;
        let mut least = (0, i64::MIN);
        for other in opponents {
            let wholes = self.paid[team * self.teams + other];
            let draws =
                puzzle.graph.meetings(team, other) - wholes - self.paid[other * self.teams + team];
            for (index, available) in [wholes, wholes, draws].into_iter().enumerate() {
                if available > 0 {
                    let total = own_changes[index] + change(other, MOVES[index][1]);
                    if total <= least.0 {
                        let rank = (total, self.random.u32(..).into());
                        if rank < least {
                            (least, best) = (rank, Some((other, MOVES[index])));
                        }
                    }
                }
            }
        }
        best
    }

    fn apply(&mut self, team: usize, other: usize, shift: Shift, costs: Costs) {
        self.paid[team * self.teams + other] += shift.wholes;
        self.left[team] = self.left[team].less(shift, costs);
    }

    fn payments<const WORDS: usize>(
        &self,
        puzzle: &Puzzle<WORDS>,
        group: Set<WORDS>,
    ) -> Vec<Payment> {
        let mut payments = Vec::with_capacity(4 * group.len());
        for payer in group {
            for other in puzzle.graph.opponents(payer) & group {
                let matches = self.paid[payer * self.teams + other];
                if matches > 0 {
                    payments.push(Payment {
                        payer,
                        other,
                        matches,
                    });
                }
            }
        }
        payments
    }
}
