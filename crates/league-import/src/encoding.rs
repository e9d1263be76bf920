//! Bytes to text.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use contest_text::Quoted;

use crate::error::{ParseError, ParseErrorKind};
use crate::position::error_at;

/// How a file's bytes stand for text. It reads from a label such as `windows-1250` or `latin1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// Text that is the label of no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is no encoding; expected a label such as `windows-1252` or `shift_jis`", Quoted(.0))]
pub struct EncodingError(String);

impl Encoding {
    /// The text of `bytes`. A byte-order mark overrules this encoding.
    pub(crate) fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
        let (text, encoding, is_malformed) = self.0.decode(bytes);
        let fault = if is_malformed { '\u{FFFD}' } else { '\0' };
        let Some(at) = text.find(fault) else {
            return Ok(text);
        };
        let kind = ParseErrorKind::NotText(encoding.name());
        Err(error_at(&text, at..at, kind))
    }
}

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = EncodingError;

    fn from_str(label: &str) -> Result<Self, EncodingError> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| EncodingError(label.into()))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.name())
    }
}
