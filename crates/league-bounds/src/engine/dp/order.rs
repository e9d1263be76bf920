//! An order of the teams that keeps the frontier small. Any order gives the right answer.

use itertools::Itertools;

use super::edges::Edges;
use crate::engine::TeamSet;

/// Limits in bytes: one table should stay in the processor's cache, and all are kept to the end.
const LARGEST_TABLE: f64 = 600_000.0;
const ALL_TABLES: f64 = 6_000_000.0;
/// The work of trying an order, for each team in it.
const TRIAL_WORK: usize = 30;

/// The teams in their order, and the work that their tables take.
type Order = (Vec<usize>, u64);

/// The best of greedy orders from several starts: as many as the saving may pay for.
pub fn cheapest(edges: &Edges, group: TeamSet, most_work: u64) -> Option<Order> {
    let mut best: Option<Order> = None;
    for (tried, start) in group.iter().enumerate() {
        let limit = best.as_ref().map_or(most_work, |&(_, work)| work);
        if limit < (TRIAL_WORK * tried * group.len()) as u64 {
            break;
        }
        best = greedy(edges, start, limit).or(best);
    }
    best
}

/// Always takes the team on the frontier that makes the table grow least, and among equals the
/// one that has waited longest.
fn greedy(edges: &Edges, start: usize, limit: u64) -> Option<Order> {
    let size = |edge: usize| edges.all[edge].endings.len() as f64;
    let own_size = |team: usize| edges.of_team[team].iter().map(|&edge| size(edge)).product();
    // For each team, the number of endings of its edges on the frontier.
    let mut closing = vec![1.0; edges.of_team.len()];
    let mut growth: Vec<f64> = (0..edges.of_team.len()).map(own_size).collect();
    let (mut waiting, mut seen, mut teams) = (vec![start], TeamSet::of(start), Vec::new());
    let (mut table, mut bytes, mut work) = (1.0, 0.0, 0.0);
    // Positive floats are in the order of their bits.
    while let Some(index) = waiting
        .iter()
        .position_min_by_key(|&&team| growth[team].to_bits())
    {
        let team = waiting.remove(index);
        table *= growth[team];
        bytes += table;
        // Writing an entry, taking minima many bytes at a time, and listing the team's endings.
        work += table * (0.25 + closing[team] / 100.0) + 2.0 * own_size(team);
        if table > LARGEST_TABLE || bytes > ALL_TABLES || work >= limit as f64 {
            return None;
        }
        teams.push(team);
        for &edge in &edges.of_team[team] {
            let other = edges.all[edge].other(team);
            closing[other] *= size(edge);
            growth[other] /= size(edge) * size(edge);
            waiting.extend((!seen.contains(other)).then_some(other));
            seen.insert(other);
        }
    }
    Some((teams, work as u64))
}
