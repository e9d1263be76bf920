//! The records of the reports that are figures.

use itertools::{Itertools, chain, izip};
use serde_json::{Value, json};

use super::sheet::{Csv, Sheet, group_column};
use crate::report::chances::Chances;
use crate::report::history::History;
use crate::report::needs::NeedsReport;
use crate::report::next::NextMatch;
use crate::report::scenario::ScenarioReport;
use crate::report::table::{Standing, Table};

const RANGE: &str = "best worst exact best_between worst_between zones";

impl Csv for Table {
    fn sheet(&self) -> Sheet {
        let basis = &self.basis;
        let columns =
            format!("place name played remaining goal_difference points deduction {RANGE}");
        let has = |field: fn(&Standing) -> bool| self.standings().iter().any(field);
        let has_split = basis.league.split().is_some();
        let later = [
            group_column(basis),
            ("parted_by", !basis.tie_rule.criteria().is_empty()),
            ("best_at_split", has_split),
            ("worst_at_split", has_split),
            ("won_close", has(|row| row.won_close.is_some())),
            ("lost_close", has(|row| row.lost_close.is_some())),
            ("bonus_points", has(|row| row.bonus_points.is_some())),
        ];
        let record =
            ["won", "drawn", "lost", "goals_for", "goals_against"].map(|name| (name, true));
        let mut sheet = Sheet::new(basis, &columns, &[&later[..], &record].concat());
        for row in self.standings() {
            let (best, worst) = row
                .at_split
                .map(|bounds| bounds.within().into_inner())
                .unzip();
            let at_split = json!({ "best_at_split": best, "worst_at_split": worst });
            sheet.push(&[json!(row), at_split]);
        }
        sheet
    }
}

impl Csv for ScenarioReport {
    /// A record for each match, then one for each row of the final table.
    fn sheet(&self) -> Sheet {
        let columns = "record date home away result home_goals away_goals matters name place \
                       played goal_difference points aim exact place_between";
        let later = [("allowed", true), group_column(&self.basis)];
        let mut sheet = Sheet::new(&self.basis, columns, &later);
        for (record, picks) in [("match", &self.matches), ("assumed", &self.assumed_scores)] {
            for pick in picks.iter().map(|pick| json!(pick)) {
                let [home, away] = [0, 1].map(|side| &pick["score"][side]);
                let more = json!({ "record": record, "home_goals": home, "away_goals": away });
                sheet.push(&[pick, more]);
            }
        }
        for row in &self.table {
            let mut objects = vec![json!({ "record": "table" }), json!(row)];
            if row.name == self.team.name {
                objects.extend([json!({ "aim": self.aim }), json!(self.reach)]);
            }
            sheet.push(&objects);
        }
        sheet
    }
}

impl Csv for NeedsReport {
    fn sheet(&self) -> Sheet {
        let columns = "place zone name points remaining possible certain exact outlook \
                       possible_between certain_between";
        let has_extra = self
            .targets
            .iter()
            .any(|target| target.cut.crosses_groups());
        let later = [group_column(&self.basis), ("extra", has_extra)];
        let mut sheet = Sheet::new(&self.basis, columns, &later);
        for target in &self.targets {
            let zone = json!({ "zone": target.zone });
            for row in &target.teams {
                sheet.push(&[json!(row), json!(target.cut), zone.clone()]);
            }
        }
        sheet
    }
}

impl Csv for NextMatch {
    fn sheet(&self) -> Sheet {
        let columns = format!("name date home away result points {RANGE}");
        let later = [
            group_column(&self.basis),
            ("outcomes", self.results.len() > 3),
        ];
        let mut sheet = Sheet::new(&self.basis, &columns, &later);
        let more = json!({ "name": self.team.name, "group": self.team.group, "result": "today" });
        let after = self.results.iter().map(|branch| json!(branch));
        for prospects in chain([json!(self.today)], after) {
            sheet.push(&[prospects, json!(self.fixture), more.clone()]);
        }
        sheet
    }
}

impl Csv for History {
    fn sheet(&self) -> Sheet {
        let columns = format!("date name place played points {RANGE}");
        let mut sheet = Sheet::new(&self.basis, &columns, &[group_column(&self.basis)]);
        for day in 0..self.dates().count() {
            for run in &self.runs {
                let more =
                    json!({ "name": run.name, "group": run.group, "zones": run.verdicts[day] });
                sheet.push(&[json!(run.steps[day]), more]);
            }
        }
        sheet
    }
}

impl Csv for Chances {
    /// A record for each team. With a team named, one more for each result of the coming matches.
    fn sheet(&self) -> Sheet {
        let places = (1..=self.basis.last_place())
            .map(|place| format!("place_{place}"))
            .collect_vec();
        let columns = format!(
            "name points expected_points best worst exact zones {} runs seed",
            places.join(" ")
        );
        let later = ["home", "away", "outcomes", "chance"].map(|name| (name, self.focus.is_some()));
        let later = chain!([group_column(&self.basis)], later).collect_vec();
        let mut sheet = Sheet::new(&self.basis, &columns, &later);
        let draw = json!({ "runs": self.runs, "seed": self.seed });
        for row in &self.teams {
            let by_place =
                Value::from_iter(izip!(places.iter().cloned(), row.places.iter().copied()));
            sheet.push(&[json!(row), by_place, draw.clone()]);
        }
        if let Some(focus) = &self.focus {
            for game in chain!(&focus.next, &focus.others) {
                for result in &game.results {
                    let name = json!({ "name": focus.team.name });
                    sheet.push(&[json!(result), json!(game.fixture), name, draw.clone()]);
                }
            }
        }
        sheet
    }
}
