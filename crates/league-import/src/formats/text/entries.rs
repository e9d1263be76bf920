//! From the lines that seem to be matches to rows. Only the whole file shows which names are teams.

use std::collections::HashSet;
use std::ops::Range;

use itertools::{Itertools, chain};

use super::dates::is_time;
use super::line::{Listed, Sureness};
use crate::cells::words::WORDS;
use crate::cells::{name, status};
use crate::error::{ParseError, ParseErrorKind};
use crate::listing::Listing;
use crate::position::error_at;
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
    let text = listing.text;
    let home_first = entries.iter().filter(|entry| !entry.listed.is_home_last);
    // `Elm at Ash` is a match only among teams, or in a file that lists its matches so.
    if 2 * home_first.clone().count() >= entries.len() {
        let teams: HashSet<_> = home_first.flat_map(|entry| entry.listed.teams).collect();
        let prose = entries.extract_if(.., |MatchLine { listed, .. }| {
            let has_stranger = listed.teams.iter().any(|team| !teams.contains(team));
            listed.is_home_last && listed.score.is_empty() && has_stranger
        });
        others.extend(prose.map(|entry| (entry.span.clone(), &text[entry.span])));
    }
    if let Some(entry) = score_or_time(text, &entries) {
        let expected = "a score such as `22-30`, or no time here, since this may be either";
        return Err(listing.error(entry.span.clone(), ParseErrorKind::Shape(expected)));
    }
    let unknown = |span, line: &str| error_at(text, span, ParseErrorKind::UnknownLine(line.into()));
    let all = entries.iter().map(|entry| &entry.listed);
    let plain = all.clone().filter(|it| it.sureness != Sureness::Spaced);
    let named = plain.flat_map(|listed| listed.teams).counts();
    let times = |team: &str| named.get(name::tidy(team).as_str()).copied().unwrap_or(0);
    let recurs = |listed: &&Listed<'_>| listed.teams.iter().any(|team| times(team) > 1);
    let most_recur = 2 * all.filter(recurs).count() > entries.len();
    let mut parts = text.split(' ').map(str::is_empty).tuple_windows();
    let has_single_spaces = parts.any(|(one, other): (bool, bool)| !one && !other);
    let mut records = Records::of_matches(text, &["home", "away", "score", "status", "notes"], &[]);
    for entry in &entries {
        let (listed, span) = (&entry.listed, entry.span.clone());
        let [home, away] = listed.teams;
        let is_titled = || WORDS.title.has_any(&name::words(&listed.teams.join(" ")));
        let is_match = match listed.sureness {
            Sureness::Sure => true,
            Sureness::Doubtful => recurs(&listed) || !most_recur && !is_titled(),
            Sureness::Spaced => !has_single_spaces || times(home) > 0 && times(away) > 0,
        };
        if is_match {
            let cells = [home, away, &listed.score, listed.status, listed.remark];
            records.push_record(chain!(cells, entry.headings, [&*entry.date]), span)?;
        } else if listed.sureness == Sureness::Doubtful && (records.is_empty() || is_titled()) {
            others.push((span, ""));
        } else {
            return Err(unknown(span.clone(), &text[span]));
        }
    }
    mapping::add(listing, &mut records, &[])?;
    let playing = listing.rows.iter().flat_map(|row| &row.teams);
    let teams = chain(playing, listing.standings.iter().map(|row| &row.team));
    let keys = teams.unique().map(|team| name::club_key(team));
    let keys = keys.filter(|key| key.len() > 2).collect();
    for (span, line) in others.into_iter().sorted_by_key(|(span, _)| span.start) {
        if names_two_teams(line, &keys) {
            return Err(unknown(span, line));
        }
        listing.skip(span.start)?;
    }
    Ok(())
}

fn names_two_teams(line: &str, teams: &HashSet<String>) -> bool {
    let words = name::words(status::start_of(line));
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
    let is_like_a_time = |score: &str| score.find(':') == Some(2);
    let last = entries
        .iter()
        .rposition(|it| is_like_a_time(&it.listed.score))?;
    let has_time = |MatchLine { span, listed, .. }: &&MatchLine<'_>| {
        let around_home = text[span.clone()].split_once(listed.teams[0]);
        let mut words = around_home.unwrap_or_default().1.split_whitespace();
        listed.score.is_empty()
            && listed.status.is_empty()
            && words.any(|word| is_like_a_time(word) && is_time(word))
    };
    entries[..last].iter().find(has_time)
}
