//! Depth-first branch and bound over an integer program.
//!
//! A node is closed only by a certificate, or by having one point left, so the search is complete
//! even where the relaxation is of no help.

use super::certificate::narrow;
use super::program::{Program, Span};
use super::simplex::{Relaxation, Simplex};
use crate::search::{Effort, Stopped};

const WHOLE: f64 = 1e-5;

/// Values of the columns that the program accepts, or `None` if there are none.
pub fn solve(program: &Program, effort: &mut Effort) -> Result<Option<Vec<i64>>, Stopped> {
    let mut tree = Tree {
        program,
        simplex: Simplex::new(program),
        spans: program.spans.clone(),
        trail: Vec::new(),
    };
    let mut pending = Vec::new();
    loop {
        effort.spend(4 * program.spans.len())?;
        match tree.visit(effort)? {
            Visit::Solution(values) => return Ok(Some(values)),
            Visit::Split {
                variable,
                halves: [first, second],
            } => {
                pending.push((tree.trail.len(), variable, second));
                tree.set(variable, first);
            }
            Visit::Closed => {
                let Some((depth, variable, span)) = pending.pop() else {
                    return Ok(None);
                };
                for (variable, span) in tree.trail.drain(depth..).rev() {
                    tree.spans[variable] = span;
                }
                tree.set(variable, span);
            }
        }
    }
}

enum Visit {
    Solution(Vec<i64>),
    Split { variable: usize, halves: [Span; 2] },
    Closed,
}

struct Tree<'a> {
    program: &'a Program,
    simplex: Simplex<'a>,
    spans: Vec<Span>,
    /// The spans to restore on the way back up.
    trail: Vec<(usize, Span)>,
}

impl Tree<'_> {
    fn set(&mut self, variable: usize, span: Span) {
        self.trail
            .push((variable, std::mem::replace(&mut self.spans[variable], span)));
    }

    fn visit(&mut self, effort: &mut Effort) -> Result<Visit, Stopped> {
        let multipliers = match self.simplex.solve(&self.spans, effort)? {
            Relaxation::Refuted(multipliers) => multipliers,
            Relaxation::Solved if self.program.objective.is_some() => self.simplex.duals(),
            Relaxation::Solved | Relaxation::Failed => Vec::new(),
        };
        let Some(narrower) = narrow(self.program, &self.spans, &multipliers) else {
            return Ok(Visit::Closed);
        };
        for (variable, span) in narrower {
            self.set(variable, span);
        }
        let value = |variable: usize| {
            let Span { low, high } = self.spans[variable];
            self.simplex.values()[variable]
                .max(low as f64)
                .min(high as f64)
        };
        let rounded: Vec<i64> = (0..self.program.columns.len())
            .map(|column| value(column).round() as i64)
            .collect();
        if self.program.accepts(&rounded) {
            return Ok(Visit::Solution(rounded));
        }

        let fraction = |variable: usize| (value(variable) - value(variable).round()).abs();
        let fractional = self.program.tiers.iter().find_map(|tier| {
            let candidates = tier
                .iter()
                .copied()
                .filter(|&variable| fraction(variable) > WHOLE);
            candidates.max_by(|&left, &right| fraction(left).total_cmp(&fraction(right)))
        });
        let unfixed =
            || (0..rounded.len()).find(|&column| self.spans[column].low < self.spans[column].high);
        let Some(variable) = fractional.or_else(unfixed) else {
            return Ok(Visit::Closed);
        };
        let Span { low, high } = self.spans[variable];
        let divide = (value(variable).floor() as i64).min(high - 1);
        let mut halves = [
            Span { low, high: divide },
            Span {
                low: divide + 1,
                high,
            },
        ];
        if value(variable) - divide as f64 >= 0.5 {
            halves.reverse();
        }
        Ok(Visit::Split { variable, halves })
    }
}
