//! A feasible group, and who pays for what.

use super::{Problem, TeamSet};

/// Who pays for one match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payer {
    Home,
    Both,
    Away,
}

/// A group, and the payments within its [core](Problem::core). The core's other matches are draws.
#[derive(Clone, Debug, Default)]
pub struct Solution {
    pub group: TeamSet,
    /// A team, an opponent, and how many of their matches the team pays whole.
    pub(super) payments: Vec<(usize, usize, i32)>,
}

impl Solution {
    /// The solution for a group with an empty core.
    pub fn peeled(group: TeamSet) -> Self {
        let payments = Vec::new();
        Self { group, payments }
    }

    /// Adds the solution for a group that has no match against this one's core.
    pub fn join(&mut self, mut other: Self) {
        self.group = self.group | other.group;
        self.payments.append(&mut other.payments);
    }

    /// Who pays for each of `fixtures`. A match between two outsiders is drawn.
    pub fn payers(&self, problem: &Problem, fixtures: &[(usize, usize)]) -> Vec<Payer> {
        // Outsiders pay first, then the peeled teams in their order; the core comes last.
        let teams = problem.graph.teams();
        let (mut turn, mut peeled) = (vec![0; teams], 0);
        let core = problem.peel(self.group, |team| {
            peeled += 1;
            turn[team] = peeled;
        });
        core.iter().for_each(|team| turn[team] = usize::MAX);

        let mut owed = vec![0; teams * teams];
        for &(payer, other, matches) in &self.payments {
            if core.contains(payer) && core.contains(other) {
                owed[payer * teams + other] = matches;
            }
        }
        let mut pays = |payer: usize, other: usize| {
            let owed = &mut owed[payer * teams + other];
            *owed -= 1;
            *owed >= 0 || turn[payer] < turn[other]
        };
        let payer = |&(home, away): &(usize, usize)| match pays(home, away) {
            true => Payer::Home,
            false if pays(away, home) => Payer::Away,
            false => Payer::Both,
        };
        fixtures.iter().map(payer).collect()
    }
}
