//! Play-offs and splits that no label gives away, found by the shape of the season's end.

use itertools::Itertools;

use super::Settling;
use super::schedule::{Schedule, Tally};
use super::stages::REGULAR;
use crate::{Note, SeasonError, SeasonErrorKind};

/// Games among a few teams, after every team has played equally many.
pub(super) struct Knockout {
    /// The position of the first of them.
    pub start: usize,
    /// How often each pair met before, if that is the same for all.
    pub round_robins: Option<usize>,
    /// Whether it has two legs, a bracket or a guest, and so can't be one more round cut short.
    is_unmistakable: bool,
    /// Whether one of its results is between teams with an unplayed game before it. That may be
    /// the same match, put off to the end of the season and listed twice.
    may_hold_a_replay: bool,
}

impl Schedule<'_> {
    pub(super) fn knockout(&self) -> Option<Knockout> {
        let (all, teams) = (self.tally(), self.teams.len());
        let members = all.members();
        let rounds = members.iter().map(|&team| all.games_of(team)).min()?;
        let (before, after) = self.games.split_at_checked(members.len() * rounds / 2)?;
        let (league, end) = (Tally::new(teams, before), Tally::new(teams, after));
        let idle = members
            .iter()
            .filter(|&&team| end.games_of(team) == 0)
            .count();
        let (entrants, brackets) = (end.active().count(), end.components().len());
        let is_level = members.iter().all(|&team| league.games_of(team) == rounds);
        // A bracket is a tree. A match for third place, or a second chance, adds a link or two.
        let is_tree = end.links() + brackets <= entrants + 2 && !end.is_dense();
        if after.is_empty() || !is_level || 4 * idle < members.len() || !is_tree {
            return None;
        }
        let round_robins = league.round_robins();
        let has_guest = round_robins.is_some() && members.len() < teams;
        let unplayed = Tally::new(teams, before.iter().filter(|it| it.row.score.is_none()));
        let mut results = after.iter().filter(|game| game.row.score.is_some());
        Some(Knockout {
            may_hold_a_replay: results.any(|game| unplayed.meetings(game.pair()) > 0),
            start: before.len(),
            round_robins,
            is_unmistakable: has_guest || end.links() < after.len() || end.links() >= brackets + 2,
        })
    }

    /// The groups of a split and the positions of its games: after a round robin, the last
    /// games are all within groups, and in one of them everyone meets again.
    fn split(&self) -> Option<(Vec<Vec<usize>>, Vec<usize>)> {
        let (all, teams) = (self.tally(), self.teams.len());
        let members = all.members();
        let pairs = members.iter().tuple_combinations();
        let fewest = pairs
            .map(|(&one, &other)| all.meetings([one, other]))
            .min()?;
        let mut left = self.tally();
        // Backwards, so that a pair's last meetings are the ones beyond the round robin.
        let extra = self.games.iter().enumerate().rev().filter(|(_, game)| {
            let has_guest = !game.pair().iter().all(|team| members.contains(team));
            let is_extra = has_guest || left.meetings(game.pair()) > fewest;
            left.forget(game);
            is_extra
        });
        let extra = extra.collect_vec();
        let start = extra.last()?.0;
        let end = Tally::new(teams, extra.iter().map(|(_, game)| *game));
        let groups = end.components();
        // Conferences meet more often all season long. Here only a few put-off games intrude.
        let is_at_the_end = 4 * (self.games.len() - start) <= 5 * extra.len();
        let is_group = |it: &Vec<usize>| (4..teams - 1).contains(&it.len()) && end.all_meet(it);
        let is_split = fewest > 0 && is_at_the_end && groups.iter().any(is_group);
        is_split.then(|| (groups, extra.iter().rev().map(|(at, _)| *at).collect()))
    }
}

impl Settling<'_> {
    /// Leaves out unlabelled play-offs and doubles, and refuses an unlabelled split.
    pub(super) fn judge_shape(&mut self) -> Result<(), SeasonError> {
        let may_cut = !self.choices.counts_every_stage();
        // Unplayed play-offs would pass for doubles, and a double at the end for a play-off.
        if may_cut {
            self.leave_out_knockout(|it| it.is_unmistakable && !it.may_hold_a_replay);
        }
        self.leave_out_doubles();
        if may_cut {
            let is_whole = self.listing.format.lists_whole_schedule();
            let (times, is_listed) = (self.choices.times(), self.choices.takes_as_listed());
            self.leave_out_knockout(|knockout| match knockout.round_robins {
                Some(meetings) if !is_listed && (is_whole || times == Some(meetings)) => true,
                _ => knockout.is_unmistakable,
            });
            self.refuse_split()?;
        }
        Ok(())
    }

    fn leave_out_knockout(&mut self, is_sure: impl Fn(&Knockout) -> bool) {
        let Some(knockout) = self.schedule.knockout().filter(is_sure) else {
            return;
        };
        let may_be_league = match self.choices.times() {
            Some(times) => knockout.round_robins != Some(times),
            // Until a pairing comes again, this may be a double round robin under way.
            None => {
                !self.listing.format.lists_whole_schedule()
                    && knockout.round_robins.is_none_or(|meetings| meetings < 2)
                    && !self.schedule.repeats_a_pairing()
            }
        };
        if !may_be_league {
            let lines = self.schedule.remove(|at, _| at >= knockout.start);
            self.notes.push(Note::PlayOffs { lines });
        }
    }

    fn refuse_split(&mut self) -> Result<(), SeasonError> {
        let Some((groups, games)) = self.schedule.split() else {
            return Ok(());
        };
        let first = self.schedule.games[games[0]].row;
        if !self.choices.stages.is_empty() && first.stage.is_empty() {
            self.schedule
                .remove(|at, _| games.binary_search(&at).is_ok());
        } else if self.choices.meetings.is_some() || !self.choices.stages.is_empty() {
            self.notes.push(Note::SplitIgnored);
        } else {
            let name = |group: &Vec<usize>| {
                format!(
                    "{} and {} more",
                    self.schedule.name(group[0]),
                    group.len() - 1
                )
            };
            let split = SeasonErrorKind::Split {
                groups: groups.iter().map(name).collect(),
                before: REGULAR.to_owned(),
                is_labelled: false,
                after: 2 * (self.schedule.games.len() - games.len()) / self.schedule.teams.len(),
                sizes: groups.iter().map(Vec::len).collect(),
            };
            return Err(self.refuse(first, split));
        }
        Ok(())
    }
}
