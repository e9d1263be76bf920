//! A team's fate for each pair of margins in the two matches that decide it, as a grid.

use std::ops::RangeInclusive;

use league_bounds::{Ordinal, Side};
use svg::Document;

use super::canvas::{Canvas, Font, INK, MARGIN, MUTED, PAPER, Svg, WIDTH, rectangle};
use crate::render::fate::Fate;
use crate::report::margins::{Cell, ENDLESS, MarginGrid};

const ROW: f64 = 28.0;
/// Where the grid starts, after the first match's labels.
const LEFT: f64 = MARGIN + 80.0;
const LABEL: Font = Font::new(12.0, INK);

/// Blue and orange, which colour-blind readers can tell apart: the fill, then the ink.
const FIRST: [&str; 2] = ["#14508a", PAPER];
const ABOVE: [&str; 2] = ["#9cc5ea", INK];
const BETWEEN: [&str; 2] = ["#f3efe0", INK];
const BELOW: [&str; 2] = ["#ee9f72", INK];

impl Svg for MarginGrid {
    fn svg(&self) -> Document {
        let (basis, fate) = (&self.basis, Fate::of(&self.basis, self.edge));
        let subject = format!("{}: the margins that decide", basis.short_name(self.team));
        let mut canvas = Canvas::new(basis, &subject);
        self.key(&mut canvas, &fate);
        let (right, top) = (WIDTH - MARGIN, canvas.y + 52.0);
        let width = (right - LEFT) / self.margins[1].len() as f64;
        let name = |team, room| LABEL.bold().fit_team(basis.short_name(team), room, basis);
        let ends = [(LEFT, LABEL.bold()), (right, LABEL.bold().right())];
        for (team, (x, font)) in self.sides[1].into_iter().zip(ends) {
            let winner = name(team, (right - LEFT) / 2.0 - 52.0);
            canvas.text(x, top - 32.0, &format!("{winner} win by"), font);
        }
        let team = name(self.sides[0][0], LEFT - MARGIN - 4.0);
        canvas.text(MARGIN, top - 12.0, &team, LABEL.bold());
        let middle = |column: usize| LEFT + (column as f64 + 0.5) * width;
        for (column, margins) in self.margins[1].iter().enumerate() {
            let label = amount(margins).unwrap_or_else(|| "Draw".to_owned());
            let font = Font::new(12.0, MUTED).centred();
            canvas.text(middle(column), top - 12.0, &label, font);
        }
        canvas.y = top;
        for (margins, cells) in self.margins[0].iter().zip(&self.cells) {
            let verb = if *margins.start() > 0 { "Win" } else { "Lose" };
            let label = match amount(margins) {
                _ if [1..=ENDLESS, -ENDLESS..=-1].contains(margins) => verb.to_owned(),
                Some(amount) => format!("{verb} by {amount}"),
                None => "Draw".to_owned(),
            };
            let y = canvas.y + ROW / 2.0;
            canvas.text(MARGIN, y, &label, LABEL);
            for (column, cell) in cells.iter().enumerate() {
                let (x, [fill, ink]) = (middle(column), self.colours(cell));
                let area = [x - width / 2.0, canvas.y, width - 1.5, ROW - 1.5];
                canvas.add(rectangle(area, fill));
                canvas.text(x, y, &sign(cell), Font::new(12.0, ink).centred());
            }
            canvas.y += ROW;
        }
        let [team, opponent] = self.sides[0].map(|team| basis.short_name(team));
        let guide = format!("Each row is a result of {team} against {opponent}.");
        canvas.finish(&guide, &[])
    }
}

/// The places of `cell` if they are known, and else its side of the edge.
fn sign(cell: &Cell) -> String {
    match (&cell.places, cell.side) {
        (Some(places), _) if places.start() == places.end() => Ordinal(*places.start()).to_string(),
        (Some(places), _) => format!("{}–{}", places.start(), places.end()),
        (None, Some(Side::Above)) => "✓".to_owned(),
        (None, Some(Side::Below)) => "✗".to_owned(),
        (None, None) => "?".to_owned(),
    }
}

/// `2`, `1–3` or `4+`, for a win or a defeat.
fn amount(margins: &RangeInclusive<i32>) -> Option<String> {
    let (one, other) = (margins.start().abs(), margins.end().abs());
    match (one.min(other), one.max(other)) {
        (0, _) => None,
        (least, ENDLESS) => Some(format!("{least}+")),
        (least, most) if least == most => Some(least.to_string()),
        (least, most) => Some(format!("{least}–{most}")),
    }
}

impl MarginGrid {
    fn colours(&self, cell: &Cell) -> [&'static str; 2] {
        match cell.side {
            Some(Side::Above) if cell.places == Some(1..=1) && self.edge.place() > 1 => FIRST,
            Some(Side::Above) => ABOVE,
            Some(Side::Below) => BELOW,
            None => BETWEEN,
        }
    }

    fn key(&self, canvas: &mut Canvas, fate: &Fate) {
        let undecided = match self.edge.crosses_groups() {
            true => "It hangs on other groups, the exact scores or tie-breaks",
            false => "It hangs on the exact scores or tie-breaks",
        };
        let labels = [
            (FIRST, "They finish first".to_owned()),
            (ABOVE, format!("They {}", fate.on(Side::Above))),
            (BETWEEN, undecided.to_owned()),
            (BELOW, format!("They {}", fate.on(Side::Below))),
        ];
        for (colours, label) in labels {
            if (self.cells.iter().flatten()).any(|cell| self.colours(cell) == colours) {
                canvas.y += 18.0;
                canvas.add(rectangle([MARGIN, canvas.y - 6.0, 12.0, 12.0], colours[0]));
                let label = LABEL.fit(&label, WIDTH - 2.0 * MARGIN - 18.0);
                canvas.text(MARGIN + 18.0, canvas.y, &label, LABEL);
            }
        }
    }
}
