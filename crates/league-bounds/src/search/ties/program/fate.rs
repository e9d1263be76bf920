//! How each team may end against the target's load.

use std::cmp::Ordering;

use super::charges::Charges;
use crate::search::relaxation::Relaxation;
use crate::search::target::Demand;
use crate::search::ties::node::Node;

/// A level team's number is that of its last mini-league with the target's team, counting from 0.
/// It is above 0 only where the node follows restarts, and at most the number that it follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Below,
    /// On the load, and counted as behind.
    Beaten(usize),
    /// On the load, and not counted.
    Unbeaten(usize),
    Above,
}

impl Fate {
    pub fn is_beaten(self) -> bool {
        matches!(self, Self::Beaten(_))
    }

    /// Whether the team is in the mini-league that follows so many restarts.
    pub fn is_member(self, restarts: usize) -> bool {
        matches!(self, Self::Beaten(last) | Self::Unbeaten(last) if restarts <= last)
    }

    pub fn against_load(self) -> Ordering {
        match self {
            Self::Below => Ordering::Less,
            Self::Beaten(_) | Self::Unbeaten(_) => Ordering::Equal,
            Self::Above => Ordering::Greater,
        }
    }
}

/// The fates that arithmetic and the engine's flows leave to `team`.
pub fn possible_fates(
    node: &Node,
    relaxation: &mut Relaxation,
    charges: &mut Charges,
    team: usize,
) -> Vec<Fate> {
    let target = node.attempt.target;
    if team != target.team && !node.attempt.rivals().contains(team) {
        return vec![Fate::Above];
    }
    let (is_counted, is_level) = (target.counted.contains(team), node.level.contains(team));
    let (demand, is_lost) = (node.demand(), node.unbeatable.contains(team));
    let dropped = Demand {
        optional: demand.optional.without(team),
        ..demand
    };
    let kept = Demand {
        required: demand.required.with(team),
        wanted: demand.wanted.saturating_sub(1),
        ..dropped
    };
    let is_optional = is_counted && !is_level;
    let may_drop = !is_optional || relaxation.may_hold(&dropped);
    let may_keep = !is_optional || !may_drop || relaxation.may_hold(&kept);
    let may_be_level = is_level || node.maybe.contains(team);
    let must_tie = node.must_tie.contains(team);
    let may_win = may_be_level && may_keep && is_counted && !is_lost;
    let may_lose = !is_counted || is_level && is_lost || may_drop && !node.must_win();
    let is_allowed = |fate: &Fate| match *fate {
        Fate::Below => !is_level && may_keep,
        Fate::Beaten(0) => may_win && (!must_tie || node.restarts == 0),
        Fate::Beaten(_) => may_win && !node.needs_lead(team),
        Fate::Unbeaten(last) if team == target.team => last == node.restarts,
        Fate::Unbeaten(_) => may_be_level && may_lose && !must_tie,
        Fate::Above => !is_level && may_drop,
    };
    let level = (0..=node.restarts).flat_map(|last| [Fate::Beaten(last), Fate::Unbeaten(last)]);
    let budget = target.load - relaxation.bases[team];
    let matches = relaxation.schedule.remaining[team] as usize;
    itertools::chain!([Fate::Below], level, [Fate::Above])
        .filter(is_allowed)
        .filter(|fate| charges.can_pay(matches, budget, fate.against_load()))
        .collect()
}
