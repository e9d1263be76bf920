//! Rules, standings and a file of matches, put together as one season.

use std::borrow::Cow;
use std::fmt;
use std::mem::discriminant;

use contest_text::Position;
use league_import::listing::Listing;
use league_import::{ParseError, ParseErrorKind, Reader, StartingTable};

use crate::contest;
use crate::error::{SeasonError, SeasonErrorKind};
use crate::rules::options::Rules;
use crate::season::Season;

/// Why [`Rules::load`] refused a file.
#[derive(Clone, thiserror::Error)]
#[error("{}{kind}", position.map(|position| format!("{position}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct LoadError {
    /// What is wrong.
    pub kind: Box<SeasonErrorKind>,
    /// Whether the fault is in the standings, and not in the file of matches.
    pub is_in_standings: bool,
    /// Where it is, unless it is about the whole file.
    pub position: Option<Position>,
    /// The file as text, which is what the position counts in.
    pub text: String,
    /// The refusals that would follow one by one, if the first advice of each were taken.
    pub further: Vec<SeasonErrorKind>,
}

/// Leaves out the text, or an error that ends `main` would print the whole file.
impl fmt::Debug for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("LoadError")
            .field("kind", &self.kind)
            .field("is_in_standings", &self.is_in_standings)
            .field("position", &self.position)
            .field("further", &self.further)
            .finish_non_exhaustive()
    }
}

impl LoadError {
    fn new(kind: SeasonErrorKind, position: Option<Position>, text: &str) -> Self {
        Self {
            further: Vec::new(),
            kind: Box::new(kind),
            is_in_standings: false,
            position,
            text: text.to_owned(),
        }
    }

    fn undecodable(error: &ParseError, bytes: &[u8]) -> Self {
        let has_line = matches!(error.kind(), ParseErrorKind::NotText(_));
        let (kind, text) = (error.kind().clone(), String::from_utf8_lossy(bytes));
        let text = text.trim_start_matches('\u{FEFF}');
        Self::new(
            SeasonErrorKind::Unreadable(kind),
            has_line.then(|| error.position()),
            text,
        )
    }

    fn unreadable(error: &ParseError, text: &str) -> Self {
        use ParseErrorKind::{NoHeader, NoMatches};
        let is_table = || StartingTable::parse(text).is_ok_and(|table| table.has_header());
        let kind = match error.kind() {
            NoHeader { .. } | NoMatches if is_table() => SeasonErrorKind::OnlyStandings,
            kind => SeasonErrorKind::Unreadable(kind.clone()),
        };
        Self::new(kind, Some(error.position()), text)
    }

    /// An error about the season that was loaded from `text`.
    pub fn in_season(error: &SeasonError, text: &str) -> Self {
        Self::new(error.kind().clone(), error.position(), text)
    }
}

impl Rules {
    /// The season in the file `matches` under these rules, and that file as text. `standings` is
    /// the content of the file that [`standings`](Self::standings) names.
    ///
    /// # Errors
    /// A file can't be read, can mean more than one thing, or doesn't fit the rules.
    pub fn load<'b>(
        &self,
        matches: &'b [u8],
        standings: Option<&[u8]>,
    ) -> Result<(Season, Cow<'b, str>), LoadError> {
        let (reader, text) = self.decode(matches, standings)?;
        let listing = read(&reader, &text)?;
        let season = self.season_of(&listing).map_err(|error| LoadError {
            further: self.refusals_after(error.kind(), &listing),
            ..LoadError::in_season(&error, &text)
        })?;
        Ok((season, text))
    }

    /// One file to publish in place of these two. It loads as the same season, and holds their teams,
    /// dates, results and labels but no other column, sheet or remark.
    ///
    /// # Errors
    /// A file can't be read.
    pub fn extract(&self, matches: &[u8], standings: Option<&[u8]>) -> Result<String, LoadError> {
        let (reader, text) = self.decode(matches, standings)?;
        Ok(read(&reader, &text)?.to_extract())
    }

    fn decode<'b>(
        &self,
        matches: &'b [u8],
        standings: Option<&[u8]>,
    ) -> Result<(Reader, Cow<'b, str>), LoadError> {
        if self.standings.is_some() && standings.is_none() {
            return Err(LoadError::new(SeasonErrorKind::StandingsMissing, None, ""));
        }
        let mut reader = Reader::default();
        reader.encoding = self.encoding.unwrap_or_default();
        (reader.sheet, reader.columns) = (self.sheet.clone(), self.column.clone());
        let table = standings.map(|bytes| read_standings(&reader, bytes));
        reader.standings = table.transpose().map_err(|error| LoadError {
            is_in_standings: true,
            ..error
        })?;
        let text = reader.decode(matches);
        let text = text.map_err(|error| LoadError::undecodable(&error, matches))?;
        Ok((reader, text))
    }

    fn refusals_after(
        &self,
        first: &SeasonErrorKind,
        listing: &Listing<'_>,
    ) -> Vec<SeasonErrorKind> {
        let (mut refusals, mut rules) = (vec![first.clone()], self.clone());
        while let Some(way) = refusals
            .last()
            .and_then(|last| last.advice().into_iter().next())
            && let Some(tried) = way.tried_on(rules)
            && let Err(next) = tried.season_of(listing)
            && !next.kind().advice().is_empty()
            && !refusals
                .iter()
                .any(|earlier| discriminant(earlier) == discriminant(next.kind()))
        {
            refusals.push(next.kind().clone());
            rules = tried;
        }
        refusals.split_off(1)
    }
}

fn read<'t>(reader: &Reader, text: &'t str) -> Result<Listing<'t>, LoadError> {
    let refuse = |error| LoadError::unreadable(&error, text);
    if !contest::is_case(text) || !reader.columns.is_empty() {
        return reader.read(text).map_err(refuse);
    }
    let mut listing = contest::read(text).map_err(refuse)?;
    let table = reader.standings.iter().flat_map(StartingTable::rows);
    listing.standings.extend(table.cloned());
    Ok(listing)
}

fn read_standings(reader: &Reader, bytes: &[u8]) -> Result<StartingTable, LoadError> {
    let text = reader
        .decode_standings(bytes)
        .map_err(|error| LoadError::undecodable(&error, bytes))?;
    StartingTable::parse(&text).map_err(|error| LoadError::unreadable(&error, &text))
}
