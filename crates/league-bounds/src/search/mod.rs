//! The search for the largest group of teams that can pay for the matches between them.
//!
//! It knows nothing of points or places: see [`puzzle`] for its terms.

mod choose;
mod counting;
mod effort;
mod flow;
mod graph;
mod largest;
mod lessons;
mod linear;
mod local;
mod part;
mod plan;
mod prices;
mod puzzle;

mod set;
mod sweep;

pub use effort::Clock;
pub use graph::Graph;
pub use largest::Search;
pub use plan::{Payer, Plan};
pub use puzzle::{Allowance, Choice, Costs, Puzzle, Split};
pub use set::Set;

use effort::{Effort, Stopped};
use plan::Payment;

/// The methods in use. Tests turn some off, so that the others have to do the work. The linear
/// program can't be turned off, as it has the last word.
#[derive(Clone, Copy, Debug)]
pub struct Methods {
    pub local_search: bool,
    pub choosing: bool,
    pub sweeping: bool,
}

impl Default for Methods {
    fn default() -> Self {
        Self {
            local_search: true,
            choosing: true,
            sweeping: true,
        }
    }
}

#[cfg(test)]
impl Methods {
    pub fn each_alone() -> [Self; 3] {
        let none = Self {
            local_search: false,
            choosing: false,
            sweeping: false,
        };
        [
            Self {
                choosing: true,
                ..none
            },
            Self {
                sweeping: true,
                ..none
            },
            none,
        ]
    }
}

/// Working memory, shared by all the puzzles on one graph.
struct Tools<const WORDS: usize> {
    methods: Methods,
    counter: counting::Counter,
    flow: flow::Flow<WORDS>,
    ledger: local::Ledger<WORDS>,
    /// About the part in hand.
    lessons: lessons::Lessons<WORDS>,
}
