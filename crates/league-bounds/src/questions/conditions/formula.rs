//! A short formula for a set of outcomes.
//!
//! This is Minato and Morreale's recursion for an irredundant cover, kept in factored form: split
//! on a match, and cover on each branch only what no wider branch can. Before each split it looks
//! for something shorter: parts that share no match, or a count.

use itertools::Itertools;

use super::condition::Condition;
use super::cube::{Cube, MAX_MATCHES, Mask, Matches, bits, members};
use super::diagram::{Diagram, Set};
use super::round::{RoundQuestion, RoundSpace};
use crate::model::{Outcome, Outcomes, PerOutcome};

/// With this many matches or fewer, each is tried as the one to split on. More would find slightly
/// shorter formulas, in factorial time.
const TRY_EVERY_SPLIT: u32 = 4;
/// A formula is left incomplete after this many splits, which bounds its memory.
const MOST_SPLITS: usize = 10_000;
/// And after this many once time is over, so that the caller is not kept waiting.
const MOST_SPLITS_WHEN_LATE: usize = 500;

/// A condition, and the outcomes of which it is true.
pub struct Formula {
    pub condition: Condition,
    pub set: Set,
}

/// A formula must be true of all of `needed`, and of nothing outside `allowed`.
#[derive(Clone, Copy)]
struct Requirement {
    needed: Set,
    allowed: Set,
}

/// Writes formulas about one team.
pub struct Writer<'a> {
    diagram: &'a mut Diagram,
    /// The team's own matches, which come first.
    own: Matches,
    round: &'a RoundSpace<'a>,
    splits_left: usize,
}

impl<'a> Writer<'a> {
    pub fn new(diagram: &'a mut Diagram, question: &RoundQuestion<'a>) -> Self {
        Self {
            diagram,
            own: question.round.matches_of(question.team.index()),
            round: question.round,
            splits_left: MOST_SPLITS,
        }
    }

    pub fn hurry(&mut self) {
        self.splits_left = MOST_SPLITS_WHEN_LATE;
    }

    /// A formula that is true of nothing outside `allowed`, and of all of `needed` unless that
    /// takes thousands of clauses.
    pub fn write(&mut self, needed: Set, allowed: Set) -> Formula {
        if needed == Set::EMPTY || allowed == Set::ALL || self.splits_left == 0 {
            let holds = needed != Set::EMPTY && allowed == Set::ALL;
            return Formula {
                condition: Condition::Constant(holds),
                set: Set::ALL.only_if(holds),
            };
        }
        let target = self.without_needless_matches(Requirement { needed, allowed });
        if self.diagram.support(target.allowed).count_ones() == 1 {
            return self.single(target.allowed);
        }
        (self.as_count(target.allowed, false))
            .or_else(|| self.as_parts(target))
            .or_else(|| self.as_count(target.allowed, true))
            .unwrap_or_else(|| self.best_split(target))
    }

    /// Own matches first, and otherwise as in the round.
    fn in_order(&self, games: Matches) -> impl DoubleEndedIterator<Item = usize> + use<> {
        members(games & self.own).chain(members(games & !self.own))
    }

    fn without_needless_matches(&mut self, mut target: Requirement) -> Requirement {
        if target.needed == target.allowed {
            return target;
        }
        let support = self.diagram.support(target.needed) | self.diagram.support(target.allowed);
        for game in self.in_order(support).rev() {
            let needed = self.diagram.exists(target.needed, 1 << game);
            if self.diagram.is_subset(needed, target.allowed) {
                let allowed = self.diagram.for_all(target.allowed, 1 << game);
                target = Requirement { needed, allowed };
            }
        }
        target
    }

    fn single(&mut self, set: Set) -> Formula {
        let game = self.diagram.support(set).trailing_zeros() as usize;
        let is_inside = |&outcome: &usize| self.diagram.given(set, game, outcome) == Set::ALL;
        let mask = bits(members(self.round.any).filter(is_inside));
        let condition = Condition::result(self.round, game, mask);
        Formula { condition, set }
    }

    /// `set` as "at least so many of these", with an item for each match or for each group.
    fn as_count(&mut self, set: Set, by_group: bool) -> Option<Formula> {
        let support = self.diagram.support(set);
        let block = |game: usize| match by_group {
            true => support & self.round.groups[game],
            false => 1 << game,
        };
        let blocks = self.in_order(support).map(block).unique().collect_vec();
        if blocks.len() < 2 {
            return None;
        }
        let mut items = Vec::new();
        let mut point = [self.round.any; MAX_MATCHES];
        for &block in &blocks {
            // To find one block's condition, fix the others so that the count is one short.
            let some = self.diagram.exists(set, block);
            let every = self.diagram.for_all(set, block);
            let decisive = self.diagram.minus(set, every);
            point = self.diagram.sample(decisive)?;
            let item = self.given_all(set, support & !block, &point);
            let with_item = self.diagram.and(item, some);
            if self.diagram.or(every, with_item) != set {
                return None;
            }
            items.push(item);
        }
        let count = (items.iter())
            .filter(|&&item| self.diagram.meets(item, &point))
            .count();
        (self.diagram.at_least(count, &items) == set).then(|| {
            let parts = items.iter().map(|&item| self.write(item, item));
            let (parts, sets): (_, Vec<_>) = parts.map(|part| (part.condition, part.set)).unzip();
            Formula {
                condition: Condition::count(count, parts),
                set: self.diagram.at_least(count, &sets),
            }
        })
    }

    fn given_all(&mut self, set: Set, games: Matches, point: &Cube) -> Set {
        members(games).fold(set, |set, game| {
            (self.diagram).given(set, game, point[game].trailing_zeros() as usize)
        })
    }

    /// The requirement as both of two parts that share no match, or as either.
    fn as_parts(&mut self, Requirement { needed, allowed }: Requirement) -> Option<Formula> {
        if let Some(blocks) = self.factors(allowed) {
            let [one, other] = blocks.map(|block| {
                let [needed, allowed] =
                    [needed, allowed].map(|set| self.diagram.exists(set, !block));
                self.write(needed, allowed)
            });
            return Some(Formula {
                set: self.diagram.and(one.set, other.set),
                condition: Condition::all([one.condition, other.condition]),
            });
        }
        let outside = self.diagram.not(allowed);
        let [first, second] = self.factors(outside)?;
        let mut covered = self.diagram.for_all(allowed, first);
        let [one, other] = [first, second].map(|block| {
            let rest = self.diagram.minus(needed, covered);
            let needed = self.diagram.exists(rest, !block);
            let allowed = self.diagram.for_all(allowed, !block);
            let part = self.write(needed, allowed);
            covered = part.set;
            part
        });
        let mut parts = [one.condition, other.condition];
        if first & self.own == 0 {
            parts.sort_by_key(Condition::clauses);
        }
        Some(Formula {
            set: self.diagram.or(one.set, other.set),
            condition: Condition::any(parts),
        })
    }

    /// Two sets of matches such that `set` is a condition on one and a condition on the other.
    fn factors(&mut self, set: Set) -> Option<[Matches; 2]> {
        let support = self.diagram.support(set);
        let mut block = 1 << self.in_order(support).next()?;
        while block != support {
            let [one, other] = [block, !block].map(|games| self.diagram.exists(set, games));
            let product = self.diagram.and(one, other);
            let excess = self.diagram.minus(product, set);
            let Some(point) = self.diagram.sample(excess) else {
                return Some([block, support & !block]);
            };
            // A minimal set of results that rules `set` out has matches of only one of the two parts.
            let reason = self.diagram.widen(point, set, members(support));
            block |= bits(members(support).filter(|&game| reason[game] != self.round.any));
        }
        None
    }

    fn best_split(&mut self, target: Requirement) -> Formula {
        let support = self.diagram.support(target.allowed);
        let own_group = members(self.own).fold(0, |all, game| all | self.round.groups[game]);
        let choices = [support & self.own, support & own_group]
            .into_iter()
            .find(|&games| games != 0)
            .unwrap_or(support);
        let mut choices = members(choices).collect_vec();
        if support.count_ones() > TRY_EVERY_SPLIT {
            choices.sort_by_cached_key(|&game| self.matches_left(target.allowed, game));
            choices.truncate(1);
        }
        (choices.into_iter().map(|game| self.split(target, game)))
            .min_by_key(|formula| formula.condition.clauses())
            .expect("a set that is not constant depends on some match")
    }

    /// How many matches the different branches of a split on `game` still depend on, in all.
    fn matches_left(&mut self, set: Set, game: usize) -> u32 {
        let branches = self.branches(set, game);
        let different = members(self.round.any).map(|at| branches[at]).unique();
        different
            .map(|branch| self.diagram.support(branch).count_ones())
            .sum()
    }

    fn branches(&mut self, set: Set, game: usize) -> PerOutcome<Set> {
        Outcomes(self.round.any).tabulate(|outcome| self.diagram.given(set, game, outcome.index()))
    }

    /// The sets of a match's outcomes that may share a way: each alone, all but each, those that
    /// allow as much as each, and all. Narrow ones come first, so that a wider one covers only what
    /// they leave.
    fn masks(&mut self, allowed: &PerOutcome<Set>) -> Vec<Mask> {
        let (any, mut masks) = (self.round.any, Vec::new());
        for at in members(any) {
            let as_good =
                members(any).filter(|&other| self.diagram.is_subset(allowed[at], allowed[other]));
            masks.extend([1 << at, any & !(1 << at), bits(as_good), any]);
        }
        // A win reads better than a draw, and "fail to lose" than "is decided".
        let draw = Outcomes::from(Outcome::Draw).0;
        masks.sort_by_key(|&mask| (mask.count_ones(), mask == draw || mask == any & !draw, mask));
        masks.dedup();
        masks
    }

    fn split(&mut self, target: Requirement, game: usize) -> Formula {
        self.splits_left = self.splits_left.saturating_sub(1);
        let [mut needed, allowed] =
            [target.needed, target.allowed].map(|set| self.branches(set, game));
        let masks = self.masks(&allowed);
        let room = Vec::from_iter(masks.iter().map(|&mask| {
            members(mask).fold(Set::ALL, |room, at| self.diagram.and(room, allowed[at]))
        }));
        let mut covered = [Set::EMPTY; Outcome::COUNT];
        let (mut parts, mut set) = (Vec::new(), Set::EMPTY);
        for (index, mut mask) in masks.iter().copied().enumerate() {
            let mut share =
                members(mask).fold(Set::EMPTY, |all, at| self.diagram.or(all, needed[at]));
            share = self.diagram.and(share, room[index]);
            for wider in (index + 1..masks.len()).filter(|&other| masks[other] & mask == mask) {
                share = self.diagram.minus(share, room[wider]);
            }
            if share == Set::EMPTY {
                continue;
            }
            let branch = self.write(share, room[index]);
            for at in members(mask) {
                // After "if they win", it reads better to go on "if they draw" than "avoid defeat".
                if mask != self.round.any && self.diagram.is_subset(branch.set, covered[at]) {
                    mask &= !(1 << at);
                }
                covered[at] = self.diagram.or(covered[at], branch.set);
                needed[at] = self.diagram.minus(needed[at], branch.set);
            }
            let way = self.diagram.restrict(branch.set, game, mask);
            set = self.diagram.or(set, way);
            let result = Condition::result(self.round, game, mask);
            parts.push(Condition::all([result, branch.condition]));
        }
        let condition = Condition::any(parts);
        Formula { condition, set }
    }
}
