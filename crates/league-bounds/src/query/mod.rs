//! Questions about a league, all put through one call: [`Decider::decide`].
//!
//! Both ends of a team's range are one problem. A team's *load* is its final total when the aim is
//! its best place, and minus that total when the aim is its worst. Either way a match only adds to
//! the least that a load can be, and the aim is to have rivals end *behind* the team: on a lower
//! load, or on the same load with the tie going the aim's way. So when the aim is the worst place,
//! the rivals "behind" are those above it in the table.
//!
//! | Module | Job |
//! |---|---|
//! | [`mod@decide`] | From a goal to a number of rivals behind, then to one of the next four |
//! | [`relaxation`] | Points alone, as a problem for the engine |
//! | [`ties`] | Tie-breaks, where points alone don't tell |
//! | [`across`] | The best of the teams in one place of each group |
//! | [`split`] | Final places before a split |
//! | [`places`], [`totals`] | The extreme places and totals for which a goal can be met |
//! | [`conditions`], [`reasons`] | The results of a round that make a goal fail, and why one does |
//! | [`witness`], [`mod@scenario`] | From the results found to results that a reader is given |

mod across;
mod conditions;
mod context;
mod decide;
mod gallop;
mod goal;
mod modest;
mod own_results;
mod places;
mod reasons;
mod relaxation;
mod scenario;
mod split;
mod ties;
mod totals;
mod witness;

pub use conditions::{CloseCall, Condition, Conditions, GoalWeights};
pub use goal::{Assumptions, Cut, CutStatus, Decision, Goal, Refutation};
pub use reasons::{Obstacle, Reason};
pub use scenario::{Extreme, Pick, Scenario};

pub(crate) use context::{Context, Settings};
pub(crate) use decide::{decide, statuses};
pub(crate) use places::{bounds, scenario};
pub(crate) use totals::needs;

#[cfg(doc)]
use decide::Decider;
