//! The totals that make a cut possible, and certain.
//!
//! Both are the least load with which a team can meet a goal: for `possible` to make the cut, and
//! for `certain` to miss it. Keeping *at most* to a load on points alone only gets easier as the
//! load grows, so the least such load, the team's *floor*, is searched by halving. Meeting the goal
//! on *exactly* a load does not, and is decided upwards from there.
//!
//! A team is left out of its rivals' searches below its floor, so no group is refuted twice.

use itertools::Itertools;

use crate::answer::{Answer, Doubt};
use crate::engine::TeamSet;
use crate::model::{Cut, Extreme};
use crate::search::berths::Aim;
use crate::search::context::Context;
use crate::search::decider::Decider;
use crate::search::gallop::first_not_refuted;
use crate::search::goal::Goal;
use crate::search::own_results::OwnResults;
use crate::search::scenario::Scenario;
use crate::search::target::Target;
use crate::search::verdict::Verdict;

/// The final totals that a team needs for some place or higher.
///
/// A total of `None` means that no total does it. In an interval it stands above every number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Needs {
    possible: Answer<Option<i64>>,
    certain: Answer<Option<i64>>,
    magic_number: i64,
    making_it: Option<Scenario>,
    missing_it: Option<Scenario>,
}

impl Needs {
    /// The least total with which the team can make the place. `None` if it can't, which in an
    /// interval is the high end.
    pub fn possible(&self) -> Answer<Option<i64>> {
        self.possible
    }

    /// The least total that the team can reach from which on it can't miss the place. `None` if
    /// there is none, which in an interval is the high end.
    pub fn certain(&self) -> Answer<Option<i64>> {
        self.certain
    }

    /// The points that it must gain, or that each rival that could pass it must drop, for it to be
    /// sure of the place. It leaves out tie-breaks and the rivals' matches against each other, so
    /// the place may be sure sooner.
    pub fn magic_number(&self) -> i64 {
        self.magic_number
    }

    /// The team makes the place with the [`possible`](Self::possible) total, or with the high
    /// end of its interval. `None` if no way to make it is known.
    pub fn making_it(&self) -> Option<&Scenario> {
        self.making_it.as_ref()
    }

    /// The team misses the place with the next total that it can reach below
    /// [`certain`](Self::certain), or below the low end of its interval. `None` if no way to miss
    /// it is known.
    pub fn missing_it(&self) -> Option<&Scenario> {
        self.missing_it.as_ref()
    }
}

pub fn needs(context: &Context, teams: TeamSet, cut: Cut) -> Vec<Needs> {
    let mut sides = Extreme::BOTH.map(|extreme| Searches::new(context, extreme, teams, cut));
    (context.clock).round_robin(&mut sides, |side, work| side.advance(work));
    let [making, missing] = sides.map(|side| side.searches);
    let needs = |(making, missing): (LeastLoad<'_>, LeastLoad<'_>)| Needs {
        possible: making.possible(),
        certain: missing.certain(),
        magic_number: magic_number(context, missing.goal),
        making_it: making.best.map(|(_, scenario)| scenario),
        missing_it: missing.best.map(|(_, scenario)| scenario),
    };
    making.into_iter().zip(missing).map(needs).collect()
}

fn magic_number(context: &Context, miss: Goal) -> i64 {
    let span = |team: usize| context.load_span(Extreme::Worst, team, &context.domains);
    let lowest = -span(miss.team.index()).1;
    let can_miss = |gain: i64| {
        let aim = Aim::of_goal(context, &miss, -(lowest + gain));
        let can_pass = |rival| span(rival).0 <= aim.limits[rival];
        aim.met_by(aim.rivals.filter(can_pass)).is_some()
    };
    first_not_refuted(0, 1 << 32, true, can_miss)
}

/// All the searches with one aim.
struct Searches<'a> {
    decider: Decider<'a>,
    searches: Vec<LeastLoad<'a>>,
    floors: Vec<i64>,
}

impl<'a> Searches<'a> {
    fn new(context: &'a Context, extreme: Extreme, teams: TeamSet, cut: Cut) -> Self {
        let decider = Decider::new(context, extreme);
        let start = |team| LeastLoad::new(&decider, Goal::new(context.team(team), cut, extreme));
        Self {
            searches: teams.iter().map(start).collect(),
            floors: decider.root.bases.clone(),
            decider,
        }
    }

    /// Takes a turn, and says whether it is done.
    fn advance(&mut self, work: u64) -> bool {
        let (context, root) = (self.decider.context, &self.decider.root);
        let mut open = self.searches.iter_mut().collect_vec();
        open.retain(|search| work > 0 && search.needs_work());
        // The teams with the least room come first, as they are the quickest to rule out.
        open.sort_by_key(|search| -root.bases[search.goal.team.index()]);
        for search in open.into_iter().take_while(|_| !context.clock.is_over()) {
            search.advance(&mut self.decider, &mut self.floors, work);
        }
        !self.searches.iter().any(LeastLoad::needs_work)
    }
}

/// The search for the least load with which one team can meet a goal.
struct LeastLoad<'a> {
    goal: Goal<'a>,
    own: OwnResults<'a>,
    /// The goal needs at least so many rivals behind the team.
    least_behind: usize,
    /// No lower load will do.
    low: i64,
    /// The least load known to do.
    best: Option<(i64, Scenario)>,
    /// Why a load between those two may do.
    doubt: Option<Doubt>,
}

impl<'a> LeastLoad<'a> {
    fn new(decider: &Decider<'a>, goal: Goal<'a>) -> Self {
        let (team, cut) = (goal.team.index(), goal.cut);
        let behind = |place| goal.behind(place, decider.context.rivals(team).len());
        Self {
            goal,
            own: decider.root.own_results(team),
            least_behind: behind(cut.place())
                .min(behind(cut.place() + usize::from(cut.crosses_groups()))),
            low: decider.root.bases[team],
            best: None,
            doubt: Some(Doubt::Stopped),
        }
    }

    fn needs_work(&self) -> bool {
        self.doubt == Some(Doubt::Stopped)
    }

    fn advance(&mut self, decider: &mut Decider, floors: &mut [i64], work: u64) {
        let (context, team) = (decider.context, self.goal.team.index());
        let end = (self.best.as_ref()).map_or(decider.root.full_load(team) + 1, |&(load, _)| load);
        let wins_ties = context.rule.wins_every_tie(decider.extreme) != Some(false);
        floors[team] = first_not_refuted(floors[team], end, true, |load| {
            if context.is_uneven || self.goal.cut.spans_conference() {
                let aim = Aim::of_goal(context, &self.goal, load);
                return decider.decide_on_points(&aim, 0, work).is_refutation();
            }
            // A rival that ends behind the team meets the goal itself, on the next load if need be.
            let can_be_behind = |rival| floors[rival] <= load + i64::from(!wins_ties);
            let rivals = context.rivals(team).filter(can_be_behind);
            let demand = Target::new(team, load, rivals, self.least_behind).on_points(wins_ties);
            decider.root.solve(&demand, work).is_refutation()
        });
        self.low = self.low.max(floors[team]);
        // Past a load that is too hard for this round, the steps grow, to find some load that does.
        let (mut next, mut stride) = (self.low, 1);
        self.doubt = None;
        while let Some(load) = self.own.at_least(next).filter(|&load| load < end) {
            if context.clock.is_over() {
                self.doubt = Some(Doubt::Stopped);
                break;
            }
            let goal = self.goal.on_total(decider.extreme.sign() * load);
            match decider.decide(&goal, &context.domains, work) {
                Verdict::Witness(witness) => {
                    let scenario = witness.into_scenario(context, &goal, &context.domains);
                    self.best = Some((load, scenario));
                    break;
                }
                Verdict::Refutation(_) if self.doubt.is_none() => self.low = load + 1,
                Verdict::Refutation(_) => {}
                Verdict::Unknown(Doubt::Stopped) => {
                    (self.doubt, stride) = (Some(Doubt::Stopped), 2 * stride)
                }
                Verdict::Unknown(doubt) => _ = self.doubt.get_or_insert(doubt),
            }
            next = load + (stride / 2).max(1);
        }
    }

    /// The ends of the least load's interval. `None` is above all loads.
    fn ends(&self) -> [Option<i64>; 2] {
        let best = self.best.as_ref().map(|&(load, _)| load);
        [self.own.at_least(self.low), best]
    }

    fn possible(&self) -> Answer<Option<i64>> {
        let [low, high] = self.ends();
        Answer::new(low, high, self.doubt.unwrap_or(Doubt::Stopped))
    }

    /// The next total above the highest that can miss. Loads are totals with the sign changed.
    fn certain(&self) -> Answer<Option<i64>> {
        let next_total = |missing: Option<i64>| Some(-self.own.below(missing.unwrap_or(i64::MAX))?);
        let [high, low] = self.ends().map(next_total);
        Answer::new(low, high, self.doubt.unwrap_or(Doubt::Stopped))
    }
}
