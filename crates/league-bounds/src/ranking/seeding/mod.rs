//! The order of level teams where there are divisions and conferences, or the table goes by share.
//!
//! It also works on a season that is only partly decided. Each criterion then gives an interval, and
//! the answer says which rivals are surely ahead and which may be.

mod cut;
mod keys;
mod results;

use std::cell::{Cell, RefCell};
use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::keys::Key;
pub use self::keys::Undecided;
pub use self::results::{Meetings, Results};
use super::compare::Parting;
use super::rule::TieRule;
use super::tie_break::TieBreak;
use crate::engine::TeamSet;
use crate::model::Side;

/// The limits past which a tie is left open.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The most teams in doubt at one step.
    pub in_doubt: usize,
    pub work: u64,
}

impl Effort {
    /// For a tie that open matches bear on, where branching on those is quicker than more work.
    pub const QUICK: Self = Self {
        in_doubt: 6,
        work: 30_000,
    };

    /// For a tie whose matches all have outcomes.
    pub const THOROUGH: Self = Self {
        in_doubt: 8,
        work: 200_000,
    };
}

/// Which tie is being broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// One within a division, as a step in breaking another tie.
    Division,
    Table,
    Conference,
}

/// The level rivals that end ahead of a team. `maybe` includes `sure`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ahead {
    pub sure: TeamSet,
    pub maybe: TeamSet,
}

impl Ahead {
    fn and(self, sure: TeamSet, maybe: TeamSet) -> Self {
        Self {
            sure: self.sure | sure,
            maybe: self.maybe | sure | maybe,
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            sure: self.sure & other.sure,
            maybe: self.maybe | other.maybe,
        }
    }
}

/// What was worked out for one team of some level ones.
type Cache<Step, T> = RefCell<FxHashMap<(Step, usize, TeamSet), T>>;

/// The teams on one share of points.
pub struct Tie<'a> {
    results: &'a Results<'a>,
    rule: &'a TieRule,
    above: TeamSet,
    level: TeamSet,
    /// The first match that was found to leave an order in doubt.
    pub undecided: Cell<Option<Undecided>>,
    /// About how many matches have been added up so far.
    pub work: Cell<u64>,
    pub effort: Effort,
    /// Whether a limit left the tie open. What "may" happen is then only what was not ruled out.
    pub is_cut_short: Cell<bool>,
    keys: Cache<TieBreak, Option<Key>>,
    known: Cache<Stage, Ahead>,
    walks: Cache<Stage, Ahead>,
    /// A pair of teams that is asked about, and what last parted them.
    watched: Option<[usize; 2]>,
    parting: Cell<Parting>,
}

impl<'a> Tie<'a> {
    pub fn new(results: &'a Results, rule: &'a TieRule, above: TeamSet, level: TeamSet) -> Self {
        Self {
            results,
            rule,
            above,
            level,
            undecided: Cell::default(),
            work: Cell::default(),
            effort: Effort::THOROUGH,
            is_cut_short: Cell::default(),
            keys: RefCell::default(),
            known: RefCell::default(),
            walks: RefCell::default(),
            watched: None,
            parting: Cell::new(Parting::Level),
        }
    }

    /// The tie that `team` is in. Every team's points must be known.
    pub fn around(results: &'a Results, rule: &'a TieRule, team: usize) -> Self {
        let (own, all) = (results.share(team), results.meetings.everyone);
        let above = all.filter(|rival| results.share(rival) > own);
        let level = all.filter(|rival| results.share(rival) == own);
        Self::new(results, rule, above, level)
    }

    /// The fewest and the most of `rivals` that can end ahead of `team`, in a tie among `pool`.
    pub fn count_ahead(
        &self,
        team: usize,
        pool: TeamSet,
        rivals: TeamSet,
        stage: Stage,
    ) -> RangeInclusive<usize> {
        let ahead = self.ahead(team, self.level & pool, stage);
        let count = |level: TeamSet| ((self.above | level) & rivals).len();
        count(ahead.sure)..=count(ahead.maybe)
    }

    /// Whether `rival` may end on `side` of `team` when they are level, as far as the first criteria
    /// tell that don't depend on who else is.
    pub fn may_pass(&self, rival: usize, team: usize, side: Side) -> bool {
        let pair = match side {
            Side::Above => [rival, team],
            Side::Below => [team, rival],
        };
        for &criterion in (self.rule.criteria().iter()).take_while(|it| it.is_teamwise()) {
            let keys = pair.map(|team| self.key(criterion, team, TeamSet::EMPTY));
            let [Some(one), Some(other)] = keys else {
                continue;
            };
            if one.overlaps(other) {
                self.note(one.undecided.or(other.undecided));
            }
            if one.high != other.low {
                return one.high > other.low;
            }
        }
        true
    }

    /// The order of `team` in a tie among the `level` teams, of which it is one.
    fn ahead(&self, team: usize, level: TeamSet, stage: Stage) -> Ahead {
        if level.len() == 1 {
            return Ahead::default();
        } else if let Some(&known) = self.known.borrow().get(&(stage, team, level)) {
            return known;
        }
        let walk = |team| self.walk_from_start(team, stage, level);
        let open = Ahead::default().and(TeamSet::EMPTY, level.without(team));
        let ahead = if !self.rule.play_offs().is_empty() {
            open
        } else if level.len() == 2 || !self.criteria(stage).contains(&TieBreak::OneAtATime) {
            walk(team)
        } else {
            let firsts = level.filter(|first| walk(first).sure.is_empty());
            let among_rest = |first| self.ahead(team, level.without(first), stage);
            let after = |first| match first == team {
                true => Ahead::default(),
                false => among_rest(first).and(TeamSet::of(first), TeamSet::EMPTY),
            };
            // It is all of them or none: the orders after only some would prove too much.
            match firsts.len() == 1 || self.can_try(firsts) {
                true => firsts.iter().map(after).reduce(Ahead::or).unwrap_or(open),
                false => open,
            }
        };
        self.known.borrow_mut().insert((stage, team, level), ahead);
        ahead
    }

    fn criteria(&self, stage: Stage) -> &[TieBreak] {
        match stage {
            Stage::Conference => self.rule.criteria_in_conference(),
            _ => self.rule.criteria(),
        }
    }

    /// Applies all the criteria to the `level` teams. A rule that starts again asks this of the same
    /// teams many times.
    fn walk_from_start(&self, team: usize, stage: Stage, level: TeamSet) -> Ahead {
        if let Some(&known) = self.walks.borrow().get(&(stage, team, level)) {
            return known;
        }
        let ahead = self.walk(team, stage, 0, level, level);
        self.walks.borrow_mut().insert((stage, team, level), ahead);
        ahead
    }

    /// Applies the criteria from `at` on to the `level` teams, of which `members` began this run.
    fn walk(
        &self,
        team: usize,
        stage: Stage,
        at: usize,
        level: TeamSet,
        mut members: TeamSet,
    ) -> Ahead {
        use TieBreak::*;
        self.work.update(|work| work + level.len() as u64);
        let (criteria, rivals) = (self.criteria(stage), level.without(team));
        let Some(&criterion) = criteria.get(at).filter(|_| !rivals.is_empty()) else {
            self.record(team, rivals, Parting::Level);
            let open = rivals.filter(|_| !self.rule.shares_places());
            return Ahead::default().and(TeamSet::EMPTY, open);
        };
        // Only the head-to-head criteria of one run share a mini-league.
        let runs_on =
            |at: usize| criterion.is_head_to_head() && criteria[at - 1].runs_on_to(criteria[at]);
        let start = (1..=at).rfind(|&at| !runs_on(at)).unwrap_or(0);
        let end = (at + 1..criteria.len()).find(|&at| !runs_on(at));
        let is_marked = |mark| criteria[start..end.unwrap_or(criteria.len())].contains(&mark);
        if at == start {
            members = level;
        }
        if criterion == HeadToHeadAgain && level != members {
            return self.walk(team, stage, start, level, level);
        }
        let is_skipped = members.len() > 2 && is_marked(HeadToHeadTwoOnly)
            || is_marked(HeadToHeadWhenComplete) && !self.results.is_complete(members)
            || stage == Stage::Division && matches!(criterion, DivisionLeader | DivisionOrder);
        let own = (!is_skipped).then(|| self.key(criterion, team, members));
        let Some(own) = own.flatten() else {
            return self.walk(team, stage, at + 1, level, members);
        };
        let [mut higher, mut equal, mut lower] = [TeamSet::EMPTY; 3];
        for rival in rivals {
            let theirs = self.key(criterion, rival, members).unwrap_or(own);
            higher.set(rival, theirs.high > own.low);
            equal.set(rival, theirs.overlaps(own));
            lower.set(rival, theirs.low < own.high);
            if (equal & (higher | lower)).contains(rival) {
                self.note(own.undecided.or(theirs.undecided));
            }
        }
        let in_doubt = equal & (higher | lower);
        self.record(team, rivals - equal, Parting::By(criterion));
        let restarts = criteria.contains(&StartAgain) || criteria.contains(&OneAtATime);
        let go_on = |still: TeamSet| {
            let ahead = match restarts && still != rivals {
                true => self.walk_from_start(team, stage, still.with(team)),
                false => self.walk(team, stage, at + 1, still.with(team), members),
            };
            ahead.and(higher - lower - still, higher - still)
        };
        let ahead = if in_doubt.is_empty() {
            go_on(equal)
        } else if equal.is_within(higher & lower) || !self.can_try(in_doubt) {
            Ahead::default().and(higher - equal, equal)
        } else {
            let choices = in_doubt.iter().powerset();
            let choices = choices.map(|also| go_on((equal - in_doubt) | TeamSet::from_iter(also)));
            choices.reduce(Ahead::or).unwrap_or_default()
        };
        self.record(team, in_doubt, Parting::Unknown(criterion));
        ahead
    }

    /// Whether each way for these teams to stand is worth trying.
    fn can_try(&self, in_doubt: TeamSet) -> bool {
        let (work, most) = (self.work.get(), self.effort);
        !self.gives_up_if(in_doubt.len() > most.in_doubt || work > most.work)
    }

    fn gives_up_if(&self, is_over_limit: bool) -> bool {
        self.is_cut_short.update(|was| was || is_over_limit);
        is_over_limit
    }

    fn note(&self, undecided: Option<Undecided>) {
        self.undecided.set(self.undecided.get().or(undecided));
    }

    fn record(&self, team: usize, rivals: TeamSet, parting: Parting) {
        if (self.watched).is_some_and(|[one, other]| one == team && rivals.contains(other)) {
            self.parting.set(parting);
        }
    }

    /// What puts the first of `pair` ahead of the second in a tie among `all`, if they are level.
    /// Where the best is taken first, it is taken from the `rest`: those not yet placed.
    pub fn parting(
        mut self,
        pair: [usize; 2],
        all: TeamSet,
        rest: TeamSet,
        stage: Stage,
    ) -> Option<Parting> {
        if !self.level.contains(pair[1]) {
            return None;
        }
        if self.rule.play_offs().is_empty() {
            let takes_best = self.criteria(stage).contains(&TieBreak::OneAtATime);
            let level = self.level & if takes_best { rest } else { all };
            self.watched = Some(pair);
            self.walk(pair[0], stage, 0, level, level);
        }
        Some(self.parting.get())
    }
}

impl Results<'_> {
    /// `teams` from the top down, each with the fewest and the most of them that can be ahead of it.
    /// Those that `rule` doesn't part go by `then`. With `line`, only a tie that lies on both sides
    /// of so many places is broken.
    pub fn seeds<K: Ord>(
        &self,
        teams: TeamSet,
        rule: &TieRule,
        stage: Stage,
        line: Option<usize>,
        then: impl Fn(usize) -> K,
    ) -> Vec<(usize, RangeInclusive<usize>)> {
        let mut seeds = Vec::with_capacity(teams.len());
        let mut order = Vec::from_iter(teams.iter().map(|team| (self.share(team), team)));
        order.sort_by(|one, other| other.0.total_cmp(&one.0));
        for level in order.chunk_by(|one, next| one.0 == next.0) {
            let (first, members) = (seeds.len(), level.iter().map(|&(_, team)| team));
            let is_on_line = line.is_none_or(|line| first < line && line < first + level.len());
            if level.len() > 1 && is_on_line {
                let tie = Tie::around(self, rule, level[0].1);
                seeds.extend(members.map(|it| (it, tie.count_ahead(it, teams, teams, stage))));
            } else {
                seeds.extend(members.map(|team| (team, first..=first)));
            }
            seeds[first..].sort_by_key(|(team, ahead)| (*ahead.start(), *ahead.end(), then(*team)));
        }
        seeds
    }
}
