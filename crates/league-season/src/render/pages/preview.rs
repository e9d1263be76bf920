//! "What can be settled this weekend?"

use itertools::{Itertools, chain};
use league_chances::Venue;

use super::frame::{self, Page};
use crate::render::chart::canvas::Svg;
use crate::render::claims::Writer;
use crate::render::conditions::Exceptions;
use crate::render::document::{self, Document};
use crate::render::fate::{Fate, or_higher};
use crate::render::vocabulary::Vocabulary;
use crate::render::{phrases, results};
use crate::report::basis::Horizon;
use crate::report::clause::{opponent, seen_by};
use crate::report::meaning::Meaning;
use crate::report::preview::Preview;
use crate::report::preview::briefing::{Briefing, Edge, Heading, Item};
use crate::report::preview::statement::{Content, Line};
use crate::wording::count;

/// More teams than this are not named in the small print.
const MOST_NAMED: usize = 6;

impl Page for Preview {
    fn page(&self) -> Document {
        self.briefing.page()
    }

    fn figure(&self) -> Option<svg::Document> {
        self.grid().map(Svg::svg)
    }
}

impl Page for Briefing {
    fn page(&self) -> Document {
        let (mut page, game) = (frame::begin(&self.basis), Vocabulary::of(&self.basis).game);
        if !self.matches.is_empty() {
            page.heading(self.subject(game));
        }
        if (self.sections.iter()).all(|section| section.heading == Heading::AlreadySettled) {
            page.paragraph(self.no_news(game));
        }
        for section in &self.sections {
            page.group_heading(match section.heading {
                Heading::Edge(edge) => Some(self.heading(edge)),
                Heading::GroupOf(team) => phrases::group(&self.basis, self.basis.group(team)),
                Heading::AlreadySettled => Some("Already settled".to_owned()),
            });
            let has_heading = matches!(section.heading, Heading::Edge(_));
            page.list(
                section
                    .items
                    .iter()
                    .map(|item| self.item(item, has_heading)),
            );
        }
        if self.is_stopped() {
            page.paragraph("Time ran out, so there may be more ways. Those given are proved.");
        }
        page.small_print(self.small_print());
        frame::finish(page, &self.basis, &[])
    }
}

impl Briefing {
    /// `The next 10 matches, 29 Apr 2023 to 1 May 2023`.
    fn subject(&self, game: &str) -> String {
        let size = self.matches.len();
        let matches = match size {
            1 => game.to_owned(),
            _ => count(size, game),
        };
        let matches = match size == self.basis.remaining() {
            true => format!("The last {matches}{}", phrases::before_split(&self.basis)),
            false => format!("The next {matches}"),
        };
        let days = phrases::days(self.matches.iter().filter_map(|game| game.date));
        chain([matches], days).join(", ")
    }

    fn heading(&self, edge: Edge) -> String {
        let basis = self.basis.at(edge.horizon);
        match basis.zones.iter().find(|zone| zone.aim() == edge.cut) {
            Some(zone) if edge.horizon == Horizon::Split => format!("{} at the split", zone.name()),
            Some(zone) if zone.is_title() => phrases::zone_name(&basis, zone),
            Some(zone) => phrases::zone(&basis, zone),
            None => or_higher(edge.cut),
        }
    }

    /// `item` in words. Unless it `has_heading` that names its edge, it does so itself.
    pub(in crate::render) fn item(&self, item: &Item, has_heading: bool) -> document::Item {
        let basis = &self.basis.at(item.edge.horizon);
        let fate = Fate::of(basis, item.edge.cut);
        let fate = &if has_heading { fate.unnamed() } else { fate };
        // "Through" and "out" need no heading.
        let is_next_round = basis.meanings(item.edge.cut)[0] == Some(Meaning::NextRound);
        let writer = Writer {
            basis,
            fate,
            names_aim: match has_heading {
                true => fate.is_feared,
                false => is_next_round,
            },
            exceptions: Exceptions {
                basis,
                team: item.teams.iter().copied().exactly_one().ok(),
                is_match_known: self.matches.iter().any(|game| game.involves(item.teams[0])),
            },
        };
        let names = phrases::names(basis, &item.teams);
        match &item.content {
            Content::Settled(side) => format!("{names} {}.", fate.on(*side)).into(),
            Content::AlreadyThrough => format!("{names} are already through.").into(),
            Content::Sentence(statement) => {
                format!("{names} {}", writer.sentences(statement, item.teams.len())).into()
            }
            Content::Lines { game, lines } => {
                let (team, sides) = (item.teams[0], game.map(|at| self.matches[at].sides()));
                let opponent = sides.map(|sides| {
                    let is_away = team == sides[1] && basis.venue() == Venue::Home;
                    let link = if is_away { "at" } else { "v" };
                    format!(" ({link} {})", basis.short_name(opponent(team, sides)))
                });
                let aim = (!has_heading && !is_next_round).then(|| format!(", to {}", fate.aim));
                let label = |line: &Line| match sides {
                    Some(sides) => results::label(basis, seen_by(team, sides, line.own)),
                    None => "Not playing".to_owned(),
                };
                let text = chain!([names], opponent, aim).collect();
                let below =
                    Vec::from_iter(lines.iter().map(|line| (label(line), writer.line(line))));
                document::Item { text, below }
            }
        }
    }

    fn no_news(&self, game: &str) -> String {
        match (self.matches.len(), self.basis.remaining()) {
            (_, 0) if self.basis.league.split().is_none() => {
                return format!("No {game} is left to play.");
            }
            (0, _) => return "No fixtures are listed to preview.".to_owned(),
            _ => {}
        }
        let subject = match self.team {
            Some(team) => format!("Nothing new for {}", self.basis.short_name(team)),
            None if self.is_news_only() => "Nothing of note".to_owned(),
            None => "Nothing".to_owned(),
        };
        let verb = match self.is_stopped() || !self.unfinished().is_empty() {
            true => "was found to be at stake",
            false => "can be settled",
        };
        let checked = self.edges().map(|edge| self.heading(edge)).join("; ");
        format!("{subject} {verb} in this round. Checked: {checked}.")
    }

    fn small_print(&self) -> impl Iterator<Item = String> {
        let mut lines = self.items().flat_map(|item| match &item.content {
            Content::Lines { lines, .. } => &lines[..],
            _ => &[],
        });
        let forecast = lines.any(|line| line.chance.is_some());
        let forecast = forecast.then_some("Percentages are a forecast. All else is proved.");
        let scores = self
            .may_hang_on_scores()
            .then_some("Ways that take a particular score are given only for the last round.");
        let teams = self.unfinished();
        let unfinished = match teams.len() {
            0 => None,
            1..=MOST_NAMED => Some(phrases::names(&self.basis, &teams)),
            teams => Some(count(teams, "team")),
        };
        let unfinished = unfinished.map(|teams| format!("There may be further ways for {teams}."));
        chain(unfinished, chain(forecast, scores).map(str::to_owned))
    }
}
