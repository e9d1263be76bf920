#![doc = include_str!("../README.md")]

mod error;
mod import;
mod listing;
mod name;
mod note;
mod render;
mod report;
mod resolve;
mod season;
mod wording;

pub use contest_text::{DecodeErrorKind, Position};
pub use jiff::civil::Date;
pub use league_bounds;

pub use error::{Pairing, SeasonError, SeasonErrorKind};
pub use import::{
    Column, ColumnError, ParseError, ParseErrorKind, ReadingNote, Source, StartingTable, decode,
    parse,
};
pub use listing::{Format, Listing};
pub use note::Note;
pub use render::{Chart, Report};
pub use report::{
    Analysis, Basis, Branch, Explanation, Finish, History, Horizon, MarginGrid, NeedsReport,
    NextMatch, Outlook, Pick, Preview, Round, Run, ScenarioReport, Settlement, Stake, Standing,
    Step, Table, Target, TeamConditions, TeamNeeds, TeamResult, Why,
};
pub use resolve::Choices;
pub use season::{
    Alias, Assumption, BuiltIn, Conference, DateOrder, Deduction, Match, Meetings, Rules,
    RulesError, RulesErrorKind, Season, SeasonBuilder, SetupError, SetupNote, Status, ValueError,
    Verdict, Zone, ZoneKind, ZoneRule,
};
