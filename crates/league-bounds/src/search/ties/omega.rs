//! Linear constraints on whole numbers from 0 up, solved by Pugh's Omega test.
//!
//! It is Fourier-Motzkin elimination made exact for integers, so it needs no upper limit on a
//! variable and no floating point. It can take exponential time, but here nearly every variable
//! either helps all its constraints or harms them all, and those go at no cost.

use itertools::Itertools;

use crate::engine::{Clock, Stopped, WorkLimit};

/// `constant + coefficients · variables`. Coefficients that are left off are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Linear {
    pub coefficients: Vec<i128>,
    pub constant: i128,
}

impl Linear {
    fn rate(&self, variable: usize) -> i128 {
        self.coefficients.get(variable).copied().unwrap_or(0)
    }

    pub fn value(&self, values: &[i128]) -> i128 {
        let terms = self.coefficients.iter().zip(values);
        self.constant + terms.map(|(a, x)| a * x).sum::<i128>()
    }

    /// `factor * self + addend`.
    pub fn affine(&self, factor: i128, addend: i128) -> Self {
        Self {
            coefficients: self.coefficients.iter().map(|rate| factor * rate).collect(),
            constant: factor * self.constant + addend,
        }
    }

    /// `self + factor * other`.
    pub fn plus(mut self, factor: i128, other: &Self) -> Self {
        let pairs = self.coefficients.iter_mut().zip(&other.coefficients);
        pairs.for_each(|(own, other)| *own += factor * other);
        self.constant += factor * other.constant;
        self
    }

    pub fn variable(index: usize, variables: usize) -> Self {
        let coefficients = (0..variables)
            .map(|other| (other == index).into())
            .collect();
        Self {
            coefficients,
            constant: 0,
        }
    }

    /// Divides by the coefficients' common factor, rounding the constant down. False if it had to
    /// be rounded, or is other than zero with no coefficient beside it.
    fn normalize(&mut self) -> bool {
        let factor = self.coefficients.iter().fold(0, |a, &b| gcd(a, b));
        if factor < 2 {
            return factor == 1 || self.constant == 0;
        }
        self.coefficients
            .iter_mut()
            .for_each(|rate| *rate /= factor);
        let is_exact = self.constant % factor == 0;
        self.constant = self.constant.div_euclid(factor);
        is_exact
    }

    fn is_constant(&self) -> bool {
        self.coefficients.iter().all(|&rate| rate == 0)
    }
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 || a == 1 {
        a.abs()
    } else {
        gcd(b, a % b)
    }
}

#[derive(Clone, Debug)]
pub enum Constraint {
    Zero(Linear),
    AtLeastZero(Linear),
}

impl Constraint {
    fn linear(&self) -> &Linear {
        let (Self::Zero(linear) | Self::AtLeastZero(linear)) = self;
        linear
    }

    pub fn holds(&self, values: &[i128]) -> bool {
        match self {
            Self::Zero(linear) => linear.value(values) == 0,
            Self::AtLeastZero(linear) => linear.value(values) >= 0,
        }
    }

    /// The sums, in lowest terms, that it holds at zero or more. Those with no variable are left out.
    pub fn inequalities(&self) -> Vec<Linear> {
        let mut sums = match self {
            Self::Zero(linear) => vec![linear.clone(), linear.affine(-1, 0)],
            Self::AtLeastZero(linear) => vec![linear.clone()],
        };
        sums.retain(|sum| !sum.is_constant());
        sums.iter_mut().for_each(|sum| _ = sum.normalize());
        sums
    }
}

/// Whether all of `sums` can be zero or more. It is for small systems, and is never stopped.
pub fn is_feasible<'a>(sums: impl Iterator<Item = &'a Linear> + Clone) -> bool {
    let variables = sums.clone().map(|sum| sum.coefficients.len()).max();
    let constraints = sums.cloned().map(Constraint::AtLeastZero).collect_vec();
    let clock = Clock::default();
    let mut limit = WorkLimit::new(&clock, u64::MAX);
    !matches!(
        solve(&constraints, variables.unwrap_or(0), &mut limit),
        Ok(None)
    )
}

type Solved = Result<Option<Vec<i128>>, Stopped>;

/// Small values for so many variables that meet every constraint, if there are any.
pub fn solve(constraints: &[Constraint], variables: usize, work: &mut WorkLimit) -> Solved {
    // Most variables help no constraint, or are just like another, and so can stay at zero.
    let column = |variable| (constraints.iter()).map(move |row| row.linear().rate(variable));
    let helps = |(constraint, rate): (&Constraint, i128)| {
        rate > 0 || rate < 0 && matches!(constraint, Constraint::Zero(_))
    };
    let kept = (0..variables)
        .filter(|&variable| constraints.iter().zip(column(variable)).any(helps))
        .unique_by(|&variable| column(variable).collect_vec())
        .collect_vec();
    work.spend(variables * constraints.len())?;
    let mut system = System {
        equalities: Vec::new(),
        inequalities: Vec::new(),
        is_natural: vec![true; kept.len()],
    };
    for constraint in constraints {
        let linear = constraint.linear();
        let row = Linear {
            coefficients: kept.iter().map(|&variable| linear.rate(variable)).collect(),
            constant: linear.constant,
        };
        match constraint {
            Constraint::Zero(_) => system.equalities.push(row),
            Constraint::AtLeastZero(_) => system.inequalities.push(row),
        }
    }
    Ok(system.solve(work)?.map(|found| {
        let mut values = vec![0; variables];
        (kept.iter().zip(found)).for_each(|(&variable, value)| values[variable] = value);
        values
    }))
}

#[derive(Clone)]
struct System {
    equalities: Vec<Linear>,
    inequalities: Vec<Linear>,
    /// Whether each variable is at least zero without a row that says so.
    is_natural: Vec<bool>,
}

impl System {
    fn solve(mut self, work: &mut WorkLimit) -> Solved {
        let variables = self.is_natural.len();
        work.spend(20 + 4 * variables * (self.equalities.len() + self.inequalities.len()))?;
        if !self.equalities.iter_mut().all(Linear::normalize) {
            return Ok(None);
        }
        self.equalities.retain(|row| !row.is_constant());
        if let Some(equality) = self.equalities.last() {
            let (variable, expression) = reduction(equality);
            return self.substitute(variable, &expression, work);
        }
        self.simplify();
        if self.inequalities.iter().all(|row| row.constant >= 0) {
            return Ok(Some(vec![0; variables]));
        }
        if self.inequalities.iter().any(Linear::is_constant) {
            return Ok(None);
        }
        let costs = (0..variables)
            .filter_map(|variable| Some((self.elimination_cost(variable)?, variable)));
        match costs.min() {
            Some(((is_inexact, _), variable)) => self.eliminate(variable, is_inexact, work),
            None => Ok(None),
        }
    }

    fn state_bound(&mut self, variable: usize) {
        if std::mem::take(&mut self.is_natural[variable]) {
            let bound = Linear::variable(variable, self.is_natural.len());
            self.inequalities.push(bound);
        }
    }

    /// Solves with `expression` in place of `variable`, whose own slot it may use for a new one.
    fn substitute(mut self, variable: usize, expression: &Linear, work: &mut WorkLimit) -> Solved {
        self.state_bound(variable);
        for row in self.equalities.iter_mut().chain(&mut self.inequalities) {
            let factor = std::mem::take(&mut row.coefficients[variable]);
            *row = std::mem::take(row).plus(factor, expression);
        }
        Ok(self.solve(work)?.map(|mut values| {
            values[variable] = expression.value(&values);
            values
        }))
    }

    /// Sets to zero the variables that help no row, and drops the rows that say nothing new.
    fn simplify(&mut self) {
        let (rows, is_natural) = (&mut self.inequalities, &self.is_natural);
        for variable in is_natural.iter().positions(|&is_natural| is_natural) {
            if rows.iter().all(|row| row.coefficients[variable] <= 0) {
                rows.iter_mut()
                    .for_each(|row| row.coefficients[variable] = 0);
            }
        }
        rows.retain_mut(|row| {
            row.normalize();
            let mut terms = row.coefficients.iter().zip(is_natural);
            row.constant < 0
                || terms.any(|(&rate, &is_natural)| rate < 0 || rate > 0 && !is_natural)
        });
        rows.sort_unstable();
        rows.dedup_by(|looser, tighter| looser.coefficients == tighter.coefficients);
    }

    /// Whether eliminating `variable` may lose solutions, and how many rows it adds. `None` if no
    /// row has it.
    fn elimination_cost(&self, variable: usize) -> Option<(bool, i64)> {
        let column = || self.inequalities.iter().map(|row| row.rate(variable));
        let count = |sign| column().filter(|rate| rate.signum() == sign).count() as i64;
        let (lower, upper) = (count(1), count(-1));
        let is_inexact = column().any(|rate| rate > 1) && column().any(|rate| rate < -1);
        let added = (lower + i64::from(self.is_natural[variable])) * upper;
        (lower + upper > 0).then_some((is_inexact, added - lower - upper))
    }

    fn eliminate(mut self, variable: usize, is_inexact: bool, work: &mut WorkLimit) -> Solved {
        self.state_bound(variable);
        let factor = |row: &Linear| row.coefficients[variable];
        let with_sign = |sign| {
            self.inequalities
                .iter()
                .filter(move |row| factor(row).signum() == sign)
        };
        work.spend(with_sign(1).count() * with_sign(-1).count() * self.is_natural.len() * 16)?;
        // In the real shadow each lower bound is below each upper one. In the dark shadow they are
        // far enough apart to be sure of a whole number between them.
        let shadow = |is_dark: bool| {
            let pairs = with_sign(1).cartesian_product(with_sign(-1));
            let rows = pairs.map(|(lower, upper)| {
                let (a, b) = (factor(lower), -factor(upper));
                let room = if is_dark { (a - 1) * (b - 1) } else { 0 };
                lower.affine(b, -room).plus(a, upper)
            });
            Self {
                equalities: Vec::new(),
                inequalities: rows.chain(with_sign(0).cloned()).collect(),
                is_natural: self.is_natural.clone(),
            }
        };
        if let Some(mut values) = shadow(true).solve(work)? {
            let limit = |row: &Linear| row.value(&values).div_euclid(factor(row).abs());
            let least = with_sign(1).map(|row| -limit(row)).max();
            values[variable] = least.or(with_sign(-1).map(limit).min()).unwrap_or(0);
            return Ok(Some(values));
        }
        if !is_inexact || shadow(false).solve(work)?.is_none() {
            return Ok(None);
        }
        // Any solution outside the dark shadow lies close above a lower bound.
        let widest = with_sign(-1).map(|row| -factor(row)).max().unwrap_or(1);
        for lower in with_sign(1) {
            for distance in 0..=(widest * factor(lower) - widest - factor(lower)).div_euclid(widest)
            {
                let mut splinter = self.clone();
                splinter.equalities.push(lower.affine(1, -distance));
                if let Some(values) = splinter.solve(work)? {
                    return Ok(Some(values));
                }
            }
        }
        Ok(None)
    }
}

/// A substitution that solves `equality` for a variable, or else is a step of Euclid's algorithm
/// on its coefficients.
fn reduction(equality: &Linear) -> (usize, Linear) {
    let terms = equality.coefficients.iter().copied().enumerate();
    let smallest = terms
        .filter(|&(_, rate)| rate != 0)
        .min_by_key(|(_, rate)| rate.abs());
    let (variable, factor) = smallest.unwrap_or((0, 1));
    let quotients = equality.coefficients.iter().map(|rate| -(rate / factor));
    let mut expression = Linear {
        coefficients: quotients.collect(),
        constant: -(equality.constant / factor),
    };
    expression.coefficients[variable] = (factor.abs() > 1).into();
    (variable, expression)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn agrees_with_trying_every_point_of_a_box() {
        let (mut random, clock, mut solvable) = (Rng::with_seed(1), Clock::default(), 0);
        for _ in 0..3000 {
            let mut constraints = Vec::new();
            for _ in 0..random.usize(1..5) {
                let coefficients = (0..3).map(|_| random.i128(-5..=5)).collect();
                let row = Linear {
                    coefficients,
                    constant: random.i128(-12..=12),
                };
                constraints.push(match random.u8(..5) {
                    0 => Constraint::Zero(row),
                    _ => Constraint::AtLeastZero(row),
                });
            }
            let holds = |values: &[i128]| constraints.iter().all(|row| row.holds(values));
            match solve(&constraints, 3, &mut WorkLimit::new(&clock, u64::MAX)).unwrap() {
                Some(values) => {
                    assert!(
                        holds(&values) && values.iter().all(|&value| value >= 0),
                        "{constraints:?}"
                    );
                    solvable += 1;
                }
                None => {
                    let mut points = itertools::iproduct!(0..9, 0..9, 0..9);
                    assert!(
                        !points.any(|(x, y, z)| holds(&[x, y, z])),
                        "{constraints:?}"
                    );
                }
            }
        }
        assert!((1000..2500).contains(&solvable));
    }
}
