//! The reports' `Serialize`, by way of views whose fields are those of the JSON.
//!
//! Where a value is not exact, its field holds the safe side, `exact` is false, and a field ending
//! in `_between` holds the interval.

mod history;
mod needs;
mod next;
mod preview;
mod scenario;
mod table;
mod why;

use std::fmt::Write;

use jiff::civil::Date;
use league_bounds::{Answer, Bounds, Doubt, Score};
use serde::{Serialize, Serializer};

use super::keys::{doubt_key, horizon_key, outcome_key, ties_key, verdict_key};
use crate::report::doubts;
use crate::{Basis, Match, Verdict, ZoneKind};

pub(super) fn print(report: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(report);
    debug_assert!(json.is_ok(), "every key is a string");
    let json = json.unwrap_or_default() + "\n";
    if json.is_ascii() && !json.contains('\x7F') {
        return json;
    }
    // JSON lets some control characters stand unescaped, but a terminal would obey them.
    let steers = |character| character > '~' && contest_text::steers_terminal(character);
    let (mut printed, mut done) = (String::with_capacity(json.len()), 0);
    for (at, character) in json.char_indices().filter(|it| steers(it.1)) {
        let _ = write!(
            printed,
            "{}\\u{:04x}",
            &json[done..at],
            u32::from(character)
        );
        done = at + character.len_utf8();
    }
    printed + &json[done..]
}

/// Serializes the fields that every answer starts with, and then those of `own`.
fn answer<S: Serializer>(
    basis: &Basis,
    own: impl Serialize,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let zones = basis.zones.iter().map(|zone| ZoneView {
        name: zone.name(),
        first: *zone.places().start(),
        last: *zone.places().end(),
        extra: zone.extra(),
        kind: zone.kind(),
    });
    let assumed = basis.assumed.iter().map(|game| AssumedView {
        home: basis.name(game.home),
        away: basis.name(game.away),
        score: score(game.score),
        result: game.outcome().map(outcome_key),
    });
    let deducted = (0..basis.teams()).filter(|&team| basis.deduction(team) != 0);
    let deductions = deducted.map(|team| DeductionView {
        name: basis.name(team),
        points: basis.deduction(team),
    });
    let view = AnswerView {
        title: basis.title.as_deref(),
        as_of: date(basis.as_of.or(basis.last_played)),
        ties: ties_key(basis),
        scoring: basis.league.scoring().to_string(),
        played: basis.played(),
        remaining: basis.remaining(),
        zones: zones.collect(),
        deductions: deductions.collect(),
        assumed: assumed.collect(),
        horizon: horizon_key(basis.horizon),
        split: basis.league.split().map(ToString::to_string),
        guesses: basis.guesses.iter().map(ToString::to_string).collect(),
        own,
    };
    view.serialize(serializer)
}

#[derive(Serialize)]
struct AnswerView<'a, T> {
    title: Option<&'a str>,
    as_of: Option<String>,
    ties: String,
    scoring: String,
    played: usize,
    remaining: usize,
    zones: Vec<ZoneView<'a>>,
    deductions: Vec<DeductionView<'a>>,
    assumed: Vec<AssumedView<'a>>,
    horizon: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    split: Option<String>,
    guesses: Vec<String>,
    #[serde(flatten)]
    own: T,
}

#[derive(Serialize)]
struct ZoneView<'a> {
    name: &'a str,
    first: usize,
    last: usize,
    extra: usize,
    kind: ZoneKind,
}

#[derive(Serialize)]
struct DeductionView<'a> {
    name: &'a str,
    points: i64,
}

#[derive(Serialize)]
struct AssumedView<'a> {
    home: &'a str,
    away: &'a str,
    score: Option<[u64; 2]>,
    result: Option<&'static str>,
}

#[derive(Serialize)]
struct MatchView<'a> {
    date: Option<String>,
    home: &'a str,
    away: &'a str,
}

impl<'a> MatchView<'a> {
    fn new(basis: &'a Basis, game: &Match) -> Self {
        Self {
            date: date(game.date),
            home: basis.name(game.home),
            away: basis.name(game.away),
        }
    }
}

#[derive(Serialize)]
struct Teams<T> {
    teams: Vec<T>,
}

#[derive(Serialize)]
struct BoundsView {
    best: usize,
    worst: usize,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_between: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    worst_between: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'static str>,
}

impl From<Bounds> for BoundsView {
    fn from(bounds: Bounds) -> Self {
        let (best, worst) = bounds.within().into_inner();
        Self {
            best,
            worst,
            exact: bounds.exact().is_some(),
            best_between: between(bounds.best()),
            worst_between: between(bounds.worst()),
            cause: cause(doubts(bounds)),
        }
    }
}

/// An object from each zone's name to its value, in the order of the zones.
struct ByZone<'a, T>(&'a Basis, Vec<T>);

impl<T: Serialize> Serialize for ByZone<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.zones.iter().map(|zone| zone.name()).zip(&self.1))
    }
}

fn verdicts<'a>(basis: &'a Basis, verdicts: &[Verdict]) -> ByZone<'a, &'static str> {
    ByZone(basis, verdicts.iter().copied().map(verdict_key).collect())
}

/// Why something is not exact. Running out of time comes first, since more time mends it.
fn cause(doubts: impl IntoIterator<Item = Doubt>) -> Option<&'static str> {
    let first = doubts
        .into_iter()
        .min_by_key(|&doubt| doubt != Doubt::Stopped);
    first.map(doubt_key)
}

fn date(date: Option<Date>) -> Option<String> {
    date.map(|date| date.to_string())
}

fn score(score: Option<Score>) -> Option<[u64; 2]> {
    score.map(|score| [score.home(), score.away()])
}

fn between<T: Copy + Eq>(answer: Answer<T>) -> Option<[T; 2]> {
    answer.doubt().map(|_| [answer.low(), answer.high()])
}
