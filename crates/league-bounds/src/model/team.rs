//! A team's standing today.

use std::fmt;

use contest_text::closest;

use super::record::TeamData;
use super::{Goals, Group, League, LeagueError, Outcome, Winner};
use crate::engine::TeamSet;

/// One team of a [`League`]. It borrows the league, so a question about it needs nothing else.
#[derive(Clone, Copy)]
pub struct Team<'a> {
    league: &'a League,
    index: usize,
}

impl<'a> Team<'a> {
    pub(crate) fn new(league: &'a League, index: usize) -> Self {
        Self { league, index }
    }

    pub(crate) fn entry(self) -> &'a TeamData {
        &self.league.records[self.index]
    }

    /// The league that it plays in.
    pub fn league(self) -> &'a League {
        self.league
    }

    /// Its position in [`League::teams`], from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        &self.entry().name
    }

    /// Matches played.
    pub fn played(self) -> usize {
        let entry = self.entry();
        let listed: usize = entry.results.iter().sum();
        entry.start.played.unwrap_or_default() + listed + entry.double_forfeits
    }

    /// Matches won.
    pub fn won(self) -> usize {
        self.results(Winner::Home)
    }

    /// Matches drawn.
    pub fn drawn(self) -> usize {
        self.results(Winner::Neither)
    }

    /// Matches lost.
    pub fn lost(self) -> usize {
        self.results(Winner::Away) + self.entry().double_forfeits
    }

    fn results(self, as_if_at_home: Winner) -> usize {
        let (entry, at) = (self.entry(), as_if_at_home as usize);
        entry.start.results.unwrap_or_default()[at] + entry.results[at]
    }

    /// How many of its listed wins were [close](Outcome::close), and how many of its listed losses.
    pub fn close_results(self) -> [usize; 2] {
        let close = || self.outcomes().filter(|outcome| outcome.is_close());
        [Winner::Home, Winner::Away].map(|side| close().filter(|it| it.winner() == side).count())
    }

    /// The points that its listed results gave beyond those of a plain win, draw or loss.
    pub fn bonus_points(self) -> i64 {
        let scoring = &self.league.scoring;
        let plain = |outcome: Outcome| Outcome::at(outcome.winner() as usize);
        self.outcomes()
            .map(|outcome| (scoring.for_home(outcome) - scoring.for_home(plain(outcome))).max(0))
            .sum()
    }

    /// Its listed results, as if it had been at home.
    fn outcomes(self) -> impl Iterator<Item = Outcome> {
        let own = (self.league.matches.iter()).filter(move |game| game.involves(self.index));
        own.filter_map(move |game| Some(game.outcome?.seen_by(game.home() == self.index)))
    }

    /// Matches still to play.
    pub fn remaining(self) -> usize {
        self.entry().remaining
    }

    /// The points of the [`Record`](super::Record) that it starts with, and its matches if known.
    pub fn start(self) -> (i64, Option<usize>) {
        (self.entry().start.points, self.entry().start.played)
    }

    /// Today's points, any [adjustment](League::adjust) included. After a split they are as carried.
    pub fn points(self) -> i64 {
        let entry = self.entry();
        entry.start.points + entry.adjustment + entry.earned - entry.carried.points_lost
    }

    /// Its goals, or `None` if the score of one of its results is unknown.
    pub fn goals(self) -> Option<Goals> {
        let (goals, unscored) = self.known_goals()?;
        (unscored == 0).then_some(goals)
    }

    /// Its goals in the results that have a score, and how many results have none. `None` if it
    /// starts from a record without goals.
    pub fn known_goals(self) -> Option<(Goals, usize)> {
        let (entry, listed) = (self.entry(), self.entry().goals);
        let known = entry.start.goals?.plus(listed.scored(), listed.conceded());
        Some((known, entry.unscored.iter().sum()))
    }

    /// Its goal difference, or `None` if the margin of one of its results is unknown.
    pub fn goal_difference(self) -> Option<i64> {
        let entry = self.entry();
        let [wins, _, losses] = entry.unscored;
        let start = entry.start.goal_difference.filter(|_| wins + losses == 0)?;
        Some(start + entry.goals.difference())
    }

    /// The group that it is in, if any.
    pub fn group(self) -> Option<&'a Group> {
        self.league.groups().get(self.entry().group?)
    }

    /// The conference that it is in, if any.
    pub fn conference(self) -> Option<&'a Group> {
        self.league.conferences().get(self.entry().conference?)
    }

    fn those_alike<K: Eq>(self, key: impl Fn(&TeamData) -> K) -> TeamSet {
        let own = key(self.entry());
        TeamSet::positions(&self.league.records, |other| key(other) == own)
    }

    /// The teams of its table, itself included.
    pub(crate) fn table(self) -> TeamSet {
        self.those_alike(|entry| entry.group)
    }

    pub(crate) fn division_teams(self) -> TeamSet {
        self.those_alike(|entry| (entry.group, entry.division))
    }

    pub(crate) fn conference_teams(self) -> TeamSet {
        self.those_alike(|entry| entry.conference)
    }

    /// The other teams of its table.
    pub(crate) fn rivals(self) -> impl Iterator<Item = Self> + Clone {
        let group = self.entry().group;
        let teams = self.league.teams();
        teams.filter(move |team| team.index != self.index && team.entry().group == group)
    }

    /// The highest place in its table.
    pub(crate) fn first_place(self) -> usize {
        self.group().map_or(1, |group| *group.places().start())
    }
}

impl fmt::Debug for Team<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Team").field(&self.name()).finish()
    }
}

impl League {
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
}

/// A way to name a team: its exact name (`&str` or `String`), its index (`usize`), or a [`Team`].
///
/// A `Team` of another league stands for the team with its name.
pub trait TeamKey {
    /// The team's position in [`League::teams`].
    ///
    /// # Errors
    /// If `league` has no such team.
    fn index_in(self, league: &League) -> Result<usize, LeagueError>;
}

impl TeamKey for usize {
    fn index_in(self, league: &League) -> Result<usize, LeagueError> {
        let is_team = self < league.teams().len();
        is_team
            .then_some(self)
            .ok_or(LeagueError::UnknownIndex(self))
    }
}

impl<T: AsRef<str> + ?Sized> TeamKey for &T {
    fn index_in(self, league: &League) -> Result<usize, LeagueError> {
        let name = self.as_ref();
        league
            .index_of(name)
            .ok_or_else(|| LeagueError::UnknownTeam {
                name: name.to_owned(),
                suggestion: closest(name, league.teams().map(Team::name)).map(str::to_owned),
            })
    }
}

impl TeamKey for String {
    fn index_in(self, league: &League) -> Result<usize, LeagueError> {
        self.as_str().index_in(league)
    }
}

impl TeamKey for Team<'_> {
    fn index_in(self, league: &League) -> Result<usize, LeagueError> {
        self.name().index_in(league)
    }
}
