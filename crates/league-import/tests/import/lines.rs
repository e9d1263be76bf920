//! Football.TXT, and pasted lines.

use itertools::Itertools;
use league_import::Reader;

use crate::{assert_refused, days, read, rows};

#[test]
fn football_txt_in_each_of_its_layouts() {
    for (line, want) in [
        (
            "15.00  Ash 29 (EST) v Elm (SUD)  2-1 (1-0)",
            "Ash 29 (EST) 2-1 Elm (SUD)",
        ),
        (
            "Ash (EST)  2-1 (1-0)  1. FC Elm 04 (SUD)",
            "Ash (EST) 2-1 1. FC Elm 04 (SUD)",
        ),
        (
            "Ash (EST) v Elm (SUD)  4-4 pen. 0-1 a.e.t. (0-1, 0-1)",
            "Ash (EST) 0-1 Elm (SUD)",
        ),
        ("Ash v Elm (SUD)  0-3    [awarded]", "Ash 0-3 Elm (SUD)"),
        ("Ash v Elm (1919)  [cancelled]", "Ash Cancelled Elm (1919)"),
        ("Ash v Elm  1-1  [replay at The Park]", "Ash 1-1 Elm"),
        ("Ash  2-2 a.e.t., 5-3 pen.  Elm", "Ash 2-2 Elm"),
        (
            "Ash  1-1 Elm    (9-8 pen)    # no extra time",
            "Ash 1-1 Elm",
        ),
        (
            "July 2 20:00 @ The Park   Ash   2-1 Elm   (aet/gg)",
            "Ash 2-1 Elm",
        ),
        (
            "20:45 (21:45 EEST)   Ash  2-4 pen. 0-0 a.e.t. (0-0)  Elm  @ Vale",
            "Ash 0-0 Elm",
        ),
        ("17.09.2024 20.45 (Tu)  Ash   1-6  Elm", "Ash 1-6 Elm"),
        (
            "(35) Tu Nov/26 18:00   Ash  -  Elm   @ The Park, Vale (UTC-3)",
            "Ash Scheduled Elm",
        ),
        ("[Aug 3] Ash 2-1 Elm", "Ash 2-1 Elm"),
        ("Ash  5-4pen 3-3aet (1-1)  Elm", "Ash 3-3 Elm"),
        (
            "[So 8.12.]\n Ash 96   3:3 1. FC Elm",
            "Ash 96 3-3 1. FC Elm",
        ),
        ("Ash v Elm  -", "Ash Scheduled Elm"),
        ("Ash  ppd  Elm", "Ash Postponed Elm"),
        (
            "Ash v Elm  2-1\n  (Pippin 10', 45+1'pen;\n   Russet 3')\n  -; Codlin 9'\n__END__\nOak 1-0 Yew",
            "Ash 2-1 Elm",
        ),
    ] {
        assert_eq!(
            read(&format!("= Vale Cup 2024/25\n▪ Matchday 1\n{line}")),
            want,
            "{line}"
        );
    }
}

#[test]
fn football_txt_may_have_its_title_in_a_comment() {
    let text = "########\n# Vale Cup 2014\n\nGroup A |  Ash   Elm Town\n(2) Final | Sun Jul/13\n\nGroup A:\n(1) Thu Jun/12 17:00  Ash 3-1 (1-1) Elm Town";
    assert_eq!(
        (days(text).as_str(), &*rows(text)[0].stage),
        ("2014-06-12", "Group A")
    );
    assert_eq!(
        &*Reader::default().read(text).unwrap().title,
        "Vale Cup 2014"
    );
}

#[test]
fn headings_give_stages() {
    let text = "= Vale 2024/25\n== Qualifying\nRound 1\nAsh 1-0 Elm\n== Group\nMatchday 1\nAsh 1-0 Oak\n(9) Final | Sun Jul/13\nOak 1-0 Ash\n= Vale 2024/25, Relegation\nElm 1-0 Oak";
    let rows = rows(text);
    assert_eq!(
        rows.iter().map(|row| &row.stage).join("; "),
        "Qualifying; Group; Group, Final; Relegation"
    );
    assert!(rows.iter().all(|row| &*row.division == "Vale 2024/25"));
    assert_eq!(
        &*crate::rows("Ash 1-0 Elm\nLeague Cup\nAsh 2-0 Elm")[1].stage,
        "League Cup"
    );
}

#[test]
fn a_date_that_is_not_read_ends_the_one_above() {
    let text = "= Vale 2019/20\n[So 21.7.]\nAsh 1-0 Elm\nSat 27/7\nElm 1-0 Ash";
    assert_eq!(days(text), "2019-07-21 -");
}

#[test]
fn a_line_about_two_teams_is_never_passed_over() {
    for line in [
        "Elm beat Ash",
        "Elm @ Ash 2-1",
        "Elm 1-0 Ash (Pippin 45)",
        "Elm (1) 1-0 (0) Ash",
        "ELM TOWN beat ash in the final",
        "Elm [2] 2-1 Ash",
        "Elm v Ash [wet] 2-1",
        "Round 2 Elm 2-1 Ash   The Park",
        "Replay: Elm 2-1 Ash",
        "» Elm 2-1 Ash",
    ] {
        for title in ["Vale", "= Vale"] {
            assert_refused(&format!("{title}\nAsh 1-0 Elm\n{line}"), "line 3, column 1");
        }
    }
    assert_eq!(
        read("Ash 1-0 Elm\nAsh stay top\n# Elm beat Ash last year"),
        "Ash 1-0 Elm"
    );
}

#[test]
fn a_fixture_with_a_dash_is_not_taken_for_a_title() {
    assert_eq!(
        read("Fir - Box\nAsh 1-0 Elm"),
        "Fir Scheduled Box, Ash 1-0 Elm"
    );
    assert_eq!(read("Vale League - Results\nAsh 1-0 Elm"), "Ash 1-0 Elm");
    assert_refused(
        "Ash 1-0 Elm\nElm 1-0 Ash\nAsh v Elm\nFir - Box",
        "`Fir - Box` is not understood",
    );
}

#[test]
fn two_spaces_within_a_name_are_one() {
    let text = "Ash Town 1-0 Elm Park\nElm Park v Ash Town";
    assert_eq!(read(&text.replace(' ', "  ")), read(text));
    assert_eq!(read(&text.replacen(' ', "  ", 1)), read(text));
}
