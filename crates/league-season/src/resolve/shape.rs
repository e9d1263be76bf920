//! How a season is played.

use league_import::listing::{Format, Listing};

use crate::rules::options::Rules;
use crate::rules::values::Meetings;

/// The shape of a season, as far as it is declared. The matches have to show the rest.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub layout: Layout,
    pub meetings: Option<Meetings>,
    /// Whether the meetings were given for this very file, and not for a competition's every file.
    pub is_for_this_file: bool,
}

/// How the teams are ranked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// In one table, or in one for each group whose teams meet no others.
    Tables,
    /// In conferences that may play each other, so that pairs meet unequally often.
    Conferences,
    /// In one table that splits. The split completes its own schedule.
    Split,
}

impl Shape {
    pub fn declared(rules: &Rules, listing: &Listing<'_>) -> Self {
        let layout = match (rules.split.is_some(), !rules.group.is_empty()) {
            (true, _) => Layout::Split,
            (_, true) => Layout::Conferences,
            _ => Layout::Tables,
        };
        let own = (listing.format == Format::Contest).then_some(Meetings::Listed);
        let meetings = rules.meetings.or(own);
        let is_for_this_file = meetings.is_some() && (rules.name.is_none() || own.is_some());
        Self {
            layout,
            meetings,
            is_for_this_file,
        }
    }

    /// Whether the file has every match.
    pub fn is_listed(self) -> bool {
        self.meetings == Some(Meetings::Listed)
    }

    /// How often each pair meets.
    pub fn times(self) -> Option<usize> {
        match self.meetings? {
            Meetings::Times(times) => Some(times.get()),
            Meetings::Listed => None,
        }
    }
}
