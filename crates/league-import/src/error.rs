//! Why a file can't be read.

use std::fmt;

use contest_text::{Escaped, Quoted};

use crate::limits::{Limit, MAX_GOALS};

/// A fault in a season file, and where it is.
pub type ParseError = contest_text::ParseError<ParseErrorKind>;

/// What is wrong with a season file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The bytes are not text in the encoding of this name.
    #[error("this is not {0}; save the file as UTF-8, or name its encoding")]
    NotText(&'static str),
    /// A spreadsheet in its program's own format, or an archive.
    #[error("this is a workbook or an archive; expected text, so save the sheet as CSV")]
    Workbook,
    /// HTML that was not turned into a sheet.
    #[error("this is a web page; expected the text of its table")]
    WebPage,
    /// A web page without a table.
    #[error(
        "this page has no table; expected one, so copy its matches and paste them into a text file"
    )]
    NoTable,
    /// Nothing but white space.
    #[error("the file is empty; expected a season's matches")]
    Empty,
    /// A known format, with no match in it.
    #[error("the file holds no match; expected a list of matches, not a table or a list of teams")]
    NoMatches,
    /// A fault in a format that the caller reads itself. It holds the message.
    #[error("{0}")]
    Other(String),
    /// A syntax error in JSON, in the words of the JSON parser.
    #[error("this is not valid JSON: {0}")]
    Json(String),
    /// Something of the wrong shape. It holds what was expected.
    #[error("expected {0}")]
    Shape(&'static str),
    /// A column or a JSON key that is there twice.
    #[error("{} is given twice; expected it once", Quoted(.0))]
    Repeated(String),
    /// No row that names the columns.
    #[error(
        "no row names {missing}; expected a header such as `Date,Home,Away,Score` above one \
         match a row, but found {}{}",
        Quotes(found),
        did_you_mean(suggestion.as_deref())
    )]
    #[non_exhaustive]
    NoHeader {
        /// The columns that were not found.
        missing: &'static str,
        /// A known column name that a cell comes near.
        suggestion: Option<String>,
        /// The cells of the row that comes nearest to a header.
        found: Vec<String>,
    },
    /// A quoted cell that runs on over the rows below it.
    #[error("this quote runs on over the next rows; expected a closing `\"`")]
    OpenQuote,
    /// A match with a team missing.
    #[error("a team is missing; expected a home team and an away team")]
    MissingTeam,
    /// More of something than the limit.
    #[error(transparent)]
    TooLarge(#[from] Limit),
    /// Text that is no score.
    #[error(
        "{} is not a score; expected one such as `2-1`, or nothing for a match still to play",
        Quoted(.0)
    )]
    Score(String),
    /// Text that is no number of goals.
    #[error("{} is not a number of goals; expected a whole number from 0 to {MAX_GOALS}", Quoted(.0))]
    Goals(String),
    /// A score with a half in it.
    #[error("{} has a score that is no whole number; expected whole ones, so double them all", Quoted(.0))]
    Fraction(String),
    /// Each match has a row for each of its sides.
    #[error(
        "each match is listed twice, once for each side; expected it once, so keep only the home teams' rows"
    )]
    RowForEachSide,
    /// Goals for one team only.
    #[error("only one team's goals are given; expected both, or neither")]
    HalfScore,
    /// A score that a spreadsheet turned into a date or a time.
    #[error(
        "{} is a date or a time, which a spreadsheet may have made of a score; expected one such \
         as `2-1`, so format the column as text and type it with a dash",
        Quoted(.0)
    )]
    ScoreIsDate(String),
    /// A match that is finished or awarded, with neither a score nor a winner.
    #[error(
        "this match is decided but has no score; expected the score that counts, such as `3-0`, \
         or a status such as `postponed`"
    )]
    NoScore,
    /// A status that doesn't say whether the score counts.
    #[error(
        "{} is no known status; expected finished, awarded, scheduled, live, postponed, \
         abandoned or cancelled",
        Quoted(.0)
    )]
    Status(String),
    /// A JSON list in whose records no field is known to hold what is needed.
    #[error("no field is known to hold {missing}; found {}", Quotes(found))]
    #[non_exhaustive]
    UnknownFields {
        /// What was not found.
        missing: &'static str,
        /// The paths in the records.
        found: Vec<String>,
    },
    /// A [`Column`](crate::Column) that the file lacks.
    #[error(
        "no column or field is called {}; found {}",
        Quoted(name),
        Quotes(found)
    )]
    #[non_exhaustive]
    UnknownColumn {
        /// The name that was given.
        name: String,
        /// The names that there are.
        found: Vec<String>,
    },
    /// A service's reply that holds only a part of the season. It holds the filter.
    #[error("this is only a part of a season, by {}; expected all its matches", Quoted(.0))]
    Filtered(String),
    /// A service's reply that is an error. It holds the service's message.
    #[error("this reply is the error \"{}\"; expected a season's matches", Escaped(.0))]
    ErrorReply(String),
    /// A walkover with a level score and no winner. It holds the words that say so.
    #[error(
        "{} beside a draw names no winner; expected the score that counts, such as `3-0`",
        Quoted(.0)
    )]
    DrawnWalkover(String),
    /// A line of text that seems to be about a match, and can't be read as one.
    #[error("{} is not understood; expected a line such as `Ash 2-1 Elm` or `Ash v Elm`, or `#` \
         before one that is no match", Quoted(.0))]
    UnknownLine(String),
    /// A cell with a spreadsheet's error value, such as `#REF!`.
    #[error("{} is a formula's error; expected a value, so mend the formula", Quoted(.0))]
    ErrorValue(String),
    /// A workbook's formula that was saved without its value.
    #[error(
        "this formula has no saved value; expected one, so open the workbook in a \
         spreadsheet program and save it"
    )]
    UnsavedFormula,
    /// What was looked for is only in hidden sheets. It holds their names.
    #[error("no visible sheet holds what is needed, and {} is hidden; expected a visible one", Quotes(.0))]
    HiddenSheets(Vec<String>),
    /// No match has a result, though the fields of these names look like results.
    #[error("no field is known to hold the score, though {} may; expected a name such as `Score`", Quotes(.0))]
    UnreadScores(Vec<String>),
    /// Two fields that may each hold the score often give different ones.
    #[error("{} and {} give different scores; expected one final score", Quoted(.0), Quoted(.1))]
    ScoresDisagree(String, String),
    /// What a row says of its result goes against its score. It holds what it says.
    #[error("{} goes against this match's score; expected the score that counts", Quoted(.0))]
    Disputed(String),
    /// Text that doesn't say what its column is for. It holds the text, and what was expected.
    #[error("{} is not understood; expected {}", Quoted(.0), .1)]
    Cell(String, &'static str),
    /// A workbook that can't be opened. It holds why.
    #[error("this is no workbook that can be read ({}); expected .xlsx, .xls or .ods", Escaped(.0))]
    BrokenWorkbook(String),
    /// A sheet was named, and the file lacks it.
    #[error("no sheet is called {}; {}", Quoted(name), sheets(found))]
    #[non_exhaustive]
    UnknownSheet {
        /// The name that was given.
        name: String,
        /// The workbook's sheets, or none if the file is no workbook.
        found: Vec<String>,
    },
    /// Several sheets of a workbook hold what was looked for. It holds their names.
    #[error("the sheets {} could each be meant; expected one", Quotes(.0))]
    SeveralSheets(Vec<String>),
    /// No table of standings.
    #[error(
        "the file holds no table of standings; expected a header such as `Team,P,W,D,L,GD,Pts` \
         above one team a row"
    )]
    NoStandings,
    /// Text in a table of standings that is no whole number, or too large a one.
    #[error("{} is not a figure of a table; expected a whole number", Quoted(.0))]
    Figure(String),
    /// A line of standings whose figures contradict each other. It holds what should hold.
    #[error("this team's figures don't add up; expected {0}")]
    FiguresDisagree(&'static str),
}

fn sheets(names: &[String]) -> String {
    match names {
        [] => "this file is no workbook".to_owned(),
        _ => format!("found {}", Quotes(names)),
    }
}

fn did_you_mean(suggestion: Option<&str>) -> String {
    let ask = |text| format!("; did you mean {}?", Quoted(text));
    suggestion.map(ask).unwrap_or_default()
}

/// Shows names from the input in a message, cut short if there are very many.
struct Quotes<'a>(pub &'a [String]);

impl fmt::Display for Quotes<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST: usize = 40;
        for (at, name) in self.0.iter().enumerate() {
            match at {
                0 => write!(formatter, "{}", Quoted(name))?,
                MOST => return write!(formatter, " and {} more", self.0.len() - MOST),
                _ if at + 1 == self.0.len() => write!(formatter, " and {}", Quoted(name))?,
                _ => write!(formatter, ", {}", Quoted(name))?,
            }
        }
        Ok(())
    }
}
