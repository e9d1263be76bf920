//! An integer program in which everything is bounded.
//!
//! Each column is a variable, and so is each row's sum. Variables are numbered columns first.

/// The values that a variable may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub low: i64,
    pub high: i64,
}

/// A coefficient, with the index of its column or row.
pub type Entry = (usize, i64);

#[derive(Default)]
pub struct Program {
    pub columns: Vec<Vec<Entry>>,
    pub rows: Vec<Vec<Entry>>,
    pub spans: Vec<Span>,
    /// What the relaxation minimises, by column.
    pub costs: Vec<f64>,
    /// A row whose sum is, near enough, the total cost.
    pub objective: Option<usize>,
    /// The variables to branch on, in tiers: one is used only when those before it are whole.
    pub tiers: Vec<Vec<usize>>,
}

impl Program {
    /// Adds a column from 0 to `high`. All columns come before any row.
    pub fn add_column(&mut self, high: i64, cost: f64) -> usize {
        self.columns.push(Vec::new());
        self.spans.push(Span { low: 0, high });
        self.costs.push(cost);
        self.columns.len() - 1
    }

    /// Adds a row whose sum is at most `high`, and returns its variable.
    pub fn add_row(&mut self, mut entries: Vec<Entry>, high: i64) -> usize {
        entries.retain(|&(_, coefficient)| coefficient != 0);
        let (mut least, mut most) = (0, 0);
        for &(column, coefficient) in &entries {
            self.columns[column].push((self.rows.len(), coefficient));
            least += coefficient.min(0) * self.spans[column].high;
            most += coefficient.max(0) * self.spans[column].high;
        }
        self.rows.push(entries);
        self.spans.push(Span {
            low: least.min(high),
            high: high.min(most),
        });
        self.spans.len() - 1
    }

    /// Whether these values of the columns keep every variable within `spans`.
    pub fn accepts(&self, values: &[i64], spans: &[Span]) -> bool {
        let sums = self
            .rows
            .iter()
            .map(|row| row.iter().map(|&(column, it)| it * values[column]).sum());
        let all = values.iter().copied().chain(sums);
        all.zip(spans)
            .all(|(value, span)| (span.low..=span.high).contains(&value))
    }
}
