//! JSON values that are parsed only when asked for, and know where they stand in the text.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::{ParseError, ParseErrorKind};
use crate::limits::ROWS;
use crate::position::{error_at, span_of};

/// A fault, and the value at fault.
pub(crate) type Fault<'a> = (Node<'a>, ParseErrorKind);

/// The text of one JSON value.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a>(&'a str);

/// The members of an object, or the items of an array under empty keys.
#[derive(Default)]
pub(crate) struct Members<'a>(Vec<(Cow<'a, str>, Node<'a>)>);

impl<'a> Node<'a> {
    /// The values that `text` is made of: one, or one a line. Nesting costs no stack.
    pub fn roots(text: &'a str) -> Result<Vec<Self>, serde_json::Error> {
        let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        values
            .take(ROWS.most() + 1)
            .map(|value| Ok(Self(value?.get())))
            .collect()
    }

    /// The value as written.
    pub fn source(self) -> &'a str {
        self.0
    }

    /// Where this stands in `text`, the text that holds its root.
    pub fn span(self, text: &str) -> Range<usize> {
        span_of(text, self.0)
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_nested(self) -> bool {
        self.is_object() || self.is_array()
    }

    /// The members of an object or array. Any other value has none.
    pub fn members(self) -> Result<Members<'a>, Fault<'a>> {
        if !self.is_nested() {
            return Ok(Members::default());
        }
        let mut parser = serde_json::Deserializer::from_str(self.0);
        let members = parser.deserialize_any(Members::default());
        members.map_err(|_| self.unexpected("at most half a million members, with keys in Unicode"))
    }

    /// A string's content, or any other value as written. Null is empty.
    pub fn text(self) -> Result<Cow<'a, str>, Fault<'a>> {
        match self.0.bytes().next() {
            Some(b'"') if !self.0.contains('\\') => Ok(self.0[1..self.0.len() - 1].into()),
            Some(b'"') => serde_json::from_str(self.0)
                .map(|text: Text| text.0)
                .map_err(|_| self.unexpected("text in Unicode")),
            Some(b'n') => Ok("".into()),
            _ => Ok(self.0.into()),
        }
    }

    pub fn unexpected(self, expected: &'static str) -> Fault<'a> {
        (self, ParseErrorKind::Shape(expected))
    }
}

impl<'a> Members<'a> {
    pub fn values(&self) -> impl Iterator<Item = Node<'a>> {
        self.0.iter().map(|member| member.1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Node<'a>)> {
        self.0.iter().map(|(key, value)| (&**key, *value))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The value of `key`, which may be in any letter case.
    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        let found = self.iter().find(|(own, _)| own.eq_ignore_ascii_case(key));
        found.map(|member| member.1)
    }

    /// The text under `key`, or the `name` of the object there. Anything else is empty.
    pub fn name(&self, key: &str) -> Cow<'a, str> {
        let node = match self.get(key) {
            Some(node) if node.is_object() => node.members().ok().and_then(|it| it.get("name")),
            node => node,
        };
        let node = node.filter(|node| !node.is_nested());
        node.and_then(|node| node.text().ok()).unwrap_or_default()
    }

    /// Those of `keys` that it has, each with its value.
    pub fn among<'k>(&self, keys: &[&'k str]) -> impl Iterator<Item = (&'k str, Node<'a>)> {
        keys.iter().filter_map(|&key| Some((key, self.get(key)?)))
    }

    fn push<E: Error>(&mut self, key: Cow<'a, str>, value: &'a RawValue) -> Result<(), E> {
        if self.0.len() == ROWS.most() {
            return Err(E::custom("too many members"));
        }
        self.0.push((key, Node(value.get())));
        Ok(())
    }
}

pub(super) fn syntax_error(text: &str, error: &serde_json::Error) -> ParseError {
    let before = error.line().saturating_sub(1);
    let line_start: usize = text.split_inclusive('\n').take(before).map(str::len).sum();
    let at = (line_start + error.column().saturating_sub(1)).min(text.trim_end().len());
    let message = error.to_string();
    let message = match message.split(" at line ").next() {
        Some(message) if !error.is_eof() => message,
        _ => "it is cut off; expected the rest of the file",
    };
    error_at(text, at..at + 1, ParseErrorKind::Json(message.to_owned()))
}

/// A string that is borrowed unless it holds escapes.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Text(key), value)) = map.next_entry()? {
            self.push(key, value)?;
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(value) = items.next_element()? {
            self.push("".into(), value)?;
        }
        Ok(self)
    }
}
