//! Results that fill the quotas on points. The engine takes one quota, so it is given their sum,
//! and a division that falls short is branched on.

use super::aim::{Aim, Quota};
use crate::engine::TeamSet;
use crate::model::{Outcome, Outcomes};
use crate::search::relaxation::Relaxation;
use crate::search::target::Demand;
use crate::search::verdict::Verdict;

/// What is asked of the rivals.
#[derive(Clone, Copy)]
pub struct Sets {
    /// These keep to their limits.
    pub required: TeamSet,
    /// These may.
    pub optional: TeamSet,
    /// These must not even be level.
    pub strict: TeamSet,
    pub margin: i64,
    /// Whether the team must end on just its load, and not below it.
    pub is_exact: bool,
}

impl Sets {
    pub fn all(aim: &Aim, strict: TeamSet) -> Self {
        Self {
            required: TeamSet::EMPTY,
            optional: aim.rivals,
            strict,
            margin: 0,
            is_exact: true,
        }
    }
}

/// A match whose domain has several outcomes is taken to allow them all.
pub fn solve(aim: &Aim, domains: &[Outcomes], mut sets: Sets, work: u64) -> Verdict<Vec<Outcome>> {
    let context = aim.context;
    let narrowed = (domains != context.domains).then(|| context.schedule_under(domains));
    let schedule = narrowed.as_ref().unwrap_or(&context.schedule);
    let mut relaxation = Relaxation::new(context, schedule, domains, aim.extreme);
    for rival in aim.rivals {
        let limit = if sets.strict.contains(rival) {
            aim.safe_limit(rival)
        } else {
            aim.limits[rival]
        };
        relaxation.shift(rival, aim.load - limit + sets.margin);
    }
    sets.optional =
        (sets.optional - sets.required).filter(|rival| relaxation.bases[rival] <= aim.load);
    let mut search = Search {
        aim,
        relaxation,
        work,
    };
    Verdict::any(&aim.ways, |way| search.fill(way, sets))
}

struct Search<'a> {
    aim: &'a Aim<'a>,
    relaxation: Relaxation<'a>,
    work: u64,
}

impl Search<'_> {
    /// Outcomes that meet every quota of `way`.
    fn fill(&mut self, way: &[Quota], mut sets: Sets) -> Verdict<Vec<Outcome>> {
        let (aim, mut optional, mut wanted) = (self.aim, TeamSet::EMPTY, 0);
        for &(teams, quota) in way {
            let missing = quota.saturating_sub((teams & sets.required).len());
            let open = teams & sets.optional;
            if missing > open.len() {
                return Verdict::REFUTED;
            } else if missing == open.len() {
                (sets.required, sets.optional) = (sets.required | open, sets.optional - open);
            } else if missing > 0 {
                (optional, wanted) = (optional | open, wanted + missing);
            }
        }
        let demand = Demand {
            load: aim.load,
            required: if sets.margin > 0 {
                sets.required
            } else {
                sets.required.with(aim.team)
            },
            optional,
            wanted,
            strict: TeamSet::EMPTY,
        };
        let verdict = match sets.is_exact {
            true => self.relaxation.solve_exactly(aim.team, &demand, self.work),
            false => self.relaxation.solve(&demand, self.work),
        };
        let Verdict::Witness(outcomes) = verdict else {
            return verdict;
        };
        let kept = sets.required | demand.kept(sets.optional, &self.relaxation.loads(&outcomes));
        let is_short = |&&(teams, quota): &&Quota| (teams & kept).len() < quota;
        let Some(&(short, _)) = way.iter().find(is_short) else {
            return Verdict::Witness(outcomes);
        };
        let others = ((short & sets.optional) - kept).iter();
        let Some(rival) = others.min_by_key(|&rival| self.relaxation.bases[rival]) else {
            return Verdict::REFUTED;
        };
        sets.optional.remove(rival);
        let with_it = Sets {
            required: sets.required.with(rival),
            ..sets
        };
        self.fill(way, with_it).or_else(|| self.fill(way, sets))
    }
}
