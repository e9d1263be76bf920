//! Splits and conferences that the file shows, and the rules don't give.

use std::cmp::Reverse;

use itertools::Itertools;
use league_import::listing::Winner;

use super::schedule::{Passed, Schedule};
use super::shape::Layout;
use super::stages::Stage;
use crate::error::SeasonErrorKind;
use crate::note::{Note, RowNote};
use crate::season::tally::Tally;

/// The fewest teams in a conference, or in a group that is known by its shape alone.
const SMALLEST_GROUP: usize = 4;

/// The games that follow a split.
pub(super) struct Split {
    /// Their positions in the schedule, rising.
    games: Vec<usize>,
    /// Their stages, if they have their own.
    stages: Vec<Stage>,
}

impl Split {
    fn of(schedule: &Schedule<'_>) -> Option<Self> {
        Self::by_label(schedule).or_else(|| Self::by_shape(schedule))
    }

    /// Stages that each hold a part of the largest stage's teams.
    pub fn by_label(schedule: &Schedule<'_>) -> Option<Self> {
        let mut stages = Stage::all(schedule);
        stages.retain(|stage| !stage.may_be_knockout());
        let league = stages.iter().rev().max_by_key(|stage| stage.games.len())?;
        // A conference's games, unlike a group's, come all through the season.
        let is_late = |stage: &Stage| stage.games[0] > league.games[league.games.len() / 2];
        let is_group = stages
            .iter()
            .map(|stage| stage.is_group_of(league) && is_late(stage));
        let is_group = is_group.collect_vec();
        let stages = stages
            .into_iter()
            .zip(is_group)
            .filter_map(|(stage, is_group)| is_group.then_some(stage))
            .collect_vec();
        let games = stages
            .iter()
            .flat_map(|stage| stage.games.clone())
            .sorted()
            .collect_vec();
        (!games.is_empty()).then_some(Self { games, stages })
    }

    /// After a round robin, the last games are all within groups. Either everyone in one of them
    /// meets again, or the file calls those games another stage.
    fn by_shape(schedule: &Schedule<'_>) -> Option<Self> {
        let all = schedule.tally();
        let games = beyond_round_robins(schedule, &all);
        let extra = || games.iter().map(|&at| &schedule.games[at]);
        let end = schedule.tally_of(extra());
        let groups = end.components();
        // Four in five of the last games must be extra ones, since conferences have them all season.
        let is_at_the_end = 4 * (schedule.games.len() - games.first()?) <= 5 * games.len();
        let sizes = SMALLEST_GROUP..schedule.teams.len().saturating_sub(1);
        let is_group = |teams: &Vec<usize>| sizes.contains(&teams.len()) && end.all_meet(teams);
        let first_stage = schedule.games[0].stage();
        let is_other_stage = all.fewest_meetings() > 1
            && groups.len() > 1
            && extra().all(|game| game.stage() != first_stage);
        let is_split = is_other_stage || is_at_the_end && groups.iter().any(is_group);
        is_split.then_some(Self {
            games,
            stages: Vec::new(),
        })
    }

    fn refusal(&self, schedule: &Schedule<'_>) -> SeasonErrorKind {
        let is_after = |at: &usize| self.games.binary_search(at).is_ok();
        let (after, before): (Vec<_>, Vec<_>) = (0..schedule.games.len()).partition(is_after);
        let end = schedule.tally_at(&after);
        let mut wins = vec![0; schedule.teams.len()];
        for game in before.iter().map(|&at| &schedule.games[at]) {
            match game.row.score.map(Winner::of) {
                Some(Winner::Home) => wins[game.home] += 1,
                Some(Winner::Away) => wins[game.away] += 1,
                _ => {}
            }
        }
        let mut groups = self.groups(schedule, &end);
        groups.sort_by_key(|teams| {
            Reverse(100 * teams.iter().map(|&team| wins[team]).sum::<usize>() / teams.len())
        });
        let labels = self.games.iter().map(|&at| schedule.games[at].stage());
        let labels = labels.filter(|&label| label != schedule.games[0].stage());
        SeasonErrorKind::Split {
            stages: labels.unique().map(str::to_owned).collect(),
            after: schedule.tally_at(&before).median_games(),
            sizes: groups.iter().map(Vec::len).collect(),
        }
    }

    /// The teams of each group, or none if the games so far don't show them.
    fn groups(&self, schedule: &Schedule<'_>, end: &Tally) -> Vec<Vec<usize>> {
        let labelled = self
            .stages
            .iter()
            .map(|stage| stage.teams.clone())
            .collect_vec();
        if labelled
            .concat()
            .into_iter()
            .sorted()
            .eq(0..schedule.teams.len())
        {
            return labelled;
        }
        let mut groups = end.components();
        groups.retain(|teams| teams.len() > 2);
        if groups.is_empty() || !groups.iter().all(|teams| end.all_meet(teams)) {
            return Vec::new();
        }
        // The teams that are left play little or not at all, and are one more group.
        let placed = groups.concat();
        let rest = (0..schedule.teams.len()).filter(|team| !placed.contains(team));
        groups.extend(Some(rest.collect_vec()).filter(|rest| !rest.is_empty()));
        groups
    }
}

/// The positions of the games left over from as many whole round robins as the schedule holds.
/// If it holds none, there are none.
pub(super) fn beyond_round_robins(schedule: &Schedule<'_>, all: &Tally) -> Vec<usize> {
    let (members, fewest) = (all.members(), all.fewest_meetings());
    let mut left = all.clone();
    // Backwards, so that a pair's last meetings are the ones beyond the round robins.
    let extra = (0..schedule.games.len()).rev().filter(|&at| {
        let game = &schedule.games[at];
        let has_guest = game
            .pair()
            .iter()
            .any(|team| members.binary_search(team).is_err());
        let is_extra = has_guest || left.meetings(game.pair()) > fewest;
        left.forget(game.pairing());
        is_extra && fewest > 0
    });
    extra.sorted().collect()
}

/// The teams of each conference, if the schedule shows some: teams that meet twice fall into
/// large sets, and those sets play each other less.
pub(super) fn conferences(schedule: &Schedule<'_>) -> Vec<Vec<usize>> {
    let all = schedule.tally();
    let (rematches, members) = (all.rematches(), all.members().len());
    let mut sets = rematches.components();
    sets.retain(|set| set.len() >= SMALLEST_GROUP);
    let is_nearly_everyone = 10 * sets.iter().map(Vec::len).sum::<usize>() >= 9 * members;
    // Rematches also form sets early in a league's second half, but by then nearly all pairs have met.
    let is_telling = rematches.is_dense() || all.is_sparse() && rematches.links() >= members;
    let play_each_other = all.components().iter().any(|teams| teams.len() >= members);
    if sets.len() > 1 && is_nearly_everyone && is_telling && play_each_other {
        return sets;
    }
    Vec::new()
}

/// Whether teams have equally many games, and nearly all in each conference meet twice.
pub(super) fn has_whole_conferences(tally: &Tally) -> bool {
    let rematches = tally.rematches();
    let sets = rematches.components();
    let pairs: usize = sets.iter().map(|set| set.len() * (set.len() - 1) / 2).sum();
    tally.has_equal_teams() && sets.len() > 1 && 10 * rematches.links() >= 9 * pairs
}

/// Refuses a split or conferences that were not given, since one table by points would be wrong.
/// With the stage before an unlabelled split chosen, leaves out the games after it.
pub(super) fn refuse_undeclared(schedule: &mut Schedule<'_>) -> Passed {
    let (rules, shape) = (schedule.context.rules, schedule.context.shape);
    if shape.layout != Layout::Tables {
        return Ok(());
    }
    if let Some(split) = Split::of(schedule) {
        if rules.picks_stages() && schedule.stages().len() == 1 {
            let kind = RowNote::OtherStages(vec!["after the split".to_owned()]);
            schedule.leave_out_stage(kind, |at, _| split.games.binary_search(&at).is_ok());
            return Ok(());
        }
        // The first rounds of one more round robin may fall into groups by chance.
        let is_overruled = shape.times().is_some() && split.stages.is_empty();
        if rules.stage.is_empty() && !is_overruled {
            let first = schedule.games[split.games[0]].row;
            return Err(schedule.context.refuse(first, split.refusal(schedule)));
        }
    } else {
        let names = |teams: Vec<usize>| {
            teams
                .iter()
                .map(|&team| schedule.name(team))
                .sorted()
                .collect()
        };
        let conferences: Vec<Vec<String>> = conferences(schedule).into_iter().map(names).collect();
        if conferences.is_empty() {
            return Ok(());
        }
        let is_whole = shape.meetings.is_some() || has_whole_conferences(&schedule.tally());
        if !is_whole && !rules.counts_every_stage() {
            return Err(SeasonErrorKind::Conferences(conferences).into());
        }
    }
    schedule.notes.push(Note::OneTable);
    Ok(())
}
