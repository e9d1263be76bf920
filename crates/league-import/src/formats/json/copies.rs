//! A reply may hold one match in several lists: the fixtures, an overview, each team's form.

use std::cmp::Reverse;

use foldhash::HashMap;
use itertools::Itertools;

use crate::cells::name::Name;
use crate::error::{ParseError, ParseErrorKind};
use crate::listing::{Listing, Row};
use crate::rows::header::Header;
use crate::rows::layout;
use crate::rows::names::Role;
use crate::rows::records::Records;

/// How many earlier matches with its id, or its teams and score, a match is compared with.
const MOST_COMPARED: usize = 64;

/// What tells a match from the others, apart from its row.
#[derive(Clone, Copy)]
struct Identity<'r> {
    list: usize,
    id: &'r str,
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
    let header = Header::new(&records.fields);
    let by_start: HashMap<_, _> = (records.iter().zip(lists))
        .map(|(record, &list)| {
            let id = record.first(header.fields(Role::Id));
            let team_ids = layout::read_teams(record, header.get(Role::TeamId));
            (record.span().start, Identity { list, id, team_ids })
        })
        .collect();
    let rows = listing
        .rows
        .iter()
        .map(|row| (row, by_start[&row.span.start]))
        .collect_vec();
    // The fullest list leads, so that its names are the ones kept.
    let mut weights = HashMap::<_, usize>::default();
    for (row, identity) in &rows {
        *weights.entry(identity.list).or_default() += row.teams[0].len() + row.teams[1].len();
    }
    let order = (0..rows.len())
        .sorted_by_key(|&at| (rows[at].1.id.is_empty(), Reverse(weights[&rows[at].1.list])));
    let (mut by_id, mut by_result) = (HashMap::<_, Vec<usize>>::default(), HashMap::default());
    let mut is_kept = vec![true; rows.len()];
    for at in order {
        let (row, own) = rows[at];
        let result = (&row.teams, row.score);
        let is_elsewhere =
            |&other: &usize| rows[other].1.list != own.list && is_same_day(row, rows[other].0);
        if own.id.is_empty() {
            is_kept[at] = !by_result.get(&result).is_some_and(is_elsewhere);
            continue;
        }
        let same_id = by_id.entry(own.id).or_default();
        let mut others = same_id
            .iter()
            .take(MOST_COMPARED)
            .copied()
            .filter(is_elsewhere);
        let Some(first) = others.find(|&other| has_same_teams(rows[at], rows[other])) else {
            same_id.push(at);
            by_result.insert(result, at);
            continue;
        };
        match (rows[first].0.score, row.score) {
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
    let mut is_kept = is_kept.into_iter();
    listing.rows.retain(|_| is_kept.next() == Some(true));
    Ok(())
}

fn is_same_day(one: &Row, other: &Row) -> bool {
    !one.date.is_a_date() || !other.date.is_a_date() || one.date == other.date
}

/// Ids that only number the matches of each round are no evidence by themselves.
fn has_same_teams((one, own): (&Row, Identity<'_>), (other, its): (&Row, Identity<'_>)) -> bool {
    if !own.team_ids.contains(&"") && !its.team_ids.contains(&"") {
        return own.team_ids == its.team_ids;
    }
    let is_alike = |side: usize| {
        let [one, other] = [one, other].map(|row| &row.teams[side]);
        one == other || Name::new(one).resembles(&Name::new(other))
    };
    one.round
        .zip(other.round)
        .is_none_or(|(one, other)| one == other)
        && is_alike(0)
        && is_alike(1)
}
