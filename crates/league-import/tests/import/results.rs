//! Statuses, remarks, and what stands beside a score.

use league_import::Caveat;

use crate::{assert_refused, read, read_with, rows};

fn with(column: &str, score: &str, text: &str) -> String {
    format!("Home,Away,Score,{column}\nAsh,Elm,{score},\"{text}\"")
}

#[test]
fn a_clause_that_starts_by_calling_the_match_off_counts() {
    for (remark, want) in [
        ("Rain - postponed", "Postponed"),
        (
            "Floodlight failure - match abandoned; to be replayed",
            "Abandoned",
        ),
        ("Frozen pitch (called off)", "Postponed"),
        ("Abandoned. Awarded to Elm", "Away"),
        ("Spiel abgebrochen", "Abandoned"),
        ("Rained off", "Postponed"),
        ("Abandoned 85 mins, score to stand", "1-0"),
        ("Suspended: Rain", "Abandoned"),
        ("Rain/postponed", "Postponed"),
        ("To be replayed", "Abandoned"),
        ("Ineligible player; result annulled", "Void"),
        ("Ineligible player - points awarded to Elm", "Away"),
        ("Half-time raffle postponed", "1-0"),
        ("Rain - postponed from May", "1-0"),
        ("Fog: abandoned, result stands", "1-0"),
        ("Man of the match awarded to Elm's keeper", "1-0"),
        ("Evening (PST)", "1-0"),
    ] {
        for column in ["Notes", "Comment", ""] {
            assert_eq!(
                read(&with(column, "1-0", remark)),
                format!("Ash {want} Elm"),
                "{remark}"
            );
        }
    }
}

#[test]
fn an_award_has_no_score_that_the_file_does_not_give() {
    assert_eq!(read(&with("Status", "", "Home walkover")), "Ash Home Elm");

    assert_eq!(
        read(&with("Notes", "3-0", "Awarded 3-0, was 1-1")),
        "Ash 3-0 Elm"
    );
    assert_refused(
        &with("Notes", "1-1", "Awarded 0-3"),
        "`Awarded 0-3` goes against",
    );
    assert_refused(&with("Status", "", "Walkover"), "decided but has no score");
}

#[test]
fn a_winner_that_goes_against_the_score_is_refused() {
    assert_refused(&with("FTR", "1-0", "A"), "`A` goes against");
    assert_refused(&with("Winner", "1-0", "Elm"), "`Elm` goes against");
    assert_refused(&with("Result", "1-0", "L"), "`L` goes against");
    assert_eq!(read(&with("Winner", "1-1", "Elm")), "Ash 1-1 Elm");
    assert_refused("Home,Away,Winner\nAsh,Elm,Ash lost", "Ash lost");
    assert_eq!(read(&with("Result", "1-0", "2")), "Ash 1-0 Elm");
}

#[test]
fn a_finished_match_needs_its_result() {
    assert_refused(&with("Status", "", "Finished"), "decided but has no score");
    assert_refused(
        &with("Notes", "5-4 on pens", ""),
        "decided but has no score",
    );
}

#[test]
fn a_status_that_is_not_known_has_a_way_out() {
    let text = with("Status", "1-0", "Verified");
    assert_refused(&text, "`Verified` is no known status");
    assert_eq!(read_with(&text, "status=none"), "Ash 1-0 Elm");
    assert_refused(&with("Status", "1-0", "2nd period"), "no known status");
}

#[test]
fn a_remark_that_starts_otherwise_changes_nothing() {
    for remark in [
        "Free tickets awarded to Elm fans",
        "Fireworks cancelled",
        "Award for fair play",
        "Home fans' trip cancelled",
        "Postponed from May",
    ] {
        let row = rows(&with("Notes", "1-0", remark)).remove(0);
        assert_eq!((row.score, row.caveat), (Some([1, 0]), None), "{remark}");
    }
}

#[test]
fn a_remark_that_changes_the_result_is_told_of() {
    for (remark, want, caveat) in [
        (
            "Abandoned after 60 minutes",
            "Abandoned",
            Caveat::RemarkApplied,
        ),
        (
            "Game cancelled - frozen pitch",
            "Cancelled",
            Caveat::RemarkApplied,
        ),
        ("Double forfeit", "DoubleForfeit", Caveat::RemarkApplied),
        (
            "Match awarded to Ash Rovers",
            "Away",
            Caveat::AwardedWithoutScore,
        ),
        (
            "Awarded 3-0 to Ash Rovers on appeal",
            "Away",
            Caveat::AwardedWithoutScore,
        ),
        ("Forfeited by Ash", "Away", Caveat::AwardedWithoutScore),
    ] {
        let text = with("Notes", "1-0", remark).replace("Elm", "Ash Rovers");
        assert_eq!(read(&text), format!("Ash {want} Ash Rovers"), "{remark}");
        assert_eq!(rows(&text)[0].caveat, Some(caveat), "{remark}");
    }
}

#[test]
fn a_status_outranks_the_score_beside_it() {
    for (status, want) in [
        ("PST", "Postponed"),
        ("ABD", "Abandoned"),
        ("Suspended", "Abandoned"),
        ("NS", "Scheduled"),
        ("Void", "Void"),
        ("Awarded", "0-0"),
        ("Home Walkover", "Home"),
        ("Away walk-over", "Away"),
        ("Home forfeit", "Away"),
        ("Walkover to Ash", "Home"),
        ("Both teams forfeited", "DoubleForfeit"),
    ] {
        assert_eq!(
            read(&with("status_short", "0-0", status)),
            format!("Ash {want} Elm"),
            "{status}"
        );
    }
}

#[test]
fn a_walkover_is_never_a_draw() {
    for (column, text) in [
        ("Status", "Walkover"),
        ("Status", "WO"),
        ("Notes", "Forfeit"),
    ] {
        assert_refused(
            &with(column, "0-0", text),
            &format!("`{text}` beside a draw names no winner"),
        );
    }
}

fn with_score(cell: &str) -> String {
    format!("Home,Away,Score\nAsh,Elm,\"{}\"", cell.replace('"', "\"\""))
}

#[test]
fn every_spelling_gives_the_same_score() {
    for cell in [
        "2-1",
        "2:1",
        "2 – 1",
        "2 1",
        "2x1",
        "'2-1",
        "=\"2-1\"",
        "2-1 (0-1)",
        "(4) 2–1 (3)",
        "2-1 (HT 0-1)",
        "2-1*",
        "2-1 a.e.t. (1-1, 0-1)",
        "2-1 (pens 4-2)",
        "1-4 pen. 2-1 a.e.t. (2-1, 0-1)",
    ] {
        assert_eq!(read(&with_score(cell)), "Ash 2-1 Elm", "{cell}");
    }
}

#[test]
fn kicks_are_no_goals() {
    for cell in [
        "1-1 (4-3 pens)",
        "1-1 pens 4-3",
        "4-2 pen. 1-1 a.e.t. (0-0, 0-0)",
        "5:3 i.E. (1:1)",
    ] {
        assert_eq!(read(&with_score(cell)), "Ash 1-1 Elm", "{cell}");
    }
}

#[test]
fn a_score_cell_may_say_why_it_has_no_result() {
    for (cells, want) in [
        (&["", "-", "NA", "#N/A", "?-?", "v", "-:-"][..], "Scheduled"),
        (&["P - P", "abgesetzt"], "Postponed"),
        (&["1-0 (abd)"], "Abandoned"),
        (&["A - W"], "Away"),
        (
            &["1-0 HT", "1-0 (HT)", "1-0 67'", "1-0 (45+2’)", "1-0 live"],
            "Live",
        ),
    ] {
        for cell in cells {
            assert_eq!(read(&with_score(cell)), format!("Ash {want} Elm"), "{cell}");
        }
    }
}

#[test]
fn what_a_spreadsheet_made_of_a_score_is_refused() {
    for cell in [
        "02-Jan",
        "2 Jan",
        "Feb-00",
        "01/02/2024",
        "2024-02-01",
        "2-1-2024",
        "02:01",
        "2:01:00 AM",
        "45323",
        "2:01",
    ] {
        assert_refused(&with_score(cell), &format!("`{cell}` is a date or a time"));
    }
}

#[test]
fn other_text_is_no_score() {
    for cell in [
        "2",
        "2-",
        "2--1",
        "2 - 1 - 3",
        "-2-1",
        "H",
        "1-0 0-3",
        "1-0 / 3-1",
        "25-20 20-25 18-25",
        "2-1 or so",
        "####",
        "1000-0",
    ] {
        assert_refused(&with_score(cell), "line 2, column 9");
    }
    let with_goals = |cell| format!("Home,Away,HG,AG\nAsh,Elm,\"{cell}\",1");
    for cell in ["2.5", "2½"] {
        assert_refused(&with_goals(cell), "no whole number");
    }
    for cell in ["-2", "1,000", "two", "2-1"] {
        assert_refused(&with_goals(cell), "is not a number of goals");
    }
    assert_eq!(read(&with_goals("2.0")), "Ash 2-1 Elm");
}

#[test]
fn one_slip_in_a_long_column_of_letters_leaves_the_score_standing() {
    let rows = rows(&(with("FTR", "1-0", "A") + &"\nElm,Ash,1-0,H".repeat(99)));
    assert_eq!(
        (rows[0].score, &rows[0].caveat),
        (Some([1, 0]), &Some(Caveat::LetterDiffers))
    );
}

#[test]
fn a_remark_that_only_looks_like_a_phrase_is_in_doubt() {
    for (remark, topic) in [
        ("Postponed twice; played at Elm", "CalledOff"),
        ("Cancelled bus", "CalledOff"),
        ("Bus: cancelled", "CalledOff"),
        ("OT: no", "Overtime"),
        ("Awarded to Elm, later annulled", "Award"),
        ("Points to Elm", "Award"),
        ("Original match abandoned in May", "CalledOff"),
        ("Ring us if the game is postponed", "CalledOff"),
        ("Suspended: J Smith", "CalledOff"),
        ("The referee abandoned the match", "CalledOff"),
        ("Fog came down and the game was then abandoned", "CalledOff"),
        ("Match not abandoned", "CalledOff"),
        ("Result overturned", "Award"),
        ("No OT", "Overtime"),
        ("Elm deducted 3 points", "Deduction"),
    ] {
        let doubt = format!("text: {remark:?}, topic: {topic}, column: None");
        assert_refused(&with("Notes", "1-0", remark), &doubt);
    }
}

#[test]
fn a_phrase_in_a_column_for_something_else_is_in_doubt() {
    for phrase in ["Cancelled", "Ash forfeited", "In progress", "OT"] {
        assert_refused(&with("Bus", "1-0", phrase), r#"column: Some("Bus")"#);
    }
    for (column, cell) in [("Abandoned", "x"), ("Postponed", "✓"), ("Forfeit", "Ash")] {
        assert_refused(&with(column, "1-0", cell), "doubt");
    }
    let text = with("Bus", "1-0", "Cancelled");
    assert_eq!(read_with(&text, "notes=Bus"), "Ash Cancelled Elm");
    assert_eq!(read(&with("Bus", "", "Cancelled")), "Ash Scheduled Elm");
}

#[test]
fn a_team_that_gives_a_match_up_loses_it() {
    for (score, remark, want) in [
        ("0-0", "Elm forfeited", "Home"),
        ("1-0", "Ash forfeited", "Away"),
        ("", "Elm conceded", "Home"),
        ("1-0", "In progress", "Live"),
    ] {
        assert_eq!(
            read(&with("Notes", score, remark)),
            format!("Ash {want} Elm")
        );
    }
}

#[test]
fn a_remark_on_a_line_of_its_own_is_refused_beside_a_result() {
    for text in [
        "Ash 1-0 Elm\nPostponed:\nElm 0-0 Ash",
        "Home,Away,Score\nAsh,Elm,1-0\nPOSTPONED,,\nElm,Ash,0-0",
        "Home,Away,Score\nAsh,Elm,1-0\nMatch abandoned after an hour\nElm,Ash,",
    ] {
        assert_refused(text, "in the row of each match");
    }
    assert_eq!(
        read("Ash 1-0 Elm\nPostponed:\nElm v Ash"),
        "Ash 1-0 Elm, Elm Scheduled Ash"
    );
}

#[test]
fn a_time_to_start_is_no_score_unless_scores_have_colons() {
    let text = "Home,Score,Away\nAsh,25-22,Elm\nElm,20:30,Ash";
    assert_eq!(read(text), "Ash 25-22 Elm, Elm Scheduled Ash");
    assert_refused(&text.replace('-', ":"), "`20:30` is a date or a time");
    assert_refused(&with_score("W 2-1"), "is not a score");
    assert_refused("Ash - Elm 22:30\nElm - Oak 31:22", "may be either");
}

#[test]
fn a_remark_may_name_a_cup() {
    for (column, remark, stage) in [
        ("Type", "Cup", "Cup"),
        ("Notes", "Friendly", "Friendly"),
        ("Notes", "Tired after the cup", ""),
    ] {
        assert_eq!(&*rows(&with(column, "1-0", remark))[0].stage, stage);
    }
}
