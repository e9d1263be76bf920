//! Giving a season its rules.

use jiff::civil::Date;
use league_bounds::{LeagueError, Scoring, Sport, TieRule};
use league_import::name;

use super::Season;
use crate::error::{SeasonError, SeasonErrorKind};
use crate::note::Note;
use crate::rules::values::{Conference, Deduction};
use crate::rules::zone::Zone;

impl Season {
    /// Sets the heading of reports. By default it is the competition that the file names.
    pub fn set_title(&mut self, title: &str) {
        self.title = Some(name::tidy(title)).filter(|title| !title.is_empty());
    }

    /// Sets the sport, with its usual points. By default it is football.
    ///
    /// # Errors
    /// A match has a result that the sport can't have.
    pub fn set_sport(&mut self, sport: Sport) -> Result<(), SeasonError> {
        self.set_scoring(sport.scoring())?;
        self.sport = sport;
        Ok(())
    }

    /// Sets the results that a match can have, and their points. By default they are 3-1-0.
    ///
    /// # Errors
    /// A match has a result that is not among them.
    pub fn set_scoring(&mut self, scoring: Scoring) -> Result<(), SeasonError> {
        self.schedule
            .iter()
            .try_for_each(|game| game.check(&scoring))?;
        self.start.set_scoring(scoring)?;
        self.refresh();
        Ok(())
    }

    /// Sets how teams level on points are placed. By default their tie is open.
    pub fn set_tie_rule(&mut self, rule: TieRule) {
        self.tie_rule = rule;
        self.refresh();
    }

    /// Gives some teams a table of their own, in which every match of theirs counts. The teams in
    /// no group form one more table. Add groups before zones, which are checked against them.
    ///
    /// # Errors
    /// A name fits no team or several, a team is already in a group, or the season has a split.
    pub fn add_group(&mut self, group: &Conference) -> Result<(), SeasonError> {
        if self.split.is_some() {
            return Err(LeagueError::SplitWithGroups.into());
        }
        self.start.add_group(&group.name, self.members(group)?)?;
        self.refresh();
        Ok(())
    }

    pub(super) fn members(&self, group: &Conference) -> Result<Vec<usize>, SeasonError> {
        group.teams.iter().map(|name| self.team(name)).collect()
    }

    /// Adds a zone, which holds in every group. The title is always one; a zone of first place
    /// alone renames it.
    ///
    /// # Errors
    /// The league lacks one of its places or the groups for it, or another zone has its name.
    pub fn add_zone(&mut self, mut zone: Zone) -> Result<(), SeasonError> {
        if zone.is_from_foot {
            zone = zone.place(&self.table_sizes())?.unwrap_or(zone);
        }
        self.check_places(&zone)?;
        zone.fit_to(self.last_place());
        let is_replaced = |old: &Zone| old.is_title() && zone.is_title();
        let is_repeated = |old: &Zone| old.name() == zone.name() && !is_replaced(old);
        if self.zones.iter().any(is_repeated) {
            return Err(SeasonErrorKind::RepeatedZone(zone.name().to_owned()).into());
        }
        self.zones.retain(|old| !is_replaced(old));
        self.zones.push(zone);
        self.zones
            .sort_by_key(|zone| (*zone.places().start(), zone.foot()));
        Ok(())
    }

    fn check_places(&self, zone: &Zone) -> Result<(), SeasonError> {
        let (teams, tables) = (self.last_place(), self.table_sizes().len());
        let (first, last) = zone.places().into_inner();
        let (name, extra) = (zone.name(), zone.extra());
        if zone.foot().crosses_groups() && last <= self.team_count() {
            zone.foot().check(&self.today().league, &self.tie_rule)?;
        }
        if extra >= tables {
            let zone = name.to_owned();
            return Err(SeasonErrorKind::TooFewGroups {
                zone,
                extra,
                tables,
            }
            .into());
        }
        if last.saturating_add(extra.min(1)) <= teams || zone.foot().is_in_conference() {
            return Ok(());
        }
        let moved = Zone::new(name, teams.saturating_sub(last - first)..=teams).ok();
        Err(SeasonErrorKind::ZoneOutside {
            zone: name.to_owned(),
            teams,
            // Moving a zone to or from the top would turn its meaning round.
            suggestion: moved
                .filter(|moved| first > 1 && extra == 0 && *moved.places().start() > 1)
                .map(|zone| zone.to_string()),
        }
        .into())
    }

    /// Takes points from a team or gives them back, from the deduction's day on, or else from
    /// the start of the season. One that is dated after a split comes off the points as carried.
    ///
    /// # Errors
    /// The name fits no team or several, or the league can't hold so large a deduction.
    pub fn deduct(&mut self, deduction: &Deduction) -> Result<(), SeasonError> {
        let team = self.team(&deduction.team)?;
        // Sizes are added, so that the limit holds on every day.
        let earlier = self.deductions.iter().filter(|(other, _)| *other == team);
        let size: i64 = earlier.map(|(_, made)| made.points.abs()).sum();
        let size = size.saturating_add(deduction.points.saturating_abs());
        self.start.clone().adjust(team, size)?;
        self.change(|season| season.deductions.push((team, deduction.clone())))
    }

    /// Goes back to the end of `day`: later matches count as unplayed, and later deductions
    /// don't count. Assumed results stay, and so does a table that the season starts from.
    ///
    /// # Errors
    /// A played match has no date, or the day and the month can't be told apart.
    pub fn rewind(&mut self, day: Date) -> Result<(), SeasonError> {
        self.require_dates()?;
        self.change(|season| {
            for game in &mut season.schedule {
                *game = game.at_end_of(Some(day));
            }
            season.as_of = Some(season.as_of.map_or(day, |earlier| earlier.min(day)));
        })
    }

    /// Makes a change, unless it sets the table against the fixtures after a split.
    pub(super) fn change(&mut self, edit: impl FnOnce(&mut Self)) -> Result<(), SeasonError> {
        let before = self.split.is_some().then(|| self.clone());
        edit(self);
        self.refresh();
        match before {
            Some(before) => self.check_split().inspect_err(|_| *self = before),
            None => Ok(()),
        }
    }

    pub(super) fn check_split(&self) -> Result<(), SeasonError> {
        match self.today().notes.last() {
            Some(Note::SplitContradicted(fault)) => Err(fault.clone().into()),
            _ => Ok(()),
        }
    }

    pub(super) fn add_note(&mut self, note: Note) {
        self.lasting_notes.push(note);
        self.refresh();
    }

    /// Forgets all that follows from the schedule and the rules, until it is next wanted.
    pub(super) fn refresh(&mut self) {
        (self.today, self.notes) = Default::default();
        let last_place = self.last_place();
        self.zones
            .iter_mut()
            .for_each(|zone| zone.fit_to(last_place));
    }
}
