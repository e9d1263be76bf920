//! A league: teams, results and fixtures.

use std::ops::{Index, RangeInclusive};

use itertools::Itertools;

use super::record::TeamData;
use super::{Match, MatchId, Outcome, Score, Scoring, Split};

/// Teams, the results so far, and the matches still to play.
///
/// Teams keep the order in which they were given, and are named in calls by name or by index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct League {
    pub(crate) records: Vec<TeamData>,
    pub(crate) matches: Vec<Match>,
    pub(super) groups: Vec<Group>,
    pub(super) conferences: Vec<Group>,
    pub(super) is_by_share: bool,
    pub(super) split: Option<Split>,
    pub(crate) scoring: Scoring,
}

impl League {
    /// The most teams in a league.
    pub const MAX_TEAMS: usize = 256;
    /// The most matches in a league, played or not.
    pub const MAX_MATCHES: usize = 100_000;
    /// The most matches in a round for which conditions are asked.
    pub const MAX_ROUND: usize = 24;
    /// The most that one side may have scored in a result.
    pub const MAX_GOALS: u32 = 10_000;
    /// The most characters in a team's name.
    pub const MAX_NAME_LENGTH: usize = 200;
    /// The most by which a team's points may be adjusted, up or down.
    pub const MAX_ADJUSTMENT: i64 = 1_000_000_000;

    /// What results are worth.
    pub fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// Every match, in the order in which they were added.
    pub fn matches(&self) -> &[Match] {
        &self.matches
    }

    /// The matches still to play, in the order in which they were added.
    pub fn fixtures(&self) -> impl Iterator<Item = &Match> + Clone {
        self.matches.iter().filter(|game| game.outcome.is_none())
    }

    /// The ids of [`matches`](Self::matches), in the same order.
    pub fn match_ids(&self) -> impl ExactSizeIterator<Item = MatchId> + Clone + use<> {
        (0..self.matches.len()).map(MatchId)
    }

    /// The ids of [`fixtures`](Self::fixtures), in the same order. `league[id]` is the match.
    pub fn fixture_ids(&self) -> impl Iterator<Item = MatchId> + Clone {
        let matches = self.matches.iter();
        matches
            .positions(|game| game.outcome.is_none())
            .map(MatchId)
    }

    /// The groups, in the order in which they were added.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The conferences, in the order in which they were added.
    pub fn conferences(&self) -> &[Group] {
        &self.conferences
    }

    /// Whether its tables go [by share](Self::rank_by_share).
    pub fn is_by_share(&self) -> bool {
        self.is_by_share
    }

    /// The split that is still to come, if there is one.
    pub fn split(&self) -> Option<&Split> {
        self.split.as_ref()
    }

    pub(crate) fn with_no_teams() -> Self {
        Self {
            records: Vec::new(),
            matches: Vec::new(),
            groups: Vec::new(),
            conferences: Vec::new(),
            is_by_share: false,
            split: None,
            scoring: Scoring::default(),
        }
    }

    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.records.iter().position(|record| record.name == name)
    }

    /// Records the result of a match that has no score yet, or with `None` that it has no result.
    pub(crate) fn set_result(
        &mut self,
        id: MatchId,
        outcome: Option<Outcome>,
        score: Option<Score>,
    ) {
        let before = self[id];
        let sides = [before.outcome, before.outcome.map(Outcome::reversed)];
        for (team, result) in before.teams().into_iter().zip(sides) {
            let entry = &mut self.records[team];
            if let Some(result) = result {
                entry.earned -= self.scoring.for_home(result);
                entry.results[result.winner() as usize] -= 1;
                entry.unscored[result.winner() as usize] -= 1;
            } else {
                entry.remaining -= 1;
            }
        }
        self.matches[id.0] = Match {
            outcome,
            score,
            ..before
        };
        self.count(self[id]);
    }

    /// Adds `game` to both teams' records.
    #[inline(always)]
    pub(super) fn count(&mut self, game: Match) {
        let Ok([home, away]) = self.records.get_disjoint_mut(game.teams()) else {
            return;
        };
        if let Some(outcome) = game.outcome {
            let [for_home, for_away] = self.scoring.points(outcome);
            home.earned += for_home;
            away.earned += for_away;
            home.play(outcome, game.score);
            away.play(outcome.reversed(), game.score.map(Score::reversed));
        } else {
            home.remaining += 1;
            away.remaining += 1;
        }
    }

    /// The match with this id, unless the id is of another, longer league.
    pub fn get(&self, id: MatchId) -> Option<&Match> {
        self.matches.get(id.0)
    }
}

/// As [`League::get`], but it panics where that gives nothing, as a slice's index does.
impl Index<MatchId> for League {
    type Output = Match;

    fn index(&self, id: MatchId) -> &Match {
        &self.matches[id.0]
    }
}

/// Teams with a table of their own: a tournament's group, a conference, or part of a split league.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub(super) name: String,
    pub(super) teams: Vec<usize>,
    pub(super) first_place: usize,
}

impl Group {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The indices of its teams, in order.
    pub fn teams(&self) -> &[usize] {
        &self.teams
    }

    /// Its places. They start at 1, but run on from group to group after a split.
    pub fn places(&self) -> RangeInclusive<usize> {
        self.first_place..=self.first_place + self.teams.len() - 1
    }
}
