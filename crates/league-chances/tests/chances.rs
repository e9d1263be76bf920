//! Forecasts against exact enumeration, and simulated orders against real ones.

use itertools::{Itertools, izip};
use league_bounds::{
    Completion, Cut, CutStatus, League, Outcome, Record, Score, Solver, Sport, TieRule,
};
use league_chances::{Model, Simulation, Venue};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const RULES: [&str; 6] = [
    "open",
    "goal-difference,goals,shared",
    "h2h-points,h2h-goal-difference,h2h-goals,h2h-again,goal-difference",
    "wins,away-goals,h2h-points",
    "goal-difference,opponents-points,opponents-goals",
    "rounding,before-split,goal-difference",
];

fn named(teams: usize) -> League {
    League::new((0..teams).map(|team| format!("T{team}"))).unwrap()
}

/// Every pair meets once, and all but the last `left` matches have a random score.
fn round_robin(teams: usize, left: usize, random: &mut Xoshiro256PlusPlus) -> League {
    let mut league = named(teams);
    let pairs = (0..teams)
        .tuple_combinations()
        .sorted_by_cached_key(|_| random.random::<u32>());
    for (to_come, (home, away)) in pairs.enumerate().rev() {
        let id = league.add_fixture(home, away).unwrap();
        if to_come >= left {
            let score = Score::new(random.random_range(0..3), random.random_range(0..3));
            league.set_score(id, score).unwrap();
        }
    }
    league
}

fn seeded(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

#[test]
fn fixed_strengths_give_the_chances_of_exact_enumeration() {
    let (league, runs) = (round_robin(4, 2, &mut seeded(3)), 40_000);
    let rule: TieRule = "h2h-points,goal-difference,goals,shared".parse().unwrap();
    let model = Model::fixed(&league, |team| [0.4, -0.3, 0.1, 0.0][team], 0.2);
    let results = league.fixture_ids().map(|id| {
        let results = model
            .results(league[id].home(), league[id].away())
            .into_iter();
        results
            .filter(|result| result.2 > 1e-6)
            .map(move |(score, _, chance)| (id, score, chance))
    });
    let (mut places, mut points) = ([[0.0; 4]; 4], [0.0; 4]);
    for ending in results.multi_cartesian_product() {
        let (mut ended, chance) = (
            league.clone(),
            ending.iter().map(|result| result.2).product::<f64>(),
        );
        ending
            .iter()
            .for_each(|&(id, score, _)| ended.set_score(id, score).unwrap());
        for team in ended.teams() {
            places[team.index()][team.place(&rule).start() - 1] += chance;
            points[team.index()] += chance * team.points() as f64;
        }
    }
    let forecast = Simulation::new(&league, &rule)
        .model(model)
        .runs(runs)
        .run();
    assert!(
        places
            .as_flattened()
            .iter()
            .filter(|&&chance| chance > 0.05)
            .count()
            > 6
    );
    for team in 0..4 {
        for (found, exact) in izip!(forecast.team(team).places(), places[team]) {
            let error = (exact * (1.0 - exact) / runs as f64).sqrt();
            assert!(
                (found - exact).abs() <= 4.0 * error + 0.001,
                "{found} {exact}"
            );
        }
        assert!((forecast.team(team).expected_points() - points[team]).abs() < 0.04);
    }
}

/// Plays `league` once, and gives the season with the matches that were played in it.
fn play<'a>(
    league: &'a League,
    rule: &'a TieRule,
    random: &mut Xoshiro256PlusPlus,
) -> (Completion<'a>, Vec<(usize, usize, Score)>) {
    let scores = (0..3)
        .cartesian_product(0..3)
        .map(|(home, away)| Score::new(home, away))
        .collect_vec();
    let mut season = Completion::new(
        league,
        rule,
        scores.iter().map(|&score| (score, score.outcome())),
    );
    let mut played = Vec::new();
    // The first play must leave nothing behind.
    for _ in 0..2 {
        played.clear();
        let lots = league.teams().map(|_| random.random()).collect_vec();
        season.play(&lots, |home, away| {
            let index = random.random_range(0..scores.len());
            played.push((home, away, scores[index]));
            index
        });
    }
    (season, played)
}

fn with_results(mut league: League, results: &[(usize, usize, Score)]) -> League {
    for &(home, away, score) in results {
        league.add_result(home, away, score).unwrap();
    }
    league
}

#[track_caller]
fn assert_same_table(season: &Completion, real: &League, rule: &TieRule) {
    for team in real.teams() {
        assert_eq!(season.points(team.index()), team.points());
        assert!(
            team.place(rule).contains(&season.place(team.index())),
            "{rule}: {real:?}"
        );
    }
    assert!(
        rule.shares_places()
            || !real.groups().is_empty()
            || (0..real.teams().len())
                .map(|team| season.place(team))
                .all_unique()
    );
}

#[test]
fn a_simulated_season_is_ordered_as_a_real_one() {
    for (seed, text) in (0..150).cartesian_product(RULES) {
        let (random, mut rule) = (&mut seeded(seed), text.parse::<TieRule>().unwrap());
        if seed % 3 == 0 && !rule.shares_places() {
            rule = rule.play_off(2).unwrap();
        }
        let mut league = round_robin(6, 7, random);
        league.adjust(0, -1).unwrap();
        let (season, played) = play(&league, &rule, random);
        assert_same_table(&season, &with_results(league.clone(), &played), &rule);
    }
}

#[test]
fn a_split_is_made_and_played_as_a_real_one() {
    for (seed, text) in (0..100).cartesian_product(RULES) {
        let (random, rule) = (&mut seeded(seed), text.parse::<TieRule>().unwrap());
        let mut league = round_robin(6, 5, random);
        let split = "5:3,3".parse::<league_bounds::Split>().unwrap();
        league
            .set_split(split.with_carry(&["half-up".parse().unwrap()]).unwrap())
            .unwrap();
        let (season, played) = play(&league, &rule, random);
        let at_split = with_results(league.clone(), &played[..5]);
        if at_split
            .teams()
            .any(|team| team.place(&rule.at_split()).count() > 1)
        {
            continue;
        }
        let (upper, lower) = (0..6).partition(|&team| season.place(team) <= 3);
        let real = at_split
            .after_split(&[("Upper", upper), ("Lower", lower)], &rule)
            .unwrap();
        assert_eq!(played.len(), 5 + 6);
        assert_same_table(&season, &with_results(real, &played[5..]), &rule);
    }
}

#[test]
fn the_best_across_groups_are_those_that_the_solver_finds() {
    let (rule, cut) = (RULES[2].parse().unwrap(), Cut::top(1).and_best(2));
    let mut league = named(9);
    for first in [0, 3, 6] {
        league
            .add_group(format!("G{first}"), first..first + 3)
            .unwrap();
        for (home, away) in (first..first + 3).tuple_combinations() {
            league.add_fixture(home, away).unwrap();
        }
    }
    for seed in 0..200 {
        let ((season, played), mut made) = (play(&league, &rule, &mut seeded(seed)), Vec::new());
        season.mark(cut, &mut made);
        assert_eq!(made.iter().filter(|&&made| made).count(), 5);
        let solver = Solver::new().tie_rule(rule.clone());
        let statuses = solver
            .all_statuses(&with_results(league.clone(), &played), cut)
            .unwrap();
        for (made, status) in izip!(made, statuses) {
            assert_ne!(
                status,
                if made {
                    CutStatus::Out
                } else {
                    CutStatus::Sure
                }
            );
        }
    }
}

#[test]
fn a_seed_gives_one_answer_on_any_number_of_threads() {
    let (league, rule) = (
        round_robin(8, 14, &mut seeded(0)),
        RULES[2].parse().unwrap(),
    );
    let simulation = Simulation::new(&league, &rule)
        .runs(3210)
        .follow(0, league.fixture_ids());
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| simulation.run())
    };
    assert_eq!(on(1), on(2));
    assert_eq!(on(3).runs(), 3210);
    assert_ne!(on(1), simulation.clone().seed(1).run());
    assert_eq!(simulation.run_until(|| true).runs(), 500);
}

#[test]
fn an_assumed_result_gets_a_score_for_the_tie_breaks() {
    let mut league = named(3);
    league.add_result(0, 2, Score::new(9, 0)).unwrap();
    let last = league.add_fixture(1, 2).unwrap();
    league.assume(last, Outcome::Home).unwrap();
    let rule = "goal-difference".parse().unwrap();
    let forecast = Simulation::new(&league, &rule).runs(5000).run();
    assert!(forecast.team(0).places()[0] > 0.75);
}

#[test]
fn strengths_come_from_results_or_from_a_table_in_every_sport() {
    for sport in Sport::ALL {
        let (mut league, rule) = (named(4), TieRule::open());
        league.set_scoring(sport.scoring()).unwrap();
        let equal = Model::fit(&league, Venue::Home).strengths().collect_vec();
        assert_eq!(equal, [0.0; 4]);
        for (better, worse) in (0..4).tuple_combinations() {
            league.add_result(better, worse, Score::new(3, 0)).unwrap();
            league.add_fixture(worse, better).unwrap();
        }
        let strengths = Model::fit(&league, Venue::Home).strengths().collect_vec();
        assert!(
            strengths.is_sorted_by(|better, worse| better > worse),
            "{sport}: {strengths:?}"
        );
        let forecast = Simulation::new(&league, &rule).runs(2000).run();
        let titles = (0..4).map(|team| forecast.team(team).places()[0]);
        assert!((titles.sum::<f64>() - 1.0).abs() < 1e-9);
        assert!(forecast.team(0).expected_points() > league.team(0).unwrap().points() as f64);
    }
    let table = [("Ash", 50), ("Elm", 27), ("Oak", 10)];
    let bare = League::from_points(table, [("Ash", "Elm")]).unwrap();
    let mut full = bare.clone();
    for (name, points) in table {
        full.set_record(name, Record::new(points).played(20))
            .unwrap();
    }
    for league in [bare, full] {
        let strengths = Model::fit(&league, Venue::Neutral)
            .strengths()
            .collect_vec();
        assert!(
            strengths[0] > 0.3 && strengths[1].abs() < 0.1 && strengths[2] < -0.3,
            "{strengths:?}"
        );
    }
}

#[test]
fn a_result_with_no_score_has_the_chances_that_it_has_as_a_fixture() {
    let mut league = League::new(["Ash", "Box", "Elm", "Oak"]).unwrap();
    league.set_scoring(Sport::Basketball.scoring()).unwrap();
    let results = [
        (0, 2, 88, 71),
        (1, 3, 84, 74),
        (0, 1, 80, 79),
        (2, 3, 70, 82),
        (1, 0, 79, 78),
    ];
    for (home, away, scored, conceded) in results {
        league
            .add_result(home, away, Score::new(scored, conceded))
            .unwrap();
    }
    league.add_outcome(3, 0, Outcome::Away).unwrap();
    let last = league.add_fixture(2, 1).unwrap();
    let rule: TieRule = "goal-difference".parse().unwrap();
    let open = Simulation::new(&league, &rule)
        .runs(20_000)
        .follow(1, [last])
        .run();
    let as_fixture = open.after(last, [Outcome::Away]).unwrap().places()[0];
    let league = league.after(last, Outcome::Away).unwrap();
    let assumed = Simulation::new(&league, &rule)
        .runs(20_000)
        .run()
        .team(1)
        .places()[0];
    assert!(
        assumed > 0.15 && (assumed - as_fixture).abs() < 0.05,
        "{assumed}, {as_fixture}"
    );
}
