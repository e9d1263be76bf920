//! "Must we win on Saturday?"

use itertools::{Itertools, chain};
use league_chances::Venue;

use super::frame::{self, Page};
use crate::render::conditions::barring;
use crate::render::document::{Bar, Column, Document, Grid, Row};
use crate::render::fate::Fate;
use crate::render::phrases;
use crate::render::results::predicate;
use crate::render::scale::Scale;
use crate::render::vocabulary::points_heading;
use crate::report::clause::seen_by;
use crate::report::next::{Branch, NextMatch};
use crate::report::verdict::Doubts;

impl Page for NextMatch {
    fn page(&self) -> Document {
        let (basis, fixture) = (&self.basis, &self.fixture);
        let [home, away] = fixture.sides.map(|team| basis.short_name(team));
        let teams = match (basis.venue(), fixture.home == self.team.name) {
            (Venue::Neutral, _) => format!("{home} v {away}"),
            (_, true) => format!("{home} at home to {away}"),
            (_, false) => format!("{away} away to {home}"),
        };
        let group = self.team.group.clone();
        let mut page = frame::begin(basis);
        page.heading(chain!([teams], group, fixture.date.map(phrases::day)).join(", "));
        page.grid(self.ranges());
        page.list(self.sentences());
        frame::finish(page, basis, &self.doubts())
    }
}

impl NextMatch {
    /// What the team does in just these `branches`: `avoid defeat`.
    fn deed<'a>(&self, branches: impl IntoIterator<Item = &'a Branch>) -> String {
        let outcomes = branches
            .into_iter()
            .flat_map(|branch| branch.outcomes.iter());
        let seen = seen_by(self.team.index, self.fixture.sides, outcomes.collect());
        predicate(&self.basis, seen)
    }

    fn ranges(&self) -> Grid {
        let label = |branch| phrases::capitalised(&self.deed([branch]));
        let after = self
            .results
            .iter()
            .map(|branch| (label(branch), &branch.after));
        let rows = chain!([("Today".to_owned(), &self.today)], after).map(|(label, state)| {
            let (places, today) = (state.bounds.within(), None);
            let points = phrases::total(&self.basis, state.points);
            Row::new([label, points, phrases::range(state.bounds)]).with_bar(Bar { places, today })
        });
        let columns = [
            Column::words(""),
            Column::figures(points_heading(&self.basis)),
            Column::figures("Finish"),
        ];
        Grid::new(columns, rows).on_scale(Scale::of(&self.basis, self.team.group.as_deref()))
    }

    /// A sentence for each thing that some results settle.
    fn sentences(&self) -> Vec<String> {
        let (basis, name) = (&self.basis, self.basis.short_name(self.team.index));
        if self.settlements.is_empty() {
            let is_over = self
                .today
                .verdicts
                .iter()
                .all(|verdict| verdict.is_settled());
            return vec![match (is_over, self.doubts().is_empty()) {
                (true, _) => format!("Every zone is already settled for {name}."),
                (false, true) => "No result settles anything by itself.".to_owned(),
                (false, false) => "No result is proved to settle anything.".to_owned(),
            }];
        }
        let sentences = self.settlements.iter().map(|it| {
            let fate = Fate::of(basis, it.edge).on(it.side);
            let exception = barring(basis, self.team.index, it.swing, it.side);
            format!("{name} {fate}{}{exception}.", self.condition(&it.results))
        });
        sentences.collect()
    }

    /// ` if they win`, for the results at these positions.
    fn condition(&self, positions: &[usize]) -> String {
        let (all, size) = (self.results.len(), positions.len());
        let branches = positions.iter().map(|&at| &self.results[at]);
        let is_at_an_end = positions[size - 1] == size - 1 || positions[0] == all - size;
        match is_at_an_end {
            _ if size == all => " whatever the result".to_owned(),
            true => format!(" if they {}", self.deed(branches)),
            false => {
                (branches.map(|branch| format!(" if they {}", self.deed([branch])))).join(", or")
            }
        }
    }
}
