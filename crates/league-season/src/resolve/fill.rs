//! Whether the file lists the whole season, and the fixtures that it leaves out.

use itertools::Itertools;
use league_bounds::{League, LeagueError};

use super::schedule::{Game, Schedule};
use super::tally::Tally;
use super::{Context, shape, standings};
use crate::{Format, Note, SeasonError, SeasonErrorKind};

/// A group with more teams than this is more likely played at home and away.
const LARGEST_TOURNAMENT_GROUP: usize = 6;
/// So is one whose matches take more days than this.
const LONGEST_TOURNAMENT_GROUP: i32 = 21;

/// A league with more teams than this seldom has time for all to meet at home and away.
const LARGEST_ROUND_ROBIN: usize = 24;

/// What completes one table.
pub(super) struct Completion {
    /// The home and away team of each match to add.
    pub fixtures: Vec<[usize; 2]>,
    pub notes: Vec<Note>,
}

impl Completion {
    fn as_listed(notes: impl IntoIterator<Item = Note>) -> Self {
        Self {
            fixtures: Vec::new(),
            notes: notes.into_iter().collect(),
        }
    }
}

/// What the tables of one season show together, and one alone may not.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    /// How often each pair is likely to meet, if the file holds only the results so far.
    meetings: usize,
    has_fixtures: bool,
    /// Whether some table is no whole round robin.
    has_gaps: bool,
}

impl Pattern {
    pub fn of(tables: &[Schedule<'_>]) -> Self {
        Self {
            meetings: if tables.iter().all(is_tournament_group) {
                1
            } else {
                2
            },
            has_fixtures: !tables.iter().all(Schedule::has_no_fixtures),
            has_gaps: tables.iter().any(|it| it.tally().round_robins().is_none()),
        }
    }
}

fn is_tournament_group(table: &Schedule<'_>) -> bool {
    let dates = table.games.iter().filter_map(|game| game.date).minmax();
    let days = dates
        .into_option()
        .map_or(0, |(first, last)| (last - first).get_days());
    table.has_groups()
        && table.teams.len() <= LARGEST_TOURNAMENT_GROUP
        && days <= LONGEST_TOURNAMENT_GROUP
        && table.games.iter().map(Game::pair).all_unique()
}

pub(super) fn complete(
    schedule: &Schedule<'_>,
    pattern: Pattern,
    context: Context<'_>,
) -> Result<Completion, SeasonError> {
    let (choices, tally) = (context.choices, schedule.tally());
    if context.has_standings() {
        return standings::check(schedule, context).map(Completion::as_listed);
    }
    if let Some(times) = choices.times() {
        return fill(schedule, &tally, times, context);
    }
    if choices.takes_as_listed() || choices.has_split || context.listing.format == Format::Contest {
        return Ok(Completion::as_listed([]));
    }
    if !pattern.has_fixtures && is_results_only(schedule, &tally, pattern.meetings, context) {
        return fill(schedule, &tally, pattern.meetings, context);
    }
    let Some(meetings) = tally.round_robins() else {
        return take_uneven_as_whole(schedule, &tally, context);
    };
    let is_tournament_under_way =
        pattern.meetings == 1 && (pattern.has_fixtures || pattern.has_gaps);
    let is_sure = match meetings {
        1 => schedule.is_followed || is_tournament_under_way,
        2 => true,
        // What looks like a play-off may be the first match after a split.
        _ => schedule.is_followed && choices.picks_stages(),
    };
    let doubt = (!is_sure).then_some(Note::TakenAsWhole { meetings });
    Ok(Completion::as_listed(doubt))
}

/// Whether the file holds the results so far of a round robin with so many `meetings`.
fn is_results_only(
    schedule: &Schedule<'_>,
    tally: &Tally,
    meetings: usize,
    context: Context<'_>,
) -> bool {
    if schedule.is_followed || schedule.repeats_a_pairing() {
        return false;
    }

    if let Some(listed) = tally.round_robins() {
        // Only a sheet of nothing but results is likely to have stopped just at the half.
        let may_be_half =
            listed < meetings && (schedule.has_groups() || !context.lists_whole_schedule());
        return may_be_half && schedule.games.iter().all(Game::has_result);
    }

    let is_plain = !context.lists_whole_schedule() && !context.choices.has_conferences;
    (is_plain || schedule.has_groups() || tally.is_complete())
        && shape::conferences(schedule).is_empty()
}

/// Takes a schedule that is no round robin as it is, if it looks whole.
fn take_uneven_as_whole(
    schedule: &Schedule<'_>,
    tally: &Tally,
    context: Context<'_>,
) -> Result<Completion, SeasonError> {
    let (fewest, most) = tally.extremes().ok_or(LeagueError::TeamCount)?;
    let (fewest, most) = (
        schedule.pairing(tally, fewest),
        schedule.pairing(tally, most),
    );
    let has_fixtures = !schedule.has_no_fixtures();
    let has_conferences = context.choices.has_conferences;
    let may_be_first_half = schedule.teams.len() <= LARGEST_ROUND_ROBIN
        && !schedule.repeats_a_pairing()
        && !shape::has_whole_conferences(tally);
    let looks_whole = match context.lists_whole_schedule() {
        true if has_fixtures || schedule.is_followed => true,
        true => tally.level_percent() >= 75 && !may_be_first_half,
        false if schedule.is_followed && tally.has_equal_teams() => true,
        false => has_conferences && (has_fixtures || shape::has_whole_conferences(tally)),
    };
    if !looks_whole {
        return Err(SeasonErrorKind::Uneven { fewest, most }.into());
    }
    let is_sure = schedule.is_followed || has_conferences && has_fixtures;
    let doubt = (!is_sure).then_some(Note::MayBeCutShort { fewest, most });
    let unequal = unequal_schedule(schedule, tally, tally.most_games());
    Ok(Completion::as_listed(unequal.into_iter().chain(doubt)))
}

/// Names the team with the fewest games, if it has fewer than `expected`.
fn unequal_schedule(schedule: &Schedule<'_>, tally: &Tally, expected: usize) -> Option<Note> {
    let team = tally.active().min_by_key(|&team| tally.games_of(team))?;
    (tally.games_of(team) < expected).then(|| Note::UnequalSchedule {
        team: schedule.name(team),
        matches: tally.games_of(team),
        most: tally.most_games(),
    })
}

/// Names the first team that hosts another in over half of their `meetings`, rounded up.
fn extra_hosting(schedule: &Schedule<'_>, tally: &Tally, meetings: usize) -> Option<Note> {
    let mut pairings = schedule.games.iter().map(Game::pairing);
    let [home, away] =
        pairings.find(|&[home, away]| tally.hosted(home, away) > meetings.div_ceil(2))?;
    Some(Note::HostsTooOften {
        home: schedule.name(home),
        away: schedule.name(away),
        lines: schedule.lines(|game| game.pairing() == [home, away]),
    })
}

fn fill(
    schedule: &Schedule<'_>,
    tally: &Tally,
    meetings: usize,
    context: Context<'_>,
) -> Result<Completion, SeasonError> {
    let teams = schedule.teams.len();
    if (teams * teams.saturating_sub(1) / 2).saturating_mul(meetings) > League::MAX_MATCHES {
        return Err(LeagueError::TooManyMatches.into());
    }
    // A name with very few games is about to get a whole season, and may be no team at all.
    let mut notes = Vec::from_iter(unequal_schedule(schedule, tally, tally.median_games() / 2));
    // After a split, pairs meet again.
    if !context.choices.has_split {
        let mut games = schedule.games.iter().rev();
        if let Some(game) = games.find(|game| tally.meetings(game.pair()) > meetings) {
            let excess = SeasonErrorKind::TooManyMeetings(schedule.pairing(tally, game.pair()));
            return Err(context.refuse(game.row, excess));
        }
        notes.extend(extra_hosting(schedule, tally, meetings));
    }
    let fixtures = tally.missing(0..teams, |_| meetings);
    match (fixtures.len(), schedule.has_groups()) {
        (0, _) => {}
        (matches, true) => notes.push(Note::GroupsFilled { matches, meetings }),
        (matches, false) => notes.push(Note::FixturesAdded {
            matches,
            teams,
            meetings,
        }),
    }
    Ok(Completion { fixtures, notes })
}
