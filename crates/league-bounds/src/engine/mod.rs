//! Finds a largest group of teams that can pay for the matches between them.
//!
//! The engine knows nothing of points or places. These terms are its own:
//!
//! - Each team has a *budget*.
//! - A decided match is *paid whole* by one of its teams. A draw costs both of them a smaller sum.
//! - A *group* is feasible if its matches can end so that no member goes over budget. A match
//!   against an outsider is free, as the outsider pays. So every subset of a feasible group is too.
//! - To *peel* is to set aside a team that can pay whole for all its matches. The *core* is what is
//!   left when no more can be peeled.
//!
//! For example, can Ash, Birch and Cedar, on 9, 9 and 7 points, all stay on 10 or fewer? Their
//! budgets are 1, 1 and 3. A win costs the winner 3, and a draw costs each team 1. If Ash still
//! plays both of the others, Cedar is peeled: it pays whole, by winning. Ash and Birch are the
//! core, and can afford a draw. With a second match between those two, one must be dropped.
//!
//! Other sports come to the same problem: see `model/frontier.rs`. [`portfolio`] says which method
//! runs when. The simplex method only suggests, and each of its solutions and Farkas certificates is
//! checked in integers. So is the convex bound, after one floating-point test with a wide margin.

mod branch;
mod convex;
mod counting;
mod dp;
mod flow;
mod graph;
mod limits;
mod local;
mod lp;
mod part;
mod portfolio;
mod problem;
mod set;
mod solution;
#[cfg(test)]
mod tests;

pub use graph::Graph;
pub use limits::{Clock, Ration, Stopped, WorkLimit};
pub use lp::{Brancher, Choice, Convex, Program, Sum, facets, perturbation};
pub use portfolio::{Methods, Portfolio};
pub use problem::{Budget, Candidates, Costs, Payments, Problem};
pub use set::TeamSet;
pub use solution::{Payer, Solution};
