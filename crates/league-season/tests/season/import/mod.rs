//! Reading files: one module a format or a kind of fault.

mod columns;
mod formats;
mod grids;
mod json;
mod lines;
mod mutation;
mod published;
mod sheets;
mod standings;
#[cfg(feature = "workbooks")]
mod workbooks;

use itertools::Itertools;
use league_season::{Rules, Season};

use crate::invented::{self, Game, after};
use crate::meetings;

/// A season of six teams with ten matches left.
fn games() -> Vec<Game> {
    after(invented::season(6, 2, 5), 20)
}

/// The matches of `bytes` with none added, or the message that refuses them.
fn listed_by(rules: &Rules, bytes: &[u8]) -> Result<Season, String> {
    let rules = rules.clone().overlay(meetings("listed"));
    crate::load(&rules, bytes, None).map_err(|error| error.to_string())
}

/// The same, going on from `table`.
fn listed_after(table: &str, fixtures: &str) -> Result<Season, String> {
    let loaded = crate::load(&meetings("listed"), fixtures.as_bytes(), Some(table));
    loaded.map_err(|error| error.to_string())
}

#[track_caller]
fn listed(text: &str) -> Season {
    listed_by(&Rules::new(), text.as_bytes()).unwrap()
}

/// Each match as `Ash 2-1 Elm`, or with its status in place of a score.
fn summary(season: &Season) -> String {
    let league = season.league();
    let names = league.teams().map(|team| team.name()).collect_vec();
    let matches = season.matches().iter().map(|game| {
        let result = game
            .score
            .map_or(format!("{:?}", game.status), |it| it.to_string());
        format!("{} {result} {}", names[game.home], names[game.away])
    });
    matches.collect_vec().join(", ")
}
