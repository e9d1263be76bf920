//! CSV: chosen fields of a report's JSON, one record a team, match or date.

mod reports;
pub(super) mod sheet;
mod words;
