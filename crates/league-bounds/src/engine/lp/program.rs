//! An integer program in which everything is bounded.
//!
//! Each column is a variable, and so is each row's sum. Variables are numbered columns first.

use fastrand::Rng;

/// The scale of a [`perturbation`]. All together must stay well below a real cost, which is 1.
const PERTURBATION: f64 = 1e-5;

/// A [`Convex`] sum that is less than this above zero is not worth a row.
const SLIGHT_EXCESS: f64 = 0.01;

/// Turns sizes into tiny costs, each a little different, which keep the simplex method from stalling
/// on ties and steer it to the smaller sizes.
pub fn perturbation() -> impl FnMut(f64) -> f64 {
    let mut random = Rng::with_seed(0);
    move |size| PERTURBATION * (size + f64::from(random.u16(..)) / 65536.0)
}

/// The values that a variable may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Domain {
    pub low: i64,
    pub high: i64,
}

impl Domain {
    pub fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub fn nearest(self, value: f64) -> f64 {
        value.max(self.low as f64).min(self.high as f64)
    }
}

/// A coefficient, with the index of its column or row.
pub type Entry = (usize, i64);

/// What `entries` add up to, with these values of the columns.
pub fn total(entries: &[Entry], values: &[i64]) -> i64 {
    entries.iter().map(|&(at, rate)| rate * values[at]).sum()
}

/// A constant, and so much for each of some columns.
#[derive(Clone, Default)]
pub struct Sum {
    pub entries: Vec<Entry>,
    pub constant: i64,
}

impl Sum {
    pub fn constant(constant: i64) -> Self {
        let entries = Vec::new();
        Self { entries, constant }
    }

    pub fn add_times(&mut self, factor: i64, other: &Self) {
        self.constant += factor * other.constant;
        let scaled = |&(column, rate): &Entry| (column, factor * rate);
        self.entries.extend(other.entries.iter().map(scaled));
    }

    fn at(&self, values: &[f64]) -> f64 {
        let term = |&(column, rate): &Entry| rate as f64 * values[column];
        self.constant as f64 + self.entries.iter().map(term).sum::<f64>()
    }
}

/// A sum, with the larger of each pair of `maxima` added. To limit it takes a row for every way to
/// pick from the pairs, so those rows are only added as they are broken.
#[derive(Clone, Default)]
pub struct Convex {
    pub base: Sum,
    pub maxima: Vec<[Sum; 2]>,
    /// The variables of its rows so far.
    pub(super) rows: Vec<usize>,
}

impl Convex {
    /// The sum of its largest picks, if `values` take that above zero. With whole values it is exact.
    pub(super) fn broken_by(&self, values: &[f64]) -> Option<Sum> {
        let mut sum = self.base.clone();
        for pair in &self.maxima {
            sum.add_times(
                1,
                &pair[usize::from(pair[0].at(values) <= pair[1].at(values))],
            );
        }
        (sum.at(values) > SLIGHT_EXCESS).then_some(sum)
    }
}

#[derive(Clone, Default)]
pub struct Program {
    /// Each of these is at most zero.
    pub convex: Vec<Convex>,
    pub columns: Vec<Vec<Entry>>,
    pub rows: Vec<Vec<Entry>>,
    pub domains: Vec<Domain>,
    /// What the relaxation minimises, by column.
    pub costs: Vec<f64>,
    /// A row whose sum is, near enough, the total cost.
    pub objective: Option<usize>,
    /// The variables to branch on, in classes: one is used only when those before it are integral.
    pub priorities: Vec<Vec<usize>>,
}

impl Program {
    /// Adds a column from 0 to `high`. All columns come before any row.
    pub fn add_column(&mut self, high: i64, cost: f64) -> usize {
        self.columns.push(Vec::new());
        self.domains.push(Domain { low: 0, high });
        self.costs.push(cost);
        self.columns.len() - 1
    }

    /// Adds a row whose sum is at most `high`, and returns its variable.
    pub fn add_row(&mut self, entries: impl IntoIterator<Item = Entry>, high: i64) -> usize {
        self.rows.push(Vec::new());
        self.domains.push(Domain::new(0, 0));
        self.set_row(self.rows.len() - 1, entries, high);
        self.domains.len() - 1
    }

    /// Keeps `sum` at zero or less. Returns the variable of its row, unless it needs none.
    pub fn limit(&mut self, sum: Sum) -> Option<usize> {
        let most = |&(column, rate): &Entry| rate.max(0) * self.domains[column].high;
        let needs_row = sum.entries.iter().map(most).sum::<i64>() + sum.constant > 0;
        needs_row.then(|| self.add_row(sum.entries, -sum.constant))
    }

    /// Puts another sum in the place of a row's.
    pub(super) fn set_row(
        &mut self,
        row: usize,
        entries: impl IntoIterator<Item = Entry>,
        high: i64,
    ) {
        for &(column, _) in &self.rows[row] {
            self.columns[column].retain(|entry| entry.0 != row);
        }
        let mut entries = Vec::from_iter(entries);
        entries.sort_unstable();
        let merge = |same: &[Entry]| (same[0].0, same.iter().map(|entry| entry.1).sum());
        entries = entries
            .chunk_by(|one, other| one.0 == other.0)
            .map(merge)
            .collect();
        entries.retain(|&(_, coefficient)| coefficient != 0);
        let (mut least, mut most) = (0, 0);
        for &(column, coefficient) in &entries {
            self.columns[column].push((row, coefficient));
            least += coefficient.min(0) * self.domains[column].high;
            most += coefficient.max(0) * self.domains[column].high;
        }
        self.rows[row] = entries;
        self.domains[self.columns.len() + row] = Domain::new(least.min(high), high.min(most));
    }

    /// Whether these values of the columns keep every variable within `domains`.
    pub fn accepts(&self, values: &[i64], domains: &[Domain]) -> bool {
        let sums = self.rows.iter().map(|row| total(row, values));
        let mut all = values.iter().copied().chain(sums).zip(domains);
        if !all.all(|(value, domain)| (domain.low..=domain.high).contains(&value)) {
            return false;
        }
        let values = Vec::from_iter(values.iter().map(|&value| value as f64));
        (self.convex.iter()).all(|sum| sum.broken_by(&values).is_none())
    }
}
