//! The pairs that meet, each with the ways to end its matches that no other way dominates.

use crate::engine::{Payments, Problem, TeamSet};

/// Beyond these a team's own table is too large to be of use.
const MOST_MEETINGS: i32 = 4;
const MOST_OPPONENTS: usize = 12;

pub struct Edge {
    pub teams: [usize; 2],
    /// What each of the two teams pays.
    pub endings: Vec<[Payments; 2]>,
}

impl Edge {
    pub fn paid_by(&self, team: usize, ending: usize) -> Payments {
        self.endings[ending][usize::from(self.teams[1] == team)]
    }

    pub fn other(&self, team: usize) -> usize {
        self.teams[usize::from(self.teams[0] == team)]
    }
}

pub struct Edges {
    pub all: Vec<Edge>,
    /// The indices of each team's edges.
    pub of_team: Vec<Vec<usize>>,
}

impl Edges {
    pub fn new(problem: &Problem, group: TeamSet) -> Option<Self> {
        let (mut all, mut of_team) = (Vec::new(), vec![Vec::new(); problem.graph.teams()]);
        for (first, second, meetings) in problem.graph.pairs(group) {
            let teams = [first, second];
            let degree = |team| (problem.graph.opponents(team) & group).len();
            if meetings > MOST_MEETINGS || degree(first).max(degree(second)) > MOST_OPPONENTS {
                return None;
            }
            teams.iter().for_each(|&team| of_team[team].push(all.len()));
            let endings = endings(problem, teams, meetings);
            all.push(Edge { teams, endings });
        }
        Some(Self { all, of_team })
    }
}

fn endings(problem: &Problem, teams: [usize; 2], meetings: i32) -> Vec<[Payments; 2]> {
    // Whether paying `one` leaves a team at least as well off as paying `other`.
    let is_as_good = |team: usize, one: Payments, other: Payments| {
        let budget = problem.budgets[team];
        let [ours, theirs] = [one, other].map(|tally| budget.less(tally, problem.costs));
        let is_capped = budget.wholes < problem.graph.matches(team, TeamSet::ALL);
        // An amount left that is too small for a draw can pay for nothing more.
        let has_as_much = ours.amount >= theirs.amount || theirs.amount < problem.costs.draw;
        theirs.is_overdrawn()
            || !ours.is_overdrawn() && has_as_much && (!is_capped || other.dominates(one))
    };
    let dominates = |one: &[Payments; 2], other: &[Payments; 2]| {
        (0..2).all(|side| is_as_good(teams[side], one[side], other[side]))
    };
    let mut kept = Vec::new();
    for first in 0..=meetings {
        for second in 0..=meetings - first {
            let ending =
                [first, second].map(|wholes| Payments::new(wholes, meetings - first - second));
            if !kept.iter().any(|other| dominates(other, &ending)) {
                kept.retain(|other| !dominates(&ending, other));
                kept.push(ending);
            }
        }
    }
    kept
}
