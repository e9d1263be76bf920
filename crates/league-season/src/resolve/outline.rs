//! What a file shows of its competition, before any rules are chosen for it.

use foldhash::HashSet;
use itertools::Itertools;
use league_import::listing::{Format, Label, Listing, Row};

use super::calendar::Calendar;
use super::competition;
use crate::error::SeasonError;
use crate::rules::options::Rules;
use crate::rules::outline::Outline;
use crate::season::tally::median;

/// The outline of the season and division that `rules` pick.
pub(crate) fn outline(listing: &Listing<'_>, rules: &Rules) -> Result<Outline, SeasonError> {
    let calendar = Calendar::of(&listing.rows, rules.dates);
    let picked = competition::pick(listing, rules, calendar)?;
    let rows = || picked.rows.iter().copied();
    let shared = |label: fn(&Row) -> &Label| {
        let label = rows().map(label).all_equal_value().ok();
        label
            .filter(|label| !label.is_empty())
            .map(ToString::to_string)
    };
    let teams = match &listing.standings[..] {
        [] => rows().flat_map(|row| &row.teams).collect_vec(),
        table => table.iter().map(|row| &row.team).collect(),
    };
    let heading = (!listing.title.is_empty()).then(|| listing.title.to_string());
    let competition = shared(|row| &row.division).or(heading.clone());
    // The contest format is a puzzle's, whatever its file is called.
    let has_use_for_name = competition.is_none() && listing.format != Format::Contest;
    let mut seen = HashSet::default();
    Ok(Outline {
        competition: competition.unwrap_or_default(),
        file_name: rules.file_name.clone().filter(|_| has_use_for_name),
        season: shared(|row| &row.season).or(heading).unwrap_or_default(),
        teams: teams
            .into_iter()
            .filter(|&team| seen.insert(team))
            .map(ToString::to_string)
            .collect(),
        middle: median(rows().filter_map(|row| calendar.date(row))),
    })
}
