//! The rows and columns of a table, and the notes under it, for the page, the chart and the overview.

use std::iter::zip;

use itertools::{Itertools, chain};
use league_bounds::{Ordinal, Outcome, Parting, ScoreLimit, Side, TieBreak};

use super::document::{Bar, Column, NameList};
use super::fate::Fate;
use super::phrases::{self, capitalised};
use super::scale::Scale;
use super::vocabulary::Vocabulary;
use crate::report::basis::Basis;
use crate::report::table::{NextPlaced, Standing, Table};
use crate::report::verdict::Verdict;
use crate::rules::zone::Zone;
use crate::wording::and;

/// If one tie-break parts more pairs of teams than this, they are counted and not named.
const MOST_PAIRS: usize = 5;

/// The mark on goals that leave out a result with no score.
const PARTIAL: &str = "‡";

/// One table on the page, the chart or the overview.
pub(super) struct Section<'a> {
    basis: &'a Basis,
    pub heading: Option<String>,
    /// Each with its place in this table, such as `3=`.
    pub rows: Vec<(String, &'a Standing)>,
    pub scale: Scale,
    /// The index of the zone that they compete for, if they are the next-placed of their groups.
    pub zone: Option<usize>,
}

/// `Third-placed teams (the best 4 qualify)`.
fn next_placed(zone: &Zone) -> String {
    let place = zone.places().end() + 1;
    let word = ["Second", "Third", "Fourth", "Fifth"].get(place - 2);
    let word = word.map_or(Ordinal(place).to_string(), |&word| word.to_owned());
    match zone.extra() {
        1 => format!("{word}-placed teams (the best qualifies)"),
        extra => format!("{word}-placed teams (the best {extra} qualify)"),
    }
}

fn or_blank(figure: Option<impl ToString>) -> String {
    figure.map(|figure| figure.to_string()).unwrap_or_default()
}

fn whole_or<T: ToString>(whole: Option<T>, partial: Option<T>) -> String {
    match (whole, partial) {
        (None, Some(partial)) => partial.to_string() + PARTIAL,
        (whole, _) => or_blank(whole),
    }
}

impl Standing {
    pub(super) fn bar(&self) -> Bar {
        let (places, today) = (self.bounds.within(), Some(self.place));
        Bar { places, today }
    }

    /// Its goals for, against, and their difference. Those that lack a score are marked.
    pub(super) fn goal_cells(&self) -> [String; 3] {
        let partial = self.partial_goals;
        let difference = partial.map(|goals| phrases::signed(goals.difference()));
        [
            whole_or(self.goals_for, partial.map(|goals| goals.scored())),
            whole_or(self.goals_against, partial.map(|goals| goals.conceded())),
            whole_or(self.goal_difference.map(phrases::signed), difference),
        ]
    }
}

impl Section<'_> {
    /// The columns, and the cells of each row.
    pub fn cells(&self, with_goals: bool) -> (Vec<Column>, Vec<Vec<String>>) {
        let (mut columns, mut rows) = (Vec::new(), Vec::new());
        for (place, row) in &self.rows {
            let cells;
            (columns, cells) = self.row(row, place, with_goals).unzip();
            rows.push(cells);
        }
        (columns, rows)
    }

    /// How many games `row` is behind the leader of its table, or the holder of the last wild card.
    fn games_behind(&self, row: &Standing) -> Option<String> {
        let zone = self.zone.map(|zone| &self.basis.zones[zone]);
        let cards = zone.map_or(0, |zone| zone.foot().wild_cards());
        let (_, pace) = self.rows.get(cards.saturating_sub(1))?;
        let lead = |row: &Standing| Some(row.won? as i64 - row.lost? as i64);
        let halves = lead(pace)? - lead(row)?;
        self.basis.league.is_by_share().then(|| match halves {
            0 => "-".to_owned(),
            ..0 => format!("+{:.1}", -halves as f64 / 2.0),
            _ => format!("{:.1}", halves as f64 / 2.0),
        })
    }

    /// One row, in the columns of its sport. Those that stay blank are not shown.
    fn row(
        &self,
        row: &Standing,
        place: &str,
        with_goals: bool,
    ) -> impl Iterator<Item = (Column, String)> {
        let basis = self.basis;
        let [played, scored, conceded, difference] = Vocabulary::of(basis).headings;
        let start = [
            major("#", place.to_owned()),
            (Column::names("Team"), basis.short(&row.name)),
            major(played, or_blank(basis.knows_played().then_some(row.played))),
        ];
        let [goals_for, goals_against, goal_difference] = row.goal_cells();
        let goals = with_goals.then(|| [minor(scored, goals_for), minor(conceded, goals_against)]);
        let points = (!basis.counts_wins()).then_some(row.points);
        let totals = [
            major(difference, goal_difference),
            minor("BP", or_blank(row.bonus_points)),
            major("Pts", or_blank(points)),
        ];
        let group = if basis.has_berths() {
            "Division"
        } else {
            "Group"
        };
        let end = match self.zone {
            Some(zone) => {
                let verdict = phrases::standing(basis, &basis.zones[zone], row.verdicts[zone]);
                [
                    (Column::names(group).minor(), or_blank(row.group.as_ref())),
                    (Column::words(""), verdict.to_owned()),
                ]
            }
            None => [
                major("Split", or_blank(row.at_split.map(phrases::range))),
                major("Finish", phrases::range(row.bounds)),
            ],
        };
        let goals = goals.into_iter().flatten();
        chain!(start, self.record(row), goals, totals, end)
    }

    /// The cells of its wins, draws and losses.
    fn record(&self, row: &Standing) -> Vec<(Column, String)> {
        let (basis, scoring) = (self.basis, self.basis.league.scoring());
        let drawn = or_blank(row.drawn.filter(|_| scoring.has_draws()));
        let share = (row.played > 0).then(|| {
            let share = row.points as f64 / (scoring.most() as f64 * row.played as f64);
            // Leagues round a half up, and formatting would round it to even.
            format!("{:.3}", (share * 1000.0).round() / 1000.0)
                .trim_start_matches('0')
                .to_owned()
        });
        if basis.counts_wins() {
            let total = || phrases::total(basis, row.points);
            return vec![
                major("W", row.won.map_or_else(total, |won| won.to_string())),
                major("L", or_blank(row.lost)),
                major("T", drawn),
                minor("Pct", or_blank(share)),
                minor("GB", or_blank(self.games_behind(row))),
            ];
        }
        // Overtime has columns of its own where it changes the points.
        let overtime = |results: Option<usize>, plain: Outcome| {
            let does_matter = scoring.points(plain)[0] != scoring.points(plain.close())[0];
            results.filter(|_| does_matter && scoring.score_limit() == Some(ScoreLimit::Overtime))
        };
        let late_wins = overtime(row.won_close, Outcome::Home);
        let late_losses = overtime(row.lost_close, Outcome::Away);
        let less = |all: Option<usize>, late: Option<usize>| Some(all? - late.unwrap_or(0));
        let criteria = basis.tie_rule.criteria();
        let in_regulation = row.won.zip(row.won_close).map(|(all, late)| all - late);
        let in_regulation = in_regulation.filter(|_| criteria.contains(&TieBreak::RegulationWins));
        let share = share.filter(|_| basis.league.is_by_share());
        vec![
            minor("W", or_blank(less(row.won, late_wins))),
            minor("OTW", or_blank(late_wins)),
            minor("D", drawn),
            minor("L", or_blank(less(row.lost, late_losses))),
            minor("OTL", or_blank(late_losses)),
            minor("RW", or_blank(in_regulation)),
            minor("Pct", or_blank(share)),
        ]
    }
}

fn major(heading: &'static str, cell: String) -> (Column, String) {
    (Column::figures(heading), cell)
}

fn minor(heading: &'static str, cell: String) -> (Column, String) {
    (Column::figures(heading).minor(), cell)
}

impl Table {
    pub(super) fn partial_goals_key(&self) -> Option<String> {
        let has_mark = self
            .standings()
            .iter()
            .any(|row| row.partial_goals.is_some());
        has_mark.then(|| format!("{PARTIAL} Without the results that have no score."))
    }

    /// Each group's table, and then those across the groups.
    pub(super) fn sections(&self) -> Vec<Section<'_>> {
        let (basis, all) = (&self.basis, self.standings());
        let groups = all.chunk_by(|one, next| one.group == next.group);
        let groups = groups.map(|rows| {
            let (group, places) = (rows[0].group.as_deref(), rows.iter().map(|row| row.place));
            Section {
                basis,
                heading: phrases::group(basis, group),
                rows: zip(phrases::ranks(&places.collect_vec()), rows).collect(),
                scale: Scale::of(basis, group),
                zone: None,
            }
        });
        let across = chain(&self.next_placed, &self.wild_cards);
        chain(groups, across.filter_map(|table| self.across(table))).collect()
    }

    fn across(&self, table: &NextPlaced) -> Option<Section<'_>> {
        let (basis, zone) = (&self.basis, self.basis.zones.get(table.zone)?);
        let named = |name: &String| self.standings().iter().find(|row| row.name == *name);
        let rows = table.teams.iter().flat_map(named);
        let mut rows = zip(phrases::ranks(&table.ranks), rows).collect_vec();
        let (first, cards) = (rows.first()?.1, zone.foot().wild_cards());
        if cards > 0 {
            // A race lists only those that are in it, and the first team outside the cards.
            let is_in_race = |row: &Standing| row.verdicts[table.zone] != Verdict::Below;
            let last = rows.iter().rposition(|(_, row)| is_in_race(row));
            rows.truncate(last.unwrap_or(0).max(cards) + 1);
        }
        let race = format!("wild-card race (the best {cards})");
        let heading = match basis.league.team(&first.name).ok()?.conference() {
            _ if cards == 0 => next_placed(zone),
            Some(conference) => capitalised(&format!("{} {race}", conference.name())),
            None => capitalised(&race),
        };
        Some(Section {
            basis,
            heading: Some(heading),
            scale: Scale::of(basis, first.group.as_deref()),
            rows,
            zone: Some(table.zone),
        })
    }

    /// For each criterion, the teams that it parts; and those that none does.
    pub(super) fn partings(&self) -> Vec<NameList> {
        let (rule, words) = (&self.basis.tie_rule, Vocabulary::of(&self.basis));
        if rule.criteria().is_empty() && rule.play_offs().is_empty() {
            return Vec::new();
        }
        let pairs = self.standings().iter().tuple_windows();
        let pairs = pairs.filter(|(above, below)| above.played + below.played > 0);
        let pairs =
            pairs.sorted_by_key(|(_, below)| !matches!(below.parting, Some(Parting::By(_))));
        let is_over = self.basis.remaining() == 0;
        let mut entries: Vec<NameList> = Vec::new();
        for (above, below) in pairs {
            let (label, link) = match below.parting {
                Some(Parting::By(by)) => (format!("On {}", words.criterion(by)), "above"),
                Some(Parting::Unknown(by)) => {
                    (format!("Not known on {}", words.criterion(by)), "and")
                }
                Some(Parting::PlayOff) if is_over => ("To play off".into(), "and"),
                Some(Parting::PlayOff) => ("Would play off".into(), "and"),
                Some(_) if is_over && rule.shares_places() => ("Sharing a place".into(), "and"),
                Some(_) => ("Level on every tie-break".into(), "and"),
                None => continue,
            };
            let [above, below] = [above, below].map(|row| self.basis.short(&row.name));
            let pair = format!("{above} {link} {below}");
            match entries.iter_mut().find(|entry| entry.label == label) {
                Some(entry) => entry.names.push(pair),
                None => entries.push(NameList {
                    label,
                    names: vec![pair],
                }),
            }
        }
        let commonest = entries
            .iter()
            .position_max_by_key(|entry| entry.names.len());
        if let Some(at) = commonest.filter(|&at| entries[at].names.len() > MOST_PAIRS) {
            let NameList { label, names } = entries.remove(at);
            let names = vec![match entries.len() {
                0 => format!("all {} pairs", names.len()),
                _ => format!("the other {} pairs", names.len()),
            }];
            entries.push(NameList { label, names });
        }
        entries
    }

    /// The teams that others' results put into the zone at this index on the last day played.
    pub(super) fn clinched_without_playing(&self, zone: usize) -> Option<String> {
        let rows = self.standings().iter();
        let rows = rows.filter(|row| row.clinched_without_playing.contains(&zone));
        let names = and(rows.map(|row| self.basis.short(&row.name)));
        let day = phrases::day(self.basis.last_played.filter(|_| !names.is_empty())?);
        let fate = Fate::of(&self.basis, self.basis.zones[zone].foot()).on(Side::Above);
        Some(format!(
            "{names} {fate} without playing, on the results of {day}."
        ))
    }
}
