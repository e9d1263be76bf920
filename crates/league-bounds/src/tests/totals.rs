use itertools::Itertools;
use proptest::prelude::*;

use super::generate::league;
use super::oracle::{finals, totals};
use super::{plain_rules, seeded, solvers};
use crate::{Answer, Cut, Goal, League, Needs, Scenario, Solver, Team, TieRule};

/// The team's total, and its highest and lowest place, once `scenario` has been played.
fn ending(team: Team, scenario: &Scenario, ties: &TieRule) -> (i64, (usize, usize)) {
    let finished = team.league().replay(scenario).unwrap();
    let team = finished.team(team.index()).unwrap();
    (team.points(), team.place(ties).into_inner())
}

/// Checks `needs` against `endings`. Gives the least total that makes the cut, and the most that misses it.
#[track_caller]
pub fn assert_totals<'l>(
    needs: &Needs,
    (team, cut, rule): (Team, Cut, &TieRule),
    endings: impl Iterator<Item = &'l League> + Clone,
    seed: u64,
) -> [Option<i64>; 2] {
    let points = |ending: &League| ending.team(team.index()).unwrap().points();
    let meeting = |goal: Goal| {
        endings
            .clone()
            .filter(|it| goal.is_met_in(it, rule))
            .map(points)
            .collect_vec()
    };
    let possible = meeting(Goal::reach(team, cut)).into_iter().min();
    let missing = meeting(Goal::miss(team, cut)).into_iter().max();
    let certain = endings
        .clone()
        .map(points)
        .filter(|&total| Some(total) > missing)
        .min();
    let found = (needs.possible().exact(), needs.certain().exact());
    assert_eq!(
        found,
        (Some(possible), Some(certain)),
        "seed {seed}, {team:?}"
    );
    [possible, missing]
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn totals_are_those_of_brute_force(league in league(2..=6, 0..=8), place: prop::sample::Index) {
        let (tables, place) = (finals(&league), 1 + place.index(league.teams().len()));
        for (ties, solver) in plain_rules().iter().flat_map(|ties| solvers(ties).map(move |it| (ties, it))) {
            for (team, needs) in league.teams().zip(solver.all_needs(&league, place).unwrap()) {
                let (possible, certain) = (needs.possible(), needs.certain());
                prop_assert_eq!((possible.low(), certain.high()), totals(team, &tables, ties, place));
                prop_assert_eq!((possible.doubt(), certain.doubt()), (None, None));

                let making = needs.making_it().map(|it| ending(team, it, ties));
                prop_assert_eq!(making.map(|(total, _)| total), possible.high());
                prop_assert!(making.is_none_or(|(_, (highest, _))| highest <= place));

                let missing = needs.missing_it().map(|it| ending(team, it, ties));
                let reachable = tables.iter().map(|points| points[team.index()]);
                let next_down = reachable.filter(|&total| certain.low().is_none_or(|it| total < it)).max();
                prop_assert_eq!(missing.map(|(total, _)| total), next_down);
                prop_assert!(missing.is_none_or(|(_, (_, lowest))| lowest > place));
            }
        }
    }

    #[test]
    fn one_team_alone_needs_what_it_needs_among_all(league in league(4..=12, 5..=30), place: prop::sample::Index) {
        let (solver, place) = (Solver::new(), 1 + place.index(league.teams().len()));
        for (team, among_all) in league.teams().zip(solver.all_needs(&league, place).unwrap()) {
            let alone = solver.needs(team, place).unwrap();
            prop_assert_eq!((alone.possible(), alone.certain()), (among_all.possible(), among_all.certain()));
        }
    }
}

#[test]
fn a_total_that_cannot_be_reached_is_skipped() {
    // 12 points would do, but one match gives 0, 1 or 3.
    let league = League::from_points(
        [("Ash", 10), ("Birch", 12), ("Cedar", 0)],
        [("Ash", "Cedar")],
    )
    .unwrap();
    let needs = Solver::new().needs(league.team("Ash").unwrap(), 1).unwrap();
    assert_eq!(needs.possible(), Answer::Exact(Some(13)));
    assert_eq!(needs.certain(), Answer::Exact(Some(13)));
}

#[test]
fn safety_before_a_double_round_robin() {
    for (teams, place, certain) in [(18, 15, 58), (20, 17, 64)] {
        let fixtures = (0..teams)
            .tuple_combinations()
            .flat_map(|(home, away): (usize, usize)| [(home, away), (away, home)]);
        let league =
            League::from_points((0..teams).map(|team| (team.to_string(), 0)), fixtures).unwrap();
        let needs = Solver::new().needs(league.team(0).unwrap(), place).unwrap();
        assert_eq!(needs.certain(), Answer::Exact(Some(certain)));
    }
}
