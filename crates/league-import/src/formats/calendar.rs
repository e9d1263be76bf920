//! An `.ics` calendar, as `icalendar` parses it. Each event's summary is read like a line of text.

use std::collections::HashSet;
use std::ops::Range;

use icalendar::parser::{Component, read_components, unfold};
use itertools::{Itertools, izip};

use super::text::entries::{self, MatchLine};
use super::text::line::{self, Line};
use super::text::sureness;
use crate::cells::{name, remark, score, stage, status};
use crate::error::ParseError;
use crate::error::ParseErrorKind::{self, Fraction, Shape, UnknownLine};
use crate::limits::{NESTING, ROWS};
use crate::listing::Listing;
use crate::position::span_of;

/// The fewest events that show some words to be the league's name, and no team's.
const TELLING_EVENTS: usize = 3;

const MALFORMED: ParseErrorKind = Shape("a calendar as RFC 5545 has it");

struct Event {
    /// The line of its summary.
    span: Range<usize>,
    summary: String,
    description: String,
    start: String,
    is_cancelled: bool,
    repeats: bool,
    uid: Option<String>,
    /// The start of the occurrence that it replaces, if it replaces one.
    recurrence: Option<String>,
    /// The later revision has the greater sequence, or else stamp (RFC 5546, section 2.1.5).
    sequence: u32,
    stamp: String,
}

/// Reads the text of `listing` as a calendar.
pub(crate) fn read(mut listing: Listing<'_>) -> Result<Listing<'_>, ParseError> {
    let last = contest_text::lines(listing.text).last().unwrap_or_default();
    let (title, events) =
        parse(listing.text).map_err(|kind| ParseError::at(listing.text, last, kind))?;
    let events = latest(events);
    let (league, summaries) = without_league(&events);
    let (mut matches, mut others) = (Vec::new(), Vec::new());
    for (event, summary) in izip!(&events, summaries) {
        match entry(event, summary).map_err(|kind| listing.error(event.span.clone(), kind))? {
            Some(entry) => matches.push(entry),
            None => others.push((event.span.clone(), summary)),
        }
    }
    entries::add(&mut listing, matches, others)?;
    listing.set_title(&title);
    listing.set_title(league);
    Ok(listing)
}

/// The calendar's name, and its events.
fn parse(text: &str) -> Result<(String, Vec<Event>), ParseErrorKind> {
    let unfolded = unfold(text);
    let (mut content, mut depth) = (String::new(), 0_usize);
    // The parser takes no blank line, and recurses into each component.
    for line in contest_text::lines(&unfolded) {
        depth += usize::from(starts_with(line, "BEGIN"));
        NESTING.check(depth)?;
        depth = depth.saturating_sub(starts_with(line, "END:").into());
        content.extend([line, "\r\n"]);
    }
    if depth > 0 {
        return Err(Shape("the rest of the calendar, up to `END:VCALENDAR`"));
    }
    let mut calendars = Vec::new();
    for calendar in content.split_inclusive("END:VCALENDAR\r\n") {
        calendars.extend(read_components(calendar).or(Err(MALFORMED))?);
    }
    let (mut events, mut spans) = (Vec::new(), summary_spans(text).into_iter());
    for calendar in &calendars {
        let method = value(calendar, "METHOD").unwrap_or_default();
        let parts = calendar.components.iter();
        for component in parts.filter(|it| it.name.as_str().eq_ignore_ascii_case("VEVENT")) {
            ROWS.check(events.len() + 1)?;
            let mut event = event(component, spans.next().ok_or(MALFORMED)?);
            event.is_cancelled |= method.eq_ignore_ascii_case("CANCEL");
            events.push(event);
        }
    }
    // An event that the parser did not reach would be lost in silence.
    if spans.next().is_some() {
        return Err(MALFORMED);
    }
    let title = calendars.first().and_then(|it| value(it, "X-WR-CALNAME"));
    Ok((title.unwrap_or_default(), events))
}

/// Where each event's summary is, for messages. The parser keeps no positions.
fn summary_spans(text: &str) -> Vec<Range<usize>> {
    let (mut spans, mut has_summary) = (Vec::new(), true);
    for line in contest_text::lines(text) {
        let span = span_of(text, line);
        if text[..span.start].ends_with([' ', '\t']) {
            continue;
        } else if line.eq_ignore_ascii_case("BEGIN:VEVENT") {
            spans.push(span);
            has_summary = false;
        } else if !has_summary && starts_with(line, "SUMMARY") {
            spans.pop();
            spans.push(span);
            has_summary = true;
        }
    }
    spans
}

fn starts_with(line: &str, start: &str) -> bool {
    (line.get(..start.len())).is_some_and(|own| own.eq_ignore_ascii_case(start))
}

fn value(component: &Component<'_>, key: &str) -> Option<String> {
    let mut properties = component.properties.iter();
    let found = properties.find(|property| property.name.as_str().eq_ignore_ascii_case(key))?;
    Some(name::tidy(&found.val.as_str().replace('\n', "; ")))
}

fn event(component: &Component<'_>, span: Range<usize>) -> Event {
    let text = |key| value(component, key).unwrap_or_default();
    Event {
        span,
        summary: text("SUMMARY"),
        description: text("DESCRIPTION"),
        start: text("DTSTART"),
        is_cancelled: text("STATUS").eq_ignore_ascii_case("CANCELLED"),
        repeats: value(component, "RRULE").is_some() || value(component, "RDATE").is_some(),
        uid: value(component, "UID"),
        recurrence: value(component, "RECURRENCE-ID"),
        sequence: text("SEQUENCE").parse().unwrap_or(0),
        stamp: text("DTSTAMP"),
    }
}

/// The latest revision of each occurrence of each event.
fn latest(events: Vec<Event>) -> Vec<Event> {
    // By the day alone, since one time may be in UTC and the other in a time zone.
    let day = |start: &String| start.chars().take(8).collect::<String>();
    let is_single = |event: &&Event| event.recurrence.is_none() && !event.repeats;
    let singles = events.iter().filter(is_single);
    let singles: HashSet<_> = singles.map(|it| (&it.uid, day(&it.start))).collect();
    let occurrence = |event: &Event| {
        let recurrence = event.recurrence.as_ref().map(day);
        let recurrence = recurrence.filter(|day| !singles.contains(&(&event.uid, day.clone())));
        Some((event.uid.clone()?, recurrence))
    };
    let keys = events.iter().map(occurrence).collect_vec();
    let mut kept = Vec::new();
    for (key, mut revisions) in izip!(keys, events).into_group_map() {
        if key.is_some() && !are_different_events(&revisions) {
            revisions.sort_by_key(|it| (it.sequence, it.recurrence.is_some(), it.stamp.clone()));
            // A cancellation need not repeat the summary.
            let titled = revisions.iter().rfind(|it| !it.summary.is_empty());
            let summary = titled.map(|it| it.summary.clone());
            revisions.drain(..revisions.len() - 1);
            revisions[0].summary = summary.unwrap_or_default();
        }
        kept.extend(revisions);
    }
    kept.sort_by_key(|event| event.span.start);
    kept
}

/// Some calendars give all their events one id. A revision with a new start has a new number.
fn are_different_events(revisions: &[Event]) -> bool {
    let events = revisions.iter().filter(|it| it.recurrence.is_none());
    let events = events.unique_by(|it| (it.sequence, &it.start));
    let events = events.unique_by(|it| (it.sequence, &it.summary));
    !events.map(|it| it.sequence).all_unique()
}

/// The league's name, if every summary starts or ends with it, and the summaries without it.
fn without_league(events: &[Event]) -> (&str, Vec<&str>) {
    let is_mark = |letter: char| !letter.is_alphanumeric();
    let summaries = events
        .iter()
        .map(|it| it.summary.trim_start_matches(is_mark));
    let summaries = summaries.collect_vec();
    if summaries.len() < TELLING_EVENTS {
        return ("", summaries);
    }
    let first = summaries[0];
    let cuts = first.match_indices(' ').take(12).collect_vec();
    let starts = cuts.iter().rev().map(|&(at, _)| (&first[..=at], true));
    let ends = cuts.iter().map(|&(at, _)| (&first[at..], false));
    let found = starts.chain(ends).find_map(|(affix, is_start)| {
        let league = affix.trim_matches(is_mark);
        let rests = summaries.iter().map(|summary| {
            let rest = match is_start {
                true => summary.strip_prefix(affix)?,
                false => summary.strip_suffix(affix)?,
            };
            // What both teams have, such as `U12`, is part of their names.
            (!rest.contains(league) && sureness(rest).is_some()).then_some(rest)
        });
        let is_name = name::has_letter(league)
            && status::of_cell(league).is_none()
            && score::mentions(league).next().is_none();
        Some((league, rests.collect::<Option<_>>().filter(|_| is_name)?))
    });
    found.unwrap_or(("", summaries))
}

/// The match that `event` is, if it is one.
fn entry<'a>(event: &'a Event, summary: &'a str) -> Result<Option<MatchLine<'a>>, ParseErrorKind> {
    // A label before the teams names the competition, or calls the match off.
    let labelled = summary.split_once(": ");
    let labelled =
        labelled.filter(|(label, rest)| sureness(label).is_none() && sureness(rest).is_some());
    let (label, fixture) = labelled.unwrap_or(("", summary));
    let mut listed = match line::read(fixture) {
        _ if score::has_fraction(fixture) => {
            return Err(Fraction(summary.to_owned()));
        }
        Line::Match(listed) if event.repeats && listed.is_home_last => return Ok(None),
        Line::Match(_) if event.repeats => {
            return Err(Shape("one event a match, not one that repeats"));
        }
        Line::Match(listed) => listed,
        Line::Unreadable => return Err(UnknownLine(summary.to_owned())),
        Line::Other => return Ok(None),
    };
    let is_likely = |score: [u32; 2]| score.iter().all(|&goals| goals < 10);
    if listed.score.is_empty() && score::mentions(&event.description).any(is_likely) {
        return Err(Shape(
            "the score in an event's summary, not in its description",
        ));
    }
    let mut headings = [label, "", "", ""];
    if status::of_cell(label).is_some() && !stage::is_knockout(label) {
        listed.status = std::mem::take(&mut headings[0]);
    } else if stage::names_a_part(label) {
        headings = ["", "", "", label];
    }
    if event.is_cancelled && listed.status.is_empty() {
        listed.status = "cancelled";
    } else if listed.remark.is_empty() || remark::may_tell(&event.description) {
        if remark::may_tell(listed.remark) {
            return Err(Shape(
                "a remark in an event's summary or its description, not in both",
            ));
        }
        listed.remark = &event.description;
    }
    Ok(Some(MatchLine {
        span: event.span.clone(),
        date: event.start.clone(),
        listed,
        headings,
    }))
}
