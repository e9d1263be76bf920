//! The contest's format: cases in, sentences out.

mod error;
mod pairing;
mod read;
mod strict;
mod write;

pub use error::{AnswerError, ParseError, ParseErrorKind};
pub use read::{Cases, parse, parse_strict};
pub use write::{answer, write};
