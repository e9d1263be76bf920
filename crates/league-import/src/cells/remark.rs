//! What free text says of a match: nothing, unless a whole clause of it is a known phrase.
//! `remarks.toml` has the phrases.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::{Itertools, chain, izip};
use regex_lite::Regex;
use serde::Deserialize;

use super::date::{self, MONTHS, WEEKDAYS};
use super::name;
use super::state::{Period, SideResult, Status, Topic};
use super::status::{Said, start_of};
use super::words::WORDS;

/// Compiled only once a cell has one of their words, which most files never do.
static PATTERNS: LazyLock<Patterns> = LazyLock::new(Patterns::new);

/// What ends a clause.
const BREAKS: [char; 11] = ['\t', '\n', ';', ',', ':', '(', ')', '/', '–', '—', '!'];

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Data {
    spellings: Vec<(String, String)>,
    phrases: Vec<(Meaning, String)>,
    topics: Vec<(Topic, String)>,
    about_the_match: Vec<String>,
    anywhere: Vec<(Topic, String)>,
    since_played: String,
    terms: BTreeMap<String, String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Meaning {
    Harmless,
    /// The score counts, whatever else is said.
    Stands,
    /// The team that it names was given the match.
    Won,
    /// The team that it names gave the match up.
    Lost,
    /// The match went past normal time.
    Later,
    #[serde(untagged)]
    Status(Status),
}

/// Regular expressions, each with what a match of it stands for.
type Table<T> = Vec<(T, Regex)>;

struct Patterns {
    spellings: Table<String>,
    phrases: Table<Meaning>,
    look_alikes: Table<Topic>,
    since_played: Regex,
}

impl Patterns {
    fn new() -> Self {
        let data: Data = toml::from_str(include_str!("remarks.toml")).expect("tests read it");
        let regex = |pattern: &str| Regex::new(pattern).expect("tests read it");
        // Groups that capture would take megabytes to match with, and nothing reads them.
        let uncaptured = |pattern: &str| expand(pattern, &data.terms).replace('(', "(?:");
        let whole = |pattern: &str| regex(&format!("^(?:{})$", uncaptured(pattern)));
        let within = |words: &str| whole(&format!("(.* )?({words})( .*)?"));
        let about_the_match = data.about_the_match.join("|");
        let about = |words: &str| whole(&about_the_match.replace("{word}", words));
        Self {
            spellings: compile(data.spellings, regex),
            phrases: compile(data.phrases, whole),
            look_alikes: chain(compile(data.anywhere, within), compile(data.topics, about))
                .collect(),
            since_played: within(&data.since_played),
        }
    }
}

fn compile<T>(rows: Vec<(T, String)>, regex: impl Fn(&str) -> Regex) -> Table<T> {
    rows.into_iter().map(|row| (row.0, regex(&row.1))).collect()
}

/// `pattern` with each `{name}` replaced by its term, which may hold other terms.
fn expand(pattern: &str, terms: &BTreeMap<String, String>) -> String {
    let Some((before, rest)) = pattern.split_once('{') else {
        return pattern.to_owned();
    };
    let (name, after) = rest.split_once('}').expect("tests read it");
    // Other braces are the regular expression's own, as in `{0,3}`.
    let term = terms
        .get(name)
        .map_or(format!("{{{name}}}"), |term| expand(term, terms));
    [before, &term, &expand(after, terms)].concat()
}

/// What each of the expressions in `table` that match `clause` stands for.
fn matching<T: Copy>(table: &Table<T>, clause: &str) -> impl Iterator<Item = T> {
    let rows = table.iter().filter(|(_, regex)| regex.is_match(clause));
    rows.map(|row| row.0)
}

/// What all the clauses of a cell come to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Remark {
    pub said: Option<Said>,
    pub period: Period,
    /// What is spoken of in clauses that only look like phrases.
    pub doubts: Vec<Topic>,
}

/// Reads `text`, which is about a match between `teams`. Their names may be empty.
pub(crate) fn read(text: &str, teams: [&str; 2]) -> Remark {
    let mut remark = Remark::default();
    if !may_tell(text) {
        return remark;
    }
    let (clauses, mut stands) = (clauses(text, teams), false);
    let meaning = |clause: &String| matching(&PATTERNS.phrases, clause).next();
    let meanings = clauses.iter().map(meaning).collect_vec();
    for (at, clause) in clauses.iter().enumerate() {
        // A lone word may be about the clause beside it, as in `Bus: cancelled` and `OT: no`.
        let follows_unknown = at > 0 && meanings[at - 1].is_none() && !clause.contains(' ');
        let is_denied = clauses.get(at + 1).is_some_and(|it| WORDS.denial.has(it));
        let said = match meanings[at].filter(|_| !follows_unknown && !is_denied) {
            Some(Meaning::Status(status)) => said(clause, status, None),
            Some(Meaning::Won) => said(clause, Status::Awarded, Some(SideResult::Won)),
            Some(Meaning::Lost) => said(clause, Status::Awarded, Some(SideResult::Lost)),
            Some(Meaning::Later) => {
                // A sentence is no sign of another sport, as the bare mark `OT` is.
                remark.period = Period::ExtraTime;
                continue;
            }
            Some(meaning @ (Meaning::Stands | Meaning::Harmless)) => {
                stands |= meaning == Meaning::Stands;
                continue;
            }
            None => {
                let topics = matching(&PATTERNS.look_alikes, clause);
                remark.doubts.extend(topics);
                continue;
            }
        };
        match together(remark.said.unwrap_or(said), said) {
            Some(said) => remark.said = Some(said),
            None => remark.doubts.push(Topic::Award),
        }
    }
    if stands && remark.said.is_some_and(|said| said.winner.is_some()) {
        remark.doubts.push(Topic::Award);
    }
    if remark.said.is_some_and(|said| said.status.is_called_off()) {
        if stands {
            remark.said = None;
        } else if clauses.iter().any(|it| PATTERNS.since_played.is_match(it)) {
            remark.doubts.push(Topic::CalledOff);
        }
    }
    remark
}

/// What two phrases about one match come to, unless they contradict each other.
fn together(one: Said, other: Said) -> Option<Said> {
    let is_unfinished = |said: Said| said.topic() == Topic::CalledOff;
    match (one.winner, other.winner) {
        // A ruling is the last word on a match that was called off.
        _ if is_unfinished(other) => Some(one),
        _ if is_unfinished(one) => Some(other),
        _ if one.status != other.status => None,
        (Some(first), Some(second)) => (first == second).then_some(one),
        (Some(_), None) => Some(one),
        (None, _) => Some(other),
    }
}

/// Whether `text` starts by calling a match off or awarding it, or seems to.
pub(crate) fn opens(text: &str) -> bool {
    let words = name::words(start_of(text));
    let first = words.iter().position(|word| !WORDS.opening.has(word));
    let start = first.map(|at| words[..words.len().min(at + 2)].join(" "));
    start.is_some_and(|start| {
        let remark = read(&start, [""; 2]);
        let is_ruling = |topic: &Topic| matches!(topic, Topic::Award | Topic::CalledOff);
        remark.said.is_some() || remark.doubts.iter().any(is_ruling)
    })
}

/// What a line between the matches may change: any that tells of a deduction, and a footnote that
/// has a word for calling a match off or awarding it.
pub(crate) fn topic_of_line(line: &str) -> Option<Topic> {
    if read(line, [""; 2]).doubts.contains(&Topic::Deduction) {
        return Some(Topic::Deduction);
    }
    let footnote = line.strip_prefix(['*', '†', '‡'])?;
    let mut words = start_of(footnote).split_whitespace();
    let said = words.find_map(|word| read(word, [""; 2]).said)?;
    Some(said.topic())
}

/// Whether `text` has a word that some phrase needs. It is far quicker than the phrases.
pub(crate) fn may_tell(text: &str) -> bool {
    let text = name::fold(start_of(text));
    let words = text.split(|letter: char| !letter.is_alphabetic());
    let tells = |word| WORDS.telling.has(word) || WORDS.telling_stems.has_start_of(word);
    words.filter(|word| !word.is_empty()).any(tells)
}

/// `result` is that of the team that `clause` names.
fn said(clause: &str, status: Status, result: Option<SideResult>) -> Said {
    let side = clause.split(' ').find_map(|word| match word {
        "HOME" | "home" => Some(0),
        "AWAY" | "away" => Some(1),
        _ => None,
    });
    Said {
        status,
        winner: result.zip(side).map(|(result, side)| result.winner(side)),
        is_walkover: clause.split(' ').any(|word| WORDS.walkover.has(word)),
    }
}

/// The clauses of `text`, in the form that the phrases are written for.
fn clauses(text: &str, teams: [&str; 2]) -> Vec<String> {
    // Only in capitals is `SO` a shoot-out.
    let parts = start_of(text).split_inclusive(|letter: char| !letter.is_alphabetic());
    let spelt_out = parts.map(
        |part| match part.trim_end_matches(|it: char| !it.is_alphabetic()) {
            "OT" => part.replace("OT", " overtime"),
            "SO" => part.replace("SO", " shootout"),
            _ => part.to_owned(),
        },
    );
    let mut text = name::fold(&spelt_out.collect::<String>());
    for (plain, spelling) in &PATTERNS.spellings {
        text = spelling.replace_all(&text, plain).into_owned();
    }
    let forms = teams.map(|team| [name::words(team), name::words(&name::without_affixes(team))]);
    let clause = |clause: &str| {
        let (words, mut tokens, mut at) = (name::words(clause), Vec::new(), 0);
        while let Some(word) = words.get(at) {
            let (token, length) = team_at(&words[at..], &forms).unwrap_or((token(word), 1));
            tokens.push(token);
            at += length;
        }
        // A score may stand before the words.
        tokens.iter().skip_while(|&&token| token == "N").join(" ")
    };
    let clauses = text.split(BREAKS).map(clause);
    clauses.filter(|clause| !clause.is_empty()).collect()
}

fn token(word: &str) -> &str {
    match word {
        _ if word.starts_with(|first: char| first.is_ascii_digit()) => "N",
        _ if date::starting(word, WEEKDAYS, 3).is_some() => "D",
        _ if date::starting(word, MONTHS, 3).is_some() => "D",
        _ => word,
    }
}

/// The team whose name, or the start of it, starts `words`; and how many words that takes. `forms`
/// has each team's name with and without `FC` and the like.
fn team_at(words: &[String], forms: &[[Vec<String>; 2]; 2]) -> Option<(&'static str, usize)> {
    let fit = |form: &Vec<String>| {
        let length = izip!(words, form)
            .take_while(|(one, other)| one == other)
            .count();
        (length, length == form.len())
    };
    let best = |side: usize| forms[side].iter().map(fit).max().unwrap_or_default();
    let (token, (length, _)) = match best(0).cmp(&best(1)) {
        Ordering::Greater => ("HOME", best(0)),
        Ordering::Less => ("AWAY", best(1)),
        Ordering::Equal => return None,
    };
    let suffixes = words[length..]
        .iter()
        .take_while(|it| name::is_club_suffix(it));
    (length > 0 && !WORDS.opening.has(&words[0])).then_some((token, length + suffixes.count()))
}
