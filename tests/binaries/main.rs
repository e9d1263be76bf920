//! The binaries, end to end: one module a topic.

#[cfg(target_os = "linux")]
mod access;
mod class_rank;
#[cfg(target_os = "linux")]
mod faults;
mod league_bounds;
mod league_season;
mod manuals;
mod oil_mass;
#[cfg(target_os = "linux")]
mod stopping;
mod support;
