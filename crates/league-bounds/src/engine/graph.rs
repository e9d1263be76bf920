//! Who still plays whom, and how often.

use super::TeamSet;

/// With more layers than this, adding up a row is quicker than counting bits.
const MOST_QUICK_LAYERS: usize = 12;

/// The unplayed matches, with home and away forgotten.
pub struct Graph {
    teams: usize,
    /// Row by row, how often each pair meets.
    meetings: Vec<i32>,
    /// One layer for each number of meetings that occurs, the least first. Counting a team's
    /// matches against a set then takes one bit count a layer.
    layers: Vec<Layer>,
}

struct Layer {
    /// How many more meetings this layer stands for than the one before.
    weight: i32,
    /// For each team, those that it meets at least this often.
    opponents: Vec<TeamSet>,
}

impl Graph {
    pub fn new(teams: usize, fixtures: &[(usize, usize)]) -> Self {
        let mut meetings = vec![0; teams * teams];
        for &(home, away) in fixtures {
            meetings[home * teams + away] += 1;
            meetings[away * teams + home] += 1;
        }
        // First each pair goes in the layer of its own number of meetings, which is its weight.
        let layer = |weight| Layer {
            weight,
            opponents: vec![TeamSet::EMPTY; teams],
        };
        let mut layers: Vec<Layer> = Vec::new();
        for &(home, away) in fixtures {
            let count = meetings[home * teams + away];
            let index = layers
                .iter()
                .take_while(|layer| layer.weight < count)
                .count();
            if layers.get(index).is_none_or(|layer| layer.weight > count) {
                layers.insert(index, layer(count));
            }
            let opponents = &mut layers[index].opponents;
            opponents[home].insert(away);
            opponents[away].insert(home);
        }
        // Then it joins those below, and each weight becomes the step up from the one before.
        for index in (1..layers.len()).rev() {
            if let [below, above] = &mut layers[index - 1..=index] {
                above.weight -= below.weight;
                below
                    .opponents
                    .iter_mut()
                    .zip(&above.opponents)
                    .for_each(|(set, &more)| *set = *set | more);
            }
        }
        if layers.is_empty() {
            layers.push(layer(1));
        }
        Self {
            teams,
            meetings,
            layers,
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

    pub fn opponents(&self, team: usize) -> TeamSet {
        self.layers[0].opponents[team]
    }

    /// How many matches `team` has against `group`.
    pub fn matches(&self, team: usize, group: TeamSet) -> i32 {
        if self.layers.len() > MOST_QUICK_LAYERS {
            return group.iter().map(|other| self.meetings(team, other)).sum();
        }
        self.sum(|layer| (layer[team] & group).len())
    }

    /// The fewest matches that `team` has against `group` once any `removed` of it are gone.
    pub fn fewest_matches(&self, team: usize, group: TeamSet, removed: usize) -> i32 {
        self.sum(|layer| (layer[team] & group).len().saturating_sub(removed))
    }

    /// How many of `team`'s matches against `group` have no counterpart for `other`.
    pub fn matches_beyond(&self, team: usize, other: usize, group: TeamSet) -> i32 {
        self.sum(|layer| ((layer[team] & group) - layer[other]).len())
    }

    /// Each pair of `group` that meets, once, with how often.
    pub fn pairs(&self, group: TeamSet) -> impl Iterator<Item = (usize, usize, i32)> {
        let mut later = group;
        group.iter().flat_map(move |team| {
            later.remove(team);
            (self.opponents(team) & later)
                .iter()
                .map(move |other| (team, other, self.meetings(team, other)))
        })
    }

    /// `group` in parts that have no match against each other.
    pub fn parts(&self, mut group: TeamSet) -> impl Iterator<Item = TeamSet> {
        std::iter::from_fn(move || {
            let mut fresh = TeamSet::of(group.first()?);
            let before = group;
            while !fresh.is_empty() {
                group = group - fresh;
                fresh = group
                    & fresh
                        .iter()
                        .fold(TeamSet::EMPTY, |all, team| all | self.opponents(team));
            }
            Some(before - group)
        })
    }

    fn sum(&self, count: impl Fn(&[TeamSet]) -> usize) -> i32 {
        self.layers
            .iter()
            .map(|layer| layer.weight * count(&layer.opponents) as i32)
            .sum()
    }
}
