//! Results that meet a goal, and how far they may change.

use std::collections::BTreeMap;
use std::vec::IntoIter;

use itertools::Itertools;

use super::context::Context;
use super::goal::Goal;
use super::schedule::{first_disallowed, fixed_at};
use super::target::Target;
use crate::engine::TeamSet;
use crate::model::{Extreme, League, Outcome, Outcomes, Score};

/// Slack that no change of results can use up.
pub const UNLIMITED: i64 = i64::MAX / 2;

/// How far a team's load may move with no harm to the goal.
#[derive(Clone, Copy, Debug)]
pub struct Slack {
    pub up: i64,
    pub down: i64,
}

impl Slack {
    pub const FREE: Self = Self::up_to(UNLIMITED);

    pub const fn up_to(up: i64) -> Self {
        Self {
            up,
            down: UNLIMITED,
        }
    }
}

/// Rivals with least to gain are the ones to rely on, as they leave the most results free.
pub fn safest_first(context: &Context, extreme: Extreme, rivals: TeamSet) -> IntoIter<usize> {
    let most = |&rival: &usize| context.load_span(extreme, rival, &context.domains).1;
    rivals.iter().sorted_by_cached_key(most)
}

#[derive(Clone, Debug)]
pub struct Witness {
    /// One for each open match.
    pub outcomes: Vec<Outcome>,
    /// The scores that a tie-break rests on, by open match. The others may be any.
    pub scores: BTreeMap<usize, Score>,
    pub slacks: Vec<Slack>,
    /// Teams whose results must all stay as they are.
    pub frozen: TeamSet,
}

impl Witness {
    /// `outcomes`, with no score and no team's load relied on yet.
    pub fn new(context: &Context, outcomes: &[Outcome]) -> Self {
        Self {
            outcomes: outcomes.to_vec(),
            scores: BTreeMap::new(),
            slacks: vec![Slack::FREE; context.points.len()],
            frozen: TeamSet::EMPTY,
        }
    }

    /// Results that meet `target` whatever the tie-breaks, if these do.
    pub fn on_points(
        context: &Context,
        extreme: Extreme,
        target: &Target,
        outcomes: &[Outcome],
    ) -> Option<Self> {
        let limit = target.safe_limit(context.rule, extreme);
        let loads = context.loads(extreme, outcomes);
        let behind = target.counted.filter(|rival| loads[rival] <= limit);
        let mut witness = (behind.len() >= target.behind).then(|| Self::new(context, outcomes))?;
        for rival in safest_first(context, extreme, behind).take(target.behind) {
            witness.slacks[rival] = Slack::up_to(limit - loads[rival]);
        }
        Some(witness)
    }

    /// Whether it needs no tie-break.
    pub fn is_on_points(&self) -> bool {
        self.frozen.is_empty()
    }

    /// The outcomes that each open match may have, all at once, with the goal still met. The
    /// matches of `order` are widened in turn, within their domains; the others keep their outcome.
    pub fn widen(
        &self,
        context: &Context,
        goal: &Goal,
        domains: &[Outcomes],
        order: &[usize],
    ) -> Vec<Outcomes> {
        let own = goal.team.index();
        let mut frozen = self.frozen;
        if goal.total.is_some() {
            frozen.insert(own);
        }
        let mut allowed = fixed_at(&self.outcomes);
        let mut slacks = self.slacks.clone();
        // A match that can be left wholly free is worth more to a reader than two half free.
        let all = context.league.scoring.outcomes();
        let whole = order.iter().map(|&index| (index, all));
        let singly = order
            .iter()
            .copied()
            .cartesian_product(all.iter().map(Outcomes::from));
        for (index, more) in whole.chain(singly) {
            let game = context.open[index];
            let wider = Outcomes((allowed[index].0 | more.0) & domains[index].0);
            if wider == allowed[index] || game.touches(frozen) {
                continue;
            }
            let used = |team| {
                let range = |domain| context.load_range(goal.extreme, team, index, domain);
                let (before, after) = (range(allowed[index]), range(wider));
                Slack {
                    up: after.1 - before.1,
                    down: before.0 - after.0,
                }
            };
            let moves = [game.home, game.away].map(|team| (team, used(team)));
            // What the goal's own team can lose, every rival can in effect gain.
            let own_move = moves.iter().find(|&&(team, _)| team == own);
            let own_loss = own_move.map_or(0, |(_, used)| used.down);
            let fits = |&(team, used): &(usize, Slack)| {
                slacks[team].up >= used.up + own_loss && slacks[team].down >= used.down
            };
            if moves.iter().all(fits)
                && (own_loss == 0 || slacks.iter().all(|slack| slack.up >= own_loss))
            {
                allowed[index] = wider;
                for (team, used) in moves {
                    slacks[team].up -= used.up;
                    slacks[team].down -= used.down;
                }
                if own_loss > 0 {
                    slacks.iter_mut().for_each(|slack| slack.up -= own_loss);
                }
            }
        }
        allowed
    }

    /// The score of the open match at `index`, or if it has none, the lowest for its outcome.
    pub fn score(&self, index: usize) -> Score {
        let lowest = Score::lowest(self.outcomes[index]);
        self.scores.get(&index).copied().unwrap_or(lowest)
    }

    /// The finished league, with a [score](Self::score) for every match.
    pub fn finished(&self, context: &Context) -> League {
        let mut league = context.league.clone();
        for (index, (game, &outcome)) in context.open.iter().zip(&self.outcomes).enumerate() {
            league.set_result(game.id, Some(outcome), Some(self.score(index)));
        }
        league
    }

    /// Replays the results, and panics unless they are allowed and meet `goal`.
    pub fn assert_meets(&self, context: &Context, goal: &Goal, domains: &[Outcomes]) {
        assert_eq!(first_disallowed(domains, &self.outcomes), None);
        assert!(
            self.scores
                .iter()
                .all(|(&at, score)| score.outcome().winner() == self.outcomes[at].winner())
        );
        assert!(
            goal.is_met_in(&self.finished(context), context.rule),
            "{goal:?} is not met by {self:?}"
        );
    }
}
