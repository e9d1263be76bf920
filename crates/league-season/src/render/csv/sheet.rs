//! CSV as it is written. Every record has the same columns, whatever is or isn't exact.

use itertools::{Itertools, chain};
use serde_json::{Value, json};

use crate::render::small_print;
use crate::report::basis::{Basis, Horizon};
use crate::wording::printable;

pub(crate) trait Csv {
    fn sheet(&self) -> Sheet;
}

pub(crate) struct Sheet {
    writer: csv::Writer<Vec<u8>>,
    /// For each column its field, and the zone's name if that field has a value for each zone.
    columns: Vec<(String, Option<String>)>,
    /// The fields that are the same in every record.
    shared: Value,
}

impl Sheet {
    /// Starts with a header: `columns`, in which `zones` stands for one a zone; `ties`; those of
    /// `later` that this league has; and those that say what the answer rests on.
    pub fn new(basis: &Basis, columns: &str, later: &[(&str, bool)]) -> Self {
        let basis = &basis.clone().with_whole_names();
        let shared = json!({
            "ties": json!(basis)["ties"],
            "defaults": small_print::defaults(basis),
            "horizon": basis.horizon,
            "guesses": basis.guesses.iter().join("; "),
            "assumed": small_print::assumed(basis).join("; "),
        });
        let caveats = [
            ("defaults", true),
            ("horizon", basis.horizon != Horizon::Season),
            ("guesses", !basis.guesses.is_empty()),
            ("assumed", !basis.assumed.is_empty()),
        ];
        let later =
            chain!(later, &caveats).filter_map(|&(name, is_there)| is_there.then_some(name));
        let (mut header, mut fields) = (Vec::new(), Vec::new());
        for name in chain!(columns.split_whitespace(), ["ties"], later) {
            if name == "zones" {
                header.extend(basis.zones.iter().map(|zone| guarded(&zone.to_string())));
                let zones = basis.zones.iter().map(|zone| zone.name().to_owned());
                fields.extend(zones.map(|zone| (name.to_owned(), Some(zone))));
            } else {
                header.push(name.to_owned());
                fields.push((name.to_owned(), None));
            }
        }
        let mut sheet = Self {
            writer: csv::Writer::from_writer(Vec::new()),
            columns: fields,
            shared,
        };
        sheet.write(header);
        sheet
    }

    /// Adds a record. Each cell comes from the first of the `objects` that has its field.
    pub fn push(&mut self, objects: &[Value]) {
        let cells = self.columns.iter().map(|(field, zone)| {
            let value = chain!(objects, [&self.shared]).find_map(|object| object.get(field));
            let value = value.unwrap_or(&Value::Null);
            cell(zone.as_ref().map_or(value, |zone| &value[zone]))
        });
        self.write(cells.collect());
    }

    pub fn into_text(self) -> String {
        String::from_utf8(self.writer.into_inner().unwrap_or_default()).unwrap_or_default()
    }

    fn write(&mut self, record: Vec<String>) {
        let written = self.writer.write_record(record);
        debug_assert!(written.is_ok(), "records are equally long");
    }
}

/// The later column of a team's group.
pub(super) fn group_column(basis: &Basis) -> (&'static str, bool) {
    ("group", !basis.league.groups().is_empty())
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => guarded(text),
        // An interval. A spreadsheet would take `3-5` for a date.
        Value::Array(ends) if !ends.iter().any(Value::is_string) => {
            let end = |end: &Value| match end {
                Value::Null => "none".to_owned(),
                _ => end.to_string(),
            };
            ends.iter().map(end).join(" to ")
        }
        Value::Array(words) => words.iter().map(cell).join(" "),
        _ => value.to_string(),
    }
}

/// Text from the input, made safe to print on a terminal or open in a spreadsheet. Some
/// spreadsheets part cells at semicolons, so a formula could start after one of those too.
fn guarded(text: &str) -> String {
    let is_formula = |part: &str| {
        let start = part.trim_start_matches([' ', '"']);
        start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let guard = |part: &str| format!("{}{part}", if is_formula(part) { "'" } else { "" });
    printable(text).split(';').map(guard).join(";")
}
