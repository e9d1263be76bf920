//! Small seasons built without a file, for the tests of rules.

use league_season::league_bounds::Score;
use league_season::{Date, Match, Rules, Season, SeasonBuilder};

/// Day `number` of May 2030.
pub fn may(number: usize) -> Date {
    Date::new(2030, 5, number as i8).unwrap()
}

/// Teams called `A`, `B`, `C` and so on, with these rounds, one a day from 1 May. `AB21` is A 2-1
/// B, and `AB` is still to play.
pub fn builder(teams: u8, rounds: &[&str]) -> SeasonBuilder {
    let names = (0..teams).map(|team| char::from(b'A' + team).to_string());
    let mut builder = Season::builder(names).unwrap();
    for (round, day) in rounds.iter().zip(1..) {
        for game in round.split_whitespace().map(str::as_bytes) {
            let [home, away] = [game[0], game[1]].map(|letter| usize::from(letter - b'A'));
            let fixture = Match::new(home, away).on(may(day));
            let goals = |at: usize| u32::from(game[at] - b'0');
            let result = (game.len() > 2).then(|| Score::new(goals(2), goals(3)));
            let game = result.map_or(fixture, |score| fixture.with_score(score));
            builder.add_match(game).unwrap();
        }
    }
    builder
}

pub fn season(teams: u8, rounds: &[&str]) -> Season {
    builder(teams, rounds).build()
}

#[track_caller]
pub fn rules(keys: &str) -> Rules {
    format!("version = 1\n{keys}").parse().unwrap()
}

/// `season` under a rules file with these keys, or the message that refuses them.
#[track_caller]
pub fn under(keys: &str, season: &Season) -> Result<Season, String> {
    let mut season = season.clone();
    let applied = rules(keys).apply(&mut season);
    applied.map(|()| season).map_err(|error| error.to_string())
}

pub fn points(season: &Season) -> Vec<i64> {
    season.league().teams().map(|it| it.points()).collect()
}

/// The groups' teams, as in `AB CD`.
pub fn groups(season: &Season) -> String {
    let league = season.league();
    let name = |&team: &usize| league.team(team).unwrap().name();
    let groups = league.groups().iter();
    let groups = groups.map(|group| group.teams().iter().map(name).collect::<String>());
    groups.collect::<Vec<_>>().join(" ")
}

/// The zones but the title, as in `Up=1-2, Down=6`.
pub fn zones(season: &Season) -> String {
    let zones = season.zones().iter().skip(1).map(|zone| zone.to_string());
    zones.collect::<Vec<_>>().join(", ")
}
