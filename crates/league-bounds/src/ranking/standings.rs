//! Today's places, and the table in order.

use std::cmp::{Ordering, Reverse};
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::compare::{Comparison, Parting, compare_across, compare_level};
use super::rule::TieRule;
use super::seeding::{Results, Stage, Tie};
use super::totals::Today;
use crate::engine::TeamSet;
use crate::model::{League, Team};

/// One row of [`League::standings`].
#[derive(Clone, Debug)]
pub struct TableRow<'a> {
    team: Team<'a>,
    places: RangeInclusive<usize>,
    parting: Option<Parting>,
}

impl<'a> TableRow<'a> {
    /// The team.
    pub fn team(&self) -> Team<'a> {
        self.team
    }

    /// Its place today. This is more than one place where a tie is open.
    pub fn places(&self) -> RangeInclusive<usize> {
        self.places.clone()
    }

    /// What parts it from the row above, if that has as many points and is in the same table.
    pub fn parting(&self) -> Option<Parting> {
        self.parting
    }
}

impl Team<'_> {
    /// Its place today, from 1. This is more than one place where `rule` leaves a tie open.
    pub fn place(self, rule: &TieRule) -> RangeInclusive<usize> {
        if self.league().is_seeded(rule) {
            let (team, table, first) = (self.index(), self.table(), self.first_place());
            let ahead = Results::today(self.league(), |results| {
                Tie::around(results, rule, team).count_ahead(team, table, table, Stage::Table)
            });
            return first + ahead.start()..=first + ahead.end();
        }
        let ahead = self.rivals().filter(|rival| rival.points() > self.points());
        let level = self.rivals().filter(|it| it.points() == self.points());
        let (today, level) = (Today::new(self.league()), level.map(Team::index));
        let level = compare_level(&today, self.index(), level.collect(), rule);
        Position::new(self.first_place() + ahead.count(), level).places(rule)
    }
}

impl League {
    /// Whether its tables under `rule` need [seeding](super::seeding).
    pub(crate) fn is_seeded(&self, rule: &TieRule) -> bool {
        self.is_by_share() || rule.needs_seeding()
    }

    /// Today's order of each conference's teams, without the first `skipped` that
    /// [`standings`](Self::standings) lists in each group. Places count from 1 in each conference.
    pub fn standings_in_conferences(
        &self,
        skipped: usize,
        rule: &TieRule,
    ) -> Vec<Vec<TableRow<'_>>> {
        let tables = self.ordered_tables(rule);
        let racing = tables.iter().flat_map(|table| table.iter().skip(skipped));
        let racing: TeamSet = racing.map(|row| row.team.index()).collect();
        let conferences = tables
            .iter()
            .flatten()
            .map(|row| row.team.conference_teams());
        Results::today(self, |results| {
            let rows = |teams| seeded_rows(self, results, teams & racing, rule, Stage::Conference);
            conferences.unique().map(rows).collect()
        })
    }

    /// Today's table from the top down, group after group.
    ///
    /// Teams that `rule` doesn't part are listed by goal difference, goals and then name.
    pub fn standings(&self, rule: &TieRule) -> Vec<TableRow<'_>> {
        self.ordered_tables(rule).into_iter().concat()
    }

    /// The teams that [`standings`](Self::standings) lists in `place` of each group, as a table of
    /// their own from the top down.
    pub fn standings_across(&self, place: usize, rule: &TieRule) -> Vec<TableRow<'_>> {
        let (today, rule) = (Today::new(self), &rule.without_play_offs());
        let placed = self.ordered_tables(rule).into_iter().filter_map(|table| {
            let at = place.checked_sub(table[0].team.first_place())?;
            Some(table.get(at)?.team)
        });
        rows(placed.collect(), 1, rule, |team, level| {
            let compare = |rival| compare_across(&today, team, rival, rule);
            level.into_iter().map(compare).collect()
        })
    }

    fn ordered_tables(&self, rule: &TieRule) -> Vec<Vec<TableRow<'_>>> {
        if self.is_seeded(rule) {
            return Results::today(self, |results| {
                let rows = |table| seeded_rows(self, results, table, rule, Stage::Table);
                self.tables().map(rows).collect()
            });
        }
        let today = Today::new(self);
        let compare = |team, level| compare_level(&today, team, level, rule);
        let rows = |table: TeamSet| {
            let teams = table.iter().map(|team| Team::new(self, team)).collect_vec();
            let first = teams[0].first_place();
            rows(teams, first, rule, compare)
        };
        self.tables().map(rows).collect()
    }
}

/// The rows of `teams`, in a league that needs seeding or across the groups of a conference.
fn seeded_rows<'a>(
    league: &'a League,
    results: &Results,
    teams: TeamSet,
    rule: &TieRule,
    stage: Stage,
) -> Vec<TableRow<'a>> {
    let seeds = results.seeds(teams, rule, stage, None, |team| {
        listing_order(results.team(team))
    });
    let (mut rows, mut rest) = (Vec::<TableRow>::new(), teams);
    for (index, ahead) in seeds {
        let (team, mut parting) = (Team::new(league, index), None);
        if let Some(above) = rows.last().map(|row| row.team.index()) {
            parting = Tie::around(results, rule, above).parting([above, index], teams, rest, stage);
            rest.remove(above);
        }
        let places = team.first_place() + ahead.start()..=team.first_place() + ahead.end();
        rows.push(TableRow {
            team,
            places,
            parting,
        });
    }
    rows
}

/// The order of teams that no rule parts.
fn listing_order(team: Team<'_>) -> impl Ord {
    let scored = team.goals().map(|goals| goals.scored());
    (Reverse((team.goal_difference(), scored)), team.name())
}

/// One table, which starts at place `first`. `compare` sets a team against those level on points.
fn rows<'a>(
    mut teams: Vec<Team<'a>>,
    first: usize,
    rule: &TieRule,
    compare: impl Fn(usize, Vec<usize>) -> Vec<Comparison>,
) -> Vec<TableRow<'a>> {
    teams.sort_by_cached_key(|team| Reverse(team.points()));
    let mut rows = Vec::with_capacity(teams.len());
    for level in teams.chunk_by(|one, next| one.points() == next.points()) {
        let first = first + rows.len();
        rows.extend(level.iter().map(|&team| {
            let rivals = level.iter().map(|rival| rival.index());
            let rivals = rivals.filter(|&rival| rival != team.index()).collect();
            (team, Position::new(first, compare(team.index(), rivals)))
        }));
    }
    rows.sort_by_key(|(team, position)| (position.by_criteria, listing_order(*team)));
    let above = [None].into_iter().chain(rows.iter().map(Some));
    let standing = |((team, position), above): (&(_, Position), Option<&(Team, _)>)| TableRow {
        team: *team,
        places: position.places(rule),
        parting: above.and_then(|(above, _)| position.parting_from(*above, rule)),
    };
    rows.iter().zip(above).map(standing).collect()
}

/// Where one team stands before any play-off.
struct Position {
    /// The first and last place of the teams with its points.
    on_points: (usize, usize),
    /// The highest and lowest place that the criteria leave it.
    by_criteria: (usize, usize),
    level: Vec<Comparison>,
}

impl Position {
    /// `first` is the highest place of the teams with its points, and `level` the others of those.
    fn new(first: usize, level: Vec<Comparison>) -> Self {
        let count = |order| level.iter().filter(|rival| rival.order == order).count();
        let highest = first + count(Some(Ordering::Greater));
        Self {
            on_points: (first, first + level.len()),
            by_criteria: (highest, highest + count(None)),
            level,
        }
    }

    fn plays_off(&self, higher_place: usize, rule: &TieRule) -> bool {
        let (first, last) = self.on_points;
        rule.play_offs().contains(&higher_place) && (first..last).contains(&higher_place)
    }

    fn places(&self, rule: &TieRule) -> RangeInclusive<usize> {
        let (highest, lowest) = self.by_criteria;
        highest - usize::from(self.plays_off(highest - 1, rule))
            ..=lowest + usize::from(self.plays_off(lowest, rule))
    }

    fn parting_from(&self, above: Team, rule: &TieRule) -> Option<Parting> {
        let comparison = self.level.iter().find(|it| it.rival == above.index())?;
        let (highest, lowest) = self.by_criteria;
        // In an open tie, the team may be the lower of the two.
        let place = comparison.order.map_or(lowest, |_| highest);
        match self.plays_off(place - 1, rule) {
            true => Some(Parting::PlayOff),
            false => Some(comparison.parting),
        }
    }
}
