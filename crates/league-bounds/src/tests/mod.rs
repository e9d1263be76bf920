//! The solver against brute force. These are unit tests so that they can turn its methods off.

mod generate;
mod oracle;
mod places;
mod totals;

use proptest::test_runner::{Config, RngSeed};

use crate::engine::Methods;
use crate::{Solver, Ties};

const ALL_TIES: [Ties; 3] = [Ties::Open, Ties::Shared, Ties::GoalDifference];

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The solver as shipped, then each complete method with nothing to help it.
fn solvers(ties: Ties) -> impl Iterator<Item = Solver> {
    Methods::each_alone()
        .into_iter()
        .chain([Methods::default()])
        .map(move |methods| {
            let mut solver = Solver::new().ties(ties);
            solver.methods = methods;
            solver
        })
}
