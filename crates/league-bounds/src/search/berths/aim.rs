//! A goal as quotas: how many rivals of each division must end behind the team.
//!
//! A team misses a wild card when `K` of its own division are ahead of it, and the teams ahead
//! beyond the first `K` of each division are as many as the wild cards.

use itertools::Itertools;

use crate::engine::TeamSet;
use crate::model::{Cut, Extreme, Side};
use crate::ranking::seeding::{Stage, Tie};
use crate::search::context::Context;
use crate::search::goal::Goal;
use crate::search::target::Target;

/// At least so many of these teams.
pub type Quota = (TeamSet, usize);

/// That `team` ends on `load`, with enough of its rivals behind it.
pub struct Aim<'a> {
    pub context: &'a Context<'a>,
    pub extreme: Extreme,
    pub team: usize,
    pub load: i64,
    /// The teams whose totals bear on it.
    pub rivals: TeamSet,
    /// The highest load on which each team has no greater share than the team.
    pub limits: Vec<i64>,
    /// The rivals that are level with the team on their limits.
    pub can_be_level: TeamSet,
    /// Meeting all the quotas of any one of these meets the goal.
    pub ways: Vec<Vec<Quota>>,
    /// Without one, the goal is its only quota.
    cut: Option<Cut>,
}

impl<'a> Aim<'a> {
    pub fn of_goal(context: &'a Context, goal: &Goal, load: i64) -> Self {
        let (team, cut) = (goal.team.index(), goal.cut);
        let rivals = match cut.spans_conference() {
            true => goal.team.conference_teams().without(team),
            false => context.rivals(team),
        };
        let ways = match cut.wild_cards() {
            0 => vec![vec![(rivals, goal.behind(cut.place(), rivals.len()))]],
            _ => wild_card_ways(context, goal, rivals),
        };
        Self {
            cut: Some(cut),
            ..Self::new(context, goal.extreme, (team, load), rivals, ways)
        }
    }

    pub fn of_target(context: &'a Context, extreme: Extreme, target: &Target) -> Self {
        let rivals = match context.rivals(target.team) {
            table if target.counted.is_within(table) => table,
            _ => context
                .team(target.team)
                .conference_teams()
                .without(target.team),
        };
        let ways = vec![vec![(target.counted, target.behind)]];
        Self::new(context, extreme, (target.team, target.load), rivals, ways)
    }

    fn new(
        context: &'a Context,
        extreme: Extreme,
        (team, load): (usize, i64),
        rivals: TeamSet,
        ways: Vec<Vec<Quota>>,
    ) -> Self {
        let scaled = |rival: usize| load * context.games[rival];
        let games = context.games[team];
        Self {
            context,
            extreme,
            team,
            load,
            rivals,
            limits: Vec::from_iter(
                (0..context.games.len()).map(|rival| scaled(rival).div_euclid(games)),
            ),
            can_be_level: rivals.filter(|rival| scaled(rival) % games == 0),
            ways,
            cut: None,
        }
    }

    /// The highest load on which `rival` is behind whatever the tie-breaks.
    pub fn safe_limit(&self, rival: usize) -> i64 {
        self.limits[rival] - i64::from(self.can_be_level.contains(rival))
    }

    /// The rivals that are sure to end behind the team, level with it, and beyond it, given the
    /// least and the most that each one's load may be.
    pub fn standing(&self, loads: &[[i64; 2]]) -> [TeamSet; 3] {
        [
            (self.rivals).filter(|rival| loads[rival][1] <= self.safe_limit(rival)),
            (self.can_be_level).filter(|rival| loads[rival] == [self.limits[rival]; 2]),
            (self.rivals).filter(|rival| loads[rival][0] > self.limits[rival]),
        ]
    }

    /// The quotas that are met with these rivals behind, if any are.
    pub fn met_by(&self, behind: TeamSet) -> Option<&[Quota]> {
        let is_met = |&(teams, wanted): &Quota| (teams & behind).len() >= wanted;
        self.ways
            .iter()
            .map(Vec::as_slice)
            .find(|way| way.iter().all(is_met))
    }

    /// The side of the team that a rival behind it is on.
    pub fn behind(&self) -> Side {
        self.extreme.side().opposite()
    }

    pub fn is_in_one_table(&self) -> bool {
        self.rivals == self.context.rivals(self.team)
            && !self.cut.is_some_and(Cut::spans_conference)
    }

    /// Whether `tie`, which the team is in, may end so that the goal is met.
    pub fn may_be_met_in(&self, tie: &Tie) -> bool {
        if let Some(cut) = self.cut {
            return tie.may_end(self.team, cut, self.extreme.side());
        }
        let stage = if self.is_in_one_table() {
            Stage::Table
        } else {
            Stage::Conference
        };
        let (counted, wanted) = self.ways[0][0];
        let ahead = tie.count_ahead(self.team, self.rivals.with(self.team), counted, stage);
        match self.extreme {
            Extreme::Best => counted.len() - ahead.start() >= wanted,
            Extreme::Worst => *ahead.end() >= wanted,
        }
    }
}

fn wild_card_ways(context: &Context, goal: &Goal, rivals: TeamSet) -> Vec<Vec<Quota>> {
    let (own, places, cards) = (
        context.rivals(goal.team.index()),
        goal.cut.place(),
        goal.cut.wild_cards(),
    );
    let divisions = context.tables().map(|table| table & rivals);
    let divisions = divisions.filter(|teams| !teams.is_empty()).collect_vec();
    // A division's teams beyond its own places, each of which may take one wild card.
    let spare = |teams: &TeamSet| teams.len().saturating_sub(places);
    let taken = match goal.extreme {
        Extreme::Best => (cards - 1).min(divisions.iter().map(spare).sum()),
        Extreme::Worst => cards,
    };
    let quota = |teams: TeamSet, taken: usize| match goal.extreme {
        Extreme::Best => (teams, spare(&teams) - taken),
        Extreme::Worst if taken == 0 && teams != own => (teams, 0),
        Extreme::Worst => (teams, places + taken),
    };
    let mut ways = vec![(Vec::new(), taken)];
    for (at, &teams) in divisions.iter().enumerate() {
        let later: usize = divisions[at + 1..].iter().map(spare).sum();
        let extend = |(way, left): (Vec<Quota>, usize)| {
            let counts = left.saturating_sub(later)..=left.min(spare(&teams));
            counts.map(move |count| ([&way[..], &[quota(teams, count)]].concat(), left - count))
        };
        ways = ways.into_iter().flat_map(extend).collect();
    }
    let in_division = (own, goal.behind(places, own.len()));
    let mut ways = Vec::from_iter(ways.into_iter().filter(|way| way.1 == 0).map(|way| way.0));
    match goal.extreme {
        Extreme::Best => ways.insert(0, vec![in_division]),
        Extreme::Worst if own.len() < places => ways.clear(),
        Extreme::Worst => {}
    }
    ways
}
