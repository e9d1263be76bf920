//! Sets of a round's outcomes, as a reduced ordered decision diagram with a branch for each
//! outcome of a match.
//!
//! Equal sets are the same node, so comparing them is free. Each operation takes time in
//! proportion to the product of its operands' sizes, which for real rounds are some dozens of nodes.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::cube::{Cube, MAX_MATCHES, Mask, Matches, grow, members};
use crate::model::{Outcome, PerOutcome};

/// A set of outcomes of the round. It has meaning only in the diagram that made it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Set(u32);

impl Set {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self(1);

    pub fn only_if(self, holds: bool) -> Self {
        if holds { self } else { Self::EMPTY }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    And,
    Or,
    Minus,
    Given,
    Exists,
    Copy,
}

pub struct Diagram {
    /// All the outcomes that a match can have.
    any: Mask,
    /// Their indices.
    outcomes: Vec<usize>,
    /// For each index, its position among those.
    positions: PerOutcome<usize>,
    /// For each set, the matches that it depends on. It branches on the first.
    supports: Vec<Matches>,
    /// Set by set, a child for each outcome.
    children: Vec<Set>,
    /// Each set by the hash of its branches. After a collision it is under the next free number.
    unique: FxHashMap<u64, Set>,
    cache: FxHashMap<(Operation, Set, u32), Set>,
}

/// Past this many results the cache starts again, which trades repeated work for memory.
const CACHE_SIZE: usize = 200_000;

impl Diagram {
    pub fn new(any: Mask) -> Self {
        let outcomes = Vec::from_iter(members(any));
        Self {
            any,
            positions: std::array::from_fn(|at| outcomes.partition_point(|&other| other < at)),
            supports: vec![0; 2],
            children: [Set::EMPTY, Set::ALL]
                .map(|leaf| vec![leaf; outcomes.len()])
                .concat(),
            outcomes,
            unique: FxHashMap::default(),
            cache: FxHashMap::default(),
        }
    }

    /// `set` of `other`, as a set of this diagram. All copies must be from the same one.
    pub fn copy(&mut self, other: &Self, set: Set) -> Set {
        if other.support(set) == 0 {
            return set;
        }
        self.cached((Operation::Copy, set, 0), |this| {
            let game = other.first(set);
            this.branch(game, |this, at| {
                this.copy(other, other.child(set, game, at))
            })
        })
    }

    /// How many branches it has in all.
    pub fn size(&self) -> usize {
        self.children.len()
    }

    /// The matches that make a difference to `set`.
    pub fn support(&self, set: Set) -> Matches {
        self.supports[set.0 as usize]
    }

    fn first(&self, set: Set) -> usize {
        self.support(set).trailing_zeros() as usize
    }

    /// `game` must not come after the first match of `set`.
    #[inline]
    fn child(&self, set: Set, game: usize, outcome: usize) -> Set {
        if self.first(set) == game {
            self.children[set.0 as usize * self.outcomes.len() + self.positions[outcome]]
        } else {
            set
        }
    }

    /// The set that is `child` for each outcome of `game`. Those must depend only on later matches.
    fn branch(&mut self, game: usize, mut child: impl FnMut(&mut Self, usize) -> Set) -> Set {
        let mut children = [Set::EMPTY; Outcome::COUNT];
        let children = &mut children[..self.outcomes.len()];
        for (at, slot) in children.iter_mut().enumerate() {
            *slot = child(self, self.outcomes[at]);
        }
        if children.iter().all(|&other| other == children[0]) {
            return children[0];
        }
        let support = (children.iter()).fold(1 << game, |all, &child| all | self.support(child));
        let mut key = FxBuildHasher.hash_one((game, &*children));
        loop {
            let known = match self.unique.entry(key) {
                Entry::Occupied(known) => known.get().0 as usize,
                Entry::Vacant(new) => {
                    self.supports.push(support);
                    self.children.extend(&*children);
                    return *new.insert(Set(self.supports.len() as u32 - 1));
                }
            };
            if self.supports[known] == support
                && self.children[known * children.len()..].starts_with(children)
            {
                return Set(known as u32);
            }
            key = key.wrapping_add(1);
        }
    }

    /// The part of `set` where `game` keeps to `mask`.
    pub fn restrict(&mut self, set: Set, game: usize, mask: Mask) -> Set {
        let literal = self.branch(game, |_, at| Set::ALL.only_if(mask >> at & 1 == 1));
        self.and(set, literal)
    }

    pub fn cube(&mut self, cube: &Cube) -> Set {
        let masks = cube.iter().enumerate().rev();
        masks.fold(Set::ALL, |rest, (game, mask)| {
            self.branch(game, |_, at| rest.only_if(mask >> at & 1 == 1))
        })
    }

    pub fn with_cube(&mut self, set: Set, cube: &Cube) -> Set {
        let cube = self.cube(cube);
        self.or(set, cube)
    }

    pub fn without_cube(&mut self, set: Set, cube: &Cube) -> Set {
        let cube = self.cube(cube);
        self.minus(set, cube)
    }

    pub fn and(&mut self, one: Set, other: Set) -> Set {
        self.apply(Operation::And, one, other)
    }

    pub fn or(&mut self, one: Set, other: Set) -> Set {
        self.apply(Operation::Or, one, other)
    }

    pub fn minus(&mut self, one: Set, other: Set) -> Set {
        self.apply(Operation::Minus, one, other)
    }

    pub fn not(&mut self, set: Set) -> Set {
        self.minus(Set::ALL, set)
    }

    pub fn is_subset(&mut self, one: Set, other: Set) -> bool {
        self.minus(one, other) == Set::EMPTY
    }

    fn apply(&mut self, operation: Operation, one: Set, other: Set) -> Set {
        use Operation::{And, Minus, Or};
        match (operation, one, other) {
            (And, Set::EMPTY, _) | (And, _, Set::EMPTY) => return Set::EMPTY,
            (Or, Set::ALL, _) | (Or, _, Set::ALL) => return Set::ALL,
            (Minus, Set::EMPTY, _) | (Minus, _, Set::ALL) => return Set::EMPTY,
            (And, Set::ALL, set) | (And, set, Set::ALL) => return set,
            (Or, Set::EMPTY, set) | (Or | Minus, set, Set::EMPTY) => return set,
            (Minus, ..) if one == other => return Set::EMPTY,
            _ if one == other => return one,
            _ => {}
        }
        self.cached((operation, one, other.0), |this| {
            let game = this.first(one).min(this.first(other));
            this.branch(game, |this, at| {
                let (one, other) = (this.child(one, game, at), this.child(other, game, at));
                this.apply(operation, one, other)
            })
        })
    }

    fn cached(&mut self, key: (Operation, Set, u32), work: impl FnOnce(&mut Self) -> Set) -> Set {
        if let Some(&known) = self.cache.get(&key) {
            return known;
        }
        let set = work(self);
        if self.cache.len() >= CACHE_SIZE {
            self.cache.clear();
        }
        self.cache.insert(key, set);
        set
    }

    /// What is left of `set` once `game` has ended in `outcome`.
    pub fn given(&mut self, set: Set, game: usize, outcome: usize) -> Set {
        let first = self.first(set);
        if first == game || self.support(set) >> game & 1 == 0 {
            return self.child(set, game, outcome);
        }
        let result = (Outcome::COUNT * game + outcome) as u32;
        self.cached((Operation::Given, set, result), |this| {
            this.branch(first, |this, at| {
                this.given(this.child(set, first, at), game, outcome)
            })
        })
    }

    /// Where some outcomes of `games` lead into `set`.
    pub fn exists(&mut self, set: Set, games: Matches) -> Set {
        let games = games & self.support(set);
        if games == 0 {
            return set;
        }
        self.cached((Operation::Exists, set, games), |this| {
            let first = this.first(set);
            let child = |this: &mut Self, at| this.exists(this.child(set, first, at), games);
            if games >> first & 1 == 0 {
                return this.branch(first, child);
            }
            members(this.any).fold(Set::EMPTY, |all, at| {
                let child = child(this, at);
                this.or(all, child)
            })
        })
    }

    /// Where all outcomes of `games` lead into `set`.
    pub fn for_all(&mut self, set: Set, games: Matches) -> Set {
        let outside = self.not(set);
        let outside = self.exists(outside, games);
        self.not(outside)
    }

    /// Where at least `count` of `parts` hold.
    pub fn at_least(&mut self, count: usize, parts: &[Set]) -> Set {
        let mut reached = vec![Set::EMPTY; count + 1];
        reached[0] = Set::ALL;
        for &part in parts.iter().rev() {
            for many in (1..=count).rev() {
                let with_part = self.and(part, reached[many - 1]);
                reached[many] = self.or(reached[many], with_part);
            }
        }
        reached[count]
    }

    /// Where the terms add up to `least` or more. Each has a match, in order, and a value for each
    /// outcome.
    pub fn sum_at_least(&mut self, terms: &[(usize, PerOutcome<i64>)], least: i64) -> Set {
        self.threshold(terms, least, &mut vec![Vec::new(); terms.len()])
            .0
    }

    /// The same, with the range of `least` that gives this set. `known` keeps those for each term.
    fn threshold(
        &mut self,
        terms: &[(usize, PerOutcome<i64>)],
        least: i64,
        known: &mut [Vec<(Set, [i64; 2])>],
    ) -> (Set, [i64; 2]) {
        let ([(game, values), rest @ ..], [here, later @ ..]) = (terms, known) else {
            return match least {
                ..=0 => (Set::ALL, [i64::MIN, 0]),
                _ => (Set::EMPTY, [1, i64::MAX]),
            };
        };
        if let Some(&found) = here
            .iter()
            .find(|(_, [low, high])| (*low..=*high).contains(&least))
        {
            return found;
        }
        let [mut low, mut high] = [i64::MIN, i64::MAX];
        let set = self.branch(*game, |this, at| {
            let (child, range) = this.threshold(rest, least - values[at], later);
            low = low.max(range[0].saturating_add(values[at]));
            high = high.min(range[1].saturating_add(values[at]));
            child
        });
        here.push((set, [low, high]));
        here[here.len() - 1]
    }

    /// Whether `set` and `cube` share an outcome.
    pub fn meets(&self, set: Set, cube: &Cube) -> bool {
        self.meets_unless(set, cube, &mut FxHashSet::default())
    }

    /// The same, where the sets of `apart` are known not to.
    fn meets_unless(&self, set: Set, cube: &Cube, apart: &mut FxHashSet<Set>) -> bool {
        if self.support(set) == 0 || apart.contains(&set) {
            return set == Set::ALL;
        }
        let game = self.first(set);
        let mut outcomes = members(cube[game] & self.any);
        let meets = outcomes.any(|at| self.meets_unless(self.child(set, game, at), cube, apart));
        // With one outcome allowed there is only one path, so caching it would save nothing.
        if !meets && !cube[game].is_power_of_two() {
            apart.insert(set);
        }
        meets
    }

    /// `cube` with more outcomes let in, match by match in `order`, while it stays clear of `set`.
    pub fn widen(&self, mut cube: Cube, set: Set, order: impl Iterator<Item = usize>) -> Cube {
        for game in order {
            match self.support(set) >> game & 1 {
                0 => cube[game] = self.any,
                _ => grow(&mut cube, game, self.any, |added| !self.meets(set, added)),
            }
        }
        cube
    }

    /// The one outcome in `set` with the least sum of `costs`. Each match's least cost must be 0.
    /// A match beyond `costs` may end any way. `known` keeps work between calls with the same costs.
    pub fn cheapest(
        &self,
        set: Set,
        costs: &[PerOutcome<u32>],
        known: &mut FxHashMap<Set, u32>,
    ) -> Option<Cube> {
        self.least_cost(set, costs, known)?;
        let (mut point, mut rest) = ([self.any; MAX_MATCHES], set);
        for (game, own) in costs.iter().enumerate() {
            let child = |at| self.child(rest, game, at);
            let (_, outcome) = members(self.any)
                .filter_map(|at| Some((own[at] + self.least_cost(child(at), costs, known)?, at)))
                .min()?;
            (point[game], rest) = (1 << outcome, child(outcome));
        }
        Some(point)
    }

    fn least_cost(
        &self,
        set: Set,
        costs: &[PerOutcome<u32>],
        known: &mut FxHashMap<Set, u32>,
    ) -> Option<u32> {
        if self.support(set) == 0 {
            return (set == Set::ALL).then_some(0);
        }
        if let Some(&cost) = known.get(&set) {
            return Some(cost);
        }
        let game = self.first(set);
        let cost = members(self.any)
            .map(|at| (self.child(set, game, at), costs[game][at]))
            .filter_map(|(child, cost)| Some(cost + self.least_cost(child, costs, known)?))
            .min()?;
        known.insert(set, cost);
        Some(cost)
    }

    /// Some outcome in `set`.
    pub fn sample(&self, set: Set) -> Option<Cube> {
        let no_costs = &[[0; Outcome::COUNT]; MAX_MATCHES];
        self.cheapest(set, no_costs, &mut FxHashMap::default())
    }
}
