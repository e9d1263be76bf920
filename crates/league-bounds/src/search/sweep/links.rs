//! The pairs that meet, each with the ways to end its matches that are worth trying.

use itertools::Itertools;

use crate::search::{Allowance, Puzzle, Set, Split};

/// Beyond these a team's own table is too large to be of use.
const MOST_MEETINGS: i32 = 4;
const MOST_OPPONENTS: usize = 12;

pub struct Link {
    pub teams: [usize; 2],
    /// What each of the two teams pays.
    pub endings: Vec<[Split; 2]>,
}

impl Link {
    /// The index of `team` in `teams`.
    pub fn side(&self, team: usize) -> usize {
        usize::from(self.teams[1] == team)
    }

    pub fn other(&self, team: usize) -> usize {
        self.teams[1 - self.side(team)]
    }
}

pub struct Links {
    pub all: Vec<Link>,
    /// The indices of each team's links.
    pub of_team: Vec<Vec<usize>>,
}

impl Links {
    pub fn new<const WORDS: usize>(puzzle: &Puzzle<WORDS>, group: Set<WORDS>) -> Option<Self> {
        if group
            .iter()
            .any(|team| (puzzle.graph.opponents(team) & group).len() > MOST_OPPONENTS)
        {
            return None;
        }
        let mut links = Self {
            all: Vec::new(),
            of_team: vec![Vec::new(); puzzle.graph.teams()],
        };
        for (first, second, meetings) in puzzle.graph.pairs(group) {
            if meetings > MOST_MEETINGS {
                return None;
            }
            links.of_team[first].push(links.all.len());
            links.of_team[second].push(links.all.len());
            links.all.push(Link {
                teams: [first, second],
                endings: endings(puzzle, [first, second], meetings),
            });
        }
        Some(links)
    }
}

/// Every ending but those that another beats or matches for both teams.
fn endings<const WORDS: usize>(
    puzzle: &Puzzle<WORDS>,
    teams: [usize; 2],
    meetings: i32,
) -> Vec<[Split; 2]> {
    let left = |side: usize, ending: &[Split; 2]| {
        let Allowance { wholes, shares, .. } = puzzle.allowances[teams[side]];
        let left = puzzle.allowances[teams[side]].less(ending[side], puzzle.costs);
        // Caps count only where they bind, and change too small for a draw buys nothing.
        let is_capped = wholes.min(shares) < puzzle.graph.matches(teams[side], Set::ALL);
        let caps = if is_capped {
            [left.wholes, left.shares]
        } else {
            [0, 0]
        };
        (!left.is_overdrawn()).then_some([
            if left.budget < puzzle.costs.draw {
                0
            } else {
                left.budget
            },
            caps[0],
            caps[1],
        ])
    };
    let is_as_good = |one: &[Split; 2], other: &[Split; 2]| {
        (0..2).all(|side| match (left(side, one), left(side, other)) {
            (Some(ours), Some(theirs)) => ours
                .iter()
                .zip(theirs)
                .all(|(&ours, theirs)| ours >= theirs),
            (_, theirs) => theirs.is_none(),
        })
    };
    let mut kept: Vec<[Split; 2]> = Vec::new();
    for (first, second) in (0..=meetings)
        .cartesian_product(0..=meetings)
        .filter(|(first, second)| first + second <= meetings)
    {
        let ending = [first, second].map(|wholes| Split {
            wholes,
            draws: meetings - first - second,
        });
        if !kept.iter().any(|other| is_as_good(other, &ending)) {
            kept.retain(|other| !is_as_good(&ending, other));
            kept.push(ending);
        }
    }
    kept
}
