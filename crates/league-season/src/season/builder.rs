//! A season put together by Rust code, or from a file's rows.

use std::sync::OnceLock;

use league_bounds::{League, LeagueError, Record, Scoring, Sport, TieRule};

use league_import::listing::Status;

use super::Season;
use super::matches::Match;
use super::tally::median;
use crate::error::{SeasonError, SeasonErrorKind};
use crate::rules::outline::Outline;
use crate::rules::zone::Zone;

/// The teams and matches of a [`Season`] to come. [`Season::builder`] starts one.
///
/// ```
/// use league_season::league_bounds::Score;
/// use league_season::{Match, Season};
///
/// let mut builder = Season::builder(["Ash", "Elm"])?;
/// builder.add_match(Match::new(0, 1).with_score(Score::new(2, 0)))?;
/// builder.add_match(Match::new(1, 0))?;
/// let season = builder.build();
/// assert_eq!(season.league().team("Ash")?.points(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SeasonBuilder {
    pub(crate) season: Season,
}

impl Season {
    /// Starts a season of these teams. Matches name them by their position here.
    ///
    /// # Errors
    /// There are too few teams or too many, or a name is blank, too long or given twice.
    pub fn builder(
        teams: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<SeasonBuilder, SeasonError> {
        let start = League::new(teams)?;
        let teams = start.teams().map(|team| team.name().to_owned()).collect();
        let outline = Outline {
            teams,
            ..Outline::default()
        };
        let season = Self {
            today: OnceLock::new(),
            start,
            schedule: Vec::new(),
            deductions: Vec::new(),
            split: None,
            sport: Sport::default(),
            tie_rule: TieRule::default(),
            title: None,
            outline,
            rules_of: None,
            rules: Default::default(),
            clubs: Vec::new(),
            zones: vec![Zone::title()],
            as_of: None,
            is_stage: false,
            lasting_notes: Vec::new(),
            date_fault: None,
            notes: OnceLock::new(),
        };
        Ok(SeasonBuilder { season })
    }
}

impl SeasonBuilder {
    /// Adds a match, played or not. Give them in the order of play. The score of one that is
    /// live, called off, void or forfeited by both teams is dropped.
    ///
    /// # Errors
    /// A team is unknown or plays itself, the sport has no such result, or the season is full.
    pub fn add_match(&mut self, mut game: Match) -> Result<(), SeasonError> {
        let start = &self.season.start;
        let (home, away) = (start.team(game.home)?, start.team(game.away)?);
        if home.index() == away.index() {
            return Err(LeagueError::PlaysItself(home.name().to_owned()).into());
        }
        if self.season.schedule.len() == League::MAX_MATCHES {
            return Err(LeagueError::TooManyMatches.into());
        }
        match game.status {
            Status::Void
            | Status::DoubleForfeit
            | Status::Live
            | Status::Postponed
            | Status::Abandoned
            | Status::Cancelled => (game.score, game.bare_outcome) = (None, None),
            Status::Scheduled | Status::Added if game.score.is_some() => {
                game.status = Status::Played
            }
            Status::Played | Status::Awarded | Status::Assumed if game.outcome().is_none() => {
                game.status = Status::Scheduled;
            }
            _ => {}
        }
        game.check(&start.scoring())?;
        game.is_after_split = false;
        self.season.schedule.push(game);
        Ok(())
    }

    /// Sets the results that a match can have, and their points. See [`Season::set_scoring`].
    ///
    /// # Errors
    /// It lacks the result of a match that was added.
    pub fn set_scoring(&mut self, scoring: Scoring) -> Result<(), SeasonError> {
        self.season.set_scoring(scoring)
    }

    /// Gives a team what it had before the first of these matches, as a table shows it.
    ///
    /// # Errors
    /// The team is unknown, or the record is beyond a league's limits.
    pub fn set_record(&mut self, team: usize, record: Record) -> Result<(), SeasonError> {
        Ok(self.season.start.set_record(team, record)?)
    }

    /// Gives the teams with these indices a table of their own.
    ///
    /// # Errors
    /// A team is unknown or already in a group, or another group has this name.
    pub fn add_group(
        &mut self,
        name: &str,
        teams: impl IntoIterator<Item = usize>,
    ) -> Result<(), SeasonError> {
        Ok(self.season.start.add_group(name, teams)?)
    }

    /// The season, with open ties and no zone but the title.
    pub fn build(self) -> Season {
        let mut season = self.season;
        let fault = || date_fault(&season.schedule).map(SeasonError::from);
        season.date_fault = season.date_fault.take().or_else(fault);
        season.outline.middle = median(season.schedule.iter().filter_map(|game| game.date));
        season.refresh();
        season
    }
}

fn date_fault(matches: &[Match]) -> Option<SeasonErrorKind> {
    let is_undated = |game: &Match| game.date.is_none() && game.is_played();
    let has_dates = matches.iter().any(|game| game.date.is_some());
    matches.iter().any(is_undated).then_some(match has_dates {
        true => SeasonErrorKind::MissingDate,
        false => SeasonErrorKind::NoDates,
    })
}
