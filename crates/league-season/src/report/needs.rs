//! The points that each team needs for a place.

use league_bounds::{Assumptions, Cut, Doubt, Goal, Needs, Solver, Swing, Team};
use serde::{Serialize, Serializer};

use super::analysis::Analysis;
use super::basis::Basis;
use super::fields;
use super::verdict::{Doubts, LATE, late_swing};
use crate::error::SeasonError;
use crate::rules::zone::Zone;

/// The answer of [`Analysis::needs`] and [`Analysis::zone_needs`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NeedsReport {
    /// What it rests on.
    #[serde(flatten)]
    pub basis: Basis,
    /// The place asked about, which in JSON stands at the top; or one for each zone.
    #[serde(flatten, serialize_with = "target_fields")]
    pub targets: Vec<PlaceNeeds>,
}

/// What every team needs to finish in one place or higher.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlaceNeeds {
    /// The line to finish above.
    #[serde(flatten)]
    pub cut: Cut,
    /// The name of the zone that this reaches, or stays clear of.
    pub zone: Option<String>,
    /// The teams, group by group and from the top down.
    pub teams: Vec<TeamNeeds>,
}

/// One row of a [`PlaceNeeds`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TeamNeeds {
    /// The team's name.
    pub name: String,
    /// Its group, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Its points today.
    pub points: i64,
    /// Matches still to play.
    pub remaining: usize,
    /// The totals, with scenarios that replay on [`Basis::league`].
    #[serde(flatten, serialize_with = "total_fields")]
    pub totals: Needs,
    /// Its [magic number](Needs::magic_number), if the league has berths and it is still in the race.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub magic_number: Option<i64>,
    /// What they come to.
    pub outlook: Outlook,
    /// The swing in goal difference without which it can't make the place, if that is a large one.
    #[serde(skip)]
    pub swing_to_make_it: Option<Swing>,
    /// A total below the certain one, with which only a large swing can cost it the place.
    #[serde(skip)]
    pub swing_to_miss_it: Option<(i64, Swing)>,
}

/// A team's prospects of a place, as far as they are proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outlook {
    /// It can't miss the place.
    Clinched,
    /// Its own results can make the place certain.
    #[serde(rename = "in own hands")]
    OwnHands,
    /// It can make the place, but only if other results go its way.
    #[serde(rename = "needs help")]
    NeedsHelp,
    /// It can't make the place.
    Out,
    /// None of these is proved.
    Unproved,
}

fn target_fields<S: Serializer>(targets: &[PlaceNeeds], serializer: S) -> Result<S::Ok, S::Error> {
    match targets {
        [place @ PlaceNeeds { zone: None, .. }] => place.serialize(serializer),
        zones => serializer.collect_map([("targets", zones)]),
    }
}

fn total_fields<S: Serializer>(totals: &Needs, serializer: S) -> Result<S::Ok, S::Error> {
    let (possible, certain) = (totals.possible(), totals.certain());
    let totals = [
        ("possible", possible.low(), possible),
        ("certain", certain.high(), certain),
    ];
    fields::answers(&totals, serializer)
}

impl Doubts for NeedsReport {
    fn doubts(&self) -> Vec<Doubt> {
        let rows = self.targets.iter().flat_map(|target| &target.teams);
        let totals = rows.flat_map(|row| [row.totals.possible(), row.totals.certain()]);
        totals.filter_map(|total| total.doubt()).collect()
    }
}

impl Analysis<'_> {
    /// The final totals that make `place` or higher possible, and certain, for each team. Before a
    /// split, places and totals are those on the day of it.
    ///
    /// # Errors
    /// The league has no such place.
    pub fn needs(&self, place: usize) -> Result<NeedsReport, SeasonError> {
        self.needs_of(None, Some(place))
    }

    /// The same for each zone: to reach it or, if it is [bad](crate::ZoneKind::is_bad), to stay
    /// above it. Before a split the zones are the places that lead into its upper groups.
    ///
    /// # Errors
    /// As for [`needs`](Self::needs).
    pub fn zone_needs(&self) -> Result<NeedsReport, SeasonError> {
        self.needs_of(None, None)
    }

    /// [`needs`](Self::needs) for one team, or with no place [`zone_needs`](Self::zone_needs).
    ///
    /// # Errors
    /// The name fits no team or several, or there is no such place.
    pub fn team_needs(&self, team: &str, place: Option<usize>) -> Result<NeedsReport, SeasonError> {
        self.needs_of(Some(self.season.team(team)?), place)
    }

    fn needs_of(
        &self,
        only: Option<usize>,
        place: Option<usize>,
    ) -> Result<NeedsReport, SeasonError> {
        let basis = self.basis().until_split();
        let of_zone = |zone: &Zone| (zone.aim(), Some(zone.name().to_owned()));
        let aims = match place {
            Some(place) => vec![(Cut::top(place), None)],
            None => basis.zones.iter().map(of_zone).collect(),
        };
        let solver = basis.solver(&self.solver);
        let answers = solver.easy_first(&aims, |solver, &(cut, _)| match only {
            Some(team) => Ok(vec![solver.needs(basis.league.team(team)?, cut)?]),
            None => solver.all_needs(&basis.league, cut),
        });
        let order = only.map_or_else(|| basis.order(), |team| vec![team]);
        let mut targets = Vec::new();
        for ((cut, zone), totals) in aims.into_iter().zip(answers) {
            let (totals, mut teams) = (totals?, Vec::new());
            for &team in &order {
                let (totals, team) = (&totals[only.map_or(team, |_| 0)], basis.league.team(team)?);
                teams.push(team_needs(&solver, &basis, team, cut, totals));
            }
            targets.push(PlaceNeeds { cut, zone, teams });
        }
        Ok(NeedsReport { basis, targets })
    }
}

fn team_needs(solver: &Solver, basis: &Basis, team: Team, cut: Cut, totals: &Needs) -> TeamNeeds {
    let outlook = outlook(team, totals);
    let is_in_race = !matches!(outlook, Outlook::Clinched | Outlook::Out);
    let swing = |goal| match outlook {
        Outlook::Out => None,
        _ => late_swing(solver, team, &goal, &Assumptions::new()),
    };
    let is_late_and_exact = team.remaining() <= LATE && totals.certain().doubt().is_none();
    let missing_it = totals.missing_it().filter(|_| is_late_and_exact);
    let swing_to_miss_it = missing_it.and_then(|scenario| {
        let finished = basis.league.replay(scenario).ok()?;
        let total = finished.team(team.index()).ok()?.points();
        Some((total, swing(Goal::miss(team, cut).on_total(total))?))
    });
    TeamNeeds {
        name: team.name().to_owned(),
        group: basis.group(team.index()).map(str::to_owned),
        points: team.points(),
        remaining: team.remaining(),
        totals: totals.clone(),
        magic_number: (basis.has_berths() && is_in_race).then(|| totals.magic_number()),
        outlook,
        swing_to_make_it: swing(Goal::reach(team, cut)),
        swing_to_miss_it,
    }
}

fn outlook(team: Team<'_>, totals: &Needs) -> Outlook {
    let least = team.points() + team.league().scoring().least() * team.remaining() as i64;
    let (possible, certain) = (totals.possible(), totals.certain());
    match certain.high() {
        Some(total) if total <= least => Outlook::Clinched,
        Some(_) => Outlook::OwnHands,
        None if possible.low().is_none() => Outlook::Out,
        None if certain.low().is_none() && possible.high().is_some() => Outlook::NeedsHelp,
        None => Outlook::Unproved,
    }
}
