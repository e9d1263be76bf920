//! Depth-first branch and bound over an integer program, with pseudocost branching.
//!
//! A node is closed only by a certificate, or by having one point left, so the search is complete
//! even where the relaxation is of no help.

use super::farkas::narrow;
use super::program::{Domain, Program};
use super::simplex::Simplex;
use crate::engine::{Stopped, WorkLimit};

/// A value this near to an integer is not worth branching on.
const INTEGRAL: f64 = 1e-5;
/// An untried branch counts as having raised the objective this much, over this distance.
const PRIOR: f64 = 0.25;

#[derive(Clone, Copy)]
struct Branch {
    variable: usize,
    domain: Domain,
    /// 0 for down, 1 for up.
    direction: usize,
    /// How far the branch moves the variable from its value at the parent.
    distance: f64,
    /// The objective and the length of the trail at the parent.
    parent: (f64, usize),
}

pub struct Brancher<'a> {
    program: &'a Program,
    simplex: Simplex<'a>,
    domains: Vec<Domain>,
    /// The domains to restore on the way back up.
    trail: Vec<(usize, Domain)>,
    /// For each variable and direction, how much the objective has risen, and over what distance.
    pseudocosts: Vec<[(f64, f64); 2]>,
}

impl<'a> Brancher<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self {
            program,
            simplex: Simplex::new(program),
            domains: Vec::new(),
            trail: Vec::new(),
            pseudocosts: vec![[(PRIOR, PRIOR); 2]; program.domains.len()],
        }
    }

    /// Values of the columns that the program accepts with its objective at most `most`, or `None`
    /// if there are none. The basis and the pseudocosts carry over from call to call.
    pub fn solve(&mut self, most: i64, limit: &mut WorkLimit) -> Result<Option<Vec<i64>>, Stopped> {
        let mut root = self.program.domains.clone();
        if let Some(objective) = self.program.objective {
            root[objective].high = most;
        }
        (self.domains, self.trail) = (root.clone(), Vec::new());
        let (mut pending, mut taken) = (Vec::new(), None::<Branch>);
        loop {
            limit.spend(4 * root.len())?;
            let multipliers = self.simplex.solve(&self.domains, limit)?;
            if let Some(branch) = taken {
                let rise = (self.simplex.objective() - branch.parent.0).max(0.0);
                let total = &mut self.pseudocosts[branch.variable][branch.direction];
                *total = (total.0 + rise, total.1 + branch.distance);
            }
            if let Some(narrower) = narrow(self.program, &self.domains, &multipliers) {
                narrower
                    .into_iter()
                    .for_each(|(variable, domain)| self.set(variable, domain));
                let columns = 0..self.program.columns.len();
                let rounded = Vec::from_iter(columns.map(|it| (self.value(it) + 0.5) as i64));
                if self.program.accepts(&rounded, &root) {
                    return Ok(Some(rounded));
                }
                pending.extend(
                    self.branching_variable()
                        .iter()
                        .flat_map(|&it| self.branches(it)),
                );
            }
            taken = pending.pop();
            let Some(branch) = taken else { return Ok(None) };
            for (variable, domain) in self.trail.drain(branch.parent.1..).rev() {
                self.domains[variable] = domain;
            }
            self.set(branch.variable, branch.domain);
        }
    }

    fn set(&mut self, variable: usize, domain: Domain) {
        self.trail.push((variable, self.domains[variable]));
        self.domains[variable] = domain;
    }

    fn value(&self, variable: usize) -> f64 {
        self.domains[variable].nearest(self.simplex.value(variable))
    }

    /// The fractional variable whose branches should both raise the objective most. Failing that,
    /// any column that is not yet fixed.
    fn branching_variable(&self) -> Option<usize> {
        let score = |&variable: &usize| {
            let down = self.value(variable) - self.value(variable).floor();
            let [down_rate, up_rate] = self.pseudocosts[variable].map(|(rise, over)| rise / over);
            let score = down * down_rate * (1.0 - down) * up_rate;
            (down.min(1.0 - down) > INTEGRAL).then_some((score, variable))
        };
        let best_of = |variables: &Vec<usize>| {
            let scores = variables.iter().filter_map(score);
            Some(scores.max_by(|one, other| one.0.total_cmp(&other.0))?.1)
        };
        let mut columns = self.domains[..self.program.columns.len()].iter();
        let fractional = self.program.priorities.iter().find_map(best_of);
        fractional.or_else(|| columns.position(|domain| domain.low < domain.high))
    }

    /// The two branches on `variable`, the nearer last.
    fn branches(&self, variable: usize) -> [Branch; 2] {
        let Domain { low, high } = self.domains[variable];
        let divide = (self.value(variable).floor() as i64).min(high - 1);
        let down = self.value(variable) - divide as f64;
        (if down < 0.5 { [1, 0] } else { [0, 1] }).map(|direction| Branch {
            variable,
            domain: [Domain::new(low, divide), Domain::new(divide + 1, high)][direction],
            direction,
            distance: [down, 1.0 - down][direction],
            parent: (self.simplex.objective(), self.trail.len()),
        })
    }
}
