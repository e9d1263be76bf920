//! Rows that are one match, whatever the schedule.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use crate::error::{ParseError, ParseErrorKind};
use crate::listing::{Format, Listing, Row, Winner};

/// Where nothing says when a match was played, fewer different scores may mirror each other by chance.
const TELLING_SCORES: usize = 6;

/// Refuses a file in which most wins come again as the opponent's defeat in the same match.
pub(super) fn refuse_row_for_each_side(listing: &Listing<'_>) -> Result<(), ParseError> {
    let mut wins = Vec::with_capacity(listing.rows.len());
    wins.extend(listing.rows.iter().filter_map(|row| Some((row, win(row)?))));
    let seen: HashSet<_> = wins.iter().map(|&(_, win)| win).collect();
    let mirrored = wins.iter().filter(|(_, win)| seen.contains(&(win ^ 1)));
    let mirrored = mirrored.map(|&(row, _)| row).collect_vec();
    let scores = mirrored.iter().unique_by(|row| row.score);
    if let Some(row) = mirrored.get(1)
        && listing.format != Format::Grid
        && 2 * mirrored.len() > wins.len()
        && (row.date.is_a_date() || row.round.is_some() || scores.count() >= TELLING_SCORES)
    {
        return Err(listing.error(row.span.clone(), ParseErrorKind::RowForEachSide));
    }
    Ok(())
}

/// A hash of who beat whom, when and by what score, which takes far less memory than those do. Its
/// last bit is the winner's side, so the opponent's row for the match differs in that bit alone.
fn win(row: &Row) -> Option<u64> {
    let by_winner = |winner| Winner::SIDES.map(|side| u32::from(side == winner));
    let score = row.score.or(row.winner.map(by_winner))?;
    let winner = usize::from(score[1] > score[0]);
    let sides = [winner, 1 - winner].map(|side| (&row.teams[side], score[side]));
    let hash = FixedState::default().hash_one((row.date, row.round, &row.division, sides));
    (score[0] != score[1]).then_some(hash << 1 | winner as u64)
}

/// Keeps one of the rows that have the same id: the last with a result, or else the last.
pub(super) fn keep_one_of_each_id(listing: &mut Listing<'_>) -> Result<(), ParseError> {
    let (rows, mut kept) = (&listing.rows, HashMap::default());
    let mut is_kept = vec![true; rows.len()];
    let mut conflict = None;
    let has_result = |row: &Row| row.has_result() || row.status.is_struck();
    let result = |row: &Row| (row.teams.clone(), row.score, row.winner);
    let numbered = rows.iter().enumerate();
    for (at, row) in numbered.filter(|(_, row)| !row.id.is_empty()) {
        let key = (&row.id, &row.season, &row.division);
        let first = kept.entry(key).or_insert(at);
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
    listing.keep_rows(is_kept);
    Ok(())
}
