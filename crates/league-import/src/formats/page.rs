//! The tables of a saved web page, from the tree that a browser would build of it.

use std::collections::HashSet;

use ego_tree::NodeRef;
use html5ever::tendril::TendrilSink;
use itertools::Itertools;
use scraper::{ElementRef, Html, HtmlTreeSink, Node};

use super::book::{self, Budget, Tab};
use crate::cells::date::{self, WrittenDate};
use crate::cells::{name, remark, stage, status};
use crate::error::ParseErrorKind;
use crate::limits::{DEPTH, ELEMENTS, MAX_COLUMNS, NAME, NESTING, TABLES, TAG_WORDS};

/// The limits are checked after each so many bytes, since a deep tree is slow to build.
const CHUNK: usize = 2048;
/// Elements whose text is not shown, or is struck out.
const UNSEEN: &str = "script style template noscript select textarea title desc s del strike";
/// Elements that stand within a line, and so part no words.
const INLINE: &str =
    "a abbr b bdi code em font i ins label mark nobr small span strong sub time u wbr";
/// Words of a heading over one part of a list of matches.
const PARTS: &str = "results fixtures matches upcoming schedule half ergebnisse spielplan hinrunde \
                     ruckrunde first second of season and latest next";

#[derive(Default)]
struct Page {
    tabs: Vec<Tab>,
    /// The last heading outside a table.
    heading: String,
    /// The paragraphs outside the tables that may change them.
    footnotes: Vec<String>,
    budget: Budget,
}

/// What surrounds a part of the page.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    depth: usize,
    tables: usize,
    is_hidden: bool,
}

/// The title of `html`, and its tables and preformatted blocks, each named for its heading.
pub(crate) fn tabs(html: &str) -> Result<(String, Vec<Tab>), ParseErrorKind> {
    let (document, mut page) = (parse(html)?, Page::default());
    let root = document.tree.root();
    page.write(root, Surroundings::default(), &mut String::new())?;
    let mut names = HashSet::new();
    for (tab, number) in page.tabs.iter_mut().zip(1..) {
        let heading = name::tidy(&tab.name);
        tab.name = heading.chars().take(NAME.most() / 2).collect();
        for footnote in page.footnotes.iter().unique() {
            page.budget.spend(1, footnote.len())?;
            tab.text.extend([footnote, "\n"]);
        }
        tab.is_part = is_part(&tab.name);
        if tab.name.is_empty() || !names.insert(tab.name.clone()) {
            tab.name = format!("Table {number}");
        }
    }
    let head = children(document.root_element(), "head");
    let title = head.flat_map(|head| children(head, "title")).next();
    let title = title.map(raw_text).unwrap_or_default();
    Ok((name::tidy(&title), page.tabs))
}

fn parse(mut html: &str) -> Result<Html, ParseErrorKind> {
    let mut parser =
        html5ever::parse_document(HtmlTreeSink::new(Html::new_document()), Default::default());
    let (mut size, mut words_in_tag) = ((0, 0), 0);
    while !html.is_empty() {
        let end = (CHUNK..html.len()).find(|&end| html.is_char_boundary(end));
        let (chunk, rest) = html.split_at(end.unwrap_or(html.len()));
        parser.process(chunk.into());
        html = rest;
        let built = parser.tokenizer.sink.sink.0.borrow();
        ELEMENTS.check(built.tree.nodes().len())?;
        let newest = built.tree.nodes().next_back();
        DEPTH.check(newest.map_or(0, |node| node.ancestors().count()))?;
        // Nothing is built within a tag, where each attribute is compared with all before it.
        let text = newest.and_then(|node| node.value().as_text());
        let now = (built.tree.nodes().len(), text.map_or(0, |text| text.len()));
        words_in_tag = match std::mem::replace(&mut size, now) == now {
            true => words_in_tag + chunk.split_ascii_whitespace().count(),
            false => 0,
        };
        TAG_WORDS.check(words_in_tag)?;
    }
    Ok(parser.finish())
}

impl Page {
    /// Adds the text that `part` shows to `text`, and its tables to the page.
    fn write(
        &mut self,
        part: NodeRef<Node>,
        mut around: Surroundings,
        text: &mut String,
    ) -> Result<(), ParseErrorKind> {
        around.depth += 1;
        DEPTH.check(around.depth)?;
        let element = ElementRef::wrap(part);
        let tag = element.map_or("", |element| element.value().name());
        let is_shown = element.is_none_or(is_shown);
        around.is_hidden |= !is_shown;
        let mut own = String::new();
        match (part.value(), element) {
            (Node::Text(words), _) => own.push_str(words),
            _ if name::is_listed(tag, UNSEEN) => {}
            (_, Some(it)) if tag == "table" || tag == "pre" => own = self.add_tab(it, around)?,
            _ => {
                for child in part.children() {
                    self.write(child, around, &mut own)?;
                }
            }
        }
        // Raised letters may be `OT`. Anything else raised is a footnote's mark.
        let is_footnote =
            tag == "sup" && (status::period(&own).is_none() || own.contains(char::is_numeric));
        if matches!(tag, "h1" | "h2" | "h3" | "h4" | "h5" | "h6") && around.tables == 0 {
            self.heading = own.chars().take(2 * NAME.most()).collect();
        } else if is_shown && !is_footnote && (around.tables > 0 || !is_block(tag)) {
            let is_apart = is_block(tag) || matches!(tag, "small" | "sub" | "sup");
            let gap = if is_apart { " " } else { "" };
            text.extend([gap, &own, gap]);
        } else if !around.is_hidden && around.tables == 0 {
            let line = name::tidy(status::start_of(&own));
            if remark::topic_of_line(&line).is_some() {
                self.footnotes.push(book::cell(&line));
            }
        }
        Ok(())
    }

    /// Adds a table or a preformatted block. One of a single line within a cell only lays that cell
    /// out, and is returned as its text.
    fn add_tab(
        &mut self,
        block: ElementRef,
        mut around: Surroundings,
    ) -> Result<String, ParseErrorKind> {
        around.tables += 1;
        NESTING.check(around.tables)?;
        let mut tab = Tab {
            name: self.heading.clone(),
            is_hidden: around.is_hidden,
            ..Tab::default()
        };
        if block.value().name() == "pre" {
            tab.text = raw_text(block);
            self.budget.spend(0, tab.text.len())?;
        }
        if let Some(caption) = children(block, "caption").next() {
            tab.name.clear();
            self.write(*caption, around, &mut tab.name)?;
        }
        for group in children(block, "thead tbody tfoot") {
            // For each column, the cell above and how many more rows it spans.
            let mut above = Vec::new();
            for row in children(group, "tr") {
                let cells = self.row(row, around, &mut above)?;
                if is_shown(group) && is_shown(row) && !cells.is_empty() {
                    tab.text.extend([&cells.join("\t"), "\n"]);
                }
            }
        }
        match tab.text.lines().count() {
            0 => {}
            1 if around.tables > 1 => return Ok(tab.text),
            _ => self.tabs.push(tab),
        }
        TABLES.check(self.tabs.len())?;
        Ok(String::new())
    }

    /// A cell that spans columns stands in the first, and one that spans rows in each.
    fn row(
        &mut self,
        row: ElementRef,
        around: Surroundings,
        above: &mut Vec<(String, usize)>,
    ) -> Result<Vec<String>, ParseErrorKind> {
        let (mut cells, mut own) = (Vec::new(), children(row, "td th").peekable());
        while own.peek().is_some() || !cells.is_empty() {
            if let Some((text, rows @ 1..)) = above.get_mut(cells.len()) {
                *rows -= 1;
                self.budget.spend(1, text.len())?;
                cells.push(text.clone());
                continue;
            }
            let Some(cell) = own.next() else { break };
            let mut text = String::new();
            self.write(*cell, around, &mut text)?;
            let mut text = book::cell(&name::tidy(&text));
            let span = |key| {
                let given = cell.attr(key).and_then(|span| span.trim().parse().ok());
                given.unwrap_or(1_usize)
            };
            // A span of no rows runs to the end of its group.
            let more_rows = span("rowspan").wrapping_sub(1);
            let room = MAX_COLUMNS.saturating_sub(cells.len());
            for _ in 0..span("colspan").max(1).min(room) {
                self.budget.spend(1, text.len())?;
                above.resize(above.len().max(cells.len() + 1), Default::default());
                above[cells.len()] = (text.clone(), more_rows);
                cells.push(std::mem::take(&mut text));
            }
        }
        Ok(cells)
    }
}

/// The children of `parent` that have one of `tags`, and that take room on the page.
fn children<'a>(parent: ElementRef<'a>, tags: &str) -> impl Iterator<Item = ElementRef<'a>> {
    let is_meant = |it: &ElementRef| name::is_listed(it.value().name(), tags) && takes_room(*it);
    parent.child_elements().filter(is_meant)
}

fn is_block(tag: &str) -> bool {
    !tag.is_empty() && tag != "sup" && !name::is_listed(tag, INLINE)
}

/// The text within `block`, with its line breaks.
fn raw_text(block: ElementRef) -> String {
    let (mut text, mut open) = (String::new(), block.children().rev().collect_vec());
    while let Some(node) = open.pop() {
        match (node.value(), ElementRef::wrap(node)) {
            (Node::Text(words), _) => text.push_str(words),
            (_, Some(it)) if it.value().name() == "br" => text.push('\n'),
            (_, Some(it)) if !is_shown(it) || name::is_listed(it.value().name(), UNSEEN) => {}
            _ => open.extend(node.children().rev()),
        }
    }
    text
}

/// The value of `property` in an element's inline style, in lower case. Style sheets are not read.
fn style(element: ElementRef, property: &str) -> Option<String> {
    let style = element.attr("style")?.to_ascii_lowercase();
    let mut declarations = style.split(';').filter_map(|it| it.split_once(':'));
    let (_, value) = declarations.rfind(|(key, _)| key.trim() == property)?;
    Some(
        value
            .trim()
            .trim_end_matches("!important")
            .trim_end()
            .into(),
    )
}

/// An element that is only invisible keeps its room, and so its column in a table.
fn takes_room(element: ElementRef) -> bool {
    let is_displayed = style(element, "display").map(|display| display != "none");
    is_displayed.unwrap_or(element.attr("hidden").is_none())
        && style(element, "visibility").is_none_or(|it| it != "collapse")
}

fn is_shown(element: ElementRef) -> bool {
    takes_room(element) && style(element, "visibility").is_none_or(|it| it != "hidden")
}

/// Whether a heading is none, or names only a round, a group, a day or a month.
fn is_part(heading: &str) -> bool {
    let words = name::words(heading);
    // A weekday may stand beside the month, and figures for the day and the year.
    let is_name = |word: &&String| !word.starts_with(char::is_numeric);
    let named = words.iter().filter(is_name).collect_vec();
    let is_month = named.last().is_some_and(|word| date::month(word).is_some())
        && (named.len() == 1 || named.len() == 2 && words.len() > 2);
    words.iter().all(|word| name::is_listed(word, PARTS))
        || is_month
        || stage::names_a_part(heading)
        || WrittenDate::read(heading).is_a_date()
}
