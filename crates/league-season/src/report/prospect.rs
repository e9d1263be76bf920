//! A team's range of places, and what that and the other groups prove about the zones.

use league_bounds::{Answer, Bounds, CutStatus, Doubt, League};

use super::time::Attempt;
use super::{Analysis, Edge, doubts};
use crate::{Verdict, Zone};

/// Every team's verdict on every zone, in one league.
pub(super) struct Verdicts<'a> {
    /// Each zone, with every team's status if it crosses groups.
    zones: Vec<(&'a Zone, Option<Vec<CutStatus>>)>,
}

impl<'a> Analysis<'a> {
    pub(super) fn verdicts(&self, league: &League) -> Verdicts<'a> {
        let zones = self.season.zones().iter().map(|zone| {
            let ask = || {
                self.solver
                    .all_statuses(league, Edge::foot_of(zone).cut())
                    .ok()
            };
            (zone, (zone.extra() > 0).then(ask).flatten())
        });
        let zones = zones.collect();
        Verdicts { zones }
    }
}

impl<'a> Verdicts<'a> {
    /// Those that follow from each team's own bounds.
    pub fn by_bounds(zones: &'a [Zone]) -> Self {
        let zones = zones.iter().map(|zone| (zone, None)).collect();
        Self { zones }
    }

    /// Those of `team`, which has these `bounds`.
    pub fn of(&self, team: usize, bounds: Bounds) -> Vec<Verdict> {
        let verdicts = self.zones.iter().map(|(zone, statuses)| {
            let is_not_above = bounds.within().start() >= zone.places().start();
            match statuses.as_ref().map(|all| all[team]) {
                Some(CutStatus::Sure) if is_not_above => Verdict::Inside,
                Some(CutStatus::Out) => Verdict::Below,
                _ => zone.verdict(bounds),
            }
        });
        verdicts.collect()
    }

    /// Whether `team` is proved able to finish on both sides of an edge of the zone at this index.
    pub fn is_open(&self, team: usize, bounds: Bounds, zone: usize) -> bool {
        // Even the narrowest range that its intervals allow must leave the zone open.
        let (best, worst) = (bounds.best().high(), bounds.worst().low());
        match &self.zones[zone] {
            (_, Some(statuses)) => statuses[team] == CutStatus::Open,
            (zone, None) => best <= worst && zone.verdict_between(best, worst) == Verdict::Open,
        }
    }

    /// Why some verdict on a zone that crosses groups is not proved, if one is not.
    pub fn doubts(&self) -> impl Iterator<Item = Doubt> {
        let statuses = self.zones.iter().flat_map(|zone| zone.1.iter().flatten());
        statuses.filter_map(|status| match status {
            CutStatus::Unknown(doubt) => Some(*doubt),
            _ => None,
        })
    }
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

impl Attempt for Bounds {
    fn is_cut_short(&self) -> bool {
        doubts(*self).any(|doubt| doubt == Doubt::Stopped)
    }

    fn merge(&mut self, other: Self) {
        let both = |old: Answer<usize>, new| narrowed(new, old.low(), old.high());
        *self = Self::new(
            both(self.best(), other.best()),
            both(self.worst(), other.worst()),
        );
    }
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
