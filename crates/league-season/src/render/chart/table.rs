//! The table, with a bar from each team's best place to its worst.

use itertools::Itertools;
use svg::Document;

use super::{Canvas, Font, INK, MARGIN, MUTED, PAPER, RULE, rectangle};
use crate::render::{Doubts, Svg, phrases};
use crate::wording::printable;
use crate::{Standing, Table};

const ROW: f64 = 28.0;
const BAR: f64 = 14.0;
const BAR_COLOUR: &str = "#46607c";
const FIGURE_COLUMN: f64 = 40.0;
const NAME: Font = Font::new(13.5, INK);
const HEADER: Font = Font::new(11.0, MUTED);
const HEADLINE: Font = Font::new(12.0, MUTED).bold();

/// Where the columns are.
struct Layout {
    name_x: f64,
    name_room: f64,
    /// The right edge of each column of figures, with its heading.
    figures: Vec<(f64, &'static str)>,
    plot_x: f64,
    /// The width of one place.
    pitch: f64,
    headline_x: f64,
    headline_room: f64,
}

impl Layout {
    fn of(table: &Table) -> Self {
        let (basis, rows) = (table.basis(), table.standings());
        let names = rows.iter().map(|row| NAME.width(&printable(&row.name)));
        let name_room = names.fold(60.0, f64::max).min(230.0);
        let name_x = MARGIN + 34.0;
        let has_deductions = rows.iter().any(|row| row.deduction != 0);
        let headings = ["P", "GD", "Pts"]
            .into_iter()
            .chain(has_deductions.then_some("Ded"));
        let edges = (1..).map(|column| name_x + name_room + f64::from(column) * FIGURE_COLUMN);
        let figures = edges.zip(headings).collect_vec();
        let plot_x = name_x + name_room + figures.len() as f64 * FIGURE_COLUMN + 40.0;
        let teams = basis.teams() as f64;
        let pitch = (420.0 / teams).clamp(17.0, 60.0);
        let headlines = rows
            .iter()
            .filter_map(|row| phrases::headline(basis, row.bounds));
        let headlines = headlines.map(|(_, text)| HEADLINE.width(&text));
        Self {
            name_x,
            name_room,
            figures,
            plot_x,
            pitch,
            headline_x: plot_x + pitch * teams + 32.0,
            headline_room: headlines.fold(0.0, f64::max).min(250.0),
        }
    }

    /// The left edge of a place.
    fn x(&self, place: usize) -> f64 {
        self.plot_x + (place - 1) as f64 * self.pitch
    }

    fn middle(&self, place: usize) -> f64 {
        self.x(place) + self.pitch / 2.0
    }
}

impl Svg for Table {
    fn svg(&self) -> Document {
        let (basis, layout) = (self.basis(), Layout::of(self));
        let width = (layout.headline_x + layout.headline_room + MARGIN).max(640.0);
        let subject = match basis.remaining() {
            0 => "Where each team finished",
            _ => "Where each team can still finish",
        };
        let mut canvas = Canvas::new(basis, width, subject);
        let (header_y, top) = (canvas.y + 12.0, canvas.y + 24.0);
        let height = ROW * basis.teams() as f64;
        for (zone, first, last) in canvas.bands() {
            let (left, right) = (layout.x(first), layout.x(last + 1));
            canvas.add(canvas.band(zone, [left, canvas.y, right - left, height + 24.0]));
        }
        canvas.text(layout.name_x, header_y, "Team", HEADER);
        for &(x, heading) in &layout.figures {
            canvas.text(x, header_y, heading, HEADER.right());
        }
        let digits = Font::new(if basis.teams() < 100 { 10.0 } else { 8.0 }, MUTED).centred();
        for place in 1..=basis.teams() {
            canvas.text(layout.middle(place), header_y, &place.to_string(), digits);
        }
        canvas.line([MARGIN, top], [width - MARGIN, top], MUTED);
        canvas.y = top;
        for row in self.standings() {
            self.draw_row(&mut canvas, &layout, row);
            canvas.y += ROW;
            canvas.line([MARGIN, canvas.y], [width - MARGIN, canvas.y], RULE);
        }
        let guide = "Each bar runs from a team's best possible final place to its worst. The dot \
                     is its place today.";
        canvas.finish(guide, &self.doubts())
    }
}

impl Table {
    fn draw_row(&self, canvas: &mut Canvas<'_>, layout: &Layout, row: &Standing) {
        let y = canvas.y + ROW / 2.0;
        let (place, sign) =
            phrases::shared_place(row.place, self.standings().iter().map(|it| it.place));
        let figure = Font::new(13.0, MUTED);
        canvas.text(MARGIN + 18.0, y, &place.to_string(), figure.right());
        if !sign.is_empty() {
            canvas.text(MARGIN + 19.0, y, sign, figure);
        }
        canvas.text(
            layout.name_x,
            y,
            &NAME.fit_team(&row.name, layout.name_room, self.basis()),
            NAME,
        );
        let figures = [
            Some((row.played.to_string(), figure)),
            Some((phrases::signed(row.goal_difference), figure)),
            Some((row.points.to_string(), NAME.bold())),
            (row.deduction != 0).then(|| (phrases::signed(-row.deduction), figure)),
        ];
        for (&(x, _), (text, font)) in layout.figures.iter().zip(figures.into_iter().flatten()) {
            canvas.text(x, y, &text.replace('-', "−"), font.right());
        }

        let headline = phrases::headline(self.basis(), row.bounds);
        let colour = headline
            .as_ref()
            .and_then(|(zone, _)| Some(canvas.colour((*zone)?)));
        let (best, worst) = row.bounds.within().into_inner();
        let (left, right) = (
            layout.middle(best) - BAR / 2.0,
            layout.middle(worst) + BAR / 2.0,
        );
        let bar = rectangle(
            [left, y - BAR / 2.0, right - left, BAR],
            colour.unwrap_or(BAR_COLOUR),
        );
        canvas.add(bar.set("rx", BAR / 2.0));
        canvas.dot([layout.middle(row.place), y], 3.2, PAPER);
        let label = |place: usize, doubt| format!("{place}{}", phrases::mark(doubt));
        let end = Font::new(11.0, INK);
        if best != worst {
            canvas.text(
                left - 4.0,
                y,
                &label(best, row.bounds.best().doubt()),
                end.right(),
            );
        }
        canvas.text(
            right + 4.0,
            y,
            &label(worst, row.bounds.worst().doubt()),
            end,
        );
        if let Some((_, text)) = headline {
            let font = colour.map_or(Font::new(12.0, MUTED), |colour| Font { colour, ..HEADLINE });
            canvas.text(
                layout.headline_x,
                y,
                &font.fit(&text, layout.headline_room),
                font,
            );
        }
    }
}
