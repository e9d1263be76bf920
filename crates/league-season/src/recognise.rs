//! Giving a file that names a built-in competition that competition's rules.

use league_import::listing::Listing;

use crate::error::SeasonError;
use crate::resolve;
use crate::rules::built_in::BuiltIn;
use crate::rules::options::Rules;
use crate::rules::outline::Outline;
use crate::season::Season;

impl Rules {
    /// The season of `listing` under these rules. If it names a [`BuiltIn`] competition and has its
    /// number of teams, they come on top of that competition's, unless they were read from a file.
    pub(crate) fn season_of(&self, listing: &Listing<'_>) -> Result<Season, SeasonError> {
        let outline = resolve::outline(listing, self)?;
        let (mut season, rules) = match self.recognised(listing, &outline)? {
            Some(known) => known,
            None => (resolve::season(listing, self, &outline)?, self.clone()),
        };
        rules.set_up(&mut season)?;
        Ok(season)
    }

    /// The season's schedule and all its rules, if it is of a built-in competition.
    fn recognised(
        &self,
        listing: &Listing<'_>,
        outline: &Outline,
    ) -> Result<Option<(Season, Rules)>, SeasonError> {
        if self.is_from_file {
            return Ok(None);
        }
        let named = BuiltIn::named_by(outline, self).find_map(|built_in| {
            let rules = built_in.rules();
            Some((rules.teams_if_own(outline, self)?, rules))
        });
        let Some((teams, rules)) = named else {
            return Ok(None);
        };
        let rules = rules.overlay(self.clone());
        let resolved = |rules| resolve::season(listing, rules, outline);
        // Qualifiers, placeholders and second spellings add names that resolving takes away, and
        // picking one group takes away teams.
        let is_full = |season: &Season| [season.team_count(), outline.teams.len()].contains(&teams);
        match resolved(&rules) {
            Ok(season) => Ok(is_full(&season).then_some((season, rules))),
            Err(_) if outline.teams.len() < teams => Ok(None),
            Err(_) if resolved(self).is_ok_and(|season| !is_full(&season)) => Ok(None),
            Err(error) => Err(error),
        }
    }
}
