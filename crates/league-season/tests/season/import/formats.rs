//! Every published family gives the same season.

use itertools::Itertools;
use jiff::civil::date;
use league_season::Status;
use serde_json::{Value, json};

use crate::invented::{self, Game, after, contest, file, football_data, openfootball};
use crate::{assert_holds, notes, read, refusal};

fn games() -> Vec<Game> {
    after(invented::season(6, 2, 1), 20)
}

#[test]
fn published_sheets() {
    let apart = |game: &Game, blank: &str| match game.score {
        Some(_) => game.goals(","),
        None => format!("{blank},{blank}"),
    };
    let day = |game: &Game, form| game.date.strftime(form).to_string();
    let games = games();
    let files = [
        file(
            "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,HTHG,HTAG,HS,AS,,",
            &games,
            |it| {
                format!(
                    "E0,{},{},{},{},0,0,9,9",
                    day(it, "%d/%m/%y"),
                    it.home,
                    it.away,
                    apart(it, "")
                )
            },
        ),
        file(
            "Match Number,Round Number,Date,Location,Home Team,Away Team,Result",
            &games,
            |it| {
                let date = day(it, "%d/%m/%Y 15:00");
                format!(
                    "1,1,{date},\"Park, The\",{},{},{}",
                    it.home,
                    it.away,
                    it.goals(" - ")
                )
            },
        ),
        file(
            "Wk,Day,Date,Time,Home,xG,Score,xG,Away,Notes",
            &games,
            |it| {
                format!(
                    "1,Sat,{},15:00,{},1.5,{},0.2,{},",
                    it.date,
                    it.home,
                    it.goals("–"),
                    it.away
                )
            },
        ),
        file("Round,Date,Team 1,FT,HT,Team 2", &games, |it| {
            format!(
                "1,{},{},{},0-0,{}",
                day(it, "%a %b %-d %Y"),
                it.home,
                it.goals("-"),
                it.away
            )
        }),
        file(
            "Date,Season,home,visitor,FT,hgoal,vgoal,division,tier,result",
            &games,
            |it| {
                format!(
                    "{},2023,{},{},02-Jan,{},1,1,NA",
                    it.date,
                    it.home,
                    it.away,
                    apart(it, "NA")
                )
            },
        ),
    ];
    for text in files {
        let mut season = read(&text);
        assert_eq!(notes(&season), "", "{text}");
        assert_holds(&season, &games);
        season.rewind(date(2023, 8, 14)).unwrap();
        assert_holds(&season, &after(games.clone(), 6));
    }
}

#[test]
fn openfootball_in_every_schema() {
    let games = games();
    let matches = |write: &dyn Fn(&Game) -> Value| games.iter().map(write).collect_vec();
    let with_score =
        |it: &Game, score| json!({ "team1": it.home, "team2": it.away, "score": score });
    let oldest = matches(&|it| {
        let (home, away) = (
            it.score.map(|score| score[0]),
            it.score.map(|score| score[1]),
        );
        let team = |name| json!({ "key": "x", "name": name });
        json!({ "team1": team(&it.home), "team2": team(&it.away), "score1": home, "score2": away })
    });
    let nested = matches(&|it| with_score(it, json!({ "ft": it.score })));
    let rounds = json!([{ "name": "Matchday 1", "matches": nested }]);
    for document in [
        json!({ "rounds": [{ "name": "1. Spieltag", "matches": oldest }] }),
        json!({ "stages": [{ "name": "Regular", "rounds": rounds }] }),
        json!({ "matches": matches(&|it| with_score(it, json!(it.score))) }),
        json!(matches(&|it| with_score(it, json!(it.goals("-"))))),
        openfootball(&games).parse().unwrap(),
    ] {
        let text = document.to_string();
        assert_holds(&read(&text), &games);
    }
}

#[test]
fn football_data_in_both_versions_and_the_contest_format() {
    let games = games();
    let wrapped = format!(
        "[{}, \"success\", {{}}]",
        football_data(&games, ["homeTeam", "awayTeam"])
    );
    for text in [
        football_data(&games, ["home", "away"]),
        wrapped,
        contest(&games),
    ] {
        assert_holds(&read(&text), &games);
    }
}

#[test]
fn only_finished_and_awarded_scores_count() {
    for (word, status) in [
        ("AWARDED", Status::Awarded),
        ("IN_PLAY", Status::Live),
        ("PAUSED", Status::Live),
        ("SUSPENDED", Status::Abandoned),
        ("POSTPONED", Status::Postponed),
        ("CANCELED", Status::Cancelled),
        ("SCHEDULED", Status::Scheduled),
    ] {
        let mut games = games();
        games[0].status = word;
        for text in [
            football_data(&games, ["home", "away"]),
            openfootball(&games),
        ] {
            let season = read(&text);
            let (first, counts) = (season.matches()[0], status == Status::Awarded);
            assert_eq!((first.status, first.score.is_some()), (status, counts));
            assert_eq!(notes(&season).contains("an unfinished match"), !counts);
            assert_eq!(
                notes(&season).contains("cancelled"),
                status == Status::Cancelled
            );
        }
    }
}

#[test]
fn an_award_without_a_score_goes_to_its_winner() {
    let text = r#"[{"homeTeam": "Ash", "awayTeam": "Elm", "status": "AWARDED",
        "score": {"winner": "AWAY_TEAM", "fullTime": {"home": null, "away": null}}}]"#;
    let fbref = "Home,Score,Away,Notes\nAsh,1–0,Elm,Match awarded to Elm FC\n";
    for season in [read(text), read(fbref)] {
        assert_eq!(season.league().team("Elm").unwrap().points(), 3);
        assert!(notes(&season).contains("a win with no score"));
    }
}

#[test]
fn fbref_notes_decide_only_what_they_say() {
    for (score, note, status) in [
        ("", "Match Postponed", Status::Postponed),
        ("", "Match Cancelled", Status::Cancelled),
        ("1–0", "Match Suspended", Status::Abandoned),
        ("1–0", "Postponed from 3 May", Status::Played),
        ("1–0", "Abandoned; result stands", Status::Played),
        ("1–0", "Captain suspended", Status::Played),
        ("1–0", "Penalty awarded to Elm", Status::Played),
    ] {
        let season = read(&format!("Home,Score,Away,Notes\nAsh,{score},Elm,{note}\n"));
        assert_eq!(season.matches()[0].status, status, "{note}");
    }
}

#[test]
fn faults_in_json_and_contest_input_are_located() {
    let with = |rest: &str| format!("{{\"matches\": [\n{{\"team1\": \"Ash\", {rest}}}]}}");
    for (text, message) in [
        (
            with("\"team2\" \"Elm\""),
            "line 2, column 26: this is not valid JSON: expected `:`",
        ),
        (
            "{\"matches\": [\n".to_owned(),
            "line 1, column 14: this is not valid JSON: it is cut off; expected the rest of the file",
        ),
        (
            with(r#""team2": "Elm", "score": [1]"#),
            "line 2, column 43: expected two numbers of goals, such as `[2, 1]`",
        ),
        (
            with(r#""team2": "Elm", "score": [1, 0.5]"#),
            "line 2, column 47: `0.5` has a score that is no whole number; expected whole ones, so double them all",
        ),
        (
            with(r#""team2": "Elm", "team2": "Oak""#),
            "line 2, column 43: `team2` is given twice; expected it once",
        ),
        (
            r#"{"standings": []}"#.to_owned(),
            "line 1, column 1: the file holds no match; expected a list of matches, not a table or a list of teams",
        ),
        (
            "2 1\nA\nB\nA vs B: 1 0\n".repeat(2),
            "line 5, column 1: the file holds several cases; expected one season (league-bounds answers many)",
        ),
    ] {
        assert_eq!(refusal(&text), message);
    }
}
