//! The guesses made in giving a season its rules.

use std::fmt;

use contest_text::{Escaped, Quoted};

use super::SetupError;
use crate::Date;
use crate::wording::{count, quoted, times};

/// A guess about a [`Season`](crate::Season)'s split, groups, zones or deductions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupNote {
    /// Matches were added to complete the round robin before the split.
    #[non_exhaustive]
    AddedBeforeSplit {
        /// How many.
        matches: usize,
        /// How often each pair now meets before the split.
        meetings: usize,
    },
    /// Matches were added to complete each group's round robin after the split.
    #[non_exhaustive]
    AddedAfterSplit {
        /// How many.
        matches: usize,
        /// How often a group's teams now meet after the split.
        meetings: usize,
    },
    /// A group's teams were taken to meet this often after the split, and may meet more often.
    MeetingsGuessed(usize),
    /// These teams are level across the split, so the league stops at it.
    TieAcrossSplit(Vec<String>),
    /// This many results after the split were left out, since a match before it is unplayed.
    LaterResultsWait(usize),
    /// A change of scoring or tie rule left the league at odds with its split, so it stops there.
    SplitContradicted(SetupError),
    /// The season starts from a table drawn up after the split, whose order gave the groups.
    TableAfterSplit,
    /// These teams are in no group, and form one more table.
    Ungrouped(Vec<String>),
    /// A team was given back more points than it lost.
    #[non_exhaustive]
    PointsGiven {
        /// The team.
        team: String,
        /// What it gains in all.
        points: i64,
    },
    /// Points were taken from these teams, though the table that the season starts from may
    /// count the deductions already.
    DeductedFromTable(Vec<String>),
    /// The season was rewound to this day, but the table that it starts from can't be.
    TableNotRewound(Date),
    /// Zones that were written for another number of teams were changed or left out.
    #[non_exhaustive]
    ZonesFitted {
        /// The number of teams that they were written for.
        written_for: usize,
        /// The number of teams in each table of this season.
        tables: Vec<usize>,
        /// The changed zones, as they are now.
        now: Vec<String>,
        /// The zones that were left out.
        dropped: Vec<String>,
    },
    /// The season began before the one that its rules were written for.
    #[non_exhaustive]
    OlderSeason {
        /// The season that the rules were written for.
        holds_for: String,
        /// The year of the first match.
        year: i16,
    },
}

impl SetupNote {
    /// Whether a verdict may rest on it, so that it belongs in the answer.
    pub(crate) fn is_assumption(&self) -> bool {
        match self {
            Self::PointsGiven { .. } | Self::Ungrouped(_) => false,
            Self::ZonesFitted { now, .. } => !now.is_empty(),
            _ => true,
        }
    }
}

impl fmt::Display for SetupNote {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::AddedBeforeSplit { matches, meetings } => format!(
                "added {} so that each pair meets {} before the split",
                count(matches, "unplayed match"),
                times(*meetings)
            ),
            Self::AddedAfterSplit { matches, meetings } => format!(
                "added {} so that a group's teams meet {} after the split",
                count(matches, "unplayed match"),
                times(*meetings)
            ),
            Self::MeetingsGuessed(meetings) => format!(
                "took a group's teams to meet {} after the split, as often as any do in the file",
                times(*meetings)
            ),
            Self::TieAcrossSplit(teams) => format!(
                "stopped at the split, since nothing parts {} and their groups are unknown",
                quoted(teams)
            ),
            Self::LaterResultsWait(results) => format!(
                "left out {} after the split, since a match before it is still to play",
                count(results, "result")
            ),
            Self::SplitContradicted(error) => format!("stopped at the split, since {error}"),
            Self::TableAfterSplit => "took the groups from the order of the table, and its points \
                                      as already carried over the split"
                .to_owned(),
            Self::Ungrouped(teams) => format!(
                "made one more table of the teams in no group: {}",
                quoted(teams)
            ),
            Self::PointsGiven { team, points } => format!(
                "gave {} {}, since a negative deduction adds points",
                Quoted(team),
                count(points, "point")
            ),
            Self::DeductedFromTable(teams) => format!(
                "applied the deductions of {} on top of the points in the table",
                quoted(teams)
            ),
            Self::TableNotRewound(day) => format!(
                "kept the standings as given, with any results after {day} that they count, since \
                 a table can't be rewound"
            ),
            Self::ZonesFitted {
                written_for,
                tables,
                now,
                dropped,
            } => {
                let teams: usize = tables.iter().sum();
                let groups = match tables.len() {
                    1 => String::new(),
                    groups => format!(" in {groups} groups"),
                };
                let changes = [("used", now), ("left out", dropped)].into_iter();
                let changes = changes.filter(|it| !it.1.is_empty());
                let changes = changes.map(|(verb, zones)| format!("{verb} {}", quoted(zones)));
                format!(
                    "{}, since the rules' zones are for {written_for} teams and here are \
                     {teams}{groups}",
                    changes.collect::<Vec<_>>().join(", and ")
                )
            }
            Self::OlderSeason { holds_for, year } => format!(
                "used the rules of {} for a season that began in {year}, when they may have differed",
                Escaped(holds_for)
            ),
        })
    }
}
