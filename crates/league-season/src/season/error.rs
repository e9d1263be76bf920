//! Why groups, a split or a zone don't fit a season.

use contest_text::Quoted;
use league_bounds::{LeagueError, RuleError};

use crate::wording::{count, quoted, times};
use crate::{SeasonError, SeasonErrorKind};

/// What is wrong with the groups, the split or a zone that a [`Season`](crate::Season) was given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The rules say what happens at a split, and have none.
    #[error("the points carried or the meetings after a split are given, but no split")]
    NoSplit,
    /// Nothing says how often teams meet after the split.
    #[error(
        "no match after the split is listed, so how often a group's teams meet again is unknown"
    )]
    MeetingsUnknown,
    /// A team lacks matches before the split, and its opponents can't be worked out.
    #[error(
        "{} has {} up to the split, which comes after {after}; expected all of them to be listed, \
         since the missing ones can't be worked out",
        Quoted(team),
        count(matches, "match")
    )]
    #[non_exhaustive]
    ShortOfSplit {
        /// The team.
        team: String,
        /// The matches that it has.
        matches: usize,
        /// The matches that it should have.
        after: usize,
    },
    /// The matches after the split link more teams than a group has.
    #[error(
        "the fixtures contradict the split: after {} each, {teams} teams go on meeting, and the \
         largest group has {largest}",
        count(after, "match")
    )]
    #[non_exhaustive]
    TooManyMeetLater {
        /// The matches that each team plays before the split.
        after: usize,
        /// The teams that are linked.
        teams: usize,
        /// The size of the largest group.
        largest: usize,
    },
    /// Two teams meet more often after the split than it allows.
    #[error(
        "the fixtures contradict the split: {} meet more than {} after it",
        quoted(teams), times(*meetings)
    )]
    #[non_exhaustive]
    MeetTooOftenLater {
        /// The two teams.
        teams: Vec<String>,
        /// How often they should meet.
        meetings: usize,
    },
    /// These two teams meet after the split, but the table puts them in different groups.
    #[error(
        "the fixtures contradict the split: {} meet after it, but the table puts them in different \
         groups",
        quoted(.0)
    )]
    PartedBySplit(Vec<String>),
    /// These teams meet after the split, and no group that the table allows them has room.
    #[error(
        "the fixtures contradict the split: no group has room for {}, given the table and who \
         meets whom",
        quoted(.0)
    )]
    FitNoGroup(Vec<String>),
    /// A result was assumed for these two teams, who can meet again only after the split.
    #[error(
        "{} have no such match left before the split, and the groups after it are not known yet",
        quoted(.0)
    )]
    AssumedAfterSplit(Vec<String>),
    /// A zone takes the best teams of other groups, and the season has too few.
    #[error(
        "the zone {} takes the best {extra} of the teams placed next in their groups, but the \
         season has {}; expected more groups than that",
        Quoted(zone),
        count(tables, "table")
    )]
    #[non_exhaustive]
    TooFewGroups {
        /// The zone's name.
        zone: String,
        /// The teams that it takes from across the groups.
        extra: usize,
        /// The number of groups.
        tables: usize,
    },
    /// This zone is counted from the foot of groups that differ in size.
    #[error(
        "the zone {} is counted from the foot, but the groups differ in size; expected its places",
        Quoted(.0)
    )]
    FootOfUnequalGroups(String),
    /// The points carried or the meetings don't fit the split.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// The league can't be split so.
    #[error(transparent)]
    League(#[from] LeagueError),
}

impl From<SetupError> for SeasonError {
    fn from(error: SetupError) -> Self {
        SeasonErrorKind::Setup(error).into()
    }
}
