//! The overview's tables.

use itertools::Itertools;
use league_bounds::Winner;
use serde::Serialize;

use crate::render::chances::percent;
use crate::render::document::{Bar, Column};
use crate::render::fate::Fates;
use crate::render::phrases::capitalised;
use crate::render::scale::{Colour, Scale};
use crate::report::chances::Chances;
use crate::report::table::{Standing, Table};
use crate::season::Season;

/// How many results make a team's form.
const FORM: usize = 5;

#[derive(Serialize)]
pub(super) struct Section {
    heading: Option<String>,
    columns: Vec<Column>,
    /// A table across groups has none.
    scale: Option<Scale>,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    team: String,
    cells: Vec<String>,
    bar: Bar,
    /// What is proved, in the colour of its zone.
    settled: Option<String>,
    colour: Option<Colour>,
    /// What it still plays for.
    open: Vec<String>,
    /// Its latest real results, the oldest first.
    form: Vec<&'static str>,
    /// For each zone, or none without a forecast.
    chances: Vec<Chance>,
}

#[derive(Serialize)]
struct Chance {
    value: f64,
    text: String,
}

pub(super) fn sections(season: &Season, table: &Table, forecast: Option<&Chances>) -> Vec<Section> {
    let (basis, fates) = (&table.basis, Fates::of(&table.basis));
    let row = |standing: &Standing, cells| {
        let label = fates.label(standing.bounds, &standing.verdicts);
        let mut teams = forecast.iter().flat_map(|forecast| &forecast.teams);
        let own = teams.find(|team| team.name == standing.name);
        let chances = own.iter().flat_map(|team| team.expectation.zones.iter());
        let team = basis.league.team(&standing.name).map(|team| team.index());
        Row {
            team: standing.name.clone(),
            cells,
            bar: standing.bar(),
            settled: label.settled.as_deref().map(capitalised),
            colour: label.colour,
            open: label.open,
            form: team.map(|team| form(season, team)).unwrap_or_default(),
            chances: Vec::from_iter(chances.map(|&value| Chance {
                value,
                text: percent(value),
            })),
        }
    };
    let sections = table.sections().into_iter().map(|section| {
        let (columns, cells) = section.cells(false);
        let rows = section.rows.iter().zip(cells);
        Section {
            rows: rows
                .map(|((_, standing), cells)| row(standing, cells))
                .collect(),
            heading: section.heading,
            columns,
            scale: section.zone.is_none().then_some(section.scale),
        }
    });
    sections.collect()
}

fn form(season: &Season, team: usize) -> Vec<&'static str> {
    let own = season.matches().iter();
    let own = own.filter(|game| game.is_played() && game.involves(team));
    let results = own.filter_map(|game| Some(game.outcome()?.seen_by(game.home == team).winner()));
    let letter = |winner| match winner {
        Winner::Home => "W",
        Winner::Neither => "D",
        Winner::Away => "L",
    };
    results.tail(FORM).map(letter).collect()
}
