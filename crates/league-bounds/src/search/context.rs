//! What all questions about one league share.

use std::sync::OnceLock;

use itertools::Itertools;

use super::measure::{KnownTotals, Terms, starting_value, terms};
use super::schedule::{OpenMatch, Schedule};
use crate::engine::{Clock, Methods, TeamSet};
use crate::model::{Extreme, Frontier, League, MatchId, Outcome, Outcomes, Team};
use crate::ranking::seeding::Meetings;
use crate::ranking::{Measure, TieRule};

/// How one call of the solver is to be answered.
pub struct Settings<'a> {
    pub rule: &'a TieRule,
    pub rule_at_split: TieRule,
    pub clock: Clock,
    pub methods: Methods,
}

pub struct Context<'a> {
    pub league: &'a League,
    /// The rule for the table that the league's matches lead to, which may be that at a split.
    pub rule: &'a TieRule,
    pub final_rule: &'a TieRule,
    pub clock: &'a Clock,
    pub methods: Methods,
    /// The fixtures in their order, then the results with no score. Every list of outcomes or of
    /// domains in this module has one entry for each.
    pub open: Vec<OpenMatch>,
    /// The outcomes that each open match can have.
    pub domains: Vec<Outcomes>,
    /// Each team's points, without the open matches.
    pub points: Vec<i64>,
    /// The schedule under `domains`.
    pub schedule: Schedule,
    /// What each team's final points are divided by, in a league that goes by share. Otherwise 1.
    pub games: Vec<i64>,
    /// Whether those differ, so that points alone don't give the order.
    pub is_uneven: bool,
    /// Whether only the search for [berths](super::berths) can follow the rule.
    pub is_seeded: bool,
    frontiers: [Frontier; 2],
    /// The teams of each group, then those in none.
    tables: Vec<TeamSet>,
    open_of_team: OnceLock<Vec<Vec<usize>>>,
    known_totals: OnceLock<KnownTotals>,
    meetings: OnceLock<Meetings>,
    open_indices: OnceLock<Vec<usize>>,
}

impl<'a> Context<'a> {
    pub fn new(league: &'a League, settings: &'a Settings) -> Self {
        let mut points = league.teams().map(Team::points).collect_vec();
        let fixtures = league.teams().map(Team::remaining).sum::<usize>() / 2;
        let (mut open, mut results) = (Vec::with_capacity(fixtures), Vec::new());
        for (index, game) in league.matches().iter().enumerate() {
            let (id, home, away) = (MatchId(index), game.home(), game.away());
            match (game.outcome(), game.score()) {
                (None, _) => open.push(OpenMatch { id, home, away }),
                (Some(outcome), None) => results.push((OpenMatch { id, home, away }, outcome)),
                _ => {}
            }
        }
        let mut domains = vec![league.scoring.outcomes(); open.len()];
        let frontiers = Extreme::BOTH.map(|extreme| league.scoring.frontier(extreme.sign()));
        let frontiers =
            frontiers.map(|frontier| frontier.expect("a scoring is checked when it is made"));
        let copies = frontiers[0].copies;
        let schedule = Schedule::new(&league.scoring, copies, &points, &open, &domains);
        for (game, outcome) in results {
            points[game.home] -= league.scoring.for_home(outcome);
            points[game.away] -= league.scoring.for_home(outcome.reversed());
            open.push(game);
            domains.push(outcome.into());
        }
        let mut tables = vec![TeamSet::EMPTY; league.groups().len() + 1];
        for team in league.teams() {
            tables[team.entry().group.unwrap_or(league.groups().len())].insert(team.index());
        }
        let games = |team: Team| match league.is_by_share() {
            true => (team.played() + team.remaining()).max(1) as i64,
            false => 1,
        };
        let games = league.teams().map(games).collect_vec();
        let is_uneven = !games.iter().all_equal();
        Self {
            games,
            is_uneven,
            is_seeded: is_uneven || settings.rule.needs_seeding(),
            meetings: OnceLock::new(),
            open_indices: OnceLock::new(),
            league,
            rule: league
                .split()
                .map_or(settings.rule, |_| &settings.rule_at_split),
            final_rule: settings.rule,
            clock: &settings.clock,
            methods: settings.methods,
            open,
            domains,
            points,
            schedule,
            frontiers,
            tables,
            open_of_team: OnceLock::new(),
            known_totals: OnceLock::new(),
        }
    }

    pub fn team(&self, index: usize) -> Team<'a> {
        Team::new(self.league, index)
    }

    pub fn frontier(&self, extreme: Extreme) -> &Frontier {
        &self.frontiers[extreme as usize]
    }

    /// The sets of teams that are ranked together.
    pub fn tables(&self) -> impl Iterator<Item = TeamSet> {
        self.tables
            .iter()
            .copied()
            .filter(|table| !table.is_empty())
    }

    /// The tables that have `place`, but for that of `team`.
    pub fn tables_with_place(&self, place: usize, team: usize) -> impl Iterator<Item = TeamSet> {
        self.tables().filter(move |table| {
            let first = table
                .first()
                .map_or(1, |member| self.team(member).first_place());
            !table.contains(team) && (first..first + table.len()).contains(&place)
        })
    }

    /// The other teams of a team's table.
    pub fn rivals(&self, team: usize) -> TeamSet {
        let group = self.team(team).entry().group;
        self.tables[group.unwrap_or(self.tables.len() - 1)].without(team)
    }

    /// The indices of a team's open matches, by opponent.
    pub fn open_of(&self, team: usize) -> &[usize] {
        let lists = self.open_of_team.get_or_init(|| {
            let mut lists = vec![Vec::new(); self.points.len()];
            for (index, game) in self.open.iter().enumerate() {
                lists[game.home].push(index);
                lists[game.away].push(index);
            }
            for (team, list) in lists.iter_mut().enumerate() {
                list.sort_by_key(|&index| self.open[index].opponent(team));
            }
            lists
        });
        &lists[team]
    }

    /// Those of them whose domains have several outcomes.
    pub fn free_of(&self, team: usize, domains: &[Outcomes]) -> impl Iterator<Item = usize> {
        let open = self.open_of(team).iter().copied();
        open.filter(|&index| domains[index].only().is_none())
    }

    pub fn meetings(&self) -> &Meetings {
        (self.meetings).get_or_init(|| Meetings::new(self.league, self.league.matches()))
    }

    /// The index among the open matches of the fixture at `index` among the league's.
    pub fn open_index(&self, index: usize) -> usize {
        self.open_indices.get_or_init(|| {
            let mut indices = vec![0; self.league.matches().len()];
            (self.open.iter().enumerate()).for_each(|(at, game)| indices[game.id.index()] = at);
            indices
        })[index]
    }

    pub fn known_totals(&self) -> &KnownTotals {
        (self.known_totals).get_or_init(|| KnownTotals::new(self.league))
    }

    pub fn schedule_under(&self, domains: &[Outcomes]) -> Schedule {
        let (scoring, copies) = (&self.league.scoring, self.frontiers[0].copies);
        Schedule::new(scoring, copies, &self.points, &self.open, domains)
    }

    /// The terms of the open match at `index` for `team`, which are zero unless it is one of the two.
    pub fn terms(&self, measure: Measure, team: usize, index: usize, outcome: Outcome) -> Terms {
        let game = self.open[index];
        if game.home != team && game.away != team {
            return [0; 3];
        }
        let result = game.seen_by(team, outcome);
        terms(&self.league.scoring, measure, result, game.away == team)
    }

    /// The measures that compare teams of different groups, as far as every team's are known.
    pub fn comparable_measures(&self) -> Vec<Measure> {
        let is_known = |&measure: &Measure| {
            (self.league.teams()).all(|team| starting_value(team, measure, false).is_some())
        };
        self.rule.overall_measures().take_while(is_known).collect()
    }

    /// What `outcome` of the open match at `index` adds to the load of `team`, one of its two.
    pub fn load_from(&self, extreme: Extreme, team: usize, index: usize, outcome: Outcome) -> i64 {
        let outcome = self.open[index].seen_by(team, outcome);
        extreme.sign() * self.league.scoring.for_home(outcome)
    }

    /// The least and the most that a match with this domain adds to the load of `team`.
    pub fn load_range(
        &self,
        extreme: Extreme,
        team: usize,
        index: usize,
        domain: Outcomes,
    ) -> (i64, i64) {
        if domain == self.league.scoring.outcomes() {
            let Frontier { least, span, .. } = *self.frontier(extreme);
            return (least, least + span);
        }
        let loads = domain
            .iter()
            .map(|outcome| self.load_from(extreme, team, index, outcome));
        loads.fold((i64::MAX, i64::MIN), |(least, most), load| {
            (least.min(load), most.max(load))
        })
    }

    /// The least and the most that the load of `team` can be.
    pub fn load_span(&self, extreme: Extreme, team: usize, domains: &[Outcomes]) -> (i64, i64) {
        let start = extreme.sign() * self.points[team];
        (self.open_of(team).iter()).fold((start, start), |(low, high), &index| {
            let (least, most) = self.load_range(extreme, team, index, domains[index]);
            (low + least, high + most)
        })
    }

    /// Takes out of `domains` the outcomes that would put one of `teams` outside its `limits`, the
    /// least and the most that its load may be. Then narrows those limits to the loads that are left.
    /// False if a team has none.
    pub fn propagate(
        &self,
        extreme: Extreme,
        teams: TeamSet,
        limits: &mut [[i64; 2]],
        domains: &mut [Outcomes],
    ) -> bool {
        let mut unchecked = teams;
        while let Some(team) = unchecked.first() {
            unchecked.remove(team);
            let (least, most) = self.load_span(extreme, team, domains);
            let [low, high] = [limits[team][0].max(least), limits[team][1].min(most)];
            limits[team] = [low, high];
            if low > high {
                return false;
            } else if [low, high] == [least, most] {
                continue;
            }
            for &index in self.open_of(team) {
                let (lightest, heaviest) = self.load_range(extreme, team, index, domains[index]);
                let fitting = low - (most - heaviest)..=high - (least - lightest);
                if fitting.contains(&lightest) && fitting.contains(&heaviest) {
                    continue;
                }
                let load = |outcome| self.load_from(extreme, team, index, outcome);
                let fits = |&outcome: &Outcome| fitting.contains(&load(outcome));
                domains[index] = domains[index].iter().filter(fits).collect();
                if domains[index] == Outcomes::default() {
                    return false;
                }
                unchecked = unchecked.with(team).with(self.open[index].opponent(team)) & teams;
            }
        }
        true
    }

    /// Every team's load after `outcomes`.
    pub fn loads(&self, extreme: Extreme, outcomes: &[Outcome]) -> Vec<i64> {
        let (mut totals, scoring) = (self.points.clone(), &self.league.scoring);
        for (game, &outcome) in self.open.iter().zip(outcomes) {
            let [home, away] = scoring.points(outcome);
            totals[game.home] += home;
            totals[game.away] += away;
        }
        totals.iter_mut().for_each(|total| *total *= extreme.sign());
        totals
    }
}
