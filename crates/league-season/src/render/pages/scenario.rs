//! "What has to happen?"

use league_bounds::{Doubt, Extreme, Ordinal, Outcome, Ties};

use crate::render::document::{Column, Document, Grid, Row};
use crate::render::{Doubts, Page, phrases};
use crate::wording::count;
use crate::{Pick, ScenarioReport};

const RESULTS: [Column; 5] = [
    Column::figures("Date"),
    Column::names("Home"),
    Column::words("Result"),
    Column::names("Away"),
    Column::words("Score"),
];
const FINAL_TABLE: [Column; 5] = [
    Column::figures("#"),
    Column::names("Team"),
    Column::figures("P"),
    Column::figures("GD"),
    Column::figures("Pts"),
];

impl Page for ScenarioReport {
    fn page(&self) -> Document {
        let mut page = super::begin(self.basis());
        page.heading(self.claim());
        let needed = self.picks().iter().filter(|pick| pick.matters).count();
        page.paragraph(match (needed, self.picks().len()) {
            (_, 0) => "No match is left to play.".to_owned(),
            (0, _) => "No result can change that.".to_owned(),
            (1, left) => format!(
                "Here is one way. It takes 1 result, of {} left.",
                count(left, "match")
            ),
            (_, left) => {
                format!("Here is one way. It takes {needed} results, of {left} matches left.")
            }
        });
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
            let mut picks = self
                .picks()
                .iter()
                .filter(|pick| section_of(pick) == section)
                .peekable();
            if picks.peek().is_some() {
                page.subheading(heading);
                page.grid(
                    Grid::new(&RESULTS, picks.map(|pick| Row::new(self.cells(pick))))
                        .without_header(),
                );
            }
        }
        page.heading("Final table");
        page.grid(self.final_table());
        super::finish(page, self.basis(), &self.doubts())
    }
}

impl ScenarioReport {
    fn claim(&self) -> String {
        let name = self.basis().name(self.team());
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
        let [home, away] = [pick.home, pick.away].map(|team| self.basis().name(team).to_owned());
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

    fn final_table(&self) -> Grid {
        let by_goals = self.basis().ties == Ties::GoalDifference;
        let own = self.basis().name(self.team());
        let rows = self.finish().iter().map(|row| {
            let (place, sign) =
                phrases::shared_place(row.place, self.finish().iter().map(|it| it.place));
            let difference = row.goal_difference.filter(|_| by_goals);
            Row::new([
                format!("{place}{sign}"),
                row.name.clone(),
                row.played.to_string(),
                difference.map(phrases::signed).unwrap_or_default(),
                row.points.to_string(),
            ])
            .highlighted_if(row.name == own)
        });
        Grid::new(&FINAL_TABLE, rows)
    }
}
