//! "Why are we out?"

use itertools::Itertools;
use league_bounds::{Doubt, Extreme, Status};

use super::scenario::results;
use crate::render::document::Document;
use crate::render::fate::Fate;
use crate::render::reasons::Proof;
use crate::render::{Doubts, Page};
use crate::{Explanation, Why};

impl Page for Why {
    fn page(&self) -> Document {
        let mut page = super::begin(self.basis());
        let is_settled = |it: &&Explanation| it.reason.total.is_some();
        let (settled, open): (Vec<_>, Vec<_>) = self.explanations().iter().partition(is_settled);
        for (at, explanation) in settled.iter().enumerate() {
            page.heading(self.verdict(explanation));
            let (reason, steps) = (&explanation.reason, self.steps(explanation));
            let is_same = |it: &&Explanation| {
                (&it.reason.obstacles, &it.reason.other_groups)
                    == (&reason.obstacles, &reason.other_groups)
            };
            match steps.len() {
                _ if settled[..at].last().is_some_and(is_same) => {
                    page.paragraph("The reason is the same.")
                }
                ..=4 => page.paragraph(steps.join(" ")),
                _ => page.list(steps),
            }
        }
        match open[..] {
            [] => {}
            [only] if self.place().is_some() || settled.is_empty() => {
                page.heading(self.verdict(only));
                self.add_ways(&mut page, only);
            }
            _ => {
                page.heading("Not settled");
                page.list(open.iter().map(|it| self.verdict(it)));
            }
        }
        super::finish(page, self.basis(), &[])
    }
}

impl Why {
    pub(in crate::render) fn verdict(&self, explanation: &Explanation) -> String {
        let name = self.basis().name(self.team());
        let fate = Fate::of(&self.basis().at(explanation.horizon), explanation.edge());
        match explanation.reason.status {
            Status::Sure => format!("{name} {}.", fate.above),
            Status::Out => format!("{name} {}.", fate.below),
            Status::Open => format!("{name} may or may not {}.", fate.aim),
            Status::Unknown(doubt) => {
                let cause = match doubt {
                    Doubt::Stopped => "in the time allowed",
                    Doubt::Split => "while the matches after the split are not known",
                    _ => "from the results that are known",
                };
                format!("Whether {name} {} could not be proved {cause}.", fate.aim)
            }
        }
    }

    /// Nothing if it is not settled.
    pub(in crate::render) fn steps(&self, explanation: &Explanation) -> Vec<String> {
        let proof = explanation.reason.total.map(|total| {
            let proof = Proof {
                basis: &self.basis().at(explanation.horizon),
                team: self.team(),
                edge: explanation.edge(),
                reason: &explanation.reason,
                total,
            };
            proof.steps()
        });
        proof.unwrap_or_default()
    }

    fn add_ways(&self, page: &mut Document, explanation: &Explanation) {
        let basis = self.basis().at(explanation.horizon);
        let aim = Fate::of(&basis, explanation.edge()).aim;
        let ways = [
            (&explanation.making_it, Extreme::Best, &aim[..]),
            (&explanation.missing_it, Extreme::Worst, "miss out"),
        ];
        for (picks, extreme, end) in ways {
            let Some(picks) = picks else { continue };
            let needed = picks.iter().filter(|pick| pick.matters).collect_vec();
            page.subheading(match (needed.is_empty(), basis.league.split().is_some()) {
                (true, true) => {
                    format!("They can {end} after the split, whatever happens before it")
                }
                (true, false) => format!("They can {end} on a tie that no result breaks"),
                (false, true) => format!("One way to {end}, as far as the split"),
                (false, false) => format!("One way to {end}"),
            });
            page.grid(results(&basis, self.team(), extreme, needed));
        }
    }
}

impl Doubts for Why {
    fn doubts(&self) -> Vec<Doubt> {
        let doubt = |it: &Explanation| match it.reason.status {
            Status::Unknown(doubt) => Some(doubt),
            _ => None,
        };
        self.explanations().iter().filter_map(doubt).collect()
    }
}
