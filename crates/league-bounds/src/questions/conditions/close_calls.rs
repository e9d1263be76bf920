//! The outcomes of a last round that settle nothing by themselves, and the scores that do.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::condition::Condition;
use super::cube::{Matches, members};
use super::diagram::{Diagram, Set};
use super::ending::Ending;
use super::formula::Writer;
use super::round::RoundQuestion;
use crate::model::{Outcome, Outcomes, Team};

/// The most outcomes that are looked at one by one: all those of a group of four's six matches.
pub const MOST_OUTCOMES: usize = 729;
/// In a table of more than four teams, more close calls than this are too long to read.
const MOST_CALLS: usize = 6;

/// What makes the team sure of its place, on some outcomes that leave it level on points.
#[derive(PartialEq)]
struct CloseCall {
    goals: Condition,
    /// The matches that `goals` speaks of, with their outcomes.
    results: Vec<(usize, Outcome)>,
}

impl<'a> RoundQuestion<'a> {
    /// The scores within `open`, the outcomes that settle nothing, on which the team is sure.
    /// `None` if that is too long to read, or hangs on other groups or on an unknown score.
    pub fn sure_by_score(&self, diagram: &mut Diagram, open: Set) -> Option<Condition> {
        if open == Set::EMPTY || !self.round.context.rule.needs_scores() {
            return Some(Condition::Constant(false));
        }
        if self.cut.crosses_groups() {
            return None;
        }
        let mut calls: Vec<(CloseCall, Set)> = Vec::new();
        let mut known = FxHashMap::default();
        for (ending, set) in self.endings(diagram, open, MOST_OUTCOMES)? {
            let tie = (ending.first, ending.level, ending.results());
            if !known.contains_key(&tie) {
                let call = self.close_call(&ending)?;
                let same = calls.iter().position(|(other, _)| *other == call);
                known.insert(tie.clone(), same.unwrap_or(calls.len()));
                calls.extend(same.is_none().then_some((call, Set::EMPTY)));
            }
            let (_, outcomes) = &mut calls[known[&tie]];
            *outcomes = diagram.or(*outcomes, set);
            if calls.len() > MOST_CALLS && self.team.rivals().count() > 3 {
                return None;
            }
        }
        let mut writer = Writer::new(diagram, self);
        let way = |(call, set): (CloseCall, Set)| {
            Condition::all([writer.write(set, set).condition, call.goals])
        };
        Some(Condition::any(calls.into_iter().map(way)))
    }

    /// The round's outcomes on which the team ends at least `lead` points ahead of `rival`.
    fn leading(&self, diagram: &mut Diagram, rival: Team, lead: i64) -> Set {
        let (round, [own, theirs]) = (self.round, [self.team, rival].map(Team::index));
        let gains = members(round.matches_of(own) | round.matches_of(theirs)).map(|game| {
            let gain = |it| round.points(own, game, it) - round.points(theirs, game, it);
            (game, Outcomes(round.any).tabulate(gain))
        });
        let lead_today = self.team.points() - rival.points();
        diagram.sum_at_least(&gains.collect_vec(), lead - lead_today)
    }

    /// The matches that can change which rivals are ahead on points, or the goals of a level one.
    pub fn matches_that_count(&self, diagram: &mut Diagram, open: Set) -> Matches {
        let mut games = self.round.matches_of(self.team.index()) | diagram.support(open);
        for rival in self.team.rivals() {
            let [ahead, not_behind] = [1, 0].map(|lead| self.leading(diagram, rival, lead));
            if !diagram.is_subset(open, ahead) && diagram.and(open, not_behind) != Set::EMPTY {
                games |= self.round.matches_of(rival.index());
            }
        }
        games
    }

    /// Each way for the matches that count to end within `open`, own wins first, unless there are
    /// more than `most`.
    pub fn endings(
        &self,
        diagram: &mut Diagram,
        open: Set,
        most: usize,
    ) -> Option<Vec<(Ending<'a>, Set)>> {
        let games = self.matches_that_count(diagram, open);
        let mut found = vec![(vec![Outcome::Draw; self.round.games.len()], open)];
        for game in members(games) {
            let mut next = Vec::new();
            for ((outcomes, set), outcome) in found.iter().cartesian_product(self.round.outcomes())
            {
                let set = diagram.restrict(*set, game, 1 << outcome.index());
                let mut outcomes = outcomes.clone();
                outcomes[game] = outcome;
                next.extend((set != Set::EMPTY).then_some((outcomes, set)));
            }
            found = Some(next).filter(|next| next.len() <= most)?;
        }
        let team = self.team.index();
        found.sort_by_cached_key(|(outcomes, _)| {
            let points = members(games).map(|game| self.round.points(team, game, outcomes[game]));
            -points.sum::<i64>()
        });
        let ending = |(outcomes, set): (Vec<_>, _)| (Ending::new(self.round, team, &outcomes), set);
        Some(found.into_iter().map(ending).collect())
    }

    fn close_call(&self, ending: &Ending) -> Option<CloseCall> {
        let is_sure = |places: &RangeInclusive<usize>| *places.end() <= self.cut.place();
        let is_out = |places: &RangeInclusive<usize>| *places.start() > self.cut.place();
        let cells = ending.cells(&[], &|places| is_sure(places) || is_out(places))?;
        let goals = ending.cover(&cells, |cell| is_sure(&cell.places));
        let (named, mut results) = (goals.matches(), ending.results());
        results.retain(|&(game, _)| named.contains(&self.round.positions[game]));
        Some(CloseCall { goals, results })
    }
}
