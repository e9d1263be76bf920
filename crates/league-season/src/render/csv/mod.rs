//! CSV. Every record has the same columns, whatever is or isn't exact.

mod reports;
mod words;

use itertools::{Itertools, chain};
use league_bounds::{Answer, Bounds};

use super::keys::{horizon_key, ties_key, verdict_key};
use super::small_print;
use crate::wording::printable;
use crate::{Basis, Horizon, Verdict};

/// Each value as a cell.
macro_rules! cells {
    ($($value:expr),* $(,)?) => { [$($value.to_string()),*] };
}
pub(super) use cells;

/// CSV as it is written.
pub(super) struct Sheet {
    writer: csv::Writer<Vec<u8>>,
    /// The tie rule, which follows a record's own cells.
    ties: String,
    /// Whether each of the columns that only some leagues have is there.
    has_optional: Vec<bool>,
    /// The cells that end every record.
    caveats: Vec<String>,
}

impl Sheet {
    /// Starts with a header: `columns`, `ties`, those of `optional` that this league has, and any
    /// that say what the answer rests on.
    pub fn new(
        basis: &Basis,
        columns: impl Iterator<Item = String>,
        optional: &[(&str, bool)],
    ) -> Self {
        let horizon = (basis.horizon != Horizon::Season).then(|| horizon_key(basis.horizon));
        let guesses = basis
            .guesses
            .first()
            .map(|_| basis.guesses.iter().join("; "));
        let assumed = basis.assumed.iter();
        let assumed = assumed.map(|it| small_print::result(basis, it)).join("; ");
        let caveats = [
            ("horizon", horizon.map(str::to_owned)),
            ("guesses", guesses),
            ("assumed", Some(assumed).filter(|it| !it.is_empty())),
        ];
        let caveats = caveats
            .into_iter()
            .filter_map(|(name, text)| Some((name, guarded(&text?))));
        let (caveat_names, caveats): (Vec<&str>, _) = caveats.unzip();
        let present = optional.iter().filter(|it| it.1).map(|it| it.0);
        let later = chain!(["ties"], present, caveat_names).map(str::to_owned);
        let mut sheet = Self {
            writer: csv::Writer::from_writer(Vec::new()),
            ties: ties_key(basis),
            has_optional: optional.iter().map(|it| it.1).collect(),
            caveats,
        };
        write(&mut sheet.writer, columns.chain(later));
        sheet
    }

    /// Adds a record, with a cell for each optional column, whether or not that is there.
    pub fn push<const N: usize>(
        &mut self,
        cells: impl IntoIterator<Item = String>,
        optional: [String; N],
    ) {
        let optional = optional.into_iter().zip(&self.has_optional);
        let optional = optional.filter_map(|(cell, is_there)| is_there.then_some(cell));
        let caveats = self.caveats.iter().cloned();
        write(
            &mut self.writer,
            chain!(cells, [self.ties.clone()], optional, caveats),
        );
    }

    pub fn into_text(self) -> String {
        String::from_utf8(self.writer.into_inner().unwrap_or_default()).unwrap_or_default()
    }
}

fn write(writer: &mut csv::Writer<Vec<u8>>, record: impl Iterator<Item = String>) {
    let written = writer.write_record(record);
    debug_assert!(
        written.is_ok(),
        "records are equally long, and memory takes them all"
    );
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
    let interval = || format!("{} to {}", show(answer.low()), show(answer.high()));
    or_blank(answer.doubt().map(|_| interval()))
}

fn named(columns: &str) -> impl Iterator<Item = String> {
    columns.split_whitespace().map(str::to_owned)
}

/// These columns, then those of the bounds, then one for each zone.
fn with_range(columns: &str, basis: &Basis) -> impl Iterator<Item = String> {
    let zones = basis.zones.iter().map(|zone| guarded(&zone.to_string()));
    chain!(
        named(columns),
        named("best worst exact best_between worst_between"),
        zones
    )
}

/// The cells under the last columns of [`with_range`].
fn range(bounds: Bounds, verdicts: &[Verdict]) -> impl Iterator<Item = String> {
    let (best, worst) = bounds.within().into_inner();
    let interval = |end| between(end, |place: usize| place.to_string());
    let (is_exact, ends) = (bounds.exact().is_some(), [bounds.best(), bounds.worst()]);
    let verdicts = verdicts.iter().map(|&it| verdict_key(it).to_owned());
    chain!(cells![best, worst, is_exact], ends.map(interval), verdicts)
}

/// The optional column of a team's group.
fn group_column(basis: &Basis) -> (&'static str, bool) {
    ("group", !basis.league.groups().is_empty())
}

fn group(name: &Option<String>) -> String {
    or_blank(name.as_deref().map(guarded))
}
