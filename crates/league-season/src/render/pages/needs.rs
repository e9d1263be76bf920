//! "How many points do we need?"

use itertools::chain;
use league_bounds::{Outcome, Side, Winner};
use serde_json::json;

use super::frame::{self, Page};
use crate::render::conditions::barring;
use crate::render::document::{Column, Document, Grid, Row};
use crate::render::fate::{Fate, or_higher};
use crate::render::phrases;
use crate::render::results::predicate;
use crate::render::vocabulary::{Vocabulary, points_heading};
use crate::report::basis::{Basis, Horizon};
use crate::report::needs::{NeedsReport, Outlook, PlaceNeeds, TeamNeeds};
use crate::report::verdict::Doubts;
use crate::wording::{count, plural};

const KEY: &str =
    "Possible: the least total that can be enough. Certain: the least that always is.";

impl Page for NeedsReport {
    fn page(&self) -> Document {
        let basis = &self.basis;
        let mut page = frame::begin(basis);
        let columns = [
            Column::names("Team"),
            Column::figures(points_heading(basis)),
            Column::figures("Left").minor(),
            Column::figures("Possible"),
            Column::figures("Certain"),
            Column::figures("Magic"),
            Column::words("Outlook"),
        ];
        for target in &self.targets {
            page.heading(heading(basis, target));
            for rows in target.teams.chunk_by(|one, next| one.group == next.group) {
                page.group_heading(phrases::group(basis, rows[0].group.as_deref()));
                let totals = rows.iter().map(|row| totals(basis, row));
                page.grid(Grid::new(columns.clone(), totals));
                page.list(rows.iter().filter_map(|row| advice(basis, row)));
            }
        }
        let unit = phrases::unit(basis);
        let magic = format!(
            "Magic number: the {unit}s that a team must gain, or each close rival must drop, for it to be certain with no tie-break."
        );
        page.small_print(chain([KEY.to_owned()], basis.has_berths().then_some(magic)));
        frame::finish(page, basis, &self.doubts())
    }
}

/// `To stay up (17th or higher)`, `To finish 4th or higher (Europe)`.
fn heading(basis: &Basis, target: &PlaceNeeds) -> String {
    let fate = Fate::of(basis, target.cut);
    let (aim, mut zones) = (&fate.aim, basis.zones.iter());
    match zones.find(|zone| Some(zone.name()) == target.zone.as_deref()) {
        _ if !fate.is_by_place => format!("To {aim} ({})", or_higher(target.cut)),
        Some(zone) if zone.kind().is_bad() => format!("To {aim} (clear of {})", zone.name()),
        Some(zone) if !zone.is_title() && basis.horizon != Horizon::Split => {
            format!("To {aim} ({})", zone.name())
        }
        _ => format!("To {aim}"),
    }
}

fn totals(basis: &Basis, row: &TeamNeeds) -> Row {
    let total =
        |total: Option<i64>| total.map_or("none".to_owned(), |total| phrases::total(basis, total));
    let (possible, certain) = (row.totals.possible(), row.totals.certain());
    Row::new([
        basis.short(&row.name),
        phrases::total(basis, row.points),
        row.remaining.to_string(),
        phrases::marked(possible, possible.low(), total),
        phrases::marked(certain, certain.high(), total),
        row.magic_number
            .map_or(String::new(), |points| total(Some(points))),
        json!(row.outlook).as_str().unwrap_or_default().to_owned(),
    ])
}

/// What a team that is still in the race must do.
fn advice(basis: &Basis, row: &TeamNeeds) -> Option<String> {
    let (possible, certain) = (row.totals.possible(), row.totals.certain());
    let (name, scoring) = (basis.short(&row.name), basis.league.scoring());
    let team = basis.league.team(&row.name).ok()?.index();
    let [least, most] =
        [scoring.least(), scoring.most()].map(|each| row.points + each * row.remaining as i64);
    let reach = |total: i64| what_gives(basis, total - row.points, row.remaining as i64);
    if let Some(swing) = row.swing_to_make_it {
        let exception = barring(basis, team, Some(swing), Side::Below);
        return Some(format!("{name} miss out{exception}."));
    }
    if let Some((total, swing)) = row.swing_to_miss_it {
        let exception = barring(basis, team, Some(swing), Side::Above);
        return Some(match total > least {
            true => format!("{name} make it if they {}{exception}.", reach(total)),
            false => format!("{name} make it{exception}."),
        });
    }
    Some(match row.outlook {
        Outlook::OwnHands => {
            let hedge = certain.doubt().map_or("", |_| "; less may do");
            let enough = reach(certain.high()?);
            format!("{name} are sure of it if they {enough}{hedge}.")
        }
        Outlook::NeedsHelp if basis.remaining() == 0 => format!("{name} depend on a tie-break."),
        Outlook::NeedsHelp if row.remaining == 0 => format!("{name} have finished, and need help."),
        Outlook::NeedsHelp => match possible.low()? {
            total if total > least => format!("{name} need help, and must {}.", reach(total)),
            _ => format!("{name} need help even if they {}.", reach(most)),
        },
        _ => return None,
    })
}

/// What takes `points` or more from the matches `left`: `win both their matches`.
fn what_gives(basis: &Basis, points: i64, left: i64) -> String {
    let (scoring, game) = (basis.league.scoring(), Vocabulary::of(basis).game);
    let (games, last) = (plural(game), format!("their last {}", count(left, game)));
    let every = match left {
        1 => format!("their last {game}"),
        2 => format!("both their {games}"),
        _ => format!("all {left} of their {games}"),
    };
    let worth = |outcome: Outcome| scoring.points(outcome)[0];
    // The results that are enough in one match, if all the others give the most.
    let enough = basis.outcomes(|outcome| worth(outcome) >= points - scoring.most() * (left - 1));
    if left == 1
        || enough
            .iter()
            .all(|outcome| worth(outcome) == scoring.most())
    {
        let is_win = enough == basis.won_by(Winner::Home);
        let link = if is_win { "" } else { " in" };
        format!("{}{link} {every}", predicate(basis, enough))
    } else if basis.counts_wins() {
        match (points / scoring.win(), points % scoring.win()) {
            (0, _) => format!("win or tie one of {last}"),
            (wins, 0) => format!("win {wins} of {last}"),
            _ => format!("take {} from {last}", phrases::amount(basis, points)),
        }
    } else {
        format!("take {} from {last}", count(points, "point"))
    }
}
