//! The stage of a season that a match is labelled with, and what that label suggests.

use itertools::Itertools;

use crate::cells::name;
use crate::cells::words::{WORDS, meaning};

/// The stage that a match's labels give. `Relegation, Matchday 34` gives `Relegation`, and
/// `Matchday 3` gives nothing.
pub(crate) fn of(stage: &str, group: &str, round: &str) -> String {
    let round = round.split(',').map(without_count);
    let parts = [stage, group].into_iter().chain(round).map(str::trim);
    let parts = parts.filter(|part| !part.is_empty() && *part != "NA");
    parts.unique_by(|part| name::squash(part)).join(", ")
}

/// The number in a round's label: 3 for `Matchday 3`, and none for `Round of 16`.
pub(crate) fn round_number(round: &str) -> Option<u16> {
    let last = round.rsplit(',').next()?;
    let digits = last.split(|c: char| !c.is_ascii_digit());
    let number = digits.filter(|run| !run.is_empty()).exactly_one().ok()?;
    let is_round = !is_knockout(last) && !names_a_group(last);
    number.parse().ok().filter(|_| is_round)
}

/// Whether `label` is such as `Group A`, which `Group stage` is not.
pub fn names_a_group(label: &str) -> bool {
    name::words(label).len() == 2 && holds_a_group(label)
}

/// Whether `label` has the word for a group, and then a letter or a number.
pub fn holds_a_group(label: &str) -> bool {
    let mut words = name::words(label).into_iter().tuple_windows();
    words.any(|(word, tag)| WORDS.group.has(&word) && tag.chars().count() <= 3)
}

/// Whether a heading within a league's list starts matches that are not the league's.
pub fn names_a_cup(heading: &str) -> bool {
    let words = name::words(heading);
    WORDS.cup.has_any(&words) || WORDS.outside.has_part_of(&words.concat())
}

/// Whether `label` is such as `Under 12s` or `Women`.
pub(crate) fn names_an_age_group(label: &str) -> bool {
    let words = name::words(label);
    let is_age = |word: &str| matches!(word.trim_end_matches('s').parse::<u8>(), Ok(6..));
    let is_limit = |word: &String| word.strip_prefix(['u', 'o']).is_some_and(is_age);
    let mut pairs = words.iter().tuple_windows();
    words.len() <= 3
        && (WORDS.age_group.has_any(&words)
            || words.iter().any(is_limit)
            || pairs.any(|(word, age)| name::is_listed(word, "u under over") && is_age(age)))
}

/// The stage that a kind of match stands for, unless it is the league itself.
pub(crate) fn of_kind(kind: &str) -> Option<&str> {
    let short = meaning(&WORDS.kinds, &name::fold(kind)).map(String::as_str);
    short.or(Some(kind).filter(|kind| names_a_cup(kind) || is_knockout(kind)))
}

/// Whether `label` is such as `Matchday 3`.
pub(crate) fn names_a_round(label: &str) -> bool {
    name::has_digit(label) && WORDS.round.has_any(&name::words(label))
}

/// Whether `label` names a round, a group or a knock-out stage.
pub(crate) fn names_a_part(label: &str) -> bool {
    names_a_round(label) || names_a_group(label) || is_knockout(label)
}

/// `part` without the number of its round. One that is no more than a round gives nothing.
fn without_count(part: &str) -> &str {
    let is_number = |text: &str| text.trim().bytes().all(|byte| byte.is_ascii_digit());
    if let Some((stage, count)) = part.rsplit_once(" - ")
        && is_number(count)
    {
        return stage;
    }
    if !name::has_digit(part) || is_knockout(part) || names_a_group(part) {
        return part;
    }
    if !is_group(part) && tournament(part).is_none() {
        return "";
    }
    part.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ')
}

/// Whether `label` suggests knock-out matches.
pub fn is_knockout(label: &str) -> bool {
    if label.is_empty() {
        return false;
    }
    let is_short_for_one = |word: &String| name::is_listed(word, "qf sf r16 r32 qual quali");
    let letters = name::squash(label);
    // These only look like a final and a qualifying round.
    let letters = letters
        .replace("finalizacion", "")
        .replace("qualifikationsgruppe", "");
    WORDS.knockout.has_part_of(&letters) || name::words(label).iter().any(is_short_for_one)
}

/// Whether `label` suggests one group of a league that has split.
pub fn is_group(label: &str) -> bool {
    WORDS.split.has_part_of(&name::squash(label))
}

/// The championship that `label` belongs to: `Apertura` for `Apertura Playoffs, Final`.
pub fn tournament(label: &str) -> Option<String> {
    let words = label.split([' ', ',', '_', '-', ':', '/']).collect_vec();
    let halves = "apertura clausura finalizacion semestre";
    let is_half = |word: &&str| name::is_listed(&name::squash(word), halves);
    let at = words.iter().position(is_half)?;
    // The two halves of `1° Semestre` and `2° Semestre` differ in the word before.
    let from = at.saturating_sub(usize::from(name::squash(words[at]) == "semestre"));
    Some(words[from..=at].join(" "))
}
