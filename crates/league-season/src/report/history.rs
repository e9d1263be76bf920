//! The season replayed by date.

use std::iter;
use std::time::Duration;

use itertools::Itertools;
use jiff::civil::Date;
use league_bounds::{Answer, Bounds, Doubt};

use super::prospect::{Verdicts, share};
use super::time::Attempt;
use super::{Analysis, Basis, group_of};
use crate::{SeasonError, SeasonErrorKind, Verdict};

/// The most dates in a history: far more than a season has days.
const MAX_DATES: usize = 1000;
/// The most matches, over all their dates, in the leagues that are held in memory at once.
const BATCH_MATCHES: usize = 500_000;
/// The time kept back from the search to print each step, in the longest format.
const PRINTING_A_STEP: Duration = Duration::from_micros(3);

/// The answer of [`Analysis::history`].
#[derive(Clone, Debug)]
pub struct History {
    basis: Basis,
    runs: Vec<Run>,
    /// Why verdicts on zones that cross groups are not proved.
    pub(crate) zone_doubts: Vec<Doubt>,
}

/// One team's season.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The team's name.
    pub name: String,
    /// Its group today, if it has one.
    pub group: Option<String>,
    /// The start of the season, then the end of each day on which any team played.
    pub steps: Vec<Step>,
    /// When each of [`Basis::zones`] was settled, unless it is still open.
    pub settlements: Vec<Option<Settlement>>,
    /// For each step, what is proved about each zone.
    pub(crate) verdicts: Vec<Vec<Verdict>>,
    /// For each zone, whether it is proved that the team may yet finish on either side of an edge.
    pub(crate) is_open: Vec<bool>,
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
    /// The first day from which it is proved, or `None` if it held before the first match.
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

/// What is proved at the end of one day.
struct Day<'a> {
    /// Each team's, by index.
    bounds: Vec<Bounds>,
    verdicts: Verdicts<'a>,
}

impl Attempt for Day<'_> {
    fn is_cut_short(&self) -> bool {
        self.bounds.is_cut_short()
    }

    fn merge(&mut self, other: Self) {
        self.bounds.merge(other.bounds);
    }
}

impl<'a> Analysis<'a> {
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
        let dates = iter::once(None)
            .chain(dates.into_iter().map(Some))
            .collect_vec();
        let basis = self.basis();
        let blank = self.unsearched(&basis);
        let mut all_steps = self.steps(&dates, &blank);
        let days = self
            .leaving(PRINTING_A_STEP * (dates.len() * basis.teams()) as u32)
            .days(&dates, &blank);
        let runs = self.league.standings(&self.rule).into_iter().map(|row| {
            let team = row.team().index();
            let mut steps = std::mem::take(&mut all_steps[team]);
            iter::zip(&mut steps, &days).for_each(|(step, day)| step.bounds = day.bounds[team]);
            self.narrow(&mut steps);
            let verdicts =
                iter::zip(&days, &steps).map(|(day, step)| day.verdicts.of(team, step.bounds));
            let verdicts = verdicts.collect_vec();
            let is_open = |at: usize, zone| days[at].verdicts.is_open(team, steps[at].bounds, zone);
            let (today, zones) = (steps.len() - 1, 0..self.season.zones().len());
            // A deduction can reopen a zone, so it counts from the last time that it was settled.
            let settlements = zones.clone().map(|zone| {
                let verdict = Some(verdicts[today][zone]).filter(|&it| it != Verdict::Open)?;
                let eve = verdicts.iter().rposition(|it| it[zone] != verdict);
                Some(Settlement {
                    verdict,
                    date: eve.and_then(|eve| steps[eve + 1].date),
                    is_exact: eve.is_none_or(|eve| {
                        verdicts[eve][zone] != Verdict::Open || is_open(eve, zone)
                    }),
                })
            });
            Run {
                name: row.team().name().to_owned(),
                group: group_of(row.team()),
                settlements: settlements.collect(),
                is_open: zones.map(|zone| is_open(today, zone)).collect(),
                verdicts,
                steps,
            }
        });
        Ok(History {
            runs: runs.collect(),
            zone_doubts: days
                .iter()
                .flat_map(|day| day.verdicts.doubts())
                .unique()
                .collect(),
            basis,
        })
    }

    /// For each team, the bounds that hold with no search at all.
    fn unsearched(&self, basis: &Basis) -> Vec<Bounds> {
        let bounds = (0..basis.teams()).map(|team| {
            let any_place = match basis.places_in(basis.group(team)) {
                1 => Answer::Exact(1),
                high => Answer::Between {
                    low: 1,
                    high,
                    doubt: Doubt::Stopped,
                },
            };
            Bounds::new(any_place, any_place)
        });
        bounds.collect()
    }

    /// Each team's figures on all the `dates`, with these `bounds`.
    fn steps(&self, dates: &[Option<Date>], bounds: &[Bounds]) -> Vec<Vec<Step>> {
        let mut steps = vec![Vec::with_capacity(dates.len()); bounds.len()];
        self.season.replay(dates, |date, league| {
            for row in league.standings(&self.rule) {
                let team = row.team();
                steps[team.index()].push(Step {
                    date,
                    place: *row.places().start(),
                    played: team.played(),
                    points: team.points(),
                    bounds: bounds[team.index()],
                });
            }
        });
        steps
    }

    /// Searches the `dates`, from today back. Those that time doesn't reach keep `unsearched`.
    fn days(&self, dates: &[Option<Date>], unsearched: &[Bounds]) -> Vec<Day<'a>> {
        let batch = (BATCH_MATCHES / self.season.matches().len().max(1)).max(1);
        let batches = dates.rchunks(batch).collect_vec();
        let answers = self.easy_first(&batches, |solver, batch| {
            if self.is_stopped() && batch.last() != dates.last() {
                let day = |_| Day {
                    bounds: unsearched.to_vec(),
                    verdicts: Verdicts::by_bounds(self.season.zones()),
                };
                return batch.iter().map(day).collect_vec();
            }
            let leagues = batch
                .iter()
                .map(|&date| self.season.league_on(date))
                .collect_vec();
            let verdicts = leagues
                .iter()
                .map(|league| self.verdicts(league))
                .collect_vec();
            let days = iter::zip(solver.all_bounds_of(&leagues), verdicts);
            days.map(|(bounds, verdicts)| Day { bounds, verdicts })
                .collect()
        });
        answers.into_iter().rev().flatten().collect()
    }

    /// Narrows each interval by what the other days prove, except across a deduction.
    fn narrow(&self, steps: &mut [Step]) {
        let deducted_on = self.season.deductions().map(|it| it.1.date).collect_vec();
        for at in (1..steps.len()).chain((1..steps.len()).rev()) {
            if let [before, after] = &mut steps[at - 1..=at]
                && !deducted_on.contains(&after.date)
            {
                share(&mut before.bounds, &mut after.bounds);
            }
        }
    }
}
