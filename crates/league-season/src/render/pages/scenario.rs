//! "What has to happen?"

use itertools::{Itertools, chain};
use league_bounds::{Extreme, Ordinal, Outcome, Outcomes};

use super::frame::{self, Page};
use crate::render::document::{Column, Document, Grid, Row};
use crate::render::phrases;
use crate::render::results::predicate;
use crate::render::small_print::footnotes_to_ways;
use crate::render::vocabulary::{Vocabulary, points_heading};
use crate::report::basis::{Basis, Horizon, Pool};
use crate::report::clause::{opponent, seen_by};
use crate::report::fixture::PickedResult;
use crate::report::scenario::ScenarioReport;
use crate::report::verdict::Doubts;
use crate::wording::count;

impl Page for ScenarioReport {
    fn page(&self) -> Document {
        let (basis, words) = (&self.basis, Vocabulary::of(&self.basis));
        let mut page = frame::begin(basis);
        page.heading(self.claim());
        let (needed, mut free): (Vec<_>, Vec<_>) = self
            .matches
            .iter()
            .partition(|result| result.pick.matters());
        free.retain(|result| self.can_bear(result));
        page.paragraph(match (needed.len(), needed.len() + free.len()) {
            (_, 0) => format!("No {} that bears on it is left to play.", words.game),
            (0, _) => "That holds whatever the results.".to_owned(),
            (needed, left) => format!(
                "Here is one way. It takes {}, of {} left.",
                count(needed, "result"),
                count(left, words.game)
            ),
        });
        let has_choice = needed
            .iter()
            .any(|result| result.pick.allowed().iter().count() > 1);
        let is_own = |result: &&PickedResult| result.fixture.sides.contains(&self.team.index);
        let (own, others) = needed.into_iter().partition(is_own);
        let assumed = self.assumed_scores.iter().collect();
        for (heading, picks) in [
            ("Their own results", own),
            ("The other results that it takes", others),
            ("Scores for the assumed results", assumed),
            (
                "These can end any way; the table below uses the results shown",
                free,
            ),
        ] {
            if !picks.is_empty() {
                page.subheading(heading);
                page.grid(results(basis, self.team.index, self.aim, picks));
            }
        }
        page.heading(match (basis.horizon, basis.group(self.team.index)) {
            (_, Some(group)) => format!("Final table: {group}"),
            (Horizon::Season, _) => "Final table".to_owned(),
            (Horizon::Stage, _) => "Table at the end of the stage".to_owned(),
            (Horizon::Split, _) => "Table at the split".to_owned(),
        });
        page.grid(self.final_table());
        let choice = "Where several results will do, the table uses the one in brackets.";
        page.small_print(has_choice.then(|| choice.to_owned()));
        let is_fixed = self.table.iter().map(|row| row.goal_difference.is_some());
        if is_fixed.unique().count() > 1 && !basis.tie_rule.criteria().is_empty() {
            let difference = phrases::capitalised(words.difference);
            page.small_print([format!(
                "{difference} is shown only where these results fix it."
            )]);
        }
        page.small_print(footnotes_to_ways(basis, &self.doubts()));
        page
    }
}

impl ScenarioReport {
    fn claim(&self) -> String {
        let (basis, name) = (&self.basis, self.basis.short_name(self.team.index));
        let (bound, place) = (self.reach.bound, Ordinal(self.reach.place));
        let (way, word, limit) = match self.aim {
            Extreme::Best => ("high", "higher", bound.low()),
            Extreme::Worst => ("low", "lower", bound.high()),
        };
        let (verb, within) = match (basis.horizon, basis.pool.and(basis.group(self.team.index))) {
            (_, Some(group)) => ("finish", format!(" in {group}")),
            (Horizon::Season, _) => ("finish", String::new()),
            (Horizon::Stage, _) => ("end this stage", String::new()),
            (Horizon::Split, _) => ("be", " at the split".to_owned()),
        };
        match bound.doubt() {
            None => format!("{name} can {verb} as {way} as {place}{within}."),
            doubt => format!(
                "{name} can {verb} {place}{within}, and no {word} than {}{}.",
                Ordinal(limit),
                phrases::mark(doubt)
            ),
        }
    }

    /// Whether either side is in the same table as the team.
    fn can_bear(&self, result: &PickedResult) -> bool {
        let groups = result.fixture.sides.map(|team| self.basis.group(team));
        groups.contains(&self.team.group.as_deref())
    }

    fn final_table(&self) -> Grid {
        let (basis, team) = (&self.basis, &self.team);
        let has_tie_breaks = !basis.tie_rule.criteria().is_empty();
        let group = self.table.iter().filter(|row| row.group == team.group);
        let ranks = phrases::ranks(&group.clone().map(|row| row.place).collect_vec());
        let rows = group.zip(ranks).map(|(row, rank)| {
            let difference = row.goal_difference.filter(|_| has_tie_breaks);
            let cells = [
                rank,
                basis.short(&row.name),
                row.played.to_string(),
                difference.map(phrases::signed).unwrap_or_default(),
                phrases::total(basis, row.points),
            ];
            Row::new(cells).highlighted_if(row.name == team.name)
        });
        let [played, .., difference] = Vocabulary::of(basis).headings;
        let figures = [played, difference, points_heading(basis)].map(Column::figures);
        let columns = chain([Column::figures("#"), Column::names("Team")], figures);
        Grid::new(columns, rows)
    }
}

/// The results of a scenario that has this aim for the team `own`.
pub(super) fn results(
    basis: &Basis,
    own: usize,
    extreme: Extreme,
    picks: Vec<&PickedResult>,
) -> Grid {
    let columns = [
        Column::figures("Date").minor(),
        Column::names("Team"),
        Column::words("Result"),
        Column::words(""),
        Column::names("Opponent"),
        Column::words("Taken as"),
    ];
    let rows = picks.iter().map(|pick| result(basis, own, extreme, pick));
    Grid::new(columns, rows).without_header()
}

/// `Elm fail to win at Ash`, said of the side whose result is the point.
fn result(basis: &Basis, own: usize, extreme: Extreme, result: &PickedResult) -> Row {
    let PickedResult { fixture, pick } = result;
    let (scoring, sides) = (basis.league.scoring(), fixture.sides);
    let allowed = match pick.matters() {
        true => pick.allowed(),
        false => pick.outcome().into(),
    };
    // The team gains when its rivals drop points, and falls when they take them.
    let points = |side: usize| {
        allowed
            .iter()
            .map(move |outcome| scoring.points(outcome)[side])
    };
    let is_home = match extreme {
        _ if sides.contains(&own) => sides[0] == own,
        Extreme::Best if pick.matters() => points(0).max() <= points(1).max(),
        _ => points(0).min() >= points(1).min(),
    };
    let team = sides[usize::from(!is_home)];
    let outcome = pick.outcome().seen_by(is_home);
    let allowed = easy_to_say(basis, seen_by(team, sides, allowed), outcome);
    let score = pick
        .score()
        .map(|score| if is_home { score } else { score.reversed() });
    let score = score.map(|score| format!(" {}-{}", score.home(), score.away()));
    let taken = predicate(basis, outcome.into()) + &score.unwrap_or_default();
    let (result, taken) = match allowed == outcome.into() {
        true => (taken, String::new()),
        false if scoring.has_bonus() => {
            let [own, other] = scoring.points(outcome);
            let taken = format!("({} to {other})", count(own, "point"));
            (predicate(basis, allowed), taken)
        }
        false => (predicate(basis, allowed), format!("({taken})")),
    };
    // A tournament's grounds are mostly neutral.
    let is_away = !is_home && basis.pool != Some(Pool::Group);
    Row::new([
        fixture.date.map(phrases::day).unwrap_or_default(),
        basis.short_name(team).to_owned(),
        result,
        if is_away { "at" } else { "v" }.to_owned(),
        basis.short_name(opponent(team, sides)).to_owned(),
        taken,
    ])
}

/// With bonuses, the largest part of `allowed` that holds `taken` and can be told as "at least" or
/// "at most" so many points.
fn easy_to_say(basis: &Basis, allowed: Outcomes, taken: Outcome) -> Outcomes {
    let scoring = basis.league.scoring();
    if !scoring.has_bonus() {
        return allowed;
    }
    let points = |outcome| scoring.points(outcome)[0];
    let limits = scoring.outcomes().iter().map(points);
    let ranges = limits.flat_map(|limit| [i64::MIN..=limit, limit..=i64::MAX]);
    let sets = ranges.map(|range| basis.outcomes(|outcome| range.contains(&points(outcome))));
    let fits =
        |set: &Outcomes| set.contains(taken) && set.iter().all(|outcome| allowed.contains(outcome));
    sets.filter(fits)
        .max_by_key(|set| set.iter().count())
        .unwrap_or(taken.into())
}
