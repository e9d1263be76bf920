//! The records of a preview and of reasons: one for each team and edge, with the words.

use itertools::Itertools;

use super::{Sheet, cells, group_column, guarded, named, or_blank};
use crate::render::Csv;
use crate::render::keys::status_key;
use crate::{Horizon, Preview, TeamConditions, Why};

impl Csv for Preview {
    fn sheet(&self) -> Sheet {
        let basis = self.basis();
        let columns = named("name place extra at_split verdict sure_if out_if text exact");
        let mut sheet = Sheet::new(basis, columns, &[group_column(basis)]);
        for topic in self.topics() {
            let stake = topic.stake;
            for TeamConditions { team, conditions } in &stake.teams {
                let [sure, out] = topic.phrases(*team, conditions);
                let items = topic.items(*team, conditions).into_iter();
                let text = items
                    .flat_map(|it| itertools::chain([it.text], it.below))
                    .join(" ");
                let cells = cells![
                    guarded(basis.name(*team)),
                    stake.place,
                    stake.extra,
                    stake.horizon == Horizon::Split,
                    status_key(conditions.status()),
                    guarded(&sure),
                    guarded(&out),
                    guarded(&text),
                    conditions.doubt().is_none(),
                ];
                sheet.push(cells, [or_blank(basis.group(*team).map(guarded))]);
            }
        }
        sheet
    }
}

impl Csv for Why {
    fn sheet(&self) -> Sheet {
        let basis = self.basis();
        let columns = named("name place extra at_split verdict total text");
        let mut sheet = Sheet::new(basis, columns, &[group_column(basis)]);
        for it in self.explanations() {
            let text = itertools::chain([self.verdict(it)], self.steps(it)).join(" ");
            let cells = cells![
                guarded(basis.name(self.team())),
                it.place,
                it.extra,
                it.horizon == Horizon::Split,
                status_key(it.reason.status),
                or_blank(it.reason.total),
                guarded(&text),
            ];
            sheet.push(cells, [or_blank(basis.group(self.team()).map(guarded))]);
        }
        sheet
    }
}
