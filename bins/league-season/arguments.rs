//! The command line.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use league_bounds::{Scoring, Ties};
use league_season::{Alias, Assumption, Date, DateOrder, Deduction, Meetings, Zone};

use crate::support::output::Output;
use crate::support::time_limit;

const EXAMPLES: &str = "\
Examples:
  league-season table season.csv --zone Europe=2-4 --zone Relegation=18-20
  league-season scenario season.csv Arsenal --best
  league-season needs season.csv --place 4
  league-season next season.csv Arsenal --as-of 2024-04-28
  league-season history season.csv --format svg -o history.svg";

/// Where each team can still finish, exactly, from a season's file of matches
#[derive(Parser)]
#[command(name = "league-season", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub question: Question,
    #[command(flatten)]
    pub output: Output,
    /// The form of the answer; svg is for table and history
    #[arg(
        long,
        global = true,
        value_enum,
        ignore_case = true,
        default_value = "text"
    )]
    pub format: Format,
    /// Heading for the answer, in place of the one in the file
    #[arg(long, global = true, value_name = "TEXT")]
    pub title: Option<String>,
    /// Show what is unproved by then as an interval, with exit status 3
    #[arg(long, global = true, value_name = "SECONDS", default_value = "60")]
    #[arg(value_parser = time_limit::seconds)]
    pub time_limit: Duration,
    #[command(flatten)]
    pub rules: Rules,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Subcommand)]
pub enum Question {
    /// The standings, each team's best and worst place, and what is settled
    #[command(after_help = EXAMPLES)]
    Table(Source),
    /// Results that put a team in its best or worst place
    #[command(after_help = EXAMPLES)]
    Scenario {
        #[command(flatten)]
        subject: Subject,
        #[command(flatten)]
        aim: Aim,
    },
    /// The totals that make a place possible, and certain
    #[command(after_help = EXAMPLES)]
    Needs {
        #[command(flatten)]
        source: Source,
        /// This place or higher; without it, each zone
        #[arg(long, value_name = "K")]
        place: Option<NonZeroUsize>,
    },
    /// What a win, a draw and a defeat in a team's next match would settle
    #[command(after_help = EXAMPLES)]
    Next {
        #[command(flatten)]
        subject: Subject,
        /// Take its next match against this team
        #[arg(long, value_name = "TEAM")]
        against: Option<String>,
    },
    /// The ranges after each date, and the day each race was settled
    #[command(after_help = EXAMPLES)]
    History(Source),
}

#[derive(Args)]
pub struct Source {
    /// The season's matches, as CSV, JSON or contest input; `-` is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
}

#[derive(Args)]
pub struct Subject {
    /// The season's matches, as CSV, JSON or contest input; `-` is standard input
    pub file: PathBuf,
    /// A team's name, or any part of one name alone
    pub team: String,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Aim {
    /// As high as it can finish
    #[arg(long)]
    pub best: bool,
    /// As low as it can finish
    #[arg(long)]
    pub worst: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    Svg,
}

#[derive(Args)]
#[command(next_help_heading = "The league")]
pub struct Rules {
    /// A zone such as "Relegation=18-20"; repeatable. The title is always one
    #[arg(long, global = true, value_name = "NAME=PLACES")]
    pub zone: Vec<Zone>,
    /// How level teams are placed: open, shared or goal-difference
    #[arg(long, global = true, value_name = "RULE", default_value = "open")]
    pub ties: Ties,
    /// Points for a win, a draw and a loss
    #[arg(long, global = true, value_name = "W-D-L", default_value = "3-1-0")]
    pub points: Scoring,
    /// A deduction such as "Everton=8"; repeatable
    #[arg(long, global = true, value_name = "TEAM=POINTS")]
    pub deduct: Vec<Deduction>,
    /// Count matches after this day as unplayed
    #[arg(long, global = true, value_name = "YYYY-MM-DD", value_parser = day)]
    pub as_of: Option<Date>,
    /// A result such as "Arsenal vs Chelsea: 2 1"; repeatable
    #[arg(long, global = true, value_name = "RESULT")]
    pub assume: Vec<Assumption>,
}

#[derive(Args)]
#[command(next_help_heading = "Reading the file")]
pub struct Reading {
    /// How often each pair meets in the full season, or that the file lists every match
    #[arg(long, global = true, value_name = "N|listed")]
    pub meetings: Option<Meetings>,
    /// Pick one season, or one championship such as Apertura
    #[arg(long, global = true, value_name = "LABEL")]
    pub season: Option<String>,
    /// Pick one division
    #[arg(long, global = true, value_name = "LABEL")]
    pub division: Option<String>,
    /// Count only this stage, or with `all` every match; repeatable
    #[arg(long, global = true, value_name = "LABEL")]
    pub stage: Vec<String>,
    /// Join two spellings of a club; repeatable
    #[arg(long, global = true, value_name = "OLD=NEW")]
    pub alias: Vec<Alias>,
    /// How to read 03/04/24: day-first, month-first or year-first
    #[arg(long, global = true, value_name = "ORDER")]
    pub dates: Option<DateOrder>,
    /// A sheet's one column of scores gives the away team's goals first
    #[arg(long, global = true)]
    pub away_first: bool,
}

impl Arguments {
    /// The format that the output file is named for, if it is getting plain text instead.
    pub fn format_of_output_name(&self) -> Option<&'static str> {
        let ending = self.output.path.as_ref()?.extension()?;
        let mut formats = ["json", "csv", "svg"].into_iter();
        formats.find(|it| self.format == Format::Text && ending.eq_ignore_ascii_case(it))
    }
}

impl Question {
    pub fn file(&self) -> &Path {
        match self {
            Self::Table(source) | Self::History(source) | Self::Needs { source, .. } => {
                &source.file
            }
            Self::Scenario { subject, .. } | Self::Next { subject, .. } => &subject.file,
        }
    }
}

fn day(text: &str) -> Result<Date, &'static str> {
    text.parse()
        .map_err(|_| "expected a year, month and day, such as 2024-04-28")
}
