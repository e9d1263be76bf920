//! Each team's [`Brief`]: whether the round can settle anything for it, and if so its claims.

use super::claim::{Brief, BriefLimits, Claim};
use super::explore::has_room_to_spare;
use super::prover::Prover;
use super::round::{RoundQuestion, RoundSpace};
use super::ways::{WORK, WayFinder};
use crate::model::{Cut, Extreme, LeagueError, MatchId, Side, Team};
use crate::questions::swing::Gaps;
use crate::search::context::Context;
use crate::search::decider::Decider;

/// How many times the usual work a thorough search gets.
const THOROUGH: u64 = 10;

pub fn briefs(
    context: &Context,
    cut: Cut,
    ids: &[MatchId],
    limits: BriefLimits,
    is_asked: impl Fn(Team, Side) -> bool,
) -> Result<Vec<Brief>, LeagueError> {
    let round = &RoundSpace::new(context, ids)?;
    // Teams share these, and so what the searches learn.
    let mut deciders = Extreme::BOTH.map(|extreme| Decider::new(context, extreme));
    let brief = |team| {
        let question = RoundQuestion { round, team, cut };
        let asked = Vec::from_iter(Side::BOTH.into_iter().filter(|&side| is_asked(team, side)));
        let mut brief = Brief {
            game: question.own_game().map(|at| round.positions[at]),
            is_last_chance: question.is_last_chance(),
            ..Brief::default()
        };
        let mut is_near = false;
        for &side in asked.iter().filter(|_| !context.clock.is_over()) {
            let upset = question.upset(side);
            let decider = &mut deciders[upset.extreme as usize];
            if !has_room_to_spare(round, decider, &upset) {
                is_near = true;
                let verdict = decider.decide(&upset, &context.domains, WORK);
                if verdict.is_refutation() {
                    brief.settled = Some(side);
                }
            }
        }
        if is_near && brief.settled.is_none() {
            let is_thorough = limits.is_thorough || team.remaining() <= 1 || cut.crosses_groups();
            let effort = if is_thorough { THOROUGH } else { 1 };
            let gaps = &Gaps::new(context, team, cut);
            let prove = |finder: WayFinder| {
                Prover::claims(Prover {
                    question,
                    gaps,
                    finder,
                    limits,
                })
            };
            brief.claims = match gaps.is_empty() {
                true => prove(WayFinder::new(question, &mut deciders, &asked, effort)),
                false => gaps.if_kept(|context, team| {
                    let round = &RoundSpace::new(context, ids)?;
                    let question = RoundQuestion { round, team, cut };
                    let mut deciders = Extreme::BOTH.map(|extreme| Decider::new(context, extreme));
                    let finder = WayFinder::new(question, &mut deciders, &asked, effort);
                    Ok::<_, LeagueError>(prove(finder))
                })?,
            };
            if let Some(side) = side_whatever_happens(&brief.claims) {
                (brief.settled, brief.claims) = (Some(side), Vec::new());
            }
        }
        brief.is_stopped = !asked.is_empty() && brief.settled.is_none() && context.clock.is_over();
        Ok(brief)
    };
    context.league.teams().map(brief).collect()
}

/// The side that `claims` give for every result, which the quick search before them didn't prove.
fn side_whatever_happens(claims: &[Claim]) -> Option<Side> {
    let [only] = claims else { return None };
    let list = only.lists.first()?;
    let way = list.ways.first()?;
    (way.is_unconditional() && way.swing.is_none()).then_some(list.side)
}
