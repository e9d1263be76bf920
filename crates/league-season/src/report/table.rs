//! The standings, with the places that each team can still reach.

use itertools::{Itertools, chain};
use league_bounds::{Bounds, CutStatus, Doubt, Goals, Outcome, Parting, TableRow};
use serde::{Serialize, Serializer};

use super::analysis::Analysis;
use super::basis::Basis;
use super::fields;
use super::verdict::{ByZone, Doubts, Statuses, Verdict, doubts};

/// The answer of [`Analysis::table`].
#[derive(Clone, Debug, Serialize)]
pub struct Table {
    /// What it rests on.
    #[serde(flatten)]
    pub basis: Basis,
    teams: Vec<Standing>,
    /// A table for each zone that takes the best of the teams placed next in their groups.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub next_placed: Vec<NextPlaced>,
    /// For each zone with wild cards, a table of each conference's teams that would need one today.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wild_cards: Vec<NextPlaced>,
}

/// The teams that are just below a zone in their groups today, ranked against each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NextPlaced {
    /// The zone's index in [`Basis::zones`].
    pub zone: usize,
    /// The teams' names from the best down.
    pub teams: Vec<String>,
    /// The rank of each. Teams that nothing parts share one.
    pub ranks: Vec<usize>,
}

impl NextPlaced {
    fn new(zone: usize, rows: &[TableRow]) -> Self {
        Self {
            zone,
            teams: Vec::from_iter(rows.iter().map(|row| row.team().name().to_owned())),
            ranks: rows.iter().map(|row| *row.places().start()).collect(),
        }
    }
}

/// One row of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The team's name.
    pub name: String,
    /// Its group, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Its place today. Teams that the tie rule doesn't part share one.
    pub place: usize,
    /// What parts it from the row above, if they are level on points and there are tie-breaks.
    #[serde(rename = "parted_by", serialize_with = "fields::text")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parting: Option<Parting>,
    /// Matches played.
    pub played: usize,
    /// Matches still to play.
    pub remaining: usize,
    /// Matches won. This and the next two are `None` if it starts from a table that lacks them.
    pub won: Option<usize>,
    /// Matches drawn.
    pub drawn: Option<usize>,
    /// Matches lost.
    pub lost: Option<usize>,
    /// How many of its wins came after overtime or in the deciding set, if the points tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub won_close: Option<usize>,
    /// The same for its losses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost_close: Option<usize>,
    /// Its bonus points, in a sport that has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bonus_points: Option<i64>,
    /// The goals that it scored, or in other sports the runs, points or sets, if all are known.
    pub goals_for: Option<u64>,
    /// Those that it conceded.
    pub goals_against: Option<u64>,
    /// Goals for, less goals against. `None` if it has a result without a score, or starts from a
    /// table that gives neither its goals nor their difference.
    pub goal_difference: Option<i64>,
    /// Its points, after any deduction.
    pub points: i64,
    /// The points taken from it.
    pub deduction: i64,
    /// Its best and worst final place.
    #[serde(flatten, serialize_with = "fields::bounds")]
    pub bounds: Bounds,
    /// Its best and worst place on the day of a split that is still to come.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "at_split")]
    pub at_split: Option<Bounds>,
    /// What is proved about each of [`Basis::zones`].
    #[serde(rename = "zones")]
    pub verdicts: ByZone<Verdict>,
    /// The zones across groups that it clinched on the last day played, without playing.
    #[serde(skip)]
    pub(crate) clinched_without_playing: Vec<usize>,
    /// Its goals in the results that have a score, if some of the league's have one and some of
    /// its own don't.
    #[serde(skip)]
    pub(crate) partial_goals: Option<Goals>,
}

fn at_split<S: Serializer>(bounds: &Option<Bounds>, serializer: S) -> Result<S::Ok, S::Error> {
    match bounds {
        Some(bounds) => fields::bounds(bounds, serializer),
        None => serializer.serialize_none(),
    }
}

impl Table {
    /// The teams, group by group and from the top down.
    pub fn standings(&self) -> &[Standing] {
        &self.teams
    }
}

impl Doubts for Table {
    fn doubts(&self) -> Vec<Doubt> {
        let at_split = self.teams.iter().filter_map(|row| row.at_split);
        let at_end = self.teams.iter().map(|row| row.verdicts.doubts(row.bounds));
        chain!(at_end.flatten(), at_split.flat_map(doubts)).collect()
    }
}

impl Analysis<'_> {
    /// Where each team stands, where it can still finish, and what that settles.
    pub fn table(&self) -> Table {
        let (basis, rule) = (self.basis(), self.season.tie_rule());
        let at_split = self.league.split().map(|_| basis.clone().until_split());
        let today = self.statuses(&self.solver, &self.league);
        let eve = self.statuses_before_last_day(&basis).unwrap_or_default();
        let tables = chain!([&basis], &at_split).collect_vec();
        let all_bounds = self.solver.easy_first(&tables, |solver, table| {
            table.solver(solver).all_bounds(&table.league)
        });
        let scoring = self.league.scoring();
        let has_close = !scoring.has_bonus() && scoring.outcomes().contains(Outcome::Home.close());
        // A table that the season starts from doesn't say how its matches were won.
        let is_listed = basis.knows_played()
            && basis.played() + basis.remaining() == self.league.matches().len();
        let can_part = !(rule.criteria().is_empty() && rule.play_offs().is_empty());
        let teams = self.league.standings(rule).into_iter().map(|row| {
            let (team, index) = (row.team(), row.team().index());
            let bounds = all_bounds[0][index];
            let verdicts = basis.verdicts(index, bounds, &today);
            let clinched_without_playing = (0..verdicts.len()).filter(|&zone| {
                verdicts[zone] == Verdict::Inside
                    && eve.of(zone, index) == Some(CutStatus::Open)
                    && !self.played_on_last_day(&basis, index)
            });
            let has_results =
                basis.knows_played() && team.won() + team.drawn() + team.lost() == team.played();
            let close = (is_listed && has_close).then(|| team.close_results());
            Standing {
                name: team.name().to_owned(),
                group: basis.group(index).map(str::to_owned),
                place: *row.places().start(),
                parting: row.parting().filter(|_| can_part),
                played: team.played(),
                remaining: team.remaining(),
                won: has_results.then(|| team.won()),
                drawn: has_results.then(|| team.drawn()),
                lost: has_results.then(|| team.lost()),
                won_close: close.map(|[won, _]| won),
                lost_close: close.map(|[_, lost]| lost),
                bonus_points: (is_listed && scoring.has_bonus()).then(|| team.bonus_points()),
                goals_for: team.goals().map(|goals| goals.scored()),
                goals_against: team.goals().map(|goals| goals.conceded()),
                goal_difference: team.goal_difference(),
                partial_goals: basis.partial_goals(team),
                points: team.points(),
                deduction: basis.deduction(index),
                bounds,
                at_split: all_bounds.get(1).map(|all| all[index]),
                clinched_without_playing: clinched_without_playing.collect(),
                verdicts,
            }
        });
        let teams = teams.collect();
        let (mut next_placed, mut wild_cards) = (Vec::new(), Vec::new());
        for (at, zone) in basis.zones.iter().enumerate() {
            let last = *zone.places().end();
            if zone.extra() > 0 {
                let rows = self.league.standings_across(last + 1, rule);
                next_placed.push(NextPlaced::new(at, &rows));
            }
            if zone.foot().wild_cards() > 0 {
                let races = self.league.standings_in_conferences(last, rule);
                wild_cards.extend(races.iter().map(|rows| NextPlaced::new(at, rows)));
            }
        }
        Table {
            next_placed,
            wild_cards,
            basis,
            teams,
        }
    }

    /// The statuses before the last day played, if a zone crosses groups.
    fn statuses_before_last_day(&self, basis: &Basis) -> Option<Statuses> {
        basis.zones.iter().find(|zone| zone.extra() > 0)?;
        let eve = basis.last_played?.yesterday().ok();
        Some(self.statuses(&self.solver, &self.season.league_on(eve)))
    }

    fn played_on_last_day(&self, basis: &Basis, team: usize) -> bool {
        let mut matches = self.season.matches().iter();
        matches.any(|game| game.involves(team) && game.played_on() == basis.last_played)
    }
}
