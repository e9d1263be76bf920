//! Standard error, and when to use colour.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use contest_text::Escaped;

pub(crate) const ALARM: Style = AnsiColor::Red.on_default().bold();
pub(crate) const MARGIN: Style = AnsiColor::Blue.on_default().bold();

/// Whether `stream` is a terminal whose user wants colour. `NO_COLOR` says no.
pub fn wants_colour(stream: &impl RawStream) -> bool {
    stream.is_terminal() && AutoStream::choice(stream) != ColorChoice::Never
}

/// Prints `note: MESSAGE` on standard error.
pub fn note(message: impl Display) {
    tell(&format!("{MARGIN}note:{MARGIN:#} {}", inert(message)));
}

/// `message` with its control characters escaped, line ends aside.
pub(crate) fn inert(message: impl Display) -> String {
    let message = message.to_string();
    let lines = message.split('\n').map(|line| Escaped(line).to_string());
    lines.collect::<Vec<_>>().join("\n")
}

/// Prints on standard error, without the styles unless they are wanted.
pub(crate) fn tell(text: &str) {
    let mut stderr = if wants_colour(&io::stderr()) {
        AutoStream::always(io::stderr())
    } else {
        AutoStream::never(io::stderr())
    };
    // If this fails, there is nowhere left to say so.
    let _ = stderr.write_all(format!("{text}\n").as_bytes());
}
