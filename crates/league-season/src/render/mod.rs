//! Reports as text, JSON, CSV and SVG.

mod chart;
mod csv;
mod fit;
mod json;
mod phrases;
mod text;

use league_bounds::Doubt;

use crate::report::doubts;
use crate::{History, NeedsReport, NextMatch, ScenarioReport, Table, TeamResult};

trait Doubts {
    /// The reason for each value that is not exact.
    fn doubts(&self) -> Vec<Doubt>;
}

trait Text {
    /// The text, with colours.
    fn text(&self) -> String;
}

trait Json {
    fn json(&self) -> serde_json::Value;
}

trait Csv {
    /// The header, then the records.
    fn records(&self) -> Vec<Vec<String>>;
}

trait Svg {
    fn svg(&self) -> svg::Document;
}

mod sealed {
    pub trait Sealed {}
}

/// The forms of an answer. All five reports have them, and each carries the same facts.
pub trait Report: sealed::Sealed {
    /// Text for a reader, in 80 columns.
    fn to_text(&self) -> String;

    /// The same, with a terminal's colour codes.
    fn to_coloured_text(&self) -> String;

    /// One JSON object.
    fn to_json(&self) -> String;

    /// CSV with a header. A name that a spreadsheet would run as a formula starts with `'`.
    fn to_csv(&self) -> String;

    /// Whether the search stopped with something unproved.
    fn is_cut_short(&self) -> bool;
}

/// A report that can be drawn.
pub trait Chart: sealed::Sealed {
    /// An SVG document that needs no other file.
    fn to_svg(&self) -> String;
}

// As supertraits, the private traits would put other crates' types in the public API.
macro_rules! reports {
    ($($report:ty),*) => {$(
        impl sealed::Sealed for $report {}

        impl Report for $report {
            fn to_text(&self) -> String {
                text::without_colour(&self.text())
            }

            fn to_coloured_text(&self) -> String {
                self.text()
            }

            fn to_json(&self) -> String {
                json::print(&self.json())
            }

            fn to_csv(&self) -> String {
                csv::print(&self.records())
            }

            fn is_cut_short(&self) -> bool {
                self.doubts().contains(&Doubt::Stopped)
            }
        }
    )*};
}

reports!(Table, ScenarioReport, NeedsReport, NextMatch, History);

impl Chart for Table {
    fn to_svg(&self) -> String {
        format!("{}\n", self.svg())
    }
}

impl Chart for History {
    fn to_svg(&self) -> String {
        format!("{}\n", self.svg())
    }
}

impl Doubts for Table {
    fn doubts(&self) -> Vec<Doubt> {
        self.standings()
            .iter()
            .flat_map(|row| doubts(row.bounds))
            .collect()
    }
}

impl Doubts for ScenarioReport {
    fn doubts(&self) -> Vec<Doubt> {
        self.bound().doubt().into_iter().collect()
    }
}

impl Doubts for NeedsReport {
    fn doubts(&self) -> Vec<Doubt> {
        let rows = self.targets().iter().flat_map(|target| &target.teams);
        let totals = rows.flat_map(|row| [row.totals.possible(), row.totals.certain()]);
        totals.filter_map(|total| total.doubt()).collect()
    }
}

impl Doubts for NextMatch {
    fn doubts(&self) -> Vec<Doubt> {
        let after = TeamResult::ALL.map(|result| self.after(result));
        after
            .into_iter()
            .chain([self.today()])
            .flat_map(|it| doubts(it.bounds))
            .collect()
    }
}

impl Doubts for History {
    fn doubts(&self) -> Vec<Doubt> {
        let steps = self.runs().iter().flat_map(|run| &run.steps);
        steps.flat_map(|step| doubts(step.bounds)).collect()
    }
}
