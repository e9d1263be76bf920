//! Counts of who plays whom.

use itertools::Itertools;

/// How often each team hosts each other one, in some games.
#[derive(Clone)]
pub(crate) struct Tally {
    hosted: Vec<usize>,
    games: Vec<usize>,
}

impl Tally {
    /// Counts `pairings`, each a home team and an away team.
    pub fn new(teams: usize, pairings: impl IntoIterator<Item = [usize; 2]>) -> Self {
        let mut tally = Self {
            hosted: vec![0; teams * teams],
            games: vec![0; teams],
        };
        for [home, away] in pairings {
            tally.hosted[home * teams + away] += 1;
            tally.games[home] += 1;
            tally.games[away] += 1;
        }
        tally
    }

    pub fn forget(&mut self, [home, away]: [usize; 2]) {
        self.hosted[home * self.games.len() + away] -= 1;
        self.games[home] -= 1;
        self.games[away] -= 1;
    }

    /// One game for each pair that meets more than once.
    pub fn rematches(&self) -> Self {
        let pairs = self.pairs().filter(|&pair| self.meetings(pair) > 1);
        Self::new(self.games.len(), pairs)
    }

    pub fn hosted(&self, home: usize, away: usize) -> usize {
        self.hosted[home * self.games.len() + away]
    }

    pub fn meetings(&self, [one, other]: [usize; 2]) -> usize {
        self.hosted(one, other) + self.hosted(other, one)
    }

    /// How often each two of `teams` meet.
    pub fn meetings_among(&self, teams: &[usize]) -> impl Iterator<Item = usize> {
        let pairs = teams.iter().tuple_combinations();
        pairs.map(|(&one, &other)| self.meetings([one, other]))
    }

    pub fn games_of(&self, team: usize) -> usize {
        self.games[team]
    }

    pub fn opponents(&self, team: usize) -> impl Iterator<Item = usize> {
        (0..self.games.len()).filter(move |&other| self.meetings([team, other]) > 0)
    }

    /// The teams that have a game.
    pub fn active(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.games.len()).filter(|&team| self.games[team] > 0)
    }

    /// The teams with over half the usual number of games. Others are guests, or slips of the pen.
    pub fn members(&self) -> Vec<usize> {
        let usual = self.median_games();
        self.active()
            .filter(|&team| 2 * self.games[team] > usual)
            .collect()
    }

    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        self.active().tuple_combinations::<(_, _)>().map(Into::into)
    }

    /// How often every two active teams meet, if that is the same for all.
    pub fn round_robins(&self) -> Option<usize> {
        self.pairs()
            .map(|pair| self.meetings(pair))
            .all_equal_value()
            .ok()
    }

    /// How often each of the members meets each other one, at least.
    pub fn fewest_meetings(&self) -> usize {
        self.meetings_among(&self.members()).min().unwrap_or(0)
    }

    /// A pair that meets least, and one that meets most.
    pub fn extremes(&self) -> Option<([usize; 2], [usize; 2])> {
        let extremes = self.pairs().minmax_by_key(|&pair| self.meetings(pair));
        extremes.into_option()
    }

    /// The most often that any team hosts any other.
    pub fn most_hosted(&self) -> usize {
        self.hosted.iter().copied().max().unwrap_or(0)
    }

    pub fn has_equal_teams(&self) -> bool {
        self.active().map(|team| self.games[team]).all_equal()
    }

    pub fn median_games(&self) -> usize {
        median(self.active().map(|team| self.games[team])).unwrap_or(0)
    }

    pub fn most_games(&self) -> usize {
        self.games.iter().copied().max().unwrap_or(0)
    }

    /// The number of pairs that meet at all.
    pub fn links(&self) -> usize {
        self.pairs().filter(|&pair| self.meetings(pair) > 0).count()
    }

    /// Whether every two active teams meet.
    pub fn is_complete(&self) -> bool {
        self.pairs().all(|pair| self.meetings(pair) > 0)
    }

    /// Whether a fifth of the pairs or more never meet, which postponements can't explain.
    pub fn is_sparse(&self) -> bool {
        5 * self.links() <= 4 * self.pairs().count()
    }

    /// Whether teams have three opponents on average. In a knock-out, half of them have one.
    pub fn is_dense(&self) -> bool {
        2 * self.links() >= 3 * self.active().count()
    }

    /// Whether all teams have about as many opponents. In a knock-out, winners have more.
    pub fn is_balanced(&self) -> bool {
        let opponents = |team| self.opponents(team).count();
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

    /// The fixtures with which each pair of `teams` meets as often as is `wanted` of it.
    pub fn missing(
        &self,
        teams: impl Iterator<Item = usize> + Clone,
        wanted: impl Fn([usize; 2]) -> usize,
    ) -> Vec<[usize; 2]> {
        let mut fixtures = Vec::new();
        for (one, other) in teams.tuple_combinations() {
            let mut hosted = [self.hosted(one, other), self.hosted(other, one)];
            while hosted[0] + hosted[1] < wanted([one, other]) {
                // Whoever has hosted less is at home. Between equals it varies, to share it out.
                let host = match hosted[0] == hosted[1] {
                    true => (one + other) % 2,
                    false => usize::from(hosted[1] < hosted[0]),
                };
                hosted[host] += 1;
                fixtures.push([[one, other], [other, one]][host]);
            }
        }
        fixtures
    }

    /// Whether every two of `teams` meet.
    pub fn all_meet(&self, teams: &[usize]) -> bool {
        !self.meetings_among(teams).contains(&0)
    }
}

/// The upper median.
pub(crate) fn median<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut sorted = values.into_iter().sorted_unstable();
    sorted.nth(sorted.len() / 2)
}
