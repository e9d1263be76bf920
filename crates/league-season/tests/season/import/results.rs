//! Statuses, remarks, and what stands beside a score.

use league_season::{Season, Source};

use super::{listed, listed_by};
use crate::notes;

fn with(column: &str, score: &str, text: &str) -> Result<Season, String> {
    let sheet =
        format!("Home,Away,Score,{column}\nAsh,Ash Rovers,\"{score}\",{text}\nAsh Rovers,Ash,,");
    listed_by(&Source::new(), sheet.as_bytes())
}

/// The first match's score, or else its status.
#[track_caller]
fn result(column: &str, score: &str, text: &str) -> String {
    let season = with(column, score, text).unwrap();
    let Some(game) = season.matches().iter().find(|it| it.home == 0) else {
        return "no match".to_owned();
    };
    game.score
        .map_or(format!("{:?}", game.status), |it| it.to_string())
}

#[test]
fn a_remark_that_does_not_start_with_a_status_changes_nothing() {
    for remark in [
        "Free tickets awarded to Ash Rovers fans",
        "Man of the match awarded to Ash Rovers keeper",
        "Fireworks cancelled",
        "Match not abandoned",
        "Award for fair play",
        "Home fans' trip cancelled",
        "Postponed from May",
        "Abandoned; result stands",
    ] {
        assert_eq!(result("Notes", "1-0", remark), "1-0", "{remark}");
        assert_eq!(
            notes(&with("Notes", "1-0", remark).unwrap()),
            "",
            "{remark}"
        );
    }
}

#[test]
fn a_remark_that_starts_with_a_status_changes_the_result_with_a_note() {
    for (remark, want) in [
        ("Abandoned after 60 minutes", "Abandoned"),
        ("Postponed", "Postponed"),
        ("Game cancelled - frozen pitch", "Cancelled"),
        ("Match awarded to Ash Rovers", "0-3"),
        ("Awarded 3-0 to Ash Rovers on appeal", "0-3"),
        ("Forfeited by Ash", "0-3"),
        ("Double forfeit", "no match"),
    ] {
        assert_eq!(result("Notes", "1-0", remark), want, "{remark}");
        assert!(
            notes(&with("Notes", "1-0", remark).unwrap()).contains("went by a remark"),
            "{remark}"
        );
    }
}

#[test]
fn a_status_outranks_the_score_beside_it() {
    for (status, want) in [
        ("PST", "Postponed"),
        ("ABD", "Abandoned"),
        ("NS", "Scheduled"),
        ("Home Walkover", "3-0"),
        ("Away walk-over", "0-3"),
        ("Home forfeit", "0-3"),
        ("Walkover to Ash", "3-0"),
        ("Both teams forfeited", "no match"),
    ] {
        assert_eq!(result("status_short", "0-0", status), want, "{status}");
    }
    assert_eq!(result("Status", "A - W", ""), "0-3");
}

#[test]
fn a_remark_counts_in_a_column_of_any_name() {
    assert_eq!(result("Info", "0-0", "Postponed"), "Postponed");
    assert_eq!(result("Info", "0-0", "Fireworks cancelled"), "0-0");
}

#[test]
fn a_walkover_is_never_a_draw() {
    for (column, text) in [
        ("Status", "Walkover"),
        ("Status", "WO"),
        ("Notes", "Forfeit"),
    ] {
        let message = with(column, "0-0", text).map(drop).unwrap_err();
        assert!(
            message.contains(&format!("`{text}` beside a draw names no winner")),
            "{message}"
        );
    }
    assert!(
        notes(&with("Status", "1-1", "Awarded").unwrap()).contains("with a level score as drawn")
    );
}

#[test]
fn a_double_forfeit_gives_no_points_and_a_void_match_is_struck_out() {
    let league = with("Status", "0-0", "Double forfeit").unwrap().league();
    assert!(
        league
            .teams()
            .all(|team| (team.points(), team.remaining()) == (0, 1))
    );
    assert_eq!(with("Status", "2-0", "Void").unwrap().matches().len(), 1);
}

#[test]
fn kicks_in_a_score_cell_are_no_goals() {
    for (cell, want) in [
        ("1-1 (4-3 pens)", "1-1"),
        ("1-1 pens 4-3", "1-1"),
        ("4-2 pen. 2-2 a.e.t. (1-1, 0-1)", "2-2"),
        ("1-4 pen. 0-1 a.e.t. (0-1, 0-1)", "0-1"),
        ("5:3 i.E. (1:1)", "1-1"),
        ("1-0 (pens 4-2)", "1-0"),
        ("2-1 a.e.t. (1-1, 0-1)", "2-1"),
        ("5-4 on pens", "Scheduled"),
    ] {
        assert_eq!(result("Notes", cell, ""), want, "{cell}");
    }
    assert!(notes(&with("Notes", "5-4 on pens", "").unwrap()).contains("found no final score"));
}

#[test]
fn overtime_gets_a_note() {
    for (column, score, text) in [
        ("Notes", "5-4 OT", ""),
        ("Notes", "3-2 (SO)", ""),
        ("Status", "3-2", "Final/OT"),
        ("", "3-2", "OT"),
        ("Decided", "3-2", "SO"),
    ] {
        assert!(
            notes(&with(column, score, text).unwrap()).contains("marked OT or SO"),
            "{score} {text}"
        );
    }
}

#[test]
fn zeros_in_place_of_blanks_get_a_note() {
    let rows = "Elm,Oak,0-0\nOak,Elm,0-0\nAsh,Oak,0-0\nOak,Ash,0-0\nYew,Ash,0-0\nAsh,Yew,0-0\n";
    assert!(
        notes(&listed(&format!("Home,Away,Score\nAsh,Elm,1-0\n{rows}")))
            .contains("6 matches (lines 3, 4")
    );
}
