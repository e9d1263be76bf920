//! The line that a question is about.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::error::LeagueError;
use super::extreme::Extreme;
use super::league::League;
use crate::engine::TeamSet;
use crate::ranking::TieRule;

/// The search tries each way for a conference's groups to share the wild cards.
const MOST_SHARINGS: usize = 1000;

/// A line across the table, and across every group's table alike.
///
/// [`and_best`](Self::and_best), [`and_wild_cards`](Self::and_wild_cards) and
/// [`in_conference`](Self::in_conference) are alternatives: each replaces the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cut {
    place: usize,
    /// Before `extra`, so that cuts sort from the top down.
    is_in_table: bool,
    extra: usize,
    wild_cards: usize,
}

impl Cut {
    /// The teams in `place` or higher make it.
    pub fn top(place: usize) -> Self {
        Self {
            place,
            is_in_table: true,
            extra: 0,
            wild_cards: 0,
        }
    }

    /// So do the best `extra` of the teams that are placed next in their groups. Those go by points,
    /// then by the criteria that are not head-to-head.
    #[must_use]
    pub fn and_best(self, extra: usize) -> Self {
        Self {
            extra,
            ..Self::top(self.place)
        }
    }

    /// So do the best `wild_cards` of all the other teams of a [conference](League::add_conference).
    #[must_use]
    pub fn and_wild_cards(self, wild_cards: usize) -> Self {
        Self {
            wild_cards,
            ..Self::top(self.place)
        }
    }

    /// The same places, counted among all the teams of a [conference](League::add_conference).
    #[must_use]
    pub fn in_conference(self) -> Self {
        Self {
            is_in_table: false,
            ..Self::top(self.place)
        }
    }

    /// How many wild cards each conference has.
    pub fn wild_cards(self) -> usize {
        self.wild_cards
    }

    /// Whether its places are counted in a conference.
    pub fn is_in_conference(self) -> bool {
        !self.is_in_table
    }

    /// Whether a team's fate can hang on any team of its conference.
    pub fn spans_conference(self) -> bool {
        self.wild_cards > 0 || self.is_in_conference()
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
        self.extra > 0 || self.spans_conference()
    }

    /// The lowest place from which a team may make it.
    pub fn lowest_place(self) -> usize {
        // A conference may part level teams in another order than their group does.
        match self.spans_conference() {
            true => usize::MAX,
            false => self.place.saturating_add(self.crosses_groups().into()),
        }
    }

    /// The side that a team is on if it ends in one of `places`, unless that leaves it open.
    pub fn side_of(self, places: &RangeInclusive<usize>) -> Option<Side> {
        match places {
            _ if *places.end() <= self.place && self.is_in_table => Some(Side::Above),
            _ if *places.start() > self.lowest_place() => Some(Side::Below),
            _ => None,
        }
    }

    /// Whether every team that makes this cut makes `other`.
    pub fn implies(self, other: Self) -> bool {
        self.is_in_table == other.is_in_table
            && (self.place, self.extra) <= (other.place, other.extra)
            && self.wild_cards <= other.wild_cards
    }

    /// Of the teams placed next in so many `other_groups`, how many must be behind one for it to
    /// make the cut at its best, or ahead of it for it to miss the cut at its worst.
    pub(crate) fn rivals_needed(self, extreme: Extreme, other_groups: usize) -> usize {
        match extreme {
            Extreme::Best => (other_groups + 1).saturating_sub(self.extra),
            Extreme::Worst => self.extra,
        }
    }

    /// The most ways in which the groups of a conference can share the wild cards, or fewer of them.
    fn most_sharings(self, league: &League) -> usize {
        let sharings = |conference: TeamSet| {
            let mut ways = vec![0_usize; self.wild_cards.min(League::MAX_TEAMS) + 1];
            ways[0] = 1;
            for table in league.tables() {
                let spare = (table & conference).len().saturating_sub(self.place);
                for cards in (1..ways.len()).rev() {
                    let fewer = &ways[cards.saturating_sub(spare)..=cards];
                    ways[cards] = fewer.iter().fold(0, |sum, &more| more.saturating_add(sum));
                }
            }
            ways
        };
        let conferences = league.teams().map(|team| team.conference_teams()).unique();
        conferences.flat_map(sharings).max().unwrap_or(1)
    }

    /// Whether the solver can answer about it in `league` under `rule`.
    ///
    /// # Errors
    /// If the league has no such place, or the rules don't go with this kind of cut.
    pub fn check(self, league: &League, rule: &TieRule) -> Result<(), LeagueError> {
        // With conferences, a place beyond every table was meant to be counted in them.
        let is_in_division = !league.conferences().is_empty() && !self.spans_conference();
        let teams = match is_in_division {
            true => league.tables().map(TeamSet::len).fold(0, usize::max),
            false => league.teams().len(),
        };
        let place = self.place;
        let is_split =
            league.split().is_some() || league.teams().any(|team| team.first_place() > 1);
        if self.extra > 0 && league.is_seeded(rule) {
            Err(LeagueError::NextPlacedSeeded)
        } else if self.spans_conference() && is_split || self.wild_cards > 0 && rule.shares_places()
        {
            Err(LeagueError::WildCardsUnfit)
        } else if self.wild_cards > 0 && self.most_sharings(league) > MOST_SHARINGS {
            Err(LeagueError::TooManyWildCards)
        } else if place <= teams && place.max(self.extra).max(self.wild_cards) > 0 {
            Ok(())
        } else {
            Err(LeagueError::UnknownPlace { place, teams })
        }
    }
}

/// `wild_cards` and `in_conference` are written only where they apply.
#[cfg(feature = "serde")]
impl serde::Serialize for Cut {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("place", &self.place)?;
        map.serialize_entry("extra", &self.extra)?;
        if self.wild_cards > 0 {
            map.serialize_entry("wild_cards", &self.wild_cards)?;
        } else if self.is_in_conference() {
            map.serialize_entry("in_conference", &true)?;
        }
        map.end()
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
