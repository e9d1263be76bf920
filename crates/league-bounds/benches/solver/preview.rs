//! What a round can settle, and why a place is settled.

use std::collections::BTreeSet;

use league_bounds::{Cut, CutStatus, League, MatchId, Solver};

use super::{Labelled, Timing, time};

/// A whole league's conditions for the title, the top four and the bottom three.
pub fn time_preview(solver: &Solver, (label, league): Labelled) -> Timing {
    let round = next_round(&league);
    let places = [1, 4, league.teams().len().saturating_sub(3)];
    time(label, || {
        let tables = places.map(|it| solver.all_conditions(&league, Cut::top(it), &round));
        tables
            .iter()
            .flatten()
            .flatten()
            .all(|it| it.doubt().is_none())
    })
}

/// Each team's two hardest reasons: why it can't pass its best place, or fall below its worst.
pub fn time_reasons(solver: &Solver, (label, league): Labelled) -> Vec<Timing> {
    let mut timings = Vec::new();
    for (team, bounds) in league.teams().zip(solver.all_bounds(&league)) {
        let (best, worst) = bounds.within().into_inner();
        for place in [best - 1, worst]
            .into_iter()
            .filter(|it| (1..league.teams().len()).contains(it))
        {
            timings.push(time(
                format!("{label}, {}, place {place}", team.name()),
                || {
                    let reason = solver.reason(team, Cut::top(place)).unwrap();
                    matches!(reason.status, CutStatus::Sure | CutStatus::Out)
                },
            ));
        }
    }
    timings
}

/// The first fixtures, until a team would play again.
fn next_round(league: &League) -> Vec<MatchId> {
    let mut teams = BTreeSet::new();
    let is_new = |&id: &MatchId| teams.insert(league[id].home()) && teams.insert(league[id].away());
    league.fixture_ids().take_while(is_new).collect()
}
