//! What a team's range of places, and the other groups, prove about the zones.

use std::ops::Deref;
use std::sync::Arc;

use itertools::chain;
use league_bounds::{
    Answer, Assumptions, Bounds, CutStatus, Doubt, Goal, League, Side, Solver, Swing, Team,
};
use serde::{Serialize, Serializer};

use super::analysis::Analysis;
use super::basis::Basis;
use super::fields::cause;
use crate::rules::zone::Zone;

/// With more matches left than this, a large swing in goal difference is not unusual, and so is
/// not told as an exception.
pub(super) const LATE: usize = 3;

/// Where a team is proved to finish, as seen from one [`Zone`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// Higher than the zone.
    Above,
    /// In the zone.
    Inside,
    /// Lower than the zone.
    Below,
    /// It can still finish on both sides of one of the zone's edges.
    Open,
    /// None of these is proved. JSON and CSV call this open too.
    #[serde(rename = "open")]
    Unknown(#[serde(skip)] Doubt),
}

/// A value for each of [`Basis::zones`]. In JSON it is an object, by the zones' names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ByZone<T> {
    zones: Arc<[Zone]>,
    values: Vec<T>,
}

/// A report, some of whose values may not be exact.
pub(crate) trait Doubts {
    /// The reason for each such value.
    fn doubts(&self) -> Vec<Doubt>;
}

/// For each zone that crosses groups, every team's status at its foot. The others have none.
#[derive(Default)]
pub(super) struct Statuses(Vec<Vec<CutStatus>>);

impl Verdict {
    /// Whether the team is proved to finish above, in or below the zone.
    pub fn is_settled(self) -> bool {
        matches!(self, Self::Above | Self::Inside | Self::Below)
    }

    /// What `bounds` prove, with the team's `status` at the zone's foot if that crosses groups.
    pub(crate) fn of(zone: &Zone, bounds: Bounds, status: Option<CutStatus>) -> Self {
        let (first, last) = zone.places().into_inner();
        let (best, worst) = bounds.within().into_inner();
        // Even the narrowest range that the intervals allow must lie across the line.
        let lies_across = |place| (bounds.best().high()..bounds.worst().low()).contains(&place);
        let status = match status {
            _ if zone.foot().side_of(&bounds.within()) == Some(Side::Above) => CutStatus::Sure,
            _ if best > zone.foot().lowest_place() => CutStatus::Out,
            Some(status) => status,
            None if !zone.foot().crosses_groups() && lies_across(last) => CutStatus::Open,
            None => CutStatus::Unknown(cause(doubts(bounds)).unwrap_or(Doubt::Stopped)),
        };
        match status {
            _ if worst < first => Self::Above,
            CutStatus::Out => Self::Below,
            CutStatus::Sure if best >= first => Self::Inside,
            CutStatus::Open => Self::Open,
            _ if lies_across(first - 1) => Self::Open,
            CutStatus::Unknown(doubt) => Self::Unknown(doubt),
            CutStatus::Sure => cause(doubts(bounds)).map_or(Self::Open, Self::Unknown),
        }
    }
}

impl ByZone<Verdict> {
    /// Why these verdicts, and the `bounds` that go with them, are not all proved.
    pub(super) fn doubts(&self, bounds: Bounds) -> impl Iterator<Item = Doubt> {
        let own = self.iter().filter_map(|verdict| match verdict {
            Verdict::Unknown(doubt) => Some(*doubt),
            _ => None,
        });
        doubts(bounds).chain(own)
    }
}

impl<T> Deref for ByZone<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.values
    }
}

impl<T: PartialEq, const N: usize> PartialEq<[T; N]> for ByZone<T> {
    fn eq(&self, other: &[T; N]) -> bool {
        self.values == other
    }
}

impl<T: Serialize> Serialize for ByZone<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.zones.iter().map(Zone::name).zip(&self.values))
    }
}

impl Basis {
    /// What `value` gives for the index of each zone.
    pub(super) fn by_zone<T>(&self, value: impl FnMut(usize) -> T) -> ByZone<T> {
        ByZone {
            zones: Arc::clone(&self.zones),
            values: (0..self.zones.len()).map(value).collect(),
        }
    }

    /// The verdicts of `team`, which has these `bounds`.
    pub(super) fn verdicts(
        &self,
        team: usize,
        bounds: Bounds,
        statuses: &Statuses,
    ) -> ByZone<Verdict> {
        self.by_zone(|zone| Verdict::of(&self.zones[zone], bounds, statuses.of(zone, team)))
    }
}

impl Statuses {
    pub fn of(&self, zone: usize, team: usize) -> Option<CutStatus> {
        self.0.get(zone)?.get(team).copied()
    }
}

impl Analysis<'_> {
    pub(super) fn statuses(&self, solver: &Solver, league: &League) -> Statuses {
        let statuses = |zone: &Zone| match zone.foot().crosses_groups() {
            false => Vec::new(),
            true => solver.all_statuses(league, zone.foot()).unwrap_or_default(),
        };
        Statuses(self.season.zones().iter().map(statuses).collect())
    }
}

/// The swing in goal difference that `goal` takes, if it is so large as to be an exception.
pub(super) fn late_swing(
    solver: &Solver,
    team: Team<'_>,
    goal: &Goal<'_>,
    given: &Assumptions,
) -> Option<Swing> {
    (team.remaining() <= LATE).then(|| solver.swing(goal, given).ok()?)?
}

/// Why the best and the worst place are not exact.
pub(crate) fn doubts(bounds: Bounds) -> impl Iterator<Item = Doubt> {
    chain!(bounds.best().doubt(), bounds.worst().doubt())
}

/// `answer`, now that its value is known to be from `low` to `high`.
pub(super) fn narrowed(answer: Answer<usize>, low: usize, high: usize) -> Answer<usize> {
    let (low, high) = (answer.low().max(low), answer.high().min(high));
    match answer.doubt() {
        Some(_) if low == high => Answer::Exact(low),
        Some(doubt) if low < high => Answer::Between { low, high, doubt },
        _ => answer,
    }
}

/// Shares what is proved between a team's bounds before some results and after them: a best place
/// can only fall, and a worst place only rise.
pub(super) fn share(before: &mut Bounds, after: &mut Bounds) {
    let (old, new) = (*before, *after);
    *before = Bounds::new(
        narrowed(old.best(), 1, new.best().high()),
        narrowed(old.worst(), new.worst().low(), usize::MAX),
    );
    *after = Bounds::new(
        narrowed(new.best(), old.best().low(), old.worst().high()),
        narrowed(new.worst(), old.best().low(), old.worst().high()),
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    fn between(low: usize, high: usize) -> Answer<usize> {
        let doubt = Doubt::Stopped;
        Answer::Between { low, high, doubt }
    }

    #[test]
    fn what_is_proved_before_and_after_a_result_narrows_the_other() {
        let mut before = Bounds::new(between(6, 17), Answer::Exact(18));
        let mut after = Bounds::new(Answer::Exact(9), between(18, 20));
        share(&mut before, &mut after);
        assert_eq!(before, Bounds::new(between(6, 9), Answer::Exact(18)));
        assert_eq!(after.exact(), Some((9, 18)));
    }
}
