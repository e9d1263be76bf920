//! Today's table, as a sheet, as pasted text or as a service's JSON.

mod figures;
mod pasted;

use std::borrow::Cow;
use std::collections::HashSet;

use contest_text::Position;
use itertools::Itertools;
use league_bounds::League;

use super::dialect::{self, MAX_TITLE_ROWS, Rows};
use super::json::{self, Kind};
use super::records::{Field, Records};
use super::{decode_sheet, stage};
use crate::listing::TableRow;
use crate::{Note, ParseError, ParseErrorKind, name};
use figures::Figures;

/// The standings that a season goes on from, for [`Source::standings`](crate::Source::standings).
///
/// ```
/// use league_season::{Choices, Source, StartingTable};
///
/// let table = StartingTable::parse("Team,P,Pts\nAsh,1,3\nElm,1,0\n")?;
/// let season = Source::new().standings(table).parse("Elm v Ash")?.settle(&Choices::new())?;
/// assert_eq!(season.league().team("Ash").unwrap().points(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct StartingTable {
    pub(super) rows: Vec<TableRow>,
    pub(super) note: Option<Note>,
}

impl StartingTable {
    /// Decodes as [`Source::decode`](crate::Source::decode) does, but of a workbook gives the sheet
    /// that has standings.
    ///
    /// # Errors
    /// The bytes are neither text nor a workbook, or several sheets have standings.
    pub fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Option<Note>), ParseError> {
        let has_header = |text: &str| sheet(text).is_some();
        decode_sheet(bytes, None, &has_header)
    }

    /// Any guess made in reading it, which is also among the notes of a season that starts from it.
    pub fn note(&self) -> Option<&Note> {
        self.note.as_ref()
    }

    /// Reads a table that has at least each team's name and points.
    ///
    /// # Errors
    /// There is no such table, a team comes twice, or its figures don't add up.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let (records, note) = if json::is_json(text) {
            (json::records(text, &TableLines, false)?.records, None)
        } else {
            dialect::refuse_long_rows(text)?;
            match sheet(text) {
                Some(records) => (records?, None),
                None => pasted::read(text)?,
            }
        };
        let first = contest_text::lines(text).next().unwrap_or_default();
        let figures = Figures::of(&records).filter(|_| records.iter().nth(1).is_some());
        let figures =
            figures.ok_or_else(|| ParseError::at(text, first, ParseErrorKind::NoStandings))?;
        let (mut rows, mut teams) = (Vec::new(), HashSet::new());
        for record in records.iter() {
            let refuse = |(field, kind)| {
                ParseError::new(kind, Position::from_span(text, record.locate(field, text)))
            };
            let row = figures.row(record).map_err(refuse)?;
            if !teams.insert(row.team.clone()) {
                return Err(refuse((
                    None,
                    ParseErrorKind::Repeated(row.team.to_string()),
                )));
            } else if rows.len() == League::MAX_TEAMS {
                return Err(refuse((
                    None,
                    ParseErrorKind::Shape("standings of at most 256 teams"),
                )));
            }
            rows.push(row);
        }
        if rows.iter().map(|row| &row.group).all_equal() {
            rows.iter_mut().for_each(|row| row.group = "".into());
        }
        Ok(Self {
            rows,
            note: note.map(Note::Reading),
        })
    }
}

/// Tells a team's line from the objects around it.
struct TableLines;

impl Kind for TableLines {
    fn field(&self, path: &str) -> Field {
        figures::field(path)
    }

    fn needs(&self, field: &Field) -> [bool; 2] {
        [figures::TEAM, figures::POINTS].map(|list| name::is_listed(&field.key, list))
    }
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
                .filter(|it| figures::names_a_table(it))
                .take(1)
                .collect();
        }
        None
    })
}

fn under_header(mut rows: Rows<'_>, mut group: String) -> Result<Records, ParseError> {
    let header = rows.cells().map(str::to_owned).collect_vec();
    let fields = header.iter().map(|name| figures::field(name));
    let mut records = Records::new(fields.chain([Field::heading("^group")]));
    records.separator = Some(rows.separator);
    // A header may stand for its group as well: `Group A,P,W,D,L,Pts`.
    let labelled = |rows: &Rows<'_>| {
        rows.filled()
            .find(|it| stage::names_a_group(it))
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
            .filter(|it| figures::trailing(it).len() < 2);
        if is_header || lone.is_some() {
            let heading = lone
                .filter(|it| figures::names_a_table(it))
                .map(str::to_owned);
            group = labelled(&rows).or(heading).unwrap_or(group);
            continue;
        }
        let cells = (0..header.len())
            .map(|at| rows.cell(at))
            .chain([group.as_str()]);
        let pushed = records.push_record(cells, rows.span.clone());
        pushed.map_err(|kind| rows.error(None, kind))?;
        if records.iter().nth(League::MAX_TEAMS).is_some() {
            break;
        }
    }
    Ok(records)
}
