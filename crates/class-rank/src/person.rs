//! A name and a class.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use crate::{Class, NameError, ParseError, ParseErrorKind, ascii, name};

/// A name and a [`Class`]. It displays as a line of input: `ann: upper middle class`.
#[derive(Clone)]
pub struct Person<'a> {
    first_block: u64,
    /// Orders people whose classes share their first block, so sorting seldom follows a pointer.
    tie_break: u64,
    rest: Rest<'a>,
}

/// Two words, so that sorting has little to move.
#[derive(Clone)]
enum Rest<'a> {
    /// A borrowed name, with a class that fits its first block.
    Name(&'a str),
    Boxed(Box<(Cow<'a, str>, Class)>),
}

impl<'a> Person<'a> {
    /// A person with a borrowed or an owned name. White space around the name is dropped, and
    /// each run of it inside becomes one space.
    ///
    /// # Errors
    /// If the name is empty, or holds a colon or a control character.
    pub fn new(name: impl Into<Cow<'a, str>>, class: Class) -> Result<Self, NameError> {
        Ok(Self::with_tidy_name(name::tidy(name.into())?, class))
    }

    #[inline(always)]
    fn with_tidy_name(name: Cow<'a, str>, class: Class) -> Self {
        // Deeper levels outweigh any name. Initials lie between the extremes: they are UTF-8,
        // with no NUL.
        let tie_break = match class.lean() {
            Ordering::Greater => u64::MIN,
            Ordering::Equal => name::initials(&name),
            Ordering::Less => u64::MAX,
        };
        let first_block = class.first_block();
        let rest = match name {
            Cow::Borrowed(name) if class.lean().is_eq() => Rest::Name(name),
            name => Rest::Boxed(Box::new((name, class))),
        };
        Self {
            first_block,
            tie_break,
            rest,
        }
    }

    /// Of two people whose summaries differ, the one with the smaller comes first.
    #[inline]
    pub(crate) fn summary(&self) -> u128 {
        u128::from(!self.first_block) << 64 | u128::from(self.tie_break)
    }

    /// Their name.
    #[inline]
    pub fn name(&self) -> &str {
        match &self.rest {
            Rest::Name(name) => name,
            Rest::Boxed(boxed) => &boxed.0,
        }
    }

    /// Their class.
    #[inline]
    pub fn class(&self) -> Class {
        match &self.rest {
            Rest::Name(_) => Class::from_block(self.first_block),
            Rest::Boxed(boxed) => boxed.1.clone(),
        }
    }

    /// The same person, no longer borrowing from the text that they were read from.
    pub fn into_owned(self) -> Person<'static> {
        Person::with_tidy_name(self.name().to_owned().into(), self.class())
    }

    /// A fast path for the usual line at the start of `text`: a name of letters and digits, and a
    /// plain class. Gives the person and the bytes that they took.
    #[inline(always)]
    pub(crate) fn read_plain(text: &'a str) -> Option<(Self, usize)> {
        let name_length = ascii::leading_alphanumerics(text.as_bytes());
        let (name, rest) = text.split_at(Some(name_length).filter(|&at| at > 0)?);
        let (class, length) = Class::read_plain(rest.as_bytes().strip_prefix(b":")?)?;
        Some((
            Self::with_tidy_name(name.into(), class),
            name.len() + 1 + length,
        ))
    }

    /// Reads `line`, a trimmed slice of `text`.
    pub(crate) fn read(text: &str, line: &'a str) -> Result<Self, ParseError> {
        let Some((name, class)) = line.split_once(':') else {
            return Err(ParseError::at(text, line, ParseErrorKind::MissingColon));
        };
        let name = name::tidy(name.trim_end().into())
            .map_err(|error| ParseError::at(text, name, error.into()))?;
        let class = match Class::read_plain(class.as_bytes()) {
            Some((plain, length)) if length == class.len() => plain,
            _ => Class::read(text, class, true)?,
        };
        Ok(Self::with_tidy_name(name, class))
    }
}

impl FromStr for Person<'_> {
    type Err = ParseError;

    /// Reads one line of input, copying the name.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Person::read(text, text.trim()).map(Person::into_owned)
    }
}

impl PartialEq for Person<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.name(), self.class()) == (other.name(), other.class())
    }
}

impl Eq for Person<'_> {}

impl Hash for Person<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.name(), self.class()).hash(state);
    }
}

impl fmt::Debug for Person<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("Person")
            .field(&self.name())
            .field(&self.class())
            .finish()
    }
}

impl fmt::Display for Person<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{}: {}", self.name(), self.class()))
    }
}
