//! Local search for results in which the level rivals are no better on the first criterion.
//!
//! Each rival that is wanted behind the team must end below its load, or on it and no better. A step
//! changes one result at random. It is kept with a chance that halves for each unit that it adds to
//! the cost of the broken conditions, which is the Metropolis rule. Failure proves nothing.

mod state;

use fastrand::Rng;
use itertools::Itertools;

use self::state::{Cost, Effects, State};
use super::attempt::Attempt;
use super::node::Node;
use crate::engine::{Stopped, TeamSet, WorkLimit};
use crate::model::{Outcome, Outcomes};
use crate::search::witness::Witness;

/// The steps with one choice of wanted rivals.
const RUN_STEPS: usize = 30_000;
/// A new choice is given up if its rivals have not all kept to the load within so many steps.
const TRIAL_STEPS: usize = 5_000;
/// Of so many wanted rivals, drawn at random, the one with the least room makes way for another.
const CANDIDATES: usize = 3;
/// The work counted for a step.
const STEP_WORK: usize = 7;

/// A witness near `outcomes`, which keep enough rivals to the load, if one turns up within `work`.
pub fn search(node: &Node, outcomes: &[Outcome], work: u64) -> Option<Witness> {
    let attempt = node.attempt;
    let effects = Effects::new(attempt).filter(|_| attempt.context.methods.local_search)?;
    // The node's other choices may be undone, but not those that keep the team on its load.
    let mut domains = attempt.assumed.to_vec();
    for &index in attempt.context.open_of(attempt.target.team) {
        domains[index] = node.domains[index];
    }
    // A later search has more work, and so does not repeat the steps of an earlier one.
    let mut search = LocalSearch::new(attempt, &domains, Rng::with_seed(work))?;
    let (loads, target) = (attempt.loads(outcomes), attempt.target);
    let likeliest_first = (target.counted.iter())
        .sorted_by_key(|&rival| (loads[rival], node.unbeatable.contains(rival)));
    let mut chosen: TeamSet = likeliest_first.take(target.behind).collect();
    let (mut wanted, mut start) = (chosen, outcomes.to_vec());
    let mut limit = WorkLimit::new(attempt.context.clock, work);
    loop {
        let mut state = State::new(&effects, wanted, start.clone());
        match search.run(&mut state, wanted != chosen, &mut limit).ok()? {
            End::Found(witness) => return Some(witness),
            End::Unexplained => return None,
            End::LoadsMet => (chosen, start) = (wanted, state.outcomes),
            End::LoadsMissed => {}
        }
        wanted = search.exchange(chosen);
    }
}

/// How a run of steps ends.
enum End {
    Found(Witness),
    /// Every condition holds, and yet the results are no witness.
    Unexplained,
    /// At some step every wanted rival kept to the load.
    LoadsMet,
    LoadsMissed,
}

/// An open match, and an outcome for it.
type Move = (usize, Outcome);

struct LocalSearch<'a> {
    attempt: Attempt<'a>,
    domains: &'a [Outcomes],
    /// The moves in the rivals' matches.
    moves: Vec<Move>,
    /// The moves in each team's matches.
    moves_of: Vec<Vec<Move>>,
    random: Rng,
}

impl<'a> LocalSearch<'a> {
    /// `None` if no match has a choice.
    fn new(attempt: Attempt<'a>, domains: &'a [Outcomes], random: Rng) -> Option<Self> {
        let moves_of = |team: usize| {
            let free = attempt.context.free_of(team, domains);
            free.flat_map(|index| domains[index].iter().map(move |outcome| (index, outcome)))
                .collect_vec()
        };
        let moves_of = (0..attempt.context.points.len()).map(moves_of);
        let moves_of = moves_of.collect_vec();
        let moves = attempt.rivals().iter().flat_map(|rival| &moves_of[rival]);
        let moves = moves.copied().collect_vec();
        (!moves.is_empty()).then_some(Self {
            attempt,
            domains,
            moves,
            moves_of,
            random,
        })
    }

    /// `wanted`, three times in four with one rival exchanged for another that can keep to the load.
    fn exchange(&mut self, wanted: TeamSet) -> TeamSet {
        let target = self.attempt.target;
        let least_load = |&rival: &usize| self.attempt.load_span(rival, self.domains).0;
        let others = (target.counted - wanted).filter(|rival| least_load(&rival) <= target.load);
        let mut draw = |teams: TeamSet| {
            let at = index_from(self.random.u16(..), teams.len());
            teams.iter().nth(at)
        };
        let candidates = (0..CANDIDATES).filter_map(|_| draw(wanted));
        match (candidates.max_by_key(least_load), draw(others)) {
            (Some(leaving), Some(entering)) if self.random.u8(..4) > 0 => {
                wanted.without(leaving).with(entering)
            }
            _ => wanted,
        }
    }

    fn run(
        &mut self,
        state: &mut State,
        is_trial: bool,
        limit: &mut WorkLimit,
    ) -> Result<End, Stopped> {
        let (mut cost, mut has_met_loads) = (state.cost(), !is_trial);
        for step in 0..RUN_STEPS {
            limit.spend(STEP_WORK)?;
            has_met_loads |= cost.of_loads == 0;
            if !has_met_loads && step == TRIAL_STEPS {
                return Ok(End::LoadsMissed);
            }
            if cost.total() == 0 {
                if let Some(witness) = self.attempt.witness(&state.outcomes, limit)? {
                    return Ok(End::Found(witness));
                }
                let equal = state.equal();
                if equal.is_empty() {
                    return Ok(End::Unexplained);
                }
                let lost = self.attempt.lost_in(&state.outcomes, equal);
                state.must_lead = state.must_lead | if lost.is_empty() { equal } else { lost };
                cost = state.cost();
            }
            cost = self.step(state, cost);
        }
        Ok(End::LoadsMet)
    }

    /// Tries a move, two times in three for a team whose condition is broken. Returns the new cost.
    fn step(&mut self, state: &mut State, before: Cost) -> Cost {
        // One random number serves all four choices, since a step is otherwise very short.
        let bits = self.random.u64(..);
        let [for_list, for_team, for_move, for_leeway] =
            [0, 16, 32, 48].map(|shift| (bits >> shift) as u16);
        let team = (before.broken.iter()).nth(index_from(for_team, before.broken_count));
        let moves = match team {
            Some(team) if index_from(for_list, 3) > 0 => &self.moves_of[team],
            _ => &self.moves,
        };
        let Some(&(index, outcome)) = moves.get(index_from(for_move, moves.len())) else {
            return before;
        };
        let most = before.total() + i64::from(for_leeway.trailing_zeros());
        let previous = state.outcomes[index];
        // Most moves cost too much on loads alone, which is quick to tell.
        if outcome == previous || before.of_loads + state.load_effect(index, outcome) > most {
            return before;
        }
        state.set(index, outcome);
        let after = state.cost();
        if after.total() <= most {
            return after;
        }
        state.set(index, previous);
        before
    }
}

/// Scales random `bits` to a number below `count`, or to 0 if `count` is 0.
fn index_from(bits: u16, count: usize) -> usize {
    ((u64::from(bits) * count as u64) >> u16::BITS) as usize
}
