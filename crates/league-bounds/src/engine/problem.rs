//! The input: matches, their costs, budgets, and the teams to choose from.

use super::{Graph, TeamSet};

/// What a match costs. `0 <= draw <= whole`.
#[derive(Clone, Copy, Debug)]
pub struct Costs {
    /// To the team that pays for a decided match.
    pub whole: i32,
    /// To each team of a draw.
    pub draw: i32,
}

impl Costs {
    /// Whether a draw costs the two teams less in all than a decided match.
    pub fn draws_are_cheap(self) -> bool {
        2 * self.draw < self.whole
    }
}

/// How many matches a team pays whole and how many it draws, or a change in those numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Payments {
    pub wholes: i32,
    pub draws: i32,
}

impl Payments {
    pub const WHOLE: Self = Self::new(1, 0);
    pub const DRAW: Self = Self::new(0, 1);

    pub const fn new(wholes: i32, draws: i32) -> Self {
        Self { wholes, draws }
    }

    /// The matches paid for, whole or in part.
    pub fn shares(self) -> i32 {
        self.wholes + self.draws
    }

    pub fn cost(self, costs: Costs) -> i32 {
        costs.whole * self.wholes + costs.draw * self.draws
    }

    /// Whether `other` becomes this by the team paying more, and so its opponents less.
    pub fn dominates(self, other: Self) -> bool {
        self.wholes >= other.wholes && self.shares() >= other.shares()
    }
}

/// What one team can pay.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub amount: i32,
    /// The most matches that it may pay whole. At most `shares`.
    pub wholes: i32,
    /// The most matches that it may pay for, whole or in part.
    pub shares: i32,
}

impl Budget {
    /// An amount alone, for a team with `matches` left.
    pub fn new(amount: i32, matches: i32) -> Self {
        let (wholes, shares) = (matches, matches);
        Self {
            amount,
            wholes,
            shares,
        }
    }

    /// The same, with `amount` brought to between nothing and the cost of paying whole for them all.
    pub fn capped(amount: i64, matches: i32, costs: Costs) -> Self {
        let most = costs.whole * matches;
        Self::new(amount.clamp(0, most.into()) as i32, matches)
    }

    /// What is left after paying for `tally`.
    pub fn less(mut self, tally: Payments, costs: Costs) -> Self {
        self.amount -= tally.cost(costs);
        self.wholes -= tally.wholes;
        self.shares -= tally.shares();
        self
    }

    pub fn is_overdrawn(self) -> bool {
        self.amount.min(self.wholes).min(self.shares) < 0
    }

    /// The most of `matches` that it can pay whole.
    pub fn most_wholes(self, costs: Costs, matches: i32) -> i32 {
        let affordable = self.amount.checked_div(costs.whole).unwrap_or(matches);
        affordable.min(self.wholes).min(matches)
    }

    /// The most of `matches` that it can draw, beside `wholes` that it pays whole.
    pub fn most_draws(self, costs: Costs, matches: i32, wholes: i32) -> i32 {
        let affordable = (self.amount - costs.whole * wholes).checked_div(costs.draw);
        let allowed = self.shares.min(matches) - wholes;
        affordable.map_or(allowed, |draws| draws.min(allowed))
    }

    /// The most halves of `matches` that it can hold, a whole being two halves and a draw one.
    pub fn most_halves(self, costs: Costs, matches: i32) -> i32 {
        let mut wholes = self.most_wholes(costs, matches);
        if costs.draws_are_cheap() {
            // Draws hold more for their cost, so only what is left after them buys wholes.
            let left = self.amount - costs.draw * self.shares.min(matches);
            wholes = wholes.min(left.max(0) / (costs.whole - costs.draw));
        }
        2 * wholes + self.most_draws(costs, matches, wholes)
    }
}

/// The matches, their costs, and every team's budget.
pub struct Problem<'a> {
    pub graph: &'a Graph,
    pub costs: Costs,
    pub budgets: Vec<Budget>,
}

impl Problem<'_> {
    /// Whether `team` can pay whole for every match that it has against `group`.
    pub fn pays_alone(&self, team: usize, group: TeamSet) -> bool {
        let (budget, matches) = (self.budgets[team], self.graph.matches(team, group));
        matches * self.costs.whole <= budget.amount && matches <= budget.wholes
    }

    /// The most halves that `team` can hold of its matches against `group`.
    pub fn most_halves(&self, team: usize, group: TeamSet) -> i32 {
        self.budgets[team].most_halves(self.costs, self.graph.matches(team, group))
    }

    /// Whether `other` can pay all that `team` does, and whole for the further matches that it has
    /// against `group`.
    pub fn can_replace(&self, other: usize, team: usize, group: TeamSet) -> bool {
        let lead = self.budgets[other].amount - self.budgets[team].amount;
        lead >= 0
            && lead >= self.costs.whole * self.graph.matches_beyond(other, team, group)
            && self.budgets[other].wholes >= self.graph.matches(other, group)
    }

    /// A peeled team costs the others nothing, so `group` is feasible just when its core is.
    pub fn core(&self, group: TeamSet) -> TeamSet {
        self.peel(group, |_| {})
    }

    /// Like [`core`](Self::core), and tells `peeled` of each team as it is taken out.
    pub fn peel(&self, mut group: TeamSet, mut peeled: impl FnMut(usize)) -> TeamSet {
        let mut unchecked = group;
        while !unchecked.is_empty() {
            for team in std::mem::take(&mut unchecked) {
                unchecked.remove(team);
                if self.pays_alone(team, group) {
                    group.remove(team);
                    unchecked = unchecked | (self.graph.opponents(team) & group);
                    peeled(team);
                }
            }
        }
        group
    }
}

/// The teams that a group must have, and the others that it may.
#[derive(Clone, Copy, Debug)]
pub struct Candidates {
    pub required: TeamSet,
    pub optional: TeamSet,
}

impl Candidates {
    pub fn new(required: TeamSet, optional: TeamSet) -> Self {
        Self { required, optional }
    }

    pub fn all(self) -> TeamSet {
        self.required | self.optional
    }

    pub fn within(self, group: TeamSet) -> Self {
        Self::new(self.required & group, self.optional & group)
    }

    pub fn requiring(self, teams: TeamSet) -> Self {
        Self::new(self.required | teams, self.optional - teams)
    }
}
