//! Who still plays whom, and how often.

use super::Set;

/// The unplayed matches, with home and away forgotten.
pub struct Graph<const WORDS: usize> {
    teams: usize,
    /// Row by row, how often each pair meets.
    meetings: Vec<i32>,
    /// One layer for each number of meetings that occurs, the least first. Counting a team's
    /// matches against a set then takes one bit count a layer.
    layers: Vec<Layer<WORDS>>,
}

struct Layer<const WORDS: usize> {
    /// How many more meetings this layer stands for than the one before.
    weight: i32,
    /// For each team, those that it meets at least this often.
    opponents: Vec<Set<WORDS>>,
}

impl<const WORDS: usize> Graph<WORDS> {
    pub fn new(teams: usize, fixtures: &[(usize, usize)]) -> Self {
        let mut meetings = vec![0; teams * teams];
        for &(home, away) in fixtures {
            meetings[home * teams + away] += 1;
            meetings[away * teams + home] += 1;
        }
        let (mut layers, mut counted) = (Vec::new(), 0);
        loop {
            let next = meetings
                .iter()
                .map(|&count| if count > counted { count } else { i32::MAX })
                .min();
            let next = next.filter(|&count| count < i32::MAX);
            if next.is_none() && !layers.is_empty() {
                return Self {
                    teams,
                    meetings,
                    layers,
                };
            }
            let beyond = |row: &[i32]| (0..teams).filter(|&other| row[other] > counted).collect();
            let opponents = meetings.chunks(teams).map(beyond).collect();
            let weight = next.map_or(1, |count| count - counted);
            layers.push(Layer { weight, opponents });
            counted += weight;
        }
    }

    pub fn teams(&self) -> usize {
        self.teams
    }

    pub fn meetings(&self, team: usize, other: usize) -> i32 {
        self.meetings[team * self.teams + other]
    }

    /// Row by row, how often each pair meets.
    pub fn all_meetings(&self) -> &[i32] {
        &self.meetings
    }

    pub fn opponents(&self, team: usize) -> Set<WORDS> {
        self.layers[0].opponents[team]
    }

    /// How many matches `team` has against `group`.
    pub fn matches(&self, team: usize, group: Set<WORDS>) -> i32 {
        self.sum(|layer| (layer[team] & group).len())
    }

    /// The fewest matches that `team` has against `group` once any `removed` of it are gone.
    pub fn fewest_matches(&self, team: usize, group: Set<WORDS>, removed: usize) -> i32 {
        self.sum(|layer| (layer[team] & group).len().saturating_sub(removed))
    }

    /// How many of `team`'s matches against `group` have no counterpart for `other`.
    pub fn matches_beyond(&self, team: usize, other: usize, group: Set<WORDS>) -> i32 {
        self.sum(|layer| ((layer[team] & group) - layer[other]).len())
    }

    /// Each pair of `group` that meets, once, with how often.
    pub fn pairs(&self, group: Set<WORDS>) -> impl Iterator<Item = (usize, usize, i32)> {
        let mut later = group;
        group.iter().flat_map(move |team| {
            later.remove(team);
            (self.opponents(team) & later)
                .iter()
                .map(move |other| (team, other, self.meetings(team, other)))
        })
    }

    /// `group` in parts that have no match against each other.
    pub fn parts(&self, mut group: Set<WORDS>) -> impl Iterator<Item = Set<WORDS>> {
        std::iter::from_fn(move || {
            let mut fresh = Set::of(group.first()?);
            let before = group;
            while !fresh.is_empty() {
                group = group - fresh;
                fresh = group
                    & fresh
                        .iter()
                        .fold(Set::EMPTY, |all, team| all | self.opponents(team));
            }
            Some(before - group)
        })
    }

    fn sum(&self, count: impl Fn(&[Set<WORDS>]) -> usize) -> i32 {
        self.layers
            .iter()
            .map(|layer| layer.weight * count(&layer.opponents) as i32)
            .sum()
    }
}
