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

/// What the bound says of the optional teams, at a node that it does not rule out.
#[derive(Default)]
pub struct Deductions {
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

#[derive(Default)]
pub struct Counter {
    /// For each of the two linear bounds, the optional teams with what taking each adds to it.
    values: [Vec<(i64, usize)>; 2],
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
        let constants = self.linearize(problem, node, dropped, focus.drawing);

        let (mut found, mut least) = (Deductions::default(), i64::MAX);
        for (values, constant) in self.values.iter_mut().zip(constants) {
            values.sort_unstable();
            let (worst, best) = values.split_at(dropped);
            let slack = constant + best.iter().map(|&(value, _)| value).sum::<i64>();
            if slack < 0 {
                return None;
            }
            // A team is fixed if swapping it across the divide would use up the slack.
            if let (Some(best_dropped), Some(worst_taken)) = (worst.last(), best.first()) {
                let keep = best.iter().filter(|it| it.0 - best_dropped.0 > slack);
                let drop = worst.iter().filter(|it| worst_taken.0 - it.0 > slack);
                keep.for_each(|&(_, team)| found.must_keep.insert(team));
                drop.for_each(|&(_, team)| found.must_drop.insert(team));
            }
            if slack < least {
                (least, found.likely_drops) = (slack, worst.iter().map(|it| it.1).collect());
            }
        }
        let is_refuted = !(found.must_keep & found.must_drop).is_empty()
            || found.must_drop.len() > drops
            || least == 0 && lacks_draws(problem, node);
        (!is_refuted).then_some(found)
    }

    /// The optional team that the last bound would most like to drop.
    pub fn weakest(&self) -> usize {
        self.values[1][0].1
    }

    /// Fills in the values, and returns each bound with no optional team taken.
    fn linearize(
        &mut self,
        problem: &Problem,
        node: Candidates,
        dropped: usize,
        drawing: TeamSet,
    ) -> [i64; 2] {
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
        self.values.iter_mut().for_each(Vec::clear);
        for team in node.optional {
            let (capacity, rate) = capacity_and_rate(team);
            let fewest = |gone| rate * i64::from(graph.fewest_matches(team, node.optional, gone));
            let alone = capacity - loss(team, rate, node.required);
            let among_optional = loss(team, rate, node.optional);
            let saving = among_optional - fewest(taken);
            all_losses += among_optional;
            all_savings += saving;
            self.values[0].push((alone - fewest(dropped), team));
            self.values[1].push((alone - saving, team));
        }
        [base, base - all_losses / 2 + all_savings]
    }
}

/// Whether some required team holds its most halves only by drawing, and its opponents can't draw
/// that often without holding fewer than theirs. With no slack, that is a refutation.
fn lacks_draws(problem: &Problem, node: Candidates) -> bool {
    let (graph, costs) = (problem.graph, problem.costs);
    // The numbers of draws with which a team holds its most halves, the largest first.
    let draws = |team: usize| {
        let (budget, matches) = (problem.budgets[team], graph.matches(team, node.all()));
        let most = budget.most_halves(costs, matches);
        (0..=budget.most_wholes(costs, matches))
            .filter(move |&wholes| 2 * wholes + budget.most_draws(costs, matches, wholes) == most)
            .map(move |wholes| most - 2 * wholes)
    };
    let is_short = |team: usize| {
        let mut needed = draws(team).next_back().unwrap_or(0);
        needed > 0
            && (graph.opponents(team) & node.all()).iter().all(|other| {
                needed -= draws(other)
                    .next()
                    .unwrap_or(0)
                    .min(graph.meetings(team, other));
                needed > 0
            })
    };
    !costs.draws_are_cheap() && node.required.iter().any(is_short)
}
