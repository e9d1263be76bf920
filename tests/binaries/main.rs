//! The binaries, end to end: one module a topic.

mod class_rank;
#[cfg(target_os = "linux")]
mod faults;
mod league_bounds;
mod league_season;
mod manuals;
mod oil_mass;
mod support;
