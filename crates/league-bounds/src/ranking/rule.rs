//! A competition's whole rule for teams that are level on points.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::tie_break::{Measure, TieBreak};
use crate::model::{Extreme, League, RuleError};

/// How a competition orders teams that are level on points: a list of criteria, and any play-offs.
///
/// Teams still level after every criterion go to something that no result shows, such as cards or
/// lots. That tie is *open*: a best place wins it, and a worst place loses it. The default has no
/// criteria, so every tie is open.
///
/// It reads and prints as its criteria, with commas between, and then `shared` if teams that are
/// still level share the place. With neither it is `open`. The text has no play-offs, and no list
/// across groups or for a conference.
///
/// ```
/// use league_bounds::{TieBreak, TieRule};
///
/// let rule: TieRule = "h2h-points, goal-difference".parse()?;
/// assert_eq!(rule.criteria(), [TieBreak::HeadToHeadPoints, TieBreak::GoalDifference]);
/// # Ok::<(), league_bounds::RuleError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct TieRule {
    criteria: Vec<TieBreak>,
    play_offs: Vec<usize>,
    shares_places: bool,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    across_groups: Option<Vec<TieBreak>>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    in_conference: Option<Vec<TieBreak>>,
}

/// Criteria in a row that are all head-to-head, or all not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run<'a> {
    criteria: &'a [TieBreak],
}

impl<'a> Run<'a> {
    pub fn is_head_to_head(self) -> bool {
        self.criteria[0].is_head_to_head()
    }

    /// Whether it is applied again to the teams that it leaves level.
    pub fn repeats(self) -> bool {
        self.criteria.contains(&TieBreak::HeadToHeadAgain)
    }

    /// Whether it applies to so many level teams.
    pub fn takes(self, teams: usize) -> bool {
        teams <= 2 || !self.criteria.contains(&TieBreak::HeadToHeadTwoOnly)
    }

    /// Whether it waits until the level teams have no match left against each other.
    pub fn waits(self) -> bool {
        self.criteria.contains(&TieBreak::HeadToHeadWhenComplete)
    }

    fn has_only_markers(self) -> bool {
        self.is_head_to_head() && self.criteria.iter().all(|it| it.is_marker())
    }

    pub fn steps(self) -> impl Iterator<Item = (TieBreak, Measure)> + Clone + 'a {
        (self.criteria.iter()).filter_map(|&criterion| Some((criterion, criterion.measure()?)))
    }
}

impl TieRule {
    /// The most criteria in a rule.
    pub const MAX_CRITERIA: usize = 32;

    /// Every tie is open, so an answer is true under any tie-breaker. This is the default.
    pub fn open() -> Self {
        Self::default()
    }

    /// Level teams share the higher place. This is the contest's rule.
    pub fn shared() -> Self {
        Self {
            shares_places: true,
            ..Self::default()
        }
    }

    /// A rule that applies `criteria` in turn.
    ///
    /// # Errors
    /// If there are too many, `h2h-again` is not the end of a head-to-head run, or a run has only
    /// markers.
    pub fn new(criteria: impl IntoIterator<Item = TieBreak>) -> Result<Self, RuleError> {
        let rule = Self {
            criteria: criteria.into_iter().take(Self::MAX_CRITERIA + 1).collect(),
            ..Self::default()
        };
        let is_misplaced = |run: Run| {
            let mut rest = (run.criteria.iter()).skip_while(|&&it| it != TieBreak::HeadToHeadAgain);
            run.repeats() && (run.has_only_markers() || !rest.all(|it| it.is_marker()))
        };
        if rule.criteria.len() > Self::MAX_CRITERIA {
            Err(RuleError::TooManyTieBreaks(Self::MAX_CRITERIA))
        } else if rule.runs().any(is_misplaced) {
            Err(RuleError::MisplacedAgain)
        } else if let Some(run) = rule.runs().find(|run| run.has_only_markers()) {
            Err(RuleError::LoneMarker(run.criteria[0].to_string()))
        } else {
            Ok(rule)
        }
    }

    /// Sets the criteria that compare teams of different groups, such as the third-placed ones.
    ///
    /// # Errors
    /// If there are too many, or one is head-to-head.
    pub fn across_groups(
        mut self,
        criteria: impl IntoIterator<Item = TieBreak>,
    ) -> Result<Self, RuleError> {
        let criteria = Self::new(criteria)?.criteria;
        if let Some(criterion) = criteria.iter().find(|it| it.is_head_to_head()) {
            return Err(RuleError::NotAcrossGroups(criterion.to_string()));
        }
        self.across_groups = Some(criteria);
        Ok(self)
    }

    /// Sets the criteria for a tie in a conference, such as one for a wild card. By default they are
    /// the rule's own.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn in_conference(
        mut self,
        criteria: impl IntoIterator<Item = TieBreak>,
    ) -> Result<Self, RuleError> {
        self.in_conference = Some(Self::new(criteria)?.criteria);
        Ok(self)
    }

    /// The criteria for a tie [in a conference](Self::in_conference).
    pub fn criteria_in_conference(&self) -> &[TieBreak] {
        self.in_conference.as_ref().unwrap_or(&self.criteria)
    }

    /// Adds a play-off: if the criteria put teams that are level on points in `place` and the
    /// next, either of the two can take either place.
    ///
    /// # Errors
    /// If `place` is 0, another play-off is for one of the two places, or level teams share places.
    pub fn play_off(mut self, place: usize) -> Result<Self, RuleError> {
        if place == 0
            || self.shares_places
            || self.play_offs.iter().any(|other| other.abs_diff(place) < 2)
        {
            return Err(RuleError::PlayOffPlace(place));
        }
        self.play_offs.push(place);
        self.play_offs.sort_unstable();
        Ok(self)
    }

    /// The criteria, in the order in which they apply.
    pub fn criteria(&self) -> &[TieBreak] {
        &self.criteria
    }

    /// The criteria that compare teams of different groups. Unless they were
    /// [set](Self::across_groups), they are the rule's own that are not head-to-head.
    pub fn criteria_across_groups(&self) -> impl Iterator<Item = TieBreak> + Clone {
        let criteria = self.across_groups.as_ref().unwrap_or(&self.criteria);
        (criteria.iter().copied()).filter(|criterion| !criterion.is_head_to_head())
    }

    /// The higher place of each [play-off](Self::play_off).
    pub fn play_offs(&self) -> &[usize] {
        &self.play_offs
    }

    /// Whether teams level after every criterion share the higher place. If not, their tie is open.
    pub fn shares_places(&self) -> bool {
        self.shares_places
    }

    pub(crate) fn needs_seeding(&self) -> bool {
        self.in_conference.is_some() || self.every_criterion().any(TieBreak::needs_seeding)
    }

    /// The criteria of all its lists.
    fn every_criterion(&self) -> impl Iterator<Item = TieBreak> {
        let others = self.across_groups.iter().chain(&self.in_conference);
        self.criteria.iter().chain(others.flatten()).copied()
    }

    /// Whether a team's value on the first criterion is the same whoever is level with it.
    pub(crate) fn starts_teamwise(&self) -> bool {
        self.criteria.first().is_some_and(|it| it.is_teamwise())
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Run<'_>> + Clone {
        (self.criteria.chunk_by(|one, next| one.runs_on_to(*next))).map(|criteria| Run { criteria })
    }

    /// Whether a tie that no criterion breaks goes the way that suits this end of a team's range.
    pub(crate) fn wins_full_tie(&self, extreme: Extreme) -> bool {
        extreme == Extreme::Best || !self.shares_places
    }

    /// The same for every tie on points, or `None` if there are criteria to apply.
    pub(crate) fn wins_every_tie(&self, extreme: Extreme) -> Option<bool> {
        (self.criteria.is_empty() && self.in_conference.is_none())
            .then(|| self.wins_full_tie(extreme))
    }

    /// The measures that compare teams of different groups.
    pub(crate) fn overall_measures(&self) -> impl Iterator<Item = Measure> + Clone {
        self.criteria_across_groups().filter_map(TieBreak::measure)
    }

    /// The rule for the table at a split, where every team goes into one group or another: nothing
    /// is played off, and no place is shared. It starts at the first criterion that can part teams then.
    #[must_use]
    pub fn at_split(&self) -> Self {
        let comes_later =
            |first: &TieBreak| matches!(first, TieBreak::Rounding | TieBreak::BeforeSplit);
        let criteria = self.criteria.iter().copied().skip_while(comes_later);
        Self {
            criteria: criteria.collect(),
            ..Self::default()
        }
    }

    /// Whether some criterion goes by scores, and not by outcomes alone.
    pub fn needs_scores(&self) -> bool {
        self.every_criterion().any(TieBreak::needs_scores)
    }

    /// The rule as far as the search can follow it in `league`. From there on a tie is open.
    pub(crate) fn as_searched(&self, league: &League) -> Self {
        if self.needs_seeding() {
            return match league.split() {
                Some(_) => Self::open(),
                None => self.clone(),
            };
        }
        let is_over = || league.matches().iter().all(|game| game.score().is_some());
        let is_followed = |criterion: &TieBreak| match criterion.measure() {
            Some(measure) if measure.of_opponents().is_some() => is_over(),
            Some(measure) if measure.needs_scores() && !league.scoring.allows_any_margin() => {
                is_over() && league.split().is_none()
            }
            _ => true,
        };
        let followed = |criteria: &[TieBreak]| {
            let mut kept = Vec::new();
            for run in criteria.chunk_by(|one, next| one.runs_on_to(*next)) {
                let (start, rest) =
                    run.split_at(run.iter().copied().take_while(is_followed).count());
                // A run that is cut short still applies only when its markers say. It is not applied
                // again, since the criteria that were cut might have parted the teams first.
                if !start.iter().all(|it| it.is_marker()) {
                    let stays =
                        |it: &&TieBreak| it.is_marker() && **it != TieBreak::HeadToHeadAgain;
                    kept.extend(start.iter().chain(rest.iter().filter(stays)));
                }
                if !rest.is_empty() {
                    break;
                }
            }
            kept
        };
        let mut rule = Self {
            criteria: followed(&self.criteria),
            across_groups: self.across_groups.as_deref().map(followed),
            ..self.clone()
        };
        rule.shares_places &= rule == *self;
        rule
    }

    /// The same rule, with `new` applied just before `criterion`.
    pub(crate) fn with_before(&self, new: TieBreak, criterion: TieBreak) -> Self {
        let mut rule = self.clone();
        for criteria in itertools::chain([&mut rule.criteria], &mut rule.across_groups) {
            if let Some(at) = criteria.iter().position(|&old| old == criterion) {
                criteria.insert(at, new);
            }
        }
        rule
    }

    pub(crate) fn without_play_offs(&self) -> Self {
        Self {
            play_offs: Vec::new(),
            ..self.clone()
        }
    }
}

impl fmt::Display for TieRule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.criteria.iter().map(TieBreak::to_string);
        let text = names
            .chain(self.shares_places.then(|| "shared".into()))
            .join(",");
        formatter.pad(if text.is_empty() { "open" } else { &text })
    }
}

impl FromStr for TieRule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let mut names = text.split(',').map(str::trim).collect_vec();
        names.retain(|name| !name.is_empty());
        let mut pop = |word| names.pop_if(|name| name.eq_ignore_ascii_case(word));
        let shares_places = pop("open").is_none() && pop("shared").is_some();
        let criteria: Vec<_> = names.into_iter().map(str::parse).try_collect()?;
        Ok(Self {
            shares_places,
            ..Self::new(criteria)?
        })
    }
}
