//! Building leagues, and the rules.

use league_bounds::{
    Answer, Extreme, League, LeagueError, RuleError, Score, Scoring, Solver, Ties,
};

#[test]
fn invalid_leagues_cannot_be_built() {
    assert_eq!(League::new(["Alone"]), Err(LeagueError::TeamCount));
    assert_eq!(
        League::new((0..).map(|team: u64| team.to_string())),
        Err(LeagueError::TeamCount)
    );
    assert_eq!(League::new(["Ash", " "]), Err(LeagueError::NameLength));
    assert_eq!(
        League::new(["Ash".to_owned(), "я".repeat(201)]),
        Err(LeagueError::NameLength)
    );
    assert_eq!(
        League::from_points([("Ash", 0), ("Elm", 0)], std::iter::repeat((0, 1))),
        Err(LeagueError::TooManyMatches)
    );
}

#[test]
fn a_refused_change_leaves_the_league_as_it_was() {
    let mut league = League::from_points([("Ash", 5), ("Elm", 0)], [(0, 1)]).unwrap();
    let before = league.clone();
    assert_eq!(league.add_fixture(0, 2), Err(LeagueError::UnknownIndex(2)));
    assert_eq!(
        league.add_result("Ash", 0, Score::new(1, 0)),
        Err(LeagueError::PlaysItself("Ash".into()))
    );
    assert_eq!(
        league.adjust("Ash", i64::MAX),
        Err(LeagueError::AdjustmentTooLarge)
    );
    assert_eq!(league, before);
}

#[test]
fn questions_that_make_no_sense_are_refused() {
    let league = League::from_points([("Ash", 5), ("Elm", 0)], [(0, 1)]).unwrap();
    let other = League::from_points([("Ash", 5), ("Elm", 0)], [(1, 0)]).unwrap();
    let (_, scenario) = Solver::new().scenario(league.team(0).unwrap(), Extreme::Best);
    assert_eq!(other.replay(&scenario), Err(LeagueError::ForeignScenario));
    assert_eq!(
        Solver::new().all_needs(&league, 3).unwrap_err().to_string(),
        "there is no place 3; expected 1 to 2"
    );
}

#[test]
fn rules_read_and_print() {
    for text in ["3-1-0", "2-1-0", "1-0--1"] {
        assert_eq!(text.parse::<Scoring>().unwrap().to_string(), text);
    }
    for text in ["", "3-1", "3-1-0-", "3-1-x", "3---1-0"] {
        assert_eq!(
            text.parse::<Scoring>(),
            Err(RuleError::NotScoring(text.into()))
        );
    }
    assert_eq!("1-3-0".parse::<Scoring>(), Err(RuleError::Unordered));
    assert_eq!("1001-1-0".parse::<Scoring>(), Err(RuleError::TooManyPoints));
    assert_eq!("Goal-Difference".parse(), Ok(Ties::GoalDifference));
}

/// Ash has finished on 3 points, which Elm reaches by beating Oak.
fn ash_waits_on_elm() -> League {
    let mut league = League::new(["Ash", "Elm", "Oak"]).unwrap();
    league
        .add_result("Ash", "Oak", Score::new(u32::MAX, 0))
        .unwrap();
    league.add_fixture("Elm", "Oak").unwrap();
    league
}

#[test]
fn a_finished_team_level_with_one_still_playing_can_be_passed() {
    let league = ash_waits_on_elm();
    let bounds = Solver::new()
        .ties(Ties::GoalDifference)
        .bounds(league.team("Ash").unwrap());
    assert_eq!(bounds.best(), Answer::Exact(1));
    assert_eq!(bounds.worst(), Answer::Exact(2));
}

#[test]
fn a_scenario_gives_the_least_score_that_shares_the_place() {
    let league = ash_waits_on_elm();
    let (place, scenario) = Solver::new()
        .ties(Ties::GoalDifference)
        .scenario(league.team("Elm").unwrap(), Extreme::Best);
    assert_eq!(place, Answer::Exact(1));
    assert_eq!(
        scenario
            .picks()
            .next()
            .unwrap()
            .score()
            .unwrap()
            .to_string(),
        "4294967295-0"
    );
}

#[test]
fn a_rival_that_can_win_by_any_margin_makes_a_total_exact() {
    let mut league = League::new(["Ash", "Elm", "Oak", "Yew"]).unwrap();
    league.add_result("Ash", "Oak", Score::new(9, 0)).unwrap();
    league.add_result("Elm", "Yew", Score::new(0, 0)).unwrap();
    league.add_fixture("Ash", "Yew").unwrap();
    league.add_fixture("Oak", "Elm").unwrap();
    let needs = Solver::new()
        .ties(Ties::GoalDifference)
        .needs(league.team("Ash").unwrap(), 1)
        .unwrap();
    assert_eq!(needs.certain(), Answer::Exact(Some(6)));
    let missed = league.replay(needs.missing_it().unwrap()).unwrap();
    let ash = missed.team("Ash").unwrap();
    assert_eq!((ash.points(), ash.place(Ties::GoalDifference)), (4, 2..=2));
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let fixtures = [(0, 1), (1, 2), (2, 0), (0, 1)]
        .into_iter()
        .cycle()
        .take(League::MAX_MATCHES);
    let points = [
        ("Ash", 0),
        ("Elm", 40_000_000),
        ("Oak", -70_000_000),
        ("Yew", League::MAX_ADJUSTMENT),
        ("Fir", 0),
    ];
    let mut league = League::from_points(points, fixtures).unwrap();
    league.set_scoring("1000-1--1000".parse().unwrap());
    let places: Vec<_> = Solver::new()
        .all_bounds(&league)
        .iter()
        .map(|bounds| bounds.exact().unwrap())
        .collect();
    assert_eq!(places, [(2, 5), (2, 5), (4, 5), (1, 1), (2, 4)]);
}

#[cfg(feature = "serde")]
#[test]
fn answers_serialize_and_rules_are_checked_on_the_way_in() {
    let league = ash_waits_on_elm();
    let solver = Solver::new().ties(Ties::GoalDifference);
    assert_eq!(
        serde_json::to_string(&solver.bounds(league.team("Ash").unwrap())).unwrap(),
        r#"{"best":{"exact":1},"worst":{"exact":2}}"#
    );
    assert_eq!(
        serde_json::from_str::<Scoring>(r#""3-1-0""#).unwrap(),
        Scoring::default()
    );
    assert!(serde_json::from_str::<Scoring>(r#""0-1-3""#).is_err());
}
