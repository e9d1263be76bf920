//! One set of results in a local search, and how far it is from a witness.

use itertools::Itertools;

use crate::engine::TeamSet;
use crate::model::{Outcome, PerOutcome};
use crate::ranking::Measure;
use crate::search::measure::terms;
use crate::search::ties::attempt::Attempt;
use crate::search::witness::UNLIMITED;

/// The cost of missing a load at all, and of each unit by which it is missed.
const LOAD_COST: i64 = 4;
/// The cost of each unit by which a level rival is too good on the first criterion.
const MEASURE_COST: i64 = 2;

/// What each outcome adds to a team's load and to its first measure, at home and then away.
pub struct Effects<'a> {
    attempt: Attempt<'a>,
    measure: Measure,
    is_mini_league: bool,
    loads: [PerOutcome<i64>; 2],
    values: [PerOutcome<i64>; 2],
}

impl<'a> Effects<'a> {
    /// `None` unless the first criterion goes by outcomes alone.
    pub fn new(attempt: Attempt<'a>) -> Option<Self> {
        let (first, measure) = attempt.first_criterion()?;
        let (scoring, sign) = (&attempt.context.league.scoring, attempt.extreme.sign());
        let tabulate = |measure| {
            [false, true].map(|is_away| {
                let own = |outcome: Outcome| outcome.seen_by(!is_away);
                (scoring.outcomes())
                    .tabulate(|outcome| sign * terms(scoring, measure, own(outcome), is_away)[0])
            })
        };
        (attempt.is_plain() && !measure.needs_scores()).then(|| Self {
            attempt,
            measure,
            is_mini_league: first.is_head_to_head(),
            loads: tabulate(Measure::Points),
            values: tabulate(measure),
        })
    }
}

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub of_loads: i64,
    pub of_measures: i64,
    /// The teams whose conditions don't hold.
    pub broken: TeamSet,
    /// Their number, which is slow to count at every step.
    pub broken_count: usize,
}

impl Cost {
    pub fn total(self) -> i64 {
        self.of_loads + self.of_measures
    }
}

pub struct State<'a> {
    effects: &'a Effects<'a>,
    pub outcomes: Vec<Outcome>,
    /// Rivals against whom being equal on the measure is not enough.
    pub must_lead: TeamSet,
    /// The rivals that are to end behind the team.
    wanted: TeamSet,
    /// Each team's load, less the target's.
    excesses: Vec<i64>,
    /// The least and the most excess that each team may have.
    allowed: Vec<[i64; 2]>,
    /// The team, the rivals on its load, and the wanted rivals that have yet to come down to it.
    level: TeamSet,
    /// For each team, every team's measure against it.
    against: Vec<Vec<i64>>,
    /// Each team's measure against the level teams, or against all if there is no mini-league.
    totals: Vec<i64>,
}

impl<'a> State<'a> {
    pub fn new(effects: &'a Effects, wanted: TeamSet, outcomes: Vec<Outcome>) -> Self {
        let (context, target) = (effects.attempt.context, effects.attempt.target);
        let sign = effects.attempt.extreme.sign();
        let (teams, known) = (0..context.points.len(), context.known_totals());
        let column = |other| {
            let value = |team| sign * known.against(effects.measure, team, other);
            teams.clone().map(value).collect_vec()
        };
        let mut against = teams.clone().map(column).collect_vec();
        for (game, &outcome) in context.open.iter().zip(&outcomes) {
            against[game.away][game.home] += effects.values[0][outcome.index()];
            against[game.home][game.away] += effects.values[1][outcome.index()];
        }
        let total = |team| match effects.is_mini_league {
            true => 0,
            false => against.iter().map(|column| column[team]).sum(),
        };
        let allowed = |team| match team {
            _ if team == target.team => [0, 0],
            _ if wanted.contains(team) => [-UNLIMITED, 0],
            _ => [-UNLIMITED, UNLIMITED],
        };
        let loads = effects.attempt.loads(&outcomes);
        let mut state = Self {
            effects,
            outcomes,
            must_lead: TeamSet::EMPTY,
            wanted,
            excesses: loads.iter().map(|load| load - target.load).collect(),
            allowed: teams.clone().map(allowed).collect(),
            level: TeamSet::EMPTY,
            totals: teams.clone().map(total).collect(),
            against,
        };
        teams.for_each(|team| state.update_level(team));
        state
    }

    /// Gives the open match at `index` this outcome.
    pub fn set(&mut self, index: usize, outcome: Outcome) {
        let (effects, before) = (self.effects, self.outcomes[index]);
        let game = effects.attempt.context.open[index];
        let change = |of: &PerOutcome<i64>| of[outcome.index()] - of[before.index()];
        for (side, team, other) in [(0, game.home, game.away), (1, game.away, game.home)] {
            self.excesses[team] += change(&effects.loads[side]);
            self.against[other][team] += change(&effects.values[side]);
            if !effects.is_mini_league || self.level.contains(other) {
                self.totals[team] += change(&effects.values[side]);
            }
        }
        self.update_level(game.home);
        self.update_level(game.away);
        self.outcomes[index] = outcome;
    }

    fn update_level(&mut self, team: usize) {
        let (attempt, excess) = (self.effects.attempt, self.excesses[team]);
        let is_level = team == attempt.target.team
            || excess == 0 && attempt.rivals().contains(team)
            || excess > 0 && self.wanted.contains(team);
        if is_level != self.level.contains(team) && self.effects.is_mini_league {
            let sign = if is_level { 1 } else { -1 };
            for (total, value) in self.totals.iter_mut().zip(&self.against[team]) {
                *total += sign * value;
            }
        }
        self.level.set(team, is_level);
    }

    fn load_cost(&self, team: usize, excess: i64) -> i64 {
        let [least, most] = self.allowed[team];
        let miss = (excess - most).max(least - excess).max(0);
        LOAD_COST * (miss.min(1) + miss)
    }

    /// What [`set`](Self::set) would add to the cost of the loads.
    pub fn load_effect(&self, index: usize, outcome: Outcome) -> i64 {
        let game = self.effects.attempt.context.open[index];
        let effect = |team: usize, loads: &PerOutcome<i64>| {
            let change = loads[outcome.index()] - loads[self.outcomes[index].index()];
            let excess = self.excesses[team];
            self.load_cost(team, excess + change) - self.load_cost(team, excess)
        };
        effect(game.home, &self.effects.loads[0]) + effect(game.away, &self.effects.loads[1])
    }

    pub fn cost(&self) -> Cost {
        let (own, mut cost) = (self.effects.attempt.target.team, Cost::default());
        for team in self.level & self.wanted.with(own) {
            let of_load = self.load_cost(team, self.excesses[team]);
            let least_lead = i64::from(self.must_lead.contains(team));
            let deficit = (self.totals[team] + least_lead - self.totals[own]).max(0);
            cost.of_loads += of_load;
            cost.of_measures += MEASURE_COST * deficit;
            cost.broken.set(team, of_load + deficit > 0);
            cost.broken_count += usize::from(of_load + deficit > 0);
        }
        cost
    }

    /// The wanted rivals that are level, and equal with the team on the measure.
    pub fn equal(&self) -> TeamSet {
        let own = self.totals[self.effects.attempt.target.team];
        (self.level & self.wanted).filter(|rival| self.totals[rival] == own)
    }
}
