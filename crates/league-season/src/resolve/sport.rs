//! A row's result in the season's sport.

use itertools::Itertools;
use league_bounds::{Outcome, Score, ScoreError, ScoreLimit, Scoring};
use league_import::listing::{Period, Row, Status, Winner};

use super::schedule::{Game, Passed, Schedule};
use crate::error::SeasonErrorKind;
use crate::rules::options::Rules;
use crate::season::Match;

/// So many results show what a sport's matches are like.
const TELLING_RESULTS: usize = 40;
/// No football league has more goals a side than this, on average.
const MOST_GOALS: usize = 6;
/// Nor do the losers of even a few football matches have so many.
const LOSERS_GOALS_IN_HANDBALL: usize = 12;
/// So many results, all won with three sets, are volleyball's.
const TELLING_SETS: usize = 6;
const TRIES_FOR_BONUS: u32 = 4;

/// Refuses results that can't be football's where no sport was given, and results that never show
/// the overtime on which the points depend.
pub(super) fn refuse_other(schedule: &mut Schedule<'_>) -> Passed {
    let (games, context) = (&schedule.games, schedule.context);
    let rows = || {
        games
            .iter()
            .filter(|game| game.has_result())
            .map(|game| game.row)
    };
    let is_telling = rows().count() >= TELLING_RESULTS;
    let scoring = context.rules.scoring();
    let has_overtime =
        scoring.and_then(|scoring| scoring.score_limit()) == Some(ScoreLimit::Overtime);
    if has_overtime && is_telling && rows().all(|row| row.period == Period::Normal) {
        return Err(SeasonErrorKind::NoOvertime.into());
    }
    if scoring.is_some() {
        return Ok(());
    }
    for row in rows() {
        let sign = match row.period {
            Period::Overtime | Period::ShootOut => "overtime (OT or SO)",
            _ if row.is_in_sets => return Err(context.refuse(row, SeasonErrorKind::Sets)),
            _ if row.tries.is_some() => "tries",
            _ if row.bonus.is_some() || row.try_bonus.is_some() => "bonus points",
            _ => continue,
        };
        return Err(context.refuse(row, SeasonErrorKind::NotFootball(sign)));
    }
    let is_drawn = |row: &Row| row.score.map(Winner::of).or(row.winner) == Some(Winner::Draw);
    let scores = rows().filter_map(|row| row.score);
    let scores = scores
        .map(|score| score.map(|goals| goals as usize))
        .collect_vec();
    let is_won_with_three = |&[home, away]: &[usize; 2]| home != away && home.max(away) == 3;
    if scores.len() >= TELLING_SETS && scores.iter().all(is_won_with_three) {
        return Err(SeasonErrorKind::Sets.into());
    }
    let losers_goals: usize = scores.iter().map(|&[home, away]| home.min(away)).sum();
    let goals: usize = scores.iter().flatten().sum();
    if is_telling && goals > 2 * MOST_GOALS * rows().count()
        || losers_goals >= LOSERS_GOALS_IN_HANDBALL * scores.len().max(1)
    {
        return Err(SeasonErrorKind::NotFootball("over six goals a side").into());
    }
    // A league that settles its draws by shoot-outs may still show one in its play-offs.
    match is_telling && !context.listing.rows.iter().any(is_drawn) {
        true => Err(SeasonErrorKind::NotFootball("no draw").into()),
        false => Ok(()),
    }
}

/// The scoring of `rules`. With points of its own, volleyball may be played over three sets.
pub(super) fn scoring(games: &[Game<'_>], rules: &Rules) -> Scoring {
    let scoring = rules.scoring().unwrap_or_default();
    let scores = games.iter().filter_map(|game| game.row.score);
    let most_sets = scores.flatten().max();
    match (scoring.score_limit(), rules.points, most_sets) {
        (Some(ScoreLimit::Sets(_)), Some(_), Some(2)) => {
            scoring.with_score_limit(ScoreLimit::Sets(2))
        }
        _ => scoring,
    }
}

/// The match as a season holds it.
pub(super) fn listed(
    game: &Game<'_>,
    away_first: bool,
    scoring: Scoring,
) -> Result<Match, SeasonErrorKind> {
    let row = game.row;
    if let Some(fault) = &row.fault {
        return Err(SeasonErrorKind::Unreadable(fault.clone()));
    }
    let mut listed = Match::new(game.home, game.away);
    if let Some(mut goals) = row.score.filter(|_| game.has_result()) {
        if away_first && row.is_order_by_custom {
            goals.reverse();
        }
        listed = listed.with_score(score(row, goals, scoring)?);
    } else if let Some(winner) = row.winner {
        listed = listed.with_outcome(outcome(row, winner, scoring)?);
    }
    listed.check(&scoring)?;
    listed.status = row.status;
    // A match that was called off keeps no date: it will be played on another.
    listed.date = game.date.filter(|_| !row.status.is_called_off());
    Ok(listed)
}

fn score(row: &Row, [home, away]: [u32; 2], scoring: Scoring) -> Result<Score, SeasonErrorKind> {
    let mut score = Score::new(home, away);
    if row.period != Period::Normal && scoring.score_limit() == Some(ScoreLimit::Overtime) {
        score = match row.period {
            Period::ShootOut => score.after_shoot_out(),
            _ => score.after_overtime(),
        };
    }
    let outcome = scoring.outcome_of(score)?;
    if !scoring.has_bonus() {
        return Ok(score);
    }
    let by_tries = row
        .tries
        .map(|tries| tries.map(|tries| tries >= TRIES_FOR_BONUS));
    let bonus = match (row.try_bonus.or(by_tries), row.bonus) {
        (Some(bonus), _) => bonus,
        (None, Some(points)) => {
            let for_losing = [home < away, away < home]
                .map(|has_lost| u32::from(has_lost && outcome.is_close()));
            match [0, 1].map(|side| points[side].checked_sub(for_losing[side])) {
                [Some(home @ 0..=1), Some(away @ 0..=1)] => [home == 1, away == 1],
                _ => return Err(SeasonErrorKind::WrongBonus),
            }
        }
        (None, None) => return Err(SeasonErrorKind::NoTries),
    };
    Ok(score.with_bonus(bonus))
}

/// The result of a row that names only the winner.
fn outcome(row: &Row, winner: Winner, scoring: Scoring) -> Result<Outcome, SeasonErrorKind> {
    let plain = match winner {
        Winner::Home => Outcome::Home,
        Winner::Away => Outcome::Away,
        Winner::Draw if scoring.has_draws() => Outcome::Draw,
        Winner::Draw => return Err(ScoreError::Drawn.into()),
    };
    let has_close = scoring.outcomes().contains(Outcome::Home.close());
    match scoring.score_limit() {
        Some(ScoreLimit::Overtime) if has_close && row.period != Period::Normal => {
            Ok(plain.close())
        }
        Some(ScoreLimit::Overtime) | None => Ok(plain),
        // A walkover in volleyball is 3-0, but rugby's awards carry a bonus or not.
        _ if !scoring.has_bonus() && (!has_close || row.status == Status::Awarded) => Ok(plain),
        _ => Err(SeasonErrorKind::NoScore),
    }
}
