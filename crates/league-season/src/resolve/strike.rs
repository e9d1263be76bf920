//! Names that get no place in the table: byes, and teams that withdrew.

use itertools::Itertools;

use super::schedule::{Game, Schedule};
use super::tally::{Tally, median};
use super::{Context, Passed, aliases};
use crate::{Format, Note, Status, name};

/// Names of a bye, without spaces. These are no team even where a row gives them a score.
const BYES: &str = "bye byeweek free freeweek freeday freedate freeround rest restday restweek \
                    nogame nomatch nofixture weekoff spielfrei frei freilos exempt repos descansa \
                    descanso libre folga riposo riposa vrij pauza";
/// A team may have to put off its first two matches, but hardly more without a word in the file.
const TELLING_ROUNDS: usize = 3;

/// Leaves out the rows of a name that stands for a bye.
pub(super) fn byes<'a>(schedule: Schedule<'a>, context: Context<'a>) -> Passed<'a> {
    let results = schedule.tally_of(schedule.games.iter().filter(|it| !it.is_to_play()));
    // Standings and a grid name their teams, whether or not those have played.
    let may_hide_a_bye = !context.has_standings() && context.listing.format != Format::Grid;
    let is_bye = |&team: &usize| {
        let team_name = name::squash(&schedule.teams[team].name);
        name::is_listed(team_name.trim_end_matches(char::is_numeric), BYES)
            || may_hide_a_bye && sits_out(&schedule, &results, team)
    };
    let unpinned = aliases::unpinned(&schedule, context.choices).into_iter();
    let byes = unpinned.filter(|&team| schedule.teams[team].standing.is_none());
    let byes = byes.filter(is_bye).collect_vec();
    let notes = byes.iter().map(|&bye| Note::Bye {
        name: schedule.name(bye),
        lines: schedule.lines(|game| game.involves(bye)),
    });
    Ok((schedule.only(|team| !byes.contains(&team)), notes.collect()))
}

/// Whether `team` evens an odd league, and has no result although its rounds have been played.
fn sits_out(schedule: &Schedule<'_>, results: &Tally, team: usize) -> bool {
    if results.games_of(team) > 0 || schedule.teams.len() % 2 == 1 {
        return false;
    }
    let own = schedule.games.iter().filter(|game| game.involves(team));
    let own = own.collect_vec();
    if own.iter().any(|game| game.row.status != Status::Scheduled) {
        return false;
    }
    let today = schedule.last_result();
    let is_due = |game: &&&Game<'_>| game.date.is_some() && game.date <= today;
    let due = own.iter().filter(is_due).count();
    let opponents = own.iter().map(|game| game.home + game.away - team);
    let played = median(opponents.map(|other| results.games_of(other))).unwrap_or(0);
    let missed = match own.iter().all(|game| game.date.is_none()) {
        true => played.min(own.len()),
        false => due.min(played + 1),
    };

    // A real team is at home now and then.
    let keeps_one_side = own.iter().map(|game| game.home == team).all_equal();
    missed >= TELLING_ROUNDS || keeps_one_side && own.len() >= TELLING_ROUNDS && due.min(played) > 0
}

/// Strikes out the teams that were chosen.
pub(super) fn withdrawn<'a>(schedule: Schedule<'a>, context: Context<'a>) -> Passed<'a> {
    let teams = context.choices.withdrawn.iter().map(|it| schedule.find(it));
    let teams: Vec<usize> = teams.try_collect()?;
    Ok(without_teams(schedule, &teams))
}

/// Strikes out the teams whose matches are all void.
pub(super) fn void_teams<'a>(schedule: Schedule<'a>, _: Context<'a>) -> Passed<'a> {
    let (all, void) = (
        schedule.tally(),
        schedule.games.iter().filter(|it| it.is_void()),
    );
    let void = schedule.tally_of(void);
    // After one round, a team's only match may be void for its opponent's sake.
    let is_gone = |&team: &usize| void.games_of(team) == all.games_of(team).max(2);
    let teams = void.active().filter(is_gone).collect_vec();
    Ok(without_teams(schedule, &teams))
}

fn without_teams<'a>(schedule: Schedule<'a>, teams: &[usize]) -> (Schedule<'a>, Vec<Note>) {
    let mut notes = Vec::new();
    for &team in teams {
        notes.push(Note::Withdrawn {
            team: schedule.name(team),
            matches: schedule.lines(|game| game.involves(team)).len(),
        });
        let standing = schedule.teams[team].standing;
        if standing.is_some_and(|it| it.played != Some(0)) {
            let team = schedule.name(team);
            notes.push(Note::WithdrawnInStandings { team });
        }
    }
    (schedule.only(|team| !teams.contains(&team)), notes)
}
