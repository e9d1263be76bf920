//! The points that each team needs for a place.

use itertools::Itertools;
use league_bounds::{Doubt, LeagueError, Needs, Team};

use super::time::Attempt;
use super::{Analysis, Basis, Edge, group_of};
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
    /// How many of the teams placed next in their groups also make it.
    pub extra: usize,
    /// The zone that this place reaches, or stays clear of.
    pub zone: Option<Zone>,
    /// The teams, group by group and from the top down.
    pub teams: Vec<TeamNeeds>,
}

/// One row of a [`Target`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TeamNeeds {
    /// The team's name.
    pub name: String,
    /// Its group, if it has one.
    pub group: Option<String>,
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
    /// The final totals that make `place` or higher possible, and certain, for each team. Before a
    /// split, places and totals are those on the day of it.
    ///
    /// # Errors
    /// The league has no such place.
    pub fn needs(&self, place: usize) -> Result<NeedsReport, SeasonError> {
        self.needs_for(self.basis().until_split(), vec![(Edge::under(place), None)])
    }

    /// The same for each zone: to reach it or, if it is [bad](crate::ZoneKind::is_bad), to stay
    /// above it. Before a split the zones are the places that lead into its upper groups.
    ///
    /// # Errors
    /// As for [`needs`](Self::needs).
    pub fn zone_needs(&self) -> Result<NeedsReport, SeasonError> {
        let basis = self.basis().until_split();
        let zones = basis.zones.iter();
        let aims = zones
            .map(|zone| (Edge::aim_of(zone), Some(zone.clone())))
            .collect();
        self.needs_for(basis, aims)
    }

    fn needs_for(
        &self,
        basis: Basis,
        aims: Vec<(Edge, Option<Zone>)>,
    ) -> Result<NeedsReport, SeasonError> {
        let league = &basis.league;
        let answers = self.under(&basis).easy_first(&aims, |solver, (edge, _)| {
            solver.all_needs_for(league, edge.cut())
        });
        let rows = league.standings(&basis.tie_rule);
        let targets = aims.into_iter().zip(answers).map(|((edge, zone), totals)| {
            let totals = totals?;
            let teams = rows.iter().map(|row| TeamNeeds {
                name: row.team().name().to_owned(),
                group: group_of(row.team()),
                points: row.team().points(),
                remaining: row.team().remaining(),
                outlook: outlook(row.team(), &totals[row.team().index()]),
                totals: totals[row.team().index()].clone(),
            });
            Ok::<_, LeagueError>(Target {
                place: edge.place,
                extra: edge.extra,
                zone,
                teams: teams.collect(),
            })
        });
        let targets = targets.try_collect()?;
        Ok(NeedsReport { basis, targets })
    }
}

impl Attempt for Result<Vec<Needs>, LeagueError> {
    fn is_cut_short(&self) -> bool {
        self.iter().flatten().any(|totals| unproved(totals) > 0)
    }

    fn merge(&mut self, other: Self) {
        for (own, other) in self.iter_mut().flatten().zip(other.into_iter().flatten()) {
            if unproved(&other) <= unproved(own) {
                *own = other;
            }
        }
    }
}

/// How many of the two totals ran out of time.
fn unproved(totals: &Needs) -> usize {
    let doubts = [totals.possible().doubt(), totals.certain().doubt()];
    doubts
        .iter()
        .filter(|&&it| it == Some(Doubt::Stopped))
        .count()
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
