//! What it means to finish on each side of a zone's edge, in words.
//!
//! A zone's name may be any part of speech (`Europe`, `Qualify`, `Down`), so it is never made part
//! of a sentence. The words come from its kind and its places, and the name follows in brackets.

use league_bounds::{Cut, Ordinal, Side};

use super::words::Verb::{self, Are, Own};
use super::words::Words;
use crate::render::phrases::best_placed;
use crate::report::basis::{Basis, Horizon};
use crate::rules::zone::Zone;

/// The words for one edge.
pub(crate) struct Fate {
    /// By side, what follows the name of a team that is sure of it: `are champions`, `go down`.
    predicates: [(Verb, String); 2],
    /// What follows a predicate to name the zone: ` (Europe)`.
    name: String,
    /// Completes `enough to …`: `win the title`, `stay up`.
    pub aim: String,
    /// The predicates in a word or so: `safe`, `down`.
    short: [&'static str; 2],
    /// Whether the words give the places, for want of a name for what is at stake.
    pub is_by_place: bool,
    /// Whether the news at this edge is who falls below it.
    pub is_feared: bool,
    /// A chart's label for a team above it, if that is news: `champions`.
    pub(super) label_above: Option<String>,
    /// The same for one below it: `relegated`.
    pub(super) label_below: Option<String>,
    /// The same for one that may yet finish on either side: `chasing the title`.
    pub(super) label_open: String,
    /// The index of the good zone that ends at it.
    pub(super) upper: Option<usize>,
    /// The index of the bad zone that starts at it.
    pub(super) lower: Option<usize>,
}

impl Fate {
    pub fn of(basis: &Basis, edge: Cut) -> Self {
        let plain = Self::by_place(basis, edge);
        let [prize, danger] = basis.meanings(edge).map(|meaning| meaning.map(Words::of));
        let Some((high, low)) = prize.or(danger).zip(danger.or(prize)) else {
            return plain;
        };
        Self {
            predicates: [high.above, low.below].map(|(verb, text)| (verb, text.to_owned())),
            name: String::new(),
            aim: high.aim.to_owned(),
            short: [high.short[0], low.short[1]],
            is_by_place: false,
            label_above: high.label_above.map(str::to_owned),
            label_below: low.label_below.map(str::to_owned),
            label_open: low.label_open.to_owned(),
            is_feared: plain.is_feared || prize.is_none(),
            ..plain
        }
    }

    /// Words that need only the places: `are sure of the top 4 (Europe)`.
    fn by_place(basis: &Basis, edge: Cut) -> Self {
        let [upper, lower] = basis.zones_at(edge);
        let is_feared = upper.is_none() && lower.is_some();
        let has_divisions =
            basis.has_berths() && basis.league.groups().len() > basis.league.conferences().len();
        let places = match (is_feared, edge.place(), edge.extra()) {
            (true, ..) => match basis.last_place().saturating_sub(edge.place()) {
                1 => "last place".to_owned(),
                places => format!("the bottom {places}"),
            },
            (_, place, _) if edge.is_in_conference() => format!("the conference's top {place}"),
            _ if edge.spans_conference() => "a qualifying place".to_owned(),
            (_, 1, 0) => "first place".to_owned(),
            (_, place, 0) if has_divisions => format!("their division's top {place}"),
            (_, place, 0) => format!("the top {place}"),
            _ => "a qualifying place".to_owned(),
        };
        let adds_to_places = |zone: &&Zone| !zone.is_title() && !zone.is_named_by_size();
        let zone = upper.or(lower).map(|at| &basis.zones[at]);
        let (when, name) = match (basis.horizon, zone.filter(adds_to_places)) {
            (Horizon::Split, _) => (" at the split", String::new()),
            (_, Some(zone)) => ("", format!(" ({})", zone.name())),
            (_, None) => ("", String::new()),
        };
        let (verbs, open) = match is_feared {
            true => ([(Own, "avoid"), (Own, "can't escape")], "at risk of"),
            false => ([(Are, "sure of"), (Own, "miss")], "chasing"),
        };
        Self {
            predicates: verbs.map(|(verb, text)| (verb, format!("{text} {places}"))),
            name: when.to_owned() + &name,
            aim: format!("finish {}{when}", or_higher(edge)),
            short: match is_feared {
                true => ["clear", "in it"],
                false if edge == Cut::top(1) => ["top", "not top"],
                false => ["in", "out"],
            },
            is_by_place: true,
            is_feared,
            label_above: (!is_feared).then(|| format!("sure of {places}")),
            label_below: is_feared.then(|| format!("can't escape {places}")),
            label_open: format!("{open} {places}"),
            upper,
            lower,
        }
    }

    /// The same under a heading that names the zone.
    pub fn unnamed(mut self) -> Self {
        self.name.clear();
        self
    }

    /// What follows the name of a team that is sure of `side`.
    pub fn on(&self, side: Side) -> String {
        self.predicate(side, "")
    }

    /// The same after several names, of each of which it is true.
    pub fn of_each(&self, side: Side) -> String {
        self.predicate(side, "each ")
    }

    pub fn short(&self, side: Side) -> &'static str {
        self.short[side as usize]
    }

    fn predicate(&self, side: Side, each: &str) -> String {
        match &self.predicates[side as usize] {
            (Are, text) => format!("are {each}{text}{}", self.name),
            (Own, text) => format!("{each}{text}{}", self.name),
        }
    }
}

/// `1st`, `4th or higher`, `2nd or higher, or among the best 4 placed 3rd`.
pub(crate) fn or_higher(edge: Cut) -> String {
    let place = match edge.place() {
        1 => "1st".to_owned(),
        place => format!("{} or higher", Ordinal(place)),
    };
    let best = best_placed(edge.extra(), edge.place() + 1);
    match edge.extra() {
        _ if edge.is_in_conference() => format!("{place} in the conference"),
        _ if edge.spans_conference() => format!("{place} in the division, or with a wild card"),
        0 => place,
        1 => format!("{place}, or as {best}"),
        _ => format!("{place}, or among {best}"),
    }
}
