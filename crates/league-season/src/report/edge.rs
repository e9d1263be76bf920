//! The lines that zones draw across a table.

use std::borrow::Cow;

use itertools::{Itertools, chain};
use league_bounds::{Bounds, Cut, Side, Solver};

use super::analysis::Analysis;
use super::basis::{Basis, Horizon};
use super::verdict::Verdict;
use crate::error::SeasonError;
use crate::rules::zone::Zone;

impl Zone {
    pub(crate) fn top(&self) -> Cut {
        Cut::top(self.places().start() - 1)
    }

    /// The edge that teams aim to finish above: the foot of a good zone, or the top of a bad one.
    pub(crate) fn aim(&self) -> Cut {
        match self.top() {
            top if self.kind().is_bad() && top.place() > 0 => top,
            _ => self.foot(),
        }
    }
}

impl Basis {
    /// The edges of the zones that have teams on both sides, from the top down.
    pub(crate) fn edges(&self) -> Vec<Cut> {
        let zones = self.zones.iter();
        let edges = zones.flat_map(|zone| [zone.top(), zone.foot()]);
        let inner = edges.filter(|edge| {
            edge.spans_conference() || (1..self.last_place()).contains(&edge.place())
        });
        inner.sorted().dedup().collect()
    }

    /// In a league with berths, the edge that lets most teams through. A team below it is eliminated.
    pub(crate) fn last_berth(&self) -> Option<Cut> {
        let tables = self.league.groups().len().max(1);
        let conferences = self.league.conferences().len().max(1);
        let admitted = |edge: &Cut| match edge.is_in_conference() {
            true => edge.place() * conferences,
            false => edge.place() * tables + edge.extra() + edge.wild_cards() * conferences,
        };
        let good = self.zones.iter().filter(|zone| !zone.kind().is_bad());
        let widest = good.map(|zone| zone.foot()).max_by_key(admitted);
        widest.filter(|_| self.has_berths())
    }

    /// What a team's `bounds`, and its `verdicts` on the zones, prove about `edge`.
    pub(crate) fn side(&self, edge: Cut, bounds: Bounds, verdicts: &[Verdict]) -> Option<Side> {
        let mut zones = self.zones.iter().zip(verdicts);
        edge.side_of(&bounds.within())
            .or(match zones.find(|(zone, _)| zone.foot() == edge) {
                Some((_, Verdict::Inside)) => Some(Side::Above),
                Some((_, Verdict::Below)) => Some(Side::Below),
                _ => None,
            })
    }

    /// The edges to ask about, with the table that they are in: that under `place`, or else those
    /// of the zones, and of a split to come. Where the best of the next-placed go through too,
    /// the edge without them is one as well.
    pub(crate) fn questions(&self, place: Option<usize>) -> Vec<(Cow<'_, Self>, Cut)> {
        if let Some(place) = place {
            return vec![(Cow::Borrowed(self), Cut::top(place))];
        }
        let at_split = self.league.split().map(|_| Horizon::Split);
        let mut questions = Vec::new();
        for basis in chain([self.horizon], at_split).map(|horizon| self.at(horizon)) {
            let edges = basis.edges().into_iter().flat_map(|edge| {
                let without_extra = (edge.extra() > 0).then(|| Cut::top(edge.place()));
                chain(without_extra, [edge])
            });
            questions.extend(edges.unique().map(|edge| (basis.clone(), edge)));
        }
        questions
    }

    /// This, or if `horizon` is a split to come, the same for the table on the day of it.
    pub(crate) fn at(&self, horizon: Horizon) -> Cow<'_, Self> {
        match horizon == self.horizon {
            true => Cow::Borrowed(self),
            false => Cow::Owned(self.clone().until_split()),
        }
    }
}

impl Analysis<'_> {
    /// The answers of `ask` to each of the [questions](Basis::questions). The easy ones get their
    /// time first.
    pub(super) fn ask_each<T>(
        &self,
        questions: &[(Cow<Basis>, Cut)],
        ask: impl Fn(&Solver, &Basis, Cut) -> Result<T, SeasonError>,
    ) -> Result<Vec<T>, SeasonError> {
        let answers = self.solver.easy_first(questions, |solver, (basis, cut)| {
            ask(&basis.solver(solver), basis, *cut)
        });
        answers.into_iter().collect()
    }
}
