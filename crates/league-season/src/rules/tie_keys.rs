//! One tie rule, which a rules file gives as several keys.

use league_bounds::{RuleError, TieRule};

use super::options::Rules;

impl Rules {
    /// Gives each part of the tie rule its own key, for writing a file.
    pub(super) fn scatter_tie_rule(&mut self) {
        if let Some(rule) = &self.tie_breaks {
            let across = rule.criteria_across_groups().collect::<Vec<_>>();
            let usual = rule.criteria().iter().filter(|it| !it.is_head_to_head());
            self.tie_breaks_across_groups = TieRule::new(across.clone())
                .ok()
                .filter(|_| !usual.eq(&across));
            let in_conference = rule.criteria_in_conference();
            self.tie_breaks_in_conference = TieRule::new(in_conference.to_vec())
                .ok()
                .filter(|_| in_conference != rule.criteria());
            self.play_offs = rule.play_offs().to_vec();
        }
    }

    /// Makes one rule of a file's keys about ties, or gives the key at fault and the reason.
    pub(super) fn gather_tie_rule(&mut self) -> Result<(), (&'static str, String)> {
        if self.ties.is_some() && self.tie_breaks.is_some() {
            return Err(("ties", "expected this or `tie-breaks`, not both".into()));
        }
        let across = self.tie_breaks_across_groups.take();
        if let Some(list) = across {
            let criteria = list.criteria().to_vec();
            self.refine_ties("tie-breaks-across-groups", |rule| {
                rule.across_groups(criteria)
            })?;
        }
        if let Some(list) = self.tie_breaks_in_conference.take() {
            let criteria = list.criteria().to_vec();
            self.refine_ties("tie-breaks-in-conference", |rule| {
                rule.in_conference(criteria)
            })?;
        }
        let mut places = std::mem::take(&mut self.play_offs).into_iter();
        places.try_for_each(|place| self.refine_ties("play-offs", |rule| rule.play_off(place)))
    }

    fn refine_ties(
        &mut self,
        key: &'static str,
        refine: impl FnOnce(TieRule) -> Result<TieRule, RuleError>,
    ) -> Result<(), (&'static str, String)> {
        let alone = "expected `tie-breaks` too, for the other ties";
        let rule = self.tie_breaks.take().ok_or((key, alone.to_owned()))?;
        self.tie_breaks = Some(refine(rule).map_err(|error| (key, error.to_string()))?);
        Ok(())
    }
}
