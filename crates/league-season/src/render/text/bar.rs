//! A range of places, drawn across the zones.

use std::ops::RangeInclusive;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{FAINT, styled};
use crate::wording::printable;
use crate::{Basis, Zone};

/// The most columns that one place takes.
const WIDEST_PLACE: usize = 3;

/// One column of a bar.
enum Cell {
    /// It stands for these places: part of one, or several where room is short.
    Places(RangeInclusive<usize>),
    /// The edge of a zone, after this place.
    Edge(usize),
}

/// The columns that all the bars of a report share.
pub(super) struct Scale<'a> {
    basis: &'a Basis,
    cells: Vec<Cell>,
}

/// The places after which a zone starts or ends.
fn edges(basis: &Basis) -> Vec<usize> {
    let ends = basis
        .zones
        .iter()
        .flat_map(|it| [it.places().start() - 1, *it.places().end()]);
    ends.filter(|end| (1..basis.teams()).contains(end))
        .sorted()
        .dedup()
        .collect()
}

impl<'a> Scale<'a> {
    /// The room that gives each place a column of its own.
    pub fn full_width(basis: &Basis) -> usize {
        basis.teams() + edges(basis).len()
    }

    pub fn new(basis: &'a Basis, room: usize) -> Self {
        let (teams, mut edges) = (basis.teams(), edges(basis));
        if 2 * edges.len() >= room {
            edges.clear();
        }
        let layout = |columns_a_place: usize, places_a_column: usize| {
            let bands = itertools::chain!([0], edges.iter().copied(), [teams]).tuple_windows();
            let cells = bands.flat_map(|(before, last)| {
                let starts = (before + 1..=last).step_by(places_a_column);
                let runs = starts.map(move |first| first..=last.min(first + places_a_column - 1));
                let runs = runs.flat_map(move |run| itertools::repeat_n(run, columns_a_place));
                runs.map(Cell::Places)
                    .chain((last < teams).then_some(Cell::Edge(last)))
            });
            cells.collect_vec()
        };
        let wide = (1..=WIDEST_PLACE).rev().map(|columns| layout(columns, 1));
        let mut layouts = wide.chain((2..=teams).map(|places| layout(1, places)));
        let cells = layouts
            .find(|cells| cells.len() <= room)
            .unwrap_or_default();
        Self { basis, cells }
    }

    /// The smallest zone that holds `place`.
    fn zone_at(&self, place: usize) -> Option<&Zone> {
        let zones = self
            .basis
            .zones
            .iter()
            .filter(|zone| zone.places().contains(&place));
        zones.min_by_key(|zone| zone.places().count())
    }

    /// Each zone's name, or its initials, over its places.
    pub fn header(&self) -> String {
        let bands = self.cells.split(|cell| matches!(cell, Cell::Edge(_)));
        let mut labels = bands.map(|band| {
            let zone = match band.first() {
                Some(Cell::Places(places)) => self.zone_at(*places.start()),
                _ => None,
            };
            let name = printable(zone.map_or("", Zone::name));
            let initials: String = name
                .split([' ', '-'])
                .filter_map(|it| it.chars().next())
                .collect();
            let initial = name.chars().take(1).collect();
            let mut labels = [name, initials.to_uppercase(), initial].into_iter();
            let label = labels
                .find(|label| label.width() <= band.len())
                .unwrap_or_default();
            let padding = " ".repeat(band.len().saturating_sub(label.width()));
            label + &padding
        });
        labels.join("│")
    }

    /// A bar over `range`, with a dot at `today`.
    pub fn bar(&self, range: RangeInclusive<usize>, today: Option<usize>) -> String {
        let is_today = |cell: &Cell| matches!(cell, Cell::Places(places) if today.is_some_and(|it| places.contains(&it)));
        let at_today = self.cells.iter().positions(is_today).collect_vec();
        let dot = at_today.get(at_today.len().saturating_sub(1) / 2);
        let glyphs = self.cells.iter().enumerate().map(|(at, cell)| match cell {
            Cell::Places(places) if dot == Some(&at) => (self.colour(*places.start()), '●'),
            Cell::Places(places)
                if places.start() <= range.end() && range.start() <= places.end() =>
            {
                (self.colour(*places.start()), '━')
            }
            Cell::Places(_) => (FAINT, '·'),
            Cell::Edge(after) if range.contains(after) && after < range.end() => {
                (Style::new(), '┿')
            }
            Cell::Edge(_) => (FAINT, '│'),
        });
        let runs = glyphs.chunk_by(|(style, _)| *style);
        let runs = runs.into_iter();
        runs.map(|(style, run)| styled(style, run.map(|it| it.1).collect::<String>()))
            .collect()
    }

    fn colour(&self, place: usize) -> Style {
        match self.zone_at(place) {
            Some(zone) if zone.is_title() => AnsiColor::Yellow.on_default(),
            Some(zone) if zone.is_feared(self.basis.teams()) => AnsiColor::Red.on_default(),
            Some(_) => AnsiColor::Green.on_default(),
            None => Style::new(),
        }
    }
}
