//! How a team stands at all the edges of a table.

use league_bounds::{Bounds, Cut, Side};

use super::edge::Fate;
use crate::render::phrases::tied_at_the_end;
use crate::render::scale::{Colour, colour};
use crate::report::basis::{Basis, Horizon};
use crate::report::verdict::Verdict;

/// The words for all the edges of a table, from the top down.
pub(crate) struct Fates<'a> {
    basis: &'a Basis,
    edges: Vec<(Cut, Fate)>,
    /// What to call a team that is undecided although no match is left.
    tied: Option<&'static str>,
}

/// How a team stands, in a few words for a chart.
pub(crate) struct Label {
    /// What is settled.
    pub settled: Option<String>,
    /// The colour of the zone that this speaks of.
    pub colour: Option<Colour>,
    /// What it still plays for.
    pub open: Vec<String>,
}

impl<'a> Fates<'a> {
    pub fn of(basis: &'a Basis) -> Self {
        let edges = basis.edges().into_iter();
        Self {
            basis,
            edges: edges.map(|edge| (edge, Fate::of(basis, edge))).collect(),
            tied: tied_at_the_end(basis),
        }
    }

    pub fn label(&self, bounds: Bounds, verdicts: &[Verdict]) -> Label {
        let side = |edge: &Cut| self.basis.side(*edge, bounds, verdicts);
        let sides = Vec::from_iter(self.edges.iter().map(|(edge, fate)| (fate, side(edge))));
        let on = |side| sides.iter().filter(move |it| it.1 == side).map(|it| it.0);
        let won = on(Some(Side::Above)).find_map(|it| Some((it.label_above.clone()?, it.upper)));
        let lost = on(Some(Side::Below))
            .rev()
            .find_map(|it| Some((it.label_below.clone()?, it.lower)));
        let mut dangers = sides.iter().filter(|it| it.0.is_feared);
        let is_safe = dangers.next().is_some_and(|it| it.1 == Some(Side::Above));
        let safe =
            (is_safe && self.basis.horizon == Horizon::Season).then(|| ("safe".to_owned(), None));
        let (settled, zone) = won.or(lost).or(safe).unzip();
        // The nearest prize is the one that a team is chasing, and the worst fate the one it fears.
        let open = [false, true].map(|is_feared| on(None).rfind(|it| it.is_feared == is_feared));
        let open = open.into_iter().flatten();
        Label {
            settled,
            colour: zone.flatten().map(|zone| colour(self.basis, zone)),
            open: match self.tied {
                Some(tied) => open.take(1).map(|_| tied.to_owned()).collect(),
                None => open.map(|fate| fate.label_open.clone()).collect(),
            },
        }
    }
}
