//! Cuts that also take the best of the teams placed next in their groups.
//!
//! Groups that never meet are independent. So each other group is asked alone how weak its team in
//! that place can be. The goal's team must then beat the weakest few: on points, or else on the
//! criteria that compare groups. For a team's worst place, read strong for weak.

use itertools::Itertools;

use super::context::Context;
use super::decider::{Decider, Slot};
use super::goal::Goal;
use super::measure::{starting_value, value};
use super::target::{Demand, Target};
use super::verdict::Verdict;
use super::witness::Witness;
use crate::answer::Doubt;
use crate::engine::TeamSet;
use crate::model::{Extreme, Outcomes, Score};
use crate::ranking::Measure;

/// A measure that only unlimited scores reach: it is above every sum of real ones, and a `Score` holds it.
const UNBOUNDED: i64 = 1 << 31;

impl Decider<'_> {
    /// Tries the place that settles the goal by itself, and then the one that hangs on other groups.
    /// `targets` are those for the cut's place, and for the next.
    pub(crate) fn decide_across(
        &mut self,
        goal: &Goal,
        targets: [Target; 2],
        domains: &[Outcomes],
        work: u64,
    ) -> Verdict {
        let [within, next] = targets;
        let (within, next) = ((goal.cut.place(), within), (goal.cut.lowest_place(), next));
        let ((clear_place, clear), border) = match self.extreme {
            Extreme::Best => (within, next),
            Extreme::Worst => (next, within),
        };
        let verdict = self.decide_with_play_off(clear_place, &clear, domains, work);
        verdict.or_else(|| self.decide_border(goal, &border, domains, work))
    }

    /// Whether the team can be in the place next to the cut, with enough other groups' behind it.
    fn decide_border(
        &mut self,
        goal: &Goal,
        border: &(usize, Target),
        domains: &[Outcomes],
        work: u64,
    ) -> Verdict {
        let context = self.context;
        let parts = match self.witness_by_group(goal, border, domains, work) {
            Verdict::Witness(parts) => parts,
            Verdict::Refutation(teams) => return Verdict::Refutation(teams),
            Verdict::Unknown(doubt) => return Verdict::Unknown(doubt),
        };
        let (mut taken, mut whole) = parts[0].clone();
        whole.frozen.insert(goal.team.index());
        let mut shared = Vec::new();
        for (table, part) in &parts[1..] {
            for index in context.open.iter().positions(|game| game.touches(*table)) {
                if context.open[index].touches(taken) {
                    shared.push((whole.outcomes[index] == part.outcomes[index], index));
                    continue;
                }
                whole.outcomes[index] = part.outcomes[index];
                whole
                    .scores
                    .extend(part.scores.get(&index).map(|&score| (index, score)));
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
        self.branch_on(index, domains, |decider, domains| {
            decider.decide_border(goal, border, domains, work)
        })
    }

    /// Results for the team's own group, and for each other group that has to be behind it.
    fn witness_by_group(
        &mut self,
        goal: &Goal,
        (place, target): &(usize, Target),
        domains: &[Outcomes],
        work: u64,
    ) -> Verdict<Vec<(TeamSet, Witness)>> {
        let (context, slots) = (self.context, self.other_slots(goal));
        let wanted = goal.cut.rivals_needed(self.extreme, slots.len());
        let own_table = context.rivals(target.team).with(target.team);
        let everyone = slots.iter().fold(own_table, |all, slot| all | slot.table);
        self.decide_with_play_off(*place, target, domains, work)
            .and_then(|own| {
                let (mut parts, mut level) = (vec![(own_table, own)], Vec::new());
                for &slot in &slots {
                    if parts.len() > wanted {
                        break;
                    }
                    match self.least_load(slot, domains, work) {
                        Some((load, witness)) if load < target.load => {
                            parts.push((slot.table, witness))
                        }
                        Some((load, _)) if load == target.load => level.push(slot),
                        Some(_) => {}
                        None => return Verdict::Unknown(Doubt::Stopped),
                    }
                }
                match wanted.saturating_sub(parts.len() - 1) {
                    0 => Verdict::Witness(parts),
                    more if more > level.len() => Verdict::Refutation(everyone),
                    more => match self.on_measures(*place, target, &level, more, domains, work) {
                        Verdict::Refutation(_) => Verdict::Refutation(everyone),
                        verdict => verdict.and_then(|(own, others)| {
                            parts[0].1 = own;
                            Verdict::Witness([parts, others].concat())
                        }),
                    },
                }
            })
    }

    /// Results that put the team ahead of `wanted` of the `level` slots, which points alone can't.
    fn on_measures(
        &mut self,
        place: usize,
        target: &Target,
        level: &[Slot],
        wanted: usize,
        domains: &[Outcomes],
        work: u64,
    ) -> Verdict<(Witness, Vec<(TeamSet, Witness)>)> {
        let (context, extreme) = (self.context, self.extreme);
        let measures = context.comparable_measures();
        let weakest = level
            .iter()
            .map(|&slot| Some((self.least_measures(slot, target.load, domains, work)?, slot)));
        let Some(mut weakest) = weakest.collect::<Option<Vec<_>>>() else {
            return Verdict::Unknown(Doubt::Stopped);
        };
        weakest.sort_by(|a, b| a.0.cmp(&b.0));
        let must_pass = !context.rule.wins_full_tie(extreme)
            && measures.len() == context.rule.overall_measures().count();
        let beyond = |mut measures: Vec<i64>| {
            if must_pass {
                *measures.last_mut()? += 1;
            }
            Some(measures)
        };
        let Some(least_measures) = beyond(weakest[wanted - 1].0.clone()) else {
            return Verdict::Refutation(TeamSet::EMPTY);
        };
        let target = Target {
            least_measures,
            ..target.clone()
        };
        self.decide_with_play_off(place, &target, domains, work)
            .and_then(|own| {
                // The other groups need only stay behind what the team has reached, not be at their weakest.
                let reached = measures.iter().map(|&measure| {
                    -extreme.sign() * overall_total(context, measure, target.team, &own)
                });
                let bar = beyond(reached.collect()).unwrap_or_default();
                let mut others = Vec::new();
                for &(_, slot) in &weakest[..wanted] {
                    match self.fill(slot, target.load, &bar, domains, work) {
                        Verdict::Witness((_, witness)) => others.push((slot.table, witness)),
                        _ => return Verdict::Unknown(Doubt::Stopped),
                    }
                }
                Verdict::Witness((own, others))
            })
    }

    /// The place next to the cut, in each other group that has one.
    fn other_slots(&self, goal: &Goal) -> Vec<Slot> {
        let slot = |table: TeamSet| {
            let above = (goal.cut.place() + 1)
                .checked_sub(self.context.team(table.first()?).first_place())?;
            let below = table.len().checked_sub(above + 1)?;
            let behind = if self.extreme == Extreme::Best {
                below
            } else {
                above
            };
            Some(Slot { table, behind })
        };
        let is_other = |table: &TeamSet| {
            !table.contains(goal.team.index()) && !(*table & goal.among).is_empty()
        };
        self.context
            .tables()
            .filter(is_other)
            .filter_map(slot)
            .collect()
    }

    fn key(&self, slot: Slot, domains: &[Outcomes]) -> (Slot, Vec<Outcomes>) {
        let matches = self.context.open.iter().zip(domains);
        (
            slot,
            matches
                .filter(|(game, _)| game.touches(slot.table))
                .map(|(_, &domain)| domain)
                .collect(),
        )
    }

    /// The least load that the team in `slot` can have, and results for it. `None` if stopped.
    fn least_load(
        &mut self,
        slot: Slot,
        domains: &[Outcomes],
        work: u64,
    ) -> Option<(i64, Witness)> {
        let key = self.key(slot, domains);
        if let Some(known) = self.across.loads.get(&key) {
            return Some(known.clone());
        }
        let lows = slot
            .table
            .iter()
            .map(|team| self.context.load_span(self.extreme, team, domains).0);
        for load in lows.sorted().nth(slot.behind)?.. {
            let demand = Demand {
                load,
                required: TeamSet::EMPTY,
                optional: slot.table,
                wanted: slot.behind + 1,
                strict: TeamSet::EMPTY,
            };
            let on_points = self.relaxed(domains, |relaxation| relaxation.solve(&demand, work));
            match on_points.and_then(|_| self.fill(slot, load, &[], domains, work)) {
                Verdict::Witness((_, witness)) => {
                    return Some(
                        self.across
                            .loads
                            .entry(key)
                            .or_insert((load, witness))
                            .clone(),
                    );
                }
                Verdict::Refutation(_) => {}
                Verdict::Unknown(_) => break,
            }
        }
        None
    }

    /// The least measures, taken in order, that the team in `slot` can have on its least `load`.
    fn least_measures(
        &mut self,
        slot: Slot,
        load: i64,
        domains: &[Outcomes],
        work: u64,
    ) -> Option<Vec<i64>> {
        let (context, sign, key) = (self.context, -self.extreme.sign(), self.key(slot, domains));
        if let Some(known) = self.across.measures.get(&key) {
            return Some(known.clone());
        }
        let measures = context.comparable_measures();
        // These are signed for the opposite aim, so that higher is weaker.
        let weaker_than = |bar: &[i64]| match self.fill(slot, load, bar, domains, work) {
            Verdict::Witness((team, witness)) => Some(Some(
                measures
                    .iter()
                    .map(|&measure| sign * overall_total(context, measure, team, &witness))
                    .collect_vec(),
            )),
            Verdict::Refutation(_) => Some(None),
            Verdict::Unknown(_) => None,
        };
        let mut best = weaker_than(&[])??;
        for at in 0..measures.len() {
            let weaker_at = |best: &[i64], value| weaker_than(&[&best[..at], &[value]].concat());
            if let Some(found) = weaker_at(&best, best[at] + 1)? {
                best = found;
                // Scores that large may not fit a `Score`, so what they add up to is not read.
                if weaker_at(&best, UNBOUNDED)?.is_some() {
                    best[at] = UNBOUNDED;
                }
                // The step doubles while there is room, and starts again when it goes too far.
                let mut step = 1;
                while best[at] < UNBOUNDED {
                    match weaker_at(&best, (best[at] + step).min(UNBOUNDED - 1))? {
                        Some(found) if found[at] > best[at] => (best, step) = (found, 2 * step),
                        _ if step == 1 => break,
                        _ => step = 1,
                    }
                }
            }
            if best[at] >= UNBOUNDED {
                break;
            }
        }
        let least = best.iter().map(|total| -total).collect_vec();
        Some(self.across.measures.entry(key).or_insert(least).clone())
    }

    /// A team of the group, and results that put it in `slot` on `load`. Its measures, signed for
    /// the opposite aim, are at least `bar`.
    fn fill(
        &self,
        slot: Slot,
        load: i64,
        bar: &[i64],
        domains: &[Outcomes],
        work: u64,
    ) -> Verdict<(usize, Witness)> {
        let mut opposite = Decider::new(self.context, self.extreme.opposite());
        slot.table
            .iter()
            .fold(Verdict::Refutation(TeamSet::EMPTY), |verdict, team| {
                let rivals = slot.table.without(team);
                let target = Target {
                    is_exact: true,
                    least_measures: bar.to_vec(),
                    ..Target::new(team, -load, rivals, rivals.len() - slot.behind)
                };
                verdict.or_else(|| {
                    opposite
                        .decide_target(&target, domains, work)
                        .and_then(|witness| Verdict::Witness((team, witness)))
                })
            })
    }
}

/// A team's measure over all its matches, after the results of `witness`.
fn overall_total(context: &Context, measure: Measure, team: usize, witness: &Witness) -> i64 {
    let open = context.open_of(team).iter().map(|&index| {
        let (outcome, score) = (witness.outcomes[index], witness.scores.get(&index));
        let score = score.copied().unwrap_or(Score::lowest(outcome));
        value(context.terms(measure, team, index, outcome), score)
    });
    starting_value(context.team(team), measure, false).unwrap_or_default()
        + context
            .known_totals()
            .against_all(measure, team, TeamSet::ALL)
        + open.sum::<i64>()
}
