#![doc = include_str!("../README.md")]

mod answer;
mod contest;
mod engine;
mod model;
mod query;
mod ranking;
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
pub use query::{
    Assumptions, CloseCall, Condition, Conditions, Cut, CutStatus, Decision, Extreme, Goal,
    GoalWeights, Obstacle, Pick, Reason, Refutation, Scenario,
};
pub use ranking::{Parting, TableRow, TieBreak, TieRule, Ties};
pub use solver::Solver;
