//! One small ribbon chart a team: the places still open to it, as the season went on.

use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::Date;
use league_bounds::Ordinal;
use svg::Document;
use svg::node::element::Path;

use super::canvas::{Canvas, Font, INK, MARGIN, MUTED, RANGE, RULE, Svg, WIDTH, rectangle, round};
use crate::render::fate::Fates;
use crate::render::scale::Scale;
use crate::render::{phrases, small_print};
use crate::report::history::{History, Run, Step};
use crate::report::verdict::{Doubts, Verdict};

const COLUMNS: usize = 2;
/// Room for the places, left of the first column.
const AXIS: f64 = 26.0;
const GAP: f64 = 14.0;
const PLOT_WIDTH: f64 = (WIDTH - 2.0 * MARGIN - AXIS - GAP) / COLUMNS as f64;
const PLOT_HEIGHT: f64 = 84.0;
const CAPTION: f64 = 34.0;
const PANEL_HEIGHT: f64 = CAPTION + PLOT_HEIGHT + 26.0;
const SMALL: Font = Font::new(10.5, MUTED);

/// The scales of one panel.
struct Plot {
    left: f64,
    top: f64,
    teams: usize,
    /// The day at the left edge, and the number of days to the right edge.
    span: (Date, i32),
}

impl Plot {
    fn x(&self, date: Option<Date>) -> f64 {
        let days = date.map_or(0, |date| (date - self.span.0).get_days());
        round(self.left + PLOT_WIDTH * f64::from(days) / f64::from(self.span.1))
    }

    fn right(&self) -> f64 {
        self.left + PLOT_WIDTH
    }

    /// The top edge of a place.
    fn y(&self, place: usize) -> f64 {
        round(self.top + PLOT_HEIGHT * (place - 1) as f64 / self.teams as f64)
    }

    fn middle(&self, place: usize) -> f64 {
        round(self.y(place).midpoint(self.y(place + 1)))
    }

    /// The corners of a line that holds each step's height until the next step.
    fn stairs(&self, steps: &[Step], height: impl Fn(&Step) -> f64) -> Vec<(f64, f64)> {
        let changes = steps.iter().map(|step| (self.x(step.date), height(step)));
        let changes = changes.dedup_by(|one, next| one.1 == next.1).collect_vec();
        let ends = changes.iter().skip(1).map(|&(x, _)| x);
        let treads = changes.iter().zip(ends.chain([self.right()]));
        Vec::from_iter(treads.flat_map(|(&(x, y), end)| [(x, y), (end, y)]))
    }
}

fn path(corners: impl IntoIterator<Item = (f64, f64)>) -> Path {
    let mut corners = corners.into_iter().map(|(x, y)| format!("{x},{y}"));
    Path::new().set("d", format!("M{}", corners.join(" ")))
}

impl Svg for History {
    fn svg(&self) -> Document {
        let basis = &self.basis;
        // After a split the places run on, so only other groups are drawn apart.
        let is_same_table = |one: &Run, next: &Run| basis.pool.is_none() || one.group == next.group;
        let mut canvas = Canvas::new(basis, "How each team's range narrowed");
        canvas.zone_key();
        let (span, fates) = (self.span(), Fates::of(basis));
        for runs in self.runs.chunk_by(is_same_table) {
            if let Some(name) = phrases::group(basis, runs[0].group.as_deref())
                && basis.pool.is_some()
            {
                canvas.paragraph(&name, Font::new(15.0, INK).bold());
            }
            for row in runs.chunks(COLUMNS) {
                for (column, run) in row.iter().enumerate() {
                    let plot = Plot {
                        left: MARGIN + AXIS + (PLOT_WIDTH + GAP) * column as f64,
                        top: canvas.y + CAPTION + 6.0,
                        teams: runs.len(),
                        span,
                    };
                    for place in [1, plot.teams].into_iter().filter(|_| column == 0) {
                        let label = Ordinal(place).to_string();
                        canvas.text(plot.left - 5.0, plot.middle(place), &label, SMALL.right());
                    }
                    self.draw_frame(&mut canvas, &plot, run);
                    self.draw_run(&mut canvas, &plot, run);
                    self.draw_caption(&mut canvas, &plot, run, &fates);
                }
                canvas.y += PANEL_HEIGHT;
            }
        }
        let guide = "The ribbon covers the final places still open to a team after each day's \
                     matches, and the line is its place that day. A dot marks the day \
                     a zone was settled.";
        let guide = itertools::chain!([guide.to_owned()], small_print::backdating(basis)).join(" ");
        canvas.finish(&guide, &self.doubts())
    }
}

impl History {
    /// The days shown, with a little room for the first step and the last.
    fn span(&self) -> (Date, i32) {
        let extremes = self.dates().flatten().minmax().into_option();
        let (first, last) = extremes.unwrap_or_default();
        let days = (last - first).get_days();
        let margin = days / 40 + 1;
        (first.saturating_sub(margin.days()), days + 2 * margin)
    }

    fn draw_frame(&self, canvas: &mut Canvas<'_>, plot: &Plot, run: &Run) {
        let bottom = plot.top + PLOT_HEIGHT;
        let frame = rectangle([plot.left, plot.top, PLOT_WIDTH, PLOT_HEIGHT], "none");
        canvas.add(frame.set("stroke", RULE));
        for (band, colour) in Scale::of(&self.basis, run.group.as_deref()).zones() {
            let (top, foot) = (plot.y(*band.places.start()), plot.y(band.places.end() + 1));
            let area = rectangle([plot.left, top, PLOT_WIDTH, foot - top], colour);
            canvas.add(area.set("fill-opacity", band.tint));
        }
        let (first, last) = (self.dates().flatten().next(), self.dates().flatten().last());
        let [first, last] = [first, last].map(|date| date.map(phrases::day).unwrap_or_default());
        canvas.text(plot.left, bottom + 9.0, &first, SMALL);
        canvas.text(plot.right(), bottom + 9.0, &last, SMALL.right());
    }

    fn draw_run(&self, canvas: &mut Canvas<'_>, plot: &Plot, run: &Run) {
        let best = plot.stairs(&run.steps, |step| plot.y(*step.bounds.within().start()));
        let worst = plot.stairs(&run.steps, |step| plot.y(step.bounds.within().end() + 1));
        let ribbon = path(best.into_iter().chain(worst.into_iter().rev()));
        canvas.add(ribbon.set("fill", RANGE));
        for (at, zone) in self.basis.zones.iter().enumerate() {
            let place = zone.aim().place().min(plot.teams);
            let area = [plot.left, plot.y(place + 1) - 0.3, PLOT_WIDTH, 0.6];
            canvas.add(rectangle(area, canvas.colour(at)).set("fill-opacity", 0.7));
        }
        let played = &run.steps[run.steps.partition_point(|step| step.played == 0)..];
        if !played.is_empty() {
            let line = path(plot.stairs(played, |step| plot.middle(step.place)));
            let line = line
                .set("fill", "none")
                .set("stroke", INK)
                .set("stroke-width", 1.2);
            canvas.add(line.set("stroke-linejoin", "round"));
        }
        for (at, (zone, settled)) in self.basis.zones.iter().zip(run.settled.iter()).enumerate() {
            let Some(settled) = settled else { continue };
            // Rising clear of a good zone is no news, and would hide the dot of the one above.
            if settled.verdict == Verdict::Above && !zone.kind().is_bad() {
                continue;
            }
            // The dot sits on the edge of the zone that the ribbon crossed.
            let (first, last) = zone.places().into_inner();
            let is_lower_edge = match settled.verdict {
                Verdict::Inside => !zone.kind().is_bad(),
                verdict => verdict == Verdict::Below,
            };
            let y = plot.y(if is_lower_edge { last + 1 } else { first }.min(plot.teams + 1));
            canvas.dot([plot.x(settled.date), y], 3.6, canvas.colour(at));
        }
    }

    /// The name, the range today, and what is settled about the team and since when.
    fn draw_caption(&self, canvas: &mut Canvas<'_>, plot: &Plot, run: &Run, fates: &Fates) {
        let label = |at: usize| fates.label(run.steps[at].bounds, &run.verdicts[at]);
        let (today, font) = (run.steps.len() - 1, Font::new(12.0, INK));
        let bounds = run.steps[today].bounds;
        let range = phrases::range(bounds).replace('-', "–");
        let room = PLOT_WIDTH + 4.0 - font.width(&range);
        let name = font.bold().fit_team(&run.name, room, &self.basis);
        canvas.text(plot.left, plot.top - 24.0, &name, font.bold());
        canvas.text(plot.right(), plot.top - 24.0, &range, font.right());

        let now = label(today);
        let news = now.settled.as_ref().map(|news| {
            let eve = (0..today).rfind(|&at| label(at).settled != now.settled);
            let when = eve.and_then(|eve| {
                let link = run.steps[eve].bounds.exact().map_or(" by", |_| ",");
                let day = run.steps[eve + 1].date?.strftime("%-d %b");
                Some(format!("{link} {day}"))
            });
            format!("{news}{}", when.unwrap_or_default())
        });
        let font = Font::new(11.0, now.colour.map_or(MUTED, |colour| colour.0));
        if let Some(caption) = news.as_ref().or(now.open.last()) {
            let caption = font.fit(&phrases::capitalised(caption), PLOT_WIDTH + GAP);
            canvas.text(plot.left, plot.top - 10.0, &caption, font);
        }
    }
}
