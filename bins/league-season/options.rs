//! The options that describe the league and its file, and the season that they load.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use clap::Args;
use league_bounds::{Scoring, Ties};
use league_season::{
    Alias, Assumption, Choices, Date, DateOrder, Deduction, Meetings, Note, Season, SeasonError,
    Zone,
};

use support::failure::Failure;
use support::input::{Input, MIB};
use support::terminal;

use crate::hints;

/// Room for a sheet with the most rows that the library takes.
const MAX_INPUT: u64 = 64 * MIB;

#[derive(Args)]
pub struct Options {
    /// Heading for the answer, in place of the one in the file
    #[arg(long, global = true, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    league: League,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args)]
#[command(next_help_heading = "The league")]
struct League {
    /// A zone such as "Relegation=18-20"; repeatable. The title is always one
    #[arg(long, global = true, value_name = "NAME=PLACES")]
    zone: Vec<Zone>,
    /// How level teams are placed: open, shared or goal-difference
    #[arg(long, global = true, value_name = "RULE", default_value = "open")]
    ties: Ties,
    /// Points for a win, a draw and a loss
    #[arg(long, global = true, value_name = "W-D-L", default_value = "3-1-0")]
    points: Scoring,
    /// A deduction such as "Everton=8", or "Everton=10@2023-11-17" from that day; a negative
    /// number gives points back; repeatable
    #[arg(long, global = true, value_name = "TEAM=POINTS")]
    deduct: Vec<Deduction>,
    /// Count matches after this day as unplayed
    #[arg(long, global = true, value_name = "YYYY-MM-DD", value_parser = day)]
    as_of: Option<Date>,
    /// A result such as "Arsenal vs Chelsea: 2 1", or with home, draw or away; repeatable
    #[arg(long, global = true, value_name = "RESULT")]
    assume: Vec<Assumption>,
}

#[derive(Args)]
#[command(next_help_heading = "Reading the file")]
struct Reading {
    /// How often each pair meets in the full season, or that the file lists every match
    #[arg(long, global = true, value_name = "N|listed")]
    meetings: Option<Meetings>,
    /// Pick one season, or one championship such as Apertura
    #[arg(long, global = true, value_name = "LABEL")]
    season: Option<String>,
    /// Pick one division
    #[arg(long, global = true, value_name = "LABEL")]
    division: Option<String>,
    /// Count only this stage, or with `all` every match; repeatable
    #[arg(long, global = true, value_name = "LABEL")]
    stage: Vec<String>,
    /// Join two spellings of a club; repeatable
    #[arg(long, global = true, value_name = "OLD=NEW")]
    alias: Vec<Alias>,
    /// Strike out a team and all its matches; repeatable
    #[arg(long, global = true, value_name = "TEAM")]
    withdraw: Vec<String>,
    /// How to read 03/04/24: day-first, month-first or year-first
    #[arg(long, global = true, value_name = "ORDER")]
    dates: Option<DateOrder>,
    /// A sheet's one column of scores gives the away team's goals first
    #[arg(long, global = true)]
    away_first: bool,
}

impl Options {
    /// The season in `file` under these options. Each guess is told on standard error.
    pub fn load(&self, file: &SeasonFile) -> Result<Season, Failure> {
        let input = &file.input;
        let (text, encoding) = decode(input)?;
        let listing = league_season::parse(&text).map_err(|error| input.refuse(&text, &error))?;
        let refuse = |error| file.refuse(&error);
        let mut season = listing.settle(&self.reading.choices()).map_err(refuse)?;
        encoding
            .iter()
            .chain(season.notes())
            .map(hints::note)
            .for_each(terminal::note);
        self.apply(&mut season).map_err(refuse)?;
        Ok(season)
    }

    pub fn ties(&self) -> Ties {
        self.league.ties
    }

    fn apply(&self, season: &mut Season) -> Result<(), SeasonError> {
        let league = &self.league;
        if let Some(title) = &self.title {
            season.set_title(title);
        }
        season.set_scoring(league.points);
        for zone in &league.zone {
            season.add_zone(zone.clone())?;
        }
        for deduction in &league.deduct {
            season.deduct(deduction)?;
        }
        if let Some(day) = league.as_of {
            season.rewind(day)?;
        }
        league.assume.iter().try_for_each(|it| season.assume(it))
    }
}

impl Reading {
    fn choices(&self) -> Choices {
        let mut choices = Choices::new().away_first(self.away_first);
        choices = self.season.iter().fold(choices, Choices::season);
        choices = self.division.iter().fold(choices, Choices::division);
        choices = self.stage.iter().fold(choices, Choices::stage);
        choices = self.alias.iter().cloned().fold(choices, Choices::alias);
        choices = self.withdraw.iter().fold(choices, Choices::withdraw);
        choices = self.meetings.into_iter().fold(choices, Choices::meetings);
        self.dates.into_iter().fold(choices, Choices::dates)
    }
}

/// A season's file, kept to show the line that a refusal is about.
pub struct SeasonFile {
    path: PathBuf,
    input: Input,
}

impl SeasonFile {
    /// Reads `path`, where `-` is standard input.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let input = Input::read(path, MAX_INPUT, vet)?;
        let path = path.to_owned();
        Ok(Self { path, input })
    }

    /// The failure for an error about this file's season.
    pub fn refuse(&self, error: &SeasonError) -> Failure {
        let message = hints::error(error.kind());
        match (error.position(), decode(&self.input)) {
            (Some(position), Ok((text, _))) => self.input.refuse_at(&text, position, message),
            _ if self.path == Path::new("-") => Failure::refused(message),
            _ => Failure::refused(format!("{}: {message}", self.path.display())),
        }
    }
}

fn decode(input: &Input) -> Result<(Cow<'_, str>, Option<Note>), Failure> {
    league_season::decode(input.bytes()).map_err(|error| input.undecodable(&error))
}

/// Refuses the start of a long stream if nothing after it could make it a season.
fn vet(start: &Input) -> Result<(), Failure> {
    use league_season::ParseErrorKind::{NoHeader, RowTooLong};
    let text = contest_text::decode_lossy(start.bytes());
    if text.contains('\0') {
        decode(start)?;
    }
    match league_season::parse(&text) {
        Err(error) if matches!(error.kind(), NoHeader { .. } | RowTooLong) => {
            Err(start.refuse(&text, &error))
        }
        _ => Ok(()),
    }
}

fn day(text: &str) -> Result<Date, &'static str> {
    text.parse()
        .map_err(|_| "expected a year, month and day, such as 2024-04-28")
}
