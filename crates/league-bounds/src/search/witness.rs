//! Results that meet a goal, and how far they may change.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::context::Context;
use super::goal::Goal;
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
        if behind.len() < target.behind {
            return None;
        }
        // Rivals with least to gain are the ones to rely on, as they leave the most results free.
        let most = |&rival: &usize| context.load_span(extreme, rival, &context.domains).1;
        let mut slacks = vec![Slack::FREE; loads.len()];
        for rival in behind.iter().sorted_by_cached_key(most).take(target.behind) {
            slacks[rival] = Slack::up_to(limit - loads[rival]);
        }
        Some(Self {
            outcomes: outcomes.to_vec(),
            scores: BTreeMap::new(),
            slacks,
            frozen: TeamSet::EMPTY,
        })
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
        let frozen = if goal.total.is_some() {
            self.frozen.with(own)
        } else {
            self.frozen
        };
        let mut allowed = self
            .outcomes
            .iter()
            .copied()
            .map(Outcomes::from)
            .collect_vec();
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
            let moves = [game.home, game.away].map(|team| {
                let [before, after] = [allowed[index], wider]
                    .map(|domain| context.load_range(goal.extreme, team, index, domain));
                (
                    team,
                    Slack {
                        up: after.1 - before.1,
                        down: before.0 - after.0,
                    },
                )
            });
            // What the goal's own team can lose, every rival can in effect gain.
            let own_loss = moves
                .iter()
                .find(|side| side.0 == own)
                .map_or(0, |side| side.1.down);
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

    /// The finished league, with the lowest score for each match that has none.
    pub fn finished(&self, context: &Context) -> League {
        let mut league = context.league.clone();
        for (index, (game, &outcome)) in context.open.iter().zip(&self.outcomes).enumerate() {
            let score = self.scores.get(&index).copied();
            league.set_result(
                game.id,
                Some(outcome),
                score.or(Some(Score::lowest(outcome))),
            );
        }
        league
    }

    /// Replays the results, and panics unless they are allowed and meet `goal`.
    pub fn assert_meets(&self, context: &Context, goal: &Goal, domains: &[Outcomes]) {
        assert!(
            domains
                .iter()
                .zip(&self.outcomes)
                .all(|(domain, &outcome)| domain.contains(outcome))
        );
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
