//! "How many points do we need?"

use league_bounds::Ordinal;

use crate::render::document::{Column, Document, Grid, Row};
use crate::render::{Doubts, Page, phrases};
use crate::wording::{count, printable};
use crate::{NeedsReport, Outlook, Target, TeamNeeds};

const COLUMNS: [Column; 6] = [
    Column::names("Team"),
    Column::figures("Pts"),
    Column::figures("Left").minor(),
    Column::figures("Possible"),
    Column::figures("Certain"),
    Column::words(""),
];

impl Page for NeedsReport {
    fn page(&self) -> Document {
        let mut page = super::begin(self.basis());
        for target in self.targets() {
            page.heading(heading(target));
            page.grid(totals(target));
            page.list(
                target
                    .teams
                    .iter()
                    .filter_map(|row| advice(row, Ordinal(target.place))),
            );
        }
        page.small_print(["Possible: the least final total that can be enough. Certain: the least that always is.".to_owned()]);
        super::finish(page, self.basis(), &self.doubts())
    }
}

fn heading(target: &Target) -> String {
    let aim = match target.place {
        1 => "finish 1st".to_owned(),
        place => format!("finish {} or higher", Ordinal(place)),
    };
    match &target.zone {
        Some(zone) if zone.places().contains(&target.place) => {
            format!("{}: to {aim}", printable(zone.name()))
        }
        Some(zone) => format!("Clear of {}: to {aim}", printable(zone.name())),
        None => format!("To {aim}"),
    }
}

fn totals(target: &Target) -> Grid {
    let total = |total: Option<i64>| total.map_or("none".to_owned(), |it| it.to_string());
    let rows = target.teams.iter().map(|row| {
        let (possible, certain) = (row.totals.possible(), row.totals.certain());
        Row::new([
            printable(&row.name),
            row.points.to_string(),
            row.remaining.to_string(),
            phrases::marked(possible, possible.low(), total),
            phrases::marked(certain, certain.high(), total),
            phrases::outlook_key(row.outlook).to_owned(),
        ])
    });
    Grid::new(&COLUMNS, rows)
}

/// What a team that is still in the race must do.
fn advice(row: &TeamNeeds, place: Ordinal) -> Option<String> {
    let (name, matches) = (printable(&row.name), count(row.remaining, "match"));
    let (possible, certain) = (row.totals.possible(), row.totals.certain());
    match row.outlook {
        Outlook::OwnHands => {
            let more = certain.high()? - row.points;
            let (points, verb) = (
                count(more, "more point"),
                if more == 1 { "makes" } else { "make" },
            );
            let hedge = certain.doubt().map_or("", |_| "; fewer may do");
            Some(format!(
                "{name}: {points} from {matches} {verb} {place} certain{hedge}."
            ))
        }
        Outlook::NeedsHelp => Some(match possible.low()? - row.points {
            ..=0 if row.remaining == 0 => format!("{name} needs help, with no match left."),
            ..=0 => format!("{name} needs help, whatever it takes from {matches}."),
            more => format!(
                "{name} needs help, and at least {} from {matches}.",
                count(more, "more point")
            ),
        }),
        _ => None,
    }
}
