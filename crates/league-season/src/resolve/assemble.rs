//! The season that the finished tables make.

use itertools::Itertools;

use super::competition::Picked;
use super::schedule::{Game, Schedule};
use super::shape::Layout;
use super::{dates, doubts, groups, remarks, sport, standings};
use crate::error::SeasonError;
use crate::note::Note;
use crate::season::{Match, Season};

/// Puts the tables together. There is at least one.
pub(super) fn season(tables: &[Schedule<'_>], picked: Picked<'_>) -> Result<Season, SeasonError> {
    let context = tables[0].context;
    let teams = tables.iter().flat_map(|table| &table.teams).collect_vec();
    let mut builder = Season::builder(teams.iter().map(|team| &*team.name))?;
    let (mut games, mut added, mut first_team) = (Vec::new(), Vec::new(), 0);
    for table in tables {
        games.extend(table.games.iter().map(|game| Game {
            home: first_team + game.home,
            away: first_team + game.away,
            ..*game
        }));
        for [home, away] in &table.added {
            added.push(Match::added([first_team + home, first_team + away]));
        }
        first_team += table.teams.len();
    }
    if tables.len() > 1 {
        games.sort_by_key(|game| game.row.span.start);
        dates::sort(&mut games);
    }

    let scoring = sport::scoring(&games, context.rules);
    doubts::refuse(tables, &games, scoring)?;
    for (index, team) in teams.iter().enumerate() {
        if let Some(standing) = team.standing {
            builder.set_record(index, standings::record(standing, context.rules)?)?;
        }
    }
    if context.shape.layout != Layout::Conferences {
        let labels = tables.iter().flat_map(Schedule::groups).collect_vec();
        for name in labels.iter().flatten().unique() {
            builder.add_group(name, groups::members(&labels, name))?;
        }
    }
    builder.set_scoring(scoring)?;
    for game in &games {
        let listed = sport::listed(game, context.rules.away_first, scoring);
        builder.add_match(listed.map_err(|kind| context.refuse(game.row, kind))?)?;
    }
    for fixture in added {
        builder.add_match(fixture)?;
    }
    builder.season.set_title(&picked.title.unwrap_or_default());
    // One table of several conferences, or across a split, crowns nobody.
    let is_overall = tables[0].notes.contains(&Note::OneTable) && context.shape.times().is_none();
    builder.season.is_stage =
        is_overall || context.rules.picks_stages() && tables.iter().any(Schedule::is_over);
    builder.season.date_fault = dates::fault(&games, context);
    let notes = tables.iter().flat_map(|table| table.notes.clone());
    builder.season.lasting_notes = Note::merged(notes.chain(remarks::on_rows(&games, context)));
    Ok(builder.build())
}
