//! A league as data: teams with their records, matches, groups and scoring.

mod build;
mod cut;
mod error;
mod extreme;
mod frontier;
mod league;
mod matches;
mod outcome;
mod record;
mod rule_error;
mod scoring;
mod split;
mod sport;
mod tables;
mod team;

pub use cut::{Cut, Side};
pub use error::LeagueError;
pub use extreme::Extreme;
pub use league::{Group, League};
pub use matches::{Match, MatchId, Score};
pub use outcome::{Outcome, Outcomes, Winner};
pub use record::{Goals, Record};
pub use rule_error::RuleError;
pub use scoring::{ScoreError, ScoreLimit, Scoring};
pub use split::{Carry, Split};
pub use sport::Sport;
pub use team::{Team, TeamKey};

pub(crate) use frontier::Frontier;
pub(crate) use outcome::PerOutcome;
pub(crate) use record::TeamData;
pub(crate) use split::Carried;
