//! The overview's matches.

use itertools::Itertools;
use league_bounds::{Outcome, Winner};
use serde::Serialize;

use crate::render::phrases;
use crate::render::results::predicate;
use crate::render::vocabulary::Vocabulary;
use crate::report::basis::Basis;
use crate::report::round::Turn;
use crate::season::{MatchKey, Season};

#[derive(Serialize)]
pub(super) struct Round {
    heading: String,
    matches: Vec<Game>,
}

#[derive(Serialize)]
struct Game {
    #[serde(flatten)]
    key: MatchKey,
    /// The teams' names for a reader.
    names: [String; 2],
    /// Its real result.
    result: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Choice {
    result: Outcome,
    /// `home`, `draw` or `away`.
    winner: Outcome,
    /// What the winner does, or in a draw the home team: `win in regulation`.
    words: String,
    /// What the sport calls a level result: `Draw` or `Tie`. A win has none.
    name: Option<String>,
}

fn draw_name(basis: &Basis) -> String {
    phrases::capitalised(Vocabulary::of(basis).draw)
}

pub(super) fn choices(basis: &Basis) -> Vec<Choice> {
    let scoring = basis.league.scoring();
    let choice = |result: Outcome| {
        let winner = match result.winner() {
            Winner::Home => Outcome::Home,
            Winner::Neither => Outcome::Draw,
            Winner::Away => Outcome::Away,
        };
        let own = result.seen_by(winner != Outcome::Away);
        let mut words = predicate(basis, own.into());
        if scoring.has_bonus() {
            words += &format!("; the others {}", predicate(basis, own.reversed().into()));
        }
        Choice {
            result,
            winner,
            words,
            name: (winner == Outcome::Draw).then(|| draw_name(basis)),
        }
    };
    scoring.outcomes().iter().map(choice).collect()
}

pub(super) fn to_come(season: &Season, basis: &Basis) -> Vec<Round> {
    let keys = season.match_keys();
    let rounds = season.batches().into_iter().map(|batch| {
        let heading = match batch.turn {
            Turn::Coming => days(season, &batch.matches),
            Turn::Overdue => Some("Overdue".to_owned()),
            Turn::Unlisted => Some("Not yet scheduled".to_owned()),
        };
        Round {
            heading: heading.unwrap_or_else(|| "No date".to_owned()),
            matches: games(season, basis, &keys, &batch.matches),
        }
    });
    rounds.collect()
}

/// The last results, back to where a team would have two.
pub(super) fn latest(season: &Season, basis: &Basis) -> Option<Round> {
    let mut teams = std::collections::HashSet::new();
    let played = season.matches().iter().enumerate().rev();
    let played = played.filter(|(_, game)| game.is_played());
    let last = played.take_while(|(_, game)| teams.insert(game.home) && teams.insert(game.away));
    let last = last.map(|(at, _)| at).sorted().collect_vec();
    (!last.is_empty()).then(|| Round {
        heading: days(season, &last).unwrap_or_default(),
        matches: games(season, basis, &season.match_keys(), &last),
    })
}

fn days(season: &Season, matches: &[usize]) -> Option<String> {
    phrases::days(matches.iter().filter_map(|&at| season.matches()[at].date))
}

fn games(season: &Season, basis: &Basis, keys: &[MatchKey], matches: &[usize]) -> Vec<Game> {
    let game = |&at: &usize| {
        let game = &season.matches()[at];
        let outcome = game.outcome().filter(|_| game.is_played());
        Game {
            key: keys[at].clone(),
            names: game.sides().map(|team| basis.short_name(team).to_owned()),
            result: outcome.map(|outcome| match (game.score, outcome.winner()) {
                (Some(score), _) => score.to_string(),
                (None, Winner::Home) => "Home win".to_owned(),
                (None, Winner::Neither) => draw_name(basis),
                (None, Winner::Away) => "Away win".to_owned(),
            }),
        }
    };
    matches.iter().map(game).collect()
}
