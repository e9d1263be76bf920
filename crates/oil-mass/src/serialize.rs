//! With the `serde` feature, units, masses and readings are strings: `"kg"`, `"1500 g"`, `"1,5 kg"`.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Mass, Reading, Unit};

impl Serialize for Unit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Unit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(&String::deserialize(deserializer)?).map_err(Error::custom)
    }
}

impl Serialize for Mass {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Mass {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read::<D>(&String::deserialize(deserializer)?).map(Reading::mass)
    }
}

impl Serialize for Reading<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Borrows from the input, as `&str` does.
impl<'de: 'a, 'a> Deserialize<'de> for Reading<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read::<D>(<&str>::deserialize(deserializer)?)
    }
}

/// Leaves out the position, since the deserializer gives its own.
fn read<'a, 'de, D: Deserializer<'de>>(text: &'a str) -> Result<Reading<'a>, D::Error> {
    Reading::parse(text).map_err(|error| Error::custom(error.kind()))
}
