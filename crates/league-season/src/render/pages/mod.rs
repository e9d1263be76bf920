//! Each report as a document.

mod chances;
pub(super) mod frame;
mod history;
mod needs;
mod next;
mod preview;
mod scenario;
mod table;
mod why;
