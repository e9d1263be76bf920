//! One way to finish a season, put in order by the comparisons that order a real table.

use std::cmp::{Ordering, Reverse};

use itertools::{Itertools, iproduct, izip};

use super::compare::{compare_across, compare_level};
use super::rule::TieRule;
use super::seeding::{Meetings, Results, Stage};
use super::tie_break::Measure;
use super::totals::{Today, Totals, sum};
use crate::engine::TeamSet;
use crate::model::{Carried, Cut, League, Match, MatchId, Outcome, Outcomes, Score, Split, Team};

/// A league whose remaining matches, those after a split too, can be played again and again. That
/// is far faster than building a [`League`] each time, and gives the same order.
///
/// It is public only for `league-chances`, and trusts the indices that it is given.
#[doc(hidden)]
pub struct Completion<'a> {
    league: &'a League,
    today: Today<'a>,
    rule: &'a TieRule,
    rule_at_split: TieRule,
    /// The results to choose from, with their points.
    results: Vec<(Score, Outcome, [i64; 2])>,
    /// The league's matches, then one for each that could follow a split.
    matches: Vec<Match>,
    fixtures: Vec<usize>,
    meetings: Meetings,
    /// The teams of each table, in the order of the last play, which is quick to sort again.
    tables: Vec<Vec<usize>>,
    conferences: Vec<TeamSet>,
    points_today: Vec<i64>,
    points: Vec<i64>,
    places: Vec<usize>,
    carried: Vec<Carried>,
    lots: Vec<u16>,
}

impl<'a> Completion<'a> {
    /// A season whose matches each get one of `results`, which must fit the league's scoring.
    pub fn new(
        league: &'a League,
        rule: &'a TieRule,
        results: impl IntoIterator<Item = (Score, Outcome)>,
    ) -> Self {
        let teams = league.teams().len();
        let mut matches = league.matches().to_vec();
        let meetings = league.split().map(Split::meetings).unwrap_or_default();
        for meeting in 0..meetings.iter().copied().max().unwrap_or(0) {
            for (mut home, mut away) in (0..teams).tuple_combinations() {
                if (home + away + meeting) % 2 == 1 {
                    (home, away) = (away, home);
                }
                matches.push(Match::new(home, away, None));
            }
        }
        let conferences = league.teams().map(Team::conference_teams).unique();
        let with_points = |(score, outcome)| (score, outcome, league.scoring().points(outcome));
        Self {
            league,
            today: Today::new(league),
            rule,
            rule_at_split: rule.at_split(),
            results: results.into_iter().map(with_points).collect(),
            meetings: Meetings::new(league, &matches),
            matches,
            fixtures: league.fixture_ids().map(MatchId::index).collect(),
            tables: league.tables().map(Vec::from_iter).collect(),
            conferences: conferences.collect(),
            points_today: league.teams().map(Team::points).collect(),
            points: vec![0; teams],
            places: vec![0; teams],
            carried: league.teams().map(|team| team.entry().carried).collect(),
            lots: vec![0; teams],
        }
    }

    /// Plays the rest of the season. `pick` gets each home and away team, and gives the index of
    /// a result. `lots` has a number for each team: the lower wins an open tie or a play-off.
    pub fn play(&mut self, lots: &[u16], mut pick: impl FnMut(usize, usize) -> usize) {
        self.lots.copy_from_slice(lots);
        self.points.copy_from_slice(&self.points_today);
        for at in 0..self.fixtures.len() {
            self.play_match(self.fixtures[at], &mut pick);
        }
        let mut tables = std::mem::take(&mut self.tables);
        for table in &mut tables {
            let first = self.first_place(table);
            match self.league.split() {
                Some(split) => self.play_split(split, table, &mut pick),
                None => self.place_table(table, first, false),
            }
        }
        self.tables = tables;
    }

    /// A team's final place, from 1.
    pub fn place(&self, team: usize) -> usize {
        self.places[team]
    }

    /// A team's final points.
    pub fn points(&self, team: usize) -> i64 {
        self.points[team]
    }

    /// How a match ended.
    pub fn outcome(&self, id: MatchId) -> Option<Outcome> {
        self.matches.get(id.index())?.outcome()
    }

    /// The lowest place of any table.
    pub fn last_place(&self) -> usize {
        let last = |table: &Vec<usize>| self.first_place(table) + table.len() - 1;
        self.tables.iter().map(last).fold(1, usize::max)
    }

    /// Sets `made` to whether each team made `cut`.
    pub fn mark(&self, cut: Cut, made: &mut Vec<bool>) {
        made.clear();
        made.extend(self.places.iter().map(|&place| place <= cut.place()));
        if cut.spans_conference() {
            let places = if cut.is_in_conference() {
                made.fill(false);
                cut.place()
            } else {
                cut.wild_cards()
            };
            for conference in &self.conferences {
                let racing = conference.filter(|team| !made[team]);
                for (team, place) in self.seeds(racing, Stage::Conference, Some(places)) {
                    made[team] = place < places;
                }
            }
        }
        if cut.extra() == 0 {
            return;
        }
        let next = self.places.iter().positions(|&it| it == cut.place() + 1);
        let next = next.collect_vec();
        for &team in &next {
            let is_ahead = |&&rival: &&usize| {
                let by_lot = || (self.lots[team], team).cmp(&(self.lots[rival], rival));
                let by_rule = || compare_across(self, team, rival, self.rule).order;
                let on_points = self.points[rival].cmp(&self.points[team]);
                (on_points.then_with(|| by_rule().unwrap_or_else(by_lot))).is_gt()
            };
            let rivals = next.iter().filter(|&&rival| rival != team);
            made[team] = rivals.filter(is_ahead).count() < cut.extra();
        }
    }

    #[inline(always)]
    fn play_match(&mut self, index: usize, pick: &mut impl FnMut(usize, usize) -> usize) {
        let game = &mut self.matches[index];
        let [home, away] = [game.home, game.away].map(usize::from);
        let (score, outcome, points) = self.results[pick(home, away)];
        (game.score, game.outcome) = (Some(score), Some(outcome));
        self.points[home] += points[0];
        self.points[away] += points[1];
    }

    fn play_split(
        &mut self,
        split: &Split,
        mut order: &mut [usize],
        pick: &mut impl FnMut(usize, usize) -> usize,
    ) {
        let (teams, listed) = (order.len(), self.league.matches().len());
        for game in &mut self.matches[listed..] {
            game.outcome = None;
        }
        self.carried.fill(Carried::default());
        self.place_table(order, 1, true);
        for (&size, carry, &meetings) in izip!(split.sizes(), split.carries(), split.meetings()) {
            let first = teams - order.len() + 1;
            let members = order.split_off_mut(..size).unwrap_or_default();
            for &team in &*members {
                self.carried[team] = Carried::new(*carry, self.points[team], self.places[team]);
                self.points[team] -= self.carried[team].points_lost;
            }
            let pairs = members.iter().tuple_combinations();
            for ((one, other), meeting) in iproduct!(pairs, 1..=meetings) {
                let pair = self.meetings.between(*one, *other);
                self.play_match(pair[pair.len() - meeting], pick);
            }
            self.place_table(members, first, false);
        }
    }

    /// Orders the `teams` of a table that starts at place `first`, and gives each its place.
    fn place_table(&mut self, teams: &mut [usize], mut first: usize, is_at_split: bool) {
        if self.league.is_seeded(self.rule) {
            let seeds = self.seeds(teams.iter().copied().collect(), Stage::Table, None);
            for (slot, (team, place)) in teams.iter_mut().zip(seeds) {
                (*slot, self.places[team]) = (team, first + place);
            }
            return;
        }
        let rule = match is_at_split {
            true => &self.rule_at_split,
            false => self.rule,
        };
        teams.sort_unstable_by_key(|&team| Reverse(self.points[team]));
        let mut places = std::mem::take(&mut self.places);
        for level in teams.chunk_by_mut(|&one, &next| self.points[one] == self.points[next]) {
            level.iter().for_each(|&team| places[team] = first);
            self.apply_criteria(level, rule, &mut places);
            level.sort_unstable_by_key(|&team| (places[team], self.lots[team], team));
            for &place in rule.play_offs() {
                if (first..first + level.len() - 1).contains(&place) {
                    level[place - first..][..2].sort_by_key(|&team| self.lots[team]);
                }
            }
            if !rule.shares_places() {
                izip!(&*level, first..).for_each(|(&team, place)| places[team] = place);
            }
            first += level.len();
        }
        self.places = places;
    }

    /// Moves each of the `level` teams down a place for each that the criteria put ahead of it.
    fn apply_criteria(&self, level: &[usize], rule: &TieRule, places: &mut [usize]) {
        // The last team's place follows from the others' comparisons. That halves the work on a tie
        // of two, as most are.
        let Some((&last, others)) = level.split_last() else {
            return;
        };
        for &team in others {
            let rivals = level.iter().copied().filter(|&rival| rival != team);
            for comparison in compare_level(self, team, rivals.collect(), rule) {
                match comparison.order {
                    Some(Ordering::Greater) => places[team] += 1,
                    Some(Ordering::Less) if comparison.rival == last => places[last] += 1,
                    _ => {}
                }
            }
        }
    }

    fn first_place(&self, table: &[usize]) -> usize {
        Team::new(self.league, table[0]).first_place()
    }

    /// `teams` from the top down, each with its place from 0, in a league that is seeded.
    fn seeds(&self, teams: TeamSet, stage: Stage, line: Option<usize>) -> Vec<(usize, usize)> {
        let results = Results {
            league: self.league,
            matches: &self.matches,
            meetings: &self.meetings,
            domain: &|_| Outcomes::default(),
            points: &Vec::from_iter(self.points.iter().map(|&points| [points; 2])),
            is_final: true,
        };
        let seeds = results.seeds(teams, self.rule, stage, line, |team| self.lots[team]);
        let shares = self.rule.shares_places();
        let seeds = seeds.into_iter().enumerate();
        seeds
            .map(|(at, (team, ahead))| (team, if shares { *ahead.start() } else { at }))
            .collect()
    }
}

impl Totals for Completion<'_> {
    fn total(&self, index: usize, measure: Measure, mini_league: Option<&[usize]>) -> Option<i64> {
        let team = Team::new(self.league, index);
        let add =
            |indices: &[usize]| sum(team, measure, indices.iter().map(|&at| &self.matches[at]));
        let against = |other| self.meetings.between(index, other);
        match (measure, mini_league, measure.of_opponents()) {
            (Measure::Rounding, ..) => Some(self.carried[index].rounding),
            (Measure::BeforeSplit, ..) => Some(-(self.carried[index].place as i64)),
            (Measure::Points, None, _) => Some(self.points[index]),
            (_, None, None) => {
                let today = self.today.total(index, measure, None)?;
                Some(today + add(&self.meetings.unplayed[index])?)
            }
            _ if team.entry().start.has_matches() => None,
            (_, Some(members), _) => {
                (members.iter()).try_fold(0, |sum, &other| Some(sum + add(against(other))?))
            }
            (_, None, Some(theirs)) => (0..self.points.len())
                .flat_map(|other| against(other).iter().map(|&at| &self.matches[at]))
                .filter(|game| game.outcome().is_some())
                .map(|game| self.total(game.opponent(index), theirs, None))
                .sum(),
        }
    }

    fn is_known(&self, measure: Measure) -> bool {
        self.today.is_known(measure)
    }

    fn is_complete(&self, _: &[usize]) -> bool {
        true
    }

    fn is_over(&self) -> bool {
        true
    }
}
