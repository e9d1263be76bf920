//! Text, JSON, CSV and SVG.

use std::sync::Arc;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use league_season::league_bounds::Extreme;
use league_season::{Analysis, Chart, Deduction, Form, Report, Season};
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::invented::{self, after, openfootball, typed};
use crate::read;

pub fn reports(analysis: &Analysis<'_>, team: &str) -> [Box<dyn Report>; 5] {
    [
        Box::new(analysis.table()),
        Box::new(analysis.scenario(team, Extreme::Best).unwrap()),
        Box::new(analysis.zone_needs().unwrap()),
        Box::new(analysis.next(team, None).unwrap()),
        Box::new(analysis.history().unwrap()),
    ]
}

/// A season with one round left, whose first clubs have these names.
pub fn season_of(teams: usize, names: &[&str]) -> Season {
    let all = invented::season(teams, 1, 3);
    let mut text = openfootball(&after(all.clone(), all.len() - teams / 2));
    for (old, new) in invented::clubs(teams).iter().zip(names) {
        text = text.replace(&format!("\"{old}\""), &Value::from(*new).to_string());
    }
    read(&text)
}

fn records(report: &dyn Report) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_reader(report.write(Form::Csv).as_bytes())
        .deserialize()
        .try_collect()
        .unwrap()
}

#[test]
fn text_fits_80_columns_and_lines_up_in_any_script() {
    let long = "The Worshipful Company of Very Long Names Athletic and Social Club ".repeat(2);
    let names = [
        "東京ヴェルディ一九六九",
        "Дніпро",
        "Cafe\u{301} Rovers",
        &long,
    ];
    for (teams, ties) in iproduct!([4, 12, 20, 30], ["open", "goal-difference,goals,shared"]) {
        let mut season = season_of(teams, &names);
        season
            .add_zone(format!("{long}=2-3").parse().unwrap())
            .unwrap();
        season.deduct(&Deduction::new("東京", 100_000)).unwrap();
        let reports = reports(&Analysis::new(&crate::under(season, ties)), "Worshipful");
        for text in reports.iter().map(|report| report.to_text()) {
            assert!(text.lines().all(|line| line.width() <= 80), "{text}");
            let on_open_ties = ["however level teams", "leave teams level"];
            let tells = on_open_ties.iter().any(|words| text.contains(words));
            assert_eq!(tells, ties == "open");
        }
        let table = reports[0].to_text();
        let rows = table.lines().filter(|line| line.contains('●')).take(teams);
        assert!(rows.map(UnicodeWidthStr::width).all_equal(), "{table}");
    }
}

#[test]
fn names_stay_text() {
    let names = [
        "=SUM(A1)",
        "<script>&\"'</text>",
        "\x1B[31mRed\u{9B}\u{202E}\u{FFFF}",
        "@a,b; =1+1;-2",
    ];
    let mut season = season_of(4, &names);
    season.set_title(names[2]);
    season
        .add_zone(format!("{}=2", names[1]).parse().unwrap())
        .unwrap();
    let analysis = Analysis::new(&season);
    let charts = [
        analysis.table().to_svg(),
        analysis.history().unwrap().to_svg(),
    ];
    for svg in &charts {
        let document = roxmltree::Document::parse(svg).unwrap();
        assert!(
            document
                .descendants()
                .any(|node| node.text().map(str::trim) == Some(names[1]))
        );
        assert!(
            !document
                .descendants()
                .any(|node| node.has_tag_name("script"))
        );
    }
    let reports = reports(&analysis, "SUM");
    let printed = reports
        .iter()
        .flat_map(|it| [it.to_text(), it.write(Form::Json), it.write(Form::Csv)]);
    for output in printed.chain(charts) {
        assert!(
            !output.contains(|c| c != '\n' && contest_text::steers_terminal(c)),
            "{output}"
        );
    }
    for record in reports.iter().flat_map(|report| records(&**report)) {
        let mut cells = record.values().flat_map(|cell| cell.split(';'));
        assert!(!cells.any(|cell| cell.trim().starts_with(['=', '@'])));
    }
    let json: Value = reports[0].write(Form::Json).parse().unwrap();
    let found = json["teams"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["name"].as_str().unwrap());
    assert_eq!(
        found.sorted().collect_vec(),
        names.into_iter().sorted().collect_vec()
    );
}

#[test]
fn json_and_csv_carry_the_facts_of_the_table() {
    let mut season = read(&typed(&after(invented::season(6, 2, 1), 25)));
    season.deduct(&Deduction::new("Ash", 30)).unwrap();
    let table = Analysis::new(&season).table();
    let json: Value = table.write(Form::Json).parse().unwrap();
    assert_eq!(json["remaining"], 5);
    for (at, (row, record)) in table.standings().iter().zip(records(&table)).enumerate() {
        let (best, worst) = row.bounds.exact().unwrap();
        for (field, value) in [
            ("place", row.place as i64),
            ("played", row.played as i64),
            ("goal_difference", row.goal_difference.unwrap()),
            ("won", row.won.unwrap() as i64),
            ("goals_against", row.goals_against.unwrap() as i64),
            ("points", row.points),
            ("deduction", row.deduction),
            ("best", best as i64),
            ("worst", worst as i64),
        ] {
            assert_eq!(json["teams"][at][field], value);
            assert_eq!(record[field], value.to_string());
        }
        assert_eq!(json["teams"][at]["zones"]["Title"], record["Title=1"]);
    }
    assert!(table.standings()[5].points < 0);
}

#[test]
fn what_time_leaves_unproved_is_an_interval_that_holds_the_truth() {
    let season = read(&typed(&after(invented::season(20, 2, 1), 320)));
    let hurried = Analysis::new(&season)
        .time_limit(Duration::ZERO)
        .needs(10)
        .unwrap();
    assert!(hurried.is_cut_short());
    assert!(
        hurried.to_text().contains("? Not proved")
            && hurried.write(Form::Json).contains("_between")
    );
    let table = Analysis::new(&season).time_limit(Duration::ZERO).table();
    for (quick, exact) in table
        .standings()
        .iter()
        .zip(Analysis::new(&season).table().standings())
    {
        let (best, worst) = exact.bounds.exact().unwrap();
        assert!(quick.bounds.within().contains(&best) && quick.bounds.within().contains(&worst));
    }
}

#[test]
fn cancelling_gives_what_the_deadline_does() {
    let season = read(&typed(&after(invented::season(20, 2, 1), 320)));
    let cancelled = Analysis::new(&season).cancel_on(Arc::new(true.into()));
    let late = Analysis::new(&season).time_limit(Duration::ZERO);
    for (one, other) in reports(&cancelled, "Ashmere")
        .iter()
        .zip(reports(&late, "Ashmere"))
    {
        assert_eq!(one.write(Form::Json), other.write(Form::Json));
    }
    assert!(cancelled.needs(10).unwrap().is_cut_short());
}

const LEVEL: &str = "Date,Home,Away,Score\n2024-01-01,Ash,Elm,1-0\n2024-01-08,Elm,Ash,2-0\n";

#[test]
fn a_finished_season_has_no_race() {
    let season = read(LEVEL);
    let analysis = Analysis::new(&season);
    for text in [
        analysis.table().to_text(),
        analysis.history().unwrap().to_text(),
    ] {
        assert!(text.contains("Down to the tie-breaker: "), "{text}");
    }
}

#[test]
fn a_history_says_when_its_dates_are_moved() {
    let mut season = read(LEVEL);
    for is_moved in [false, true] {
        let history = Analysis::new(&season).history().unwrap();
        for printed in [history.to_text(), history.to_svg()] {
            assert_eq!(printed.contains("Deductions"), is_moved);
        }
        season.deduct(&Deduction::new("Ash", 1)).unwrap();
    }
}
