//! Lists of people, and the counts that stand before them.

use contest_text::{Lines, Position, count};

use crate::{ParseError, ParseErrorKind, Person, Roster, threads, unique};

/// The most people that [`parse`] reads from one text, and the most lists.
pub const MAX_PEOPLE: usize = 20_000_000;

/// Reads lines of `name: LEVEL ... class`: one list with no count, one or more counted lists, or
/// the Kattis form, which has the number of lists first. Names borrow from `text`.
///
/// # Errors
/// At a line that is none of those, a name that a list has twice or a count that is wrong, or if
/// there are no lines or too many.
pub fn parse(text: &str) -> Result<Roster<'_>, ParseError> {
    let lines = contest_text::lines(text);
    let mut top = lines.clone().map(count);
    let (first, second) = (top.next(), top.next());
    let mut parser = Parser {
        text,
        lines,
        roster: Roster {
            people: Vec::new(),
            lengths: Vec::new(),
            is_kattis: matches!((first, second), (Some(Some(_)), Some(Some(_)))),
        },
    };
    match first {
        None => return Err(parser.fault(ParseErrorKind::Empty)),
        Some(None) => parser.list(None)?,
        Some(Some(_)) => parser.counted_lists()?,
    }
    Ok(parser.roster)
}

struct Parser<'a> {
    text: &'a str,
    lines: Lines<'a>,
    roster: Roster<'a>,
}

impl Parser<'_> {
    fn counted_lists(&mut self) -> Result<(), ParseError> {
        let cases = if self.roster.is_kattis {
            self.count()?
        } else {
            None
        };
        while let Some(counted) = self.count()? {
            self.list(Some(counted))?;
        }
        if let (Some(_), Some(&counted)) = (self.lines.peek(), self.roster.lengths.last()) {
            return Err(self.fault(ParseErrorKind::MoreThanCounted { counted }));
        }
        match (cases, self.roster.lengths.len()) {
            (Some(counted), found) if counted != found => {
                Err(self.fault(ParseErrorKind::WrongNumberOfCases { counted, found }))
            }
            _ => Ok(()),
        }
    }

    /// Takes the next line if it is a count.
    fn count(&mut self) -> Result<Option<usize>, ParseError> {
        let Some(counted) = self.lines.peek().and_then(count) else {
            return Ok(None);
        };
        let Roster {
            people, lengths, ..
        } = &self.roster;
        if counted > MAX_PEOPLE - people.len() || lengths.len() == MAX_PEOPLE {
            return Err(self.fault(ParseErrorKind::TooMany));
        }
        self.lines.next();
        Ok(Some(counted))
    }

    fn list(&mut self, counted: Option<usize>) -> Result<(), ParseError> {
        let (text, lines) = (self.text, self.lines.clone());
        let people = &mut self.roster.people;
        let start = people.len();
        let mut fingerprints = Vec::new();
        threads::relay(
            counted.unwrap_or(MAX_PEOPLE),
            || next_person(text, &mut self.lines, counted.is_some()),
            |batch| {
                fingerprints.extend(batch.iter().map(unique::fingerprint));
                people.extend(batch);
            },
        )?;

        let list = &people[start..];
        if let Some((first, repeat)) = unique::first_repeat(list, &fingerprints) {
            let [first_name, repeated_name] = [first, repeat].map(|index| {
                let line = lines.clone().nth(index).unwrap_or_default();
                line.split(':').next().unwrap_or(line)
            });
            let kind = ParseErrorKind::RepeatedName {
                name: list[first].name().to_owned(),
                first_line: Position::of(text, first_name).line(),
            };
            return Err(ParseError::at(text, repeated_name, kind));
        }

        let found = list.len();
        self.roster.lengths.push(found);
        match counted {
            Some(counted) if found < counted => {
                Err(self.fault(ParseErrorKind::FewerThanCounted { counted, found }))
            }
            None if self.lines.peek().is_some() => Err(self.fault(ParseErrorKind::TooMany)),
            _ => Ok(()),
        }
    }

    /// A fault at the next line, or at the end if there is none.
    fn fault(&self, kind: ParseErrorKind) -> ParseError {
        match self.lines.peek() {
            Some(line) => ParseError::at(self.text, line, kind),
            None => ParseError::new(kind, Position::end_of(self.text)),
        }
    }
}

/// The person on the next line, unless the text ends there, or a counted list does.
#[inline(always)]
fn next_person<'a>(
    text: &'a str,
    lines: &mut Lines<'a>,
    is_counted: bool,
) -> Result<Option<Person<'a>>, ParseError> {
    if let Some(person) = lines.next_with(Person::read_plain) {
        return Ok(Some(person));
    }
    let mut ahead = lines.clone();
    let Some(line) = ahead
        .next()
        .filter(|line| !is_counted || count(line).is_none())
    else {
        return Ok(None);
    };
    *lines = ahead;
    Person::read(text, line).map(Some)
}
