//! Results for every match left, as a reader is given them, and their replay.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::context::Context;
use super::goal::Goal;
use super::modest::make_modest;
use super::witness::Witness;
use crate::engine::TeamSet;
use crate::model::{League, LeagueError, MatchId, Outcome, Outcomes, Score, Team};

/// The result that a [`Scenario`] gives one match. Teams are given by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Pick {
    pub(crate) home: usize,
    pub(crate) away: usize,
    pub(crate) outcome: Outcome,
    pub(crate) score: Option<Score>,
    pub(crate) matters: bool,
    pub(crate) allowed: Outcomes,
}

impl Pick {
    /// The pick that asks for just this score, as the [assumed ones](Scenario::assumed_scores) do.
    #[doc(hidden)]
    pub fn exactly(home: usize, away: usize, score: Score) -> Self {
        Self {
            home,
            away,
            outcome: score.outcome(),
            score: Some(score),
            matters: true,
            allowed: score.outcome().into(),
        }
    }

    /// The home team.
    pub fn home(&self) -> usize {
        self.home
    }

    /// The away team.
    pub fn away(&self) -> usize {
        self.away
    }

    /// How the match ends.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Its score, where a tie-break needs one.
    pub fn score(&self) -> Option<Score> {
        self.score
    }

    /// False if the result may change with no harm, together with every other such result.
    pub fn matters(&self) -> bool {
        self.matters
    }

    /// The outcomes that will do, if every other match also ends in one of its own.
    pub fn allowed(&self) -> Outcomes {
        self.allowed
    }
}

/// A [`Pick`] in eight bytes, since a table of totals holds two scenarios for every team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct Slot {
    home: u8,
    away: u8,
    outcome: Outcome,
    matters: bool,
    allowed: Outcomes,
}

/// A result for every unplayed match, chosen to put one team in some place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Scenario {
    place: usize,
    #[cfg_attr(feature = "serde", serde(rename = "picks"))]
    slots: Vec<Slot>,
    /// By the index of the slot.
    scores: BTreeMap<usize, Score>,
    assumed_scores: Vec<(MatchId, Score)>,
}

impl Scenario {
    /// The place in which the team finishes. An open tie goes the way that the scenario aims.
    /// With a split to come, it is the place at the split.
    pub fn place(&self) -> usize {
        self.place
    }

    /// The results, in the order of [`League::fixtures`].
    pub fn picks(&self) -> impl ExactSizeIterator<Item = Pick> + Clone {
        self.slots.iter().enumerate().map(|(index, slot)| Pick {
            home: slot.home.into(),
            away: slot.away.into(),
            outcome: slot.outcome,
            score: self.scores.get(&index).copied(),
            matters: slot.matters,
            allowed: slot.allowed,
        })
    }

    /// Scores for results that have only an outcome, where a tie-break needs them.
    pub fn assumed_scores(&self) -> impl ExactSizeIterator<Item = (MatchId, Score)> + Clone {
        self.assumed_scores.iter().copied()
    }
}

impl Witness {
    /// The scenario that asks for least: free results where they do no harm, and modest scores.
    pub(crate) fn into_scenario(
        mut self,
        context: &Context,
        goal: &Goal,
        domains: &[Outcomes],
    ) -> Scenario {
        let (team, fixtures) = (goal.team.index(), context.schedule.free.len());
        let is_own = |index: usize| context.open[index].touches(TeamSet::of(team));
        let order = (0..fixtures)
            .sorted_by_key(|&index| is_own(index))
            .collect_vec();
        if goal.cut.crosses_groups() && !self.scores.is_empty() {
            // Lowering the scores may come to rest on any group's results.
            self.frozen = TeamSet::ALL;
        }
        let allowed = self.widen(context, goal, domains, &order);
        let slot = |index: usize| Slot {
            home: context.open[index].home as u8,
            away: context.open[index].away as u8,
            outcome: self.outcomes[index],
            matters: allowed[index] != context.league.scoring.outcomes(),
            allowed: allowed[index],
        };
        let mut scenario = Scenario {
            place: 0,
            slots: (0..fixtures).map(slot).collect(),
            scores: BTreeMap::new(),
            assumed_scores: Vec::new(),
        };
        let places = |scenario: &Scenario| {
            Team::new(&context.league.finished_with(scenario), team).place(context.rule)
        };
        let mut reached = places(&scenario);
        let needs_scores = reached.start() != reached.end() || goal.cut.crosses_groups();
        // The search for berths leaves a tie on scores open.
        let chooses_scores = !context.is_seeded && !goal.cut.spans_conference();
        if needs_scores && chooses_scores && context.rule.needs_scores() {
            // A replay ends at a split, and so can't tell whether a final place is still reached.
            if context.league.split().is_none() || goal.total.is_some() {
                make_modest(&mut self, context, goal);
            }
            self.score_level_teams(context, goal);
            scenario.scores = self.scores;
            let assumed = scenario.scores.split_off(&fixtures).into_iter();
            scenario.assumed_scores = assumed
                .map(|(at, score)| (context.open[at].id, score))
                .collect();
            reached = places(&scenario);
        }
        scenario.place = goal.extreme.end_of(reached);
        scenario
    }

    /// Gives a score to each match of a team that ends level with the goal's, so that the final
    /// table can be put in order.
    fn score_level_teams(&mut self, context: &Context, goal: &Goal) {
        let team = goal.team.index();
        let loads = context.loads(goal.extreme, &self.outcomes);
        // Where the cut crosses groups, a team of any group may be compared with it.
        let compared = match goal.cut.crosses_groups() {
            false => context.rivals(team),
            true => (0..loads.len()).filter(|&other| other != team).collect(),
        };
        let level = compared.filter(|rival| loads[rival] == loads[team]);
        if level.is_empty() {
            return;
        }
        for index in (context.open.iter()).positions(|game| game.touches(level.with(team))) {
            self.scores.insert(index, self.score(index));
        }
    }
}

impl League {
    /// The finished league that `scenario` leads to. A result with no score leaves both teams'
    /// goals unknown.
    ///
    /// This only adds results up, so it checks the solver: see [`Team::place`](crate::Team::place).
    ///
    /// # Errors
    /// If the scenario is for other fixtures.
    pub fn replay(&self, scenario: &Scenario) -> Result<League, LeagueError> {
        let fixtures = self.fixtures().map(|game| (game.home(), game.away()));
        let is_unscored = |(id, score): (MatchId, Score)| {
            let game = self.matches().get(id.index());
            game.is_some_and(|game| (game.outcome(), game.score()) == (Some(score.outcome()), None))
        };
        if !fixtures.eq(scenario.picks().map(|pick| (pick.home, pick.away)))
            || !scenario.assumed_scores().all(is_unscored)
        {
            return Err(LeagueError::ForeignScenario);
        }
        Ok(self.finished_with(scenario))
    }

    fn finished_with(&self, scenario: &Scenario) -> League {
        let mut finished = self.clone();
        for (index, pick) in self.fixture_ids().zip(scenario.picks()) {
            finished.set_result(index, Some(pick.outcome), pick.score);
        }
        for (id, score) in scenario.assumed_scores() {
            finished.set_result(id, Some(score.outcome()), Some(score));
        }
        finished
    }
}
