//! What a league with a split is on a day before it, or after it.

use std::collections::BTreeMap;

use itertools::Itertools;
use jiff::civil::Date;
use league_bounds::{Carry, League, Split, TieBreak, TieRule};
use league_import::listing::Status;

use super::groups::{Groups, Obstacle, names, parted, tally};
use crate::error::{Pairing, SeasonErrorKind};
use crate::note::{Note, Phase};
use crate::rules::values::Deduction;
use crate::season::day::Day;
use crate::season::matches::Match;

/// A split, with what the schedule says about it.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) split: Split,
    /// Whether the schedule has every match after the split, so that none is added.
    pub(super) is_whole: bool,
    /// Whether the season starts from a table that was drawn up after the split.
    pub(super) starts_after: bool,
}

impl Plan {
    /// The day on which `matches` and `deductions` are as given.
    pub fn day(
        &self,
        start: &League,
        rule: &TieRule,
        matches: &[Match],
        deductions: &[&(usize, Deduction)],
    ) -> Day {
        let (later, before): (Vec<Match>, Vec<Match>) =
            matches.iter().partition(|game| game.is_after_split);
        let mut unsplit = Day::new(start.clone())
            .deduct(deductions.iter().copied())
            .play(&before);
        let is_due = unsplit.league.fixtures().next().is_none();
        let played_later = later.iter().filter(|game| game.is_played()).count();
        let split = if self.starts_after {
            self.as_listed(unsplit.clone(), &later)
        } else if is_due {
            self.on_time(start, rule, &before, later, deductions)
        } else if played_later > 0 {
            self.with_overdue(rule, unsplit.clone(), &later, played_later)
        } else {
            return self.still_to_come(unsplit);
        };
        match split {
            Ok(day) => return day,
            Err(Obstacle::Unknown(note)) => unsplit.notes.push(note),
            Err(Obstacle::Fault(fault)) => unsplit.notes.push(Note::SplitContradicted(fault)),
        }
        self.still_to_come(unsplit)
    }

    fn still_to_come(&self, mut day: Day) -> Day {
        let set = day.league.set_split(self.split.clone());
        debug_assert!(set.is_ok(), "Season::set_split checked it");
        day
    }

    /// The league once every match before the split is played.
    fn on_time(
        &self,
        start: &League,
        rule: &TieRule,
        before: &[Match],
        mut later: Vec<Match>,
        deductions: &[&(usize, Deduction)],
    ) -> Result<Day, Obstacle> {
        let is_assumed = |game: &Match| game.status == Status::Assumed;
        // Listed fixtures follow from the real results, and say nothing of assumed ones.
        let is_what_if = before.iter().any(is_assumed) && !later.iter().any(Match::is_played);
        let last_day = before.iter().filter_map(Match::played_on).max();
        let last_day = last_day.filter(|_| !is_what_if).or(Some(Date::MAX));
        let (early, late): (Vec<_>, Vec<_>) =
            (deductions.iter().copied()).partition(|it| it.1.date <= last_day);
        let mut day = Day::new(start.clone()).deduct(early).play(before);

        let evidence = later.iter().filter(|it| !is_what_if || is_assumed(it));
        let evidence = evidence.copied().collect_vec();
        let groups = Groups::find(&day.league, &self.split, rule, &evidence)?;
        let are_stale = later.iter().any(|game| groups.parts(game));
        if are_stale {
            later = evidence;
        }
        day.league.set_split(self.split.clone())?;
        day.league = (day.league).after_split(&groups.named(), rule)?;
        let day = day.deduct(late).play(&later);
        match self.is_whole && !are_stale {
            true => Ok(day),
            false => self.completed(day, &groups, before, &later),
        }
    }

    /// The league when play after the split has begun though an earlier match is still to come.
    /// There is one only if that match can't change the groups or the points carried.
    fn with_overdue(
        &self,
        rule: &TieRule,
        mut day: Day,
        later: &[Match],
        played_later: usize,
    ) -> Result<Day, Obstacle> {
        let wait = || Obstacle::Unknown(Note::LaterResultsWait(played_later));
        let keeps_all = self.split.carries().iter().all(|&it| it == Carry::All);
        if !keeps_all || rule.criteria().contains(&TieBreak::BeforeSplit) {
            return Err(wait());
        }
        let groups = match Groups::find(&day.league, &self.split, rule, later) {
            Err(Obstacle::Unknown(_)) => return Err(wait()),
            found => found?,
        };
        let before = day.matches.clone();
        day.league.set_split_groups(&groups.named())?;
        let day = day.play(later);
        match self.is_whole {
            true => Ok(day),
            false => self.completed(day, &groups, &before, later),
        }
    }

    /// The league from a table drawn up after the split, whose order gives the groups.
    fn as_listed(&self, mut day: Day, later: &[Match]) -> Result<Day, Obstacle> {
        let groups = Groups::in_order(&self.split);
        if let Some(game) = later.iter().find(|game| groups.parts(game)) {
            return Err(parted(&day.league, game).into());
        }
        day.league.set_split_groups(&groups.named())?;
        day.notes.push(Note::TableAfterSplit);
        Ok(day.play(later))
    }

    /// `day` with the meetings that each group still lacks.
    fn completed(
        &self,
        mut day: Day,
        groups: &Groups,
        before: &[Match],
        later: &[Match],
    ) -> Result<Day, Obstacle> {
        let teams = day.league.teams().len();
        let (earlier, all) = (
            tally(teams, before),
            tally(teams, &[before, later].concat()),
        );
        let mut missing = BTreeMap::<_, Vec<_>>::new();
        for (members, &meetings) in groups.members().into_iter().zip(self.split.meetings()) {
            let wanted = |pair| earlier.meetings(pair) + meetings;
            let mut pairs = members.iter().copied().array_combinations();
            if let Some(pair) = pairs.find(|&pair| all.meetings(pair) > wanted(pair)) {
                let teams = pair.map(|team| names(&day.league, [team]).concat());
                let meetings = all.meetings(pair) - earlier.meetings(pair);
                return Err(SeasonErrorKind::MeetTooOftenLater(Pairing { teams, meetings }).into());
            }
            for pairing in all.missing(members.into_iter(), wanted) {
                missing
                    .entry(meetings)
                    .or_default()
                    .push(Match::added(pairing).after_split());
            }
        }
        for (meetings, fixtures) in missing {
            let (matches, phase) = (fixtures.len(), Phase::AfterSplit);
            day.notes.push(Note::FixturesAdded {
                matches,
                meetings,
                phase,
            });
            day = day.play(&fixtures);
        }
        Ok(day)
    }
}
