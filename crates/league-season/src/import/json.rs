//! openfootball and football-data.org.

use std::borrow::Cow;

use itertools::Itertools;
use league_bounds::Outcome;
use serde::de::IgnoredAny;

use super::date::WrittenDate;
use super::node::{Fault, Members, Node};
use super::result::Evidence;
use super::{is_placeholder, score, stage};
use crate::listing::{Label, MAX_SKIPPED, Row};
use crate::{Format, Listing, Note, ParseError, ParseErrorKind, Status};

/// How deep matches may lie. No known schema goes past five.
const MAX_DEPTH: usize = 8;

/// Whether a file with this first line is JSON, rather than a sheet titled `[draft]`.
pub(super) fn is_json(first_line: &str) -> bool {
    let Some(rest) = first_line.strip_prefix('[') else {
        return first_line.starts_with('{');
    };
    !rest.trim_start().starts_with(char::is_alphanumeric)
}

pub(super) fn read(text: &str) -> Result<Listing<'_>, ParseError> {
    // JSON allows neither as white space. Spaces of the same length keep every offset true.
    let mut source = Cow::Borrowed(text);
    for (odd, spaces) in [("\u{A0}", "  "), ("\u{FEFF}", "   ")] {
        if memchr::memmem::find(text.as_bytes(), odd.as_bytes()).is_some() {
            source = source.replace(odd, spaces).into();
        }
    }
    let mut reader = Reader {
        source: &source,
        listing: Listing::new(text, Format::Openfootball),
        without_teams: Vec::new(),
        passed_over: 0,
    };
    if let Err((node, kind)) = reader.walk(Node::root(&source), &Context::default(), 0) {
        return Err(match serde_json::from_str::<IgnoredAny>(&source) {
            Err(error) => syntax_error(&reader.listing, &error),
            Ok(_) => reader.listing.error(node.span(&source), kind),
        });
    }
    let (mut listing, lines) = (reader.listing, reader.without_teams);
    if !lines.is_empty() {
        listing.notes.push(Note::NotMatches { lines });
    }
    Ok(listing)
}

fn syntax_error(listing: &Listing<'_>, error: &serde_json::Error) -> ParseError {
    let lines = listing.text.split_inclusive('\n');
    let line_start: usize = lines
        .take(error.line().saturating_sub(1))
        .map(str::len)
        .sum();
    let at = (line_start + error.column().saturating_sub(1)).min(listing.text.trim_end().len());
    let message = error.to_string();
    let message = match message.split(" at line ").next() {
        Some(message) if !error.is_eof() => message,
        _ => "it is cut off; expected the rest of the file",
    };
    listing.error(at..at + 1, ParseErrorKind::Json(message.to_owned()))
}

/// The labels that matches inherit from the objects around them.
#[derive(Clone, Default)]
struct Context {
    competition: Label,
    stage: Label,
    group: Label,
    round: Label,
}

struct Reader<'a, 's> {
    source: &'s str,
    listing: Listing<'a>,
    without_teams: Vec<usize>,
    /// How many values have been looked into that are not matches.
    passed_over: usize,
}

impl<'s> Reader<'_, 's> {
    /// Reads the matches in and under `node`.
    fn walk(&mut self, node: Node<'s>, around: &Context, depth: usize) -> Result<(), Fault<'s>> {
        if depth > MAX_DEPTH {
            return Err(node.unexpected("a list of matches, not nesting this deep"));
        }
        let members = node.members()?;
        if node.is_array() {
            self.pass_over(node)?;
            let mut items = members.values();
            return items.try_for_each(|item| self.walk(item, around, depth + 1));
        }
        if members.get("team1")?.or(members.get("homeTeam")?).is_some() {
            return self.read_match(node, &members, around);
        }
        let mut context = around.clone();
        let name = match members.name("competition")? {
            name if name.is_empty() => members.name("name")?,
            name => name,
        };
        context.competition = self.label(node, &name)?;
        self.pass_over(node)?;
        self.walk_lists(&members, &context, depth)
    }

    /// Reads the lists of a season, or of one of its stages, groups or rounds.
    fn walk_lists(
        &mut self,
        members: &Members<'s>,
        around: &Context,
        depth: usize,
    ) -> Result<(), Fault<'s>> {
        for key in ["matches", "games", "stages", "groups", "rounds"] {
            let Some(list) = members.first(&[key])? else {
                continue;
            };
            if !list.is_array() || depth > MAX_DEPTH {
                return Err(list.unexpected("a list of matches, rounds, groups or stages"));
            }
            for item in list.members()?.values() {
                let inner = item.members()?;
                let mut context = around.clone();
                let label = match key {
                    "stages" => &mut context.stage,
                    "groups" => &mut context.group,
                    "rounds" => &mut context.round,
                    _ => {
                        self.read_match(item, &inner, around)?;
                        continue;
                    }
                };
                *label = self.label(item, &inner.name("name")?)?;
                self.pass_over(item)?;
                self.walk_lists(&inner, &context, depth + 2)?;
            }
        }
        Ok(())
    }

    fn read_match(
        &mut self,
        node: Node<'s>,
        members: &Members<'s>,
        around: &Context,
    ) -> Result<(), Fault<'s>> {
        let keys = if members.get("homeTeam")?.is_some() {
            self.listing.format = Format::FootballDataOrg;
            ["homeTeam", "awayTeam"]
        } else {
            ["team1", "team2"]
        };
        let (Some(home), Some(_)) = (members.get(keys[0])?, members.get(keys[1])?) else {
            let expected = "a match, with `team1` and `team2` or `homeTeam` and `awayTeam`";
            return Err(node.unexpected(expected));
        };
        // A message about the match shows this line, which says more than a lone brace.
        let span = home.span(self.source);
        let line = self.listing.line_at(span.start);
        let (status, score, doubt) = evidence(members)?.weigh(line).map_err(|it| (node, it))?;
        let home = self.label(node, &members.name(keys[0])?)?;
        let teams = [home, self.label(node, &members.name(keys[1])?)?];
        let is_unknown = |team: &Label| team.is_empty() || is_placeholder(team);
        if score.is_none() && teams.iter().any(is_unknown) {
            self.without_teams.push(line);
            return self.pass_over(node);
        }
        if teams.iter().any(|team| team.is_empty()) {
            return Err((node, ParseErrorKind::MissingTeam));
        }
        let mut own_or = |key, inherited: &Label| match members.name(key)? {
            own if own.is_empty() => Ok(inherited.clone()),
            own => self.label(node, &own),
        };
        let division = own_or("competition", &around.competition)?;
        let group = own_or("group", &around.group)?;
        let round = own_or("round", &around.round)?;
        let stage = stage::of(&own_or("stage", &around.stage)?, &group, &round);
        let date = members.first(&["date", "utcDate"])?.map(Node::text);
        let row = Row {
            span,
            line,
            teams,
            status,
            score,
            is_order_by_custom: false,
            date: WrittenDate::read(&date.transpose()?.unwrap_or_default()),
            season: self.label(node, &season(members)?)?,
            division,
            stage: self.label(node, &stage)?,
            group,
            round: stage::round_number(&round),
        };
        self.listing.doubts.extend(doubt.map(|note| (line, note)));
        let pushed = self.listing.push(row);
        pushed.map_err(|error| (node, error.kind().clone()))
    }

    fn pass_over(&mut self, node: Node<'s>) -> Result<(), Fault<'s>> {
        self.passed_over += 1;
        if self.passed_over > MAX_SKIPPED {
            return Err((node, ParseErrorKind::TooManySkipped));
        }
        Ok(())
    }

    fn label(&mut self, node: Node<'s>, text: &str) -> Result<Label, Fault<'s>> {
        self.listing.label(text).map_err(|kind| (node, kind))
    }
}

/// The label of a match's season: `2024-25` for one that runs over the new year.
fn season<'s>(members: &Members<'s>) -> Result<String, Fault<'s>> {
    let Some(season) = members.get("season")?.filter(|node| node.is_object()) else {
        return Ok(members.name("season")?.into_owned());
    };
    let season = season.members()?;
    let (start, end) = (season.name("startDate")?, season.name("endDate")?);
    Ok(match (start.get(..4), end.get(2..4)) {
        (Some(start), Some(end)) if !start.ends_with(end) => format!("{start}-{end}"),
        (start, _) => start.unwrap_or_default().to_owned(),
    })
}

fn evidence<'s>(members: &Members<'s>) -> Result<Evidence, Fault<'s>> {
    let (mut evidence, mut has_other_score) = (Evidence::default(), false);
    match members.first(&["score", "ft"])? {
        Some(node) if node.is_object() => {
            let parts = node.members()?;
            if let Some(full_time) = parts.first(&["ft", "fullTime", "et"])? {
                read_score(full_time, &mut evidence)?;
            } else if parts.first(&["home", "homeTeam", "team1"])?.is_some() {
                read_score(node, &mut evidence)?;
            } else {
                has_other_score = parts.values().any(|part| !part.is_null());
            }
            // A shoot-out's winner is not the winner on goals.
            if !parts.name("duration")?.starts_with("PEN") {
                evidence.winner = match parts.name("winner")?.to_ascii_uppercase().as_str() {
                    "HOME_TEAM" => Some(Outcome::Home),
                    "DRAW" => Some(Outcome::Draw),
                    "AWAY_TEAM" => Some(Outcome::Away),
                    _ => None,
                };
            }
        }
        Some(node) => read_score(node, &mut evidence)?,
        None => read_goals(
            [members.get("score1")?, members.get("score2")?],
            &mut evidence,
        )?,
    }
    if let Some(node) = members.first(&["status"])? {
        evidence
            .add_status(&node.text()?)
            .map_err(|kind| (node, kind))?;
    }
    if has_other_score {
        // Half-time alone, or a form that isn't known: either way it earns a note.
        evidence.status.get_or_insert(Status::Played);
    }
    Ok(evidence)
}

/// Reads `[2, 1]`, `{"home": 2, "away": 1}` or `"2-1"`.
fn read_score<'s>(node: Node<'s>, evidence: &mut Evidence) -> Result<(), Fault<'s>> {
    let parts = node.members()?;
    if node.is_object() {
        let home = parts.first(&["home", "homeTeam", "team1"])?;
        read_goals(
            [home, parts.first(&["away", "awayTeam", "team2"])?],
            evidence,
        )
    } else if node.is_array() {
        match parts.values().take(3).collect_vec()[..] {
            [] => Ok(()),
            [home, away] => read_goals([Some(home), Some(away)], evidence),
            _ => Err(node.unexpected("two numbers of goals, such as `[2, 1]`")),
        }
    } else {
        (evidence.score, evidence.status) = score::both(&node.text()?).map_err(|it| (node, it))?;
        Ok(())
    }
}

fn read_goals<'s>(nodes: [Option<Node<'s>>; 2], evidence: &mut Evidence) -> Result<(), Fault<'s>> {
    let Some(either) = nodes[0].or(nodes[1]) else {
        return Ok(());
    };
    let [home, away] = nodes.map(|node| match node {
        Some(node) => Ok(score::one(node.text()?.trim()).map_err(|it| (node, it))?.0),
        None => Ok(None),
    });
    evidence.score = score::pair(home?, away?).map_err(|kind| (either, kind))?;
    Ok(())
}
