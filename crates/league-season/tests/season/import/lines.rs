//! Football.TXT, and pasted lines.

use itertools::Itertools;

use super::{listed, summary};
use crate::{notes, refusal};

fn dates(text: &str) -> String {
    listed(text)
        .matches()
        .iter()
        .map(|it| it.date.map_or("none".to_owned(), |it| it.to_string()))
        .join(" ")
}

#[test]
fn every_spelling_of_a_result_is_one_match() {
    for line in [
        "Ash 04 2-1 1899 Elm",
        "Ash 04 2 - 1 1899 Elm",
        "Ash 04\t2–1\t1899 Elm",
        "| Ash 04 | 2:1 | 1899 Elm |",
        "Ash 04 v 1899 Elm 2-1",
        "Ash 04 - 1899 Elm 2:1 (0:1)",
        "Ash 04 vs 1899 Elm: 2 1",
        "Ash 04 2-1 1899 Elm FT",
        "Ash 04 2-1 1899 Elm (aet)",
        "Ash 04 2-1 1899 Elm (HT 0-1)",
        "13:00 UTC-6  Ash 04  2-1 (1-0)  1899 Elm  @ Vale (East)",
        "Sat 6 Sep 2025 15:00 Ash 04 2-1 1899 Elm",
        "06/09/2025 - Ash 04 2-1 1899 Elm",
        "(7) Sat Sep/6 20.45  Ash 04  2-1 a.e.t. (1-1, 0-1)  1899 Elm  @ The Park, Vale",
        "06.09. @ The Park   Ash 04   2-1 1899 Elm",
    ] {
        assert_eq!(summary(&listed(line)), "Ash 04 2-1 1899 Elm", "{line}");
    }
}

#[test]
fn unplayed_matches_have_their_status() {
    for (line, status) in [
        ("Ash v Elm", "Scheduled"),
        ("Ash vs. Elm 15:00", "Scheduled"),
        ("Ash 15:00 Elm", "Scheduled"),
        ("Ash P-P Elm", "Postponed"),
        ("Ash P - P Elm", "Postponed"),
        ("Ash v Elm (postponed)", "Postponed"),
        ("Ash v Elm - postponed", "Postponed"),
        ("Ash v Elm   [cancelled]  @ The Park", "Cancelled"),
        ("Ash 1-0 Elm abandoned", "Abandoned"),
        ("Ash 1-0 Elm HT", "Live"),
    ] {
        assert_eq!(
            summary(&listed(line)),
            format!("Ash {status} Elm"),
            "{line}"
        );
    }
}

#[test]
fn a_title_shaped_like_a_match_is_skipped_with_a_note() {
    let season = listed(
        "Vale League - Results\nDivision 2 Round 1\nAsh 2 Elm 1\nElm - Ash\nAsh v Oak\nOak 0, Elm 3",
    );
    assert_eq!(
        summary(&season),
        "Ash 2-1 Elm, Elm Scheduled Ash, Ash Scheduled Oak, Oak 0-3 Elm"
    );
    assert!(
        notes(&season).contains("known teams (lines 1 and 2)"),
        "{}",
        notes(&season)
    );
}

#[test]
fn a_line_with_a_score_is_never_passed_over() {
    for line in [
        "Ash 2-1",
        "Ash 2-1 Elm   The Park",
        "Ash 2-1 Elm, Oak 0-0 Yew",
        "Ash v",
        "Cup\tAsh\t2-1\tElm",
    ] {
        let message = refusal(&format!("Oak 1-0 Yew\n{line}"));
        assert!(
            message.starts_with("line 2, column 1") && message.contains("is not understood"),
            "{line}: {message}"
        );
    }
}

#[test]
fn a_missing_year_comes_from_the_title_the_weekday_and_the_date_above() {
    let season = |days: [&str; 4]| {
        let matches = ["Ash 1-0 Elm", "Elm 1-0 Oak", "Oak 1-0 Ash", "Elm 1-0 Ash"];
        days.iter()
            .zip(matches)
            .map(|(day, game)| format!("[{day}]\n{game}\n"))
            .join("")
    };
    let titled = |days| dates(&format!("= Vale League 2019/20\n{}", season(days)));
    assert_eq!(
        titled(["Aug/10", "Apr/4", "Aug/17", "Jan/1"]),
        "2019-08-10 2019-08-17 2020-01-01 2020-04-04"
    );
    assert_eq!(
        titled(["Sat Aug/10", "Sat Mar/7", "Wed Jun/17", "Sun Jul/26"]),
        "2019-08-10 2020-03-07 2020-06-17 2020-07-26"
    );
    let pasted = season([
        "Samstag, 28. Dezember 2019",
        "4 January",
        "11 Jan",
        "Jan 18th",
    ]);
    assert_eq!(
        dates(&pasted),
        "2019-12-28 2020-01-04 2020-01-11 2020-01-18"
    );
    assert_eq!(dates("Sunday 7 September\nAsh 1-0 Elm"), "none");
}

pub const CUP: &str = "= Vale Cup 2024   # in the Vale

Group A  |  Ash   Elm Town
Group B  |  Oak   Yew

Matchday 1 | Fri Jun/14 - Tue Jun/18

▪ Matchday 1
(1) Fri Jun/14 21:00   Ash   5-1 (3-0)  Elm Town   @ The Park
       [Pippin 10' Russet 45+1' (pen.);
        Codlin 87' (o.g.)]
  Ash:   Pippin - Russet [Y], Costard –
         Bramley – Egremont
(2) Sat Jun/15 15:00   Oak   0-1  Yew   # a late goal

Final
(3) Sun Jun/23   Ash  4-2 pen. 1-1 a.e.t. (1-1, 0-1)  Yew
  Penalties:  1-0 Pippin, 1-1 Codlin,
              2-1 Russet
";

#[test]
fn football_txt_has_groups_scorers_and_line_ups() {
    let season = listed(CUP);
    assert_eq!(summary(&season), "Ash 5-1 Elm Town, Oak 0-1 Yew");
    assert_eq!(
        (season.title(), season.league().groups().len()),
        (Some("Vale Cup 2024"), 2)
    );
    assert!(!notes(&season).contains("skipped"), "{}", notes(&season));
}
