//! Ways that ask for a margin in the team's own match, as in "if they win by 3 or more".

use std::ops::RangeInclusive;

use super::{Choice, Prover, room_for};
use crate::model::{Outcome, Outcomes, Side};
use crate::questions::conditions::claim::Ways;
use crate::questions::conditions::close_calls::MOST_OUTCOMES;
use crate::questions::conditions::cube::{Cube, Results, narrowed};
use crate::questions::conditions::diagram::Set;
use crate::questions::conditions::ways::SHORT;

/// The widest margin of a team's own that is spelt out.
const WIDEST_MARGIN: i32 = 5;
/// The most outcomes whose scores are gone through for a margin, unless the search is thorough.
const MOST_OUTCOMES_FOR_MARGIN: usize = 81;

impl Prover<'_, '_, '_> {
    /// Adds to `up`, the list of `above`, further ways that ask for a margin in the team's own
    /// match, and returns them. It is the least margin that does as much as the widest.
    pub(super) fn add_ways_by_margin(
        &mut self,
        up: &mut Ways,
        above: &Choice,
    ) -> Vec<(i32, Results)> {
        let line = &above.line;
        let outright = up.ways.iter().filter(|way| way.swing.is_none()).count();
        let has_no_exception = outright == up.ways.len();
        let has_room = has_no_exception && room_for(&above.ways) < self.limits.most_ways;
        let found =
            (has_room || self.limits.is_thorough).then(|| self.enough_margin(line, above.rest));
        let Some((margin, mut wanted)) = found.flatten() else {
            return Vec::new();
        };
        let mut allowed = wanted;
        if has_no_exception {
            let whole = self.finder.diagram.cube(line);
            let sure = self.finder.diagram.minus(whole, above.rest);
            allowed = self.finder.diagram.or(allowed, sure);
        }
        let mut ways = Vec::new();
        for _ in 0..self.limits.most_ways.div_ceil(2) {
            let way = self.finder.any_way(line, wanted, allowed);
            let Some(way) = way.filter(|way| way.len() <= SHORT) else {
                break;
            };
            let found = narrowed(line, &way);
            wanted = self.finder.diagram.without_cube(wanted, &found);
            up.ways
                .insert(outright + ways.len(), self.way(&way, Some(margin), None));
            ways.push((margin, way));
        }
        ways
    }

    /// That margin, and the outcomes of `open` in which it is enough.
    fn enough_margin(&mut self, line: &Cube, mut open: Set) -> Option<(i32, Set)> {
        let (game, question) = (self.question.own_game()?, self.question);
        let (own, team) = (question.round.games[game], question.team.index());
        let context = question.round.context;
        let does_margin_count =
            context.rule.needs_scores() && context.league.scoring.allows_any_margin();
        let sign = if own.home() == team { 1 } else { -1 };
        let (margins, widest) = match (Outcomes(line[game]).only()?, sign) {
            (Outcome::Home, 1) | (Outcome::Away, -1) => (2..=WIDEST_MARGIN, i32::MAX),
            (Outcome::Home | Outcome::Away, _) => (-WIDEST_MARGIN..=-1, -1),
            _ => return None,
        };
        // A win over the opponent closes the gap between them twice as fast as any other.
        if !self.gaps.is_with(own.opponent(team)) {
            let out = self.finder.sure_of(Side::Below);
            open = self.finder.diagram.minus(open, out);
        }
        if !does_margin_count || open == Set::EMPTY {
            return None;
        }
        let most = match self.limits.is_thorough {
            true => MOST_OUTCOMES,
            false => MOST_OUTCOMES_FOR_MARGIN,
        };
        let is_sure =
            |places: &RangeInclusive<usize>| question.cut.side_of(places) == Some(Side::Above);
        let (mut least, mut enough) = (None, Set::EMPTY);
        for (ending, set) in question.endings(&mut self.finder.diagram, open, most)? {
            let is_enough = |&margin: &i32| {
                let cells = ending.cells(&[(game, sign * margin..=sign * widest)], &is_sure);
                cells.is_some_and(|cells| cells.iter().all(|cell| is_sure(&cell.places)))
            };
            if let Some(margin) = margins.clone().rev().take_while(is_enough).last() {
                least = least.max(Some(margin));
                enough = self.finder.diagram.or(enough, set);
            }
        }
        Some((least?, enough))
    }
}
