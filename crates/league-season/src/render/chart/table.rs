//! The table, with a bar from each team's best place to its worst.

use itertools::{Itertools, chain, izip};
use svg::Document;

use super::canvas::{Canvas, Font, INK, MARGIN, MUTED, PAPER, RULE, Svg, WIDTH, rectangle};
use crate::render::fate::Fates;
use crate::render::phrases;
use crate::render::scale::Scale;
use crate::render::standings::Section;
use crate::render::vocabulary::{Vocabulary, points_heading};
use crate::report::table::{Standing, Table};
use crate::report::verdict::Doubts;

const ROW: f64 = 36.0;
const HEADER_ROW: f64 = 22.0;
const BAR: f64 = 10.0;
const BAR_COLOUR: &str = "#46607c";
const NAME: Font = Font::new(13.0, INK);
const SMALL: Font = Font::new(11.0, MUTED);
const NAME_LEFT: f64 = MARGIN + 24.0;
/// The right edges of the matches played, the goal difference and the points.
const FIGURES: [f64; 3] = [192.0, 224.0, 250.0];
const PLOT_LEFT: f64 = 260.0;

impl Svg for Table {
    fn svg(&self) -> Document {
        let (basis, fates) = (&self.basis, Fates::of(&self.basis));
        let subject = match (basis.remaining(), basis.league.split()) {
            (0, None) => "Where each team finished",
            _ => "Where each team can still finish",
        };
        let mut canvas = Canvas::new(basis, subject);
        canvas.zone_key();
        for section in self.sections() {
            self.draw_header(&mut canvas, &section);
            for (place, row) in &section.rows {
                self.draw_figures(&mut canvas, place, row);
                draw_range(&mut canvas, &section.scale, row, &fates);
                canvas.y += ROW;
                canvas.line([MARGIN, canvas.y], [WIDTH - MARGIN, canvas.y], RULE);
            }
            canvas.y += 10.0;
        }
        for news in (0..basis.zones.len()).filter_map(|zone| self.clinched_without_playing(zone)) {
            canvas.paragraph(&news, Font::new(12.0, INK));
        }
        let bars =
            "A bar runs from a team's best final place to its worst. The dot is its place today.";
        let partings = self.partings().into_iter();
        let partings =
            partings.map(|entry| format!("{}: {}.", entry.label, entry.names.join(", ")));
        let guide = chain!([bars.to_owned()], partings, self.partial_goals_key()).join(" ");
        canvas.finish(&guide, &self.doubts())
    }
}

/// The left edge of a place.
fn left_of(place: usize, scale: &Scale) -> f64 {
    PLOT_LEFT + (WIDTH - MARGIN - PLOT_LEFT) * (place - 1) as f64 / scale.places as f64
}

impl Table {
    /// The headings over one table's rows, and the zones behind them.
    fn draw_header(&self, canvas: &mut Canvas<'_>, section: &Section<'_>) {
        let Section { scale, rows, .. } = section;
        if let Some(heading) = &section.heading {
            canvas.paragraph(heading, NAME.bold());
            canvas.y -= 6.0;
        }
        let (top, y) = (canvas.y + HEADER_ROW, canvas.y + HEADER_ROW / 2.0);
        for (band, colour) in scale.zones() {
            let (first, last) = band.places.clone().into_inner();
            let (left, right) = (left_of(first, scale), left_of(last + 1, scale));
            let area = rectangle([left, top, right - left, ROW * rows.len() as f64], colour);
            canvas.add(area.set("fill-opacity", band.tint));
        }
        let [played, .., difference] = Vocabulary::of(&self.basis).headings;
        for (x, heading) in izip!(FIGURES, [played, difference, points_heading(&self.basis)]) {
            canvas.text(x, y, heading, SMALL.right());
        }
        let last = phrases::places(scale.places, scale.places);
        canvas.text(PLOT_LEFT, y, "1st", SMALL);
        canvas.text(WIDTH - MARGIN, y, &last, SMALL.right());
        canvas.line([MARGIN, top], [WIDTH - MARGIN, top], MUTED);
        canvas.y = top;
    }

    fn draw_figures(&self, canvas: &mut Canvas<'_>, place: &str, row: &Standing) {
        let (y, figure) = (canvas.y + 12.0, Font::new(12.0, MUTED));
        canvas.text(MARGIN, y, place, figure);
        let name = NAME.fit_team(&row.name, FIGURES[0] - NAME_LEFT - 18.0, &self.basis);
        canvas.text(NAME_LEFT, y, &name, NAME);
        let [.., difference] = row.goal_cells();
        let played = self.basis.knows_played().then(|| row.played.to_string());
        let cells = [
            played.unwrap_or_default(),
            difference,
            phrases::total(&self.basis, row.points),
        ];
        for (x, cell, font) in izip!(FIGURES, cells, [figure, figure, NAME.bold()]) {
            canvas.text(x, y, &cell.replace('-', "–"), font.right());
        }
    }
}

/// The bar with its places under it, and under the team's name what it plays for.
fn draw_range(canvas: &mut Canvas<'_>, scale: &Scale, row: &Standing, fates: &Fates) {
    let label = fates.label(row.bounds, &row.verdicts);
    let (y, colour) = (canvas.y + 12.0, label.colour.map(|colour| colour.0));
    let middle = |place| left_of(place, scale).midpoint(left_of(place + 1, scale));
    let (best, worst) = row.bounds.within().into_inner();
    let (left, right) = (middle(best) - BAR / 2.0, middle(worst) + BAR / 2.0);
    let area = [left, y - BAR / 2.0, right - left, BAR];
    canvas.add(rectangle(area, colour.unwrap_or(BAR_COLOUR)).set("rx", BAR / 2.0));
    canvas.dot([middle(row.place), y], 2.0, PAPER);
    let (range, font) = (phrases::range(row.bounds), Font::new(11.0, INK).centred());
    let x = left
        .midpoint(right)
        .min(WIDTH - MARGIN - font.width(&range) / 2.0);
    canvas.text(x, y + 14.0, &range.replace('-', "–"), font);
    let at_split = row
        .at_split
        .map(|bounds| format!("{} at the split", phrases::range(bounds)));
    let words = phrases::capitalised(&chain!(at_split, label.settled, label.open).join(", "));
    let font = Font::new(11.0, colour.unwrap_or(MUTED));
    let words = font.fit(&words, PLOT_LEFT - NAME_LEFT + 20.0);
    canvas.text(NAME_LEFT, y + 14.0, &words, font);
}
