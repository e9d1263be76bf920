//! Every claim that is printed, read back from its words and held against brute force.
//!
//! `MORE_CASES=30 cargo test --release --test claims` tries 30 times as many leagues.

mod berths;
mod check;
mod league;
mod oracle;
mod reader;
mod results;
mod totals;

use fastrand::Rng;
use itertools::{Itertools, chain};
use league_season::league_bounds::Sport;
use league_season::{Analysis, Form, Question, Report, Round};

use check::BruteForce;
use league::{Shape, SmallLeague, name};
use oracle::Edge;
use reader::{End, PageReader, Statement, subjects};

/// An answer, which is shown if reading or checking it fails.
struct Shown(String);

impl Drop for Shown {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.0);
        }
    }
}

/// Checks the table, the preview of all teams, and every page about `teams`. Returns what the
/// previews say.
fn check(league: &SmallLeague, teams: &[usize]) -> Vec<Statement> {
    let (season, truth) = (league.season(), BruteForce::new(league));
    let analysis = Analysis::new(&season);
    let reader = |matches| PageReader { league, matches };
    let _league = Shown(format!("{league:?}"));
    let check_truth = |statements: &[Statement]| {
        for statement in statements {
            assert_eq!(truth.falsehood(statement), None, "{}", statement.text);
        }
    };

    for (row, ending) in analysis
        .table()
        .standings()
        .iter()
        .cartesian_product(truth.endings().collect_vec())
    {
        let places = ending.whole.places(season.team(&row.name).unwrap());
        let is_within = places
            .iter()
            .all(|place| row.bounds.within().contains(place));
        assert!(is_within, "{} can end in {places:?}", row.name);
    }

    let mut said = Vec::new();
    let pages = chain(
        [(None, None), (None, Some(1)), (None, Some(2))],
        teams.iter().map(|&team| (Some(team), None)),
    );
    for (team, place) in pages {
        let round = Round::Matches(league.round);
        let answer = analysis.answer(
            &Question::Preview {
                team: team.map(name),
                place,
                round,
            },
            Form::Markdown,
        );
        let text = Shown(answer.unwrap().text);
        let page = reader(&league.left[..league.round]).page(&text.0);
        check_truth(&page.statements);
        for statement in &page.statements {
            assert_eq!(truth.omission_from(statement), None, "{}", statement.text);
        }
        let whole = match (team, place, league.shape) {
            (_, Some(place), _) => (0..league.teams)
                .map(|team| (team, Edge::Top(place)))
                .collect(),
            (Some(team), ..) => edges(league).into_iter().map(|edge| (team, edge)).collect(),
            // A page about all teams and zones leaves out what is no news.
            (None, None, _) => Vec::new(),
        };
        for (team, edge) in whole {
            assert_eq!(
                truth.omission_on(&page, team, edge),
                None,
                "{}, {edge:?}",
                name(team)
            );
        }
        said.extend(page.statements);
    }

    let text = Shown(analysis.zone_needs().unwrap().write(Form::Markdown));
    check_truth(&reader(&league.left).needs(&text.0));
    for &team in teams {
        let why = analysis.why(&name(team), None).unwrap();
        let text = Shown(why.write(Form::Markdown).replace('\\', ""));
        let (settled, open) = text.0.split_once("## Not settled").unwrap_or((&text.0, ""));
        let settled = settled.lines().filter_map(|line| line.strip_prefix("## "));
        let verdicts = chain(
            settled,
            open.lines().filter_map(|line| line.strip_prefix("- ")),
        );
        let is_no_claim =
            |text: &&str| text.contains("may or may not") || text.starts_with("Whether ");
        let verdicts = verdicts.filter(|text| !is_no_claim(text)).map(subjects);
        let verdicts = verdicts.map(|(_, rest)| reader(&league.left).sentences(team, &rest));
        check_truth(&verdicts.collect_vec());

        if let Some(game) = league.left.iter().position(|sides| sides.contains(&team)) {
            let text = Shown(
                analysis
                    .next(&name(team), None)
                    .unwrap()
                    .write(Form::Markdown),
            );
            check_truth(&reader(&league.left[..=game]).page(&text.0).statements);
        }
    }
    said
}

fn edges(league: &SmallLeague) -> Vec<Edge> {
    match league.shape {
        Shape::OneTable => vec![
            Edge::Top(1),
            Edge::Top(2),
            Edge::Top(league.teams - league.relegated),
        ],
        Shape::Groups(_) => vec![Edge::Top(1), Edge::Through],
        Shape::Divisions => vec![Edge::TopSeed, Edge::Top(1), Edge::Through],
        Shape::Split => vec![Edge::Top(1), Edge::Top(3), Edge::TopAtSplit(2)],
    }
}

/// Checks so many leagues of each of `sports`.
fn check_random(sports: &[Sport], shape: Shape, leagues: u64) -> Vec<Statement> {
    let more = std::env::var("MORE_CASES").map_or(1, |times| times.parse().unwrap());
    let cases = sports.iter().cartesian_product(0..leagues * more);
    let said = cases.flat_map(|(&sport, seed)| {
        let random = &mut Rng::with_seed(seed << 8 | sport as u64);
        let league = SmallLeague::random(random, sport, shape);
        check(&league, &[random.usize(..league.teams)])
    });
    said.collect()
}

fn count(said: &[Statement], words: &str) -> usize {
    said.iter().filter(|it| it.text.contains(words)).count()
}

#[test]
fn all_is_true_and_whole_in_football() {
    let said = check_random(&[Sport::Football], Shape::OneTable, 70);
    let ends = said
        .iter()
        .flat_map(|it| &it.claims)
        .counts_by(|claim| claim.end);
    assert_eq!(
        ends.len(),
        [
            End::Side(true),
            End::Side(false),
            End::Tied,
            End::TiedAtBest
        ]
        .len()
    );
    for words in ["barring", "need ", "among other ways", "or more", "beat "] {
        assert!(count(&said, words) > 2, "{words}");
    }
}

#[test]
fn all_is_true_and_whole_in_every_other_sport() {
    assert!(check_random(&Sport::ALL[1..], Shape::OneTable, 10).len() > 500);
}

#[test]
fn all_is_true_and_whole_across_groups() {
    let said = check_random(&[Sport::Football; 1], Shape::Groups(4), 8);
    assert!(said.iter().any(|it| it.edge == Edge::Through));
    assert!(check_random(&Sport::ALL, Shape::Groups(3), 3).len() > 100);
}

#[test]
fn all_is_true_and_whole_with_wild_cards() {
    let sports = [Sport::AmericanFootball, Sport::Baseball, Sport::IceHockey];
    let said = check_random(&sports, Shape::Divisions, 8);
    for edge in [Edge::TopSeed, Edge::Top(1), Edge::Through] {
        assert!(said.iter().any(|it| it.edge == edge));
    }
}

#[test]
fn all_is_true_and_whole_before_a_split() {
    let sports = [Sport::Football, Sport::Basketball, Sport::IceHockey];
    let said = check_random(&sports, Shape::Split, 3);
    assert!(said.iter().any(|it| it.edge == Edge::TopAtSplit(2)));
}

#[test]
fn one_of_two_results_is_not_told_as_both() {
    let matches =
        "DF2-9 BC1-5 EA1-1 CD4-2 AF1-2 BE1-1 DA2-2 CE4-0 FB0-0 DE2-2 BA4-1 FC2-2 BD FE AC";
    let rule = "h2h-points,h2h-goal-difference,goal-difference,goals";
    check(&SmallLeague::written(Sport::Handball, rule, matches), &[1]);
}

#[test]
fn three_level_teams_pass_over_a_run_for_two_that_the_search_cuts_short() {
    let rule = "h2h-points,h2h-goal-difference,h2h-two-only,goal-difference";
    let matches = "AB1-0 CA1-0OT BC1-0 DA1-0OT BD1-0OT CD";
    let mut league = SmallLeague::written(Sport::IceHockey, rule, matches);
    league.relegated = 1;
    check(&league, &[2]);
}

#[test]
fn an_idle_leader_is_told_how_it_wins() {
    let matches = "AC1-0 BD0-1 AE1-0 DC0-1 AD1-1 BE1-0 BA1-0 CE0-1 DE CB";
    let said = check(
        &SmallLeague::written(Sport::Football, "open", matches),
        &[0],
    );
    assert!(count(&said, "B lose") > 0);
}

#[test]
fn a_wide_gap_to_the_opponent_is_told_as_the_margin_that_closes_it() {
    let mut league = SmallLeague::written(
        Sport::Football,
        "goal-difference,goals",
        "AB6-2 CD1-1 DB0-2 AC0-0 DA BC",
    );
    league.relegated = 1;
    let said = check(&league, &[3]);
    assert!(count(&said, "win by 4 or more") > 0);
    let mut between_opponents = said
        .iter()
        .filter(|it| it.team == 3)
        .flat_map(|it| &it.claims);
    assert!(between_opponents.all(|claim| claim.swing.is_none()));
}
