//! What every report rests on.

use std::sync::Arc;

use itertools::{Itertools, chain};
use jiff::civil::Date;
use league_bounds::TieBreak::{GoalDifference, Goals};
use league_bounds::{League, Outcome, Outcomes, Solver, Sport, Team, TieRule, Winner};
use league_chances::Venue;
use league_import::listing::Status;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::fields;
use super::short_names::short_names;
use crate::note::Note;
use crate::rules::values::Deduction;
use crate::rules::zone::Zone;
use crate::rules::zone_kind::ZoneKind;
use crate::season::{Match, Season};

/// What a report rests on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Basis {
    /// The competition's name, if it has one.
    pub title: Option<String>,
    /// The sport, which sets the words.
    pub sport: Sport,
    /// The day that the season was [rewound](Season::rewind) to.
    pub as_of: Option<Date>,
    /// The day of the latest result, if the dates are known.
    pub last_played: Option<Date>,
    /// The teams, scoring, deductions and matches. Every team index in a report is one of its.
    pub league: League,
    /// How teams level on points are ordered.
    pub tie_rule: TieRule,
    /// The zones, from the top down.
    pub zones: Arc<[Zone]>,
    /// The results that were assumed.
    pub assumed: Vec<Match>,
    /// The guesses, made in reading the file, that the verdicts rest on.
    pub guesses: Vec<Note>,
    /// The table that its places are in.
    pub horizon: Horizon,
    /// The day up to which the competition's deductions are known, if there may be later ones.
    pub deductions_known_to: Option<Date>,
    /// The season that the competition's rules are those of, if that is not this one.
    pub rules_of: Option<String>,
    /// Each with the index of its team.
    pub(crate) deductions: Vec<(usize, Deduction)>,
    pub(crate) pool: Option<Pool>,
    short_names: Vec<String>,
}

/// The table that a report's places are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Horizon {
    /// The final table.
    Season,
    /// The table at the end of one stage. More matches follow.
    Stage,
    /// The table on the day of the split. More matches follow.
    Split,
}

/// The sort of group, where each has its own first place. The groups after a split have not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pool {
    /// Its teams meet only each other.
    Group,
    /// Its teams also meet those of the others.
    Conference,
    /// The same, and it is one part of a conference.
    Division,
}

impl Basis {
    pub(super) fn new(season: &Season, league: &League) -> Self {
        let matches = season.matches().iter();
        let assumed = matches
            .clone()
            .filter(|game| game.status == Status::Assumed);
        let last_played = matches.filter_map(Match::played_on).max();
        let guesses = season.notes().iter().filter(|note| note.is_assumption());
        Self {
            title: season.title().map(str::to_owned),
            sport: season.sport(),
            as_of: season.as_of(),
            last_played: last_played.filter(|_| season.require_dates().is_ok()),
            league: league.clone(),
            tie_rule: season.tie_rule().clone(),
            zones: season.zones().into(),
            assumed: assumed.copied().collect(),
            guesses: guesses.cloned().collect(),
            horizon: if season.is_stage() {
                Horizon::Stage
            } else {
                Horizon::Season
            },
            deductions: season.deductions().cloned().collect(),
            deductions_known_to: season.deductions_known_to(),
            rules_of: season.rules_of().map(str::to_owned),
            pool: pool(league, season.zones()),
            short_names: short_names(league, &season.clubs),
        }
    }

    /// Before a split, the same for the table on the day of it, whose zones are the places that
    /// lead into the upper groups. Otherwise no change.
    pub(crate) fn until_split(self) -> Self {
        let Some(split) = self.league.split() else {
            return self;
        };
        let cuts = split.sizes().iter().dropping_back(1).scan(0, |last, size| {
            *last += size;
            Zone::new(&format!("Top {last}"), 1..=*last).ok()
        });
        Self {
            tie_rule: self.tie_rule.at_split(),
            zones: cuts.map(|zone| zone.with_kind(ZoneKind::Good)).collect(),
            league: self.league.until_split(),
            horizon: Horizon::Split,
            ..self
        }
    }

    /// `solver` under this tie rule, which at a split is not the season's.
    pub(super) fn solver(&self, solver: &Solver) -> Solver {
        solver.clone().tie_rule(self.tie_rule.clone())
    }

    /// The outcomes of the sport of which `holds` is true.
    pub(crate) fn outcomes(&self, holds: impl Fn(Outcome) -> bool) -> Outcomes {
        let all = self.league.scoring().outcomes().iter();
        all.filter(|&outcome| holds(outcome)).collect()
    }

    pub(crate) fn won_by(&self, winner: Winner) -> Outcomes {
        self.outcomes(|outcome| outcome.winner() == winner)
    }

    /// Whether every team's points are just its wins, as in baseball, where a tie may count as half.
    pub(crate) fn counts_wins(&self) -> bool {
        let scoring = self.league.scoring();
        let is_win_or_loss =
            scoring.outcomes().iter().count() == 2 && [scoring.win(), scoring.loss()] == [1, 0];
        let is_tie_half = self.sport == Sport::AmericanFootball && scoring == self.sport.scoring();
        (is_win_or_loss || is_tie_half) && self.deductions.is_empty()
    }

    /// The points that make one of what a reader counts, which is wins or points.
    pub(crate) fn points_per_unit(&self) -> i64 {
        if self.counts_wins() {
            self.league.scoring().win()
        } else {
            1
        }
    }

    /// Whether it speaks of berths and divisions, as North American leagues do.
    pub(crate) fn has_berths(&self) -> bool {
        !self.league.conferences().is_empty()
            || self.zones.iter().any(|zone| zone.foot().spans_conference())
    }

    /// The teams, as today's table lists them.
    pub(crate) fn order(&self) -> Vec<usize> {
        let rows = self.league.standings(&self.tie_rule);
        rows.iter().map(|row| row.team().index()).collect()
    }

    /// Where its matches are played. Groups in which each pair meets once are those of a tournament.
    pub(crate) fn venue(&self) -> Venue {
        match self.pool {
            Some(Pool::Group) if self.pairs().all_unique() => Venue::Neutral,
            _ => Venue::Home,
        }
    }

    /// The teams of each match, the lower index first.
    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let games = self.league.matches().iter();
        games.map(|game| [game.home().min(game.away()), game.home().max(game.away())])
    }

    pub(crate) fn teams(&self) -> usize {
        self.league.teams().len()
    }

    /// The lowest place that there is in any group.
    pub(crate) fn last_place(&self) -> usize {
        let groups = self.league.groups().iter();
        let in_none = self.league.teams().filter(|team| team.group().is_none());
        groups
            .map(|group| *group.places().end())
            .fold(in_none.count(), usize::max)
    }

    /// The lowest place of the table that `group` is in. After a split, that is the whole league.
    pub(crate) fn places_in(&self, group: Option<&str>) -> usize {
        match self.pool {
            Some(_) => (0..self.teams())
                .filter(|&team| self.group(team) == group)
                .count(),
            None => self.teams(),
        }
    }

    /// Matches played, with those that a table of standings stands for.
    pub(crate) fn played(&self) -> usize {
        self.league.teams().map(|team| team.played()).sum::<usize>() / 2
    }

    pub(crate) fn remaining(&self) -> usize {
        self.league.fixtures().count()
    }

    /// False if it starts from a table that has points, but not the matches that they came from.
    pub(crate) fn knows_played(&self) -> bool {
        let mut starts = self.league.teams().map(|team| team.start());
        starts.all(|(points, played)| points == 0 || played.is_some())
    }

    /// How many matches each team plays in all, if that is the same for all.
    pub(crate) fn matches_each(&self) -> Option<usize> {
        let teams = self.league.teams();
        let mut totals = teams.map(|team| team.played() + team.remaining());
        self.knows_played()
            .then_some(totals.all_equal_value().ok()?)
    }

    /// How often the teams of a table meet, if that is the same for all and they meet no others.
    pub(crate) fn meetings(&self) -> Option<usize> {
        let mut meetings = self.league.teams().map(|team| {
            let rivals = self.places_in(self.group(team.index())) - 1;
            let matches = team.played() + team.remaining();
            (matches.checked_rem(rivals)? == 0).then(|| matches / rivals)
        });
        let meetings = meetings.all_equal_value().ok()??;
        let listed = self.pairs().counts();
        let is_even = listed.values().all(|&times| times <= meetings);
        (is_even && self.knows_played() && self.pool.is_none_or(|pool| pool == Pool::Group))
            .then_some(meetings)
    }

    pub(crate) fn name(&self, team: usize) -> &str {
        self.league.team(team).map_or("", |team| team.name())
    }

    pub(crate) fn points(&self, team: usize) -> i64 {
        self.league.team(team).map_or(0, |team| team.points())
    }

    /// The name of `team` for a reader.
    pub(crate) fn short_name(&self, team: usize) -> &str {
        &self.short_names[team]
    }

    /// The same for the team with this whole name.
    pub(crate) fn short(&self, name: &str) -> String {
        let team = self.league.team(name);
        team.map_or(name, |team| self.short_name(team.index()))
            .to_owned()
    }

    /// This, but with every name as the file spells it.
    pub(crate) fn with_whole_names(mut self) -> Self {
        self.short_names = Vec::from_iter(self.league.teams().map(|team| team.name().to_owned()));
        self
    }

    pub(crate) fn group(&self, team: usize) -> Option<&str> {
        Some(self.league.team(team).ok()?.group()?.name())
    }

    /// The goals of `team` in its results that have a score, if it has others. There are none in a
    /// league with no score at all.
    pub(crate) fn partial_goals(&self, team: Team) -> Option<league_bounds::Goals> {
        let (goals, _) = team.known_goals().filter(|&(_, unscored)| unscored > 0)?;
        let mut all = self.league.teams().filter_map(Team::known_goals);
        all.any(|(goals, _)| goals.scored() > 0).then_some(goals)
    }

    /// The points taken from `team`, less any given back.
    pub(crate) fn deduction(&self, team: usize) -> i64 {
        let own = self
            .deductions
            .iter()
            .filter(|(deducted, _)| *deducted == team);
        own.map(|(_, deduction)| deduction.points).sum()
    }
}

/// The fields that every answer has.
impl Serialize for Basis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let zones = self.zones.iter().map(|zone| {
            let (first, last) = zone.places().into_inner();
            let zone_fields =
                json!({ "name": zone.name(), "first": first, "last": last, "kind": zone.kind() });
            let mut all = json!(fields::Joined::new(&zone_fields, zone.foot()));
            all.as_object_mut().map(|all| all.remove("place"));
            all
        });
        let deducted = (0..self.teams()).filter(|&team| self.deduction(team) != 0);
        let deductions =
            deducted.map(|team| json!({ "name": self.name(team), "points": self.deduction(team) }));
        let assumed = self.assumed.iter().map(|game| {
            let (home, away) = (self.name(game.home), self.name(game.away));
            let score = fields::score(game.score);
            json!({ "home": home, "away": away, "score": score, "result": game.outcome() })
        });
        let ties = match self.tie_rule.criteria() {
            [] if self.tie_rule.shares_places() => "shared".to_owned(),
            [] => "open".to_owned(),
            [GoalDifference, Goals] if self.tie_rule.shares_places() => {
                "goal-difference".to_owned()
            }
            criteria => criteria.iter().join(","),
        };
        let guesses = self.guesses.iter().map(Note::to_string);
        let fields = [
            ("title", json!(self.title)),
            ("as_of", json!(self.as_of.or(self.last_played))),
            ("ties", json!(ties)),
            ("sport", json!(self.sport)),
            ("scoring", json!(self.league.scoring().to_string())),
            ("meetings", json!(self.meetings())),
            ("played", json!(self.played())),
            ("remaining", json!(self.remaining())),
            ("zones", zones.collect()),
            ("deductions", deductions.collect()),
            ("deductions_known_to", json!(self.deductions_known_to)),
            ("rules_of", json!(self.rules_of)),
            ("assumed", assumed.collect()),
            ("horizon", json!(self.horizon)),
            ("guesses", guesses.collect()),
        ];
        let split = self.league.split().map(ToString::to_string);
        serializer.collect_map(chain(fields, split.map(|split| ("split", json!(split)))))
    }
}

fn pool(league: &League, zones: &[Zone]) -> Option<Pool> {
    let groups = league.groups();
    if groups.is_empty() || groups.iter().any(|group| *group.places().start() > 1) {
        return None;
    }
    let names = league.teams().map(|team| Some(team.group()?.name()));
    let names = names.collect_vec();
    let mut matches = league.matches().iter();
    let do_groups_meet = matches.any(|game| names[game.home()] != names[game.away()]);
    let is_divided = |team: Team| team.conference().is_some_and(|it| Some(it) != team.group());
    let has_divisions =
        league.teams().any(is_divided) || zones.iter().any(|zone| zone.foot().spans_conference());
    Some(match (has_divisions, do_groups_meet) {
        (true, _) => Pool::Division,
        (false, true) => Pool::Conference,
        (false, false) => Pool::Group,
    })
}
