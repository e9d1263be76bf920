//! The contest's format: cases in, sentences out.

mod error;
mod read;
mod roster;
mod strict;
mod tidy;
mod write;

pub use error::{AnswerError, ParseError, ParseErrorKind};
pub use read::{Cases, parse, parse_strict};
pub use write::{answer, write};
