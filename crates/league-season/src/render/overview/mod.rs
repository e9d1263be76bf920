//! A season at a glance, in words, for a screen on which results can be picked.

mod choices;
mod matches;
mod table;

use itertools::{Itertools, chain};
use league_bounds::Doubt;
use serde::Serialize;

pub use self::choices::Choices;
use super::{chances, phrases, small_print};
use crate::error::SeasonError;
use crate::report::analysis::Analysis;
use crate::report::chances::PROOF_TIME;
use crate::report::verdict::Doubts;
use crate::rules::assumption::Assumption;

/// The table with its verdicts and each team's form, the latest results and the matches to come.
///
/// It is only for serialising. The types of the npm package describe its fields.
#[derive(Serialize)]
pub struct Overview {
    title: Option<String>,
    subtitle: String,
    /// The same for every file of one season.
    identity: String,
    /// In alphabetical order.
    teams: Vec<String>,
    caveats: Vec<String>,
    small_print: Vec<String>,
    forecast_notes: Vec<String>,
    is_cut_short: bool,
    zones: Vec<String>,
    tables: Vec<table::Section>,
    /// The results that can be picked.
    outcomes: Vec<matches::Choice>,
    rounds: Vec<matches::Round>,
    latest: Option<matches::Round>,
    picks: Vec<Assumption>,
}

impl Analysis<'_> {
    /// The season at a glance, with a forecast if `runs` is given. With one, the proofs get only a
    /// short time.
    ///
    /// # Errors
    /// As for [`chances`](Self::chances).
    pub fn overview(&self, runs: Option<u64>) -> Result<Overview, SeasonError> {
        let forecast = runs.map(|runs| self.chances(None, runs, 0)).transpose()?;
        let table = match forecast {
            Some(_) => self.clone().time_limit(PROOF_TIME).table(),
            None => self.table(),
        };
        let season = self.season;
        let (mut basis, doubts) = (table.basis.clone(), table.doubts());
        // The picks stand beside their matches, so the small print need not list them.
        basis.assumed.clear();
        let teams = basis.league.teams().map(|team| team.name().to_owned());
        let teams = teams.sorted().collect_vec();
        // Unlike the median date, the first stays as results are added.
        let first_day = season.matches().iter().filter_map(|game| game.date).min();
        let labelled = season.outline.labelled_years().map(|years| years.first);
        let year = labelled.or(first_day.map(|day| day.year()));
        let year = year.map(|year| year.to_string());
        let zones = basis.zones.iter();
        let footnotes = small_print::footnotes(&basis, &doubts);
        let forecast_notes = |report| chain(chances::caveats(report), chances::method(report));
        Ok(Overview {
            title: basis.title.clone(),
            subtitle: phrases::progress(&table.basis),
            identity: chain!(&year, &teams).join("\n"),
            teams,
            caveats: small_print::caveats(&basis),
            small_print: chain(table.partial_goals_key(), footnotes).collect(),
            forecast_notes: forecast.iter().flat_map(forecast_notes).collect(),
            is_cut_short: doubts.contains(&Doubt::Stopped),
            zones: zones.map(|zone| phrases::zone_name(&basis, zone)).collect(),
            tables: table::sections(season, &table, forecast.as_ref()),
            outcomes: matches::choices(&basis),
            rounds: matches::to_come(season, &basis),
            latest: matches::latest(season, &basis),
            picks: season.assumptions(),
        })
    }
}
