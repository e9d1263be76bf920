//! `.ics` calendars.

use crate::{assert_refused, days, read};

fn calendar(events: &[&str]) -> String {
    let event = |lines: &&str| {
        format!("BEGIN:VEVENT\nDTSTART;TZID=Europe/London:20250913T150000\n{lines}\nEND:VEVENT\n")
    };
    let events: String = events.iter().map(event).collect();
    format!("BEGIN:VCALENDAR\nVERSION:2.0\n{events}END:VCALENDAR\n")
}

#[test]
fn a_summary_is_read_like_a_line() {
    for (lines, want) in [
        ("SUMMARY:Ash 2-1 Elm", "2-1"),
        ("SUMMARY;LANGUAGE=en:Ash - Elm (2-1)", "2-1"),
        ("SUMMARY:⚽ Ash vs\n  Elm (Group A)", "Scheduled"),
        (
            "SUMMARY:Vale League: Ash v Elm\nBEGIN:VALARM\nSUMMARY:Soon\nEND:VALARM",
            "Scheduled",
        ),
        ("SUMMARY:Postponed: Ash v Elm", "Postponed"),
        ("SUMMARY:Ash v Elm\nSTATUS:CANCELLED", "Cancelled"),
        (
            "SUMMARY:Ash 1-0 Elm\nDESCRIPTION:Fog\\nMatch abandoned",
            "Abandoned",
        ),
    ] {
        let text = calendar(&[lines, "SUMMARY:Committee meeting"]);
        for text in [text.replace('\n', "\r\n"), text] {
            assert_eq!(read(&text), format!("Ash {want} Elm"), "{lines}");
            assert_eq!(days(&text), "2025-09-13");
        }
    }
}

#[test]
fn the_latest_revision_of_an_event_counts() {
    let events = [
        "UID:7\nSEQUENCE:2\nSUMMARY:Ash 2-1 Elm",
        "UID:7\nSUMMARY:Ash v Elm",
    ];
    assert_eq!(read(&calendar(&events)), "Ash 2-1 Elm");
    assert_eq!(read(&calendar(&[events[1], events[0]])), "Ash 2-1 Elm");
}

#[test]
fn an_event_that_may_hide_a_result_is_refused() {
    for (lines, words) in [
        (
            "SUMMARY:Elm beat Ash",
            "line 9, column 1: `Elm beat Ash` is not understood",
        ),
        (
            "SUMMARY:Elm v Ash\nDESCRIPTION:Result: 2-0",
            "not in its description",
        ),
        (
            "SUMMARY:Elm v Ash\nRRULE:FREQ=WEEKLY",
            "not one that repeats",
        ),
    ] {
        assert_refused(&calendar(&["SUMMARY:Ash 2-1 Elm", lines]), words);
    }
}

#[test]
fn a_part_of_a_season_is_refused() {
    let own = [
        "SUMMARY:Ash v Elm",
        "SUMMARY:Oak v Ash",
        "SUMMARY:Ash v Yew",
        "SUMMARY:Fir v Ash",
    ];
    assert_refused(&calendar(&own), "by `team: Ash`");
    assert_refused(
        &calendar(&own).replace("END:VCALENDAR", ""),
        "the rest of the calendar",
    );
}

#[test]
fn deep_nesting_is_refused() {
    assert_refused(&calendar(&[&"BEGIN:X\n".repeat(50_000)]), "at most 16");
    assert_refused(&calendar(&[&"BEG\n IN:X\n".repeat(5_000)]), "at most 16");
}

#[test]
fn an_event_is_its_latest_revision_and_each_occurrence_is_its_own() {
    let stamped =
        |stamp, summary| format!("UID:1\nDTSTAMP:2025091{stamp}T100000Z\nSUMMARY:{summary}");
    let revisions = [stamped(4, "Ash 2-1 Elm"), stamped(1, "Ash v Elm")];
    assert_eq!(
        read(&calendar(&[&revisions[0], &revisions[1]])),
        "Ash 2-1 Elm"
    );
    let cancelled = calendar(&[&revisions[1], "UID:1\nSEQUENCE:1\nSTATUS:CANCELLED"]);
    let two_calendars = cancelled + &calendar(&["SUMMARY:Elm v Ash"]);
    assert_eq!(read(&two_calendars), "Ash Cancelled Elm, Elm Scheduled Ash");
    let occurrences = [
        "UID:1\nRECURRENCE-ID:20250913T150000\nSUMMARY:Ash 2-1 Elm",
        "UID:1\nRECURRENCE-ID:20250920T150000\nSUMMARY:Elm 0-0 Ash",
    ];
    assert_eq!(read(&calendar(&occurrences)), "Ash 2-1 Elm, Elm 0-0 Ash");
}

#[test]
fn the_name_of_the_league_in_every_event_is_no_part_of_a_team() {
    let matches = ["Ash v Elm", "Oak v Yew", "Elm @ Oak", "Yew v Ash"];
    let want = "Ash Scheduled Elm, Oak Scheduled Yew, Oak Scheduled Elm, Yew Scheduled Ash";
    for form in ["SUMMARY:Vale League - {}", "SUMMARY:{} | Vale League"] {
        let events = matches.map(|it| form.replace("{}", it));
        assert_eq!(
            read(&calendar(&events.each_ref().map(String::as_str))),
            want
        );
    }
}
