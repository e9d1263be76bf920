//! How a forecast is worded, so that it never passes for a proof.

use itertools::chain;

use crate::report::chances::Chances;
use crate::wording::count;

/// `100%` and `0%` are kept for what is proved.
pub(super) fn percent(chance: f64) -> String {
    match 100.0 * chance {
        whole @ (0.0 | 100.0) => format!("{whole}%"),
        ..0.1 => "<0.1%".to_owned(),
        tenths @ (..0.95 | 99.05..=99.9) => format!("{tenths:.1}%"),
        99.9.. => ">99.9%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

/// What a reader must know before the figures.
pub(super) fn caveats(report: &Chances) -> impl Iterator<Item = String> {
    let mut teams = report.basis.league.teams();
    let is_unplayed = teams.all(|team| team.played() == 0 && team.start().0 == 0);
    let equal = "There are no results yet, so all teams are taken as equal.";
    let [runs, wanted] = [report.runs, report.runs_wanted].map(grouped);
    let is_stopped = report.runs < report.runs_wanted;
    let stopped = is_stopped.then(|| format!("Stopped after {runs} of {wanted} runs."));
    chain!(is_unplayed.then(|| equal.to_owned()), stopped)
}

/// How the figures were made.
pub(super) fn method(report: &Chances) -> impl Iterator<Item = String> {
    let runs = runs(report);
    let method = format!("A forecast from {runs}. Only 100% and 0% are proved.");
    let rule = &report.basis.tie_rule;
    let has_lots = rule.criteria().is_empty() && !rule.shares_places();
    let lots = has_lots.then(|| "In the forecast, lots part teams level on points.".to_owned());
    chain!([method], lots)
}

/// `100,000 simulated seasons`.
pub(super) fn runs(report: &Chances) -> String {
    count(grouped(report.runs), "simulated season")
}

/// `100,000`.
fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
