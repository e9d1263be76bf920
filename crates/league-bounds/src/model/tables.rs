//! Parting a league into tables: groups from the start, or a split late on.

use super::{Group, League, LeagueError, Split, Team, TeamKey};
use crate::engine::TeamSet;

impl League {
    /// Gives `teams` a table of their own. Every match still counts, whoever it is against. The
    /// teams that are in no group form one more table.
    ///
    /// # Errors
    /// If a team is unknown or already in a group, the group has no team, another has its name,
    /// or the league is to split.
    pub fn add_group(
        &mut self,
        name: impl Into<String>,
        teams: impl IntoIterator<Item = impl TeamKey>,
    ) -> Result<(), LeagueError> {
        if self.split.is_some() {
            return Err(LeagueError::SplitWithGroups);
        }
        self.push_group(name.into(), self.set_of(teams)?, 1)
    }

    /// The teams of each table: the groups in order, then any teams that are in none.
    pub(crate) fn tables(&self) -> impl Iterator<Item = TeamSet> {
        let groups = (0..self.groups.len()).map(Some).chain([None]);
        let tables = groups.map(|group| TeamSet::positions(&self.records, |it| it.group == group));
        tables.filter(|table| !table.is_empty())
    }

    fn set_of(&self, teams: impl IntoIterator<Item: TeamKey>) -> Result<TeamSet, LeagueError> {
        teams.into_iter().map(|team| team.index_in(self)).collect()
    }

    /// Makes a conference of `teams`, which should be whole groups. [Wild cards](crate::Cut::and_wild_cards)
    /// are given within it. The teams that are in no conference form one more.
    ///
    /// # Errors
    /// If a team is unknown, or it or its group is in another conference too. Add groups first.
    pub fn add_conference(
        &mut self,
        name: impl Into<String>,
        teams: impl IntoIterator<Item = impl TeamKey>,
    ) -> Result<(), LeagueError> {
        let teams = self.set_of(teams)?;
        for team in teams.iter().map(|team| Team::new(self, team)) {
            if team.conference().is_some() || !team.table().is_within(teams) {
                return Err(LeagueError::ConferencesOverlap(team.name().to_owned()));
            }
        }
        for team in teams {
            self.records[team].conference = Some(self.conferences.len());
        }
        self.conferences.push(Group {
            name: name.into(),
            teams: teams.iter().collect(),
            first_place: 1,
        });
        Ok(())
    }

    /// Makes a division of some `teams` of one table. It has no table of its own, and only
    /// tie-breaks go by it. Without one, a team's division is its group.
    ///
    /// # Errors
    /// If a team is unknown.
    pub fn add_division(
        &mut self,
        teams: impl IntoIterator<Item = impl TeamKey>,
    ) -> Result<(), LeagueError> {
        let teams = self.set_of(teams)?;
        for team in teams {
            self.records[team].division = teams.first();
        }
        Ok(())
    }

    /// Orders its tables by points per match played, and not by points.
    ///
    /// # Errors
    /// If the league is to split.
    pub fn rank_by_share(&mut self) -> Result<(), LeagueError> {
        if self.split.is_some() {
            return Err(LeagueError::SplitByShare);
        }
        self.is_by_share = true;
        Ok(())
    }

    /// Sets the groups of a league whose split is past, each a name with its teams' indices, from
    /// the top down. Places run on from group to group, and points stay as they are.
    /// [`after_split`](Self::after_split) also carries the points.
    ///
    /// # Errors
    /// As [`add_group`](Self::add_group), or if a team is left out.
    pub fn set_split_groups(
        &mut self,
        groups: &[(impl AsRef<str>, Vec<usize>)],
    ) -> Result<(), LeagueError> {
        if self.split.is_some() || !self.groups.is_empty() {
            return Err(LeagueError::SplitWithGroups);
        }
        let (mut league, mut places) = (self.clone(), 0);
        for (name, teams) in groups {
            let teams = self.set_of(teams.iter().copied())?;
            league.push_group(name.as_ref().to_owned(), teams, places + 1)?;
            places += teams.len();
        }
        let teams = self.teams().len();
        if places != teams {
            return Err(LeagueError::SplitSizes { places, teams });
        }
        *self = league;
        Ok(())
    }

    /// Says that the table splits once the league's matches are played. Add no later match: the
    /// groups are not known yet. [`after_split`](Self::after_split) goes on from there.
    ///
    /// The solver's places are then final ones, and may be intervals with
    /// [`Doubt::Split`](crate::Doubt::Split). Scenarios and totals go as far as the split.
    ///
    /// # Errors
    /// If the sizes don't add up to the number of teams, or the league has groups or goes by share.
    pub fn set_split(&mut self, split: Split) -> Result<(), LeagueError> {
        let (places, teams) = (split.sizes().iter().sum(), self.teams().len());
        if places != teams {
            return Err(LeagueError::SplitSizes { places, teams });
        }
        if !self.groups.is_empty() {
            return Err(LeagueError::SplitWithGroups);
        }
        if self.is_by_share {
            return Err(LeagueError::SplitByShare);
        }
        self.split = Some(split);
        Ok(())
    }

    /// This league as if it ended at its split, so that its bounds under
    /// [`TieRule::at_split`](crate::TieRule::at_split) are the places at the split.
    #[must_use]
    pub fn until_split(&self) -> Self {
        let mut league = self.clone();
        league.split = None;
        league
    }

    /// `first` is the group's highest place.
    fn push_group(
        &mut self,
        name: String,
        teams: TeamSet,
        first: usize,
    ) -> Result<(), LeagueError> {
        if teams.is_empty() {
            return Err(LeagueError::EmptyGroup(name));
        }
        if self.groups.iter().any(|group| group.name == name) {
            return Err(LeagueError::DuplicateGroup(name));
        }
        for team in teams.iter().map(|team| Team::new(self, team)) {
            if let Some(other) = team.group() {
                return Err(LeagueError::GroupsOverlap {
                    team: team.name().to_owned(),
                    groups: [other.name.clone(), name],
                });
            }
        }
        for team in teams {
            self.records[team].group = Some(self.groups.len());
        }
        self.groups.push(Group {
            name,
            teams: teams.iter().collect(),
            first_place: first,
        });
        Ok(())
    }
}
