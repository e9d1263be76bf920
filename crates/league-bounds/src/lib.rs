#![doc = include_str!("../README.md")]

mod answer;
mod contest;
mod engine;
mod error;
mod league;
mod matches;
mod question;
mod rules;
mod scenario;
mod solver;
mod team;
#[cfg(test)]
mod tests;

pub use answer::{Answer, Bounds, Doubt, Needs, Ordinal};
pub use contest::{
    AnswerError, Cases, ParseError, ParseErrorKind, answer, parse, parse_strict, write,
};
pub use contest_text::Position;
pub use error::LeagueError;
pub use league::League;
pub use matches::{Match, Outcome, Score};
pub use rules::{RuleError, Scoring, Ties};
pub use scenario::{Extreme, Pick, Scenario};
pub use solver::Solver;
pub use team::{Goals, Team, TeamKey};
