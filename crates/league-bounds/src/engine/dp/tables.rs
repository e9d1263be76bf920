//! Filling the tables, and reading a solution back from them.
//!
//! A table's index has one digit for each edge on the frontier. The edge that leaves the frontier
//! first is the highest digit, so a step works on whole slices of the table before it.

use std::iter::zip;

use super::Dp;
use crate::engine::{Payments, Solution, Stopped, WorkLimit};

/// The entry for endings that a required team can't pay for.
pub const INFEASIBLE: u8 = u8::MAX;

/// The taking of one team.
struct Step {
    team: usize,
    /// The edges that it takes off the frontier, leaves there, and puts on.
    closing: Vec<usize>,
    staying: Vec<usize>,
    opening: Vec<usize>,
    /// The table before it, over `closing` and then `staying`.
    table: Vec<u8>,
}

impl Dp<'_> {
    /// A largest group, or `None` if the required teams are infeasible.
    pub fn solve(&self, limit: &mut WorkLimit) -> Result<Option<Solution>, Stopped> {
        let mut turn = vec![0; self.edges.of_team.len()];
        zip(&self.order, 0..).for_each(|(&team, index)| turn[team] = index);
        let closing_turn = |&edge: &usize| {
            let [one, other] = self.edges.all[edge].teams;
            usize::max(turn[one], turn[other])
        };
        let (mut frontier, mut table, mut steps) = (Vec::new(), vec![0], Vec::new());
        for &team in &self.order {
            let own = &self.edges.of_team[team];
            let (closing, staying): (Vec<_>, _) =
                frontier.iter().partition(|edge| own.contains(edge));
            let opening =
                Vec::from_iter(own.iter().copied().filter(|edge| !closing.contains(edge)));
            frontier = [&staying[..], &opening].concat();
            frontier.sort_by_key(closing_turn);
            let step = Step {
                team,
                closing,
                staying,
                opening,
                table,
            };
            table = self.next_table(&step, &frontier, limit)?;
            steps.push(step);
        }
        Ok((table[0] < INFEASIBLE).then(|| self.read_back(&steps)))
    }

    fn next_table(
        &self,
        step: &Step,
        frontier: &[usize],
        limit: &mut WorkLimit,
    ) -> Result<Vec<u8>, Stopped> {
        let (costs, budget) = (self.problem.costs, self.problem.budgets[step.team]);
        let staying_offsets = self.offsets(&step.staying, frontier);
        let slices = || step.table.chunks_exact(staying_offsets.len());

        let mut if_dropped = vec![INFEASIBLE; staying_offsets.len()];
        slices().for_each(|slice| lower(&mut if_dropped, slice));
        let penalty = self.penalty(step.team);
        (if_dropped.iter_mut()).for_each(|drops| *drops = drops.saturating_add(penalty));

        let earlier = self.tallies(step.team, &step.closing);
        let later = self.tallies(step.team, &step.opening);
        let (mut next, mut best) = (vec![0; staying_offsets.len() * later.len()], Vec::new());
        for (tally, offset) in zip(later, self.offsets(&step.opening, frontier)) {
            limit.spend(2 * earlier.len() + step.table.len() / 16)?;
            let left = budget.less(tally, costs);
            best.clone_from(&if_dropped);
            for (slice, &paid) in zip(slices(), &earlier) {
                if !left.less(paid, costs).is_overdrawn() {
                    lower(&mut best, slice);
                }
            }
            let next = &mut next[offset as usize..];
            zip(&staying_offsets, &best).for_each(|(&at, &drops)| next[at as usize] = drops);
        }
        Ok(next)
    }

    /// Goes back through the teams, ending each one's earlier edges in the way that drops fewest.
    fn read_back(&self, steps: &[Step]) -> Solution {
        let (costs, edges) = (self.problem.costs, &self.edges.all);
        let mut chosen = vec![0; edges.len()];
        let mut solution = Solution::peeled(self.candidates.all());
        for step @ &Step { team, .. } in steps.iter().rev() {
            let digit = |(offset, stride), &edge: &usize| {
                (offset + stride * chosen[edge], stride * self.size(edge))
            };
            let (offset, stride) = step.staying.iter().rfold((0, 1), digit);
            let later = (step.opening.iter()).map(|&edge| edges[edge].paid_by(team, chosen[edge]));
            let left = later.fold(self.problem.budgets[team], |left, tally| {
                left.less(tally, costs)
            });
            let option = |(index, paid)| {
                let is_dropped = left.less(paid, costs).is_overdrawn();
                let penalty = u8::from(is_dropped) * self.penalty(team);
                let before: u8 = step.table[offset + index * stride];
                (before.saturating_add(penalty), is_dropped, index)
            };
            let earlier = self.tallies(team, &step.closing).into_iter().enumerate();
            let (_, is_dropped, mut index) = earlier.map(option).min().unwrap_or_default();
            solution.group.set(team, !is_dropped);
            for &edge in step.closing.iter().rev() {
                (chosen[edge], index) = (index % self.size(edge), index / self.size(edge));
            }
        }
        for (edge, ending) in zip(edges, chosen) {
            let payment = |team| (team, edge.other(team), edge.paid_by(team, ending).wholes);
            solution.payments.extend(edge.teams.map(payment));
        }
        solution
    }

    /// What it costs to drop `team`.
    fn penalty(&self, team: usize) -> u8 {
        if self.candidates.required.contains(team) {
            INFEASIBLE
        } else {
            1
        }
    }

    fn size(&self, edge: usize) -> usize {
        self.edges.all[edge].endings.len()
    }

    /// For each way to end `edges`, what `team` pays.
    fn tallies(&self, team: usize, edges: &[usize]) -> Vec<Payments> {
        self.expand(edges, Payments::new(0, 0), |sum, edge, ending| {
            let paid = self.edges.all[edge].paid_by(team, ending);
            Payments::new(sum.wholes + paid.wholes, sum.draws + paid.draws)
        })
    }

    /// For each way to end `edges`, what it adds to an index over `frontier`.
    fn offsets(&self, edges: &[usize], frontier: &[usize]) -> Vec<u32> {
        let (mut strides, mut stride) = (vec![0; self.edges.all.len()], 1);
        for &edge in frontier.iter().rev() {
            (strides[edge], stride) = (stride, stride * self.size(edge) as u32);
        }
        self.expand(edges, 0, |sum, edge, ending| {
            sum + strides[edge] * ending as u32
        })
    }

    /// Folds `add` over each way to end `edges`, in the order of a table.
    fn expand<T: Copy>(
        &self,
        edges: &[usize],
        zero: T,
        add: impl Fn(T, usize, usize) -> T,
    ) -> Vec<T> {
        edges.iter().rfold(vec![zero], |sums, &edge| {
            let mut longer = Vec::with_capacity(sums.len() * self.size(edge));
            for ending in 0..self.size(edge) {
                longer.extend(sums.iter().map(|&sum| add(sum, edge, ending)));
            }
            longer
        })
    }
}

fn lower(target: &mut [u8], source: &[u8]) {
    zip(target, source).for_each(|(value, &other)| *value = (*value).min(other));
}
