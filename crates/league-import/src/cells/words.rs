//! The words that cells and headings are read by. `words.toml` has them, and says what each list is.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::cells::state::{Period, SideResult, Status, Winner};

pub(crate) static WORDS: LazyLock<Words> =
    LazyLock::new(|| toml::from_str(include_str!("words.toml")).expect("tests read it"));

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Words {
    pub months: [List; 12],
    pub blank: List,
    pub after_score: List,
    pub kicks: List,
    pub placeholder: List,
    pub walkover: List,
    pub opening: List,
    pub denial: List,
    pub telling: List,
    pub telling_stems: List,
    pub statuses: Vec<(Status, List)>,
    pub short: Vec<(String, List)>,
    pub periods: Vec<(Period, List)>,
    pub winners: Vec<(Winner, List)>,
    pub sides_results: Vec<(SideResult, List)>,
    pub kinds: Vec<(String, List)>,
    pub round: List,
    pub group: List,
    pub cup: List,
    pub age_group: List,
    pub outside: List,
    pub knockout: List,
    pub split: List,
    pub title: List,
    pub partial_filter: List,
    pub onward_filter: List,
    pub harmless_filter: List,
}

/// Words that are written with spaces between them.
#[derive(Deserialize)]
#[serde(from = "String")]
pub(crate) struct List(Vec<&'static str>);

impl From<String> for List {
    /// Every list is in a static, which is never dropped.
    fn from(text: String) -> Self {
        Self(text.leak().split_ascii_whitespace().collect())
    }
}

impl List {
    pub fn iter(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied()
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.contains(&word)
    }

    pub fn has_any(&self, words: &[String]) -> bool {
        words.iter().any(|word| self.has(word))
    }

    pub fn has_start_of(&self, word: &str) -> bool {
        // The first byte rules out most, at far less cost.
        let first = word.as_bytes().first();
        self.iter()
            .any(|start| start.as_bytes().first() == first && word.starts_with(start))
    }

    pub fn has_part_of(&self, letters: &str) -> bool {
        self.iter().any(|part| letters.contains(part))
    }
}

/// What `word` stands for in `table`.
pub(crate) fn meaning<'t, T>(table: &'t [(T, List)], word: &str) -> Option<&'t T> {
    let found = table.iter().find(|(_, list)| list.has(word));
    found.map(|(meaning, _)| meaning)
}
