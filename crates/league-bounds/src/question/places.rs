//! Best and worst places.
//!
//! A team does best by winning every match and worst by losing every one, since either only helps
//! its rivals to stay within its load. What remains is to count how many can.

use itertools::Itertools;

use super::own_results::OwnResults;
use super::race::{Outlook, Race, Setting};
use super::story::tell;
use crate::engine::{Portfolio, Solution, Tally, TeamSet};
use crate::{Answer, Bounds, Doubt, Extreme, Scenario, Team};

pub fn bounds(setting: &Setting, teams: &[Team]) -> Vec<Bounds> {
    let races = [Extreme::Best, Extreme::Worst].map(|extreme| Race::new(setting, extreme));
    let mut ladders = races.each_ref().map(|race| Ladder::new(race, teams));
    climb(setting, &mut ladders);
    let [best, worst] = &ladders;
    best.places()
        .zip(worst.places())
        .map(|(best, worst)| Bounds { best, worst })
        .collect()
}

pub fn scenario(setting: &Setting, team: Team, extreme: Extreme) -> (Answer<usize>, Scenario) {
    let race = Race::new(setting, extreme);
    let mut ladders = [Ladder::new(&race, &[team])];
    climb(setting, &mut ladders);
    let [ladder] = ladders;
    // The wary rung, where there is one, has the plan that needs no luck.
    let rung = &ladder.rungs[ladder.rungs.len() - 1];
    let (problem, _) = race.problem_for(team, rung.load, rung.outlook);
    let mut payers = rung.plan.payers(&problem, &setting.fixtures);
    OwnResults::new(&race, team).raise(
        &mut payers,
        Tally {
            wholes: team.remaining() as i32,
            draws: 0,
        },
    );
    (
        ladder.place(&ladder.rungs),
        tell(&race, team, &payers, false),
    )
}

fn climb(setting: &Setting, ladders: &mut [Ladder]) {
    let mut search = setting.search();
    // A last round with no work gives the teams that time did not reach a plain estimate.
    for work in setting.clock.rounds().chain([0]) {
        ladders
            .iter_mut()
            .for_each(|ladder| ladder.advance(&mut search, work));
        if ladders
            .iter()
            .flat_map(|ladder| &ladder.rungs)
            .all(Rung::is_settled)
        {
            return;
        }
    }
}

/// What is known of the most rivals that can finish within one team's full load.
struct Rung<'a> {
    team: Team<'a>,
    load: i64,
    outlook: Outlook,
    /// The margin that all its rivals need, if they need the same.
    margin: Option<i64>,
    low: usize,
    high: usize,
    /// The best that its own searches have found.
    plan: Solution,
}

impl Rung<'_> {
    fn is_settled(&self) -> bool {
        self.low == self.high
    }
}

/// The counts of several teams, which bound each other.
struct Ladder<'a> {
    race: &'a Race<'a>,
    /// In the order of the teams, with two for a team that has both outlooks.
    rungs: Vec<Rung<'a>>,
}

impl<'a> Ladder<'a> {
    fn new(race: &'a Race<'a>, teams: &[Team<'a>]) -> Self {
        let mut rungs = Vec::with_capacity(teams.len());
        for &team in teams {
            let rung = |outlook, margin| {
                let plan = Solution::peeled(TeamSet::EMPTY);
                Rung {
                    team,
                    load: race.full_load(team),
                    outlook,
                    margin,
                    low: 0,
                    high: race.bases.len() - 1,
                    plan,
                }
            };
            let margin = race.common_margin(team, Outlook::Hopeful);
            rungs.push(rung(Outlook::Hopeful, margin));
            if margin.is_none() {
                rungs.push(rung(Outlook::Wary, None));
            }
        }

        Self { race, rungs }
    }

    fn advance(&mut self, search: &mut Portfolio, work: u64) {
        // From the least load up, so that each count is a floor for the next.
        for (_, index) in self
            .rungs
            .iter()
            .map(|rung| rung.load)
            .zip(0..)
            .sorted_unstable()
        {
            let rung = &mut self.rungs[index];
            if rung.is_settled() || work > 0 && self.race.setting.clock.is_over() {
                continue;
            }
            // The team can pay alone, so it adds one to every group.
            let (problem, choice) = self.race.problem_for(rung.team, rung.load, rung.outlook);
            let finding = search.maximize(&problem, choice, rung.low + 2..=rung.high + 1, work);
            rung.high = rung.high.min(finding.upper_bound - 1);
            let found = finding.solution.group.len() - 1;
            if found >= rung.low {
                (rung.low, rung.plan) = (found, finding.solution);
            }
            self.share(index);
        }
    }

    /// Passes on what is known of one rung.
    ///
    /// With no margin, a team is within its own full load at no cost to others. So its count is
    /// one less than the most teams within that load, which can only grow with the load. A margin
    /// of one puts the count between those for this load and for one less.
    fn share(&mut self, source: usize) {
        let Rung {
            load,
            margin: Some(margin),
            low,
            high,
            ..
        } = self.rungs[source]
        else {
            return;
        };
        for rung in self
            .rungs
            .iter_mut()
            .filter(|rung| rung.margin == Some(margin))
        {
            let play = usize::from(rung.load == load && margin > 0);
            let floor = if rung.load >= load {
                low.saturating_sub(play)
            } else {
                0
            };
            let ceiling = if rung.load <= load {
                high + play
            } else {
                usize::MAX
            };
            (rung.low, rung.high) = (rung.low.max(floor), rung.high.min(ceiling));
        }
    }

    /// Each team's place, in order.
    fn places(&self) -> impl Iterator<Item = Answer<usize>> {
        self.rungs
            .chunk_by(|one, other| one.team.index() == other.team.index())
            .map(|rungs| self.place(rungs))
    }

    /// The place of the team that has these rungs.
    fn place(&self, rungs: &[Rung]) -> Answer<usize> {
        let (hopeful, wary) = (&rungs[0], &rungs[rungs.len() - 1]);
        let [one, other] = [hopeful.high, wary.low].map(|count| self.race.place(count));
        let doubt = if rungs.iter().all(Rung::is_settled) {
            Doubt::Tie
        } else {
            Doubt::Stopped
        };
        Answer::new(one.min(other), one.max(other), doubt)
    }
}
