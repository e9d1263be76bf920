//! What a branch of the search has fixed, and what follows from it on points.

use super::attempt::Attempt;
use super::bound::Tie;
use crate::engine::{Candidates, TeamSet};
use crate::model::Outcomes;
use crate::search::relaxation::Relaxation;
use crate::search::target::Demand;

#[derive(Clone)]
pub struct Node<'a> {
    pub attempt: Attempt<'a>,
    pub domains: Vec<Outcomes>,
    /// The teams that end on the load, the target's own among them.
    pub level: TeamSet,
    /// Rivals that may or may not. The other rivals don't.
    pub maybe: TeamSet,
    /// Rivals that are not behind if they are level.
    pub unbeatable: TeamSet,
    /// Rivals that count as behind only if the first criterion parts them from the team.
    pub must_lead: TeamSet,
    /// Level rivals that are behind, although the first criterion doesn't part them from the team.
    pub must_tie: TeamSet,
    /// How many restarts of the first mini-league the integer program follows.
    pub restarts: usize,
    /// Level rivals, and the most of them that can be behind at once.
    pub joint_bound: (TeamSet, usize),
    /// The most counted rivals that can be level and not behind, with enough left that are.
    most_lost: usize,
}

impl<'a> Node<'a> {
    pub fn root(attempt: Attempt<'a>) -> Self {
        let target = attempt.target;
        let level = target.level_with.into_iter().chain([target.team]).collect();
        Self {
            attempt,
            domains: attempt.assumed.to_vec(),
            level,
            maybe: attempt.rivals() - level,
            unbeatable: TeamSet::EMPTY,
            must_lead: TeamSet::EMPTY,
            must_tie: TeamSet::EMPTY,
            restarts: 0,
            joint_bound: (TeamSet::EMPTY, 0),
            most_lost: usize::MAX,
        }
    }

    /// Works out how many ties can be lost, from how many rivals more than are wanted may keep to the load.
    pub fn limit_lost_ties(&mut self, root: &mut Relaxation) {
        let demand = self.attempt.target.on_points(true);
        let may_hold = |&wanted: &usize| root.may_hold(&Demand { wanted, ..demand });
        self.most_lost = (demand.wanted + 1..).take_while(may_hold).count();
    }

    /// Whether no more ties can be lost.
    pub fn must_win(&self) -> bool {
        (self.level & self.unbeatable).len() >= self.most_lost
    }

    /// A copy, with `change` made to it.
    pub fn child(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut child = self.clone();
        change(&mut child);
        child
    }

    pub fn tie(&self, rival: usize) -> Tie<'_> {
        self.attempt.tie(&self.domains, rival)
    }

    /// Whether `rival` may yet be beaten, if the two are `equal` on so many criteria of the first run.
    pub fn can_beat(&self, rival: usize, equal: usize) -> bool {
        (self.tie(rival)).can_be_won(equal, Candidates::new(self.level, self.maybe))
    }

    /// Whether `rival` can be beaten only by a lead on the first criterion.
    pub fn needs_lead(&self, rival: usize) -> bool {
        self.must_lead.contains(rival) || !self.can_beat(rival, 1)
    }

    /// Whether the open match at `index` is sure to count in a mini-league.
    pub fn is_in_mini_league(&self, index: usize) -> bool {
        let game = self.attempt.context.open[index];
        self.attempt.has_mini_league()
            && self.level.contains(game.home)
            && self.level.contains(game.away)
    }

    /// Rules out that the target's team pays whole for a free match.
    pub fn forbid_own_wholes(&mut self) {
        let (attempt, team) = (self.attempt, self.attempt.target.team);
        let heaviest = attempt.extreme.heaviest_outcome();
        for index in attempt.context.free_of(team, attempt.assumed) {
            let whole = attempt.context.open[index].seen_by(team, heaviest);
            self.domains[index].0 &= !Outcomes::from(whole).0;
        }
    }

    /// Decides whether `rival`, which was undecided, is level.
    pub fn decide(&mut self, rival: usize, is_level: bool) {
        self.maybe.remove(rival);
        if is_level {
            self.level.insert(rival);
        }
    }

    /// Removes the outcomes that would take a level team off the load, and decides the rivals that
    /// have no choice. False if the node is impossible.
    pub fn propagate(&mut self) -> bool {
        let (attempt, context, target) = (self.attempt, self.attempt.context, self.attempt.target);
        let mut limits = vec![[target.load; 2]; context.points.len()];
        if !context.propagate(attempt.extreme, self.level, &mut limits, &mut self.domains) {
            return false;
        }
        let mut below = 0;
        for rival in attempt.rivals() - self.level {
            let (low, high) = attempt.load_span(rival, &self.domains);
            below += usize::from(high < target.load && target.counted.contains(rival));
            let must_be_level = low == target.load && high == target.load;
            if must_be_level && !self.maybe.contains(rival) {
                return false;
            }
            if must_be_level || !(low..=high).contains(&target.load) {
                self.decide(rival, must_be_level);
            }
        }
        !target.is_exact || below <= target.behind
    }

    /// What it asks of the points, if every tie is won that is not known to be lost.
    pub fn demand(&self) -> Demand {
        let (target, (bounded, most)) = (self.attempt.target, self.joint_bound);
        let beatable = match self.attempt.may_win_ties() {
            true => target.counted - self.unbeatable,
            false => TeamSet::EMPTY,
        };
        let level = self.level & beatable;
        let beaten = (level - bounded).len() + (level & bounded).len().min(most);
        let optional = target.counted - self.level;
        Demand {
            load: target.load,
            required: self.level,
            optional,
            wanted: target.behind.saturating_sub(beaten),
            strict: optional - (self.maybe & beatable),
        }
    }
}
