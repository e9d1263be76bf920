//! Any JSON list of matches.

use jiff::civil::date;

use super::{games, listed, listed_after, published, summary};
use crate::invented::{after, football_data};
use crate::{assert_holds, notes, read, refusal};

#[test]
fn every_source_gives_the_same_season_and_dates() {
    for text in published::dated(&games()) {
        let mut season = read(&text);
        assert_eq!(notes(&season), "", "{text}");
        assert_holds(&season, &games());
        season.rewind(date(2023, 8, 14)).unwrap();
        assert_holds(&season, &after(games(), 6));
    }
}

#[test]
fn a_list_is_found_at_any_depth_and_in_any_wrapper() {
    let game =
        r#"{"home": {"name": "Ash"}, "away": {"name": "Elm"}, "score": {"home": 2, "away": 1}}"#;
    for text in [
        format!(r#"{{"data": {{"season": {{"weeks": [{{"n": 1, "games": [{game}]}}]}}}}}}"#),
        format!(r#"{{"games": {{"g17": {game}}}}}"#),
        format!(r#"{{"edges": [{{"node": {game}}}]}}"#),
        format!("{game}\n"),
        r#"[{"teams": ["Ash", "Elm"], "result": "2:1"}]"#.to_owned(),
        r#"[{"match": "Ash vs Elm", "score": [2, 1]}]"#.to_owned(),
    ] {
        assert_eq!(summary(&listed(&text)), "Ash 2-1 Elm", "{text}");
    }
    let lines = format!("{game}\n{}\n", game.replace("Elm", "Oak"));
    assert_eq!(summary(&listed(&lines)), "Ash 2-1 Elm, Ash 2-1 Oak");
}

#[test]
fn one_list_may_mix_schemas() {
    let text = r#"[{"team1": "Ash", "team2": "Elm", "score": {"ft": [2, 1]}},
        {"team1": {"name": "Elm"}, "team2": {"name": "Ash"}, "score": [0, 0]},
        {"team1": "Oak", "team2": "Ash", "score": "1-0"}, {"team1": "Ash", "team2": "Oak", "score": {}}]"#;
    assert_eq!(
        summary(&listed(text)),
        "Ash 2-1 Elm, Elm 0-0 Ash, Oak 1-0 Ash, Ash Scheduled Oak"
    );
}

#[test]
fn a_match_that_lacks_a_team_is_not_passed_over() {
    let text = r#"[{"home": "Ash", "away": "Elm"}, {"away": "Ash", "score": "1-0"}]"#;
    assert!(refusal(text).starts_with("line 1, column 34: expected the same fields"));
}

#[test]
fn extra_time_counts_and_kicks_do_not() {
    for (rest, score) in [
        (r#""score": {"ft": [1, 1], "et": [2, 1]}"#, "2-1"),
        (
            r#""score": {"ft": [1, 1], "et": [2, 2], "p": [4, 3]}"#,
            "2-2",
        ),
        (
            r#""score1": 1, "score2": 1, "score1et": 1, "score2et": 0"#,
            "2-1",
        ),
        (
            r#""score": {"winner": "HOME_TEAM", "duration": "PENALTY_SHOOTOUT", "fullTime": {"home": 7, "away": 6},
            "regularTime": {"home": 1, "away": 1}, "extraTime": {"home": 1, "away": 1}}"#,
            "2-2",
        ),
        (
            r#""score": {"duration": "PENALTY_SHOOTOUT", "fullTime": {"homeTeam": 4, "awayTeam": 3},
            "penalties": {"homeTeam": 4, "awayTeam": 3}}"#,
            "0-0",
        ),
        (
            r#""matchResults": [{"resultTypeID": 2, "pointsTeam1": 5, "pointsTeam2": 4},
            {"resultTypeID": 4, "pointsTeam1": 1, "pointsTeam2": 1},
            {"resultTypeID": 5, "pointsTeam1": 5, "pointsTeam2": 4}]"#,
            "1-1",
        ),
    ] {
        let season = listed(&format!(r#"[{{"team1": "Ash", "team2": "Elm", {rest}}}]"#));
        assert_eq!(
            (summary(&season), notes(&season)),
            (format!("Ash {score} Elm"), String::new())
        );
    }
}

#[test]
fn a_score_so_far_does_not_count_under_any_name_for_the_status() {
    for status in [
        r#""matchIsFinished": false"#,
        r#""fixture": {"status": {"short": "2H"}}"#,
        r#""status": {"type": "inprogress", "code": 7}"#,
        r#""status": {"started": true, "finished": false}"#,
        r#""status": {"finished": true, "cancelled": true}"#,
        r#""game_status": "Postponed""#,
    ] {
        let season = listed(&format!(
            r#"[{{"home": "Ash", "away": "Elm", "score": "1-0", {status}}}]"#
        ));
        assert_eq!(season.matches()[0].score, None, "{status}");
    }
}

#[test]
fn a_filtered_reply_is_refused_with_its_filter() {
    let filtered = |filters: &str| {
        football_data(&games(), ["home", "away"]).replacen('{', &format!("{{{filters},"), 1)
    };
    for (filters, quoted) in [
        (
            r#""filters": {"season": 2023, "matchday": "4"}"#,
            "matchday: 4",
        ),
        (
            r#""filters": {"status": ["SCHEDULED"]}"#,
            "status: SCHEDULED",
        ),
        (
            r#""parameters": {"from": "2023-08-01", "to": "2023-08-09"}"#,
            "from: 2023-08-01, to: 2023-08-09",
        ),
        (r#""parameters": {"team": "33"}"#, "team: 33"),
        (r#""paging": {"current": 1, "total": 3}"#, "paging: 3 pages"),
    ] {
        assert!(
            refusal(&filtered(filters)).contains(&format!("by `{quoted}`")),
            "{filters}"
        );
    }
    let whole =
        filtered(r#""filters": {"season": 2023, "status": ["FINISHED"], "matchday": null}"#);
    assert_holds(&read(&whole), &games());
}

#[test]
fn one_clubs_matches_are_no_season() {
    let mut games = games();
    games.retain(|it| it.home == "Ashmere" || it.away == "Ashmere");
    assert!(refusal(&published::fixturedownload(&games)).contains("by `team: Ashmere`"));
}

#[test]
fn the_matches_left_are_enough_beside_standings() {
    let text = r#"{"filters": {"status": ["SCHEDULED"]}, "matches": [{"homeTeam": "Ash", "awayTeam": "Elm"}]}"#;
    assert_eq!(
        summary(&listed_after("Team,Pts\nAsh,3\nElm,0", text).unwrap()),
        "Ash Scheduled Elm"
    );
}

#[test]
fn an_error_reply_is_quoted() {
    for text in [
        r#"{"message": "No more today.", "errorCode": 429}"#,
        r#"{"errors": {"requests": "No more today."}, "response": []}"#,
        r#"{"api": {"results": 0, "error": "No more today."}}"#,
    ] {
        assert!(
            refusal(text).contains("No more today.\"; expected"),
            "{text}"
        );
    }
}

#[test]
fn json_behind_a_comment_is_refused_as_json() {
    assert!(
        refusal("// saved\n{\"matches\": []}")
            .starts_with("line 1, column 1: this is not valid JSON")
    );
}
