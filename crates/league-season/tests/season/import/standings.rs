//! Today's table, in every form that it is found in.

use itertools::Itertools;
use league_import::StartingTable;

use super::listed_after as from;

/// Each team's name, points and goal difference.
#[track_caller]
fn figures(table: &str) -> String {
    let league = from(table, "Ash 04 v Elm Town").unwrap().league();
    let teams = league
        .teams()
        .map(|it| format!("{} {} {:?}", it.name(), it.points(), it.goal_difference()));
    teams.sorted().join(", ")
}

pub const TABLES: [&str; 12] = [
    "Pos,Team,P,W,D,L,GF,GA,GD,Pts\n1,Ash 04,5,3,2,0,9,4,+5,11\n2,Elm Town,5,1,0,4,4,9,-5,3",
    "Vale League\n#\t\tPld\tGD\tPts\tForm\n1\tAsh 04 (C)\t5\t+5\t11\tWWD\n2\tElm Town (R)\t5\t−5\t3[a]\tLLW\nSource: us",
    "Pl.;Verein;Sp.;S;U;N;Tore;Pkt.\n1;Ash 04;5;3;2;0;9:4;11\n2;Elm Town;5;1;0;4;4:9;3",
    "Time,P,J,V,E,D,GP,GC,SG\nAsh 04,11,5,3,2,0,9,4,5\nElm Town,3,5,1,0,4,4,9,-5",
    "Squadra,Pt,G,V,N,P,GF,GS\nAsh 04,11,5,3,2,0,9,4\nElm Town,3,5,1,0,4,4,9",
    "Team,P,W,D,L,F,A,W,D,L,F,A,GD,Pts\nAsh 04,5,2,1,0,5,1,1,1,0,4,3,5,11\nElm Town,5,1,0,1,3,3,0,0,3,1,6,-5,3",
    "Pos Team P W D L +/- Pts Form\n1 Ash 04 5 3 2 0 +5 11 W W D\n2 Elm Town 5 1 0 4 -5 3 L L W",
    "Table 2025\n1. Ash 04   5 3 2 0  9  4  5 11\n2. Elm Town*  5 1 0 4  4  9 -5  3",
    "1\tAsh 04\t5\t3\t2\t0\t9-4\t11\n2\tElm Town\t5\t1\t0\t4\t4-9\t3",
    r#"{"standings": [{"type": "TOTAL", "group": null, "table": [
        {"team": {"name": "Ash 04"}, "playedGames": 5, "won": 3, "draw": 2, "lost": 0, "points": 11, "goalsFor": 9, "goalsAgainst": 4},
        {"team": {"name": "Elm Town"}, "playedGames": 5, "won": 1, "draw": 0, "lost": 4, "points": 3, "goalsFor": 4, "goalsAgainst": 9}]},
        {"type": "HOME", "table": [{"team": {"name": "Ash 04"}, "points": 7}]}]}"#,
    r#"{"response": [{"league": {"standings": [[
        {"team": {"name": "Ash 04"}, "points": 11, "goalsDiff": 5, "all": {"played": 5}, "home": {"played": 3}},
        {"team": {"name": "Elm Town"}, "points": 3, "goalsDiff": -5, "all": {"played": 5}}]]}}]}"#,
    r#"[{"teamName": "Ash 04", "points": 11, "goals": 9, "opponentGoals": 4, "matches": 5},
        {"teamName": "Elm Town", "points": 3, "goals": 4, "opponentGoals": 9, "matches": 5}]"#,
];

#[test]
fn every_form_gives_the_same_table() {
    for table in TABLES {
        assert_eq!(
            figures(table),
            "Ash 04 11 Some(5), Elm Town 3 Some(-5)",
            "{table}"
        );
    }
}

#[test]
fn what_a_table_lacks_stays_unknown() {
    assert_eq!(
        figures("Team,Points\nAsh 04,11\nElm Town,-3"),
        "Ash 04 11 None, Elm Town -3 None"
    );
}

#[test]
fn headings_part_the_groups() {
    for table in [
        "Group A\nTeam,P,Pts\nAsh,1,3\nElm,1,0\nGroup B\nTeam,P,Pts\nOak,1,1\nYew,1,1",
        "Group A P Pts\nAsh 1 3\nElm 1 0\nGroup B P Pts\nOak 1 1\nYew 1 1",
        "Group,Team,Pts\nA,Ash,3\nA,Elm,0\nB,Oak,1\nB,Yew,1",
    ] {
        let league = from(table, "Elm v Ash\nYew v Oak").unwrap().league();
        assert_eq!(
            league
                .groups()
                .iter()
                .map(|it| it.teams().len())
                .collect_vec(),
            [2, 2],
            "{table}"
        );
    }
}

#[test]
fn a_table_that_is_wrong_is_refused_where_it_is() {
    for (table, message) in [
        (
            TABLES[0].replace("1,0,4,4", "1,1,4,4"),
            "line 3, column 1: this team's figures don't add up; expected its wins",
        ),
        (
            TABLES[0].replace("-5", "-6"),
            "line 3, column 1: this team's figures don't add up; expected its goals",
        ),
        (
            TABLES[0].replace(",11", ",x"),
            "line 2, column 25: `x` is not a figure",
        ),
        (
            TABLES[0].replace("Elm Town", "Ash 04"),
            "line 3, column 1: `Ash 04` is given twice",
        ),
        (
            "Team P GD Pts\nAsh 5 2 11\nElm 5 3".to_owned(),
            "line 3, column 1: expected a team's name, and one figure",
        ),
        (
            "Ash 11 5 3 2 0\nElm 3 5 1 0 4".to_owned(),
            "line 1, column 1: this team's figures don't add up",
        ),
        (
            "Home,Away,Score\nAsh,Elm,1-0".to_owned(),
            "line 1, column 1: the file holds no table of standings",
        ),
        ("Ash v Elm 1-0\nElm v Ash 2-0".to_owned(), "line 1, column"),
    ] {
        let refusal = StartingTable::parse(&table).unwrap_err().to_string();
        assert!(refusal.starts_with(message), "{refusal}");
    }
}
