//! "When was it settled?"

use itertools::Itertools;

use super::grid::Grid;
use super::{Page, WIDTH, unbroken};
use crate::render::{Doubts, Text, phrases};
use crate::wording::printable;
use crate::{History, Step};

/// The width of `28 Apr 2024`.
const DATE_WIDTH: usize = 11;

impl Text for History {
    fn text(&self) -> String {
        let mut page = Page::new(self.basis());
        page.lines(phrases::backdating(self.basis()).map(str::to_owned));
        for (at, zone) in self.basis().zones.iter().enumerate() {
            page.heading(&phrases::zone(zone));
            self.settlements(&mut page, at, zone.is_feared(self.basis().teams()));
        }
        page.heading("Best and worst final place, on the dates when they changed");
        for (at, date) in self.dates().enumerate() {
            let changed = self
                .runs()
                .iter()
                .filter(|run| at == 0 || run.steps[at].bounds != run.steps[at - 1].bounds);
            let changed = changed
                .map(|run| (&run.name, range(&run.steps[at])))
                .collect_vec();
            let ranges = match changed.iter().map(|(_, range)| range).all_equal_value() {
                Err(None) => continue,
                Ok(range) if changed.len() == self.runs().len() => format!("every team {range}"),
                _ => changed
                    .iter()
                    .map(|(name, it)| unbroken(&format!("{name} {it}")))
                    .join(", "),
            };
            let date = date.map_or("Start".to_owned(), phrases::day);
            page.paragraph(&format!("  {date:>DATE_WIDTH$}  "), &ranges);
        }
        page.finish(self.basis(), &self.doubts())
    }
}

fn range(step: &Step) -> String {
    let range = step.bounds.within().into_inner();
    let range = [range.0, range.1].iter().dedup().join("-");
    range + &phrases::marks(step.bounds)
}

impl History {
    fn settlements(&self, page: &mut Page, zone: usize, is_feared: bool) {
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
                vec![
                    format!("{:>DATE_WIDTH$}", format!("{by}{date}")),
                    printable(&run.name),
                    verdict.to_owned(),
                ]
            });
        let lines = Grid::new("rnl", rows).lines(WIDTH - 2);
        page.lines(lines.into_iter().map(|line| format!("  {line}")));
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
            let names = open.iter().map(|run| unbroken(&run.name)).join(", ");
            page.paragraph(&format!("  {}: ", phrases::capitalised(label)), &names);
        }
    }
}
