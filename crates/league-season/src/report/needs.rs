//! The points that each team needs for a place.

use itertools::Itertools;
use league_bounds::{Needs, Team};

use super::{Analysis, Basis, table_key};
use crate::{SeasonError, Zone};

/// The answer of [`Analysis::needs`] and [`Analysis::zone_needs`].
#[derive(Clone, Debug)]
pub struct NeedsReport {
    basis: Basis,
    targets: Vec<Target>,
}

/// What every team needs to finish in one place or higher.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The place.
    pub place: usize,
    /// The zone that this place reaches, or stays clear of.
    pub zone: Option<Zone>,
    /// The teams, from the top down.
    pub teams: Vec<TeamNeeds>,
}

/// One row of a [`Target`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TeamNeeds {
    /// The team's name.
    pub name: String,
    /// Its points today.
    pub points: i64,
    /// Matches still to play.
    pub remaining: usize,
    /// The totals, with scenarios that replay on [`Basis::league`].
    pub totals: Needs,
    /// What they come to.
    pub outlook: Outlook,
}

/// A team's prospects of a place, as far as they are proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outlook {
    /// It can't miss the place.
    Clinched,
    /// Its own results can make the place certain.
    OwnHands,
    /// It can make the place, but only if other results go its way.
    NeedsHelp,
    /// It can't make the place.
    Out,
    /// None of these is proved.
    Unproved,
}

impl NeedsReport {
    /// What it rests on.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// The places asked about: one, or one for each zone.
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }
}

impl Analysis<'_> {
    /// The final totals that make `place` or higher possible, and certain, for each team.
    ///
    /// # Errors
    /// The league has no such place.
    pub fn needs(&self, place: usize) -> Result<NeedsReport, SeasonError> {
        Ok(NeedsReport {
            basis: self.basis(),
            targets: vec![self.target(place, None)?],
        })
    }

    /// The same for each zone: for its last place or, if it is at the foot of the table or has
    /// relegation in its name, for the place just above it.
    ///
    /// # Errors
    /// As for [`needs`](Self::needs).
    pub fn zone_needs(&self) -> Result<NeedsReport, SeasonError> {
        let targets = self.season.zones.iter().map(|zone| {
            let (first, last) = zone.places().into_inner();
            let is_feared = zone.is_feared(self.league.teams().len());
            self.target(if is_feared { first - 1 } else { last }, Some(zone.clone()))
        });
        Ok(NeedsReport {
            basis: self.basis(),
            targets: targets.try_collect()?,
        })
    }

    fn target(&self, place: usize, zone: Option<Zone>) -> Result<Target, SeasonError> {
        let totals = self.solver.all_needs(&self.league, place)?;
        let teams = self.league.teams().zip(totals);
        let teams = teams.sorted_by_key(|&(team, _)| table_key(team));
        let teams = teams.map(|(team, totals)| TeamNeeds {
            name: team.name().to_owned(),
            points: team.points(),
            remaining: team.remaining(),
            outlook: outlook(team, &totals),
            totals,
        });
        let teams = teams.collect();
        Ok(Target { place, zone, teams })
    }
}

fn outlook(team: Team<'_>, totals: &Needs) -> Outlook {
    let least = team.points() + team.league().scoring().loss() * team.remaining() as i64;
    let (possible, certain) = (totals.possible(), totals.certain());
    match certain.high() {
        Some(total) if total <= least => Outlook::Clinched,
        Some(_) => Outlook::OwnHands,
        None if possible.low().is_none() => Outlook::Out,
        None if certain.low().is_none() && possible.high().is_some() => Outlook::NeedsHelp,
        None => Outlook::Unproved,
    }
}
