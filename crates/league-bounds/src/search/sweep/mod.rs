//! Dynamic programming along a thin graph, such as the last few rounds of a large league.
//!
//! Teams are taken one by one. The pairs between those taken and the rest form the *front*, and a
//! table holds, for each way that the front's matches can end, the fewest of those taken that must
//! be dropped. Nothing else about them can affect the rest, so the last table is the optimum. The
//! cost is exponential in the front alone, and is known beforehand.

mod links;
mod route;
mod tables;

use super::{Choice, Effort, Plan, Puzzle, Stopped};
use links::Links;
use route::Route;

pub struct Sweep<const WORDS: usize> {
    links: Links,
    route: Route,
    choice: Choice<WORDS>,
}

impl<const WORDS: usize> Sweep<WORDS> {
    /// `None` if no order of the teams was found whose tables fit in memory and take less than
    /// `most_work`.
    pub fn new(puzzle: &Puzzle<WORDS>, choice: Choice<WORDS>, most_work: u64) -> Option<Self> {
        let links = Links::new(puzzle, choice.all())
            .filter(|_| choice.open.len() < usize::from(tables::NEVER))?;
        let route = Route::cheapest(&links, choice.all(), most_work)?;
        Some(Self {
            links,
            route,
            choice,
        })
    }

    /// The work that [`run`](Self::run) takes.
    pub fn work(&self) -> u64 {
        self.route.work
    }

    /// The plan of a largest group.
    pub fn run(&self, puzzle: &Puzzle<WORDS>, effort: &mut Effort) -> Result<Plan<WORDS>, Stopped> {
        tables::best_plan(puzzle, self.choice, &self.links, &self.route.teams, effort)
    }
}
