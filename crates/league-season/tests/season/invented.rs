//! Invented seasons, and the files that publishers would make of them.

use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::{Date, date};
use serde_json::{Value, json};

const STARTS: [&str; 6] = ["Ash", "Brack", "Cold", "Dun", "Fern", "Holl"];
const ENDS: [&str; 5] = ["mere", "wick Town", "ford", "haven City", "stead"];

#[derive(Clone, Debug)]
pub struct Game {
    pub date: Date,
    pub round: String,
    pub home: String,
    pub away: String,
    pub score: Option<[i64; 2]>,
    pub status: &'static str,
}

/// The first `count` of 30 names.
pub fn clubs(count: usize) -> Vec<String> {
    let names = ENDS.iter().cartesian_product(STARTS).take(count);
    names.map(|(end, start)| format!("{start}{end}")).collect()
}

/// A finished season of an even number of teams, a round a week, over up to three days.
pub fn season(teams: usize, meetings: usize, seed: u64) -> Vec<Game> {
    round_robins(&clubs(teams), meetings, date(2023, 8, 5), seed)
}

pub fn round_robins(teams: &[String], meetings: usize, start: Date, seed: u64) -> Vec<Game> {
    let (mut random, mut circle) = (fastrand::Rng::with_seed(seed), teams.to_vec());
    let (count, mut games) = (teams.len(), Vec::new());
    for round in 0..meetings * (count - 1) {
        for at in 0..count / 2 {
            let mut sides = [circle[at].clone(), circle[count - 1 - at].clone()];
            sides.rotate_left(round / (count - 1) % 2);
            let [home, away] = sides;
            games.push(Game {
                date: start + ((7 * round + 6 * at / count) as i64).days(),
                round: format!("Matchday {}", round + 1),
                home,
                away,
                score: Some([random.i64(0..4), random.i64(0..3)]),
                status: "",
            });
        }
        circle[1..].rotate_right(1);
    }
    games
}

/// The same season when only `played` matches had been played.
pub fn after(mut games: Vec<Game>, played: usize) -> Vec<Game> {
    games[played..]
        .iter_mut()
        .for_each(|game| game.score = None);
    games
}

/// CSV with the columns of `header`, which are named as in a typed sheet.
pub fn sheet(header: &str, games: &[Game]) -> String {
    let row = |game: &Game| {
        let mut cells = header.split(',').map(|column| match column {
            "Date" => game.date.to_string(),
            "Round" => format!("\"{}\"", game.round),
            "Home" => game.home.clone(),
            "Away" => game.away.clone(),
            "Status" => game.status.to_owned(),
            _ => game.goals("-"),
        });
        cells.join(",")
    };
    file(header, games, row)
}

pub fn typed(games: &[Game]) -> String {
    sheet("Date,Home,Away,Score", games)
}

pub fn file(header: &str, games: &[Game], row: impl Fn(&Game) -> String) -> String {
    format!("{header}\n{}\n", games.iter().map(row).join("\n"))
}

pub fn openfootball(games: &[Game]) -> String {
    let matches = games.iter().map(|game| {
        json!({
            "round": game.round,
            "date": game.date.to_string(),
            "team1": game.home,
            "team2": game.away,
            "score": game.score.map_or(json!({}), |score| json!({ "ht": [0, 0], "ft": score })),
            "status": game.status,
        })
    });
    format!(
        "{:#}",
        json!({ "name": "Vale League 2023/24", "matches": Value::from_iter(matches) })
    )
}

/// football-data.org, whose versions 2 and 4 differ in the keys of a score's `sides`.
pub fn football_data(games: &[Game], sides: [&str; 2]) -> String {
    let matches = games.iter().map(|game| {
        let status = match (game.status, game.score) {
            ("", Some(_)) => "FINISHED",
            ("", None) => "TIMED",
            (status, _) => status,
        };
        let goals = |side: usize| game.score.map(|score| score[side]);
        let team = |name: &str| json!({ "id": 1, "name": name, "crest": "crest.png".repeat(40) });
        json!({
            "season": { "startDate": "2023-08-05", "endDate": "2024-05-19" },
            "utcDate": format!("{}T15:00:00Z", game.date),
            "status": status,
            "stage": "REGULAR_SEASON",
            "group": null,
            "homeTeam": team(&game.home),
            "awayTeam": team(&game.away),
            "score": { "winner": null, "fullTime": { sides[0]: goals(0), sides[1]: goals(1) } },
        })
    });
    let competition = json!({ "name": "Vale League" });
    format!(
        "{:#}",
        json!({ "competition": competition, "matches": Value::from_iter(matches) })
    )
}

pub fn contest(games: &[Game]) -> String {
    let teams = games
        .iter()
        .flat_map(|game| [&game.home, &game.away])
        .unique()
        .collect_vec();
    let header = format!(
        "{} {}\n{}",
        teams.len(),
        games.len(),
        teams.iter().join("\n")
    );
    file(&header, games, |game| {
        let [home, away] = game.score.unwrap_or([-1, -1]);
        format!("{} vs {}: {home} {away}", game.home, game.away)
    })
}

impl Game {
    /// The score with `between` its two numbers, or nothing.
    pub fn goals(&self, between: &str) -> String {
        self.score
            .map(|score| score.iter().join(between))
            .unwrap_or_default()
    }
}
