//! The season replayed by date.

use std::iter;

use itertools::Itertools;
use jiff::civil::Date;
use league_bounds::Bounds;

use super::{Analysis, Basis, in_table_order};
use crate::{SeasonError, SeasonErrorKind, Verdict, Zone};

/// The most dates in a history: far more than a season has days.
const MAX_DATES: usize = 1000;

/// The answer of [`Analysis::history`].
#[derive(Clone, Debug)]
pub struct History {
    basis: Basis,
    runs: Vec<Run>,
}

/// One team's season.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The team's name.
    pub name: String,
    /// The start of the season, then the end of each day on which any team played.
    pub steps: Vec<Step>,
    /// When each of [`Basis::zones`] was settled, unless it is still open.
    pub settlements: Vec<Option<Settlement>>,
}

/// A team at the end of one day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub bounds: Bounds,
}

/// The day on which a team clinched a zone, or fell out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settlement {
    /// What was settled. It is never [`Verdict::Open`].
    pub verdict: Verdict,
    /// The first day for which it is proved, or `None` if it held before the first match.
    pub date: Option<Date>,
    /// False if it may have held earlier, when a bound was not exact.
    pub is_exact: bool,
}

impl History {
    /// What it rests on.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// The teams, in the order of the latest table.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The day of each step.
    pub(crate) fn dates(&self) -> impl Iterator<Item = Option<Date>> {
        let steps = self.runs.iter().take(1).flat_map(|run| &run.steps);
        steps.map(|step| step.date)
    }
}

impl Analysis<'_> {
    /// Each team's range after every date, and the date on which each zone was settled.
    /// Deductions and assumed results count from the start.
    ///
    /// # Errors
    /// A played match has no date, or the day and the month can't be told apart.
    pub fn history(&self) -> Result<History, SeasonError> {
        self.season.require_dates()?;
        let days = self.season.days();
        if days.len() > MAX_DATES {
            return Err(SeasonErrorKind::TooManyDates(MAX_DATES).into());
        }
        let mut steps = vec![Vec::new(); self.league.teams().len()];
        for date in iter::once(None).chain(days.into_iter().map(Some)) {
            let league = self.season.league_on(date);
            for (team, bounds) in league.teams().zip(self.solver.all_bounds(&league)) {
                steps[team.index()].push(Step {
                    date,
                    place: *team.place(self.ties).start(),
                    played: team.played(),
                    points: team.points(),
                    bounds,
                });
            }
        }
        let runs = in_table_order(&self.league).map(|team| {
            let steps = std::mem::take(&mut steps[team.index()]);
            Run {
                name: team.name().to_owned(),
                settlements: self
                    .season
                    .zones
                    .iter()
                    .map(|it| settlement(it, &steps))
                    .collect(),
                steps,
            }
        });
        Ok(History {
            basis: self.basis(),
            runs: runs.collect(),
        })
    }
}

fn settlement(zone: &Zone, steps: &[Step]) -> Option<Settlement> {
    let (at, step) = steps
        .iter()
        .find_position(|it| zone.verdict(it.bounds) != Verdict::Open)?;
    // The day before, even the narrowest range that its intervals allow left the zone open.
    let was_open = |before: &Step| {
        let (best, worst) = (before.bounds.best().high(), before.bounds.worst().low());
        best <= worst && zone.verdict_between(best, worst) == Verdict::Open
    };
    Some(Settlement {
        verdict: zone.verdict(step.bounds),
        date: step.date,
        is_exact: steps[..at].last().is_none_or(was_open),
    })
}
