//! How a match stands: its score, its winner, and how far it has come.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// The home team's goals, then the away team's.
pub type Score = [u32; 2];

/// Who won a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Winner {
    /// The home team.
    Home,
    /// Neither.
    Draw,
    /// The away team.
    Away,
}

impl Winner {
    pub(crate) const SIDES: [Self; 2] = [Self::Home, Self::Away];

    /// The winner by `score`.
    pub fn of([home, away]: Score) -> Self {
        match home.cmp(&away) {
            Ordering::Greater => Self::Home,
            Ordering::Equal => Self::Draw,
            Ordering::Less => Self::Away,
        }
    }
}

/// When a match was decided.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Period {
    /// In normal time.
    #[default]
    Normal,
    /// Later, in words that football has too, such as `a.e.t.`.
    ExtraTime,
    /// Later, in words that only other sports have, such as `OT`.
    Overtime,
    /// The same for a shoot-out, such as `SO`.
    ShootOut,
}

/// How far a match has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// Played to the end.
    Played,
    /// Decided off the pitch. The result counts.
    Awarded,
    /// Given a result for a "what if". No file has it.
    Assumed,
    /// Still to play.
    #[default]
    Scheduled,
    /// Under way, and so still to play.
    Live,
    /// Put off, and still to play.
    Postponed,
    /// Broken off, and still to play.
    Abandoned,
    /// Cancelled, which counts as still to play.
    Cancelled,
    /// Not in the file, but added to complete the schedule.
    Added,
    /// Struck out: it counts for nothing, and will not be played.
    Void,
    /// Lost by both teams, with no points and no goals.
    DoubleForfeit,
}

impl Status {
    /// Whether it will be played on another day than its own, if at all.
    pub fn is_called_off(self) -> bool {
        matches!(self, Self::Postponed | Self::Abandoned | Self::Cancelled)
    }

    /// Whether it is over, and yet has neither a score nor a winner.
    pub(crate) fn is_struck(self) -> bool {
        matches!(self, Self::Void | Self::DoubleForfeit)
    }
}

/// What a remark that is in doubt seems to speak of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Topic {
    /// That the match was not played to its end.
    CalledOff,
    /// That its result was given off the pitch, or taken away.
    Award,
    /// That it went past normal time.
    Overtime,
    /// That a team lost points.
    Deduction,
    /// That the match is not one of the league's.
    OtherCompetition,
    /// That it has a result, although no score is given.
    Result,
    /// That what is read as its score is the time at which it starts.
    Time,
}

/// How a match ended for one of its sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SideResult {
    Won,
    Drew,
    Lost,
    WonByForfeit,
    LostByForfeit,
}

impl SideResult {
    /// Who won, if this is the result of `side`: 0 for home, 1 for away.
    pub fn winner(self, side: usize) -> Winner {
        match self {
            Self::Won | Self::WonByForfeit => Winner::SIDES[side],
            Self::Lost | Self::LostByForfeit => Winner::SIDES[1 - side],
            Self::Drew => Winner::Draw,
        }
    }
}
