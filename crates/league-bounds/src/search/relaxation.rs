//! Points alone, as a problem for the engine: a team's budget is what it may add to its load.

use std::collections::VecDeque;
use std::iter::zip;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::context::Context;
use super::own_results::{OwnResults, costs};
use super::schedule::Schedule;
use super::target::Demand;
use super::verdict::Verdict;
use crate::answer::Doubt;
use crate::engine::{
    Budget, Candidates, Costs, Payer, Payments, Portfolio, Problem, Solution, TeamSet,
};
use crate::model::{Extreme, Frontier, Outcome, Outcomes};

/// How many recent solutions are tried before a search. Each costs a pass over the teams.
const RECENT_SOLUTIONS: usize = 32;

/// Results for a schedule, seen with one aim.
pub struct Relaxation<'a> {
    pub context: &'a Context<'a>,
    pub schedule: &'a Schedule,
    pub domains: &'a [Outcomes],
    pub extreme: Extreme,
    pub frontier: &'a Frontier,
    pub costs: Costs,
    /// Each team's load if it pays for no match.
    pub bases: Vec<i64>,
    /// What is added to some teams' loads, so that teams with different limits can keep to one.
    shifts: Vec<(usize, i64)>,
    portfolio: Portfolio<'a>,
    /// Outcomes found lately, with the loads that they give.
    recent: VecDeque<(Vec<Outcome>, Vec<i64>)>,
}

/// What is proved of the most optional teams that can keep to a load.
pub struct Most {
    pub low: usize,
    pub high: usize,
    pub solution: Solution,
}

impl<'a> Relaxation<'a> {
    /// `schedule` must be the one under `domains`.
    pub fn new(
        context: &'a Context,
        schedule: &'a Schedule,
        domains: &'a [Outcomes],
        extreme: Extreme,
    ) -> Self {
        let frontier = context.frontier(extreme);
        let base = |(&points, &left)| extreme.sign() * points + frontier.least * i64::from(left);
        Self {
            context,
            schedule,
            domains,
            extreme,
            frontier,
            costs: costs(frontier),
            bases: zip(&schedule.points, &schedule.remaining)
                .map(base)
                .collect(),
            portfolio: Portfolio::new(context.clock, context.methods),
            shifts: Vec::new(),
            recent: VecDeque::new(),
        }
    }

    /// The relaxation with nothing assumed.
    pub fn root(context: &'a Context, extreme: Extreme) -> Self {
        Self::new(context, &context.schedule, &context.domains, extreme)
    }

    /// Adds to the load of `team`. It must come before any search.
    pub fn shift(&mut self, team: usize, by: i64) {
        self.bases[team] += by;
        self.shifts.push((team, by));
    }

    /// Every team's load after `outcomes`, with its shift.
    pub fn loads(&self, outcomes: &[Outcome]) -> Vec<i64> {
        let mut loads = self.context.loads(self.extreme, outcomes);
        self.shifts.iter().for_each(|&(team, by)| loads[team] += by);
        loads
    }

    /// The load of `team` if it takes all that it can from every match, or else nothing.
    pub fn full_load(&self, team: usize) -> i64 {
        self.bases[team] + self.frontier.span * i64::from(self.schedule.remaining[team])
    }

    pub fn own_results(&self, team: usize) -> OwnResults<'a> {
        let free = self.context.free_of(team, self.domains);
        let is_home = |index: usize| self.context.open[index].home == team;
        OwnResults {
            base: self.bases[team],
            frontier: self.frontier,
            matches: free.map(|index| (index, is_home(index))).collect(),
        }
    }

    /// The most optional teams that can keep to the demand, caring only for `counts`. Its one
    /// required team must be able to pay for all its matches.
    pub fn most(&mut self, demand: &Demand, counts: RangeInclusive<usize>, work: u64) -> Most {
        let (problem, candidates) = self.problem(demand);
        let sizes = counts.start() + 1..=counts.end() + 1;
        let found = self.portfolio.maximize(&problem, candidates, sizes, work);
        Most {
            low: found.solution.group.len() - 1,
            high: found.upper_bound - 1,
            solution: found.solution,
        }
    }

    /// The outcomes of a solution from [`most`](Self::most), with `team` on its full load.
    pub fn outcomes_of(&self, demand: &Demand, team: usize, solution: &Solution) -> Vec<Outcome> {
        let mut outcomes = self.outcomes(&self.problem(demand).0, solution);
        self.own_results(team).raise_fully(&mut outcomes);
        outcomes
    }

    /// Outcomes that meet the demand.
    pub fn solve(&mut self, demand: &Demand, work: u64) -> Verdict<Vec<Outcome>> {
        match self.recent.iter().find(|(_, loads)| demand.is_met(loads)) {
            Some((outcomes, _)) => Verdict::Witness(outcomes.clone()),
            None => self.search(demand, None, work),
        }
    }

    /// Outcomes that meet the demand, with `team`, a required one, on just its load.
    ///
    /// Any results will do that a tally for that load dominates. They are looked for under no cap,
    /// then under one that all such tallies keep to, which is enough at 3-1-0, then under each.
    pub fn solve_exactly(
        &mut self,
        team: usize,
        demand: &Demand,
        work: u64,
    ) -> Verdict<Vec<Outcome>> {
        self.solve_with_wholes(team, 0, demand, work)
    }

    /// The same, with `team` paying whole for at least `least` of its free matches.
    pub fn solve_with_wholes(
        &mut self,
        team: usize,
        least: i32,
        demand: &Demand,
        work: u64,
    ) -> Verdict<Vec<Outcome>> {
        let own = self.own_results(team);
        let tallies = own
            .tallies(demand.load)
            .take_while(|tally| tally.wholes >= least);
        let tallies = tallies.collect_vec();
        if tallies.is_empty() {
            return Verdict::Refutation(TeamSet::EMPTY);
        }
        let most =
            |count: fn(&Payments) -> i32| tallies.iter().map(count).max().unwrap_or_default();
        let wholes = most(|tally| tally.wholes);
        let draws = most(|tally| tally.shares()) - wholes;
        let caps = [None, Some(Payments { wholes, draws })].into_iter();
        let mut conflict = TeamSet::EMPTY;
        for (attempt, cap) in caps.chain(tallies.iter().copied().map(Some)).enumerate() {
            let verdict = match cap {
                Some(cap) => self.search(demand, Some((team, cap)), work),
                None => self.solve(demand, work),
            };
            match verdict {
                Verdict::Witness(mut outcomes) => {
                    let found = own.tally_in(&outcomes);
                    if let Some(&tally) = tallies.iter().find(|tally| tally.dominates(found)) {
                        own.raise(&mut outcomes, tally, demand.load);
                        return Verdict::Witness(outcomes);
                    }
                }
                Verdict::Refutation(teams) if attempt >= 2 => conflict = conflict | teams,
                verdict => return verdict,
            }
        }
        Verdict::Refutation(conflict)
    }

    /// False only if the demand can't be met.
    pub fn may_hold(&mut self, demand: &Demand) -> bool {
        let (problem, candidates) = self.problem(demand);
        let size = demand.required.len() + demand.wanted;
        candidates.required == demand.required
            && self.portfolio.may_be_feasible(&problem, candidates, size)
    }

    fn search(
        &mut self,
        demand: &Demand,
        cap: Option<(usize, Payments)>,
        work: u64,
    ) -> Verdict<Vec<Outcome>> {
        let (mut problem, candidates) = self.problem(demand);
        let out_of_reach = (demand.required | demand.optional) - candidates.all();
        let size = demand.required.len() + demand.wanted;
        if candidates.required != demand.required || candidates.all().len() < size {
            return Verdict::Refutation(out_of_reach);
        }
        if let Some((team, cap)) = cap {
            let budget = &mut problem.budgets[team];
            (budget.wholes, budget.shares) = (cap.wholes, cap.shares());
        }
        let found = self
            .portfolio
            .maximize(&problem, candidates, size..=size, work);
        if found.solution.group.len() >= size {
            let outcomes = self.outcomes(&problem, &found.solution);
            let loads = self.loads(&outcomes);
            debug_assert!(demand.is_met(&loads));
            self.recent.truncate(RECENT_SOLUTIONS - 1);
            self.recent.push_front((outcomes.clone(), loads));
            Verdict::Witness(outcomes)
        } else if found.upper_bound < size {
            Verdict::Refutation(out_of_reach | found.conflict)
        } else {
            Verdict::Unknown(Doubt::Stopped)
        }
    }

    /// The engine's problem, and the demand's teams that are not already past their limits.
    fn problem(&self, demand: &Demand) -> (Problem<'a>, Candidates) {
        let budget = |team: usize| {
            let matches = self.schedule.remaining[team] * self.frontier.copies as i32;
            Budget::capped(demand.limit(team) - self.bases[team], matches, self.costs)
        };
        let problem = Problem {
            graph: &self.schedule.graph,
            costs: self.costs,
            budgets: (0..self.bases.len()).map(budget).collect(),
        };
        let candidates = Candidates {
            required: demand.kept(demand.required, &self.bases),
            optional: demand.kept(demand.optional, &self.bases),
        };
        (problem, candidates)
    }

    fn outcomes(&self, problem: &Problem, solution: &Solution) -> Vec<Outcome> {
        let fixed = |domain: &Outcomes| domain.only().unwrap_or(Outcome::Draw);
        let mut outcomes = self.domains.iter().map(fixed).collect_vec();
        let payers = solution.payers(problem, &self.schedule.pairs);
        let frontier = self.frontier;
        let rise = |payer: &Payer| match payer {
            Payer::Home => frontier.levels_per_whole(),
            // Where there are no draws, both can afford the whole, and so the home team pays.
            Payer::Both => 1,
            Payer::Away => 0,
        };
        for (&index, payers) in zip(&self.schedule.free, payers.chunks(frontier.copies)) {
            outcomes[index] = frontier.levels[payers.iter().map(rise).sum::<usize>()].outcomes[0];
        }
        outcomes
    }
}
