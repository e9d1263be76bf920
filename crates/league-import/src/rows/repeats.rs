//! Rows that are one match, whatever the schedule.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use crate::cells::score;
use crate::error::{ParseError, ParseErrorKind};
use crate::listing::{Format, Listing, Row, Status, Winner};

/// Where nothing says when a match was played, fewer different scores may mirror each other by chance.
const TELLING_SCORES: usize = 6;

/// Refuses a file in which most wins come again as the opponent's defeat in the same match.
pub(super) fn refuse_row_for_each_side(listing: &Listing<'_>) -> Result<(), ParseError> {
    let wins = listing.rows.iter().filter_map(|row| {
        let by_winner = row
            .winner
            .map(|it| [Winner::Home, Winner::Away].map(|side| u32::from(it == side)));
        let score = row
            .score
            .or(by_winner)
            .filter(|[home, away]| home != away)?;
        Some((row, (row.date, row.round, &row.division), score))
    });
    let mut seen = HashSet::with_capacity_and_hasher(listing.rows.len(), Default::default());
    seen.extend(
        wins.clone()
            .map(|(row, when, score)| (when, row.teams.each_ref(), score)),
    );
    let mirrored = wins.clone().filter(|&(row, when, score)| {
        let [home, away] = row.teams.each_ref();
        seen.contains(&(when, [away, home], score::turned(score)))
    });
    let mirrored = mirrored.map(|(row, ..)| row).collect_vec();
    let is_telling = |row: &Row| {
        row.date.is_a_date()
            || row.round.is_some()
            || mirrored.iter().unique_by(|row| row.score).count() >= TELLING_SCORES
    };
    match mirrored.get(1) {
        Some(row)
            if listing.format != Format::Grid
                && 2 * mirrored.len() > wins.count()
                && is_telling(row) =>
        {
            Err(listing.error(row.span.clone(), ParseErrorKind::RowForEachSide))
        }
        _ => Ok(()),
    }
}

/// Keeps one of the rows that have the same id: the last with a result, or else the last.
pub(super) fn keep_one_of_each_id(listing: &mut Listing<'_>) -> Result<(), ParseError> {
    let (rows, mut kept) = (&listing.rows, HashMap::default());
    let mut is_kept = vec![true; rows.len()];
    let mut conflict = None;
    let has_result = |row: &Row| {
        let is_struck = matches!(row.status, Status::Void | Status::DoubleForfeit);
        row.score.is_some() || row.winner.is_some() || is_struck
    };
    let result = |row: &Row| (row.teams.clone(), row.score, row.winner);
    for (at, row) in rows
        .iter()
        .enumerate()
        .filter(|(_, row)| !row.id.is_empty())
    {
        let first = kept
            .entry((&row.id, &row.season, &row.division))
            .or_insert(at);
        let earlier = &rows[*first];
        if *first == at {
            continue;
        } else if !row.teams.iter().all(|team| earlier.teams.contains(team)) {
            // Such ids only number the matches of each round or group.
            return Ok(());
        } else if has_result(earlier) && !has_result(row) {
            is_kept[at] = false;
            continue;
        } else if has_result(earlier) && result(earlier) != result(row) {
            conflict = conflict.or(Some(row.span.clone()));
        }
        is_kept[std::mem::replace(first, at)] = false;
    }
    if let Some(span) = conflict {
        let kind = ParseErrorKind::Shape("one result for this id, which an earlier row has too");
        return Err(listing.error(span, kind));
    }
    let mut is_kept = is_kept.into_iter();
    listing.rows.retain(|_| is_kept.next() == Some(true));
    Ok(())
}
