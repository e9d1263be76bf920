//! Why a rules file was refused.

use contest_text::{Escaped, Quoted};

use super::file::VERSION;
use crate::wording::{did_you_mean, quoted};

/// A fault in a rules file, and where it is.
pub type RulesError = contest_text::ParseError<RulesErrorKind>;

/// What is wrong with a rules file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesErrorKind {
    /// The text is not TOML, for this reason.
    #[error("a rules file is TOML, with lines such as `title = \"Sunday league\"`: {}", Escaped(.0))]
    NotToml(String),
    /// The file doesn't say which version of the format it is in.
    #[error("a rules file starts with its version; expected `version = {VERSION}`")]
    NoVersion,
    /// The file is in this version of the format, which is newer than this program.
    #[error(
        "these rules are in version {0} of the format, which needs a newer league-season; this \
         one reads version {VERSION}"
    )]
    NewerVersion(usize),
    /// The format has no such key.
    #[error("unknown key {}{}", Quoted(key), or_one_of(suggestion, known))]
    #[non_exhaustive]
    UnknownKey {
        /// The key.
        key: String,
        /// A key that comes near.
        suggestion: Option<String>,
        /// The keys that may stand there.
        known: Vec<String>,
    },
    /// A key's value is not one that it takes.
    #[error("{}: {reason}", Quoted(key))]
    #[non_exhaustive]
    BadValue {
        /// The key.
        key: String,
        /// What was expected.
        reason: String,
    },
}

fn or_one_of(suggestion: &Option<String>, known: &[String]) -> String {
    match suggestion {
        Some(_) => did_you_mean(suggestion),
        None => format!("; the keys are {}", quoted(known)),
    }
}
