//! Wild cards, shares and the criteria of seeding, against every way to finish.

use fastrand::Rng;
use itertools::Itertools;

use super::endings::seeds;
use super::totals::assert_totals;
use crate::ranking::seeding::{Results, Stage, Tie};
use crate::{
    Completion, Cut, CutStatus, Extreme, Goal, League, Outcome, Score, Solver, Team, TieBreak,
    TieRule,
};

const LISTS: [&str; 5] = [
    "open",
    "fewer-matches,regulation-wins,non-shoot-out-wins,wins,h2h-balanced,goal-difference",
    "one-at-a-time,h2h-sweep,h2h-share,division-record,conference-record,last-half",
    "one-at-a-time,division-order,h2h-sweep,conference-record,common-games,strength-of-victory,strength-of-schedule",
    "start-again,h2h-share,h2h-two-only,division-leader,h2h-share,same-division-record,top-ten-record",
];

/// Seeds with a tie of many teams, or with `opponents-` criteria under seeding.
fn rare<const N: usize>(seeds: [u64; N]) -> [(u64, Rng); N] {
    seeds.map(|seed| (seed, Rng::with_seed(seed)))
}

fn rule(random: &mut Rng) -> TieRule {
    let list = |random: &mut Rng| loop {
        let any = (0..random.usize(1..5))
            .map(|_| random.choice(Vec::from_iter(TieBreak::all())).unwrap());
        if let Ok(rule) = TieRule::new(any.collect_vec()) {
            break if random.bool() {
                rule
            } else {
                random.choice(LISTS).unwrap().parse().unwrap()
            };
        }
    };
    match random.u8(..8) {
        0 => {
            let criteria = list(random).criteria().iter().join(",");
            format!("{criteria},shared").parse().unwrap()
        }
        1 | 2 => list(random)
            .in_conference(list(random).criteria().to_vec())
            .unwrap(),
        _ => list(random),
    }
}

/// Teams on like points, in divisions, with `open` matches left.
fn league(random: &mut Rng, open: usize) -> League {
    let (divisions, size) = random
        .choice([(2, 3), (2, 4), (3, 2), (3, 3), (4, 2)])
        .unwrap();
    let teams = divisions * size;
    let mut league = League::new((0..teams).map(|team| team.to_string())).unwrap();
    let scoring = random
        .choice(["2-2-1-0", "1-0", "2-1-0", "3-1-0", "3-2-1-0"])
        .unwrap();
    league.set_scoring(scoring.parse().unwrap()).unwrap();
    let is_one_table = random.u8(..4) == 0;
    for first in (0..teams).step_by(size) {
        match is_one_table {
            true => league.add_division(first..first + size).unwrap(),
            false => league
                .add_group(first.to_string(), first..first + size)
                .unwrap(),
        }
    }
    if divisions == 4 && !is_one_table {
        league.add_conference("East", 0..teams / 2).unwrap();
    }
    if random.bool() {
        league.rank_by_share().unwrap();
    }
    let mut order = Vec::from_iter(0..teams);
    let rounds = (0..random.usize(2..=6)).flat_map(|_| {
        random.shuffle(&mut order);
        order.iter().copied().tuples().collect_vec()
    });
    let mut pairs: Vec<(usize, usize)> = rounds.collect();
    random.shuffle(&mut pairs);
    pairs.truncate(pairs.len() - usize::from(random.u8(..4) == 0));
    for (at, (home, away)) in pairs.into_iter().enumerate() {
        let score = Score::new(random.u32(..3), random.u32(..3));
        let score = random
            .choice([
                score,
                score,
                score.after_overtime(),
                score.after_shoot_out(),
            ])
            .unwrap();
        if at < open {
            league.add_fixture(home, away).unwrap();
        } else if league.add_result(home, away, score).is_err() {
            league.add_result(home, away, Score::new(0, 1)).unwrap();
        }
    }
    league
}

fn cut(random: &mut Rng) -> Cut {
    let top = Cut::top(random.usize(1..=2));
    let cuts = [
        top,
        top.in_conference(),
        top.and_wild_cards(1),
        top.and_wild_cards(random.usize(1..=3)),
    ];
    random.choice(cuts).unwrap()
}

/// Every way to finish, with no scores. The first fixture changes most slowly.
fn endings(league: &League) -> Vec<League> {
    league.fixture_ids().fold(vec![league.clone()], |all, id| {
        let outcomes = all
            .iter()
            .cartesian_product(league.scoring().outcomes().iter());
        outcomes
            .map(|(league, outcome)| league.after(id, outcome).unwrap())
            .collect()
    })
}

fn status(team: Team, cut: Cut, rule: &TieRule, endings: &[League]) -> CutStatus {
    let can = |goal: Goal| endings.iter().any(|ending| goal.is_met_in(ending, rule));
    match (can(Goal::reach(team, cut)), can(Goal::miss(team, cut))) {
        (true, true) => CutStatus::Open,
        (true, false) => CutStatus::Sure,
        (false, true) => CutStatus::Out,
        (false, false) => panic!("{team:?} ends on neither side of {cut:?}"),
    }
}

#[test]
fn verdicts_places_totals_and_conditions_are_those_of_brute_force() {
    let mut by_tie_breaks = 0;
    for (seed, mut random) in seeds(250).chain(rare([708, 1927, 2290])) {
        let open = random.usize(..=4);
        let (league, cut, given) = (
            league(&mut random, open),
            cut(&mut random),
            rule(&mut random),
        );
        let rule = given.as_searched(&league);
        let chooses_scores =
            !rule.needs_seeding() && rule.needs_scores() && !cut.spans_conference();
        if chooses_scores || cut.check(&league, &given).is_err() {
            continue;
        }
        let (solver, endings) = (Solver::new().tie_rule(given), endings(&league));
        let statuses = solver.all_statuses(&league, cut).unwrap();
        let needs = solver.all_needs(&league, cut).unwrap();
        let round = league.fixture_ids().take(2).collect_vec();
        let conditions = solver.all_conditions(&league, cut, &round).unwrap();
        for (at, team) in league.teams().enumerate() {
            assert_eq!(
                statuses[at],
                status(team, cut, &rule, &endings),
                "seed {seed}, {team:?}"
            );
            assert_eq!(
                solver.reason(team, cut).unwrap().status,
                statuses[at],
                "seed {seed}"
            );
            by_tie_breaks +=
                usize::from(statuses[at] != status(team, cut, &TieRule::open(), &endings));
            assert_totals(&needs[at], (team, cut, &rule), endings.iter(), seed);
            assert!(
                needs[at].magic_number() > 0 || statuses[at] == CutStatus::Sure,
                "seed {seed}"
            );

            let outcomes = |ending: &League| {
                Vec::from_iter(round.iter().map(|&id| ending[id].outcome().unwrap()))
            };
            for alike in endings.chunk_by(|one, next| outcomes(one) == outcomes(next)) {
                let said = [conditions[at].sure(), conditions[at].out()]
                    .map(|it| it.holds_for(&outcomes(&alike[0])));
                let status = status(team, cut, &rule, alike);
                assert_eq!(
                    said,
                    [status == CutStatus::Sure, status == CutStatus::Out],
                    "seed {seed}, {team:?}"
                );
            }
            if rule.needs_seeding() || !rule.needs_scores() {
                let places = endings
                    .iter()
                    .map(|ending| ending.team(at).unwrap().place(&rule));
                let ends = places
                    .flat_map(|it| <[_; 2]>::from(it.into_inner()))
                    .minmax();
                assert_eq!(
                    solver.bounds(team).exact(),
                    ends.into_option(),
                    "seed {seed}, {team:?}"
                );
                let (place, scenario) = solver.scenario(team, Extreme::Worst);
                assert_eq!(
                    place.exact(),
                    Some(scenario.place()),
                    "seed {seed}, {team:?}"
                );
            }
        }
    }
    assert!(by_tie_breaks > 50, "{by_tie_breaks}");
}

#[test]
fn open_ties_give_the_berths_of_some_order() {
    for (seed, mut random) in seeds(200) {
        let (league, cut) = (league(&mut random, 0), cut(&mut random));
        let share = |team: Team| {
            team.points() * 720
                / if league.is_by_share() {
                    team.played().max(1) as i64
                } else {
                    1
                }
        };
        for team in league
            .teams()
            .filter(|_| league.teams().all(|team| team.played() > 0))
        {
            let makes_it = |luck: i64| {
                let order = league
                    .teams()
                    .filter(|rival| rival.conference() == team.conference());
                let order = order.sorted_by_key(|&it| {
                    (-share(it), luck * i64::from(it.index() == team.index()))
                });
                let (mut seen, mut cards) = (Vec::new(), cut.wild_cards());
                let mut berths = order.filter(|rival| {
                    let table = rival.group().filter(|_| !cut.is_in_conference());
                    seen.push(table);
                    seen.iter().filter(|&&it| it == table).count() <= cut.place()
                        || cards.checked_sub(1).map(|left| cards = left).is_some()
                });
                berths.any(|rival| rival.index() == team.index())
            };
            let found = [Goal::reach(team, cut), Goal::miss(team, cut)]
                .map(|goal| goal.is_met_in(&league, &TieRule::open()));
            assert_eq!(found, [makes_it(-1), !makes_it(1)], "seed {seed}, {team:?}");
        }
    }
}

#[test]
fn seeding_orders_a_table_as_the_plain_comparison_does() {
    for (seed, mut random) in seeds(300) {
        let open = random.usize(..3);
        let (league, rule) = (
            league(&mut random, open),
            super::endings::rule(&mut random).without_play_offs(),
        );
        let seeded = rule.clone().in_conference([]).unwrap();
        let rows = |rule| {
            Vec::from_iter(
                league
                    .standings(rule)
                    .iter()
                    .map(|row| (row.team().index(), row.places(), row.parting())),
            )
        };
        assert_eq!(rows(&seeded), rows(&rule), "seed {seed}");
    }
}

#[test]
fn a_tie_that_runs_out_of_work_rules_out_no_place() {
    let mut cut_short = 0;
    for (seed, mut random) in seeds(300) {
        let (league, rule) = (league(&mut random, 0), LISTS[2].parse().unwrap());
        Results::today(&league, |results| {
            let all = results.meetings.everyone;
            for team in all {
                let ahead = |tie: &Tie| tie.count_ahead(team, all, all, Stage::Conference);
                let whole = ahead(&Tie::around(results, &rule, team));
                let mut tie = Tie::around(results, &rule, team);
                tie.effort.work = random.u64(..600);
                let found = ahead(&tie);
                let holds = found.contains(whole.start()) && found.contains(whole.end());
                assert!(holds, "seed {seed}, team {team}");
                assert!(found == whole || tie.is_cut_short.get(), "seed {seed}");
                cut_short += usize::from(found != whole);
            }
        });
    }
    assert!(cut_short > 10, "{cut_short}");
}

#[test]
fn a_forecast_gives_the_berths_that_the_finished_league_has() {
    for (seed, mut random) in seeds(200).chain(rare([1218])) {
        let (mut league, cut, rule) = (league(&mut random, 3), cut(&mut random), rule(&mut random));
        if cut.check(&league, &rule).is_err() {
            continue;
        }
        let (before, mut made) = (league.clone(), Vec::new());
        let mut completion = Completion::new(&before, &rule, [(Score::new(2, 0), Outcome::Home)]);
        completion.play(&Vec::from_iter(0..league.teams().len() as u16), |_, _| 0);
        completion.mark(cut, &mut made);
        before
            .fixture_ids()
            .for_each(|id| league.set_score(id, Score::new(2, 0)).unwrap());
        for (team, made) in league.teams().zip(made) {
            let goal = if made {
                Goal::reach(team, cut)
            } else {
                Goal::miss(team, cut)
            };
            assert!(
                goal.is_met_in(&league, &rule),
                "seed {seed}, {team:?}, {cut:?}, {rule:?}"
            );
        }
    }
}

/// In each case Ash and Elm are level, and the criterion puts Elm first. Ash, Elm and Oak are one
/// division, and with Yew one conference. Fir and Box are the other.
#[test]
fn each_criterion_parts_two_teams() {
    let cases = [
        ("fewer-matches", "AO10 EO10 AY01"),
        ("regulation-wins", "AO10t EO10"),
        ("non-shoot-out-wins", "AO10s EO10t"),
        ("h2h-share", "AE01 AO10"),
        ("h2h-balanced", "AE10 AE10 AE01 EA10"),
        ("h2h-sweep", "AE01 AO10"),
        ("division-record", "AO01 AY10 EO10 EY01"),
        ("same-division-record", "AO01 AY10 EO10 EY01"),
        ("conference-record", "AY01 AF10 EY10 EF01"),
        ("last-half", "AY10 AY01 EY01 EY10"),
        ("common-games", "AF01 AY10 EF10 EB01"),
        ("common-goal-difference", "AF10 AY50 EF20 EB10"),
        ("conference-goal-difference", "AY10 AF50 EY20 EF10"),
        ("strength-of-victory", "AF10 EB10 BF10 AB01 EF01 BY10"),
        ("strength-of-schedule", "AF10 EB10 BF10"),
        ("scoring-rank", "AF21 EB30"),
        ("conference-scoring-rank", "AF21 EB30"),
        ("division-order,h2h-share", "AE01 AO10"),
        ("division-leader,h2h-share", "AE01 AO10"),
        ("top-ten-record", "AY01 AF10 EY10 EF01"),
        ("other-top-ten-record", "AY10 AF01 EY01 EF10"),
    ];
    for (criteria, games) in cases {
        let mut league = League::new(["A", "E", "O", "Y", "F", "B"]).unwrap();
        league.set_scoring("2-2-1-0".parse().unwrap()).unwrap();
        league.add_group("East", 0..4).unwrap();
        league.add_conference("East", 0..4).unwrap();
        league.add_division(0..3).unwrap();
        for game in games.split(' ') {
            let score = Score::new(game[2..3].parse().unwrap(), game[3..4].parse().unwrap());
            let score = [score, score.after_overtime(), score.after_shoot_out()]
                [" ts".find(&game[4..]).unwrap()];
            league.add_result(&game[..1], &game[1..2], score).unwrap();
        }
        league.adjust("O", -9).and(league.adjust("Y", -9)).unwrap();
        let rule: TieRule = criteria.parse().unwrap();
        let rows = league.standings(&rule);
        assert_eq!(
            (rows[0].team().name(), rows[0].places()),
            ("E", 1..=1),
            "{criteria}"
        );
        assert_eq!(
            rows[1].parting(),
            Some(crate::Parting::By(rule.criteria()[0])),
            "{criteria}"
        );
    }
}
