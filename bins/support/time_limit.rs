//! `--time-limit SECONDS`.

use std::fmt::Display;
use std::time::Duration;

use crate::failure::{Failure, Status};
use crate::signals;

/// A century. Longer limits mean the same, and adding this to an `Instant` cannot overflow.
const LONGEST_SECONDS: f64 = 100.0 * 365.0 * 24.0 * 3600.0;

/// The option's value parser.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::from_secs_f64(seconds.min(LONGEST_SECONDS))),
        _ => Err("expected a number of seconds, 0 or more, such as 60 or 0.5"),
    }
}

/// Why a search stopped early, to start a message with.
pub fn cause() -> &'static str {
    match signals::was_interrupted() {
        true => "interrupted",
        false => "time ran out",
    }
}

/// The failure of a run that left something unproved.
pub fn ran_out(message: impl Display) -> Failure {
    let failure = Failure::new(Status::OutOfTime, message);
    match signals::was_interrupted() {
        true => failure,
        false => failure.with_help("allow more time with --time-limit SECONDS"),
    }
}
