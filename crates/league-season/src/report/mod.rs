//! The questions, and their answers as data. The fields of a report are those of its JSON.

pub(crate) mod analysis;
pub(crate) mod basis;
pub(crate) mod chances;
pub(crate) mod clause;
pub(crate) mod edge;
mod fields;
pub(crate) mod fixture;
pub(crate) mod history;
pub(crate) mod margins;
pub(crate) mod meaning;
pub(crate) mod needs;
pub(crate) mod next;
pub(crate) mod preview;
pub(crate) mod round;
pub(crate) mod scenario;
mod short_names;
pub(crate) mod table;
pub(crate) mod verdict;
pub(crate) mod why;
