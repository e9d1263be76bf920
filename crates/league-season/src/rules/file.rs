//! The rules file: TOML whose keys and values are the command's options.
//!
//! A file that opens today must always open, and mean the same. A key may be added within a
//! version, since an older program refuses it by name. Any other change takes a new version.

use std::ops::Range;
use std::str::FromStr;

use contest_text::{Escaped, Position, Quoted};
use itertools::Itertools;
use league_import::name;
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::options::Rules;
use super::outline::Years;
use super::section::Section;
use crate::wording::did_you_mean;

/// The newest version of the format.
pub(crate) const VERSION: usize = 1;

/// The keys that are needed to tell a file's season, and so can't differ between seasons.
const COMMON_KEYS: &str = "name known-as shared-names known-by-clubs clubs standings encoding sheet \
                           column season division dates";
const NO_BREAK_SPACES: [char; 3] = ['\u{A0}', '\u{2007}', '\u{202F}'];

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
    /// The format has no such key, or the key takes no such value.
    #[error("{}", Escaped(.0))]
    Invalid(String),
}

type Fault = (RulesErrorKind, Range<usize>);

impl FromStr for Rules {
    type Err = RulesError;

    /// Reads the text of a rules file.
    fn from_str(text: &str) -> Result<Self, RulesError> {
        read(text).map_err(|(kind, span)| RulesError::new(kind, Position::from_span(text, span)))
    }
}

fn read(text: &str) -> Result<Rules, Fault> {
    // A space for each byte, so that a fault's place is the same in both texts.
    let widen = |text: String, space: &char| text.replace(*space, &" ".repeat(space.len_utf8()));
    let spaced = NO_BREAK_SPACES.iter().fold(text.to_owned(), widen);
    let mut keys = DeTable::parse(&spaced)
        .map_err(|error| {
            let kind = RulesErrorKind::NotToml(error.message().to_owned());
            (kind, error.span().unwrap_or_default())
        })?
        .into_inner();
    keys.iter_mut().for_each(|(_, value)| quote(value, text));
    // First, since a newer file may have keys and values that are unknown here.
    let version = keys.remove("version");
    let version = version.ok_or((RulesErrorKind::NoVersion, 0..0))?;
    match version.get_ref().as_str().map(str::parse) {
        Some(Ok(1..=VERSION)) => with_sections(keys),
        Some(Ok(newer @ 1..)) => Err((RulesErrorKind::NewerVersion(newer), version.span())),
        _ => Err((RulesErrorKind::NoVersion, version.span())),
    }
}

/// Makes each bare number or date the same as in quotes, and each no-break space one space.
fn quote<'t>(value: &mut Spanned<DeValue<'t>>, text: &'t str) {
    let span = value.span();
    match value.get_mut() {
        DeValue::Array(items) => items.iter_mut().for_each(|item| quote(item, text)),
        DeValue::Table(keys) => keys.iter_mut().for_each(|(_, value)| quote(value, text)),
        bare @ (DeValue::Integer(_) | DeValue::Datetime(_)) => {
            *bare = DeValue::String(text[span].into());
        }
        DeValue::String(value) if text[span].contains(NO_BREAK_SPACES) => {
            *value = name::tidy(value).into();
        }
        _ => {}
    }
}

/// Reads the keys. Those that may differ between seasons go to each section that lacks them.
fn with_sections(mut keys: DeTable<'_>) -> Result<Rules, Fault> {
    let Some(seasons) = keys.remove("seasons") else {
        return from_keys(keys);
    };
    let is_common = |key: &str| name::is_listed(key, COMMON_KEYS);
    let (common, inherited): (DeTable<'_>, DeTable<'_>) = keys
        .into_iter()
        .partition(|(key, _)| is_common(key.get_ref()));
    let mut rules = from_keys(common)?;
    let invalid = |reason: &str, span| (RulesErrorKind::Invalid(reason.to_owned()), span);
    let not_section = |span| {
        invalid(
            "expected a section such as `[seasons.2025-26]` or `[seasons.2026]`",
            span,
        )
    };
    let sections = seasons
        .get_ref()
        .as_table()
        .filter(|sections| !sections.is_empty());
    for (season, own) in sections.ok_or_else(|| not_section(seasons.span()))? {
        let (Some(years), Some(own)) = (Years::find(season.get_ref()), own.get_ref().as_table())
        else {
            return Err(not_section(season.span()));
        };
        if let Some(key) = own.keys().find(|key| is_common(key.get_ref())) {
            return Err(invalid(
                "this key holds for every season; expected it above the sections",
                key.span(),
            ));
        }
        let mut earlier = rules.seasons.0.iter().map(|section| section.years);
        if earlier.any(|other| other == years || other.are_two != years.are_two) {
            return Err(invalid(
                "expected each season once, and all of one year or all of two",
                season.span(),
            ));
        }
        let mut keys = inherited.clone();
        keys.extend(own.clone());
        rules.seasons.0.push(Section {
            years,
            rules: from_keys(keys)?,
        });
    }
    rules.seasons.0.sort_by_key(|section| section.years);
    Ok(rules)
}

fn from_keys(keys: DeTable<'_>) -> Result<Rules, Fault> {
    let read = Rules::deserialize(Deserializer::from(Spanned::new(0..0, keys.clone())));
    let mut rules = read.map_err(|error| {
        let kind = RulesErrorKind::Invalid(reworded(error.message()));
        (kind, error.span().unwrap_or_default())
    })?;
    if let Err((key, reason)) = rules.gather_tie_rule() {
        let span = keys.get(key).map(Spanned::span).unwrap_or_default();
        return Err((RulesErrorKind::Invalid(reason), span));
    }
    for zone in &mut rules.zone {
        zone.for_teams = rules.teams;
    }
    rules.is_from_file = true;
    Ok(rules)
}

/// serde's `message`, with the nearest key in place of its list of them all.
pub(super) fn reworded(message: &str) -> String {
    let unknown = message.strip_prefix("unknown field `");
    let Some((key, known)) = unknown.and_then(|rest| rest.rsplit_once("`, expected ")) else {
        return message.to_owned();
    };
    let known = known.split('`').skip(1).step_by(2);
    let stem = || {
        known
            .clone()
            .find(|stem| key.to_lowercase().starts_with(stem))
    };
    let advice = match contest_text::closest(key, known.clone()).or_else(stem) {
        Some(near) => did_you_mean(&Some(near.to_owned())),
        None => format!("; the keys are {}", known.map(Quoted).join(", ")),
    };
    format!("unknown key {}{advice}", Quoted(key))
}
