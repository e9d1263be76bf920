//! Final places in a league whose split is still to come.
//!
//! Whether a team can be in a group is a question about the table at the split, and is exact. Its
//! place within the group is bounded by solving the matches that follow, which are the same for any
//! members. From above: every rival comes to the split on its least load. From below: they come on
//! the loads of some witness. The two agree on whether the team can pass any rival of its group, so
//! a title and a last place are clinched on the right day.

mod phase;

use itertools::Itertools;

pub use self::phase::phases;
use super::decider::Decider;
use super::target::Target;
use super::verdict::Verdict;
use crate::answer::Doubt;
use crate::engine::TeamSet;
use crate::model::{Outcomes, Split};

/// How many ways to end single matches are tried, where the bounds differ on a place at the very top
/// or bottom. Each costs some tens of microseconds.
const MOST_BRANCHES: usize = 24;

/// Whether `target`, with its load at the split, can be met at the end of the season.
pub fn decide(
    decider: &mut Decider,
    split: &Split,
    target: &Target,
    domains: &[Outcomes],
    work: u64,
) -> Verdict {
    let mut search = Branching {
        split,
        work,
        branches: MOST_BRANCHES,
    };
    let prefers_points = std::mem::replace(&mut decider.prefers_points, true);
    let verdict = search.branch(decider, target, domains);
    decider.prefers_points = prefers_points;
    verdict
}

struct Branching<'a> {
    split: &'a Split,
    work: u64,
    /// How many more matches it may branch on.
    branches: usize,
}

impl Branching<'_> {
    fn branch(&mut self, decider: &mut Decider, target: &Target, domains: &[Outcomes]) -> Verdict {
        let (context, extreme) = (decider.context, decider.extreme);
        let verdict = self.decide_by_bounds(decider, target, domains);
        if !matches!(verdict, Verdict::Unknown(Doubt::Split)) || self.branches == 0 {
            return verdict;
        }
        // The bounds take a match with two outcomes left for one with three, so such a match comes first.
        let half_free = domains.iter().position(|domain| domain.iter().count() == 2);
        let of_nearest_rival = || {
            let highest = |&rival: &usize| -context.load_span(extreme, rival, domains).0;
            let rivals = target.counted.iter().sorted_by_cached_key(highest);
            let mut free = rivals.flat_map(|rival| context.free_of(rival, domains));
            free.find(|&index| !context.open[index].touches(TeamSet::of(target.team)))
        };
        let is_for_all = target.behind == target.counted.len();
        let Some(index) = half_free.or_else(|| is_for_all.then(of_nearest_rival)?) else {
            return verdict;
        };
        self.branches -= 1;
        decider.branch_on(index, domains, |decider, domains| {
            let load = context.load_span(extreme, target.team, domains).1;
            let target = Target {
                load,
                ..target.clone()
            };
            self.branch(decider, &target, domains)
        })
    }

    fn decide_by_bounds(
        &mut self,
        decider: &mut Decider,
        target: &Target,
        domains: &[Outcomes],
    ) -> Verdict {
        let (phases, work) = (phases(decider, self.split, target), self.work);
        let Some(at) = phases
            .iter()
            .position(|phase| (phase.entry.behind..=phase.top()).contains(&target.behind))
        else {
            return Verdict::REFUTED;
        };
        let entry = decider.decide_target(&phases[at].entry, domains, work);
        if target.behind == phases[at].entry.behind {
            return entry;
        }
        entry.and_then(|entry| {
            // If it takes a tie-break to be in the group at all, every branch would search for it anew.
            if !entry.is_on_points() {
                self.branches = 0;
            }
            let further = match at.checked_sub(1) {
                Some(ahead) => decider.decide_target(&phases[ahead].entry, domains, work),
                None => Verdict::REFUTED,
            };
            further.or_else(|| {
                let within = phases[at].bounds(decider, entry, domains, work);
                if within.low >= target.behind {
                    Verdict::Witness(phases[at].with_slack(within.witness, target.behind))
                } else if within.high < target.behind {
                    Verdict::Refutation(target.counted)
                } else if decider.context.clock.is_over() {
                    Verdict::Unknown(Doubt::Stopped)
                } else {
                    decider.unproved = within.hopeful;
                    Verdict::Unknown(Doubt::Split)
                }
            })
        })
    }
}
