//! The keys of the rules that answer a refusal, or overrule what a note tells of.

mod notes;
mod refusals;

use crate::rules::options::Rules;

/// One way out: a key of the rules, and what to set it to.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The key, as [`Rules::with`] takes it.
    pub key: &'static str,
    /// Whether the key is not one of the rules, but a part of the [`Question`](crate::Question):
    /// `against`, or the round's `until` or `matches`.
    pub is_for_question: bool,
    /// All the values to give it, unless it needs one that only the user knows. A flag has none.
    pub values: Vec<String>,
    /// Whether the user must give the value.
    pub needs_value: bool,
    /// Values that the user may pick that from, where some are known.
    pub choices: Vec<String>,
    /// What that does or when it is right, worded to follow the key and its values.
    pub purpose: &'static str,
}

impl Advice {
    fn for_question(mut self) -> Self {
        self.is_for_question = true;
        self
    }

    fn such_as(mut self, values: impl IntoIterator<Item = impl ToString>) -> Self {
        self.choices = values.into_iter().map(|value| value.to_string()).collect();
        self
    }

    /// `rules` after it was followed, with its first choice if it needs a value.
    pub(crate) fn tried_on(&self, rules: Rules) -> Option<Rules> {
        let values = if self.needs_value {
            self.choices.get(..1)?
        } else {
            &self.values
        };
        rules.with(self.key, values).ok()
    }
}

fn key(key: &'static str, purpose: &'static str) -> Advice {
    Advice {
        needs_value: true,
        ..flag(key, purpose)
    }
}

fn flag(key: &'static str, purpose: &'static str) -> Advice {
    set(key, [""; 0], purpose)
}

fn set(
    key: &'static str,
    values: impl IntoIterator<Item = impl ToString>,
    purpose: &'static str,
) -> Advice {
    let values = values.into_iter().map(|value| value.to_string()).collect();
    Advice {
        key,
        is_for_question: false,
        values,
        purpose,
        needs_value: false,
        choices: Vec::new(),
    }
}

fn alias([old, new]: [&String; 2]) -> String {
    format!("{old}={new}")
}

fn listed() -> Advice {
    set("meetings", ["listed"], "says that no match is missing")
}

fn meetings() -> Advice {
    key(
        "meetings",
        "says how often each pair meets in the full season",
    )
    .such_as(["listed", "1", "2", "3", "4"])
}
