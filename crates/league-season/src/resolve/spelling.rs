//! One club under two names.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;

use super::Settling;
use super::schedule::{Tally, median};
use crate::season::find_team;
use crate::{Note, SeasonError, SeasonErrorKind, name};

/// From this many games a team on, two names that share out a schedule are no coincidence.
const TELLING_GAMES: usize = 6;

impl Settling<'_> {
    pub(super) fn apply_aliases(&mut self) -> Result<(), SeasonError> {
        for alias in &self.choices.aliases {
            let teams = &mut self.schedule.teams;
            let old = find_team(&alias.old, teams)?;
            if alias.old == alias.new {
                continue;
            }
            // A new name that isn't in the file is a renaming, so a part of a name won't do.
            let exact = teams.iter().position(|team| **team == alias.new);
            let alike = || {
                teams
                    .iter()
                    .position(|it| name::fold(it) == name::fold(&alias.new))
            };
            match exact.or_else(alike).filter(|&new| new != old) {
                Some(new) => {
                    let mut heirs = (0..teams.len()).collect_vec();
                    heirs[old] = new;
                    self.schedule.merge(&heirs);
                }
                None => teams[old] = alias.new.as_str().into(),
            }
        }
        Ok(())
    }

    /// The teams that have games, less those that were given as their own alias.
    fn unpinned(&self, tally: &Tally) -> Vec<usize> {
        let own = self.choices.aliases.iter().filter(|it| it.old == it.new);
        let pinned = own.filter_map(|it| find_team(&it.old, &self.schedule.teams).ok());
        let pinned = pinned.collect_vec();
        tally
            .active()
            .filter(|team| !pinned.contains(team))
            .collect()
    }

    /// Joins names that differ only in case, spacing or an affix, if they never meet and their
    /// games add up to something nearer the usual number.
    pub(super) fn join_spellings(&mut self) {
        let tally = self.schedule.tally();
        let free = self.unpinned(&tally).into_iter();
        let clubs = free.into_group_map_by(|&team| name::club_key(&self.schedule.teams[team]));
        let total = |spellings: &[usize]| spellings.iter().map(|&it| tally.games_of(it)).sum();
        let mut heirs = (0..self.schedule.teams.len()).collect_vec();
        let clubs = clubs.into_values().sorted().collect_vec();
        for spellings in clubs.iter().filter(|spellings| spellings.len() > 1) {
            let others = clubs.iter().filter(|&other| other != spellings);
            let usual = median(others.map(|other| total(other)));
            let by_use = spellings
                .iter()
                .sorted_by_key(|&&team| Reverse(tally.games_of(team)));
            let mut joined: Vec<usize> = Vec::new();
            for &team in by_use {
                let (so_far, own): (usize, _) = (total(&joined), tally.games_of(team));
                let meets = joined
                    .iter()
                    .any(|&other| tally.meetings([team, other]) > 0);
                let gap = |games: usize| games.abs_diff(usual);
                let evens = gap(so_far + own) < gap(so_far) + gap(own);
                match joined.first() {
                    None => {}
                    Some(_) if meets => continue,
                    Some(&club) if evens => {
                        heirs[team] = club;
                        self.notes.push(Note::Joined {
                            spelling: self.schedule.name(team),
                            club: self.schedule.name(club),
                        });
                    }
                    Some(&club) => {
                        let names = [club, team].map(|it| self.schedule.name(it)).into();
                        self.notes.push(Note::KeptApart { names });
                        continue;
                    }
                }
                joined.push(team);
            }
        }
        self.schedule.merge(&heirs);
    }

    /// Refuses a name with few games if those are just the games that another name lacks. Left
    /// alone, a slip of the pen would become a club with a whole season to play.
    pub(super) fn refuse_strays(&self) -> Result<(), SeasonError> {
        // A guest in the play-offs rightly has few games.
        if self.choices.counts_every_stage() {
            return Ok(());
        }
        let tally = self.schedule.tally();
        let members = tally.members();
        let free = self.unpinned(&tally).into_iter();
        let strays = free.filter(|team| !members.contains(team));
        for stray in strays.sorted_by_key(|&team| tally.games_of(team)) {
            let Some(other) = self.other_half(&tally, stray) else {
                continue;
            };
            let kind = SeasonErrorKind::LikelyOneClub {
                name: self.schedule.name(stray),
                matches: tally.games_of(stray),
                other: self.schedule.name(other),
            };
            let game = self
                .schedule
                .games
                .iter()
                .find(|it| it.pair().contains(&stray));
            return Err(match game {
                Some(game) => self.refuse(game.row, kind),
                None => kind.into(),
            });
        }
        Ok(())
    }

    /// Notes names that are one slip apart and could share a schedule, where too few games have
    /// been played for [`refuse_strays`](Self::refuse_strays) to tell.
    pub(super) fn note_near_names(&mut self) {
        let tally = self.schedule.tally();
        let teams = &self.schedule.teams;
        let keys = teams.iter().map(|team| name::club_key(team)).collect_vec();
        let could_be_one_team = tally.could_be_one_team();
        for pair @ [one, other] in self.unpinned(&tally).into_iter().array_combinations() {
            if could_be_one_team(pair)
                && strsim::osa_distance(&keys[one], &keys[other]) == 1
                && name::resembles(&teams[one], &teams[other])
                && !self.share_a_day(pair)
            {
                let names = pair.map(|team| self.schedule.name(team)).into();
                self.notes.push(Note::KeptApart { names });
            }
        }
    }

    /// Whether there is a day on which both teams play.
    fn share_a_day(&self, teams: [usize; 2]) -> bool {
        let [ones, others] = teams.map(|team| {
            let games = self.schedule.games.iter();
            let own = games.filter(|game| game.pair().contains(&team));
            own.filter_map(|game| game.date).collect::<HashSet<_>>()
        });
        !ones.is_disjoint(&others)
    }

    /// The team whose games, added to those of `stray`, make one ordinary schedule.
    fn other_half(&self, tally: &Tally, stray: usize) -> Option<usize> {
        let most_hosted = tally
            .pairs()
            .map(|[one, two]| tally.hosted(one, two).max(tally.hosted(two, one)))
            .max();
        let clashes = |other: usize| {
            tally.active().any(|third| {
                let at_home = tally.hosted(stray, third) + tally.hosted(other, third);
                let away = tally.hosted(third, stray) + tally.hosted(third, other);
                Some(at_home.max(away)) > most_hosted
            })
        };
        let could_be_one_team = tally.could_be_one_team();
        let fits =
            |&other: &usize| other != stray && could_be_one_team([stray, other]) && !clashes(other);
        let fitting = tally
            .active()
            .filter(fits)
            .sorted_by_key(|&it| tally.games_of(it));
        let is_free = |&other: &usize| !self.share_a_day([stray, other]);
        let fitting = fitting.take(16).filter(is_free).collect_vec();
        let teams = &self.schedule.teams;
        let alike = fitting
            .iter()
            .copied()
            .find(|&other| name::resembles(&teams[stray], &teams[other]));
        let usual = tally.median_games();
        let is_usual = |games: usize| games.abs_diff(usual) <= 1;
        // Where many teams have games in hand, two unlike names may fit together by chance.
        let regulars = tally
            .active()
            .filter(|&team| is_usual(tally.games_of(team)));
        let is_telling =
            usual >= TELLING_GAMES && 4 * regulars.count() >= 3 * tally.active().count();
        let completes = |&other: &usize| is_usual(tally.games_of(stray) + tally.games_of(other));
        match alike {
            Some(other) if usual >= 3 => Some(other),
            _ => fitting.into_iter().find(completes).filter(|_| is_telling),
        }
    }
}
