#![doc = include_str!("../README.md")]

mod answer;
mod contest;
mod engine;
mod model;
mod question;
mod ranking;
mod scenario;
mod solver;
#[cfg(test)]
mod tests;

pub use answer::{Answer, Bounds, Doubt, Needs, Ordinal};
pub use contest::{
    AnswerError, Cases, ParseError, ParseErrorKind, answer, parse, parse_strict, write,
};
pub use contest_text::Position;
pub use model::{
    Carry, Goals, Group, League, LeagueError, Match, MatchId, Outcome, Outcomes, Record, RuleError,
    Score, Scoring, Split, Team, TeamKey,
};
pub use ranking::{Parting, Standing, TieBreak, TieRule, Ties};
pub use scenario::{Extreme, Pick, Scenario};
pub use solver::Solver;
