//! With the `serde` feature, levels and classes are strings, and a person is a name and a class.

use std::borrow::Cow;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Class, Level, ParseError, Person};

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parsed(deserializer)
    }
}

impl Serialize for Class {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Class {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parsed(deserializer)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Person")]
struct Fields<'a> {
    name: Cow<'a, str>,
    class: Class,
}

impl Serialize for Person<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (name, class) = (self.name().into(), self.class());
        Fields { name, class }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Person<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Fields { name, class } = Fields::deserialize(deserializer)?;
        Self::new(name, class).map_err(Error::custom)
    }
}

/// Leaves out the position, since the deserializer gives its own.
fn parsed<'de, T: FromStr<Err = ParseError>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    T::from_str(&String::deserialize(from)?).map_err(|error| Error::custom(error.kind()))
}
