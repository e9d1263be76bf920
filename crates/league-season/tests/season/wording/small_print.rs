//! What every answer says that it rests on.

use league_season::league_bounds::Extreme;
use league_season::{Analysis, Chart, Deduction, Form, Report, Rules};

use super::{LAST_ROUND, assert_says, json, season};
use crate::read;

#[test]
fn a_guess_is_printed_in_every_form() {
    let season = read("Date,Home,Away,Score\n2024-05-04,Ash,Elm,1-0\n");
    let table = Analysis::new(&season).table();
    let forms = [
        table.to_text(),
        table.write(Form::Markdown),
        table.write(Form::Html),
        table.write(Form::Json),
        table.write(Form::Csv),
        table.to_svg(),
    ];
    for printed in forms {
        assert!(printed.contains("1 unplayed match"), "{printed}");
    }
}

#[test]
fn assumed_results_are_in_the_answer() {
    let mut season = season(LAST_ROUND, &[], "");
    assert!(
        !Analysis::new(&season)
            .table()
            .write(Form::Csv)
            .contains("assumed")
    );
    let mut rules = Rules::default();
    rules.assume = vec!["Ash vs Elm: 2 1".parse().unwrap()];
    rules.apply(&mut season).unwrap();
    for report in crate::outputs::reports(&Analysis::new(&season), "Oak") {
        let csv = report.write(Form::Csv);
        let (header, records) = csv.split_once('\n').unwrap();
        assert!(header.ends_with(",assumed"));
        assert!(records.lines().all(|it| it.ends_with(",Ash 2-1 Elm")));
    }
}

#[test]
fn a_shared_place_is_not_said_to_go_either_way() {
    let season = season("Home,Away,Score\nAsh,Elm,1-1\n", &[], "");
    let table = Analysis::new(&crate::under(season, "goal-difference,goals,shared")).table();
    assert_says(&table, &["the place is shared", "Sharing a place"]);
}

#[test]
fn every_answer_states_the_points_the_meetings_and_the_deductions() {
    let mut season = season(LAST_ROUND, &[], "");
    season.deduct(&Deduction::new("Yew", 2)).unwrap();
    let line = "Points 3-1-0; teams meet once; deductions: Yew -2.";
    for report in crate::outputs::reports(&Analysis::new(&season), "Oak") {
        for printed in [
            report.to_text(),
            report.write(Form::Markdown),
            report.write(Form::Html),
            report.write(Form::Csv),
        ] {
            assert!(printed.contains(line), "{printed}");
        }
        assert_eq!(json(&*report)["meetings"], 1);
    }
}

#[test]
fn a_table_of_points_alone_gives_no_record_and_no_meetings() {
    let (fixtures, points) = (b"Home,Away\nAsh,Elm\n", b"Team,Pts\nAsh,20\nElm,19\n");
    let (season, _) = Rules::default().load(fixtures, Some(points)).unwrap();
    let table = Analysis::new(&season).table();
    assert_says(&table, &["Team Pts Finish", "the schedule as listed"]);
    assert!(json(&table)["teams"][0]["won"].is_null());
}

#[test]
fn a_way_to_a_place_does_not_claim_to_hold_under_every_tie_break() {
    let season = season(LAST_ROUND, &["Up=1-2"], "");
    let analysis = Analysis::new(&season);
    let why = analysis.why("Oak", Some(2)).unwrap();
    let scenario = analysis.scenario("Oak", Extreme::Best).unwrap();
    for report in [&why as &dyn Report, &scenario] {
        assert_says(report, &["the tie-break must go that way too"]);
        assert!(!report.to_text().contains("however"));
    }
    assert_says(&analysis.table(), &["however level teams are parted"]);
}
