//! Why a season can't be loaded, changed or asked about.

mod kind;
mod words;

use std::fmt;

use contest_text::Position;

pub use kind::{Pairing, SeasonErrorKind};

/// A refusal, with the place in the file that it is about, if there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct SeasonError {
    kind: Box<SeasonErrorKind>,
    position: Option<Position>,
}

impl SeasonError {
    /// What is wrong. Its `Display` is the message without the position.
    pub fn kind(&self) -> &SeasonErrorKind {
        &self.kind
    }

    /// The row at fault.
    pub fn position(&self) -> Option<Position> {
        self.position
    }
}

impl fmt::Display for SeasonError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position {
            Some(position) => write!(formatter, "{position}: {}", self.kind),
            None => self.kind.fmt(formatter),
        }
    }
}

impl<Kind: Into<SeasonErrorKind>> From<Kind> for SeasonError {
    fn from(kind: Kind) -> Self {
        Self {
            kind: Box::new(kind.into()),
            position: None,
        }
    }
}

impl SeasonErrorKind {
    pub(crate) fn at(self, position: Position) -> SeasonError {
        SeasonError {
            position: Some(position),
            ..self.into()
        }
    }
}
