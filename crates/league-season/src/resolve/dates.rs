//! Dates that contradict the order of play, as when January is given the year of December.

use foldhash::HashMap;
use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::Date;
use league_import::date::WrittenDate;
use league_import::listing::Row;

use super::schedule::{Context, Game, Passed, Schedule};
use crate::error::{SeasonError, SeasonErrorKind};
use crate::season::tally::median;

/// A date this far from its neighbours' has the wrong year. A match is seldom put off so long.
const SLIP_DAYS: i32 = 320;
/// A whole round this far before the last ones has the wrong year, even after a break of months.
const ROUND_SLIP_DAYS: i32 = 240;
/// A round is compared with this many before it, since any one of them may have been put off.
const ROUNDS_COMPARED: usize = 3;

/// Games that belong to about one day.
struct Matchday {
    /// Their positions in the schedule.
    games: Vec<usize>,
    /// The median of their dates.
    date: Date,
}

/// Mends wrong years, and puts the games in order of date if their dates can be trusted.
pub(super) fn mend(schedule: &mut Schedule<'_>) -> Passed {
    let games = &mut schedule.games;
    for stage in dated_stages(games) {
        let numbered = numbered_rounds(games, &stage);
        let shifts = match numbered {
            Some(rounds) => shifts(games, &rounds, ROUND_SLIP_DAYS),
            None => shifts(games, &days_in_file_order(games, &stage), SLIP_DAYS),
        };
        for (at, years) in shifts {
            games[at].date = games[at].date.map(|date| shifted(date, years));
        }
    }
    sort(games);
    Ok(())
}

/// Puts the games in order of date, if every result has one that can be trusted.
pub(super) fn sort(games: &mut [Game<'_>]) {
    let are_dated = games
        .iter()
        .all(|game| game.date.is_some() || !game.has_result());
    if are_dated && disorder(games).is_none() {
        games.sort_by_key(|game| game.date.unwrap_or(Date::MAX));
    }
}

/// Why the season can't be replayed by date, if it can't.
pub(super) fn fault(games: &[Game<'_>], context: Context<'_>) -> Option<SeasonError> {
    if games
        .iter()
        .all(|game| game.row.date == WrittenDate::Missing)
    {
        return Some(SeasonErrorKind::NoDates.into());
    }
    let is_undated = |game: &&Game<'_>| game.has_result() && game.date.is_none();
    let Some(undated) = games.iter().find(is_undated) else {
        let (row, kind) = disorder(games)?;
        return Some(context.refuse(row, kind));
    };
    let kind = match (context.calendar.order, undated.row.date) {
        (None, WrittenDate::Numbers(_)) => SeasonErrorKind::AmbiguousDates,
        _ => SeasonErrorKind::MissingDate,
    };
    Some(context.refuse(undated.row, kind))
}

/// A round of a stage's second half that is dated before its first rounds.
fn disorder<'a>(games: &[Game<'a>]) -> Option<(&'a Row, SeasonErrorKind)> {
    // Grouping the games by stage is slow, and finds nothing where no round has a number.
    if games.iter().all(|game| game.row.round.is_none()) {
        return None;
    }
    dated_stages(games).iter().find_map(|stage| {
        let rounds = numbered_rounds(games, stage)?;
        let (early, late) = rounds.split_at(rounds.len().div_ceil(2));
        let start = early.iter().map(|round| round.date).min()?;
        // One match may be brought forward.
        let is_misdated = |round: &&Matchday| round.date < start && round.games.len() > 1;
        let round = late.iter().find(is_misdated)?;
        let row = games[round.games[0]].row;
        let kind = SeasonErrorKind::RoundsOutOfOrder {
            round: row.round?,
            date: round.date,
            start,
        };
        Some((row, kind))
    })
}

/// The positions of the dated games, stage by stage, since each numbers its own rounds.
fn dated_stages(games: &[Game<'_>]) -> Vec<Vec<usize>> {
    let dated = games.iter().positions(|game| game.date.is_some());
    let mut stages = HashMap::<_, Vec<usize>>::default();
    for (labels, run) in &dated.chunk_by(|&at| [&games[at].row.division, &games[at].row.stage]) {
        stages.entry(labels).or_default().extend(run);
    }
    stages.into_values().sorted().collect()
}

fn round_of(games: &[Game<'_>], positions: Vec<usize>) -> Option<Matchday> {
    Some(Matchday {
        date: median(positions.iter().filter_map(|&at| games[at].date))?,
        games: positions,
    })
}

/// The stage's rounds by rising number, unless it has none, or uses each number more than once.
fn numbered_rounds(games: &[Game<'_>], stage: &[usize]) -> Option<Vec<Matchday>> {
    let numbered = stage
        .iter()
        .filter_map(|&at| Some((games[at].row.round?, at)));
    let places = numbered
        .clone()
        .flat_map(|(round, at)| games[at].pair().map(|team| (round, team)));
    let teams_in_rounds = places.sorted_unstable().dedup().count();
    if 10 * teams_in_rounds < 9 * 2 * stage.len() {
        return None;
    }
    let rounds = numbered.into_group_map().into_iter().sorted();
    rounds.map(|(_, round)| round_of(games, round)).collect()
}

/// The stage's runs of games on one day, if the file is in order of date but for a slip or two.
fn days_in_file_order(games: &[Game<'_>], stage: &[usize]) -> Vec<Matchday> {
    let runs = stage.chunk_by(|&one, &other| games[one].date == games[other].date);
    let days = runs
        .filter_map(|run| round_of(games, run.to_vec()))
        .collect_vec();
    let steps = days.iter().tuple_windows();
    let steps = steps.map(|(day, next)| (next.date - day.date).get_days());
    let steps_back = steps.clone().filter(|&days| days < 0).count();
    // Time that only ever leaps forward may be another season.
    let leaps_back = steps.filter(|&days| days < -SLIP_DAYS).count();
    let is_in_order = steps_back <= 1 + days.len() / 10 && (1..=2).contains(&leaps_back);
    if is_in_order { days } else { Vec::new() }
}

/// The years to add to each game's date. A round more than `slip_days` before those that it
/// follows has the wrong year.
fn shifts(games: &[Game<'_>], rounds: &[Matchday], slip_days: i32) -> Vec<(usize, i32)> {
    let mut mended: Vec<Date> = Vec::new();
    let mut shifts = Vec::new();
    for round in rounds {
        let before = median(mended.iter().rev().take(ROUNDS_COMPARED).copied());
        let years = years_to(before.unwrap_or(round.date), round.date, slip_days);
        let day = shifted(round.date, years);
        mended.push(day);
        let dates = round
            .games
            .iter()
            .filter_map(|&at| Some((at, games[at].date?)));
        shifts.extend(dates.map(|(at, date)| (at, years_to(day, date, SLIP_DAYS))));
    }
    // If nearly all would move, the first rounds are the ones with the wrong year.
    let usual = median(shifts.iter().map(|shift| shift.1)).unwrap_or(0);
    let alike = shifts.iter().filter(|shift| shift.1 == usual).count();
    if 4 * alike > 3 * shifts.len() {
        shifts.iter_mut().for_each(|shift| shift.1 -= usual);
    }
    shifts.retain(|shift| shift.1 != 0);
    shifts
}

/// The whole years that bring `date` nearest to `expected`, if it is over `early_days` before
/// that, or most of a year after it.
fn years_to(expected: Date, date: Date, early_days: i32) -> i32 {
    let early = (expected - date).get_days();
    match (-SLIP_DAYS..=early_days).contains(&early) {
        true => 0,
        false => (early + 365 / 2).div_euclid(365),
    }
}

fn shifted(date: Date, years: i32) -> Date {
    // Two dates are never further apart than a span can hold, but their sum may be.
    date.saturating_add(years.clamp(-9999, 9999).years())
}
