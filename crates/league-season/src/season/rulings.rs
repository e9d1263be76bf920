//! The deductions and awarded results that a competition's rules know of.

use itertools::Itertools;
use jiff::civil::Date;
use league_import::listing::Status;

use super::Season;
use super::matches::Match;
use crate::error::SeasonError;
use crate::note::Note;
use crate::rules::options::Rules;
use crate::rules::values::{Award, Deduction};

/// A file with no result for this long was saved long ago, and is not just in a break.
const LONGEST_BREAK_DAYS: i32 = 45;

impl Season {
    /// Applies the awards of `rules`, and the `known` deductions of the teams that `rules` give
    /// none of their own, as far as they had been made when the file was saved.
    pub(super) fn apply_rulings(
        &mut self,
        rules: &Rules,
        known: &[Deduction],
    ) -> Result<(), SeasonError> {
        let last_day = rules.as_of.or_else(|| self.saved_on(rules.today));
        let is_made = |day: Option<Date>| day <= last_day.or(Some(Date::MAX));
        for award in rules.award.iter().filter(|award| is_made(Some(award.date))) {
            self.award(award, rules)?;
        }
        let given = rules
            .deduct
            .iter()
            .map(|deduction| self.team(&deduction.team));
        let given: Vec<usize> = given.try_collect()?;
        // A published table counts the deductions up to its day, which the first result follows.
        let first_result = self.schedule.iter().filter_map(Match::played_on).min();
        let table_day = self
            .starts_from_table()
            .then(|| first_result.unwrap_or(Date::MAX));
        let is_counted = |day: Option<Date>| table_day.is_some() && day < table_day;
        // Those after `as_of` don't count today, but belong to the season's rules.
        let saved_on = self.saved_on(rules.today).or(Some(Date::MAX));
        for deduction in known {
            if deduction.date > saved_on.max(rules.as_of) || is_counted(deduction.date) {
                continue;
            }
            let team = self.club(&deduction.team, rules)?;
            if !given.contains(&team) {
                let team = self.name(team);
                self.deduct(&Deduction { team, ..*deduction })?;
            }
        }
        Ok(())
    }

    /// The day that an unfinished season stands at: today, unless its file is an old one.
    fn saved_on(&self, today: Option<Date>) -> Option<Date> {
        self.schedule.iter().find(|game| game.is_unplayed())?;
        let last_result = self.schedule.iter().filter_map(Match::played_on).max();
        let last =
            last_result.or_else(|| self.schedule.iter().filter_map(|game| game.date).min())?;
        let today = today.filter(|&today| (today - last).get_days() <= LONGEST_BREAK_DAYS);
        today.max(Some(last))
    }

    /// Gives the match its awarded score, if the season has that match.
    fn award(&mut self, award: &Award, rules: &Rules) -> Result<(), SeasonError> {
        let sides = [
            self.club(&award.home, rules)?,
            self.club(&award.away, rules)?,
        ];
        let meetings = self
            .schedule
            .iter_mut()
            .filter(|game| game.sides() == sides);
        // Of several, it is the last one before the award, or else the one that was called off.
        let is_earlier = |day: Option<Date>| day <= Some(award.date);
        let Some(game) = meetings
            .filter(|game| is_earlier(game.date))
            .max_by_key(|game| game.date)
        else {
            return Ok(());
        };
        if game.score == Some(award.score) {
            return Ok(());
        }
        let awarded = game.with_score(award.score);
        awarded.check(&self.start.scoring())?;
        *game = awarded.on(game.date.unwrap_or(award.date));
        game.status = Status::Awarded;
        self.add_note(Note::Awarded(
            sides.map(|team| self.name(team)),
            award.score,
        ));
        Ok(())
    }

    fn club(&self, wanted: &str, rules: &Rules) -> Result<usize, SeasonError> {
        let teams = Vec::from_iter((0..self.team_count()).map(|team| self.name(team)));
        rules.club(wanted, &teams)
    }
}
