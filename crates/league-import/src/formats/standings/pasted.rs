//! A table pasted as text: on each line a place, a name, figures and perhaps a remark, parted only
//! by spaces.

use itertools::{Itertools, chain};

use super::figures;
use crate::cells::stage;
use crate::error::{ParseError, ParseErrorKind};
use crate::limits;
use crate::position::span_of;
use crate::rows::names::Role;
use crate::rows::records::Records;

/// The usual columns of a table without a header. `Goals` holds both, as in `20:8`.
const USUAL: [&str; 9] = [
    "Pts",
    "P Pts",
    "P GD Pts",
    "P W D L Pts",
    "P W D L GD Pts",
    "P W D L F A Pts",
    "P W D L F A GD Pts",
    "P W D L Goals Pts",
    "P W D L Goals GD Pts",
];

/// The usual columns before a share of wins.
const BEFORE_SHARE: [&str; 2] = ["W L", "W L T"];

struct Line<'a> {
    text: &'a str,
    /// `text` without the place that it starts with, if it has one.
    after_place: Option<&'a str>,
    /// Its longest run of figures.
    figures: Vec<&'a str>,
    /// The share of wins that follows `text`.
    share: Option<&'a str>,
    group: &'a str,
}

/// The records of `text`, and whether it has a header.
pub(super) fn read(text: &str) -> Result<(Records<'_>, bool), ParseError> {
    let mut top = contest_text::lines(text).take(limits::MAX_TITLE_ROWS);
    let header = top.find(|line| is_header(line));
    // Past a share of wins come games behind and other records, which look like figures too.
    let names_points = |word: &str| figures::field(word).may_hold(Role::Points);
    let ends_at_share = header.is_none_or(|header| !header.split_whitespace().any(names_points));
    let (mut lines, mut group, mut is_under_header) = (Vec::new(), "", header.is_none());
    for (count, line) in contest_text::lines(text).enumerate() {
        let checked = limits::TEAMS.check(count / 4);
        checked.map_err(|kind| ParseError::at(text, line, kind))?;
        let is_share = |word: &&str| ends_at_share && figures::share(word).is_some();
        let share = line.split_whitespace().find(is_share);
        let line = share.map_or(line, |share| line[..span_of(line, share).start].trim_end());
        let after_place = without_place(line);
        let figures = run_of_figures(after_place.unwrap_or(line));
        if is_header(line) {
            is_under_header = true;
            // A header may stand for its group as well: `Group A P W D L Pts`.
            let ends = line.match_indices(char::is_whitespace).take(3);
            let mut starts = ends.map(|(end, _)| &line[..end]);
            group = starts.find(|it| stage::names_a_group(it)).unwrap_or(group);
        } else if figures::names_a_table(line) && figures.len() < 2 && after_place.is_none() {
            group = line;
        } else if is_under_header && (!figures.is_empty() || after_place.is_some()) {
            lines.push(Line {
                text: line,
                after_place,
                figures,
                share,
                group,
            });
        }
    }
    // A title may end with a number, and so may a name. Most lines have neither.
    let runs = lines.iter().map(|line| &line.figures[..]);
    let middle = lines.len().saturating_sub(1) / 2;
    let usual = runs
        .sorted_by_key(|run| run.len())
        .nth(middle)
        .unwrap_or(&[]);
    let has_shares = lines.iter().any(|line| line.share.is_some());
    let columns = match header {
        Some(header) => named_columns(header, has_shares),
        None => usual_columns(usual, has_shares),
    };
    let mut records = figures::records(text, chain!(["Team"], columns.clone(), ["Pct"]));
    let Some(last_column) = columns.last() else {
        return Ok((records, false));
    };
    // Columns that the header's end leaves unnamed would shift every figure.
    let is_shifted = usual.len() > columns.len()
        && !has_shares
        && header.is_some_and(|header| !header.ends_with(last_column));
    let placed = lines.iter().filter_map(|line| line.after_place);
    let has_places = 2 * placed.count() > lines.len();
    for line in lines {
        let named = line.after_place.filter(|_| has_places);
        // A title or a footnote has a figure or two, and words after them or no place.
        let is_cut = !line.text.ends_with(line.figures.last().unwrap_or(&""));
        let is_prose = named.is_none()
            && line.figures.len() < 3
            && (is_cut || records.is_empty() || has_places && line.figures.len() < 2);
        let shape = ParseErrorKind::Shape("a team's name, and one figure for each column");
        let figures = match line.figures.len().checked_sub(columns.len()) {
            None if is_prose => continue,
            // A figure too many is the name's. One alone amid words may be a footnote's.
            Some(spare) if !(is_shifted || is_prose && is_cut && columns.len() == 1) => {
                &line.figures[spare..]
            }
            _ => return Err(ParseError::at(text, line.text, shape)),
        };
        let named = named.unwrap_or(line.text);
        let name = named[..span_of(named, figures[0]).start].trim();
        let after = [line.share.unwrap_or_default(), line.group];
        let cells = chain!([name], figures.iter().copied(), after);
        records.push_record(cells, span_of(text, line.text))?;
    }
    Ok((records, header.is_some()))
}

/// A footnote may speak of points, but most of its words name no column.
fn is_header(line: &str) -> bool {
    let words = line.split_whitespace().take(limits::MAX_COLUMNS);
    let is_known = |word: &&str| !figures::field(word).meanings.is_empty();
    figures::is_header(words.clone()) && 2 * words.clone().filter(is_known).count() >= words.count()
}

/// The longest run of figures after the first word of `line`.
pub(super) fn run_of_figures(line: &str) -> Vec<&str> {
    let is_figure = |word: &&str| figures::figure(word).is_some() || figures::both(word).is_some();
    let words = line.split_whitespace().skip(1).collect_vec();
    let runs = words.split(|word| !is_figure(word));
    runs.max_by_key(|run| run.len()).unwrap_or(&[]).to_vec()
}

/// The words of a header from the first figure's name to the last's, or if it `has_shares` to theirs.
fn named_columns(header: &str, has_shares: bool) -> Vec<&str> {
    let is_figure = |word: &&str| {
        let field = figures::field(word);
        !field.meanings.is_empty() && !field.may_hold(Role::Team) && !field.may_hold(Role::Group)
    };
    let is_share = |word: &&str| has_shares && figures::field(word).may_hold(Role::Share);
    let words = header.split_whitespace();
    let words = words.take_while(|word| !is_share(word)).collect_vec();
    // The `A` of `Group A` is no column of goals against, nor is `Pl.` before the team's name.
    let is_before = |at: usize| {
        figures::field(words[at]).may_hold(Role::Team)
            || at == 1 && words[0].eq_ignore_ascii_case("group")
    };
    let before = (0..words.len().min(4)).rfind(|&at| is_before(at));
    let start = before.map_or(0, |at| at + 1);
    let end = words.iter().rposition(is_figure).map_or(0, |last| last + 1);
    let words = words.into_iter().take(end).skip(start);
    words.skip_while(|word| !is_figure(word)).collect()
}

fn usual_columns(figures: &[&str], has_shares: bool) -> Vec<&'static str> {
    let has_both = figures.iter().any(|cell| figures::both(cell).is_some());
    let usual = if has_shares {
        &BEFORE_SHARE[..]
    } else {
        &USUAL
    };
    let mut usual = usual.iter().map(|names| names.split(' ').collect_vec());
    let fitting =
        usual.find(|names| names.len() == figures.len() && names.contains(&"Goals") == has_both);
    fitting.unwrap_or_default()
}

/// `line` without the place that it starts with: `3`, `3.`, `3rd` or `=3`.
fn without_place(line: &str) -> Option<&str> {
    let line = line.trim_start_matches('=');
    let rest = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let ordinal = ["st ", "nd ", "rd ", "th "]
        .iter()
        .find_map(|end| rest.strip_prefix(end));
    let name = ordinal
        .unwrap_or(rest)
        .trim_start_matches(['.', ')', '='])
        .trim_start();
    let is_place = (1..=3).contains(&(line.len() - rest.len())) && name.len() < rest.len();
    is_place.then_some(name)
}
