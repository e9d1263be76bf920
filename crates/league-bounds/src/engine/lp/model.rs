//! From a problem to an integer program, and back.
//!
//! Columns count the matches of each pair that end each way, and say which optional teams are dropped.
//! A team's rows are the sides of its [hull](super::hull).

use fastrand::Rng;
use itertools::Itertools;

use super::branch::Brancher;
use super::certificate::rounded;
use super::hull::{Limit, limits};
use super::program::{Entry, Program};
use crate::engine::farkas::{Price, Prices};
use crate::engine::{Candidates, Payment, Problem, Solution, Stopped, Tally, TeamSet, WorkLimit};

/// The ways a match ends, as indices: the first team pays, the second does, or both.
const FIRST: usize = 0;
const SECOND: usize = 1;
const DRAW: usize = 2;

/// The scale of the costs that only steer the relaxation, and keep it from stalling on ties.
const NUDGE: f64 = 1e-5;

/// Coarse enough that sums of prices fit in 64 bits.
const PRICE_PRECISION: f64 = 1e6;

struct Pair {
    teams: [usize; 2],
    meetings: i64,
    /// The column of each ending that the teams can afford.
    columns: [Option<usize>; 3],
    /// Where neither team can be dropped, the likeliest ending has no column, and takes the matches
    /// left over. Most such pairs then never enter the basis.
    implied: Option<usize>,
}

pub struct Model {
    program: Program,
    pairs: Vec<Pair>,
    group: TeamSet,
    /// For each optional team, the column that is 1 if it is dropped.
    drops: Vec<Option<usize>>,
    /// The team and limit of each of the last rows.
    limits: Vec<(usize, Limit)>,
}

impl Model {
    pub fn new(problem: &Problem, candidates: Candidates) -> Self {
        let drops = vec![None; problem.graph.teams()];
        let mut model = Self {
            program: Program::default(),
            pairs: Vec::new(),
            group: candidates.all(),
            drops,
            limits: Vec::new(),
        };
        model.add_columns(problem, candidates);
        let drops = model.drops.iter().flatten().copied().collect_vec();
        let endings = (drops.len()..model.program.columns.len()).collect();
        if !drops.is_empty() {
            let row = drops.iter().map(|&column| (column, 1)).collect();
            model.program.objective = Some(model.program.add_row(row, drops.len() as i64));
        }
        model.add_pair_rows();
        let wholes = model.add_team_rows(problem);
        // With the teams chosen and the draws fixed, what is left is a flow, which has no fractions.
        let draws = model
            .pairs
            .iter()
            .filter_map(|pair| pair.columns[DRAW])
            .collect();
        model.program.tiers = vec![drops, wholes, draws, endings];
        model
    }

    pub fn brancher(&self) -> Brancher<'_> {
        Brancher::new(&self.program)
    }

    /// A solution that drops at most `spare` teams, or `None` if there is none.
    pub fn solve(
        &self,
        brancher: &mut Brancher,
        spare: usize,
        work_limit: &mut WorkLimit,
    ) -> Result<Option<Solution>, Stopped> {
        Ok(brancher
            .solve(spare as i64, work_limit)?
            .map(|values| self.solution(&values)))
    }

    /// The prices behind the last refutation, if it needed no branching.
    pub fn prices(&self, brancher: &Brancher) -> Option<Prices> {
        let mut prices = vec![Price::default(); self.drops.len()];
        for (row, factor) in rounded(brancher.refutation()?, PRICE_PRECISION) {
            if let Some(index) = (row + self.limits.len()).checked_sub(self.program.rows.len()) {
                let ((team, limit), weight) = (&self.limits[index], (-factor).max(0));
                prices[*team].whole += weight * limit.per_whole;
                prices[*team].draw += weight * limit.per_draw;
            }
        }
        Some(Prices(prices))
    }

    fn add_columns(&mut self, problem: &Problem, candidates: Candidates) {
        let mut random = Rng::with_seed(0);
        let mut nudge = |size: f64| NUDGE * (size + f64::from(random.u16(..)) / 65536.0);
        for team in candidates.optional {
            self.drops[team] = Some(self.program.add_column(1, 1.0 + nudge(0.0)));
        }
        let cheap_draws = problem.costs.draws_are_cheap();
        for (first, second, meetings) in problem.graph.pairs(self.group) {
            let likeliest = match (cheap_draws, (first + second) % 2) {
                (true, _) => DRAW,
                (false, parity) => [FIRST, SECOND][parity],
            };
            let implied = (candidates.required.contains(first)
                && candidates.required.contains(second))
            .then_some(likeliest);
            let affordable = |tally| {
                [first, second].map(|team| {
                    !problem.budgets[team]
                        .less(tally, problem.costs)
                        .is_overdrawn()
                })
            };
            let [first_can, second_can] = affordable(Tally::WHOLE);
            let possible = [first_can, second_can, affordable(Tally::DRAW) == [true; 2]];
            let columns = [FIRST, SECOND, DRAW].map(|ending| {
                let wasteful = (ending == DRAW) != cheap_draws;
                let cost = nudge(if wasteful { 4.0 } else { 1.0 });
                (possible[ending] && Some(ending) != implied)
                    .then(|| self.program.add_column(meetings.into(), cost))
            });
            self.pairs.push(Pair {
                teams: [first, second],
                meetings: meetings.into(),
                columns,
                implied,
            });
        }
    }

    fn add_pair_rows(&mut self) {
        for pair in &self.pairs {
            let columns = pair.columns.iter().flatten();
            if pair.implied.is_some() {
                self.program
                    .add_row(columns.map(|&column| (column, 1)).collect(), pair.meetings);
            } else {
                // Every match is paid for, unless one of its teams is dropped.
                let drops = pair
                    .teams
                    .iter()
                    .filter_map(|&team| Some((self.drops[team]?, -pair.meetings)));
                self.program.add_row(
                    columns.map(|&column| (column, -1)).chain(drops).collect(),
                    -pair.meetings,
                );
            }
        }
    }

    /// Returns the rows that count each team's wholes.
    fn add_team_rows(&mut self, problem: &Problem) -> Vec<usize> {
        let mut sides_of = vec![Vec::new(); problem.graph.teams()];
        for (index, pair) in self.pairs.iter().enumerate() {
            sides_of[pair.teams[FIRST]].push((index, FIRST));
            sides_of[pair.teams[SECOND]].push((index, SECOND));
        }
        let mut counts = Vec::new();
        for team in self.group {
            let limits = limits(
                problem.budgets[team],
                problem.costs,
                problem.graph.matches(team, self.group),
            );
            for (index, limit) in limits.into_iter().enumerate() {
                let mut entries: Vec<Entry> = self.drops[team]
                    .map(|column| (column, limit.most))
                    .into_iter()
                    .collect();
                let mut most = limit.most;
                for &(pair, side) in &sides_of[team] {
                    let Pair {
                        meetings,
                        columns,
                        implied,
                        ..
                    } = self.pairs[pair];
                    let mut charges = [0, 0, limit.per_draw];
                    charges[side] = limit.per_whole;
                    let implied = implied.map_or(0, |ending| charges[ending]);
                    most -= implied * meetings;
                    entries.extend(
                        columns
                            .iter()
                            .zip(charges)
                            .filter_map(|(&column, it)| Some((column?, it - implied))),
                    );
                }
                let row = self.program.add_row(entries, most);
                self.limits.push((team, limit));
                if index == 0 {
                    counts.push(row);
                }
            }
        }
        counts
    }

    /// The solution that these values of the columns stand for.
    fn solution(&self, values: &[i64]) -> Solution {
        let group = self
            .group
            .filter(|team| self.drops[team].is_none_or(|column| values[column] == 0));
        let mut payments = Vec::new();
        for pair in &self.pairs {
            let left_over = pair.meetings
                - pair
                    .columns
                    .iter()
                    .flatten()
                    .map(|&column| values[column])
                    .sum::<i64>();
            let mut unpaid = pair.meetings;
            for side in [FIRST, SECOND] {
                let otherwise = if pair.implied == Some(side) {
                    left_over
                } else {
                    0
                };
                let matches = pair.columns[side]
                    .map_or(otherwise, |column| values[column])
                    .min(unpaid);
                unpaid -= matches;
                payments.push(Payment {
                    payer: pair.teams[side],
                    other: pair.teams[1 - side],
                    matches: matches as i32,
                });
            }
        }
        Solution { group, payments }
    }
}
