//! JSON values that are parsed only when asked for, and know where they stand in the text.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::ParseErrorKind;
use crate::listing::MAX_ROWS;

/// A fault, and the value at fault.
pub(super) type Fault<'a> = (Node<'a>, ParseErrorKind);

/// The text of one JSON value.
#[derive(Clone, Copy)]
pub(super) struct Node<'a>(&'a str);

/// The members of an object, or the items of an array under empty keys.
#[derive(Default)]
pub(super) struct Members<'a>(Vec<(Cow<'a, str>, Node<'a>)>);

impl<'a> Node<'a> {
    /// A whole text. Asking for its members checks its syntax, and nesting costs no stack.
    pub fn root(text: &'a str) -> Self {
        Self(text.trim())
    }

    /// Where this stands in `text`, the text that holds its root.
    pub fn span(self, text: &str) -> Range<usize> {
        let start = self.0.as_ptr().addr() - text.as_ptr().addr();
        start..start + self.0.len()
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    /// The members of an object or array. Any other value has none.
    pub fn members(self) -> Result<Members<'a>, Fault<'a>> {
        if !self.is_object() && !self.is_array() {
            return Ok(Members::default());
        }
        let mut parser = serde_json::Deserializer::from_str(self.0);
        let members = parser.deserialize_any(Members::default());
        let members = members.and_then(|members| parser.end().map(|()| members));
        members.map_err(|_| self.unexpected("at most half a million members, with keys in Unicode"))
    }

    /// A string's content, or a number as written. Null is empty.
    pub fn text(self) -> Result<Cow<'a, str>, Fault<'a>> {
        match self.0.bytes().next() {
            Some(b'"') => serde_json::from_str(self.0)
                .map(|text: Text| text.0)
                .map_err(|_| self.unexpected("text in Unicode")),
            Some(b'-' | b'0'..=b'9') => Ok(self.0.into()),
            Some(b'n') => Ok("".into()),
            _ => Err(self.unexpected("text or a number")),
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

    /// The value of `key`, which may be in any letter case.
    pub fn get(&self, key: &str) -> Result<Option<Node<'a>>, Fault<'a>> {
        let mut found = self.0.iter().filter(|it| it.0.eq_ignore_ascii_case(key));
        match (found.next(), found.next()) {
            (_, Some(&(_, again))) => Err((again, ParseErrorKind::Repeated(key.to_owned()))),
            (first, None) => Ok(first.map(|member| member.1)),
        }
    }

    /// The value of the first of `keys` that is there and not null.
    pub fn first(&self, keys: &[&str]) -> Result<Option<Node<'a>>, Fault<'a>> {
        for key in keys {
            if let Some(node) = self.get(key)?.filter(|node| !node.is_null()) {
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    /// The text under `key`, or the `name` of the object there. What is missing is empty.
    pub fn name(&self, key: &str) -> Result<Cow<'a, str>, Fault<'a>> {
        let node = match self.get(key)? {
            Some(node) if node.is_object() => {
                node.members()?.first(&["name", "shortName", "key"])?
            }
            node => node,
        };
        node.map_or(Ok("".into()), Node::text)
    }

    fn push<E: Error>(&mut self, key: Cow<'a, str>, value: &'a RawValue) -> Result<(), E> {
        if self.0.len() == MAX_ROWS {
            return Err(E::custom("too many members"));
        }
        self.0.push((key, Node(value.get())));
        Ok(())
    }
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
