//! The binaries, end to end: one module a topic.

mod league_season;
mod support;
