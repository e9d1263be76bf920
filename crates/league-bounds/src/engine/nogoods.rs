//! Groups that the linear program has refuted, so that it is not asked about them twice.

use std::collections::VecDeque;

use super::TeamSet;

/// More would save few calls, and each one is checked against every later group.
const MOST_KEPT: usize = 24;

/// The latest infeasible groups of one problem.
#[derive(Default)]
pub struct Nogoods(VecDeque<TeamSet>);

impl Nogoods {
    pub fn add(&mut self, group: TeamSet) {
        self.0.truncate(MOST_KEPT - 1);
        self.0.push_front(group);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A subset of `group` that is known to be infeasible.
    pub fn within(&self, group: TeamSet) -> Option<TeamSet> {
        self.0.iter().copied().find(|it| it.is_within(group))
    }
}
