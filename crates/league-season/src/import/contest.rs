//! The contest format, through `league-bounds`.

use itertools::Itertools;

use super::date::WrittenDate;
use crate::listing::{Label, Row};
use crate::{Format, Listing, ParseError, ParseErrorKind, Status};

/// Whether `line` is a count of teams and a count of matches.
pub(super) fn is_header(line: &str) -> bool {
    let is_count = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let counts = contest_text::words(line).collect_tuple();
    counts.is_some_and(|(teams, matches)| is_count(teams) && is_count(matches))
}

pub(super) fn read(text: &str) -> Result<Listing<'_>, ParseError> {
    let mut cases = league_bounds::parse(text).map(|case| {
        case.map_err(|it| {
            ParseError::new(ParseErrorKind::Contest(it.kind().clone()), it.position())
        })
    });
    let no_case = || ParseError::at(text, "", ParseErrorKind::NoMatches);
    let league = cases.next().ok_or_else(no_case)??;
    let mut listing = Listing::new(text, Format::Contest);
    listing.declared = league.teams().map(|team| team.name().into()).collect();
    let mut lines = contest_text::lines(text).skip(1 + league.teams().len());
    for (game, line) in league.matches().iter().zip(&mut lines) {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        let row = Row {
            span: start..start + line.len(),
            line: listing.line_at(start),
            teams: [game.home(), game.away()].map(|team| listing.declared[team].clone()),
            status: game.score().map_or(Status::Scheduled, |_| Status::Played),
            score: game.score(),
            is_order_by_custom: false,
            date: WrittenDate::Missing,
            season: Label::default(),
            division: Label::default(),
            stage: Label::default(),
            group: Label::default(),
            round: None,
        };
        listing.push(row)?;
    }
    if cases.next().transpose()?.is_some() {
        let header = lines.next().unwrap_or_default();
        return Err(ParseError::at(text, header, ParseErrorKind::SeveralCases));
    }
    Ok(listing)
}
