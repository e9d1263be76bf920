//! A bound on every way to complete a candidates, by counting half-matches.
//!
//! Call a team's *surplus* the halves that it can hold, less its matches within the group. The
//! matches have as many halves as the teams have matches, so the surpluses of a group that can
//! pay, and of any part of it, add up to zero or more.
//!
//! A surplus is at most `income - rate * matches`, which makes the sum quadratic in the candidates.
//! Assuming that each team meets as few of the others as it can makes it linear, and then the best
//! completion is found by sorting. That is done twice: for the matches among the teams taken, which
//! is tight when few are taken, and for those among the teams dropped.

use super::{Candidates, Problem, TeamSet};

/// Where the bound looks. Any focus is sound; a good one is that of a group that could not pay.
#[derive(Clone, Copy, Debug)]
pub struct Focus {
    /// Teams left out of the sum, since their surplus is of no use to the others.
    ignored: TeamSet,
    /// Teams that can draw every match, and so lose surplus at a lower rate.
    comfortable: TeamSet,
}

impl Focus {
    /// The focus on `culprits`, a part of `group`.
    pub fn new(problem: &Problem, group: TeamSet, culprits: TeamSet) -> Self {
        let comfortable = culprits.filter(|team| {
            problem.costs.draws_are_cheap()
                && problem.costs.draw * problem.graph.matches(team, culprits)
                    < problem.budgets[team].amount
        });
        Self {
            ignored: group - culprits,
            comfortable,
        }
    }

    pub const WIDE: Self = Self {
        ignored: TeamSet::EMPTY,
        comfortable: TeamSet::EMPTY,
    };
}

/// What the count says of a candidates that it does not rule out.
pub struct Count {
    /// Open teams that every completion has.
    pub must_keep: TeamSet,
    /// Open teams that none has.
    pub must_drop: TeamSet,
    /// The optional teams that the most promising completion drops.
    pub likely_drops: TeamSet,
}

#[derive(Default)]
pub struct Counter {
    /// For each of the two views, the optional teams with what taking each adds to the bound.
    values: [Vec<(i64, usize)>; 2],
}

impl Counter {
    /// `None` if no group that drops at most `spare` optional teams can pay.
    pub fn count(
        &mut self,
        problem: &Problem,
        candidates: Candidates,
        spare: usize,
        focus: Focus,
    ) -> Option<Count> {
        let candidates = candidates.within(candidates.all() - focus.ignored);
        // Dropping a team never hurts, so all that may be dropped are.
        let dropped = spare.min(candidates.optional.len());
        let taken = candidates.optional.len() - dropped;
        let constants = self.linearize(problem, candidates, dropped, focus.comfortable);

        let mut count = Count {
            must_keep: TeamSet::EMPTY,
            must_drop: TeamSet::EMPTY,
            likely_drops: TeamSet::EMPTY,
        };
        let mut least = i64::MAX;
        for (values, constant) in self.values.iter_mut().zip(constants) {
            values.sort_unstable();
            let (worst, best) = values.split_at(dropped);
            let bound = constant + best.iter().map(|&(value, _)| value).sum::<i64>();
            if bound < 0 {
                return None;
            }
            if taken > 0 && dropped > 0 {
                // A team is settled if swapping it across the divide would use up the bound.
                let (best_dropped, worst_taken) = (worst[dropped - 1].0, best[0].0);
                let keep = best
                    .iter()
                    .filter(|&&(value, _)| value - best_dropped > bound);
                let drop = worst
                    .iter()
                    .filter(|&&(value, _)| worst_taken - value > bound);
                count.must_keep = keep.fold(count.must_keep, |set, &(_, team)| set.with(team));
                count.must_drop = drop.fold(count.must_drop, |set, &(_, team)| set.with(team));
            }
            if bound < least {
                least = bound;
                count.likely_drops = worst.iter().map(|&(_, team)| team).collect();
            }
        }
        let contradicts =
            !(count.must_keep & count.must_drop).is_empty() || count.must_drop.len() > spare;
        (!contradicts).then_some(count)
    }

    /// The least promising of `teams` in the last count, if it saw any of them.
    pub fn weakest(&self, teams: TeamSet) -> Option<usize> {
        self.values[1]
            .iter()
            .map(|&(_, team)| team)
            .find(|&team| teams.contains(team))
    }

    /// Fills in the values, and returns each view's bound with no optional team taken.
    fn linearize(
        &mut self,
        problem: &Problem,
        Candidates { required, optional }: Candidates,
        dropped: usize,
        comfortable: TeamSet,
    ) -> [i64; 2] {
        let (graph, costs) = (problem.graph, problem.costs);
        // Surpluses are scaled by the full rate, which keeps the lower one a whole number.
        let (full_rate, low_rate) = (
            i64::from((costs.whole - costs.draw).max(1)),
            i64::from(costs.draw),
        );
        let line = |team: usize| {
            let budget = problem.budgets[team];
            if comfortable.contains(team) {
                (i64::from(budget.amount), low_rate)
            } else {
                let matches = graph.matches(team, required | optional);
                (
                    full_rate * i64::from(budget.most_halves(costs, matches)),
                    full_rate,
                )
            }
        };
        // What the matches of a team with this rate against `group` take from both sides.
        let burden = |team: usize, rate: i64, group: TeamSet| {
            let relieved = if comfortable.is_empty() {
                0
            } else {
                graph.matches(team, group & comfortable)
            };
            (rate + full_rate) * i64::from(graph.matches(team, group))
                - (full_rate - low_rate) * i64::from(relieved)
        };

        let surplus = |team| {
            let (income, rate) = line(team);
            income - rate * i64::from(graph.matches(team, required))
        };
        let base: i64 = required.iter().map(surplus).sum();
        let taken = optional.len() - dropped;
        let (mut all_burdens, mut all_reliefs) = (0, 0);
        self.values.iter_mut().for_each(Vec::clear);
        for team in optional {
            let (income, rate) = line(team);
            let alone = income - burden(team, rate, required);
            let among_taken = rate * i64::from(graph.fewest_matches(team, optional, dropped));
            let among_dropped = rate * i64::from(graph.fewest_matches(team, optional, taken));
            let among_open = burden(team, rate, optional);
            let relief = among_open - among_dropped;
            all_burdens += among_open;
            all_reliefs += relief;
            self.values[0].push((alone - among_taken, team));
            self.values[1].push((alone - relief, team));
        }
        [base, base - all_burdens / 2 + all_reliefs]
    }
}
