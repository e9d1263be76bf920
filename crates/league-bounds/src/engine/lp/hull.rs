//! The convex hull of the (wholes, draws) that a team can pay. It holds the same whole points as
//! the team's budget, and far fewer fractional ones.

use itertools::Itertools;

use crate::engine::{Budget, Costs};

/// `per_whole * wholes + per_draw * draws <= most`.
pub struct Limit {
    pub per_whole: i64,
    pub per_draw: i64,
    pub most: i64,
}

/// The limit on wholes, then the other sides of the hull.
pub fn limits(budget: Budget, costs: Costs, matches: i32) -> Vec<Limit> {
    let most_wholes = budget.most_wholes(costs, matches);
    let mut hull: Vec<(i64, i64)> = Vec::new();
    for wholes in 0..=most_wholes {
        let next = (
            i64::from(wholes),
            i64::from(budget.most_draws(costs, matches, wholes)),
        );
        while let [.., before, last] = hull[..]
            && (last.1 - before.1) * (next.0 - before.0)
                <= (next.1 - before.1) * (last.0 - before.0)
        {
            hull.pop();
        }
        hull.push(next);
    }
    let on_wholes = Limit {
        per_whole: 1,
        per_draw: 0,
        most: most_wholes.into(),
    };
    let on_draws = (hull.len() == 1).then_some(Limit {
        per_whole: 0,
        per_draw: 1,
        most: hull[0].1,
    });
    let slanted = hull.iter().tuple_windows().map(|(from, to)| {
        let (fall, run) = (from.1 - to.1, to.0 - from.0);
        let divisor = (1..=run)
            .rfind(|it| fall % it == 0 && run % it == 0)
            .unwrap_or(1);
        let (per_whole, per_draw) = (fall / divisor, run / divisor);
        Limit {
            per_whole,
            per_draw,
            most: per_whole * from.0 + per_draw * from.1,
        }
    });
    [on_wholes]
        .into_iter()
        .chain(on_draws)
        .chain(slanted)
        .collect()
}
