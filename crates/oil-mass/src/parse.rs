//! A list of masses, one a line.

use contest_text::Position;

use crate::{ParseError, ParseErrorKind, Reading, Readings, Unit};

/// The most masses that [`parse`] reads from one text.
pub const MAX_MASSES: usize = 20_000_000;

/// Reads masses, one a line, after an optional line that counts them.
///
/// # Errors
/// At the first line that [`Reading::parse`] refuses, if the count is wrong, or if there are no
/// lines or too many.
pub fn parse(text: &str) -> Result<Readings<'_>, ParseError> {
    let at_end = |kind| ParseError::new(kind, Position::end_of(text));
    let mut lines = contest_text::lines(text);
    let first = lines.peek().ok_or_else(|| at_end(ParseErrorKind::Empty))?;
    let count = contest_text::count(first);
    if let Some(count) = count {
        if count > MAX_MASSES {
            return Err(ParseError::at(text, first, ParseErrorKind::TooMany));
        }
        lines.next();
    }

    let mut readings = Readings::new();
    for _ in 0..count.unwrap_or(MAX_MASSES) {
        if let Some((value, unit)) = lines.next_with(plain) {
            readings.push(Reading::new(value, unit));
        } else if let Some(line) = lines.next() {
            readings.push(Reading::read(text, line)?);
        } else {
            break;
        }
    }

    let found = readings.len();
    match (count, lines.next()) {
        (None, Some(extra)) => Err(ParseError::at(text, extra, ParseErrorKind::TooMany)),
        (Some(counted), Some(extra)) => Err(ParseError::at(
            text,
            extra,
            ParseErrorKind::MoreThanCounted { counted },
        )),
        (Some(counted), None) if found < counted => {
            Err(at_end(ParseErrorKind::FewerThanCounted { counted, found }))
        }
        (_, None) => Ok(readings),
    }
}

/// Reads only what the contest statement allows: a count from 1 to 100, then that many lines of
/// a whole value from 1 to 10000, one space and a unit. Every line ends with a line feed.
///
/// # Errors
/// At anything else.
pub fn parse_strict(text: &str) -> Result<Readings<'_>, ParseError> {
    contest_text::check_layout(text).map_err(|error| error.map(ParseErrorKind::Layout))?;
    let beyond = |line, expected| {
        Err(ParseError::at(
            text,
            line,
            ParseErrorKind::BeyondStatement { expected },
        ))
    };
    let mut lines = text.lines();
    if let Some(line) = lines.next()
        && (line.starts_with('0') || !matches!(contest_text::count(line), Some(1..=100)))
    {
        return beyond(line, "a count from 1 to 100");
    }
    let readings = parse(text)?;
    match lines
        .find(|line| !matches!(plain(line), Some(((1..=10_000, _), end)) if end == line.len()))
    {
        Some(line) => beyond(
            line,
            "a whole value from 1 to 10000, one space, and a unit such as `kg`",
        ),
        None => Ok(readings),
    }
}

/// The statement's form at the start of `text`, and its length: up to 19 digits with no
/// leading zero, one space and an exact symbol.
#[inline(always)]
fn plain(text: &str) -> Option<((u64, Unit), usize)> {
    let mut rest = text.as_bytes();
    let b'1'..=b'9' = rest.first()? else {
        return None;
    };
    let mut value = 0_u64;
    while let [digit @ b'0'..=b'9', tail @ ..] = rest {
        value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
        rest = tail;
    }
    if text.len() - rest.len() > u64::MAX.ilog10() as usize {
        return None;
    }
    let (unit, rest) = Unit::split_off(rest.strip_prefix(b" ")?)?;
    Some(((value, unit), text.len() - rest.len()))
}
