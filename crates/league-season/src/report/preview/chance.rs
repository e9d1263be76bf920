//! The forecast's chance for each line of a preview that needs one.

use itertools::Itertools;
use league_bounds::{Cut, League, MatchId};
use league_chances::{Model, Simulation};

use super::briefing::Briefing;
use super::statement::{Content, Line};
use crate::report::analysis::Analysis;
use crate::report::basis::Horizon;
use crate::report::chances::unproved;

/// Enough for a chance to be right within a few points. More would take longer than the proofs.
const RUNS: u64 = 3_000;
/// A result that comes up in fewer runs than this is given as many runs of its own.
const LEAST_RUNS: u64 = 300;

/// A line, with what it is about.
struct Wanted<'a> {
    line: &'a mut Line,
    team: usize,
    game: Option<MatchId>,
    cut: Cut,
}

impl Analysis<'_> {
    /// Gives each line that is about the table at `horizon` its chance, if it needs one.
    pub(super) fn add_chances(&self, briefing: &mut Briefing, horizon: Horizon) {
        let mut wanted = Vec::new();
        for item in briefing
            .sections
            .iter_mut()
            .flat_map(|section| &mut section.items)
        {
            if let Content::Lines { game, lines } = &mut item.content
                && item.edge.horizon == horizon
            {
                let lines = lines.iter_mut().filter(|line| line.needs_chance);
                wanted.extend(lines.map(|line| Wanted {
                    line,
                    team: item.teams[0],
                    game: game.map(|at| briefing.ids[at]),
                    cut: item.edge.cut,
                }));
            }
        }
        if wanted.is_empty() {
            return;
        }
        let basis = briefing.basis.at(horizon);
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
        for it in wanted {
            let after = it.game.and_then(|game| {
                let runs = forecast.team_after(it.team, game, it.line.own.iter());
                runs.filter(|runs| runs.runs() >= LEAST_RUNS).or_else(|| {
                    let league = basis.league.after(game, it.line.own.iter().next()?).ok()?;
                    Some(run(&league, LEAST_RUNS, &[]).team(it.team))
                })
            });
            let chances = after.unwrap_or_else(|| forecast.team(it.team)).cuts();
            let own = cuts.iter().position(|&cut| cut == it.cut);
            it.line.chance = own.map(|at| unproved(chances[at]));
        }
    }
}
