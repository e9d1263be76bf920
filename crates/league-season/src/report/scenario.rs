//! What has to happen for a team to reach its best or worst place.

use jiff::civil::Date;
use league_bounds::{Answer, Extreme, League, Outcome, Scenario, Score};

use super::{Analysis, Basis, group_of};
use crate::SeasonError;

pub(crate) const OUTCOMES: [Outcome; 3] = [Outcome::Home, Outcome::Draw, Outcome::Away];

/// The answer of [`Analysis::scenario`].
#[derive(Clone, Debug)]
pub struct ScenarioReport {
    basis: Basis,
    team: usize,
    extreme: Extreme,
    bound: Answer<usize>,
    place: usize,
    picks: Vec<Pick>,
    assumed_scores: Vec<Pick>,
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
    /// Its score, where a tie-break needs one.
    pub score: Option<Score>,
    /// False if the result may change with no harm, together with every other such result.
    pub matters: bool,
    /// Whether a home win, a draw and an away win will do.
    allowed: [bool; 3],
}

/// One row of the final table that a scenario gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finish {
    /// The team's name.
    pub name: String,
    /// Its group, if it has one.
    pub group: Option<String>,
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

    /// The scores that it gives to results that were assumed without one.
    pub fn assumed_scores(&self) -> &[Pick] {
        &self.assumed_scores
    }

    /// The final table, group by group and from the top down.
    pub fn finish(&self) -> &[Finish] {
        &self.finish
    }
}

impl Pick {
    /// The outcomes that will do. Any of them may stand for [`outcome`](Self::outcome), in all the
    /// matches at once.
    pub fn allowed(&self) -> impl Iterator<Item = Outcome> + use<> {
        let outcomes = OUTCOMES.into_iter().zip(self.allowed);
        outcomes.filter_map(|(outcome, is_allowed)| is_allowed.then_some(outcome))
    }

    pub(crate) fn involves(&self, team: usize) -> bool {
        self.home == team || self.away == team
    }
}

impl Analysis<'_> {
    /// Results that put `team`, a name or a part of one, as high or as low as it can finish.
    /// Before a split, that is in the table on the day of it.
    ///
    /// # Errors
    /// The name fits no team, or several.
    pub fn scenario(&self, team: &str, extreme: Extreme) -> Result<ScenarioReport, SeasonError> {
        let team = self.season.team(team)?;
        let basis = self.basis().until_split();
        let analysis = self.under(&basis);
        let (bound, scenario) = analysis.solver.scenario(basis.league.team(team)?, extreme);
        let finished = basis.league.replay(&scenario)?;
        Ok(ScenarioReport {
            assumed_scores: assumed_picks(&basis, &scenario),
            basis,
            team,
            extreme,
            bound,
            place: scenario.place(),
            picks: self.picks(&scenario, team),
            finish: analysis.final_table(&finished, team, scenario.place()),
        })
    }

    /// The results of `scenario`: those of `team` first, then the others, each by date.
    pub(super) fn picks(&self, scenario: &Scenario, team: usize) -> Vec<Pick> {
        let picks = scenario.picks().zip(self.season.fixtures());
        let picks = picks.map(|(pick, fixture)| Pick {
            home: fixture.home,
            away: fixture.away,
            date: fixture.date,
            outcome: pick.outcome(),
            score: pick.score(),
            matters: pick.matters(),
            allowed: OUTCOMES.map(|outcome| pick.allowed().contains(outcome)),
        });
        let mut picks: Vec<Pick> = picks.collect();
        picks.sort_by_key(|pick| (!pick.involves(team), pick.date.unwrap_or(Date::MAX)));
        picks
    }

    /// The table of `finished`, where an open tie has put `team` in `place`.
    fn final_table(&self, finished: &League, team: usize, place: usize) -> Vec<Finish> {
        let rows = finished.standings(&self.rule);
        let own = rows.iter().find(|row| row.team().index() == team);
        let won_tie =
            own.filter(|own| *own.places().start() == place && !self.rule.shares_places());
        let won_tie = won_tie.map(|own| (place, group_of(own.team())));
        let rows = rows.iter().map(|row| Finish {
            name: row.team().name().to_owned(),
            group: group_of(row.team()),
            place: match row.team().index() == team {
                true => place,
                false => {
                    row.places().start()
                        + usize::from(
                            won_tie == Some((*row.places().start(), group_of(row.team()))),
                        )
                }
            },
            played: row.team().played(),
            points: row.team().points(),
            goal_difference: row.team().goal_difference(),
        });
        let mut rows: Vec<Finish> = rows.collect();
        for group in rows.chunk_by_mut(|one, next| one.group == next.group) {
            group.sort_by_key(|row| row.place);
        }
        rows
    }
}

/// The scores that `scenario` gives to results that were assumed without one.
pub(super) fn assumed_picks(basis: &Basis, scenario: &Scenario) -> Vec<Pick> {
    let assumed_scores = scenario.assumed_scores().map(|(id, score)| Pick {
        home: basis.league[id].home(),
        away: basis.league[id].away(),
        date: None,
        outcome: score.outcome(),
        score: Some(score),
        matters: true,
        allowed: OUTCOMES.map(|outcome| outcome == score.outcome()),
    });
    assumed_scores.collect()
}
