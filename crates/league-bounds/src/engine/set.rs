//! Sets of teams, as bits.

use std::ops::{BitAnd, BitOr, Sub};

const WORDS: usize = 4;

/// A set of team indices below 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TeamSet([u64; WORDS]);

impl TeamSet {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    pub fn of(team: usize) -> Self {
        Self::EMPTY.with(team)
    }

    pub fn with(mut self, team: usize) -> Self {
        self.insert(team);
        self
    }

    pub fn without(mut self, team: usize) -> Self {
        self.remove(team);
        self
    }

    // The remainder costs nothing, and lets the compiler drop the bounds check.
    pub fn insert(&mut self, team: usize) {
        self.0[team / 64 % WORDS] |= 1 << (team % 64);
    }

    pub fn remove(&mut self, team: usize) {
        self.0[team / 64 % WORDS] &= !(1 << (team % 64));
    }

    pub fn set(&mut self, team: usize, is_member: bool) {
        self.remove(team);
        self.0[team / 64 % WORDS] |= u64::from(is_member) << (team % 64);
    }

    pub fn contains(self, team: usize) -> bool {
        self.0[team / 64 % WORDS] >> (team % 64) & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&bits| bits != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    pub fn iter(self) -> Members {
        Members(self)
    }

    pub fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Self {
        let mut kept = self;
        self.iter().for_each(|team| kept.set(team, keep(team)));
        kept
    }

    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| {
            combine(self.0[word], other.0[word])
        }))
    }
}

impl BitAnd for TeamSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, |left, right| left & right)
    }
}

impl BitOr for TeamSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, |left, right| left | right)
    }
}

impl Sub for TeamSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |left, right| left & !right)
    }
}

impl FromIterator<usize> for TeamSet {
    fn from_iter<I: IntoIterator<Item = usize>>(teams: I) -> Self {
        teams.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl IntoIterator for TeamSet {
    type Item = usize;
    type IntoIter = Members;

    fn into_iter(self) -> Members {
        self.iter()
    }
}

/// The teams of a set, in order.
#[derive(Clone)]
pub struct Members(TeamSet);

impl Iterator for Members {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let team = self.0.first()?;
        let word = &mut self.0.0[team / 64 % WORDS];
        *word &= *word - 1;
        Some(team)
    }
}
