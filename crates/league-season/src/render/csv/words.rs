//! The records of a preview and of reasons: one for each team and edge, with the words.

use itertools::Itertools;
use league_bounds::Side;
use serde_json::json;

use super::sheet::{Csv, Sheet, group_column};
use crate::render::conditions::formula;
use crate::report::basis::Horizon;
use crate::report::clause::Viewpoint;
use crate::report::preview::briefing::{Content, Edge, Item};
use crate::report::preview::{Preview, Stake, TeamConditions};
use crate::report::why::Why;

impl Csv for Preview {
    fn sheet(&self) -> Sheet {
        let columns = "name place extra at_split verdict sure_if out_if text exact";
        let mut sheet = Sheet::new(self.basis(), columns, &[group_column(self.basis())]);
        let mut briefing = self.briefing.clone();
        briefing.basis = briefing.basis.with_whole_names();
        let (basis, matches) = (&briefing.basis, self.matches());
        let items = self
            .briefing
            .sections
            .iter()
            .flat_map(|section| &section.items);
        let news = items.filter(|item| matches!(item.content, Content::News(_)));
        for stake in self.stakes() {
            let Stake { cut, horizon, .. } = *stake;
            for TeamConditions {
                team,
                name,
                group,
                conditions,
            } in &stake.teams
            {
                let view = Viewpoint {
                    basis,
                    matches,
                    team: *team,
                };
                let sure = formula(view, conditions.sure(), Side::Above);
                let out = formula(view, conditions.out(), Side::Below);
                let own = news
                    .clone()
                    .filter(|item| item.edge == Edge { cut, horizon } && item.teams.contains(team));
                let mut text = own.map(|item| {
                    let teams = vec![*team];
                    let item = briefing.item(
                        &Item {
                            teams,
                            ..item.clone()
                        },
                        false,
                    );
                    let lines = item
                        .below
                        .iter()
                        .map(|(label, text)| format!("{label}: {text}."));
                    let stop = if item.below.is_empty() { "" } else { "." };
                    itertools::chain([format!("{}{stop}", item.text)], lines).join(" ")
                });
                let record = json!({
                    "name": name,
                    "group": group,
                    "at_split": stake.horizon == Horizon::Split,
                    "verdict": conditions.status().to_string(),
                    "sure_if": sure,
                    "out_if": out,
                    "text": text.join(" "),
                    "exact": conditions.doubt().is_none(),
                });
                sheet.push(&[record, json!(stake.cut)]);
            }
        }
        sheet
    }
}

impl Csv for Why {
    fn sheet(&self) -> Sheet {
        let mut why = self.clone();
        why.basis = why.basis.with_whole_names();
        let (basis, team) = (self.basis(), self.team());
        let columns = "name place extra at_split verdict total text";
        let mut sheet = Sheet::new(basis, columns, &[group_column(basis)]);
        for place in self.explanations() {
            let text = itertools::chain([why.verdict(place)], why.steps(place)).join(" ");
            let words =
                json!({ "name": basis.name(team), "group": basis.group(team), "text": text });
            sheet.push(&[words, place.to_json(basis)]);
        }
        sheet
    }
}
