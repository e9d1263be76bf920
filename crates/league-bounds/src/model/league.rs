//! A league: teams, results and fixtures.

use std::ops::Index;

use itertools::Itertools;

use super::record::{Entry, Start};
use super::{
    Group, LeagueError, Match, MatchId, Outcome, Record, Score, Scoring, Split, Team, TeamKey,
};

/// Teams, the results so far, and the matches still to play.
///
/// Teams keep the order in which they were given, and are named in calls by name or by index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct League {
    pub(crate) records: Vec<Entry>,
    pub(crate) matches: Vec<Match>,
    pub(super) groups: Vec<Group>,
    pub(super) split: Option<Split>,
    scoring: Scoring,
}

impl League {
    /// The most teams in a league.
    pub const MAX_TEAMS: usize = 256;
    /// The most matches in a league, played or not.
    pub const MAX_MATCHES: usize = 100_000;
    /// The most characters in a team's name.
    pub const MAX_NAME_LENGTH: usize = 200;
    /// The most by which a team's points may be adjusted, up or down.
    pub const MAX_ADJUSTMENT: i64 = 1_000_000_000;

    /// A league with these teams, no matches, and 3-1-0 scoring.
    ///
    /// # Errors
    /// If there are too few teams or too many, or a name is blank, too long or given twice.
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Result<Self, LeagueError> {
        let mut league = Self::with_no_teams();
        for name in names {
            league.add_team(name.into())?;
        }
        league.with_enough_teams()
    }

    /// A league given by today's points and the matches left, with no past results.
    ///
    /// Its teams' [goals](Team::goals) are unknown, and their points count as adjustments. To give
    /// more of today's table, use [`new`](Self::new) and [`set_record`](Self::set_record) instead.
    ///
    /// ```
    /// use league_bounds::League;
    ///
    /// let league = League::from_points([("Ash", 40), ("Elm", 38)], [("Elm", "Ash")])?;
    /// assert_eq!(league.team("Elm")?.remaining(), 1);
    /// # Ok::<(), league_bounds::LeagueError>(())
    /// ```
    ///
    /// # Errors
    /// As [`new`](Self::new), [`adjust`](Self::adjust) and [`add_fixture`](Self::add_fixture).
    pub fn from_points<K: TeamKey>(
        points: impl IntoIterator<Item = (impl Into<String>, i64)>,
        fixtures: impl IntoIterator<Item = (K, K)>,
    ) -> Result<Self, LeagueError> {
        let mut league = Self::with_no_teams();
        for (index, (name, points)) in points.into_iter().enumerate() {
            league.add_team(name.into())?;
            league.adjust(index, points)?;
            league.records[index].start = Start::from(Record::new(0));
        }
        for (home, away) in fixtures {
            league.add_fixture(home, away)?;
        }
        league.with_enough_teams()
    }

    /// Changes what results are worth, past ones included. Points that came from no result, as
    /// with [`from_points`](Self::from_points), stay as they are.
    pub fn set_scoring(&mut self, scoring: Scoring) {
        self.scoring = scoring;
    }

    /// Adds a match that has been played.
    ///
    /// # Errors
    /// If a team is unknown or plays itself, or the league is full.
    pub fn add_result(
        &mut self,
        home: impl TeamKey,
        away: impl TeamKey,
        score: Score,
    ) -> Result<(), LeagueError> {
        self.add_match(home.index_in(self)?, away.index_in(self)?, Some(score))
    }

    /// Adds a match whose outcome is known, and whose score may be any that gives it.
    ///
    /// # Errors
    /// If a team is unknown or plays itself, or the league is full.
    pub fn add_outcome(
        &mut self,
        home: impl TeamKey,
        away: impl TeamKey,
        outcome: Outcome,
    ) -> Result<(), LeagueError> {
        self.add_fixture(home, away)?;
        self.assume(MatchId(self.matches.len() - 1), outcome)
    }

    /// Counts a match as lost by both teams, with no points and no goals. It is not one of
    /// [`matches`](Self::matches).
    ///
    /// # Errors
    /// If a team is unknown or plays itself.
    pub fn add_double_forfeit(
        &mut self,
        home: impl TeamKey,
        away: impl TeamKey,
    ) -> Result<(), LeagueError> {
        let teams = [home.index_in(self)?, away.index_in(self)?];
        self.check_opponents(teams[0], teams[1])?;
        for team in teams {
            self.records[team].double_forfeits += 1;
        }
        Ok(())
    }

    /// Adds a match that is still to play.
    ///
    /// # Errors
    /// If a team is unknown or plays itself, or the league is full.
    pub fn add_fixture(
        &mut self,
        home: impl TeamKey,
        away: impl TeamKey,
    ) -> Result<(), LeagueError> {
        self.add_match(home.index_in(self)?, away.index_in(self)?, None)
    }

    /// Sets what a team had done before the league's matches. Any adjustment comes on top.
    ///
    /// # Errors
    /// If the team is unknown, or a number is beyond the league's limits.
    pub fn set_record(&mut self, team: impl TeamKey, record: Record) -> Result<(), LeagueError> {
        let index = team.index_in(self)?;
        let entry = &mut self.records[index];
        if !record.is_within_limits() {
            return Err(LeagueError::RecordTooLarge(entry.name.clone()));
        }
        entry.start = Start::from(record);
        Ok(())
    }

    /// Gives a team points outside any match, or with a negative number takes them away.
    ///
    /// # Errors
    /// If the team is unknown, or its adjustments would come to more than the limit.
    pub fn adjust(&mut self, team: impl TeamKey, points: i64) -> Result<(), LeagueError> {
        let index = team.index_in(self)?;
        let adjustment = &mut self.records[index].adjustment;
        *adjustment = adjustment
            .checked_add(points)
            .filter(|sum| (-Self::MAX_ADJUSTMENT..=Self::MAX_ADJUSTMENT).contains(sum))
            .ok_or(LeagueError::AdjustmentTooLarge)?;
        Ok(())
    }

    /// What results are worth.
    pub fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// The teams, in the order in which they were given.
    pub fn teams(&self) -> impl ExactSizeIterator<Item = Team<'_>> + DoubleEndedIterator + Clone {
        (0..self.records.len()).map(|index| Team::new(self, index))
    }

    /// The team with this exact name, or this index.
    ///
    /// # Errors
    /// If there is none. A near miss gets a suggestion.
    pub fn team(&self, key: impl TeamKey) -> Result<Team<'_>, LeagueError> {
        Ok(Team::new(self, key.index_in(self)?))
    }

    /// Every match, in the order in which they were added.
    pub fn matches(&self) -> &[Match] {
        &self.matches
    }

    /// The matches still to play, in the order in which they were added.
    pub fn fixtures(&self) -> impl Iterator<Item = &Match> + Clone {
        self.matches.iter().filter(|game| game.outcome.is_none())
    }

    /// This league once one more match has ended, by an unknown score. `fixture` counts from 0
    /// in [`fixtures`](Self::fixtures).
    ///
    /// # Errors
    /// If there is no such fixture.
    pub fn after(&self, fixture: usize, outcome: Outcome) -> Result<Self, LeagueError> {
        let id = self.fixture_ids().nth(fixture);
        let mut league = self.clone();
        league.assume(id.ok_or(LeagueError::UnknownFixture(fixture))?, outcome)?;
        Ok(league)
    }

    /// The ids of [`fixtures`](Self::fixtures), in the same order. `league[id]` is the match.
    pub fn fixture_ids(&self) -> impl Iterator<Item = MatchId> + Clone {
        let matches = self.matches.iter();
        matches.positions(|it| it.outcome.is_none()).map(MatchId)
    }

    /// Gives an unplayed match an outcome. Its score may be any that gives it.
    ///
    /// # Errors
    /// If the match is not one that is still to play.
    pub fn assume(&mut self, id: MatchId, outcome: Outcome) -> Result<(), LeagueError> {
        if self.matches.get(id.0).is_none_or(|it| it.outcome.is_some()) {
            return Err(LeagueError::NotAFixture(id.0));
        }
        self.set_result(id, outcome, None);
        Ok(())
    }

    pub(crate) fn with_no_teams() -> Self {
        Self {
            records: Vec::new(),
            matches: Vec::new(),
            groups: Vec::new(),
            split: None,
            scoring: Scoring::default(),
        }
    }

    fn with_enough_teams(self) -> Result<Self, LeagueError> {
        if self.records.len() < 2 {
            Err(LeagueError::TeamCount)
        } else {
            Ok(self)
        }
    }

    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.records.iter().position(|record| record.name == name)
    }

    pub(crate) fn add_team(&mut self, name: String) -> Result<(), LeagueError> {
        if self.records.len() == Self::MAX_TEAMS {
            return Err(LeagueError::TeamCount);
        }
        let is_too_long =
            name.len() > Self::MAX_NAME_LENGTH && name.chars().count() > Self::MAX_NAME_LENGTH;
        if name.trim_start().is_empty() || is_too_long {
            return Err(LeagueError::NameLength);
        }
        if self.index_of(&name).is_some() {
            return Err(LeagueError::DuplicateTeam(name));
        }
        self.records.push(Entry {
            name,
            ..Entry::default()
        });
        Ok(())
    }

    /// Both indices must be those of teams.
    #[inline(always)]
    pub(crate) fn add_match(
        &mut self,
        home: usize,
        away: usize,
        score: Option<Score>,
    ) -> Result<(), LeagueError> {
        self.check_opponents(home, away)?;
        if self.matches.len() == Self::MAX_MATCHES {
            return Err(LeagueError::TooManyMatches);
        }
        let game = Match {
            home: home as u8,
            away: away as u8,
            outcome: score.map(Score::outcome),
            score,
        };

        self.count(game);
        self.matches.push(game);
        Ok(())
    }

    #[inline]
    fn check_opponents(&self, home: usize, away: usize) -> Result<(), LeagueError> {
        if home == away {
            return Err(LeagueError::PlaysItself(self.records[home].name.clone()));
        }
        Ok(())
    }

    /// Records the result of a match that has no score yet.
    pub(crate) fn set_result(&mut self, id: MatchId, outcome: Outcome, score: Option<Score>) {
        let before = self[id];
        let sides = [before.outcome, before.outcome.map(Outcome::reversed)];
        for (team, result) in [before.home(), before.away()].into_iter().zip(sides) {
            let entry = &mut self.records[team];
            if let Some(result) = result {
                entry.results[result as usize] -= 1;
                entry.unscored[result as usize] -= 1;
            } else {
                entry.remaining -= 1;
            }
        }
        self.matches[id.0] = Match {
            outcome: Some(outcome),
            score,
            ..before
        };
        self.count(self[id]);
    }

    /// Adds `game` to both teams' records.
    #[inline(always)]
    fn count(&mut self, game: Match) {
        let Ok([home, away]) = self.records.get_disjoint_mut([game.home(), game.away()]) else {
            return;
        };
        if let Some(outcome) = game.outcome {
            home.play(outcome, game.score.map(|score| (score.home, score.away)));
            away.play(
                outcome.reversed(),
                game.score.map(|score| (score.away, score.home)),
            );
        } else {
            home.remaining += 1;
            away.remaining += 1;
        }
    }
}

/// The match with this id. It panics if the id is of another, longer league.
impl Index<MatchId> for League {
    type Output = Match;

    fn index(&self, id: MatchId) -> &Match {
        &self.matches[id.0]
    }
}
