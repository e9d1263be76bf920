//! The forecast, with each place shaded by its chance.

use itertools::{Itertools, chain, izip};
use league_bounds::Ordinal;
use svg::Document;
use svg::node::element::Title;

use super::canvas::{Canvas, Font, INK, MARGIN, MUTED, PAPER, Svg, WIDTH, rectangle};
use crate::render::chances::{self, percent};
use crate::render::phrases;
use crate::render::scale::Scale;
use crate::report::chances::{Chances, TeamChances};

const ROW: f64 = 18.0;
const NAME: Font = Font::new(12.0, INK);
const SMALL: Font = Font::new(10.0, MUTED);
const SHADE: &str = "#173a63";
const PLOT_LEFT: f64 = 138.0;
/// The narrowest cell that holds two digits.
const LABELLED: f64 = 13.0;
/// The shade of a place that is not ruled out, however unlikely it is.
const FAINTEST: f64 = 0.07;

impl Svg for Chances {
    fn svg(&self) -> Document {
        let basis = &self.basis;
        let mut canvas = Canvas::new(basis, "The chance of each final place");
        canvas.zone_key();
        for rows in self.teams.chunk_by(|one, next| one.group == next.group) {
            let group = rows[0].group.as_deref();
            let scale = Scale::of(basis, group);
            let cell = (WIDTH - MARGIN - PLOT_LEFT) / scale.places as f64;
            if let Some(name) = phrases::group(basis, group) {
                let name = NAME.bold().fit(&name, PLOT_LEFT - MARGIN);
                canvas.text(MARGIN, canvas.y + ROW / 2.0, &name, NAME.bold());
            }
            draw_places(&mut canvas, &scale, cell);
            for row in rows {
                let name = NAME.fit_team(&row.name, PLOT_LEFT - MARGIN - 2.0, basis);
                canvas.text(MARGIN, canvas.y + ROW / 2.0, &name, NAME);
                draw_chances(&mut canvas, row, cell);
            }
            canvas.y += 10.0;
        }
        let guide = format!(
            "Percentages of {}. A darker place is likelier, and a blank one is ruled out.",
            chances::runs(self)
        );
        let mut notes = chain!(chances::caveats(self), [guide]);
        canvas.finish(&notes.join(" "), &[])
    }
}

fn left_of(place: usize, cell: f64) -> f64 {
    PLOT_LEFT + cell * (place - 1) as f64
}

/// The numbers of the places, on the colours of their zones.
fn draw_places(canvas: &mut Canvas<'_>, scale: &Scale, cell: f64) {
    for (band, colour) in scale.zones() {
        let width = cell * band.places.clone().count() as f64;
        let left = left_of(*band.places.start(), cell);
        let area = [left, canvas.y, width, ROW - 2.0];
        canvas.add(rectangle(area, colour).set("fill-opacity", 1.4 * band.tint));
    }
    for place in (1..=scale.places).step_by((LABELLED / cell).ceil() as usize) {
        let [x, y] = [left_of(place, cell) + cell / 2.0, canvas.y + ROW / 2.0];
        canvas.text(x, y - 1.0, &place.to_string(), SMALL.centred());
    }
    canvas.y += ROW;
}

fn draw_chances(canvas: &mut Canvas<'_>, row: &TeamChances, cell: f64) {
    for (place, &chance) in izip!(1.., &row.places).filter(|&(_, &chance)| chance > 0.0) {
        let left = left_of(place, cell);
        let shade = FAINTEST + (1.0 - FAINTEST) * chance.powf(0.6);
        let area = rectangle([left, canvas.y, 0.94 * cell, ROW - 1.0], SHADE);
        let title = Title::new(format!("{}: {}", Ordinal(place), percent(chance)));
        canvas.add(area.set("fill-opacity", format!("{shade:.2}")).add(title));
        if cell >= LABELLED && chance >= 0.095 {
            let figure = match (100.0 * chance).round() {
                100.0 if chance == 1.0 => "✓".to_owned(),
                figure => figure.min(99.0).to_string(),
            };
            let font = Font::new(SMALL.size, if shade > 0.55 { PAPER } else { INK });
            let y = canvas.y + ROW / 2.0 - 0.5;
            canvas.text(left + 0.47 * cell, y, &figure, font.centred());
        }
    }
    canvas.y += ROW;
}
