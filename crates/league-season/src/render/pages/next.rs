//! "Must we win on Saturday?"

use crate::render::document::{Bar, Column, Document, Grid, Row};
use crate::render::{Doubts, Page, phrases};
use crate::wording::{and, printable};
use crate::{NextMatch, TeamResult, Verdict, Zone};

const COLUMNS: [Column; 4] = [
    Column::words(""),
    Column::figures("Pts"),
    Column::figures("Best"),
    Column::figures("Worst"),
];

impl Page for NextMatch {
    fn page(&self) -> Document {
        let (basis, fixture) = (self.basis(), self.fixture());
        let name = |team| printable(basis.name(team));
        let opponent = match fixture.home == self.team() {
            true => format!("at home to {}", name(fixture.away)),
            false => format!("away to {}", name(fixture.home)),
        };
        let when = fixture.date.map(|date| format!(", {}", phrases::day(date)));
        let mut page = super::begin(basis);
        page.heading(format!(
            "{} {opponent}{}",
            name(self.team()),
            when.unwrap_or_default()
        ));
        page.grid(self.ranges());
        let results = TeamResult::ALL
            .into_iter()
            .zip(["A win", "A draw", "A defeat"]);
        page.list(results.map(|(result, subject)| format!("{subject} {}.", self.effects(result))));
        super::finish(page, basis, &self.doubts())
    }
}

impl NextMatch {
    fn ranges(&self) -> Grid {
        let after = TeamResult::ALL.map(|result| self.after(result));
        let branches = itertools::chain!([self.today()], after);
        let labels = ["Today", "After a win", "After a draw", "After a defeat"];
        let rows = labels.into_iter().zip(branches).map(|(label, branch)| {
            let [best, worst] = phrases::ends(branch.bounds);
            let bar = Bar {
                places: branch.bounds.within(),
                today: None,
            };
            Row::new([label.to_owned(), branch.points.to_string(), best, worst]).with_bar(bar)
        });
        Grid::new(&COLUMNS, rows).on_scale(super::scale(self.basis()))
    }

    fn effects(&self, result: TeamResult) -> String {
        let (today, after) = (self.today(), self.after(result));
        let zones = itertools::izip!(&self.basis().zones, &today.verdicts, &after.verdicts);
        let open = zones.filter(|(_, was, _)| **was == Verdict::Open);
        let effects = and(open.filter_map(|(zone, _, &is)| effect(zone, is, self.basis().teams())));
        match effects.as_str() {
            "" if after.bounds.exact().is_some() => "settles no zone".to_owned(),
            "" => "is not proved to settle any zone".to_owned(),
            _ => effects,
        }
    }
}

fn effect(zone: &Zone, verdict: Verdict, teams: usize) -> Option<String> {
    let name = printable(zone.name());
    Some(match (verdict, zone.is_feared(teams)) {
        (Verdict::Open, _) => return None,
        (Verdict::Inside, _) if zone.is_title() => "clinches the title".to_owned(),
        (_, _) if zone.is_title() => "ends the title race".to_owned(),
        (Verdict::Inside, false) => format!("clinches {name}"),
        (Verdict::Above, false) => format!("secures a finish above {name}"),
        (Verdict::Below, false) => format!("ends the race for {name}"),
        (Verdict::Inside, true) => format!("makes {name} certain"),
        (Verdict::Above, true) => format!("brings safety from {name}"),
        (Verdict::Below, true) => format!("means a finish below {name}"),
    })
}
