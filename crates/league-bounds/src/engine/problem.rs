//! The one problem behind every question: which teams can pay for the matches between them?
//!
//! A decided match is paid whole by one team, and a draw in part by both. A match against a team
//! outside the group costs nothing, so every subset of a group that can pay can pay too.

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
pub struct Tally {
    pub wholes: i32,
    pub draws: i32,
}

impl Tally {
    pub const WHOLE: Self = Self {
        wholes: 1,
        draws: 0,
    };
    pub const DRAW: Self = Self {
        wholes: 0,
        draws: 1,
    };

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
    /// A budget alone, for a team with `matches` left.
    pub fn new(amount: i32, matches: i32) -> Self {
        Self {
            amount,
            wholes: matches,
            shares: matches,
        }
    }

    pub const NOTHING: Self = Self {
        amount: 0,
        wholes: 0,
        shares: 0,
    };

    /// What is left after paying for `tally`.
    pub fn less(self, tally: Tally, costs: Costs) -> Self {
        self.plus(Self {
            amount: -tally.cost(costs),
            wholes: -tally.wholes,
            shares: -tally.shares(),
        })
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            amount: self.amount + other.amount,
            wholes: self.wholes + other.wholes,
            shares: self.shares + other.shares,
        }
    }

    pub fn is_overdrawn(self) -> bool {
        self.amount.min(self.wholes).min(self.shares) < 0
    }

    /// The most of `matches` that it can pay whole.
    pub fn most_wholes(self, costs: Costs, matches: i32) -> i32 {
        self.amount
            .checked_div(costs.whole)
            .unwrap_or(matches)
            .min(self.wholes)
            .min(matches)
    }

    /// The most of `matches` that it can draw, beside `wholes` that it pays whole.
    pub fn most_draws(self, costs: Costs, matches: i32, wholes: i32) -> i32 {
        let affordable = (self.amount - costs.whole * wholes).checked_div(costs.draw);
        affordable
            .unwrap_or(matches)
            .min(self.shares.min(matches) - wholes)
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

    /// What is left of `group` when teams that can pay alone are taken out, over and over.
    ///
    /// Such a team costs the others nothing, so `group` can pay just when its core can.
    pub fn core(&self, group: TeamSet) -> TeamSet {
        self.peel(group, |_| {})
    }

    /// Like [`core`](Self::core), and tells `peeled` of each team as it is taken out.
    pub fn peel(&self, mut group: TeamSet, mut peeled: impl FnMut(usize)) -> TeamSet {
        let mut unchecked = group;
        while let Some(team) = unchecked.first() {
            unchecked.remove(team);
            if self.pays_alone(team, group) {
                group.remove(team);
                unchecked = unchecked | (self.graph.opponents(team) & group);
                peeled(team);
            }
        }
        group
    }
}

/// The teams that a group must have, and those that it may.
#[derive(Clone, Copy, Debug)]
pub struct Candidates {
    pub required: TeamSet,
    pub optional: TeamSet,
}

impl Candidates {
    pub fn all(self) -> TeamSet {
        self.required | self.optional
    }

    pub fn within(self, group: TeamSet) -> Self {
        Self {
            required: self.required & group,
            optional: self.optional & group,
        }
    }

    pub fn keeping(self, teams: TeamSet) -> Self {
        Self {
            required: self.required | teams,
            optional: self.optional - teams,
        }
    }
}
