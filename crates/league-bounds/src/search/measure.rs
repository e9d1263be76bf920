//! The criteria as sums over matches: numbers for the known scores, and linear terms for the rest.

use crate::engine::TeamSet;
use crate::model::{League, Outcome, Score, Scoring, Team, Winner};
use crate::ranking::{Measure, total};

/// The measures that matches add to. They come first in [`Measure`].
const FROM_MATCHES: [Measure; 6] = [
    Measure::Points,
    Measure::GoalDifference,
    Measure::Goals,
    Measure::AwayGoals,
    Measure::Wins,
    Measure::AwayWins,
];

/// What a match adds to one side's measure: a constant, then an amount for each of the
/// [parts](Score::parts) of its score.
pub type Terms = [i64; 3];

/// `result` is seen as if the side were at home.
pub fn terms(scoring: &Scoring, measure: Measure, result: Outcome, is_away: bool) -> Terms {
    let (won, lost) = (
        i64::from(result.winner() == Winner::Home),
        i64::from(result.winner() == Winner::Away),
    );
    match measure {
        Measure::AwayGoals | Measure::AwayWins if !is_away => [0; 3],
        Measure::Points => [scoring.for_home(result), 0, 0],
        Measure::Wins | Measure::AwayWins => [won, 0, 0],
        Measure::GoalDifference => [won - lost, 0, won - lost],
        Measure::Goals | Measure::AwayGoals => [won, 1, won],
        // No one match of the team's own adds to these.
        Measure::Rounding
        | Measure::BeforeSplit
        | Measure::OpponentsPoints
        | Measure::OpponentsGoalDifference
        | Measure::OpponentsGoals => [0; 3],
    }
}

pub fn value([constant, per_shared, per_margin]: Terms, score: Score) -> i64 {
    let [shared, margin] = score.parts().map(u64::cast_signed);
    constant + per_shared * shared + per_margin * margin
}

/// Each team's measures against each other team, from the matches that have a score.
pub struct KnownTotals {
    teams: usize,
    totals: Vec<[i64; FROM_MATCHES.len()]>,
}

impl KnownTotals {
    pub fn new(league: &League) -> Self {
        let teams = league.teams().len();
        let mut totals = vec![[0; FROM_MATCHES.len()]; teams * teams];
        for game in league.matches() {
            let Some((score, outcome)) = game.score().zip(game.outcome()) else {
                continue;
            };
            let (home, away) = (game.home(), game.away());
            for (pair, result, is_away) in [
                (home * teams + away, outcome, false),
                (away * teams + home, outcome.reversed(), true),
            ] {
                for (total, measure) in totals[pair].iter_mut().zip(FROM_MATCHES) {
                    *total += value(terms(&league.scoring, measure, result, is_away), score);
                }
            }
        }
        Self { teams, totals }
    }

    pub fn against(&self, measure: Measure, team: usize, opponent: usize) -> i64 {
        let totals = &self.totals[team * self.teams + opponent];
        totals.get(measure as usize).copied().unwrap_or_default()
    }

    pub fn against_all(&self, measure: Measure, team: usize, opponents: TeamSet) -> i64 {
        let opponents = opponents.iter().take_while(|&other| other < self.teams);
        opponents
            .map(|other| self.against(measure, team, other))
            .sum()
    }
}

/// The part of a measure that comes from no listed match, if it is known.
pub fn starting_value(team: Team, measure: Measure, is_head_to_head: bool) -> Option<i64> {
    let (start, carried) = (team.entry().start, team.entry().carried);
    match measure {
        Measure::Rounding => Some(carried.rounding),
        Measure::BeforeSplit => Some(-(carried.place as i64)),
        Measure::GoalDifference if !is_head_to_head => start.goal_difference,
        Measure::Goals if !is_head_to_head => start.goals.map(|goals| goals.scored() as i64),
        Measure::Wins if !is_head_to_head => start.results.map(|[won, ..]| won as i64),
        // The search only meets these once every match has a score.
        Measure::OpponentsPoints | Measure::OpponentsGoalDifference | Measure::OpponentsGoals => {
            total(team, measure, None)
        }
        Measure::Points
        | Measure::GoalDifference
        | Measure::Goals
        | Measure::AwayGoals
        | Measure::Wins
        | Measure::AwayWins => (!start.has_matches()).then_some(0),
    }
}
