//! Reports as text, Markdown, HTML, JSON, CSV and SVG.

mod chart;
mod conditions;
mod csv;
mod document;
mod fate;
mod fit;
mod json;
mod keys;
mod pages;
mod phrases;
mod reasons;
mod small_print;

use itertools::chain;
use league_bounds::Doubt;

use self::document::{Document, html, markdown, text};
use crate::report::doubts;
use crate::{
    History, MarginGrid, NeedsReport, NextMatch, Preview, ScenarioReport, Table, TeamResult, Why,
};

trait Doubts {
    /// The reason for each value that is not exact.
    fn doubts(&self) -> Vec<Doubt>;
}

trait Page {
    fn page(&self) -> Document;

    /// The chart that heads its HTML page.
    fn figure(&self) -> Option<svg::Document> {
        None
    }
}

trait Csv {
    fn sheet(&self) -> csv::Sheet;
}

trait Svg {
    fn svg(&self) -> svg::Document;
}

mod sealed {
    pub trait Sealed {}
}

/// The forms of an answer. Every report has them, and each carries the same facts.
pub trait Report: sealed::Sealed {
    /// Text for a reader, in 80 columns.
    fn to_text(&self) -> String;

    /// The same, with a terminal's colour codes.
    fn to_coloured_text(&self) -> String;

    /// Markdown, with the tables of GitHub's dialect.
    fn to_markdown(&self) -> String;

    /// An HTML page that needs no other file and runs no script.
    fn to_html(&self) -> String;

    /// One JSON object: what the report's `Serialize` gives, indented.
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
                text::write(&self.page(), false)
            }

            fn to_coloured_text(&self) -> String {
                text::write(&self.page(), true)
            }

            fn to_markdown(&self) -> String {
                markdown::write(&self.page())
            }

            fn to_html(&self) -> String {
                html::write(&self.page(), self.figure())
            }

            fn to_json(&self) -> String {
                json::print(self)
            }

            fn to_csv(&self) -> String {
                self.sheet().into_text()
            }

            fn is_cut_short(&self) -> bool {
                self.doubts().contains(&Doubt::Stopped)
            }
        }
    )*};
}

reports!(
    Table,
    ScenarioReport,
    NeedsReport,
    NextMatch,
    History,
    Preview,
    Why
);

macro_rules! charts {
    ($($chart:ty),*) => {$(
        impl Chart for $chart {
            fn to_svg(&self) -> String {
                format!("{}\n", self.svg())
            }
        }
    )*};
}

impl sealed::Sealed for MarginGrid {}
charts!(Table, History, MarginGrid);

impl Doubts for Table {
    fn doubts(&self) -> Vec<Doubt> {
        let rows = self.standings().iter();
        let ranges = rows.flat_map(|row| chain!([row.bounds], row.at_split));
        chain!(ranges.flat_map(doubts), self.zone_doubts.clone()).collect()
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
        let ranges = chain!([self.today()], after).map(|branch| branch.bounds);
        chain!(ranges.flat_map(doubts), self.zone_doubts.clone()).collect()
    }
}

impl Doubts for History {
    fn doubts(&self) -> Vec<Doubt> {
        let steps = self.runs().iter().flat_map(|run| &run.steps);
        chain!(
            steps.flat_map(|step| doubts(step.bounds)),
            self.zone_doubts.clone()
        )
        .collect()
    }
}
