//! A result as one side of its match sees it, ready to be put into words.

use itertools::Itertools;
use league_bounds::{Outcome, Outcomes, Side};

use super::basis::Basis;
use crate::season::Match;

/// That one team does something in one match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Clause {
    /// `None` for the team that the sentence is about.
    pub subject: Option<usize>,
    pub deed: Deed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Deed {
    /// As if the subject were at home.
    pub results: Outcomes,
    /// Its least margin. That of a defeat is negative.
    pub margin: Option<i32>,
    /// Its opponent, if it has another match in the round.
    pub opponent: Option<usize>,
    /// Which of their meetings it is, from 1, if they have another in the round.
    pub meeting: Option<usize>,
}

/// A round's matches, as they bear on one team.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint<'a> {
    pub basis: &'a Basis,
    pub matches: &'a [Match],
    pub team: usize,
}

/// `results` of a match between `sides`, as if `team` were at home.
pub(crate) fn seen_by(team: usize, sides: [usize; 2], results: Outcomes) -> Outcomes {
    let is_home = team == sides[0];
    results
        .iter()
        .map(|result| result.seen_by(is_home))
        .collect()
}

/// The other one of `sides`.
pub(crate) fn opponent(team: usize, [home, away]: [usize; 2]) -> usize {
    if team == home { away } else { home }
}

impl Viewpoint<'_> {
    /// That the match at `game` ends in one of `results`, which take the team `towards` one side.
    pub fn clause(&self, game: usize, results: Outcomes, towards: Side) -> Clause {
        self.clause_of(self.subject(game, results, towards), game, results)
    }

    /// The same, as `subject` sees it.
    pub fn clause_of(&self, subject: usize, game: usize, results: Outcomes) -> Clause {
        let sides = self.matches[game].sides();
        let opponent = opponent(subject, sides);
        let own = self.matches.iter().positions(|game| game.involves(subject));
        let meetings = own
            .clone()
            .filter(|&at| self.matches[at].involves(opponent));
        let number = meetings.clone().filter(|&at| at <= game).count();
        Clause {
            subject: (subject != self.team).then_some(subject),
            deed: Deed {
                results: seen_by(subject, sides, results),
                margin: None,
                opponent: (own.count() > 1).then_some(opponent),
                meeting: (meetings.count() > 1).then_some(number),
            },
        }
    }

    /// Whether `other` can end level on points with the team, for all that their own matches show.
    pub fn is_near(&self, other: usize) -> bool {
        let league = &self.basis.league;
        let spread = league.scoring().most() - league.scoring().least();
        let behind = std::cmp::min_by_key(other, self.team, |&team| self.basis.points(team));
        let left = league.team(behind).map_or(0, |team| team.remaining());
        league.split().is_some() || self.gap(other) <= spread * left as i64
    }

    fn gap(&self, other: usize) -> i64 {
        (self.basis.points(other) - self.basis.points(self.team)).abs()
    }

    /// The side of the match to speak of. In order, it prefers:
    /// 1. a side whose own result tells `results` from the other outcomes, as with bonus points only
    ///    one may;
    /// 2. the team itself, and then a side that is near it;
    /// 3. the side that `results` give fewer points if they help the team, and more if they harm it.
    fn subject(&self, game: usize, results: Outcomes, towards: Side) -> usize {
        let (scoring, Match { home, away, .. }) = (self.basis.league.scoring(), self.matches[game]);
        let others = self.basis.outcomes(|outcome| !results.contains(outcome));
        let rank = |&(side, team): &(usize, usize)| {
            let own_result = |outcome: Outcome| (outcome.winner(), scoring.points(outcome)[side]);
            let is_shared = |one| others.iter().map(own_result).contains(&own_result(one));
            let is_told_apart = !scoring.has_bonus() || !results.iter().any(is_shared);
            let sign = if towards == Side::Above { -1 } else { 1 };
            let worth = |outcome| sign * scoring.points(outcome)[side];
            let is_decisive = results.iter().map(worth).min() >= others.iter().map(worth).max();
            let preferences = [
                is_told_apart,
                team == self.team,
                self.is_near(team),
                is_decisive,
            ];
            (preferences.map(|holds| !holds), self.gap(team))
        };
        std::cmp::min_by_key((0, home), (1, away), rank).1
    }
}
