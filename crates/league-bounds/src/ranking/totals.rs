//! The figures that the criteria compare.

use std::cell::OnceCell;

use super::tie_break::Measure;
use crate::model::{League, Match, Outcome, Team, Winner};

/// The figures of a table. Teams are given by their index, and a mini-league by its members in
/// order, all of them level on points.
pub(crate) trait Totals {
    /// A team's total over all its matches, or those within a mini-league. `None` if it is unknown.
    fn total(&self, team: usize, measure: Measure, mini_league: Option<&[usize]>) -> Option<i64>;

    /// Whether every team's total over all its matches is known.
    fn is_known(&self, measure: Measure) -> bool;

    /// Whether the members have no match left against each other.
    fn is_complete(&self, mini_league: &[usize]) -> bool;

    /// Whether no match is left.
    fn is_over(&self) -> bool;

    /// Whether `measure` counts yet. Opponents' records do only once they are final.
    fn counts(&self, measure: Measure) -> bool {
        measure.of_opponents().is_none() || self.is_over()
    }
}

/// The totals of a league as it stands. Each list costs one pass over the matches, if it is used.
pub(crate) struct Today<'a> {
    league: &'a League,
    /// Each team's matches.
    all: OnceCell<Vec<Vec<&'a Match>>>,
    /// Each team's matches against those that have as many points.
    level: OnceCell<Vec<Vec<&'a Match>>>,
}

impl<'a> Today<'a> {
    pub fn new(league: &'a League) -> Self {
        Self {
            league,
            all: OnceCell::new(),
            level: OnceCell::new(),
        }
    }

    fn by_team(&self, keep: impl Fn(&Match) -> bool) -> Vec<Vec<&'a Match>> {
        let mut lists = vec![Vec::new(); self.league.teams().len()];
        for game in self.league.matches().iter().filter(|game| keep(game)) {
            lists[game.home()].push(game);
            lists[game.away()].push(game);
        }
        lists
    }

    fn matches_of(&self, team: usize) -> impl Iterator<Item = &Match> {
        let lists = self.all.get_or_init(|| self.by_team(|_| true));
        lists[team].iter().copied()
    }

    fn matches_within(&self, team: usize, members: &[usize]) -> impl Iterator<Item = &Match> {
        let lists = self.level.get_or_init(|| {
            let points = Vec::from_iter(self.league.teams().map(Team::points));
            self.by_team(|game| points[game.home()] == points[game.away()])
        });
        let is_within = move |game: &&Match| members.binary_search(&game.opponent(team)).is_ok();
        lists[team].iter().copied().filter(is_within)
    }
}

impl Totals for Today<'_> {
    fn total(&self, index: usize, measure: Measure, mini_league: Option<&[usize]>) -> Option<i64> {
        let team = Team::new(self.league, index);
        let (start, carried) = (team.entry().start, team.entry().carried);
        match (measure, mini_league, measure.of_opponents()) {
            (Measure::Rounding, ..) => Some(carried.rounding),
            (Measure::BeforeSplit, ..) => Some(-(carried.place as i64)),
            (Measure::Points, None, _) => Some(team.points()),
            (Measure::GoalDifference, None, _) => team.goal_difference(),
            (Measure::Goals, None, _) => team.goals().map(|goals| goals.scored() as i64),
            (Measure::Wins, None, _) => start.results.map(|_| team.won() as i64),
            _ if start.has_matches() => None,
            (_, Some(members), _) => sum(team, measure, self.matches_within(index, members)),
            (_, None, None) => sum(team, measure, self.matches_of(index)),
            (_, None, Some(theirs)) => (self.matches_of(index))
                .map(|game| self.total(game.opponent(index), theirs, None))
                .sum(),
        }
    }

    fn is_known(&self, measure: Measure) -> bool {
        (0..self.league.teams().len()).all(|team| self.total(team, measure, None).is_some())
    }

    fn is_complete(&self, mini_league: &[usize]) -> bool {
        let within = |&team: &usize| self.matches_within(team, mini_league);
        (mini_league.iter().flat_map(within)).all(|game| game.outcome().is_some())
    }

    fn is_over(&self) -> bool {
        self.league.teams().all(|team| team.remaining() == 0)
    }
}

/// A team's total over all its matches so far. `None` if it is unknown.
pub(crate) fn total(team: Team, measure: Measure, mini_league: Option<&[usize]>) -> Option<i64> {
    Today::new(team.league()).total(team.index(), measure, mini_league)
}

/// What some of its matches add to a team's total. Those that are still to play add nothing.
#[inline]
pub(super) fn sum<'a>(
    team: Team,
    measure: Measure,
    games: impl Iterator<Item = &'a Match>,
) -> Option<i64> {
    let mut sum = 0;
    for game in games {
        if let Some(outcome) = game.outcome() {
            sum += value(team, measure, game, outcome)?;
        }
    }
    Some(sum)
}

/// What one of its results adds to a team's total. `None` if that needs a score which it lacks.
#[inline(always)]
pub(super) fn value(team: Team, measure: Measure, game: &Match, outcome: Outcome) -> Option<i64> {
    let is_away = game.away() == team.index();
    let as_if_at_home = outcome.seen_by(!is_away);
    let goals: Option<(i64, i64)> = game.score().map(|score| match is_away {
        true => (score.away.into(), score.home.into()),
        false => (score.home.into(), score.away.into()),
    });
    match measure {
        Measure::AwayGoals | Measure::AwayWins if !is_away => Some(0),
        Measure::GoalDifference if outcome.winner() == Winner::Neither => Some(0),
        Measure::Points => Some(team.league().scoring.for_home(as_if_at_home)),
        Measure::Wins | Measure::AwayWins => Some((as_if_at_home.winner() == Winner::Home).into()),
        Measure::GoalDifference => goals.map(|(scored, conceded)| scored - conceded),
        Measure::Goals | Measure::AwayGoals => goals.map(|(scored, _)| scored),
        // No one match of the team's own adds to these.
        Measure::Rounding
        | Measure::BeforeSplit
        | Measure::OpponentsPoints
        | Measure::OpponentsGoalDifference
        | Measure::OpponentsGoals => Some(0),
    }
}
