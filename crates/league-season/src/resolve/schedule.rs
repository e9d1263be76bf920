//! The matches under judgement, and ways to count them.

use std::collections::HashMap;

use itertools::Itertools;
use jiff::civil::Date;
use league_bounds::{League, LeagueError};

use super::Calendar;
use crate::listing::{Label, Row};

/// Room for every team under more than one spelling.
const MAX_SPELLINGS: usize = 2 * League::MAX_TEAMS;

/// A row, with its teams numbered and its date decided.
#[derive(Clone, Copy)]
pub(super) struct Game<'a> {
    pub row: &'a Row,
    pub home: usize,
    pub away: usize,
    pub date: Option<Date>,
}

impl Game<'_> {
    /// The two teams, whoever is at home.
    pub fn pair(&self) -> [usize; 2] {
        [self.home.min(self.away), self.home.max(self.away)]
    }
}

#[derive(Clone)]
pub(super) struct Schedule<'a> {
    pub teams: Vec<Label>,
    /// By date if every played game has one, and else in the order of the file.
    pub games: Vec<Game<'a>>,
    /// How many of the first teams stay in the league even without a game.
    declared: usize,
}

impl<'a> Schedule<'a> {
    pub fn new(
        declared: &[Label],
        rows: &[&'a Row],
        calendar: Calendar,
    ) -> Result<Self, LeagueError> {
        if rows.len() > League::MAX_MATCHES {
            return Err(LeagueError::TooManyMatches);
        }
        let names = declared
            .iter()
            .chain(rows.iter().flat_map(|row| &row.teams));
        let teams = names
            .unique()
            .take(MAX_SPELLINGS + 1)
            .cloned()
            .collect_vec();
        if teams.len() > MAX_SPELLINGS {
            return Err(LeagueError::TeamCount);
        }
        let index: HashMap<&Label, usize> = teams.iter().zip(0..).collect();
        let games = rows.iter().map(|&row| Game {
            row,
            home: index[&row.teams[0]],
            away: index[&row.teams[1]],
            date: calendar.date(row),
        });
        let mut games = games.collect_vec();
        if games
            .iter()
            .all(|game| game.date.is_some() || game.row.score.is_none())
        {
            games.sort_by_key(|game| game.date.unwrap_or(Date::MAX));
        }
        Ok(Self {
            teams,
            games,
            declared: declared.len(),
        })
    }

    pub fn name(&self, team: usize) -> String {
        self.teams[team].to_string()
    }

    pub fn tally(&self) -> Tally {
        Tally::new(self.teams.len(), &self.games)
    }

    /// Takes out the games at the positions that `is_out` picks, and then any team left idle.
    /// Gives the lines of those games.
    pub fn remove(&mut self, mut is_out: impl FnMut(usize, &Game<'a>) -> bool) -> Vec<usize> {
        let games = self.games.drain(..).enumerate();
        let (out, kept): (Vec<_>, Vec<_>) = games.partition(|(at, game)| is_out(*at, game));
        self.games = kept.into_iter().map(|(_, game)| game).collect();
        let tally = self.tally();
        self.keep_teams(|team, declared| team < declared || tally.games_of(team) > 0);
        out.iter().map(|(_, game)| game.row.line).sorted().collect()
    }

    /// Gives each team's games to `heirs[team]`, and drops the teams that gave theirs away.
    pub fn merge(&mut self, heirs: &[usize]) {
        for game in &mut self.games {
            (game.home, game.away) = (heirs[game.home], heirs[game.away]);
        }
        self.keep_teams(|team, _| heirs[team] == team);
    }

    fn keep_teams(&mut self, stays: impl Fn(usize, usize) -> bool) {
        let kept = (0..self.teams.len())
            .filter(|&team| stays(team, self.declared))
            .collect_vec();
        let renumbered = |team| kept.partition_point(|&other| other < team);
        for game in &mut self.games {
            (game.home, game.away) = (renumbered(game.home), renumbered(game.away));
        }
        self.declared = renumbered(self.declared);
        self.teams = kept.iter().map(|&team| self.teams[team].clone()).collect();
    }

    /// Whether every game has been played, and no team has hosted another twice.
    pub fn is_results_only(&self) -> bool {
        self.games.iter().all(|game| game.row.score.is_some()) && !self.repeats_a_pairing()
    }

    pub fn repeats_a_pairing(&self) -> bool {
        !self.games.iter().map(|it| (it.home, it.away)).all_unique()
    }
}

/// How often each team hosts each other one, in some games.
pub(super) struct Tally {
    hosted: Vec<usize>,
    games: Vec<usize>,
}

impl Tally {
    pub fn new<'g, 'a: 'g>(teams: usize, games: impl IntoIterator<Item = &'g Game<'a>>) -> Self {
        let mut tally = Self {
            hosted: vec![0; teams * teams],
            games: vec![0; teams],
        };
        for game in games {
            tally.hosted[game.home * teams + game.away] += 1;
            tally.games[game.home] += 1;
            tally.games[game.away] += 1;
        }
        tally
    }

    pub fn forget(&mut self, game: &Game<'_>) {
        self.hosted[game.home * self.games.len() + game.away] -= 1;
        self.games[game.home] -= 1;
        self.games[game.away] -= 1;
    }

    pub fn hosted(&self, home: usize, away: usize) -> usize {
        self.hosted[home * self.games.len() + away]
    }

    pub fn meetings(&self, [one, other]: [usize; 2]) -> usize {
        self.hosted(one, other) + self.hosted(other, one)
    }

    pub fn games_of(&self, team: usize) -> usize {
        self.games[team]
    }

    /// The teams that have a game.
    pub fn active(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.games.len()).filter(|&team| self.games[team] > 0)
    }

    /// A test of whether two teams never meet, and together have no more games than some team has
    /// alone.
    pub fn could_be_one_team(&self) -> impl Fn([usize; 2]) -> bool {
        let most_games = self.most_games();
        move |pair @ [one, other]| {
            self.meetings(pair) == 0 && self.games[one] + self.games[other] <= most_games
        }
    }

    /// The teams with over half the usual number of games. Others are guests, or slips of the pen.
    pub fn members(&self) -> Vec<usize> {
        let usual = self.median_games();
        self.active()
            .filter(|&team| 2 * self.games[team] > usual)
            .collect()
    }

    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        self.active()
            .tuple_combinations()
            .map(|(one, other)| [one, other])
    }

    /// How often every two active teams meet, if that is the same for all.
    pub fn round_robins(&self) -> Option<usize> {
        self.pairs()
            .map(|pair| self.meetings(pair))
            .all_equal_value()
            .ok()
    }

    pub fn has_equal_teams(&self) -> bool {
        self.active().map(|team| self.games[team]).all_equal()
    }

    pub fn median_games(&self) -> usize {
        median(self.active().map(|team| self.games[team]))
    }

    pub fn most_games(&self) -> usize {
        self.games.iter().copied().max().unwrap_or(0)
    }

    /// The number of pairs that meet at all.
    pub fn links(&self) -> usize {
        self.pairs().filter(|&pair| self.meetings(pair) > 0).count()
    }

    /// Whether teams have three opponents on average. In a knock-out, half of them have one.
    pub fn is_dense(&self) -> bool {
        2 * self.links() >= 3 * self.active().count()
    }

    /// Whether all teams have about as many opponents. In a knock-out, winners have more.
    pub fn is_balanced(&self) -> bool {
        let opponents = |team| {
            self.active()
                .filter(|&other| self.meetings([team, other]) > 0)
                .count()
        };
        let extremes = self.active().map(opponents).minmax().into_option();
        extremes.is_none_or(|(fewest, most)| most <= 2 * fewest)
    }

    /// The active teams, in groups between which there is no game.
    pub fn components(&self) -> Vec<Vec<usize>> {
        let mut unseen = self.active().collect_vec();
        let mut components = Vec::new();
        while !unseen.is_empty() {
            let mut members = vec![unseen.remove(0)];
            let mut visited = 0;
            while let Some(&team) = members.get(visited) {
                members.extend(unseen.extract_if(.., |other| self.meetings([team, *other]) > 0));
                visited += 1;
            }
            components.push(members);
        }
        components
    }

    /// Whether every two of `teams` meet.
    pub fn all_meet(&self, teams: &[usize]) -> bool {
        teams
            .iter()
            .tuple_combinations()
            .all(|(&one, &other)| self.meetings([one, other]) > 0)
    }
}

/// The upper median, or 0 of nothing.
pub(super) fn median(numbers: impl Iterator<Item = usize>) -> usize {
    let sorted = numbers.sorted_unstable().collect_vec();
    sorted.get(sorted.len() / 2).copied().unwrap_or(0)
}
