//! The table, and who has clinched or is out of each zone.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::bar::Scale;
use super::grid::{Grid, hang_marks};
use super::{FAINT, Page, WIDTH, styled, unbroken};
use crate::render::{Doubts, Text, phrases};
use crate::wording::printable;
use crate::{Standing, Table, Verdict};

/// Names keep this much room, however many places the bars must span.
const NAME_ROOM: usize = 15;
/// The largest group of a zone is counted, not named, if it has more teams than this.
const MOST_NAMED: usize = 10;

impl Text for Table {
    fn text(&self) -> String {
        let mut page = Page::new(self.basis());
        page.gap();
        page.lines(self.rows());
        page.styled(
            FAINT,
            "● place today   ━ best to worst final place   │ edge of a zone",
        );
        for (at, zone) in self.basis().zones.iter().enumerate() {
            page.heading(&phrases::zone(zone));
            self.verdicts(&mut page, at, zone.is_feared(self.basis().teams()));
        }
        page.finish(self.basis(), &self.doubts())
    }
}

impl Table {
    fn rows(&self) -> Vec<String> {
        let standings = self.standings();
        let has_deductions = standings.iter().any(|row| row.deduction != 0);
        let header = format!(
            "#|Team|P|GD|Pts|{}|Best|Worst",
            if has_deductions { "Ded" } else { "" }
        );
        let cells = |row: &Standing| {
            let (place, sign) =
                phrases::shared_place(row.place, standings.iter().map(|it| it.place));
            let [best, worst] = phrases::ends(row.bounds);
            vec![
                format!("{place}{sign}"),
                printable(&row.name),
                row.played.to_string(),
                phrases::signed(row.goal_difference),
                row.points.to_string(),
                if row.deduction == 0 {
                    String::new()
                } else {
                    phrases::signed(-row.deduction)
                },
                best,
                worst,
            ]
        };
        let mut rows = standings.iter().map(cells).collect_vec();
        for column in [0, 6, 7] {
            hang_marks(&mut rows, column);
        }
        let grid = Grid::new("rnrrrrrr", rows).under(&header);
        let least = grid.least_width(NAME_ROOM);
        let beside_full_bars = (WIDTH - 2).saturating_sub(Scale::full_width(self.basis()));
        // Where the bars can't have a column a place anyway, names take what the rest leave.
        let room = if least <= beside_full_bars {
            beside_full_bars
        } else {
            least + 8
        };
        let lines = grid.lines(room.min(WIDTH - 8));
        let scale = Scale::new(self.basis(), (WIDTH - 2).saturating_sub(lines[0].width()));
        let header = format!("{}  {}", lines[0], scale.header());
        let rows = lines[1..].iter().zip(standings).map(|(line, row)| {
            format!(
                "{line}  {}",
                scale.bar(row.bounds.within(), Some(row.place))
            )
        });
        itertools::chain!([styled(FAINT, header.trim_end())], rows).collect()
    }

    fn verdicts(&self, page: &mut Page, zone: usize, is_feared: bool) {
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
        for (at, (verdict, rows)) in groups.iter().enumerate() {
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
                all if all == self.standings().len() => format!("all {all} teams"),
                many if counted.is_some() && at + 1 == groups.len() => {
                    format!("the other {many} teams")
                }
                _ => rows.iter().map(|row| unbroken(&row.name)).join(", "),
            };
            page.paragraph(&format!("  {}: ", phrases::capitalised(label)), &names);
        }
    }
}
