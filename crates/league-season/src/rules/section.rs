//! The part of a rules file that holds in one season.

use serde::de::{Deserializer, Error};

use super::options::Rules;
use super::outline::Years;
use super::setting::Setting;

/// The rules of one season.
#[derive(Clone, Debug)]
pub(super) struct Section {
    pub years: Years,
    pub rules: Rules,
}

impl Section {
    pub fn name(&self) -> String {
        (self.rules.holds_for.clone()).unwrap_or_else(|| self.years.to_string())
    }

    /// A tournament that was put off has the year of its name as well as the year of its matches.
    pub fn is_for(&self, years: Years) -> bool {
        self.years == years || Years::find(&self.name()) == Some(years)
    }
}

/// In order of time.
#[derive(Clone, Debug, Default)]
pub(super) struct Sections(pub Vec<Section>);

impl Setting for Sections {
    /// A file's sections are taken out before its keys are read, since each inherits from those.
    fn read<'de, D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(Error::custom("a season has no sections of its own"))
    }

    fn under(self, top: Self) -> Self {
        if top.0.is_empty() { self } else { top }
    }

    /// Only the rules of one season are written.
    fn written(&self) -> Option<serde_json::Value> {
        None
    }
}
