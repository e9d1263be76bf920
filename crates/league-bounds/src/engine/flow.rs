//! The half-match relaxation.
//!
//! A decided match puts two halves on one team, and a draw one on each. No team can hold more than
//! its [`most_halves`](super::Budget::most_halves), so if the halves can't be spread within
//! those limits, no results exist. Spreading them is a flow problem.

use super::{Graph, Problem, TeamSet};

/// A spread of every pair's halves. Any spread is a valid start, so it is kept between calls,
/// and a group much like the last one needs few changes.
pub struct Flow {
    teams: usize,
    /// Row by row, the halves that a team holds of its matches against another.
    held: Vec<i32>,
    /// For each team, those to whom it can pass a half.
    outlets: Vec<TeamSet>,
    room: Vec<i32>,
    reached_from: Vec<usize>,
}

impl Flow {
    pub fn new(graph: &Graph) -> Self {
        let teams = graph.teams();
        Self {
            teams,
            held: graph.all_meetings().to_vec(),
            outlets: (0..teams).map(|team| graph.opponents(team)).collect(),
            room: vec![0; teams],
            reached_from: vec![0; teams],
        }
    }

    /// Teams of `group` that can't hold the halves of the matches among them. Empty if there are
    /// none.
    pub fn overloaded(&mut self, problem: &Problem, group: TeamSet) -> TeamSet {
        for team in group {
            let most = problem.budgets[team]
                .most_halves(problem.costs, problem.graph.matches(team, group));
            let held = (self.outlets[team] & group)
                .iter()
                .map(|other| self.held[team * self.teams + other]);
            self.room[team] = most - held.sum::<i32>();
        }
        let mut roomy = group.filter(|team| self.room[team] > 0);
        let mut stuck = TeamSet::EMPTY;
        for team in group {
            while self.room[team] < 0 && !stuck.contains(team) {
                match self.path(team, group - stuck, roomy) {
                    Ok(end) => {
                        self.pass(team, end);
                        if self.room[end] == 0 {
                            roomy.remove(end);
                        }
                    }
                    // All that it reaches are full, and hold no half of a match with any other.
                    Err(reached) => stuck = stuck | reached,
                }
            }
        }
        stuck
    }

    /// The nearest team with room that `start` can pass a half to, or else all that it can reach.
    fn path(&mut self, start: usize, group: TeamSet, roomy: TeamSet) -> Result<usize, TeamSet> {
        let (mut reached, mut frontier) = (TeamSet::of(start), TeamSet::of(start));
        while !frontier.is_empty() {
            let before = reached;
            for team in frontier {
                let fresh = (self.outlets[team] & group) - reached;
                if let Some(end) = (fresh & roomy).first() {
                    self.reached_from[end] = team;
                    return Ok(end);
                }
                fresh
                    .iter()
                    .for_each(|other| self.reached_from[other] = team);
                reached = reached | fresh;
            }
            frontier = reached - before;
        }
        Err(reached)
    }

    /// Passes as many halves as help along the path just found.
    fn pass(&mut self, start: usize, end: usize) {
        let Self {
            teams,
            held,
            outlets,
            room,
            reached_from,
        } = self;
        let receivers = std::iter::successors(Some(end), |&to| {
            Some(reached_from[to]).filter(|&from| from != start)
        });
        let steps = receivers.map(|to| (reached_from[to], to));
        let halves = steps
            .clone()
            .fold(room[end].min(-room[start]), |most, (from, to)| {
                most.min(held[from * *teams + to])
            });
        for (from, to) in steps {
            held[from * *teams + to] -= halves;
            held[to * *teams + from] += halves;
            outlets[to].insert(from);
            if held[from * *teams + to] == 0 {
                outlets[from].remove(to);
            }
        }
        room[start] += halves;
        room[end] -= halves;
    }
}
