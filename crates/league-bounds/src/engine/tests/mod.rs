//! The engine against brute force, on seeded problems.

mod methods;
mod units;

use fastrand::Rng;
use itertools::Itertools;

use super::{Budget, Candidates, Costs, Graph, Payer, Payments, Problem, Solution, TeamSet};

/// Both ends of 3-1-0 most often, then every other kind of scoring.
const COSTS: [(i32, i32); 12] = [
    (3, 1),
    (3, 1),
    (3, 1),
    (3, 2),
    (3, 2),
    (3, 2),
    (2, 1),
    (5, 2),
    (5, 3),
    (2, 0),
    (2, 2),
    (0, 0),
];

const PAYERS: [Payer; 3] = [Payer::Both, Payer::Home, Payer::Away];

struct Case {
    fixtures: Vec<(usize, usize)>,
    graph: Graph,
    costs: Costs,
    budgets: Vec<Budget>,
    candidates: Candidates,
}

impl Case {
    /// Budgets are near half of what the matches cost, so that few teams are peeled. In one case
    /// of eight, the teams are spread over all four words of a set.
    fn new(seed: u64, teams: usize, matches: usize) -> Self {
        let mut random = Rng::with_seed(seed);
        let stride = if seed.is_multiple_of(8) {
            255 / (teams - 1)
        } else {
            1
        };
        let fixture = |_| {
            let home = random.usize(..teams);
            (
                stride * home,
                stride * ((home + random.usize(1..teams)) % teams),
            )
        };
        let fixtures = (0..matches).map(fixture).collect_vec();
        let graph = Graph::new(stride * (teams - 1) + 1, &fixtures);
        let (whole, draw) = COSTS[random.usize(..COSTS.len())];
        let (tenths, rarity) = (random.i32(5..=10), random.u8(3..=12));
        let mut budgets = vec![Budget::new(0, 0); graph.teams()];
        let mut candidates = Candidates::new(TeamSet::EMPTY, TeamSet::EMPTY);
        for team in (0..graph.teams()).step_by(stride) {
            let matches = graph.matches(team, TeamSet::ALL);
            let fair = matches * whole.min(2 * draw) * tenths / 20;
            budgets[team] = Budget::new((fair + random.i32(-1..=2)).max(0), matches);
            if random.u8(..rarity) == 0 {
                budgets[team].shares = random.i32(matches / 2..=matches);
                budgets[team].wholes = random.i32(0..=budgets[team].shares);
            }
            match random.u8(..2 * rarity) {
                0 => {}
                1..=3 => candidates.required.insert(team),
                _ => candidates.optional.insert(team),
            }
        }
        let costs = Costs { whole, draw };
        Self {
            fixtures,
            graph,
            costs,
            budgets,
            candidates,
        }
    }

    /// Cases small enough for brute force.
    fn small(count: u64) -> impl Iterator<Item = (u64, Self)> {
        let new = |seed| Self::new(seed, 3 + seed as usize % 5, 5 + seed as usize % 11);
        (0..count).map(move |seed| (seed, new(seed)))
    }

    fn problem(&self) -> Problem<'_> {
        Problem {
            graph: &self.graph,
            costs: self.costs,
            budgets: self.budgets.clone(),
        }
    }

    /// Whether `team` can afford this many wholes and draws.
    fn affords(&self, team: usize, [wholes, draws]: [i32; 2]) -> bool {
        let budget = self.budgets[team];
        wholes * self.costs.whole + draws * self.costs.draw <= budget.amount
            && wholes <= budget.wholes
            && wholes + draws <= budget.shares
    }

    /// Tries every result of every match within `group`.
    fn is_feasible(&self, group: TeamSet) -> bool {
        let within = |it: &(usize, usize)| group.contains(it.0) && group.contains(it.1);
        let pairs = self
            .fixtures
            .iter()
            .map(|&(home, away)| (home.min(away), home.max(away)));
        let pairs = pairs.filter(within).sorted().collect_vec();
        self.can_end(&pairs, &PAYERS, &mut vec![[0; 2]; self.budgets.len()])
    }

    /// The matches of one pair are interchangeable, so their payers are only tried in order.
    fn can_end(&self, pairs: &[(usize, usize)], payers: &[Payer], paid: &mut [[i32; 2]]) -> bool {
        let ([pair, rest @ ..], [payer, others @ ..]) = (pairs, payers) else {
            return pairs.is_empty();
        };
        charge(paid, *pair, *payer, 1);
        let next = if rest.first() == Some(pair) {
            payers
        } else {
            &PAYERS
        };
        let holds = self.affords(pair.0, paid[pair.0])
            && self.affords(pair.1, paid[pair.1])
            && self.can_end(rest, next, paid);
        charge(paid, *pair, *payer, -1);
        holds || self.can_end(pairs, others, paid)
    }

    /// Every feasible group of `candidates`, the largest first.
    fn feasible_groups(&self, candidates: Candidates) -> impl Iterator<Item = TeamSet> {
        let subsets = candidates
            .optional
            .iter()
            .powerset()
            .map(TeamSet::from_iter);
        let groups = subsets.map(move |dropped| candidates.all() - dropped);
        groups.filter(|&group| self.is_feasible(group))
    }

    /// The size of a largest feasible group, or zero if there is none.
    fn optimum(&self, candidates: Candidates) -> usize {
        self.feasible_groups(candidates)
            .next()
            .map_or(0, TeamSet::len)
    }

    /// Adds up the results of `solution`.
    fn accepts(&self, solution: &Solution) -> bool {
        let (group, mut paid) = (solution.group, vec![[0; 2]; self.budgets.len()]);
        let payers = solution.payers(&self.problem(), &self.fixtures);
        for (&fixture, payer) in self.fixtures.iter().zip_eq(payers) {
            charge(&mut paid, fixture, payer, 1);
        }
        group.is_within(self.candidates.all())
            && (group.is_empty() || self.candidates.required.is_within(group))
            && group.iter().all(|team| self.affords(team, paid[team]))
    }
}

fn charge(paid: &mut [[i32; 2]], (home, away): (usize, usize), payer: Payer, times: i32) {
    match payer {
        Payer::Home => paid[home][0] += times,
        Payer::Away => paid[away][0] += times,
        Payer::Both => [home, away].iter().for_each(|&team| paid[team][1] += times),
    }
}

#[test]
fn a_tally_dominates_those_that_paying_more_turns_into_it() {
    let tally = Payments::new(2, 1);
    assert!(
        [(2, 1), (1, 2), (0, 3), (1, 0)]
            .iter()
            .all(|&(wholes, draws)| tally.dominates(Payments::new(wholes, draws)))
    );
    assert!(!tally.dominates(Payments::new(3, 0)) && !tally.dominates(Payments::new(1, 3)));
}
