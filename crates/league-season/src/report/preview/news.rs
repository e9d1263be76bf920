//! Which claims of a round are news.

use itertools::Itertools;
use league_bounds::{Brief, Claim, Cut, Otherwise, Side, Team};

use super::briefing::Edge;
use crate::report::basis::{Basis, Horizon, Pool};
use crate::rules::zone_kind::ZoneKind;

/// What a round can settle at one edge, in short.
#[derive(Clone, Debug)]
pub(super) struct Topic {
    pub edge: Edge,
    /// Each team's, by its index.
    pub briefs: Vec<Brief>,
}

impl Basis {
    /// Whether a page about all teams looks for the ways of `team` to `side`. In its last match,
    /// a team that is told of one side is mostly told of both. `order` is today's.
    pub(super) fn is_asked(&self, order: &[usize], cut: Cut, team: Team, side: Side) -> bool {
        let is_news = |side| self.is_news(order, cut, team.index(), side);
        let is_group_title =
            self.pool == Some(Pool::Group) && self.kind_at(cut) == Some(ZoneKind::Title);
        let is_one_sided = is_group_title || self.is_beside_relegation_play_off(cut);
        is_news(side) || team.remaining() <= 1 && !is_one_sided && is_news(side.opposite())
    }

    /// Whether it is news that `team` is sure of `side`. That a leader stays up is no news, nor that
    /// a team near the bottom wins no prize.
    pub(super) fn is_news(&self, order: &[usize], cut: Cut, team: usize, side: Side) -> bool {
        let Some(kind) = self.kind_at(cut) else {
            return self.edges().contains(&cut);
        };
        let group = self.group(team).filter(|_| self.pool.is_some());
        let higher = order.iter().take_while(|&&other| other != team);
        let ahead = higher.filter(|&&other| group.is_none() || self.group(other) == group);
        let (ahead, size) = (ahead.count(), self.places_in(group));

        let is_danger = kind.is_bad() || kind == ZoneKind::Safety;
        let is_top_prize = cut.implies(Cut::top((size / 4).max(1)));
        match (kind, side) {
            (ZoneKind::Elimination, _) => true,
            // Around a play-off, the news is who is safe and who is down.
            (ZoneKind::RelegationPlayOff, Side::Below) => false,
            (ZoneKind::Relegation, Side::Above) if self.has_relegation_play_off() => false,
            (ZoneKind::Title, Side::Below) if self.pool == Some(Pool::Group) => false,
            // Leagues with berths announce each clinch, but only the last elimination.
            (_, Side::Below) if self.has_berths() => self.last_berth() == Some(cut),
            (_, Side::Above) => !is_danger || ahead >= size / 2,
            (_, Side::Below) => is_danger || !is_top_prize || ahead < size.div_ceil(2),
        }
    }

    /// Whether `cut` is above or below a play-off against relegation.
    pub(super) fn is_beside_relegation_play_off(&self, cut: Cut) -> bool {
        let kinds = [ZoneKind::Relegation, ZoneKind::RelegationPlayOff].map(Some);
        kinds.contains(&self.kind_at(cut)) && self.has_relegation_play_off()
    }

    fn has_relegation_play_off(&self) -> bool {
        (self.zones.iter()).any(|zone| zone.kind() == ZoneKind::RelegationPlayOff)
    }

    fn kind_at(&self, cut: Cut) -> Option<ZoneKind> {
        Some(self.zones.iter().find(|zone| zone.aim() == cut)?.kind())
    }
}

/// Leaves out the claims that others imply, so that nothing is said twice.
pub(super) fn drop_repeats(topics: &mut [Topic]) {
    for (at, other) in (0..topics.len()).cartesian_product(0..topics.len()) {
        let Ok([topic, other]) = topics.get_disjoint_mut([at, other]) else {
            continue;
        };
        let (cut, other_cut) = (topic.edge.cut, other.edge.cut);
        // The split itself settles a final place that is the last of one of its groups.
        let is_settled_at_split = cut == other_cut
            && (topic.edge.horizon, other.edge.horizon) == (Horizon::Season, Horizon::Split);
        let implied_side = match (cut.implies(other_cut), other_cut.implies(cut)) {
            (true, _) => Side::Below,
            (_, true) => Side::Above,
            _ => continue,
        };
        for (brief, theirs) in topic.briefs.iter_mut().zip(&other.briefs) {
            let is_implied = |claim: &Claim| {
                let is_repeated = |list| {
                    let mut same = theirs.claims.iter().filter(|it| it.own == claim.own);
                    same.any(|it| it.lists.contains(list))
                };
                let mut lists = claim.lists.iter();
                claim.is_complete()
                    && claim.otherwise == Otherwise::Unsaid
                    && lists.all(|list| list.side == implied_side && is_repeated(list))
            };
            if is_settled_at_split || cut != other_cut && brief.claims.iter().all(is_implied) {
                brief.claims.clear();
            }
        }
    }
}
