//! The records of a preview and of reasons: one for each team and edge, with the words.

use itertools::{Itertools, chain};
use league_bounds::Side;
use serde_json::json;

use super::sheet::{Csv, Sheet, group_column};
use crate::render::conditions::formula;
use crate::render::reasons;
use crate::report::basis::Horizon;
use crate::report::clause::Viewpoint;
use crate::report::preview::briefing::{Briefing, Edge};
use crate::report::preview::statement::Content;
use crate::report::preview::{Preview, Stake};
use crate::report::why::Why;

impl Csv for Preview {
    fn sheet(&self) -> Sheet {
        let columns = "name place extra at_split verdict sure_if out_if text exact";
        let mut sheet = Sheet::new(self.basis(), columns, &[group_column(self.basis())]);
        let mut briefing = self.briefing.clone();
        briefing.basis = briefing.basis.with_whole_names();
        for stake in self.stakes() {
            let Stake { cut, horizon, .. } = *stake;
            for row in &stake.teams {
                let view = Viewpoint {
                    basis: &briefing.basis,
                    matches: self.matches(),
                    team: row.team,
                };
                let record = json!({
                    "name": row.name,
                    "group": row.group,
                    "at_split": horizon == Horizon::Split,
                    "verdict": row.conditions.status().to_string(),
                    "sure_if": formula(view, row.conditions.sure(), Side::Above),
                    "out_if": formula(view, row.conditions.out(), Side::Below),
                    "text": news(&briefing, row.team, Edge { cut, horizon }),
                    "exact": row.conditions.doubt().is_none(),
                });
                sheet.push(&[record, json!(cut)]);
            }
        }
        sheet
    }
}

/// What the round can settle for `team` at `edge`, as running text that names no other subject.
fn news(briefing: &Briefing, team: usize, edge: Edge) -> String {
    let mut sentences = Vec::new();
    for item in briefing.items() {
        let is_news = matches!(item.content, Content::Sentence(_) | Content::Lines { .. });
        if is_news && item.edge == edge && item.teams.contains(&team) {
            let mut own = item.clone();
            own.teams = vec![team];
            let words = briefing.item(&own, false);
            sentences.push(words.text + if words.below.is_empty() { "" } else { "." });
            for (label, text) in words.below {
                sentences.push(format!("{label}: {text}."));
            }
        }
    }
    sentences.join(" ")
}

impl Csv for Why {
    fn sheet(&self) -> Sheet {
        let (basis, team) = (&self.basis.clone().with_whole_names(), self.team);
        let columns = "name place extra at_split verdict total text";
        let mut sheet = Sheet::new(basis, columns, &[group_column(basis)]);
        for place in &self.explanations {
            let verdict = reasons::verdict(basis, team, place);
            let text = chain([verdict], reasons::steps(basis, team, place)).join(" ");
            let words =
                json!({ "name": basis.name(team), "group": basis.group(team), "text": text });
            sheet.push(&[words, place.to_json(basis)]);
        }
        sheet
    }
}
