//! From who pays for each match to a scenario: results, scores, and which of them matter.

use itertools::Itertools;

use super::own_results::OwnResults;
use super::race::{Outlook, Race};
use crate::scenario::Slot;
use crate::search::Payer;
use crate::{Extreme, Outcome, Scenario, Team, Ties};

/// The scenario in which `payers` pay. With `keeps_total`, all of the team's own results matter.
pub fn tell<const WORDS: usize>(
    race: &Race<WORDS>,
    team: Team,
    payers: &[Payer],
    keeps_total: bool,
) -> Scenario {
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
        rout: None,
    };
    let loads = race.loads(payers);
    let decided = OwnResults::new(race, team).first_whole(payers);
    if setting.ties == Ties::GoalDifference {
        add_scores(race, team, decided, &loads, &mut scenario);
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

/// If rivals end level with `team`, gives scores to their matches and its own, with the `decided`
/// one wide enough to settle every tie.
fn add_scores<const WORDS: usize>(
    race: &Race<WORDS>,
    team: Team,
    decided: Option<usize>,
    loads: &[i64],
    scenario: &mut Scenario,
) {
    let is_level = |other: usize| loads[other] == loads[team.index()];
    if !team.rivals().any(|rival| is_level(rival.index())) {
        return;
    }
    for slot in &mut scenario.slots {
        slot.scored = is_level(slot.home.into()) || is_level(slot.away.into());
    }
    let Some(index) = decided else {
        return;
    };
    let finished = race.setting.league.finished_with(scenario);
    let team = Team::new(&finished, team.index());
    let sign = if race.extreme == Extreme::Best { 1 } else { -1 };
    let lead = |rival: Team| {
        Some(
            sign * (i128::from(rival.goals()?.difference())
                - i128::from(team.goals()?.difference())),
        )
    };
    let widest = team
        .rivals()
        .filter(|rival| is_level(rival.index()))
        .filter_map(lead)
        .max();
    scenario.rout = widest
        .and_then(|lead| u64::try_from(lead).ok())
        .map(|lead| (index, lead.saturating_add(2)));
}

/// Marks matches whose results may all change at once.
///
/// Each rival within the team's load has some slack. A released match takes from its teams' slack
/// the most that another result could add to them, and one of the team's own also takes from
/// every slack what the team could lose. The matches that take least go first.
fn release<const WORDS: usize>(
    race: &Race<WORDS>,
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
