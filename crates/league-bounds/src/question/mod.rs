//! Questions about places and totals, put to the search as problems.

mod floor;
mod own_results;
mod places;
mod probe;
mod race;
mod story;
mod totals;

pub use places::{bounds, scenario};
pub use race::Setting;
pub use totals::needs;
