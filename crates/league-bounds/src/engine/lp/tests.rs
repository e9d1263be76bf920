//! The parts that turn floating-point hints into proofs, on programs small enough to enumerate.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::branch::Brancher;
use super::farkas::narrow;
use super::hull::facets;
use super::program::{Domain, Program};
use crate::engine::{Budget, Clock, Costs, Payments, WorkLimit};

/// Four columns from 0 to 2 and three rows; and each solution, as the values of all seven variables.
fn program(random: &mut Rng) -> (Program, Vec<Vec<i64>>) {
    let mut program = Program::default();
    let columns = [(); 4].map(|()| program.add_column(2, random.u8(..).into()));
    // The other two are left to the rule of last resort.
    program.priorities = vec![columns[..2].to_vec()];
    let mut points = (0..4)
        .map(|_| 0..=2)
        .multi_cartesian_product()
        .collect_vec();
    for _ in 0..3 {
        let (row, high) = ([(); 4].map(|()| random.i64(-4..=4)), random.i64(-5..=2));
        program.add_row(row.into_iter().enumerate(), high);
        points.retain_mut(|point| {
            point.push((0..4).map(|column| row[column] * point[column]).sum());
            point.last() <= Some(&high)
        });
    }
    (program, points)
}

#[test]
fn a_row_ranges_over_all_that_its_columns_allow() {
    let mut program = Program::default();
    let [first, second] = [4, 5].map(|high| program.add_column(high, 0.0));
    let row = program.add_row([(first, 3), (second, -2), (first, 1)], 100);
    assert_eq!(program.domains[row], Domain::new(-10, 16));
}

#[test]
fn no_multipliers_cut_off_a_solution() {
    let mut random = Rng::with_seed(0);
    for _ in 0..300 {
        let (program, points) = program(&mut random);
        let multipliers = [0, 1, 2].map(|row| (row, f64::from(random.i8(-9..3))));
        let narrower = narrow(&program, &program.domains, &multipliers);
        for (variable, domain) in narrower.iter().flatten() {
            let before = program.domains[*variable];
            assert!(before.low <= domain.low && domain.high <= before.high);
        }
        for point in points {
            for (variable, domain) in narrower.as_ref().unwrap() {
                assert!((domain.low..=domain.high).contains(&point[*variable]));
            }
        }
    }
}

#[test]
fn branching_finds_a_solution_if_there_is_one() {
    let (mut random, clock) = (Rng::with_seed(1), Clock::default());
    for _ in 0..500 {
        let (program, points) = program(&mut random);
        match Brancher::new(program)
            .solve(0, &mut WorkLimit::new(&clock, 1_000_000))
            .unwrap()
        {
            Some(values) => assert!(points.iter().any(|point| point.starts_with(&values))),
            None => assert!(points.is_empty()),
        }
    }
}

#[test]
fn the_hull_holds_just_the_tallies_that_the_budget_does() {
    for (draw, amount, wholes, shares) in iproduct!(0..=5, 0..24, 0..4, 4..8) {
        let (costs, budget) = (
            Costs { whole: 5, draw },
            Budget {
                amount,
                wholes,
                shares,
            },
        );
        let facets = facets(budget, costs, 6);
        for tally in iproduct!(0..8, 0..8).map(|(wholes, draws)| Payments::new(wholes, draws)) {
            let (x, y) = (i64::from(tally.wholes), i64::from(tally.draws));
            let is_inside = facets.iter().all(|[a, b, most]| a * x + b * y <= *most);
            assert_eq!(
                is_inside,
                tally.shares() <= 6 && !budget.less(tally, costs).is_overdrawn()
            );
        }
    }
}
