//! Goals that span a conference, tables that go by share, and the criteria that only
//! [seeding](crate::ranking::seeding) follows.
//!
//! | Module | Job |
//! |---|---|
//! | [`aim`] | A goal as a few ways to share out quotas of rivals among the divisions |
//! | [`quotas`] | Those on points alone, as problems for the engine |
//! | [`branch`] | Where points don't tell, who ends level with the team and then the matches that part them |

mod aim;
mod branch;
mod quotas;

pub use self::aim::Aim;
use super::decider::Decider;
use super::verdict::Verdict;
use crate::model::Outcomes;

impl Decider<'_> {
    pub(super) fn decide_berth(&mut self, aim: &Aim, domains: &[Outcomes], work: u64) -> Verdict {
        let (verdict, spent) = branch::search(aim, domains, work);
        self.work_on_ties += spent;
        verdict.blaming(aim.rivals.with(aim.team))
    }

    /// Whether the aim can be met on points with the team on at most its load, if it wins every
    /// tie. With a `margin`, each rival must stay that far behind.
    pub fn decide_on_points(&self, aim: &Aim, margin: i64, work: u64) -> Verdict<()> {
        let sets = quotas::Sets {
            is_exact: false,
            margin,
            ..quotas::Sets::all(aim, aim.rivals.filter(|_| margin > 0))
        };
        quotas::solve(aim, &self.context.domains, sets, work).map(drop)
    }
}
