//! Why a run failed: the message, and the exit status.

use std::fmt::Display;
use std::process::ExitCode;

use contest_text::Position;

use crate::excerpt::excerpt;
use crate::terminal::{self, ALARM, MARGIN};

/// The exit status of a run that failed.
#[derive(Clone, Copy, Debug)]
pub enum Status {
    /// The input was refused, or reading or writing failed.
    Refused = 1,
    /// The command line is wrong.
    Usage = 2,
    /// Time ran out with something unproved.
    OutOfTime = 3,
}

/// An error on its way to standard error. Control characters in it are escaped.
#[derive(Debug)]
pub struct Failure {
    status: Status,
    message: String,
    excerpt: Option<String>,
    help: Option<String>,
}

impl Failure {
    /// A failure with no place in the input.
    pub fn new(status: Status, message: impl Display) -> Self {
        Self {
            status,
            message: terminal::inert(message),
            excerpt: None,
            help: None,
        }
    }

    /// Input that is refused, or a failure to read or write.
    pub fn refused(message: impl Display) -> Self {
        Self::new(Status::Refused, message)
    }

    /// Adds the line at `position` of `text`, which was read from `file`.
    pub(crate) fn at(mut self, file: &str, text: &str, position: Position) -> Self {
        self.excerpt = Some(excerpt(file, text, position));
        self
    }

    /// Adds a last line that says what to do.
    pub fn with_help(mut self, help: impl Display) -> Self {
        self.help = Some(terminal::inert(help));
        self
    }

    pub(crate) fn report(self) -> ExitCode {
        let mut lines = vec![format!("{ALARM}error:{ALARM:#} {}", self.message)];
        lines.extend(self.excerpt);
        lines.extend(
            self.help
                .map(|help| format!("{MARGIN}help:{MARGIN:#} {help}")),
        );
        terminal::tell(&lines.join("\n"));
        ExitCode::from(self.status as u8)
    }
}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        let message = match text.strip_prefix("error: ") {
            Some(message) => message.to_owned(),
            // With no arguments at all, clap gives the bare help.
            None => format!("arguments are missing\n\n{text}"),
        };
        Self::new(Status::Usage, message.trim_end())
    }
}
