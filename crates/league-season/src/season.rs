//! One league's season, and the changes that a "what if" makes to it.

use itertools::Itertools;
use jiff::civil::Date;
use league_bounds::{League, Score, Scoring};

use crate::{Assumption, Deduction, Note, SeasonError, SeasonErrorKind, Zone, name};

/// How far a match has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Played to the end.
    Played,
    /// Decided off the pitch. The result counts.
    Awarded,
    /// Given a result by [`Season::assume`].
    Assumed,
    /// Still to play.
    Scheduled,
    /// Under way, and so still to play.
    Live,
    /// Put off, and still to play.
    Postponed,
    /// Broken off, and still to play.
    Abandoned,
    /// Cancelled, which counts as still to play.
    Cancelled,
    /// Not in the file, but added to complete the schedule.
    Added,
}

impl Status {
    pub(crate) fn is_called_off(self) -> bool {
        matches!(self, Self::Postponed | Self::Abandoned | Self::Cancelled)
    }
}

/// A match of a [`Season`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Match {
    /// The home team's index in [`Season::league`].
    pub home: usize,
    /// The away team's index.
    pub away: usize,
    /// Its day, if that is known. A match that was called off has none.
    pub date: Option<Date>,
    /// The score that counts, or `None` if it is still to play.
    pub score: Option<Score>,
    /// How far it has come.
    pub status: Status,
}

/// The teams and the whole schedule of one league, with its zones and deductions.
#[derive(Clone, Debug)]
pub struct Season {
    /// The teams, the scoring and the deductions, without a match.
    start: League,
    matches: Vec<Match>,
    pub(crate) title: Option<String>,
    pub(crate) zones: Vec<Zone>,
    pub(crate) as_of: Option<Date>,
    notes: Vec<Note>,
    date_fault: Option<SeasonError>,
}

impl Season {
    /// `matches` must be between two teams of `start`, and within the league's limit.
    pub(crate) fn new(
        start: League,
        matches: Vec<Match>,
        title: Option<String>,
        notes: Vec<Note>,
        date_fault: Option<SeasonError>,
    ) -> Self {
        Self {
            start,
            matches,
            title,
            zones: vec![Zone::title()],
            as_of: None,
            notes,
            date_fault,
        }
    }

    /// The guesses made in reading the file.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Every match, by date if the played ones all have one, and else as the file lists them.
    pub fn matches(&self) -> &[Match] {
        &self.matches
    }

    /// The season as the solver takes it, with its matches in the same order.
    pub fn league(&self) -> League {
        self.league_with(|_| true)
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
    pub fn add_zone(&mut self, zone: Zone) -> Result<(), SeasonError> {
        let teams = self.start.teams().len();
        let (first, last) = zone.places().into_inner();
        if last > teams {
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

    /// Takes points from a team, from the start of the season on.
    ///
    /// # Errors
    /// The name fits no team or several, or the league can't hold so large a deduction.
    pub fn deduct(&mut self, deduction: &Deduction) -> Result<(), SeasonError> {
        let team = self.team(&deduction.team)?;
        Ok(self.start.adjust(team, -i64::from(deduction.points))?)
    }

    /// Goes back to the end of `day`: later matches count as unplayed. Assumed results stay.
    ///
    /// # Errors
    /// A played match has no date, or the day and the month can't be told apart.
    pub fn rewind(&mut self, day: Date) -> Result<(), SeasonError> {
        self.require_dates()?;
        for game in self
            .matches
            .iter_mut()
            .filter(|it| it.played_on() > Some(day))
        {
            (game.score, game.status) = (None, Status::Scheduled);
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
            matches.position(|game| game.score.is_none() && (game.home, game.away) == sides)
        };
        let (score, is_other_way) = (assumption.score, unplayed((away, home)).is_some());
        let Some(at) = unplayed((home, away)) else {
            let (home, away) = (self.name(home), self.name(away));
            let turned = || format!("{away} vs {home}: {} {}", score.away(), score.home());
            let suggestion = is_other_way.then(turned);
            return Err(SeasonErrorKind::NoSuchFixture {
                home,
                away,
                suggestion,
            }
            .into());
        };
        (self.matches[at].score, self.matches[at].status) = (Some(score), Status::Assumed);
        Ok(())
    }

    pub(crate) fn name(&self, team: usize) -> String {
        let team = self.start.team(team);
        team.map(|team| team.name().to_owned()).unwrap_or_default()
    }

    pub(crate) fn require_dates(&self) -> Result<(), SeasonError> {
        self.date_fault.clone().map_or(Ok(()), Err)
    }

    /// The league in which only the results that `counts` picks are in.
    pub(crate) fn league_with(&self, counts: impl Fn(&Match) -> bool) -> League {
        let mut league = self.start.clone();
        for game in &self.matches {
            let added = match game.score.filter(|_| counts(game)) {
                Some(score) => league.add_result(game.home, game.away, score),
                None => league.add_fixture(game.home, game.away),
            };
            debug_assert!(added.is_ok(), "settling checked every match");
        }
        league
    }

    /// The unplayed matches, in the order of [`League::fixtures`].
    pub(crate) fn fixtures(&self) -> impl Iterator<Item = &Match> {
        self.matches.iter().filter(|game| game.score.is_none())
    }
}

impl Match {
    /// The day of its result, unless it has none or that is assumed.
    pub(crate) fn played_on(&self) -> Option<Date> {
        self.date
            .filter(|_| matches!(self.status, Status::Played | Status::Awarded))
    }

    pub(crate) fn involves(&self, team: usize) -> bool {
        self.home == team || self.away == team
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
