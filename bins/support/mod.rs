//! What the binaries share: arguments, input, output, messages and the exit status.

mod buffer;
#[allow(dead_code, reason = "league-season has arguments of its own")]
pub mod contest;
mod excerpt;
pub mod failure;
pub mod input;
pub mod output;
#[allow(dead_code, reason = "only league-bounds is mistaken for league-season")]
pub mod season_file;
pub mod terminal;
#[allow(dead_code, reason = "the sorters have no time limit")]
pub mod time_limit;

use std::io::Write;
use std::process::ExitCode;

use failure::Failure;
use output::Output;

/// Parses the command line, calls `answer`, and reports how that went.
pub fn run<A: clap::Parser>(answer: impl FnOnce(A) -> Result<(), Failure>) -> ExitCode {
    let outcome = match A::try_parse() {
        Ok(arguments) => answer(arguments),
        Err(misuse) if misuse.use_stderr() => Err(misuse.into()),
        Err(help) => Output::default().write(|out| write!(out, "{help}")),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
