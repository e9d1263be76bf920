//! Notes on the matches that count in the end, so that no later pass can make one untrue.

use itertools::chain;
use league_import::Caveat;
use league_import::listing::Status;

use super::schedule::{Context, Game, Passed, Schedule};
use super::shape::Layout;
use super::stages::Stage;
use crate::note::{Note, RowNote};

/// Tells of the stages of one table.
pub(super) fn on_table(schedule: &mut Schedule<'_>) -> Passed {
    let Context { rules, shape, .. } = schedule.context;
    let is_declared = !rules.stage.is_empty() || !rules.not_counted.is_empty();
    if shape.layout == Layout::Split || is_declared || schedule.has_groups() {
        return Ok(());
    }
    let mut stages = schedule.stages();
    for stage in Stage::all(schedule)
        .into_iter()
        .filter(Stage::may_be_knockout)
    {
        stages.retain(|label| *label != stage.label);
        schedule.tell(RowNote::Misnamed(stage.label.clone()), |game| {
            game.stage() == stage.label
        });
    }
    schedule
        .notes
        .extend((stages.len() > 1).then_some(Note::StagesAdded(stages)));
    Ok(())
}

/// What there is to tell about single rows.
pub(super) fn on_rows(games: &[Game<'_>], context: Context<'_>) -> Vec<Note> {
    let skipped = context.listing.skipped.iter().copied();
    let mut told = Vec::new();
    for game in games {
        let (row, is_mended) = (game.row, game.date != context.calendar.date(game.row));
        let mut tell = |kind: Option<RowNote>| told.extend(kind.map(|kind| (row.line, kind)));
        tell(row.caveat.clone().map(RowNote::Read));
        tell((row.status == Status::Cancelled).then_some(RowNote::Cancelled));
        tell(game.is_void().then_some(RowNote::Void));
        tell(is_mended.then_some(RowNote::YearMended));
    }
    told.sort_by_key(|&(line, _)| line);
    let notes = told.into_iter().filter_map(|(line, kind)| kind.on([line]));
    chain(RowNote::Read(Caveat::NoMatch).on(skipped), notes).collect()
}
