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
    /// Each team's results, and its fixtures, against those that have as many points.
    level: OnceCell<[Vec<Vec<&'a Match>>; 2]>,
}

impl<'a> Today<'a> {
    pub fn new(league: &'a League) -> Self {
        Self {
            league,
            all: OnceCell::new(),
            level: OnceCell::new(),
        }
    }

    fn by_team(&self, matches: impl IntoIterator<Item = &'a Match>) -> Vec<Vec<&'a Match>> {
        let mut lists = vec![Vec::new(); self.league.teams().len()];
        for game in matches {
            lists[game.home()].push(game);
            lists[game.away()].push(game);
        }
        lists
    }

    fn matches_of(&self, team: usize) -> &[&'a Match] {
        &self.all.get_or_init(|| self.by_team(self.league.matches()))[team]
    }

    fn level_matches(&self) -> &[Vec<Vec<&'a Match>>; 2] {
        self.level.get_or_init(|| {
            let points = Vec::from_iter(self.league.teams().map(Team::points));
            let matches = self.league.matches().iter();
            let level = matches.filter(|game| points[game.home()] == points[game.away()]);
            let (results, fixtures): (Vec<_>, _) = level.partition(|game| game.outcome().is_some());
            [results, fixtures].map(|matches| self.by_team(matches))
        })
    }
}

impl Totals for Today<'_> {
    fn total(&self, index: usize, measure: Measure, mini_league: Option<&[usize]>) -> Option<i64> {
        let team = Team::new(self.league, index);
        let (start, carried) = (team.entry().start, team.entry().carried);
        let matches = match (measure, mini_league) {
            (Measure::Rounding, _) => return Some(carried.rounding),
            (Measure::BeforeSplit, _) => return Some(-(carried.place as i64)),
            (Measure::Points, None) => return Some(team.points()),
            (Measure::GoalDifference, None) => return team.goal_difference(),
            (Measure::Goals, None) => return team.goals().map(|goals| goals.scored() as i64),
            (Measure::Wins, None) => return start.results.map(|_| team.won() as i64),
            _ if start.has_matches() => return None,
            (_, None) => self.matches_of(index),
            (_, Some(_)) => &self.level_matches()[0][index],
        };
        if let Some(theirs) = measure.of_opponents() {
            let opponents = matches.iter().map(|game| opponent(index, game));
            return opponents.map(|other| self.total(other, theirs, None)).sum();
        }
        let counts = |game: &&&Match| mini_league.is_none_or(|teams| meets(index, game, teams));
        let matches = matches.iter().filter(counts);
        (matches.filter_map(|game| Some(value(team, measure, game, game.outcome()?)))).sum()
    }

    fn is_known(&self, measure: Measure) -> bool {
        (0..self.league.teams().len()).all(|team| self.total(team, measure, None).is_some())
    }

    fn is_complete(&self, mini_league: &[usize]) -> bool {
        let [_, fixtures] = self.level_matches();
        let waits =
            |&team: &usize| (fixtures[team].iter()).any(|game| meets(team, game, mini_league));
        !mini_league.iter().any(waits)
    }

    fn is_over(&self) -> bool {
        self.league.teams().all(|team| team.remaining() == 0)
    }
}

pub(super) fn opponent(team: usize, game: &Match) -> usize {
    game.home() + game.away() - team
}

fn meets(team: usize, game: &Match, members: &[usize]) -> bool {
    members.binary_search(&opponent(team, game)).is_ok()
}

/// A team's total over all its matches so far. `None` if it is unknown.
pub(crate) fn total(team: Team, measure: Measure, mini_league: Option<&[usize]>) -> Option<i64> {
    Today::new(team.league()).total(team.index(), measure, mini_league)
}

/// What one of its results adds to a team's total. `None` if that needs a score which it lacks.
#[inline(always)]
pub(super) fn value(team: Team, measure: Measure, game: &Match, outcome: Outcome) -> Option<i64> {
    let is_away = game.away() == team.index();
    let mut goals = game
        .score()
        .map(|score| (score.home().into(), score.away().into()));
    let as_if_at_home = outcome.seen_by(!is_away);
    if is_away {
        goals = goals.map(|(home, away)| (away, home));
    }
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
