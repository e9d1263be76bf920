//! Local search. What it finds is checked by running totals; its failure proves nothing.

mod grow;
mod ledger;
mod repair;

pub use grow::grow;
pub use ledger::Ledger;
pub use repair::repair;
