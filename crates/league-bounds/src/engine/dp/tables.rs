//! Filling the tables along a route, and reading a solution back from them.
//!
//! A table's index has one digit for each link on the front. The link that leaves the front first
//! is the highest digit, so a step works on whole slices of the table before it.

use std::iter;

use super::links::Links;
use crate::engine::{Budget, Candidates, Payment, Problem, Solution, Stopped, WorkLimit};

/// The entry for endings that a kept team can't pay for.
pub const NEVER: u8 = u8::MAX;

/// The taking of one team.
struct Step {
    team: usize,
    /// The links on the front before it, and how many of the first are its own.
    front: Vec<usize>,
    closing: usize,
    table: Vec<u8>,
}

pub fn best_plan(
    problem: &Problem,
    candidates: Candidates,
    links: &Links,
    route: &[usize],
    work_limit: &mut WorkLimit,
) -> Result<Solution, Stopped> {
    let sweep = Tables {
        problem,
        candidates,
        links,
    };
    Ok(sweep.read_back(&sweep.fill(route, work_limit)?))
}

struct Tables<'a> {
    problem: &'a Problem<'a>,
    candidates: Candidates,
    links: &'a Links,
}

impl Tables<'_> {
    fn fill(&self, route: &[usize], work_limit: &mut WorkLimit) -> Result<Vec<Step>, Stopped> {
        let mut turn = vec![0; self.links.of_team.len()];
        route
            .iter()
            .enumerate()
            .for_each(|(index, &team)| turn[team] = index);
        let last_turn = |&link: &usize| {
            self.links.all[link]
                .teams
                .map(|team| turn[team])
                .into_iter()
                .max()
        };

        let (mut front, mut table) = (Vec::new(), vec![0]);
        let mut steps = Vec::with_capacity(route.len());
        for &team in route {
            let opening = self.opening(team, &front);
            let closing = self.links.of_team[team].len() - opening.len();
            let mut next_front = [&front[closing..], &opening].concat();
            next_front.sort_by_key(last_turn);
            let step = Step {
                team,
                front,
                closing,
                table,
            };
            (table, front) = (
                self.next_table(&step, &opening, &next_front, work_limit)?,
                next_front,
            );
            steps.push(step);
        }
        Ok(steps)
    }

    fn next_table(
        &self,
        step: &Step,
        opening: &[usize],
        next_front: &[usize],
        work_limit: &mut WorkLimit,
    ) -> Result<Vec<u8>, Stopped> {
        let (closing, staying) = step.front.split_at(step.closing);
        let staying_offsets = self.offsets(staying, next_front);
        let slices = || step.table.chunks_exact(staying_offsets.len());

        let mut if_dropped = vec![NEVER; staying_offsets.len()];
        slices().for_each(|slice| lower(&mut if_dropped, slice));
        let penalty = self.penalty(step.team);
        if_dropped
            .iter_mut()
            .for_each(|drops| *drops = drops.saturating_add(penalty));

        let budget = self.problem.budgets[step.team];
        let paid_so_far = self.remainders(step.team, closing, Budget::NOTHING);
        let mut next = vec![0; staying_offsets.len() * self.size(opening)];
        let mut best = Vec::new();
        for (left, offset) in iter::zip(
            self.remainders(step.team, opening, budget),
            self.offsets(opening, next_front),
        ) {
            work_limit.spend(2 * paid_so_far.len() + step.table.len() / 16)?;
            best.clone_from(&if_dropped);
            for (slice, _) in slices()
                .zip(&paid_so_far)
                .filter(|(_, paid)| !left.plus(**paid).is_overdrawn())
            {
                lower(&mut best, slice);
            }
            let next = &mut next[offset as usize..];
            iter::zip(&staying_offsets, &best).for_each(|(&at, &drops)| next[at as usize] = drops);
        }
        Ok(next)
    }

    /// Goes back along the route, ending each team's earlier links in the way that drops fewest.
    fn read_back(&self, steps: &[Step]) -> Solution {
        let mut chosen = vec![0; self.links.all.len()];
        let mut solution = Solution::peeled(self.candidates.all());
        for Step {
            team,
            front,
            closing,
            table,
        } in steps.iter().rev()
        {
            let (closing, staying) = front.split_at(*closing);
            let offset = staying.iter().fold(0, |offset, &link| {
                offset * self.size(&[link]) + chosen[link]
            });
            let left = self.opening(*team, front).iter().fold(
                self.problem.budgets[*team],
                |left, &link| {
                    let link_ending = &self.links.all[link];
                    left.less(
                        link_ending.endings[chosen[link]][link_ending.side(*team)],
                        self.problem.costs,
                    )
                },
            );
            let entries = table[offset..].iter().step_by(self.size(staying));
            let options = entries
                .zip(self.remainders(*team, closing, left))
                .enumerate()
                .map(|(index, (drops, left))| {
                    let is_dropped = left.is_overdrawn();
                    (
                        drops.saturating_add(if is_dropped { self.penalty(*team) } else { 0 }),
                        is_dropped,
                        index,
                    )
                });
            let (_, is_dropped, mut index) = options.min().unwrap_or_default();
            if is_dropped {
                solution.group.remove(*team);
            }
            for &link in closing.iter().rev() {
                (chosen[link], index) = (index % self.size(&[link]), index / self.size(&[link]));
            }
        }
        for (link, ending) in iter::zip(&self.links.all, chosen) {
            let payment = |payer| Payment {
                payer,
                other: link.other(payer),
                matches: link.endings[ending][link.side(payer)].wholes,
            };
            solution.payments.extend(link.teams.map(payment));
        }
        solution
    }

    /// What it costs that `team` can't pay.
    fn penalty(&self, team: usize) -> u8 {
        if self.candidates.required.contains(team) {
            NEVER
        } else {
            1
        }
    }

    /// The links that `team` brings to the front.
    fn opening(&self, team: usize, front: &[usize]) -> Vec<usize> {
        self.links.of_team[team]
            .iter()
            .copied()
            .filter(|link| !front.contains(link))
            .collect()
    }

    fn size(&self, links: &[usize]) -> usize {
        links
            .iter()
            .map(|&link| self.links.all[link].endings.len())
            .product()
    }

    /// For each way to end `links`, in the order of a table, what `team` has left of `start`.
    fn remainders(&self, team: usize, links: &[usize], start: Budget) -> Vec<Budget> {
        self.expand(links, start, |left, link, ending| {
            let link = &self.links.all[link];
            left.less(link.endings[ending][link.side(team)], self.problem.costs)
        })
    }

    /// For each way to end `links`, in the order of a table, what it adds to an index over `front`.
    fn offsets(&self, links: &[usize], front: &[usize]) -> Vec<u32> {
        let mut strides = vec![0; self.links.all.len()];
        front.iter().rfold(1, |stride, &link| {
            strides[link] = stride;
            stride * self.size(&[link]) as u32
        });
        self.expand(links, 0, |offset, link, ending| {
            offset + strides[link] * ending as u32
        })
    }

    fn expand<T: Copy>(
        &self,
        links: &[usize],
        start: T,
        add: impl Fn(T, usize, usize) -> T,
    ) -> Vec<T> {
        let mut values = vec![start; self.size(links)];
        let mut filled = 1;
        for &link in links.iter().rev() {
            let endings = self.size(&[link]);
            let (first, later) = values[..filled * endings].split_at_mut(filled);
            for (ending, block) in (1..).zip(later.chunks_exact_mut(filled)) {
                iter::zip(block, &*first)
                    .for_each(|(value, &before)| *value = add(before, link, ending));
            }
            first
                .iter_mut()
                .for_each(|value| *value = add(*value, link, 0));
            filled *= endings;
        }
        values
    }
}

fn lower(target: &mut [u8], source: &[u8]) {
    iter::zip(target, source).for_each(|(value, &other)| *value = (*value).min(other));
}
