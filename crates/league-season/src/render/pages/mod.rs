//! Each report as a [`Document`].

mod history;
mod needs;
mod next;
mod scenario;
mod table;

use itertools::Itertools;
use league_bounds::Doubt;

use super::document::{Band, Document, Scale, Tone};
use super::phrases;
use crate::{Basis, Zone};

/// A page that starts with the competition and how far it has come.
fn begin(basis: &Basis) -> Document {
    Document::new(basis.title.clone(), phrases::progress(basis))
}

/// Ends `page` with its small print.
fn finish(mut page: Document, basis: &Basis, doubts: &[Doubt]) -> Document {
    page.small_print(phrases::footnotes(basis, doubts));
    page
}

/// The places of the table, parted at the edges of its zones.
fn scale(basis: &Basis) -> Scale {
    let holding = |place: usize| {
        let zones = basis.zones.iter();
        zones.filter(move |zone| zone.places().contains(&place))
    };
    let places = (1..=basis.teams()).collect_vec();
    let runs = places.chunk_by(|&one, &next| holding(one).eq(holding(next)));
    let bands = runs.map(|run| {
        let zone = holding(run[0]).min_by_key(|zone| zone.places().count());
        Band {
            places: run[0]..=run[run.len() - 1],
            name: zone.map_or("", Zone::name).to_owned(),
            tone: match zone {
                Some(zone) if zone.is_title() => Tone::First,
                Some(zone) if zone.is_feared(basis.teams()) => Tone::Bad,
                Some(_) => Tone::Good,
                None => Tone::Plain,
            },
        }
    });
    let bands = bands.collect();
    Scale { bands }
}
