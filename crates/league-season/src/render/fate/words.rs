//! The words for the edges that have names.

use self::Verb::{Are, Own};
use crate::report::meaning::Meaning;

/// What a predicate starts with, which decides where "each" goes.
#[derive(Clone, Copy)]
pub(crate) enum Verb {
    /// The word "are", which is not part of the text that follows.
    Are,
    /// A verb of its own.
    Own,
}

/// The fields are those of [`Fate`](super::Fate).
#[derive(Clone, Copy)]
pub(super) struct Words {
    pub above: (Verb, &'static str),
    pub below: (Verb, &'static str),
    pub aim: &'static str,
    pub short: [&'static str; 2],
    pub label_above: Option<&'static str>,
    pub label_below: Option<&'static str>,
    pub label_open: &'static str,
}

impl Words {
    pub fn of(meaning: Meaning) -> Self {
        match meaning {
            Meaning::Title => Self {
                above: (Are, "champions"),
                below: (Are, "out of the title race"),
                aim: "win the title",
                short: ["champions", "not champions"],
                label_above: Some("champions"),
                label_below: None,
                label_open: "chasing the title",
            },
            Meaning::Group => Self {
                above: (Own, "win the group"),
                below: (Own, "can't win the group"),
                aim: "win the group",
                short: ["top", "not top"],
                label_above: Some("group winners"),
                label_below: None,
                label_open: "chasing first place",
            },
            Meaning::Conference => Self {
                above: (Own, "win the conference"),
                below: (Own, "can't win the conference"),
                aim: "win the conference",
                label_above: Some("conference winners"),
                ..Self::of(Meaning::Group)
            },
            Meaning::Division => Self {
                above: (Own, "win the division"),
                below: (Own, "can't win the division"),
                aim: "win the division",
                short: ["clinched", "out"],
                label_above: Some("division winners"),
                label_below: None,
                label_open: "chasing the division",
            },
            Meaning::TopSeed => Self {
                above: (Own, "clinch the top seed"),
                below: (Own, "can't be the top seed"),
                aim: "clinch the top seed",
                label_above: Some("top seed"),
                label_open: "chasing the top seed",
                ..Self::of(Meaning::Division)
            },
            Meaning::Berth => Self {
                above: (Own, "clinch a play-off berth"),
                below: (Are, "eliminated"),
                aim: "clinch a play-off berth",
                short: ["in", "eliminated"],
                label_below: Some("eliminated"),
                ..Self::of(Meaning::PlayOffs)
            },
            Meaning::DirectBerth => Self {
                below: (Own, "can do no better than the play-in"),
                short: ["in", "play-in at best"],
                label_below: Some("play-in at best"),
                ..Self::of(Meaning::Berth)
            },
            Meaning::PlayIn => Self {
                above: (Own, "clinch at least a play-in place"),
                aim: "reach at least the play-in",
                label_above: Some("play-in at least"),
                label_open: "chasing the play-in",
                ..Self::of(Meaning::Berth)
            },
            Meaning::NextRound => Self {
                above: (Own, "go through"),
                below: (Are, "out"),
                aim: "go through",
                short: ["through", "out"],
                label_above: Some("through"),
                label_below: Some("out"),
                label_open: "in the race",
            },
            Meaning::Promotion => Self {
                above: (Are, "promoted"),
                below: (Own, "miss promotion"),
                aim: "win promotion",
                short: ["up", "not up"],
                label_above: Some("promoted"),
                label_below: None,
                label_open: "chasing promotion",
            },
            Meaning::AutomaticPromotion => Self {
                below: (Own, "miss automatic promotion"),
                aim: "win automatic promotion",
                short: ["up", "not up automatically"],
                ..Self::of(Meaning::Promotion)
            },
            Meaning::PlayOffs => Self {
                above: (Are, "sure of a play-off place"),
                below: (Own, "miss the play-offs"),
                aim: "reach the play-offs",
                short: ["in", "out"],
                label_above: Some("in the play-offs"),
                label_below: None,
                label_open: "chasing the play-offs",
            },
            Meaning::PlayOffsOrBetter => Self {
                above: (Are, "sure of at least a play-off place"),
                label_above: Some("play-offs at least"),
                ..Self::of(Meaning::PlayOffs)
            },
            Meaning::PlayOffsOrOut => Self {
                below: (Are, "out"),
                label_below: Some("out"),
                ..Self::of(Meaning::PlayOffsOrBetter)
            },
            Meaning::Relegation => Self {
                above: (Own, "stay up"),
                below: (Own, "go down"),
                aim: "stay up",
                short: ["safe", "down"],
                label_above: None,
                label_below: Some("relegated"),
                label_open: "at risk of relegation",
            },
            Meaning::AutomaticRelegation => Self {
                above: (Own, "avoid automatic relegation"),
                aim: "avoid automatic relegation",
                short: ["play-off at worst", "down"],
                ..Self::of(Meaning::Relegation)
            },
            Meaning::RelegationPlayOff => Self {
                below: (Own, "can do no better than the relegation play-off"),
                aim: "stay up without a play-off",
                short: ["safe", "play-off at best"],
                label_below: Some("play-off at best"),
                label_open: "at risk of the play-off",
                ..Self::of(Meaning::Relegation)
            },
            Meaning::Safety => Self {
                below: (Own, "can't reach safety"),
                short: ["safe", "not safe"],
                label_above: Some("safe"),
                label_below: None,
                label_open: "not yet safe",
                ..Self::of(Meaning::Relegation)
            },
        }
    }
}
