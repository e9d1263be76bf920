//! Judging the stages that a file labels. A label only suggests; the matches under it decide.

use itertools::Itertools;

use super::schedule::{Game, Tally};
use super::{Settling, competition};
use crate::import::stage;
use crate::season::find_team;
use crate::{Note, SeasonError, SeasonErrorKind};

/// The name of the stage whose matches have no label.
pub(super) const REGULAR: &str = "Regular season";
/// A column with more labels than this holds no stages.
const MAX_STAGES: usize = 100;

struct Stage {
    label: String,
    /// The positions of its games in the schedule, rising.
    games: Vec<usize>,
    teams: Vec<usize>,
    /// Whether it has the shape of a league: every team meets several others.
    is_dense: bool,
}

impl Stage {
    fn may_be_knockout(&self) -> bool {
        // A lone `Relegation` tie is a play-off, though its label doesn't say so.
        let is_one_tie = self.teams.len() == 2 && stage::is_group(&self.label);
        !self.is_dense && (stage::is_knockout(&self.label) || is_one_tie)
    }

    fn is_group_of(&self, league: &Stage) -> bool {
        (self.is_dense || stage::is_group(&self.label))
            && 4 * self.teams.len() <= 3 * league.teams.len()
            && self.teams.iter().all(|team| league.teams.contains(team))
    }
}

fn label_of<'a>(game: &Game<'a>) -> &'a str {
    match &*game.row.stage {
        "" => REGULAR,
        label => label,
    }
}

impl Settling<'_> {
    /// Leaves out labelled play-offs, and refuses a labelled split.
    pub(super) fn judge_stages(&mut self) -> Result<(), SeasonError> {
        if self.choices.counts_every_stage() {
            return Ok(());
        }
        let labels = self.schedule.games.iter().map(label_of).unique();
        let labels = labels.map(str::to_owned).collect_vec();
        if !self.choices.stages.is_empty() {
            return self.keep_chosen_stages(&labels);
        }
        if labels.len() > MAX_STAGES {
            self.notes.push(Note::StagesAdded { stages: labels });
            return Ok(());
        }
        let stages = labels.into_iter().map(|label| self.stage(label));
        let (knockouts, leagues): (Vec<_>, Vec<_>) = stages.partition(Stage::may_be_knockout);
        let largest = leagues.iter().rev().max_by_key(|stage| stage.games.len());
        let largest = largest.ok_or(SeasonErrorKind::NoLeague)?;
        let groups = leagues
            .iter()
            .filter(|stage| stage.is_group_of(largest))
            .collect_vec();
        if let Some(first) = groups.first() {
            let split = SeasonErrorKind::Split {
                groups: groups.iter().map(|stage| stage.label.clone()).collect(),
                before: largest.label.clone(),
                is_labelled: true,
                after: self.tally_of(&largest.games).median_games(),
                sizes: groups.iter().map(|stage| stage.teams.len()).collect(),
            };
            return Err(self.refuse(self.schedule.games[first.games[0]].row, split));
        }
        let league = leagues
            .iter()
            .flat_map(|it| it.games.clone())
            .sorted()
            .collect_vec();
        let (misnamed, play_offs): (Vec<_>, Vec<_>) = knockouts
            .into_iter()
            .partition(|it| self.is_needed(it, &league));
        let out = play_offs
            .iter()
            .map(|stage| stage.label.as_str())
            .collect_vec();
        let lines = self
            .schedule
            .remove(|_, game| out.contains(&label_of(game)));
        if !lines.is_empty() {
            self.notes.push(Note::PlayOffs { lines });
        }
        let misnamed = misnamed
            .into_iter()
            .map(|it| Note::MisnamedStage { stage: it.label });
        self.notes.extend(misnamed);
        if leagues.len() > 1 && self.schedule.tally().components().len() == 1 {
            let stages = leagues.into_iter().map(|stage| stage.label).collect();
            self.notes.push(Note::StagesAdded { stages });
        }
        Ok(())
    }

    fn keep_chosen_stages(&mut self, labels: &[String]) -> Result<(), SeasonError> {
        let found = self.choices.stages.iter().map(|wanted| {
            competition::find(wanted, labels)
                .ok_or_else(|| competition::unknown("stage", wanted, labels.to_vec()))
        });
        let chosen: Vec<&str> = found.try_collect()?;
        self.schedule
            .remove(|_, game| !chosen.contains(&label_of(game)));
        Ok(())
    }

    fn stage(&self, label: String) -> Stage {
        let games = self
            .schedule
            .games
            .iter()
            .positions(|game| label_of(game) == label);
        let games = games.collect_vec();
        let tally = self.tally_of(&games);
        Stage {
            label,
            games,
            teams: tally.active().collect(),
            is_dense: tally.is_dense() && tally.is_balanced(),
        }
    }

    fn tally_of<'p>(&self, positions: impl IntoIterator<Item = &'p usize>) -> Tally {
        let games = positions.into_iter().map(|&at| &self.schedule.games[at]);
        Tally::new(self.schedule.teams.len(), games)
    }

    /// Whether a stage named like a knock-out is part of the league: its teams are the
    /// league's, and it completes the round robin or comes before the league is half over.
    fn is_needed(&self, stage: &Stage, league: &[usize]) -> bool {
        let without = self.tally_of(league);
        let has_outsider = stage.teams.iter().any(|&team| without.games_of(team) == 0);
        if has_outsider || without.round_robins().is_some() {
            return false;
        }
        let completes = self
            .tally_of(league.iter().chain(&stage.games))
            .round_robins()
            .is_some();
        let is_whole_round = stage.teams.len() + 1 >= without.active().count();
        completes || is_whole_round || stage.games.last() < league.get(league.len() / 2)
    }

    /// Refuses divisions that no column tells apart, unless `team` picks one, by the label of
    /// its matches or by a member.
    pub(super) fn pick_connected(&mut self, wanted: Option<&str>) -> Result<(), SeasonError> {
        let tally = self.schedule.tally();
        let divisions = tally.components();
        // In its first rounds one league also falls apart, into pairs and rings.
        let is_whole = |teams: &Vec<usize>| teams.len() >= 3 && tally.all_meet(teams);
        let are_apart = divisions.len() > 1 && (tally.is_dense() || divisions.iter().all(is_whole));
        let labels = divisions.iter().map(|teams| {
            let games = self
                .schedule
                .games
                .iter()
                .filter(|game| teams.contains(&game.home));
            games
                .map(label_of)
                .all_equal_value()
                .ok()
                .map(str::to_owned)
        });
        let labels: Option<Vec<String>> = labels.collect();
        let labels = labels.filter(|labels| labels.len() > 1 && labels.iter().all_unique());
        let chosen = match (wanted, labels) {
            (Some(wanted), Some(labels)) => {
                let found = competition::find(wanted, &labels);
                let at = labels
                    .iter()
                    .position(|label| Some(label.as_str()) == found);
                at.ok_or_else(|| competition::unknown("division", wanted, labels))?
            }
            (Some(wanted), None) if are_apart => {
                let team = find_team(wanted, &self.schedule.teams)?;
                divisions
                    .iter()
                    .position(|it| it.contains(&team))
                    .unwrap_or(0)
            }
            (Some(wanted), None) => {
                let known = self
                    .schedule
                    .games
                    .iter()
                    .map(|game| game.row.division.to_string());
                let known = known.take(1).filter(|label| !label.is_empty()).collect();
                return Err(competition::unknown("division", wanted, known));
            }
            (None, Some(labels)) if are_apart => {
                return Err(SeasonErrorKind::SeveralDivisions(labels).into());
            }
            (None, None) if are_apart && self.choices.meetings.is_none() => {
                let names = divisions.iter().map(|teams| self.schedule.name(teams[0]));
                return Err(SeasonErrorKind::Unconnected(names.collect()).into());
            }
            (None, _) => return Ok(()),
        };
        self.schedule
            .remove(|_, game| !divisions[chosen].contains(&game.home));
        Ok(())
    }
}
