//! The results for one node, as an integer program.
//!
//! Its columns choose an outcome for each match and a [`Fate`] for each rival. Unlike the engine's
//! problem, it holds level teams to exactly the load, and keeps the target's team ahead on the first
//! criterion, as far as outcomes tell.

mod charges;
mod fate;
mod leads;

use itertools::Itertools;

use self::charges::Charges;
use self::fate::{Fate, possible_fates};
use super::attempt::Attempt;
use super::node::Node;
use crate::engine::{Brancher, Choice, Program, Stopped, Sum, TeamSet, WorkLimit, perturbation};
use crate::model::Outcome;
use crate::ranking::{Measure, TieBreak};
use crate::search::relaxation::Relaxation;

/// The most that a team may have to pay, as [`Charges`] has a table of that length.
const MOST_PAID: i64 = 1000;

/// The classes of variables to branch on, in order: who ends above the load, other fates, results.
const ABOVE: usize = 0;
const FATES: usize = 1;
const RESULTS: usize = 2;

/// The first criterion, if a program can follow it.
pub fn first_criterion(attempt: Attempt, root: &Relaxation) -> Option<TieBreak> {
    let (first, measure) = attempt.first_criterion()?;
    let most_left = root.schedule.remaining.iter().copied().max()?;
    let is_small = i64::from(most_left) * root.frontier.span <= MOST_PAID;
    (is_small && (measure == Measure::Points || !first.is_head_to_head())).then_some(first)
}

/// Outcomes near `start` with enough rivals below the load, or on it and no better on `first`.
/// Each set of `joint` is no better in sum either.
pub fn solve(
    node: &Node,
    relaxation: &mut Relaxation,
    first: TieBreak,
    joint: &[TeamSet],
    start: &[Outcome],
    limit: &mut WorkLimit,
) -> Result<Option<Vec<Outcome>>, Stopped> {
    let attempt = node.attempt;
    let mut charges = Charges::new(attempt.context, attempt.extreme);
    let teams = 0..attempt.context.points.len();
    let fates = teams.map(|team| possible_fates(node, relaxation, &mut charges, team));
    let fates = fates.collect_vec();
    if fates.iter().any(Vec::is_empty) {
        return Ok(None);
    }
    let mut model = NodeProgram::new(node, relaxation, &fates, start);
    model.count_rivals();
    for team in model.in_play {
        model.hold_to_fate(team, &mut charges);
        if first.is_head_to_head() && team != attempt.target.team {
            model.keep_mini_leagues(team, &fates[team]);
        } else if fates[team].contains(&Fate::Beaten(0)) {
            model.keep_lead(TeamSet::of(team));
        }
    }
    for &rivals in joint {
        model.keep_lead(rivals);
    }
    let rows = model.program.rows.iter();
    limit.spend(rows.map(|row| 10 + 4 * row.len()).sum())?;
    let values = Brancher::new(model.program).solve(0, limit)?;
    let matches = model.matches.iter();
    Ok(values.map(|values| matches.map(|game| game.chosen(&values)).collect()))
}

struct NodeProgram<'a> {
    attempt: Attempt<'a>,
    node: &'a Node<'a>,
    relaxation: &'a Relaxation<'a>,
    /// The teams whose fate hangs on their results, or that are level.
    in_play: TeamSet,
    fates: Vec<Choice<Fate>>,
    matches: Vec<Choice<Outcome>>,
    program: Program,
}

impl<'a> NodeProgram<'a> {
    fn new(
        node: &'a Node,
        relaxation: &'a Relaxation,
        fates: &[Vec<Fate>],
        start: &[Outcome],
    ) -> Self {
        let (mut program, mut cost) = (Program::default(), perturbation());
        let attempt = node.attempt;
        let (target, loads) = (attempt.target, attempt.loads(start));
        let in_play = attempt.rivals().with(target.team).filter(|team| {
            (relaxation.bases[team]..=relaxation.full_load(team)).contains(&target.load)
        });
        let fate = |(fates, load): (&Vec<Fate>, &i64)| {
            // The fewer that are level, the easier whole results are to find.
            let start = if *load > target.load {
                Fate::Above
            } else {
                Fate::Below
            };
            Choice::new(fates, start, || program.add_column(1, cost(4.0)))
        };
        let fates = fates.iter().zip(&loads).map(fate).collect_vec();
        let game = |(index, &start): (usize, &Outcome)| {
            let mut outcomes = node.domains[index].iter().collect_vec();
            if !attempt.context.open[index].touches(in_play) {
                outcomes.truncate(1);
            }
            Choice::new(&outcomes, start, || program.add_column(1, cost(1.0)))
        };
        let matches = start.iter().enumerate().map(game).collect_vec();
        program.priorities = vec![Vec::new(); RESULTS + 1];
        for choice in &fates {
            for (fate, variable) in choice.close(&mut program) {
                let class = if fate == Fate::Above { ABOVE } else { FATES };
                program.priorities[class].push(variable);
            }
        }
        for choice in &matches {
            for (_, variable) in choice.close(&mut program) {
                program.priorities[RESULTS].push(variable);
            }
        }
        Self {
            attempt,
            node,
            relaxation,
            in_play,
            fates,
            matches,
            program,
        }
    }

    fn budget(&self, team: usize) -> i64 {
        self.attempt.target.load - self.relaxation.bases[team]
    }

    fn free_matches(&self, team: usize) -> impl Iterator<Item = usize> + use<'a> {
        self.attempt.context.free_of(team, &self.node.domains)
    }

    /// Enough rivals are behind, and no more of the level ones than the node allows.
    fn count_rivals(&mut self) {
        let (target, (bounded, most)) = (self.attempt.target, self.node.joint_bound);
        let mut missing = Sum::constant(target.behind as i64);
        for rival in target.counted {
            let is_behind = |fate| matches!(fate, Fate::Below | Fate::Beaten(_));
            missing.add(&self.fates[rival], |fate| -i64::from(is_behind(fate)));
        }
        let mut too_many = Sum::constant(-(most as i64));
        for rival in bounded {
            too_many.add(&self.fates[rival], |fate| fate.is_beaten().into());
        }
        self.program.limit(missing);
        self.program.limit(too_many);
    }

    /// Under each way to charge for results, `team` is charged no more than its fate allows.
    fn hold_to_fate(&mut self, team: usize, charges: &mut Charges) {
        let (budget, matches) = (self.budget(team), self.free_matches(team).count());
        for (at, charge) in charges.for_budget(matches, budget).into_iter().enumerate() {
            let mut excess = Sum::default();
            for index in self.free_matches(team) {
                let game = self.attempt.context.open[index];
                excess.add(&self.matches[index], |outcome| {
                    charge[game.seen_by(team, outcome).index()]
                });
            }
            let most = charges.most(charge, matches, budget);
            excess.add(&self.fates[team], |fate| -most(fate.against_load()));
            let row = self.program.limit(excess).filter(|_| at == 0);
            self.program.priorities[RESULTS].extend(row);
        }
    }
}
