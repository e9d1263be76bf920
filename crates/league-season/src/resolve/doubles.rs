//! Matches that are listed twice.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::play_offs::Knockout;
use super::schedule::{Game, Passed, Schedule};
use super::shape::Layout;
use crate::season::tally::{Tally, median};

/// The same result twice within so many days is one match, under its old date and its new one.
const SAME_MATCH_DAYS: i32 = 10;
/// The same where both rows give the same round. Later on, the rounds may have started again.
const SAME_ROUND_DAYS: i32 = 100;

/// The positions of games in the schedule.
type Doubles = BTreeSet<usize>;

/// Leaves out rows that repeat another, if that evens the schedule.
pub(super) fn leave_out(schedule: &mut Schedule<'_>) -> Passed {
    let shape = schedule.context.shape;
    let is_uneven = shape.layout == Layout::Split
        || shape.layout == Layout::Conferences && shape.times().is_none();
    let doubles = if !schedule.repeats_a_pairing() {
        None
    } else if shape.is_listed() {
        in_listed_schedule(schedule)
    } else if is_uneven {
        Some(in_uneven_schedule(schedule))
    } else {
        in_round_robin(schedule)
    };
    schedule.leave_out_doubles(doubles.unwrap_or_default());
    Ok(())
}

/// Leaves out the rows that repeat another in every detail.
pub(super) fn leave_out_copies(schedule: &mut Schedule<'_>) -> Passed {
    if !schedule.context.shape.is_listed() {
        schedule.leave_out_doubles(copies(schedule));
    }
    Ok(())
}

fn in_round_robin(schedule: &Schedule<'_>) -> Option<Doubles> {
    let (tally, times) = (schedule.tally(), schedule.context.shape.times());
    let usual = || median(tally.pairs().map(|pair| tally.meetings(pair)));
    let room = times.or_else(usual).unwrap_or(0);
    let mut guesses = vec![surplus(schedule, room)];
    if times.is_none() && room > 1 {
        // In a small league, most pairs may have a double.
        guesses.push(explained_surplus(schedule, room - 1));
    }
    guesses.into_iter().find(|doubles| evens(schedule, doubles))
}

fn evens(schedule: &Schedule<'_>, doubles: &Doubles) -> bool {
    let mut trial = schedule.clone();
    trial.leave_out_doubles(doubles.clone());
    let tally = trial.tally();
    let is_even = schedule.context.shape.times().is_some()
        || tally.round_robins().is_some()
        || Knockout::of(&trial).is_some_and(|end| end.round_robins.is_some())
        || !trial.has_fixtures() && !trial.repeats_a_pairing();
    !doubles.is_empty() && is_even
}

/// The games that repeat an earlier one in every detail, the date included.
fn copies(schedule: &Schedule<'_>) -> Doubles {
    let mut seen = HashSet::with_capacity_and_hasher(schedule.games.len(), Default::default());
    let is_copy = |game: &Game<'_>| {
        let facts = (game.pairing(), game.date, game.row.score, game.row.status);
        game.date.is_some() && !seen.insert(facts)
    };
    schedule.games.iter().positions(is_copy).collect()
}

/// The results that come again with the same score, in the same round or week.
fn redated(schedule: &Schedule<'_>, copies: &Doubles) -> Doubles {
    let mut latest = HashMap::default();
    let games = schedule.games.iter().enumerate();
    let results = games.filter(|(at, game)| game.has_result() && !copies.contains(at));
    let earlier = results.filter_map(|(at, game)| {
        let earlier = latest.insert((game.pairing(), game.row.score, game.stage()), at)?;
        is_same_match(&schedule.games[earlier], game).then_some(earlier)
    });
    earlier.collect()
}

fn is_same_match(earlier: &Game<'_>, later: &Game<'_>) -> bool {
    let dates = earlier.date.zip(later.date);
    let days = dates.map(|(one, other)| (other - one).get_days().abs());
    match (earlier.row.round, later.row.round) {
        (Some(one), Some(other)) => {
            one == other && days.is_some_and(|days| days <= SAME_ROUND_DAYS)
        }
        _ => days.is_some_and(|days| days <= SAME_MATCH_DAYS),
    }
}

/// A game that another row may have taken the place of, and what suggests it.
struct Candidate<'s> {
    at: usize,
    game: &'s Game<'s>,
    /// Whether it was called off, or its result comes again under another date.
    is_replaced: bool,
    /// Whether the same pairing has a result further on.
    is_played_later: bool,
    /// Whether the same pairing is listed further on, and other games have been played since.
    is_overdue: bool,
}

impl Candidate<'_> {
    fn is_explained(&self) -> bool {
        self.is_replaced || self.is_played_later || self.is_overdue
    }
}

/// The games that may be doubles and are no copies, the likeliest doubles first.
fn candidates<'s>(schedule: &'s Schedule<'s>, copies: &Doubles) -> Vec<Candidate<'s>> {
    let games = || schedule.games.iter().enumerate();
    let last_listed: HashMap<_, _> = games().map(|(at, game)| (game.pairing(), at)).collect();
    let played = games().filter(|(_, game)| game.has_result());
    let last_played: HashMap<_, _> = played.map(|(at, game)| (game.pairing(), at)).collect();
    let last_result = last_played.values().max();
    let redated = redated(schedule, copies);
    let open = games().filter(|(at, game)| !game.has_result() || redated.contains(at));
    let candidates = open
        .filter(|(at, _)| !copies.contains(at))
        .map(|(at, game)| Candidate {
            at,
            game,
            is_replaced: game.row.status.is_called_off() || !game.is_to_play(),
            is_played_later: !game.has_result() && last_played.get(&game.pairing()) > Some(&at),
            is_overdue: last_result > Some(&at) && last_listed[&game.pairing()] > at,
        });
    candidates
        .sorted_by_key(|candidate| !candidate.is_replaced)
        .collect()
}

/// The copies, and the candidates that `is_surplus` picks while another game has the same host.
/// Also gives how many of those nothing explains.
fn find<'s>(
    schedule: &'s Schedule<'s>,
    is_surplus: impl Fn(&Candidate<'_>, &Tally) -> bool,
) -> (Doubles, usize) {
    let (mut doubles, mut tally) = (copies(schedule), schedule.tally());
    for &at in &doubles {
        tally.forget(schedule.games[at].pairing());
    }
    let mut unexplained = 0;
    for candidate in candidates(schedule, &doubles) {
        let game = candidate.game;
        if tally.hosted(game.home, game.away) > 1 && is_surplus(&candidate, &tally) {
            tally.forget(game.pairing());
            doubles.insert(candidate.at);
            unexplained += usize::from(!candidate.is_explained());
        }
    }
    (doubles, unexplained)
}

/// The doubles of a league in which each pair has `room` for so many games.
fn surplus(schedule: &Schedule<'_>, room: usize) -> Doubles {
    let (all, times) = (schedule.tally(), schedule.context.shape.times());
    let is_round_robin = times.is_some() || all.is_complete();
    let (doubles, unexplained) = find(schedule, |candidate, tally| {
        let game = candidate.game;
        // Results so far, with a match that was put off and has been played since.
        let was_put_off = candidate.is_replaced || candidate.is_played_later && game.date.is_some();
        let is_one_too_many = is_round_robin && tally.meetings(game.pair()) > room;
        is_one_too_many || room <= 2 && was_put_off
    });
    // A round of games that nothing shows to be put off is more likely a real round.
    let may_be_a_round = unexplained >= (schedule.teams.len() / 2).max(2);
    if times.is_none() && may_be_a_round && make_whole_rounds(schedule, &doubles) {
        return copies(schedule);
    }
    doubles
}

/// Whether `doubles` are spread evenly over the teams, as further rounds of the league would be.
fn make_whole_rounds(schedule: &Schedule<'_>, doubles: &Doubles) -> bool {
    let tally = schedule.tally_at(doubles);
    let fewest = (0..schedule.teams.len())
        .map(|team| tally.games_of(team))
        .min();
    tally.most_games() <= fewest.unwrap_or(0) + 1 || doubles.len() >= schedule.teams.len()
}

/// As [`surplus`], but only games that were plainly put off.
fn explained_surplus(schedule: &Schedule<'_>, room: usize) -> Doubles {
    let is_surplus = |candidate: &Candidate<'_>, tally: &Tally| {
        candidate.is_explained() && tally.meetings(candidate.game.pair()) > room
    };
    find(schedule, is_surplus).0
}

/// The doubles of a league with a split or conferences, where pairs rightly meet unequally often.
fn in_uneven_schedule(schedule: &Schedule<'_>) -> Doubles {
    let usual = schedule.tally().median_games();
    // A split adds the fixtures that are missing, so dropping one too many does no harm.
    let is_completed_later =
        schedule.context.shape.layout == Layout::Split && !schedule.has_fixtures();
    let is_surplus = |candidate: &Candidate<'_>, tally: &Tally| {
        let games = candidate.game.pair().map(|team| tally.games_of(team));
        let has_too_many = games[0].min(games[1]) > usual;
        // A row with a result is never dropped here, since any pair may meet once more.
        let is_spare_fixture =
            !candidate.game.has_result() && candidate.is_explained() && has_too_many;
        is_spare_fixture || is_completed_later && candidate.is_played_later
    };
    find(schedule, is_surplus).0
}

/// The doubles of a schedule with no known shape, if the teams' totals show them to be doubles.
fn in_listed_schedule(schedule: &Schedule<'_>) -> Option<Doubles> {
    if schedule.context.rules.counts_every_stage() {
        return None;
    }
    // A double-header may have one score twice, but not every match.
    let are_half = |doubles: &Doubles| 2 * doubles.len() >= schedule.games.len();
    let tally = schedule.tally();
    if tally.has_equal_teams() {
        // This is far quicker than looking for copies, and nearly every file fails it.
        let is_all_even = schedule
            .games
            .iter()
            .all(|game| tally.hosted(game.home, game.away).is_multiple_of(2));
        let copies = is_all_even.then(|| copies(schedule));
        return copies.filter(are_half);
    }
    let doubles = in_uneven_schedule(schedule);
    let kept = (0..schedule.games.len()).filter(|at| !doubles.contains(at));
    let is_evened = schedule.tally_at(&kept.collect_vec()).has_equal_teams();
    (is_evened || are_half(&doubles)).then_some(doubles)
}
