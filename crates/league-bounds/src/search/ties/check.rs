//! Whether some outcomes are a witness for a target, under some scores.

use std::cmp::Ordering;

use super::attempt::Attempt;
use super::walk::{Next, Standing, Visitor, Walk, Walked};
use crate::engine::{Candidates, Stopped, TeamSet, WorkLimit};
use crate::model::Outcome;
use crate::ranking::Measure;
use crate::search::schedule::{first_disallowed, fixed_at};
use crate::search::witness::{Slack, UNLIMITED, Witness};

impl Attempt<'_> {
    /// Those of `rivals` that `outcomes` put level, and that no scores can put behind.
    pub fn lost_in(self, outcomes: &[Outcome], rivals: TeamSet) -> TeamSet {
        let (fixed, (level, _)) = (fixed_at(outcomes), self.level_in(&self.loads(outcomes)));
        let members = Candidates::new(level, TeamSet::EMPTY);
        (rivals & level).filter(|rival| !self.tie(&fixed, rival).can_be_won(0, members))
    }

    /// A witness with these outcomes, if they are one whatever the scores.
    pub fn on_points(self, outcomes: &[Outcome]) -> Option<Witness> {
        let may_do = self.is_plain() && first_disallowed(self.assumed, outcomes).is_none();
        may_do.then(|| Witness::on_points(self.context, self.extreme, self.target, outcomes))?
    }

    /// A witness with these outcomes, if any scores make them one.
    pub fn witness(
        self,
        outcomes: &[Outcome],
        limit: &mut WorkLimit,
    ) -> Result<Option<Witness>, Stopped> {
        if let Some(witness) = self.on_points(outcomes) {
            return Ok(Some(witness));
        }
        let (target, loads) = (self.target, self.loads(outcomes));
        let below = target.counted.filter(|rival| loads[rival] < target.load);
        let is_above = |rival: usize| loads[rival] > target.load;
        if first_disallowed(self.assumed, outcomes).is_some()
            || target.level_with.is_some_and(is_above)
            || target.is_exact && below.len() > target.behind
        {
            return Ok(None);
        }
        let (level, wanted) = self.level_in(&loads);
        let tie = (target.team, level);
        let mut walk = Walk::new(self.context, self.extreme, tie, outcomes, limit);
        let measures = match target.least_measures.len() {
            0 => Vec::new(),
            _ => self.context.comparable_measures(),
        };
        let mut enough = EnoughBehind {
            attempt: self,
            wanted,
        };
        let is_met = enough.walk_on(&mut walk, &measures, &target.least_measures)?;
        let slack = |(team, &load): (usize, &i64)| match load - target.load {
            _ if !self.rivals().contains(team) => Slack::FREE,
            gap if gap < 0 => Slack::up_to(-gap - 1),
            // A team that came level would change the mini-league.
            gap if self.has_mini_league() || target.is_exact => Slack {
                up: UNLIMITED,
                down: gap - 1,
            },
            _ => Slack::FREE,
        };
        Ok(is_met.then(|| Witness {
            outcomes: outcomes.to_vec(),
            scores: walk.scores(),
            slacks: loads.iter().enumerate().map(slack).collect(),
            frozen: level.with(target.team),
        }))
    }
}

/// Stops a walk where `wanted` of the counted rivals are behind, or have a tie that is open.
struct EnoughBehind<'a> {
    attempt: Attempt<'a>,
    wanted: usize,
}

impl EnoughBehind<'_> {
    /// Walks the scores with which the team's `measures`, taken in order, are at `least` so much.
    fn walk_on(&mut self, walk: &mut Walk, measures: &[Measure], least: &[i64]) -> Walked {
        let [first, rest @ ..] = least else {
            return walk.run(self);
        };
        let total = walk.total(measures[0], self.attempt.target.team, None);
        let lead = total.unwrap_or_default().affine(1, (-first).into());
        Ok(
            walk.suppose(&lead, Ordering::Greater, |walk| walk.run(self))?
                || walk.suppose(&lead, Ordering::Equal, |walk| {
                    self.walk_on(walk, &measures[1..], rest)
                })?,
        )
    }

    fn count(&self, rivals: TeamSet) -> usize {
        (rivals & self.attempt.target.counted).len()
    }
}

impl Visitor for EnoughBehind<'_> {
    fn wants(&self, standing: Standing) -> bool {
        self.count(standing.behind | standing.open | standing.level) >= self.wanted
            && (!self.attempt.target.is_exact || self.count(standing.behind) <= self.wanted)
    }

    fn visit(&mut self, standing: Standing, _: &Walk) -> Next {
        let target = self.attempt.target;
        let is_enough =
            !target.is_exact && self.count(standing.behind | standing.open) >= self.wanted;
        let wins_full_tie = target.is_exact || self.attempt.wins_full_tie();
        match self.wants(standing) {
            true if is_enough || standing.is_final && wins_full_tie => Next::Stop,
            true => Next::Divide,
            false => Next::Leave,
        }
    }
}
