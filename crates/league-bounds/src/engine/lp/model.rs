//! From a problem to an integer program, and back.
//!
//! Columns count the matches of each pair that end each way, and say which optional teams are
//! dropped. A team's rows are the sides of its [hull](super::hull).

use std::iter::zip;

use super::branch::Brancher;
use super::hull::facets;
use super::program::{Entry, Program, perturbation};
use crate::engine::{Candidates, Payments, Problem, Solution, Stopped, TeamSet, WorkLimit};

/// The ways a match ends, as indices: 0 or 1 if that team of the pair pays whole, or else this.
const DRAW: usize = 2;

struct Pair {
    teams: [usize; 2],
    meetings: i64,
    /// The likeliest ending has no column, and takes the matches left over. Most pairs then never
    /// enter the basis.
    implied: usize,
    /// What is left over is `meetings` plus this sum.
    left_over: Vec<Entry>,
    /// The column of each other ending that the teams can afford.
    columns: [Option<usize>; 3],
}

#[derive(Default)]
pub struct Model {
    program: Program,
    pairs: Vec<Pair>,
    group: TeamSet,
    /// For each optional team, the column that is 1 if it is dropped.
    drops: Vec<Option<usize>>,
}

impl Model {
    pub fn new(problem: &Problem, candidates: Candidates) -> Self {
        let mut model = Self::default();
        model.add_columns(problem, candidates);
        let drops = Vec::from_iter(0..candidates.optional.len());
        let endings = (drops.len()..model.program.columns.len()).collect();
        if !drops.is_empty() {
            let row = drops.iter().map(|&column| (column, 1));
            model.program.objective = Some(model.program.add_row(row, drops.len() as i64));
        }
        for pair in &model.pairs {
            let taken = pair.left_over.iter().map(|&(column, rate)| (column, -rate));
            model.program.add_row(taken, pair.meetings);
        }
        let wholes = model.add_team_rows(problem);
        // With the teams chosen and the draws fixed, what is left is a flow, which has no fractions.
        let draws = model.pairs.iter().filter_map(|pair| pair.columns[DRAW]);
        model.program.priorities = vec![drops, wholes, draws.collect(), endings];
        model
    }

    /// A function from the most teams that may be dropped to a solution, if there is one. Each call
    /// starts from what the last one learnt.
    pub fn solver(&self) -> impl FnMut(usize, &mut WorkLimit) -> Result<Option<Solution>, Stopped> {
        let mut brancher = Brancher::new(self.program.clone());
        move |drops, limit| {
            Ok((brancher.solve(drops as i64, limit)?).map(|values| self.solution(&values)))
        }
    }

    fn add_columns(&mut self, problem: &Problem, candidates: Candidates) {
        let (costs, mut perturb) = (problem.costs, perturbation());
        (self.group, self.drops) = (candidates.all(), vec![None; problem.graph.teams()]);
        for team in candidates.optional {
            self.drops[team] = Some(self.program.add_column(1, 1.0 + perturb(0.0)));
        }
        for (first, second, meetings) in problem.graph.pairs(self.group) {
            let (teams, meetings) = ([first, second], i64::from(meetings));
            let implied = if costs.draws_are_cheap() {
                DRAW
            } else {
                (first + second) % 2
            };
            let can_pay =
                |team: usize, tally| !problem.budgets[team].less(tally, costs).is_overdrawn();
            let columns = [0, 1, DRAW].map(|ending| {
                let is_possible = match ending {
                    DRAW => can_pay(first, Payments::DRAW) && can_pay(second, Payments::DRAW),
                    side => can_pay(teams[side], Payments::WHOLE),
                };
                let is_wasteful = (ending == DRAW) != costs.draws_are_cheap();
                let cost = perturb(if is_wasteful { 4.0 } else { 1.0 });
                (is_possible && ending != implied).then(|| self.program.add_column(meetings, cost))
            });
            // A drop cancels the pair's matches. After two, one more column gives them back.
            let drops = teams.map(|team| self.drops[team]);
            let refund =
                (!drops.contains(&None)).then(|| self.program.add_column(meetings, perturb(1.0)));
            let left_over = (columns.iter().flatten().map(|&column| (column, -1)))
                .chain(drops.iter().flatten().map(|&column| (column, -meetings)))
                .chain(refund.map(|column| (column, 1)))
                .collect();
            self.pairs.push(Pair {
                teams,
                meetings,
                implied,
                left_over,
                columns,
            });
        }
    }

    /// Returns the rows that count each team's wholes.
    fn add_team_rows(&mut self, problem: &Problem) -> Vec<usize> {
        let mut sides_of = vec![Vec::new(); problem.graph.teams()];
        for pair in &self.pairs {
            (0..2).for_each(|side| sides_of[pair.teams[side]].push((pair, side)));
        }
        let mut rows_of_wholes = Vec::new();
        for team in self.group {
            let matches = problem.graph.matches(team, self.group);
            rows_of_wholes.push(self.program.domains.len());
            for [per_whole, per_draw, mut most] in
                facets(problem.budgets[team], problem.costs, matches)
            {
                let mut entries = Vec::from_iter(self.drops[team].map(|column| (column, most)));
                for &(pair, side) in &sides_of[team] {
                    let mut charges = [0, 0, per_draw];
                    charges[side] = per_whole;
                    let implied = charges[pair.implied];
                    most -= implied * pair.meetings;
                    entries.extend(
                        pair.left_over
                            .iter()
                            .map(|&(column, rate)| (column, rate * implied)),
                    );
                    entries.extend(
                        zip(pair.columns, charges)
                            .filter_map(|(column, charge)| Some((column?, charge))),
                    );
                }
                self.program.add_row(entries, most);
            }
        }
        rows_of_wholes
    }

    /// The solution that these values of the columns stand for.
    fn solution(&self, values: &[i64]) -> Solution {
        let value = |column: Option<usize>| column.map_or(0, |column| values[column]);
        let mut solution = Solution::peeled(self.group.filter(|team| value(self.drops[team]) == 0));
        for pair in &self.pairs {
            let mut counts = pair.columns.map(value);
            let change = pair
                .left_over
                .iter()
                .map(|&(column, rate)| rate * values[column]);
            counts[pair.implied] = pair.meetings + change.sum::<i64>();
            let [first, second] = pair.teams;
            solution.payments.push((first, second, counts[0] as i32));
            solution.payments.push((second, first, counts[1] as i32));
        }
        solution
    }
}
