//! From the table at a split to the league that follows it.

use itertools::Itertools;

use super::TieRule;
use crate::model::{Carried, League, LeagueError};

impl League {
    /// The league once it has split into `groups`, each a name with its teams' indices, from the
    /// top down. Points are carried, and places run on from group to group. Add the matches that
    /// follow to the league that this returns.
    ///
    /// The groups must agree with the points. Where teams are level, they overrule `rule`.
    ///
    /// # Errors
    /// If the split is not reached, or the groups are not ones that it can give.
    pub fn after_split(
        &self,
        groups: &[(impl AsRef<str>, Vec<usize>)],
        rule: &TieRule,
    ) -> Result<Self, LeagueError> {
        let split = self.split().filter(|_| self.fixtures().next().is_none());
        let split = split.ok_or(LeagueError::SplitNotReached)?;
        let sizes = groups.iter().map(|group| group.1.iter().unique().count());
        if !sizes.eq(split.sizes().iter().copied()) {
            return Err(LeagueError::WrongGroupSizes(split.clone()));
        }
        let (mut league, rule) = (self.until_split(), rule.at_split());
        league.set_split_groups(groups)?;
        for ((_, teams), carry) in groups.iter().zip(split.carries()) {
            for &team in teams {
                let team = self.team(team)?;
                league.records[team.index()].carried =
                    Carried::new(*carry, team.points(), *team.place(&rule).start());
            }
        }
        let group = |team: usize| league.records[team].group;
        let mut pairs = self.teams().cartesian_product(self.teams());
        match pairs.find(|(a, b)| a.points() > b.points() && group(a.index()) > group(b.index())) {
            Some((ahead, behind)) => Err(LeagueError::AgainstSplit {
                ahead: ahead.name().to_owned(),
                behind: behind.name().to_owned(),
            }),
            None => Ok(league),
        }
    }
}
