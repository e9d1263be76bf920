//! One league's season, and the changes that a "what if" makes to it.

mod builder;
mod matches;
mod values;
mod zone;
mod zone_kind;

use itertools::Itertools;
use jiff::civil::Date;
use league_bounds::{League, Scoring};

pub use builder::SeasonBuilder;
pub use matches::{Match, Status};
pub use values::{Alias, Assumption, DateOrder, Deduction, Meetings, ValueError};
pub use zone::{Verdict, Zone};
pub use zone_kind::ZoneKind;

use crate::{Note, SeasonError, SeasonErrorKind, name};

/// The teams and the whole schedule of one league, with its zones and deductions.
#[derive(Clone, Debug)]
pub struct Season {
    /// The teams and the scoring, without a match.
    start: League,
    matches: Vec<Match>,
    /// Each with the index of its team.
    deductions: Vec<(usize, Deduction)>,
    pub(crate) title: Option<String>,
    pub(crate) zones: Vec<Zone>,
    pub(crate) as_of: Option<Date>,
    is_stage: bool,
    notes: Vec<Note>,
    date_fault: Option<SeasonError>,
}

impl Season {
    /// Starts a season of these teams. Matches name them by their position here.
    ///
    /// # Errors
    /// There are too few teams or too many, or a name is blank, too long or given twice.
    pub fn builder(
        teams: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<SeasonBuilder, SeasonError> {
        Ok(SeasonBuilder::new(League::new(teams)?))
    }

    /// The guesses made in reading the file.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The heading of reports, if there is one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The zones, from the top down. The title is always one.
    pub fn zones(&self) -> &[Zone] {
        &self.zones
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

    /// Every match, by date if the played ones all have one, and else as the file lists them.
    pub fn matches(&self) -> &[Match] {
        &self.matches
    }

    /// The season as the solver takes it, with its matches in the same order.
    pub fn league(&self) -> League {
        self.league_on(Some(Date::MAX))
    }

    /// The index in [`league`](Self::league) of the team with exactly this name, or else of the
    /// only one whose name holds it, whatever the case and accents.
    ///
    /// # Errors
    /// No team fits, or several do.
    pub fn team(&self, name: &str) -> Result<usize, SeasonError> {
        find_team(
            name,
            &self.start.teams().map(|team| team.name()).collect_vec(),
        )
    }

    /// Sets the heading of reports. By default it is the competition that the file names.
    pub fn set_title(&mut self, title: &str) {
        self.title = Some(name::tidy(title)).filter(|title| !title.is_empty());
    }

    /// Sets the points for a win, a draw and a loss. By default they are 3-1-0.
    pub fn set_scoring(&mut self, scoring: Scoring) {
        self.start.set_scoring(scoring);
    }

    /// Adds a zone. The title is always one; a zone of first place alone renames it.
    ///
    /// # Errors
    /// The league lacks one of its places, or another zone has its name.
    pub fn add_zone(&mut self, mut zone: Zone) -> Result<(), SeasonError> {
        let teams = self.start.teams().len();
        let (first, last) = zone.places().into_inner();
        if last + usize::from(zone.extra() > 0) > teams {
            let moved = Zone::new(zone.name(), teams.saturating_sub(last - first)..=teams);
            let suggestion = moved.ok().map(|zone| zone.to_string());
            let zone = zone.name().to_owned();
            return Err(SeasonErrorKind::ZoneOutside {
                zone,
                teams,
                suggestion,
            }
            .into());
        }
        zone.fit_to(teams);
        let is_replaced = |old: &Zone| old.is_title() && zone.is_title();
        if self
            .zones
            .iter()
            .any(|old| old.name() == zone.name() && !is_replaced(old))
        {
            return Err(SeasonErrorKind::RepeatedZone(zone.name().to_owned()).into());
        }
        self.zones.retain(|old| !is_replaced(old));
        self.zones.push(zone);
        self.zones.sort_by_key(|zone| zone.places().into_inner());
        Ok(())
    }

    /// Takes points from a team or gives them back, from the deduction's day on, or else from
    /// the start of the season.
    ///
    /// # Errors
    /// The name fits no team or several, or the league can't hold so large a deduction.
    pub fn deduct(&mut self, deduction: &Deduction) -> Result<(), SeasonError> {
        let team = self.team(&deduction.team)?;
        // Sizes are added, so that the limit holds on every day.
        let earlier = self.deductions.iter().filter(|it| it.0 == team);
        let size: i64 = earlier.map(|it| it.1.points.abs()).sum();
        let size = size + deduction.points.abs();
        self.start.clone().adjust(team, size)?;
        self.deductions.push((team, deduction.clone()));
        Ok(())
    }

    /// Goes back to the end of `day`: later matches count as unplayed, and later deductions
    /// don't count. Assumed results stay.
    ///
    /// # Errors
    /// A played match has no date, or the day and the month can't be told apart.
    pub fn rewind(&mut self, day: Date) -> Result<(), SeasonError> {
        self.require_dates()?;
        for game in &mut self.matches {
            *game = game.at_end_of(Some(day));
        }
        self.as_of = Some(self.as_of.map_or(day, |earlier| earlier.min(day)));
        Ok(())
    }

    /// Gives a result to the first unplayed match with these home and away teams.
    ///
    /// # Errors
    /// A name fits no team or several, or no such match is still to play.
    pub fn assume(&mut self, assumption: &Assumption) -> Result<(), SeasonError> {
        let (home, away) = (self.team(&assumption.home)?, self.team(&assumption.away)?);
        let unplayed = |sides| {
            let mut matches = self.matches.iter();
            matches.position(|game| game.is_unplayed() && (game.home, game.away) == sides)
        };
        let Some(at) = unplayed((home, away)) else {
            let is_other_way = unplayed((away, home)).is_some();
            let (home, away) = (self.name(home), self.name(away));
            let turned = || format!("{away} vs {home}: {}", assumption.turned_result());
            let suggestion = is_other_way.then(turned);
            return Err(SeasonErrorKind::NoSuchFixture {
                home,
                away,
                suggestion,
            }
            .into());
        };
        let game = &mut self.matches[at];
        (game.score, game.status) = (assumption.score, Status::Assumed);
        game.assumed = assumption.score.is_none().then_some(assumption.outcome);
        Ok(())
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
        let results = self.matches.iter().filter_map(Match::played_on);
        let deductions = self.deductions().filter_map(|it| it.1.date);
        results.chain(deductions).sorted().dedup().collect()
    }

    /// The deductions that count today, each with its team.
    pub(crate) fn deductions(&self) -> impl Iterator<Item = &(usize, Deduction)> {
        let today = self.as_of.unwrap_or(Date::MAX);
        (self.deductions.iter()).filter(move |it| it.1.date <= Some(today))
    }

    /// The league at the end of `day`, or with `None` before the season.
    pub(crate) fn league_on(&self, day: Option<Date>) -> League {
        let mut league = self.start.clone();
        for (team, deduction) in self.deductions().filter(|it| it.1.date <= day) {
            let adjusted = league.adjust(*team, -deduction.points);
            debug_assert!(adjusted.is_ok(), "deduct checked the limit");
        }
        for game in self.matches.iter().map(|game| game.at_end_of(day)) {
            let added = match game.score {
                Some(score) => league.add_result(game.home, game.away, score),
                None => league.add_fixture(game.home, game.away),
            };
            debug_assert!(added.is_ok(), "the builder checked every match");
            if let Some(outcome) = game.assumed {
                let last = league.fixtures().count() - 1;
                league = league.after(last, outcome).unwrap_or(league);
            }
        }
        league
    }

    /// The unplayed matches, in the order of [`League::fixtures`].
    pub(crate) fn fixtures(&self) -> impl Iterator<Item = &Match> {
        self.matches.iter().filter(|game| game.outcome().is_none())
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
