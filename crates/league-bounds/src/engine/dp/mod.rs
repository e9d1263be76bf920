//! Dynamic programming over a path decomposition, for a thin graph such as the last few rounds of
//! a large league.
//!
//! Teams are taken one by one. The edges between those taken and the rest form the *frontier*, and
//! a table holds, for each way that its matches can end, the fewest of those taken that must be
//! dropped. Nothing else about them can affect the rest, so the last table is the optimum. The cost
//! is exponential in the frontier alone, and is known beforehand.

mod edges;
mod order;
mod tables;

use super::{Candidates, Problem};
use edges::Edges;

pub struct Dp<'a> {
    problem: &'a Problem<'a>,
    candidates: Candidates,
    edges: Edges,
    /// The teams, in the order in which they are taken.
    order: Vec<usize>,
    /// The work that [`solve`](Self::solve) takes.
    pub work: u64,
}

impl<'a> Dp<'a> {
    /// `None` if no order of the teams was found whose tables fit in memory and take less than
    /// `most_work`. The candidates must be connected.
    pub fn new(problem: &'a Problem, candidates: Candidates, most_work: u64) -> Option<Self> {
        let fits_a_byte = candidates.optional.len() < usize::from(tables::INFEASIBLE);
        let edges = Edges::new(problem, candidates.all()).filter(|_| fits_a_byte)?;
        let (order, work) = order::cheapest(&edges, candidates.all(), most_work)?;
        Some(Self {
            problem,
            candidates,
            edges,
            order,
            work,
        })
    }
}
