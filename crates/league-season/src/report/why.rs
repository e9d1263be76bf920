//! Why a place is out of reach, or can't be lost.

use league_bounds::Reason;

use super::scenario::assumed_picks;
use super::{Analysis, Basis, Edge, Horizon, Pick};
use crate::SeasonError;

/// The answer of [`Analysis::why`].
#[derive(Clone, Debug)]
pub struct Why {
    basis: Basis,
    team: usize,
    place: Option<usize>,
    explanations: Vec<Explanation>,
}

/// How a team stands with one place or higher, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The place.
    pub place: usize,
    /// How many of the teams placed next in their groups also make it.
    pub extra: usize,
    /// The table that the place is in.
    pub horizon: Horizon,
    /// The verdict, and its proof.
    pub reason: Reason,
    /// If it is not settled, results with which the team makes it, then any scores that it takes
    /// for results assumed without one.
    pub making_it: Option<Vec<Pick>>,
    /// And results with which it misses it.
    pub missing_it: Option<Vec<Pick>>,
}

impl Explanation {
    pub(crate) fn edge(&self) -> Edge {
        let &Self { place, extra, .. } = self;
        Edge { place, extra }
    }
}

impl Why {
    /// What it rests on.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// The team's index in [`Basis::league`].
    pub fn team(&self) -> usize {
        self.team
    }

    /// The place, if one was asked about.
    pub fn place(&self) -> Option<usize> {
        self.place
    }

    /// One for the place asked about, or else for each edge of a zone, and of a split to come.
    pub fn explanations(&self) -> &[Explanation] {
        &self.explanations
    }
}

impl Analysis<'_> {
    /// Why `team` can't finish in `place` or higher, or can't finish lower. With no place, the same
    /// for each edge of a zone.
    ///
    /// # Errors
    /// The name fits no team or several, or there is no such place.
    pub fn why(&self, team: &str, place: Option<usize>) -> Result<Why, SeasonError> {
        let (team, basis) = (self.season.team(team)?, self.basis());
        let mut explanations = Vec::new();
        for (basis, edge) in basis.questions(place) {
            let solver = self.under(&basis).solver;
            let reason = solver.reason(basis.league.team(team)?, edge.cut())?;
            let picks = |it| [self.picks(it, team), assumed_picks(&basis, it)].concat();
            explanations.push(Explanation {
                place: edge.place,
                extra: edge.extra,
                horizon: basis.horizon,
                making_it: reason.making_it.as_ref().map(picks),
                missing_it: reason.missing_it.as_ref().map(picks),
                reason,
            });
        }
        Ok(Why {
            basis,
            team,
            place,
            explanations,
        })
    }
}
