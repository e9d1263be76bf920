//! Parting a schedule into the matches before the split and those after it.

use std::collections::HashMap;

use itertools::Itertools;
use league_bounds::{League, LeagueError, Split};

use super::groups::{linked, names, tally};
use super::plan::Plan;
use crate::error::{SeasonError, SeasonErrorKind};
use crate::note::{Note, Phase};
use crate::season::Season;
use crate::season::matches::Match;

/// What says how often a group's teams meet after the split.
#[derive(Clone, Copy, PartialEq)]
pub enum LaterMeetings {
    AsSplitSays,
    /// The schedule, which is said to have every match.
    Listed,
    /// The schedule, which may be cut short.
    Shown,
}

impl Season {
    /// Splits the table into groups once each team has played so many matches. Matches that the
    /// schedule lacks, before the split or after it, are added with a note.
    ///
    /// Set the scoring and the deductions first: the matches after the split are checked against
    /// the table.
    ///
    /// # Errors
    /// The season already has groups or a split, the sizes don't add up, or the matches
    /// contradict the split.
    pub fn set_split(&mut self, split: Split) -> Result<(), SeasonError> {
        self.plan_split(split, LaterMeetings::AsSplitSays)
    }

    pub(crate) fn plan_split(
        &mut self,
        split: Split,
        meetings: LaterMeetings,
    ) -> Result<(), SeasonError> {
        if self.split.is_some() {
            return Err(LeagueError::SplitWithGroups.into());
        }
        self.start.clone().set_split(split.clone())?;
        let mut season = self.clone();
        let plan = part(&mut season, split, meetings)?;
        (season.split, season.is_stage) = (Some(plan), false);
        season.refresh();
        season.check_split()?;
        *self = season;
        Ok(())
    }
}

/// Marks the matches of `season` that come after `split`, and adds those missing before it.
fn part(season: &mut Season, split: Split, source: LaterMeetings) -> Result<Plan, SeasonError> {
    let played = season.start.teams().map(|it| it.played()).collect_vec();
    let starts_after = played.iter().any(|&played| played > split.after());
    if starts_after {
        for game in &mut season.schedule {
            game.is_after_split = true;
        }
        return Ok(Plan {
            split,
            is_whole: true,
            starts_after,
        });
    }
    mark_and_complete(season, &played, split.after())?;
    let later = season.schedule.iter().filter(|game| game.is_after_split);
    let later = later.copied().collect_vec();
    let sets = linked(played.len(), &later);
    let largest = split.sizes().iter().copied().max().unwrap_or(0);
    if let Some(set) = sets.iter().find(|set| set.len() > largest) {
        return Err(SeasonErrorKind::FitNoGroup(names(&season.start, set.clone())).into());
    }

    let (split, is_whole) = match source {
        LaterMeetings::AsSplitSays => (split, false),
        _ => as_shown(split, &later, &sets, source)?,
    };
    let groups = split.sizes().iter().zip(split.meetings());
    refuse_too_many(
        season,
        groups
            .map(|(size, meetings)| size * (size - 1) / 2 * meetings)
            .sum(),
    )?;
    Ok(Plan {
        split,
        is_whole,
        starts_after,
    })
}

/// `split` with the meetings that the matches `later` show, and whether those are all its matches.
/// `sets` are the teams that they link.
fn as_shown(
    split: Split,
    later: &[Match],
    sets: &[Vec<usize>],
    source: LaterMeetings,
) -> Result<(Split, bool), SeasonError> {
    let teams: usize = split.sizes().iter().sum();
    let met = tally(teams, later);
    let most_in = |set: &Vec<usize>| met.meetings_among(set).max().unwrap_or(0);
    let most = sets.iter().map(most_in).max().unwrap_or(0);
    let is_listed = source == LaterMeetings::Listed && most > 0;
    let is_round_robin = |set: &Vec<usize>| match set.len() {
        1 => is_listed,
        size => split.sizes().contains(&size) && met.meetings_among(set).all_equal(),
    };
    // Pairs usually meet an even number of times, so an odd total suggests that matches are missing.
    let is_even = most > 0 && (split.after() / (teams - 1) + most).is_multiple_of(2);
    let is_planned = is_listed || later.iter().any(Match::is_unplayed);
    if sets.iter().all(is_round_robin) && (is_even || is_planned) {
        let of_size = |&size: &usize| {
            let alike = sets.iter().filter(|set| set.len() == size);
            alike.map(most_in).max().unwrap_or(0)
        };
        let meetings = split.sizes().iter().map(of_size).collect_vec();
        return Ok((split.with_meetings(&meetings)?, true));
    }
    let keep_pace = met.most_games() == 1 || sets.iter().map(most_in).all_equal();
    match is_even && keep_pace {
        true => Ok((split.with_meetings(&[most])?, false)),
        false => Err(SeasonErrorKind::MeetingsUnknown.into()),
    }
}

/// Counts meetings where the split follows a round robin, since a postponed match may be played
/// after later ones. Any other schedule is counted team by team, and must be all there.
fn mark_and_complete(
    season: &mut Season,
    played: &[usize],
    after: usize,
) -> Result<(), SeasonError> {
    let teams = played.len();
    let is_round_robin = after.is_multiple_of(teams - 1) && played.iter().all(|&it| it == 0);
    let meetings = after / (teams - 1);
    let all_pairs = teams * (teams - 1) / 2;
    let by_pair = is_round_robin.then(|| marked_by_pair(&season.schedule, meetings));
    let is_complete = |marked: &Vec<Match>| {
        let before = marked.iter().filter(|game| !game.is_after_split);
        before.count() == all_pairs.saturating_mul(meetings)
    };
    season.schedule = match (by_pair, marked_by_team(season, played, after)) {
        (Some(marked), _) if is_complete(&marked) => marked,
        (_, Ok(marked)) => marked,
        (None, Err(error)) => return Err(error.into()),
        (Some(mut marked), Err(_)) => {
            refuse_too_many(season, all_pairs.saturating_mul(meetings))?;
            let missing = tally(teams, &marked).missing(0..teams, |_| meetings);
            let matches = missing.len();
            let phase = Phase::BeforeSplit;
            season.add_note(Note::FixturesAdded {
                matches,
                meetings,
                phase,
            });
            marked.extend(missing.into_iter().map(Match::added));
            marked
        }
    };
    Ok(())
}

fn marked_by_pair(schedule: &[Match], meetings: usize) -> Vec<Match> {
    let mut met = HashMap::new();
    let mark = |&game: &Match| {
        let count = met.entry(game.pair()).or_insert(0);
        *count += 1;
        if *count > meetings {
            game.after_split()
        } else {
            game
        }
    };
    schedule.iter().map(mark).collect()
}

fn marked_by_team(
    season: &Season,
    played: &[usize],
    after: usize,
) -> Result<Vec<Match>, SeasonErrorKind> {
    let mut counts = played.to_vec();
    let mark = |&game: &Match| {
        if game.pair().iter().any(|&team| counts[team] == after) {
            return game.after_split();
        }
        game.pair().iter().for_each(|&team| counts[team] += 1);
        game
    };
    let marked = season.schedule.iter().map(mark).collect();
    match counts.iter().position(|&count| count < after) {
        None => Ok(marked),
        Some(team) => Err(SeasonErrorKind::ShortOfSplit(
            season.name(team),
            counts[team],
        )),
    }
}

fn refuse_too_many(season: &Season, more: usize) -> Result<(), LeagueError> {
    match season.schedule.len().saturating_add(more) > League::MAX_MATCHES {
        true => Err(LeagueError::TooManyMatches),
        false => Ok(()),
    }
}
