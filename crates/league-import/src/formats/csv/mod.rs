//! A sheet with one match a row: CSV and its kin, published or typed.

pub(crate) mod dialect;

use std::ops::Range;

use itertools::{Itertools, chain};

use crate::cells::date::WrittenDate;
use crate::cells::{name, score, stage};
use crate::error::{ParseError, ParseErrorKind};
use crate::formats::csv::dialect::Rows;
use crate::formats::text;
use crate::limits::{self, MAX_TITLE_ROWS};
use crate::listing::{Format, Listing};
use crate::rows::column::Column;
use crate::rows::header::{self, Header, Sides};
use crate::rows::mapping;
use crate::rows::names::{self, Role};
use crate::rows::records::{Fault, Field, Records};

/// Cells past the end of the header have no name, but may hold results.
const SPARE_COLUMNS: usize = 2;

/// Names of a team's column that are too long to be a team, as `A` may be.
const SIDE_NAMES: [&str; 6] = [
    "home",
    "away",
    "hometeam",
    "awayteam",
    "home team",
    "away team",
];

/// The rows under one header.
struct Section<'a> {
    records: Records<'a>,
    /// The surest columns by name, which tell a match from a heading or another header.
    teams: Sides,
    score: Option<Sides>,
}

/// A sheet whose header has been found.
pub(crate) struct Sheet<'a, 'c> {
    rows: Rows<'a>,
    columns: &'c [Column],
    listing: Listing<'a>,
    section: Section<'a>,
    /// A match above the header.
    stray: Option<Range<usize>>,
    /// What the headings above this row say, in the order of [`names::HEADINGS`].
    headings: [String; 5],
}

impl<'a, 'c> Sheet<'a, 'c> {
    /// Finds the header, or else refuses the row that comes nearest to one.
    pub fn open(text: &'a str, columns: &'c [Column]) -> Result<Self, ParseError> {
        let mut refusal = ParseError::at(text, text.trim(), ParseErrorKind::NoMatches);
        let mut nearest = (false, 0, 0);
        for separator in dialect::separators(text) {
            let mut rows = Rows::new(text, separator);
            let mut listing = Listing::new(text, Format::Sheet);
            let (mut headings, mut stray) = (<[String; 5]>::default(), None);
            while listing.skipped.len() <= MAX_TITLE_ROWS && rows.advance() {
                let fault = match Section::under(&rows, rows.cells(), columns) {
                    Ok(section) => {
                        return Ok(Self {
                            rows,
                            columns,
                            listing,
                            section,
                            stray,
                            headings,
                        });
                    }
                    Err(fault) => fault,
                };
                listing.skip(rows.span.start)?;
                stray = stray.or_else(|| is_stray_match(&rows).then(|| rows.span.clone()));
                let [division, _, group, ..] = &mut headings;
                if let Ok(title) = rows.filled().exactly_one() {
                    listing.set_title(title);
                    if stage::names_an_age_group(title) {
                        *division = title.to_owned();
                    }
                }
                let named = rows.filled().find(|cell| stage::names_a_group(cell));
                *group = named.unwrap_or_default().to_owned();
                if nearness(&rows, &fault) > nearest {
                    (nearest, refusal) = (nearness(&rows, &fault), rows.error(fault));
                }
            }
        }
        Err(refusal)
    }

    pub fn has_score(&self) -> bool {
        self.section.score.is_some()
    }

    pub fn read(mut self) -> Result<Listing<'a>, ParseError> {
        if let Some(span) = self.stray {
            let kind = ParseErrorKind::Shape("every match below the header");
            return Err(self.listing.error(span, kind));
        }
        while self.rows.advance() {
            if let Some(section) = self.lined_up() {
                self.section = section;
            }
            let width = self.section.width();
            self.rows.refuse_open_quote(width - SPARE_COLUMNS)?;
            if self.take_header()? || self.take_heading() {
                self.listing.skip(self.rows.span.start)?;
                continue;
            }
            let cells = (0..width).map(|at| self.rows.cell(at));
            let cells = cells.chain(self.headings.iter().map(String::as_str));
            let span = self.rows.span.clone();
            self.section.records.push_record(cells, span)?;
        }
        mapping::add(&mut self.listing, &mut self.section.records, self.columns)?;
        Ok(self.listing)
    }

    /// The section with its names moved over the right columns, if its first match shows that they
    /// are not. A name in a page's header may span a badge's column, or both teams' goals, and a
    /// pasted header may have lost such cells.
    fn lined_up(&self) -> Option<Section<'a>> {
        let (section, rows, [home, away]) = (&self.section, &self.rows, self.section.teams);
        if !section.records.is_empty() || away <= home || !self.columns.is_empty() {
            return None;
        }
        let fields = section.records.fields[..section.width()].iter();
        let names = fields
            .map(|it| it.written_name().unwrap_or(""))
            .collect_vec();
        let is_team =
            |&at: &usize| name::has_letter(rows.cell(at)) && score::both(rows.cell(at)).is_err();
        let (first, second) = (home..names.len()).filter(is_team).next_tuple()?;
        let is_score = |at| section.score == Some([at; 2]);
        let is_split = (0..away).any(|at| is_score(at) && rows.cell(at).parse::<u8>().is_ok());
        let is_spanned = (home + 1..away).any(|at| names[at].is_empty())
            && (home + 1..away).all(|at| names[at].is_empty() || is_score(at))
            && (first + 1..second).any(|at| !rows.cell(at).is_empty());
        if !is_spanned || !is_split && first <= home && second <= away {
            return None;
        }
        let mut lined = names[..home].to_vec();
        for (found, at) in [(first, home), (second, away)] {
            lined.resize(found, "");
            lined.push(names[at]);
        }
        let after = names[away + 1..].iter();
        lined.extend(after.skip_while(|name| second > away && name.is_empty()));
        let mut next = Section::under(rows, lined.into_iter(), &[]).ok()?;
        next.records.header_span = section.records.header_span.clone();
        Some(next)
    }

    /// Whether this row is a header. Pasted pages repeat it, and pasted files may change it.
    fn take_header(&mut self) -> Result<bool, ParseError> {
        let (rows, section) = (&self.rows, &self.section);
        let teams = |section: &Section<'_>| section.teams.map(|at| rows.cell(at));
        let is_sided = teams(section).into_iter().any(names_a_side);
        let names = section
            .records
            .fields
            .iter()
            .filter_map(Field::written_name);
        // `Team A,Team B` without a score may be a match, under a header of the same words.
        if rows.filled().eq(names) && (is_sided || self.has_score()) {
            return Ok(true);
        }
        let has_score = |sides| score::of_cells(sides, |at| rows.cell(at)).is_ok();
        let is_match = section.score.map_or(!section.records.is_empty(), has_score);
        if is_match && !is_sided && !teams(section).contains(&"") {
            return Ok(false);
        }
        match Section::under(rows, rows.cells(), self.columns) {
            Ok(next) if next.score.is_some() || teams(&next).into_iter().all(names_a_side) => {
                mapping::add(&mut self.listing, &mut self.section.records, self.columns)?;
                self.section = next;
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Whether this row is a heading or a total. A heading may label the matches under it.
    fn take_heading(&mut self) -> bool {
        let (rows, [home, away]) = (&self.rows, self.section.teams);
        let teams = match home == away {
            true => name::split_fixture(rows.cell(home)),
            false => [rows.cell(home), rows.cell(away)],
        };
        if !teams.contains(&"") {
            return false;
        }
        let Ok(heading) = rows.filled().exactly_one() else {
            return name::fold(rows.filled().next().unwrap_or("")).starts_with("total");
        };
        let [division, stage, group, _, date] = &mut self.headings;
        if heading.len() >= limits::NAME.most() {
            stage.clear();
        } else if stage::names_an_age_group(heading) && !stage::names_a_cup(heading) {
            (*division, *stage, *group) = (heading.to_owned(), String::new(), String::new());
        } else if stage::is_knockout(heading)
            || stage::names_a_cup(heading) && !self.section.records.is_empty()
        {
            (*stage, *group) = (heading.to_owned(), String::new());
        } else if stage::names_a_group(heading) {
            (*stage, *group) = (String::new(), heading.to_owned());
        } else if WrittenDate::read(heading).is_a_date() && !stage::names_a_round(heading) {
            *date = heading.to_owned();
        } else if !stage::names_a_cup(stage) || !stage::names_a_round(heading) {
            stage.clear();
        }
        !holds_a_match(heading, rows.separator)
    }
}

impl<'a> Section<'a> {
    /// The section that this row would start, as a header with these `names`.
    fn under<'n>(
        rows: &Rows<'a>,
        names: impl Iterator<Item = &'n str>,
        columns: &[Column],
    ) -> Result<Self, Fault> {
        let names = chain(names, [""; SPARE_COLUMNS]).zip(1..);
        let names = names.map(|(name, number)| match name {
            "" => format!("#{number}"),
            name => name.to_owned(),
        });
        let mut records = Records::of_matches(rows.text, &names.collect_vec(), columns);
        (records.separator, records.header_span) = (Some(rows.separator), rows.span.clone());
        let header = Header::of_matches(&records.fields, columns)?;
        let teams = header.get(Role::Teams)[0];
        let perhaps = header.first(Role::ScorePerhaps);
        let score = header.first(Role::Score).or(perhaps);
        // The score may stand between the teams, under no name.
        for field in &mut records.fields[teams[0].min(teams[1])..teams[0].max(teams[1])] {
            field.is_kept = true;
        }
        // `Fixture` alone is a title, and `Match` may head a column of numbers.
        let is_sure = teams[0] != teams[1] || header.get(Role::Date).len() > 1;
        if score.is_none() && !is_sure && columns.is_empty() {
            return Err(header::lacks_score(&records.fields));
        }
        Ok(Self {
            records,
            teams,
            score,
        })
    }

    fn width(&self) -> usize {
        self.records.fields.len() - names::HEADINGS.len()
    }
}

/// How near a row with this `fault` comes to a header. Of two that are alike, the first is nearer.
fn nearness(rows: &Rows<'_>, (cell, kind): &Fault) -> (bool, usize, usize) {
    let is_word = |cell: &&str| cell.starts_with(char::is_alphabetic);
    let words = rows.filled().filter(is_word).count();
    (
        matches!(kind, ParseErrorKind::Repeated(_)),
        words + usize::from(cell.is_some() && words > 1),
        usize::MAX - rows.span.start,
    )
}

/// Whether a row above the header holds a match.
fn is_stray_match(rows: &Rows<'_>) -> bool {
    rows.filled().filter_map(score::plain).count() > 1
        || !rows.cell(0).starts_with('#') && text::is_match(&rows.filled().join("\t"))
}

fn names_a_side(cell: &str) -> bool {
    SIDE_NAMES
        .iter()
        .any(|name| cell.eq_ignore_ascii_case(name))
}

/// Whether a lone cell is or may hide a whole match, as one typed with the wrong separator is.
fn holds_a_match(cell: &str, separator: u8) -> bool {
    let is_row = |other| cell.matches(other).count() >= 2 && cell.split(other).any(score::is_plain);
    let separators = [',', ';', '\t', char::from(separator)];
    score::is_error_value(cell) || text::is_match(cell) || separators.into_iter().any(is_row)
}
