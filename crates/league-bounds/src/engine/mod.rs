//! The search for the largest group of teams that can pay for the matches between them.
//!
//! It knows nothing of points or places: see [`problem`] for its terms.

mod branch;
mod counting;
mod dp;
mod farkas;
mod flow;
mod graph;
mod limits;
mod local;
mod lp;
mod nogoods;
mod part;
mod portfolio;
mod problem;
mod set;
mod solution;

pub use graph::Graph;
pub use limits::Clock;
pub use portfolio::Portfolio;
pub use problem::{Budget, Candidates, Costs, Problem, Tally};
pub use set::TeamSet;
pub use solution::{Payer, Solution};

use limits::{Stopped, WorkLimit};
use solution::Payment;

/// The methods in use. Tests turn some off, so that the others have to do the work. The linear
/// program can't be turned off, as it has the last word.
#[derive(Clone, Copy, Debug)]
pub struct Methods {
    pub local_search: bool,
    pub branching: bool,
    pub dp: bool,
}

impl Default for Methods {
    fn default() -> Self {
        Self {
            local_search: true,
            branching: true,
            dp: true,
        }
    }
}

#[cfg(test)]
impl Methods {
    pub fn each_alone() -> [Self; 3] {
        let none = Self {
            local_search: false,
            branching: false,
            dp: false,
        };
        [
            Self {
                branching: true,
                ..none
            },
            Self { dp: true, ..none },
            none,
        ]
    }
}

/// Working memory, shared by all the problems on one graph.
struct Tools {
    methods: Methods,
    counter: counting::Counter,
    flow: flow::Flow,
    ledger: local::Ledger,
    /// About the part in hand.
    nogoods: nogoods::Nogoods,
}
