//! The one mapping from fields to roles. Names give the candidates, and what they hold decides.

use foldhash::HashMap;
use itertools::Itertools;

use crate::cells::date::WrittenDate;
use crate::cells::score::Reading;
use crate::cells::{name, stage, status};
use crate::error::ParseErrorKind;
use crate::rows::column::Column;
use crate::rows::header::{self, Header, Sides};
use crate::rows::names::Role;
use crate::rows::records::{Fault, Holds, Record, Records};

/// How many of a field's cells show what it holds.
const SAMPLE: usize = 200;

/// How well a field's cells suit a role, the best first. Wrong cells come before none, so that
/// they are refused and not passed over.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Good,
    Wrong,
    Blank,
}

/// The fields of each role. Where there are several, a record uses the first that it has.
pub(crate) fn of(records: &Records, columns: &[Column]) -> Result<Header, Fault> {
    let mut header = Header::of_matches(&records.fields, columns)?;
    let teams = best(header.get(Role::Teams), |sides| team_fit(records, sides));
    let is_chosen = columns.iter().any(|column| column.role == Role::Score);
    let scores = if is_chosen {
        header.get(Role::Score).to_vec()
    } else {
        scores(records, &header, &teams)
    };
    let is_date = |cell| WrittenDate::read(cell).is_a_date();
    let dates = best(header.get(Role::Date), |[at, _]| {
        fit(records.values(at).map(is_date))
    });
    // A `Home result` of figures holds goals.
    let holds_goals = |[home, away]: Sides| {
        home != away
            && records.fields[home].key.contains("result")
            && score_fit(records, [home, away]) == Fit::Good
    };
    header.retain(Role::Winner, |sides| {
        !scores.contains(&sides) && !holds_goals(sides)
    });
    header.retain(Role::AfterExtraTime, |sides| {
        score_fit(records, sides) == Fit::Good
    });
    header.retain(Role::Country, |[at, _]| !is_venue(records, at, &teams));
    header.retain(Role::StatusPerhaps, |[at, _]| holds_statuses(records, at));
    // There `Final` says that a match is over.
    header.retain(Role::Kind, |[at, _]| !holds_statuses(records, at));
    header.retain(Role::DivisionPerhaps, |[at, _]| {
        let mut sample = records.values(at).take(SAMPLE);
        sample.any(stage::names_an_age_group)
    });
    // A league's id labels it only where nothing names it.
    let is_filled = |at| records.values(at).next().is_some();
    let names = [Role::League, Role::Competition, Role::Division];
    if names.iter().any(|&role| header.fields(role).any(is_filled)) {
        header.set(Role::DivisionId, Vec::new());
    }
    header.set(Role::Teams, teams);
    header.set(Role::Score, scores);
    header.set(Role::Date, dates);
    header.set(Role::ScorePerhaps, Vec::new());
    // Numbers past 1 are a service's own codes, among which 1 need not mean yes.
    let is_code = |cell: &str| cell.parse().is_ok_and(|code: u32| code > 1);
    let holds_codes = |at| records.values(at).any(is_code);
    if header.first(Role::StatusPerhaps).is_some() {
        header.retain(Role::Status, |[at, _]| !holds_codes(at));
    }
    // `SO` may as well count strike-outs.
    header.retain(Role::Overtime, |[at, _]| !holds_codes(at));
    let doubt = (!is_chosen).then(|| doubt_about_scores(records, &header));
    let Some((field, kind)) = doubt.flatten() else {
        return Ok(header);
    };
    // The field in doubt may be a misspelt `Score`.
    Err(match header::lacks_score(&records.fields) {
        misspelt if misspelt.0 == Some(field) => misspelt,
        _ => (Some(field), kind),
    })
}

/// A field that leaves in doubt which fields hold the score, and why.
fn doubt_about_scores(records: &Records, header: &Header) -> Option<(usize, ParseErrorKind)> {
    let name = |&at: &usize| records.fields[at].name.clone();
    let scored = |record: Record<'_>, sides| record.score(sides).ok()?.score;
    let scores = header.get(Role::Score);
    let has_result = |record| scores.iter().any(|&sides| scored(record, sides).is_some());
    if !records.iter().any(has_result) {
        let unread = unread_scores(records, header);
        let names = unread.iter().map(name).collect();
        return Some((*unread.first()?, ParseErrorKind::UnreadScores(names)));
    }
    let differs = |&&other: &&Sides| {
        let agrees = |record| Some(scored(record, scores[0])? == scored(record, other)?);
        let [same, different] = tally(records.iter().filter_map(agrees));
        // A few differ through extra time or an award.
        4 * different > same
    };
    let [other, _] = scores[1..].iter().find(differs)?;
    let kind = ParseErrorKind::ScoresDisagree(name(&scores[0][0]), name(other));
    Some((*other, kind))
}

/// The fields without a role that look like results.
fn unread_scores(records: &Records, header: &Header) -> Vec<usize> {
    let is_vague = |role| matches!(role, Role::Remark | Role::Winner);
    let is_free =
        |&at: &usize| header.roles(at).all(is_vague) && !records.fields[at].key.ends_with("id");
    let free = (0..records.fields.len()).filter(is_free);
    let [mut fields, numbers] = scores_and_numbers(records, free);
    // A feed with a known field for the score has many counts besides.
    if numbers.len() > 1 && (header.first(Role::Score).is_none() || records.separator.is_some()) {
        fields.extend(numbers);
    }
    fields
}

/// A sheet's column of scores, or its two of goals, that stand between the teams under any name.
fn between_teams(records: &Records, header: &Header, [home, away]: Sides) -> Option<Sides> {
    let between = (home.min(away) + 1..home.max(away)).filter(|_| records.separator.is_some());
    let free = between.filter(|&at| header.roles(at).next().is_none());
    let [scores, mut goals] = scores_and_numbers(records, free);
    goals.retain(|&at| records.fields[at].name.starts_with('#'));
    match (&scores[..], &goals[..]) {
        (&[at], _) => Some([at; 2]),
        (_, &[left, right]) if home < away => Some([left, right]),
        (_, &[left, right]) => Some([right, left]),
        _ => None,
    }
}

/// Those of `fields` that hold only scores, and those that hold only small numbers.
fn scores_and_numbers(records: &Records, fields: impl Iterator<Item = usize>) -> [Vec<usize>; 2] {
    let mut by_content = fields.into_group_map_by(|&at| records.fields[at].holds);
    [Holds::Scores, Holds::SmallNumbers].map(|holds| by_content.remove(&holds).unwrap_or_default())
}

/// The candidates that fit best, in their order.
fn best(candidates: &[Sides], fit: impl Fn(Sides) -> Fit) -> Vec<Sides> {
    let candidates = candidates.iter().copied();
    candidates.min_set_by_key(|&sides| fit(sides))
}

/// How many of a sample of `answers` are yes, and how many no.
fn tally(answers: impl Iterator<Item = bool>) -> [usize; 2] {
    let mut counts = [0; 2];
    for is_yes in answers.take(SAMPLE) {
        counts[usize::from(!is_yes)] += 1;
    }
    counts
}

/// The fit of a field, from whether each of its cells suits.
fn fit(suits: impl Iterator<Item = bool>) -> Fit {
    match tally(suits) {
        [0, 0] => Fit::Blank,
        [good, wrong] if good > wrong => Fit::Good,
        _ => Fit::Wrong,
    }
}

/// Names fit better than numbers, which may be ids, goals or odds.
fn team_fit(records: &Records, sides: Sides) -> Fit {
    let teams = records.iter().map(|record| record.teams(&[sides]));
    let are_names = |teams: [&str; 2]| teams.into_iter().all(name::has_letter);
    fit(teams.filter(|teams| *teams != ["", ""]).map(are_names))
}

fn score_fit(records: &Records, sides: Sides) -> Fit {
    let readings = records.iter().map(|record| record.score(sides));
    let readings = readings.filter(|reading| !matches!(reading, Ok(Reading { score: None, .. })));
    fit(readings.map(|reading| reading.is_ok()))
}

fn scores(records: &Records, header: &Header, teams: &[Sides]) -> Vec<Sides> {
    let mut scores = header.get(Role::Score).to_vec();
    // `Result` may say who won, and no more.
    let holds_winners = |at: usize| {
        let winner = |record: Record<'_>| status::winner(record.text(at), record.teams(teams));
        records.fields[at].may_hold(Role::Winner)
            && records.iter().take(SAMPLE).find_map(winner).is_some()
            && score_fit(records, [at; 2]) != Fit::Good
    };
    scores.retain(|&[at, _]| !holds_winners(at));
    if scores.is_empty() {
        scores = header.get(Role::ScorePerhaps).to_vec();
        scores.retain(|&sides| score_fit(records, sides) == Fit::Good);
        scores.truncate(1);
    }
    if scores.is_empty() {
        scores.extend(between_teams(records, header, teams[0]));
    }
    let fitting = best(&scores, |sides| score_fit(records, sides));
    // One that never stands beside those is another schema's, and no rival.
    let is_apart = |sides: Sides| {
        let has_both = |record: Record<'_>| record.present(&[sides]).and(record.present(&fitting));
        records.iter().find_map(has_both).is_none()
    };
    scores.retain(|&sides| fitting.contains(&sides) || is_apart(sides));
    scores
}

fn holds_statuses(records: &Records, field: usize) -> bool {
    let key = &records.fields[field].key;
    let questions = ["finished", "completed", "isresult"];
    let asks_if_played = questions.iter().any(|end| key.ends_with(end));
    let suits = |cell| {
        status::of_cell(cell).is_some() && (asks_if_played || status::yes_or_no(cell).is_none())
    };
    // StatsBomb's `match_status_360` is about its data, not the match.
    !key.ends_with("360") && fit(records.values(field).map(suits)) == Fit::Good
}

/// Whether a field changes from one of a team's matches to the next, as a league's country can't.
fn is_venue(records: &Records, field: usize, teams: &[Sides]) -> bool {
    let mut seen = HashMap::default();
    let cells = records.iter().map(|record| (record, record.text(field)));
    for (record, cell) in cells.filter(|(_, cell)| !cell.is_empty()) {
        for team in record.teams(teams) {
            let (first, moves) = seen.entry(team).or_insert((cell, false));
            *moves |= *first != cell;
        }
    }
    // Clubs of two countries may share a name.
    4 * seen.values().filter(|(_, moves)| *moves).count() > seen.len()
}
