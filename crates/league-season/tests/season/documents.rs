//! Markdown and HTML, read back by parsers of their own.

use itertools::Itertools;
use league_season::{Analysis, Form, Report};
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::outputs::{reports, season_of};

const MARKUP: [&str; 8] = [
    "3. *Elm* | _II_",
    "<script>alert(\"a\")</script>",
    "[Ash](x) ![b](y) &amp;",
    "# `Oak` ~~Town~~ \\",
    "- Fir $x$ <b>",
    "> Yew's </td>",
    "+ www.example.org",
    "2) Birch",
];

/// Every report on clubs, a zone and a title that look like markup.
fn marked_up() -> [Box<dyn Report>; 5] {
    let mut season = season_of(8, &MARKUP);
    season.set_title(MARKUP[1]);
    season
        .add_zone(format!("{}=2-4", MARKUP[2]).parse().unwrap())
        .unwrap();
    reports(&Analysis::new(&season), "Elm")
}

#[test]
fn names_stay_text_in_markdown() {
    for (at, report) in marked_up().iter().enumerate() {
        let (markdown, mut text) = (report.write(Form::Markdown), String::new());
        for event in Parser::new_ext(
            &markdown,
            Options::all() - Options::ENABLE_SMART_PUNCTUATION,
        ) {
            match event {
                Event::Text(piece) => text += &piece,
                Event::Start(
                    Tag::Heading { .. } | Tag::Paragraph | Tag::List(None) | Tag::Item,
                )
                | Event::Start(Tag::Table(_) | Tag::TableHead | Tag::TableRow | Tag::TableCell)
                | Event::Start(Tag::Strong | Tag::BlockQuote(None))
                | Event::End(_) => {}
                markup => panic!("{markup:?} in {markdown}"),
            }
        }
        // The next match names only its own two teams.
        let named = if at == 3 { &MARKUP[..1] } else { &MARKUP[..] };
        assert!(named.iter().all(|name| text.contains(name)), "{markdown}");
    }
}

#[test]
fn a_page_is_well_formed_and_needs_no_other_file() {
    for report in marked_up() {
        let html = report.write(Form::Html);
        let page =
            roxmltree::Document::parse(html.strip_prefix("<!DOCTYPE html>").unwrap()).unwrap();
        for node in page.descendants() {
            assert!(!["script", "link", "img", "a", "b"].contains(&node.tag_name().name()));
            assert!(!node.has_attribute("src") && !node.has_attribute("href"));
        }
        let heading = page.descendants().find(|node| node.has_tag_name("h1"));
        assert_eq!(heading.unwrap().text(), Some(MARKUP[1]));
        assert!(
            page.descendants()
                .filter_map(|it| it.text())
                .any(|it| it.contains(MARKUP[0]))
        );
    }
}

#[test]
fn a_right_to_left_name_is_isolated_from_the_figures() {
    let name = "הפועל עמק";
    let season = season_of(4, &[name]);
    let table = Analysis::new(&season).table();
    for printed in [table.to_text(), table.write(Form::Markdown)] {
        assert_eq!(
            printed.matches(&format!("\u{2068}{name}\u{2069}")).count(),
            2
        );
        assert_eq!(printed.matches('\u{2068}').count(), 2, "{printed}");
    }
    assert!(
        table
            .write(Form::Html)
            .contains(&format!("<bdi>{name}</bdi>"))
    );
    assert!(
        !table.write(Form::Csv).contains('\u{2068}') && !table.write(Form::Json).contains("2068")
    );
}

#[test]
fn colour_adds_only_colour() {
    for report in marked_up() {
        let coloured = report.write(Form::ColouredText);
        let pieces = coloured.split('\x1B').enumerate();
        let mut plain = pieces.map(|(at, it)| {
            if at == 0 {
                it
            } else {
                it.split_once('m').unwrap().1
            }
        });
        assert_eq!(plain.join(""), report.to_text());
        let resets = coloured.matches("\x1B[0m").count();
        assert!(
            resets > 0 && coloured.matches('\x1B').count() > resets,
            "{coloured}"
        );
        let last_code = |line: &str| {
            line.rsplit_once('\x1B')
                .map(|(_, code)| code.starts_with("[0m"))
        };
        assert!(
            coloured.lines().all(|line| last_code(line) != Some(false)),
            "colour runs on: {coloured}"
        );
    }
}

#[test]
fn serializing_a_report_gives_its_json() {
    let season = season_of(4, &[]);
    let table = Analysis::new(&season).table();
    let json: serde_json::Value = serde_json::from_str(&table.write(Form::Json)).unwrap();
    assert_eq!(json, serde_json::to_value(&table).unwrap());
    for (standing, team) in table
        .standings()
        .iter()
        .zip_eq(json["teams"].as_array().unwrap())
    {
        let (best, worst) = standing.bounds.exact().unwrap();
        assert_eq!(
            (&team["name"], &team["points"]),
            (&standing.name.as_str().into(), &standing.points.into())
        );
        assert_eq!(
            (&team["best"], &team["worst"]),
            (&best.into(), &worst.into())
        );
    }
}
