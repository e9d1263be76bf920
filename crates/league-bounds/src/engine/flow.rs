//! The flow relaxation.
//!
//! A decided match puts two halves on one team, and a draw one on each. No team can hold more than
//! its [`most_halves`](Problem::most_halves), so if the halves can't be spread within those limits
//! the group is infeasible. They are spread along shortest augmenting paths.

use super::counting::short_of_draws;
use super::{Candidates, Graph, Problem, TeamSet};

/// A spread of every pair's halves. Any spread is a valid start, so it is kept between calls,
/// and a group much like the last one needs few changes.
pub struct Flow {
    /// Row by row, the halves that a team holds of its matches against another.
    held: Vec<i32>,
    /// For each team, those to whom it can pass a half.
    residual: Vec<TeamSet>,
    /// For each team, how many more halves it can hold.
    room: Vec<i32>,
    parent: Vec<usize>,
}

impl Flow {
    pub fn new(graph: &Graph) -> Self {
        let teams = graph.teams();
        Self {
            held: graph.all_meetings().to_vec(),
            residual: (0..teams).map(|team| graph.opponents(team)).collect(),
            room: vec![0; teams],
            parent: vec![0; teams],
        }
    }

    /// Candidates that can't hold the halves of the matches among them, if there are any.
    pub fn overloaded(&mut self, problem: &Problem, candidates: Candidates) -> Option<TeamSet> {
        let group = candidates.all();
        for team in group {
            let row = &self.held[team * self.room.len()..];
            let held = (self.residual[team] & group).iter().map(|other| row[other]);
            self.room[team] = problem.most_halves(team, group) - held.sum::<i32>();
        }
        if let Some(team) = short_of_draws(problem, candidates) {
            self.room[team] -= 1;
        }
        let mut sinks = group.filter(|team| self.room[team] > 0);
        let mut stuck = TeamSet::EMPTY;
        for team in group {
            while self.room[team] < 0 && !stuck.contains(team) {
                match self.find_path(team, group - stuck, sinks) {
                    Ok(sink) => {
                        self.augment(team, sink);
                        sinks.set(sink, self.room[sink] > 0);
                    }
                    // All that it reaches are full, and hold no half of a match with any other.
                    Err(reached) => stuck = stuck | reached,
                }
            }
        }
        (!stuck.is_empty()).then_some(stuck)
    }

    /// The nearest of `sinks` that `start` can pass a half to, or else all that it can reach.
    fn find_path(
        &mut self,
        start: usize,
        group: TeamSet,
        sinks: TeamSet,
    ) -> Result<usize, TeamSet> {
        let (mut reached, mut frontier) = (TeamSet::of(start), TeamSet::of(start));
        while !frontier.is_empty() {
            let before = reached;
            for team in frontier {
                let fresh = (self.residual[team] & group) - reached;
                if let Some(sink) = (fresh & sinks).first() {
                    self.parent[sink] = team;
                    return Ok(sink);
                }
                fresh.iter().for_each(|other| self.parent[other] = team);
                reached = reached | fresh;
            }
            frontier = reached - before;
        }
        Err(reached)
    }

    /// Passes as many halves as help along the path just found.
    fn augment(&mut self, start: usize, sink: usize) {
        let teams = self.room.len();
        let back = |&to: &usize| Some(self.parent[to]).filter(|&from| from != start);
        let steps = std::iter::successors(Some(sink), back).map(|to| (self.parent[to], to));
        let capacities = steps.clone().map(|(from, to)| self.held[from * teams + to]);
        let halves = capacities.fold(self.room[sink].min(-self.room[start]), i32::min);
        for (from, to) in steps {
            self.held[from * teams + to] -= halves;
            self.held[to * teams + from] += halves;
            self.residual[to].insert(from);
            self.residual[from].set(to, self.held[from * teams + to] > 0);
        }
        self.room[start] += halves;
        self.room[sink] -= halves;
    }
}
