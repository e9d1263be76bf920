//! Teams that are ranked apart from the rest.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{League, LeagueError, TeamKey};

/// Teams with a table of their own: a tournament's group, a conference, or part of a split league.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    name: String,
    teams: Vec<usize>,
    first_place: usize,
}

impl Group {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The indices of its teams, in order.
    pub fn teams(&self) -> &[usize] {
        &self.teams
    }

    /// Its places. They start at 1, but run on from group to group after a split.
    pub fn places(&self) -> RangeInclusive<usize> {
        self.first_place..=self.first_place + self.teams.len() - 1
    }
}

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
        let teams = teams.into_iter().map(|team| team.index_in(self));
        self.add_group_from(1, name.into(), teams.try_collect()?)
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
            league.add_group_from(places + 1, name.as_ref().to_owned(), teams.clone())?;
            places += teams.iter().unique().count();
        }
        let teams = self.teams().len();
        if places != teams {
            return Err(LeagueError::SplitSizes { places, teams });
        }
        *self = league;
        Ok(())
    }

    /// The groups, in the order in which they were added.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    fn add_group_from(
        &mut self,
        first_place: usize,
        name: String,
        mut teams: Vec<usize>,
    ) -> Result<(), LeagueError> {
        teams.sort_unstable();
        teams.dedup();
        if teams.is_empty() {
            return Err(LeagueError::EmptyGroup(name));
        }
        if self.groups.iter().any(|group| group.name == name) {
            return Err(LeagueError::DuplicateGroup(name));
        }
        for &team in &teams {
            let team = self.team(team)?;
            if let Some(first) = team.group() {
                return Err(LeagueError::GroupsOverlap {
                    team: team.name().to_owned(),
                    groups: [first.name.clone(), name],
                });
            }
        }
        for &team in &teams {
            self.records[team].group = Some(self.groups.len());
        }
        self.groups.push(Group {
            name,
            teams,
            first_place,
        });
        Ok(())
    }
}
