//! What can go wrong in building a league or asking about one.

use contest_text::Quoted;

use crate::League;

/// Why a [`League`] refused a change or a question. The league is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LeagueError {
    /// Fewer than two teams, or more than [`League::MAX_TEAMS`].
    #[error("a league has from 2 to {} teams", League::MAX_TEAMS)]
    TeamCount,
    /// More than [`League::MAX_MATCHES`].
    #[error("a league has at most {} matches", League::MAX_MATCHES)]
    TooManyMatches,
    /// A name is blank, or longer than [`League::MAX_NAME_LENGTH`].
    #[error("a team's name has from 1 to {} characters", League::MAX_NAME_LENGTH)]
    NameLength,
    /// Two teams have this name.
    #[error("{} is listed twice; expected a different name for each team", Quoted(.0))]
    DuplicateTeam(String),
    /// No team has this name.
    #[error("{} is not a team of this league; {}", Quoted(.name), advice(.suggestion.as_deref()))]
    #[non_exhaustive]
    UnknownTeam {
        /// The name that was given.
        name: String,
        /// A team whose name is close to it.
        suggestion: Option<String>,
    },
    /// No team has this index.
    #[error("no team has the index {0}")]
    UnknownIndex(usize),
    /// This team is on both sides of a match.
    #[error("{} can't play itself; expected two different teams", Quoted(.0))]
    PlaysItself(String),
    /// A team's adjustments add up to more than [`League::MAX_ADJUSTMENT`].
    #[error(
        "a team's points may be adjusted by at most {}",
        League::MAX_ADJUSTMENT
    )]
    AdjustmentTooLarge,
    /// The league has no such place.
    #[error("there is no place {place}; expected 1 to {teams}")]
    #[non_exhaustive]
    UnknownPlace {
        /// The place that was given.
        place: usize,
        /// The number of teams.
        teams: usize,
    },
    /// No unplayed match has this index.
    #[error("no unplayed match has the index {0}")]
    UnknownFixture(usize),
    /// A scenario does not decide just this league's unplayed matches.
    #[error("the scenario is for other matches than this league has left")]
    ForeignScenario,
    /// The contest format has no way to say this about the league.
    #[error(
        "the contest format holds only scores at 3-1-0, and names on one line with single spaces"
    )]
    NotWritable,
}

fn advice(suggestion: Option<&str>) -> String {
    match suggestion {
        Some(name) => format!("did you mean {}?", Quoted(name)),
        None => "expected one of the names listed".to_owned(),
    }
}
