//! A forecast of the final table, beside what is proved about it.
//!
//! A chance is 0 or 1 only where the solver has proved it.

use std::time::Duration;

use itertools::{Itertools, chain, izip};
use league_bounds::{Bounds, Doubt, MatchId, Outcomes, Side, Winner};
use league_chances::{Forecast, Model, Simulation, TeamForecast};
use serde::Serialize;

use super::analysis::Analysis;
use super::basis::Basis;
use super::fields;
use super::fixture::{Fixture, Subject};
use super::next::NextMatch;
use super::round::Round;
use super::table::Standing;
use super::verdict::{ByZone, Doubts, Verdict};
use crate::error::SeasonError;
use crate::rules::zone::Zone;
use crate::season::Match;

/// How long the proofs may keep a forecast waiting.
pub(crate) const PROOF_TIME: Duration = Duration::from_millis(250);
/// The least change in a chance that is worth telling.
const LEAST_EFFECT: f64 = 0.01;
/// A rarer result of another team's match comes up in too few runs to show what follows from it.
const RAREST_RESULT: f64 = 0.02;
/// Chances are rounded to millionths.
const PARTS: f64 = 1e6;

/// The answer of [`Analysis::chances`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Chances {
    /// What it rests on.
    #[serde(flatten)]
    pub basis: Basis,
    /// How many seasons were played.
    pub runs: u64,
    /// How many were asked for. Fewer are played if time runs out.
    pub runs_wanted: u64,
    /// The seed of the draw.
    pub seed: u64,
    /// The teams, group by group, from the most points expected.
    pub teams: Vec<TeamChances>,
    /// What the coming matches do for the team that was named.
    #[serde(flatten)]
    pub focus: Option<Focus>,
}

/// One row of [`Chances`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TeamChances {
    /// The team's name.
    pub name: String,
    /// Its group, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Its points today.
    pub points: i64,
    /// Its best and worst final place, as far as they are proved.
    #[serde(flatten, serialize_with = "fields::bounds")]
    pub bounds: Bounds,
    /// Its chance of each place, from the first.
    pub places: Vec<f64>,
    /// Its expected points and its chance of each zone.
    #[serde(flatten)]
    pub expectation: Expectation,
}

/// How a team's season is expected to end.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Expectation {
    /// Its mean final points.
    pub expected_points: f64,
    /// Its chance of ending in each of [`Basis::zones`].
    pub zones: ByZone<f64>,
    /// Its chance of each good zone or a better one, and of ending above each bad one.
    #[serde(skip)]
    pub aims: Vec<f64>,
}

/// One team's chances after each result of some matches.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Focus {
    /// The team.
    #[serde(flatten)]
    pub team: Subject,
    /// Its next match, if that is known.
    pub next: Option<MatchChances>,
    /// The best zone that is still open to it and that the other matches bear on, by its index in
    /// [`Basis::zones`].
    #[serde(skip)]
    pub zone: usize,
    /// The other matches of the round, from the one that moves the chance of that aim most.
    pub others: Vec<MatchChances>,
    /// How many of them move it by more than the error of the simulation.
    #[serde(skip)]
    pub moving: usize,
}

/// A match, with those of its results that came up in some run.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MatchChances {
    /// The match.
    #[serde(flatten)]
    pub fixture: Fixture,
    /// Its results.
    pub results: Vec<ResultChances>,
}

/// One result of a match, and what follows from it for the team that was named.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ResultChances {
    /// The outcomes that it stands for.
    pub outcomes: Outcomes,
    /// Its own chance.
    pub chance: f64,
    /// The team's prospects after it.
    #[serde(flatten)]
    pub expectation: Expectation,
}

impl MatchChances {
    /// How far its results can move the chance of the [aim](Expectation::aims) at this index.
    fn effect_on(&self, zone: usize) -> f64 {
        let results = self.results.iter();
        let chances = results.filter_map(|result| result.expectation.aims.get(zone));
        let (least, most) = chances.copied().minmax().into_option().unwrap_or_default();
        most - least
    }
}

impl Doubts for Chances {
    /// A proof that takes too long is left out, and doesn't cut the forecast short.
    fn doubts(&self) -> Vec<Doubt> {
        Vec::from_iter((self.runs < self.runs_wanted).then_some(Doubt::Stopped))
    }
}

impl Analysis<'_> {
    /// Forecasts the final table from `runs` simulated seasons. With a `team`, also its chances
    /// after each result of its next match, and of the other matches of the round.
    ///
    /// # Errors
    /// The name fits no team or several.
    pub fn chances(
        &self,
        team: Option<&str>,
        runs: u64,
        seed: u64,
    ) -> Result<Chances, SeasonError> {
        let brief = || self.clone().time_limit(PROOF_TIME);
        let subject = team.map(|name| self.season.team(name)).transpose()?;
        let table = brief().table();
        // A file that doesn't show what comes next still has a forecast.
        let next = team.and_then(|name| brief().next(name, None).ok());
        let round = subject
            .and_then(|_| self.round(Round::Next).ok())
            .unwrap_or_default();

        let (basis, runs) = (&table.basis, runs.clamp(1, Simulation::MAX_RUNS));
        let mut simulation = Simulation::new(&self.league, &basis.tie_rule)
            .model(Model::fit(&self.league, basis.venue()))
            .cuts(
                basis
                    .zones
                    .iter()
                    .flat_map(|zone| [zone.top(), zone.foot()]),
            )
            .runs(runs)
            .seed(seed);
        if let Some(team) = subject {
            let others = round.iter().map(|&(id, _)| id);
            simulation = simulation.follow(team, chain(next.iter().map(|next| next.id), others));
        }
        let forecast = &simulation.run_until(|| self.solver.is_stopped());

        let (mut teams, mut focus) = (Vec::new(), None);
        for row in table.standings() {
            let team = self.league.team(&row.name)?.index();
            teams.push(team_chances(basis, row, &forecast.team(team)));
            if subject == Some(team) {
                focus = Some(team_focus(
                    basis,
                    forecast,
                    team,
                    row,
                    next.as_ref(),
                    &round,
                ));
            }
        }
        let expected = |team: &TeamChances| team.expectation.expected_points;
        for group in teams.chunk_by_mut(|one, next| one.group == next.group) {
            group.sort_by(|a, b| expected(b).total_cmp(&expected(a)));
        }
        Ok(Chances {
            basis: basis.clone(),
            runs: forecast.runs(),
            runs_wanted: runs,
            seed,
            teams,
            focus,
        })
    }
}

fn team_chances(basis: &Basis, row: &Standing, runs: &TeamForecast) -> TeamChances {
    let within = row.bounds.within();
    let places = izip!(1..=basis.places_in(row.group.as_deref()), runs.places());
    let places = places.map(|(place, share)| match within.contains(&place) {
        false => 0.0,
        true if within.start() == within.end() => 1.0,
        true => unproved(share),
    });
    TeamChances {
        name: row.name.clone(),
        group: row.group.clone(),
        points: row.points,
        bounds: row.bounds,
        places: places.collect(),
        expectation: expectation(basis, runs, row.bounds, &row.verdicts),
    }
}

/// The chances of `team`, which has this `row` today, after its `next` match and the rest of the
/// `round`.
fn team_focus(
    basis: &Basis,
    forecast: &Forecast,
    team: usize,
    row: &Standing,
    next: Option<&NextMatch>,
    round: &[(MatchId, Match)],
) -> Focus {
    let after = |id, outcomes: Outcomes, bounds, verdicts: &[Verdict]| {
        let runs = forecast.after(id, outcomes.iter())?;
        Some(ResultChances {
            outcomes,
            chance: unproved(runs.runs() as f64 / forecast.runs() as f64),
            expectation: expectation(basis, &runs, bounds, verdicts),
        })
    };
    let next = next.map(|next| {
        let branches = next.results.iter();
        let results = branches.filter_map(|branch| {
            let proved = &branch.after;
            after(next.id, branch.outcomes, proved.bounds, &proved.verdicts)
        });
        MatchChances {
            fixture: next.fixture.clone(),
            results: results.collect(),
        }
    });
    let mut others = Vec::new();
    for (id, game) in round.iter().filter(|(_, game)| !game.involves(team)) {
        let results = [Winner::Home, Winner::Neither, Winner::Away]
            .into_iter()
            .filter_map(|winner| after(*id, basis.won_by(winner), row.bounds, &row.verdicts))
            .filter(|result| result.chance >= RAREST_RESULT);
        others.push(MatchChances {
            fixture: Fixture::new(basis, game),
            results: results.collect(),
        });
    }
    let least = LEAST_EFFECT.max(4.0 / (forecast.runs() as f64).sqrt());
    let moving = |zone| {
        others
            .iter()
            .filter(move |game| game.effect_on(zone) >= least)
    };
    let best_first = (0..basis.zones.len()).sorted_by_key(|&at| basis.zones[at].aim());
    let mut zones = best_first.map(|zone| (zone, moving(zone).count()));
    let (zone, moving) = zones.find(|&(_, moving)| moving > 0).unwrap_or_default();
    others.sort_by(|a, b| b.effect_on(zone).total_cmp(&a.effect_on(zone)));
    Focus {
        team: Subject::new(basis, team),
        next,
        zone,
        others,
        moving,
    }
}

/// `bounds` and `verdicts` are what is proved about the team in these `runs`.
fn expectation(
    basis: &Basis,
    runs: &TeamForecast,
    bounds: Bounds,
    verdicts: &[Verdict],
) -> Expectation {
    // Each zone has two cuts: the one over it, and its foot.
    let cuts = runs.cuts();
    let aim = |(at, zone): (usize, &Zone)| match basis.side(zone.aim(), bounds, verdicts) {
        Some(Side::Above) => 1.0,
        Some(Side::Below) => 0.0,
        None => unproved(cuts[2 * at + usize::from(zone.aim() == zone.foot())]),
    };
    Expectation {
        aims: basis.zones.iter().enumerate().map(aim).collect(),
        expected_points: (runs.expected_points() * 100.0).round() / 100.0,
        zones: basis.by_zone(|zone| match verdicts[zone] {
            Verdict::Inside => 1.0,
            Verdict::Above | Verdict::Below => 0.0,
            _ => unproved(cuts[2 * zone + 1] - cuts[2 * zone]),
        }),
    }
}

/// A share of the runs as a chance, which is never 0 or 1.
pub(super) fn unproved(share: f64) -> f64 {
    (share * PARTS).round().clamp(1.0, PARTS - 1.0) / PARTS
}
