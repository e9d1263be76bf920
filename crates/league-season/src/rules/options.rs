//! Every option that describes a league and its file, each defined once.

use std::path::PathBuf;

use contest_text::Quoted;
use jiff::civil::Date;
use league_bounds::{Carry, Scoring, Split, Sport, TieRule};
use league_import::date::DateOrder;
use league_import::{Column, Encoding};
use serde_json::json;

use super::assumption::Assumption;
use super::built_in::BuiltIn;
use super::club::Club;
use super::file::{RulesErrorKind, reworded};
use super::section::Sections;
use super::setting::{Setting, options};
use super::values::{Alias, Award, Cancellation, Conference, Deduction, Meetings, PerGroup, Ties};
use super::zone::Zone;

options! {
    /// A league's rules, and how to read its file. By default they say nothing.
    ///
    /// Each field is a key of a rules file, which they read from. With the feature `clap` they are
    /// also command-line options. [`BuiltIn`] has those of some competitions.
    ///
    /// ```
    /// use league_season::Rules;
    ///
    /// let rules: Rules = "version = 1\nzone = 'Down=-1'\ndeduct = 'Elm=2'".parse()?;
    /// let (season, _) = rules.load(b"Home,Away,Score\nAsh,Elm,0-1\nElm,Ash,", None)?;
    /// assert_eq!(season.zones()[1].to_string(), "Down=2");
    /// assert_eq!(season.league().team("Elm")?.points(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Clone, Debug, Default)]
    #[non_exhaustive]
    pub struct Rules {
        /// Heading for the answer, in place of the one in the file
        #[flag(long, value_name = "TEXT")]
        pub title: Option<String>,
        /// A zone such as "Relegation=18-20", "Relegation=-3" for the last three, "Last 16=1-2+4"
        /// with the best four placed next in their groups, "Play-offs=1-3+2 wild cards" or
        /// "Top seed=1 in conference"; repeatable
        #[flag(long, value_name = "NAME=PLACES")]
        pub zone: Vec<Zone>,
        /// How level teams are placed: open, shared or goal-difference
        #[flag(long, value_name = "RULE")]
        pub ties: Option<Ties>,
        /// Criteria for level teams, in order, such as h2h-points,goal-difference,goals,wins
        #[flag(long, value_name = "A,B,C", conflicts_with = "ties")]
        pub tie_breaks: Option<TieRule>,
        /// football (the default), handball, basketball, baseball, ice-hockey, volleyball,
        /// rugby-union or american-football
        #[flag(long, value_name = "NAME")]
        pub sport: Option<Sport>,
        /// In place of the sport's points: 3-1-0 with draws, 2-1 without, or 2-2-1-0 for a win,
        /// a win after overtime, a loss after it and a loss
        #[flag(long, value_name = "FIGURES")]
        pub points: Option<Scoring>,
        /// Order the table by points per match played, as American football always is
        #[flag(long)]
        pub by_share: bool,
        /// A group or division such as "North=Ash,Elm,Oak", whose teams are placed among
        /// themselves; repeatable
        #[flag(long, value_name = "NAME=TEAMS")]
        pub group: Vec<Conference>,
        /// A conference of groups such as "East=North,South", in which wild cards are given;
        /// repeatable
        #[flag(long, value_name = "NAME=GROUPS")]
        pub conference: Vec<Conference>,
        /// Part the table into groups: 33:6,6 is two of six, once each team has played 33 matches
        #[flag(long, value_name = "MATCHES:SIZES")]
        pub split: Option<Split>,
        /// The points kept at the split: all (the default), half-down or half-up; once, or for
        /// each group
        #[flag(long, value_name = "RULE")]
        pub carry: Option<PerGroup<Carry>>,
        /// How often a group's teams meet after the split; once, or for each group, as in 2,0
        #[flag(long, value_name = "N")]
        pub split_meetings: Option<PerGroup<usize>>,
        /// A deduction such as "Everton=8", or "Everton=10@2023-11-17" from that day; a negative
        /// number gives points back; repeatable
        #[flag(long, value_name = "TEAM=POINTS")]
        pub deduct: Vec<Deduction>,
        /// Count matches after this day as unplayed
        #[flag(long, value_name = "YYYY-MM-DD", value_parser = super::setting::day)]
        pub as_of: Option<Date>,
        /// A result such as "Arsenal vs Chelsea: 2 1", or with home, draw or away; OT, home-bonus
        /// or away-bonus may follow; repeatable
        #[flag(long, value_name = "RESULT")]
        pub assume: Vec<Assumption>,

        /// Today's table, as a sheet, pasted text or JSON; the file then holds the matches that
        /// it doesn't count yet
        #[flag(long, value_name = "TABLE")]
        pub standings: Option<PathBuf>,
        /// The code page of a file that is not UTF-8, such as windows-1250
        #[flag(long, value_name = "LABEL")]
        pub encoding: Option<Encoding>,
        /// The sheet of a workbook, if not the one that has matches
        #[flag(long, value_name = "NAME")]
        pub sheet: Option<String>,
        /// The column or JSON path for home, away, score, home-goals, away-goals, date, status,
        /// notes, season, division, stage or group, such as "home=sides.0.name"; repeatable
        #[flag(long, value_name = "ROLE=NAME")]
        pub column: Vec<Column>,
        /// How often each pair meets in the full season, or that the file lists every match
        #[flag(long, value_name = "N|listed")]
        pub meetings: Option<Meetings>,
        /// Pick one season, or one championship such as Apertura
        #[flag(long, value_name = "LABEL")]
        pub season: Option<String>,
        /// Pick one division or group, by its label or by one of its teams
        #[flag(long, value_name = "LABEL")]
        pub division: Option<String>,
        /// Count only this stage, or with `all` every match; repeatable
        #[flag(long, value_name = "LABEL")]
        pub stage: Vec<String>,
        /// Join two spellings of a club; repeatable
        #[flag(long, value_name = "OLD=NEW")]
        pub alias: Vec<Alias>,
        /// Strike out a team and all its matches; repeatable
        #[flag(long, value_name = "TEAM")]
        pub withdraw: Vec<String>,
        /// A match such as "Ash vs Elm" that will never be played; repeatable
        #[flag(long, value_name = "MATCH")]
        pub cancelled: Vec<Cancellation>,
        /// A remark of the file's that says nothing about any result; repeatable
        #[flag(long, value_name = "TEXT", allow_hyphen_values = true)]
        pub ignore_remark: Vec<String>,
        /// How to read 03/04/24: day-first, month-first or year-first
        #[flag(long, value_name = "ORDER")]
        pub dates: Option<DateOrder>,
        /// A sheet's one column of scores gives the away team's goals first
        #[flag(long)]
        pub away_first: bool,
        /// It gives the home team's goals first, though the away team's column comes first
        #[flag(long, conflicts_with = "away_first")]
        pub home_first: bool,

        /// The competition's name.
        #[flag(skip)]
        pub name: Option<String>,
        /// The season that the rules were written for, such as `2025-26`.
        #[flag(skip)]
        pub holds_for: Option<String>,
        /// What files call this competition and no other.
        #[flag(skip)]
        pub known_as: Vec<String>,
        /// What files call this competition and others too, which `clubs` then tell apart.
        #[flag(skip)]
        pub shared_names: Vec<String>,
        /// The competition's clubs, each with its spellings.
        #[flag(skip)]
        pub clubs: Vec<Club>,
        /// Whether a file that names no competition is this one, if its teams are those of `group`.
        #[flag(skip)]
        pub known_by_clubs: bool,
        /// Whether each conference is one table, so that only tie-breaks go by the groups.
        #[flag(skip)]
        pub conference_tables: bool,
        /// The days whose matches don't count. A cup's matches on other days then do.
        #[flag(skip)]
        pub not_counted: Vec<Date>,
        /// Results that were decided off the pitch.
        #[flag(skip)]
        pub award: Vec<Award>,
        /// The day up to which the deductions of a running season are known.
        #[flag(skip)]
        pub known_up_to: Option<Date>,
        /// A section for each season, with the keys that hold in it.
        #[flag(skip)]
        pub(super) seasons: Sections,
        /// The number of teams that the places of zones and play-offs were written for.
        #[flag(skip)]
        pub teams: Option<usize>,
        /// The number of teams in each group, if the competition is played in groups.
        #[flag(skip)]
        pub group_size: Option<usize>,
        /// The number of matches that each team plays, if they are no round robin.
        #[flag(skip)]
        pub matches: Option<usize>,
        /// Whether the competition goes on after this table, so that nobody ends it as champion.
        #[flag(skip)]
        pub more_matches_follow: bool,
        /// The criteria between teams of different groups, until they join `tie_breaks`.
        #[flag(skip)]
        pub(super) tie_breaks_across_groups: Option<TieRule>,
        /// The criteria for a tie in a conference, until they join `tie_breaks`.
        #[flag(skip)]
        pub(super) tie_breaks_in_conference: Option<TieRule>,
        /// The places whose ties with the next are played off, until they join `tie_breaks`.
        #[flag(skip)]
        pub(super) play_offs: Vec<usize>,
        /// The day on which the file is read, after which no match can have a result. It is no key.
        #[serde(skip)]
        #[flag(skip)]
        pub today: Option<Date>,
        /// The file's name without its ending, which may be all that names the competition. It is
        /// no key.
        #[serde(skip)]
        #[flag(skip)]
        pub file_name: Option<String>,
        /// Whether any of them were read from a rules file, which then says what the league is.
        #[serde(skip)]
        #[flag(skip)]
        pub(crate) is_from_file: bool,
    }
}

/// The keys of a rules file, with their values.
pub type Keys = serde_json::Map<String, serde_json::Value>;

/// `value` with each number as text, which is how every key is read.
fn quoted(value: serde_json::Value) -> serde_json::Value {
    use serde_json::Value::{Array, Number, Object};
    match value {
        Number(number) => number.to_string().into(),
        Array(items) => items.into_iter().map(quoted).collect(),
        Object(keys) => keys
            .into_iter()
            .map(|(key, value)| (key, quoted(value)))
            .collect(),
        other => other,
    }
}

impl Rules {
    /// Rules that say nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The results that a match can have and their points, if they name a sport or points.
    pub fn scoring(&self) -> Option<Scoring> {
        match self.points {
            Some(points) => Some(self.sport.unwrap_or_default().scoring_with(points)),
            None => self.sport.map(Sport::scoring),
        }
    }

    /// These rules with `top` laid over them. What `top` sets wins, and lists are joined. A zone
    /// with the same name or places replaces one here, as do a group of the same name, an alias
    /// for the same spelling, a column of the same role and a result for the same match.
    #[must_use]
    pub fn overlay(mut self, top: Self) -> Self {
        if top.tie_rule().is_some() {
            (self.ties, self.tie_breaks) = (None, None);
        }
        if !top.stage.is_empty() {
            self.stage.clear();
        }
        if top.away_first || top.home_first {
            (self.away_first, self.home_first) = (false, false);
        }
        // The places of zones are known only in a season, which is where these may give way.
        for zone in &mut self.zone {
            zone.is_overlaid = true;
        }
        self.merged(top)
    }

    /// These rules with one key laid over them, as [`Advice`](crate::Advice) gives it. Without
    /// values, the key is a flag. The key `rules` puts a [`BuiltIn`] competition under them.
    ///
    /// # Errors
    /// There is no such key, or it takes no such values.
    pub fn with(self, key: &str, values: &[impl AsRef<str>]) -> Result<Self, RulesErrorKind> {
        let values = values.iter().map(AsRef::as_ref).collect::<Vec<_>>();
        self.with_keys(Keys::from_iter([match values[..] {
            [] => (key.to_owned(), json!(true)),
            [value] => (key.to_owned(), json!(value)),
            _ => (key.to_owned(), json!(values)),
        }]))
    }

    /// The same for several keys, whose values are as a rules file has them.
    ///
    /// # Errors
    /// As for [`with`](Self::with).
    pub fn with_keys(mut self, mut keys: Keys) -> Result<Self, RulesErrorKind> {
        let invalid = |key: &str, reason: &str| {
            RulesErrorKind::Invalid(format!("{}: {}", Quoted(key), reworded(reason)))
        };
        if let Some(name) = keys.remove("rules") {
            self = BuiltIn::find(name.as_str().unwrap_or_default())?
                .rules()
                .overlay(self);
        }
        let mut top = Self::new();
        for (key, value) in keys.into_iter().filter(|(_, value)| !value.is_null()) {
            let one = serde_json::from_value(json!({ &key: quoted(value) }));
            top = top.merged(one.map_err(|error| invalid(&key, &error.to_string()))?);
        }
        top.zone
            .iter_mut()
            .for_each(|zone| zone.for_teams = top.teams);
        let mut rules = self.overlay(top);
        rules
            .gather_tie_rule()
            .map_err(|(key, reason)| invalid(key, &reason))?;
        Ok(rules)
    }

    /// The keys that say what these rules do, which must have no sections.
    pub(crate) fn keys(mut self) -> Keys {
        self.scatter_tie_rule();
        (self.today, self.file_name, self.is_from_file) = (None, None, false);
        self.written()
    }

    /// How level teams are placed, if they say.
    pub fn tie_rule(&self) -> Option<TieRule> {
        self.tie_breaks
            .clone()
            .or(self.ties.clone().map(|ties| ties.0))
    }

    pub(crate) fn is_by_share(&self) -> bool {
        self.by_share || self.sport == Some(Sport::AmericanFootball)
    }

    pub(crate) fn counts_every_stage(&self) -> bool {
        self.stage
            .iter()
            .any(|stage| stage.eq_ignore_ascii_case("all"))
    }

    pub(crate) fn picks_stages(&self) -> bool {
        !self.stage.is_empty() && !self.counts_every_stage()
    }
}
