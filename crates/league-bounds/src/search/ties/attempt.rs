//! What every part of one search for a target shares.

use crate::engine::TeamSet;
use crate::model::{Extreme, Outcome, Outcomes};
use crate::ranking::{Measure, TieBreak};
use crate::search::context::Context;
use crate::search::measure::starting_value;
use crate::search::target::Target;

/// A target, to be met with each open match in its domain.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub context: &'a Context<'a>,
    pub extreme: Extreme,
    pub target: &'a Target,
    pub assumed: &'a [Outcomes],
}

impl Attempt<'_> {
    pub fn rivals(self) -> TeamSet {
        self.context.rivals(self.target.team)
    }

    pub fn loads(self, outcomes: &[Outcome]) -> Vec<i64> {
        self.context.loads(self.extreme, outcomes)
    }

    /// The least and the most that the load of `team` can be, within `domains`.
    pub fn load_span(self, team: usize, domains: &[Outcomes]) -> (i64, i64) {
        self.context.load_span(self.extreme, team, domains)
    }

    pub fn wins_full_tie(self) -> bool {
        self.context.rule.wins_full_tie(self.extreme)
    }

    /// Whether a level rival can count as behind at all.
    pub fn may_win_ties(self) -> bool {
        self.target.is_exact || self.context.rule.wins_every_tie(self.extreme) != Some(false)
    }

    pub fn has_mini_league(self) -> bool {
        self.context.rule.runs().any(|run| run.is_head_to_head())
    }

    /// Whether the target asks only for rivals to be behind.
    pub fn is_plain(self) -> bool {
        let target = self.target;
        !target.is_exact && target.level_with.is_none() && target.least_measures.is_empty()
    }

    /// The first criterion, if it always applies and goes by the listed matches alone.
    pub fn first_criterion(self) -> Option<(TieBreak, Measure)> {
        let run = self.context.rule.runs().next()?;
        let (first, measure) = run.steps().next()?;
        let is_listed = |team| starting_value(team, measure, run.is_head_to_head()) == Some(0);
        (run.takes(usize::MAX)
            && !self.target.is_exact
            && self.context.league.teams().all(is_listed))
        .then_some((first, measure))
    }

    /// Whether the teams that the first criterion leaves level start again, in a mini-league of their own.
    pub fn restarts_after_first(self) -> bool {
        let first_run = self.context.rule.runs().next();
        first_run.is_some_and(|run| run.repeats() && run.steps().count() == 1)
    }

    /// The rivals that `loads` put level, and how many of those must be behind.
    pub fn level_in(self, loads: &[i64]) -> (TeamSet, usize) {
        let target = self.target;
        let below = target.counted.filter(|rival| loads[rival] < target.load);
        let level = self.rivals().filter(|rival| loads[rival] == target.load);
        (level, target.behind.saturating_sub(below.len()))
    }
}
