//! The competitions whose rules come with the crate.

use itertools::Itertools;

use super::Rules;
use crate::{Season, name};

/// Pairs each name with the text of `rules/NAME.toml`.
macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$(BuiltIn { name: $name, text: include_str!(concat!("../../../rules/", $name, ".toml")) }),*]
    };
}

const ALL: [BuiltIn; 12] = files![
    "premier-league",
    "championship",
    "bundesliga",
    "la-liga",
    "serie-a",
    "ligue-1",
    "primeira-liga",
    "brasileirao",
    "scottish-premiership",
    "champions-league",
    "euro",
    "world-cup",
];

/// The rules file of a well-known competition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    name: &'static str,
    text: &'static str,
}

impl BuiltIn {
    /// All of them.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    /// The one with this name, whatever the case, accents and punctuation.
    pub fn named(name: &str) -> Option<Self> {
        let name = name::squash(name);
        ALL.into_iter().find(|it| name::squash(it.name) == name)
    }

    /// The one for the competition that the season's file names.
    pub fn for_season(season: &Season) -> Option<Self> {
        Self::for_title(season.competition.as_deref().or(season.title())?)
    }

    /// The one for the competition that a file calls `title`, such as `E0` or
    /// `English Premier League 2023/24`.
    pub fn for_title(title: &str) -> Option<Self> {
        let title = without_years(title);
        ALL.into_iter().find(|it| {
            let rules = it.rules();
            let mut names = rules.name.iter().chain(&rules.known_as);
            names.any(|name| name::squash(name) == title)
        })
    }

    /// Its short name, such as `premier-league`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The file itself.
    pub fn text(self) -> &'static str {
        self.text
    }

    /// What the file says.
    pub fn rules(self) -> Rules {
        self.text.parse().expect("a test opens every built-in file")
    }
}

/// The letters and digits of `title`, but for a season such as `2023` or `2023/24`.
fn without_years(title: &str) -> String {
    let is_year = |word: &String| matches!(word.len(), 2 | 4) && word.parse::<u16>().is_ok();
    let words = name::words(title);
    words.iter().filter(|word| !is_year(word)).join("")
}
