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
    results
        .iter()
        .map(|result| result.seen_by(team == sides[0]))
        .collect()
}

impl Viewpoint<'_> {
    /// That the match at `game` ends in one of `results`, which take the team `towards` one side.
    pub fn clause(&self, game: usize, results: Outcomes, towards: Side) -> Clause {
        self.clause_of(self.subject(game, results, towards), game, results)
    }

    /// The same, as `subject` sees it.
    pub fn clause_of(&self, subject: usize, game: usize, results: Outcomes) -> Clause {
        let Match { home, away, .. } = self.matches[game];
        let opponent = home + away - subject;
        let own = self.matches.iter().positions(|game| game.involves(subject));
        let meetings = own
            .clone()
            .filter(|&at| self.matches[at].involves(opponent));
        let number = meetings.clone().filter(|&at| at <= game).count();
        Clause {
            subject: (subject != self.team).then_some(subject),
            deed: Deed {
                results: seen_by(subject, [home, away], results),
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
        let behind = std::cmp::min_by_key(other, self.team, |&team| self.points(team));
        let left = league.team(behind).map_or(0, |team| team.remaining());
        league.split().is_some() || self.gap(other) <= spread * left as i64
    }

    fn points(&self, team: usize) -> i64 {
        self.basis.league.team(team).map_or(0, |team| team.points())
    }

    fn gap(&self, other: usize) -> i64 {
        (self.points(other) - self.points(self.team)).abs()
    }

    /// The side of the match to speak of. It must be one whose own result tells `results` from the
    /// others, which with bonus points not both do. Then comes the team itself; then a side that is
    /// near it; then the one that `results` hold back if they help the team, or else push on.
    fn subject(&self, game: usize, results: Outcomes, towards: Side) -> usize {
        let (scoring, Match { home, away, .. }) = (self.basis.league.scoring(), self.matches[game]);
        let part = |is_inside| {
            let all = scoring.outcomes().iter();
            all.filter(move |&outcome| results.contains(outcome) == is_inside)
        };
        let rank = |&(side, team): &(usize, usize)| {
            let own_result = |outcome: Outcome| (outcome.winner(), scoring.points(outcome)[side]);
            let is_told_apart = !scoring.has_bonus()
                || !part(true)
                    .any(|one| part(false).any(|other| own_result(one) == own_result(other)));
            let sign = if towards == Side::Above { -1 } else { 1 };
            let worth =
                |is_inside| part(is_inside).map(|outcome| sign * scoring.points(outcome)[side]);
            let is_decisive = worth(true).min() >= worth(false).max();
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
