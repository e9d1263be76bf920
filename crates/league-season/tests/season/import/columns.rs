//! Which field holds what: by name, by content, or as the user says.

use league_season::{Column, Rules};

use super::{listed, listed_by, summary};
use crate::{notes, refusal};

fn with_columns(text: &str, columns: &str) -> Result<String, String> {
    let columns = Vec::from_iter(columns.split(' '));
    listed_by(
        &Rules::new().with("column", &columns).unwrap(),
        text.as_bytes(),
    )
    .map(|it| summary(&it))
}

#[test]
fn what_a_column_holds_decides_between_likely_ones() {
    for text in [
        "home_team,away_team,home_goals,away_goals,home_score,away_score\nAsh,Elm,Pippin 20',Russet 61',2,1",
        "home_team,away_team,home_name,away_name,Score\n7,9,Ash,Elm,2-1",
        "Team 1,Team 2,FT,H,D,A\nAsh,Elm,2-1,1.5,3.2,6",
        "Home Team,Away Team,Home,Away\nAsh,Elm,2,1",
        "mandante,visitante,mandante_Placar,visitante_Placar\nAsh,Elm,2,1",
        "team_a,team_a_score,team_h,team_h_score\nElm,1,Ash,2",
        "Team A,Team B,Score A,Score B\nAsh,Elm,2,1",
        "| Home | Away | Score |\n|---|---|:-:|\n| Ash | Elm | 2-1 |",
        "Home,,Away,\nTeam,Goals,Team,Goals\nAsh,2,Elm,1",
        "homeTeam.name,awayTeam.name,score.fullTime.home,score.fullTime.away\nAsh,Elm,2,1",
    ] {
        assert_eq!(summary(&listed(text)), "Ash 2-1 Elm", "{text}");
    }
}

#[test]
fn a_country_that_changes_from_match_to_match_is_no_division() {
    let text = "Home,Away,Score,Country\nAsh,Elm,1-0,Ashland\nElm,Ash,2-0,Elmland\n";
    assert_eq!(listed(text).matches().len(), 2);
    assert!(refusal(&text.replace("Elm,Ash", "Oak,Yew")).contains("`Ashland` and `Elmland`"));
}

#[test]
fn fixtures_need_no_score_column() {
    let season = listed(
        "Date,Time,Pitch,Home,Away\n2024-03-05,19:45,2,Team A,Team B\n2024-03-12,19:45,1,Team B,Team A",
    );
    assert_eq!(
        (summary(&season).as_str(), notes(&season).as_str()),
        ("Team A Scheduled Team B, Team B Scheduled Team A", "")
    );
}

#[test]
fn a_score_is_no_team() {
    let message = refusal("Team,Pts,Home,Away\nAsh,30,7-3,3-7");
    assert_eq!(
        message,
        "line 2, column 8: expected a team's name, not a score"
    );
}

#[test]
fn an_unknown_layout_lists_what_it_has() {
    assert!(refusal("Title\nus,them,n\nAsh,Elm,2").contains("found `us`, `them` and `n`"));
    assert!(
        refusal(r#"{"games": [{"sides": {"us": "Ash", "them": "Elm"}}]}"#)
            .ends_with("found `sides.us` and `sides.them`")
    );
}

#[test]
fn the_user_may_name_columns_and_paths() {
    let nested =
        r#"[{"sides": [{"club": {"name": "Ash"}, "n": 2}, {"club": {"name": "Elm"}, "n": 1}]}]"#;
    for (text, columns) in [
        (
            "Title\nq,r,s,t\nElm,1,2,Ash",
            "home=t away=Q home-goals=s away_goals=r",
        ),
        (
            "Home,Away,x,y\nElm,Ash,1,2",
            "home=Away away=Home home-goals=y away-goals=x",
        ),
        (
            "us,Away,Score,Real\nAsh,Elm,0-0,2-1",
            "home=us score=Score score=Real",
        ),
        ("Side,Side,Score\nAsh,Elm,2-1", "home=Side away=Side"),
        ("Tie,Score\nAsh v Elm,2-1", "home=Tie away=Tie"),
        (
            nested,
            "home=sides.0.club away=sides.1.club.name home-goals=sides.0.n away-goals=sides.1.n",
        ),
    ] {
        assert_eq!(
            with_columns(text, columns).unwrap(),
            "Ash 2-1 Elm",
            "{columns}"
        );
    }
    let called_off = with_columns("Home,Away,Score,Why\nAsh,Elm,0-0,PST", "status=Why");
    assert_eq!(called_off.unwrap(), "Ash Postponed Elm");
}

#[test]
fn a_named_column_must_be_there() {
    for text in [
        "Home,Away,Score\nAsh,Elm,2-1",
        r#"[{"Home": "Ash", "Away": "Elm", "Score": "2-1"}]"#,
    ] {
        let message = with_columns(text, "date=When").unwrap_err();
        assert!(
            message
                .ends_with("no column or field is called `When`; found `Home`, `Away` and `Score`"),
            "{message}"
        );
    }
    assert!(
        with_columns("Home,Away,n\nAsh,Elm,2", "home-goals=n")
            .unwrap_err()
            .contains("away")
    );
    assert!(
        "venue=Ground"
            .parse::<Column>()
            .unwrap_err()
            .to_string()
            .contains("one of home, away, score")
    );
}

#[test]
fn country_codes_do_not_split_a_club() {
    let text = "Home,Score,Away\nAsh eng,1–0,es Elm\nElm es,2–0,eng Ash\n";
    assert_eq!(summary(&listed(text)), "Ash 1-0 Elm, Elm 2-0 Ash");
    assert_eq!(
        summary(&listed("Home,Score,Away\nAsh uy,1–0,py Ash")),
        "Ash (uy) 1-0 Ash (py)"
    );
}

#[test]
fn a_quoted_cell_may_hold_a_line_break() {
    let text =
        "Home,Away,Score,Notes\nAsh,Elm,2-0,\"Scorers:\nPippin, Russet, Codlin\"\nElm,Ash,0-1,";
    assert_eq!(summary(&listed(text)), "Ash 2-0 Elm, Elm 0-1 Ash");
    let stray = "Home,Away,Score,Notes\nAsh,Elm,2-0,\"wet\nElm,Ash,0-1,dry\"\n";
    assert!(refusal(stray).contains("this quote runs on"));
}

#[test]
fn headings_in_a_sheet_give_groups_and_dates() {
    let text = "Home,Away,Score\nGroup A\n5 March 2024\nAsh,Elm,1-0\nGroup B\nOak,Yew,1-1";
    let season = listed(text);
    assert_eq!(season.league().groups().len(), 2);
    assert_eq!(season.matches()[0].date.unwrap().to_string(), "2024-03-05");
}
