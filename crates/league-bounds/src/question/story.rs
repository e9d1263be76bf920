//! From who pays for each match to a scenario: results, scores, and which of them matter.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::own_results::OwnResults;
use super::race::{Outlook, Race};
use crate::engine::Payer;
use crate::scenario::Slot;
use crate::{Extreme, Outcome, Scenario, Team, Ties};

/// The scenario in which `payers` pay. With `keeps_total`, all of the team's own results matter.
pub fn tell(race: &Race, team: Team, payers: &[Payer], keeps_total: bool) -> Scenario {
    let setting = race.setting;
    let slot = |(&(home, away), &payer): (&(usize, usize), &Payer)| {
        let paid_by_winner = match payer {
            Payer::Home => Outcome::Home,
            Payer::Both => Outcome::Draw,
            Payer::Away => Outcome::Away,
        };
        let outcome = if race.extreme == Extreme::Best {
            paid_by_winner
        } else {
            paid_by_winner.reversed()
        };
        Slot {
            home: home as u8,
            away: away as u8,
            outcome,
            scored: false,
            matters: true,
        }
    };
    let mut scenario = Scenario {
        place: 0,
        slots: setting.fixtures.iter().zip(payers).map(slot).collect(),
        routs: BTreeMap::new(),
    };
    let loads = race.loads(payers);
    let decided = OwnResults::new(race, team).first_whole(payers);
    if setting.ties == Ties::GoalDifference {
        add_scores(race, team, decided, payers, &loads, &mut scenario);
    }
    release(race, team, payers, &loads, keeps_total, &mut scenario.slots);

    let finished = setting.league.finished_with(&scenario);
    let places = Team::new(&finished, team.index()).place(setting.ties);
    // Only a team with a decided match of its own can make unknown goals fall its way.
    let gets_its_way = setting.ties == Ties::Open || decided.is_some();
    scenario.place = if gets_its_way == (race.extreme == Extreme::Best) {
        *places.start()
    } else {
        *places.end()
    };
    scenario
}

/// If rivals end level with `team`, gives scores to their matches and its own.
///
/// A wide margin in the team's own `decided` match settles every tie. Failing that, each rival's
/// tie is settled by a match that it pays nothing for, if one is against a team that is not level.
fn add_scores(
    race: &Race,
    team: Team,
    decided: Option<usize>,
    payers: &[Payer],
    loads: &[i64],
    scenario: &mut Scenario,
) {
    let is_level = |other: usize| loads[other] == loads[team.index()];
    if !team.rivals().any(|rival| is_level(rival.index())) {
        return;
    }
    let mut free_match = vec![None; loads.len()];
    for (index, (slot, payer)) in scenario.slots.iter_mut().zip(payers).enumerate() {
        let (home, away) = race.setting.fixtures[index];
        slot.scored = is_level(home) || is_level(away);
        match payer {
            Payer::Home if !is_level(home) => free_match[away] = Some(index),
            Payer::Away if !is_level(away) => free_match[home] = Some(index),
            _ => {}
        }
    }
    let finished = race.setting.league.finished_with(scenario);
    let team = Team::new(&finished, team.index());
    let sign = if race.extreme == Extreme::Best { 1 } else { -1 };
    let lead = |rival: Team| {
        let [theirs, ours] = [rival.goals()?, team.goals()?].map(|it| i128::from(it.difference()));
        u64::try_from(sign * (theirs - ours)).ok()
    };
    for rival in team.rivals().filter(|rival| is_level(rival.index())) {
        if let Some((index, lead)) = decided.or(free_match[rival.index()]).zip(lead(rival)) {
            let goals = scenario.routs.entry(index).or_default();
            *goals = lead.saturating_add(2).max(*goals);
        }
    }
}

/// Marks matches whose results may all change at once.
///
/// Each rival within the team's load has some slack. A released match takes from its teams' slack
/// the most that another result could add to them, and one of the team's own also takes from
/// every slack what the team could lose. The matches that take least go first.
fn release(
    race: &Race,
    team: Team,
    payers: &[Payer],
    loads: &[i64],
    keeps_total: bool,
    slots: &mut [Slot],
) {
    let own = team.index();
    let mut slacks = vec![None; loads.len()];
    for rival in team.rivals() {
        let slack = |outlook| loads[own] - loads[rival.index()] - race.margin(team, rival, outlook);
        slacks[rival.index()] = (slack(Outlook::Hopeful) >= 0).then(|| slack(Outlook::Wary));
    }
    let sides = |index: usize| {
        let (home, away) = race.setting.fixtures[index];
        [home, away].into_iter().zip(race.charges(payers[index]))
    };
    let rise = |charge: i64| i64::from(race.costs.whole) - charge;
    let own_charge = |index: usize| {
        sides(index)
            .find(|&(side, _)| side == own)
            .map(|(_, charge)| charge)
    };
    let taken = |index: usize| {
        sides(index)
            .filter(|&(side, _)| slacks[side].is_some())
            .map(|(_, charge)| rise(charge))
            .sum::<i64>()
    };

    let candidates = (0..slots.len())
        .filter(|&index| !(slots[index].scored || keeps_total && own_charge(index).is_some()));
    for index in
        candidates.sorted_by_cached_key(|&index| (own_charge(index).is_some(), taken(index)))
    {
        let fall = own_charge(index).unwrap_or(0);
        let sides_hold = sides(index)
            .all(|(side, charge)| slacks[side].is_none_or(|slack| slack >= fall + rise(charge)));
        if sides_hold && (fall == 0 || slacks.iter().flatten().all(|&slack| slack >= fall)) {
            slots[index].matters = false;
            if fall > 0 {
                slacks.iter_mut().flatten().for_each(|slack| *slack -= fall);
            }
            for (side, charge) in sides(index) {
                slacks[side] = slacks[side].map(|slack| slack - rise(charge));
            }
        }
    }
}
