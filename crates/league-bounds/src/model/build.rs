//! Building a league, with every change checked.

use super::record::TeamData;
use super::{League, LeagueError, Match, MatchId, Outcome, Record, Score, Scoring, TeamKey};

impl League {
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
    /// Its teams' [goals](crate::Team::goals) are unknown. To give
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
    /// As [`new`](Self::new), [`set_record`](Self::set_record) and [`add_fixture`](Self::add_fixture).
    pub fn from_points<K: TeamKey>(
        points: impl IntoIterator<Item = (impl Into<String>, i64)>,
        fixtures: impl IntoIterator<Item = (K, K)>,
    ) -> Result<Self, LeagueError> {
        let mut league = Self::with_no_teams();
        for (index, (name, points)) in points.into_iter().enumerate() {
            league.add_team(name.into())?;
            league.set_record(index, Record::new(points))?;
        }
        for (home, away) in fixtures {
            league.add_fixture(home, away)?;
        }
        league.with_enough_teams()
    }

    /// Changes what results are worth, past ones included. Points that came from no result, as
    /// with [`from_points`](Self::from_points), stay as they are.
    ///
    /// # Errors
    /// If the league has a result that `scoring` does not allow.
    pub fn set_scoring(&mut self, scoring: Scoring) -> Result<(), LeagueError> {
        let mut league = self.clone();
        league.scoring = scoring;
        league.records.iter_mut().for_each(|entry| entry.earned = 0);
        for game in &mut league.matches {
            let outcome = match (game.score, game.outcome) {
                (Some(score), _) => scoring.outcome_of(score)?,
                (_, Some(outcome)) => scoring.check(outcome)?,
                _ => continue,
            };
            game.outcome = Some(outcome);
            for (team, points) in game.teams().into_iter().zip(scoring.points(outcome)) {
                league.records[team].earned += points;
            }
        }
        *self = league;
        Ok(())
    }

    /// Gives `score` to the first fixture with this home and away team, or else adds the match.
    ///
    /// # Errors
    /// As [`add_fixture`](Self::add_fixture) and [`set_score`](Self::set_score).
    pub fn add_result(
        &mut self,
        home: impl TeamKey,
        away: impl TeamKey,
        score: Score,
    ) -> Result<(), LeagueError> {
        let outcome = self.outcome_of(score)?;
        let id = self.fixture_for(home.index_in(self)?, away.index_in(self)?)?;
        self.set_result(id, Some(outcome), Some(score));
        Ok(())
    }

    /// Like [`add_result`](Self::add_result), where the score may be any that gives `outcome`.
    ///
    /// # Errors
    /// As [`add_fixture`](Self::add_fixture) and [`assume`](Self::assume).
    pub fn add_outcome(
        &mut self,
        home: impl TeamKey,
        away: impl TeamKey,
        outcome: Outcome,
    ) -> Result<(), LeagueError> {
        self.scoring.check(outcome)?;
        let id = self.fixture_for(home.index_in(self)?, away.index_in(self)?)?;
        self.assume(id, outcome)
    }

    /// Gives a fixture its score, or an [assumed](Self::assume) result a score that fits it.
    ///
    /// # Errors
    /// If the match is neither, the sport has no such score, or a side has more than
    /// [`MAX_GOALS`](Self::MAX_GOALS).
    pub fn set_score(&mut self, id: MatchId, score: Score) -> Result<(), LeagueError> {
        let outcome = self.outcome_of(score)?;
        let fits = |game: &Match| (game.outcome, game.score) == (Some(outcome), None);
        if !self.matches.get(id.0).is_some_and(fits) {
            self.check_fixture(id)?;
        }
        self.set_result(id, Some(outcome), Some(score));
        Ok(())
    }

    /// Gives a fixture an outcome. Its score may be any that gives it.
    ///
    /// # Errors
    /// If the match is not still to play, or the sport has no such outcome.
    pub fn assume(&mut self, id: MatchId, outcome: Outcome) -> Result<(), LeagueError> {
        self.check_fixture(id)?;
        self.set_result(id, Some(self.scoring.check(outcome)?), None);
        Ok(())
    }

    /// Makes a fixture of a result that has no score, as if it had not been [assumed](Self::assume).
    /// Returns the outcome that it had, or `None` if it is no such result.
    #[doc(hidden)]
    pub fn reopen(&mut self, id: MatchId) -> Option<Outcome> {
        let game = self.matches.get(id.0).filter(|game| game.score.is_none())?;
        let outcome = game.outcome?;
        self.set_result(id, None, None);
        Some(outcome)
    }

    /// A copy of this league in which a fixture is [assumed](Self::assume) to end in `outcome`.
    ///
    /// # Errors
    /// As [`assume`](Self::assume).
    pub fn after(&self, id: MatchId, outcome: Outcome) -> Result<Self, LeagueError> {
        let mut league = self.clone();
        league.assume(id, outcome)?;
        Ok(league)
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
    ) -> Result<MatchId, LeagueError> {
        self.add_match(home.index_in(self)?, away.index_in(self)?, None)
    }

    /// Sets what a team had done before the league's matches. Any adjustment comes on top.
    ///
    /// # Errors
    /// If the team is unknown, or a number is beyond the league's limits.
    pub fn set_record(&mut self, team: impl TeamKey, record: Record) -> Result<(), LeagueError> {
        let index = team.index_in(self)?;
        let entry = &mut self.records[index];
        let most_goals = u64::from(Self::MAX_GOALS).pow(2);
        let goals = record.goals.unwrap_or_default();
        if record.points.unsigned_abs() > Self::MAX_ADJUSTMENT.unsigned_abs()
            || record.goal_difference.map(i64::unsigned_abs) > Some(most_goals)
            || goals.scored().max(goals.conceded()) > most_goals
            || record.played > Some(Self::MAX_MATCHES)
        {
            return Err(LeagueError::RecordTooLarge(entry.name.clone()));
        }
        entry.start = record;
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

    fn with_enough_teams(self) -> Result<Self, LeagueError> {
        if self.records.len() < 2 {
            Err(LeagueError::TeamCount)
        } else {
            Ok(self)
        }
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
        self.records.push(TeamData {
            name,
            ..TeamData::default()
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
    ) -> Result<MatchId, LeagueError> {
        self.check_opponents(home, away)?;
        if self.matches.len() == Self::MAX_MATCHES {
            return Err(LeagueError::TooManyMatches);
        }
        let game = Match::new(home, away, score);
        self.count(game);
        self.matches.push(game);
        Ok(MatchId(self.matches.len() - 1))
    }

    /// The first fixture of these teams, which is added if they have none.
    fn fixture_for(&mut self, home: usize, away: usize) -> Result<MatchId, LeagueError> {
        let may_be_listed = self.records[home].remaining > 0 && self.records[away].remaining > 0;
        let is_theirs = |&id: &MatchId| (self[id].home(), self[id].away()) == (home, away);
        match may_be_listed.then(|| self.fixture_ids().find(is_theirs)) {
            Some(Some(id)) => Ok(id),
            _ => self.add_match(home, away, None),
        }
    }

    fn outcome_of(&self, score: Score) -> Result<Outcome, LeagueError> {
        if score.home.max(score.away) > Self::MAX_GOALS {
            return Err(LeagueError::TooManyGoals);
        }
        Ok(self.scoring.outcome_of(score)?)
    }

    pub(crate) fn check_fixture(&self, id: MatchId) -> Result<(), LeagueError> {
        let game = self.matches.get(id.0).filter(|game| game.outcome.is_none());
        game.map(drop).ok_or(LeagueError::NotAFixture(id.0))
    }

    #[inline]
    fn check_opponents(&self, home: usize, away: usize) -> Result<(), LeagueError> {
        if home == away {
            return Err(LeagueError::PlaysItself(self.records[home].name.clone()));
        }
        Ok(())
    }
}
