//! Results grids, with the home teams down the side and the away teams along the top. Teams that
//! meet more than twice have several, side by side or one under another.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use crate::cells::date::WrittenDate;
use crate::cells::score::{self, turned};
use crate::cells::{name, stage};
use crate::error::{ParseError, ParseErrorKind};
use crate::formats::csv::dialect::{self, Rows};
use crate::limits::{GRID_ROWS, MAX_TITLE_ROWS};
use crate::listing::{Format, Listing};
use crate::position::error_at;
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

    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells
            .iter()
            .map(String::as_str)
            .filter(|cell| !cell.is_empty())
    }
}

/// The home team and the away team, by their places down the side.
type Pair = [usize; 2];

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
    let expect = |span, expected| Err(error_at(text, span, ParseErrorKind::Shape(expected)));
    let checked = GRID_ROWS.check(lines.len());
    checked.map_err(|kind| error_at(text, 0..0, kind))?;
    let mut listing = Listing::new(text, Format::Grid);
    let mut records = Records::of_matches(text, &["home", "away", "score", "date", "group"], &[]);
    let mut group = "";
    while let Some(top) = lines.first() {
        let grids = Grid::under(lines);
        let heading = top.filled().next();
        group = heading
            .filter(|it| stage::names_a_group(it))
            .unwrap_or(group);
        let Some(first) = grids.first() else {
            if top.filled().any(score::is_plain) {
                let expected = "a grid, with a row and a column for each team";
                return expect(top.span.clone(), expected);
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
            for [home, away] in matches {
                let (line, cell) = (grid.homes[home].span.clone(), grid.cell([home, away]));
                let span = dialect::cell_span(text, line, separator, grid.columns[away]);
                if score::mentions(cell.split('(').next().unwrap_or(cell)).count() > 1 {
                    let expected = "one score in a cell of a grid; list more meetings one a row";
                    return expect(span, expected);
                }
                let [home, away] = [home, away].map(|team| grid.homes[team].cell(grid.side));
                let (score, date) = match is_day(cell, keeps_scores) {
                    true => ("", cell),
                    false => (cell, ""),
                };
                records.push_record([home, away, score, date, group], span)?;
            }
        }
        lines = &lines[1 + first.homes.len()..];
    }
    mapping::add(&mut listing, &mut records, &[])?;
    Ok(listing)
}

impl<'l> Grid<'l> {
    /// The grids whose top row is the first of `lines`.
    fn under(lines: &'l [Line]) -> Vec<Self> {
        let is_name = |cell: &str| name::has_letter(cell) && !score::is_plain(cell);
        let [top, first, ..] = lines else {
            return Vec::new();
        };
        let side = first.cells.iter().position(|cell| is_name(cell));
        let side = side.unwrap_or(top.cells.len());
        let heads = (side + 1..top.cells.len()).filter(|&at| !top.cell(at).is_empty());
        let heads = heads.collect_vec();
        let names = lines[1..].iter().map(|line| line.cell(side));
        let names = names.take(heads.len()).take_while(|cell| is_name(cell));
        let teams = names.map(name::club_key).collect_vec();
        let key = |&at: &usize| name::club_key(top.cell(at));
        let by_key = heads.iter().copied().into_group_map_by(key);
        // The columns that bear each team's name, up to the first team that has none.
        let by_name = teams.iter().map_while(|it| by_key.get(it)).collect_vec();
        let grid = |columns: Vec<usize>| Self {
            homes: &lines[1..=columns.len()],
            side,
            columns,
        };
        let is_last =
            |size: usize| size == teams.len() || !lines[1 + size].filled().any(score::is_plain);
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
            grids.iter().all(Self::is_sound) && grids.iter().any(Self::is_telling)
        };
        found.find(is_sure).unwrap_or_default()
    }

    /// Whether it has a score, or dashes where each team would meet itself.
    fn is_telling(&self) -> bool {
        self.cells().any(score::is_plain) || self.diagonal().all(is_dash)
    }

    /// Whether no team comes twice or meets itself, and most cells are no names, as they are in a
    /// list of fixtures.
    fn is_sound(&self) -> bool {
        let is_name = |cell: &&str| !cell.contains(char::is_numeric) && score::both(cell).is_err();
        let mut teams = self.homes.iter().map(|line| line.cell(self.side));
        teams.all_unique()
            && !self.diagonal().any(score::is_plain)
            && 2 * self.cells().filter(is_name).count() < self.pairs().count()
    }

    /// The cells between two different teams.
    fn cells(&self) -> impl Iterator<Item = &str> {
        self.pairs().map(|pair| self.cell(pair))
    }

    fn diagonal(&self) -> impl Iterator<Item = &str> {
        (0..self.homes.len()).map(|team| self.cell([team; 2]))
    }

    fn pairs(&self) -> impl Iterator<Item = Pair> + use<> {
        let size = self.homes.len();
        let all = iproduct!(0..size, 0..size).map(Pair::from);
        all.filter(|[home, away]| home != away)
    }

    fn cell(&self, [home, away]: Pair) -> &'l str {
        match self.homes[home].cell(self.columns[away]) {
            // Wikipedia's link to an article on a match still to play.
            "a" => "",
            cell => cell,
        }
    }

    /// Whether it still has a score that a spreadsheet would have turned into a date.
    fn keeps_scores(&self) -> bool {
        let mut scores = self.cells().filter_map(score::plain);
        scores.any(|score| !score.contains(&0))
    }

    /// The cells that stand for a match. Where teams meet once, that is half of them.
    fn matches(&self) -> Vec<Pair> {
        let (upper, lower): (Vec<_>, Vec<_>) = self.pairs().partition(|[home, away]| home < away);
        let score = |pair| score::plain(self.cell(pair));
        // A cross table gives each result twice, once from either team's side.
        let mirrors = |&pair: &Pair| score(pair) == score(turned(pair)).map(turned);
        let has_score = upper.iter().any(|&pair| score(pair).is_some());
        let is_in = |pair: &Pair| !is_dash(self.cell(*pair));
        let is_filled = |pair: &&Pair| !self.cell(**pair).is_empty();
        let filled = |half: &[Pair]| half.iter().filter(is_filled).count();
        // Fewer results could lie in one half by chance.
        let enough = (upper.len() / 2).clamp(6, 15);
        match (filled(&upper), filled(&lower)) {
            _ if upper.len() > 1 && has_score && upper.iter().all(mirrors) => upper,
            _ if upper.iter().all(|it| is_in(it) != is_in(&turned(*it))) => {
                self.pairs().filter(is_in).collect()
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
        && !cells().all(score::is_plain)
        && !name::words(head).iter().any(is_remarks)
}

/// Whether `cell` is the day of a match to come, and not what a spreadsheet made of a score.
fn is_day(cell: &str, keeps_scores: bool) -> bool {
    let dates = [cell.to_owned(), format!("{cell} 2000")].map(|text| WrittenDate::read(&text));
    let date = dates.into_iter().find(|date| date.is_a_date());
    match date.filter(|_| cell.parse::<f64>().is_err() && !score::is_plain(cell)) {
        Some(WrittenDate::Known(date)) if date.day() > 12 => true,
        // `02-Jan` is how a spreadsheet shows 2-1.
        Some(_) => keeps_scores && cell.matches('-').count() != 1,
        None => false,
    }
}

fn is_dash(cell: &str) -> bool {
    !cell.is_empty() && cell.chars().all(|letter| "-–—xX".contains(letter))
}
