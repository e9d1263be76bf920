//! Football.TXT, and lines pasted from a page: one match a line, under dates and other
//! headings.

mod dates;
pub(crate) mod entries;
pub(crate) mod line;

use std::collections::HashMap;
use std::ops::Range;

use crate::cells::{name, score, stage};
use crate::error::{ParseError, ParseErrorKind};
use crate::limits::{self, MAX_TITLE_ROWS};
use crate::listing::Listing;
use crate::position::span_of;
use dates::Dates;
use entries::MatchLine;
use line::{Line, Sureness};

/// What may stand around a heading or a date.
const AROUND_HEADING: [char; 4] = ['[', ']', ':', ' '];
/// What Football.TXT puts before a round's name.
const MARKERS: [char; 3] = ['»', '▪', ':'];

#[derive(Default)]
struct Lines<'a> {
    is_football_txt: bool,
    dates: Dates,
    title: &'a str,
    stage: &'a str,
    group: &'a str,
    round: &'a str,
    /// Each team's group, where the file declares them at its top.
    groups: HashMap<&'a str, &'a str>,
    /// How many brackets of a list of scorers are open.
    open_brackets: usize,
    /// Whether a line-up or the like runs on to the next line.
    runs_on: bool,
    entries: Vec<MatchLine<'a>>,
}

/// Whether `line` can only be a match.
pub(crate) fn is_match(line: &str) -> bool {
    sureness(line) == Some(Sureness::Sure)
}

pub(crate) fn sureness(line: &str) -> Option<Sureness> {
    match line::read(dates::undated(line)) {
        Line::Match(listed) => Some(listed.sureness),
        _ => None,
    }
}

/// Reads the text of `listing` if a line near its top is a match.
pub(crate) fn read(mut listing: Listing<'_>) -> Option<Result<Listing<'_>, ParseError>> {
    let top = || contest_text::lines(listing.text).take(3 * MAX_TITLE_ROWS);
    let is_football_txt = top().any(|line| {
        let declared = line.split_once('|');
        line.starts_with(['=', '»', '▪']) && name::has_letter(line)
            || declared.is_some_and(|(name, _)| stage::names_a_group(name)) && !is_match(line)
    });
    let weight = |sureness| if sureness == Sureness::Doubtful { 1 } else { 3 };
    if top().filter_map(sureness).map(weight).sum::<usize>() < 3 && !is_football_txt {
        return None;
    }
    let lines = Lines {
        is_football_txt,
        ..Lines::default()
    };
    Some(lines.read(&mut listing).map(|()| listing))
}

impl<'a> Lines<'a> {
    fn read(mut self, listing: &mut Listing<'a>) -> Result<(), ParseError> {
        let (text, mut others) = (listing.text, Vec::new());
        for line in contest_text::lines(text).take_while(|line| *line != "__END__") {
            let (span, refuse) = (span_of(text, line), |kind| ParseError::at(text, line, kind));
            let is_understood = self.take(line, span.clone()).map_err(refuse)?;
            if self.entries.is_empty()
                && listing.title.is_empty()
                && (!is_understood || line.starts_with('#'))
            {
                listing.set_title(line);
                self.dates.learn_years(&listing.title);
            }
            others.extend((!is_understood).then_some((span, line)));
            limits::SKIPPED.check(others.len()).map_err(refuse)?;
        }
        entries::add(listing, self.entries, others)
    }

    /// Takes in one line. It gives whether that is understood.
    fn take(&mut self, line: &'a str, span: Range<usize>) -> Result<bool, ParseErrorKind> {
        let commented = line.split_once(" #").filter(|_| self.is_football_txt);
        let line = commented.map_or(line, |(line, _)| line.trim_end());
        let is_comment =
            line.starts_with('#') && !score::is_error_value(line) || line.starts_with("<!--");
        if is_comment || self.take_title(line) {
            return Ok(true);
        }
        let bare = line
            .trim_start_matches(MARKERS)
            .trim_matches(AROUND_HEADING);
        if let (date @ Some(_), "") = self.dates.leading(bare, true) {
            self.dates.set(date);
            (self.open_brackets, self.runs_on) = (0, false);
            return Ok(true);
        }
        let (date, rest) = self.dates.leading(line, false);
        let (is_marked, is_dated) = (line.starts_with(MARKERS), date.is_some());
        if !is_dated && self.is_football_txt && self.take_detail(line, rest) {
            return Ok(true);
        }
        self.dates.set(date);
        let numbers = rest.split(|letter: char| !letter.is_numeric() && !".,".contains(letter));
        if score::has_fraction(rest)
            && numbers.filter(|it| it.contains(char::is_numeric)).count() > 1
        {
            return Err(ParseErrorKind::Fraction(line.to_owned()));
        }
        let unknown = || ParseErrorKind::UnknownLine(line.to_owned());
        let mut listed = match line::read(rest) {
            Line::Match(listed) if !is_marked => listed,
            _ if is_marked && is_match(bare) => return Err(unknown()),
            Line::Unreadable if !is_marked && !line::is_round(bare) => return Err(unknown()),
            _ if rest.is_empty() || rest.starts_with('@') => return Ok(true),
            _ => {
                self.dates.forget_if_dated(bare, is_dated);
                let heading = if is_marked { bare } else { rest };
                return Ok(self.take_heading(heading.trim_matches(AROUND_HEADING), is_marked));
            }
        };
        limits::ROWS.check(self.entries.len() + 1)?;
        // No title starts with a date, a time or a number.
        if listed.sureness == Sureness::Doubtful
            && !listed.is_home_last
            && (rest.len() < line.len()
                || self.is_football_txt && !self.entries.is_empty() && listed.score.is_empty())
        {
            listed.sureness = Sureness::Sure;
        }
        let [home, away] = listed.teams.map(|team| self.groups.get(team).copied());
        let is_declared = self.group.is_empty() && home == away && !stage::is_knockout(self.round);
        let group = home.filter(|_| is_declared).unwrap_or(self.group);
        self.entries.push(MatchLine {
            span,
            listed,
            headings: [self.title, self.stage, group, self.round],
            date: self.dates.today.clone(),
        });
        Ok(true)
    }

    /// Takes in `= Vale League 2023/24`, perhaps with a stage after a comma, or `== Play-offs`.
    fn take_title(&mut self, line: &'a str) -> bool {
        let name = line.trim_matches(['=', ' ']);
        match line.bytes().take_while(|&byte| byte == b'=').count() {
            0 => return false,
            _ if name.is_empty() => return true,
            1 => {
                let staged = name.split_once(", ");
                let staged = staged.filter(|(title, _)| title.ends_with(char::is_numeric));
                (self.title, self.stage) = staged.unwrap_or((name, ""));
                self.dates = Dates::default();
                self.dates.learn_years(self.title);
            }
            _ => self.stage = name,
        }
        (self.group, self.round) = ("", "");
        true
    }

    /// Takes in Football.TXT's scorers, line-ups and lists of groups and rounds. `rest` is the
    /// line without any match number or time.
    fn take_detail(&mut self, line: &'a str, rest: &str) -> bool {
        let (open_brackets, runs_on) = (self.open_brackets, self.runs_on);
        (self.open_brackets, self.runs_on) = (0, false);
        // A bracket that is never closed must not swallow the matches below it.
        if rest.len() < line.len() && !line.starts_with(['-', '–'])
            || is_match(rest) && !line.starts_with('(')
        {
            return false;
        }
        let is_marked = line.starts_with(MARKERS);
        if line.starts_with(['[', '(']) || open_brackets > 0 && !is_marked {
            let open = open_brackets + line.matches(['[', '(']).count();
            self.open_brackets = open.saturating_sub(line.matches([']', ')']).count());
            return true;
        }
        if let Some((name, teams)) = line.split_once('|') {
            let name = name.trim_start_matches(MARKERS).trim();
            if stage::names_a_group(name) {
                self.groups
                    .extend(teams.split("  ").map(|team| (team.trim(), name)));
            } else if stage::is_knockout(name) && !self.entries.is_empty() {
                (self.group, self.round) = ("", name);
            }
            return true;
        }
        let is_property = line.split_once(": ").is_some_and(|(key, value)| {
            !key.contains(char::is_numeric)
                && matches!(line::read(key), Line::Other)
                && !stage::names_a_group(key)
                && !is_match(value.trim())
        });
        let is_detail = is_property && !is_marked || runs_on;
        self.runs_on = is_detail && line.ends_with([',', ';', '-', '–']);
        is_detail
    }

    fn take_heading(&mut self, heading: &'a str, is_marked: bool) -> bool {
        let parts = heading.split(['/', ',', '|']);
        let parts = parts.flat_map(|part| part.split(" - ")).map(str::trim);
        let (groups, others): (Vec<_>, Vec<_>) = parts.partition(|part| stage::names_a_group(part));
        let is_stage = stage::is_group(heading) || stage::tournament(heading).is_some();
        let is_within = self.is_football_txt || !self.entries.is_empty();
        if heading.len() > limits::NAME.most() {
            return false;
        } else if let Some(group) = groups.first() {
            (self.group, self.round) = (group, others.first().copied().unwrap_or_default());
        } else if stage::is_knockout(heading) && is_within
            || stage::names_a_cup(heading) && !self.entries.is_empty()
        {
            (self.group, self.round) =
                ("", heading.split(" |").next().unwrap_or(heading).trim_end());
        } else if stage::names_an_age_group(heading) && !self.is_football_txt {
            (self.title, self.group, self.round) = (heading, "", "");
        } else if is_marked || stage::names_a_round(heading) || is_stage && self.is_football_txt {
            self.round = heading;
        } else {
            return false;
        }
        // A heading is short. A sentence that happens to have such a word may be about a match.
        is_marked || heading.split_whitespace().count() <= 3
    }
}
