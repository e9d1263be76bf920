//! The three words that classes are made of.

use std::fmt;
use std::str::FromStr;

use crate::{ParseError, ParseErrorKind};

/// One word of a [`Class`](crate::Class). `Upper` is the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// `lower`.
    Lower,
    /// `middle`, which is implied wherever no level is given.
    #[default]
    Middle,
    /// `upper`.
    Upper,
}

impl Level {
    /// In order, so that `ALL[level as usize]` is `level`.
    pub(crate) const ALL: [Self; 3] = [Self::Lower, Self::Middle, Self::Upper];

    pub(crate) const fn word(self) -> &'static str {
        match self {
            Self::Lower => "lower",
            Self::Middle => "middle",
            Self::Upper => "upper",
        }
    }

    /// Reads `word`, a slice of `text`.
    pub(crate) fn read(text: &str, word: &str) -> Result<Self, ParseError> {
        let named = |word: &str| {
            let mut levels = Self::ALL.into_iter();
            levels.find(|level| level.word().eq_ignore_ascii_case(word))
        };
        named(word).ok_or_else(|| {
            let suggestion = contest_text::closest(word, Self::ALL.map(Self::word)).and_then(named);
            let found = word.to_owned();
            ParseError::at(
                text,
                word,
                ParseErrorKind::UnknownLevel { found, suggestion },
            )
        })
    }
}

impl FromStr for Level {
    type Err = ParseError;

    /// Letter case is ignored.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text, text.trim())
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.word())
    }
}
