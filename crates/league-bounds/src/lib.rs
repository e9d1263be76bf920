#![doc = include_str!("../README.md")]

mod answer;
mod contest;
mod engine;
mod model;
mod questions;
mod ranking;
mod search;
mod solver;
#[cfg(test)]
mod tests;

pub use answer::{Answer, Bounds, Doubt, Ordinal};
pub use contest::{
    AnswerError, Cases, ParseError, ParseErrorKind, answer, parse, parse_strict, write,
};
pub use contest_text::Position;
pub use model::{
    Carry, Cut, Extreme, Goals, Group, League, LeagueError, Match, MatchId, Outcome, Outcomes,
    Record, RuleError, Score, ScoreError, ScoreLimit, Scoring, Side, Split, Sport, Team, TeamKey,
    Winner,
};
pub use questions::conditions::{
    Brief, BriefLimits, Claim, Condition, Conditions, Coverage, GoalWeights, Otherwise, Way, Ways,
};
pub use questions::decisions::{Assumptions, CutStatus, Decision, Refutation};
pub use questions::reasons::{Obstacle, Reason};
pub use questions::swing::Swing;
pub use questions::totals::Needs;
pub use ranking::{Completion, Parting, TableRow, TieBreak, TieRule};
pub use search::goal::Goal;
pub use search::scenario::{Pick, Scenario};
pub use solver::Solver;
