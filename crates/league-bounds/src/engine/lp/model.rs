//! From a problem to an integer program, and back.
//!
//! Columns count the matches of each pair that end each way, and say which optional teams are
//! dropped. A team's rows are the sides of its [hull](super::hull).

use itertools::Itertools;

use super::branch::Brancher;
use super::hull::facets;
use super::program::{Program, Sum, perturbation, total};
use crate::engine::{Candidates, Payments, Problem, Solution, Stopped, TeamSet, WorkLimit};

/// The ways a match ends, as indices: 0 or 1 if that team of the pair pays whole, or else this.
const DRAW: usize = 2;

struct Pair {
    teams: [usize; 2],
    /// How many of their matches end each way.
    counts: [Sum; 3],
    /// The likeliest ending has no column, and takes the matches left over. Most pairs then never
    /// enter the basis.
    implied: usize,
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
            let left_over = &pair.counts[pair.implied];
            let taken = left_over
                .entries
                .iter()
                .map(|&(column, rate)| (column, -rate));
            model.program.add_row(taken, left_over.constant);
        }
        let wholes = model.add_team_rows(problem);
        // With the teams chosen and the draws fixed, what is left is a flow, which has no fractions.
        let may_draw = model.pairs.iter().filter(|pair| pair.implied != DRAW);
        let draws = may_draw.filter_map(|pair| Some(pair.counts[DRAW].entries.first()?.0));
        model.program.priorities = vec![drops, wholes, draws.collect(), endings];
        model
    }

    /// A function from the most teams that may be dropped to a solution, if there is one. Each call
    /// starts from what the last one learnt.
    pub fn solver(
        mut self,
    ) -> impl FnMut(usize, &mut WorkLimit) -> Result<Option<Solution>, Stopped> {
        let mut brancher = Brancher::new(std::mem::take(&mut self.program));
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
            let mut counts: [Sum; 3] = Default::default();
            counts[implied].constant = meetings;
            for ending in [0, 1, DRAW] {
                let is_possible = match ending {
                    DRAW => can_pay(first, Payments::DRAW) && can_pay(second, Payments::DRAW),
                    side => can_pay(teams[side], Payments::WHOLE),
                };
                let is_wasteful = (ending == DRAW) != costs.draws_are_cheap();
                let cost = perturb(if is_wasteful { 4.0 } else { 1.0 });
                if is_possible && ending != implied {
                    let column = self.program.add_column(meetings, cost);
                    counts[ending].entries.push((column, 1));
                    counts[implied].entries.push((column, -1));
                }
            }
            // A drop cancels the pair's matches. After two, one more column gives them back.
            let drops = teams.map(|team| self.drops[team]);
            let left_over = &mut counts[implied].entries;
            left_over.extend(drops.iter().flatten().map(|&column| (column, -meetings)));
            if !drops.contains(&None) {
                left_over.push((self.program.add_column(meetings, perturb(1.0)), 1));
            }
            self.pairs.push(Pair {
                teams,
                counts,
                implied,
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
            let (budget, matches) = (
                problem.budgets[team],
                problem.graph.matches(team, self.group),
            );
            rows_of_wholes.push(self.program.domains.len());
            for [per_whole, per_draw, most] in facets(budget, problem.costs, matches) {
                let mut paid = Sum::default();
                (paid.entries).extend(self.drops[team].map(|column| (column, most)));
                for &(pair, side) in &sides_of[team] {
                    paid.add_times(per_whole, &pair.counts[side]);
                    paid.add_times(per_draw, &pair.counts[DRAW]);
                }
                self.program.add_row(paid.entries, most - paid.constant);
            }
        }
        rows_of_wholes
    }

    /// The solution that these values of the columns stand for.
    fn solution(&self, values: &[i64]) -> Solution {
        let is_kept = |team: usize| self.drops[team].is_none_or(|column| values[column] == 0);
        let mut solution = Solution::peeled(self.group.filter(is_kept));
        for (Pair { teams, counts, .. }, side) in self.pairs.iter().cartesian_product([0, 1]) {
            let wholes = counts[side].constant + total(&counts[side].entries, values);
            (solution.payments).push((teams[side], teams[1 - side], wholes as i32));
        }
        solution
    }
}
