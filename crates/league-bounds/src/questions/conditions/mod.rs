//! What a round can settle, and on exactly which results.
//!
//! An *outcome of the round* gives each of its matches a result. A *cube* is a set of such outcomes
//! that allows some results in each match. A *witness* is a rest of the season that meets a goal, and
//! a *verdict* is a witness or a proof that there is none.
//!
//! | Module | Job |
//! |---|---|
//! | [`round`], [`cube`] | The round's matches, and simple sets of their outcomes |
//! | [`explore`] | The outcomes that make a goal impossible, as a [`diagram`] |
//! | [`counting`], [`repair`] | From one verdict, the same for many outcomes |
//! | [`formula`] | A short [`Condition`] for such a set |
//! | [`brief`], [`claim`] | The same in a few short claims, and their types |
//! | [`ways`], [`prover`] | Finding short ways, which needs no complete diagram, and choosing among them |
//! | [`close_calls`], [`ending`] | In a last round, the scores that settle the rest |

mod brief;
mod claim;
mod close_calls;
mod condition;
mod counting;
mod cube;
mod diagram;
mod ending;
mod explore;
mod formula;
mod prover;
mod repair;
mod round;
mod ways;

use std::ops::RangeInclusive;

use itertools::Itertools;

pub use brief::briefs;
pub use claim::{Brief, BriefLimits, Claim, Coverage, Otherwise, Way, Ways};
pub use condition::{Condition, GoalWeights};

use self::cube::members;
use self::diagram::{Diagram, Set};
use self::ending::Ending;
use self::explore::{Explorer, Region};
use self::formula::Writer;
use self::round::{RoundQuestion, RoundSpace};
use super::decisions::CutStatus;
use crate::answer::Doubt;
use crate::engine::TeamSet;
use crate::model::{Cut, Extreme, LeagueError, MatchId, Outcome, Team};
use crate::search::context::Context;
use crate::search::decider::Decider;
use crate::search::goal::Goal;

/// A turn's verdicts are its work divided by this: 100 in the first.
const WORK_PER_VERDICT: u64 = 40_000;
/// A team's work on ties for berths. A witness that wins one covers few outcomes, so there may be no
/// end of them.
const WORK_ON_TIES: u64 = 8_000_000;

/// What a round can settle about one team and one [`Cut`].
///
/// Each condition is true of just the right outcomes, whatever happens in later rounds. It names no
/// match that doesn't matter, and the team's own comes first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Conditions {
    sure: Condition,
    out: Condition,
    sure_by_score: Option<Condition>,
    matches: Vec<usize>,
    doubt: Option<Doubt>,
}

impl Conditions {
    /// The outcomes on which the team is sure to make the cut, whatever the scores.
    pub fn sure(&self) -> &Condition {
        &self.sure
    }

    /// The outcomes on which it can no longer make it, whatever the scores.
    pub fn out(&self) -> &Condition {
        &self.out
    }

    /// The scores on which it is sure to make it. `None` if matches follow the round, or it is
    /// too long to read, or hangs on other groups or on a score that is not known.
    pub fn sure_by_score(&self) -> Option<&Condition> {
        self.sure_by_score.as_ref()
    }

    /// The positions in the round of the matches that bear on it, by their outcomes or their goals.
    pub fn matches(&self) -> &[usize] {
        &self.matches
    }

    /// How it stands before the round.
    pub fn status(&self) -> CutStatus {
        match (&self.sure, &self.out) {
            (Condition::Constant(true), _) => CutStatus::Sure,
            (_, Condition::Constant(true)) => CutStatus::Out,
            _ => self.doubt.map_or(CutStatus::Open, CutStatus::Unknown),
        }
    }

    /// Why a condition may leave out some outcomes, if it may. It is never true of a wrong one.
    pub fn doubt(&self) -> Option<Doubt> {
        self.doubt
    }
}

/// The conditions of each of `teams`. They take turns, and share what the searches learn.
pub fn conditions(
    context: &Context,
    teams: TeamSet,
    cut: Cut,
    round: &[MatchId],
) -> Result<Vec<Conditions>, LeagueError> {
    let round = &RoundSpace::new(context, round)?;
    let mut deciders = Extreme::BOTH.map(|extreme| Decider::new(context, extreme));
    let mut all = vec![None; teams.len()];
    let tasks = teams.iter().zip(&mut all).map(|(team, answer)| {
        let (team, mut explorer) = (context.team(team), Explorer::new(round));
        explorer.budget.work_on_ties = WORK_ON_TIES;
        (RoundQuestion { round, team, cut }, explorer, answer)
    });
    (context.clock).round_robin(tasks, |(question, explorer, answer), work| {
        let [reach, miss] = deciders.each_mut().map(|decider| {
            explorer.budget.work = work;
            explorer.budget.verdicts = work / WORK_PER_VERDICT;
            explorer.explore(decider, Goal::new(question.team, cut, decider.extreme))
        });
        if work > 0 && [reach.doubt, miss.doubt].contains(&Some(Doubt::Stopped)) {
            explorer.collect_garbage();
            return false;
        }
        **answer = Some(describe(question, &mut explorer.diagram, [reach, miss]));
        true
    });
    Ok(all.into_iter().flatten().collect())
}

pub fn places_by_margins(
    context: &Context,
    team: Team<'_>,
    margins: &[(MatchId, RangeInclusive<i32>)],
) -> Option<RangeInclusive<usize>> {
    let ids = margins.iter().map(|&(id, _)| id).collect_vec();
    let round = RoundSpace::new(context, &ids).ok()?;
    let margins = round.positions.iter().map(|&at| margins[at].1.clone());
    let outcomes = Vec::from_iter(margins.clone().map(|margins| match margins.start() {
        1.. => Outcome::Home,
        0 => Outcome::Draw,
        _ => Outcome::Away,
    }));
    let scoring = &context.league.scoring;
    let can_happen =
        scoring.allows_any_margin() && outcomes.iter().all(|&it| scoring.outcomes().contains(it));
    if !can_happen || !round.ends_table_of(team) || context.clock.is_over() {
        return None;
    }
    let ending = Ending::new(&round, team.index(), &outcomes);
    let margins = margins.enumerate().collect_vec();
    let cells = ending.cells(&margins, &|places| places.start() == places.end())?;
    let best = cells.iter().map(|cell| *cell.places.start()).min()?;
    let worst = cells.iter().map(|cell| *cell.places.end()).max()?;
    Some(best..=worst)
}

fn describe(question: &RoundQuestion, diagram: &mut Diagram, regions: [Region; 2]) -> Conditions {
    let [reach, miss] = regions;
    let mut doubt = reach.doubt.or(miss.doubt);
    let open = diagram.and(reach.possible, miss.possible);
    let [sure, out] = [miss.impossible, reach.impossible].map(|set| {
        let mut writer = Writer::new(diagram, question);
        if [reach.doubt, miss.doubt].contains(&Some(Doubt::Stopped)) {
            writer.hurry();
        }
        let formula = writer.write(set, set);
        doubt = doubt.or((formula.set != set).then_some(Doubt::Length));
        formula.condition
    });
    let mut games = diagram.support(miss.impossible) | diagram.support(reach.impossible);
    let mut sure_by_score = None;
    if question.is_last_chance() && doubt.is_none() {
        if open != Set::EMPTY {
            games |= question.matches_that_count(diagram, open);
        }
        let by_goals = question.sure_by_score(diagram, open);
        sure_by_score = by_goals.map(|by_goals| Condition::any([sure.clone(), by_goals]));
    }
    let positions = &question.round.positions;
    Conditions {
        sure,
        out,
        sure_by_score,
        matches: members(games).map(|at| positions[at]).collect(),
        doubt,
    }
}
