//! From flat records to the rows of a listing, whatever format they came from.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use itertools::Itertools;

use crate::caveat::Caveat;
use crate::cells::date::WrittenDate;
use crate::cells::words::WORDS;
use crate::cells::{name, score, stage, status};
use crate::error::{ParseError, ParseErrorKind};
use crate::limits;
use crate::listing::{Format, Label, Listing, Row, Topic};
use crate::rows::column::Column;
use crate::rows::names::{self, Role};
use crate::rows::records::{Fault, Record, Records};
use crate::rows::{layout, repeats, result};

/// What cells were read as. The same few come in row after row.
#[derive(Default)]
struct Cache<'r> {
    /// The stage, the group and the round's number, by the three labels that give them.
    stages: HashMap<[&'r str; 3], (Label, Label, Option<u16>)>,
    dates: HashMap<&'r str, WrittenDate>,
}

/// Gives the fields of `records` their roles, and adds their matches.
pub(crate) fn add(
    listing: &mut Listing<'_>,
    records: &mut Records<'_>,
    columns: &[Column],
) -> Result<(), ParseError> {
    if records.is_empty() {
        return Ok(());
    }
    let header = layout::of(records, columns);
    records.header = header.map_err(|fault| records.error(records.header_span.clone(), fault))?;
    let mut cache = Cache::default();
    listing.rows.reserve(records.len());
    for record in records.iter() {
        match row(listing, record, &mut cache).map_err(|fault| record.error(fault))? {
            Some(row) => listing.rows.push(row),
            None => listing.skip(record.span().start)?,
        }
    }
    Ok(())
}

/// Puts right what only all the rows together show.
pub(crate) fn finish(listing: &mut Listing<'_>) -> Result<(), ParseError> {
    listing.skipped.sort_unstable();
    refuse_loose_remarks(listing)?;
    drop_running_counts(&mut listing.rows);
    drop_country_codes(&mut listing.rows);
    overrule_stray_letters(&mut listing.rows);
    doubt_times(&mut listing.rows);
    repeats::refuse_row_for_each_side(listing)?;
    repeats::keep_one_of_each_id(listing)?;
    refuse_one_club(listing)
}

/// The match in `record`, if it holds one.
fn row<'r>(
    listing: &mut Listing<'_>,
    record: Record<'r>,
    cache: &mut Cache<'r>,
) -> Result<Option<Row>, Fault> {
    let candidates = record.header().get(Role::Teams);
    let teams = record.teams(candidates);
    let fields = record.present(candidates).unwrap_or(candidates[0]);
    let is_sheet = listing.format == Format::Sheet;
    let has_placeholder = || teams.iter().any(|team| is_placeholder(team));
    let row = result::read(record, teams);
    if let Some(missing) = teams.iter().position(|team| team.is_empty()) {
        let has_score = row.is_ok_and(|row| row.score.is_some());
        // A feed leaves out a team that is not known yet. In a sheet, one alone is a slip.
        if has_placeholder() || !has_score && (teams == ["", ""] || !is_sheet) {
            return Ok(None);
        }
        return Err((Some(fields[missing]), ParseErrorKind::MissingTeam));
    }
    let is_score = |team: &str| team.as_bytes()[0].is_ascii_digit() && score::is_plain(team);
    if let Some(side) = teams.into_iter().position(is_score) {
        let kind = ParseErrorKind::Shape("a team's name, not a score");
        return Err((Some(fields[side]), kind));
    }
    let mut row = row?;
    if !row.has_result() && has_placeholder() {
        return Ok(None);
    }
    let in_row = |kind| (None, kind);
    limits::ROWS.check(listing.rows.len() + 1).map_err(in_row)?;
    (row.span, row.line) = (record.span(), listing.line_at(record.span().start));
    let date = cache.dates.entry(record.first(Role::Date));
    row.date = *date.or_insert_with_key(|cell| WrittenDate::read(cell));
    for side in [0, 1] {
        let team = listing.label(teams[side]);
        row.teams[side] = team.map_err(|kind| (Some(fields[side]), kind))?;
    }
    label(&mut row, listing, record, cache).map_err(in_row)?;
    row.is_order_by_custom &= is_sheet;
    let is_lopsided = row.score.is_some_and(|[home, away]| home != away);
    let is_away_first = fields[1] < fields[0]
        || fields[0] == fields[1] && name::split_away_first(record.text(fields[0])) == Some(teams);
    listing.away_column_first |= row.is_order_by_custom && is_lopsided && is_away_first;
    row.id = record.first(Role::Id).into();
    Ok(Some(row))
}

/// Gives `row` its season, division, stage, group and round.
fn label<'r>(
    row: &mut Row,
    listing: &mut Listing<'_>,
    record: Record<'r>,
    cache: &mut Cache<'r>,
) -> Result<(), ParseErrorKind> {
    let text = |role| record.first(role);
    let cells @ [stage, group, round] = [stage_of(record), text(Role::Group), text(Role::Round)];
    (row.stage, row.group, row.round) = match cache.stages.entry(cells) {
        Entry::Occupied(known) => known.get().clone(),
        Entry::Vacant(vacant) => {
            let stage = stage::of(stage, group, round);
            let group = match group {
                "" | "NA" => stage.split(", ").find(|part| stage::names_a_group(part)),
                group => Some(group),
            };
            let group = listing.label(group.unwrap_or_default())?;
            let labels = (listing.label(&stage)?, group, stage::round_number(round));
            vacant.insert(labels).clone()
        }
    };
    let parts = names::DIVISION.into_iter().map(text);
    row.division = match parts.filter(|part| !part.is_empty()).at_most_one() {
        Ok(only) => listing.label(only.unwrap_or_default())?,
        Err(mut parts) => listing.label(&parts.join(" / "))?,
    };
    let [season, start, end] = [Role::Season, Role::SeasonStart, Role::SeasonEnd].map(text);
    row.season = match (season, start.get(..4), end.get(2..4)) {
        ("", Some(start), Some(end)) if !start.ends_with(end) => {
            listing.label(&format!("{start}-{end}"))?
        }
        ("", Some(season), _) | (season, ..) => listing.label(season)?,
    };
    if listing.format != Format::Sheet {
        // OpenLigaDB has the season in the league's name as well.
        if row.season.len() >= 4 && row.division.contains(&*row.season) {
            row.season = Label::default();
        }
    } else if let Some(above) = listing.rows.last() {
        // Merged cells leave a season or a division on the first of its rows only.
        if row.season.is_empty() && !above.season.is_empty() {
            row.season = above.season.clone();
        }
        if row.division.is_empty() && !above.division.is_empty() {
            row.division = above.division.clone();
        }
    }
    Ok(())
}

/// The words for the stage of `record`. Other fields than the stage's own may give them.
fn stage_of(record: Record<'_>) -> &str {
    // A remark may be no more than `Friendly` or `County Cup`.
    for (_, remark) in record.cells(Role::Remark) {
        let last = remark.split_once(' ').map_or(remark, |(_, last)| last);
        if !last.contains(' ') && stage::names_a_cup(last) {
            return remark;
        }
    }
    for (field, answer) in record.cells(Role::StageFlag) {
        if status::yes_or_no(answer) == Some(true) {
            return record.field(field).name.trim_end_matches('?');
        }
    }
    let mut kinds = record.cells(Role::Kind);
    match record.first(Role::Stage) {
        "" => kinds
            .find_map(|(_, kind)| stage::of_kind(kind))
            .unwrap_or(""),
        stage => stage,
    }
}

/// A service and a calendar give one club's own matches with no word of that.
fn refuse_one_club(listing: &Listing<'_>) -> Result<(), ParseError> {
    let (first, rows) = (&listing.rows[0], &listing.rows);
    let is_in_all = |team: &&Label| rows.iter().all(|row| row.teams.contains(team));
    if matches!(listing.format, Format::Json | Format::Calendar)
        && let Some(team) = first.teams.iter().find(is_in_all)
        && rows.iter().flat_map(|row| &row.teams).unique().count() > 4
    {
        let kind = ParseErrorKind::Filtered(format!("team: {team}"));
        return Err(listing.error(first.span.clone(), kind));
    }
    Ok(())
}

/// Refuses a line such as `Postponed` beside a result, since it may be about that match.
fn refuse_loose_remarks(listing: &Listing<'_>) -> Result<(), ParseError> {
    for &(line, text) in &listing.remarks {
        let at = listing.rows.partition_point(|row| row.line < line);
        let has_score = |at: usize| listing.rows.get(at).is_some_and(|row| row.score.is_some());
        let is_heading = at < listing.rows.len() && text.split_whitespace().count() <= 2;
        if at > 0 && (has_score(at) || !is_heading && has_score(at - 1)) {
            let expected = "it in the row of each match that it is about";
            let kind = ParseErrorKind::Cell(text.to_owned(), expected);
            return Err(ParseError::at(listing.text, text, kind));
        }
    }
    Ok(())
}

/// A column of `H`, `D` and `A` is worked out from the scores. Where it agrees with nearly all of
/// them, the rest are slips in that column.
fn overrule_stray_letters(rows: &mut [Row]) {
    let is_stray =
        |row: &Row| matches!(&row.fault, Some(ParseErrorKind::Disputed(cell)) if cell.len() == 1);
    if 100 * rows.iter().filter(|row| is_stray(row)).count() <= rows.len() {
        for row in rows.iter_mut().filter(|row| is_stray(row)) {
            (row.fault, row.caveat) = (None, Some(Caveat::LetterDiffers));
        }
    }
}

/// Among low scores, `10-30` is likelier to be a time.
fn doubt_times(rows: &mut [Row]) {
    let is_time = |score: [u32; 2]| matches!(score, [9..=21, 15 | 30 | 45]);
    let scores = rows.iter().filter_map(|row| row.score);
    let others = scores.filter(|&score| !is_time(score));
    let most = others.map(|[home, away]| home.min(away)).max();
    for row in rows.iter_mut().filter(|_| matches!(most, Some(..7))) {
        if let Some([hour, minute]) = row.score.filter(|&score| is_time(score)) {
            row.doubt(&format!("{hour}-{minute}"), Topic::Time);
        }
    }
}

/// Whether `team` stands for a team that is not known yet, or for none.
fn is_placeholder(team: &str) -> bool {
    team.len() < 20 && (team == "?" || WORDS.placeholder.has(&name::squash(team)))
}

/// Older footballcsv files follow every name with its count of matches so far: `Oakham (12)`.
fn drop_running_counts(rows: &mut [Row]) {
    fn bare(team: &str) -> Option<&str> {
        let (name, count) = team.strip_suffix(')')?.rsplit_once(" (")?;
        count.parse::<u8>().is_ok().then_some(name)
    }
    let teams = || rows.iter().flat_map(|row| &row.teams);
    if teams().all(|team| bare(team).is_some()) && teams().all_unique() {
        for team in rows.iter_mut().flat_map(|row| &mut row.teams) {
            *team = bare(team).unwrap_or(team).into();
        }
    }
}

/// FBref puts a flag on the score's side of each name, which is copied as `Ash eng`, `es Elm`.
/// The code stays, in brackets, only where two clubs differ by nothing else.
fn drop_country_codes(rows: &mut [Row]) {
    fn split(row: &Row) -> Option<[(&str, &str); 2]> {
        let (code, away) = row.teams[1].split_once(' ')?;
        let both = [row.teams[0].rsplit_once(' ')?, (away, code)];
        let is_code = |code: &str| {
            (2..=3).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_lowercase())
        };
        both.iter().all(|(_, code)| is_code(code)).then_some(both)
    }
    let Some(coded) = rows.iter().map(split).collect::<Option<Vec<_>>>() else {
        return;
    };
    let codes = coded.iter().flatten().unique().counts_by(|&(team, _)| team);
    let name = |(team, code): (&str, &str)| match codes[team] {
        1 => Label::from(team),
        _ => format!("{team} ({code})").into(),
    };
    let teams = coded.iter().map(|both| both.map(name)).collect_vec();
    for (row, teams) in rows.iter_mut().zip(teams) {
        row.teams = teams;
    }
}
