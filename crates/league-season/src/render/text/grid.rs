//! Cells in columns, in any script.

use std::collections::HashMap;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{FAINT, styled};
use crate::render::fit::shortened;

const GUTTER: &str = "  ";

/// A header and its rows. Each letter of `layout` is a column: `l` and `r` are aligned left and
/// right, and `n` holds names, which give way when room is short.
pub(super) struct Grid {
    layout: &'static str,
    rows: Vec<Vec<String>>,
}

impl Grid {
    pub fn new(layout: &'static str, rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let rows = rows.into_iter().collect();
        Self { layout, rows }
    }

    /// Puts `header`, whose cells are parted by `|`, above the rows.
    pub fn under(mut self, header: &str) -> Self {
        self.rows
            .insert(0, header.split('|').map(str::to_owned).collect());
        self
    }

    fn widths(&self) -> Vec<usize> {
        let widest = |column: usize| self.rows.iter().map(|row| row[column].width()).max();
        (0..self.layout.len())
            .map(|column| widest(column).unwrap_or(0))
            .collect()
    }

    /// The narrowest that the lines get while names keep `name_room` columns.
    pub fn least_width(&self, name_room: usize) -> usize {
        let columns = self
            .widths()
            .into_iter()
            .zip(self.layout.chars())
            .filter(|it| it.0 > 0);
        let widths = columns.map(|(width, kind)| {
            if kind == 'n' {
                width.min(name_room)
            } else {
                width
            }
        });
        widths
            .map(|width| width + 1)
            .sum::<usize>()
            .saturating_sub(1)
    }

    /// The lines, equally wide and within `room`. A column with nothing in it takes no space.
    pub fn lines(&self, room: usize) -> Vec<String> {
        let mut widths = self.widths();
        let gaps = widths
            .iter()
            .filter(|&&it| it > 0)
            .count()
            .saturating_sub(1);
        // Columns move closer before any name is cut.
        let is_tight = widths.iter().sum::<usize>() + gaps * GUTTER.len() > room;
        let gutter = if is_tight { " " } else { GUTTER };
        let gutters = gaps * gutter.len();
        let names = self
            .layout
            .chars()
            .positions(|kind| kind == 'n')
            .collect_vec();
        while widths.iter().sum::<usize>() + gutters > room
            && let Some(&widest) = names.iter().max_by_key(|&&column| widths[column])
            && widths[widest] > 4
        {
            widths[widest] -= 1;
        }
        let mut short = HashMap::new();
        for &column in &names {
            let cells = self
                .rows
                .iter()
                .map(|row| row[column].as_str())
                .unique()
                .collect_vec();
            let fitted = |cell| shortened(cell, widths[column], cells.iter().copied());
            short.extend(cells.iter().map(|&cell| ((column, cell), fitted(cell))));
        }
        let line = |row: &Vec<String>| {
            let columns = itertools::izip!(0.., &widths, self.layout.chars());
            let mut cells = columns
                .filter(|it| *it.1 > 0)
                .map(|(column, &width, kind)| {
                    let cell = short
                        .get(&(column, &row[column]))
                        .unwrap_or(&row[column])
                        .clone();
                    let padding = " ".repeat(width.saturating_sub(cell.width()));
                    if kind == 'r' {
                        padding + &cell
                    } else {
                        cell + &padding
                    }
                });
            cells.join(gutter)
        };
        self.rows.iter().map(line).collect()
    }

    /// The same, indented, with the first line faint.
    pub fn headed_lines(&self, room: usize) -> impl Iterator<Item = String> + use<> {
        let lines = self.lines(room - GUTTER.len()).into_iter().enumerate();
        lines.map(|(at, line)| match at {
            0 => format!("{GUTTER}{}", styled(FAINT, line.trim_end())),
            _ => format!("{GUTTER}{line}"),
        })
    }
}

/// Right-aligned cells keep their digits in line if each has a mark or a space after it.
pub(super) fn hang_marks(rows: &mut [Vec<String>], column: usize) {
    let is_marked = |row: &Vec<String>| row[column].ends_with(['*', '?', '=']);
    if rows.iter().any(is_marked) {
        for row in rows.iter_mut().filter(|row| !is_marked(row)) {
            row[column].push(' ');
        }
    }
}
