//! The table, and who has clinched or is out of each zone.

use itertools::Itertools;

use crate::render::document::{Bar, Column, Document, Entry, Grid, Row};
use crate::render::{Doubts, Page, phrases};
use crate::{Standing, Table, Verdict};

/// The largest group of a zone is counted, not named, if it has more teams than this.
const MOST_NAMED: usize = 10;

const COLUMNS: [Column; 8] = [
    Column::figures("#"),
    Column::names("Team"),
    Column::figures("P").minor(),
    Column::figures("GD").minor(),
    Column::figures("Pts"),
    Column::figures("Ded").minor(),
    Column::figures("Best"),
    Column::figures("Worst"),
];

impl Page for Table {
    fn page(&self) -> Document {
        let mut page = super::begin(self.basis());
        let rows = self.standings().iter().map(|row| self.row(row));
        page.grid(Grid::new(&COLUMNS, rows).on_scale(super::scale(self.basis())));
        for (at, zone) in self.basis().zones.iter().enumerate() {
            page.heading(phrases::zone(zone));
            self.verdicts(&mut page, at, zone.is_feared(self.basis().teams()));
        }
        super::finish(page, self.basis(), &self.doubts())
    }
}

impl Table {
    fn row(&self, row: &Standing) -> Row {
        let (place, sign) =
            phrases::shared_place(row.place, self.standings().iter().map(|it| it.place));
        let [best, worst] = phrases::ends(row.bounds);
        let deduction = (row.deduction != 0).then(|| phrases::signed(-row.deduction));
        let cells = [
            format!("{place}{sign}"),
            row.name.clone(),
            row.played.to_string(),
            phrases::signed(row.goal_difference),
            row.points.to_string(),
            deduction.unwrap_or_default(),
            best,
            worst,
        ];
        Row::new(cells).with_bar(Bar {
            places: row.bounds.within(),
            today: Some(row.place),
        })
    }

    fn verdicts(&self, page: &mut Document, zone: usize, is_feared: bool) {
        let order = [
            Verdict::Above,
            Verdict::Inside,
            Verdict::Open,
            Verdict::Below,
        ];
        let groups = order.map(|verdict| {
            let rows = self
                .standings()
                .iter()
                .filter(|row| row.verdicts[zone] == verdict);
            (verdict, rows.collect_vec())
        });
        let mut groups = groups
            .into_iter()
            .filter(|(_, rows)| !rows.is_empty())
            .collect_vec();
        let largest = groups.iter().position_max_by_key(|(_, rows)| rows.len());
        let counted = largest.filter(|&at| groups[at].1.len() > MOST_NAMED);
        if let Some(at) = counted {
            groups[at..].rotate_left(1);
        }
        page.entries(groups.iter().enumerate().map(|(at, (verdict, rows))| {
            let is_unproved =
                *verdict == Verdict::Open && rows.iter().any(|it| it.bounds.exact().is_none());
            let label = if is_unproved {
                "not settled"
            } else if *verdict == Verdict::Open {
                phrases::undecided(self.basis(), is_feared)
            } else {
                phrases::standing(*verdict, is_feared)
            };
            let names = match rows.len() {
                all if all == self.standings().len() => vec![format!("all {all} teams")],
                many if counted.is_some() && at + 1 == groups.len() => {
                    vec![format!("the other {many} teams")]
                }
                _ => rows.iter().map(|row| row.name.clone()).collect(),
            };
            Entry {
                label: phrases::capitalised(label),
                names,
            }
        }));
    }
}
