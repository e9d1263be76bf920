//! "What has to happen?"

use itertools::Itertools;
use league_bounds::{Doubt, Extreme, Ordinal, Outcome, Ties};

use super::grid::{Grid, hang_marks};
use super::{Page, WIDTH};
use crate::render::{Doubts, Text, phrases};
use crate::wording::{count, printable};
use crate::{Pick, ScenarioReport};

impl Text for ScenarioReport {
    fn text(&self) -> String {
        let mut page = Page::new(self.basis());
        page.heading(&self.claim());
        let needed = self.picks().iter().filter(|pick| pick.matters).count();
        page.paragraph(
            "",
            &match (needed, self.picks().len()) {
                (_, 0) => "No match is left to play.".to_owned(),
                (0, _) => "No result can change that.".to_owned(),
                (1, left) => format!(
                    "Here is one way. It takes 1 result, of {} left.",
                    count(left, "match")
                ),
                (_, left) => {
                    format!("Here is one way. It takes {needed} results, of {left} matches left.")
                }
            },
        );
        // The sections share their columns, so all rows are laid out together.
        let rows = self.picks().iter().map(|pick| self.cells(pick));
        let lines = Grid::new("rnlnl", rows).lines(WIDTH - 2);
        let section_of = |pick: &Pick| match (pick.matters, pick.involves(self.team())) {
            (true, true) => 0,
            (true, false) => 1,
            (false, _) => 2,
        };
        let headings = [
            "Its own results",
            "The other results that it takes",
            "These can end any way, all at once; the table below uses the results shown",
        ];
        for (section, heading) in headings.into_iter().enumerate() {
            let picks = self.picks().iter().zip(&lines);
            let picks = picks
                .filter(|(pick, _)| section_of(pick) == section)
                .collect_vec();
            if !picks.is_empty() {
                page.heading(heading);
                page.lines(picks.iter().map(|(_, line)| format!("  {line}")));
            }
        }
        page.heading("Final table");
        page.lines(self.final_table());
        page.finish(self.basis(), &self.doubts())
    }
}

impl ScenarioReport {
    fn claim(&self) -> String {
        let name = printable(self.basis().name(self.team()));
        let (bound, place) = (self.bound(), Ordinal(self.place()));
        let (way, word, limit) = match self.extreme() {
            Extreme::Best => ("high", "higher", bound.low()),
            Extreme::Worst => ("low", "lower", bound.high()),
        };
        let (limit, mark) = (Ordinal(limit), phrases::mark(bound.doubt()));
        match bound.doubt() {
            None => format!("{name} can finish as {way} as {place}."),
            Some(Doubt::Tie) => {
                format!("{name} can finish {place}, and no {word} than {limit}{mark}.")
            }
            Some(_) => format!("{name} can finish {place}, and no {word} than {limit} ({mark})."),
        }
    }

    fn cells(&self, pick: &Pick) -> Vec<String> {
        let [home, away] = [pick.home, pick.away].map(|team| printable(self.basis().name(team)));
        let verb = match pick.outcome {
            Outcome::Home => "beat",
            Outcome::Draw => "draw with",
            Outcome::Away => "lose to",
        };
        vec![
            pick.date.map(phrases::day).unwrap_or_default(),
            home,
            verb.to_owned(),
            away,
            pick.score
                .map(|score| score.to_string())
                .unwrap_or_default(),
        ]
    }

    fn final_table(&self) -> impl Iterator<Item = String> {
        let by_goals = self.basis().ties == Ties::GoalDifference;
        let own = self.basis().name(self.team());
        let rows = self.finish().iter().map(|row| {
            let (place, sign) =
                phrases::shared_place(row.place, self.finish().iter().map(|it| it.place));
            let difference = row.goal_difference.filter(|_| by_goals);
            vec![
                format!("{place}{sign}"),
                printable(&row.name),
                row.played.to_string(),
                difference.map(phrases::signed).unwrap_or_default(),
                row.points.to_string(),
                if row.name == own { "◀" } else { "" }.to_owned(),
            ]
        });
        let mut rows = rows.collect_vec();
        hang_marks(&mut rows, 0);
        let has_goals = rows.iter().any(|row| !row[3].is_empty());
        let header = if has_goals {
            "#|Team|P|GD|Pts|"
        } else {
            "#|Team|P||Pts|"
        };
        Grid::new("rnrrrl", rows).under(header).headed_lines(WIDTH)
    }
}
