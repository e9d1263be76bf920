//! Play-offs that no label gives away, found by the shape of the season's end.

use itertools::Itertools;

use super::schedule::{Game, Schedule};
use super::shape::{self, Split};
use super::tally::Tally;
use super::{Context, Passed, silently};
use crate::Note;

/// More games than any play-offs after a split have.
const MOST_AFTER_SPLIT: usize = 8;

/// Games among a few teams, after every team has played equally many.
pub(super) struct Knockout {
    /// The position of the first of them.
    start: usize,
    /// How often each pair met before, if that is the same for all.
    pub round_robins: Option<usize>,
    /// Whether it has two legs, a bracket or a guest, and so can't be one more round cut short.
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
        let idle = members.iter().filter(|&&it| end.games_of(it) == 0).count();
        let (entrants, brackets) = (end.active().count(), end.components().len());
        let is_level = members.iter().all(|&team| league.games_of(team) == rounds);
        // A bracket is a tree. A match for third place, or a second chance, adds a link or two.
        let is_tree = end.links() + brackets <= entrants + 2 && !end.is_dense();
        if after.is_empty() || !is_level || 4 * idle < members.len() || !is_tree {
            return None;
        }
        let round_robins = league.round_robins();
        let has_guest = round_robins.is_some() && members.len() < schedule.teams.len();
        let unplayed = schedule.tally_of(before.iter().filter(|it| !it.has_result()));
        let mut results = after.iter().filter(|game| game.has_result());
        Some(Self {
            may_hold_a_replay: results.any(|game| unplayed.meetings(game.pair()) > 0),
            start: before.len(),
            round_robins,
            is_unmistakable: has_guest || end.links() < after.len() || end.links() >= brackets + 2,
        })
    }

    /// Whether the games may as well be more of the league.
    fn may_be_league(&self, schedule: &Schedule<'_>, context: Context<'_>) -> bool {
        if let Some(times) = context.choices.times() {
            return self.round_robins != Some(times);
        }
        let before = || schedule.tally_of(&schedule.games[..self.start]);
        match self.round_robins {
            Some(2..) => false,
            None if context.lists_whole_schedule() && !before().is_complete() => false,
            None if context.choices.has_conferences => !shape::has_whole_conferences(&before()),
            // Until a pairing comes again, this may be a double round robin under way.
            _ => !schedule.repeats_a_pairing(),
        }
    }
}

pub(super) fn leave_out_unmistakable<'a>(
    schedule: Schedule<'a>,
    context: Context<'a>,
) -> Passed<'a> {
    leave_out(schedule, context, |it| {
        it.is_unmistakable && !it.may_hold_a_replay
    })
}

/// Also leaves out a match or two beyond a round robin that is known to be the whole league.
pub(super) fn leave_out_likely<'a>(schedule: Schedule<'a>, context: Context<'a>) -> Passed<'a> {
    if context.choices.has_split && context.choices.lets_shape_decide() {
        let out = after_split(&schedule);
        return without(schedule, |at| out.contains(&at));
    }
    let is_whole =
        |meetings| context.lists_whole_schedule() || context.choices.times() == Some(meetings);
    let last_two = schedule.games.len().saturating_sub(2);
    leave_out(schedule, context, |it| {
        it.is_unmistakable || it.start >= last_two && it.round_robins.is_some_and(is_whole)
    })
}

fn leave_out<'a>(
    mut schedule: Schedule<'a>,
    context: Context<'a>,
    is_sure: impl Fn(&Knockout) -> bool,
) -> Passed<'a> {
    // The first games after a split look like play-offs too.
    let splits = || context.choices.has_split || Split::by_label(&schedule).is_some();
    if !context.choices.lets_shape_decide() || splits() {
        return silently(schedule);
    }
    match Knockout::of(&schedule).filter(|it| is_sure(it) && !it.may_be_league(&schedule, context))
    {
        Some(knockout) => {
            schedule.is_followed |= knockout.is_unmistakable
                && context.lists_whole_schedule()
                && schedule.repeats_a_pairing();
            without(schedule, |at| at >= knockout.start)
        }
        None => silently(schedule),
    }
}

fn without(schedule: Schedule<'_>, is_out: impl Fn(usize) -> bool) -> Passed<'_> {
    let (schedule, lines) = schedule.without(|at, _| is_out(at));
    let note = (!lines.is_empty()).then_some(Note::PlayOffs { lines });
    Ok((schedule, Vec::from_iter(note)))
}

/// The positions of the play-offs in a season that splits: games with guests from another
/// division, and games after the groups have finished.
fn after_split(schedule: &Schedule<'_>) -> Vec<usize> {
    let all = schedule.tally();
    let members = all.members();
    let has_guest = |game: &Game<'_>| !game.pair().iter().all(|team| members.contains(team));
    let extra = shape::beyond_round_robins(schedule, &all).into_iter();
    let (mut guests, own): (Vec<_>, Vec<_>) = extra.partition(|&at| has_guest(&schedule.games[at]));
    // A guest comes after the split. A name that comes sooner is a fault of another kind.
    if own.is_empty() || guests.first().is_some_and(|guest| *guest < own[0]) {
        return Vec::new();
    }
    let tally_at = |games: &[usize]| schedule.tally_of(games.iter().map(|&at| &schedule.games[at]));
    let mut ends =
        (0..=MOST_AFTER_SPLIT.min(own.len())).map(|count| own.split_at(own.len() - count));
    let finished = ends.find_map(|(groups, end)| {
        let groups = tally_at(groups);
        Some((finished_meetings(&groups, members.len())?, groups, end))
    });
    if let Some((meetings, groups, end)) = finished {
        // After one meeting each, games within the groups may be the first of the return matches.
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
        let pairs = group.iter().copied().array_combinations();
        let meetings = pairs
            .map(|pair| tally.meetings(pair))
            .all_equal_value()
            .ok();
        meetings.filter(|_| group.len() >= 3)
    });
    let meetings: Vec<usize> = meetings.collect::<Option<_>>()?;
    let is_split = groups.len() > 1 && tally.active().count() == teams;
    meetings.into_iter().min().filter(|_| is_split)
}
