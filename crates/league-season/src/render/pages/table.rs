//! The table, what parted level teams, and who has clinched or is out of each zone.

use std::iter::zip;

use itertools::Itertools;

use super::frame::{self, Page};
use crate::render::document::{Document, Grid, NameList, Row};
use crate::render::phrases::{self, capitalised};
use crate::report::basis::Basis;
use crate::report::table::{Standing, Table};
use crate::report::verdict::{Doubts, Verdict};
use crate::rules::zone::Zone;

/// The longest list under a zone is counted, not named, if it has most of the teams and more
/// than this.
const MOST_NAMED: usize = 10;

impl Page for Table {
    fn page(&self) -> Document {
        let basis = &self.basis;
        let mut page = frame::begin(basis);
        for section in self.sections() {
            let (columns, cells) = section.cells(true);
            let rows = zip(cells, &section.rows);
            let rows = rows.map(|(cells, (_, row))| Row::new(cells).with_bar(row.bar()));
            let grid = Grid::new(columns, rows);
            page.group_heading(section.heading);
            page.grid(match section.zone {
                Some(_) => grid,
                None => grid.on_scale(section.scale),
            });
        }
        let partings = self.partings();
        if !partings.is_empty() {
            page.heading(match basis.league.is_by_share() {
                true => "Level on percentage".to_owned(),
                false => format!("Level on {}s", phrases::unit(basis)),
            });
            page.entries(partings);
        }
        if basis.league.split().is_some() {
            let basis = basis.clone().until_split();
            for zone in basis.zones.iter() {
                page.heading(format!("{} at the split", zone.name()));
                let verdict =
                    |row: &Standing| Verdict::of(zone, row.at_split.unwrap_or(row.bounds), None);
                page.entries(self.lists(&basis, zone, verdict));
            }
        }
        for (at, zone) in basis.zones.iter().enumerate() {
            page.heading(phrases::zone(basis, zone));
            page.entries(self.lists(basis, zone, |row| row.verdicts[at]));
            if let Some(news) = self.clinched_without_playing(at) {
                page.paragraph(news);
            }
        }
        page.small_print(self.partial_goals_key());
        frame::finish(page, basis, &self.doubts())
    }
}

impl Table {
    /// The teams under the label that each gets, from the highest verdict down.
    fn lists(
        &self,
        basis: &Basis,
        zone: &Zone,
        verdict: impl Fn(&Standing) -> Verdict,
    ) -> Vec<NameList> {
        const INSIDE: u8 = 1;
        let labelled = self.standings().iter().map(|row| {
            let rank = match verdict(row) {
                Verdict::Above => 0,
                Verdict::Inside => INSIDE,
                Verdict::Open | Verdict::Unknown(_) => 2,
                Verdict::Below => 3,
            };
            let label = phrases::standing(basis, zone, verdict(row));
            ((rank, label), basis.short(&row.name))
        });
        let mut lists = labelled.into_group_map().into_iter().sorted().collect_vec();
        // Who has clinched is the news, so they are always named.
        let longest = lists
            .iter()
            .position_max_by_key(|((rank, _), names)| (*rank != INSIDE, names.len()));
        let most_named = MOST_NAMED.max(self.standings().len() * 3 / 5);
        if let [(_, names)] = &mut lists[..] {
            *names = vec![match names.len() {
                2 => "both teams".to_owned(),
                all => format!("all {all} teams"),
            }];
        } else if let Some(at) = longest.filter(|&at| lists[at].1.len() > most_named) {
            let (label, names) = lists.remove(at);
            lists.push((label, vec![format!("the other {} teams", names.len())]));
        }
        let entries = lists.into_iter().map(|((_, label), names)| NameList {
            label: capitalised(label),
            names,
        });
        entries.collect()
    }
}
