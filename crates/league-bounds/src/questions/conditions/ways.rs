//! Short lists of results that make a team sure of one side of a cut.
//!
//! Such a list rules out the *upset*: the goal of ending on the other side. So it must contradict
//! every witness of that goal. Take a witness that the list so far allows, and try each result that
//! contradicts it. This needs no complete diagram: where the diagram is silent the search is asked,
//! and about few results at a time, which is far easier than about all.

use std::cmp::Reverse;

use itertools::{Itertools, chain, iproduct};
use rustc_hash::FxHashSet;

use super::cube::{Cube, Mask, Results, holds_throughout, narrowed, overlap};
use super::diagram::{Diagram, Set};
use super::explore::{Budget, Explorer, Region};
use super::round::{RoundQuestion, RoundSpace};
use crate::answer::Doubt;
use crate::model::{Outcome, Outcomes, Scoring, Side, Winner};
use crate::search::decider::Decider;
use crate::search::goal::Goal;
use crate::search::verdict::Verdict;

/// The most results in a short way. All such ways are looked for.
pub const SHORT: usize = 3;
/// The work for a verdict on a whole outcome of the round. One that takes more is about a tie of
/// many teams, far from the end.
pub const WORK: u64 = 20_000;
/// The multiple of that work that a way gets, by its length. Short ways matter most to a reader.
const WORTH: [u64; SHORT + 1] = [25, 8, 2, 1];
/// To find a longer way, so many outcomes are tried as starting points, and the shortest result is kept.
const STARTS: usize = 12;
/// The most verdicts for one side.
const VERDICTS_FOR_DIAGRAM: u64 = 60;
const VERDICTS_FOR_WAYS: u64 = 20;

/// The most work on ties for berths: for the diagram, and as much again for ways.
const WORK_ON_TIES: u64 = 600_000;
/// The turns that each side has at the diagram, where those ties are followed.
const TURNS: u64 = 6;

/// What is known about the ways of one team to each side.
pub struct WayFinder<'a, 'b> {
    round: &'a RoundSpace<'a>,
    deciders: &'b mut [Decider<'a>; 2],
    pub diagram: Diagram,
    /// By side. There is none for a side that is not asked about.
    upsets: [Option<Upset<'a>>; 2],
    sayable: Vec<Mask>,
}

struct Upset<'a> {
    goal: Goal<'a>,
    region: Region,
    /// Cubes throughout which it is possible.
    witnesses: Vec<Cube>,
    budget: Budget,
}

impl<'a, 'b> WayFinder<'a, 'b> {
    /// The limits on work are `effort` times the usual ones.
    pub fn new(
        question: RoundQuestion<'a>,
        deciders: &'b mut [Decider<'a>; 2],
        asked: &[Side],
        effort: u64,
    ) -> Self {
        let round = question.round;
        let budget = |verdicts: u64, turns: u64| Budget {
            work: effort * WORK,
            verdicts: effort * verdicts / turns,
            work_on_ties: WORK_ON_TIES / turns,
        };
        let (mut explorer, mut upsets) = (Explorer::new(round), [None, None]);
        // Refutations of berths are far wider than witnesses, so each side learns most from the other.
        let turns = if round.context.is_seeded { TURNS } else { 1 };
        for (_, &side) in iproduct!(0..turns, asked) {
            let goal = question.upset(side);
            explorer.budget = budget(VERDICTS_FOR_DIAGRAM, turns);
            upsets[side as usize] = Some(Upset {
                region: explorer.explore(&mut deciders[goal.extreme as usize], goal),
                goal,
                witnesses: Vec::new(),
                budget: budget(VERDICTS_FOR_WAYS, 1),
            });
        }
        Self {
            round,
            deciders,
            diagram: explorer.diagram,
            upsets,
            sayable: sayable(round.context.league.scoring),
        }
    }

    pub fn is_asked(&self, side: Side) -> bool {
        self.upsets[side as usize].is_some()
    }

    /// The outcomes that are proved to make the team sure of `side`.
    pub fn sure_of(&self, side: Side) -> Set {
        let upset = self.upsets[side as usize].as_ref();
        upset.map_or(Set::EMPTY, |upset| upset.region.impossible)
    }

    /// The outcomes that are proved not to.
    pub fn not_sure_of(&mut self, side: Side) -> Set {
        let upset = self.upsets[side as usize].as_ref();
        let possible = upset.map_or(Set::EMPTY, |upset| upset.region.possible);
        self.diagram.or(possible, self.sure_of(side.opposite()))
    }

    /// Whether the upset of `side` can happen within `cube`, which fixes `length` results besides the
    /// team's own. A witness is a cube that overlaps it. With a `length` of 0 the budget is ignored.
    pub fn decide(&mut self, side: Side, cube: &Cube, length: usize) -> Verdict<Cube> {
        let Some(upset) = &mut self.upsets[side as usize] else {
            return Verdict::Unknown(Doubt::Stopped);
        };
        if let Some(&known) = upset.witnesses.iter().find(|known| overlap(known, cube)) {
            return Verdict::Witness(known);
        }
        let (diagram, region) = (&mut self.diagram, &mut upset.region);
        let set = diagram.cube(cube);
        if diagram.is_subset(set, region.impossible) {
            return Verdict::Refutation(Default::default());
        }
        if !diagram.meets(region.possible, cube) {
            let decider = &mut self.deciders[side.far_end() as usize];
            let budget = &mut upset.budget;
            let is_spent = budget.verdicts == 0 || budget.work_on_ties == 0;
            if is_spent && length > 0 || decider.context.clock.is_over() {
                return Verdict::Unknown(Doubt::Stopped);
            }
            let domains = self.round.domains(cube);
            let verdict = decider.decide(&upset.goal, &domains, WORTH[length] * budget.work);
            budget.charge(decider);
            match verdict {
                Verdict::Witness(witness) => {
                    let found = self.round.cube_around(&witness, &upset.goal);
                    region.possible = diagram.with_cube(region.possible, &found);
                }
                Verdict::Refutation(teams) => {
                    region.impossible = diagram.or(region.impossible, set);
                    return Verdict::Refutation(teams);
                }
                Verdict::Unknown(doubt) => {
                    budget.verdicts /= 2;
                    return Verdict::Unknown(doubt);
                }
            }
        }
        let inside = diagram.and(set, region.possible);
        let others = diagram.not(region.possible);
        let point = diagram.sample(inside).expect("a witness is in the cube");
        let witness = diagram.widen(point, others, 0..point.len());
        upset.witnesses.push(witness);
        Verdict::Witness(witness)
    }

    /// The short ways to `side` within `line`, shortest and widest first. No longer ones are sought
    /// once there are `enough`.
    pub fn short_ways(&mut self, side: Side, line: &Cube, enough: usize) -> Vec<Results> {
        let mut found: Vec<Results> = Vec::new();
        for length in 0..=SHORT {
            let no_ways = self.not_sure_of(side);
            let maybe_ways = self.diagram.not(no_ways);
            if found.len() > enough || !self.diagram.meets(maybe_ways, line) {
                break;
            }
            let (mut open, mut seen) = (vec![Results::new()], FxHashSet::default());
            while let Some(way) = open.pop() {
                let cube = narrowed(line, &way);
                if !seen.insert(cube) || found.iter().any(|way| holds_throughout(way, &cube)) {
                    continue;
                }
                match self.decide(side, &cube, way.len()) {
                    Verdict::Refutation(_) => found.push(way),
                    Verdict::Witness(witness) => {
                        let games = 0..self.round.games.len();
                        let games = games.filter(|&game| {
                            way.len() < length || way.iter().any(|result| result.0 == game)
                        });
                        let longer = games.flat_map(|game| {
                            let masks = contradictions(&self.sayable, cube[game], witness[game]);
                            masks.into_iter().map(move |mask| (game, mask))
                        });
                        let longer = longer.map(|result| extended(&way, result));
                        open.extend(longer.filter(|way| way.len() <= length));
                    }
                    Verdict::Unknown(_) => {}
                }
            }
        }
        let width = |way: &Results| way.iter().map(|(_, mask)| mask.count_ones()).sum::<u32>();
        found.sort_by_key(|way| (way.len(), Reverse(width(way)), way.clone()));
        found.iter().map(|way| self.joined(way)).collect()
    }

    /// A way of any length within `line`, which has some of `wanted` and nothing outside `allowed`.
    /// It has no result to spare, but a shorter one may exist.
    pub fn any_way(&mut self, line: &Cube, mut wanted: Set, allowed: Set) -> Option<Results> {
        let (outside, mut ways) = (self.diagram.not(allowed), Vec::new());
        for _ in 0..STARTS {
            let Some(point) = self.diagram.sample(wanted) else {
                break;
            };
            let way = self.way_around(line, &point, outside);
            let seen = way.as_ref().map_or(point, |way| narrowed(line, way));
            wanted = self.diagram.without_cube(wanted, &seen);
            ways.extend(way);
        }
        ways.into_iter().min_by_key(Vec::len)
    }

    /// A way within `line` that has the outcome `point`, and nothing of `outside`.
    fn way_around(&self, line: &Cube, point: &Cube, outside: Set) -> Option<Results> {
        let games = 0..self.round.games.len();
        let is_way = |way: &Results| !self.diagram.meets(outside, &narrowed(line, way));
        // Start with all that is true of one outcome, and leave out the narrowest results first.
        let results = iproduct!(games.clone(), self.sayable.iter().copied());
        let mut way = Vec::from_iter(results.filter(|&(game, mask)| mask & point[game] != 0));
        if !is_way(&way) {
            return None;
        }
        let whole_matches = games.map(|game| (game, None));
        let single_results = way.iter().map(|&(game, mask)| (game, Some(mask)));
        for (game, mask) in chain(whole_matches, single_results).collect_vec() {
            let is_kept =
                |it: &&(usize, Mask)| it.0 != game || mask.is_some_and(|mask| mask != it.1);
            let shorter = way.iter().filter(is_kept).copied().collect();
            if is_way(&shorter) {
                way = shorter;
            }
        }
        Some(self.joined(&way))
    }

    /// `way` with two results of one match as one, where that has short words.
    fn joined(&self, way: &Results) -> Results {
        let join = |one: (usize, Mask), next: (usize, Mask)| {
            let is_one = one.0 == next.0 && self.sayable.contains(&(one.1 & next.1));
            if is_one {
                Ok((one.0, one.1 & next.1))
            } else {
                Err((one, next))
            }
        };
        way.iter().copied().coalesce(join).collect()
    }
}

/// The widest of `said` that leave some of `allowed`, and none of `witness`.
fn contradictions(said: &[Mask], allowed: Mask, witness: Mask) -> Vec<Mask> {
    let masks = said.iter().copied();
    let masks = masks.filter(|mask| mask & allowed != 0 && mask & allowed & witness == 0);
    let masks = masks.unique_by(|mask| mask & allowed).collect_vec();
    let is_widest =
        |&mask: &Mask| (masks.iter()).all(|&other| other == mask || mask & allowed & !other != 0);
    masks.iter().copied().filter(is_widest).collect()
}

/// `way` with one more result, and without those that it implies.
fn extended(way: &Results, (game, mask): (usize, Mask)) -> Results {
    let kept = way.iter().filter(|old| old.0 != game || mask & !old.1 != 0);
    kept.copied().chain([(game, mask)]).sorted().collect()
}

/// The results that one side tells apart, from its best to its worst.
pub fn results(scoring: Scoring, is_away: bool) -> Vec<Outcomes> {
    let worth = |outcome: &Outcome| {
        let outcome = outcome.seen_by(!is_away);
        let is_win = outcome.winner() == Winner::Home;
        // A narrow defeat that earns a bonus is told by its points.
        let is_close = outcome.is_close() && !scoring.has_bonus();
        Reverse((scoring.points(outcome)[0], is_win, is_close != is_win))
    };
    let outcomes = scoring.outcomes().iter().sorted_by_key(worth).collect_vec();
    let runs = outcomes.chunk_by(|one, next| worth(one) == worth(next));
    runs.map(|run| run.iter().copied().collect()).collect()
}

/// The results that have short words: a draw, or that a side does at least or at most so well.
fn sayable(scoring: Scoring) -> Vec<Mask> {
    let (all, mut masks) = (scoring.outcomes(), Vec::new());
    for is_away in [false, true] {
        let mut at_least = 0;
        for result in results(scoring, is_away) {
            at_least |= result.0;
            masks.extend([at_least, all.0 & !at_least]);
        }
    }
    let draws = all.iter().filter(|it| it.winner() == Winner::Neither);
    masks.push(Outcomes::from_iter(draws).0);
    masks.retain(|&mask| mask != 0 && mask != all.0);
    masks.sort_by_key(|mask| mask.count_ones());
    masks.into_iter().unique().collect()
}
