//! Reports as text, Markdown, HTML, JSON, CSV and SVG.

mod chances;
mod chart;
mod claims;
mod conditions;
mod csv;
mod document;
mod fate;
mod fit;
mod json;
mod pages;
mod phrases;
mod reasons;
mod results;
mod scale;
mod small_print;
mod vocabulary;

use league_bounds::Doubt;
use serde::Serialize;

use self::chart::canvas::Svg;
use self::csv::sheet::Csv;
use self::document::{html, markdown, text};
use self::pages::frame::Page;
use crate::question::Form;
use crate::report::preview::briefing::Briefing;
use crate::report::verdict::Doubts;

/// The forms of an answer. Every answer of an [`Analysis`](crate::Analysis) has them, and each
/// carries the same facts.
pub trait Report {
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

/// What can be drawn: a table, a history, a forecast, or a grid of margins.
pub trait Chart {
    /// An SVG document that needs no other file.
    fn to_svg(&self) -> String;
}

impl<T: Page + Csv + Doubts + Serialize> Report for T {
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

/// The words of a preview as Markdown, HTML or text.
pub(crate) fn in_words(briefing: &Briefing, form: Form) -> String {
    match form {
        Form::Markdown => markdown::write(&briefing.page()),
        Form::Html => html::write(&briefing.page(), None),
        _ => text::write(&briefing.page(), form == Form::ColouredText),
    }
}

impl<T: Svg> Chart for T {
    fn to_svg(&self) -> String {
        format!("{}\n", self.svg())
    }
}
