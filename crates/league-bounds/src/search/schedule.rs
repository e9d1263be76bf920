//! The matches that are still to be decided.

use crate::engine::{Graph, TeamSet};
use crate::model::{MatchId, Outcome, Outcomes, Scoring};

/// A match with no score yet.
#[derive(Clone, Copy, Debug)]
pub struct OpenMatch {
    pub id: MatchId,
    pub home: usize,
    pub away: usize,
}

impl OpenMatch {
    pub fn opponent(self, team: usize) -> usize {
        if self.home == team {
            self.away
        } else {
            self.home
        }
    }

    /// `outcome` as if `team` were at home. The same call turns it back.
    pub fn seen_by(self, team: usize, outcome: Outcome) -> Outcome {
        outcome.seen_by(self.home == team)
    }

    pub fn touches(self, teams: TeamSet) -> bool {
        teams.contains(self.home) || teams.contains(self.away)
    }
}

/// The domains that allow just `outcomes`.
pub fn fixed_at(outcomes: &[Outcome]) -> Vec<Outcomes> {
    outcomes.iter().copied().map(Outcomes::from).collect()
}

/// The first open match whose outcome is not in its domain.
pub fn first_disallowed(domains: &[Outcomes], outcomes: &[Outcome]) -> Option<usize> {
    (domains.iter().zip(outcomes)).position(|(domain, &outcome)| !domain.contains(outcome))
}

/// The *free* matches: the open ones whose domains have several outcomes. They are taken to allow
/// every outcome, so results found for a schedule may be outside those domains.
pub struct Schedule {
    /// The index of each among the open matches.
    pub free: Vec<usize>,
    /// The engine's matches: for each of those, as many as the frontier has copies.
    pub pairs: Vec<(usize, usize)>,
    pub remaining: Vec<i32>,
    /// Each team's points without them.
    pub points: Vec<i64>,
    pub graph: Graph,
}

impl Schedule {
    pub fn new(
        scoring: &Scoring,
        copies: usize,
        points: &[i64],
        open: &[OpenMatch],
        domains: &[Outcomes],
    ) -> Self {
        let (mut points, mut remaining) = (points.to_vec(), vec![0; points.len()]);
        let mut free = Vec::with_capacity(open.len());
        let mut pairs = Vec::with_capacity(open.len());
        for (index, (game, domain)) in open.iter().zip(domains).enumerate() {
            if let Some(outcome) = domain.only() {
                let [home, away] = scoring.points(outcome);
                points[game.home] += home;
                points[game.away] += away;
            } else {
                free.push(index);
                pairs.extend(std::iter::repeat_n((game.home, game.away), copies));
                remaining[game.home] += 1;
                remaining[game.away] += 1;
            }
        }
        let graph = Graph::new(points.len(), &pairs);
        Self {
            free,
            pairs,
            remaining,
            points,
            graph,
        }
    }
}
