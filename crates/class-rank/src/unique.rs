//! Finding a name that a list has twice.

use std::collections::HashMap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::Person;

/// With this many bits for each name, about one name in 30 finds its bit already set.
const BITS_A_NAME: usize = 16;

/// A short hash of a name, best taken while the name is still in the processor's cache.
#[inline]
pub(crate) fn fingerprint(person: &Person<'_>) -> u32 {
    FxBuildHasher.hash_one(person.name()) as u32
}

/// The indexes of the first person whose name comes again, and of that repeat.
///
/// A map of a million names would not fit the cache. A bitmap does, and it clears most of them.
pub(crate) fn first_repeat(people: &[Person<'_>], fingerprints: &[u32]) -> Option<(usize, usize)> {
    let bits = (people.len() * BITS_A_NAME).next_power_of_two();
    let mut bitmap = vec![0_u8; bits.div_ceil(8)];
    let is_second = |&fingerprint: &u32| {
        let bit = fingerprint as usize & (bits - 1);
        let (byte, mask) = (&mut bitmap[bit / 8], 1 << (bit % 8));
        std::mem::replace(byte, *byte | mask) & mask != 0
    };
    let suspect: FxHashSet<u32> = fingerprints.iter().copied().filter(is_second).collect();

    let suspects = (0..people.len()).filter(|&index| suspect.contains(&fingerprints[index]));
    let mut by_fingerprint: Vec<(u32, usize)> = suspects.map(|at| (fingerprints[at], at)).collect();
    by_fingerprint.sort_unstable();

    let groups = by_fingerprint.chunk_by(|a, b| a.0 == b.0);
    let repeats = groups.filter(|group| group.len() > 1).filter_map(|group| {
        let mut seen = HashMap::new();
        let mut indexes = group.iter().map(|&(_, index)| index);
        indexes.find_map(|index| Some((seen.insert(people[index].name(), index)?, index)))
    });
    repeats.min_by_key(|&(_, repeat)| repeat)
}
