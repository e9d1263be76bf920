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
mod overview;
mod pages;
mod phrases;
mod reasons;
mod results;
mod scale;
mod small_print;
mod standings;
mod vocabulary;

pub use overview::{Choices, Overview};

use league_bounds::Doubt;
use serde::Serialize;

use self::chart::canvas::Svg;
use self::csv::sheet::Csv;
use self::document::{html, markdown, text};
use self::pages::frame::Page;
use crate::question::Form;
use crate::report::verdict::Doubts;

/// The forms of an answer. Every answer of an [`Analysis`](crate::Analysis) has them, and each
/// carries the same facts.
pub trait Report {
    /// The answer in this form. [`Form::Svg`] gives text, since only a [`Chart`] can be drawn.
    fn write(&self, form: Form) -> String;

    /// The answer in [`Form::Text`].
    fn to_text(&self) -> String {
        self.write(Form::Text)
    }

    /// The answer in [`Form::ColouredText`].
    fn to_coloured_text(&self) -> String {
        self.write(Form::ColouredText)
    }

    /// The answer in [`Form::Markdown`].
    fn to_markdown(&self) -> String {
        self.write(Form::Markdown)
    }

    /// The answer in [`Form::Html`].
    fn to_html(&self) -> String {
        self.write(Form::Html)
    }

    /// The answer in [`Form::Json`].
    fn to_json(&self) -> String {
        self.write(Form::Json)
    }

    /// The answer in [`Form::Csv`].
    fn to_csv(&self) -> String {
        self.write(Form::Csv)
    }

    /// Whether the search stopped with something unproved.
    fn is_cut_short(&self) -> bool;
}

/// What can be drawn: a table, a history, a forecast, or a grid of margins.
pub trait Chart {
    /// An SVG document that needs no other file.
    fn to_svg(&self) -> String;
}

impl<T: Page + Csv + Doubts + Serialize> Report for T {
    fn write(&self, form: Form) -> String {
        match form {
            Form::Json => json::print(self),
            Form::Csv => self.sheet().into_text(),
            _ => in_words(self, form),
        }
    }

    fn is_cut_short(&self) -> bool {
        self.doubts().contains(&Doubt::Stopped)
    }
}

/// The words of `report`, in a form for readers.
pub(crate) fn in_words(report: &impl Page, form: Form) -> String {
    match form {
        Form::Markdown => markdown::write(&report.page()),
        Form::Html => html::write(&report.page(), report.figure()),
        Form::Blocks => json::print(&report.page()),
        _ => text::write(&report.page(), form == Form::ColouredText),
    }
}

impl<T: Svg> Chart for T {
    fn to_svg(&self) -> String {
        format!("{}\n", self.svg())
    }
}
