//! Picking one season of one division from a file that may hold many.

use foldhash::HashMap;
use itertools::Itertools;
use jiff::civil::Date;
use league_import::listing::{Label, Listing, Row};
use league_import::{name, stage};

use super::calendar::Calendar;
use crate::error::{SeasonError, SeasonErrorKind};
use crate::rules::options::Rules;

/// More days than one season lasts, even with a pause of months.
const LONGEST_SEASON_DAYS: i32 = 400;

pub(super) struct Picked<'a> {
    pub rows: Vec<&'a Row>,
    pub title: Option<String>,
    /// The rows of the year's other championship, if this is one of two.
    pub other_half: Vec<&'a Row>,
    /// The chosen division, if the file labels none that it could be.
    pub wanted_group: Option<&'a str>,
}

pub(super) fn pick<'a>(
    listing: &'a Listing<'_>,
    rules: &'a Rules,
    calendar: Calendar,
) -> Result<Picked<'a>, SeasonError> {
    let mut rows = listing.rows.iter().collect_vec();
    let mut wanted_group = rules.division.as_deref();
    if let Some(wanted) = wanted_group {
        let divisions = labels(&rows, |row| row.division.clone());
        if let Some(division) = find(wanted, &divisions) {
            rows.retain(|row| *row.division == *division);
            wanted_group = None;
        } else if divisions.len() > 1 {
            return Err(unknown("division", wanted, divisions));
        }
    }
    let mut other_half = rows.clone();
    let season = pick_season(&mut rows, rules, calendar)?;
    let half_of = |label: &str| stage::tournament(label).map(|half| name::fold(&half));
    let half = season
        .iter()
        .chain(&rules.stage)
        .find_map(|label| half_of(label));
    other_half.retain(|row| {
        let is_other = |own: &String| half_of(&row.stage).is_some_and(|other| other != *own);
        half.as_ref().is_some_and(is_other)
            && row.season == rows[0].season
            && !stage::is_knockout(&row.stage)
    });
    let mut divisions = labels(&rows, |row| row.division.clone());
    if are_groups(&divisions) {
        divisions.clear();
    } else if divisions.len() > 1 {
        return Err(SeasonErrorKind::SeveralDivisions(divisions).into());
    }
    let named = |label: String| match label.parse::<u8>() {
        Ok(tier) => format!("Division {tier},"),
        Err(_) => label,
    };
    let title = divisions
        .pop()
        .filter(|label| !is_code(label))
        .map(named)
        .into_iter()
        .chain(season)
        .join(" ");
    let title = title.trim_end_matches(',').to_owned();
    Ok(Picked {
        rows,
        title: Some(title).filter(|title| !title.is_empty()),
        other_half,
        wanted_group,
    })
}

/// Whether these divisions are the groups of one tournament, perhaps with its knock-out rounds.
fn are_groups(divisions: &[String]) -> bool {
    let (groups, others): (Vec<_>, Vec<_>) = divisions
        .iter()
        .partition(|label| stage::holds_a_group(label));
    groups.len() > 1
        && others
            .iter()
            .all(|label| label.is_empty() || stage::is_knockout(label))
}

/// Whether a division is only a publisher's code, such as `E0`, `SP1` or `EC`, and so no heading.
fn is_code(label: &str) -> bool {
    let country = label.strip_suffix(|c: char| c.is_ascii_digit());
    let is_country = |code: &str| {
        (1..=2).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_uppercase())
    };
    country.is_some_and(is_country) || label == "EC"
}

/// Keeps the rows of one season, and gives its label unless the division's already holds it.
fn pick_season(
    rows: &mut Vec<&Row>,
    rules: &Rules,
    calendar: Calendar,
) -> Result<Option<String>, SeasonError> {
    // A choice of schedule says that the rows are one season, however long it lasts.
    let may_cut = rules.season.is_some() || rules.meetings.is_none();
    let is_unlabelled = rows.iter().all(|row| row.season.is_empty());
    let first_month = (may_cut && is_unlabelled).then(|| first_month(rows, calendar));
    let first_month = first_month.flatten();
    let picks_half = rules
        .season
        .as_deref()
        .and_then(stage::tournament)
        .is_some();
    let has_halves = (rules.stage.is_empty() || picks_half) && has_two_tournaments(rows);
    let mut known = HashMap::default();
    let mut label_of = |row: &Row| -> Label {
        let season = match (first_month, calendar.date(row)) {
            (Some(month), Some(date)) => season_of(date, month).into(),
            _ => row.season.clone(),
        };
        if !has_halves {
            return season;
        }
        let half = known.entry(row.stage.clone());
        let half = half.or_insert_with(|| stage::tournament(&row.stage).unwrap_or_default());
        format!("{season} {half}").trim().into()
    };
    let mut seasons = labels(rows, &mut label_of);
    let Some(wanted) = &rules.season else {
        if seasons.len() > 1 {
            return Err(SeasonErrorKind::SeveralSeasons(seasons).into());
        }
        return Ok(seasons.pop());
    };
    if let Some(season) = find(wanted, &seasons) {
        rows.retain(|row| *label_of(row) == *season);
        return Ok(Some(season.to_owned()));
    }
    // openfootball gives the season only as part of the competition's name.
    let names = labels(rows, |row| row.division.clone());
    let name = find(wanted, &names).filter(|_| seasons.is_empty());
    let name = name.ok_or_else(|| unknown("season", wanted, seasons))?;
    rows.retain(|row| *row.division == *name);
    Ok(None)
}

fn has_two_tournaments(rows: &[&Row]) -> bool {
    let stages = rows.iter().map(|row| &row.stage).dedup().unique();
    !stages
        .filter_map(|label| stage::tournament(label))
        .all_equal()
}

/// The month in which seasons start, if the dates span several and some pairing comes again.
fn first_month(rows: &[&Row], calendar: Calendar) -> Option<i8> {
    let dates: Vec<Date> = rows
        .iter()
        .filter_map(|row| calendar.date(row))
        .sorted()
        .collect();
    // A few dates at either end may be slips of the pen.
    let margin = dates.len() / 20;
    let (first, last) = (*dates.get(margin)?, dates[dates.len() - 1 - margin]);
    let is_long = (last - first).get_days() > LONGEST_SEASON_DAYS;
    if !is_long || rows.iter().map(|row| &row.teams).all_unique() {
        return None;
    }
    let in_month = dates.iter().map(|date| date.month()).counts();
    let before = |month: i8, back: i8| in_month.get(&((month + 11 - back) % 12 + 1)).copied();
    // The quietest month is the break. A winter break has the same teams on both sides of it.
    let teams = |month| {
        let dated = rows
            .iter()
            .filter_map(|row| Some((calendar.date(row)?, &row.teams[0])));
        let pairs = dated.map(|(date, team)| (date.year() - i16::from(date.month() < month), team));
        pairs.unique().count()
    };
    let months = (1..=12).filter(|month| in_month.contains_key(month));
    let first = months.min_by_key(|&month| (teams(month), before(month, 1), before(month, 2)))?;
    let is_by_calendar_year = in_month.keys().all(|&month| month >= first);
    Some(if is_by_calendar_year { 1 } else { first })
}

fn season_of(date: Date, first_month: i8) -> String {
    let year = date.year() - i16::from(date.month() < first_month);
    match first_month {
        1 => year.to_string(),
        _ => format!("{year}-{:02}", (year + 1) % 100),
    }
}

/// The distinct labels of `rows`, in the order of the file. If no row has one, there are none.
pub(super) fn labels(rows: &[&Row], mut label_of: impl FnMut(&Row) -> Label) -> Vec<String> {
    let labels = rows.iter().map(|row| label_of(row)).dedup().unique();
    let labels = labels.map(|label| label.to_string()).collect_vec();
    if labels == [""] { Vec::new() } else { labels }
}

/// The one label that `wanted` means. `2023`, `2023-24` and `2023/2024` are alike.
pub(super) fn find<'l>(wanted: &str, labels: &'l [String]) -> Option<&'l str> {
    let key = |label: &str| {
        let mut words = name::words(label);
        let is_year = |word: &String| word.len() == 4 && word.parse::<u16>().is_ok();
        words.dedup_by(|next, year| is_year(year) && next.parse::<u16>().is_ok());
        words
    };
    let (words, wanted_key) = (name::words(wanted), key(wanted));
    let holds = |label: &str| {
        !words.is_empty()
            && key(label)
                .windows(wanted_key.len())
                .contains(&&wanted_key[..])
    };
    let tests: [&dyn Fn(&str) -> bool; 4] = [
        &|label| label == wanted,
        &|label| name::words(label) == words,
        &|label| key(label) == wanted_key,
        &holds,
    ];
    let labels = || labels.iter().map(String::as_str);
    tests
        .iter()
        .find_map(|test| labels().filter(|label| test(label)).exactly_one().ok())
}

pub(super) fn unknown(what: &'static str, label: &str, known: Vec<String>) -> SeasonError {
    let label = label.to_owned();
    SeasonErrorKind::UnknownLabel { what, label, known }.into()
}
