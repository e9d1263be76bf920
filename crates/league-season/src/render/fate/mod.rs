//! A team's fate in words: at one edge of a zone, and at all of them.

mod edge;
mod label;
mod words;

pub(super) use edge::{Fate, or_higher};
pub(super) use label::Fates;
