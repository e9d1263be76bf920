//! Tie-breaks, exactly, over all future scores.
//!
//! Points alone give two bounds: the team wins every tie, or loses every one. Between them
//! [`branch`] searches over who ends level and over the level teams' outcomes, pruned by points and
//! by [`bound`]. Once outcomes are known, each criterion is linear in the goals: [`scores`] tries
//! the ways in which the criteria can fall, and [`omega`] solves each in integers.

mod bound;
mod branch;
mod measure;
pub mod omega;
mod scores;

pub use branch::search;
pub use measure::{KnownTotals, comparable_measures, overall_total, terms};
