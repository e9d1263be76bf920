//! The stable sort of entries.

use std::cmp::Ordering;
use std::sync::Mutex;
use std::{iter, thread};

use crate::entry::Entry;

/// Fewer entries than this are sorted before a second thread would pay for itself.
const WORTH_A_THREAD: usize = 1 << 16;

/// Sorts by `magnitude`, and where that is equal by `compare`, which must agree with it.
pub(crate) fn sort(
    mut entries: &mut [Entry],
    magnitude: impl Fn(&Entry) -> u32 + Sync,
    compare: impl Fn(&Entry, &Entry) -> Ordering + Sync,
) {
    // One pass by power of two leaves runs that fit the cache, and that two threads can share.
    let octave = |entry: &Entry| magnitude(entry).to_be_bytes()[0];
    radsort::sort_by_key(entries, octave);
    let is_long = entries.len() >= WORTH_A_THREAD;
    let runs = Mutex::new(iter::from_fn(|| {
        let first = octave(entries.first()?);
        entries.split_off_mut(..entries.partition_point(|entry| octave(entry) == first))
    }));
    let next_run = || runs.lock().ok()?.next();
    let sort_runs = || {
        while let Some(run) = next_run() {
            radsort::sort_by_key(run, |entry| magnitude(entry) << u8::BITS);
            settle_ties(run, &magnitude, &compare);
        }
    };
    thread::scope(|scope| {
        if is_long {
            // If it cannot start, this thread takes every run.
            let _ = thread::Builder::new().spawn_scoped(scope, sort_runs);
        }
        sort_runs();
    });
}

/// Ties are many and nearly always in order already, so only the faults are looked for.
fn settle_ties(
    mut rest: &mut [Entry],
    magnitude: impl Fn(&Entry) -> u32,
    compare: impl Fn(&Entry, &Entry) -> Ordering,
) {
    let is_fault = |pair: &[Entry]| compare(&pair[0], &pair[1]).is_gt();
    while let Some(fault) = rest.windows(2).position(is_fault) {
        let is_other = |entry: &Entry| magnitude(entry) != magnitude(&rest[fault]);
        let before = rest[..fault].iter().rposition(is_other);
        let after = rest[fault..].iter().position(is_other);
        let start = before.map_or(0, |before| before + 1);
        let end = after.map_or(rest.len(), |after| fault + after);
        rest[start..end].sort_by(&compare);
        rest = &mut rest[end..];
    }
}
