//! What has to happen for a team to reach its best or worst place.

use jiff::civil::Date;
use league_bounds::{Answer, Extreme, League, Outcome, Score};

use super::{Analysis, Basis, in_table_order};
use crate::SeasonError;

/// The answer of [`Analysis::scenario`].
#[derive(Clone, Debug)]
pub struct ScenarioReport {
    basis: Basis,
    team: usize,
    extreme: Extreme,
    bound: Answer<usize>,
    place: usize,
    picks: Vec<Pick>,
    finish: Vec<Finish>,
}

/// The result that a scenario gives one match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pick {
    /// The home team's index in [`Basis::league`].
    pub home: usize,
    /// The away team's index.
    pub away: usize,
    /// The day of the match, if that is known.
    pub date: Option<Date>,
    /// How it ends.
    pub outcome: Outcome,
    /// Its score, where a tie on goal difference needs one.
    pub score: Option<Score>,
    /// False if the result may change with no harm, together with every other such result.
    pub matters: bool,
}

/// One row of the final table that a scenario gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finish {
    /// The team's name.
    pub name: String,
    /// Its place. Teams that nothing parts share one.
    pub place: usize,
    /// Matches played.
    pub played: usize,
    /// Its points.
    pub points: i64,
    /// Its goal difference, if all its scores are known.
    pub goal_difference: Option<i64>,
}

impl ScenarioReport {
    /// What it rests on.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// The team's index in [`Basis::league`].
    pub fn team(&self) -> usize {
        self.team
    }

    /// Which end of its range was asked for.
    pub fn extreme(&self) -> Extreme {
        self.extreme
    }

    /// The team's best or worst place.
    pub fn bound(&self) -> Answer<usize> {
        self.bound
    }

    /// The place that these results give it: the [bound](Self::bound), if that is exact.
    pub fn place(&self) -> usize {
        self.place
    }

    /// A result for every unplayed match: the team's own first, then the others, each by date.
    pub fn picks(&self) -> &[Pick] {
        &self.picks
    }

    /// The final table, from the top down.
    pub fn finish(&self) -> &[Finish] {
        &self.finish
    }
}

impl Pick {
    pub(crate) fn involves(&self, team: usize) -> bool {
        self.home == team || self.away == team
    }
}

impl Analysis<'_> {
    /// Results that put `team`, a name or a part of one, as high or as low as it can finish.
    ///
    /// # Errors
    /// The name fits no team, or several.
    pub fn scenario(&self, team: &str, extreme: Extreme) -> Result<ScenarioReport, SeasonError> {
        let team = self.season.team(team)?;
        let (bound, scenario) = self.solver.scenario(self.league.team(team)?, extreme);
        let picks = scenario.picks().zip(self.season.fixtures());
        let picks = picks.map(|(pick, fixture)| Pick {
            home: fixture.home,
            away: fixture.away,
            date: fixture.date,
            outcome: pick.outcome(),
            score: pick.score(),
            matters: pick.matters(),
        });
        let mut picks: Vec<Pick> = picks.collect();
        picks.sort_by_key(|pick| (!pick.involves(team), pick.date.unwrap_or(Date::MAX)));
        let finished = self.league.replay(&scenario)?;
        Ok(ScenarioReport {
            basis: self.basis(),
            team,
            extreme,
            bound,
            place: scenario.place(),
            picks,
            finish: self.final_table(&finished, team, scenario.place())?,
        })
    }

    /// The table of `finished`, where an open tie has put `team` in `place`.
    fn final_table(
        &self,
        finished: &League,
        team: usize,
        place: usize,
    ) -> Result<Vec<Finish>, SeasonError> {
        let own = finished.team(team)?;
        let tied_places = own.place(self.ties);
        let wins_tie = tied_places.start() != tied_places.end() && place == *tied_places.start();
        let rows = in_table_order(finished).map(|row| {
            let today = *row.place(self.ties).start();
            let is_passed = wins_tie && row.points() == own.points() && today == place;
            Finish {
                name: row.name().to_owned(),
                place: if row.index() == team {
                    place
                } else {
                    today + usize::from(is_passed)
                },
                played: row.played(),
                points: row.points(),
                goal_difference: row.goals().map(|goals| goals.difference()),
            }
        });
        let mut rows: Vec<Finish> = rows.collect();
        rows.sort_by_key(|row| row.place);
        Ok(rows)
    }
}
