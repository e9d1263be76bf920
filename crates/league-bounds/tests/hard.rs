//! Large tables that need a real search: stopping, repeating, and agreeing.

#[path = "../benches/solver/generate.rs"]
#[allow(dead_code, reason = "only the benchmark needs whole seasons")]
mod generate;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use league_bounds::{
    Answer, AnswerError, Doubt, Extreme, League, Solver, Ties, answer, parse, write,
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
        let solver = Solver::new().ties(Ties::Shared);
        for (team, bounds) in league.teams().zip(solver.all_bounds(&league)) {
            for (extreme, bound) in [
                (Extreme::Best, bounds.best()),
                (Extreme::Worst, bounds.worst()),
            ] {
                let finished = league.replay(&solver.scenario(team, extreme).1).unwrap();
                let reached = finished.team(team.index()).unwrap().place(Ties::Shared);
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
    let (one, other) = thread::scope(|scope| (scope.spawn(scenarios).join().unwrap(), scenarios()));
    assert_eq!(one, other);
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
            *finished.team(team.index()).unwrap().place(Ties::Open).end(),
            scenario.place()
        );
        assert!(holds(place, scenario.place()));
    }
}

#[test]
fn another_thread_can_cancel() {
    let (league, flag) = (table(VERY_HARD), Arc::new(AtomicBool::new(false)));
    let solver = Solver::new().cancel_on(Arc::clone(&flag));
    let search = thread::spawn(move || solver.all_bounds(&league));
    thread::sleep(Duration::from_millis(50));
    flag.store(true, Ordering::Relaxed);
    assert!(
        search
            .join()
            .unwrap()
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
    let ladder = (14..60)
        .map(|team| (team, team + 2))
        .chain((14..62).step_by(2).map(|team| (team, team + 1)));
    let points = [100, 80]
        .into_iter()
        .chain([86; 12])
        .chain([96, 99, 97, 98, 97].into_iter().cycle());
    let league = League::from_points(
        (0..62).map(|team| team.to_string()).zip(points),
        spokes.chain(chains).chain(ladder).chain([(2, 14)]),
    )
    .unwrap();
    let solver = Solver::new().time_limit(Duration::from_millis(50));
    let (place, scenario) = solver.scenario(league.team(0).unwrap(), Extreme::Best);
    assert!(holds(place, scenario.place()));
}
