//! The library through its public API: one module a topic.

mod advice;
mod competitions;
mod documents;
mod evidence;
mod faults;
mod hostile;
mod import;
mod invented;
mod made;
mod outputs;
mod previews;
mod questions;
mod rules;
mod schedule;
mod splits;
mod sport_results;
mod sport_rules;
mod stages;
mod starting_table;
mod tournaments;
mod wording;
mod zones;

use invented::Game;
use league_season::{Choices, Season};

/// The season in `text`, or the message that refuses it.
fn read_with(text: &str, choices: Choices) -> Result<Season, String> {
    let listing = league_season::parse(text).map_err(|error| error.to_string())?;
    listing.settle(&choices).map_err(|error| error.to_string())
}

#[track_caller]
fn read(text: &str) -> Season {
    read_with(text, Choices::new()).unwrap()
}

/// The same for the first `played` of all `games`. Only at half-way must it be told that more follow.
#[track_caller]
fn read_cut_short(text: &str, played: usize, games: &[Game]) -> Season {
    if 2 * played != games.len() {
        return read(text);
    }
    assert!(refusal(text).contains("met once"));
    read_with(text, meetings("2")).unwrap()
}

#[track_caller]
fn refusal(text: &str) -> String {
    read_with(text, Choices::new())
        .map(|it| notes(&it))
        .unwrap_err()
}

#[track_caller]
fn refusal_kind(text: &str, choices: Choices) -> league_season::SeasonErrorKind {
    let settled = league_season::parse(text).unwrap().settle(&choices);
    settled.map(|it| notes(&it)).unwrap_err().kind().clone()
}

fn meetings(text: &str) -> Choices {
    with("meetings", text)
}

/// Rules with this one key.
fn with(key: &str, value: &str) -> Choices {
    made::rules(&format!("{key} = {value:?}"))
}

/// All the notes, one a line.
fn notes(season: &Season) -> String {
    season
        .notes()
        .iter()
        .map(|note| format!("{note}\n"))
        .collect()
}

/// Checks each team's points, goal difference and matches left against a count of `games`.
#[track_caller]
fn assert_holds(season: &Season, games: &[Game]) {
    let league = season.league();
    assert_eq!(league.matches().len(), games.len(), "{}", notes(season));
    for team in league.teams() {
        let (mut points, mut difference, mut left) = (0, 0, 0);
        for game in games
            .iter()
            .filter(|it| it.home == team.name() || it.away == team.name())
        {
            let Some([home, away]) = game.score else {
                left += 1;
                continue;
            };
            let margin = if game.home == team.name() {
                home - away
            } else {
                away - home
            };
            points += [0, 1, 3][(margin.signum() + 1) as usize];
            difference += margin;
        }
        let found = (
            team.points(),
            team.goals().unwrap().difference(),
            team.remaining(),
        );
        assert_eq!(found, (points, difference, left), "{}", team.name());
    }
}
