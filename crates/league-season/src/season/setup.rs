//! Giving a season all of its rules, in the order in which they depend on each other.

use std::sync::Arc;

use itertools::Itertools;
use league_bounds::{LeagueError, ScoreLimit, TieRule};
use league_import::name;

use super::Season;
use super::split::schedule::LaterMeetings;
use crate::error::{SeasonError, SeasonErrorKind};
use crate::note::Note;
use crate::rules::club;
use crate::rules::edition::Edition;
use crate::rules::fit::same_from_foot;
use crate::rules::options::Rules;
use crate::rules::values::{Deduction, Meetings};
use crate::rules::zone::Zone;

impl Edition {
    /// As [`Rules::apply`], but an error may leave `season` with only some of the rules.
    pub(crate) fn set_up(self, season: &mut Season) -> Result<(), SeasonError> {
        if self.is_own_competition && !self.rules.clubs.is_empty() {
            let teams = season.start.teams().map(|team| team.name()).collect_vec();
            season.clubs = club::identify(&self.rules.clubs, &teams, self.is_own_season);
        }
        if self.is_own_season || self.borrowed_from.is_some() {
            season.rules_of = self.borrowed_from;
        }
        season.rules = self.rules.into();
        Arc::clone(&season.rules).apply_with(&self.deductions, season)
    }
}

impl Rules {
    /// Sets up `season` by these rules, or by their section for it if they have one for each season.
    ///
    /// # Errors
    /// They don't fit the season, which is then left as it was.
    pub fn apply(&self, season: &mut Season) -> Result<(), SeasonError> {
        let mut changed = season.clone();
        self.edition(&season.outline).set_up(&mut changed)?;
        *season = changed;
        Ok(())
    }

    /// `known` are the deductions of the season's section.
    fn apply_with(&self, known: &[Deduction], season: &mut Season) -> Result<(), SeasonError> {
        if let Some(title) = &self.title {
            season.set_title(title);
        }
        season.sport = self.sport.unwrap_or(season.sport);
        if let Some(mut scoring) = self.scoring() {
            // The results have shown how many sets win a match.
            if let [Some(ScoreLimit::Sets(_)), Some(shown @ ScoreLimit::Sets(_))] =
                [scoring, season.start.scoring()].map(|it| it.score_limit())
            {
                scoring = scoring.with_score_limit(shown);
            }
            season.set_scoring(scoring)?;
        }
        if self.is_by_share() {
            season.start.rank_by_share()?;
        }
        self.add_groups(season)?;
        if let Some(rule) = self.tie_rule() {
            season.set_tie_rule(self.fitted(&rule, season).unwrap_or(rule));
        }
        season.apply_rulings(self, known)?;
        for deduction in &self.deduct {
            season.deduct(deduction)?;
        }
        if let Some(day) = self.as_of {
            season.rewind(day)?;
        }
        // Only now is the table known that the split is checked against.
        self.apply_split(season)?;
        season.is_stage |= self.more_matches_follow;
        add_zones(season, &self.zone)?;
        self.assume
            .iter()
            .try_for_each(|result| season.assume(result))
    }

    fn add_groups(&self, season: &mut Season) -> Result<(), SeasonError> {
        let mut groups = Vec::new();
        for group in &self.group {
            match self.conference_tables {
                true => groups.push((group.name.clone(), season.members(group)?)),
                false => season.add_group(group)?,
            }
        }
        let tables = season.start.groups().iter();
        groups.extend(tables.map(|group| (group.name().to_owned(), group.teams().to_vec())));
        let mut placed = Vec::new();
        for conference in &self.conference {
            let members = |wanted: &String| {
                let group = groups
                    .iter()
                    .find(|(name, _)| name::fold(name) == name::fold(wanted));
                group
                    .map(|(_, teams)| teams.clone())
                    .ok_or_else(|| SeasonErrorKind::UnknownGroup(wanted.clone()))
            };
            let divisions: Vec<Vec<usize>> = conference.teams.iter().map(members).try_collect()?;
            if self.conference_tables {
                season
                    .start
                    .add_group(&conference.name, divisions.concat())?;
                divisions
                    .iter()
                    .try_for_each(|teams| season.start.add_division(teams.iter().copied()))?;
            }
            season
                .start
                .add_conference(&conference.name, divisions.concat())?;
            placed.extend(divisions.concat());
        }
        let outsider = (0..season.team_count()).find(|team| !placed.contains(team));
        if let Some(team) = outsider.filter(|_| !placed.is_empty()) {
            return Err(SeasonErrorKind::NoConference(season.name(team)).into());
        }
        season.refresh();
        Ok(())
    }

    fn apply_split(&self, season: &mut Season) -> Result<(), SeasonError> {
        let Some(mut split) = self.split.clone() else {
            return match self.carry.is_none() && self.split_meetings.is_none() {
                true => Ok(()),
                false => Err(SeasonErrorKind::NoSplit.into()),
            };
        };
        if self.is_by_share() {
            return Err(LeagueError::SplitByShare.into());
        }
        if let Some(carry) = &self.carry {
            split = split.with_carry(&carry.0)?;
        }
        match (self.split_meetings.as_ref(), self.meetings) {
            (Some(times), _) => season.set_split(split.with_meetings(&times.0)?),
            (None, Some(Meetings::Listed)) => season.plan_split(split, LaterMeetings::Listed),
            (None, _) => season.plan_split(split, LaterMeetings::Shown),
        }
    }

    /// `rule` with its play-offs moved as the zones are, if it has some and they need to be.
    fn fitted(&self, rule: &TieRule, season: &Season) -> Option<TieRule> {
        let size = season.table_sizes().into_iter().exactly_one().ok()?;
        let teams = self
            .teams
            .filter(|&teams| teams != size && !rule.play_offs().is_empty())?;
        let places = rule.play_offs().iter();
        let mut places = places.filter_map(|&place| same_from_foot(place, teams, size));
        let bare = TieRule::new(rule.criteria().iter().copied()).ok()?;
        places.try_fold(bare, TieRule::play_off).ok()
    }
}

/// What two zones must share for one to replace the other. The best thirds may differ.
fn places_of(zone: &Zone) -> impl Eq + use<> {
    (
        zone.places(),
        zone.foot().is_in_conference(),
        zone.foot().wild_cards() > 0,
    )
}

/// Adds the zones, but for those that were overlaid by one of the same name or places.
fn add_zones(season: &mut Season, rules: &[Zone]) -> Result<(), SeasonError> {
    let tables = season.table_sizes();
    let zones: Vec<_> = rules.iter().map(|rule| rule.place(&tables)).try_collect()?;
    let placed = || rules.iter().zip(&zones);
    let on_top = placed().filter(|(rule, _)| !rule.is_overlaid);
    let on_top = on_top.flat_map(|(_, zone)| zone).collect_vec();
    let (mut now, mut dropped, mut written_for) = (Vec::new(), Vec::new(), None);
    for (rule, zone) in placed() {
        let replaces = |new: &&Zone| {
            new.name().eq_ignore_ascii_case(rule.name())
                || zone
                    .as_ref()
                    .is_some_and(|old| places_of(old) == places_of(new))
        };
        if rule.is_overlaid && on_top.iter().any(replaces) {
            continue;
        }
        if !rule.is_from_foot && zone.as_ref() != Some(rule) {
            written_for = rule.for_teams;
            match zone {
                Some(zone) => now.push(zone.to_string()),
                None => dropped.push(rule.to_string()),
            }
        }
        zone.iter()
            .try_for_each(|zone| season.add_zone(zone.clone()))?;
    }
    if let Some(written_for) = written_for {
        season.add_note(Note::ZonesFitted {
            written_for,
            tables,
            now,
            dropped,
        });
    }
    Ok(())
}
