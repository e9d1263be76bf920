//! One league's season, with its rules.

mod assumed;
mod builder;
mod changes;
mod day;
mod matches;
mod notes;
mod own_rules;
mod rulings;
mod setup;
mod split;
pub(crate) mod tally;

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use jiff::civil::Date;
use league_bounds::{League, Sport, TieRule};

pub use builder::SeasonBuilder;
pub use matches::{Match, MatchKey};

use crate::error::{SeasonError, SeasonErrorKind};
use crate::note::Note;
use crate::rules::club::{self, Identity};
use crate::rules::options::Rules;
use crate::rules::outline::Outline;
use crate::rules::values::Deduction;
use crate::rules::zone::Zone;
use day::Day;
use league_import::name;
use split::plan::Plan;

/// The teams and the whole schedule of one league, with its rules.
///
/// A change that is refused leaves it as it was.
#[derive(Clone, Debug)]
pub struct Season {
    /// The teams with their records, groups and scoring, and no match.
    start: League,
    /// Every match that was listed, added before a split, or assumed.
    schedule: Vec<Match>,
    /// Each with the index of its team.
    deductions: Vec<(usize, Deduction)>,
    split: Option<Plan>,
    sport: Sport,
    tie_rule: TieRule,
    title: Option<String>,
    /// What chooses its section of a competition's rules.
    pub(crate) outline: Outline,
    rules_of: Option<String>,
    /// The rules that it was last set up by, for its own season.
    rules: Arc<Rules>,
    /// The club of its competition that each team is, as far as that is known.
    pub(crate) clubs: Vec<Option<Identity>>,
    zones: Vec<Zone>,
    as_of: Option<Date>,
    pub(crate) is_stage: bool,
    /// The guesses that no later change undoes.
    pub(crate) lasting_notes: Vec<Note>,
    /// Why it can't be replayed by date.
    pub(crate) date_fault: Option<SeasonError>,
    /// Worked out from the rest when it is first wanted after a change, as `notes` is.
    today: OnceLock<Day>,
    notes: OnceLock<Vec<Note>>,
}

impl Season {
    /// The guesses made in reading the file and in applying the rules.
    pub fn notes(&self) -> &[Note] {
        self.notes.get_or_init(|| self.gather_notes())
    }

    /// The heading of reports, if there is one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The season that its competition's rules were written for, if that is not its own. No
    /// deductions are then known.
    pub fn rules_of(&self) -> Option<&str> {
        self.rules_of.as_deref()
    }

    /// The day up to which its rules know the deductions, if there may be later ones.
    pub fn deductions_known_to(&self) -> Option<Date> {
        let day = self.rules.known_up_to;
        day.filter(|&day| self.as_of.is_none_or(|as_of| as_of > day))
    }

    /// The zones, from the top down. The title is always one.
    pub fn zones(&self) -> &[Zone] {
        &self.zones
    }

    /// The sport, which decides the words of reports.
    pub fn sport(&self) -> Sport {
        self.sport
    }

    /// How teams level on points are placed.
    pub fn tie_rule(&self) -> &TieRule {
        &self.tie_rule
    }

    /// The day that the season was [rewound](Self::rewind) to.
    pub fn as_of(&self) -> Option<Date> {
        self.as_of
    }

    /// Whether this is one stage of a longer competition, so that nobody ends it as champion or
    /// relegated.
    pub fn is_stage(&self) -> bool {
        self.is_stage
    }

    /// The matches of [`league`](Self::league), in its order: by date if the played ones all have
    /// one, and else as the file lists them.
    ///
    /// Void matches and double forfeits are not among them, nor are the matches after a split
    /// that is still to come.
    pub fn matches(&self) -> &[Match] {
        &self.today().matches
    }

    /// The season as the solver takes it today: with its groups, with a split to come, or as it
    /// goes on after one.
    pub fn league(&self) -> League {
        self.today().league.clone()
    }

    /// The index in [`league`](Self::league) of the team with exactly this name, or else of the
    /// one that has it as a nickname, or else of the only one whose name holds it, whatever the
    /// case and accents.
    ///
    /// # Errors
    /// No team fits, or several do.
    pub fn team(&self, name: &str) -> Result<usize, SeasonError> {
        let teams = self.start.teams().map(|team| team.name()).collect_vec();
        club::called(name, &self.clubs, &teams).map_or_else(|| find_team(name, &teams), Ok)
    }

    fn today(&self) -> &Day {
        self.today.get_or_init(|| self.day(Some(Date::MAX)))
    }

    pub(crate) fn team_count(&self) -> usize {
        self.start.teams().len()
    }

    pub(crate) fn name(&self, team: usize) -> String {
        let team = self.start.team(team);
        team.map(|team| team.name().to_owned()).unwrap_or_default()
    }

    pub(crate) fn require_dates(&self) -> Result<(), SeasonError> {
        self.date_fault.clone().map_or(Ok(()), Err)
    }

    /// The days up to today on which the table changed, in order.
    pub(crate) fn days(&self) -> Vec<Date> {
        let results = self.schedule.iter().filter_map(Match::played_on);
        let deductions = self
            .deductions()
            .filter_map(|(_, deduction)| deduction.date);
        results.chain(deductions).sorted().dedup().collect()
    }

    /// The deductions that count today, each with its team.
    pub(crate) fn deductions(&self) -> impl Iterator<Item = &(usize, Deduction)> {
        let today = self.as_of.unwrap_or(Date::MAX);
        (self.deductions.iter()).filter(move |(_, deduction)| deduction.date <= Some(today))
    }

    /// The league at the end of `day`, or with `None` before the season.
    pub(crate) fn league_on(&self, day: Option<Date>) -> League {
        self.day(day).league
    }

    /// Shows `look` the table at the end of each of `days`, which are `None` and then all
    /// [`days`](Self::days). Unplayed matches
    /// may be missing from it, so that a day takes time only for its own results.
    pub(crate) fn replay(
        &self,
        days: &[Option<Date>],
        mut look: impl FnMut(Option<Date>, &League),
    ) {
        if self.split.is_some() {
            return days
                .iter()
                .for_each(|&day| look(day, &self.day(day).league));
        }
        let results = self.schedule.iter().filter(|game| !game.is_unplayed());
        let mut results = results.into_group_map_by(|game| game.played_on());
        let mut table = Day::new(self.start.clone());
        for &day in days {
            table = table.deduct(
                self.deductions()
                    .filter(|(_, deduction)| deduction.date == day),
            );
            table = table.play(results.remove(&day).unwrap_or_default());
            look(day, &table.league);
        }
    }

    /// The season at the end of `day`, or with `None` before its first match.
    fn day(&self, day: Option<Date>) -> Day {
        let matches: Vec<Match> = self
            .schedule
            .iter()
            .map(|game| game.at_end_of(day))
            .collect();
        let deductions: Vec<_> = self
            .deductions()
            .filter(|(_, deduction)| deduction.date <= day)
            .collect();
        match &self.split {
            Some(plan) => plan.day(&self.start, &self.tie_rule, &matches, &deductions),
            None => Day::new(self.start.clone())
                .deduct(deductions)
                .play(&matches),
        }
    }

    /// The unplayed matches, in the order of [`League::fixtures`] and [`League::fixture_ids`].
    pub(crate) fn fixtures(&self) -> impl Iterator<Item = &Match> {
        self.matches().iter().filter(|game| game.is_unplayed())
    }

    /// The number of teams in each table that has its own first place.
    fn table_sizes(&self) -> Vec<usize> {
        let groups = self.start.groups().iter();
        let mut sizes = groups.map(|group| group.teams().len()).collect_vec();
        let ungrouped = self.start.teams().len() - sizes.iter().sum::<usize>();
        sizes.extend((ungrouped > 0).then_some(ungrouped));
        sizes
    }

    /// The lowest place that any team can have.
    fn last_place(&self) -> usize {
        self.table_sizes().into_iter().max().unwrap_or(0)
    }
}

pub(crate) fn find_team<S: AsRef<str>>(query: &str, teams: &[S]) -> Result<usize, SeasonError> {
    let name = |at: usize| teams[at].as_ref().to_owned();
    Err(match name::candidates(query, teams)[..] {
        [team] => return Ok(team),
        [] => SeasonErrorKind::UnknownTeam {
            name: query.to_owned(),
            suggestion: name::suggest(query, teams),
            teams: (0..teams.len()).map(name).sorted().collect(),
        },
        ref several => {
            let names = several.iter().copied().map(name).collect();
            SeasonErrorKind::AmbiguousTeam {
                name: query.to_owned(),
                teams: names,
            }
        }
    }
    .into())
}
