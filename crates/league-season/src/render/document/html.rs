//! One HTML page that needs no other file, and runs no script.

use std::ops::RangeInclusive;

use itertools::{Itertools, chain};
use svg::Node;

use super::blocks::{Block, Document};
use super::grid::{Bar, Column, Content, Grid, Row};
use crate::render::scale::{Band, Scale};
use crate::wording::printable;

const STYLE: &str = include_str!("page.css");

/// The page, with any `chart` under its heading.
pub(crate) fn write(document: &Document, chart: Option<svg::Document>) -> String {
    let title = escaped(document.title.as_ref().unwrap_or(&document.subtitle));
    let heading = document.title.iter().map(|title| element("h1", title));
    let header = chain(heading, [element("p", &document.subtitle)]).join("\n");
    let chart = chart.and_then(|mut chart| {
        let attributes = chart.get_attributes_mut()?;
        attributes.remove("height");
        let body = attributes.remove("data-body")?;
        chart.assign("viewBox", body);
        Some(format!("<figure>\n{chart}\n</figure>"))
    });
    let blocks = document.blocks.iter().map(|it| block(document, it));
    let caveats = document.caveats.iter();
    let caveats = caveats.map(|it| format!("<p class=\"caveat\">{}</p>", escaped(it)));
    let body = chain!(caveats, chart, blocks).join("\n");
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
         <header>\n{header}\n</header>\n<main>\n{body}\n</main>\n</body>\n</html>\n"
    )
}

fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text.trim())).into_owned()
}

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escaped(text))
}

fn elements(tag: &str, texts: &[String], separator: &str) -> String {
    texts.iter().map(|it| element(tag, it)).join(separator)
}

fn block(document: &Document, block: &Block) -> String {
    match block {
        Block::Heading(text) => element("h2", text),
        Block::Subheading(text) => element("h3", text),
        Block::Paragraph(text) => element("p", text),
        Block::SmallPrint(notes) => format!("<aside>\n{}\n</aside>", elements("p", notes, "\n")),
        Block::List(items) => {
            let mut items = items.iter().map(|item| match escaped(&item.text) {
                text if item.below.is_empty() => format!("<li>{text}</li>"),
                text => {
                    let below = item.below.iter();
                    let mut rows =
                        below.map(|(label, text)| element("dt", label) + &element("dd", text));
                    format!("<li>{text}<dl>{}</dl></li>", rows.join(""))
                }
            });
            format!("<ul>\n{}\n</ul>", items.join("\n"))
        }
        Block::Entries(entries) => {
            let mut entries = entries.iter().map(|entry| {
                let names = elements("bdi", &entry.names, ", ");
                format!("{}<dd>{names}</dd>", element("dt", &entry.label))
            });
            format!("<dl>\n{}\n</dl>", entries.join("\n"))
        }
        Block::Grid(grid) => match &grid.scale {
            Some(scale) if document.takes_key(grid) => table(grid) + &key(grid, scale),
            _ => table(grid),
        },
    }
}

fn classes(column: &Column) -> String {
    let content = match column.content {
        Content::Figures => "figures",
        Content::Names => "names",
        Content::Words => "words",
    };
    format!("{content}{}", if column.is_minor { " minor" } else { "" })
}

fn table(grid: &Grid) -> String {
    let columns = grid.filled_columns();
    let header = grid.has_header.then(|| {
        let mut headings = columns.iter().map(|&(_, column)| {
            let (classes, heading) = (classes(column), escaped(&column.heading));
            format!("<th class=\"{classes}\">{heading}</th>")
        });
        let scale = grid.scale.as_ref().map_or(String::new(), |scale| {
            let last = scale.places;
            format!("<th class=\"bar\"><div><span>1</span><span>{last}</span></div></th>")
        });
        format!("<thead><tr>{}{scale}</tr></thead>\n", headings.join(""))
    });
    let row = |row: &Row| {
        let mut cells = columns.iter().map(|&(at, column)| {
            let text = match column.content {
                Content::Names => element("bdi", &row.cells[at]),
                _ => escaped(&row.cells[at]),
            };
            format!("<td class=\"{}\">{text}</td>", classes(column))
        });
        let drawn = grid.scale.as_ref().zip(row.bar.as_ref());
        let drawn = drawn.map_or(String::new(), |(scale, range)| bar(scale, range));
        let class = if row.is_highlighted {
            " class=\"own\""
        } else {
            ""
        };
        format!("<tr{class}>{}{drawn}</tr>", cells.join(""))
    };
    format!(
        "<div class=\"scroll\"><table>\n{}<tbody>\n{}\n</tbody>\n</table></div>",
        header.unwrap_or_default(),
        grid.rows.iter().map(row).join("\n")
    )
}

fn fill((band, colour): (&Band, &str)) -> String {
    format!("background:{colour}{:02x}", (band.tint * 300.0) as u8)
}

fn bar(scale: &Scale, bar: &Bar) -> String {
    let share = 100.0 / scale.places as f64;
    let span = |class: &str, fill: &str, places: &RangeInclusive<usize>| {
        let left = (places.start() - 1) as f64 * share;
        let width = places.clone().count() as f64 * share;
        format!("<i class=\"{class}\" style=\"left:{left:.1}%;width:{width:.1}%;{fill}\"></i>")
    };
    let bands = scale
        .zones()
        .map(|zone| span("zone", &fill(zone), &zone.0.places));
    let today = bar.today.map(|place| span("today", "", &(place..=place)));
    let spans = chain!(bands, [span("range", "", &bar.places)], today).join("");
    format!("<td class=\"bar\" aria-hidden=\"true\">{spans}</td>")
}

fn key(grid: &Grid, scale: &Scale) -> String {
    let has_today = grid.has_today();
    let zones = scale
        .zones()
        .map(|zone| ("zone", fill(zone), &zone.0.name[..]));
    let signs = chain!(
        [("range", String::new(), "best to worst final place")],
        has_today.then_some(("today", String::new(), "place today")),
        zones.dedup()
    );
    let mut signs = signs.map(|(class, fill, text)| {
        let text = escaped(text);
        format!("<span><i class=\"{class}\" style=\"{fill}\"></i>{text}</span>")
    });
    format!("\n<p class=\"key\">{}</p>", signs.join(" "))
}
