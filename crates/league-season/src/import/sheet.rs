//! CSV, published or typed.

use std::collections::HashMap;

use itertools::Itertools;
use league_bounds::Outcome;

use super::columns::{self, Columns, Sides};
use super::date::WrittenDate;
use super::dialect::{self, Records};
use super::result::Evidence;
use super::{is_placeholder, score, stage};
use crate::listing::{Label, MAX_NAME, MAX_SKIPPED, Row};
use crate::{Format, Listing, Note, ParseError, ParseErrorKind, Status, name};

/// What may stand between two teams in one cell, the surest first.
const VERSUS: [&str; 8] = [" vs ", " vs. ", " v ", " v. ", " – ", " - ", " x ", " : "];

pub(super) fn read(text: &str) -> Result<Listing<'_>, ParseError> {
    let (records, columns, above) = dialect::open(text)?;
    let mut listing = Listing::new(text, Format::Sheet);
    let skipped = above.into_iter().map(|at| listing.line_at(at)).collect();
    let [home, away] = columns.teams.indices();
    listing.away_column_first = away < home && columns.is_order_by_custom();
    let mut sheet = Sheet {
        records,
        columns,
        listing,
        skipped,
        heading: String::new(),
        stages: HashMap::new(),
    };
    while sheet.records.advance() {
        sheet.read_record()?;
    }
    let (mut listing, lines) = (sheet.listing, sheet.skipped);
    if !lines.is_empty() {
        listing.notes.push(Note::NotMatches { lines });
    }
    drop_running_counts(&mut listing.rows);
    Ok(listing)
}

struct Sheet<'a> {
    records: Records<'a>,
    columns: Columns,
    listing: Listing<'a>,
    /// The lines that hold something, but no match.
    skipped: Vec<usize>,
    /// The heading above this row, if it announces play-offs.
    heading: String,
    /// The stage that each stage, group and round give.
    stages: HashMap<[Label; 3], Label>,
}

impl Sheet<'_> {
    fn read_record(&mut self) -> Result<(), ParseError> {
        if let Some(cell) = self.records.runaway_cell() {
            return Err(self.records.error(cell, ParseErrorKind::OpenQuote));
        }
        let line = self.listing.line_at(self.records.span.start);
        let row = self.read_match(line);
        // Pasted pages repeat the header, and pasted files may change it.
        let is_suspect = match &row {
            Ok(Some(row)) => row.teams.iter().any(|team| columns::names_a_side(team)),
            _ => self.records.cells().nth(1).is_some(),
        };
        let header = is_suspect.then(|| self.records.as_header().ok()).flatten();
        match (header, row) {
            (Some(columns), _) => self.columns = columns,
            (None, Ok(Some(row))) => return self.push(row),
            (None, Ok(None)) => {}
            (None, Err((cell, kind))) => return Err(self.records.error(cell, kind)),
        }
        if self.skipped.len() == MAX_SKIPPED {
            return Err(self.records.error(None, ParseErrorKind::TooManySkipped));
        }
        self.skipped.push(line);
        Ok(())
    }

    /// Adds `row`. Merged cells leave a season or a division on the first of its rows only.
    fn push(&mut self, mut row: Row) -> Result<(), ParseError> {
        if let Some(above) = self.listing.rows.last() {
            let mut is_carried = false;
            for (own, above) in [
                (&mut row.season, &above.season),
                (&mut row.division, &above.division),
            ] {
                if own.is_empty() && !above.is_empty() {
                    (*own, is_carried) = (above.clone(), true);
                }
            }
            let note = || {
                (
                    row.line,
                    Note::LabelCarriedDown {
                        lines: vec![row.line],
                    },
                )
            };
            self.listing.doubts.extend(is_carried.then(note));
        }
        self.listing.push(row)
    }

    /// The match in this record, if it holds one; or else the cell at fault.
    fn read_match(&mut self, line: usize) -> Result<Option<Row>, (Option<usize>, ParseErrorKind)> {
        let (records, columns) = (&self.records, &self.columns);
        let teams = teams(records, columns.teams);
        let team_cells = columns.teams.indices();
        let evidence = evidence(records, columns, teams);
        if let Some(missing) = teams.iter().position(|team| team.is_empty()) {
            let has_score = evidence.is_ok_and(|it| it.score.is_some());
            let filled = records
                .cells()
                .filter(|cell| !cell.is_empty())
                .collect_vec();
            let is_total = name::fold(filled[0]).starts_with("total");
            let is_heading = filled.len() == 1 && !holds_a_match(filled[0], records.separator);
            if is_heading {
                let announces = filled[0].len() < MAX_NAME && stage::is_knockout(filled[0]);
                self.heading = if announces { filled[0] } else { "" }.to_owned();
            }
            let is_blank = filled.len() > 1 && teams == ["", ""] && !has_score;
            let is_bye = teams.iter().any(|team| is_placeholder(team));
            if is_heading || is_total || is_blank || is_bye {
                return Ok(None);
            }
            return Err((Some(team_cells[missing]), ParseErrorKind::MissingTeam));
        }
        let evidence = evidence?;
        let is_given = evidence.status == Some(Status::Awarded) && evidence.winner.is_some();
        let is_order_by_custom = columns.is_order_by_custom() && !is_given;
        let weighed = evidence.weigh(line);
        let goals_cell = Some(columns.goals.indices()[0]);
        let (status, score, doubt) = weighed.map_err(|kind| (goals_cell, kind))?;
        if score.is_none() && teams.iter().any(|team| is_placeholder(team)) {
            return Ok(None);
        }
        let listing = &mut self.listing;
        let mut label = |at: Option<usize>, text: &str| listing.label(text).map_err(|it| (at, it));
        let mut cell = |at| label(at, records.cell(at));
        let mut labels = [
            cell(columns.stage)?,
            cell(columns.group)?,
            cell(columns.round)?,
        ];
        let season = cell(columns.season)?;
        if labels[0].is_empty() {
            labels[0] = label(None, &self.heading)?;
        }
        let (group, round) = (labels[1].clone(), stage::round_number(&labels[2]));
        let stage = match self.stages.get(&labels) {
            Some(stage) => stage.clone(),
            None => {
                let stage = label(None, &stage::of(&labels[0], &labels[1], &labels[2]))?;
                self.stages.entry(labels).or_insert(stage).clone()
            }
        };
        let divisions = columns.divisions.iter().map(|&at| records.cell(at));
        let division = divisions.filter(|it| !it.is_empty()).join(" / ");
        let row = Row {
            span: records.span.clone(),
            line,
            teams: [
                label(Some(team_cells[0]), teams[0])?,
                label(Some(team_cells[1]), teams[1])?,
            ],
            status,
            score,
            is_order_by_custom,
            date: WrittenDate::read(records.cell(columns.date)),
            season,
            division: label(None, &division)?,
            stage,
            group,
            round,
        };
        self.listing.doubts.extend(doubt.map(|note| (line, note)));
        Ok(Some(row))
    }
}

fn teams<'r>(records: &'r Records<'_>, columns: Sides) -> [&'r str; 2] {
    let cell = match columns {
        Sides::Apart(each) => return each.map(|at| records.cell(at)),
        Sides::Together(both) => records.cell(both),
    };
    let lower = cell.to_ascii_lowercase();
    let cut = VERSUS.iter().find_map(|versus| {
        let (at, _) = lower.match_indices(versus).exactly_one().ok()?;
        Some([cell[..at].trim(), cell[at + versus.len()..].trim()])
    });
    cut.unwrap_or([cell, ""])
}

/// Whether a lone cell is a whole match, typed with the wrong separator.
fn holds_a_match(cell: &str, separator: u8) -> bool {
    [',', ';', '\t', char::from(separator)]
        .iter()
        .any(|&other| {
            cell.matches(other).count() >= 2
                && cell.split(other).any(|it| score::plain(it).is_some())
        })
}

fn evidence(
    records: &Records<'_>,
    columns: &Columns,
    teams: [&str; 2],
) -> Result<Evidence, (Option<usize>, ParseErrorKind)> {
    let at = |cell: usize| move |kind| (Some(cell), kind);
    let (score, status) = match columns.goals {
        Sides::Together(both) => match score::both(records.cell(both)).map_err(at(both))? {
            (score, status) if columns.is_away_first => (score.map(score::turned), status),
            reading => reading,
        },
        Sides::Apart([left, right]) => {
            let home = score::one(records.cell(left)).map_err(at(left))?;
            let away = score::one(records.cell(right)).map_err(at(right))?;
            let blank = if home.0.is_none() { left } else { right };
            let score = score::pair(home.0, away.0).map_err(at(blank))?;
            (score, home.1.or(away.1))
        }
    };
    let winner = winner(records.cell(columns.winner));
    let mut evidence = Evidence {
        score,
        status,
        winner,
    };
    if let Some(cell) = columns.status {
        evidence.add_status(records.cell(cell)).map_err(at(cell))?;
    }
    for remark in [columns.winner, columns.remarks].map(|cell| records.cell(cell)) {
        if remark.len() > 2 {
            evidence.add_remark(remark, teams);
        }
    }
    Ok(evidence)
}

/// The outcome that a cell beside the score names.
fn winner(cell: &str) -> Option<Outcome> {
    let known = [
        (Outcome::Home, ["h", "home", "home win"]),
        (Outcome::Draw, ["d", "draw", "drawn"]),
        (Outcome::Away, ["a", "away", "away win"]),
    ];
    let is_named = |names: &[&str]| names.iter().any(|it| cell.eq_ignore_ascii_case(it));
    known.iter().find(|it| is_named(&it.1)).map(|it| it.0)
}

/// Older footballcsv files follow every name with its count of matches so far: `Oakham (12)`.
fn drop_running_counts(rows: &mut [Row]) {
    fn bare(team: &str) -> Option<&str> {
        let (name, count) = team.strip_suffix(')')?.rsplit_once(" (")?;
        count.parse::<u8>().is_ok().then_some(name)
    }
    let teams = || rows.iter().flat_map(|row| &row.teams);
    if teams().all(|team| bare(team).is_some()) && teams().all_unique() {
        for team in rows.iter_mut().flat_map(|row| &mut row.teams) {
            *team = bare(team).unwrap_or(team).into();
        }
    }
}
