//! From a league to problems.
//!
//! Both ends of a team's range are one problem. Call a team's *load* its final total when the aim
//! is the best place, and minus that total when it is the worst. Either way a load starts at some
//! base, each match adds to it, and the aim is to have as many rivals as possible *within* the
//! team's own load: behind it for the best place, ahead of it for the worst.

use std::cmp::Ordering;

use crate::engine::{
    Budget, Candidates, Clock, Costs, Graph, Methods, Payer, Portfolio, Problem, TeamSet,
};
use crate::{Extreme, League, Team, Ties};

/// What all questions about one league share.
pub struct Setting<'a> {
    pub(super) league: &'a League,
    pub(super) ties: Ties,
    pub(super) clock: &'a Clock,
    pub(super) fixtures: Vec<(usize, usize)>,
    /// How many of those each team has.
    remaining: Vec<i32>,
    graph: Graph,
    methods: Methods,
}

impl<'a> Setting<'a> {
    pub fn new(league: &'a League, ties: Ties, clock: &'a Clock, methods: Methods) -> Self {
        let remaining: Vec<i32> = league.teams().map(|team| team.remaining() as i32).collect();
        let mut fixtures = Vec::with_capacity(remaining.iter().sum::<i32>() as usize / 2);
        fixtures.extend(league.fixtures().map(|game| (game.home(), game.away())));
        let graph = Graph::new(league.teams().len(), &fixtures);
        Self {
            league,
            ties,
            clock,
            fixtures,
            remaining,
            graph,
            methods,
        }
    }

    pub(super) fn search(&self) -> Portfolio<'a> {
        Portfolio::new(&self.graph, self.clock, self.methods)
    }
}

/// How to count a tie that goals not yet known will break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// It goes the way that is aimed for.
    Hopeful,
    /// It goes the other way.
    Wary,
}

/// The league, seen with one aim.
pub struct Race<'a> {
    pub setting: &'a Setting<'a>,
    pub extreme: Extreme,
    pub costs: Costs,
    /// Each team's load if it pays for no match.
    pub bases: Vec<i64>,
}

impl<'a> Race<'a> {
    pub fn new(setting: &'a Setting<'a>, extreme: Extreme) -> Self {
        let scoring = setting.league.scoring();
        let draw = match extreme {
            Extreme::Best => scoring.draw() - scoring.loss(),
            Extreme::Worst => scoring.win() - scoring.draw(),
        };
        let base = |team: Team| match extreme {
            Extreme::Best => team.points() + scoring.loss() * team.remaining() as i64,
            Extreme::Worst => -(team.points() + scoring.win() * team.remaining() as i64),
        };
        let costs = Costs {
            whole: (scoring.win() - scoring.loss()) as i32,
            draw: draw as i32,
        };
        Self {
            setting,
            extreme,
            costs,
            bases: setting.league.teams().map(base).collect(),
        }
    }

    /// The load of `team` if it pays whole for every match: wins them all, or loses them all.
    pub fn full_load(&self, team: Team) -> i64 {
        self.bases[team.index()] + i64::from(self.costs.whole) * team.remaining() as i64
    }

    /// By how much the load of `rival` must be below that of `team` to count as within it.
    pub fn margin(&self, team: Team, rival: Team, outlook: Outlook) -> i64 {
        let order = match self.setting.ties {
            Ties::Open => return 0,
            Ties::Shared => Some(Ordering::Equal),
            Ties::GoalDifference => (rival.goals().zip(team.goals()))
                .map(|(a, b)| (a.difference(), a.scored()).cmp(&(b.difference(), b.scored())))
                .filter(|_| team.remaining() + rival.remaining() == 0),
        };
        i64::from(match order {
            Some(order) => (order == Ordering::Greater) == (self.extreme == Extreme::Best),
            None => outlook == Outlook::Wary,
        })
    }

    /// The margin of every rival of `team`, unless their goals can make a difference.
    pub fn common_margin(&self, team: Team, outlook: Outlook) -> Option<i64> {
        let goals_count = self.setting.ties == Ties::GoalDifference && team.remaining() == 0;
        (!goals_count).then(|| self.margin(team, team, outlook))
    }

    /// The place of a team with `count` rivals within its load.
    pub fn place(&self, count: usize) -> usize {
        match self.extreme {
            Extreme::Best => self.bases.len() - count,
            Extreme::Worst => 1 + count,
        }
    }

    /// The problem of keeping each team's load at most `limit` of its index, and the teams that
    /// have a chance.
    pub fn problem(&self, limit: impl Fn(usize) -> i64) -> (Problem<'a>, TeamSet) {
        let mut eligible = TeamSet::EMPTY;
        let allowance = |(team, (&base, &matches)): (usize, (&i64, &i32))| {
            let budget = limit(team) - base;
            eligible.set(team, budget >= 0);
            Budget::new(
                budget.min((self.costs.whole * matches).into()).max(0) as i32,
                matches,
            )
        };
        let budgets = self
            .bases
            .iter()
            .zip(&self.setting.remaining)
            .enumerate()
            .map(allowance)
            .collect();
        (
            Problem {
                graph: &self.setting.graph,
                costs: self.costs,
                budgets,
            },
            eligible,
        )
    }

    /// The problem of keeping `team` to `load`, and its rivals within that. `team` is kept.
    pub fn problem_for(
        &self,
        team: Team,
        load: i64,
        outlook: Outlook,
    ) -> (Problem<'a>, Candidates) {
        let (own, common) = (team.index(), self.common_margin(team, outlook));
        let margin = |rival| {
            common.unwrap_or_else(|| self.margin(team, Team::new(team.league(), rival), outlook))
        };
        let (problem, eligible) =
            self.problem(|it| if it == own { load } else { load - margin(it) });
        (
            problem,
            Candidates {
                required: TeamSet::of(own),
                optional: eligible.without(own),
            },
        )
    }

    /// What the home team and the away team pay.
    pub fn charges(&self, payer: Payer) -> [i64; 2] {
        let Costs { whole, draw } = self.costs;
        match payer {
            Payer::Home => [whole, 0],
            Payer::Both => [draw, draw],
            Payer::Away => [0, whole],
        }
        .map(i64::from)
    }

    /// Every team's final load.
    pub fn loads(&self, payers: &[Payer]) -> Vec<i64> {
        let mut loads = self.bases.clone();
        for (&(home, away), &payer) in self.setting.fixtures.iter().zip(payers) {
            let [at_home, away_from_home] = self.charges(payer);
            loads[home] += at_home;
            loads[away] += away_from_home;
        }
        loads
    }

    /// How many rivals of `team` have one of `loads` within `load`.
    pub fn count_within(&self, team: Team, load: i64, loads: &[i64], outlook: Outlook) -> usize {
        team.rivals()
            .filter(|&rival| loads[rival.index()] + self.margin(team, rival, outlook) <= load)
            .count()
    }
}
