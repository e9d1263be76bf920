//! What a user can ask. Each question is answered by putting goals to [`crate::search`].
//!
//! | Module | Job |
//! |---|---|
//! | [`decisions`] | Whether one goal can be met, and whether a cut is settled |
//! | [`places`], [`totals`] | The extreme places and totals for which a goal can be met |
//! | [`conditions`], [`reasons`] | The results of a round that make a goal fail, and why one does |
//! | [`swing`] | Whether a goal takes a wide gap in goal difference to be closed |

pub mod conditions;
pub mod decisions;
pub mod places;
pub mod reasons;
pub mod swing;
pub mod totals;

use crate::ranking::TieRule;
use crate::search::context::{Context, Settings};

/// The settings of `context`, with another rule.
fn under<'a>(context: &Context, rule: &'a TieRule) -> Settings<'a> {
    Settings {
        rule_at_split: rule.at_split(),
        rule,
        clock: context.clock.clone(),
        methods: context.methods,
    }
}
