//! Today's table, as a sheet, as pasted text or as a service's JSON.

mod figures;
mod pasted;

use std::collections::HashMap;

use contest_text::Position;
use itertools::Itertools;

use crate::cells::stage;
use crate::error::{ParseError, ParseErrorKind};
use crate::formats::csv::dialect::{self, Rows};
use crate::formats::json;
use crate::limits::{self, MAX_TITLE_ROWS};
use crate::listing::TableRow;
use crate::rows::names::Subject;
use crate::rows::records::{Field, Records};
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
        let (records, has_header) = if json::is_json(text) {
            (
                json::records(text, Subject::Standings, &[], false)?.records,
                true,
            )
        } else {
            dialect::refuse_long_rows(text)?;
            match sheet(text) {
                Some(records) => (records?, true),
                None => pasted::read(text)?,
            }
        };
        let first = contest_text::lines(text).next().unwrap_or_default();
        let figures = Figures::of(&records).filter(|_| records.iter().nth(1).is_some());
        let figures =
            figures.ok_or_else(|| ParseError::at(text, first, ParseErrorKind::NoStandings))?;
        let (mut rows, mut teams) = (Vec::<TableRow>::new(), HashMap::new());
        for record in records.iter() {
            let refuse = |(field, kind)| {
                ParseError::new(kind, Position::from_span(text, record.locate(field, text)))
            };
            let row = figures.row(record).map_err(refuse)?;
            limits::TEAMS
                .check(rows.len() + 1)
                .map_err(|limit| refuse((None, limit.into())))?;
            if let Some(earlier) = teams.get(&row.team).map(|&at: &usize| &rows[at]) {
                // A further table may rank some teams of the groups again, such as those placed third.
                let is_own_table = rows.iter().any(|other| other.group == row.group);
                if !is_own_table && (earlier.points, earlier.played) == (row.points, row.played) {
                    continue;
                }
                let kind = ParseErrorKind::Repeated(row.team.to_string());
                return Err(refuse((None, kind)));
            }
            // Without a header, two figures may as well be wins and losses.
            let is_rising = rows
                .last()
                .is_some_and(|above| above.group == row.group && above.points < row.points);
            if !has_header
                && is_rising
                && row.played.is_some()
                && row.results.is_none()
                && row.goal_difference.is_none()
            {
                let kind = ParseErrorKind::Shape(
                    "a header, since the last figures are no points from the top down",
                );
                return Err(refuse((None, kind)));
            }
            teams.insert(row.team.clone(), rows.len());
            rows.push(row);
        }
        if rows.iter().map(|row| &row.group).all_equal() {
            rows.iter_mut().for_each(|row| row.group = "".into());
        }
        Ok(Self { rows, has_header })
    }
}

pub(crate) fn has_header(text: &str) -> bool {
    sheet(text).is_some()
}

/// The records of `text`, if it is a sheet with a header that names the points.
fn sheet(text: &str) -> Option<Result<Records, ParseError>> {
    dialect::separators(text).find_map(|separator| {
        let (mut rows, mut group) = (Rows::new(text, separator), String::new());
        for _ in 0..=MAX_TITLE_ROWS {
            rows.advance().then_some(())?;
            if rows.cells().nth(1).is_some() && figures::is_header(rows.cells()) {
                return Some(under_header(rows, group));
            }
            group = rows
                .filled()
                .filter(|cell| figures::names_a_table(cell))
                .take(1)
                .collect();
        }
        None
    })
}

fn under_header(mut rows: Rows<'_>, mut group: String) -> Result<Records, ParseError> {
    let header = rows.cells().map(str::to_owned).collect_vec();
    let fields = header.iter().map(|name| figures::field(name));
    let mut records = Records::new(fields.chain([Field::heading("^group", Subject::Standings)]));
    records.separator = Some(rows.separator);
    // A header may stand for its group as well: `Group A,P,W,D,L,Pts`.
    let labelled = |rows: &Rows<'_>| {
        rows.filled()
            .find(|cell| stage::names_a_group(cell))
            .map(str::to_owned)
    };
    group = labelled(&rows).unwrap_or(group);
    while rows.advance() {
        let is_header = figures::is_header(rows.cells());
        let is_new = |(cell, name): (&str, &String)| cell != name && !stage::names_a_group(cell);
        if is_header && rows.cells().zip(&header).any(is_new) {
            return Err(rows.error(
                None,
                ParseErrorKind::Shape("the same columns in every table"),
            ));
        }
        let lone = rows
            .filled()
            .exactly_one()
            .ok()
            .filter(|cell| pasted::run_of_figures(cell).len() < 2);
        if is_header || lone.is_some() {
            let heading = lone
                .filter(|cell| figures::names_a_table(cell))
                .map(str::to_owned);
            group = labelled(&rows).or(heading).unwrap_or(group);
            continue;
        }
        let cells = (0..header.len())
            .map(|at| rows.cell(at))
            .chain([group.as_str()]);
        let pushed = records.push_record(cells, rows.span.clone());
        pushed.map_err(|(cell, kind)| rows.error(cell, kind))?;
        if records.iter().nth(limits::TEAMS.most()).is_some() {
            break;
        }
    }
    Ok(records)
}
