//! "When was it settled?"

use itertools::Itertools;

use crate::render::document::{Column, Document, Entry, Grid, Row};
use crate::render::{Doubts, Page, Svg, phrases};
use crate::{History, Step};

/// The width of `28 Apr 2024`.
const DATE_WIDTH: usize = 11;

const SETTLED: [Column; 3] = [
    Column::figures("Date"),
    Column::names("Team"),
    Column::words("Verdict"),
];

impl Page for History {
    fn figure(&self) -> Option<svg::Document> {
        Some(self.svg())
    }

    fn page(&self) -> Document {
        let mut page = super::begin(self.basis());
        page.small_print(phrases::backdating(self.basis()).map(str::to_owned));
        for (at, zone) in self.basis().zones.iter().enumerate() {
            page.heading(phrases::zone(zone));
            self.settlements(&mut page, at, zone.is_feared(self.basis().teams()));
        }
        page.heading("Best and worst final place, on the dates when they changed");
        page.entries(self.dates().enumerate().filter_map(|(at, date)| {
            let changed = self
                .runs()
                .iter()
                .filter(|run| at == 0 || run.steps[at].bounds != run.steps[at - 1].bounds);
            let changed = changed
                .map(|run| (&run.name, range(&run.steps[at])))
                .collect_vec();
            let ranges = match changed.iter().map(|(_, range)| range).all_equal_value() {
                Err(None) => return None,
                Ok(range) if changed.len() == self.runs().len() => {
                    vec![format!("every team {range}")]
                }
                _ => changed
                    .iter()
                    .map(|(name, it)| format!("{name} {it}"))
                    .collect(),
            };
            let date = date.map_or("Start".to_owned(), phrases::day);
            Some(Entry {
                label: format!("{date:>DATE_WIDTH$}"),
                names: ranges,
            })
        }));
        super::finish(page, self.basis(), &self.doubts())
    }
}

fn range(step: &Step) -> String {
    let range = step.bounds.within().into_inner();
    let range = [range.0, range.1].iter().dedup().join("-");
    range + &phrases::marks(step.bounds)
}

impl History {
    fn settlements(&self, page: &mut Document, zone: usize, is_feared: bool) {
        let settled = self
            .runs()
            .iter()
            .filter_map(|run| Some((run, run.settlements[zone]?)));
        let rows = settled
            .sorted_by_key(|(_, it)| it.date)
            .map(|(run, settlement)| {
                let date = settlement.date.map_or("Start".to_owned(), phrases::day);
                let by = if settlement.is_exact { "" } else { "by " };
                let verdict = phrases::standing(settlement.verdict, is_feared);
                Row::new([format!("{by}{date}"), run.name.clone(), verdict.to_owned()])
            });
        page.grid(Grid::new(&SETTLED, rows).without_header());
        let open = self
            .runs()
            .iter()
            .filter(|run| run.settlements[zone].is_none())
            .collect_vec();
        if !open.is_empty() {
            let is_proved = open
                .iter()
                .filter_map(|run| run.steps.last())
                .all(|it| it.bounds.exact().is_some());
            let label = if is_proved {
                phrases::undecided(self.basis(), is_feared)
            } else {
                "not settled"
            };
            let names = open.iter().map(|run| run.name.clone()).collect();
            page.entries([Entry {
                label: phrases::capitalised(label),
                names,
            }]);
        }
    }
}
