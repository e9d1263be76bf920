//! From the lines that seem to be matches to rows. Only the whole file shows which names are teams.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::dates::is_time;
use super::line::{Listed, Sureness};
use crate::cells::name;
use crate::cells::words::WORDS;
use crate::error::{ParseError, ParseErrorKind};
use crate::listing::Listing;
use crate::rows::mapping;
use crate::rows::records::Records;

/// The most words of a team's name that are looked for in a line.
const LONGEST_NAME: usize = 8;

/// A match, and the headings over it in the order of [`crate::rows::names::HEADINGS`].
pub(crate) struct MatchLine<'a> {
    pub span: Range<usize>,
    pub listed: Listed<'a>,
    pub headings: [&'a str; 4],
    pub date: String,
}

/// Adds `entries` to `listing`, and skips the `others`, unless one of those is about two teams.
pub(crate) fn add<'a, 't: 'a>(
    listing: &mut Listing<'t>,
    mut entries: Vec<MatchLine<'a>>,
    mut others: Vec<(Range<usize>, &'a str)>,
) -> Result<(), ParseError> {
    // `Elm at Ash` is a match only among teams, or in a file that lists its matches so.
    let home_first = entries.iter().filter(|entry| !entry.listed.is_home_last);
    let teams = home_first
        .flat_map(|entry| entry.listed.teams)
        .collect_vec();
    if teams.len() >= entries.len() {
        let teams: HashSet<_> = teams.into_iter().collect();
        let prose = entries.extract_if(.., |MatchLine { listed, .. }| {
            let has_stranger = listed.teams.iter().any(|team| !teams.contains(team));
            listed.is_home_last && listed.score.is_empty() && has_stranger
        });
        others.extend(prose.map(|entry| (entry.span.clone(), &listing.text[entry.span])));
    }
    if let Some(entry) = score_or_time(listing.text, &entries) {
        let expected = "a score such as `22-30`, or no time here, since this may be either";
        return Err(listing.error(entry.span.clone(), ParseErrorKind::Shape(expected)));
    }
    let plain = entries
        .iter()
        .filter(|entry| entry.listed.sureness != Sureness::Spaced);
    let named = plain.flat_map(|entry| entry.listed.teams).counts();
    let times = |team: &str| named.get(name::tidy(team).as_str()).copied().unwrap_or(0);
    let recurs = |entry: &MatchLine<'_>| entry.listed.teams.iter().any(|team| times(team) > 1);
    let most_recur = 2 * entries.iter().filter(|entry| recurs(entry)).count() > entries.len();
    let has_single_spaces = listing
        .text
        .split(' ')
        .tuple_windows()
        .any(|(one, other): (&str, &str)| !one.is_empty() && !other.is_empty());
    let mut records = Records::of_matches(["home", "away", "score", "status", "notes"], &[]);
    for entry in &entries {
        let Listed {
            teams,
            score,
            status,
            remark,
            sureness,
            ..
        } = &entry.listed;
        let refuse = |kind| listing.error(entry.span.clone(), kind);
        let is_titled = || WORDS.title.has_any(&name::words(&teams.join(" ")));
        let is_match = match sureness {
            Sureness::Sure => true,
            Sureness::Doubtful => recurs(entry) || !most_recur && !is_titled(),
            Sureness::Spaced => !has_single_spaces || teams.iter().all(|team| times(team) > 0),
        };
        if is_match {
            let cells = [teams[0], teams[1], score, status, remark]
                .into_iter()
                .chain(entry.headings);
            let pushed =
                records.push_record(cells.chain([entry.date.as_str()]), entry.span.clone());
            pushed.map_err(|(_, kind)| refuse(kind))?;
        } else if *sureness == Sureness::Doubtful && (records.is_empty() || is_titled()) {
            others.push((entry.span.clone(), ""));
        } else {
            return Err(refuse(ParseErrorKind::UnknownLine(
                listing.text[entry.span.clone()].to_owned(),
            )));
        }
    }
    mapping::add(listing, &records, &[], |_| 0..0)?;
    let teams = listing
        .rows
        .iter()
        .flat_map(|row| &row.teams)
        .chain(listing.standings.iter().map(|row| &row.team));
    let teams = teams
        .unique()
        .map(|team| name::club_key(team))
        .filter(|key| key.len() > 2)
        .collect();
    for (span, line) in others.into_iter().sorted_by_key(|(span, _)| span.start) {
        if names_two_teams(line, &teams) {
            return Err(listing.error(span, ParseErrorKind::UnknownLine(line.to_owned())));
        }
        listing.skip(span.start)?;
    }
    Ok(())
}

fn names_two_teams(line: &str, teams: &HashSet<String>) -> bool {
    let words = name::words(crate::cells::status::start_of(line));
    let (mut rest, mut found) = (&words[..], HashSet::new());
    while !rest.is_empty() {
        let mut lengths = (1..=rest.len().min(LONGEST_NAME)).rev();
        let length = lengths.find(|&length| teams.contains(&rest[..length].concat()));
        found.extend(length.map(|length| rest[..length].concat()));
        rest = &rest[length.unwrap_or(1)..];
    }
    found.len() > 1
}

/// A line such as `Oak - Ash 22:30` that stands before results such as `28:25`.
fn score_or_time<'e, 'a>(text: &str, entries: &'e [MatchLine<'a>]) -> Option<&'e MatchLine<'a>> {
    let is_like_a_time = |score: &str| {
        score
            .split_once(':')
            .is_some_and(|(home, _)| home.len() == 2)
    };
    let last = entries
        .iter()
        .rposition(|entry| is_like_a_time(&entry.listed.score))?;
    entries[..last]
        .iter()
        .find(|MatchLine { span, listed, .. }| {
            let after_home = text[span.clone()]
                .split_once(listed.teams[0])
                .unwrap_or_default()
                .1;
            let mut words = after_home.split_whitespace();
            listed.score.is_empty()
                && listed.status.is_empty()
                && words.any(|word| is_like_a_time(word) && is_time(word))
        })
}
