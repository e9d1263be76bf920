//! The forecast's chance for each line of a preview that needs one.

use itertools::Itertools;
use league_bounds::{Cut, League, MatchId};
use league_chances::{Model, Simulation};

use super::statement::Line;
use crate::report::analysis::Analysis;
use crate::report::basis::Basis;
use crate::report::chances::unproved;

/// Enough for a chance to be right within a few points. More would take longer than the proofs.
const RUNS: u64 = 3_000;
/// A result that comes up in fewer runs than this is given as many runs of its own.
const LEAST_RUNS: u64 = 300;

/// A line, with what it is about.
pub(super) struct Wanted<'a> {
    pub line: &'a mut Line,
    pub team: usize,
    pub game: Option<MatchId>,
    pub cut: Cut,
}

impl Analysis<'_> {
    /// Gives each of the `wanted` lines, which are about the table of `basis`, its chance.
    pub(super) fn add_chances(&self, basis: &Basis, wanted: Vec<Wanted>) {
        if wanted.is_empty() {
            return;
        }
        let cuts = wanted.iter().map(|it| it.cut).unique().collect_vec();
        let model = Model::fit(&basis.league, basis.venue());
        let run = |league: &League, runs, followed: &[Wanted]| {
            let simulation = Simulation::new(league, &basis.tie_rule).model(model.clone());
            let simulation = simulation.cuts(cuts.iter().copied()).runs(runs);
            let simulation = followed
                .iter()
                .fold(simulation, |all, it| all.follow(it.team, it.game));
            simulation.run_until(|| self.solver.is_stopped())
        };
        let forecast = run(&basis.league, RUNS, &wanted);
        for Wanted {
            line,
            team,
            game,
            cut,
        } in wanted
        {
            let after = game.map(|game| {
                let runs = forecast.team_after(team, game, line.own.iter());
                runs.filter(|runs| runs.runs() >= LEAST_RUNS).or_else(|| {
                    let league = basis.league.after(game, line.own.iter().next()?).ok()?;
                    Some(run(&league, LEAST_RUNS, &[]).team(team))
                })
            });
            let chances = after
                .flatten()
                .unwrap_or_else(|| forecast.team(team))
                .cuts();
            let own = cuts.iter().zip(chances).find(|(other, _)| **other == cut);
            line.chance = own.map(|(_, chance)| unproved(chance));
        }
    }
}
