//! The totals that make a cut possible, and certain.
//!
//! Both are the least load with which a team can meet a goal: for `possible` to make the cut, and
//! for `certain` to miss it. Keeping *at most* to a load on points alone only gets easier as the
//! load grows, so that is searched by halving. Meeting the goal on *exactly* a load does not, and is
//! decided upwards from there.

use itertools::Itertools;

use super::decide::{Decider, Target, Verdict};
use super::gallop::first_not_refuted;
use super::own_results::OwnResults;
use super::relaxation::Demand;
use super::{Context, Cut, Goal};
use crate::engine::TeamSet;
use crate::{Answer, Doubt, Extreme, Needs, Scenario, Team};

pub fn needs(context: &Context, teams: &[Team], cut: Cut) -> Vec<Needs> {
    let mut sides = Extreme::BOTH.map(|extreme| {
        let decider = Decider::new(context, extreme);
        let start = |&team| LeastLoad::new(&decider, Goal::new(team, cut, extreme));
        (teams.iter().map(start).collect_vec(), decider)
    });
    for work in context.clock.rounds() {
        for (searches, decider) in &mut sides {
            if searches.len() > 1 {
                context
                    .tables()
                    .for_each(|table| share_lower_bound(decider, table, searches, work));
            }
            (searches.iter_mut().filter(|it| it.needs_work()))
                .take_while(|_| !context.clock.is_over())
                .for_each(|search| search.advance(decider, work));
        }
        if !sides
            .iter()
            .flat_map(|(searches, _)| searches)
            .any(LeastLoad::needs_work)
        {
            break;
        }
    }
    let [(making, _), (missing, _)] = sides;
    let needs = |(making, missing): (LeastLoad, LeastLoad)| Needs {
        possible: making.possible(),
        certain: missing.certain(),
        making_it: making.best.map(|(_, scenario)| scenario),
        missing_it: missing.best.map(|(_, scenario)| scenario),
    };
    making.into_iter().zip(missing).map(needs).collect()
}

/// Proves once what every team of a table would have to: that too few can keep to a lower load.
fn share_lower_bound(decider: &mut Decider, table: TeamSet, searches: &mut [LeastLoad], work: u64) {
    let is_open = |it: &&mut LeastLoad| it.needs_work() && table.contains(it.goal.team.index());
    let searches = searches.iter_mut().filter(is_open).collect_vec();
    let Some(first) = searches.iter().min_by_key(|it| it.low) else {
        return;
    };
    let end = table
        .iter()
        .map(|team| decider.root.full_load(team) + 1)
        .max();
    let low = first_not_refuted(first.low, end.unwrap_or_default(), false, |load| {
        let demand = Demand {
            load,
            required: TeamSet::EMPTY,
            optional: table,
            wanted: first.least_behind + 1,
            strict: TeamSet::EMPTY,
        };
        decider.root.solve(&demand, work).is_refutation()
    });
    searches.into_iter().for_each(|it| it.low = it.low.max(low));
}

/// The search for the least load with which one team can meet a goal.
struct LeastLoad<'a> {
    goal: Goal<'a>,
    own: OwnResults,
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
    fn new(decider: &Decider, goal: Goal<'a>) -> Self {
        let (team, cut) = (goal.team.index(), goal.cut);
        let behind = |place| goal.behind(place, decider.context.rivals(team).len());
        Self {
            goal,
            own: OwnResults::new(&decider.root, team),
            least_behind: behind(cut.place()).min(behind(cut.place() + cut.extra().min(1))),
            low: decider.root.bases[team],
            best: None,
            doubt: Some(Doubt::Stopped),
        }
    }

    fn needs_work(&self) -> bool {
        self.doubt == Some(Doubt::Stopped)
    }

    fn advance(&mut self, decider: &mut Decider, work: u64) {
        let (context, team) = (decider.context, self.goal.team.index());
        let end = (self.best.as_ref()).map_or(decider.root.full_load(team) + 1, |&(load, _)| load);
        let wins_ties = context.rule.wins_every_tie(decider.extreme) != Some(false);
        self.low = first_not_refuted(self.low, end, true, |load| {
            let target = Target::new(team, load, context.rivals(team), self.least_behind);
            decider
                .root
                .solve(&target.on_points(wins_ties), work)
                .is_refutation()
        });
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
                    self.best = Some((
                        load,
                        witness.into_scenario(context, &goal, &context.domains),
                    ));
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
        [
            self.own.at_least(self.low),
            self.best.as_ref().map(|&(load, _)| load),
        ]
    }

    fn possible(&self) -> Answer<Option<i64>> {
        let [low, high] = self.ends();
        Answer::new(low, high, self.doubt.unwrap_or(Doubt::Stopped))
    }

    /// The next total above the highest that can miss. Loads are totals with the sign changed.
    fn certain(&self) -> Answer<Option<i64>> {
        let [high, low] = self
            .ends()
            .map(|missing| Some(-self.own.below(missing.unwrap_or(i64::MAX))?));
        Answer::new(low, high, self.doubt.unwrap_or(Doubt::Stopped))
    }
}
