//! What the answers say, under each kind of zone, tie rule and competition.

mod small_print;
mod sports;
mod stages;
mod zones;

use itertools::Itertools;
use league_season::league_bounds::TieRule;
use league_season::{Chart, Form, Report, Season};
use serde_json::Value;

use crate::{meetings, read_with};

/// Ash have 6 points, Elm 4, Oak 1 and Yew none, with one round left.
const LAST_ROUND: &str = "Date,Home,Away,Score\n\
    2024-05-04,Ash,Yew,9-0\n2024-05-04,Elm,Oak,0-0\n2024-05-11,Oak,Ash,0-1\n2024-05-11,Yew,Elm,0-1\n\
    2024-05-18,Ash,Elm,\n2024-05-18,Oak,Yew,\n";

fn season(text: &str, zones: &[&str], tie_breaks: &str) -> Season {
    let mut season = read_with(text, meetings("listed")).unwrap();
    for zone in zones {
        season.add_zone(zone.parse().unwrap()).unwrap();
    }
    if !tie_breaks.is_empty() {
        season.set_tie_rule(tie_breaks.parse::<TieRule>().unwrap());
    }
    season
}

/// Checks for `phrases`, however the text is wrapped and padded.
#[track_caller]
pub fn assert_says(report: &dyn Report, phrases: &[&str]) {
    let text = report.to_text();
    let words = text.split_whitespace().join(" ");
    for phrase in phrases {
        assert!(words.contains(phrase), "no {phrase:?} in\n{text}");
    }
}

/// The text that a chart shows, a line for each piece.
fn words_of(chart: &dyn Chart) -> String {
    let svg = chart.to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let pieces = document.descendants().filter(|node| node.is_text());
    pieces
        .filter_map(|node| Some(node.text()?.trim()))
        .filter(|it| !it.is_empty())
        .join("\n")
}

fn json(report: &dyn Report) -> Value {
    report.write(Form::Json).parse().unwrap()
}
