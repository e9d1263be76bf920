//! The words for groups, splits and stages, whose places are not the final ones.

use jiff::civil::date;
use league_season::league_bounds::Extreme;
use league_season::{Analysis, Chart, Deduction, Form, Report, Rules, Season};

use super::{LAST_ROUND, assert_says, season, words_of};
use crate::invented::{self, after, typed};
use crate::read_with;

const CUP: &str = include_str!("../../../../../tests/examples/cup.csv");
const SPLIT: &str = include_str!("../../../../../tests/examples/split.csv");

#[test]
fn first_place_in_a_group_is_no_title() {
    let season = season(CUP, &["Last 8=1-2+2"], "goal-difference,goals");
    let analysis = Analysis::new(&season);
    for report in crate::outputs::reports(&analysis, "Kelmont") {
        let text = report.to_text().to_lowercase();
        assert!(
            text.contains("group c") && !text.contains("title") && !text.contains("champion"),
            "{text}"
        );
        assert!(
            report.write(Form::Json).contains("\"group\": \"Group C\"")
                && report.write(Form::Csv).contains(",Group C")
        );
    }
    assert_says(
        &analysis.table(),
        &[
            "Wins the group (1st)",
            "│Last 8",
            "and the best 2 placed 3rd",
        ],
    );
    assert!(!words_of(&analysis.table()).contains("itle"));
}

#[test]
fn other_groups_can_put_a_team_through() {
    // Oak end third on 3 points, and wait. No third in the other group can then pass 2.
    let text = "Date,Group,Home,Away,Score\n\
        2024-06-01,A,Ash,Elm,1-0\n2024-06-02,A,Elm,Oak,2-0\n2024-06-03,A,Oak,Ash,1-0\n\
        2024-06-01,B,Fir,Yew,1-0\n2024-06-02,B,Yew,Bay,2-0\n2024-06-04,B,Bay,Fir,0-0\n";
    let season = season(
        &text.replace(",A,", ",Group A,").replace(",B,", ",Group B,"),
        &["Through=1-2+1"],
        "goal-difference",
    );
    let analysis = Analysis::new(&season);
    assert_says(
        &analysis.table(),
        &["Oak go through without playing, on the results of 4 Jun 2024."],
    );
    assert_says(
        &analysis.history().unwrap(),
        &["4 Jun 2024 Oak Group A through without playing"],
    );
}

#[test]
fn before_a_split_the_answers_speak_of_it() {
    let mut season = read_with(SPLIT, split("10:4,2")).unwrap();
    let history = Analysis::new(&season).history().unwrap();
    for run in &history.runs {
        let (best, worst) = run.steps.last().unwrap().bounds.exact().unwrap();
        let mut ranges = run.steps.iter().map(|step| step.bounds.within());
        assert!(ranges.all(|range| range.contains(&best) && range.contains(&worst)));
    }
    season.rewind(date(2026, 5, 2)).unwrap();
    let analysis = Analysis::new(&season);
    let table = analysis.table();
    assert_says(
        &table,
        &["splits into groups of 4 and 2", "Top 4 at the split"],
    );
    assert!(!table.is_cut_short() && !history.is_cut_short());
    assert!(
        table
            .standings()
            .iter()
            .all(|row| row.at_split.unwrap().exact().is_some())
    );
    assert_says(
        &analysis.zone_needs().unwrap(),
        &["To finish 4th or higher at the split"],
    );
    assert_says(
        &analysis.scenario("Aldwick", Extreme::Best).unwrap(),
        &["as high as 1st at the split"],
    );
}

#[test]
fn a_final_range_that_hangs_on_the_split_is_marked_with_its_cause() {
    let games = after(invented::season(12, 3, 1), 180);
    let mut season = read_with(&typed(&games), split("33:6,6")).unwrap();
    for (club, points) in invented::clubs(12).iter().zip((0..).step_by(4)).skip(1) {
        season.deduct(&Deduction::new(club, points)).unwrap();
    }
    let table = Analysis::new(&season).table();
    assert_says(
        &table,
        &["† The range may be too wide, until the groups after the split"],
    );
    assert!(
        table.write(Form::Json).contains("\"cause\": \"split\"") && table.to_svg().contains('†')
    );
    assert!(!table.is_cut_short());
}

#[test]
fn a_stage_has_no_champion_and_nobody_is_relegated() {
    let mut stage = Season::builder(["Ash", "Yew", "Elm", "Oak"]).unwrap();
    for &game in season(LAST_ROUND, &[], "").matches() {
        stage.add_match(game).unwrap();
    }
    let mut season = crate::made::under("more-matches-follow = true", &stage.build()).unwrap();
    season.add_zone("Down=3-4".parse().unwrap()).unwrap();
    season.assume(&"Ash vs Elm: 1 0".parse().unwrap()).unwrap();
    let analysis = Analysis::new(&season);
    let texts = crate::outputs::reports(&analysis, "Oak").map(|report| report.to_text());
    for text in texts
        .into_iter()
        .chain([words_of(&analysis.table()).replace('\n', " ")])
    {
        let text = text.to_lowercase();
        assert!(text.contains("more matches follow"), "{text}");
        for word in ["title", "champion", "relegated", "go down", "stay up"] {
            assert!(!text.contains(word), "{text}");
        }
    }
}

#[test]
fn no_place_is_shared_at_a_split() {
    let text = "Home,Away,Score\nAsh,Elm,0-0\nOak,Yew,0-0\nAsh,Oak,0-0\nElm,Yew,0-0\n\
        Ash,Yew,0-0\nElm,Oak,\n";
    let season = read_with(text, split("3:2,2")).unwrap();
    let season = crate::under(season, "shared");
    let analysis = Analysis::new(&season);
    let table = analysis.table();
    let ash = table.standings().iter().find(|it| it.name == "Ash");
    assert_eq!(ash.unwrap().at_split.unwrap().exact(), Some((1, 4)));
    assert_says(&table, &["At the split, no place is shared"]);
    let worst = analysis.scenario("Ash", Extreme::Worst).unwrap();
    assert_eq!(worst.reach.bound.exact(), Some(4));
    assert_says(
        &analysis.zone_needs().unwrap(),
        &["This holds however level teams are parted."],
    );
}

fn split(at: &str) -> Rules {
    crate::with("split", at).overlay(crate::with("split-meetings", "1"))
}

#[test]
fn the_third_placed_teams_have_a_table() {
    let season = season(CUP, &["Last 8=1-2+2"], "goal-difference,goals");
    let table = Analysis::new(&season).table();
    assert_eq!(
        table.next_placed[0].teams,
        ["Isloria", "Corvale", "Farland"]
    );
    assert_says(&table, &["Third-placed teams (the best 2 qualify)"]);
    assert!(words_of(&table).contains("Third-placed teams"));
}

#[test]
fn two_zones_with_the_same_direct_places_ask_about_those_once() {
    let season = season(CUP, &["A=1-2+1", "B=1-2+2"], "goal-difference,goals");
    let team = season.league().team(0).unwrap().name().to_owned();
    let why = Analysis::new(&season).why(&team, None).unwrap();
    let cuts = why.explanations.iter().map(|it| it.cut);
    let direct = cuts.filter(|cut| (cut.place(), cut.extra()) == (2, 0));
    assert_eq!(direct.count(), 1);
}
