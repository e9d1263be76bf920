//! One case of the contest format, as the rows that any other file gives.

use itertools::Itertools;
use league_import::listing::{Format, Listing, Row, Status};
use league_import::{ParseError, ParseErrorKind};

/// Whether `text` starts with a count of teams and a count of matches.
pub(crate) fn is_case(text: &str) -> bool {
    let first = contest_text::lines(text).next().unwrap_or_default();
    let counts = contest_text::words(first).map(contest_text::count);
    matches!(counts.collect_tuple(), Some((Some(_), Some(_))))
}

pub(crate) fn read(text: &str) -> Result<Listing<'_>, ParseError> {
    let mut cases = league_bounds::parse(text).map(|case| {
        case.map_err(|error| error.map(|kind| ParseErrorKind::Other(kind.to_string())))
    });
    let no_case = || ParseError::at(text, "", ParseErrorKind::NoMatches);
    let league = cases.next().ok_or_else(no_case)??;
    let mut listing = Listing::new(text, Format::Contest);
    listing.declared = league.teams().map(|team| team.name().into()).collect();
    let mut lines = contest_text::lines(text).skip(1 + league.teams().len());
    for (game, line) in league.matches().iter().zip(&mut lines) {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        let goals = |score: league_bounds::Score| [score.home(), score.away()];
        let row = Row {
            span: start..start + line.len(),
            line: listing.line_at(start),
            teams: [game.home(), game.away()].map(|team| listing.declared[team].clone()),
            status: game.score().map_or(Status::Scheduled, |_| Status::Played),
            score: game.score().map(goals),
            ..Row::default()
        };
        listing.rows.push(row);
    }
    if cases.next().transpose()?.is_some() {
        let message =
            "the file holds several cases; expected one season (league-bounds answers many)";
        let (header, kind) = (lines.next(), ParseErrorKind::Other(message.to_owned()));
        return Err(ParseError::at(text, header.unwrap_or_default(), kind));
    }
    Ok(listing)
}
