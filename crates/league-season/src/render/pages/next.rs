//! "Must we win on Saturday?"

use itertools::{Itertools, chain, izip};

use crate::render::document::{Bar, Column, Document, Grid, Row};
use crate::render::fate::Fates;
use crate::render::{Doubts, Page, phrases};
use crate::report::{Pool, Side};
use crate::{NextMatch, TeamResult, Verdict};

const COLUMNS: [Column; 4] = [
    Column::words(""),
    Column::figures("Pts"),
    Column::figures("Best"),
    Column::figures("Worst"),
];

/// What one result does.
#[derive(PartialEq)]
enum Effect {
    /// It settles this, in words that follow the team's name.
    Settles(String),
    Nothing,
    NothingProved,
}

impl Page for NextMatch {
    fn page(&self) -> Document {
        let (basis, fixture) = (self.basis(), self.fixture());
        let (venue, opponent) = match fixture.home == self.team() {
            true => ("at home to", fixture.away),
            false => ("away to", fixture.home),
        };
        // A tournament's grounds are mostly neutral.
        let venue = if basis.pool == Some(Pool::Group) {
            "v"
        } else {
            venue
        };
        let teams = format!(
            "{} {venue} {}",
            basis.name(self.team()),
            basis.name(opponent)
        );
        let group = basis.group(self.team()).map(str::to_owned);
        let mut page = super::begin(basis);
        page.heading(chain!([teams], group, fixture.date.map(phrases::day)).join(", "));
        page.grid(self.ranges());
        page.list(self.sentences());
        super::finish(page, basis, &self.doubts())
    }
}

impl NextMatch {
    fn ranges(&self) -> Grid {
        let after = TeamResult::ALL.map(|result| self.after(result));
        let labels = ["Today", "After a win", "After a draw", "After a defeat"];
        let rows = izip!(labels, chain!([self.today()], after)).map(|(label, branch)| {
            let [best, worst] = phrases::ends(branch.bounds);
            Row::new([label.to_owned(), branch.points.to_string(), best, worst]).with_bar(Bar {
                places: branch.bounds.within(),
                today: None,
            })
        });
        let scale = super::scale(self.basis(), self.basis().group(self.team()));
        Grid::new(&COLUMNS, rows).on_scale(scale)
    }

    /// One sentence for each run of results that have the same effect.
    fn sentences(&self) -> Vec<String> {
        let (name, fates) = (self.basis().name(self.team()), Fates::of(self.basis()));
        if !self.today().verdicts.contains(&Verdict::Open) {
            return vec![format!("Every zone is already settled for {name}.")];
        }
        let effects = TeamResult::ALL.map(|result| self.effect(&fates, result));
        let results = izip!(["a win", "a draw", "a defeat"], effects).collect_vec();
        let sentences = results.chunk_by(|one, next| one.1 == next.1).map(|run| {
            let results = run.iter().map(|it| it.0).join(" or ");
            let subject = phrases::capitalised(&results);
            match (&run[0].1, run.len() == TeamResult::ALL.len()) {
                (Effect::Settles(fate), true) => format!("Whatever the result, {name} {fate}."),
                (Effect::Settles(fate), false) => format!("With {results}, {name} {fate}."),
                (Effect::Nothing, true) => {
                    "No result of this match settles anything by itself.".into()
                }
                (Effect::Nothing, false) => format!("{subject} settles nothing by itself."),
                (Effect::NothingProved, true) => "No result is proved to settle anything.".into(),
                (Effect::NothingProved, false) => {
                    format!("{subject} is not proved to settle anything.")
                }
            }
        });
        sentences.collect()
    }

    fn effect(&self, fates: &Fates, result: TeamResult) -> Effect {
        let (today, after) = (self.today(), self.after(result));
        let [was, is] = [today, after].map(|it| fates.sides(it.bounds, &it.verdicts));
        let newly = |side: Side| {
            let edges = was.iter().zip(&is);
            let settled = edges.filter(move |(was, is)| was.1.is_none() && is.1 == Some(side));
            settled.map(move |(_, is)| is.0.on(side).to_owned())
        };
        // Clearing an edge clears all those under it, and so for falling short of one.
        let news = chain!(newly(Side::Above).next(), newly(Side::Below).next_back()).join(", but ");
        let mut zones = after.verdicts.iter().zip(&after.is_open);
        if !news.is_empty() {
            Effect::Settles(news)
        } else if zones.all(|(&verdict, &is_open)| is_open || verdict != Verdict::Open) {
            Effect::Nothing
        } else {
            Effect::NothingProved
        }
    }
}
