//! The records of the table, a scenario, the totals needed, a next match and the history.

use std::iter;

use itertools::{Itertools, chain};

use super::{
    Sheet, between, cells, group, group_column, guarded, named, or_blank, range, with_range,
};
use crate::render::Csv;
use crate::render::keys::{aim_key, outcome_key, outlook_key, parting_key, result_key};
use crate::{History, NeedsReport, NextMatch, ScenarioReport, Table, TeamResult};

impl Csv for Table {
    fn sheet(&self) -> Sheet {
        let basis = self.basis();
        let columns = "place name played remaining goal_difference points deduction";
        let has_split = basis.league.split().is_some();
        let optional = [
            group_column(basis),
            ("parted_by", !basis.tie_rule.criteria().is_empty()),
            ("best_at_split", has_split),
            ("worst_at_split", has_split),
        ];
        let mut sheet = Sheet::new(basis, with_range(columns, basis), &optional);
        for row in self.standings() {
            let figures = cells![
                row.place,
                guarded(&row.name),
                row.played,
                row.remaining,
                or_blank(row.known_difference()),
                row.points,
                row.deduction,
            ];
            let (best, worst) = row.at_split.map(|it| it.within().into_inner()).unzip();
            let parting = or_blank(row.parting.map(parting_key));
            let optional = [group(&row.group), parting, or_blank(best), or_blank(worst)];
            sheet.push(chain!(figures, range(row.bounds, &row.verdicts)), optional);
        }
        sheet
    }
}

impl Csv for ScenarioReport {
    /// A record for each match, then one for each row of the final table.
    fn sheet(&self) -> Sheet {
        let (basis, bound) = (self.basis(), self.bound());
        let columns = "record date home away result home_goals away_goals matters name place \
                       played goal_difference points aim exact place_between";
        let optional = [("allowed", true), group_column(basis)];
        let mut sheet = Sheet::new(basis, named(columns), &optional);
        let blanks = |count| iter::repeat_n(String::new(), count);
        let picks = self.picks().iter().map(|pick| ("match", pick));
        let assumed = self.assumed_scores().iter().map(|pick| ("assumed", pick));
        for (record, pick) in picks.chain(assumed) {
            let result = cells![
                record,
                or_blank(pick.date),
                guarded(basis.name(pick.home)),
                guarded(basis.name(pick.away)),
                outcome_key(pick.outcome),
                or_blank(pick.score.map(|score| score.home())),
                or_blank(pick.score.map(|score| score.away())),
                pick.matters,
            ];
            let allowed = pick.allowed().map(outcome_key).join(" ");
            sheet.push(chain!(result, blanks(8)), [allowed, String::new()]);
        }
        for row in self.finish() {
            let difference = or_blank(row.goal_difference);
            let figures = cells![
                guarded(&row.name),
                row.place,
                row.played,
                difference,
                row.points
            ];
            let claim = (row.name == basis.name(self.team())).then(|| {
                let interval = between(bound, |it| it.to_string());
                cells![aim_key(self.extreme()), bound.exact().is_some(), interval]
            });
            let record = chain!(
                cells!["table"],
                blanks(7),
                figures,
                claim.unwrap_or_default()
            );
            sheet.push(record, [String::new(), group(&row.group)]);
        }
        sheet
    }
}

impl Csv for NeedsReport {
    fn sheet(&self) -> Sheet {
        let columns = "place zone name points remaining possible certain exact outlook \
                       possible_between certain_between";
        let has_extra = self.targets().iter().any(|target| target.extra > 0);
        let optional = [group_column(self.basis()), ("extra", has_extra)];
        let mut sheet = Sheet::new(self.basis(), named(columns), &optional);
        let total = |total: Option<i64>| total.map_or("none".to_owned(), |it| it.to_string());
        for target in self.targets() {
            for row in &target.teams {
                let (possible, certain) = (row.totals.possible(), row.totals.certain());
                let record = cells![
                    target.place,
                    or_blank(target.zone.as_ref().map(|zone| guarded(zone.name()))),
                    guarded(&row.name),
                    row.points,
                    row.remaining,
                    or_blank(possible.low()),
                    or_blank(certain.high()),
                    possible.exact().and(certain.exact()).is_some(),
                    outlook_key(row.outlook),
                    between(possible, total),
                    between(certain, total),
                ];
                sheet.push(record, cells![group(&row.group), target.extra]);
            }
        }
        sheet
    }
}

impl Csv for NextMatch {
    fn sheet(&self) -> Sheet {
        let (basis, fixture) = (self.basis(), self.fixture());
        let columns = with_range("name date home away result points", basis);
        let mut sheet = Sheet::new(basis, columns, &[group_column(basis)]);
        let [team, home, away] =
            [self.team(), fixture.home, fixture.away].map(|it| guarded(basis.name(it)));
        let after = TeamResult::ALL.map(|result| (result_key(result), self.after(result)));
        for (result, branch) in chain!([("today", self.today())], after) {
            let figures = cells![
                team,
                or_blank(fixture.date),
                home,
                away,
                result,
                branch.points
            ];
            let group = or_blank(basis.group(self.team()).map(guarded));
            sheet.push(
                chain!(figures, range(branch.bounds, &branch.verdicts)),
                [group],
            );
        }
        sheet
    }
}

impl Csv for History {
    fn sheet(&self) -> Sheet {
        let basis = self.basis();
        let columns = with_range("date name place played points", basis);
        let mut sheet = Sheet::new(basis, columns, &[group_column(basis)]);
        let names = self
            .runs()
            .iter()
            .map(|run| guarded(&run.name))
            .collect_vec();
        for (at, date) in self.dates().map(or_blank).enumerate() {
            for (run, name) in self.runs().iter().zip(&names) {
                let step = run.steps[at];
                let figures = cells![date, name, step.place, step.played, step.points];
                let record = chain!(figures, range(step.bounds, &run.verdicts[at]));
                sheet.push(record, [group(&run.group)]);
            }
        }
        sheet
    }
}
