//! Witnesses for other outcomes of the round, made by changing a few later results.
//!
//! A team with too much load passes some to an opponent by a change in their match, who passes it on
//! until it reaches a team with room: an augmenting path. Failure to find one proves nothing.

use itertools::Itertools;

use super::cube::{Cube, members};
use super::round::RoundSpace;
use crate::engine::TeamSet;
use crate::model::{Extreme, Outcome, Outcomes};
use crate::search::context::Context;
use crate::search::goal::Goal;
use crate::search::witness::Witness;

/// Results, and how much more load each team can take with them.
#[derive(Clone)]
struct Results<'a> {
    context: &'a Context<'a>,
    extreme: Extreme,
    outcomes: Vec<Outcome>,
    room: Vec<i64>,
}

/// A path that leaves `team` with `excess` to pass on.
#[derive(Clone, Copy)]
struct Path {
    team: usize,
    excess: i64,
    /// The teams that it has been through.
    visited: TeamSet,
    /// The path that it extends, and the change of result that does so.
    last_step: Option<(usize, usize, Outcome)>,
}

impl Results<'_> {
    fn gain(&self, team: usize, index: usize, outcome: Outcome) -> i64 {
        let load = |outcome| self.context.load_from(self.extreme, team, index, outcome);
        load(outcome) - load(self.outcomes[index])
    }

    fn set(&mut self, index: usize, outcome: Outcome) {
        let game = self.context.open[index];
        for team in [game.home, game.away] {
            self.room[team] -= self.gain(team, index, outcome);
        }
        self.outcomes[index] = outcome;
    }

    /// Changes results within `domains` until no team is short of room. False if it gets stuck.
    fn mend(&mut self, domains: &[Outcomes]) -> bool {
        while let Some(team) = self.room.iter().position(|&room| room < 0) {
            if !self.augment(team, domains) {
                return false;
            }
        }
        true
    }

    /// Takes some load off `start` along a shortest path.
    fn augment(&mut self, start: usize, domains: &[Outcomes]) -> bool {
        let mut least_excess = vec![i64::MAX; self.room.len()];
        let mut paths = vec![Path {
            team: start,
            excess: 1,
            visited: TeamSet::of(start),
            last_step: None,
        }];
        for at in 0.. {
            let Some(&path) = paths.get(at) else { break };
            for &index in self.context.open_of(path.team) {
                let team = self.context.open[index].opponent(path.team);
                if path.visited.contains(team) || domains[index].only().is_some() {
                    continue;
                }
                let relieves =
                    |&outcome: &Outcome| -self.gain(path.team, index, outcome) >= path.excess;
                for outcome in domains[index].iter().filter(relieves) {
                    let excess = self.gain(team, index, outcome) - self.room[team].max(0);
                    if excess >= least_excess[team] {
                        continue;
                    }
                    let last_step = Some((at, index, outcome));
                    if excess <= 0 {
                        let steps =
                            std::iter::successors(last_step, |step| paths[step.0].last_step);
                        steps.for_each(|(_, index, outcome)| self.set(index, outcome));
                        return true;
                    }
                    least_excess[team] = excess;
                    paths.push(Path {
                        team,
                        excess,
                        visited: path.visited.with(team),
                        last_step,
                    });
                }
            }
        }
        false
    }
}

/// Outcomes of the round, all within `bound`, on which `witness` can be mended to meet `goal`. The
/// witness must be one on points alone.
///
/// Each match of the round gets its own later matches to change and its own share of each team's
/// room. So the repairs can't get in each other's way, and any mixture of the outcomes is covered.
pub fn widen(round: &RoundSpace, goal: &Goal, witness: &Witness, bound: &Cube) -> Cube {
    let context = round.context;
    let mut base = Results {
        context,
        extreme: goal.extreme,
        outcomes: witness.outcomes.clone(),
        room: witness.slacks.iter().map(|slack| slack.up).collect(),
    };
    let mut domains = context.domains.clone();
    let own = goal.team.index();
    for &index in round.indices.iter().chain(context.open_of(own)) {
        domains[index] = base.outcomes[index].into();
    }
    let mut cube = round.cube(|index| domains[index]);
    for (game, &index) in round.indices.iter().enumerate() {
        let (mut room, mut changed) = (base.room.clone(), Vec::new());
        for at in members(bound[game] & !cube[game]) {
            let outcome = Outcome::at(at);
            let mut results = base.clone();
            results.set(index, outcome);
            domains[index] = outcome.into();
            let is_own = context.open[index].touches(TeamSet::of(own));
            if is_own && base.gain(own, index, outcome) < 0 || !results.mend(&domains) {
                continue;
            }
            cube[game] |= 1 << at;
            (room.iter_mut().zip(results.room)).for_each(|(least, left)| *least = left.min(*least));
            let pairs = base.outcomes.iter().zip(&results.outcomes);
            changed.extend(pairs.positions(|(before, after)| before != after));
        }
        base.room = room;
        for index in changed.into_iter().chain([index]) {
            domains[index] = base.outcomes[index].into();
        }
    }
    cube
}
