//! Who is in which group after a split.

use std::ops::RangeInclusive;

use itertools::Itertools;
use league_bounds::{League, Split, Team, TieRule};

use crate::error::SeasonErrorKind;
use crate::note::Note;
use crate::season::matches::Match;
use crate::season::tally::Tally;

/// Why the league has to stop at a split that is due.
pub(super) enum Obstacle {
    /// The groups are not known yet.
    Unknown(Note),
    Fault(SeasonErrorKind),
}

impl<E: Into<SeasonErrorKind>> From<E> for Obstacle {
    fn from(error: E) -> Self {
        Self::Fault(error.into())
    }
}

/// The groups after a split, from the top down.
pub(super) struct Groups {
    /// Each team's group.
    of_team: Vec<usize>,
}

/// Why the teams could not all be given a group.
enum Stuck {
    /// These teams fit no group.
    Contradiction(Vec<usize>),
    /// These teams fit more than one.
    Undecided(Vec<usize>),
}

impl Groups {
    /// The groups that the points in `league` and the matches `later` allow. The tie rule has a
    /// say only where those leave a choice, since whoever made the fixtures knew the real one.
    pub fn find(
        league: &League,
        split: &Split,
        rule: &TieRule,
        later: &[Match],
    ) -> Result<Self, Obstacle> {
        let sets = linked(league.teams().len(), later);
        let by_points = league.teams().map(places_by_points).collect_vec();
        let level = match Self::assign(split, &sets, &by_points) {
            Ok(groups) => return Ok(groups),
            Err(Stuck::Undecided(teams)) => teams,
            Err(Stuck::Contradiction(teams)) => {
                let group_at = Self::in_order(split).of_team;
                let is_above = |one: usize, other: usize| {
                    group_at[by_points[one].end() - 1] < group_at[by_points[other].start() - 1]
                };
                let crosses =
                    |it: &&Match| is_above(it.home, it.away) || is_above(it.away, it.home);
                return Err(Obstacle::Fault(match later.iter().find(crosses) {
                    Some(game) => parted(league, game),
                    None => SeasonErrorKind::FitNoGroup(names(league, teams)),
                }));
            }
        };
        let mut by_rule = by_points;
        if league.fixtures().next().is_none() {
            for standing in league.standings(&rule.at_split()) {
                by_rule[standing.team().index()] = standing.places();
            }
        }
        let tie = |_| Obstacle::Unknown(Note::TieAcrossSplit(names(league, level)));
        Self::assign(split, &sets, &by_rule).map_err(tie)
    }

    /// The groups if the teams' indices are the order of the table.
    pub fn in_order(split: &Split) -> Self {
        let sizes = split.sizes().iter().enumerate();
        let of_team = sizes.flat_map(|(group, &size)| std::iter::repeat_n(group, size));
        Self {
            of_team: of_team.collect(),
        }
    }

    /// Puts each set of teams in the only group that has room and that all its teams' `places`
    /// reach, until none is left.
    fn assign(
        split: &Split,
        sets: &[Vec<usize>],
        places: &[RangeInclusive<usize>],
    ) -> Result<Self, Stuck> {
        let group_at = Self::in_order(split).of_team;
        let reaches = |team: usize, group: usize| {
            (group_at[places[team].start() - 1]..=group_at[places[team].end() - 1]).contains(&group)
        };
        let mut room = split.sizes().to_vec();
        let mut of_team = vec![0; places.len()];
        let mut waiting = sets.iter().collect_vec();
        while !waiting.is_empty() {
            let mut still_waiting = Vec::new();
            for &set in &waiting {
                let fits = |&group: &usize| {
                    set.len() <= room[group] && set.iter().all(|&team| reaches(team, group))
                };
                match (0..room.len()).filter(fits).collect_vec()[..] {
                    [] => return Err(Stuck::Contradiction(set.clone())),
                    [group] => {
                        room[group] -= set.len();
                        set.iter().for_each(|&team| of_team[team] = group);
                    }
                    _ => still_waiting.push(set),
                }
            }
            if still_waiting.len() == waiting.len() {
                return Err(Stuck::Undecided(
                    waiting.into_iter().flatten().copied().collect(),
                ));
            }
            waiting = still_waiting;
        }
        Ok(Self { of_team })
    }

    /// Whether the teams of `game` are in different groups.
    pub fn parts(&self, game: &Match) -> bool {
        self.of_team[game.home] != self.of_team[game.away]
    }

    pub fn members(&self) -> Vec<Vec<usize>> {
        let count = self.of_team.iter().max().map_or(0, |last| last + 1);
        let teams = |group| self.of_team.iter().positions(|&it| it == group).collect();
        (0..count).map(teams).collect()
    }

    /// Each group with its name: `Top 6`, `Places 7-12`, `Bottom 4`.
    pub fn named(&self) -> Vec<(String, Vec<usize>)> {
        let mut last = 0;
        let name = |teams: Vec<usize>| {
            let (first, size) = (last + 1, teams.len());
            last += size;
            let name = match first {
                1 => format!("Top {size}"),
                _ if last == self.of_team.len() => format!("Bottom {size}"),
                _ => format!("Places {first}-{last}"),
            };
            (name, teams)
        };
        self.members().into_iter().map(name).collect()
    }
}

/// A range that holds the team's place at the split, whatever the tie-breaks and the matches left.
fn places_by_points(team: Team<'_>) -> RangeInclusive<usize> {
    let scoring = team.league().scoring();
    let total = |team: Team<'_>, each: i64| team.points() + team.remaining() as i64 * each;
    let (least, most) = (total(team, scoring.loss()), total(team, scoring.win()));
    let teams = team.league().teams();
    let above = teams.clone().filter(|&it| total(it, scoring.loss()) > most);
    let not_below = teams.filter(|&it| total(it, scoring.win()) >= least);
    above.count() + 1..=not_below.count()
}

/// The sets of teams that `matches` link. A team without a match is a set by itself.
pub(super) fn linked(teams: usize, matches: &[Match]) -> Vec<Vec<usize>> {
    let tally = tally(teams, matches);
    let alone = (0..teams).filter(|&team| tally.games_of(team) == 0);
    let alone = alone.map(|team| vec![team]);
    tally.components().into_iter().chain(alone).collect()
}

pub(super) fn tally(teams: usize, matches: &[Match]) -> Tally {
    Tally::new(teams, matches.iter().map(Match::sides))
}

pub(super) fn names(league: &League, teams: impl IntoIterator<Item = usize>) -> Vec<String> {
    let teams = teams.into_iter().filter_map(|team| league.team(team).ok());
    teams.map(|team| team.name().to_owned()).collect()
}

/// The error for a match after the split between teams that the table puts in different groups.
pub(super) fn parted(league: &League, game: &Match) -> SeasonErrorKind {
    SeasonErrorKind::FitNoGroup(names(league, game.sides()))
}
