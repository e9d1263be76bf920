//! The binaries, end to end: one module a topic.

mod support;
