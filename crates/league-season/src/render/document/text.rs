//! Text in 80 columns, in any script. Colour tells nothing that the words and signs don't.

use std::fmt::Write;

use anstyle::Style;
use itertools::{Itertools, izip};
use textwrap::{Options, WordSeparator, WordSplitter};
use unicode_width::UnicodeWidthStr;

use super::bar::{FAINT, Ruler};
use super::blocks::{Block, Document};
use super::grid::{Content, Grid};
use crate::render::fit::{isolated, shortened};
use crate::wording::printable;

const WIDTH: usize = 80;
const INDENT: &str = "  ";
const GUTTER: &str = "  ";
/// Names keep this much room, as long as the bars keep theirs.
const NAME_ROOM: usize = 20;
/// Minor columns are left out where they would leave the bars less than this.
const BAR_ROOM: usize = 14;
const NO_BREAK_SPACE: &str = "\u{A0}";

const PLAIN: Style = Style::new();
const STRONG: Style = Style::new().bold();

pub(crate) fn write(document: &Document, has_colour: bool) -> String {
    let mut page = Page {
        text: String::new(),
        has_colour,
        last_grid: None,
    };
    if let Some(title) = &document.title {
        page.paragraph(STRONG, title);
    }
    page.paragraph(PLAIN, &document.subtitle);
    for caveat in &document.caveats {
        page.paragraph(PLAIN, caveat);
    }
    let mut before = None;
    for block in &document.blocks {
        let is_heading = |block: &Block| matches!(block, Block::Heading(_) | Block::Subheading(_));
        if is_heading(block) || !before.is_some_and(is_heading) {
            page.text.push('\n');
        }
        page.block(document, block);
        before = Some(block);
    }
    page.text
}

struct Page<'d> {
    text: String,
    has_colour: bool,
    /// The last grid and its layout. A grid with the same columns reuses it, since measuring is slow.
    last_grid: Option<(&'d Grid, Layout)>,
}

impl<'d> Page<'d> {
    fn push(&mut self, style: Style, text: &str) {
        let style = if self.has_colour { style } else { PLAIN };
        let _ = write!(self.text, "{style}{text}{style:#}");
    }

    fn paragraph(&mut self, style: Style, text: &str) {
        self.wrap(style, ["", ""], &printable(text));
    }

    /// Wraps `text`, with one indent before its first line and another before the rest.
    fn wrap(&mut self, style: Style, [first, later]: [&str; 2], text: &str) {
        let options = Options::new(WIDTH)
            .word_separator(WordSeparator::AsciiSpace)
            .word_splitter(WordSplitter::NoHyphenation);
        for line in textwrap::wrap(text, options.initial_indent(first).subsequent_indent(later)) {
            self.push(style, line.replace(NO_BREAK_SPACE, " ").trim_end());
            self.text.push('\n');
        }
    }

    fn block(&mut self, document: &Document, block: &'d Block) {
        match block {
            Block::Heading(text) | Block::Subheading(text) => self.paragraph(STRONG, text),
            Block::Paragraph(text) => self.paragraph(PLAIN, text),
            Block::SmallPrint(notes) => {
                for note in notes {
                    self.paragraph(FAINT, note);
                }
            }
            Block::List(items) => {
                for item in items {
                    self.wrap(PLAIN, [INDENT, "    "], &printable(&item.text));
                    let labels = item.below.iter().map(|(label, _)| printable(label).width());
                    let width = labels.max().unwrap_or(0) + GUTTER.len();
                    for (label, text) in &item.below {
                        let indents = [printable(label), String::new()]
                            .map(|label| format!("    {label:width$}"));
                        self.wrap(PLAIN, [&indents[0], &indents[1]], &printable(text));
                    }
                }
            }
            Block::Entries(entries) => {
                for entry in entries {
                    let label = format!("{INDENT}{}: ", printable(&entry.label));
                    let names = entry.names.iter().map(|name| isolated(printable(name)));
                    let names = names.map(|name| unbroken(&name)).join(", ");
                    if label.width() <= WIDTH / 4 {
                        self.wrap(PLAIN, [&label, &" ".repeat(label.width())], &names);
                    } else {
                        self.wrap(PLAIN, [INDENT, "    "], (label + &names).trim_start());
                    }
                }
            }
            Block::Grid(grid) => {
                let fits = |(other, _): &(&Grid, Layout)| {
                    (&other.columns, other.has_header) == (&grid.columns, grid.has_header)
                };
                let known = self.last_grid.take().filter(fits).map(|(_, layout)| layout);
                let layout = known.unwrap_or_else(|| Layout::of(document, grid));
                self.grid(document, grid, &layout);
                self.last_grid = Some((grid, layout));
            }
        }
    }

    fn grid(&mut self, document: &Document, grid: &Grid, layout: &Layout) {
        let room = WIDTH.saturating_sub(layout.width() + GUTTER.len());
        let ruler = grid.scale.as_ref().map(|scale| Ruler::new(scale, room));
        if grid.has_header {
            let headings = grid.columns.iter().map(|column| column.heading.to_string());
            let zones = ruler.as_ref().map(Ruler::header).unwrap_or_default();
            self.push(FAINT, (layout.line(headings) + GUTTER + &zones).trim_end());
            self.text.push('\n');
        }
        for row in &grid.rows {
            let line = layout.line(layout.cells(grid, &row.cells));
            if let Some((ruler, bar)) = ruler.as_ref().zip(row.bar.as_ref()) {
                self.push(PLAIN, &(line + GUTTER));
                for (style, run) in ruler.draw(bar) {
                    self.push(style, &run);
                }
            } else if row.is_highlighted {
                self.push(STRONG, &(line + " ◀"));
            } else {
                self.push(PLAIN, line.trim_end());
            }
            self.text.push('\n');
        }
        if let Some(ruler) = ruler.filter(|_| document.takes_key(grid)) {
            let key = ruler.key(grid.has_today());
            let key = key.iter().map(|part| unbroken(part)).join("   ");
            self.wrap(FAINT, ["", ""], &key);
        }
    }
}

/// `text`, to stay on one line unless it is very long.
fn unbroken(text: &str) -> String {
    let is_short = text.width() < WIDTH * 2 / 3;
    text.replace(' ', if is_short { NO_BREAK_SPACE } else { " " })
}

fn ends_in_mark(cell: &str) -> bool {
    cell.ends_with(|last: char| !last.is_alphanumeric())
}

/// The widths of a grid's columns. Grids with the same columns share them, and so line up.
struct Layout {
    indent: &'static str,
    gutter: &'static str,
    columns: Vec<Measure>,
}

struct Measure {
    content: Content,
    is_minor: bool,
    /// Zero for a column with nothing in it.
    width: usize,
    /// Whether a figure has a mark after it, for which the others leave a space.
    has_marks: bool,
}

impl Layout {
    fn of(document: &Document, grid: &Grid) -> Self {
        let alike = Vec::from_iter(
            document
                .grids()
                .filter(|other| other.columns == grid.columns),
        );
        let columns = grid.columns.iter().enumerate().map(|(at, column)| {
            let rows = alike.iter().flat_map(|grid| &grid.rows);
            let cells = rows.map(|row| printable(&row.cells[at]));
            let cells = cells.filter(|cell| !cell.is_empty()).collect_vec();
            let has_marks =
                column.content == Content::Figures && cells.iter().any(|cell| ends_in_mark(cell));
            let width =
                |cell: &String| cell.width() + usize::from(has_marks && !ends_in_mark(cell));
            let heading = grid.has_header.then(|| column.heading.width());
            let widest = cells.iter().map(width).max();
            Measure {
                content: column.content,
                is_minor: column.is_minor,
                width: widest.map_or(0, |width| width.max(heading.unwrap_or(0))),
                has_marks,
            }
        });
        let scales = alike.iter().flat_map(|grid| &grid.scale);
        let bars = scales
            .map(|scale| (scale.places + scale.bands.len() - 1).max(BAR_ROOM))
            .max();
        let mut layout = Self {
            indent: if bars.is_some() { "" } else { INDENT },
            gutter: GUTTER,
            columns: columns.collect(),
        };
        let beside = |bars: usize| WIDTH.saturating_sub(bars + GUTTER.len());
        layout.shrink(beside(bars.unwrap_or(0)), NAME_ROOM);
        let room = beside(bars.map_or(0, |_| BAR_ROOM));
        if layout.width() > room {
            let minor = layout.columns.iter_mut().filter(|column| column.is_minor);
            minor.for_each(|column| column.width = 0);
        }
        layout.shrink(room, 4);
        layout
    }

    /// Makes the lines fit `room`, as far as names can while they keep `name_room`.
    fn shrink(&mut self, room: usize, name_room: usize) {
        // Columns move closer before any name is cut.
        if self.width() > room {
            self.gutter = " ";
        }
        for _ in room..self.width() {
            let columns = self.columns.iter_mut();
            let names = columns
                .filter(|column| column.content == Content::Names && column.width > name_room);
            match names.max_by_key(|column| column.width) {
                Some(widest) => widest.width -= 1,
                None => break,
            }
        }
    }

    fn width(&self) -> usize {
        let filled = self.columns.iter().filter(|column| column.width > 0);
        let width: usize = filled.map(|column| column.width + self.gutter.len()).sum();
        (self.indent.len() + width).saturating_sub(self.gutter.len())
    }

    /// `cells`, made safe to print and to fit.
    fn cells(&self, grid: &Grid, cells: &[String]) -> impl Iterator<Item = String> {
        izip!(0.., &self.columns, cells).map(move |(at, column, cell)| {
            let cell = printable(cell);
            match column.content {
                Content::Names => {
                    let others = grid.rows.iter().map(|row| row.cells[at].as_str());
                    isolated(shortened(&cell, column.width, others))
                }
                _ if column.has_marks && !ends_in_mark(&cell) => cell + " ",
                _ => cell,
            }
        })
    }

    fn line(&self, cells: impl Iterator<Item = String>) -> String {
        let filled = izip!(&self.columns, cells).filter(|(column, _)| column.width > 0);
        let mut cells = filled.map(|(column, cell)| {
            let padding = " ".repeat(column.width.saturating_sub(cell.width()));
            match column.content {
                Content::Figures => padding + &cell,
                _ => cell + &padding,
            }
        });
        format!("{}{}", self.indent, cells.join(self.gutter))
    }
}
