//! The season replayed by date.

use std::iter::zip;

use itertools::{Itertools, chain};
use jiff::civil::Date;
use league_bounds::{Answer, Bounds, Doubt};
use serde::Serialize;

use super::analysis::Analysis;
use super::basis::Basis;
use super::fields;
use super::verdict::{ByZone, Doubts, Statuses, Verdict, share};
use crate::error::{SeasonError, SeasonErrorKind};

/// The most dates in a history: far more than a season has days.
const MAX_DATES: usize = 1000;

/// The answer of [`Analysis::history`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct History {
    /// What it rests on.
    #[serde(flatten)]
    pub basis: Basis,
    /// The teams, in the order of the latest table.
    #[serde(rename = "teams")]
    pub runs: Vec<Run>,
}

/// One team's season.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Run {
    /// The team's name.
    pub name: String,
    /// Its group today, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// When each zone was settled, unless it is still open.
    pub settled: ByZone<Option<Settlement>>,
    /// The start of the season, then the end of each day on which any team played.
    #[serde(rename = "ranges")]
    pub steps: Vec<Step>,
    /// For each step, what is proved about each zone.
    #[serde(skip)]
    pub verdicts: Vec<ByZone<Verdict>>,
}

/// A team at the end of one day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The day, or `None` before the first match.
    pub date: Option<Date>,
    /// Its place that day.
    pub place: usize,
    /// Matches played.
    pub played: usize,
    /// Its points.
    pub points: i64,
    /// The best and worst final place still open to it.
    #[serde(flatten, serialize_with = "fields::bounds")]
    pub bounds: Bounds,
}

/// The day on which a team clinched a zone, or fell out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Settlement {
    /// What was settled.
    pub verdict: Verdict,
    /// The first day from which it is proved, or `None` if it held before the first match.
    pub date: Option<Date>,
    /// False if it may have held earlier, when a bound was not exact.
    #[serde(rename = "exact")]
    pub is_exact: bool,
}

impl History {
    /// The day of each step.
    pub(crate) fn dates(&self) -> impl Iterator<Item = Option<Date>> {
        let steps = self.runs.iter().take(1).flat_map(|run| &run.steps);
        steps.map(|step| step.date)
    }
}

impl Doubts for History {
    fn doubts(&self) -> Vec<Doubt> {
        let steps = self
            .runs
            .iter()
            .flat_map(|run| zip(&run.steps, &run.verdicts));
        Vec::from_iter(steps.flat_map(|(step, verdicts)| verdicts.doubts(step.bounds)))
    }
}

impl Analysis<'_> {
    /// Each team's range after every date, and the date on which each zone was settled.
    /// Assumed results, and deductions with no date, count from the start.
    ///
    /// # Errors
    /// A played match has no date, or the day and the month can't be told apart.
    pub fn history(&self) -> Result<History, SeasonError> {
        self.season.require_dates()?;
        let dates = self.season.days();
        if dates.len() > MAX_DATES {
            return Err(SeasonErrorKind::TooManyDates(MAX_DATES).into());
        }
        let dates = chain([None], dates.into_iter().map(Some)).collect_vec();
        let basis = self.basis();
        let mut all_steps = self.steps(&basis, &dates);
        let statuses = self.search(&dates, &mut all_steps);
        let runs = basis.order().into_iter().map(|team| {
            let mut steps = std::mem::take(&mut all_steps[team]);
            self.narrow(&mut steps);
            let verdicts = zip(&steps, &statuses)
                .map(|(step, statuses)| basis.verdicts(team, step.bounds, statuses))
                .collect_vec();
            Run {
                name: basis.name(team).to_owned(),
                group: basis.group(team).map(str::to_owned),
                settled: basis.by_zone(|zone| settlement(&steps, &verdicts, zone)),
                steps,
                verdicts,
            }
        });
        let runs = runs.collect();
        Ok(History { basis, runs })
    }

    /// The same for one team.
    ///
    /// # Errors
    /// As for [`history`](Self::history), or the name fits no team or several.
    pub fn team_history(&self, team: &str) -> Result<History, SeasonError> {
        let name = self.season.name(self.season.team(team)?);
        let mut history = self.history()?;
        history.runs.retain(|run| run.name == name);
        Ok(history)
    }

    /// Each team's figures on all the `dates`, with the bounds that hold with no search at all.
    fn steps(&self, basis: &Basis, dates: &[Option<Date>]) -> Vec<Vec<Step>> {
        let any_place = (0..basis.teams()).map(|team| match basis.places_in(basis.group(team)) {
            1 => Answer::Exact(1),
            high => Answer::Between {
                low: 1,
                high,
                doubt: Doubt::Stopped,
            },
        });
        let unsearched = any_place.map(|end| Bounds::new(end, end)).collect_vec();
        let mut steps = vec![Vec::with_capacity(dates.len()); basis.teams()];
        self.season.replay(dates, |date, league| {
            for row in league.standings(&basis.tie_rule) {
                let team = row.team();
                steps[team.index()].push(Step {
                    date,
                    place: *row.places().start(),
                    played: team.played(),
                    points: team.points(),
                    bounds: unsearched[team.index()],
                });
            }
        });
        steps
    }

    /// Gives each team's `steps` their bounds, from today back and for as long as there is time.
    fn search(&self, dates: &[Option<Date>], steps: &mut [Vec<Step>]) -> Vec<Statuses> {
        let latest_first = dates.iter().rev().collect_vec();
        let answers = self.solver.easy_first(&latest_first, |solver, &&date| {
            if solver.is_stopped() && Some(&date) != dates.last() {
                return Default::default();
            }
            let league = self.season.league_on(date);
            (self.statuses(solver, &league), solver.all_bounds(&league))
        });
        let mut days = Vec::new();
        for (statuses, all_bounds) in answers.into_iter().rev() {
            for (own, bounds) in zip(&mut *steps, all_bounds) {
                own[days.len()].bounds = bounds;
            }
            days.push(statuses);
        }
        days
    }

    /// Narrows each interval by what the other days prove, except across a deduction.
    fn narrow(&self, steps: &mut [Step]) {
        let is_deducted_on = |date| {
            self.season
                .deductions()
                .any(|(_, deduction)| deduction.date == date)
        };
        for at in (1..steps.len()).chain((1..steps.len()).rev()) {
            if let [before, after] = &mut steps[at - 1..=at]
                && !is_deducted_on(after.date)
            {
                share(&mut before.bounds, &mut after.bounds);
            }
        }
    }
}

/// A deduction can reopen a zone, so it counts from the last time that it was settled.
fn settlement(steps: &[Step], verdicts: &[ByZone<Verdict>], zone: usize) -> Option<Settlement> {
    let verdict = Some(verdicts.last()?[zone]).filter(|verdict| verdict.is_settled())?;
    let eve = verdicts.iter().rposition(|day| day[zone] != verdict);
    Some(Settlement {
        verdict,
        date: eve.and_then(|eve| steps[eve + 1].date),
        is_exact: eve.is_none_or(|eve| !matches!(verdicts[eve][zone], Verdict::Unknown(_))),
    })
}
