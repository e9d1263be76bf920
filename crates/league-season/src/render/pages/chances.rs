//! The forecast: each team's chances, and what the coming matches do to one team's.

use std::cmp::Reverse;

use itertools::{Itertools, chain};
use league_bounds::Winner;

use super::frame::{self, Page};
use crate::render::chart::canvas::Svg;
use crate::render::document::{Column, Document, Grid, Row};
use crate::render::phrases;
use crate::render::results::predicate;
use crate::render::vocabulary::{Vocabulary, points_heading};
use crate::render::{chances, chances::percent};
use crate::report::basis::Basis;
use crate::report::chances::{Chances, Expectation, Focus};
use crate::report::clause::{opponent, seen_by};
use crate::wording::printable;

/// The room for the zones' names, as headings.
const HEADINGS_WIDTH: usize = 48;
const MOST_OTHERS: usize = 5;

impl Page for Chances {
    fn page(&self) -> Document {
        let (basis, mut page) = (&self.basis, frame::begin(&self.basis));
        page.caveats(chances::caveats(self));
        let (zones, key) = zone_columns(basis);
        let figures = [
            Column::figures(points_heading(basis)).minor(),
            Column::figures("Expected"),
        ];
        let columns = chain!([Column::names("Team")], figures, zones.clone()).collect_vec();
        let subject = self.focus.as_ref().map(|focus| &focus.team);
        for rows in self.teams.chunk_by(|one, next| one.group == next.group) {
            if subject.is_some_and(|team| team.group != rows[0].group) {
                continue;
            }
            page.group_heading(phrases::group(basis, rows[0].group.as_deref()));
            let rows = rows.iter().map(|row| {
                let start = [basis.short(&row.name), phrases::total(basis, row.points)];
                let is_subject = subject.is_some_and(|team| team.name == row.name);
                with_expectation(basis, start, &row.expectation).highlighted_if(is_subject)
            });
            page.grid(Grid::new(columns.clone(), rows));
        }
        if let Some(focus) = &self.focus {
            next_match(&mut page, basis, focus, zones);
            other_matches(&mut page, self, focus);
        }
        page.small_print(chain!(key, chances::method(self)));
        frame::finish(page, basis, &[])
    }

    fn figure(&self) -> Option<svg::Document> {
        Some(self.svg())
    }
}

/// A column for each zone, and a key to any whose places have to stand for its name.
fn zone_columns(basis: &Basis) -> (Vec<Column>, Option<String>) {
    let names = basis
        .zones
        .iter()
        .map(|zone| phrases::zone_name(basis, zone));
    let (mut headings, mut key) = (names.collect_vec(), Vec::new());
    let width = |heading: &String| heading.chars().count().max(">99.9%".len()) + 2;
    for at in (0..headings.len()).sorted_by_key(|&at| Reverse(width(&headings[at]))) {
        if headings.iter().map(width).sum::<usize>() > HEADINGS_WIDTH {
            let (first, last) = basis.zones[at].places().into_inner();
            let extra = if basis.zones[at].extra() > 0 { "+" } else { "" };
            let places = format!("{}{extra}", [first, last].iter().dedup().join("-"));
            key.push(format!("{places}: {}.", headings[at]));
            headings[at] = places;
        }
    }
    let columns = headings
        .iter()
        .map(|heading| Column::figures(printable(heading)));
    (columns.collect(), (!key.is_empty()).then(|| key.join(" ")))
}

fn with_expectation(basis: &Basis, start: [String; 2], expectation: &Expectation) -> Row {
    let points = expectation.expected_points / basis.points_per_unit() as f64;
    let zones = expectation.zones.iter().copied().map(percent);
    Row::new(chain!(start, [format!("{points:.1}")], zones))
}

fn next_match(page: &mut Document, basis: &Basis, focus: &Focus, zones: Vec<Column>) {
    let name = basis.short_name(focus.team.index);
    let Some(next) = &focus.next else {
        return page.paragraph(format!("No next match is listed for {name}."));
    };
    let opponent = basis.short_name(opponent(focus.team.index, next.fixture.sides));
    let game = format!("{name} against {opponent}");
    page.heading(chain!([game], next.fixture.date.map(phrases::day)).join(", "));
    let rows = next.results.iter().map(|result| {
        let own = seen_by(focus.team.index, next.fixture.sides, result.outcomes);
        let deed = phrases::capitalised(&predicate(basis, own));
        with_expectation(basis, [deed, percent(result.chance)], &result.expectation)
    });
    let first = [
        Column::words("If they"),
        Column::figures("Chance"),
        Column::figures("Expected").minor(),
    ];
    page.grid(Grid::new(chain!(first, zones), rows));
}

fn other_matches(page: &mut Document, report: &Chances, focus: &Focus) {
    let (basis, zone) = (&report.basis, focus.zone);
    let moving = &focus.others[..focus.moving.min(MOST_OTHERS)];
    if moving.is_empty() {
        return;
    }
    let rows = moving.iter().map(|game| {
        let chances = [Winner::Home, Winner::Neither, Winner::Away].map(|winner| {
            let outcomes = basis.won_by(winner);
            let result = game
                .results
                .iter()
                .find(|result| result.outcomes == outcomes);
            result.map_or(String::new(), |result| {
                percent(result.expectation.aims[zone])
            })
        });
        let teams = game.fixture.sides.map(|team| basis.short_name(team));
        Row::new(chain!([teams.join(" v ")], chances))
    });
    let (name, zone) = (basis.short_name(focus.team.index), &basis.zones[zone]);
    let aim = match phrases::zone_name(basis, zone) {
        name if zone.aim() != zone.foot() => format!("Clear of {name}"),
        name if zone.top().place() > 0 => format!("{name} or better"),
        name => name,
    };
    page.heading(format!("{aim}: the chance for {name} after other results"));
    let draw = phrases::capitalised(Vocabulary::of(basis).draw);
    let results = ["Home win".to_owned(), draw, "Away win".to_owned()].map(Column::figures);
    page.grid(Grid::new(chain!([Column::words("")], results), rows));
}
