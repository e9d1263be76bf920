//! Dynamic programming along a thin graph, such as the last few rounds of a large league.
//!
//! Teams are taken one by one. The pairs between those taken and the rest form the *front*, and a
//! table holds, for each way that the front's matches can end, the fewest of those taken that must
//! be dropped. Nothing else about them can affect the rest, so the last table is the optimum. The
//! cost is exponential in the front alone, and is known beforehand.

mod links;
mod route;
mod tables;

use super::{Candidates, Problem, Solution, Stopped, WorkLimit};
use links::Links;
use route::Route;

pub struct Sweep {
    links: Links,
    route: Route,
    candidates: Candidates,
}

impl Sweep {
    /// `None` if no order of the teams was found whose tables fit in memory and take less than
    /// `most_work`.
    pub fn new(problem: &Problem, candidates: Candidates, most_work: u64) -> Option<Self> {
        let links = Links::new(problem, candidates.all())
            .filter(|_| candidates.optional.len() < usize::from(tables::NEVER))?;
        let route = Route::cheapest(&links, candidates.all(), most_work)?;
        Some(Self {
            links,
            route,
            candidates,
        })
    }

    /// The work that [`run`](Self::run) takes.
    pub fn work(&self) -> u64 {
        self.route.work
    }

    /// The solution of a largest group.
    pub fn run(&self, problem: &Problem, work_limit: &mut WorkLimit) -> Result<Solution, Stopped> {
        tables::best_plan(
            problem,
            self.candidates,
            &self.links,
            &self.route.teams,
            work_limit,
        )
    }
}
