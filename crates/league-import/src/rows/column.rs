//! A field that the user names for a role.

use std::fmt;
use std::str::FromStr;

use contest_text::Quoted;
use itertools::Itertools;

use crate::cells::name;
use crate::rows::names::{self, Meaning, Part, Role};

const ROLES: [(&str, Role, Part); 18] = [
    ("home", Role::Teams, Part::Home(0)),
    ("away", Role::Teams, Part::Away(0)),
    ("score", Role::Score, Part::Whole),
    ("home-goals", Role::Score, Part::Home(0)),
    ("away-goals", Role::Score, Part::Away(0)),
    ("winner", Role::Winner, Part::Whole),
    ("overtime", Role::Overtime, Part::Whole),
    ("home-tries", Role::Tries, Part::Home(0)),
    ("away-tries", Role::Tries, Part::Away(0)),
    ("home-bonus", Role::Bonus, Part::Home(0)),
    ("away-bonus", Role::Bonus, Part::Away(0)),
    ("date", Role::Date, Part::Whole),
    ("status", Role::Status, Part::Whole),
    ("notes", Role::Remark, Part::Whole),
    ("season", Role::Season, Part::Whole),
    ("division", Role::Division, Part::Whole),
    ("stage", Role::Stage, Part::Whole),
    ("group", Role::Group, Part::Whole),
];

/// The column, or the JSON path with dots, that holds one thing about each match.
///
/// It is written `ROLE=NAME`. The roles are `home`, `away`, `score`, `home-goals`, `away-goals`,
/// `winner`, `overtime`, `home-tries`, `away-tries`, `home-bonus`, `away-bonus`, `date`, `status`,
/// `notes`, `season`, `division`, `stage` and `group`. The name `none` says that no column has the role, and
/// `#3` is the third column, if it has no name.
///
/// ```
/// let column: league_import::Column = "home-goals=sides.0.goals".parse()?;
/// assert_eq!(column.to_string(), "home-goals=sides.0.goals");
/// # Ok::<(), league_import::ColumnError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Column {
    label: &'static str,
    pub(crate) role: Role,
    part: Part,
    pub(crate) name: String,
    key: String,
}

/// Text that is no [`Column`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{} names no column; expected ROLE=NAME, where ROLE is one of {}",
    Quoted(.0),
    ROLES.iter().map(|role| role.0).join(", ")
)]
pub struct ColumnError(String);

impl Column {
    /// Of two `columns` for one role, the later overrules the earlier. There may be several for notes.
    pub(crate) fn in_force(columns: &[Self]) -> impl Iterator<Item = &Self> {
        columns.iter().rev().unique_by(|column| {
            (
                column.label,
                (column.role == Role::Remark).then_some(&column.key),
            )
        })
    }

    /// Whether a field with this key is the one named, or the `name` of the object named.
    pub(crate) fn may_be(&self, key: &str) -> bool {
        !self.key.is_empty() && matches!(key.strip_prefix(&self.key), Some("" | "name"))
    }

    /// Whether it says that no field has its role.
    pub(crate) fn is_none(&self) -> bool {
        self.key == "none" && self.role != Role::Teams
    }

    /// What it makes of a field of this name, which it [`may_be`](Self::may_be).
    pub(crate) fn meaning(&self, name: &str) -> Meaning {
        let (role, part, rank) = (self.role, self.part, usize::from(name != self.name));
        Meaning { role, part, rank }
    }

    /// Whether other fields lose this meaning to it. One side's column leaves the other's be.
    pub(crate) fn replaces(&self, meaning: &Meaning) -> bool {
        match (self.part, meaning.part, meaning.role) {
            (Part::Home(_), Part::Away(0), _) | (Part::Away(_), Part::Home(0), _) => false,
            (.., Role::StatusPerhaps | Role::Flag) if self.role == Role::Status => {
                meaning.role != Role::Flag || self.is_none()
            }
            (.., Role::Remark) => self.role == Role::Remark && self.is_none(),
            (.., Role::ScorePerhaps) => self.role == Role::Score,
            (.., role) if names::DIVISION.contains(&role) => self.role == Role::Division,
            (.., role) => self.role == role,
        }
    }
}

impl FromStr for Column {
    type Err = ColumnError;

    fn from_str(text: &str) -> Result<Self, ColumnError> {
        let read = || {
            let (role, name) = text.split_once('=')?;
            let is_meant = |known: &(&str, _, _)| name::squash(known.0) == name::squash(role);
            let (label, role, part) = ROLES.into_iter().find(is_meant)?;
            let name = Some(name.trim()).filter(|name| !name.is_empty())?;
            let (name, key) = (name.to_owned(), names::key(name));
            Some(Self {
                label,
                role,
                part,
                name,
                key,
            })
        };
        read().ok_or_else(|| ColumnError(text.to_owned()))
    }
}

impl fmt::Display for Column {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={}", self.label, self.name)
    }
}
