//! [Counting](super::counting) over a cover by cliques, which is exact for conferences before they
//! start: any `n` teams of one clique have at least `n (n - 1) / 2` matches between them.

use itertools::Itertools;

use super::counting::short_of_draws;
use super::{Candidates, Problem};

/// Whether the count rules out every group that leaves out `drops` of the optional teams.
pub fn refutes(problem: &Problem, node: Candidates, drops: usize) -> bool {
    let (graph, taken) = (problem.graph, node.optional.len() - drops);
    // The bound is tighter on the smaller side. So it starts from all the teams and drops some, or
    // from the required ones and takes some.
    let (start, sign) = if drops < taken {
        (node.all(), -1)
    } else {
        (node.required, 1)
    };
    let surplus =
        |team, sides| problem.most_halves(team, node.all()) - sides * graph.matches(team, start);
    let (mut changes, mut uncovered) = (Vec::new(), node.optional);
    while !uncovered.is_empty() {
        let (mut clique, mut common) = (Vec::new(), uncovered);
        while let Some(team) = common
            .iter()
            .max_by_key(|&team| graph.matches(team, common))
        {
            clique.push(sign * surplus(team, 2));
            (common, uncovered) = (common & graph.opponents(team), uncovered.without(team));
        }
        let best_first = clique.into_iter().sorted().rev().zip(0..);
        changes.extend(best_first.map(|(change, earlier)| change - 2 * earlier));
    }
    let best = changes.into_iter().k_largest(drops.min(taken));
    let slack: i32 = start.iter().map(|team| surplus(team, 1)).chain(best).sum();
    slack < i32::from(short_of_draws(problem, node).is_some())
}
