use itertools::Itertools;

use super::endings::seeds;
use super::oracle::OUTCOMES;
use crate::{Carry, League, Score, Solver, Split, TieRule};

/// Every league that can follow the split, whichever way level teams are parted.
fn after_split(at_split: &League, rule: &TieRule) -> Vec<League> {
    let split = at_split.split().unwrap();
    let place = |team: usize| at_split.team(team).unwrap().place(&rule.at_split());
    let teams = at_split.teams().len();
    let orders = (0..teams).permutations(teams).filter(|order| {
        (1..)
            .zip(order)
            .all(|(at, &team)| place(team).contains(&at))
    });
    let groups = |order: Vec<usize>| {
        let (top, bottom) = order.split_at(split.sizes()[0]);
        [("Top", top), ("Bottom", bottom)]
            .map(|(name, it)| (name, it.iter().copied().sorted().collect_vec()))
    };
    let league = |groups: [(&str, Vec<usize>); 2]| {
        let mut league = at_split.after_split(&groups, rule).unwrap();
        for ((_, teams), &meetings) in groups.iter().zip(split.meetings()) {
            for (home, away) in teams.iter().tuple_combinations() {
                (0..meetings).for_each(|_| _ = league.add_fixture(*home, *away).unwrap());
            }
        }
        league
    };
    orders.map(groups).unique().map(league).collect()
}

#[test]
fn before_a_split_the_range_holds_every_ending_and_the_title_is_exact() {
    let (mut exact, mut clinched) = (0, 0);
    for (seed, mut random) in seeds(150) {
        let sizes = random.choice([[2, 2], [3, 2], [2, 3], [4, 1]]).unwrap();
        let teams = sizes[0] + sizes[1];
        let mut league = League::new((0..teams).map(|it| it.to_string())).unwrap();
        let spread = random.choice([4, 12, 30]).unwrap();
        (0..teams).for_each(|team| league.adjust(team, random.i64(0..spread)).unwrap());
        for _ in 0..random.usize(..=3) {
            let home = random.usize(..teams);
            league
                .add_fixture(home, (home + random.usize(1..teams)) % teams)
                .unwrap();
        }
        let carries = [(); 2].map(|()| {
            random
                .choice([Carry::All, Carry::HalfDown, Carry::HalfUp])
                .unwrap()
        });
        let split = Split::new(10, sizes).unwrap().with_carry(&carries).unwrap();
        league
            .set_split(
                split
                    .with_meetings(&[random.usize(..=2), random.usize(..=2)])
                    .unwrap(),
            )
            .unwrap();
        let rule: TieRule = random
            .choice(["", "", "rounding", "rounding,before-split"])
            .unwrap()
            .parse()
            .unwrap();
        let rule = match seed % 8 {
            0 => TieRule::shared(),
            1 => rule.play_off(2).unwrap(),
            _ => rule,
        };
        let solver = Solver::new().tie_rule(rule.clone());

        let mut truth = vec![(teams, 1); teams];
        for outcomes in league
            .fixtures()
            .map(|_| OUTCOMES)
            .multi_cartesian_product()
        {
            let mut at_split = league.clone();
            for (id, outcome) in league.fixture_ids().zip(outcomes) {
                at_split.set_result(id, Some(outcome), Some(Score::lowest(outcome)));
            }
            for ending in after_split(&at_split, &rule) {
                for (range, bounds) in truth.iter_mut().zip(solver.all_bounds(&ending)) {
                    let (best, worst) = bounds.exact().unwrap();
                    *range = (range.0.min(best), range.1.max(worst));
                }
            }
        }
        for ((best, worst), bounds) in truth.into_iter().zip(solver.all_bounds(&league)) {
            for (place, answer) in [(best, bounds.best()), (worst, bounds.worst())] {
                assert!(
                    (answer.low()..=answer.high()).contains(&place),
                    "seed {seed}: {place}, {answer:?}"
                );
                exact += usize::from(answer.exact().is_some());
            }
            if rule == TieRule::default() {
                let (highest, lowest) = bounds.within().into_inner();
                let settled = |best, worst| [best == 1, worst == 1, best == teams, worst == teams];
                assert_eq!(
                    settled(highest, lowest),
                    settled(best, worst),
                    "seed {seed}"
                );
                clinched += usize::from(worst == 1);
            }
        }
    }
    assert!(
        exact > 1200 && clinched > 5,
        "{exact} exact, {clinched} titles"
    );
}
