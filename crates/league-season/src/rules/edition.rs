//! Choosing one season's section of a competition's rules.

use super::club::{are_exactly, are_most_of};
use super::options::Rules;
use super::outline::{Outline, Years};
use super::section::Section;
use super::values::{Deduction, Meetings};

/// A competition's rules for the season of one file.
#[derive(Default)]
pub(crate) struct Edition {
    /// The season's section, under all that was given on top of it.
    pub rules: Rules,
    /// The section's deductions, apart since those given on top take their place.
    pub deductions: Vec<Deduction>,
    /// The section's season, if the file is of another, or doesn't say.
    pub borrowed_from: Option<String>,
    /// Whether there is a section for the file's very season.
    pub is_own_season: bool,
    /// Whether the file is of this very competition, and not of one that borrows its rules.
    pub is_own_competition: bool,
}

impl Rules {
    /// The season that the rules were written for, or the first and the last of them.
    pub fn seasons_covered(&self) -> Option<String> {
        match &self.seasons.0[..] {
            [] => self.holds_for.clone(),
            [only] => Some(only.name()),
            [first, .., last] => Some(format!("{} to {}", first.name(), last.name())),
        }
    }

    /// The section for the file's season: its own, else the last before it, else the first. A file
    /// that shows no season has the latest.
    fn section(&self, outline: &Outline) -> Option<(&Section, Option<Years>)> {
        let sections = &self.seasons.0;
        let latest = sections.last()?;
        let are_two = latest.years.are_two;
        let spans_new_year =
            are_two || latest.rules.sport == Some(league_bounds::Sport::AmericanFootball);
        let Some(years) = outline.years(are_two, spans_new_year) else {
            return Some((latest, None));
        };
        let own = sections.iter().find(|section| section.is_for(years));
        let before = || sections.iter().rfind(|section| section.years < years);
        Some((own.or_else(before).unwrap_or(&sections[0]), Some(years)))
    }

    fn are_about(&self, outline: &Outline) -> bool {
        self.clubs.is_empty()
            || outline.is_called(&self.known_as)
            || are_most_of(&self.clubs, &outline.teams)
    }

    /// The number of teams that a file which names this competition must have for these rules to apply
    /// automatically. It is `None` if the file's season is earlier than any that they cover, or the
    /// rules `given` on top say that it is another league.
    pub(crate) fn teams_if_own(&self, outline: &Outline, given: &Self) -> Option<usize> {
        let (section, years) = self.section(outline)?;
        let sport = section.rules.sport.unwrap_or_default();
        let members = section.rules.group.iter().flat_map(|group| &group.teams);
        if given.sport.is_some_and(|given| given != sport)
            || self.known_by_clubs && !are_exactly(&self.clubs, &outline.teams, members)
        {
            return None;
        }
        let latest = self.seasons.0.last()?.years;
        let is_covered = years.is_none_or(|years| section.is_for(years) || years > latest);
        section
            .rules
            .teams
            .filter(|_| is_covered && self.are_about(outline))
    }

    /// What these rules are for the file with this outline.
    pub(crate) fn edition(&self, outline: &Outline) -> Edition {
        let is_own_competition = self.are_about(outline);
        let Some((section, years)) = self.section(outline) else {
            return Edition {
                rules: self.clone(),
                is_own_competition,
                ..Edition::default()
            };
        };
        let is_own_season = years.is_some_and(|years| section.is_for(years));
        let mut rules = section.rules.clone();
        let mut deductions = std::mem::take(&mut rules.deduct);
        if is_own_competition {
            let own = is_own_season.then(|| section.name());
            let season = own.or(years.map(|years| years.to_string()));
            let heading =
                (self.name.clone()).map(|name| format!("{name} {}", season.unwrap_or_default()));
            rules.title = rules.title.or(heading);
        } else if rules.meetings != Some(Meetings::Listed) && rules.group_size.is_none() {
            rules.meetings = None;
        }
        if !(is_own_competition && is_own_season) {
            (deductions, rules.award, rules.known_up_to) = (Vec::new(), Vec::new(), None);
        }
        Edition {
            rules: rules.overlay(self.clone()),
            deductions,
            borrowed_from: (!is_own_season).then(|| section.name()),
            is_own_season,
            is_own_competition,
        }
    }
}
