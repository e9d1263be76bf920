//! Why a cut is out of reach, or can't be missed.

mod groups;

use itertools::Itertools;

pub use self::groups::Obstacle;
use self::groups::{Prover, Quota, criteria_needed};
use super::decisions::CutStatus;
use super::under;
use crate::engine::TeamSet;
use crate::model::{Cut, Extreme, Split, Team};
use crate::ranking::TieRule;
use crate::search::berths::Aim;
use crate::search::context::Context;
use crate::search::decider::Decider;
use crate::search::goal::Goal;
use crate::search::scenario::Scenario;
use crate::search::verdict::Verdict;

/// Why a team is out of a [`Cut`] or sure of it, or else a way to each end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Reason {
    /// What is proved.
    pub status: CutStatus,
    /// If it is out, the team's highest total. If it is sure, its lowest.
    pub total: Option<i64>,
    /// Groups of its rivals that share no team. Their counts add up to just what is needed, and
    /// none has a team to spare unless time ran out. Before a split, or for a cut that spans a
    /// conference, there may be none, where no such groups show it.
    pub obstacles: Vec<Obstacle>,
    /// The place that `obstacles` settle. It differs from the cut's where that crosses groups, or
    /// the split settles it.
    pub place: usize,
    /// Whether `total`, `obstacles` and `place` are of the table at a split to come.
    pub is_at_split: bool,
    /// For a cut that crosses groups, one for each other group whose team in the next place is
    /// sure to be above the team, or below it.
    pub other_groups: Vec<Obstacle>,
    /// If it is not settled, results with which it makes the cut. With a split to come, they are
    /// the results up to it.
    pub making_it: Option<Scenario>,
    /// And results with which it misses the cut.
    pub missing_it: Option<Scenario>,
}

pub fn reason(context: &Context, team: Team, cut: Cut) -> Reason {
    let (mut status, mut ways) = (CutStatus::Open, [None, None]);
    for (extreme, way) in Extreme::BOTH.into_iter().zip(&mut ways) {
        let goal = Goal::new(team, cut, extreme);
        match decide(context, &goal) {
            Verdict::Refutation(_) => return explain(context, goal),
            Verdict::Unknown(doubt) => status = CutStatus::Unknown(doubt),
            Verdict::Witness(it) => *way = Some(it.into_scenario(context, &goal, &context.domains)),
        }
    }
    let [making_it, missing_it] = ways;
    Reason {
        status,
        total: None,
        obstacles: Vec::new(),
        place: cut.place(),
        is_at_split: false,
        other_groups: Vec::new(),
        making_it,
        missing_it,
    }
}

/// For a goal that `obstacles` refute, with the team on `load`.
fn settled(goal: &Goal, load: i64, obstacles: Vec<Obstacle>) -> Reason {
    Reason {
        status: match goal.extreme {
            Extreme::Best => CutStatus::Out,
            Extreme::Worst => CutStatus::Sure,
        },
        total: Some(goal.extreme.sign() * load),
        obstacles,
        place: goal.cut.place(),
        is_at_split: false,
        other_groups: Vec::new(),
        making_it: None,
        missing_it: None,
    }
}

fn decide(context: &Context, goal: &Goal) -> Verdict {
    Decider::new(context, goal.extreme).decide_in_time(goal, &context.domains)
}

/// How many rivals must end [ahead](Quota) of the team for `goal` to fail.
fn needed(context: &Context, goal: &Goal) -> Quota {
    let teams = context.rivals(goal.team.index());
    let at_least = (teams.len() + 1).saturating_sub(goal.behind(goal.cut.place(), teams.len()));
    Quota { teams, at_least }
}

/// The reason for a goal that is refuted.
fn explain(context: &Context, goal: Goal) -> Reason {
    if let Some(split) = context.league.split() {
        return before_split(context, split, goal);
    }
    let open_ties = TieRule::default();
    let settings = under(context, &open_ties);
    let without_ties = Context::new(context.league, &settings);
    let team = goal.team.index();
    let mut on_points = Prover::new(&without_ties, team, goal.extreme);
    let place = goal.cut.place();
    if context.is_uneven || goal.cut.spans_conference() {
        let obstacles = in_conference(context, &mut on_points, &goal).unwrap_or_default();
        return settled(&goal, on_points.load, obstacles);
    }
    if goal.cut.crosses_groups() {
        let [wide, narrow] = match goal.extreme {
            Extreme::Best => [place + 1, place],
            Extreme::Worst => [place, place + 1],
        }
        .map(|place| Goal::new(goal.team, Cut::top(place), goal.extreme));
        if decide(context, &wide).is_refutation() {
            return explain(context, wide);
        }
        let other_groups = other_groups(context, &mut on_points, goal);
        return Reason {
            other_groups,
            ..explain(context, narrow)
        };
    }
    let whole = needed(context, &goal);
    let claims = match on_points.proves(whole) {
        true => on_points.divide(whole),
        false => Prover::new(context, team, goal.extreme).divide(whole),
    };
    let obstacles = claims.into_iter().map(|claim| {
        let holds = |context: &Context| Prover::new(context, team, goal.extreme).proves(claim);
        let tie_breaks = (!on_points.proves(claim)).then(|| criteria_needed(context, holds));
        on_points.obstacle(claim, tie_breaks)
    });
    let obstacles = obstacles.collect();
    settled(&goal, on_points.load, obstacles)
}

/// Groups of rivals that show it division by division, if there are such, and totals give the order.
fn in_conference(context: &Context, on_points: &mut Prover, goal: &Goal) -> Option<Vec<Obstacle>> {
    if context.is_uneven {
        return None;
    }
    let aim = Aim::of_goal(context, goal, on_points.load);
    let pools = aim.ways.iter().flatten().map(|&(teams, _)| teams).unique();
    let fails = |claims: &[Quota]| {
        let is_short = |&(teams, wanted): &(TeamSet, usize)| {
            (claims.iter()).any(|it| it.teams == teams && teams.len() - it.at_least < wanted)
        };
        aim.ways.iter().all(|way| way.iter().any(is_short))
    };
    let strongest = |prover: &mut Prover| {
        let most = |teams: TeamSet| {
            let proved = (1..=teams.len()).take_while(|&it| prover.proves(Quota::new(teams, it)));
            Quota::new(teams, proved.count())
        };
        Some(pools.clone().map(most).collect_vec()).filter(|claims| fails(claims))
    };
    let mut with_ties = Prover::new(context, aim.team, goal.extreme);
    let mut claims =
        strongest(on_points).or_else(|| context.is_seeded.then(|| strongest(&mut with_ties))?)?;
    for at in (0..claims.len()).sorted_by_key(|&at| claims[at].teams == context.rivals(aim.team)) {
        while claims[at].at_least > 0 {
            let mut weaker = claims.clone();
            weaker[at].at_least -= 1;
            if !fails(&weaker) {
                break;
            }
            claims = weaker;
        }
    }
    let mut obstacles = Vec::new();
    for claim in claims.into_iter().filter(|claim| claim.at_least > 0) {
        let parts = match on_points.proves(claim) {
            true => on_points.divide(claim),
            false => with_ties.divide(claim),
        };
        for part in parts {
            let tie_breaks = (!on_points.proves(part)).then(Vec::new);
            obstacles.push(on_points.obstacle(part, tie_breaks));
        }
    }
    Some(obstacles)
}

/// The other groups whose team in the place next to the cut is sure to end [ahead](Quota).
fn other_groups(context: &Context, on_points: &mut Prover, goal: Goal) -> Vec<Obstacle> {
    let (team, place) = (goal.team.index(), goal.cut.place());
    let tables = context.tables_with_place(place + 1, team).collect_vec();
    let wanted = goal
        .cut
        .rivals_needed(goal.extreme.opposite(), tables.len());
    let obstacle = |&teams: &TeamSet| {
        let at_least = match goal.extreme {
            Extreme::Best => place + 1,
            Extreme::Worst => teams.len().saturating_sub(place),
        };
        let claim = Quota { teams, at_least };
        if on_points.proves(claim) {
            let claim = on_points.least(claim);
            return Some(on_points.obstacle(claim, None));
        }
        let against = Goal {
            cut: Cut::top(place).and_best(1),
            among: context.rivals(team) | teams,
            ..goal
        };
        let holds = |context: &Context| decide(context, &against).is_refutation();
        holds(context).then(|| on_points.obstacle(claim, Some(criteria_needed(context, holds))))
    };
    let obstacles = tables.iter().filter_map(obstacle);
    obstacles
        .sorted_by_key(|obstacle| obstacle.tie_breaks.is_some())
        .take(wanted)
        .collect()
}

/// Either the team's group is settled, or enough rivals are beyond it even after the later matches.
fn before_split(context: &Context, split: &Split, goal: Goal) -> Reason {
    let (extreme, team, sign) = (goal.extreme, goal.team.index(), goal.extreme.sign());
    // The group that holds the easiest place with which the goal is met.
    let easiest = goal.cut.place() + usize::from(extreme == Extreme::Worst);
    let mut above = 0;
    let groups = itertools::izip!(split.sizes(), split.carries(), split.meetings());
    let mut groups = groups.map(|(&size, &carry, &meetings)| {
        above += size;
        (above - size, size, carry, meetings)
    });
    let Some((above, size, carry, meetings)) = groups.find(|group| easiest <= group.0 + group.1)
    else {
        return settled(&goal, sign * goal.team.points(), Vec::new());
    };
    let (league, rule) = (context.league.until_split(), context.rule.at_split());
    let settings = under(context, &rule);
    let at_split = Context::new(&league, &settings);
    let place = match extreme {
        Extreme::Best => above + size,
        Extreme::Worst => above,
    };
    let entry = Goal::new(at_split.team(team), Cut::top(place), extreme);
    if decide(&at_split, &entry).is_refutation() {
        return Reason {
            is_at_split: true,
            ..explain(&at_split, entry)
        };
    }
    let scoring = league.scoring();
    let later = [scoring.most(), scoring.least()]
        .map(|points| sign * points * ((size - 1) * meetings) as i64);
    let carried = |load: i64| sign * carry.kept(sign * load);
    let span = |team| context.load_span(extreme, team, &context.domains);
    let most = carried(span(team).1) + later[0].max(later[1]);
    let least = |rival| carried(span(rival).0) + later[0].min(later[1]);
    let whole = needed(context, &goal);
    let beyond = whole.teams.filter(|rival| least(rival) > most);
    let beyond = beyond.iter().sorted_by_key(|&rival| -least(rival));
    let obstacles = beyond.take(whole.at_least).map(|rival| Obstacle {
        teams: vec![rival],
        at_least: 1,
        totals: vec![sign * least(rival)],
        matches: Vec::new(),
        tie_breaks: None,
    });
    let obstacles = Some(obstacles.collect_vec()).filter(|found| found.len() == whole.at_least);
    settled(&goal, most, obstacles.unwrap_or_default())
}
