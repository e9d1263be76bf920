//! Depth-first branch and bound over an integer program.
//!
//! A node is closed only by a certificate, or by having one point left, so the search is complete
//! even where the relaxation is of no help.

use super::farkas::{factors, narrow};
use super::program::{Domain, Program};
use super::simplex::Simplex;
use crate::engine::{Stopped, WorkLimit};

/// A value this near to an integer is not worth branching on.
const INTEGRAL: f64 = 1e-5;
/// The blame for the first refutation, where every variable starts with 1, and its growth.
const FIRST_BLAME: f64 = 3.0;
const BLAME_GROWTH: f64 = 1.05;
/// In the last class, the branch up comes first from this far above a whole number.
const DIVE_FROM: f64 = 0.05;
/// The refutations within the last class after which the search first starts again. It grows, so the
/// search stays complete.
const PATIENCE: u64 = 8;
/// The most times that a node is solved again with more cuts.
const MOST_CUT_ROUNDS: usize = 20;

#[derive(Clone, Copy)]
struct Branch {
    variable: usize,
    domain: Domain,
    /// The length of the trail at the parent.
    trail: usize,
}

pub struct Brancher {
    simplex: Simplex,
    domains: Vec<Domain>,
    /// The domains to restore on the way back up.
    trail: Vec<(usize, Domain)>,
    /// For each variable, its share in the refutations so far, the latest counting most.
    blame: Vec<f64>,
    /// The blame for the next refutation.
    unit: f64,
}

impl Brancher {
    pub fn new(program: Program) -> Self {
        Self {
            blame: vec![1.0; program.domains.len()],
            unit: FIRST_BLAME,
            simplex: Simplex::new(program),
            domains: Vec::new(),
            trail: Vec::new(),
        }
    }

    /// Values of the columns that the program accepts with its objective at most `most`, or `None`
    /// if there are none. The basis carries over from call to call.
    pub fn solve(&mut self, most: i64, limit: &mut WorkLimit) -> Result<Option<Vec<i64>>, Stopped> {
        let mut root = self.simplex.program.domains.clone();
        if let Some(objective) = self.simplex.program.objective {
            root[objective].high = most;
        }
        (self.domains, self.trail) = (root.clone(), Vec::new());
        let (mut pending, mut failures, mut patience) = (Vec::<Branch>::new(), 0, PATIENCE);
        loop {
            limit.spend(4 * root.len())?;
            let multipliers = self.relax(limit)?;
            if let Some(narrower) = narrow(&self.simplex.program, &self.domains, &multipliers) {
                // A cut may be overwritten, so its domain must not be on the trail.
                (narrower.into_iter())
                    .filter(|&(variable, _)| variable < root.len())
                    .for_each(|(variable, domain)| self.set(variable, domain));
                let columns = 0..self.simplex.program.columns.len();
                let rounded =
                    Vec::from_iter(columns.map(|column| (self.value(column) + 0.5) as i64));
                if self.simplex.program.accepts(&rounded, &root) {
                    return Ok(Some(rounded));
                }
                if let Some(variable) = self.branching_variable() {
                    pending.extend(self.branches(variable));
                }
            } else {
                self.share_blame(&multipliers, &root);
                if let Some(next) = pending.last() {
                    failures += u64::from(self.is_last(next.variable));
                }
            }
            // The last class is not worth a long search, as other early choices may do at once.
            if failures > patience && self.simplex.program.objective.is_none() {
                (failures, patience) = (0, patience + patience / 3);
                pending.clear();
                self.undo(0);
                self.simplex.shuffle(patience);
                continue;
            }
            let Some(branch) = pending.pop() else {
                return Ok(None);
            };
            self.undo(branch.trail);
            self.set(branch.variable, branch.domain);
        }
    }

    /// Solves the node's relaxation, with the cuts that it needs. Returns the multipliers.
    fn relax(&mut self, limit: &mut WorkLimit) -> Result<Vec<(usize, f64)>, Stopped> {
        for _ in 0..MOST_CUT_ROUNDS {
            let multipliers = self.simplex.solve(&self.domains, limit)?;
            if !multipliers.is_empty() {
                return Ok(multipliers);
            }
            let cuts = self.simplex.add_cuts();
            if cuts.is_empty() {
                break;
            }
            let domains = &self.simplex.program.domains;
            self.domains
                .extend_from_slice(&domains[self.domains.len()..]);
            cuts.iter()
                .for_each(|&cut| self.domains[cut] = domains[cut]);
        }
        Ok(Vec::new())
    }

    /// Blames each branch above a refuted node by how much its certificate rests on it.
    fn share_blame(&mut self, multipliers: &[(usize, f64)], root: &[Domain]) {
        let factors = factors(&self.simplex.program, multipliers);
        let part = |variable: usize| {
            let (now, before, factor) = (self.domains[variable], root[variable], factors[variable]);
            let moved = if factor > 0 {
                now.low - before.low
            } else {
                now.high - before.high
            };
            factor as f64 * moved as f64
        };
        let total: f64 = self.trail.iter().map(|&(variable, _)| part(variable)).sum();
        for &(variable, _) in &self.trail {
            self.blame[variable] += self.unit * part(variable) / total.max(1.0);
        }
        self.unit *= BLAME_GROWTH;
        if self.unit > f64::MAX.sqrt() {
            self.blame.iter_mut().for_each(|blame| *blame /= self.unit);
            self.unit = 1.0;
        }
    }

    fn is_last(&self, variable: usize) -> bool {
        let last = self.simplex.program.priorities.last();
        last.is_some_and(|class| class.contains(&variable))
    }

    /// Goes back to where the trail had this length.
    fn undo(&mut self, length: usize) {
        for (variable, domain) in self.trail.drain(length..).rev() {
            self.domains[variable] = domain;
        }
    }

    fn set(&mut self, variable: usize, domain: Domain) {
        self.trail.push((variable, self.domains[variable]));
        self.domains[variable] = domain;
    }

    fn value(&self, variable: usize) -> f64 {
        self.domains[variable].nearest(self.simplex.value(variable))
    }

    /// The fractional variable that is most to blame, and far from a whole number. Failing that,
    /// any column that is not yet fixed.
    fn branching_variable(&self) -> Option<usize> {
        let score = |&variable: &usize| {
            let down = self.value(variable) - self.value(variable).floor();
            let distance = down.min(1.0 - down);
            (distance > INTEGRAL).then_some((distance * self.blame[variable], variable))
        };
        let best_of = |variables: &Vec<usize>| {
            let scores = variables.iter().filter_map(score);
            Some(scores.max_by(|one, other| one.0.total_cmp(&other.0))?.1)
        };
        let mut columns = self.domains[..self.simplex.program.columns.len()].iter();
        let fractional = self.simplex.program.priorities.iter().find_map(best_of);
        fractional.or_else(|| columns.position(|domain| domain.low < domain.high))
    }

    /// The two branches on `variable`, the one to try first last.
    fn branches(&self, variable: usize) -> [Branch; 2] {
        let Domain { low, high } = self.domains[variable];
        let divide = (self.value(variable).floor() as i64).min(high - 1);
        let down = self.value(variable) - divide as f64;
        // In the last class any choice is about as good, and going up settles more at once.
        let up_from = if self.is_last(variable) {
            DIVE_FROM
        } else {
            0.5
        };
        (if down < up_from { [1, 0] } else { [0, 1] }).map(|direction| Branch {
            variable,
            domain: [Domain::new(low, divide), Domain::new(divide + 1, high)][direction],
            trail: self.trail.len(),
        })
    }
}
