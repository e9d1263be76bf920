//! A bound on every group below a node, by counting halves of matches.
//!
//! Call a team's *surplus* the halves that it can hold, less its matches within the group. The
//! matches have as many halves as the teams have matches, so the surpluses of a feasible group,
//! and of any subset of it, add up to zero or more.
//!
//! A surplus is at most `capacity - rate * matches`, which makes the sum quadratic in the choice of
//! teams. Assuming that each team meets as few of the others as it can makes it linear (the
//! Gilmore-Lawler bound), and then the best choice is found by sorting. That is done twice: for the
//! matches among the teams taken, which is tight when few are taken, and for those among the teams
//! dropped.

use super::{Candidates, Problem, TeamSet};

/// How the teams are weighted. Any focus is sound; a good one comes from an infeasible group.
#[derive(Clone, Copy, Debug, Default)]
pub struct Focus {
    /// Teams left out of the sum, since their surplus is of no use to the others.
    ignored: TeamSet,
    /// Teams that can draw every match with some to spare, and so lose surplus at a lower rate.
    drawing: TeamSet,
}

impl Focus {
    /// The focus on `conflict`, a subset of `group`.
    pub fn new(problem: &Problem, group: TeamSet, conflict: TeamSet) -> Self {
        let drawing = conflict.filter(|team| {
            let cost = problem.costs.draw * problem.graph.matches(team, conflict);
            problem.costs.draws_are_cheap() && cost < problem.budgets[team].amount
        });
        let ignored = group - conflict;
        Self { ignored, drawing }
    }
}

/// What a bound says of the optional teams.
pub struct Deductions {
    /// How far the most promising group is within the bound.
    slack: i64,
    pub must_keep: TeamSet,
    pub must_drop: TeamSet,
    /// Those that the most promising group leaves out.
    pub likely_drops: TeamSet,
}

impl Deductions {
    pub fn fixes_none(&self) -> bool {
        (self.must_keep | self.must_drop).is_empty()
    }
}

/// A feasible group has `constant` plus the values of its optional teams at zero or more.
#[derive(Default)]
pub struct LinearBound {
    pub constant: i64,
    pub values: Vec<(i64, usize)>,
}

impl LinearBound {
    /// The deductions when `dropped` teams go, or `None` if no group then keeps within the bound.
    pub fn deduce(&mut self, dropped: usize) -> Option<Deductions> {
        self.values.sort_unstable();
        let (worst, best) = self.values.split_at(dropped);
        let slack = self.constant + best.iter().map(|&(value, _)| value).sum::<i64>();
        // A team is fixed if swapping it across the divide would use up the slack.
        let above = |entry: &&(i64, _)| worst.last().is_some_and(|next| entry.0 - next.0 > slack);
        let below = |entry: &&(i64, _)| best.first().is_some_and(|next| next.0 - entry.0 > slack);
        let team = |&(_, team): &(i64, usize)| team;
        (slack >= 0).then(|| Deductions {
            slack,
            must_keep: best.iter().rev().take_while(above).map(team).collect(),
            must_drop: worst.iter().take_while(below).map(team).collect(),
            likely_drops: worst.iter().map(team).collect(),
        })
    }
}

/// The two bounds, kept so that their memory is reused.
#[derive(Default)]
pub struct Counter {
    by_taken: LinearBound,
    by_dropped: LinearBound,
}

impl Counter {
    /// `None` if no group that leaves out at most `drops` optional teams is feasible.
    pub fn bound(
        &mut self,
        problem: &Problem,
        node: Candidates,
        drops: usize,
        focus: Focus,
    ) -> Option<Deductions> {
        let node = node.within(node.all() - focus.ignored);
        // Dropping a team never hurts, so all that may be dropped are.
        let dropped = drops.min(node.optional.len());
        self.linearize(problem, node, dropped, focus.drawing);
        let both = [
            self.by_taken.deduce(dropped)?,
            self.by_dropped.deduce(dropped)?,
        ];
        if both.iter().any(|found| found.slack == 0) && short_of_draws(problem, node).is_some() {
            return None;
        }
        // The one that fixes some team, or else the tighter.
        (both.into_iter()).min_by_key(|found| (found.fixes_none(), found.slack))
    }

    /// The optional team that the last bound would most like to drop.
    pub fn weakest(&self) -> usize {
        self.by_dropped.values[0].1
    }

    fn linearize(&mut self, problem: &Problem, node: Candidates, dropped: usize, drawing: TeamSet) {
        let (graph, costs) = (problem.graph, problem.costs);
        let matches = |team, group| i64::from(graph.matches(team, group));
        // Surpluses are scaled by the full rate, which keeps the lower one a whole number.
        let full_rate = i64::from((costs.whole - costs.draw).max(1));
        let low_rate = i64::from(costs.draw);
        let capacity_and_rate = |team: usize| match drawing.contains(team) {
            true => (i64::from(problem.budgets[team].amount), low_rate),
            false => (
                full_rate * i64::from(problem.most_halves(team, node.all())),
                full_rate,
            ),
        };
        // What the matches of a team with this rate against `group` take from both sides.
        let loss = |team: usize, rate: i64, group: TeamSet| {
            let cheaper = if drawing.is_empty() {
                0
            } else {
                matches(team, group & drawing)
            };
            (rate + full_rate) * matches(team, group) - (full_rate - low_rate) * cheaper
        };

        let surplus = |team| {
            let (capacity, rate) = capacity_and_rate(team);
            capacity - rate * matches(team, node.required)
        };
        let base: i64 = node.required.iter().map(surplus).sum();
        let taken = node.optional.len() - dropped;
        let (mut all_losses, mut all_savings) = (0, 0);
        let (by_taken, by_dropped) = (&mut self.by_taken, &mut self.by_dropped);
        by_taken.values.clear();
        by_dropped.values.clear();
        for team in node.optional {
            let (capacity, rate) = capacity_and_rate(team);
            let fewest = |gone| rate * i64::from(graph.fewest_matches(team, node.optional, gone));
            let alone = capacity - loss(team, rate, node.required);
            let among_optional = loss(team, rate, node.optional);
            let saving = among_optional - fewest(taken);
            all_losses += among_optional;
            all_savings += saving;
            by_taken.values.push((alone - fewest(dropped), team));
            by_dropped.values.push((alone - saving, team));
        }
        (by_taken.constant, by_dropped.constant) = (base, base - all_losses / 2 + all_savings);
    }
}

/// A required team that holds its most halves only by drawing, when its opponents can't draw that
/// often without holding fewer than theirs. Every subset with that team then holds one half less.
pub fn short_of_draws(problem: &Problem, node: Candidates) -> Option<usize> {
    let (graph, costs) = (problem.graph, problem.costs);
    // The numbers of draws with which a team holds its most halves, the largest first.
    let draws = |team: usize| {
        let (budget, matches) = (problem.budgets[team], graph.matches(team, node.all()));
        let most = budget.most_halves(costs, matches);
        (0..=budget.most_wholes(costs, matches))
            .filter(move |&wholes| 2 * wholes + budget.most_draws(costs, matches, wholes) == most)
            .map(move |wholes| most - 2 * wholes)
    };
    let is_short = |&team: &usize| {
        let mut needed = draws(team).next_back().unwrap_or(0);
        needed > 0
            && (graph.opponents(team) & node.all()).iter().all(|other| {
                let most = draws(other).next().unwrap_or(0);
                needed -= most.min(graph.meetings(team, other));
                needed > 0
            })
    };
    let mut teams = node.required.iter().filter(|_| !costs.draws_are_cheap());
    teams.find(is_short)
}
