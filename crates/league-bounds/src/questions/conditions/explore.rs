//! The outcomes of a round that leave a goal possible, found without trying them all.
//!
//! Of the outcomes still undecided, the search is asked about the one that suits the goal least. If the
//! goal is possible there, its witness is adapted to many other outcomes. If not, the outcome is
//! widened to the largest cube that holds no known witness, and the search is asked about that.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cube::{Cube, bits, grow, members};
use super::diagram::{Diagram, Set};
use super::round::RoundSpace;
use super::{counting, repair};
use crate::answer::Doubt;
use crate::engine::TeamSet;
use crate::model::{Cut, Extreme, Outcome, Outcomes};
use crate::search::berths::Aim;
use crate::search::decider::Decider;
use crate::search::goal::Goal;
use crate::search::target::Demand;
use crate::search::verdict::Verdict;
use crate::search::witness::Witness;

/// The work for a shortcut, which is not worth a hard search.
const QUICK_TRY: u64 = 20_000;
/// After this many verdicts that more time would not settle, the rest is left unknown.
const MOST_UNKNOWN: usize = 30;
/// A turn ends when the diagram has this many branches, which bounds its memory.
const MOST_BRANCHES: usize = 1_200_000;
/// With more than this many in use after a turn, a condition would be too long to write.
const MOST_BRANCHES_IN_USE: usize = 60_000;

/// What is proved about a goal. Only with a doubt is an outcome in neither set.
#[derive(Clone, Copy)]
pub struct Region {
    pub possible: Set,
    pub impossible: Set,
    pub doubt: Option<Doubt>,
}

impl Region {
    fn new(possible: Set, impossible: Set) -> Self {
        Self {
            possible,
            impossible,
            doubt: None,
        }
    }
}

/// How much more searching is allowed.
#[derive(Default)]
pub struct Budget {
    /// The work for each verdict.
    pub work: u64,
    pub verdicts: u64,
    /// The [work on ties](Decider::work_on_ties), for all verdicts together.
    pub work_on_ties: u64,
}

impl Budget {
    /// Pays for the verdict that `decider` has just given.
    pub fn charge(&mut self, decider: &mut Decider) {
        let spent = std::mem::take(&mut decider.work_on_ties);
        self.work_on_ties = self.work_on_ties.saturating_sub(spent);
        self.verdicts = self.verdicts.saturating_sub(1);
    }
}

/// What is proved so far about one team. Teams take turns, so that a hard one can't use up the time of
/// the easy ones, and each turn goes on from the last.
pub struct Explorer<'a> {
    round: &'a RoundSpace<'a>,
    pub diagram: Diagram,
    pub budget: Budget,
    regions: FxHashMap<(Extreme, Cut, TeamSet), Region>,
    is_too_long: bool,
}

/// Whether the goal can be met with so many points to spare that no result of the round can
/// matter. Most of a season is settled by this alone, and teams share its witnesses.
pub fn has_room_to_spare(round: &RoundSpace, decider: &mut Decider, goal: &Goal) -> bool {
    let (root, team) = (&mut decider.root, goal.team.index());
    let rivals = root.context.rivals(team);
    let swing = root.frontier.span * round.most_of_one_team;
    if goal.cut.spans_conference() || root.context.is_uneven {
        let aim = Aim::of_goal(root.context, goal, root.full_load(team) - swing);
        let verdict = decider.decide_on_points(&aim, swing.max(1), QUICK_TRY);
        return matches!(verdict, Verdict::Witness(()));
    }
    let demand = Demand {
        load: root.full_load(team) - 2 * swing,
        required: TeamSet::EMPTY,
        optional: rivals,
        wanted: goal.behind(goal.cut.place(), rivals.len()),
        strict: rivals,
    };
    counting::applies(round, goal) && matches!(root.solve(&demand, QUICK_TRY), Verdict::Witness(_))
}

impl<'a> Explorer<'a> {
    /// It has no budget yet.
    pub fn new(round: &'a RoundSpace) -> Self {
        Self {
            round,
            diagram: Diagram::new(round.any),
            budget: Budget::default(),
            regions: FxHashMap::default(),
            is_too_long: false,
        }
    }

    pub fn explore(&mut self, decider: &mut Decider, goal: Goal) -> Region {
        if goal.cut.extra() > 0 {
            return self.across_groups(decider, goal);
        }
        if has_room_to_spare(self.round, decider, &goal) {
            return Region::new(Set::ALL, Set::EMPTY);
        }
        let mut start = Region::new(Set::EMPTY, Set::EMPTY);
        if counting::applies(self.round, &goal) {
            let upper_bound = counting::upper_bound(self.round, &goal, &mut self.diagram);
            start.impossible = self.diagram.not(upper_bound);
        }
        self.complete(decider, &goal, start)
    }

    /// Frees all sets but those of the regions, which are a small part of them.
    pub fn collect_garbage(&mut self) {
        let old = std::mem::replace(&mut self.diagram, Diagram::new(self.round.any));
        for region in self.regions.values_mut() {
            region.possible = self.diagram.copy(&old, region.possible);
            region.impossible = self.diagram.copy(&old, region.impossible);
        }
        self.is_too_long = self.diagram.size() > MOST_BRANCHES_IN_USE;
    }

    /// Groups that never meet are independent. So the team is held against each other group alone,
    /// and the answers are counted.
    fn across_groups(&mut self, decider: &mut Decider, goal: Goal) -> Region {
        let (context, team, place) = (self.round.context, goal.team.index(), goal.cut.place());
        let cuts = [place, place + 1].map(Cut::top);
        let mut within = cuts.map(|cut| self.explore(decider, Goal { cut, ..goal }));
        if goal.extreme == Extreme::Worst {
            within.reverse();
        }
        let [clear, border] = within;
        let start = Region::new(clear.possible, border.impossible);
        let are_apart = |table: TeamSet| {
            (context.open.iter()).all(|game| table.contains(game.home) == table.contains(game.away))
        };
        if !context.tables().all(are_apart) {
            return self.complete(decider, &goal, start);
        }
        let against = |table| Goal {
            cut: Cut::top(place).and_best(1),
            among: context.rivals(team) | table,
            ..goal
        };
        let others = context.tables_with_place(place + 1, team);
        let regions = others.map(|table| self.complete(decider, &against(table), start));
        let regions = regions.collect_vec();
        let parts = regions.iter().map(|region| region.possible).collect_vec();
        let wanted = goal.cut.rivals_needed(goal.extreme, parts.len());
        let enough = self.diagram.at_least(wanted.min(parts.len() + 1), &parts);
        let on_border = self.diagram.and(border.possible, enough);
        let possible = self.diagram.or(clear.possible, on_border);
        match regions.iter().chain(&within).find_map(|it| it.doubt) {
            None => Region::new(possible, self.diagram.not(possible)),
            doubt => Region {
                possible,
                doubt,
                ..start
            },
        }
    }

    /// Decides all that `region` and the earlier turns leave open.
    fn complete(&mut self, decider: &mut Decider, goal: &Goal, mut region: Region) -> Region {
        let key = |extreme| (extreme, goal.cut, goal.among);
        if let Some(known) = self.regions.get(&key(goal.extreme)) {
            region.possible = self.diagram.or(region.possible, known.possible);
            region.impossible = self.diagram.or(region.impossible, known.impossible);
        }
        // Where the team can't end on one side, it ends on the other.
        if let Some(other) = self.regions.get(&key(goal.extreme.opposite())) {
            region.possible = self.diagram.or(region.possible, other.impossible);
        }
        let (mut help, mut least_help) = (None, FxHashMap::default());
        let (mut unknown, mut set_aside) = (0, Set::EMPTY);
        loop {
            let open = self.diagram.not(region.impossible);
            let open = self.diagram.minus(open, region.possible);
            if open == Set::EMPTY {
                region.doubt = None;
                break;
            }
            let open = self.diagram.minus(open, set_aside);
            let help = help.get_or_insert_with(|| counting::help(self.round, goal));
            let Some(point) = self.diagram.cheapest(open, help, &mut least_help) else {
                break;
            };
            match self.decide(decider, goal, &point) {
                Verdict::Witness(witness) => self.add_witness(goal, &witness, &mut region),
                Verdict::Refutation(_) => self.add_refutation(decider, goal, point, &mut region),
                Verdict::Unknown(doubt) => {
                    (region.doubt, unknown) = (Some(doubt), unknown + 1);
                    if matches!(doubt, Doubt::Stopped | Doubt::Length) || unknown == MOST_UNKNOWN {
                        break;
                    }
                    let unproved = decider.unproved.take();
                    let around = unproved.map(|witness| self.round.cube_around(&witness, goal));
                    for cube in around.into_iter().chain([point]) {
                        set_aside = self.diagram.with_cube(set_aside, &cube);
                    }
                }
            }
        }
        self.regions.insert(key(goal.extreme), region);
        region
    }

    fn decide(&mut self, decider: &mut Decider, goal: &Goal, cube: &Cube) -> Verdict {
        let is_turn_over = self.budget.verdicts == 0 || self.diagram.size() > MOST_BRANCHES;
        if self.is_too_long {
            return Verdict::Unknown(Doubt::Length);
        } else if self.budget.work_on_ties == 0 {
            return Verdict::Unknown(Doubt::TieBreaks);
        } else if is_turn_over || decider.context.clock.is_over() {
            return Verdict::Unknown(Doubt::Stopped);
        }
        let verdict = decider.decide(goal, &self.round.domains(cube), self.budget.work);
        self.budget.charge(decider);
        if verdict.is_stopped() {
            self.budget.verdicts = 0;
        }
        verdict
    }

    fn add_witness(&mut self, goal: &Goal, witness: &Witness, region: &mut Region) {
        let (round, diagram) = (self.round, &mut self.diagram);
        let can_count = counting::applies(round, goal);
        let cube = if (can_count || goal.cut.spans_conference()) && witness.is_on_points() {
            let point = round.cube(|index| witness.outcomes[index].into());
            let bound = diagram.widen(point, region.impossible, 0..round.games.len());
            repair::widen(round, goal, witness, &bound)
        } else {
            round.cube_around(witness, goal)
        };
        let mut found = diagram.cube(&cube);
        if can_count {
            let by_count = counting::lower_bound(round, goal, diagram, &witness.outcomes);
            found = diagram.or(found, by_count);
        }
        region.possible = diagram.or(region.possible, found);
    }

    fn add_refutation(
        &mut self,
        decider: &mut Decider,
        goal: &Goal,
        point: Cube,
        region: &mut Region,
    ) {
        let own = self.round.matches_of(goal.team.index());
        let order = members(bits(0..self.round.games.len()) & !own).chain(members(own));
        let refuted = loop {
            // A match is fixed or left wholly free, since allowing two results of three makes the search branch.
            let mut cube = point;
            for game in order.clone() {
                cube[game] = self.round.any;
                if self.diagram.meets(region.possible, &cube) {
                    cube[game] = point[game];
                }
            }
            if cube == point {
                break cube;
            }
            match self.decide(decider, goal, &cube) {
                Verdict::Witness(witness) => self.add_witness(goal, &witness, region),
                Verdict::Refutation(_) => break cube,
                Verdict::Unknown(Doubt::Stopped) => break point,
                // Where a wide cube gets no verdict, narrower ones may.
                Verdict::Unknown(_) => {
                    cube = point;
                    for game in order {
                        grow(&mut cube, game, self.round.any, |added| {
                            self.decide(decider, goal, added).is_refutation()
                        });
                    }
                    break cube;
                }
            }
        };
        let refuted = with_worse_outcomes(self.round, goal, refuted);
        region.impossible = self.diagram.with_cube(region.impossible, &refuted);
    }
}

/// A refuted cube, widened to results with the same winner whose points suit the goal no better.
/// Those are refuted too, unless head-to-head points make a difference.
fn with_worse_outcomes(round: &RoundSpace, goal: &Goal, mut cube: Cube) -> Cube {
    let has_mini_leagues = round.context.rule.runs().any(|run| run.is_head_to_head());
    if !counting::applies(round, goal) || round.context.is_seeded || has_mini_leagues {
        return cube;
    }
    for (at, game) in round.games.iter().enumerate() {
        let Some(known) = Outcomes(cube[at]).only() else {
            continue;
        };
        let is_no_better = |&other: &Outcome| {
            let suits_no_better = |team: usize| {
                let more_points = round.points(team, at, other) - round.points(team, at, known);
                let more_load = goal.extreme.sign() * more_points;
                more_load == 0 || (more_load < 0) == (team == goal.team.index())
            };
            other.winner() == known.winner() && game.teams().into_iter().all(suits_no_better)
        };
        cube[at] = Outcomes::from_iter(round.outcomes().filter(is_no_better)).0;
    }
    cube
}
