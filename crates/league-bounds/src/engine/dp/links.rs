//! The pairs that meet, each with the ways to end its matches that are worth trying.

use itertools::Itertools;

use crate::engine::{Budget, Problem, Tally, TeamSet};

/// Beyond these a team's own table is too large to be of use.
const MOST_MEETINGS: i32 = 4;
const MOST_OPPONENTS: usize = 12;

pub struct Link {
    pub teams: [usize; 2],
    /// What each of the two teams pays.
    pub endings: Vec<[Tally; 2]>,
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
    pub fn new(problem: &Problem, group: TeamSet) -> Option<Self> {
        if group
            .iter()
            .any(|team| (problem.graph.opponents(team) & group).len() > MOST_OPPONENTS)
        {
            return None;
        }
        let mut links = Self {
            all: Vec::new(),
            of_team: vec![Vec::new(); problem.graph.teams()],
        };
        for (first, second, meetings) in problem.graph.pairs(group) {
            if meetings > MOST_MEETINGS {
                return None;
            }
            links.of_team[first].push(links.all.len());
            links.of_team[second].push(links.all.len());
            links.all.push(Link {
                teams: [first, second],
                endings: endings(problem, [first, second], meetings),
            });
        }
        Some(links)
    }
}

/// Every ending but those that another beats or matches for both teams.
fn endings(problem: &Problem, teams: [usize; 2], meetings: i32) -> Vec<[Tally; 2]> {
    let left = |side: usize, ending: &[Tally; 2]| {
        let Budget { wholes, shares, .. } = problem.budgets[teams[side]];
        let left = problem.budgets[teams[side]].less(ending[side], problem.costs);
        // Caps count only where they bind, and change too small for a draw buys nothing.
        let is_capped = wholes.min(shares) < problem.graph.matches(teams[side], TeamSet::ALL);
        let caps = if is_capped {
            [left.wholes, left.shares]
        } else {
            [0, 0]
        };
        (!left.is_overdrawn()).then_some([
            if left.amount < problem.costs.draw {
                0
            } else {
                left.amount
            },
            caps[0],
            caps[1],
        ])
    };
    let is_as_good = |one: &[Tally; 2], other: &[Tally; 2]| {
        (0..2).all(|side| match (left(side, one), left(side, other)) {
            (Some(ours), Some(theirs)) => ours
                .iter()
                .zip(theirs)
                .all(|(&ours, theirs)| ours >= theirs),
            (_, theirs) => theirs.is_none(),
        })
    };
    let mut kept: Vec<[Tally; 2]> = Vec::new();
    for (first, second) in (0..=meetings)
        .cartesian_product(0..=meetings)
        .filter(|(first, second)| first + second <= meetings)
    {
        let ending = [first, second].map(|wholes| Tally {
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
