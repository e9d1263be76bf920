//! The totals that make a place possible, and certain.
//!
//! Both are the least load with which a team can have enough rivals within it: for `possible`
//! enough behind it, and for `certain` enough ahead that it misses. The team's own results are
//! free, so it joins the group, with that load as its limit.
//!
//! Keeping *at most* to a load only gets easier as the load grows, so that is searched by halving.
//! Ending *exactly* on it does not, and is searched upwards from there.

use std::collections::VecDeque;

use super::levels::{Verdict, raise_floor};
use super::own_results::OwnResults;
use super::race::{Outlook, Race, Setting};
use super::story::tell;
use crate::search::{Choice, Payer, Puzzle, Search, Set, Split};
use crate::{Answer, Doubt, Extreme, Needs, Scenario, Team};

/// How many sets of results are kept for other teams to use.
const MOST_KEPT: usize = 32;

pub fn needs<const WORDS: usize>(
    setting: &Setting<WORDS>,
    teams: &[Team],
    place: usize,
) -> Vec<Needs> {
    let races = [Extreme::Best, Extreme::Worst].map(|extreme| Race::new(setting, extreme));
    let wanted = [setting.league.teams().len() - place, place];
    let mut sides = [0, 1].map(|side| {
        let quests: Vec<Quest> = teams
            .iter()
            .map(|&team| Quest::new(&races[side], team))
            .collect();
        (Prober::new(&races[side], wanted[side]), quests)
    });
    for work in setting.clock.rounds() {
        for (prober, quests) in &mut sides {
            prober.work = work;
            if quests.len() > 1 && !quests.iter().all(|quest| quest.is_finished) {
                prober.raise_shared_floor();
            }
            quests
                .iter_mut()
                .filter(|quest| !quest.is_finished)
                .for_each(|quest| quest.advance(prober));
        }
        if sides
            .iter()
            .flat_map(|(_, quests)| quests)
            .all(|quest| quest.is_finished)
        {
            break;
        }
    }
    let [(_, making), (_, missing)] = sides;
    let needs = |(making, missing): (Quest, Quest)| Needs {
        possible: making.possible(),
        certain: missing.certain(),
        making_it: making.best.map(|(_, scenario)| scenario),
        missing_it: missing.best.map(|(_, scenario)| scenario),
    };
    making.into_iter().zip(missing).map(needs).collect()
}

/// The search for one team's least load.
struct Quest<'a> {
    team: Team<'a>,
    own: OwnResults,
    base: i64,
    /// No lower load will do.
    low: i64,
    /// The least load known to do.
    best: Option<(i64, Scenario)>,
    is_finished: bool,
}

impl<'a> Quest<'a> {
    fn new<const WORDS: usize>(race: &Race<WORDS>, team: Team<'a>) -> Self {
        let base = race.bases[team.index()];
        Self {
            team,
            own: OwnResults::new(race, team),
            base,
            low: base,
            best: None,
            is_finished: false,
        }
    }

    /// The least load that the team can end on, from `load` up.
    fn reachable(&self, load: i64) -> Option<i64> {
        Some(self.base + self.own.at_least(load - self.base)?)
    }

    fn advance<const WORDS: usize>(&mut self, prober: &mut Prober<WORDS>) {
        let race = prober.race;
        let end = self
            .best
            .as_ref()
            .map_or(race.full_load(self.team) + 1, |&(load, _)| load);
        self.low = raise_floor(self.low.max(prober.floor), end, true, |load| {
            matches!(
                prober.at_most(self.team, load, Outlook::Hopeful, None),
                Verdict::Impossible
            )
        });
        let (mut next, mut stride) = (self.low, 1);
        let mut all_impossible = true;
        self.is_finished = true;
        while let Some(load) = self.reachable(next).filter(|&load| load < end) {
            match prober.exactly(self, load) {
                Verdict::Found(payers) => {
                    self.best = Some((load, tell(race, self.team, &payers, true)));
                    break;
                }
                Verdict::Impossible if all_impossible => self.low = load + 1,
                Verdict::Impossible => {}
                Verdict::Undecided(Doubt::Tie) => all_impossible = false,
                Verdict::Undecided(Doubt::Stopped) => {
                    (all_impossible, self.is_finished, stride) = (false, false, 2 * stride);
                }
            }
            next = load + (stride / 2).max(1);
        }
    }

    /// The least load's interval, with each end put through `total`. `None` is above all loads.
    fn answer(&self, total: impl Fn(Option<i64>) -> Option<i64>) -> ([Option<i64>; 2], Doubt) {
        let ends = [
            self.reachable(self.low),
            self.best.as_ref().map(|&(load, _)| load),
        ];
        (
            ends.map(total),
            if self.is_finished {
                Doubt::Tie
            } else {
                Doubt::Stopped
            },
        )
    }

    fn possible(&self) -> Answer<Option<i64>> {
        let ([low, high], doubt) = self.answer(|load| load);
        Answer::new(low, high, doubt)
    }

    /// The next total above the highest that can miss. Loads are totals with the sign changed.
    fn certain(&self) -> Answer<Option<i64>> {
        let ([high, low], doubt) = self.answer(|missing| {
            let most = missing.map_or(i32::MAX.into(), |load| load - self.base - 1);
            Some(-(self.base + self.own.at_most(most)?))
        });
        Answer::new(low, high, doubt)
    }
}

/// Tests single loads, for all the teams of one race.
struct Prober<'a, const WORDS: usize> {
    race: &'a Race<'a, WORDS>,
    search: Search<'a, WORDS>,
    /// How many rivals must be within the load.
    wanted: usize,
    work: u64,
    /// No team can do with a lower load.
    floor: i64,
    /// Results found lately, with the loads that they give.
    kept: VecDeque<(Vec<Payer>, Vec<i64>)>,
}

impl<'a, const WORDS: usize> Prober<'a, WORDS> {
    fn new(race: &'a Race<'a, WORDS>, wanted: usize) -> Self {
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
    fn raise_shared_floor(&mut self) {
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
            let (puzzle, open) = race.puzzle(|_| load);
            matches!(
                self.solve(
                    &puzzle,
                    Choice {
                        kept: Set::EMPTY,
                        open
                    }
                ),
                Verdict::Impossible
            )
        });
    }

    /// Results in which the team ends on `load`, with enough rivals sure to be within it.
    fn exactly(&mut self, quest: &Quest, load: i64) -> Verdict<Vec<Payer>> {
        let payers = match self.exactly_with(quest, load, Outlook::Hopeful) {
            Verdict::Found(payers) => payers,
            verdict => return verdict,
        };
        // A decided match can have any margin, which breaks every tie; a draw can't.
        let sure =
            self.race
                .count_within(quest.team, load, &self.race.loads(&payers), Outlook::Wary);
        if sure >= self.wanted || quest.own.split_in(&payers).wholes > 0 {
            return Verdict::Found(payers);
        }
        match self.exactly_with(quest, load, Outlook::Wary) {
            Verdict::Impossible => Verdict::Undecided(Doubt::Tie),
            verdict => verdict,
        }
    }

    /// Tries for results that some exact split covers: under no cap, under caps that all the splits
    /// keep to, which is enough at 3-1-0, and then under each split's own.
    fn exactly_with(&mut self, quest: &Quest, load: i64, outlook: Outlook) -> Verdict<Vec<Payer>> {
        let splits = quest.own.splits(load - quest.base);
        let most = |count: fn(&Split) -> i32| splits.iter().map(count).max().unwrap_or_default();
        let wholes = most(|split| split.wholes);
        let envelope = Split {
            wholes,
            draws: most(|split| split.shares()) - wholes,
        };
        let caps = [None, Some(envelope)]
            .into_iter()
            .chain(splits.iter().copied().map(Some));
        for (attempt, cap) in caps.enumerate() {
            match self.at_most(quest.team, load, outlook, cap) {
                Verdict::Found(mut payers) => {
                    let found = quest.own.split_in(&payers);
                    if let Some(&split) = splits.iter().find(|split| split.covers(found)) {
                        quest.own.raise(&mut payers, split);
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
    fn at_most(
        &mut self,
        team: Team,
        load: i64,
        outlook: Outlook,
        cap: Option<Split>,
    ) -> Verdict<Vec<Payer>> {
        let race = self.race;
        let (mut puzzle, choice) = race.puzzle_for(team, load, outlook);
        if let Some(cap) = cap {
            let allowance = &mut puzzle.allowances[team.index()];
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
        self.solve(&puzzle, choice)
    }

    fn solve(&mut self, puzzle: &Puzzle<WORDS>, choice: Choice<WORDS>) -> Verdict<Vec<Payer>> {
        let size = self.wanted + 1;
        let finding = self.search.largest(puzzle, choice, size..=size, self.work);
        if finding.plan.group.len() >= size {
            let payers = finding.plan.payers(puzzle, &self.race.setting.fixtures);
            self.kept.truncate(MOST_KEPT - 1);
            self.kept
                .push_front((payers.clone(), self.race.loads(&payers)));
            Verdict::Found(payers)
        } else if finding.ceiling < size {
            Verdict::Impossible
        } else {
            Verdict::Undecided(Doubt::Stopped)
        }
    }
}
