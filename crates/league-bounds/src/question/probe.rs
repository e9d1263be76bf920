//! Whether a team can end on one load with enough rivals within it.

use std::collections::VecDeque;

use super::floor::raise_floor;
use super::own_results::OwnResults;
use super::race::{Outlook, Race};
use super::story::tell;
use crate::engine::{Candidates, Payer, Portfolio, Problem, Tally, TeamSet};
use crate::{Doubt, Extreme, Team};

/// How many sets of results are kept for other teams to use.
const MOST_KEPT: usize = 32;

pub enum Verdict {
    Found(Vec<Payer>),
    Impossible,
    Undecided(Doubt),
}

/// Tests single loads, for all the teams of one race.
pub struct Prober<'a> {
    pub race: &'a Race<'a>,
    search: Portfolio<'a>,
    /// How many rivals must be within the load.
    wanted: usize,
    pub work: u64,
    /// No team can do with a lower load.
    pub floor: i64,
    /// Results found lately, with the loads that they give.
    kept: VecDeque<(Vec<Payer>, Vec<i64>)>,
}

impl<'a> Prober<'a> {
    pub fn new(race: &'a Race<'a>, wanted: usize) -> Self {
        let floor = race.bases.iter().copied().min().unwrap_or_default();
        Self {
            race,
            search: race.setting.search(),
            wanted,
            work: 0,
            floor,
            kept: VecDeque::new(),
        }
    }

    /// Proves once what every team would have to: that too few teams can keep to a lower load.
    pub fn raise_shared_floor(&mut self) {
        let race = self.race;
        let end = race
            .setting
            .league
            .teams()
            .map(|team| race.full_load(team) + 1)
            .max()
            .unwrap_or_default();
        self.floor = raise_floor(self.floor, end, false, |load| {
            let enough =
                |loads: &[i64]| loads.iter().filter(|&&it| it <= load).count() > self.wanted;
            if self.kept.iter().any(|(_, loads)| enough(loads)) {
                return false;
            }
            let (problem, open) = race.problem(|_| load);
            matches!(
                self.solve(
                    &problem,
                    Candidates {
                        required: TeamSet::EMPTY,
                        optional: open
                    }
                ),
                Verdict::Impossible
            )
        });
    }

    /// Whether it is proved that `team` can't do with `load` or any lower one.
    pub fn rules_out(&mut self, team: Team, load: i64) -> bool {
        matches!(
            self.at_most(team, load, Outlook::Hopeful, None),
            Verdict::Impossible
        )
    }

    /// Results in which the team ends on `load`, with enough rivals sure to be within it.
    pub fn exactly(&mut self, own: &OwnResults, load: i64) -> Verdict {
        let payers = match self.exactly_with(own, load, Outlook::Hopeful) {
            Verdict::Found(payers) => payers,
            verdict => return verdict,
        };
        if self.is_sure(own.team, load, &payers) {
            return Verdict::Found(payers);
        }
        match self.exactly_with(own, load, Outlook::Wary) {
            Verdict::Impossible => Verdict::Undecided(Doubt::Tie),
            verdict => verdict,
        }
    }

    /// Whether enough rivals are within `load` on points, or else by scores that the team's own
    /// matches leave room for.
    fn is_sure(&self, team: Team, load: i64, payers: &[Payer]) -> bool {
        let race = self.race;
        let by_scores = || {
            let (reached, wanted) = (
                tell(race, team, payers, true).place(),
                race.place(self.wanted),
            );
            if race.extreme == Extreme::Best {
                reached <= wanted
            } else {
                reached >= wanted
            }
        };
        race.count_within(team, load, &race.loads(payers), Outlook::Wary) >= self.wanted
            || team.remaining() > 0 && by_scores()
    }

    /// Tries for results that some exact split covers: under no cap, under caps that all the splits
    /// keep to, which is enough at 3-1-0, and then under each split's own.
    fn exactly_with(&mut self, own: &OwnResults, load: i64, outlook: Outlook) -> Verdict {
        let splits = own.splits(load);
        let most = |count: fn(&Tally) -> i32| splits.iter().map(count).max().unwrap_or_default();
        let wholes = most(|split| split.wholes);
        let envelope = Tally {
            wholes,
            draws: most(|split| split.shares()) - wholes,
        };
        let caps = [None, Some(envelope)]
            .into_iter()
            .chain(splits.iter().copied().map(Some));
        for (attempt, cap) in caps.enumerate() {
            match self.at_most(own.team, load, outlook, cap) {
                Verdict::Found(mut payers) => {
                    let found = own.split_in(&payers);
                    if let Some(&split) = splits.iter().find(|split| split.dominates(found)) {
                        own.raise(&mut payers, split);
                        return Verdict::Found(payers);
                    }
                }
                Verdict::Impossible if attempt >= 2 => {}
                verdict => return verdict,
            }
        }
        Verdict::Impossible
    }

    /// Results in which `team` keeps to `load` and to `cap`, with enough rivals within the load.
    fn at_most(&mut self, team: Team, load: i64, outlook: Outlook, cap: Option<Tally>) -> Verdict {
        let race = self.race;
        let (mut problem, choice) = race.problem_for(team, load, outlook);
        if let Some(cap) = cap {
            let allowance = &mut problem.budgets[team.index()];
            (allowance.wholes, allowance.shares) = (cap.wholes, cap.shares());
        } else {
            let serves = |loads: &[i64]| {
                loads[team.index()] <= load
                    && race.count_within(team, load, loads, outlook) >= self.wanted
            };
            if let Some((payers, _)) = self.kept.iter().find(|(_, loads)| serves(loads)) {
                return Verdict::Found(payers.clone());
            }
        }
        self.solve(&problem, choice)
    }

    fn solve(&mut self, problem: &Problem, choice: Candidates) -> Verdict {
        let size = self.wanted + 1;
        let finding = self
            .search
            .maximize(problem, choice, size..=size, self.work);
        if finding.solution.group.len() >= size {
            let payers = finding
                .solution
                .payers(problem, &self.race.setting.fixtures);
            self.kept.truncate(MOST_KEPT - 1);
            self.kept
                .push_front((payers.clone(), self.race.loads(&payers)));
            Verdict::Found(payers)
        } else if finding.upper_bound < size {
            Verdict::Impossible
        } else {
            Verdict::Undecided(Doubt::Stopped)
        }
    }
}
