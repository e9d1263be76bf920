//! What is proved so far about one team. Teams take turns, so that a hard one can't use up the time of
//! the easy ones, and each turn goes on from the last.

use rustc_hash::FxHashMap;

use super::diagram::{Diagram, Set};
use crate::engine::{Clock, TeamSet};
use crate::{Cut, Doubt, Extreme, Goal};

/// A turn has one search for so much of the work that each may take: 40 in the first.
const WORK_PER_SEARCH: u64 = 100_000;

/// What a team may still spend before the next one goes.
#[derive(Clone, Copy)]
pub struct Turn {
    pub searches: u64,
    /// For each search. It is zero only when time is over.
    pub work: u64,
}

impl Turn {
    /// Ever longer turns, and then one to collect what is known.
    pub fn all(clock: &Clock) -> impl Iterator<Item = Self> {
        clock.rounds().chain([0]).map(|work| Self {
            searches: work / WORK_PER_SEARCH,
            work,
        })
    }
}

/// What is proved about a goal. Only with a doubt is an outcome in neither set.
#[derive(Clone, Copy)]
pub struct Region {
    pub possible: Set,
    pub impossible: Set,
    pub doubt: Option<Doubt>,
}

#[derive(Default)]
pub struct Progress {
    pub diagram: Diagram,
    regions: FxHashMap<(Extreme, Cut, TeamSet), Region>,
}

impl Progress {
    /// `region`, with what earlier turns proved about `goal`.
    pub fn resume(&mut self, goal: &Goal, mut region: Region) -> Region {
        if let Some(known) = self.regions.get(&(goal.extreme, goal.cut, goal.among)) {
            region.possible = self.diagram.or(region.possible, known.possible);
            region.impossible = self.diagram.or(region.impossible, known.impossible);
        }
        region
    }

    pub fn save(&mut self, goal: &Goal, region: Region) {
        self.regions
            .insert((goal.extreme, goal.cut, goal.among), region);
    }

    /// Frees all sets but those saved, which are a small part of them.
    pub fn collect_garbage(&mut self) {
        let old = std::mem::take(&mut self.diagram);
        for region in self.regions.values_mut() {
            region.possible = self.diagram.copy(&old, region.possible);
            region.impossible = self.diagram.copy(&old, region.impossible);
        }
    }
}
