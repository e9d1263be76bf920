//! The arguments and the reading that the three contest binaries have in common.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use contest_text::{DecodeErrorKind, ParseError, Position};

use crate::failure::Failure;
use crate::input::Input;
use crate::output::Output;

// A doc comment here would replace the description of each command that flattens this in.
#[derive(Debug, clap::Args)]
pub struct Common {
    /// The file to read; `-` is standard input
    pub input: Option<PathBuf>,
    #[command(flatten)]
    pub output: Output,
    /// Refuse whatever the contest statement does not allow, spacing included
    #[arg(long)]
    pub strict: bool,
}

impl Common {
    /// Reads at most `cap` bytes. `first_fault` parses the start of a long stream, and must
    /// report a text that merely stops too soon on its last line.
    pub fn read<K: Display>(
        &self,
        cap: u64,
        first_fault: impl FnOnce(&str) -> Option<ParseError<K>>,
    ) -> Result<Input, Failure> {
        let path = self.input.as_deref().unwrap_or(Path::new("-"));
        let input = Input::read(path, cap, |start| vet(start, first_fault))?;
        if self.strict {
            refuse_marks(&input)?;
        }
        Ok(input)
    }
}

/// Refuses the start of an input for a fault that nothing after it could mend.
fn vet<K: Display>(
    start: &Input,
    first_fault: impl FnOnce(&str) -> Option<ParseError<K>>,
) -> Result<(), Failure> {
    // The last line is not judged: the cut may have split it, or a character in it.
    let text = contest_text::decode_lossy(start.bytes());
    let whole_lines = &text[..text.rfind(['\n', '\r']).unwrap_or(0)];
    let last_line = Position::end_of(whole_lines).line();
    if let Err(error) = contest_text::decode(start.bytes())
        && (*error.kind() == DecodeErrorKind::Binary || error.position().line() < last_line)
    {
        return Err(start.undecodable(&error));
    }
    match first_fault(whole_lines) {
        Some(error) if error.position().line() < last_line => Err(start.refuse(&text, &error)),
        _ => Ok(()),
    }
}

/// Refuses what decoding would hide from a strict parser.
fn refuse_marks(input: &Input) -> Result<(), Failure> {
    let text = input.text()?;
    let (offset, found) = if !input.bytes().starts_with(text.as_bytes()) {
        (0, "a byte-order mark")
    } else if input.bytes().len() > text.len() {
        (text.len(), "Ctrl-Z")
    } else {
        return Ok(());
    };
    let position = Position::from_span(&text, offset..offset);
    let message = format!("found {found}; the statement allows plain ASCII only");
    Err(input.refuse_at(&text, position, message))
}
