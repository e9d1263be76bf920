//! Today's table, as a sheet, as pasted text or as a service's JSON.

mod figures;
mod pasted;

use itertools::Itertools;

use crate::cells::stage;
use crate::error::{ParseError, ParseErrorKind};
use crate::formats::csv::dialect::{self, Rows};
use crate::formats::json::{self, flatten};
use crate::limits::{self, MAX_TITLE_ROWS};
use crate::listing::TableRow;
use crate::rows::names::Subject;
use crate::rows::records::Records;
use figures::Figures;

/// The standings that a season goes on from.
#[derive(Clone, Debug)]
pub struct StartingTable {
    rows: Vec<TableRow>,
    has_header: bool,
}

impl StartingTable {
    /// Each team's line, from the top.
    pub fn rows(&self) -> &[TableRow] {
        &self.rows
    }

    /// Whether the figures are named, and not just in the usual order.
    pub fn has_header(&self) -> bool {
        self.has_header
    }

    /// Reads a table that has each team's name, and its points or its wins and losses.
    ///
    /// # Errors
    /// There is no such table, a team comes twice, or its figures don't add up.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let (records, has_header) = records(text)?;
        let Some(figures) = Figures::of(&records).filter(|_| records.len() > 1) else {
            let first = contest_text::lines(text).next().unwrap_or_default();
            return Err(ParseError::at(text, first, ParseErrorKind::NoStandings));
        };
        let mut rows = Vec::new();
        for record in records.iter() {
            let row = figures.row(record).map_err(|fault| record.error(fault))?;
            add(&mut rows, row, has_header).map_err(|kind| record.error((None, kind)))?;
        }
        if rows.iter().map(|row| &row.group).all_equal() {
            rows.iter_mut().for_each(|row| row.group = "".into());
        }
        Ok(Self { rows, has_header })
    }
}

/// The records of `text`, and whether they have a header.
fn records(text: &str) -> Result<(Records<'_>, bool), ParseError> {
    if json::is_json(text) {
        let flat = flatten::read(text, Subject::Standings, &[], false)?;
        return Ok((flat.records, true));
    }
    dialect::refuse_long_rows(text)?;
    match find_header(text) {
        Some((rows, group)) => Ok((under_header(rows, group)?, true)),
        None => pasted::read(text),
    }
}

/// Adds `row` under `rows`, unless it only repeats one of them in another table.
fn add(rows: &mut Vec<TableRow>, row: TableRow, has_header: bool) -> Result<(), ParseErrorKind> {
    limits::TEAMS.check(rows.len() + 1)?;
    if let Some(earlier) = rows.iter().find(|other| other.team == row.team) {
        // A further table may rank some teams of the groups again, such as those placed third.
        let is_own_table = rows.iter().any(|other| other.group == row.group);
        if !is_own_table && (earlier.points, earlier.played) == (row.points, row.played) {
            return Ok(());
        }
        return Err(ParseErrorKind::Repeated(row.team.to_string()));
    }
    // Without a header, two figures may as well be wins and losses.
    let has_two = row.played.is_some() && row.results.is_none() && row.goal_difference.is_none();
    let is_lower = |above: &TableRow| above.group == row.group && above.points < row.points;
    if !has_header && has_two && rows.last().is_some_and(is_lower) {
        let expected = "a header, since the last figures are no points from the top down";
        return Err(ParseErrorKind::Shape(expected));
    }
    rows.push(row);
    Ok(())
}

pub(crate) fn has_header(text: &str) -> bool {
    find_header(text).is_some()
}

/// The row of a sheet that names the figures, and any group that the row above it names.
fn find_header(text: &str) -> Option<(Rows<'_>, String)> {
    dialect::separators(text).find_map(|separator| {
        let (mut rows, mut group) = (Rows::new(text, separator), String::new());
        for _ in 0..=MAX_TITLE_ROWS {
            rows.advance().then_some(())?;
            if rows.cells().nth(1).is_some() && figures::is_header(rows.cells()) {
                return Some((rows, group));
            }
            group = find(&rows, figures::names_a_table).unwrap_or_default();
        }
        None
    })
}

fn under_header(mut rows: Rows<'_>, mut group: String) -> Result<Records<'_>, ParseError> {
    let header = rows.cells().map(str::to_owned).collect_vec();
    let mut records = figures::records(rows.text, rows.cells());
    records.separator = Some(rows.separator);
    // A header may stand for its group as well: `Group A,P,W,D,L,Pts`.
    group = find(&rows, stage::names_a_group).unwrap_or(group);
    while records.len() <= limits::TEAMS.most() && rows.advance() {
        let is_heading = |cell| pasted::run_of_figures(cell).len() < 2;
        let is_new = |(cell, name): (&str, &String)| cell != name && !stage::names_a_group(cell);
        if figures::is_header(rows.cells()) {
            if rows.cells().zip(&header).any(is_new) {
                let kind = ParseErrorKind::Shape("the same columns in every table");
                return Err(rows.error((None, kind)));
            }
            group = find(&rows, stage::names_a_group).unwrap_or(group);
        } else if rows.filled().exactly_one().is_ok_and(is_heading) {
            group = find(&rows, figures::names_a_table).unwrap_or(group);
        } else {
            let cells = (0..header.len()).map(|at| rows.cell(at));
            records.push_record(cells.chain([&*group]), rows.span.clone())?;
        }
    }
    Ok(records)
}

/// The first cell of this row that passes `test`.
fn find(rows: &Rows<'_>, test: fn(&str) -> bool) -> Option<String> {
    rows.filled().find(|cell| test(cell)).map(str::to_owned)
}
