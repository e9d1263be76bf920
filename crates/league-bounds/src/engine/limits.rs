//! Limits on a search: work, which is the same on every run, and time, which is not.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// When the caller wants the search to stop.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    pub deadline: Option<Instant>,
    pub cancelled: Option<Arc<AtomicBool>>,
}

impl Clock {
    pub fn is_over(&self) -> bool {
        self.cancelled
            .as_ref()
            .is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The work allowed in each round, until time is over.
    ///
    /// Every open problem gets a turn in each round, so a hard one can't starve the easy ones.
    /// The growth keeps the work that is repeated to a fifth.
    pub fn rounds(&self) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(FIRST_ROUND), |work| Some(work.saturating_mul(6)))
            .take_while(|_| !self.is_over())
    }
}

/// A unit of work takes some nanoseconds. This many solve nearly every real question at the first
/// try, and keep an easy question waiting only tens of milliseconds for each hard one.
const FIRST_ROUND: u64 = 4_000_000;
/// Reading the clock is slow, so it is read about once a millisecond.
const BETWEEN_CLOCK_READINGS: u64 = 100_000;

/// A search ended with its question still open.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

/// The work left to one attempt.
pub struct WorkLimit<'a> {
    clock: &'a Clock,
    limit: u64,
    spent: u64,
    next_reading: u64,
}

impl<'a> WorkLimit<'a> {
    pub fn new(clock: &'a Clock, limit: u64) -> Self {
        Self {
            clock,
            limit,
            spent: 0,
            next_reading: BETWEEN_CLOCK_READINGS,
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        self.spent += work as u64;
        if self.spent >= self.next_reading {
            self.next_reading = self.spent + BETWEEN_CLOCK_READINGS;
            if self.clock.is_over() {
                self.limit = 0;
            }
        }
        if self.spent > self.limit {
            Err(Stopped)
        } else {
            Ok(())
        }
    }
}
