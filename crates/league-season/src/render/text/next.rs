//! "Must we win on Saturday?"

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::bar::Scale;
use super::grid::{Grid, hang_marks};
use super::{FAINT, Page, WIDTH, styled};
use crate::render::{Doubts, Text, phrases};
use crate::wording::{and, printable};
use crate::{NextMatch, TeamResult, Verdict, Zone};

impl Text for NextMatch {
    fn text(&self) -> String {
        let (basis, fixture) = (self.basis(), self.fixture());
        let name = |team| printable(basis.name(team));
        let opponent = match fixture.home == self.team() {
            true => format!("at home to {}", name(fixture.away)),
            false => format!("away to {}", name(fixture.home)),
        };
        let when = fixture.date.map(|date| format!(", {}", phrases::day(date)));
        let mut page = Page::new(basis);
        page.heading(&format!(
            "{} {opponent}{}",
            name(self.team()),
            when.unwrap_or_default()
        ));
        page.lines(self.rows());
        page.gap();
        for (result, subject) in TeamResult::ALL
            .into_iter()
            .zip(["A win", "A draw", "A defeat"])
        {
            page.paragraph("", &format!("{subject} {}.", self.effects(result)));
        }
        page.finish(basis, &self.doubts())
    }
}

impl NextMatch {
    fn rows(&self) -> Vec<String> {
        let after = TeamResult::ALL.map(|result| self.after(result));
        let branches = itertools::chain!([self.today()], after).collect_vec();
        let labels = ["Today", "After a win", "After a draw", "After a defeat"];
        let rows = labels.into_iter().zip(&branches).map(|(label, branch)| {
            let [best, worst] = phrases::ends(branch.bounds);
            vec![label.to_owned(), branch.points.to_string(), best, worst]
        });
        let mut rows = rows.collect_vec();
        hang_marks(&mut rows, 2);
        hang_marks(&mut rows, 3);
        let lines = Grid::new("lrrr", rows)
            .under("|Pts|Best|Worst")
            .lines(WIDTH);
        let scale = Scale::new(self.basis(), (WIDTH - 4).saturating_sub(lines[0].width()));
        let header = format!("  {}  {}", lines[0], scale.header());
        let rows = lines[1..].iter().zip(branches);
        let rows =
            rows.map(|(line, it)| format!("  {line}  {}", scale.bar(it.bounds.within(), None)));
        itertools::chain!([styled(FAINT, header.trim_end())], rows).collect()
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
