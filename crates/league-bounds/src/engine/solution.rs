//! A group that can pay, and how.

use super::{Problem, TeamSet};

/// Who pays for one match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payer {
    Home,
    Both,
    Away,
}

/// `payer` pays whole for `matches` of those against `other`.
#[derive(Clone, Copy, Debug)]
pub struct Payment {
    pub payer: usize,
    pub other: usize,
    pub matches: i32,
}

/// A group, and the payments within its [core](Problem::core). The core's other matches are draws.
#[derive(Clone, Debug)]
pub struct Solution {
    pub group: TeamSet,
    pub payments: Vec<Payment>,
}

impl Solution {
    /// The solution of a group with an empty core.
    pub fn peeled(group: TeamSet) -> Self {
        Self {
            group,
            payments: Vec::new(),
        }
    }

    /// Adds the solution of a group that has no match against this one's core.
    pub fn join(&mut self, mut other: Self) {
        self.group = self.group | other.group;
        self.payments.append(&mut other.payments);
    }

    /// Who pays for each of `fixtures`. A match between two outsiders is drawn.
    pub fn payers(&self, problem: &Problem, fixtures: &[(usize, usize)]) -> Vec<Payer> {
        // Outsiders pay first, then the peeled teams in their order; the core comes last.
        let teams = problem.graph.teams();
        let mut turn = vec![0; teams];
        let mut peeled = 0;
        let core = problem.peel(self.group, |team| {
            peeled += 1;
            turn[team] = peeled;
        });
        core.iter().for_each(|team| turn[team] = usize::MAX);

        let mut owed = vec![0; teams * teams];
        for payment in self
            .payments
            .iter()
            .filter(|it| core.contains(it.payer) && core.contains(it.other))
        {
            owed[payment.payer * teams + payment.other] = payment.matches;
        }
        let mut pays = |payer: usize, other: usize| {
            let owed = &mut owed[payer * teams + other];
            *owed -= 1;
            *owed >= 0 || turn[payer] < turn[other]
        };
        let payer = |&(home, away): &(usize, usize)| {
            if pays(home, away) {
                Payer::Home
            } else if pays(away, home) {
                Payer::Away
            } else {
                Payer::Both
            }
        };
        fixtures.iter().map(payer).collect()
    }
}
