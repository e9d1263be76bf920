//! Why a season can't be settled, changed or asked about.

use std::fmt;

use contest_text::{Escaped, Position, Quoted};
use league_bounds::LeagueError;

use crate::wording::{alias, count, did_you_mean, quoted, times};

/// A refusal, with the place in the file that it is about, if there is one.
///
/// Messages name options as on the command line: `--meetings` is
/// [`Choices::meetings`](crate::Choices::meetings), and so on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct SeasonError {
    kind: Box<SeasonErrorKind>,
    position: Option<Position>,
}

impl SeasonError {
    /// What is wrong. Its `Display` is the message without the position.
    pub fn kind(&self) -> &SeasonErrorKind {
        &self.kind
    }

    /// The row at fault.
    pub fn position(&self) -> Option<Position> {
        self.position
    }
}

impl fmt::Display for SeasonError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position {
            Some(position) => write!(formatter, "{position}: {}", self.kind),
            None => self.kind.fmt(formatter),
        }
    }
}

impl From<SeasonErrorKind> for SeasonError {
    fn from(kind: SeasonErrorKind) -> Self {
        Self {
            kind: Box::new(kind),
            position: None,
        }
    }
}

impl From<LeagueError> for SeasonError {
    fn from(error: LeagueError) -> Self {
        SeasonErrorKind::League(error).into()
    }
}

/// What is wrong with a season, or with a question about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SeasonErrorKind {
    /// The file holds these seasons, or these championships of one year.
    #[error("the file holds {} seasons: {}; pick one with --season", .0.len(), quoted(.0))]
    SeveralSeasons(Vec<String>),
    /// The file holds these divisions.
    #[error("the file holds {} divisions: {}; pick one with --division", .0.len(), quoted(.0))]
    SeveralDivisions(Vec<String>),
    /// The teams fall into groups that never meet. Each is given by one of its teams.
    #[error(
        "the file holds {} divisions whose teams never meet, those of {}; pick one with \
         --division TEAM, or make one league of them with --meetings",
        .0.len(), quoted(.0)
    )]
    Unconnected(Vec<String>),
    /// A chosen season, division or stage is not in the file.
    #[error("the file has no {what} {}; {}", Quoted(label), choices(known))]
    #[non_exhaustive]
    UnknownLabel {
        /// `season`, `division` or `stage`.
        what: &'static str,
        /// The label that was given.
        label: String,
        /// The labels that the file has.
        known: Vec<String>,
    },
    /// The league splits into groups, which are ranked apart whatever their points.
    #[error(
        "the league splits into groups ({}), so points alone give the wrong table; --stage \"{}\" \
         stops at the split, and {} ranks by points anyway",
        quoted(groups), Escaped(before),
        if *is_labelled { "--stage all" } else { "--meetings listed" }
    )]
    #[non_exhaustive]
    Split {
        /// The groups.
        groups: Vec<String>,
        /// The stage before the split.
        before: String,
        /// Whether the file names the groups. If not, each is given by one of its teams.
        is_labelled: bool,
    },
    /// Every match is a knock-out match.
    #[error("the file holds only knock-out matches; expected a league (--stage all counts them)")]
    NoLeague,
    /// The file may be whole, or cut short.
    #[error(
        "pairs meet unequally often: {}, but {}; the file may be whole or cut short, so give \
         --meetings listed, or --meetings N for how often each pair meets in the full season",
        meet(most),
        meet(fewest)
    )]
    #[non_exhaustive]
    Uneven {
        /// Two teams that meet least, and how often.
        fewest: Pairing,
        /// Two teams that meet most, and how often.
        most: Pairing,
    },
    /// These teams meet this often, which is more than was chosen.
    #[error("{}, more often than --meetings allows", meet(.0))]
    TooManyMeetings(Pairing),
    /// Two names share out one club's matches, but differ too much to be joined unasked.
    #[error(
        "{} has only {} and never meets {}, so they may be one club; {} joins them, and \
         {} keeps them apart",
        Quoted(name),
        count(matches, "match"),
        Quoted(other),
        alias(name, other),
        alias(name, name)
    )]
    #[non_exhaustive]
    LikelyOneClub {
        /// The rarer name.
        name: String,
        /// Its number of matches.
        matches: usize,
        /// The other name.
        other: String,
    },
    /// The day and the month can't be told apart.
    #[error(
        "the dates may have the day or the month first; settle it with --dates day-first or \
         --dates month-first"
    )]
    AmbiguousDates,
    /// A played match has no date, or one that can't be read as the rest are.
    #[error(
        "this needs the date of every played match, and here is none that reads like the rest; \
         expected one such as 2024-04-28, in the order that --dates gives"
    )]
    MissingDate,
    /// The file has no dates.
    #[error("this needs dates, and the file has none; expected a `Date` for each match")]
    NoDates,
    /// More dates than a history can hold.
    #[error("matches were played on too many dates for a history; expected at most {0}")]
    TooManyDates(usize),
    /// No team has this name, or this part in its name.
    #[error("no team is called {}{}", Quoted(name), or_one_of(suggestion, teams))]
    #[non_exhaustive]
    UnknownTeam {
        /// What was given.
        name: String,
        /// A name that comes near.
        suggestion: Option<String>,
        /// Every team.
        teams: Vec<String>,
    },
    /// What was given is part of several teams' names.
    #[error(
        "{} may be any of {}; give more of the name",
        Quoted(name),
        quoted(teams)
    )]
    #[non_exhaustive]
    AmbiguousTeam {
        /// What was given.
        name: String,
        /// The teams that it may mean.
        teams: Vec<String>,
    },
    /// No such match is still to play.
    #[error(
        "{} vs {} is not among the matches still to play{}",
        Quoted(home),
        Quoted(away),
        did_you_mean(suggestion)
    )]
    #[non_exhaustive]
    NoSuchFixture {
        /// The home team.
        home: String,
        /// The away team.
        away: String,
        /// The same result with the teams the other way round, if that match is still to play.
        suggestion: Option<String>,
    },
    /// This team has played all its matches.
    #[error("{} has no match left", Quoted(.0))]
    NoMatchLeft(String),
    /// The team's remaining matches were added, and so have no order.
    #[error(
        "the file doesn't say whom {} plays next; name the opponent with --against: {}",
        Quoted(team),
        choices(opponents)
    )]
    #[non_exhaustive]
    NextUnknown {
        /// The team.
        team: String,
        /// Those that it has still to play.
        opponents: Vec<String>,
    },
    /// A zone reaches below the last place.
    #[error(
        "the zone {} goes past the last of {teams} places{}",
        Quoted(zone),
        did_you_mean(suggestion)
    )]
    #[non_exhaustive]
    ZoneOutside {
        /// The zone's name.
        zone: String,
        /// The number of teams.
        teams: usize,
        /// A zone of that size at the foot of the table.
        suggestion: Option<String>,
    },
    /// Two zones have this name.
    #[error("two zones are called {}; expected a name for each", Quoted(.0))]
    RepeatedZone(String),
    /// The league can't hold this.
    #[error(transparent)]
    League(LeagueError),
}

impl SeasonErrorKind {
    pub(crate) fn at(self, position: Position) -> SeasonError {
        SeasonError {
            position: Some(position),
            ..self.into()
        }
    }
}

fn choices(known: &[String]) -> String {
    match known {
        [] => "it names none".to_owned(),
        _ => format!(
            "there {} {}",
            if known.len() == 1 { "is" } else { "are" },
            quoted(known)
        ),
    }
}

fn or_one_of(suggestion: &Option<String>, teams: &[String]) -> String {
    match suggestion {
        Some(_) => did_you_mean(suggestion),
        None => format!("; {}", choices(teams)),
    }
}

/// Two teams, and how often they meet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pairing {
    /// Their names.
    pub teams: [String; 2],
    /// The number of matches between them.
    pub meetings: usize,
}

fn meet(Pairing { teams, meetings }: &Pairing) -> String {
    match meetings {
        0 => format!("{} never meet", quoted(teams)),
        _ => format!("{} meet {}", quoted(teams), times(*meetings)),
    }
}
