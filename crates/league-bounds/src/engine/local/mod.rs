//! Local search with constraint weighting. It only ever finds: its failure proves nothing.

mod assignment;
mod grow;

pub use assignment::Assignment;
pub use grow::grow;
