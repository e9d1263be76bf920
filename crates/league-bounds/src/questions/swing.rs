//! Outcomes that take a wide gap in goal difference to be closed.
//!
//! Future scores can be anything, so no gap is ever safe. To ask what holds while some gaps stay, a
//! copy of the league ranks those rivals above or below the team just before goal difference would.

use itertools::Itertools;

use super::decisions::Assumptions;
use super::under;
use crate::model::{Cut, Extreme, LeagueError, Outcomes, Team};
use crate::ranking::TieBreak;
use crate::search::context::Context;
use crate::search::decider::Decider;
use crate::search::goal::Goal;

/// The least gap that is wide, with one match each to play.
const WIDE: i64 = 6;
/// Where a side scores more than this in a usual match, such a gap means nothing.
const MOST_GOALS_A_MATCH: u64 = 6;
/// The work for a verdict. Without one, nothing is claimed.
const WORK: u64 = 400_000;

/// The exception to a claim: it holds unless a gap in goal difference is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Swing {
    /// Today's gap between the team and the rival. Of several rivals, the least.
    pub goals: i64,
    /// The rival's index, if there is only one.
    pub rival: Option<usize>,
    /// If the only match that the two have left is against each other: the least margin in it that
    /// can change their order.
    pub margin: Option<i64>,
}

/// The rivals in a team's table that are far from it in goal difference, and can end level with it.
#[derive(Clone)]
pub struct Gaps<'a> {
    context: &'a Context<'a>,
    team: Team<'a>,
    /// Each rival with the team's lead over it, the nearest first.
    leads: Vec<(usize, i64)>,
}

pub fn swing(
    context: &Context,
    goal: &Goal,
    assumptions: &Assumptions,
) -> Result<Option<Swing>, LeagueError> {
    let cases = [assumptions.domains(context)?];
    let swing = Gaps::new(context, goal.team, goal.cut).least_swing(goal, &cases);
    Ok(swing.filter(|_| !is_ruled_out(context, goal, &cases)))
}

/// Whether `goal` is proved impossible in each of `cases`, which are lists of domains.
pub fn is_ruled_out(context: &Context, goal: &Goal, cases: &[Vec<Outcomes>]) -> bool {
    if cases.is_empty() {
        return true;
    }
    let mut decider = Decider::new(context, goal.extreme);
    (cases.iter()).all(|domains| decider.decide(goal, domains, WORK).is_refutation())
}

impl<'a> Gaps<'a> {
    pub fn new(context: &'a Context, team: Team<'a>, cut: Cut) -> Self {
        let (league, criteria) = (context.league, context.rule.criteria());
        // A table may give only differences, which are seldom over a third of the goals.
        let goals = league.teams().filter_map(|team| match team.known_goals() {
            Some((goals, _)) => Some(goals.scored()),
            None => Some(3 * team.goal_difference()?.unsigned_abs()),
        });
        let played = league.teams().map(|team| team.played() as u64);
        let has_gaps = criteria.contains(&TieBreak::GoalDifference)
            && !criteria.contains(&TieBreak::BeforeSplit)
            && league.split().is_none()
            && !(context.is_seeded || cut.spans_conference())
            && goals.sum::<u64>() <= MOST_GOALS_A_MATCH * played.sum::<u64>();
        // Behind head-to-head, goal difference seldom matters until the very end.
        let most_further = match criteria.first() {
            Some(first) if first.is_head_to_head() => 2,
            _ => 8,
        };
        let lead = |rival: Team| {
            let lead = team.goal_difference()? - rival.goal_difference()?;
            // Each further match moves the gap by a goal, even at its narrowest.
            let further = (team.remaining() + rival.remaining()).saturating_sub(2);
            let is_near = || can_be_level(context, team, rival.index(), &context.domains);
            let is_wide = further <= most_further && lead.abs() >= WIDE + further as i64;
            // A big win for the rival, which the team may need against a third club, could close this gap.
            let is_apart = || lead.abs() > narrow_gaps(team, rival, lead) + further as i64 + 2;
            (is_wide && is_near() && is_apart()).then_some((rival.index(), lead))
        };
        let leads = team.rivals().filter(|_| has_gaps).filter_map(lead);
        let leads = leads.sorted_by_key(|(_, lead)| lead.abs()).collect();
        Self {
            context,
            team,
            leads,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.leads.is_empty()
    }

    pub fn is_with(&self, rival: usize) -> bool {
        self.leads.iter().any(|&(other, _)| other == rival)
    }

    /// The answer to `question`, where each rival stays on its side of the team.
    pub fn if_kept<T>(&self, question: impl FnOnce(&Context, Team) -> T) -> T {
        // `BeforeSplit` is used here only to fix rivals ahead of the team or behind it. No split is meant.
        let mut league = self.context.league.clone();
        for entry in &mut league.records {
            entry.carried.place = 2;
        }
        for &(rival, lead) in &self.leads {
            league.records[rival].carried.place = if lead > 0 { 3 } else { 1 };
        }
        let rule = (self.context.rule).with_before(TieBreak::BeforeSplit, TieBreak::GoalDifference);
        let settings = under(self.context, &rule);
        let context = Context::new(&league, &settings);
        question(&context, context.team(self.team.index()))
    }

    /// Whether there are gaps, and `goal` can't be met in any of `cases` while they stay.
    fn rule_out(&self, goal: &Goal, cases: &[Vec<Outcomes>]) -> bool {
        !self.is_empty()
            && self.if_kept(|context, team| is_ruled_out(context, &Goal { team, ..*goal }, cases))
    }

    /// The fewest and widest of the gaps that stand in the way of `goal`, if those
    /// [rule it out](Self::rule_out).
    pub fn least_swing(&self, goal: &Goal, cases: &[Vec<Outcomes>]) -> Option<Swing> {
        let is_in_the_way = |&(rival, lead): &(usize, i64)| {
            let is_near = |domains: &Vec<_>| can_be_level(self.context, self.team, rival, domains);
            (lead > 0) == (goal.extreme == Extreme::Worst) && cases.iter().any(is_near)
        };
        let mut needed = self.clone();
        needed.leads.retain(is_in_the_way);
        if !needed.rule_out(goal, cases) {
            return None;
        }
        for gap in needed.leads.clone() {
            let mut fewer = needed.clone();
            fewer.leads.retain(|other| *other != gap);
            if fewer.rule_out(goal, cases) {
                needed = fewer;
            }
        }
        let (nearest, lead) = needed.leads[0];
        let rival = (needed.leads.len() == 1).then_some(nearest);
        Some(Swing {
            goals: lead.abs(),
            rival,
            margin: rival.and_then(|rival| self.closing_margin(rival, lead)),
        })
    }

    /// See [`Swing::margin`].
    fn closing_margin(&self, rival: usize, lead: i64) -> Option<i64> {
        let (team, rival) = (self.team, self.context.team(rival));
        let is_last_of_both = [team.remaining(), rival.remaining()] == [1, 1];
        if !is_last_of_both || !are_to_meet(team, rival) {
            return None;
        }
        let (margin, [leader, chaser]) = match lead > 0 {
            true => ((lead + 1) / 2, [team, rival]),
            false => ((1 - lead) / 2, [rival, team]),
        };
        // That margin may only level the goal difference, with the leader still ahead on goals.
        let criteria = self.context.rule.criteria().iter();
        let next = criteria
            .skip_while(|&&it| it != TieBreak::GoalDifference)
            .nth(1);
        let scored = |team: Team| Some(team.goals()?.scored() as i64);
        let goals_ahead = scored(leader)
            .zip(scored(chaser))
            .map(|(one, other)| one - other);
        let stays_ahead =
            lead % 2 == 0 && next == Some(&TieBreak::Goals) && goals_ahead > Some(margin);
        Some(margin + i64::from(stays_ahead))
    }
}

/// Whether the totals that two teams can end on overlap.
fn can_be_level(context: &Context, team: Team, rival: usize, domains: &[Outcomes]) -> bool {
    let span = |team| context.load_span(Extreme::Best, team, domains);
    let (own, theirs) = (span(team.index()), span(rival));
    theirs.0 <= own.1 && own.0 <= theirs.1
}

/// Whether two different teams have a match left against each other.
fn are_to_meet(one: Team, other: Team) -> bool {
    let sides = [one.index(), other.index()];
    let mut fixtures = one.league().fixtures();
    fixtures.any(|game| sides.contains(&game.home()) && sides.contains(&game.away()))
}

/// The goals by which `team` narrowly trails the remaining opponents of `rival`, in all, if it has a
/// `lead` over that rival. If it is behind the rival, those by which it narrowly leads them.
fn narrow_gaps(team: Team, rival: Team, lead: i64) -> i64 {
    let gaps = team.rivals().filter_map(|other| {
        let gap = team.goal_difference()? - other.goal_difference()?;
        let is_narrow_and_opposite = gap.abs() < WIDE && gap.signum() == -lead.signum();
        (is_narrow_and_opposite && are_to_meet(rival, other)).then_some(gap.abs())
    });
    gaps.sum()
}
