//! Scores as people write them.

use crate::cells::date::{self, WrittenDate};
use crate::cells::name;
use crate::cells::state::{Period, Score, Status};
use crate::cells::status::{self, Said};
use crate::cells::words::{WORDS, meaning};
use crate::error::ParseErrorKind;
use crate::limits::MAX_GOALS;

/// What a workbook's formula stands as, if no value was saved with it.
pub(crate) const UNSAVED_FORMULA: &str = "#FORMULA!";

/// A score, and what the same cell says of the match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reading {
    pub score: Option<Score>,
    pub said: Option<Said>,
    pub period: Period,
    /// Whether the points of each set follow, as in `2-1 (25-20 20-25 15-9)`.
    pub is_in_sets: bool,
}

/// A score such as `2-1` with nothing else, as nearly all are. It skips the slow steps of [`both`].
pub(crate) fn bare(cell: &str) -> Option<Score> {
    let (home, rest) = split_digits(cell);
    let (away, rest) = split_digits(rest.strip_prefix('-')?);
    let goals = |digits: &str| digits.parse().ok().filter(|&goals| goals <= MAX_GOALS);
    let score = [goals(home)?, goals(away)?];
    (rest.is_empty() && !is_clock(home, "-", away)).then_some(score)
}

/// Reads a cell that holds both teams' goals.
pub(crate) fn both(cell: &str) -> Result<Reading, ParseErrorKind> {
    if let score @ Some(_) = bare(cell) {
        return Ok(Reading {
            score,
            ..Reading::default()
        });
    }
    let no_score = || ParseErrorKind::Score(cell.to_owned());
    if cell.len() > 80 || is_error_value(cell) {
        return Err(no_score());
    }
    if !name::has_digit(cell) {
        let said = wordless(cell).ok_or_else(no_score)?;
        return Ok(Reading {
            said,
            ..Reading::default()
        });
    }
    // Spreadsheets keep a score from becoming a date as `'2-1` or `="2-1"`.
    let text = match cell.starts_with(['\'', '=', '"']) {
        true => cell.trim_matches(['\'', '=', '"']),
        false => cell,
    };
    // A shoot-out may stand around the score: `(4) 1–1 (3)`.
    let text = match text.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
        Some((_, score)) if !score.is_empty() => score.trim_start(),
        Some((score, _)) => score,
        None => text,
    };
    if let Some(([home, away], remark)) = leading_pair(without_footnote(text)) {
        let score = [number(home)?, number(away)?];
        if let Some(reading) = with_remark(score, remark) {
            return Ok(reading);
        }
    }
    Err(if has_fraction(text) {
        ParseErrorKind::Fraction(cell.to_owned())
    } else if looks_like_date(text) {
        ParseErrorKind::ScoreIsDate(cell.to_owned())
    } else {
        no_score()
    })
}

/// Whether `text` has a number with a half in it, as the scores of chess and golf do.
pub(crate) fn has_fraction(text: &str) -> bool {
    let is_half = |word: &str| {
        let whole = [".5", ",5"].iter().find_map(|half| word.strip_suffix(half));
        word.contains('½') || whole.is_some_and(|whole| whole.parse::<u8>().is_ok())
    };
    text.split(is_separator).any(is_half)
}

/// Whether `text` starts with what a spreadsheet shows for a formula that failed, such as `#REF!`.
pub(crate) fn is_error_value(text: &str) -> bool {
    let word = text
        .strip_prefix('#')
        .and_then(|rest| rest.split_once(['!', '?']));
    let is_code = |letter: char| letter.is_ascii_uppercase() || "/0_".contains(letter);
    word.is_some_and(|(word, _)| word.len() > 2 && word.chars().all(is_code))
}

/// The scores that stand as words in `text`.
pub(crate) fn mentions(text: &str) -> impl Iterator<Item = Score> {
    let words = status::start_of(text).split([' ', '\t', ',', ';', '(', ')']);
    words.filter_map(|word| plain(word.trim_end_matches('.')))
}

/// Whether `word` belongs to the score before it, as `a.e.t.` does, and starts no team's name.
pub(crate) fn is_mark(word: &str) -> bool {
    let marks = "aet et pen pens pso nv np ie ot 2ot 3ot so ft ht";
    word.len() < 8
        && name::is_listed(&name::squash(word), marks)
        && !matches!(word, "SO" | "Pen" | "ET")
}

/// `text` without a mark such as Wikipedia's `[b]` at its end.
pub(crate) fn without_footnote(text: &str) -> &str {
    match text.strip_suffix(']').and_then(|it| it.rsplit_once('[')) {
        Some((text, mark)) if mark.len() == 1 => text.trim_end(),
        _ => text,
    }
}

/// The two numbers that `text` starts with, and the rest of it.
fn leading_pair(text: &str) -> Option<([&str; 2], &str)> {
    let (home, rest) = split_digits(text);
    let gap = rest.len() - rest.trim_start_matches(is_separator).len();
    let (separator, (away, remark)) = (rest[..gap].trim(), split_digits(&rest[gap..]));
    let is_pair = !home.is_empty() && !away.is_empty() && separator.chars().count() <= 1;
    let third = remark.trim_start_matches(is_separator);
    let has_third = !third.is_empty() && third.bytes().all(|byte| byte.is_ascii_digit());
    let runs_on = remark.starts_with(['-', '/', '.', ':']) || has_third;
    (is_pair && !runs_on && !is_clock(home, separator, away)).then_some(([home, away], remark))
}

/// What a score means with `remark` after it, if that is understood.
fn with_remark(score: Score, remark: &str) -> Option<Reading> {
    if remark.is_empty() {
        return Some(Reading {
            score: Some(score),
            ..Reading::default()
        });
    }
    let words = name::words(&remark.replace('.', ""));
    let is_kicks = |word: &String| WORDS.kicks.has(word);
    let periods = words.iter().filter_map(|word| status::period(word));
    let period = periods.max().unwrap_or_default();
    let is_known = |word: &String| {
        WORDS.after_score.has(word)
            || is_kicks(word)
            || status::period(word.trim_start_matches(char::is_numeric)).is_some()
            || word.parse::<u8>().is_ok()
    };
    // `HT` and `67'` show the match to be under way. In `(HT 1-0)` the letters are another score's.
    let said = status::of_cell(remark.trim_matches([' ', '(', ')', '[', ']'])).filter(|said| {
        match said.status {
            Status::Played | Status::Scheduled => false,
            Status::Live => period == Period::Normal,
            _ => true,
        }
    });
    if said.is_none() && !words.iter().all(is_known) {
        return None;
    }
    // Only a half-time score may follow with no word or bracket.
    if let Some((goals, rest)) = leading_pair(remark.trim_start_matches([' ', '/', ',']))
        && (leading_pair(rest.trim_start_matches([' ', '/', ','])).is_some()
            || rest.is_empty()
                && (0..2).any(|side| number(goals[side]).is_ok_and(|goals| goals > score[side])))
    {
        return None;
    }
    let mut reading = Reading {
        score: Some(score),
        said,
        is_in_sets: counts_sets(score, remark),
        // Ice hockey has three periods, so the score of a fourth is overtime's.
        period: if words.len() >= 8 && said.is_none() {
            period.max(Period::ExtraTime)
        } else {
            period
        },
    };
    let first_word = words.iter().find(|word| !name::is_listed(word, "on after"));
    if first_word.is_some_and(is_kicks) {
        // `4-2 pen. 1-1 a.e.t.` puts the kicks first. A second leg's `1-0 pens 4-2` doesn't.
        let is_level = score[0] == score[1];
        match leading_pair(remark.trim_start_matches(|c: char| !c.is_ascii_digit())) {
            Some(([home, away], rest))
                if home == away && !is_level || rest.contains(['(', ',', 'e']) =>
            {
                reading.score = Some([number(home).ok()?, number(away).ok()?]);
            }
            None if !is_level => {
                (reading.score, reading.said) = (None, said.or(Some(Status::Played.into())))
            }
            _ => {}
        }
    }
    Some(reading)
}

/// Whether `score` counts who won each of the scores in `remark`, which are too high to be its parts.
fn counts_sets(score: Score, remark: &str) -> bool {
    let mut won = [0, 0];
    for [home, away] in remark.split([' ', ',', ';', '(', ')']).filter_map(bare) {
        won[usize::from(away > home)] += u32::from(home.max(away) > score[0] + score[1]);
    }
    won == score && won[0] + won[1] > 1
}

/// Reads a cell that holds one team's goals.
pub(crate) fn one(cell: &str) -> Result<(Option<u32>, Option<Said>), ParseErrorKind> {
    let (digits, rest) = split_digits(cell);
    let fraction = rest.strip_prefix(['.', ',']);
    // Three zeros may be a thousands separator's.
    if !digits.is_empty() && (rest.is_empty() || matches!(fraction, Some("0" | "00"))) {
        return Ok((Some(number(digits)?), None));
    }
    let said = match cell {
        "" | "-1" => Some(None),
        _ if has_fraction(cell) => return Err(ParseErrorKind::Fraction(cell.to_owned())),
        _ if cell.len() > 80 || name::has_digit(cell) => None,
        _ => wordless(cell),
    };
    let said = said.ok_or_else(|| ParseErrorKind::Goals(cell.to_owned()))?;
    Ok((None, said))
}

/// Reads the `cell` in each team's column, which may be one. A fault comes with its column.
pub(crate) fn of_cells<'c>(
    [first, second]: [usize; 2],
    cell: impl Fn(usize) -> &'c str,
) -> Result<Reading, (Option<usize>, ParseErrorKind)> {
    if first == second {
        return both(cell(first)).map_err(|kind| (Some(first), kind));
    }
    let side = |at| one(cell(at)).map_err(|kind| (Some(at), kind));
    let ((home, said), (away, also_said)) = (side(first)?, side(second)?);
    if home.is_some() != away.is_some() {
        let blank = if home.is_none() { first } else { second };
        return Err((Some(blank), ParseErrorKind::HalfScore));
    }
    Ok(Reading {
        score: home.zip(away).map(Score::from),
        said: said.or(also_said),
        ..Reading::default()
    })
}

/// The same pair, such as goals, each for the other team.
pub(crate) fn turned<T>([home, away]: [T; 2]) -> [T; 2] {
    [away, home]
}

/// A score given on its own, such as `2 1` or `2-1`.
pub fn plain(text: &str) -> Option<Score> {
    let reading = both(text.trim()).ok()?;
    reading.score.filter(|_| reading.said.is_none())
}

pub(crate) fn is_plain(text: &str) -> bool {
    name::has_digit(text) && plain(text).is_some()
}

/// Reads a cell without digits: a blank, or a word such as `postponed`.
fn wordless(cell: &str) -> Option<Option<Said>> {
    let letters = name::squash(cell);
    if letters.is_empty() || WORDS.blank.has(&letters) {
        // A spreadsheet shows a value too wide for its column as `###`.
        return (!cell.starts_with("##")).then_some(None);
    }
    let said = status::of_cell(meaning(&WORDS.short, &letters).map_or(cell, String::as_str))?;
    (said.status != Status::Played).then_some(Some(said))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || "-–—−‐‑‒:xX×".contains(character)
}

fn number(digits: &str) -> Result<u32, ParseErrorKind> {
    let goals = digits.parse().ok().filter(|&goals| goals <= MAX_GOALS);
    goals.ok_or_else(|| ParseErrorKind::Goals(digits.to_owned()))
}

/// Whether two numbers are a time or a day rather than goals: `02:01`, `01-02`, `19:45`.
fn is_clock(first: &str, separator: &str, second: &str) -> bool {
    let is_padded = |digits: &str| digits.len() > 1 && digits.starts_with('0');
    let is_hour = || first.parse().is_ok_and(|hour: u8| hour < 24);
    is_padded(first)
        || is_padded(second)
        || separator == ":" && is_hour() && matches!(second, "15" | "30" | "45")
}

/// Whether `cell` is a likely time for a match to start, such as `15:00`.
pub(crate) fn is_kick_off(cell: &str) -> bool {
    let (hour, rest) = cell.split_at_checked(2).unwrap_or_default();
    let Some(minute) = rest.strip_prefix(':') else {
        return false;
    };
    hour.parse().is_ok_and(|hour: u8| (10..24).contains(&hour))
        && name::is_listed(minute, "00 15 30 45")
}

fn looks_like_date(text: &str) -> bool {
    let is_date = |text: &str| WrittenDate::read(text) != WrittenDate::Unreadable;
    let (hours, rest) = split_digits(text);
    let is_time =
        !hours.is_empty() && rest.starts_with(':') && split_digits(&rest[1..]).0.len() == 2;
    // `2-Jan` lacks a year and `Feb-00` a day.
    let is_part_of_one = text
        .chars()
        .all(|c| c.is_alphanumeric() || " -./".contains(c))
        && (is_date(&format!("{text} 2000")) || is_date(&format!("1 {text}")));
    let is_other =
        |word: &String| word.starts_with(char::is_alphabetic) && date::month(word).is_none();
    let is_worded = name::words(text).iter().any(is_other);
    let has_pairs = text.contains('(') || text.split(' ').filter_map(leading_pair).count() > 1;
    is_time || !is_worded && !has_pairs && (is_date(text) || is_part_of_one)
}
