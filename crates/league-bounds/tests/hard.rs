//! Large tables that need a real search: stopping, repeating, and agreeing.

#[path = "../benches/solver/generate.rs"]
#[allow(dead_code, reason = "only the benchmark needs whole seasons")]
mod generate;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Barrier};
use std::thread;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use league_bounds::{
    Answer, AnswerError, Doubt, Extreme, League, Solver, TieRule, answer, parse, write,
};

/// Seeds of tight leagues of 30 to 45 teams.
const TIGHT: [u64; 4] = [542, 435, 176, 466];
/// The seed of a league that takes minutes to prove.
const VERY_HARD: u64 = 624;

fn table(seed: u64) -> League {
    generate::hard_table(seed).1
}

fn holds<T: Copy + Ord>(answer: Answer<T>, truth: T) -> bool {
    (answer.low()..=answer.high()).contains(&truth)
}

#[test]
fn every_bound_has_a_scenario_that_reaches_it() {
    for league in TIGHT.map(table) {
        let solver = Solver::new().tie_rule(TieRule::shared());
        for (team, bounds) in league.teams().zip(solver.all_bounds(&league)) {
            for (extreme, bound) in [
                (Extreme::Best, bounds.best()),
                (Extreme::Worst, bounds.worst()),
            ] {
                let finished = league.replay(&solver.scenario(team, extreme).1).unwrap();
                let reached = finished
                    .team(team.index())
                    .unwrap()
                    .place(&TieRule::shared());
                assert_eq!(bound, Answer::Exact(*reached.start()));
            }
        }
    }
}

#[test]
fn threads_get_the_same_scenarios() {
    let (league, solver) = (table(TIGHT[0]), Solver::new());
    let scenarios = || {
        Vec::from_iter(
            league
                .teams()
                .map(|team| solver.scenario(team, Extreme::Worst)),
        )
    };
    // Neither call starts until both threads are ready.
    let barrier = Barrier::new(2);
    let together = || {
        barrier.wait();
        scenarios()
    };
    let both = thread::scope(|scope| {
        [(); 2]
            .map(|()| scope.spawn(together))
            .map(|it| it.join().unwrap())
    });
    assert_eq!(both, [scenarios(), scenarios()]);
}

#[test]
fn teams_spread_over_256_indices_get_the_same_places() {
    let league = table(TIGHT[1]);
    let stride = 256 / league.teams().len();
    // The others are out of reach below, and so change no place.
    let points = |index: usize| match league.team(index / stride) {
        Ok(team) if index.is_multiple_of(stride) => team.points(),
        _ => -1000,
    };
    let spread = League::from_points(
        (0..256).map(|index| (index.to_string(), points(index))),
        league
            .fixtures()
            .map(|game| (stride * game.home(), stride * game.away())),
    )
    .unwrap();
    let (expected, found) = (
        Solver::new().all_bounds(&league),
        Solver::new().all_bounds(&spread),
    );
    let found = found.into_iter().step_by(stride).take(expected.len());
    assert_eq!(Vec::from_iter(found), expected);
}

/// Asked together, teams are left out of each other's searches.
#[test]
fn totals_asked_together_are_those_asked_alone() {
    // Two conferences of seven after one round, with one match across for each team.
    let within = (0..14)
        .tuple_combinations()
        .filter(|(one, other)| one / 7 == other / 7);
    let fixtures = within.chain((0..7).map(|team| (team, team + 7)));
    let points = (0..14).map(|team| (team.to_string(), [3, 0, 1, 1, 0][team % 5]));
    let league = League::from_points(points, fixtures).unwrap();
    for (ties, place) in iproduct!([TieRule::open(), TieRule::shared()], [2, 6, 11]) {
        let solver = Solver::new().tie_rule(ties.clone());
        for (team, together) in league
            .teams()
            .zip(solver.all_needs(&league, place).unwrap())
        {
            let alone = solver.needs(team, place).unwrap();
            assert_eq!(
                (together.possible(), together.certain()),
                (alone.possible(), alone.certain())
            );
        }
    }
}

#[test]
fn intervals_hold_the_truth_wherever_the_search_stops() {
    let league = table(TIGHT[0]);
    let (bounds, needs) = (
        Solver::new().all_bounds(&league),
        Solver::new().all_needs(&league, 3).unwrap(),
    );
    let number = |total: Option<i64>| total.unwrap_or(i64::MAX);
    for microseconds in [0, 300, 3000, 30_000] {
        let solver = || Solver::new().time_limit(Duration::from_micros(microseconds));
        for (found, truth) in solver().all_bounds(&league).into_iter().zip(&bounds) {
            assert!(
                holds(found.best(), truth.best().low())
                    && holds(found.worst(), truth.worst().low())
            );
        }
        for (found, truth) in solver()
            .all_needs(&league, 3)
            .unwrap()
            .into_iter()
            .zip(&needs)
        {
            for (found, truth) in [
                (found.possible(), truth.possible()),
                (found.certain(), truth.certain()),
            ] {
                assert!(
                    (number(found.low())..=number(found.high())).contains(&number(truth.low()))
                );
            }
        }
    }
}

#[test]
fn a_stopped_scenario_reaches_a_place_within_its_interval() {
    let league = table(TIGHT[0]);
    for team in league.teams() {
        let (place, scenario) = Solver::new()
            .time_limit(Duration::ZERO)
            .scenario(team, Extreme::Worst);
        let finished = league.replay(&scenario).unwrap();
        assert_eq!(
            *finished
                .team(team.index())
                .unwrap()
                .place(&TieRule::open())
                .end(),
            scenario.place()
        );
        assert!(holds(place, scenario.place()));
    }
}

#[test]
fn another_thread_can_cancel() {
    let (league, flag) = (table(VERY_HARD), Arc::new(AtomicBool::new(false)));
    let solver = Solver::new().cancel_on(Arc::clone(&flag));
    let canceller = thread::spawn(move || flag.store(true, Ordering::Relaxed));
    canceller.join().unwrap();
    assert!(
        solver
            .all_bounds(&league)
            .iter()
            .any(|bounds| bounds.worst().doubt() == Some(Doubt::Stopped))
    );
}

#[test]
fn the_contest_answer_holds_no_unproved_place() {
    let text = write([&table(VERY_HARD)]).unwrap();
    let solver = Solver::new().time_limit(Duration::ZERO);
    assert!(matches!(
        answer(parse(&text), &solver),
        Err(AnswerError::Unproved { case: 1, .. })
    ));
    assert!(matches!(
        answer(parse(&(text + "more")), &solver),
        Err(AnswerError::Parse(_))
    ));
}

#[test]
fn a_team_with_many_repeated_fixtures_does_not_trap_the_search() {
    // The tables along this schedule are small, but the hub's own endings are astronomically many.
    let spokes = (2..14).flat_map(|team| [(1, team); 4]);
    let chains = (2..13)
        .filter(|&team| team != 7)
        .map(|team| (team, team + 1));
    let ladder = (14..38)
        .map(|team| (team, team + 2))
        .chain((14..40).step_by(2).map(|team| (team, team + 1)));
    let points = [100, 80]
        .into_iter()
        .chain([86; 12])
        .chain([96, 99, 97, 98, 97].into_iter().cycle());
    let league = League::from_points(
        (0..40).map(|team| team.to_string()).zip(points),
        spokes.chain(chains).chain(ladder).chain([(2, 14)]),
    )
    .unwrap();
    // A trapped search would fill the memory, or meet this limit and give an interval.
    let solver = Solver::new().time_limit(Duration::from_secs(120));
    let (place, scenario) = solver.scenario(league.team(0).unwrap(), Extreme::Best);
    let reached = league
        .replay(&scenario)
        .unwrap()
        .team(0)
        .unwrap()
        .place(&TieRule::open());
    assert_eq!(place, Answer::Exact(*reached.start()));
}
