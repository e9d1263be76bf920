//! A witness for new outcomes of the round, made from the last one by changing a few later results.
//!
//! A long condition takes thousands of witnesses that differ little. This min-conflicts walk finds
//! most of them several times faster than a search from nothing.

use itertools::Itertools;

use crate::engine::TeamSet;
use crate::query::Context;
use crate::query::decide::Target;
use crate::query::witness::Witness;
use crate::{Goal, Outcome, Outcomes};

/// The most results that are changed. More mends more witnesses, and wastes more where none is.
const STEPS: usize = 300;
/// One step in so many is taken at random, to leave a local minimum.
const NOISE: u8 = 16;

/// Results within `domains` that meet `goal`, a place in one table, on points alone.
pub fn repair(
    context: &Context,
    goal: &Goal,
    last: &[Outcome],
    domains: &[Outcomes],
) -> Option<Witness> {
    let (own, extreme) = (goal.team.index(), goal.extreme);
    let load = |team, index, outcome| context.load_from(extreme, team, index, outcome);
    let mut outcomes = last.to_vec();
    for (outcome, domain) in outcomes
        .iter_mut()
        .zip(domains)
        .filter(|(it, domain)| !domain.contains(**it))
    {
        *outcome = domain.iter().next()?;
    }
    for &index in context.open_of(own) {
        outcomes[index] = domains[index]
            .iter()
            .max_by_key(|&it| load(own, index, it))?;
    }
    let (mut loads, rivals) = (context.loads(extreme, &outcomes), context.rivals(own));
    let target = Target::new(
        own,
        loads[own],
        rivals,
        goal.behind(goal.cut.place(), rivals.len()),
    );
    let limit = target.load - i64::from(context.rule.wins_every_tie(extreme) != Some(true));
    let lowest = rivals.iter().sorted_unstable_by_key(|&it| loads[it]);
    let kept: TeamSet = lowest.take(target.behind).collect();
    let excess = |team, load: i64| {
        if kept.contains(team) {
            (load - limit).max(0)
        } else {
            0
        }
    };
    let (mut random, mut last_changed) = (fastrand::Rng::with_seed(0), usize::MAX);
    for _ in 0..STEPS {
        let over = kept.filter(|it| loads[it] > limit);
        if over.is_empty() {
            return Witness::on_points(context, extreme, &target, &outcomes);
        }
        let team = over.iter().nth(random.usize(..over.len()))?;
        let (is_noise, mut best) = (random.u8(..NOISE) == 0, None);
        for &index in context.open_of(team) {
            let opponent = context.open[index].opponent(team);
            for outcome in domains[index]
                .iter()
                .filter(|_| opponent != own && index != last_changed)
            {
                let after =
                    |it| loads[it] + load(it, index, outcome) - load(it, index, outcomes[index]);
                let change = |it| excess(it, after(it)) - excess(it, loads[it]);
                if after(team) < loads[team] {
                    let cost = if is_noise {
                        0
                    } else {
                        change(team) + change(opponent)
                    };
                    let step = (
                        cost,
                        random.u32(..),
                        index,
                        outcome as usize,
                        [after(team), after(opponent)],
                    );
                    best = Some(best.map_or(step, |it| step.min(it)));
                }
            }
        }
        last_changed = best.map_or(usize::MAX, |it| it.2);
        if let Some((_, _, index, outcome, after)) = best {
            outcomes[index] = Outcome::ALL[outcome];
            [loads[team], loads[context.open[index].opponent(team)]] = after;
        }
    }
    None
}
