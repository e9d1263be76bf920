//! What searches with one aim share, and the search within one table.

use super::berths::Aim;
use super::context::Context;
use super::relaxation::Relaxation;
use super::target::Target;
use super::verdict::Verdict;
use super::witness::Witness;
use super::{across, ties};
use crate::answer::Doubt;
use crate::model::{Extreme, Outcomes};

/// Decides goals with one aim. It is cheap to make, and gets quicker as it is used.
pub struct Decider<'a> {
    pub context: &'a Context<'a>,
    pub extreme: Extreme,
    pub root: Relaxation<'a>,
    /// Whether to look for a witness that needs no tie-break first. That one is easier to read, and
    /// leaves more results free.
    pub prefers_points: bool,
    /// After a verdict that a split leaves unknown: results that the bounds don't rule out.
    pub unproved: Option<Witness>,
    pub across: across::Cache,
    /// The work that the search for berths has spent on ties, since a caller last took it.
    pub work_on_ties: u64,
}

impl<'a> Decider<'a> {
    pub fn new(context: &'a Context, extreme: Extreme) -> Self {
        Self {
            context,
            extreme,
            root: Relaxation::root(context, extreme),
            prefers_points: true,
            unproved: None,
            across: across::Cache::default(),
            work_on_ties: 0,
        }
    }

    /// Whether `target` can be met with each open match in its domain.
    pub fn decide_target(&mut self, target: &Target, domains: &[Outcomes], work: u64) -> Verdict {
        let (context, extreme, prefers_points) = (self.context, self.extreme, self.prefers_points);
        if context.is_seeded {
            return self.decide_berth(&Aim::of_target(context, extreme, target), domains, work);
        }
        let mut search = |target: &Target| {
            self.relaxed(domains, |root| {
                ties::search(root, target, prefers_points, work)
            })
        };
        let verdict = search(target);
        if !target.has_play_off || target.behind == 0 {
            return verdict;
        }
        let opponents = target.counted.filter(|rival| {
            let (least, most) = context.load_span(extreme, rival, domains);
            (least..=most).contains(&target.load)
        });
        let play_off = |rival| Target {
            counted: target.counted.without(rival),
            behind: target.behind - 1,
            level_with: Some(rival),
            ..target.clone()
        };
        verdict.or_else(|| Verdict::any(opponents, |rival| search(&play_off(rival))))
    }

    /// Calls `ask` with the relaxation under `domains`.
    pub fn relaxed<T>(
        &mut self,
        domains: &[Outcomes],
        ask: impl FnOnce(&mut Relaxation) -> T,
    ) -> T {
        if domains == self.context.domains {
            return ask(&mut self.root);
        }
        let schedule = self.context.schedule_under(domains);
        let mut relaxation = Relaxation::new(self.context, &schedule, domains, self.extreme);
        ask(&mut relaxation)
    }

    /// The verdict of `decide` on one or another outcome of the open match at `index`.
    pub fn branch_on(
        &mut self,
        index: usize,
        domains: &[Outcomes],
        mut decide: impl FnMut(&mut Self, &[Outcomes]) -> Verdict,
    ) -> Verdict {
        let mut narrower = domains.to_vec();
        Verdict::any(domains[index].iter(), |outcome| {
            if self.context.clock.is_over() {
                return Verdict::Unknown(Doubt::Stopped);
            }
            narrower[index] = outcome.into();
            decide(self, &narrower)
        })
    }
}
