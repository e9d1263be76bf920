//! Text in 80 columns. Colour only underlines what the words and signs already say.

mod bar;
mod grid;
mod history;
mod needs;
mod next;
mod scenario;
mod table;

use std::fmt::Display;

use anstyle::Style;
use itertools::Itertools;
use league_bounds::Doubt;
use textwrap::{Options, WordSplitter};

use super::phrases;
use crate::Basis;
use crate::wording::printable;

const WIDTH: usize = 80;
const STRONG: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
/// Stands for a space at which a line should not break. Escaped names never hold one.
const TIE: &str = "\u{1}";

fn styled(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// `text` without the codes that [`styled`] adds. Escaped names hold none of their own.
pub(super) fn without_colour(text: &str) -> String {
    let mut pieces = text.split('\x1B');
    let first = pieces.next();
    let rest = pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, text)| text));
    first.into_iter().chain(rest).collect()
}

/// Text that stays on one line if it can. It is padded, since the tie itself has no width.
fn unbroken(text: &str) -> String {
    printable(text).replace(' ', &format!("{TIE}_"))
}

/// The lines of a report.
struct Page(Vec<String>);

impl Page {
    /// A page that starts with the competition and how far it has come.
    fn new(basis: &Basis) -> Self {
        let mut page = Self(Vec::new());
        if let Some(title) = &basis.title {
            page.styled(STRONG, &printable(title));
        }
        page.paragraph("", &phrases::progress(basis));
        page
    }

    fn gap(&mut self) {
        self.0.push(String::new());
    }

    fn heading(&mut self, text: &str) {
        self.gap();
        self.styled(STRONG, text);
    }

    fn styled(&mut self, style: Style, text: &str) {
        self.0
            .extend(wrap("", "", text).map(|line| styled(style, line)));
    }

    /// Wraps `text` after `label`, with later lines indented as far.
    fn paragraph(&mut self, label: &str, text: &str) {
        self.0.extend(wrap(label, &" ".repeat(label.len()), text));
    }

    fn lines(&mut self, lines: impl IntoIterator<Item = String>) {
        self.0.extend(lines);
    }

    /// Ends the page with its small print.
    fn finish(mut self, basis: &Basis, doubts: &[Doubt]) -> String {
        self.gap();
        for note in phrases::footnotes(basis, doubts) {
            self.styled(FAINT, &note);
        }
        self.0
            .iter()
            .map(|line| line.trim_end())
            .chain([""])
            .join("\n")
    }
}

fn wrap(first: &str, later: &str, text: &str) -> impl Iterator<Item = String> + use<> {
    let options = Options::new(WIDTH).word_splitter(WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(text, options.initial_indent(first).subsequent_indent(later));
    let untied = |line: &str| line.replace(&format!("{TIE}_"), " ").replace(TIE, "");
    lines
        .iter()
        .map(|line| untied(line))
        .collect_vec()
        .into_iter()
}
