//! From a refutation to small groups of rivals that each stand in the way on their own.

use itertools::Itertools;

use crate::engine::TeamSet;
use crate::model::{Extreme, MatchId};
use crate::questions::under;
use crate::ranking::{TieBreak, TieRule};
use crate::search::context::Context;
use crate::search::decider::Decider;
use crate::search::target::Target;
use crate::search::verdict::Verdict;

/// Teams of which so many must end above a team that is out, or below one that is sure.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Obstacle {
    /// The teams, from the highest total down.
    pub teams: Vec<usize>,
    /// How many of them.
    pub at_least: usize,
    /// Their totals without `matches`: against a team that is out, if they lose every other match,
    /// and against one that is sure, if they win them all.
    pub totals: Vec<i64>,
    /// The fixtures between them.
    pub matches: Vec<MatchId>,
    /// `None` if points alone show it. Otherwise a team may also end level on points, and these
    /// are the first criteria of the rule, as many as it takes to put it on that side.
    pub tie_breaks: Option<Vec<TieBreak>>,
}

/// At least so many of these teams end above a team that aims at its best place, or below one that
/// aims at its worst. Either way they are said to be *ahead*.
#[derive(Clone, Copy)]
pub struct Quota {
    pub teams: TeamSet,
    pub at_least: usize,
}

/// Proves claims about the rivals of one team, under one tie rule.
pub struct Prover<'a> {
    decider: Decider<'a>,
    team: usize,
    /// The team's load if every result of its own suits the aim.
    pub load: i64,
}

impl<'a> Prover<'a> {
    pub fn new(context: &'a Context, team: usize, extreme: Extreme) -> Self {
        let mut decider = Decider::new(context, extreme);
        decider.prefers_points = false;
        let load = context.load_span(extreme, team, &context.domains).1;
        Self {
            decider,
            team,
            load,
        }
    }

    pub fn proves(&mut self, Quota { teams, at_least }: Quota) -> bool {
        let context = self.decider.context;
        let Some(behind) = (teams.len() + 1).checked_sub(at_least) else {
            return false;
        };
        let target = Target::new(self.team, self.load, teams, behind);
        let search = |work| self.decider.decide_target(&target, &context.domains, work);
        Verdict::in_time(context.clock, search).is_refutation()
    }

    /// Claims that share no team, add up to `whole`, which is proved, and have no team to spare.
    pub fn divide(&mut self, mut whole: Quota) -> Vec<Quota> {
        let mut claims = Vec::new();
        for team in self.weakest_first(whole.teams).rev() {
            let alone = Quota::new(TeamSet::of(team), 1);
            if whole.at_least > 0 && self.proves(alone) {
                claims.push(alone);
                whole = whole.less(alone);
            }
        }
        let mut open = Vec::from_iter((whole.at_least > 0).then_some(whole));
        while let Some(claim) = open.pop() {
            let claim = self.least(claim);
            match self.part_of(claim) {
                Some(part) => open.extend([claim.less(part), part]),
                None => claims.push(claim),
            }
        }
        claims.sort_by_key(|claim| claim.teams.len());
        claims
    }

    /// `claim`, without the teams that it holds without.
    pub fn least(&mut self, mut claim: Quota) -> Quota {
        for team in self.weakest_first(claim.teams) {
            let fewer = Quota::new(claim.teams.without(team), claim.at_least);
            if self.proves(fewer) {
                claim = fewer;
            }
        }
        claim
    }

    /// A smaller claim that leaves the rest of `claim` proved: teams that meet none of the rest, or
    /// else the fewest that put one team ahead.
    fn part_of(&mut self, claim: Quota) -> Option<Quota> {
        if claim.at_least == 1 {
            return None;
        }
        let teams = self.connected(claim.teams);
        let part = if teams == claim.teams {
            self.least(Quota::new(teams, 1))
        } else {
            let mut parts = (1..claim.at_least).map(|at_least| Quota { teams, at_least });
            parts.rfind(|&part| self.proves(part))?
        };
        self.proves(claim.less(part)).then_some(part)
    }

    /// The first of `teams`, and those of them that a chain of fixtures links it to.
    fn connected(&self, teams: TeamSet) -> TeamSet {
        let mut part: TeamSet = teams.first().into_iter().collect();
        loop {
            let pairs = self.decider.context.schedule.pairs.iter();
            let linked = pairs.filter(|&&(home, away)| part.contains(home) || part.contains(away));
            let grown = part | teams & linked.flat_map(|&pair| <[_; 2]>::from(pair)).collect();
            if grown == part {
                return part;
            }
            part = grown;
        }
    }

    /// `teams` by the least load that each can end on.
    fn weakest_first(&self, teams: TeamSet) -> std::vec::IntoIter<usize> {
        (teams.iter()).sorted_by_key(|&team| self.decider.root.bases[team])
    }

    /// `claim` with the figures that a reader needs to check it.
    pub fn obstacle(&self, claim: Quota, tie_breaks: Option<Vec<TieBreak>>) -> Obstacle {
        let (context, extreme) = (self.decider.context, self.decider.extreme);
        let (league, least) = (context.league, context.frontier(extreme).least);
        let is_within = |&id: &MatchId| {
            league[id]
                .teams()
                .iter()
                .all(|&it| claim.teams.contains(it))
        };
        let matches = league.fixture_ids().filter(is_within).collect_vec();
        let total = |team: usize| {
            let within = matches.iter().filter(|&&id| league[id].involves(team));
            extreme.sign() * (self.decider.root.bases[team] - least * within.count() as i64)
        };
        let teams = Vec::from_iter(claim.teams.iter().sorted_by_key(|&team| -total(team)));
        Obstacle {
            totals: teams.iter().map(|&team| total(team)).collect(),
            teams,
            at_least: claim.at_least,
            matches,
            tie_breaks,
        }
    }
}

impl Quota {
    pub fn new(teams: TeamSet, at_least: usize) -> Self {
        Self { teams, at_least }
    }

    fn less(self, part: Self) -> Self {
        Self::new(self.teams - part.teams, self.at_least - part.at_least)
    }
}

/// The fewest of the rule's first criteria under which `holds` is true, or all if none are enough.
pub fn criteria_needed(context: &Context, holds: impl Fn(&Context) -> bool) -> Vec<TieBreak> {
    let criteria = context.rule.criteria();
    let mut starts = (1..criteria.len()).map(|length| &criteria[..length]);
    let is_enough = |start: &&[TieBreak]| {
        TieRule::new(start.iter().copied())
            .is_ok_and(|rule| holds(&Context::new(context.league, &under(context, &rule))))
    };
    starts.find(is_enough).unwrap_or(criteria).to_vec()
}
