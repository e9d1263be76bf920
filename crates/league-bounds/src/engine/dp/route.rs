//! An order of the teams that keeps the front small. Any order gives the right answer.

use super::links::Links;
use crate::engine::TeamSet;

/// Limits in bytes, on one table and on all together.
const LARGEST_TABLE: f64 = 600_000.0;
const ALL_TABLES: f64 = 6_000_000.0;

pub struct Route {
    pub teams: Vec<usize>,
    pub work: u64,
}

impl Route {
    /// The best of greedy routes from several starts: as many as the saving may pay for.
    pub fn cheapest(links: &Links, group: TeamSet, most_work: u64) -> Option<Self> {
        let mut best: Option<Self> = None;
        for (tried, start) in group.iter().enumerate() {
            let limit = best.as_ref().map_or(most_work, |route| route.work);
            if limit < 30 * (tried * group.len()) as u64 {
                break;
            }
            best = Self::greedy(links, group, start, limit).or(best);
        }
        best
    }

    /// Always takes the team on the front that makes the table grow least, and among equals the
    /// one that has waited longest.
    fn greedy(links: &Links, group: TeamSet, start: usize, limit: u64) -> Option<Self> {
        let size = |link: usize| links.all[link].endings.len() as f64;
        let own_size = |team: usize| {
            links.of_team[team]
                .iter()
                .map(|&link| size(link))
                .product::<f64>()
        };
        // For each team, the number of endings of its links on the front.
        let mut closing = vec![1.0; links.of_team.len()];
        let mut growth: Vec<f64> = (0..links.of_team.len()).map(own_size).collect();
        let (mut waiting, mut unseen) = (vec![start], group.without(start));
        let (mut table, mut bytes, mut work) = (1.0, 0.0, 0.0);
        let mut teams = Vec::with_capacity(group.len());
        while let Some(index) = (0..waiting.len())
            .min_by(|&one, &other| growth[waiting[one]].total_cmp(&growth[waiting[other]]))
        {
            let team = waiting.remove(index);
            table *= growth[team];
            bytes += table;
            work += table * (0.25 + closing[team] / 100.0) + 2.0 * own_size(team);
            if table > LARGEST_TABLE || bytes > ALL_TABLES || work >= limit as f64 {
                return None;
            }
            teams.push(team);
            for &link in &links.of_team[team] {
                let other = links.all[link].other(team);
                closing[other] *= size(link);
                growth[other] /= size(link) * size(link);
                if unseen.contains(other) {
                    unseen.remove(other);
                    waiting.push(other);
                }
            }
        }
        unseen.is_empty().then_some(Self {
            teams,
            work: work as u64,
        })
    }
}
