//! The words for zones, results and teams in a single table.

use itertools::Itertools;
use jiff::civil::date;
use league_season::league_bounds::{Extreme, Outcome};
use league_season::{Analysis, Chart, Deduction, Form, Match, Report, Season, Verdict};

use super::{LAST_ROUND, assert_says, json, season, words_of};

#[test]
fn a_zone_s_name_is_never_part_of_a_sentence() {
    for (zone, team, said) in [
        ("Title=1", "Ash", "Ash are champions if they avoid defeat."),
        (
            "Title=1",
            "Elm",
            "Elm are out of the title race if they fail to win.",
        ),
        (
            "Qualify=1-2",
            "Oak",
            "Oak miss the top 2 (Qualify) if they fail to win.",
        ),
        ("Last 16=1-2", "Oak", "Oak are out if they fail to win."),
        (
            "Up=1-2",
            "Elm",
            "Elm are promoted if they avoid defeat. Elm are out of the title race if",
        ),
        (
            "Down=4",
            "Oak",
            "Oak stay up if they avoid defeat. Oak go down if they lose.",
        ),
        (
            "Eliminated=4",
            "Yew",
            "Yew go through if they win. Yew are out if they fail to win.",
        ),
        (
            "Wooden spoon=4",
            "Yew",
            "Yew avoid last place (Wooden spoon) if they win.",
        ),
    ] {
        let season = season(LAST_ROUND, &[zone], "");
        assert_says(&Analysis::new(&season).next(team, None).unwrap(), &[said]);
    }
}

#[test]
fn needs_says_what_each_team_must_do() {
    let season = season(LAST_ROUND, &["Down=4"], "");
    let said = [
        "To win the title (1st)",
        "Ash are sure of it if they avoid defeat in their last match.",
        "Elm are sure of it if they win their last match.",
        "To stay up (3rd or higher)",
    ];
    assert_says(&Analysis::new(&season).zone_needs().unwrap(), &said);
}

#[test]
fn a_scenario_asks_for_no_more_than_it_takes() {
    let text = "Home,Away,Score\nAsh,Oak,1-0\nAsh,Yew,0-0\nElm,Oak,0-0\nElm,Yew,0-0\nOak,Elm,\n";
    let season = season(text, &[], "");
    let report = Analysis::new(&crate::under(season, "shared"))
        .scenario("Ash", Extreme::Best)
        .unwrap();
    assert_says(&report, &["Elm fail to win at Oak"]);
    assert_eq!(
        report.matches[0].pick.allowed().iter().collect_vec(),
        [Outcome::Home, Outcome::Draw]
    );
    assert_eq!(json(&report)["matches"][0]["allowed"][1], "draw");
}

#[test]
fn a_table_says_what_parted_level_teams() {
    let text = "Home,Away,Score\nAsh,Elm,1-0\nElm,Oak,5-0\nAsh,Yew,0-0\nElm,Yew,0-0\n";
    for (tie_breaks, said, key) in [
        (
            "h2h-points",
            "On head-to-head points: Ash above Elm",
            "h2h-points",
        ),
        ("wins,goals", "On goals scored: Elm above Ash", "goals"),
        ("wins", "Level on every tie-break: Elm and Ash", "level"),
    ] {
        let season = season(text, &[], tie_breaks);
        let table = Analysis::new(&season).table();
        assert_says(&table, &[said]);
        assert!(words_of(&table).replace('\n', " ").contains(said));
        assert_eq!(json(&table)["teams"][1]["parted_by"], key);
        assert!(
            table
                .write(Form::Csv)
                .lines()
                .nth(2)
                .unwrap()
                .contains(&format!(",{key},"))
        );
    }
}

#[test]
fn a_chart_labels_what_each_team_plays_for() {
    let mut season = season(LAST_ROUND, &["Europe=1-2", "Down=4"], "");
    season.set_title("Vale League");
    let words = words_of(&Analysis::new(&season).table());
    assert_eq!(words.lines().nth(1), Some("Vale League"));
    for label in [
        "Sure of the top 2, chasing the title",
        "Safe, chasing the top 2",
        "At risk of relegation",
    ] {
        assert!(words.contains(label), "{words}");
    }
    let words = words_of(&Analysis::new(&season).history().unwrap());
    assert!(
        words.contains("Ash\n1–2\nSure of the top 2, 11 May"),
        "{words}"
    );
}

#[test]
fn a_dated_deduction_can_reopen_a_zone() {
    let mut season = season(&LAST_ROUND.replace("Ash,Elm,", "Ash,Elm,1-1"), &[], "");
    let champion = |season: &Season| {
        let history = Analysis::new(season).history().unwrap();
        let settled = history.runs[0].settled[0].unwrap();
        (
            history.runs[0].name.clone(),
            settled.verdict,
            settled.date.unwrap(),
        )
    };
    assert_eq!(
        champion(&season),
        ("Ash".into(), Verdict::Inside, date(2024, 5, 18))
    );
    season
        .deduct(&Deduction::new("Ash", 3).on(date(2024, 5, 20)))
        .unwrap();
    assert_eq!(
        champion(&season),
        ("Elm".into(), Verdict::Inside, date(2024, 5, 20))
    );
}

#[test]
fn a_wide_swing_is_told_as_an_exception() {
    // Ash are three points and ten goals clear of Elm, who don't play them again.
    let text = "Home,Away,Score\nAsh,Oak,11-0\nAsh,Yew,1-0\nElm,Oak,2-0\nAsh,Fir,\nElm,Yew,\n";
    let season = season(text, &[], "goal-difference,goals");
    let analysis = Analysis::new(&season);
    let next = analysis.next("Ash", None).unwrap();
    assert_says(
        &next,
        &[
            "Ash are champions if they avoid defeat.",
            "if they lose, barring a 10-goal swing to Elm.",
        ],
    );
    assert_says(
        &analysis.needs(1).unwrap(),
        &[
            "Ash make it, barring a 10-goal swing to Elm.",
            "Elm miss out, barring a 10-goal swing",
        ],
    );
}

#[test]
fn a_club_has_a_short_name_unless_another_would_share_it() {
    let whole = [
        "1. FC Ash 1909 (ENG)",
        "Elm FC",
        "Oak FC (SCO)",
        "AFC Oak (WAL)",
    ];
    let mut builder = Season::builder(whole).unwrap();
    builder.add_match(Match::new(0, 1)).unwrap();
    let table = Analysis::new(&builder.build()).table();
    assert_says(
        &table,
        &["= Ash 0", "= Elm 0", "Oak FC (SCO)", "AFC Oak (WAL)"],
    );
    for printed in [
        table.write(Form::Html),
        table.write(Form::Markdown),
        table.to_svg(),
    ] {
        assert!(!printed.contains("Elm FC"), "{printed}");
    }
    assert!(
        table.write(Form::Json).contains(whole[0]) && table.write(Form::Csv).contains(whole[0])
    );
}
