//! "What can be settled this weekend?"

use std::borrow::Cow;

use itertools::Itertools;
use league_bounds::{Condition, Conditions, Doubt, Status};

use crate::render::conditions::{Sentences, Speaker};
use crate::render::document::{Column, Document, Grid, Item, Row};
use crate::render::fate::{Fate, or_higher};
use crate::render::{Doubts, Page, Svg, phrases};
use crate::report::Edge;
use crate::wording::{and, count};
use crate::{Basis, Horizon, Preview, Stake};

const MATCHES: [Column; 4] = [
    Column::figures("Date"),
    Column::names("Home"),
    Column::words(""),
    Column::names("Away"),
];

/// A stake, with its words.
pub(in crate::render) struct Topic<'a> {
    preview: &'a Preview,
    pub stake: &'a Stake,
    basis: Cow<'a, Basis>,
    fate: Fate,
}

impl Preview {
    pub(in crate::render) fn topics(&self) -> Vec<Topic<'_>> {
        let topics = self.stakes().iter().map(|stake| {
            let basis = self.basis().at(stake.horizon);
            let mut fate = Fate::of(&basis, stake.edge());
            // Under a heading that names the zone, no sentence need name it again.
            for zone in basis
                .zones
                .iter()
                .filter(|_| self.team().is_none() && basis.pool.is_none())
            {
                let name = format!(" ({})", zone.name());
                (fate.above, fate.below) =
                    (fate.above.replace(&name, ""), fate.below.replace(&name, ""));
            }
            Topic {
                preview: self,
                stake,
                fate,
                basis,
            }
        });
        topics.collect()
    }

    /// `The next 10 matches, 29 Apr 2023 to 1 May 2023`.
    fn subject(&self) -> String {
        let matches = match (self.matches().len(), self.basis().remaining()) {
            (1, 1) => "The last match".to_owned(),
            (1, _) => "The next match".to_owned(),
            (size, left) if size == left => format!("The last {}", count(size, "match")),
            (size, _) => format!("The next {}", count(size, "match")),
        };
        let is_split_next = self.basis().league.split().is_some() && matches.contains("last");
        let matches = matches
            + if is_split_next {
                " before the split"
            } else {
                ""
            };
        match self
            .matches()
            .iter()
            .filter_map(|it| it.date)
            .minmax()
            .into_option()
        {
            Some((first, last)) if first == last => format!("{matches}, {}", phrases::day(first)),
            Some((first, last)) => format!(
                "{matches}, {} to {}",
                phrases::day(first),
                phrases::day(last)
            ),
            None => matches,
        }
    }

    /// The page's parts, each with its heading: by group where there are groups, and else by edge.
    fn sections(&self) -> Vec<(Option<String>, Vec<Item>)> {
        let (basis, topics) = (self.basis(), self.topics());
        if self.team().is_some() {
            return vec![(None, team_items(&topics, 0, true))];
        }
        if basis.pool.is_none() {
            let section = |topic: &Topic| {
                let teams = topic.stake.teams.iter();
                (
                    Some(topic.heading()),
                    teams
                        .flat_map(|(team, it)| topic.items(*team, it))
                        .collect(),
                )
            };
            return topics.iter().map(section).collect();
        }
        let teams = topics
            .iter()
            .take(1)
            .flat_map(|it| it.stake.teams.iter().map(|it| it.0));
        let groups = teams.enumerate().chunk_by(|&(_, team)| basis.group(team));
        let sections = groups.into_iter().map(|(group, teams)| {
            let rows = teams.map(|(row, _)| row).collect_vec();
            let mut items = rows
                .iter()
                .flat_map(|&row| team_items(&topics, row, false))
                .collect_vec();
            if let Some(lowest) = topics
                .last()
                .filter(|it| !items.is_empty() && !it.fate.is_feared)
            {
                let teams = rows.iter().map(|&row| &lowest.stake.teams[row]);
                let sure = and(teams
                    .filter(|it| it.1.status() == Status::Sure)
                    .map(|it| basis.name(it.0).to_owned()));
                items.splice(
                    ..0,
                    (!sure.is_empty())
                        .then(|| format!("{sure} {} whatever happens.", lowest.fate.above).into()),
                );
            }
            (group.map(str::to_owned), items)
        });
        sections.collect()
    }

    /// The matches that some condition names.
    fn matches_that_matter(&self) -> Grid {
        let all = self
            .stakes()
            .iter()
            .flat_map(|it| &it.teams)
            .map(|it| &it.1);
        let conditions =
            all.flat_map(|it| [it.sure(), it.out()].into_iter().chain(it.sure_by_score()));
        let rows = conditions
            .flat_map(Condition::matches)
            .sorted()
            .dedup()
            .map(|at| {
                let game = self.matches()[at];
                let [home, away] =
                    [game.home, game.away].map(|it| self.basis().name(it).to_owned());
                Row::new([
                    game.date.map(phrases::day).unwrap_or_default(),
                    home,
                    "v".to_owned(),
                    away,
                ])
            });
        Grid::new(&MATCHES, rows).without_header()
    }

    fn nothing_settled(&self) -> String {
        let team = self
            .team()
            .map(|it| format!(" for {}", self.basis().name(it)));
        let can = if self.doubts().is_empty() {
            "can be settled"
        } else {
            "is proved to be settled"
        };
        format!(
            "Nothing new {can}{} in this round.",
            team.unwrap_or_default()
        )
    }
}

/// What the round can settle for the team in `row` of each stake, and perhaps what is settled.
fn team_items(topics: &[Topic], row: usize, with_settled: bool) -> Vec<Item> {
    let of_team = || {
        topics
            .iter()
            .map(move |topic| (topic, &topic.stake.teams[row]))
    };
    let mut order = of_team().collect_vec();
    // In a tournament, going through is the news, and winning the group comes after it.
    if topics.iter().any(|topic| topic.basis.pool.is_some()) {
        order.reverse();
    }
    let mut items = order
        .iter()
        .flat_map(|(topic, it)| topic.items(it.0, &it.1))
        .collect_vec();
    if with_settled {
        let on = |status| of_team().filter(move |(_, it)| it.1.status() == status);
        let best = on(Status::Sure)
            .next()
            .map(|(topic, it)| (&topic.fate.above, it.0));
        let worst = on(Status::Out)
            .next_back()
            .map(|(topic, it)| (&topic.fate.below, it.0));
        for (fate, team) in best.into_iter().chain(worst) {
            items.push(format!("Already settled: {} {fate}.", topics[0].basis.name(team)).into());
        }
    }
    items
}

impl Topic<'_> {
    fn heading(&self) -> String {
        let mut zones = self.basis.zones.iter();
        match zones.find(|zone| Edge::aim_of(zone) == self.stake.edge()) {
            Some(zone) if self.stake.horizon == Horizon::Split => {
                format!("{} at the split", zone.name())
            }
            Some(zone) if zone.is_title() => phrases::zone_name(&self.basis, zone),
            Some(zone) => phrases::zone(&self.basis, zone),
            None => or_higher(self.stake.edge()),
        }
    }

    fn speaker(&self, team: usize, is_good_news: bool) -> Speaker<'_> {
        Speaker {
            basis: &self.basis,
            matches: self.preview.matches(),
            team,
            is_good_news,
            level: &[],
        }
    }

    /// The results that make it sure, and those that put it out, each in one phrase.
    pub fn phrases(&self, team: usize, conditions: &Conditions) -> [String; 2] {
        let both = [(conditions.sure(), true), (conditions.out(), false)];
        both.map(|(condition, is_good_news)| {
            self.speaker(team, is_good_news)
                .in_one_phrase(condition, ", or ")
        })
    }

    pub fn items(&self, team: usize, conditions: &Conditions) -> Vec<Item> {
        let sentences = Sentences {
            speaker: self.speaker(team, true),
            conditions,
            edge: self.stake.edge(),
            fate: &self.fate,
            is_only_team: self.preview.team().is_some(),
        };
        sentences.items()
    }
}

impl Page for Preview {
    fn page(&self) -> Document {
        let mut page = super::begin(self.basis());
        if self.matches().is_empty() {
            page.paragraph(match self.basis().remaining() {
                0 => "No match is left to play.",
                _ => "No match is due by then.",
            });
            return super::finish(page, self.basis(), &[]);
        }
        page.heading(self.subject());
        let all = || self.stakes().iter().flat_map(|it| &it.teams);
        let can_settle = all().any(|(_, it)| {
            let conditions = [it.sure(), it.out()];
            conditions.iter().any(|it| it.clauses() > 0) || !it.close_calls().is_empty()
        });
        if !can_settle {
            page.paragraph(self.nothing_settled());
        }
        for (heading, items) in self.sections().into_iter().filter(|it| !it.1.is_empty()) {
            heading.into_iter().for_each(|it| page.subheading(it));
            page.list(items);
        }
        if can_settle {
            page.subheading("The matches that matter");
            page.grid(self.matches_that_matter());
        }
        let cause = |doubt| match doubt {
            Doubt::Stopped => "Not everything was worked out in the time allowed",
            Doubt::Split => "The matches after the split are not known yet",
            _ => "Some ties could not be worked out",
        };
        for doubt in self.doubts().into_iter().unique() {
            page.paragraph(format!(
                "{}, so there may be more ways. Those given are proved.",
                cause(doubt)
            ));
        }
        super::finish(page, self.basis(), &[])
    }

    fn figure(&self) -> Option<svg::Document> {
        self.grid().map(Svg::svg)
    }
}

impl Doubts for Preview {
    fn doubts(&self) -> Vec<Doubt> {
        let teams = self.stakes().iter().flat_map(|stake| &stake.teams);
        teams
            .filter_map(|(_, conditions)| conditions.doubt())
            .collect()
    }
}
