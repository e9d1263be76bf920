//! What a round can settle, in short.

use itertools::{Itertools, chain};
use league_bounds::{Brief, BriefLimits, Coverage, Cut, MatchId, Side, Solver, Team};

use super::news::{Topic, drop_repeats};
use super::statement::{Arranger, Content, is_told};
use crate::error::SeasonError;
use crate::report::analysis::Analysis;
use crate::report::basis::{Basis, Horizon};
use crate::report::clause::Viewpoint;
use crate::report::meaning::Meaning;
use crate::report::round::Round;
use crate::season::Match;

const FOR_ALL_TEAMS: BriefLimits = BriefLimits {
    most_ways: 2,
    longest_way: 5,
    is_thorough: false,
};
const FOR_ONE_TEAM: BriefLimits = BriefLimits {
    most_ways: 5,
    longest_way: 10,
    is_thorough: true,
};

/// The answer of [`Analysis::briefing`]: the words of a [`Preview`](crate::Preview), without the
/// whole conditions that its JSON, CSV and chart need.
#[derive(Clone, Debug)]
pub(crate) struct Briefing {
    pub(crate) basis: Basis,
    pub(crate) ids: Vec<MatchId>,
    pub(crate) matches: Vec<Match>,
    pub(crate) team: Option<usize>,
    pub(crate) place: Option<usize>,
    /// The teams, as today's table lists them.
    order: Vec<usize>,
    /// One for each edge that was looked at.
    topics: Vec<Topic>,
    pub(crate) sections: Vec<Section>,
}

/// A cut, and the table that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub cut: Cut,
    pub horizon: Horizon,
}

#[derive(Clone, Debug)]
pub(crate) struct Section {
    pub heading: Heading,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Edge(Edge),
    /// A team of the group.
    GroupOf(usize),
    AlreadySettled,
}

/// What is true of each of some teams, at one edge.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub teams: Vec<usize>,
    pub edge: Edge,
    pub content: Content,
}

impl Topic {
    fn item(&self, teams: Vec<usize>, content: Content) -> Item {
        Item {
            teams,
            edge: self.edge,
            content,
        }
    }
}

impl Analysis<'_> {
    /// The words of [`preview`](Self::preview), which need far less search than the rest of it.
    ///
    /// # Errors
    /// As for [`preview`](Self::preview).
    pub(crate) fn briefing(
        &self,
        round: Round,
        team: Option<&str>,
        place: Option<usize>,
    ) -> Result<Briefing, SeasonError> {
        let team = team.map(|name| self.season.team(name)).transpose()?;
        let (ids, matches): (Vec<_>, Vec<_>) = self.round(round)?.into_iter().unzip();
        let basis = self.basis();
        let mut briefing = Briefing {
            order: basis.order(),
            basis,
            ids,
            matches,
            team,
            place,
            topics: Vec::new(),
            sections: Vec::new(),
        };
        for (basis, cut) in briefing.basis.questions(place) {
            let topic = briefing.topic(&basis.solver(&self.solver), &basis, cut)?;
            briefing.topics.push(topic);
        }
        drop_repeats(&mut briefing.topics);
        briefing.sections = briefing.arrange();
        for horizon in [briefing.basis.horizon, Horizon::Split] {
            self.add_chances(&mut briefing, horizon);
        }
        Ok(briefing)
    }
}

/// Whether some of its ways may be missing from the page, with no "among other ways" to say so.
fn has_untold_ways(brief: &Brief) -> bool {
    let has_lines = brief.claims.iter().any(|claim| is_told(brief, claim));
    let mut lists = brief.claims.iter().flat_map(|claim| &claim.lists);
    lists.any(|list| match list.coverage {
        Coverage::Complete => false,
        Coverage::Partial => !has_lines,
        Coverage::Unknown => list.ways.is_empty(),
    })
}

impl Briefing {
    /// Whether only what is news was looked for, since no team or place was asked about.
    pub fn is_news_only(&self) -> bool {
        self.team.is_none() && self.place.is_none()
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.sections.iter().flat_map(|section| &section.items)
    }

    /// The edges that were looked at.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.topics.iter().map(|topic| topic.edge)
    }

    /// The teams that may have ways of which nothing is said.
    pub fn unfinished(&self) -> Vec<usize> {
        let briefs = |team: usize| self.topics.iter().map(move |topic| &topic.briefs[team]);
        let teams = self.order.iter().copied();
        Vec::from_iter(teams.filter(|&team| briefs(team).any(has_untold_ways)))
    }

    /// Whether a head-to-head score may settle more than the outcomes do.
    pub fn may_hang_on_scores(&self) -> bool {
        let mut criteria = self.basis.tie_rule.criteria().iter();
        let mut briefs = self.topics.iter().flat_map(|topic| &topic.briefs);
        criteria.any(|it| it.is_head_to_head() && it.needs_scores())
            && briefs.any(|brief| !brief.is_last_chance && !brief.claims.is_empty())
    }

    pub fn is_stopped(&self) -> bool {
        let mut briefs = self.topics.iter().flat_map(|topic| &topic.briefs);
        briefs.any(|brief| brief.is_stopped)
    }

    /// Searches for what the round can settle at `cut`, in the table of `basis`.
    fn topic(&self, solver: &Solver, basis: &Basis, cut: Cut) -> Result<Topic, SeasonError> {
        let is_asked = |asked: Team, side| match self.team {
            Some(team) => asked.index() == team,
            None => !self.is_news_only() || basis.is_asked(&self.order, cut, asked, side),
        };
        let limits = self.team.map_or(FOR_ALL_TEAMS, |_| FOR_ONE_TEAM);
        let mut briefs = solver.briefs(&basis.league, cut, &self.ids, limits, is_asked)?;
        // If this is a team's last chance and the side asked about has no ways, ask about both.
        let is_untold = |brief: &Brief| {
            let is_racing =
                brief.is_last_chance && brief.settled.is_none() && !brief.claims.is_empty();
            is_racing
                && basis.is_beside_relegation_play_off(cut)
                && !brief.claims.iter().any(|claim| is_told(brief, claim))
        };
        let untold = briefs.iter().positions(is_untold).collect_vec();
        if self.is_news_only() && !untold.is_empty() {
            let is_asked = |asked: Team, _| untold.contains(&asked.index());
            let again = solver.briefs(&basis.league, cut, &self.ids, limits, is_asked)?;
            for team in untold {
                briefs[team] = again[team].clone();
            }
        }
        let horizon = basis.horizon;
        let edge = Edge { cut, horizon };
        Ok(Topic { edge, briefs })
    }

    /// The sections that have something to say: by group for all the teams of groups, else by edge.
    fn arrange(&self) -> Vec<Section> {
        let (basis, topics, order) = (&self.basis, &self.topics, &self.order);
        let of_group = |teams: &[usize]| {
            // Going through is the news, and winning the group comes after it.
            let news = topics
                .iter()
                .rev()
                .flat_map(|topic| self.news(topic, teams));
            let through = topics
                .last()
                .and_then(|topic| self.already_through(topic, teams));
            Section {
                heading: Heading::GroupOf(teams[0]),
                items: chain(through, news).collect(),
            }
        };
        let of_edge = |topic: &Topic| Section {
            heading: Heading::Edge(topic.edge),
            items: self.news(topic, order),
        };
        let mut sections = match basis.pool.is_some() && self.team.is_none() {
            true => {
                let groups = order.chunk_by(|&one, &next| basis.group(one) == basis.group(next));
                groups.map(of_group).collect_vec()
            }
            false => topics.iter().map(of_edge).collect(),
        };
        sections.extend(self.team.map(|team| self.already_settled(team)));
        sections.retain(|section| !section.items.is_empty());
        sections
    }

    /// What is told of `teams` at one edge. Those of which just the same is said share a sentence.
    fn news(&self, topic: &Topic, teams: &[usize]) -> Vec<Item> {
        let (basis, mut items) = (&self.basis.at(topic.edge.horizon), Vec::<Item>::new());
        for &team in teams {
            let arranger = Arranger {
                view: Viewpoint {
                    basis,
                    matches: &self.matches,
                    team,
                },
                brief: &topic.briefs[team],
                cut: topic.edge.cut,
            };
            let Some(content) = arranger.content() else {
                continue;
            };
            let same = items.iter_mut().find(|item| item.content == content);
            match same.filter(|_| matches!(content, Content::Sentence(_))) {
                Some(same) => same.teams.push(team),
                None => items.push(topic.item(vec![team], content)),
            }
        }
        items
    }

    /// Those of one group's `teams` that are sure of the next round, if it is still at stake.
    fn already_through(&self, topic: &Topic, teams: &[usize]) -> Option<Item> {
        let mut claims = topic.briefs.iter().flat_map(|brief| &brief.claims);
        let is_at_stake = claims.any(|claim| claim.ways().next().is_some());
        let is_next_round = self.basis.meanings(topic.edge.cut)[0] == Some(Meaning::NextRound);
        let mut sure = teams.to_vec();
        sure.retain(|&team| topic.briefs[team].settled == Some(Side::Above));
        (is_at_stake && is_next_round && !sure.is_empty())
            .then(|| topic.item(sure, Content::AlreadyThrough))
    }

    /// The most that `team` is sure of, and the least that it is out of, unless that is far from
    /// its race.
    fn already_settled(&self, team: usize) -> Section {
        let (topics, order) = (&self.topics, &self.order);
        let settled = |topic: &Topic| topic.briefs[team].settled;
        let on = |side| {
            topics
                .iter()
                .filter(move |topic| settled(topic) == Some(side))
        };
        let nearest = [
            (
                on(Side::Above).min_by_key(|topic| topic.edge.cut),
                Side::Above,
            ),
            (
                on(Side::Below).max_by_key(|topic| topic.edge.cut),
                Side::Below,
            ),
        ];
        let has_race = topics.iter().any(|topic| settled(topic).is_none());
        let items = nearest.into_iter().filter_map(|(topic, side)| {
            let (topic, basis) = (topic?, self.basis.at(topic?.edge.horizon));
            let is_far = has_race
                && !basis.is_news(order, topic.edge.cut, team, side)
                && basis.pool.is_none();
            (!is_far).then(|| topic.item(vec![team], Content::Settled(side)))
        });
        Section {
            heading: Heading::AlreadySettled,
            items: items.collect(),
        }
    }
}
