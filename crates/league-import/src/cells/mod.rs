//! What one cell says: a score, a date, a status, a remark, a name or a stage.

pub mod date;
pub mod name;
pub(crate) mod remark;
pub mod score;
pub mod stage;
pub(crate) mod state;
pub(crate) mod status;
pub(crate) mod words;
