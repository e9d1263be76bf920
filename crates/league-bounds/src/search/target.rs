//! A goal, as the search within one table takes it.

use crate::engine::TeamSet;
use crate::model::Extreme;
use crate::ranking::TieRule;

/// A goal within one table: `team` ends on `load`, with `behind` of the `counted` rivals behind it.
#[derive(Clone, Debug)]
pub struct Target {
    pub team: usize,
    pub load: i64,
    pub counted: TeamSet,
    pub behind: usize,
    /// Whether no more than `behind` may be behind it.
    pub is_exact: bool,
    /// Whether there is a play-off for the place, so that one of those rivals need only be level.
    pub has_play_off: bool,
    /// A rival that must end on the same load.
    pub level_with: Option<usize>,
    /// The least that the team's overall measures may be, signed like its load and taken in order.
    pub least_measures: Vec<i64>,
}

impl Target {
    pub fn new(team: usize, load: i64, counted: TeamSet, behind: usize) -> Self {
        Self {
            team,
            load,
            counted,
            behind,
            is_exact: false,
            has_play_off: false,
            level_with: None,
            least_measures: Vec::new(),
        }
    }

    /// The highest load on which a rival is behind whatever the tie-breaks.
    pub fn safe_limit(&self, rule: &TieRule, extreme: Extreme) -> i64 {
        self.load - i64::from(rule.wins_every_tie(extreme) != Some(true))
    }

    /// The demand on points alone, if the team wins every tie or else loses every one.
    pub fn on_points(&self, wins_ties: bool) -> Demand {
        Demand {
            load: self.load,
            required: TeamSet::of(self.team),
            optional: self.counted,
            wanted: self.behind,
            strict: if wins_ties {
                TeamSet::EMPTY
            } else {
                self.counted
            },
        }
    }
}

/// Teams that are to keep to a load.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    pub load: i64,
    /// All of these must keep to it.
    pub required: TeamSet,
    /// So must `wanted` of these.
    pub optional: TeamSet,
    pub wanted: usize,
    /// Teams that must stay below the load, and not just keep to it.
    pub strict: TeamSet,
}

impl Demand {
    pub fn limit(&self, team: usize) -> i64 {
        self.load - i64::from(self.strict.contains(team))
    }

    /// Those of `teams` that `loads` keep within their limits.
    pub fn kept(&self, teams: TeamSet, loads: &[i64]) -> TeamSet {
        teams.filter(|team| loads[team] <= self.limit(team))
    }

    pub fn is_met(&self, loads: &[i64]) -> bool {
        self.kept(self.required, loads) == self.required
            && self.kept(self.optional, loads).len() >= self.wanted
    }
}
