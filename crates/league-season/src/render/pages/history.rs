//! "When was it settled?"

use itertools::Itertools;
use jiff::civil::Date;
use league_bounds::Doubt;

use super::frame::{self, Page};
use crate::render::chart::canvas::Svg;
use crate::render::document::{Column, Document, Grid, NameList, Row};
use crate::render::{phrases, small_print};
use crate::report::history::{History, Run, Settlement};
use crate::report::verdict::{Doubts, Verdict, doubts};

/// The width of `28 Apr 2024`.
const DATE_WIDTH: usize = 11;

impl Page for History {
    fn page(&self) -> Document {
        let basis = &self.basis;
        let mut page = frame::begin(basis);
        page.caveats(small_print::backdating(basis));
        for (at, zone) in basis.zones.iter().enumerate() {
            page.heading(phrases::zone(basis, zone));
            page.grid(self.settled(at));
            page.entries(self.unsettled(at));
        }
        page.heading("Best and worst final place, on the dates when they changed");
        page.entries(self.dates().enumerate().filter_map(|(at, date)| {
            Some(NameList {
                label: format!("{:>DATE_WIDTH$}", day(date)),
                names: self.changes(at)?,
            })
        }));
        frame::finish(page, basis, &self.doubts())
    }

    fn figure(&self) -> Option<svg::Document> {
        Some(self.svg())
    }
}

fn day(date: Option<Date>) -> String {
    date.map_or("Start".to_owned(), phrases::day)
}

/// Whether it was settled on a day when the team had no match.
fn was_idle(run: &Run, settlement: Settlement) -> bool {
    let mut days = run.steps.iter().tuple_windows();
    days.any(|(eve, day)| day.date == settlement.date && day.played == eve.played)
}

impl History {
    fn settled(&self, at: usize) -> Grid {
        let (basis, zone) = (&self.basis, &self.basis.zones[at]);
        let row = |(run, settled): (&Run, Settlement)| {
            let by = if settled.is_exact { "" } else { "by " };
            let is_prize = settled.verdict == Verdict::Inside && !zone.kind().is_bad();
            let is_idle = is_prize && settled.is_exact && was_idle(run, settled);
            let how = if is_idle { " without playing" } else { "" };
            Row::new([
                format!("{by}{}", day(settled.date)),
                basis.short(&run.name),
                basis.pool.and(run.group.clone()).unwrap_or_default(),
                format!("{}{how}", phrases::standing(basis, zone, settled.verdict)),
            ])
        };
        let columns = [
            Column::figures("Date"),
            Column::names("Team"),
            Column::names("Group").minor(),
            Column::words("Verdict"),
        ];
        let runs = self.runs.iter();
        let settled = runs.filter_map(|run| Some((run, run.settled[at]?)));
        let by_date = settled.sorted_by_key(|(_, settled)| settled.date);
        Grid::new(columns, by_date.map(row)).without_header()
    }

    fn unsettled(&self, at: usize) -> impl Iterator<Item = NameList> {
        let runs = self.runs.iter().filter(|run| run.settled[at].is_none());
        let labelled = runs.filter_map(|run| {
            let label =
                phrases::standing(&self.basis, &self.basis.zones[at], run.verdicts.last()?[at]);
            Some((phrases::capitalised(label), self.basis.short(&run.name)))
        });
        let lists = labelled.into_group_map().into_iter().sorted();
        lists.map(|(label, names)| NameList { label, names })
    }

    /// The teams whose range changed at this step, each with its new one.
    fn changes(&self, at: usize) -> Option<Vec<String>> {
        let shown = |run: &Run, at: usize| {
            let bounds = run.steps[at].bounds;
            (bounds.within(), doubts(bounds).contains(&Doubt::Stopped))
        };
        let runs = self.runs.iter();
        let changed = runs.filter(|run| at == 0 || shown(run, at) != shown(run, at - 1));
        let changed = changed.collect_vec();
        let range = |run: &&Run| phrases::range(run.steps[at].bounds);
        let with_name = |run: &&Run| format!("{} {}", self.basis.short(&run.name), range(run));
        match changed.iter().map(range).all_equal_value() {
            Err(None) => None,
            Ok(range) if changed.len() == self.basis.teams() => {
                Some(vec![format!("every team {range}")])
            }
            _ => Some(changed.iter().map(with_name).collect()),
        }
    }
}
