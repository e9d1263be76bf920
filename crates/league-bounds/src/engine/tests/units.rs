//! The pieces whose mistakes a whole search seldom shows.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::{COSTS, Case};
use crate::engine::convex::{SCALE, Shift, ascend, is_semidefinite};
use crate::engine::counting::{Counter, Deductions, Focus};
use crate::engine::dp::Dp;
use crate::engine::flow::Flow;
use crate::engine::{
    Budget, Candidates, Clock, Costs, Graph, Methods, Payments, Portfolio, Problem, TeamSet,
    WorkLimit,
};

#[test]
fn a_set_spans_its_words() {
    let teams = [0, 63, 64, 128, 130, 192, 255];
    for members in teams.into_iter().powerset() {
        let set = TeamSet::from_iter(members.iter().copied());
        assert_eq!(set.iter().collect_vec(), members);
        assert_eq!(
            (set.len(), set.first()),
            (members.len(), members.first().copied())
        );
        assert_eq!(
            (0..256).filter(|&team| set.contains(team)).collect_vec(),
            members
        );
        assert_eq!(
            set.is_within(TeamSet::ALL.without(130)),
            !members.contains(&130)
        );
        assert_eq!(set | set, set & TeamSet::ALL);
    }
}

#[test]
fn a_graph_counts_matches_in_many_layers() {
    // The hub meets its nth opponent 2n times.
    let spokes = (1..=20).map(|nth| (12 * nth, 2 * nth));
    let fixtures = spokes
        .flat_map(|(team, meetings)| vec![(0, team); meetings])
        .chain([(1, 240); 7]);
    let graph = Graph::new(241, &fixtures.collect_vec());
    let group = TeamSet::from_iter([5, 12, 72, 240]);
    assert_eq!(graph.matches(0, TeamSet::ALL), 420);
    assert_eq!(graph.matches(0, group), 2 + 12 + 40);
    assert_eq!(graph.fewest_matches(0, group, 1), 2 + 12);
    assert_eq!(graph.matches_beyond(0, 1, group), 2 + 12 + 33);
    assert_eq!(
        graph.parts(group.with(1)).map(TeamSet::len).collect_vec(),
        [2, 1, 1, 1]
    );
}

#[test]
fn most_halves_is_the_best_of_all_tallies() {
    for ((whole, draw), amount, matches, shares) in iproduct!(COSTS, 0..14, 0..6, 0..6) {
        for wholes in 0..=shares {
            let (costs, budget) = (
                Costs { whole, draw },
                Budget {
                    amount,
                    wholes,
                    shares,
                },
            );
            let tallies = iproduct!(0..=wholes, 0..=shares)
                .map(|(wholes, draws)| Payments::new(wholes, draws));
            let payable = tallies
                .filter(|&it| it.shares() <= matches && !budget.less(it, costs).is_overdrawn());
            let most = payable.map(|it| it.wholes + it.shares()).max();
            assert_eq!(
                Some(budget.most_halves(costs, matches)),
                most,
                "{budget:?}, {costs:?}"
            );
        }
    }
}

#[test]
fn the_flow_fails_just_when_some_subset_has_too_many_halves() {
    for (seed, case) in Case::small(100) {
        let (problem, mut flow) = (case.problem(), Flow::new(&case.graph));
        for dropped in case.candidates.all().iter().take(3) {
            let group = case.candidates.all().without(dropped);
            let surplus =
                |team, set| problem.most_halves(team, group) - case.graph.matches(team, set);
            let is_short =
                |set: TeamSet| set.iter().map(|team| surplus(team, set)).sum::<i32>() < 0;
            let mut subsets = group.iter().powerset().map(TeamSet::from_iter);
            match flow.overloaded(&problem, Candidates::new(TeamSet::EMPTY, group)) {
                Some(set) => assert!(set.is_within(group) && is_short(set), "seed {seed}"),
                None => assert!(!subsets.any(is_short), "seed {seed}"),
            }
        }
    }
}

fn allows(found: &Deductions, group: TeamSet) -> bool {
    found.must_keep.is_within(group) && (found.must_drop & group).is_empty()
}

#[test]
fn counting_keeps_every_feasible_group_under_any_focus() {
    let (mut counter, mut random) = (Counter::default(), Rng::with_seed(0));
    for (seed, case) in Case::small(400) {
        let (problem, all) = (case.problem(), case.candidates.all());
        let groups = case.feasible_groups(case.candidates).take(6).collect_vec();
        for (group, _) in iproduct!(groups, 0..4) {
            let conflict = all.filter(|_| random.u8(..4) > 0);
            let focus = Focus::new(
                &problem,
                if random.bool() { all } else { conflict },
                conflict,
            );
            let found = counter.bound(&problem, case.candidates, (all - group).len(), focus);
            assert!(found.is_some_and(|it| allows(&it, group)), "seed {seed}");
        }
    }
}

#[test]
fn the_convex_bound_keeps_every_feasible_group_and_refutes_two_cliques() {
    let clock = Clock::default();
    let deduce = |problem: &Problem, node: Candidates, drops: usize| {
        let (mut shift, taken) = (
            Shift::new(problem.graph, node.optional),
            node.optional.len() - drops,
        );
        let bound = shift.bound(problem, node, taken, &mut WorkLimit::new(&clock, u64::MAX));
        bound.unwrap().deduce(drops)
    };
    for (seed, case) in Case::small(300).filter(|(_, it)| !it.candidates.optional.is_empty()) {
        for group in case.feasible_groups(case.candidates).take(6) {
            let found = deduce(
                &case.problem(),
                case.candidates,
                (case.candidates.all() - group).len(),
            );
            assert!(found.is_some_and(|it| allows(&it, group)), "seed {seed}");
        }
    }
    // Two cliques of eight, in which each team can draw three matches.
    let pairs = (0..16)
        .tuple_combinations()
        .filter(|(one, other)| one / 8 == other / 8);
    let (graph, costs) = (
        &Graph::new(16, &pairs.collect_vec()),
        Costs { whole: 3, draw: 1 },
    );
    let problem = Problem {
        graph,
        costs,
        budgets: vec![Budget::new(3, 7); 16],
    };
    let node = Candidates::new(TeamSet::EMPTY, (0..16).collect());
    assert!(deduce(&problem, node, 8).is_some() && deduce(&problem, node, 7).is_none());
}

/// One match has the eigenvalues 1 and -1, so a shift of 1 is the least that will do.
#[test]
fn a_shift_passes_only_with_room_for_rounding() {
    let passes = |shift| is_semidefinite(&[0, 1, 1, 0], 2, shift);
    assert_eq!(
        [0, 1, 2].map(|more| passes(SCALE + more)),
        [false, false, true]
    );
}

#[test]
fn the_slopes_of_a_tangent_are_those_at_its_point() {
    let matrix = [3, 1, 0, 1, 3, 2, 0, 2, 3].map(|it| SCALE * it);
    let gains = [9, 1, 4].map(|it| SCALE * SCALE * it);
    let (point, slopes) = ascend(&matrix, &gains, 2);
    assert_eq!(point, [SCALE, 0, SCALE]);
    assert_eq!(slopes, [3, -5, -2].map(|it| SCALE * SCALE * it));
}

/// The first team must beat one that can gain nothing, and then loses to two that can only draw.
#[test]
fn a_team_replaces_another_only_if_it_can_win_its_further_matches() {
    let graph = &Graph::new(3, &[(0, 2), (1, 2), (1, 2), (1, 2)]);
    let can_replace = |amount| {
        let problem = Problem {
            graph,
            costs: Costs { whole: 3, draw: 1 },
            budgets: vec![Budget::new(2, 1), Budget::new(amount, 3), Budget::new(0, 4)],
        };
        problem.can_replace(1, 0, TeamSet::from_iter([1, 2]))
    };
    assert_eq!([1, 7, 8].map(can_replace), [false, false, true]);
}

#[test]
fn work_ends_past_its_limit_or_when_it_is_cancelled() {
    let mut clock = Clock::default();
    let mut limit = WorkLimit::new(&clock, 10);
    assert!(limit.spend(4).is_ok() && limit.spend(6).is_ok() && limit.spend(1).is_err());
    assert_eq!(limit.spent(), 11);
    clock.cancelled = Some(Arc::new(AtomicBool::new(true)));
    assert!(WorkLimit::new(&clock, u64::MAX).spend(1_000_000).is_err());
}

#[test]
fn a_search_with_no_work_still_takes_the_teams_that_meet_no_other() {
    let (graph, clock) = (&Graph::new(3, &[(0, 1), (0, 2)]), Clock::default());
    let problem = Problem {
        graph,
        costs: Costs { whole: 3, draw: 1 },
        budgets: vec![Budget::new(1, 2), Budget::new(0, 1), Budget::new(0, 1)],
    };
    let candidates = Candidates::new(TeamSet::EMPTY, (0..3).collect());
    let found = Portfolio::new(&clock, Methods::default()).maximize(&problem, candidates, 0..=3, 0);
    assert_eq!((found.solution.group.len(), found.upper_bound), (2, 3));
}

/// The tables along a star are small, but its hub's own endings are astronomically many.
#[test]
fn dynamic_programming_declines_a_team_with_too_many_endings() {
    let fits = |spokes: usize| {
        let fixtures = (1..=spokes).flat_map(|team| [(0, team); 4]).collect_vec();
        let graph = &Graph::new(spokes + 1, &fixtures);
        let mut budgets = vec![Budget::new(6, 4); spokes + 1];
        budgets[0] = Budget::new(20, 48);
        let problem = Problem {
            graph,
            costs: Costs { whole: 3, draw: 1 },
            budgets,
        };
        let candidates = Candidates::new(TeamSet::EMPTY, (0..=spokes).collect());
        Dp::new(&problem, candidates, 4_000_000).is_some()
    };
    assert!(fits(3) && !fits(12));
}
