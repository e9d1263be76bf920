//! One team against each of its rivals, on the results so far.

use std::cmp::Ordering;
use std::fmt;

use itertools::Itertools;

use super::rule::TieRule;
use super::tie_break::TieBreak;
use super::totals::{Today, Totals};
use crate::model::Team;

/// What orders two teams that are level on points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Parting {
    /// This criterion parts them.
    By(TieBreak),
    /// This criterion comes next, but needs a score or an earlier result that is not known.
    Unknown(TieBreak),
    /// They are in the two places of a play-off.
    PlayOff,
    /// They are level on every criterion.
    Level,
}

impl fmt::Display for Parting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::By(criterion) => criterion.fmt(formatter),
            Self::Unknown(_) => formatter.pad("unknown"),
            Self::PlayOff => formatter.pad("play-off"),
            Self::Level => formatter.pad("level"),
        }
    }
}

/// How a rival that is level on points stands against a team.
pub(super) struct Comparison {
    pub rival: usize,
    /// `Greater` if the rival is ahead, and `None` if the tie is open.
    pub order: Option<Ordering>,
    pub parting: Parting,
}

impl Comparison {
    /// `totals` are the rival's and the team's, if both are known. `None` if they are equal.
    fn of(rival: usize, criterion: TieBreak, totals: Option<(i64, i64)>) -> Option<Self> {
        let order = totals.map(|(theirs, own)| theirs.cmp(&own));
        let parting = match order {
            Some(Ordering::Equal) => return None,
            Some(_) => Parting::By(criterion),
            None => Parting::Unknown(criterion),
        };
        Some(Self {
            rival,
            order,
            parting,
        })
    }

    /// For a rival that no criterion parts from the team.
    fn level(rival: usize, rule: &TieRule) -> Self {
        Self {
            rival,
            order: rule.shares_places().then_some(Ordering::Equal),
            parting: Parting::Level,
        }
    }
}

/// Compares `team` with each of the rivals that are `level` with it on points.
pub(super) fn compare_level(
    totals: &impl Totals,
    team: usize,
    mut level: Vec<usize>,
    rule: &TieRule,
) -> Vec<Comparison> {
    let mut found: Vec<Comparison> = Vec::new();
    let mut runs = rule.runs().peekable();
    while let Some(&run) = runs.peek().filter(|_| !level.is_empty()) {
        let members = level
            .iter()
            .copied()
            .chain([team])
            .sorted_unstable()
            .collect_vec();
        let mini_league = run.is_head_to_head().then_some(&members[..]);
        // A rival whose tie is open may or may not belong in the mini-league.
        let is_known = mini_league.is_none() || found.iter().all(|other| other.order.is_some());
        let is_skipped = !run.takes(members.len()) || run.waits() && !totals.is_complete(&members);
        for (criterion, measure) in run
            .steps()
            .filter(|step| !is_skipped && totals.counts(step.1))
        {
            let own = totals
                .total(team, measure, mini_league)
                .filter(|_| is_known);
            level.retain(|&rival| {
                let theirs = totals.total(rival, measure, mini_league);
                let comparison = Comparison::of(rival, criterion, theirs.zip(own));
                let is_level = comparison.is_none();
                found.extend(comparison);
                is_level
            });
        }
        let parted_some = level.len() + 1 < members.len();
        if !(run.repeats() && parted_some) {
            runs.next();
        }
    }
    found.extend(level.iter().map(|&rival| Comparison::level(rival, rule)));
    found
}

/// How `rival`, of another group and level on points, stands against `team`.
pub(super) fn compare_across(
    totals: &impl Totals,
    team: usize,
    rival: usize,
    rule: &TieRule,
) -> Comparison {
    let compare = |criterion: TieBreak| {
        let measure = criterion
            .measure()
            .filter(|&measure| totals.counts(measure))?;
        let [theirs, own] = [rival, team].map(|side| totals.total(side, measure, None));
        // One list of criteria orders all the groups, so it ends where some team's record does.
        let both = theirs.zip(own).filter(|_| totals.is_known(measure));
        Comparison::of(rival, criterion, both)
    };
    let parted = rule.criteria_across_groups().find_map(compare);
    parted.unwrap_or(Comparison::level(rival, rule))
}

/// The order of two teams of different groups, or `None` if their tie is open.
pub(crate) fn compare_across_groups(one: Team, other: Team, rule: &TieRule) -> Option<Ordering> {
    match one.points().cmp(&other.points()) {
        Ordering::Equal => {
            compare_across(&Today::new(one.league()), other.index(), one.index(), rule).order
        }
        order => Some(order),
    }
}
