//! From the rows of a file to the schedule of one season.
//!
//! The work is a list of passes, each of which joins names, leaves out rows with a note, or
//! refuses the file. [`fill`] then decides whether what stays is the whole season.

mod aliases;
mod assemble;
mod calendar;
mod competition;
mod dates;
mod doubles;
mod doubts;
mod fill;
mod groups;
mod layout;
mod outline;
mod phase;
mod play_offs;
mod remarks;
mod results;
mod schedule;
mod shape;
mod spelling;
mod sport;
mod stages;
mod standings;
mod strike;

use league_import::listing::{Format, Listing};

use crate::error::SeasonError;
use crate::rules::edition::Edition;
use crate::rules::outline::Outline;
use crate::season::Season;
use calendar::Calendar;
use competition::Picked;
pub(crate) use outline::outline;
use schedule::{Context, Passed, Schedule};
use shape::Shape;

type Pass = fn(&mut Schedule<'_>) -> Passed;

/// The contest format declares its teams and its schedule.
const CONTEST: &[Pass] = &[aliases::apply, strike::withdrawn, strike::refuse_self_play];

/// The matches that a table of standings doesn't count are too few to show play-offs or a split.
const AFTER_STANDINGS: &[Pass] = &[
    dates::mend,
    aliases::apply,
    standings::match_names,
    strike::byes,
    strike::withdrawn,
    stages::leave_out_cups,
    stages::leave_out_by_label,
    standings::refuse_strangers,
    results::refuse_doubtful,
    sport::refuse_other,
    strike::refuse_self_play,
    doubles::leave_out_copies,
    standings::label_groups,
    groups::pick,
    standings::check,
    standings::refuse_other_points,
];

const SEASON: &[Pass] = &[
    dates::mend,
    aliases::apply,
    spelling::join_alike,
    strike::byes,
    strike::withdrawn,
    strike::void_teams,
    stages::keep_chosen,
    stages::leave_out_cups,
    groups::label,
    stages::leave_out_play_offs,
    groups::find_unlabelled,
    phase::keep_declared,
    strike::refuse_self_play,
    stages::refuse_no_league,
    results::refuse_doubtful,
    sport::refuse_other,
    groups::pick,
];

const EACH_TABLE: &[Pass] = &[
    spelling::join_short_names,
    // The order matters: an unplayed play-off looks like a repeated row, and a repeated row at the
    // end looks like a play-off.
    play_offs::leave_out_unmistakable,
    doubles::leave_out,
    play_offs::leave_out_beyond_shape,
    spelling::refuse_second_names,
    groups::refuse_unconnected,
    layout::refuse_undeclared,
    remarks::on_table,
];

/// Picks one competition, joins spellings, leaves out byes, play-offs and doubles, and adds the
/// fixtures that are missing. The season's notes tell of each step. It has yet to be given its rules.
pub(crate) fn season(
    listing: &Listing<'_>,
    edition: &Edition,
    outline: &Outline,
) -> Result<Season, SeasonError> {
    let rules = &edition.rules;
    let calendar = Calendar::of(&listing.rows, rules.dates);
    let picked = competition::pick(listing, rules, calendar)?;
    let context = Context {
        listing,
        rules,
        known_deductions: &edition.deductions,
        calendar,
        shape: Shape::declared(rules, listing),
        wanted_group: picked.wanted_group,
    };
    let mut tables = tables(Schedule::new(&picked.rows, context)?, &picked)?;
    phase::leave_out_cancelled(&mut tables)?;
    let mut season = assemble::season(&tables, picked)?;
    season.outline = outline.clone();
    Ok(season)
}

fn tables<'a>(
    mut schedule: Schedule<'a>,
    picked: &Picked<'a>,
) -> Result<Vec<Schedule<'a>>, SeasonError> {
    let mut tables = if schedule.context.has_standings() {
        run(AFTER_STANDINGS, &mut schedule)?;
        return Ok(vec![schedule]);
    } else if schedule.context.listing.format == Format::Contest {
        run(CONTEST, &mut schedule)?;
        vec![schedule]
    } else {
        run(SEASON, &mut schedule)?;
        let mut tables = groups::tables(schedule);
        tables
            .iter_mut()
            .try_for_each(|table| run(EACH_TABLE, table))?;
        tables
    };
    fill::complete(&mut tables, picked)?;
    Ok(tables)
}

fn run(passes: &[Pass], schedule: &mut Schedule<'_>) -> Passed {
    passes.iter().try_for_each(|pass| pass(schedule))
}
