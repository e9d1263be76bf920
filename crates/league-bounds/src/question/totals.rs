//! The totals that make a place possible, and certain.
//!
//! Both are the least load with which a team can have enough rivals within it: for `possible`
//! enough behind it, and for `certain` enough ahead that it misses. The team's own results are
//! free, so it joins the group, with that load as its limit.
//!
//! Keeping *at most* to a load only gets easier as the load grows, so that is searched by halving.
//! Ending *exactly* on it does not, and is searched upwards from there.

use super::floor::raise_floor;
use super::own_results::OwnResults;
use super::probe::{Prober, Verdict};
use super::race::{Race, Setting};
use super::story::tell;
use crate::{Answer, Doubt, Extreme, Needs, Scenario, Team};

pub fn needs(setting: &Setting, teams: &[Team], place: usize) -> Vec<Needs> {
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
                .take_while(|_| !setting.clock.is_over())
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
    own: OwnResults<'a>,
    /// No lower load will do.
    low: i64,
    /// The least load known to do.
    best: Option<(i64, Scenario)>,
    is_finished: bool,
}

impl<'a> Quest<'a> {
    fn new(race: &Race, team: Team<'a>) -> Self {
        Self {
            own: OwnResults::new(race, team),
            low: race.bases[team.index()],
            best: None,
            is_finished: false,
        }
    }

    fn advance(&mut self, prober: &mut Prober) {
        let (race, team) = (prober.race, self.own.team);
        let end = self
            .best
            .as_ref()
            .map_or(race.full_load(team) + 1, |&(load, _)| load);
        self.low = raise_floor(self.low.max(prober.floor), end, true, |load| {
            prober.rules_out(team, load)
        });
        let (mut next, mut stride) = (self.low, 1);
        let mut all_impossible = true;
        self.is_finished = true;
        while let Some(load) = self.own.at_least(next).filter(|&load| load < end) {
            if race.setting.clock.is_over() {
                self.is_finished = false;
                break;
            }
            match prober.exactly(&self.own, load) {
                Verdict::Found(payers) => {
                    self.best = Some((load, tell(race, team, &payers, true)));
                    break;
                }
                Verdict::Impossible if all_impossible => self.low = load + 1,
                Verdict::Impossible => {}
                Verdict::Undecided(Doubt::Tie) => all_impossible = false,
                Verdict::Undecided(_) => {
                    (all_impossible, self.is_finished, stride) = (false, false, 2 * stride);
                }
            }
            next = load + (stride / 2).max(1);
        }
    }

    /// The least load's interval, with each end put through `total`. `None` is above all loads.
    fn answer(&self, total: impl Fn(Option<i64>) -> Option<i64>) -> ([Option<i64>; 2], Doubt) {
        let ends = [
            self.own.at_least(self.low),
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
        let ([high, low], doubt) =
            self.answer(|missing| Some(-self.own.below(missing.unwrap_or(i64::MAX))?));
        Answer::new(low, high, doubt)
    }
}
