//! A table of standings, and the matches that it doesn't count yet.

use itertools::Itertools;
use league_bounds::{Outcome, Record, ScoreError, Scoring};
use league_import::listing::{Label, TableRow};
use league_import::name::Name;

use super::schedule::{Game, Passed, Schedule};
use super::shape::Layout;
use super::{aliases, groups};
use crate::error::SeasonErrorKind;
use crate::note::Note;
use crate::rules::options::Rules;

const USUAL_POINTS: [&str; 7] = ["3-1-0", "2-1-0", "4-2-0", "3-2-1", "2-1", "2-0", "3-0"];

/// Takes each name in the matches for the one team of the standings that it fits.
pub(super) fn match_names(schedule: &mut Schedule<'_>) -> Passed {
    let names = schedule
        .teams
        .iter()
        .map(|team| Name::new(&team.name))
        .collect_vec();
    let unpinned = aliases::unpinned(schedule).into_iter();
    let (listed, mut others): (Vec<_>, Vec<_>) =
        unpinned.partition(|&team| schedule.teams[team].standing.is_some());
    let tally = schedule.tally();
    let mut joins: Vec<[usize; 2]> = Vec::new();
    others.retain(|&other| {
        let same = listed
            .iter()
            .filter(|&&team| names[team].key == names[other].key);
        let same = same.exactly_one().ok();
        joins.extend(same.map(|&team| [other, team]));
        same.is_none()
    });
    // A looser likeness counts only for a team with no match under a nearer name. Each join leaves
    // fewer teams, so that `Sheffield Utd` settles what `Sheffield` is.
    loop {
        let is_idle =
            |&team: &usize| tally.games_of(team) == 0 && joins.iter().all(|join| join[1] != team);
        let idle = listed.iter().copied().filter(is_idle).collect_vec();
        let fits = |one: usize, other: usize| names[one].resembles(&names[other]);
        let only_fit = |&other: &usize| {
            let team = *idle
                .iter()
                .filter(|&&team| fits(other, team))
                .exactly_one()
                .ok()?;
            Some([other, team])
        };
        let found = others.iter().filter_map(only_fit).collect_vec();
        let claims = found.iter().counts_by(|join| join[1]);
        let found = found
            .iter()
            .filter(|join| claims[&join[1]] == 1)
            .copied()
            .collect_vec();
        if found.is_empty() {
            break;
        }
        others.retain(|&other| found.iter().all(|join| join[0] != other));
        joins.extend(found);
    }
    schedule.join_noted(&joins);
    Ok(())
}

/// Refuses the names that are in the matches and not in the standings.
pub(super) fn refuse_strangers(schedule: &mut Schedule<'_>) -> Passed {
    let is_stranger = |team: &usize| schedule.teams[*team].standing.is_none();
    let Some(game) = schedule
        .games
        .iter()
        .find(|game| game.pair().iter().any(is_stranger))
    else {
        return Ok(());
    };
    let tally = schedule.tally();
    let (strangers, mut listed): (Vec<_>, Vec<_>) =
        (0..schedule.teams.len()).partition(is_stranger);
    if listed.iter().any(|&team| tally.games_of(team) == 0) {
        listed.retain(|&team| tally.games_of(team) == 0);
    }
    let names = |teams: Vec<usize>| teams.into_iter().map(|team| schedule.name(team)).collect();
    let (names, teams) = (names(strangers), names(listed));
    Err(schedule.refuse(game, SeasonErrorKind::NotInStandings { names, teams }))
}

/// Gives each team its group in the standings, or else the one that its matches are labelled with.
pub(super) fn label_groups(schedule: &mut Schedule<'_>) -> Passed {
    if schedule.context.shape.layout != Layout::Tables {
        return Ok(());
    }
    let group_of = |team: usize| {
        let own = schedule.teams[team]
            .standing
            .map(|standing| &*standing.group);
        own.filter(|group| !group.is_empty()).or_else(|| {
            let games = schedule.games.iter().filter(|game| game.involves(team));
            games.map(groups::label_of).all_equal_value().ok()?
        })
    };
    let groups = (0..schedule.teams.len()).map(group_of).collect_vec();
    if !groups.iter().all_equal() {
        for (team, group) in schedule.teams.iter_mut().zip(groups) {
            team.group = group.map(Label::from);
        }
    }
    Ok(())
}

/// Checks that the standings and the matches together make one season.
pub(super) fn check(schedule: &mut Schedule<'_>) -> Passed {
    let (rules, shape) = (schedule.context.rules, schedule.context.shape);
    if shape.is_listed() {
        return Ok(());
    }
    let tally = schedule.tally();
    let total = |team: usize| Some(played(schedule.teams[team].standing?)? + tally.games_of(team));
    let rivals = |team: usize| {
        let group = &schedule.teams[team].group;
        schedule
            .teams
            .iter()
            .filter(|other| other.group == *group)
            .count()
            - 1
    };
    let teams = || 0..schedule.teams.len();
    let all_have =
        |meetings: usize| teams().all(|team| total(team) == meetings.checked_mul(rivals(team)));
    // A whole season's list on top of a table gives totals that are no number of round robins.
    let is_whole_list = tally.round_robins() >= Some(2)
        && teams().any(|team| {
            total(team).is_some_and(|total| total > 0 && total % rivals(team).max(1) != 0)
        });
    if is_whole_list || repeats_results(schedule) {
        return Err(SeasonErrorKind::AlreadyCounted.into());
    }
    if shape.layout == Layout::Split {
        return Ok(());
    }
    let totals = teams().filter_map(|team| Some((total(team)?, team)));
    if let Some(times) = shape.times() {
        let expected = |team| times.saturating_mul(rivals(team));
        if let Some((matches, team)) = totals
            .clone()
            .find(|&(total, team)| total != expected(team))
        {
            let (team, expected) = (schedule.name(team), expected(team));
            return Err(SeasonErrorKind::WrongTotal {
                team,
                matches,
                expected,
            }
            .into());
        }
    }
    if all_have(shape.times().unwrap_or(2)) {
        return Ok(());
    }
    // Conferences play no round robin.
    let group_of = |team: usize| &schedule.teams[team].group;
    let crosses_groups = |game: &Game<'_>| group_of(game.home) != group_of(game.away);
    let has_conferences =
        shape.layout == Layout::Conferences || schedule.games.iter().any(crosses_groups);
    let shortfall = |(matches, team): (usize, usize)| {
        let in_group = totals
            .clone()
            .filter(|other| group_of(other.1) == group_of(team));
        let most = in_group.map(|other| other.0).max()?;
        let round = if has_conferences {
            1
        } else {
            rivals(team).max(1)
        };
        let expected = most.next_multiple_of(round);
        (matches < expected).then(|| SeasonErrorKind::WrongTotal {
            team: schedule.name(team),
            matches,
            expected,
        })
    };
    // The standings may count a withdrawn team's matches.
    if rules.withdraw.is_empty()
        && let Some(refusal) = totals.clone().sorted().find_map(shortfall)
    {
        return Err(refusal.into());
    }
    schedule.notes.push(Note::TakenAsListed);
    Ok(())
}

fn played(standing: &TableRow) -> Option<usize> {
    let sum = || {
        standing
            .results
            .map(|results| results.iter().map(|&count| count as usize).sum())
    };
    standing.played.map(|played| played as usize).or_else(sum)
}

/// Whether most teams' first results in the file add up to their line in the standings.
fn repeats_results(schedule: &Schedule<'_>) -> bool {
    let repeats = |team: usize, standing: &TableRow| {
        let margin = |game: &Game<'_>| {
            let score = game.row.score.filter(|_| game.involves(team))?;
            let margin = i64::from(score[0]) - i64::from(score[1]);
            Some(if game.home == team { margin } else { -margin })
        };
        let margins = schedule.games.iter().filter_map(margin);
        let margins = margins
            .take(played(standing).unwrap_or(usize::MAX))
            .collect_vec();
        let count = |sign| {
            margins
                .iter()
                .filter(|margin| margin.signum() == sign)
                .count() as i64
        };
        let has_points = match standing.points {
            Some(points) => [2, 3]
                .map(|win| win * count(1) + count(0))
                .contains(&points),
            None => standing.results.map(|it| it.map(i64::from)) == Some([1, 0, -1].map(count)),
        };
        let difference = standing
            .goals
            .map(|[scored, conceded]| i64::from(scored) - i64::from(conceded));
        let difference = difference.or(standing.goal_difference);
        margins.len() >= played(standing).unwrap_or(0).max(1)
            && has_points
            && difference.is_none_or(|goals| goals == margins.iter().sum::<i64>())
    };
    let teams = schedule.teams.iter().enumerate();
    let repeated = teams.filter(|(at, team)| team.standing.is_some_and(|line| repeats(*at, line)));
    4 * repeated.count() > 3 * schedule.teams.len()
}

/// Refuses a table whose points are on another scale than those of the matches to come.
pub(super) fn refuse_other_points(schedule: &mut Schedule<'_>) -> Passed {
    let (rules, lines) = (schedule.context.rules, &schedule.context.listing.standings);
    // A deduction explains a few lines.
    let fits_most = |scoring: Scoring| {
        let differs = |line: &&TableRow| {
            let both = line.points.zip(points_of(line, scoring).ok());
            both.is_some_and(|(given, earned)| given != earned)
        };
        2 * lines.iter().filter(differs).count() <= lines.len()
    };
    let scoring = rules.scoring().unwrap_or_default();
    if rules.points.is_some() || rules.split.is_some() || fits_most(scoring) {
        return Ok(());
    }
    let fits = |figures: &&str| {
        figures
            .parse()
            .is_ok_and(|it: Scoring| it.has_draws() == scoring.has_draws() && fits_most(it))
    };
    Err(SeasonErrorKind::OtherPoints(USUAL_POINTS.into_iter().find(fits)).into())
}

/// The points that a line's results give.
fn points_of(standing: &TableRow, scoring: Scoring) -> Result<i64, SeasonErrorKind> {
    let has_close = scoring.outcomes().contains(Outcome::Home.close());
    let results = standing
        .results
        .filter(|_| !has_close && !scoring.has_bonus());
    let [won, drawn, lost] = results.ok_or(SeasonErrorKind::NoPoints)?.map(i64::from);
    let [win, loss] = scoring.points(Outcome::Home);
    let draw = match (drawn, scoring.has_draws()) {
        (0, _) => 0,
        (_, true) => scoring.points(Outcome::Draw)[0],
        (_, false) => return Err(ScoreError::Drawn.into()),
    };
    Ok(won * win + drawn * draw + lost * loss)
}

pub(super) fn record(standing: &TableRow, rules: &Rules) -> Result<Record, SeasonErrorKind> {
    let mut record = Record::new(match (standing.points, rules.scoring()) {
        (Some(points), _) => points,
        (None, Some(scoring)) => points_of(standing, scoring)?,
        (None, None) => {
            return Err(SeasonErrorKind::NotFootball(
                "wins and losses but no points",
            ));
        }
    });
    if let Some(played) = standing.played {
        record = record.played(played as usize);
    }
    if let Some([won, drawn, lost]) = standing
        .results
        .map(|counts| counts.map(|count| count as usize))
    {
        record = record.results(won, drawn, lost);
    }
    if let Some([scored, conceded]) = standing.goals {
        record = record.goals(scored, conceded);
    }
    if let Some(difference) = standing.goal_difference {
        record = record.goal_difference(difference);
    }
    Ok(record)
}
