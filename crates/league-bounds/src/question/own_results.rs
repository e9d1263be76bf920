//! The ways in which one team's own matches can bring it to an exact load.

use itertools::Itertools;

use super::race::Race;
use crate::Team;
use crate::engine::{Costs, Payer, Tally};

pub struct OwnResults<'a> {
    pub team: Team<'a>,
    base: i64,
    costs: Costs,
    /// Each of the team's fixtures, with the payer that means the team itself, then its opponent.
    matches: Vec<(usize, [Payer; 2])>,
}

impl<'a> OwnResults<'a> {
    pub fn new(race: &Race, team: Team<'a>) -> Self {
        let sides = |(index, &(home, away)): (usize, &(usize, usize))| match team.index() {
            own if own == home => Some((index, [Payer::Home, Payer::Away])),
            own if own == away => Some((index, [Payer::Away, Payer::Home])),
            _ => None,
        };
        Self {
            team,
            base: race.bases[team.index()],
            costs: race.costs,
            matches: race
                .setting
                .fixtures
                .iter()
                .enumerate()
                .filter_map(sides)
                .collect(),
        }
    }

    /// The splits that end on exactly `load`, those with the most wholes first.
    pub fn splits(&self, load: i64) -> Vec<Tally> {
        self.nearest(load)
            .filter(|&split| self.load(split) == load)
            .dedup()
            .collect()
    }

    /// The least load that it can end on, from `load` up.
    pub fn at_least(&self, load: i64) -> Option<i64> {
        self.nearest(load)
            .map(|split| self.load(split))
            .filter(|&it| it >= load)
            .min()
    }

    /// The highest load that it can end on below `load`.
    pub fn below(&self, load: i64) -> Option<i64> {
        self.nearest(load - 1)
            .map(|split| self.load(split))
            .filter(|&it| it < load)
            .max()
    }

    /// The index of the first fixture that the team pays whole.
    pub fn first_whole(&self, payers: &[Payer]) -> Option<usize> {
        self.matches
            .iter()
            .find(|&&(index, [own, _])| payers[index] == own)
            .map(|&(index, _)| index)
    }

    pub fn split_in(&self, payers: &[Payer]) -> Tally {
        let own = || {
            self.matches
                .iter()
                .map(|&(index, [own, _])| (payers[index], own))
        };
        let wholes = own().filter(|(payer, own)| payer == own).count();
        let draws = own().filter(|&(payer, _)| payer == Payer::Both).count();
        Tally {
            wholes: wholes as i32,
            draws: draws as i32,
        }
    }

    /// Changes the team's results to `split`, which must cover them. No opponent pays more.
    pub fn raise(&self, payers: &mut [Payer], split: Tally) {
        let dearest_first = self
            .matches
            .iter()
            .sorted_by_key(|&&(index, [own, other])| {
                (payers[index] != own, payers[index] == other)
            });
        for (rank, &(index, [own, other])) in (0..).zip(dearest_first) {
            payers[index] = match rank {
                _ if rank < split.wholes => own,
                _ if rank < split.shares() => Payer::Both,
                _ => other,
            };
        }
    }

    fn load(&self, split: Tally) -> i64 {
        self.base + i64::from(split.cost(self.costs))
    }

    /// For each number of wholes, the splits that come closest to `load` from either side.
    fn nearest(&self, load: i64) -> impl Iterator<Item = Tally> {
        let cost = load.saturating_sub(self.base).min(i32::MAX.into());
        let (matches, Costs { whole, draw }) = (self.matches.len() as i32, self.costs);
        (0..=matches).rev().flat_map(move |wholes| {
            let most = i64::from(matches - wholes);
            let below = (cost - i64::from(whole * wholes))
                .checked_div_euclid(draw.into())
                .unwrap_or(most);
            [below, below + 1].map(|draws| Tally {
                wholes,
                draws: draws.clamp(0, most) as i32,
            })
        })
    }
}
