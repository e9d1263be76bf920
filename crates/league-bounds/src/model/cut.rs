//! The line that a question is about.

use std::ops::RangeInclusive;

use super::error::LeagueError;
use super::extreme::Extreme;
use super::league::League;

/// A line across the table, and across every group's table alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Cut {
    place: usize,
    extra: usize,
}

impl Cut {
    /// The teams in `place` or higher make it.
    pub fn top(place: usize) -> Self {
        Self { place, extra: 0 }
    }

    /// So do the best `extra` of the teams that are placed next in their groups. Those go by points,
    /// then by the criteria that are not head-to-head.
    #[must_use]
    pub fn and_best(self, extra: usize) -> Self {
        Self { extra, ..self }
    }

    /// The lowest place that makes it in every group.
    pub fn place(self) -> usize {
        self.place
    }

    /// How many of the teams placed next make it too.
    pub fn extra(self) -> usize {
        self.extra
    }

    /// Whether a team's fate can hang on the teams of other groups.
    pub fn crosses_groups(self) -> bool {
        self.extra > 0
    }

    /// The lowest place from which a team may make it.
    pub fn lowest_place(self) -> usize {
        self.place.saturating_add(self.crosses_groups().into())
    }

    /// The side that a team is on if it ends in one of `places`, unless that leaves it open.
    pub fn side_of(self, places: &RangeInclusive<usize>) -> Option<Side> {
        match places {
            _ if *places.end() <= self.place => Some(Side::Above),
            _ if *places.start() > self.lowest_place() => Some(Side::Below),
            _ => None,
        }
    }

    /// Whether every team that makes this cut makes `other`.
    pub fn implies(self, other: Self) -> bool {
        (self.place, self.extra) <= (other.place, other.extra)
    }

    /// Of the teams placed next in so many `other_groups`, how many must be behind one for it to
    /// make the cut at its best, or ahead of it for it to miss the cut at its worst.
    pub(crate) fn rivals_needed(self, extreme: Extreme, other_groups: usize) -> usize {
        match extreme {
            Extreme::Best => (other_groups + 1).saturating_sub(self.extra),
            Extreme::Worst => self.extra,
        }
    }

    pub(crate) fn check(self, league: &League) -> Result<(), LeagueError> {
        let (place, teams) = (self.place, league.teams().len());
        if place <= teams && place.saturating_add(self.extra) > 0 {
            Ok(())
        } else {
            Err(LeagueError::UnknownPlace { place, teams })
        }
    }
}

impl From<usize> for Cut {
    fn from(place: usize) -> Self {
        Self::top(place)
    }
}

/// One side of a [`Cut`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The team makes the cut.
    Above,
    /// It misses it.
    Below,
}

impl Side {
    /// Both, from the top down.
    pub const BOTH: [Self; 2] = [Self::Above, Self::Below];

    /// The other side.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Above => Self::Below,
            Self::Below => Self::Above,
        }
    }

    /// The end of a team's range that must be on this side, for the team to be sure of it.
    pub(crate) fn far_end(self) -> Extreme {
        match self {
            Self::Above => Extreme::Worst,
            Self::Below => Extreme::Best,
        }
    }
}
