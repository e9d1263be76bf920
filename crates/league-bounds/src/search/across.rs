//! Cuts that also take the best of the teams placed next in their groups.
//!
//! Groups that never meet are independent. So each other group is asked alone how weak its team in
//! that place can be. The goal's team must then beat the weakest few: on points, or else on the
//! criteria that compare groups. For a team's worst place, read strong for weak.

use std::collections::HashMap;

use itertools::Itertools;

use super::context::Context;
use super::decider::Decider;
use super::gallop::first_not_refuted;
use super::goal::Goal;
use super::measure::{starting_value, value};
use super::target::{Demand, Target};
use super::verdict::Verdict;
use super::witness::Witness;
use crate::answer::Doubt;
use crate::engine::TeamSet;
use crate::model::{Extreme, Outcomes};
use crate::ranking::Measure;

/// A measure that only unlimited scores reach: it is above every sum of real ones, and a `Score` holds it.
const UNBOUNDED: i64 = 1 << 31;

/// The place next to the cut, in one group.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slot {
    table: TeamSet,
    /// How many of the group are behind the team in that place.
    behind: usize,
}

/// What is known of each slot, under the domains of its group's matches.
#[derive(Default)]
pub struct Cache {
    loads: HashMap<(Slot, Vec<Outcomes>), (i64, Witness)>,
    measures: HashMap<(Slot, Vec<Outcomes>), Vec<i64>>,
}

/// Results for some groups, each with its teams. The goal's own group comes first.
type Parts = Vec<(TeamSet, Witness)>;

/// Tries the place that settles the goal by itself, and then the one that hangs on other groups.
/// `within` is the target for the cut's place, and `next` that for the one after it.
pub fn decide(
    decider: &mut Decider,
    goal: &Goal,
    [within, next]: [Target; 2],
    domains: &[Outcomes],
    work: u64,
) -> Verdict {
    let (clear, border) = match decider.extreme {
        Extreme::Best => (within, next),
        Extreme::Worst => (next, within),
    };
    let verdict = decider.decide_target(&clear, domains, work);
    verdict.or_else(|| decide_border(decider, goal, &border, domains, work))
}

/// Whether the team can meet `target`, with enough of the other groups' slots behind it.
fn decide_border(
    decider: &mut Decider,
    goal: &Goal,
    target: &Target,
    domains: &[Outcomes],
    work: u64,
) -> Verdict {
    let context = decider.context;
    let mut groups = Groups {
        decider,
        domains,
        work,
    };
    groups.decide_each(goal, target).and_then(|parts| {
        let (mut taken, mut whole) = parts[0].clone();
        whole.frozen.insert(target.team);
        let mut shared = Vec::new();
        for (table, part) in &parts[1..] {
            for index in context.open.iter().positions(|game| game.touches(*table)) {
                if context.open[index].touches(taken) {
                    shared.push((whole.outcomes[index] == part.outcomes[index], index));
                    continue;
                }
                whole.outcomes[index] = part.outcomes[index];
                whole.scores.extend(part.scores.get_key_value(&index));
            }
            (taken, whole.frozen) = (taken | *table, whole.frozen | *table);
        }
        if shared.is_empty() || goal.is_met_in(&whole.finished(context), context.rule) {
            return Verdict::Witness(whole);
        }
        // The groups meet, and want different results. With those fixed they are independent again.
        shared.retain(|&(_, index)| domains[index].only().is_none());
        let Some(&(_, index)) = shared.iter().min() else {
            return Verdict::Unknown(Doubt::Groups);
        };
        decider.branch_on(index, domains, |decider, domains| {
            decide_border(decider, goal, target, domains, work)
        })
    })
}

/// Searches each group as if it met no other.
struct Groups<'a, 'b> {
    decider: &'a mut Decider<'b>,
    domains: &'a [Outcomes],
    work: u64,
}

impl Groups<'_, '_> {
    /// Results for the team's own group, and for each other group that has to be behind it.
    fn decide_each(&mut self, goal: &Goal, target: &Target) -> Verdict<Parts> {
        let slots = other_slots(self.decider.context, goal);
        let wanted = goal.cut.rivals_needed(goal.extreme, slots.len());
        let own_table = self.decider.context.rivals(target.team).with(target.team);
        let everyone = slots.iter().fold(own_table, |all, slot| all | slot.table);
        let own = self.decider.decide_target(target, self.domains, self.work);
        own.and_then(|own| {
            let (mut parts, mut level) = (vec![(own_table, own)], Vec::new());
            for &slot in &slots {
                if parts.len() > wanted {
                    break;
                }
                match self.least_load(slot) {
                    Some((load, found)) if load < target.load => parts.push((slot.table, found)),
                    Some((load, _)) if load == target.load => level.push(slot),
                    Some(_) => {}
                    None => return Verdict::Unknown(Doubt::Stopped),
                }
            }
            match wanted.saturating_sub(parts.len() - 1) {
                0 => Verdict::Witness(parts),
                more if more > level.len() => Verdict::Refutation(everyone),
                more => (self.pass_on_measures(target, parts, &level, more)).blaming(everyone),
            }
        })
    }

    /// Adds to `parts` results that put the team ahead of `wanted` of the `level` slots, which points
    /// alone can't.
    fn pass_on_measures(
        &mut self,
        target: &Target,
        mut parts: Parts,
        level: &[Slot],
        wanted: usize,
    ) -> Verdict<Parts> {
        let (context, extreme) = (self.decider.context, self.decider.extreme);
        let least = |&slot| Some((self.least_measures(slot, target.load)?, slot));
        let Some(mut weakest) = level.iter().map(least).collect::<Option<Vec<_>>>() else {
            return Verdict::Unknown(Doubt::Stopped);
        };
        weakest.sort_by(|a, b| a.0.cmp(&b.0));
        let must_pass = !context.rule.wins_full_tie(extreme)
            && context.comparable_measures().len() == context.rule.overall_measures().count();
        let beyond = |mut measures: Vec<i64>| {
            if must_pass {
                *measures.last_mut()? += 1;
            }
            Some(measures)
        };
        let Some(least_measures) = beyond(weakest[wanted - 1].0.clone()) else {
            return Verdict::REFUTED;
        };
        let target = Target {
            least_measures,
            ..target.clone()
        };
        let own = self.decider.decide_target(&target, self.domains, self.work);
        own.and_then(|own| {
            // The other groups need only stay behind what the team has reached, not be at their weakest.
            let bar = beyond(self.weakness(target.team, &own)).unwrap_or_default();
            parts[0].1 = own;
            for &(_, slot) in &weakest[..wanted] {
                match self.fill(slot, target.load, &bar) {
                    Verdict::Witness((_, witness)) => parts.push((slot.table, witness)),
                    _ => return Verdict::Unknown(Doubt::Stopped),
                }
            }
            Verdict::Witness(parts)
        })
    }

    fn key(&self, slot: Slot) -> (Slot, Vec<Outcomes>) {
        let open = self.decider.context.open.iter();
        let matches = open.positions(|game| game.touches(slot.table));
        (slot, matches.map(|index| self.domains[index]).collect())
    }

    /// The least load that the team in `slot` can have, and results for it. `None` if stopped.
    fn least_load(&mut self, slot: Slot) -> Option<(i64, Witness)> {
        let (key, domains, work) = (self.key(slot), self.domains, self.work);
        if let Some(known) = self.decider.across.loads.get(&key) {
            return Some(known.clone());
        }
        let (context, extreme) = (self.decider.context, self.decider.extreme);
        let least = |team| context.load_span(extreme, team, domains).0;
        for load in slot.table.iter().map(least).sorted().nth(slot.behind)?.. {
            let demand = Demand {
                load,
                required: TeamSet::EMPTY,
                optional: slot.table,
                wanted: slot.behind + 1,
                strict: TeamSet::EMPTY,
            };
            let on_points = (self.decider).relaxed(domains, |root| root.solve(&demand, work));
            match on_points.and_then(|_| self.fill(slot, load, &[])) {
                Verdict::Witness((_, witness)) => {
                    let cache = &mut self.decider.across.loads;
                    return Some(cache.entry(key).or_insert((load, witness)).clone());
                }
                Verdict::Refutation(_) => {}
                Verdict::Unknown(_) => break,
            }
        }
        None
    }

    /// The least measures, taken in order, that the team in `slot` can have on its least `load`.
    /// `None` if stopped.
    fn least_measures(&mut self, slot: Slot, load: i64) -> Option<Vec<i64>> {
        let key = self.key(slot);
        if let Some(known) = self.decider.across.measures.get(&key) {
            return Some(known.clone());
        }
        let mut is_stopped = false;
        let mut as_weak_as = |bar: &[i64]| match self.fill(slot, load, bar) {
            Verdict::Witness((team, witness)) => Some(self.weakness(team, &witness)),
            verdict => {
                is_stopped |= !verdict.is_refutation();
                None
            }
        };
        let mut best = as_weak_as(&[])?;
        for at in 0..best.len() {
            let mut reach = |best: &[i64], value| as_weak_as(&[&best[..at], &[value]].concat());
            let Some(found) = reach(&best, best[at] + 1) else {
                continue;
            };
            best = found;
            // Scores that large may not fit a `Score`, so what they add up to is not read.
            if reach(&best, UNBOUNDED).is_some() {
                best[at] = UNBOUNDED;
                break;
            }
            first_not_refuted(best[at] + 1, UNBOUNDED, true, |value| {
                value <= best[at] || reach(&best, value).map(|found| best = found).is_some()
            });
        }
        let least = (!is_stopped).then(|| best.iter().map(|total| -total).collect_vec())?;
        self.decider.across.measures.insert(key, least.clone());
        Some(least)
    }

    /// A team of the group, and results that put it in `slot` on `load`. Its
    /// [weakness](Self::weakness) is at least `bar`.
    fn fill(&self, slot: Slot, load: i64, bar: &[i64]) -> Verdict<(usize, Witness)> {
        let mut opposite = Decider::new(self.decider.context, self.decider.extreme.opposite());
        Verdict::any(slot.table, |team| {
            let rivals = slot.table.without(team);
            let target = Target {
                is_exact: true,
                least_measures: bar.to_vec(),
                ..Target::new(team, -load, rivals, rivals.len() - slot.behind)
            };
            let verdict = opposite.decide_target(&target, self.domains, self.work);
            verdict.map(|witness| (team, witness))
        })
    }

    /// The measures of `team` after the results of `witness`, signed for the opposite aim, so that
    /// higher is weaker.
    fn weakness(&self, team: usize, witness: &Witness) -> Vec<i64> {
        let (context, sign) = (self.decider.context, -self.decider.extreme.sign());
        let total = |measure| sign * overall_total(context, measure, team, witness);
        Vec::from_iter(context.comparable_measures().into_iter().map(total))
    }
}

/// The slot of each other group that has one.
fn other_slots(context: &Context, goal: &Goal) -> Vec<Slot> {
    let place = goal.cut.place() + 1;
    let slot = |table: TeamSet| {
        let above = place - context.team((table & goal.among).first()?).first_place();
        let behind = match goal.extreme {
            Extreme::Best => table.len() - above - 1,
            Extreme::Worst => above,
        };
        Some(Slot { table, behind })
    };
    let tables = context.tables_with_place(place, goal.team.index());
    tables.filter_map(slot).collect()
}

/// A team's measure over all its matches, after the results of `witness`.
fn overall_total(context: &Context, measure: Measure, team: usize, witness: &Witness) -> i64 {
    let terms = |index| context.terms(measure, team, index, witness.outcomes[index]);
    let open = (context.open_of(team).iter()).map(|&at| value(terms(at), witness.score(at)));
    let known = (context.known_totals()).against_all(measure, team, TeamSet::ALL);
    let start = starting_value(context.team(team), measure, false);
    start.unwrap_or_default() + known + open.sum::<i64>()
}
