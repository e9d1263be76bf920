//! Exact conclusions from inexact multipliers.
//!
//! For any multipliers at all, the rows' sums times the multipliers equal the columns times the
//! combined coefficients. So the difference is zero at every solution. If the spans keep it above
//! zero there is no solution, and if they nearly do, variables can't stray far from their ends.
//! The multipliers are rounded to integers first, so poor ones can only make the conclusion weak.

use super::program::{Program, Span};

/// The largest multiplier is scaled to this.
const PRECISION: f64 = (1u64 << 32) as f64;

/// The narrower spans that `multipliers` (pairs of a row and a factor) prove, or `None` if they
/// prove that `spans` hold no solution.
pub fn narrow(
    program: &Program,
    spans: &[Span],
    multipliers: &[(usize, f64)],
) -> Option<Vec<(usize, Span)>> {
    let mut factors = vec![0i128; spans.len()];
    for (row, factor) in rounded(multipliers, PRECISION) {
        let factor = i128::from(factor);
        factors[program.columns.len() + row] += factor;
        for &(column, coefficient) in &program.rows[row] {
            factors[column] -= factor * i128::from(coefficient);
        }
    }
    let terms = || {
        factors
            .iter()
            .zip(spans)
            .enumerate()
            .filter(|(_, (factor, _))| **factor != 0)
    };
    let least: i128 = terms()
        .map(|(_, (&factor, span))| {
            factor * i128::from(if factor > 0 { span.low } else { span.high })
        })
        .sum();
    if least > 0 {
        return None;
    }
    let narrowed = terms()
        .filter(|(_, (factor, span))| factor.abs() * i128::from(span.high - span.low) > -least);
    let narrowed = narrowed.map(|(variable, (&factor, &span))| {
        let reach = (-least / factor.abs()) as i64;
        match factor > 0 {
            true => (
                variable,
                Span {
                    high: span.low + reach,
                    ..span
                },
            ),
            false => (
                variable,
                Span {
                    low: span.high - reach,
                    ..span
                },
            ),
        }
    });
    Some(narrowed.collect())
}

/// The multipliers as integers, of which the largest is about `precision`.
pub fn rounded(multipliers: &[(usize, f64)], precision: f64) -> impl Iterator<Item = (usize, i64)> {
    let largest = multipliers
        .iter()
        .map(|(_, factor)| factor.abs())
        .fold(f64::MIN_POSITIVE, f64::max);
    multipliers
        .iter()
        .map(move |&(row, factor)| (row, (factor / largest * precision).round() as i64))
}
