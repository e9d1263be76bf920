//! The rules file: TOML whose keys and values are the command's options.
//!
//! A file that opens today must always open, and mean the same. A key may be added within a
//! version, since an older program refuses it by name. Any other change takes a new version.

use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use contest_text::Position;
use itertools::Itertools;
use league_bounds::{TieBreak, TieRule, Ties};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Rules, RulesError, RulesErrorKind, ZoneRule};
use crate::season::values::day;
use crate::{Conference, ValueError, name};

/// The newest version of the format.
pub(super) const VERSION: usize = 1;

const KEYS: &str = "version name holds-for known-as teams title points ties tie-breaks play-offs \
                    zone deduct group split carry split-meetings more-matches-follow as-of assume \
                    meetings season division stage alias withdraw dates away-first sheet column \
                    standings";

impl FromStr for Rules {
    type Err = RulesError;

    /// Reads the text of a rules file.
    fn from_str(text: &str) -> Result<Self, RulesError> {
        let document = DeTable::parse(text).map_err(|error| {
            let kind = RulesErrorKind::NotToml(error.message().to_owned());
            fault(text, error.span().unwrap_or_default(), kind)
        })?;
        let file = Table {
            text,
            entries: document.get_ref(),
        };
        // First, since a newer file may have keys and values that are unknown here.
        check_version(file)?;
        file.refuse_other_keys(KEYS)?;
        let teams = file.read("teams", number)?;
        let zones = file.items("zone").map(|item| zone(item, teams));
        Ok(Self {
            name: file.one("name")?,
            holds_for: file.one("holds-for")?,
            known_as: file.many("known-as")?,
            teams,
            title: file.one("title")?,
            scoring: file.one("points")?,
            tie_rule: tie_rule(file)?,
            zones: zones.try_collect()?,
            lower_zones: Vec::new(),
            deductions: file.many("deduct")?,
            groups: file.items("group").map(group).try_collect()?,
            split: file.one("split")?,
            carry: file.parted_by_commas("carry")?,
            split_meetings: file.read("split-meetings", number)?,
            more_matches_follow: file.flag("more-matches-follow")?,
            as_of: file.read("as-of", day)?,
            assumptions: file.many("assume")?,
            meetings: file.one("meetings")?,
            season: file.one("season")?,
            division: file.one("division")?,
            stages: file.many("stage")?,
            aliases: file.many("alias")?,
            withdrawn: file.many("withdraw")?,
            dates: file.one("dates")?,
            away_first: file.flag("away-first")?,
            sheet: file.one("sheet")?,
            columns: file.many("column")?,
            standings: file.one("standings")?,
        })
    }
}

fn check_version(file: Table<'_>) -> Result<(), RulesError> {
    let missing = || fault(file.text, 0..0, RulesErrorKind::NoVersion);
    let item = file.get("version").ok_or_else(missing)?;
    match item.parse() {
        Ok(1..=VERSION) => Ok(()),
        Ok(newer @ 1..) => Err(item.fault(RulesErrorKind::NewerVersion(newer))),
        _ => Err(item.refuse(format!("expected {VERSION}"))),
    }
}

fn tie_rule(file: Table<'_>) -> Result<Option<TieRule>, RulesError> {
    let Some(list) = file.get("tie-breaks") else {
        if let Some(play_offs) = file.get("play-offs") {
            return Err(play_offs.refuse("expected `tie-breaks` too, for the other ties"));
        }
        return Ok(file.one::<Ties>("ties")?.map(TieRule::from));
    };
    if let Some(ties) = file.get("ties") {
        return Err(ties.refuse("expected this or `tie-breaks`, not both"));
    }
    let criteria: Vec<TieBreak> = file.parted_by_commas("tie-breaks")?;
    let mut rule = TieRule::new(criteria).map_err(|error| list.refuse(error))?;
    for place in file.items("play-offs") {
        let with_play_off = rule.play_off(place.read(number)?);
        rule = with_play_off.map_err(|error| place.refuse(error))?;
    }
    Ok(Some(rule))
}

fn number(text: &str) -> Result<usize, ValueError> {
    (text.trim().parse()).map_err(|_| ValueError::new("a whole number", text, None))
}

/// `"Down=11-12"`, or `{ name = "Down", places = "11-12", kind = "relegation" }`.
fn zone(item: Item<'_>, for_teams: Option<usize>) -> Result<ZoneRule, RulesError> {
    let mut rule: ZoneRule = match item.table() {
        None => item.parse()?,
        Some(table) => {
            table.refuse_other_keys("name places kind")?;
            let (Some(name), Some(places)) = (table.one::<String>("name")?, table.get("places"))
            else {
                return Err(item.refuse("expected a `name` and its `places`"));
            };
            let mut rule: ZoneRule = places.read(|it| format!("{name}={it}").parse())?;
            if let Some(kind) = table.one("kind")? {
                rule.zone = rule.zone.with_kind(kind);
            }
            rule
        }
    };
    rule.for_teams = for_teams;
    Ok(rule)
}

/// `"East=Ash,Elm"`, or `{ name = "East", teams = ["Ash", "Elm"] }`.
fn group(item: Item<'_>) -> Result<Conference, RulesError> {
    let Some(table) = item.table() else {
        return item.parse();
    };
    table.refuse_other_keys("name teams")?;
    let name: String = table.one("name")?.unwrap_or_default();
    Conference::new(&name, table.many::<String>("teams")?).map_err(|error| item.refuse(error))
}

fn fault(text: &str, span: Range<usize>, kind: RulesErrorKind) -> RulesError {
    RulesError::new(kind, Position::from_span(text, span))
}

/// The whole file or a table in it.
#[derive(Clone, Copy)]
struct Table<'a> {
    text: &'a str,
    entries: &'a DeTable<'a>,
}

/// A key's value, or one item of its list.
#[derive(Clone, Copy)]
struct Item<'a> {
    text: &'a str,
    key: &'static str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Table<'a> {
    fn refuse_other_keys(self, known: &'static str) -> Result<(), RulesError> {
        let keys = self.entries.keys();
        let unknown = keys.filter(|key| !name::is_listed(key.get_ref(), known));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else {
            return Ok(());
        };
        let typed = key.get_ref().to_lowercase();
        let near = contest_text::closest(&typed, known.split(' '));
        let stem = || known.split(' ').find(|it| typed.starts_with(it));
        let kind = RulesErrorKind::UnknownKey {
            key: key.get_ref().to_string(),
            suggestion: near.or_else(stem).map(str::to_owned),
            known: known.split(' ').map(str::to_owned).collect(),
        };
        Err(fault(self.text, key.span(), kind))
    }

    fn get(self, key: &'static str) -> Option<Item<'a>> {
        let (text, value) = (self.text, self.entries.get(key)?);
        Some(Item { text, key, value })
    }

    /// The items of a list. A single value is a list of one.
    fn items(self, key: &'static str) -> impl Iterator<Item = Item<'a>> {
        self.get(key).into_iter().flat_map(|item| {
            let values = match item.value.get_ref() {
                DeValue::Array(values) => values,
                _ => std::slice::from_ref(item.value),
            };
            values.iter().map(move |value| Item { value, ..item })
        })
    }

    fn one<T: FromStr<Err: Display>>(self, key: &'static str) -> Result<Option<T>, RulesError> {
        self.read(key, str::parse)
    }

    fn read<T, E: Display>(
        self,
        key: &'static str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, RulesError> {
        self.get(key).map(|item| item.read(read)).transpose()
    }

    fn many<T: FromStr<Err: Display>>(self, key: &'static str) -> Result<Vec<T>, RulesError> {
        self.items(key).map(Item::parse).collect()
    }

    /// A list that may also be written as on the command line: `"a,b,c"`.
    fn parted_by_commas<T>(self, key: &'static str) -> Result<Vec<T>, RulesError>
    where
        T: FromStr<Err: Display>,
    {
        let parts = |text: &str| text.split(',').map(|it| it.trim().parse()).collect();
        let lists = self.items(key).map(|item| item.read::<Vec<T>, _>(parts));
        lists.flatten_ok().collect()
    }

    fn flag(self, key: &'static str) -> Result<bool, RulesError> {
        let Some(item) = self.get(key) else {
            return Ok(false);
        };
        let flag = item.value.get_ref().as_bool();
        flag.ok_or_else(|| item.refuse("expected true or false, without quotes"))
    }
}

impl<'a> Item<'a> {
    fn table(self) -> Option<Table<'a>> {
        let (text, entries) = (self.text, self.value.get_ref().as_table()?);
        Some(Table { text, entries })
    }

    fn parse<T: FromStr<Err: Display>>(self) -> Result<T, RulesError> {
        self.read(str::parse)
    }

    /// Reads a string. A bare number or date counts as the same in quotes.
    fn read<T, E: Display>(self, read: impl Fn(&str) -> Result<T, E>) -> Result<T, RulesError> {
        let written = match self.value.get_ref() {
            DeValue::String(text) => text,
            DeValue::Integer(_) | DeValue::Datetime(_) => &self.text[self.value.span()],
            other => {
                let found = other.type_str();
                return Err(self.refuse(format!("expected text in quotes, not this {found}")));
            }
        };
        read(written).map_err(|error| self.refuse(error))
    }

    fn refuse(self, reason: impl Display) -> RulesError {
        let (key, reason) = (self.key.to_owned(), reason.to_string());
        self.fault(RulesErrorKind::BadValue { key, reason })
    }

    fn fault(self, kind: RulesErrorKind) -> RulesError {
        fault(self.text, self.value.span(), kind)
    }
}
