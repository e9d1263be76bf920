//! A large group, grown one team at a time. A team over budget that no change of result helps is
//! swapped for an outsider who would be less so.

use super::assignment::{Assignment, violation};
use crate::engine::{Candidates, Problem, Solution, Tally, WorkLimit};

/// The largest group found within `limit`, stopping at `enough` teams.
pub fn grow(
    problem: &Problem,
    candidates: Candidates,
    enough: usize,
    limit: &mut WorkLimit,
) -> Option<Solution> {
    let (mut state, mut best) = (Assignment::default(), None);
    state.reset(problem, candidates.required);
    let degree = |team| (problem.graph.opponents(team) & candidates.all()).len();
    let step_work = 8 + 2 * candidates.all().iter().map(degree).max()?;
    while limit.spend(step_work).is_ok() {
        let overdrawn = state.any_overdrawn();
        if overdrawn.is_some_and(|team| state.improve(problem, team)) {
            continue;
        }
        let (outsiders, mut random) = (candidates.optional - state.group, state.random.fork());
        let _ = limit.spend(step_work * outsiders.len() / 2);
        let weighted = |team: usize, left| state.weights[team] * violation(left, problem.costs);
        let on_joining = |team: usize| {
            let opponents = (problem.graph.opponents(team) & state.group).iter();
            let tallies = opponents.map(|other| state.terms(problem, team, other)[0]);
            let left = tallies.fold(problem.budgets[team], |left, it| {
                left.less(it, problem.costs)
            });
            (weighted(team, left), random.u32(..), team)
        };
        match (overdrawn, outsiders.iter().map(on_joining).min()) {
            (None, Some((.., newcomer))) if state.group.len() < enough => {
                best = Some(state.solution(problem));
                state.join(problem, newcomer);
            }
            (None, _) => return Some(state.solution(problem)),
            (Some(team), Some((cost, _, newcomer)))
                if candidates.optional.contains(team)
                    && cost < weighted(team, state.left[team]) =>
            {
                state.leave(problem, team);
                state.join(problem, newcomer);
            }
            (Some(team), _) => state.weights[team] += 1,
        }
    }
    best
}

impl Assignment {
    /// What `team` and `other` would pay for their matches if `other` took all that it can afford.
    fn terms(&self, problem: &Problem, team: usize, other: usize) -> [Tally; 2] {
        let (left, meetings) = (self.left[other], problem.graph.meetings(team, other));
        let (mut wholes, mut draws) = (0, 0);
        if !left.is_overdrawn() {
            wholes = left.most_wholes(problem.costs, meetings.min(left.shares));
            draws = left.most_draws(problem.costs, meetings, wholes);
        }
        debug_assert!(wholes >= 0 && draws >= 0);
        [meetings - wholes - draws, wholes].map(|wholes| Tally::new(wholes, draws))
    }

    fn join(&mut self, problem: &Problem, team: usize) {
        for other in problem.graph.opponents(team) & self.group {
            let [own, theirs] = self.terms(problem, team, other);
            self.charge(team, other, own, problem.costs);
            self.charge(other, team, theirs, problem.costs);
        }
        self.group.insert(team);
    }

    fn leave(&mut self, problem: &Problem, team: usize) {
        self.group.remove(team);
        let refund = |paid: Tally| Tally::new(-paid.wholes, -paid.draws);
        for other in problem.graph.opponents(team) & self.group {
            let own = refund(self.tally(problem, team, other));
            let theirs = refund(self.tally(problem, other, team));
            self.charge(team, other, own, problem.costs);
            self.charge(other, team, theirs, problem.costs);
        }
    }
}
