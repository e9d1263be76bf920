//! Whether a match's score counts, from all that its row says.

use itertools::Itertools;
use league_bounds::{Outcome, Score};

use crate::{Note, ParseErrorKind, Status, name};

/// The goals of a win that was awarded without a score.
const AWARDED_GOALS: u32 = 3;

/// How many characters of a status or a remark are read.
const LONGEST_REMARK: usize = 300;

/// Words that give a status wherever they stand. An earlier entry outranks a later one.
const TELLING_WORDS: [(Status, &str); 4] = [
    (
        Status::Awarded,
        "awarded awd award walkover wo forfeit forfeited",
    ),
    (
        Status::Abandoned,
        "abandoned abd aban aband suspended susp interrupted",
    ),
    (
        Status::Cancelled,
        "cancelled canceled canc void voided annulled",
    ),
    (Status::Postponed, "postponed ppd pst postp"),
];

/// Statuses that fill a cell, without their spaces and punctuation.
const WHOLE_STATUSES: [(Status, &str); 4] = [
    (
        Status::Played,
        "finished matchfinished played complete completed final ft fulltime aet pen ended done \
         result yes y true 1",
    ),
    (
        Status::Scheduled,
        "scheduled timed upcoming unplayed notplayed notstarted ns fixture toplay tobeplayed \
         incomplete pending tbd tba tbc no n false 0",
    ),
    (
        Status::Live,
        "live inplay inprogress paused ht halftime 1h 2h extratime penaltyshootout",
    ),
    (Status::Awarded, "wo"),
];

/// What a remark may call awarded, cancelled or suspended, other than the match.
const OTHER_SUBJECTS: &str = "goal equaliser card kick corner trophy shield medal medals prize \
                              motm potm bus train";

/// The status that `text` names.
pub(super) fn status(text: &str) -> Option<Status> {
    let letters = name::squash(text);
    let mut known = WHOLE_STATUSES.iter();
    let whole = known.find(|(_, list)| name::is_listed(&letters, list));
    whole.map(|it| it.0).or_else(|| status_in(text))
}

/// The status that free text such as `Match Postponed` mentions.
pub(super) fn status_in(text: &str) -> Option<Status> {
    let words = name::words(text);
    let mentions = |list| words.iter().any(|word| name::is_listed(word, list));
    let found = TELLING_WORDS.iter().find(|(_, list)| mentions(list));
    found.map(|it| it.0)
}

/// The status that a remark gives the match itself, as `Goal cancelled` doesn't.
fn status_of_match(remark: &str) -> Option<Status> {
    let is_about_the_match = |clause: &&str| {
        let words = name::words(clause);
        let before = words.iter().take_while(|word| status_in(word).is_none());
        let before = before.map(String::as_str).collect_vec();
        let is_match = |word: &&str| name::is_listed(word, "match game fixture tie points");
        let subject = &before[before.len().saturating_sub(2)..];
        let subject = subject.rsplit(is_match).next().unwrap_or_default();
        let is_a_prize = before
            .windows(3)
            .any(|it| matches!(it, ["man" | "player", "of", "the"]));
        let is_denied = before.last() == Some(&"not");
        !is_a_prize && !is_denied && !subject.iter().any(|it| name::is_listed(it, OTHER_SUBJECTS))
    };
    let clauses = remark.split([',', ';', '.', ':', '(', '-', '–']);
    status_in(&clauses.filter(is_about_the_match).join(" "))
}

fn start_of(text: &str) -> &str {
    text.char_indices()
        .nth(LONGEST_REMARK)
        .map_or(text, |(end, _)| &text[..end])
}

/// All that a row says about its result.
#[derive(Default)]
pub(super) struct Evidence {
    pub score: Option<Score>,
    pub status: Option<Status>,
    /// Who won, if the row says so apart from the score.
    pub winner: Option<Outcome>,
}

impl Evidence {
    /// Takes in a status cell. One that isn't understood may hide that a score doesn't count.
    pub fn add_status(&mut self, text: &str) -> Result<(), ParseErrorKind> {
        let text = start_of(text);
        match status(text) {
            Some(Status::Played | Status::Scheduled) if self.status.is_some() => {}
            Some(status) => self.status = Some(status),
            None if self.score.is_none() || name::squash(text).is_empty() => {}
            // A column called `Played` may say when.
            None if text.contains(|c: char| c.is_ascii_digit()) && text.len() >= 6 => {}
            None => return Err(ParseErrorKind::Status(text.to_owned())),
        }
        Ok(())
    }

    /// Takes in a cell of free text.
    pub fn add_remark(&mut self, text: &str, teams: [&str; 2]) {
        let text = start_of(text);
        let folded = name::fold(text);
        let was_finished = || {
            let signs = "stands stood resumed completed replayed replay rearranged rescheduled";
            let words = name::words(text);
            words.iter().any(|word| name::is_listed(word, signs))
        };
        let tells_of_the_past = |status| status == Status::Postponed || was_finished();
        // A suspended player is no suspended match.
        let is_about_a_player = folded.contains("susp") && !folded.contains("match susp");
        match status_of_match(text) {
            Some(Status::Awarded) => {
                let to = folded.split_once("awarded to ").map(|it| it.1);
                let named = |team: &str| {
                    let (team, to) = (name::club_key(team), to.map(name::club_key));
                    to.is_some_and(|to| to.starts_with(&team) || team.starts_with(&to))
                };
                let winner = match teams.map(named) {
                    [true, false] => Some(Outcome::Home),
                    [false, true] => Some(Outcome::Away),
                    _ => None,
                };
                if !folded.contains("penalt") {
                    self.status = Some(Status::Awarded);
                    self.winner = winner.or(self.winner);
                }
            }
            Some(status) if self.score.is_some() && tells_of_the_past(status) => {}
            Some(Status::Abandoned) if is_about_a_player && folded.contains(' ') => {}
            said => self.status = self.status.or(said),
        }
    }

    /// The match's status, the score that counts, and any doubt about them.
    pub fn weigh(
        self,
        line: usize,
    ) -> Result<(Status, Option<Score>, Option<Note>), ParseErrorKind> {
        let lines = vec![line];
        let is_disputed = |score: Score| self.winner.is_some_and(|it| it != score.outcome());
        Ok(match (self.status, self.score) {
            (Some(Status::Awarded), Some(score)) if !is_disputed(score) => {
                (Status::Awarded, Some(score), None)
            }
            (Some(Status::Awarded), _) => {
                let score = match self.winner.ok_or(ParseErrorKind::NoScore)? {
                    Outcome::Home => Score::new(AWARDED_GOALS, 0),
                    Outcome::Draw => Score::new(0, 0),
                    Outcome::Away => Score::new(0, AWARDED_GOALS),
                };
                let doubt = Note::AwardedWithoutScore { lines };
                (Status::Awarded, Some(score), Some(doubt))
            }
            (None | Some(Status::Played), Some(score)) => {
                let doubt = is_disputed(score).then_some(Note::WinnerDiffers { lines });
                (Status::Played, Some(score), doubt)
            }
            (None | Some(Status::Played), None) if self.winner.is_some() => {
                return Err(ParseErrorKind::NoScore);
            }
            (Some(Status::Played), None) => {
                let doubt = Note::FinishedWithoutScore { lines };
                (Status::Scheduled, None, Some(doubt))
            }
            (Some(status), Some(_)) => (status, None, Some(Note::UnfinishedScore { lines })),
            (status, None) => (status.unwrap_or(Status::Scheduled), None, None),
        })
    }
}
