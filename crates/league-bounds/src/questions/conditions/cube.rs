//! Sets of matches, and of their outcomes, as bits.

use itertools::izip;

use crate::model::League;

/// The most matches in a round.
pub const MAX_MATCHES: usize = League::MAX_ROUND;

/// Some outcomes of one match, with a bit for the index of each.
pub type Mask = u32;

/// Some matches of the round, one bit each.
pub type Matches = u32;

/// A mask for each match: all the outcomes of the round that keep to every one.
pub type Cube = [Mask; MAX_MATCHES];

/// Results that all come up: each a match, and the outcomes that will do.
pub type Results = Vec<(usize, Mask)>;

/// The positions of the bits that are set.
#[inline]
pub fn members(bits: u32) -> impl DoubleEndedIterator<Item = usize> + Clone {
    (0..(u32::BITS - bits.leading_zeros()) as usize).filter(move |bit| bits >> bit & 1 == 1)
}

/// The number that has just these bits set.
pub fn bits(positions: impl IntoIterator<Item = usize>) -> u32 {
    positions.into_iter().fold(0, |all, bit| all | 1 << bit)
}

/// Lets `game` have each further outcome of `any` for which the part that it adds to `cube` `fits`.
pub fn grow(cube: &mut Cube, game: usize, any: Mask, mut fits: impl FnMut(&Cube) -> bool) {
    for outcome in members(any & !cube[game]) {
        let mut added = *cube;
        added[game] = 1 << outcome;
        if fits(&added) {
            cube[game] |= 1 << outcome;
        }
    }
}

pub fn holds_throughout(way: &Results, cube: &Cube) -> bool {
    way.iter().all(|&(game, mask)| cube[game] & !mask == 0)
}

pub fn overlap(one: &Cube, other: &Cube) -> bool {
    izip!(one, other).all(|(one, other)| one & other != 0)
}

pub fn narrowed(cube: &Cube, way: &[(usize, Mask)]) -> Cube {
    let mut cube = *cube;
    way.iter().for_each(|&(game, mask)| cube[game] &= mask);
    cube
}
