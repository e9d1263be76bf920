//! What the charts share: colours, type, the heading and the small print.

use league_bounds::Doubt;
use svg::node::element::{Circle, Line, Rectangle, Text, Title};
use svg::{Document, Node};
use unicode_width::UnicodeWidthStr;

use crate::render::fit::isolated;
use crate::render::{fit, phrases, scale, small_print};
use crate::report::basis::Basis;
use crate::wording::printable;

/// Narrow, so that a chart can be read on a phone. Where there is room it is shown larger.
pub(super) const WIDTH: f64 = 420.0;
const ZOOM: f64 = 1.4;
pub(super) const MARGIN: f64 = 12.0;
pub(super) const INK: &str = "#1c2733";
pub(super) const MUTED: &str = "#5d6b7a";
pub(super) const RULE: &str = "#e2e7ec";
pub(super) const RANGE: &str = "#c5cad1";
pub(super) const PAPER: &str = "#ffffff";

pub(crate) trait Svg {
    fn svg(&self) -> Document;
}

/// How a piece of text is set.
#[derive(Clone, Copy)]
pub(super) struct Font {
    pub size: f64,
    pub colour: &'static str,
    pub is_bold: bool,
    pub anchor: &'static str,
}

impl Font {
    pub const fn new(size: f64, colour: &'static str) -> Self {
        Self {
            size,
            colour,
            is_bold: false,
            anchor: "start",
        }
    }

    pub const fn bold(mut self) -> Self {
        self.is_bold = true;
        self
    }

    pub const fn centred(mut self) -> Self {
        self.anchor = "middle";
        self
    }

    pub const fn right(mut self) -> Self {
        self.anchor = "end";
        self
    }

    /// The viewer picks the typeface, so this allows for a wide one.
    pub fn width(self, text: &str) -> f64 {
        let capitals = text
            .chars()
            .filter(|letter| letter.is_uppercase() || !letter.is_ascii())
            .count();
        let widest = text.matches(['M', 'W', 'm', 'w']).count();
        let ems = 0.52 * text.width() as f64 + 0.16 * capitals as f64 + 0.2 * widest as f64;
        ems * self.size * if self.is_bold { 1.17 } else { 1.0 }
    }

    /// `text`, cut to take at most `room`.
    pub fn fit(self, text: &str, room: f64) -> String {
        let text = printable(text);
        fit::cut(&text, self.columns(&text, room), 0)
    }

    /// A team's name, shortened to take at most `room` and to differ from the others.
    pub fn fit_team(self, name: &str, room: f64, basis: &Basis) -> String {
        let name = printable(&basis.short(name));
        let others = (0..basis.teams()).map(|team| basis.short_name(team));
        fit::shortened(&name, self.columns(&name, room), others)
    }

    /// How many columns of text like `text` fit in `room`.
    pub fn columns(self, text: &str, room: f64) -> usize {
        // Half a pixel to spare, so that rounding never cuts what was measured to fit.
        ((room + 0.5) / self.width(text) * text.width() as f64) as usize
    }
}

/// A chart that grows downwards.
pub(super) struct Canvas<'a> {
    basis: &'a Basis,
    document: Document,
    /// The top of the space not yet used.
    pub y: f64,
    /// Where the heading and the caveats end.
    body_top: f64,
}

/// One decimal is finer than a screen shows, and keeps the file short.
pub(super) fn round(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

impl<'a> Canvas<'a> {
    /// Starts a chart with its heading and any caveats.
    pub fn new(basis: &'a Basis, subject: &str) -> Self {
        let progress = phrases::progress(basis);
        let (heading, subtitle) = match &basis.title {
            // A bare `2024-25` is no heading.
            Some(title) if !title.contains(char::is_alphabetic) => {
                (format!("{subject}, {}", printable(title)), progress)
            }
            Some(title) => (printable(title), format!("{subject}. {progress}")),
            None => (subject.to_owned(), progress),
        };
        let paper = Rectangle::new()
            .set("width", "100%")
            .set("height", "100%")
            .set("fill", PAPER);
        let document = Document::new()
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("role", "img")
            .set("style", "max-width:100%")
            .set("preserveAspectRatio", "xMinYMin")
            .add(Title::new(printable(&format!("{heading}. {subtitle}"))))
            .add(paper);
        let mut canvas = Self {
            basis,
            document,
            y: MARGIN,
            body_top: 0.0,
        };
        canvas.paragraph(&heading, Font::new(18.0, INK).bold());
        canvas.paragraph(&subtitle, Font::new(12.0, MUTED));
        for caveat in small_print::caveats(basis) {
            canvas.paragraph(&caveat, Font::new(12.0, INK));
        }
        canvas.body_top = canvas.y;
        canvas
    }

    pub fn zone_key(&mut self) {
        let (font, mut x) = (Font::new(12.0, INK), MARGIN);
        self.y += 12.0;
        for (at, zone) in self.basis.zones.iter().enumerate() {
            let label = font.fit(&phrases::zone(self.basis, zone), WIDTH - 3.0 * MARGIN);
            if x + 18.0 + font.width(&label) > WIDTH - MARGIN {
                (x, self.y) = (MARGIN, self.y + 17.0);
            }
            let swatch =
                rectangle([x, self.y - 6.0, 12.0, 12.0], self.colour(at)).set("fill-opacity", 0.3);
            self.add(swatch.set("stroke", self.colour(at)));
            self.text(x + 18.0, self.y, &label, font);
            x += font.width(&label) + 26.0;
        }
        self.y += 14.0;
    }

    pub fn colour(&self, zone: usize) -> &'static str {
        scale::colour(self.basis, zone).0
    }

    pub fn add(&mut self, node: impl Into<Box<dyn Node>>) {
        self.document.append(node);
    }

    /// Sets `text` with its middle at height `y`.
    pub fn text(&mut self, x: f64, y: f64, text: &str, font: Font) {
        let mut node = Text::new(isolated(text.to_owned()))
            .set("x", round(x))
            .set("y", round(y + 0.35 * font.size))
            .set("font-size", font.size)
            .set("fill", font.colour)
            .set("text-anchor", font.anchor);
        if font.is_bold {
            node.assign("font-weight", "bold");
        }
        self.add(node);
    }

    pub fn line(&mut self, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2], colour: &str) {
        let line = Line::new().set("x1", round(x1)).set("y1", round(y1));
        let line = line.set("x2", round(x2)).set("y2", round(y2));
        self.add(line.set("stroke", colour));
    }

    pub fn dot(&mut self, [x, y]: [f64; 2], radius: f64, colour: &str) {
        let dot = Circle::new()
            .set("cx", round(x))
            .set("cy", round(y))
            .set("r", radius)
            .set("fill", colour);
        self.add(dot.set("stroke", PAPER).set("stroke-width", 1.2));
    }

    pub fn paragraph(&mut self, text: &str, font: Font) {
        let text = &printable(text);
        let columns = font.columns(text, WIDTH - 2.0 * MARGIN);
        for line in textwrap::wrap(text, columns) {
            self.text(MARGIN, self.y + 0.6 * font.size, &line, font);
            self.y += 1.45 * font.size;
        }
    }

    /// Ends the chart with how to read it, and the small print.
    pub fn finish(mut self, guide: &str, doubts: &[Doubt]) -> Document {
        self.y += 4.0;
        self.paragraph(guide, Font::new(11.0, MUTED));
        // A page that has the heading and the small print already shows only this part.
        let (top, height) = (round(self.body_top), round(self.y - self.body_top));
        self.document.assign("data-body", (0, top, WIDTH, height));
        for note in small_print::footnotes(self.basis, doubts) {
            self.paragraph(&note, Font::new(11.0, MUTED));
        }
        let height = (self.y + MARGIN).ceil();
        let document = self.document.set("width", round(ZOOM * WIDTH));
        let document = document.set("height", round(ZOOM * height));
        document.set("viewBox", (0, 0, WIDTH, height))
    }
}

pub(super) fn rectangle([x, y, width, height]: [f64; 4], colour: &str) -> Rectangle {
    let placed = Rectangle::new().set("x", round(x)).set("y", round(y));
    placed
        .set("width", round(width))
        .set("height", round(height))
        .set("fill", colour)
}
