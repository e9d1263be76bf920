//! Results grids, with the home teams down the side and the away teams along the top. Teams that
//! meet more than twice have several, side by side or one under another.

use std::ops::Range;

use contest_text::Position;
use itertools::Itertools;

use crate::cells::date::WrittenDate;
use crate::cells::{name, score, stage};
use crate::error::{ParseError, ParseErrorKind};
use crate::formats::csv::dialect::{self, Rows};
use crate::limits::{GRID_ROWS, MAX_TITLE_ROWS};
use crate::listing::{Format, Listing};
use crate::rows::mapping;
use crate::rows::records::Records;

struct Line {
    span: Range<usize>,
    cells: Vec<String>,
}

impl Line {
    fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", String::as_str)
    }

    fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }
}

struct Grid<'l> {
    homes: &'l [Line],
    /// The column of the home teams' names.
    side: usize,
    /// Each team's column as the away team.
    columns: Vec<usize>,
}

/// Reads `text` if it starts with a grid.
pub(crate) fn read(text: &str) -> Option<Result<Listing<'_>, ParseError>> {
    dialect::separators(text).find_map(|separator| {
        let (mut rows, mut lines) = (Rows::new(text, separator), Vec::new());
        while lines.len() <= GRID_ROWS.most() && rows.advance() {
            let (span, cells) = (rows.span.clone(), rows.cells().map(str::to_owned).collect());
            lines.push(Line { span, cells });
        }
        let mut tops = 0..lines.len().min(MAX_TITLE_ROWS);
        let has_grid = tops.any(|top| !Grid::under(&lines[top..]).is_empty());
        has_grid.then(|| read_all(text, separator, &lines))
    })
}

fn read_all<'a>(
    text: &'a str,
    separator: u8,
    mut lines: &[Line],
) -> Result<Listing<'a>, ParseError> {
    let refuse = |span, kind| ParseError::new(kind, Position::from_span(text, span));
    let expect = |span, expected| Err(refuse(span, ParseErrorKind::Shape(expected)));
    GRID_ROWS
        .check(lines.len())
        .map_err(|limit| refuse(0..0, limit.into()))?;
    let mut listing = Listing::new(text, Format::Grid);
    let mut records = Records::of_matches(["home", "away", "score", "date", "group"], &[]);
    let mut group = "";
    while let Some(top) = lines.first() {
        let grids = Grid::under(lines);
        let heading = top
            .filled()
            .next()
            .filter(|cell| stage::names_a_group(cell));
        group = heading.map_or(group, String::as_str);
        let Some(first) = grids.first() else {
            if top.cells.iter().any(|cell| is_score(cell)) {
                return expect(
                    top.span.clone(),
                    "a grid, with a row and a column for each team",
                );
            }
            listing.skip(top.span.start)?;
            lines = &lines[1..];
            continue;
        };
        let corner = name::squash(top.cell(first.side));
        if corner.starts_with("away") && corner.contains("home") {
            return expect(top.span.clone(), "the home teams down the side of a grid");
        }
        for grid in &grids {
            let (keeps_scores, matches) = (grid.keeps_scores(), grid.matches());
            listing.is_whole |= matches.len() < grid.pairs().count();
            for (home, away) in matches {
                let (line, cell) = (grid.homes[home].span.clone(), grid.cell(home, away));
                let span = dialect::cell_span(text, line, separator, grid.columns[away]);
                if score::mentions(cell.split('(').next().unwrap_or(cell)).count() > 1 {
                    return expect(
                        span,
                        "one score in a cell of a grid; list more meetings one a row",
                    );
                }
                let [home, away] = [home, away].map(|team| grid.homes[team].cell(grid.side));
                let (score, date) = if is_day(cell, keeps_scores) {
                    ("", cell)
                } else {
                    (cell, "")
                };
                let pushed = records.push_record([home, away, score, date, group], span.clone());
                pushed.map_err(|(_, kind)| refuse(span, kind))?;
            }
        }
        lines = &lines[1 + first.homes.len()..];
    }
    mapping::add(&mut listing, &records, &[], |_| 0..0)?;
    Ok(listing)
}

impl<'l> Grid<'l> {
    /// The grids whose top row is the first of `lines`.
    fn under(lines: &'l [Line]) -> Vec<Self> {
        let is_name = |cell: &str| cell.contains(char::is_alphabetic) && !is_score(cell);
        let [top, first, ..] = lines else {
            return Vec::new();
        };
        let side = first
            .cells
            .iter()
            .position(|cell| is_name(cell))
            .unwrap_or(top.cells.len());
        let heads = (side + 1..top.cells.len())
            .filter(|&at| !top.cell(at).is_empty())
            .collect_vec();
        let named = lines[1..]
            .iter()
            .take(heads.len())
            .take_while(|line| is_name(line.cell(side)));
        let teams = named
            .map(|line| name::club_key(line.cell(side)))
            .collect_vec();
        let by_key = heads
            .iter()
            .copied()
            .into_group_map_by(|&at| name::club_key(top.cell(at)));
        let by_name = teams
            .iter()
            .map_while(|team| by_key.get(team))
            .collect_vec();
        let grid = |columns: Vec<usize>| Self {
            homes: &lines[1..=columns.len()],
            side,
            columns,
        };
        let is_last = |size: usize| {
            size == teams.len() || !lines[1 + size].cells.iter().any(|cell| is_score(cell))
        };
        let is_whole = by_name.len() == teams.len()
            || by_name.len() < heads.len().min(teams.len())
                && lines[1 + by_name.len()].filled().count() == 1;
        if by_name.len() >= 2 && is_whole {
            let columns = |nth: usize| by_name.iter().map(|same| same.get(nth).copied()).collect();
            let grids = (0..).map_while(columns).map(grid).collect_vec();
            return grids.into_iter().filter(Self::is_sound).collect();
        }
        // Short names or numbers along the top must be in the order of the side.
        let sizes = (3..=teams.len()).rev().filter(|&size| is_last(size));
        let mut found = sizes.take(3).map(|size| {
            let is_of_grid = |&at: &usize| holds_matches(top.cell(at), &lines[1..=size], at);
            let heads = heads.iter().copied().filter(is_of_grid).collect_vec();
            let is_in_place = |(team, own): (usize, &&Vec<usize>)| heads.get(team) == own.first();
            let fits = heads.len() % size == 0 && by_name.iter().enumerate().all(is_in_place);
            let blocks = heads.chunks(size).filter(|_| fits);
            blocks.map(|columns| grid(columns.to_vec())).collect_vec()
        });
        let is_sure = |grids: &Vec<Self>| {
            let is_marked =
                |grid: &Self| (0..grid.homes.len()).all(|team| is_dash(grid.cell(team, team)));
            let has_score = |grid: &Self| {
                grid.pairs()
                    .any(|(home, away)| is_score(grid.cell(home, away)))
            };
            grids.iter().all(Self::is_sound)
                && grids.iter().any(|grid| has_score(grid) || is_marked(grid))
        };
        found.find(is_sure).unwrap_or_default()
    }

    /// Whether no team comes twice or meets itself, and most cells are no names, as they are in a
    /// list of fixtures.
    fn is_sound(&self) -> bool {
        let is_name = |cell: &str| !cell.contains(char::is_numeric) && score::both(cell).is_err();
        let names = self
            .pairs()
            .filter(|&(home, away)| is_name(self.cell(home, away)));
        self.homes
            .iter()
            .map(|line| line.cell(self.side))
            .all_unique()
            && !(0..self.homes.len()).any(|team| is_score(self.cell(team, team)))
            && 2 * names.count() < self.pairs().count()
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let teams = 0..self.homes.len();
        teams
            .clone()
            .cartesian_product(teams)
            .filter(|(home, away)| home != away)
    }

    fn cell(&self, home: usize, away: usize) -> &'l str {
        match self.homes[home].cell(self.columns[away]) {
            // Wikipedia's link to an article on a match still to play.
            "a" => "",
            cell => cell,
        }
    }

    /// Whether it still has a score that a spreadsheet would have turned into a date.
    fn keeps_scores(&self) -> bool {
        let mut scores = self
            .pairs()
            .filter_map(|(home, away)| score::plain(self.cell(home, away)));
        scores.any(|score| !score.contains(&0))
    }

    /// The cells that stand for a match. Where teams meet once, that is half of them.
    fn matches(&self) -> Vec<(usize, usize)> {
        let score = |home, away| score::plain(self.cell(home, away));
        let (upper, lower): (Vec<_>, Vec<_>) = self.pairs().partition(|(home, away)| home < away);
        let filled = |half: &[(usize, usize)]| {
            half.iter()
                .filter(|&&(home, away)| !self.cell(home, away).is_empty())
                .count()
        };
        // A cross table gives each result twice, once from either team's side.
        let is_mirrored = upper.len() > 1
            && upper
                .iter()
                .any(|&(home, away)| score(home, away).is_some())
            && upper
                .iter()
                .all(|&(home, away)| score(home, away) == score(away, home).map(score::turned));
        let is_out = |home, away| is_dash(self.cell(home, away));
        // Fewer results could lie in one half by chance.
        let enough = (upper.len() / 2).clamp(6, 15);
        match (filled(&upper), filled(&lower)) {
            _ if is_mirrored => upper,
            _ if upper
                .iter()
                .all(|&(home, away)| is_out(home, away) != is_out(away, home)) =>
            {
                self.pairs()
                    .filter(|&(home, away)| !is_out(home, away))
                    .collect()
            }
            (count, 0) if count >= enough => upper,
            (0, count) if count >= enough => lower,
            _ => self.pairs().collect(),
        }
    }
}

/// Whether the column `at` under `head` is a grid's, and not one of a table beside it.
fn holds_matches(head: &str, lines: &[Line], at: usize) -> bool {
    let cells = || lines.iter().map(|line| line.cell(at));
    let fitting =
        cells().filter(|cell| score::both(cell).is_ok() || is_day(cell, true) || *cell == "a");
    let is_remarks =
        |word: &String| name::is_listed(word, "qualification promotion relegation notes form");
    2 * fitting.count() > lines.len()
        && !cells().all(is_score)
        && !name::words(head).iter().any(is_remarks)
}

/// Whether `cell` is the day of a match to come, and not what a spreadsheet made of a score.
fn is_day(cell: &str, keeps_scores: bool) -> bool {
    let dates = [cell.to_owned(), format!("{cell} 2000")].map(|text| WrittenDate::read(&text));
    let (date, is_number) = (
        dates.into_iter().find(|date| date.is_a_date()),
        cell.parse::<f64>().is_ok(),
    );
    match date.filter(|_| !is_number && !is_score(cell)) {
        Some(WrittenDate::Known(date)) if date.day() > 12 => true,
        // `02-Jan` is how a spreadsheet shows 2-1.
        Some(_) => keeps_scores && cell.matches('-').count() != 1,
        None => false,
    }
}

fn is_score(cell: &str) -> bool {
    score::plain(cell).is_some()
}

fn is_dash(cell: &str) -> bool {
    !cell.is_empty() && cell.chars().all(|letter| "-–—xX".contains(letter))
}
