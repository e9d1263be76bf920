//! Which matches a preview looks at.

use std::collections::BTreeSet;

use itertools::Itertools;
use jiff::civil::Date;
use league_bounds::{League, MatchId};
use league_import::listing::Status;

use super::analysis::Analysis;
use crate::error::{SeasonError, SeasonErrorKind};
use crate::season::{Match, Season};

/// The matches that [`Analysis::preview`] looks at: [`League::MAX_ROUND`] at most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Round {
    /// The coming matches, up to the day on which some team would play again. Without dates they
    /// go by the order of the file. Overdue ones are left out, unless no others are left. It is
    /// empty if the matches to come are not listed.
    #[default]
    Next,
    /// The coming matches up to the end of this day.
    Until(Date),
    /// So many of the unplayed matches. Overdue ones come last.
    Matches(usize),
}

/// How soon a match can be expected, from the soonest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Turn {
    Coming,
    Overdue,
    /// Added to complete the schedule, so that nothing is known of its order.
    Unlisted,
}

/// Matches that have no real result, in a run in which no team plays twice.
pub(crate) struct Batch {
    pub turn: Turn,
    /// Indices in [`Season::matches`].
    pub matches: Vec<usize>,
}

impl Season {
    /// How soon each match can be expected.
    fn turns(&self) -> impl Fn(&Match) -> Turn {
        let last_played = self.matches().iter().filter_map(Match::played_on).max();
        let as_of = self.as_of();
        move |game| match game.real_status() {
            Status::Added => Turn::Unlisted,
            status if status.is_called_off() => Turn::Overdue,
            _ if game.date.is_some() && (game.date < last_played || game.date <= as_of) => {
                Turn::Overdue
            }
            _ => Turn::Coming,
        }
    }

    /// The matches with no real result, round by round. Overdue ones form one batch, as do unlisted.
    pub(crate) fn batches(&self) -> Vec<Batch> {
        let (turn, mut batches) = (self.turns(), Vec::new());
        let left = self.matches().iter().copied().enumerate();
        let left = left.filter(|(_, game)| !game.is_played());
        let left = left
            .sorted_by_key(|(_, game)| (turn(game), game.date.unwrap_or(Date::MAX)))
            .collect_vec();
        for mut rest in left.chunk_by(|one, next| turn(&one.1) == turn(&next.1)) {
            while let Some((_, first)) = rest.first() {
                let turn = turn(first);
                let (batch, later) = rest.split_at(match turn {
                    Turn::Coming => one_round(rest),
                    Turn::Overdue | Turn::Unlisted => rest.len(),
                });
                let matches = batch.iter().map(|&(at, _)| at).collect();
                rest = later;
                batches.push(Batch { turn, matches });
            }
        }
        batches
    }
}

impl Analysis<'_> {
    pub(super) fn round(&self, round: Round) -> Result<Vec<(MatchId, Match)>, SeasonError> {
        let turn = self.season.turns();
        let mut left = self.fixtures().collect_vec();
        left.sort_by_key(|(_, game)| (turn(game), game.date.unwrap_or(Date::MAX)));
        let coming = &left[..left.partition_point(|(_, game)| turn(game) == Turn::Coming)];
        let size = match (round, left.first()) {
            (_, None) => 0,
            (Round::Matches(size), _) => size.min(left.len()),
            (Round::Until(day), _) => {
                self.season.require_dates()?;
                coming.partition_point(|(_, game)| game.date.is_some_and(|date| date <= day))
            }
            (Round::Next, Some((_, first))) => {
                one_round(&left[..left.partition_point(|(_, game)| turn(game) == turn(first))])
            }
        };
        // With no match listed as coming, one that is not listed may come before an overdue one.
        let checked = match round {
            Round::Next if coming.is_empty() => &left[..],
            _ => &left[..size],
        };
        if size < left.len() && checked.iter().any(|(_, game)| turn(game) == Turn::Unlisted) {
            let unknown = SeasonErrorKind::RoundUnknown { left: left.len() };
            return (round == Round::Next).then(Vec::new).ok_or(unknown.into());
        }
        left.truncate(size);
        Ok(left)
    }
}

/// How many of `matches` come before the day on which a team plays again, or the round is full. A
/// first day is taken whole, with its double-headers.
fn one_round<Id>(matches: &[(Id, Match)]) -> usize {
    let mut teams = BTreeSet::new();
    let apart = matches.iter().take(League::MAX_ROUND);
    let size = apart
        .take_while(|(_, game)| teams.insert(game.home) && teams.insert(game.away))
        .count();
    let day = matches.get(size).and_then(|(_, game)| game.date);
    let on_that_day = matches
        .iter()
        .positions(|(_, game)| day.is_some() && game.date == day);
    match on_that_day.collect_vec()[..] {
        [0, .., last] if last < League::MAX_ROUND && is_one_opponent_each(&matches[..=last]) => {
            last + 1
        }
        [earlier, ..] if earlier > 0 => earlier,
        _ => size,
    }
}

/// Whether the only teams that play twice are those of double-headers.
fn is_one_opponent_each<Id>(matches: &[(Id, Match)]) -> bool {
    let pairs = matches.iter().map(|(_, game)| BTreeSet::from(game.sides()));
    pairs.unique().flatten().all_unique()
}
