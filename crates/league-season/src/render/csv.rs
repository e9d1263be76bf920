//! CSV. Every record has the same columns, whatever is or isn't exact.

use std::iter;

use itertools::{Itertools, chain};
use league_bounds::{Answer, Bounds};

use super::Csv;
use super::phrases::{aim_key, outcome_key, outlook_key, result_key, verdict_key};
use crate::wording::printable;
use crate::{Basis, History, NeedsReport, NextMatch, ScenarioReport, Table, TeamResult};

const BOUNDS: &str = "best worst exact best_between worst_between";

/// Each value as a cell.
macro_rules! cells {
    ($($value:expr),* $(,)?) => { [$($value.to_string()),*] };
}

pub(super) fn print(records: &[Vec<String>]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let written = records
        .iter()
        .try_for_each(|record| writer.write_record(record));
    debug_assert!(
        written.is_ok(),
        "records are equally long, and memory takes them all"
    );
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// Text from the input, made safe to open in a spreadsheet or print on a terminal.
fn guarded(text: &str) -> String {
    let text = printable(text);
    if text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{text}")
    } else {
        text
    }
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// `3 to 5`, which a spreadsheet doesn't take for a date as it would `3-5`.
fn between<T: Copy + Eq>(answer: Answer<T>, show: impl Fn(T) -> String) -> String {
    or_blank(
        answer
            .doubt()
            .map(|_| format!("{} to {}", show(answer.low()), show(answer.high()))),
    )
}

fn bounds(bounds: Bounds) -> [String; 5] {
    let (best, worst) = bounds.within().into_inner();
    let interval = |end| between(end, |place: usize| place.to_string());
    cells![
        best,
        worst,
        bounds.exact().is_some(),
        interval(bounds.best()),
        interval(bounds.worst())
    ]
}

/// A header and its records, with a last column for the tie rule.
fn sheet(
    basis: &Basis,
    header: impl Iterator<Item = String>,
    records: impl Iterator<Item = Vec<String>>,
) -> Vec<Vec<String>> {
    let header = header.chain(cells!["ties"]).collect();
    let records = records.update(|record| record.push(basis.ties.to_string()));
    iter::once(header).chain(records).collect()
}

fn named(columns: &str) -> impl Iterator<Item = String> {
    columns.split_whitespace().map(str::to_owned)
}

/// These columns, then those of the bounds, then one for each zone.
fn with_zones(columns: &str, basis: &Basis) -> impl Iterator<Item = String> {
    let zones = basis.zones.iter().map(|zone| guarded(&zone.to_string()));
    chain!(named(columns), named(BOUNDS), zones)
}

/// The cells under the last columns of [`with_zones`].
fn range(basis: &Basis, range: Bounds) -> impl Iterator<Item = String> {
    let verdicts = basis
        .zones
        .iter()
        .map(move |zone| verdict_key(zone.verdict(range)).to_owned());
    chain!(bounds(range), verdicts)
}

impl Csv for Table {
    fn records(&self) -> Vec<Vec<String>> {
        let columns = "place name played remaining goal_difference points deduction";
        let records = self.standings().iter().map(|row| {
            let figures = cells![
                row.place,
                guarded(&row.name),
                row.played,
                row.remaining,
                row.goal_difference,
                row.points,
                row.deduction,
            ];
            chain!(figures, range(self.basis(), row.bounds)).collect()
        });
        sheet(self.basis(), with_zones(columns, self.basis()), records)
    }
}

impl Csv for ScenarioReport {
    /// A record for each match, then one for each row of the final table.
    fn records(&self) -> Vec<Vec<String>> {
        let columns = "record date home away result home_goals away_goals matters name place \
                       played goal_difference points aim exact place_between";
        let name = |team| guarded(self.basis().name(team));
        let blanks = |count| iter::repeat_n(String::new(), count);
        let matches = self.picks().iter().map(|pick| {
            let result = cells![
                "match",
                or_blank(pick.date),
                name(pick.home),
                name(pick.away),
                outcome_key(pick.outcome),
                or_blank(pick.score.map(|score| score.home())),
                or_blank(pick.score.map(|score| score.away())),
                pick.matters,
            ];
            chain!(result, blanks(8)).collect()
        });
        let aim = aim_key(self.extreme());
        let bound = self.bound();
        let claim = cells![
            aim,
            bound.exact().is_some(),
            between(bound, |it| it.to_string())
        ];
        let table = self.finish().iter().map(|row| {
            let difference = or_blank(row.goal_difference);
            let figures = cells![
                guarded(&row.name),
                row.place,
                row.played,
                difference,
                row.points
            ];
            let is_own = row.name == self.basis().name(self.team());
            let claim = if is_own {
                claim.clone()
            } else {
                Default::default()
            };
            chain!(cells!["table"], blanks(7), figures, claim).collect()
        });
        sheet(self.basis(), named(columns), matches.chain(table))
    }
}

impl Csv for NeedsReport {
    fn records(&self) -> Vec<Vec<String>> {
        let columns = "place zone name points remaining possible certain exact outlook \
                       possible_between certain_between";
        let total = |total: Option<i64>| total.map_or("none".to_owned(), |it| it.to_string());
        let records = self.targets().iter().flat_map(|target| {
            target.teams.iter().map(move |row| {
                let (possible, certain) = (row.totals.possible(), row.totals.certain());
                Vec::from(cells![
                    target.place,
                    or_blank(target.zone.as_ref().map(|zone| guarded(zone.name()))),
                    guarded(&row.name),
                    row.points,
                    row.remaining,
                    or_blank(possible.low()),
                    or_blank(certain.high()),
                    possible.exact().and(certain.exact()).is_some(),
                    outlook_key(row.outlook),
                    between(possible, total),
                    between(certain, total),
                ])
            })
        });
        sheet(self.basis(), named(columns), records)
    }
}

impl Csv for NextMatch {
    fn records(&self) -> Vec<Vec<String>> {
        let (basis, fixture) = (self.basis(), self.fixture());
        let name = |team| guarded(basis.name(team));
        let after = TeamResult::ALL.map(|result| (result_key(result), self.after(result)));
        let records = chain!([("today", self.today())], after).map(|(result, branch)| {
            let figures = cells![
                name(self.team()),
                or_blank(fixture.date),
                name(fixture.home),
                name(fixture.away),
                result,
                branch.points,
            ];
            chain!(figures, range(basis, branch.bounds)).collect()
        });
        sheet(
            basis,
            with_zones("name date home away result points", basis),
            records,
        )
    }
}

impl Csv for History {
    fn records(&self) -> Vec<Vec<String>> {
        let basis = self.basis();
        let steps = (0..self.dates().count()).cartesian_product(self.runs());
        let records = steps.map(|(at, run)| {
            let step = run.steps[at];
            let figures = cells![
                or_blank(step.date),
                guarded(&run.name),
                step.place,
                step.played,
                step.points
            ];
            chain!(figures, range(basis, step.bounds)).collect()
        });
        sheet(
            basis,
            with_zones("date name place played points", basis),
            records,
        )
    }
}
