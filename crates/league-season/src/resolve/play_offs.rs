//! Play-offs that have no label, found by who meets whom at the season's end.

use itertools::Itertools;

use super::layout::{self, Split};
use super::schedule::{Game, Passed, Schedule};
use super::shape::Layout;
use crate::note::RowNote;
use crate::season::tally::Tally;

/// More games than any play-offs after a split have.
const MOST_AFTER_SPLIT: usize = 8;

/// Games among a few teams, after every team has played equally many.
pub(super) struct Knockout {
    /// The position of the first of them.
    start: usize,
    /// How often each pair met before, if that is the same for all.
    pub round_robins: Option<usize>,
    /// Whether it has two legs, a bracket or a team from outside, and so is no unfinished round.
    is_unmistakable: bool,
    /// Whether one of its results is between teams with an unplayed game before it. That may be
    /// the same match, put off to the end of the season and listed twice.
    may_hold_a_replay: bool,
}

impl Knockout {
    pub fn of(schedule: &Schedule<'_>) -> Option<Self> {
        let all = schedule.tally();
        let members = all.members();
        let rounds = members.iter().map(|&team| all.games_of(team)).min()?;
        let (before, after) = schedule
            .games
            .split_at_checked(members.len() * rounds / 2)?;
        let (league, end) = (schedule.tally_of(before), schedule.tally_of(after));
        let idle = members
            .iter()
            .filter(|&&team| end.games_of(team) == 0)
            .count();
        let (entrants, brackets) = (end.active().count(), end.components().len());
        let is_level = members.iter().all(|&team| league.games_of(team) == rounds);
        // A bracket is a tree. A match for third place, or a second chance, adds a link or two.
        let is_tree = end.links() + brackets <= entrants + 2 && !end.is_dense();
        let are_many_idle = 4 * idle >= members.len();
        if after.is_empty() || !is_level || !are_many_idle || !is_tree {
            return None;
        }
        let round_robins = league.round_robins();
        let has_guest = round_robins.is_some() && members.len() < schedule.teams.len();
        let unplayed = schedule.tally_of(before.iter().filter(|game| !game.has_result()));
        let mut results = after.iter().filter(|game| game.has_result());
        let has_two_legs = end.links() < after.len();
        let has_later_round = end.links() >= brackets + 2;
        Some(Self {
            may_hold_a_replay: results.any(|game| unplayed.meetings(game.pair()) > 0),
            start: before.len(),
            round_robins,
            is_unmistakable: has_guest || has_two_legs || has_later_round,
        })
    }

    /// Whether the games may as well be more of the league.
    fn may_be_league(&self, schedule: &Schedule<'_>) -> bool {
        let shape = schedule.context.shape;
        match self.round_robins {
            _ if shape.times().is_some() => self.round_robins != shape.times(),
            Some(2..) => false,
            None if shape.layout == Layout::Conferences => {
                !layout::has_whole_conferences(&schedule.tally_of(&schedule.games[..self.start]))
            }
            // Until a pairing comes again, this may be a double round robin under way.
            _ => !schedule.repeats_a_pairing(),
        }
    }
}

pub(super) fn leave_out_unmistakable(schedule: &mut Schedule<'_>) -> Passed {
    leave_out(schedule, |end| {
        end.is_unmistakable && !end.may_hold_a_replay
    });
    Ok(())
}

/// Also leaves out a match or two beyond the declared round robin, and those after a split's end.
pub(super) fn leave_out_beyond_shape(schedule: &mut Schedule<'_>) -> Passed {
    let shape = schedule.context.shape;
    if shape.layout == Layout::Split && lets_shape_decide(schedule) {
        let out = after_split(schedule);
        schedule.leave_out(RowNote::Bracket, |at, _| out.contains(&at));
    }
    let last_two = schedule.games.len().saturating_sub(2);
    leave_out(schedule, |end| {
        end.is_unmistakable || end.start >= last_two && shape.times().is_some()
    });
    Ok(())
}

/// Whether matches may be left out for their shape, with no label to go by.
fn lets_shape_decide(schedule: &Schedule<'_>) -> bool {
    !schedule.context.shape.is_listed() && !schedule.context.rules.counts_every_stage()
}

fn leave_out(schedule: &mut Schedule<'_>, is_sure: impl Fn(&Knockout) -> bool) {
    // The first games after a split look like play-offs too.
    let splits = schedule.context.shape.layout == Layout::Split;
    if !lets_shape_decide(schedule) || splits || Split::by_label(schedule).is_some() {
        return;
    }
    if let Some(end) =
        Knockout::of(schedule).filter(|end| is_sure(end) && !end.may_be_league(schedule))
    {
        schedule.leave_out_stage(RowNote::Bracket, |at, _| at >= end.start);
    }
}

/// The positions of the play-offs in a season that splits: games with guests from another
/// division, and games after the groups have finished.
fn after_split(schedule: &Schedule<'_>) -> Vec<usize> {
    let all = schedule.tally();
    let members = all.members();
    let has_guest = |game: &Game<'_>| !game.pair().iter().all(|team| members.contains(team));
    let extra = layout::beyond_round_robins(schedule, &all).into_iter();
    let (mut guests, own): (Vec<_>, Vec<_>) = extra.partition(|&at| has_guest(&schedule.games[at]));
    // An outside team that plays before the split is more likely a misspelt name.
    if own.is_empty() || guests.first().is_some_and(|guest| *guest < own[0]) {
        return Vec::new();
    }
    let mut ends =
        (0..=MOST_AFTER_SPLIT.min(own.len())).map(|count| own.split_at(own.len() - count));
    let finished = ends.find_map(|(groups, end)| {
        let groups = schedule.tally_at(groups);
        Some((finished_meetings(&groups, members.len())?, groups, end))
    });
    if let Some((meetings, groups, end)) = finished {
        // If the groups have met only once, more games within them may be return matches.
        let crosses = |&at: &usize| groups.meetings(schedule.games[at].pair()) == 0;
        if meetings > 1 || end.iter().any(crosses) {
            guests.extend(end);
        }
    }
    guests
}

/// The fewest meetings in any group, if the games make groups of all `teams`, each a round robin.
fn finished_meetings(tally: &Tally, teams: usize) -> Option<usize> {
    let groups = tally.components();
    let meetings = groups.iter().map(|group| {
        let meetings = tally.meetings_among(group).all_equal_value().ok();
        meetings.filter(|_| group.len() >= 3)
    });
    let meetings: Vec<usize> = meetings.collect::<Option<_>>()?;
    let is_split = groups.len() > 1 && tally.active().count() == teams;
    meetings.into_iter().min().filter(|_| is_split)
}
