//! The games that count, where the rules say how many each team has.

use itertools::Itertools;

use super::schedule::{Game, Passed, Schedule};
use crate::error::{SeasonError, SeasonErrorKind};
use crate::note::{Note, RowNote};
use crate::rules::options::Rules;
use crate::rules::values::Cancellation;

/// So many rows are tried as the one too many.
const MOST_TRIALS: usize = 20;

/// Leaves out the games that the rules name, and those after each team's last. If the teams don't
/// then have their games, it tries the ways in which a whole file may differ.
pub(super) fn keep_declared(schedule: &mut Schedule<'_>) -> Passed {
    let rules = schedule.context.rules;
    let is_on_day = |day: Option<_>| day.is_some_and(|day| rules.not_counted.contains(&day));
    let is_not_counted = |_, game: &Game<'_>| is_on_day(game.date);
    let original = rules.matches.map(|_| schedule.clone());
    schedule.leave_out(RowNote::NotCounted, is_not_counted);
    let (Err(refusal), Some(original)) = (keep_first(schedule), original) else {
        return Ok(());
    };
    let games = original.games.iter();
    // In a file dated in UTC, an evening game is on the next day.
    let late = games
        .clone()
        .positions(|game| is_on_day(game.date.and_then(|day| day.yesterday().ok())));
    let in_utc = late.take(MOST_TRIALS).map(|row| {
        let mut trial = original.clone();
        trial.leave_out(RowNote::NotCounted, |at, _| at == row);
        trial
    });
    let results = games.enumerate().filter(|(_, game)| game.has_result());
    let copies = results.duplicates_by(|(_, game)| (game.pairing(), game.date, game.row.score));
    let without_copy = copies.take(MOST_TRIALS).map(|(copy, _)| {
        let mut trial = original.clone();
        trial.leave_out_doubles([copy]);
        trial.leave_out(RowNote::NotCounted, is_not_counted);
        trial
    });
    let mut trials = in_utc.chain(without_copy);
    let whole = trials.find_map(|mut trial| keep_first(&mut trial).is_ok().then_some(trial));
    *schedule = whole.ok_or(refusal)?;
    Ok(())
}

/// Keeps each team's first games, as many as the rules give it.
fn keep_first(schedule: &mut Schedule<'_>) -> Passed {
    let rules = schedule.context.rules;
    let (Some(each), Some(teams)) = (rules.matches, rules.teams) else {
        return Ok(());
    };
    if schedule.teams.len() < teams || schedule.has_groups() || rules.counts_every_stage() {
        return Ok(());
    }
    let unlisted = unlisted_cancellations(schedule)?;
    let expected = |team: usize| {
        each.saturating_sub(unlisted.iter().flatten().filter(|&&it| it == team).count())
    };
    leave_out_replaced(schedule, &expected);
    let early = schedule.first_games(expected);
    let tally = schedule.tally_at(&early);
    let (whole, short): (Vec<_>, Vec<_>) =
        (0..schedule.teams.len()).partition(|&team| tally.games_of(team) == expected(team));
    if whole.len() < teams {
        let all = schedule.tally();
        let lacking = short
            .iter()
            .filter(|&&team| all.games_of(team) < expected(team));
        let teams = lacking
            .map(|&team| (schedule.name(team), all.games_of(team)))
            .collect();
        return Err(SeasonErrorKind::ShortOfPhase { teams, each }.into());
    }
    // Any other name stands for a team to come, as `Winner 3` does.
    let kind = if rules.conference.is_empty() {
        RowNote::KnockOut
    } else {
        RowNote::PlayOff
    };
    let is_later = |at: usize| early.binary_search(&at).is_err();
    schedule.leave_out_stage(kind, |at, game| is_later(at) || short.contains(&game.home));
    Ok(())
}

/// The home team and the away team of `game`, among `names`.
fn sides(game: &Cancellation, names: &[String], rules: &Rules) -> Result<[usize; 2], SeasonError> {
    Ok([
        rules.club(&game.home, names)?,
        rules.club(&game.away, names)?,
    ])
}

/// The teams of each cancelled game that has no row.
fn unlisted_cancellations(schedule: &Schedule<'_>) -> Result<Vec<[usize; 2]>, SeasonError> {
    let rules = schedule.context.rules;
    let names = Vec::from_iter((0..schedule.teams.len()).map(|team| schedule.name(team)));
    let cancelled = rules
        .cancelled
        .iter()
        .map(|game| sides(game, &names, rules));
    let mut cancelled: Vec<_> = cancelled.try_collect()?;
    for game in schedule.games.iter().filter(|game| !game.has_result()) {
        if let Some(at) = cancelled.iter().position(|&it| it == game.pairing()) {
            cancelled.remove(at);
        }
    }
    Ok(cancelled)
}

/// Leaves out each game that was cancelled for good: the last of its teams that has no result.
pub(super) fn leave_out_cancelled(tables: &mut [Schedule<'_>]) -> Passed {
    let rules = tables[0].context.rules;
    let teams = tables.iter().flat_map(|table| &table.teams);
    let names = teams.map(|team| team.name.to_string()).collect_vec();
    let were_counted = !tables[0].context.has_standings() && !rules.counts_every_stage();
    for cancelled in &rules.cancelled {
        let [home, away] = sides(cancelled, &names, rules)?.map(|team| names[team].clone());
        let leave_out_of = |table: &mut Schedule<'_>| {
            let index = |name: &str| table.teams.iter().position(|team| *team.name == *name);
            let pairing = [index(&home)?, index(&away)?];
            let is_it = |game: &Game<'_>| game.pairing() == pairing && !game.has_result();
            match table.added.iter().rposition(|&added| added == pairing) {
                Some(at) => _ = table.added.remove(at),
                None => _ = table.games.remove(table.games.iter().rposition(is_it)?),
            }
            Some(())
        };
        let is_other_way = |table: &Schedule<'_>| {
            let mut unplayed = table.games.iter().filter(|game| !game.has_result());
            unplayed.any(|game| table.name(game.home) == away && table.name(game.away) == home)
        };
        // A file may lack the row, but only a count of games tells that from teams in the wrong order.
        let may_be_unlisted =
            rules.matches.is_some() && (were_counted || !tables.iter().any(is_other_way));
        if tables.iter_mut().find_map(leave_out_of).is_none() && !may_be_unlisted {
            return Err(SeasonErrorKind::NothingToCancel([home, away]).into());
        }
        tables[0].notes.push(Note::Cancelled([home, away]));
    }
    Ok(())
}

/// Leaves out the rows of games that were put off and are listed again, where both teams have too many.
fn leave_out_replaced(schedule: &mut Schedule<'_>, expected: &impl Fn(usize) -> usize) {
    let (mut tally, mut rows) = (schedule.tally(), Vec::new());
    let last_result = schedule.games.iter().rposition(Game::has_result);
    for (at, game) in schedule.games.iter().enumerate() {
        let was_put_off =
            game.is_to_play() && (game.row.status.is_called_off() || Some(at) < last_result);
        let is_spare = || {
            game.pair()
                .iter()
                .all(|&team| tally.games_of(team) > expected(team))
        };
        if was_put_off
            && is_spare()
            && schedule.games[at + 1..]
                .iter()
                .any(|later| later.pair() == game.pair())
        {
            tally.forget(game.pairing());
            rows.push(at);
        }
    }
    schedule.leave_out_doubles(rows);
}
