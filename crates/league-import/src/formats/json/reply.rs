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
    for node in ["filters", "parameters"]
        .iter()
        .filter_map(|key| members.get(key))
    {
        let filters = node.members()?;
        let is_partial = |(key, value): &(&str, Node<'_>)| {
            let (key, words) = (name::squash(key), name::words(value.source()));
            let is_set = !words.is_empty() && words != ["null"];
            // From the results so far, the rest follows.
            let is_results = key == "status"
                && words
                    .iter()
                    .any(|word| name::is_listed(word, "finished ft aet pen"));
            let is_from_now_on = WORDS.onward_filter.has(&key) && !is_results;
            is_set && (WORDS.partial_filter.has(&key) || is_from_now_on && !are_the_rest)
        };
        let said = filters
            .iter()
            .filter(is_partial)
            .map(|(key, value)| format!("{key}: {}", plain(value)));
        let said = said.collect_vec();
        if !said.is_empty() {
            return Err((node, ParseErrorKind::Filtered(said.join(", "))));
        }
    }
    let more = ["hasNextPage", "has_more"]
        .into_iter()
        .find_map(|key| Some((key, members.get(key)?)));
    if let Some((key, node)) = more.filter(|(_, node)| node.source() == "true") {
        return Err((node, ParseErrorKind::Filtered(format!("{key}: true"))));
    }
    if let Some(node) = members.get("paging") {
        let pages = node.members()?.name("total");
        if pages.parse().is_ok_and(|pages: u32| pages > 1) {
            return Err((
                node,
                ParseErrorKind::Filtered(format!("paging: {pages} pages")),
            ));
        }
    }
    Ok(())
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
    nested("filters")
        .or(nested("parameters"))
        .is_some_and(|filters| filters.iter().all(is_harmless))
        && counts
            .iter()
            .filter_map(|count| count.parse().ok())
            .all(|count: usize| count == matches)
}

/// The refusal for a reply without records, if `members` hold the service's reason.
pub(super) fn error<'s>(members: &Members<'s>) -> Option<Fault<'s>> {
    let nodes = ["errors", "message", "error", "detail"]
        .iter()
        .filter_map(|key| members.get(key));
    let mut nodes = nodes.filter(|node| !["null", "false"].contains(&node.source()));
    nodes.find_map(|node| {
        let message = plain(node);
        (!message.is_empty()).then_some((node, ParseErrorKind::ErrorReply(message)))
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
