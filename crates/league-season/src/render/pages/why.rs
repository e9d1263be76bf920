//! "Why are we out?"

use itertools::Itertools;
use league_bounds::{Cut, CutStatus, Extreme};

use super::frame::{self, Page};
use super::scenario::results;
use crate::render::document::Document;
use crate::render::fate::Fate;
use crate::render::small_print::footnotes_to_ways;
use crate::render::{phrases, reasons};
use crate::report::basis::Basis;
use crate::report::why::{Explanation, Why};

impl Page for Why {
    fn page(&self) -> Document {
        let mut page = frame::begin(&self.basis);
        let verdict = |explanation| reasons::verdict(&self.basis, self.team, explanation);
        let is_settled = |place: &&Explanation| place.reason.total.is_some();
        let (mut settled, open): (Vec<_>, Vec<_>) = self.explanations.iter().partition(is_settled);
        // Listing the other places that an eliminated team misses would suggest that some are left.
        let is_eliminated = |it: &&Explanation| {
            it.reason.status == CutStatus::Out && self.basis.last_berth() == Some(it.cut)
        };
        if let Some(elimination) = settled.iter().copied().find(is_eliminated) {
            settled.retain(|it| it.cut == elimination.cut || it.reason.status != CutStatus::Out);
        }
        for (at, explanation) in settled.iter().enumerate() {
            page.heading(verdict(explanation));
            let reason = &explanation.reason;
            let steps = reasons::steps(&self.basis, self.team, explanation);
            let is_same = |other: &&Explanation| {
                other.reason.status == reason.status
                    && !(reason.obstacles.is_empty() && reason.other_groups.is_empty())
                    && other.reason.obstacles == reason.obstacles
                    && other.reason.other_groups == reason.other_groups
            };
            let implies = |other: &&Explanation| {
                [other.reason.status, reason.status] == [CutStatus::Sure; 2]
                    && other.horizon == explanation.horizon
                    && other.cut != explanation.cut
                    && other.cut.implies(explanation.cut)
            };
            match steps.len() {
                _ if !explanation.cut.spans_conference()
                    && settled[..at].last().is_some_and(is_same) =>
                {
                    page.paragraph("The reason is the same.")
                }
                _ if settled[..at].iter().any(implies) => {
                    page.paragraph("That follows from the above.")
                }
                ..=4 => page.paragraph(steps.join(" ")),
                _ => page.list(steps),
            }
        }
        match open[..] {
            [] => {}
            [only] if self.place.is_some() || settled.is_empty() => {
                page.heading(verdict(only));
                self.add_ways(&mut page, only);
                page.small_print(footnotes_to_ways(&self.basis, &[]));
                return page;
            }
            _ => {
                page.heading("Not settled");
                page.list(open.iter().map(|place| verdict(place)));
            }
        }
        frame::finish(page, &self.basis, &[])
    }
}

impl Why {
    fn add_ways(&self, page: &mut Document, explanation: &Explanation) {
        let basis = self.basis.at(explanation.horizon);
        let aim = Fate::of(&basis, explanation.cut).aim;
        // The split itself settles a place that is the last of one of its groups.
        let is_left_to_the_split = basis.league.split().is_some_and(|split| {
            let sizes = split.sizes();
            !(1..sizes.len())
                .any(|groups| sizes[..groups].iter().sum::<usize>() == explanation.cut.place())
        });
        let ways = [
            (&explanation.making_it, Extreme::Best, &aim[..]),
            (&explanation.missing_it, Extreme::Worst, "miss out"),
        ];
        for ((picks, extreme, end), tied) in ways.into_iter().zip(&explanation.tied_with) {
            let Some(picks) = picks else {
                continue;
            };
            let needed = picks
                .iter()
                .filter(|result| result.pick.matters())
                .collect_vec();
            let tie = open_tie(&basis, explanation.cut, tied).unwrap_or_default();
            match (needed.is_empty(), is_left_to_the_split) {
                (true, true) => page.paragraph(format!(
                    "They can {end} after the split, whatever happens before it."
                )),
                (true, false) => page.paragraph(format!("They can {end}{tie}.")),
                (false, true) => page.subheading(format!(
                    "Results up to the split that keep it possible to {end}"
                )),
                (false, false) => page.subheading(format!("One way to {end}{tie}")),
            }
            page.grid(results(&basis, self.team, extreme, needed));
        }
    }
}

/// `, by a play-off with Elm`, if there are `rivals` in an open tie across `cut`.
fn open_tie(basis: &Basis, cut: Cut, rivals: &[usize]) -> Option<String> {
    let how = match basis.tie_rule.play_offs().contains(&cut.place()) {
        true => "by a play-off",
        false => "by how a tie is broken",
    };
    (!rivals.is_empty()).then(|| format!(", {how} with {}", phrases::names(basis, rivals)))
}
