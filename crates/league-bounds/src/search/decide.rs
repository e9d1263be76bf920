//! The one call under every question: can a goal be met, under assumed results?

use super::berths::Aim;
use super::decider::Decider;
use super::goal::Goal;
use super::target::Target;
use super::verdict::Verdict;
use super::{across, split};
use crate::engine::TeamSet;
use crate::model::Outcomes;

/// No team can reach a total beyond this, and multiplying it by a number of matches is safe.
const FARTHEST_TOTAL: i64 = 1 << 40;

impl Decider<'_> {
    /// Whether `goal`, which has this aim, can be met with each open match in its domain. Each
    /// search on the way may take `work`.
    pub fn decide(&mut self, goal: &Goal, domains: &[Outcomes], work: u64) -> Verdict {
        let team = goal.team.index();
        if goal.total.is_none()
            && let Some(index) = self.own_match_with_no_best(team, domains)
        {
            return self.branch_on(index, domains, |this, domains| {
                this.decide(goal, domains, work)
            });
        }
        let counted = self.context.rivals(team) & goal.among;
        // More points never harm the aim, so the team takes all that it can.
        let load = match goal.total {
            Some(total) => self.extreme.sign() * total.clamp(-FARTHEST_TOTAL, FARTHEST_TOTAL),
            None => self.context.load_span(self.extreme, team, domains).1,
        };
        if self.context.is_seeded || goal.cut.spans_conference() {
            return self.decide_berth(&Aim::of_goal(self.context, goal, load), domains, work);
        }
        let at = |place| Target {
            has_play_off: self.context.rule.play_offs().contains(&place),
            ..Target::new(team, load, counted, goal.behind(place, counted.len()))
        };
        // With one table, the one team that is placed next is the best of them.
        let is_across = goal.cut.crosses_groups() && self.context.tables().count() > 1;
        let place = goal.cut.place() + usize::from(goal.cut.crosses_groups() && !is_across);
        let target = at(place);
        let verdict = match self.context.league.split() {
            Some(split) if goal.total.is_none() => {
                return split::decide(self, split, &target, domains, work);
            }
            _ if is_across => across::decide(self, goal, [target, at(place + 1)], domains, work),
            _ => self.decide_target(&target, domains, work),
        };
        if cfg!(debug_assertions)
            && goal.among == TeamSet::ALL
            && let Verdict::Witness(witness) = &verdict
        {
            witness.assert_meets(self.context, goal, domains);
        }
        verdict
    }

    /// A match that is assumed to end so that the team can take more only if its opponent does too.
    fn own_match_with_no_best(&self, team: usize, domains: &[Outcomes]) -> Option<usize> {
        let (context, extreme) = (self.context, self.extreme);
        let mut narrowed =
            (0..domains.len()).filter(|&index| domains[index] != context.domains[index]);
        narrowed.find(|&index| {
            let (game, domain) = (context.open[index], domains[index]);
            let sides = [team, game.opponent(team)];
            let [own, theirs] = sides.map(|side| context.load_range(extreme, side, index, domain));
            let loads =
                |outcome| sides.map(|side| context.load_from(extreme, side, index, outcome));
            game.touches(TeamSet::of(team))
                && domain
                    .iter()
                    .all(|outcome| loads(outcome) != [own.1, theirs.0])
        })
    }

    /// Decides with ever more work, until the verdict is known or time is over.
    pub fn decide_in_time(&mut self, goal: &Goal, domains: &[Outcomes]) -> Verdict {
        Verdict::in_time(self.context.clock, |work| self.decide(goal, domains, work))
    }
}
