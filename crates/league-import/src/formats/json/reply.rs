//! What a web service's reply says about itself: that it is an error, or a part of a season.

use itertools::Itertools;

use super::node::{Fault, Members, Node};
use crate::cells::name;
use crate::cells::words::WORDS;
use crate::error::ParseErrorKind;

/// The most characters quoted from a reply.
const LONGEST_MESSAGE: usize = 300;

/// Refuses the reply whose top level is `members`, if it is filtered or one page of several.
pub(super) fn refuse_part<'s>(members: &Members<'s>, are_the_rest: bool) -> Result<(), Fault<'s>> {
    let refuse = |node, filter| Err((node, ParseErrorKind::Filtered(filter)));
    for (_, node) in members.among(&["filters", "parameters"]) {
        let filters = node.members()?;
        let partial = filters
            .iter()
            .filter(|&(key, value)| is_partial(key, value, are_the_rest));
        let mut said = partial.map(|(key, value)| format!("{key}: {}", plain(value)));
        let said = said.join(", ");
        if !said.is_empty() {
            return refuse(node, said);
        }
    }
    let more = members.among(&["hasNextPage", "has_more"]).next();
    if let Some((key, node)) = more.filter(|(_, node)| node.source() == "true") {
        return refuse(node, format!("{key}: true"));
    }
    if let Some(node) = members.get("paging") {
        let pages = node.members()?.name("total");
        if pages.parse().is_ok_and(|pages: u32| pages > 1) {
            return refuse(node, format!("paging: {pages} pages"));
        }
    }
    Ok(())
}

/// Whether a filter leaves out matches that are needed.
fn is_partial(key: &str, value: Node<'_>, are_the_rest: bool) -> bool {
    let (key, words) = (name::squash(key), name::words(value.source()));
    let is_set = !words.is_empty() && words != ["null"];
    // From the results so far, the rest follows.
    let is_over = |word: &String| name::is_listed(word, "finished ft aet pen");
    let is_results = key == "status" && words.iter().any(is_over);
    let is_from_now_on = WORDS.onward_filter.has(&key) && !is_results;
    is_set && (WORDS.partial_filter.has(&key) || is_from_now_on && !are_the_rest)
}

/// Whether the reply whose top level is `members` lists its filters, none of which leaves out a
/// match, and has as many `matches` as it says.
pub(super) fn is_whole(members: &Members<'_>, matches: usize) -> bool {
    let nested = |key| members.get(key)?.members().ok();
    let is_harmless = |(key, value): (&str, Node<'_>)| {
        WORDS.harmless_filter.has(&name::squash(key)) || value.source() == "null"
    };
    let totals = nested("resultSet").unwrap_or_default();
    let counts = [
        members.name("results"),
        members.name("count"),
        totals.name("count"),
    ];
    let filters = nested("filters").or(nested("parameters"));
    let mut counts = counts.iter().filter_map(|it| it.parse::<usize>().ok());
    filters.is_some_and(|it| it.iter().all(is_harmless)) && counts.all(|count| count == matches)
}

/// The refusal for a reply without records, if `members` hold the service's reason.
pub(super) fn error<'s>(members: &Members<'s>) -> Option<Fault<'s>> {
    let mut reasons = members.among(&["errors", "message", "error", "detail"]);
    reasons.find_map(|(_, node)| {
        let message = plain(node);
        let is_given = !message.is_empty() && node.source() != "false";
        is_given.then_some((node, ParseErrorKind::ErrorReply(message)))
    })
}

/// A value's words, without JSON's punctuation.
fn plain(node: Node<'_>) -> String {
    let text = node.text().unwrap_or_default();
    let text = text
        .chars()
        .filter(|&mark| !node.is_nested() || !"\"[]{}".contains(mark));
    name::tidy(&text.take(LONGEST_MESSAGE).collect::<String>())
}
