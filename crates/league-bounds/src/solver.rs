//! The public face of the search.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crate::engine::{Clock, Methods};
use crate::question::{self, Setting};
use crate::{Answer, Bounds, Extreme, League, LeagueError, Needs, Scenario, Team, Ties};

/// Answers questions about leagues, under a tie rule and, if wanted, a limit on time.
///
/// The search is single-threaded and seeded, so a question that is not stopped gets the same
/// answer and scenario on every run. A solver may be shared between threads.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    ties: Ties,
    clock: Clock,
    pub(crate) methods: Methods,
}

impl Solver {
    /// A solver with [open](Ties::Open) ties and no limit on time.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the tie rule.
    #[must_use]
    pub fn ties(mut self, ties: Ties) -> Self {
        self.ties = ties;
        self
    }

    /// Stops searching at `deadline`. What is unproved by then comes back as an interval.
    #[must_use]
    pub fn deadline(mut self, deadline: Instant) -> Self {
        self.clock.deadline = Some(deadline);
        self
    }

    /// Sets the [deadline](Self::deadline) to `limit` from now: one limit for all later questions.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.clock.deadline = Instant::now().checked_add(limit);
        self
    }

    /// Stops searching, as at a deadline, once another thread sets `flag`.
    #[must_use]
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.clock.cancelled = Some(flag);
        self
    }

    /// One team's best and worst place.
    pub fn bounds(&self, team: Team<'_>) -> Bounds {
        question::bounds(&self.setting(team.league()), &[team])[0]
    }

    /// Every team's best and worst place, in the order of [`League::teams`]. Teams share work, so
    /// this is faster than asking for each.
    pub fn all_bounds(&self, league: &League) -> Vec<Bounds> {
        question::bounds(&self.setting(league), &Vec::from_iter(league.teams()))
    }

    /// A team's best or worst place, and results that put it there. If the place is an interval,
    /// the scenario reaches some place within it.
    pub fn scenario(&self, team: Team<'_>, extreme: Extreme) -> (Answer<usize>, Scenario) {
        question::scenario(&self.setting(team.league()), team, extreme)
    }

    /// The totals that one team needs to finish in `place` or higher.
    ///
    /// # Errors
    /// If the league has no such place.
    pub fn needs(&self, team: Team<'_>, place: usize) -> Result<Needs, LeagueError> {
        check_place(team.league(), place)?;
        Ok(question::needs(&self.setting(team.league()), &[team], place).swap_remove(0))
    }

    /// The totals that every team needs to finish in `place` or higher, in the order of
    /// [`League::teams`]. Teams share work, so this is faster than asking for each.
    ///
    /// # Errors
    /// If the league has no such place.
    pub fn all_needs(&self, league: &League, place: usize) -> Result<Vec<Needs>, LeagueError> {
        check_place(league, place)?;
        Ok(question::needs(
            &self.setting(league),
            &Vec::from_iter(league.teams()),
            place,
        ))
    }

    fn setting<'a>(&'a self, league: &'a League) -> Setting<'a> {
        Setting::new(league, self.ties, &self.clock, self.methods)
    }
}

fn check_place(league: &League, place: usize) -> Result<(), LeagueError> {
    let teams = league.teams().len();
    if (1..=teams).contains(&place) {
        Ok(())
    } else {
        Err(LeagueError::UnknownPlace { place, teams })
    }
}
