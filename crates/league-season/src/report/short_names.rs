//! Clubs' names as a newspaper prints them.

use itertools::{Itertools, izip};
use league_bounds::{League, Team};
use league_import::name;

use crate::rules::club::{Identity, shorten};

/// Each team's short name, if it is then still the only one so called, and else its whole name.
/// `clubs` has the club that a team is, where that is known.
pub(super) fn short_names(league: &League, clubs: &[Option<Identity>]) -> Vec<String> {
    let short = |team: Team| {
        let usual = clubs
            .get(team.index())
            .and_then(|club| club.as_ref()?.short_name());
        usual.map_or_else(|| shorten(team.name()), str::to_owned)
    };
    let short = league.teams().map(short).collect_vec();
    let uses = short.iter().counts_by(|short| name::fold(short));
    let names = izip!(league.teams(), short).map(|(team, short)| match uses[&name::fold(&short)] {
        1 => short,
        _ => team.name().to_owned(),
    });
    names.collect()
}
