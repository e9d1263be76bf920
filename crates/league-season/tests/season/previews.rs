//! The words of `preview` and `why`, and which matches make a round.

use itertools::Itertools;
use league_season::league_bounds::{CutStatus, Record, Score, Solver};
use league_season::{
    Analysis, Chart, Form, Match, Question, Report, Round, Season, SeasonErrorKind, Status,
};
use serde_json::{Value, json};

use crate::made::{builder, may, season, under};
use crate::wording::assert_says;

const GOALS: &str = "tie-breaks = [\"goal-difference\", \"goals\"]\n";
const HEAD_TO_HEAD: &str = "tie-breaks = [\"h2h-points\", \"h2h-goal-difference\"]\n";

/// Teams on these points, with these rounds left.
fn table(points: &[i64], rounds: &[&str]) -> Season {
    let mut builder = builder(points.len() as u8, rounds);
    for (team, &points) in points.iter().enumerate() {
        builder.set_record(team, Record::new(points)).unwrap();
    }
    builder.build()
}

fn preview(season: &Season, team: Option<&str>, place: usize) -> league_season::Preview {
    Analysis::new(season)
        .preview(Round::Next, team, Some(place))
        .unwrap()
}

fn as_json(report: &dyn Report) -> Value {
    serde_json::from_str(&report.write(Form::Json)).unwrap()
}

#[test]
fn a_title_is_worded_from_the_team_s_own_result_on() {
    let season = table(&[20, 15, 0, 0], &["AC DB", "CA BD"]);
    let own = preview(&season, Some("A"), 1);
    assert_says(&own, &["A are champions if they win, or if B fail to win."]);
    let result = |game, results: &[&str]| json!({"match": game, "results": results});
    let json = as_json(&own);
    assert_eq!(
        json["sure"],
        json!({"any": [result(0, &["home"]), result(1, &["home", "draw"])]})
    );
    assert_eq!(
        (&json["out"], &json["sure_by_score"], &json["exact"]),
        (&json!(false), &Value::Null, &json!(true))
    );
    assert_says(
        &preview(&season, Some("B"), 1),
        &["B are out of the title race if they fail to win, or if A win."],
    );
    assert!(
        own.write(Form::Csv)
            .contains("A,1,0,false,open,\"they win, or B fail to win\",,")
    );
}

#[test]
fn a_long_condition_gives_a_short_way_and_stays_whole_in_the_data() {
    let season = table(&[10, 8, 8, 8, 8, 0, 0, 0, 0], &["BF CG DH EI"]);
    let words = "%); sure if B and C both fail to win, among other ways";
    assert_says(&preview(&season, None, 3), &[words]);
    let own = preview(&season, Some("A"), 3);
    assert_eq!(as_json(&own)["sure"]["at_least"], 2);
    assert!(
        own.write(Form::Csv)
            .contains("at least 2 of these happen: B fail to win; C fail to win; D")
    );
}

#[test]
fn a_line_with_no_way_doesn_t_say_that_it_has_some() {
    // After a defeat, no way to a place in so close a table is short enough to list.
    let points = [10, 9, 9, 9, 9, 8, 8, 8, 8, 8, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7];
    let all = preview(&table(&points, &["AK BL CM DN EO FP GQ HR IS JT"]), None, 9);
    assert_says(&all, &["it goes to tie-breaks; the ways are not listed"]);
    assert!(!all.to_text().contains("every"));
}

#[test]
fn a_wide_gap_is_an_exception_and_shapes_no_line() {
    // A and B both have 6 points, and A are 13 goals ahead.
    let season = under(GOALS, &season(4, &["AC90 BC10", "AD70 BD20", "CA DB"])).unwrap();
    let lines = [
        "Win Champions, barring a 13-goal swing to B",
        "Lose Champions if B lose, barring",
    ];
    assert_says(&preview(&season, None, 1), &lines);
    let level = under(
        GOALS,
        &crate::made::season(4, &["AC90 BC10", "AD70 DB20", "CA DB"]),
    )
    .unwrap();
    let why = Analysis::new(&level).why("A", Some(1)).unwrap();
    assert_says(
        &why,
        &["A are champions, barring a swing of 17 goals or more to a rival."],
    );
}

#[test]
fn a_team_that_may_end_level_on_everything_is_not_said_to_be_out() {
    let season = season(4, &["AB10 CD01", "AC01 BD01", "AD BC"]);
    let mut season = under(GOALS, &season).unwrap();
    season.add_zone("Last 16=1-2".parse().unwrap()).unwrap();
    let birch = preview(&season, Some("B"), 2);
    assert_says(
        &birch,
        &["Through if they win by 2 or more and A lose; otherwise goal difference at best"],
    );
    assert!(!birch.to_text().contains("otherwise out"));
}

#[test]
fn a_leader_s_safety_is_no_news_but_stays_in_the_data() {
    let mut season = table(&[9, 8, 7, 4], &["AB CD", "BC DA"]);
    season.add_zone("Relegation=4".parse().unwrap()).unwrap();
    let ask = |team| {
        Analysis::new(&season)
            .preview(Round::Next, team, None)
            .unwrap()
    };
    let (all, text) = (ask(None), ask(None).to_text());
    assert!(
        text.contains("C stay up if") && !text.contains("A stay up"),
        "{text}"
    );
    assert!(all.write(Form::Csv).contains("A,3,0,false,open,\"they "));
    assert_says(&ask(Some("A")), &["A stay up if"]);
}

#[test]
fn a_split_s_condition_is_said_once() {
    let mut season = table(&[30, 29, 28, 27], &["AC BD"]);
    season.set_split("1:2,2".parse().unwrap()).unwrap();
    season.add_zone("Europe=1-2".parse().unwrap()).unwrap();
    let text = Analysis::new(&season)
        .preview(Round::Next, Some("C"), None)
        .unwrap()
        .to_text();
    assert!(
        text.contains("Top 2 at the split") && text.matches("\n  C").count() == 1,
        "{text}"
    );
}

#[test]
fn two_matches_of_a_league_s_last_day_make_a_grid() {
    let season = season(6, &["AC30 BD10 EF00", "AD10 BE10 CF00", "AE BF CD"]);
    let svg = preview(&under(GOALS, &season).unwrap(), Some("B"), 1)
        .grid()
        .unwrap()
        .to_svg();
    assert!(
        ["A win by", "Win by 5+", "✓", "✗"]
            .iter()
            .all(|words| svg.contains(words)),
        "{svg}"
    );
}

#[test]
fn a_way_to_be_the_best_runner_up_has_the_scores_that_it_needs() {
    let mut builder = builder(6, &["AB10 DE10", "AC10 DF10", "BC EF"]);
    builder.add_group("One", 0..3).unwrap();
    builder.add_group("Two", 3..6).unwrap();
    let mut season = under(GOALS, &builder.build()).unwrap();
    season.assume(&"E vs F: home".parse().unwrap()).unwrap();
    season.add_zone("Through=1+1".parse().unwrap()).unwrap();
    let why = Analysis::new(&season).why("B", None).unwrap();
    let (place, solver) = (
        why.explanations.last().unwrap(),
        Solver::new().tie_rule(season.tie_rule().clone()),
    );
    let ended = season
        .league()
        .replay(place.reason.making_it.as_ref().unwrap())
        .unwrap();
    assert!(
        ["B", "E"]
            .iter()
            .all(|&team| ended.team(team).unwrap().goals().is_some())
    );
    assert_ne!(
        solver.all_statuses(&ended, place.cut).unwrap()[1],
        CutStatus::Out
    );
}

#[test]
fn teams_with_the_same_condition_share_a_sentence() {
    let season = table(&[20, 15, 15, 0, 0, 0], &["AD BE CF", "DA EB FC"]);
    let words = "B and C are each out of the title race if they fail to win, or if A win.";
    assert_says(&preview(&season, None, 1), &[words]);
}

#[test]
fn a_team_that_plays_twice_has_its_opponents_named() {
    let season = table(&[10, 15, 0, 0], &["AC", "DA"]);
    let both = Analysis::new(&season).preview(Round::Matches(2), Some("A"), Some(1));
    assert_says(
        &both.unwrap(),
        &["A are champions if they beat C and they beat D."],
    );
}

#[test]
fn a_round_that_settles_nothing_says_so() {
    let season = table(&[0; 4], &["AB CD", "AC BD", "AD BC"]);
    assert_says(
        &preview(&season, None, 1),
        &["Nothing can be settled in this round. Checked: Title."],
    );
}

#[test]
fn a_last_round_gives_the_margins_and_draws_them() {
    // If B beat A they are level on points, and the first match was 2-0.
    let season = season(4, &["AB20 CD00", "AC10 BC10 BD10 AD10", "BA CD"]);
    let title = preview(&under(HEAD_TO_HEAD, &season).unwrap(), Some("B"), 1);
    assert_says(
        &title,
        &["Win Champions if they win by 3 or more; otherwise it goes to"],
    );
    let by_score = title.stakes()[0].teams[0]
        .conditions
        .sure_by_score()
        .unwrap();
    let is_sure = |goals| by_score.holds(&[Score::new(goals, 1), Score::new(0, 0)]);
    assert_eq!([3, 4].map(is_sure), [false, true]);
    let svg = title.grid().unwrap().to_svg();
    // The other match changes nothing, and nor does a win by more than 3.
    assert!(
        ["Win by 3+", "Win by 2\n", "Lose\n"]
            .iter()
            .all(|label| svg.contains(label))
    );
    assert_eq!(
        ["1st", "1–2", "2nd"].map(|place| svg.matches(&format!("\n{place}\n")).count()),
        [3, 3, 9]
    );
    assert_says(
        &preview(&season, Some("A"), 1),
        &["Otherwise it goes to tie-breaks."],
    );
}

#[test]
fn a_round_stops_before_the_day_of_a_repeat_and_leaves_out_overdue_matches() {
    let mut builder = builder(6, &["EF", "AB10", "AC", "BD", "EF CB", "DA"]);
    let mut postponed = Match::new(3, 4);
    postponed.status = Status::Postponed;
    builder.add_match(postponed).unwrap();
    let season = builder.build();
    let days = |round| {
        let preview = Analysis::new(&season).preview(round, None, None).unwrap();
        preview
            .matches()
            .iter()
            .map(|it| it.date.map_or(0, |it| it.day()))
            .collect_vec()
    };
    assert_eq!(days(Round::Next), [3, 4]);
    assert_eq!(days(Round::Until(may(5))), [3, 4, 5, 5]);
    assert_eq!(days(Round::Matches(9)), [3, 4, 5, 5, 6, 1, 0]);
}

#[test]
fn matches_that_are_not_listed_make_no_round() {
    let mut builder = builder(4, &["AB10 CD10"]);
    for (home, away) in [(0, 2), (1, 3), (0, 3), (1, 2)] {
        let mut added = Match::new(home, away);
        added.status = Status::Added;
        builder.add_match(added).unwrap();
    }
    let season = builder.build();
    let ask = |round| Analysis::new(&season).preview(round, None, None);
    assert_says(
        &ask(Round::Next).unwrap(),
        &["No fixtures are listed to preview."],
    );
    assert!(matches!(
        ask(Round::Matches(2)).unwrap_err().kind(),
        SeasonErrorKind::RoundUnknown { left: 4, .. }
    ));
    assert_eq!(ask(Round::Matches(4)).unwrap().matches().len(), 4);
}

#[test]
fn a_reason_claims_no_more_than_it_shows() {
    let why = |season: &Season, team, place| Analysis::new(season).why(team, Some(place)).unwrap();
    let many = table(&[20, 19, 18, 17, 16, 15, 14, 9, 0], &["AB CD EF GI"]);
    let words = "At least 7 teams already have 14 or more. So I finish 8th or lower.";
    assert_says(&why(&many, "I", 7), &[words]);

    // C beat A, but are below them among the three.
    let level = season(3, &["AB30", "BC10", "CA10"]);
    let words = "A finished on 3 too, and are ahead on head-to-head goal difference among the teams on 3 points.";
    assert_says(
        &why(&under(HEAD_TO_HEAD, &level).unwrap(), "C", 1),
        &[words],
    );
}

#[test]
fn a_reason_can_be_checked_with_a_pencil() {
    let why = |points: &[i64], rounds: &[&str], team, place| {
        Analysis::new(&table(points, rounds))
            .why(team, Some(place))
            .unwrap()
    };
    let out = why(&[10, 9, 9, 6], &["BC AD"], "D", 2);
    assert_says(
        &out,
        &[
            "D can reach 9 points. A already have 10. B (9) and C (9) still play each other, so one of them ends above 9.",
        ],
    );
    let json = as_json(&out);
    assert_eq!(
        (&json["verdict"], &json["total"]),
        (&json!("out"), &json!(9))
    );
    assert_eq!(
        json["groups"][1],
        json!({"teams": ["B", "C"], "at_least": 1})
    );
    assert_says(
        &why(&[10, 6, 6, 6], &["BC", "CD", "DB"], "A", 3),
        &[
            "They need 12 more points between them to reach 10, and their meetings give out at most 9, so one of them ends below 10.",
        ],
    );
    assert_says(
        &why(&[9, 8, 0, 0], &["AC BD"], "B", 1),
        &[
            "B may or may not win the title.",
            "One way to win the title",
            "One way to miss out",
        ],
    );
}

#[test]
fn a_reason_names_the_tie_break_that_decides() {
    let season = under(HEAD_TO_HEAD, &season(3, &["AB10", "CB"])).unwrap();
    let why = Analysis::new(&season).why("B", Some(1)).unwrap();
    assert_says(
        &why,
        &["B can reach 3 points. A finished on 3 too, and are ahead on head-to-head points."],
    );
}

#[test]
fn a_zone_s_name_changes_no_heading_and_no_claim() {
    let text = |name: &str| {
        let mut season = table(&[9, 8, 7, 4], &["AB CD"]);
        season
            .add_zone(format!("{name}=1-3").parse().unwrap())
            .unwrap();
        let (team, place, round) = (None, None, Round::Next);
        let answer =
            Analysis::new(&season).answer(&Question::Preview { team, place, round }, Form::Text);
        answer.unwrap().text.replace(name, "NAME")
    };
    assert!(text("Top").contains("NAME (1st to 3rd)"));
    assert_eq!(text("Play for first place"), text("Top"));
}

#[test]
fn a_team_that_is_out_with_any_other_result_is_told_so() {
    let mut season = table(&[20, 20, 9, 7, 0, 0], &["DC AE BF"]);
    season.add_zone("Europe=1-3".parse().unwrap()).unwrap();
    let all = Analysis::new(&season).preview(Round::Next, None, None);
    let words = "D are sure of the top 3 if they win. Otherwise they miss the top 3.";
    assert_says(&all.unwrap(), &[words]);
}

#[test]
fn only_football_has_champions_unless_the_zone_is_named() {
    let season = season(2, &["AB30", "BA"]);
    let says = |keys: &str, words| {
        let season = under(&format!("tie-breaks = 'wins'\n{keys}"), &season).unwrap();
        assert_says(&preview(&season, Some("A"), 1), &[words]);
    };
    says("", "A are champions if");
    says("sport = 'baseball'", "A are sure of first place if");
    says("sport = 'baseball'\nzone = 'Title=1'", "A are champions if");
}
