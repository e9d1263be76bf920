//! Giving a file that names a built-in competition that competition's rules.

use league_import::listing::Listing;

use crate::error::SeasonError;
use crate::resolve;
use crate::rules::built_in::BuiltIn;
use crate::rules::edition::Edition;
use crate::rules::options::Rules;
use crate::rules::outline::Outline;
use crate::season::Season;

type Resolved = (Season, Edition);

impl Rules {
    /// The season of `listing` under these rules. If it names a [`BuiltIn`] competition and has its
    /// number of teams, they come on top of that competition's, unless they were read from a file.
    pub(crate) fn season_of(&self, listing: &Listing<'_>) -> Result<Season, SeasonError> {
        let outline = resolve::outline(listing, self)?;
        let known = self.recognised(listing, &outline)?;
        let (mut season, edition) = known.map_or_else(|| self.resolved(listing, &outline), Ok)?;
        edition.set_up(&mut season)?;
        Ok(season)
    }

    /// The season's schedule, and the rules that it has yet to be given.
    fn resolved(&self, listing: &Listing<'_>, outline: &Outline) -> Result<Resolved, SeasonError> {
        let edition = self.edition(outline);
        Ok((resolve::season(listing, &edition, outline)?, edition))
    }

    /// The same on top of a built-in competition's rules, if the season is of one.
    fn recognised(
        &self,
        listing: &Listing<'_>,
        outline: &Outline,
    ) -> Result<Option<Resolved>, SeasonError> {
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
        // Qualifiers, placeholders and second spellings add names that resolving takes away, and
        // picking one group takes away teams.
        let is_full =
            |(season, _): &Resolved| [season.team_count(), outline.teams.len()].contains(&teams);
        let is_another_size = || {
            let plain = self.resolved(listing, outline);
            plain.is_ok_and(|it| !is_full(&it))
        };
        match rules.overlay(self.clone()).resolved(listing, outline) {
            Ok(resolved) => Ok(Some(resolved).filter(is_full)),
            Err(_) if outline.teams.len() < teams => Ok(None),
            Err(_) if is_another_size() => Ok(None),
            Err(error) => Err(error),
        }
    }
}
