//! The ways in which one team's own matches can bring it to an exact load.
//!
//! A tally says what the team pays in the engine's terms. On top of that, a match may load it by
//! some steps more at no cost to its opponent, as a bonus point does.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::engine::{Costs, Payments};
use crate::model::{Frontier, Outcome};

pub struct OwnResults<'a> {
    pub base: i64,
    pub frontier: &'a Frontier,
    /// Each of the team's free matches, and whether it is at home.
    pub matches: Vec<(usize, bool)>,
}

/// What one of the engine's matches costs.
pub fn costs(frontier: &Frontier) -> Costs {
    // Where it can't be shared, a draw costs as much as a whole, and so never helps.
    let [whole, draw] = [frontier.levels_per_whole(), 1].map(|at| frontier.levels[at].cost as i32);
    Costs { whole, draw }
}

impl OwnResults<'_> {
    /// The tallies that can end on exactly `load`, those with the most wholes first. None
    /// dominates another.
    pub fn tallies(&self, load: i64) -> impl Iterator<Item = Payments> {
        let (frontier, matches) = (self.frontier, self.matches.len() as i32);
        let (costs, amount) = (costs(frontier), load.saturating_sub(self.base));
        let steps = |level: usize| frontier.levels[level].outcomes.len() as i32 - 1;
        let most_steps = (0..frontier.levels.len()).map(steps).max().unwrap_or(0) * matches;
        let most_draws_with = move |wholes: i32| {
            let left = amount - i64::from(costs.whole * wholes);
            let room = if frontier.has_draw() {
                matches - wholes
            } else {
                0
            };
            let most = match left {
                ..0 => return None,
                _ => (left / i64::from(costs.draw.max(1))).min(room.into()) as i32,
            };
            let excess = |draws: i32| left - i64::from(costs.draw * draws);
            let fits = |&draws: &i32| {
                let paid = wholes * steps(frontier.levels_per_whole()) + draws * steps(1);
                let steps = paid + (matches - wholes - draws) * steps(0);
                excess(draws) % frontier.step == 0
                    && excess(draws) <= frontier.step * i64::from(steps)
            };
            let mut near = (0..=most)
                .rev()
                .take_while(|&draws| excess(draws) <= frontier.step * i64::from(most_steps));
            near.find(fits).map(|draws| Payments { wholes, draws })
        };
        let mut shares = -1;
        let tallies = (0..=matches * frontier.copies as i32)
            .rev()
            .filter_map(most_draws_with);
        tallies.filter(move |tally| {
            let is_new = tally.shares() > shares;
            shares = shares.max(tally.shares());
            is_new
        })
    }

    /// The least load that it can end on, from `load` up.
    pub fn at_least(&self, load: i64) -> Option<i64> {
        (load.max(self.base)..=self.full_load()).find(|&load| self.tallies(load).next().is_some())
    }

    /// The highest load that it can end on below `load`.
    pub fn below(&self, load: i64) -> Option<i64> {
        (self.base..load.min(self.full_load() + 1))
            .rfind(|&load| self.tallies(load).next().is_some())
    }

    /// What the team pays in `outcomes`, which the engine found.
    pub fn tally_in(&self, outcomes: &[Outcome]) -> Payments {
        let per_whole = self.frontier.levels_per_whole();
        let mut tally = Payments::new(0, 0);
        for level in self.matches.iter().map(|&game| self.level(game, outcomes)) {
            tally.wholes += (level / per_whole) as i32;
            tally.draws += (level % per_whole) as i32;
        }
        tally
    }

    /// Changes the team's results to end on `load` with `tally`, one of those for that load, which
    /// must dominate them. No opponent pays more.
    pub fn raise(&self, outcomes: &mut [Outcome], tally: Payments, load: i64) {
        let frontier = self.frontier;
        let mut steps = (load - self.base - i64::from(tally.cost(costs(frontier)))) / frontier.step;
        let mut wholes_left = (tally.wholes - self.tally_in(outcomes).wholes) as usize;
        let levels = (self.matches.iter()).map(|&game| (self.level(game, outcomes), game));
        let heaviest_first = levels.sorted_by_key(|&(level, _)| Reverse(level));
        for (rank, (level, (index, is_home))) in (0..).zip(heaviest_first) {
            let level = if frontier.has_draw() {
                usize::from(rank < tally.wholes) + usize::from(rank < tally.shares())
            } else {
                let more = wholes_left.min(frontier.copies - level);
                wholes_left -= more;
                level + more
            };
            let choices = &frontier.levels[level].outcomes;
            let taken = steps.min(choices.len() as i64 - 1);
            steps -= taken;
            outcomes[index] = choices[taken as usize].seen_by(is_home);
        }
    }

    /// Changes the team's results to those that load it most, and its opponents least.
    pub fn raise_fully(&self, outcomes: &mut [Outcome]) {
        let wholes = (self.matches.len() * self.frontier.copies) as i32;
        self.raise(outcomes, Payments::new(wholes, 0), self.full_load());
    }

    fn full_load(&self) -> i64 {
        self.base + self.frontier.span * self.matches.len() as i64
    }

    fn level(&self, (index, is_home): (usize, bool), outcomes: &[Outcome]) -> usize {
        self.frontier.level_of[outcomes[index].seen_by(is_home).index()].into()
    }
}
