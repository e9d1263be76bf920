//! Cells in columns.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::render::scale::Scale;

/// A table. A column with nothing in it is left out.
#[derive(Serialize)]
pub(crate) struct Grid {
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Row>,
    pub(super) scale: Option<Scale>,
    pub(super) has_header: bool,
}

#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct Column {
    pub heading: Cow<'static, str>,
    pub(super) content: Content,
    pub is_minor: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Content {
    Figures,
    Names,
    Words,
}

/// One cell for each column.
#[derive(Serialize)]
pub(crate) struct Row {
    pub(super) cells: Vec<String>,
    pub(super) bar: Option<Bar>,
    pub(super) is_highlighted: bool,
}

/// The places still open to a team.
#[derive(Serialize)]
pub(crate) struct Bar {
    pub places: RangeInclusive<usize>,
    pub today: Option<usize>,
}

impl Column {
    fn new(heading: impl Into<Cow<'static, str>>, content: Content) -> Self {
        Self {
            heading: heading.into(),
            content,
            is_minor: false,
        }
    }

    /// Set to the right, with any mark such as `*` hanging after the digits.
    pub fn figures(heading: impl Into<Cow<'static, str>>) -> Self {
        Self::new(heading, Content::Figures)
    }

    /// Set to the left, and shortened where room is short.
    pub fn names(heading: &'static str) -> Self {
        Self::new(heading, Content::Names)
    }

    /// Set to the left.
    pub fn words(heading: &'static str) -> Self {
        Self::new(heading, Content::Words)
    }

    /// The same column, left out on a narrow screen.
    pub fn minor(mut self) -> Self {
        self.is_minor = true;
        self
    }
}

impl Row {
    pub fn new(cells: impl IntoIterator<Item = String>) -> Self {
        Self {
            cells: cells.into_iter().collect(),
            bar: None,
            is_highlighted: false,
        }
    }

    /// Ends the row with a bar on the grid's [scale](Grid::on_scale).
    pub fn with_bar(self, bar: Bar) -> Self {
        let bar = Some(bar);
        Self { bar, ..self }
    }

    pub fn highlighted_if(mut self, is_highlighted: bool) -> Self {
        self.is_highlighted = is_highlighted;
        self
    }
}

impl Grid {
    pub fn new(
        columns: impl IntoIterator<Item = Column>,
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        Self {
            columns: columns.into_iter().collect(),
            rows: rows.into_iter().collect(),
            scale: None,
            has_header: true,
        }
    }

    /// For rows that read as sentences. Only Markdown, which must, shows the headings.
    pub fn without_header(mut self) -> Self {
        self.has_header = false;
        self
    }

    pub fn on_scale(self, scale: Scale) -> Self {
        let scale = Some(scale);
        Self { scale, ..self }
    }

    /// Whether any bar marks a place today.
    pub(super) fn has_today(&self) -> bool {
        let mut bars = self.rows.iter().flat_map(|row| &row.bar);
        bars.any(|bar| bar.today.is_some())
    }

    /// The columns with something in them, each with its index.
    pub(super) fn filled_columns(&self) -> Vec<(usize, &Column)> {
        let is_filled = |at: usize| self.rows.iter().any(|row| !row.cells[at].is_empty());
        let columns = self.columns.iter().enumerate();
        columns.filter(|&(at, _)| is_filled(at)).collect()
    }
}
