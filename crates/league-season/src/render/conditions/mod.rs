//! What a round can settle for one team at one edge, in sentences.

mod close_calls;
mod goals;
mod results;

use itertools::Itertools;
use league_bounds::{Condition, Conditions, CutStatus};

pub(super) use self::results::Speaker;
use self::results::{OTHER_WAYS, ends_in_list, ways};
use super::document::Item;
use super::fate::Fate;
use super::phrases::capitalised;
use crate::report::Edge;

const NEVER: &Condition = &Condition::Constant(false);
/// More ways than this, or more letters, go in a list and not in one sentence.
const WAYS_IN_A_SENTENCE: usize = 3;
const LETTERS_IN_A_SENTENCE: usize = 170;
/// The most ways that are listed for a condition, on a page about all teams and on one about one.
const MOST_WAYS: [usize; 2] = [8, 24];
/// On a last day, a page about all teams leaves out a longer way to miss a prize: it says little
/// more than that the ways to win it have failed.
const MOST_CLAUSES_OF_OUT: usize = 6;

/// The sentences about one team at one edge.
pub(super) struct Sentences<'a> {
    pub speaker: Speaker<'a>,
    pub conditions: &'a Conditions,
    pub edge: Edge,
    pub fate: &'a Fate,
    /// Whether the page is about this team alone, and so has room for more.
    pub is_only_team: bool,
}

/// Sentences that run on in one item, until one of them ends in a list.
struct Items<'a> {
    name: &'a str,
    items: Vec<Item>,
}

impl Sentences<'_> {
    /// Nothing if the round can't settle it, or it is settled already.
    pub fn items(&self) -> Vec<Item> {
        let (conditions, Fate { above, below, .. }) = (self.conditions, self.fate);
        let name = self.speaker.basis.name(self.speaker.team);
        let is_settled = matches!(conditions.status(), CutStatus::Sure | CutStatus::Out);
        if is_settled || self.is_beyond_the_round() && !self.is_only_team {
            return Vec::new();
        }
        if let Some(exception) = self.only_exception() {
            return vec![format!("{name} {above} unless {exception}.").into()];
        }
        let mut items = Items {
            name,
            items: Vec::new(),
        };
        let mut good = self.ways(self.speaker, conditions.sure());
        let mut calls = Vec::new();
        for call in conditions.close_calls() {
            match self.as_one_way(call, call.sure.as_ref(), conditions.sure()) {
                Some(way) => good.push(way),
                None => calls.push(call),
            }
        }
        items.add(&format!("they {above}"), "if", good);
        let is_all_said = self.add_close_calls(&mut items, &calls) && conditions.is_last_chance();
        let is_news = self.fate.is_feared || below == "are out";
        let has_room = self.is_only_team || conditions.out().clauses() <= MOST_CLAUSES_OF_OUT;
        if conditions.is_last_chance()
            && !(is_all_said || has_room || is_news || conditions.sure() == NEVER)
        {
            return items.items;
        }
        if !is_all_said
            || items.items.is_empty()
            || is_news && calls.iter().any(|it| it.may_stay_open) && self.is_exact(&calls)
        {
            let speaker = Speaker {
                is_good_news: false,
                ..self.speaker
            };
            items.add(
                &format!("they {below}"),
                "if",
                self.ways(speaker, conditions.out()),
            );
        } else if (is_news || self.is_only_team) && conditions.out() != NEVER {
            let otherwise = if calls.is_empty() {
                "otherwise"
            } else {
                "on any other results"
            };
            items.say(&format!("{otherwise} they {below}"));
        }
        items.items
    }

    /// Whether it hangs on a tie that no match of the round can break.
    fn is_beyond_the_round(&self) -> bool {
        let (basis, team) = (self.speaker.basis, self.speaker.team);
        let mut sides = self
            .speaker
            .matches
            .iter()
            .flat_map(|it| [it.home, it.away]);
        self.edge.extra == 0
            && self.conditions.undecided() == &Condition::Constant(true)
            && !sides.any(|it| basis.group(it) == basis.group(team))
    }

    /// If there are too many, the shortest, and then a line that says so.
    fn ways(&self, speaker: Speaker, condition: &Condition) -> Vec<String> {
        let most = MOST_WAYS[usize::from(self.is_only_team)];
        let mut ways = ways(condition, 20 * most);
        if ways.len() <= most {
            return speaker.any_of(&ways);
        }
        ways.sort_by_key(|way| way.iter().map(|part| part.clauses()).sum::<usize>());
        let mut shortest = speaker.any_of(&ways[..most / 2]);
        shortest.push(OTHER_WAYS.to_owned());
        shortest
    }
}

/// The words before the one list that `way` ends in, and its parts, if they are too many to run on.
fn long_list(way: &str) -> Option<(&str, Vec<String>)> {
    let (lead, list) = way.split(": ").collect_tuple()?;
    let mut parts = list.split("; ").map(|it| format!("{it};")).collect_vec();
    let last = parts.last_mut()?;
    last.replace_range(last.len() - 1.., ".");
    (parts.len() > WAYS_IN_A_SENTENCE && lead.contains(" of these happen")).then_some((lead, parts))
}

impl Items<'_> {
    fn say(&mut self, sentence: &str) {
        self.push(format!("{sentence}."), Vec::new());
    }

    /// `start` and its ways, if it has any: in the same sentence if they are few, or else in a list.
    fn add(&mut self, start: &str, word: &str, mut ways: Vec<String>) {
        let Some(last) = ways.len().checked_sub(1) else {
            return;
        };
        if let Some((lead, parts)) = long_list(&ways[0]).filter(|_| last == 0) {
            return self.push(format!("{start} {word} {lead}:"), parts);
        }
        let letters: usize = ways.iter().map(|way| way.chars().count()).sum();
        let is_short = ways.len() <= WAYS_IN_A_SENTENCE && letters <= LETTERS_IN_A_SENTENCE;
        if last == 0 || is_short && !ways[..last].iter().any(|way| ends_in_list(way)) {
            let joint = if word == "if" { ", or if " } else { ", or " };
            return self.say(&format!("{start} {word} {}", ways.join(joint)));
        }
        for (at, way) in ways.iter_mut().enumerate() {
            way.push_str(if at == last { "." } else { "; or" });
        }
        self.push(format!("{start} {word}:"), ways);
    }

    /// `text` starts in lower case, and calls the team "they". A new item names it.
    fn push(&mut self, text: String, below: Vec<String>) {
        if let Some(last) = self.items.last_mut().filter(|it| it.below.is_empty()) {
            last.text = format!("{} {}", last.text, capitalised(&text));
            last.below = below;
            return;
        }
        let (start, rest) = text.split_once("they ").unwrap_or(("", &text));
        // After "if Ash and Elm both win", a second "they" could be either.
        let rest = rest.replacen(
            "goals decide: they",
            &format!("goals decide: {}", self.name),
            1,
        );
        let text = format!("{}{} {rest}", capitalised(start), self.name);
        self.items.push(Item { text, below });
    }
}
