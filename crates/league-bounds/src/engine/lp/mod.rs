//! The problem as an integer program, solved by branching on its linear relaxation.
//!
//! The simplex method works in floating point, and is trusted with nothing: it only suggests
//! solutions and [certificates](certificate), which are checked in integers.

mod branch;
mod certificate;
mod hull;
mod model;
mod program;
mod simplex;

pub use model::Model;
