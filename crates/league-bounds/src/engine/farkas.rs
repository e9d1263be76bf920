//! One group's refutation, in a form that can be tried on similar groups.
//!
//! Give each team any price for a whole and for a draw. Every match then costs at least its
//! cheapest ending, and every team can spend at most the dearest tally that its budget permits.
//! If the matches cost more than the teams can spend, no results exist.

use super::{Problem, TeamSet};

#[derive(Clone, Copy, Debug, Default)]
pub struct Price {
    pub whole: i64,
    pub draw: i64,
}

/// A price for every team, none of them negative.
pub struct Prices(pub Vec<Price>);

impl Prices {
    /// Teams of `group` that these prices prove can't all pay, if they prove it.
    pub fn culprits(&self, problem: &Problem, group: TeamSet) -> Option<TeamSet> {
        let priced = group.filter(|team| self.0[team].whole > 0 || self.0[team].draw > 0);
        let cost = |(first, second, meetings): (usize, usize, i32)| {
            let (first, second) = (self.0[first], self.0[second]);
            i64::from(meetings) * first.whole.min(second.whole).min(first.draw + second.draw)
        };
        let means = |team: usize| {
            let (price, budget, matches) = (
                self.0[team],
                problem.budgets[team],
                problem.graph.matches(team, priced),
            );
            let spending = |wholes| {
                price.whole * i64::from(wholes)
                    + price.draw * i64::from(budget.most_draws(problem.costs, matches, wholes))
            };
            (0..=budget.most_wholes(problem.costs, matches))
                .map(spending)
                .max()
                .unwrap_or(0)
        };
        (problem.graph.pairs(priced).map(cost).sum::<i64>() > priced.iter().map(means).sum())
            .then_some(priced)
    }
}
