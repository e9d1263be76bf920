//! From the rows of a file to the schedule of one league. Every guess becomes a [`Note`].

mod choices;
mod competition;
mod dates;
mod doubles;
mod fill;
mod schedule;
mod shape;
mod spelling;
mod stages;

use std::collections::HashSet;

use itertools::Itertools;
use league_bounds::LeagueError;

pub use choices::Choices;
use dates::Calendar;
use schedule::Schedule;

use crate::import::score::turned;
use crate::listing::Row;
use crate::{Format, Listing, Match, Note, Season, SeasonError, SeasonErrorKind, Status};

/// The state of the work, which each step takes further.
struct Settling<'a> {
    listing: &'a Listing<'a>,
    choices: &'a Choices,
    schedule: Schedule<'a>,
    notes: Vec<Note>,
}

impl Listing<'_> {
    /// Picks one competition, joins spellings, leaves out play-offs and doubles, and adds the
    /// fixtures that are missing. [`Season::notes`] tells of each guess.
    ///
    /// # Errors
    /// The file can mean more than one thing. The message names the choice that settles it.
    pub fn settle(&self, choices: &Choices) -> Result<Season, SeasonError> {
        let calendar = Calendar::of(&self.rows, choices.dates);
        let picked = competition::pick(self, choices, calendar)?;
        let mut work = Settling {
            listing: self,
            choices,
            schedule: Schedule::new(&self.declared, &picked.rows, calendar)?,
            notes: self.notes.clone(),
        };
        work.apply_aliases()?;
        // The contest format declares its teams and its schedule, and leaves nothing to guess.
        let may_guess = self.format != Format::Contest;
        if may_guess {
            work.join_spellings();
            work.judge_stages()?;
        }
        work.refuse_self_play()?;
        if may_guess {
            work.pick_connected(picked.division_of_team)?;
            work.judge_shape()?;
            work.refuse_strays()?;
            work.note_near_names();
        }
        let added = work.missing_fixtures()?;
        work.note_doubts();
        work.into_season(picked.title, calendar, &added)
    }
}

impl Settling<'_> {
    fn refuse(&self, row: &Row, kind: SeasonErrorKind) -> SeasonError {
        kind.at(self.listing.position(row.span.clone()))
    }

    fn refuse_self_play(&self) -> Result<(), SeasonError> {
        let Some(game) = self.schedule.games.iter().find(|it| it.home == it.away) else {
            return Ok(());
        };
        let fault = LeagueError::PlaysItself(self.schedule.name(game.home));
        Err(self.refuse(game.row, SeasonErrorKind::League(fault)))
    }

    /// Notes what is doubtful about the rows that count.
    fn note_doubts(&mut self) {
        let rows = || self.schedule.games.iter().map(|game| game.row);
        let used: HashSet<usize> = rows().map(|row| row.line).collect();
        for (_, doubt) in self.listing.doubts.iter().filter(|it| used.contains(&it.0)) {
            if !self.notes.iter_mut().rev().any(|note| note.absorb(doubt)) {
                self.notes.push(doubt.clone());
            }
        }
        let cancelled = rows().filter(|row| row.status == Status::Cancelled);
        let lines = cancelled.map(|row| row.line).sorted().collect_vec();
        if !lines.is_empty() {
            self.notes.push(Note::Cancelled { lines });
        }
        if self.listing.away_column_first && !self.choices.away_first {
            self.notes.push(Note::HomeGoalsFirst);
        }
    }

    fn into_season(
        self,
        title: Option<String>,
        calendar: Calendar,
        added: &[[usize; 2]],
    ) -> Result<Season, SeasonError> {
        let date_fault = calendar.fault(&self);
        let mut builder = Season::builder(self.schedule.teams.iter().map(|team| &**team))?;
        let score = |row: &Row| match self.choices.away_first && row.is_order_by_custom {
            true => row.score.map(turned),
            false => row.score,
        };
        for game in &self.schedule.games {
            let mut listed = Match::new(game.home, game.away);
            // A match that was called off keeps no date: it will be played on another.
            listed.date = game.date.filter(|_| !game.row.status.is_called_off());
            (listed.score, listed.status) = (score(game.row), game.row.status);
            builder.add_match(listed)?;
        }
        for &[home, away] in added {
            let mut fixture = Match::new(home, away);
            fixture.status = Status::Added;
            builder.add_match(fixture)?;
        }
        builder.set_title(&title.unwrap_or_default());
        builder.add_notes(self.notes);
        builder.set_date_fault(date_fault);
        builder.build()
    }
}
