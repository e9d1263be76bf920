//! Depth-first branch and bound over an integer program.
//!
//! A node is closed only by a certificate, or by having one point left, so the search is complete
//! even where the relaxation is of no help.

use super::certificate::narrow;
use super::program::{Program, Span};
use super::simplex::{Relaxation, Simplex};
use crate::engine::{Stopped, WorkLimit};

const WHOLE: f64 = 1e-5;

enum Visit {
    Solution(Vec<i64>),
    Fork([Branch; 2]),
    Closed,
}

#[derive(Clone, Copy)]
struct Branch {
    variable: usize,
    span: Span,
    is_up: bool,
    /// How far the branch moves the variable from its value at the parent.
    distance: f64,
    /// The objective at the parent.
    bound: f64,
}

/// How much the objective has risen in branches of one kind, and over what distance in all.
#[derive(Clone, Copy)]
struct History {
    rise: f64,
    distance: f64,
}

pub struct Brancher<'a> {
    program: &'a Program,
    simplex: Simplex<'a>,
    root: Vec<Span>,
    spans: Vec<Span>,
    /// The spans to restore on the way back up.
    trail: Vec<(usize, Span)>,
    /// For each variable, down and up.
    histories: Vec<[History; 2]>,
    /// The multipliers that closed the root, if the last search ended there.
    refutation: Option<Vec<(usize, f64)>>,
}

impl<'a> Brancher<'a> {
    pub fn new(program: &'a Program) -> Self {
        let histories = vec![
            [History {
                rise: 0.25,
                distance: 0.25
            }; 2];
            program.spans.len()
        ];
        let root = program.spans.clone();
        Self {
            program,
            simplex: Simplex::new(program),
            root,
            spans: Vec::new(),
            trail: Vec::new(),
            histories,
            refutation: None,
        }
    }

    /// Values of the columns that the program accepts with its objective at most `limit`, or `None`
    /// if there are none. The basis and the histories carry over from call to call.
    pub fn solve(
        &mut self,
        limit: i64,
        work_limit: &mut WorkLimit,
    ) -> Result<Option<Vec<i64>>, Stopped> {
        if let Some(objective) = self.program.objective {
            self.root[objective].high = limit;
        }
        self.spans.clone_from(&self.root);
        self.trail.clear();
        let (mut pending, mut taken) = (Vec::new(), None);
        loop {
            work_limit.spend(4 * self.spans.len())?;
            let branch = match self.visit(taken, work_limit)? {
                Visit::Solution(values) => return Ok(Some(values)),
                Visit::Fork([first, second]) => {
                    pending.push((self.trail.len(), second));
                    first
                }
                Visit::Closed => {
                    let Some((depth, branch)) = pending.pop() else {
                        return Ok(None);
                    };
                    for (variable, span) in self.trail.drain(depth..).rev() {
                        self.spans[variable] = span;
                    }
                    branch
                }
            };
            self.set(branch.variable, branch.span);
            taken = Some(branch);
        }
    }

    pub fn refutation(&self) -> Option<&[(usize, f64)]> {
        self.refutation.as_deref()
    }

    fn set(&mut self, variable: usize, span: Span) {
        self.trail
            .push((variable, std::mem::replace(&mut self.spans[variable], span)));
    }

    fn visit(
        &mut self,
        taken: Option<Branch>,
        work_limit: &mut WorkLimit,
    ) -> Result<Visit, Stopped> {
        let multipliers = match self.simplex.solve(&self.spans, work_limit)? {
            Relaxation::Refuted(multipliers) => multipliers,
            Relaxation::Solved if self.program.objective.is_some() => self.simplex.duals(),
            Relaxation::Solved | Relaxation::Failed => Vec::new(),
        };
        if let Some(branch) = taken {
            let rise = (self.bound() - branch.bound).max(0.0);
            let history = &mut self.histories[branch.variable][usize::from(branch.is_up)];
            *history = History {
                rise: history.rise + rise,
                distance: history.distance + branch.distance,
            };
        }
        let Some(narrower) = narrow(self.program, &self.spans, &multipliers) else {
            self.refutation = taken.is_none().then_some(multipliers);
            return Ok(Visit::Closed);
        };
        for (variable, span) in narrower {
            self.set(variable, span);
        }
        let rounded: Vec<i64> = (0..self.program.columns.len())
            .map(|column| (self.value(column) + 0.5) as i64)
            .collect();
        if self.program.accepts(&rounded, &self.root) {
            return Ok(Visit::Solution(rounded));
        }
        Ok(self
            .fork_variable()
            .map_or(Visit::Closed, |variable| Visit::Fork(self.fork(variable))))
    }

    fn bound(&self) -> f64 {
        self.program
            .objective
            .map_or(0.0, |total| self.simplex.values()[total])
    }

    fn value(&self, variable: usize) -> f64 {
        let Span { low, high } = self.spans[variable];
        self.simplex.values()[variable]
            .max(low as f64)
            .min(high as f64)
    }

    /// The fractional variable whose branches should both raise the bound most. Failing that, any
    /// column that is not yet fixed.
    fn fork_variable(&self) -> Option<usize> {
        let score = |&variable: &usize| {
            let down = self.value(variable) - self.value(variable).floor();
            let [down_rate, up_rate] =
                self.histories[variable].map(|history| history.rise / history.distance);
            (down.min(1.0 - down) > WHOLE)
                .then_some((down * down_rate * (1.0 - down) * up_rate, variable))
        };
        let best_of = |tier: &Vec<usize>| {
            tier.iter()
                .filter_map(score)
                .max_by(|one, other| one.0.total_cmp(&other.0))
        };
        let unfixed = || {
            (0..self.program.columns.len())
                .find(|&column| self.spans[column].low < self.spans[column].high)
        };
        self.program
            .tiers
            .iter()
            .find_map(best_of)
            .map(|(_, variable)| variable)
            .or_else(unfixed)
    }

    /// The two branches on `variable`, the nearer first.
    fn fork(&self, variable: usize) -> [Branch; 2] {
        let Span { low, high } = self.spans[variable];
        let divide = (self.value(variable).floor() as i64).min(high - 1);
        let (distance, bound) = (self.value(variable) - divide as f64, self.bound());
        let down = Branch {
            variable,
            span: Span { low, high: divide },
            is_up: false,
            distance,
            bound,
        };
        let up = Branch {
            span: Span {
                low: divide + 1,
                high,
            },
            is_up: true,
            distance: 1.0 - distance,
            ..down
        };
        if distance < 0.5 {
            [down, up]
        } else {
            [up, down]
        }
    }
}
