//! What a status, or a cell for the winner, says of a match.

use itertools::Itertools;

use crate::cells::name::{self, Name};
use crate::cells::remark;
use crate::cells::state::{Period, SideResult, Status, Topic, Winner};
use crate::cells::words::{WORDS, meaning};

/// How many characters of a status or a remark are read.
const LONGEST: usize = 1000;

/// What a cell says of its match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Said {
    pub status: Status,
    /// Who was given the match.
    pub winner: Option<Winner>,
    pub is_walkover: bool,
}

impl Said {
    /// What a doubt about it is a doubt of.
    pub fn topic(self) -> Topic {
        match self.status.is_called_off() || self.status == Status::Live {
            true => Topic::CalledOff,
            false => Topic::Award,
        }
    }
}

impl From<Status> for Said {
    fn from(status: Status) -> Self {
        Self {
            status,
            winner: None,
            is_walkover: false,
        }
    }
}

pub(crate) fn start_of(text: &str) -> &str {
    let end = text.char_indices().nth(LONGEST);
    end.map_or(text, |(end, _)| &text[..end])
}

pub(crate) fn yes_or_no(cell: &str) -> Option<bool> {
    let is_one_of = |list: [&str; 4]| list.iter().any(|word| cell.eq_ignore_ascii_case(word));
    let is_yes = is_one_of(["yes", "y", "true", "1"]);
    (is_yes || is_one_of(["no", "n", "false", "0"])).then_some(is_yes)
}

/// When the match was decided, if `cell` says just that.
pub(crate) fn period(cell: &str) -> Option<Period> {
    let letters = name::squash(start_of(cell));
    let letters = letters
        .trim_start_matches("final")
        .trim_start_matches("after");
    meaning(&WORDS.periods, letters).copied()
}

/// When the match was decided, if a cell that is not meant for that says just that.
pub(crate) fn period_of_remark(text: &str) -> Period {
    // In a remark, `ja` is German for yes.
    period(text)
        .filter(|_| !text.eq_ignore_ascii_case("ja"))
        .unwrap_or_default()
}

/// What a cell for one side's result says.
pub(crate) fn side_result(cell: &str) -> Option<SideResult> {
    meaning(&WORDS.sides_results, &name::squash(start_of(cell))).copied()
}

/// The winner that a cell beside the score names.
pub(crate) fn winner(cell: &str, teams: [&str; 2]) -> Option<Winner> {
    let cell = start_of(cell).trim_end_matches(" won");
    let is_exact = |team: &&str| *team == cell && !cell.is_empty();
    if let Some(side) = teams.iter().position(is_exact) {
        return Some(Winner::SIDES[side]);
    }
    let by_word = meaning(&WORDS.winners, &name::squash(cell)).copied();
    // More words than the name has would say something of the team, as `Ash lost` does.
    let length = |text: &str| name::words(&name::without_affixes(text)).len();
    let is_short_for = |team: &&str| {
        cell.len() > 2
            && length(cell) <= length(team)
            && Name::new(cell).shares_whole_words(&Name::new(team))
    };
    let short = || Some(Winner::SIDES[teams.iter().positions(is_short_for).exactly_one().ok()?]);
    by_word.or_else(short)
}

/// The status that fills `text`, such as `FT` or `Not started`.
pub(crate) fn whole(text: &str) -> Option<Status> {
    let letters = name::squash(start_of(text));
    let minute = text.strip_suffix(['\'', '’']);
    Some(match yes_or_no(text) {
        Some(true) => Status::Played,
        Some(false) => Status::Scheduled,
        // The NHL's `OFF` is short for official, and baseball gives the innings, as in `Final/10`.
        None if text == "OFF" || letters.trim_end_matches(char::is_numeric) == "final" => {
            Status::Played
        }
        None if period(text) >= Some(Period::Overtime) => Status::Played,
        None if minute.is_some_and(|minute| minute.ends_with(char::is_numeric)) => Status::Live,
        None => *meaning(&WORDS.statuses, &letters)?,
    })
}

/// What a cell that is meant for a status seems to say. An award may name a team, which is not
/// known here, so its row must [read](remark::read) it again.
pub(crate) fn of_cell(text: &str) -> Option<Said> {
    whole(text).map(Said::from).or_else(|| {
        let remark = remark::read(text, [""; 2]);
        let is_award = remark.doubts.contains(&Topic::Award);
        remark.said.or(is_award.then(|| Status::Awarded.into()))
    })
}
