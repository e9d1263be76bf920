//! The side of a cut that a team in a tie may end on, where wild cards and conferences count.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{Stage, Tie};
use crate::engine::TeamSet;
use crate::model::{Cut, Side};

impl Tie<'_> {
    /// Whether `team` may end on `side` of `cut`, which takes no teams that are placed next.
    pub fn may_end(&self, team: usize, cut: Cut, side: Side) -> bool {
        let tables = &self.results.meetings.tables;
        let is_met = |ahead: &RangeInclusive<usize>, places: usize, side| match side {
            Side::Above => *ahead.start() < places,
            Side::Below => *ahead.end() >= places,
        };
        let conference = self.results.meetings.conferences[team];
        if cut.is_in_conference() {
            let ahead = self.count_ahead(team, conference, conference, Stage::Conference);
            return is_met(&ahead, cut.place(), side);
        }
        let sides_in_table = |team: usize| {
            let table = tables[team];
            let places = (cut.place() + 1).saturating_sub(self.results.team(team).first_place());
            let above = (self.above & table).len();
            let mut ahead = above..=above + (self.level & table).len() - 1;
            if is_met(&ahead, places, Side::Above) && is_met(&ahead, places, Side::Below) {
                ahead = self.count_ahead(team, table, table, Stage::Table);
            }
            Side::BOTH.map(|side| is_met(&ahead, places, side))
        };
        let own @ [may_make_it, may_miss_it] = sides_in_table(team);
        if cut.wild_cards() == 0 || !may_miss_it || side == Side::Above && may_make_it {
            return own[side as usize];
        }
        // The wild cards that go to teams with a greater share.
        let divisions = conference.filter(|team| tables[team].first() == Some(team));
        let above = divisions.iter().map(|it| (self.above & tables[it]).len());
        let taken: usize = above.map(|above| above.saturating_sub(cut.place())).sum();
        let is_met = |ahead| is_met(&ahead, cut.wild_cards().saturating_sub(taken), side);
        let rivals = (self.level & conference).without(team);
        let [if_first, if_last] = [0, rivals.len()].map(|ahead| is_met(ahead..=ahead));
        if if_first == if_last {
            return if_first;
        }
        // The level rivals that need a wild card too.
        let (mut racing, mut in_doubt) = (TeamSet::of(team), Vec::new());
        for rival in rivals {
            match sides_in_table(rival) {
                [false, _] => racing.insert(rival),
                [true, true] => in_doubt.push(rival),
                [true, false] => {}
            }
        }
        let fills_tables = |racing: &TeamSet| {
            let fits = |table: TeamSet| {
                let places = cut.place().saturating_sub((self.above & table).len());
                ((self.level & table) - *racing).len() == places.min((self.level & table).len())
            };
            in_doubt.iter().all(|&rival| fits(tables[rival]))
        };
        let fields = in_doubt.iter().copied().powerset();
        let fields = fields.map(|more| racing | TeamSet::from_iter(more));
        self.gives_up_if(in_doubt.len() > 2 * self.effort.in_doubt)
            || fields.filter(fills_tables).any(|racing| {
                let ahead = self.ahead(team, racing, Stage::Conference);
                is_met(ahead.sure.len()..=ahead.maybe.len())
            })
    }
}
