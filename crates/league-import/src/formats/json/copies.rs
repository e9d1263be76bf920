//! A reply may hold one match in several lists: the fixtures, an overview, each team's form.

use std::cmp::Reverse;

use foldhash::HashMap;
use itertools::{Itertools, izip};

use crate::cells::name::Name;
use crate::error::{ParseError, ParseErrorKind};
use crate::listing::{Label, Listing, Row};
use crate::rows::names::Role;
use crate::rows::records::Records;

/// How many earlier matches with its id, or its teams and score, a match is compared with.
const MOST_COMPARED: usize = 64;

/// A row, and what else tells its match from the others.
#[derive(Clone, Copy)]
struct Entry<'r> {
    row: &'r Row,
    list: usize,
    team_ids: [&'r str; 2],
}

/// Keeps one of the rows that are one match. `lists` has each record's list.
pub(super) fn leave_out(
    listing: &mut Listing<'_>,
    records: &Records,
    lists: &[usize],
) -> Result<(), ParseError> {
    if lists.iter().all_equal() {
        return Ok(());
    }
    let rows = &listing.rows;
    let by_start: HashMap<_, _> = izip!(records.iter(), lists)
        .map(|it| (it.0.span().start, it))
        .collect();
    let entries = rows.iter().map(|row| {
        let (record, &list) = by_start[&row.span.start];
        let team_ids = record.teams(records.header.get(Role::TeamId));
        Entry {
            row,
            list,
            team_ids,
        }
    });
    let entries = entries.collect_vec();
    // The fullest list leads, so that its names are the ones kept.
    let mut weights = HashMap::<_, usize>::default();
    for Entry { row, list, .. } in &entries {
        *weights.entry(list).or_default() += row.teams[0].len() + row.teams[1].len();
    }
    let precedence = |&at: &usize| (rows[at].id.is_empty(), Reverse(weights[&entries[at].list]));
    let (mut by_id, mut by_result) = (HashMap::<_, Vec<usize>>::default(), HashMap::default());
    let mut is_kept = vec![true; rows.len()];
    for at in (0..rows.len()).sorted_by_key(precedence) {
        let (row, own) = (&rows[at], entries[at]);
        let result = (&row.teams, row.score);
        let is_elsewhere =
            |&other: &usize| entries[other].list != own.list && is_same_day(row, &rows[other]);
        if row.id.is_empty() {
            is_kept[at] = !by_result.get(&result).is_some_and(is_elsewhere);
            continue;
        }
        let same_id = by_id.entry(&row.id).or_default();
        let is_copy = |other: &&usize| is_elsewhere(other) && has_same_teams(own, entries[**other]);
        let Some(&first) = same_id.iter().take(MOST_COMPARED).find(is_copy) else {
            same_id.push(at);
            by_result.insert(result, at);
            continue;
        };
        match (rows[first].score, row.score) {
            (Some(one), Some(other)) if one != other => {
                let kind =
                    ParseErrorKind::Shape("one score for this match, which another list gives too");
                return Err(listing.error(row.span.clone(), kind));
            }
            (None, Some(_)) => {
                is_kept[first] = false;
                same_id.insert(0, at);
            }
            _ => is_kept[at] = false,
        }
    }
    listing.keep_rows(is_kept);
    Ok(())
}

fn is_same_day(one: &Row, other: &Row) -> bool {
    !one.date.is_a_date() || !other.date.is_a_date() || one.date == other.date
}

/// Ids that only number the matches of each round are no evidence by themselves.
fn has_same_teams(one: Entry<'_>, other: Entry<'_>) -> bool {
    if !one.team_ids.contains(&"") && !other.team_ids.contains(&"") {
        return one.team_ids == other.team_ids;
    }
    let is_alike = |(one, other): (&Label, &Label)| {
        one == other || Name::new(one).resembles(&Name::new(other))
    };
    let rounds = one.row.round.zip(other.row.round);
    rounds.is_none_or(|(one, other)| one == other)
        && izip!(&one.row.teams, &other.row.teams).all(is_alike)
}
