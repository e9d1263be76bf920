//! The answers agree with each other, and with plain counting.

use std::time::Duration;

use itertools::{Itertools, iproduct};
use jiff::ToSpan;
use jiff::civil::date;
use league_season::league_bounds::{Extreme, TieRule};
use league_season::{
    Analysis, Assumption, Deduction, Form, Note, Outlook, Report, Season, TeamResult, Zone,
};

use crate::invented::{self, after, typed};
use crate::read;

fn rules() -> [TieRule; 3] {
    ["open", "shared", "goal-difference,goals,shared"].map(|rule| rule.parse().unwrap())
}

/// Six teams with some matches left, three zones, a deduction and one of three scorings.
fn season(seed: u64, played: usize) -> Season {
    let mut season = read(&typed(&after(invented::season(6, 2, seed), played)));
    season.add_zone("Europe=2-3".parse().unwrap()).unwrap();
    season.add_zone("Down=5-6".parse().unwrap()).unwrap();
    season
        .deduct(&Deduction::new("Cold", seed as u32 % 5))
        .unwrap();
    season
        .set_scoring(
            ["3-1-0", "2-1-0", "3-2-1"][seed as usize % 3]
                .parse()
                .unwrap(),
        )
        .unwrap();
    season
}

#[test]
fn history_agrees_with_the_table_on_every_date() {
    let mut settled = 0;
    for (seed, ties) in iproduct!(0..12, rules()) {
        let mut season = season(seed, 29);
        let last = *season.matches().last().unwrap();
        let name = |team| season.league().team(team).unwrap().name().to_owned();
        let result = format!("{} vs {}: 2 1", name(last.home), name(last.away));
        if seed % 2 == 0 {
            season.assume(&result.parse().unwrap()).unwrap();
        }
        season.set_tie_rule(ties.clone());
        let history = Analysis::new(&season).history().unwrap();
        for (at, day) in history.runs[0]
            .steps
            .iter()
            .map(|step| step.date)
            .enumerate()
        {
            let mut then = season.clone();
            then.rewind(day.unwrap_or(date(2000, 1, 1))).unwrap();
            for row in Analysis::new(&then).table().standings() {
                let run = history
                    .runs
                    .iter()
                    .find(|run| run.name == row.name)
                    .unwrap();
                let step = run.steps[at];
                assert_eq!((step.bounds, step.place), (row.bounds, row.place));
                assert_eq!((step.points, step.played), (row.points, row.played));
                for (settlement, &verdict) in run.settled.iter().zip(row.verdicts.iter()) {
                    let by_then = settlement.filter(|it| it.date <= day);
                    let proved = verdict.is_settled().then_some(verdict);
                    assert_eq!(by_then.map(|settlement| settlement.verdict), proved);
                    settled += usize::from(by_then.is_some());
                }
            }
        }
    }
    assert!(settled > 1000, "{settled}");
}

#[test]
fn a_scenario_reaches_the_bound_and_its_table_adds_up() {
    for (seed, ties, extreme) in iproduct!(0..12, rules(), [Extreme::Best, Extreme::Worst]) {
        let mut season = season(seed, 22);
        season.set_tie_rule(ties.clone());
        let analysis = Analysis::new(&season);
        for row in analysis.table().standings() {
            let report = analysis.scenario(&row.name, extreme).unwrap();
            let bound = if extreme == Extreme::Best {
                row.bounds.best()
            } else {
                row.bounds.worst()
            };
            assert!((bound.low()..=bound.high()).contains(&report.reach.place));
            let is_own = |at: usize| {
                report.matches[at]
                    .fixture
                    .sides
                    .contains(&report.team.index)
            };
            assert!((0..8).is_sorted_by_key(|at| (!is_own(at), report.matches[at].fixture.date)));

            let league = season.league();
            let (scoring, mut points) = (
                league.scoring(),
                league.teams().map(|it| it.points()).collect_vec(),
            );
            for result in &report.matches {
                let [home, away] = scoring.points(result.pick.outcome());
                points[result.fixture.sides[0]] += home;
                points[result.fixture.sides[1]] += away;
            }
            for (at, finish) in report.table.iter().enumerate() {
                assert_eq!(finish.points, points[season.team(&finish.name).unwrap()]);
                assert_eq!(
                    finish.name == row.name && finish.place == report.reach.place,
                    finish.name == row.name
                );
                assert!(finish.place <= at + 1);
            }
            assert!(report.table.is_sorted_by_key(|it| -it.points));
        }
    }
}

#[test]
fn clinched_and_out_mean_the_same_in_needs_and_in_the_table() {
    for (seed, place) in iproduct!(0..12, 1..=6) {
        let season = season(seed, 23);
        let analysis = Analysis::new(&season);
        let (needs, table) = (analysis.needs(place).unwrap(), analysis.table());
        for (team, row) in needs.targets[0].teams.iter().zip(table.standings()) {
            let (best, worst) = row.bounds.exact().unwrap();
            assert_eq!(team.outlook == Outlook::Clinched, worst <= place);
            assert_eq!(team.outlook == Outlook::Out, best > place);
            assert_ne!(team.outlook, Outlook::Unproved);
        }
    }
    let season = season(0, 23);
    let needs = Analysis::new(&season).zone_needs().unwrap();
    assert_eq!(
        needs
            .targets
            .iter()
            .map(|target| target.cut.place())
            .collect_vec(),
        [1, 3, 4]
    );
}

#[test]
fn next_agrees_with_assuming_each_result() {
    let results = [
        (TeamResult::Win, [1, 0]),
        (TeamResult::Draw, [0, 0]),
        (TeamResult::Loss, [0, 1]),
    ];
    for (seed, team, (result, mut goals)) in iproduct!(0..6, invented::clubs(6), results) {
        let mut season = season(seed, 21);
        let next = Analysis::new(&season).next(&team, None).unwrap();
        let fixture = &next.fixture;
        assert!(fixture.date < Some(date(2023, 9, 30)));
        goals.rotate_left(usize::from(fixture.away == team));
        let text = format!(
            "{} vs {}: {}-{}",
            fixture.home, fixture.away, goals[0], goals[1]
        );
        season.assume(&text.parse().unwrap()).unwrap();
        let table = Analysis::new(&season).table();
        let (row, after) = (
            table.standings().iter().find(|it| it.name == team).unwrap(),
            &next
                .results
                .iter()
                .find(|branch| branch.result == result)
                .unwrap()
                .after,
        );
        assert_eq!(
            (after.points, after.bounds, &after.verdicts),
            (row.points, row.bounds, &row.verdicts)
        );
    }
}

#[test]
fn the_next_match_is_never_made_up() {
    let games = after(invented::season(4, 2, 1), 4);
    let next = |text: &str, against| Analysis::new(&read(text)).next("Ash", against);
    let results = typed(&games[..4]);
    assert!(
        next(&results, None)
            .unwrap_err()
            .to_string()
            .contains("it has still to play")
    );
    assert!(next(&results, Some("Dun")).is_ok());
    let undated = invented::sheet("Home,Away,Score", &games);
    assert_eq!(
        next(&undated, None).unwrap().note(),
        Some(&Note::NextByFileOrder)
    );
    let postponed = typed(&games).replacen(",\n", ",P-P\n", 2);
    assert_eq!(
        next(&postponed, None).unwrap().fixture.date,
        Some(date(2023, 8, 26))
    );
    let finished = typed(&invented::season(4, 2, 1));
    assert_eq!(
        next(&finished, None).unwrap_err().to_string(),
        "`Ashmere` has no match left"
    );
}

#[test]
fn slips_get_a_suggestion() {
    let mut season = read("Home,Away,Score\nAsh Town,Elm 04,1-0\nElm 04,Ash Town,\n");
    let mut assume = |text: &str| {
        season
            .assume(&text.parse().unwrap())
            .map_err(|it| it.to_string())
    };
    assert_eq!(
        assume("Elm vs Ash Twon: 1 0").unwrap_err(),
        "no team is called `Ash Twon`; did you mean `Ash Town`?"
    );
    assert_eq!(
        assume("ash v elm 04 2 1").unwrap_err(),
        "`Ash Town` vs `Elm 04` is not among the matches still to play; did you mean `Elm 04 vs Ash Town: 1 2`?"
    );
    assert_eq!(assume("Elm 04 vs Ash: 2:1"), Ok(()));
    assert_eq!(
        season.team(" ").unwrap_err().to_string(),
        "no team is called ` `; there are `Ash Town` and `Elm 04`"
    );
    assert_eq!(
        season
            .add_zone("Down=3".parse().unwrap())
            .unwrap_err()
            .to_string(),
        "the zone `Down` goes past the last of 2 places; did you mean `Down=2`?"
    );
    for (error, meant) in [
        ("Down 18-20".parse::<Zone>().unwrap_err(), "Down=18-20"),
        ("Top 4=4..1".parse::<Zone>().unwrap_err(), "Top 4=1-4"),
        ("Ash: 8".parse::<Deduction>().unwrap_err(), "Ash=8"),
        (
            "Ash - Elm 2-1".parse::<Assumption>().unwrap_err(),
            "Ash vs Elm: 2-1",
        ),
    ] {
        assert!(
            error
                .to_string()
                .ends_with(&format!("; did you mean `{meant}`?")),
            "{error}"
        );
    }
}

#[test]
fn a_stopped_history_has_every_figure_and_intervals_that_hold_the_truth() {
    // So many matches that the dates are searched in several batches.
    let mut games = invented::season(30, 4, 1);
    for (game, at) in games.iter_mut().zip(0..) {
        game.date = date(2023, 8, 1) + (at / 6).days();
    }
    let mut season = read(&typed(&games));
    season
        .deduct(&Deduction::new("Ashmere", 9).on(date(2024, 1, 1)))
        .unwrap();
    let history = Analysis::new(&season)
        .time_limit(Duration::ZERO)
        .history()
        .unwrap();
    for at in [1, 2, 200, 290] {
        let mut then = season.clone();
        then.rewind(history.runs[0].steps[at].date.unwrap())
            .unwrap();
        for row in Analysis::new(&then).table().standings() {
            let run = history.runs.iter().find(|it| it.name == row.name);
            let step = run.unwrap().steps[at];
            assert_eq!(
                (step.place, step.played, step.points),
                (row.place, row.played, row.points)
            );
            let (best, worst) = row.bounds.exact().unwrap();
            for (end, truth) in [(step.bounds.best(), best), (step.bounds.worst(), worst)] {
                assert!((end.low()..=end.high()).contains(&truth));
            }
        }
    }
}

#[test]
fn needs_answers_for_one_team() {
    let season = crate::made::season(4, &["AB10 CD10", "AC BD", "AD BC"]);
    let analysis = Analysis::new(&season);
    let (all, own) = (
        analysis.needs(1).unwrap(),
        analysis.team_needs("B", Some(1)).unwrap(),
    );
    let row = all.targets[0]
        .teams
        .iter()
        .find(|row| row.name == "B")
        .unwrap();
    let figures = |row: &league_season::TeamNeeds| {
        (
            row.name.clone(),
            row.totals.possible(),
            row.totals.certain(),
        )
    };
    assert_eq!(
        Vec::from_iter(own.targets[0].teams.iter().map(figures)),
        [figures(row)]
    );
}

#[test]
fn other_results_are_judged_by_the_best_zone_that_is_open() {
    let season = crate::made::season(4, &["AB10 CD10", "AC00 BD10", "AD BC"]);
    let season = crate::made::under("zone = 'Play-offs=2-3'", &season).unwrap();
    let text = Analysis::new(&season)
        .chances(Some("C"), 5000, 0)
        .unwrap()
        .to_text();
    assert!(
        text.contains("Title: the chance for C after other results"),
        "{text}"
    );
}

#[test]
fn a_result_with_no_score_blanks_no_goals() {
    let mut season = crate::made::season(3, &["AB31", "AC"]);
    season.assume(&"A vs C: home".parse().unwrap()).unwrap();
    let table = Analysis::new(&season).table();
    for shown in [
        table.to_text(),
        table.write(Form::Html),
        league_season::Chart::to_svg(&table),
    ] {
        assert!(
            shown.contains("+2‡") && shown.contains("‡ Without"),
            "{shown}"
        );
    }
    assert_eq!(table.standings()[0].goal_difference, None);
}

#[test]
fn a_control_character_in_a_name_reaches_no_chart() {
    let mut builder = league_season::Season::builder(["Ash\u{1b}", "Elm", "Oak", "Yew"]).unwrap();
    for (home, away) in [(0, 1), (2, 3)] {
        builder
            .add_match(league_season::Match::new(home, away))
            .unwrap();
    }
    let season = builder.build();
    let preview = Analysis::new(&season).preview(league_season::Round::Next, Some("Ash"), None);
    let svg = league_season::Chart::to_svg(preview.unwrap().grid().unwrap());
    assert!(svg.contains("<title>") && !svg.contains('\u{1b}'));
}
