//! Holds what a page says against every outcome of the matches left, with many scores for each.

use fastrand::Rng;
use itertools::{Itertools, chain, izip};
use league_season::league_bounds::{Outcome, Score};

use crate::league::{self, Shape, SmallLeague};
use crate::oracle::{Depth, Edge, FinalTable};
use crate::reader::{Claim, End, Page, Statement, Swing};

const MARGINS: [u32; 14] = [1, 1, 1, 1, 1, 2, 2, 3, 4, 5, 6, 9, 40, 200];
const LOSERS_GOALS: [u32; 8] = [0, 0, 0, 0, 1, 3, 40, 200];
/// The scores tried for an outcome, and the further tries before it is taken to settle something.
const SAMPLES: usize = 12;
const FURTHER_SAMPLES: usize = 200_000;
/// The least gap in goal difference that is told as an exception.
const WIDE_GAP: i64 = 6;

/// One score for each match left.
pub struct Ending {
    scores: Vec<Score>,
    pub whole: FinalTable,
    searched: FinalTable,
    on_points: FinalTable,
}

/// One outcome of the round, with the endings that follow it.
struct RoundOutcome {
    outcomes: Vec<Outcome>,
    endings: Vec<Ending>,
}

pub struct BruteForce<'a> {
    league: &'a SmallLeague,
    rounds: Vec<RoundOutcome>,
}

impl<'a> BruteForce<'a> {
    pub fn new(league: &'a SmallLeague) -> Self {
        let random = &mut Rng::with_seed(0);
        let all = |matches| {
            let each = (0..matches).map(|_| league.scoring.outcomes().iter());
            each.multi_cartesian_product()
        };
        let rounds = all(league.round).map(|outcomes| {
            let mut endings = Vec::new();
            for later in all(matches_left(league) - league.round) {
                let outcomes = [&outcomes[..], &later].concat();
                for _ in 0..SAMPLES {
                    let scores = scores(league, random, &outcomes);
                    let table = |depth| FinalTable::new(league, &scores, depth);
                    endings.push(Ending {
                        whole: table(Depth::Whole),
                        searched: table(Depth::Searched),
                        on_points: table(Depth::PointsOnly),
                        scores,
                    });
                    if endings.last().unwrap().on_points.has_no_tie() {
                        break;
                    }
                }
            }
            RoundOutcome { outcomes, endings }
        });
        let rounds = rounds.collect();
        Self { league, rounds }
    }

    pub fn endings(&self) -> impl Iterator<Item = &Ending> {
        self.rounds.iter().flat_map(|round| &round.endings)
    }

    /// What is false in `statement`, if anything is.
    pub fn falsehood(&self, statement: &Statement) -> Option<String> {
        let Statement { team, edge, .. } = *statement;
        for (claim, ending) in statement
            .claims
            .iter()
            .cartesian_product(self.endings().collect_vec())
        {
            let is_true = match claim.end {
                End::Side(side) => ending.whole.is_above(team, edge) == Some(side),
                End::Tied => ending.on_points.is_above(team, edge).is_none(),
                End::TiedAtBest => ending.on_points.is_above(team, edge) != Some(true),
            };
            let is_excepted = |swing| self.has_swung(team, swing, ending);
            if !is_true && self.applies(claim, ending) && !claim.swing.is_some_and(is_excepted) {
                return Some(format!("false after {:?}", ending.scores));
            }
        }
        let mut swings = statement.claims.iter().filter_map(|claim| claim.swing);
        let is_wrong = |swing: Swing| {
            let sign = if swing.is_to_team { -1 } else { 1 };
            let gap = |rival| sign * self.lead(team, rival, &[]);
            swing.rival.is_some_and(|rival| gap(rival) != swing.goals)
        };
        if swings.any(is_wrong) {
            return Some("the swing is not today's gap, or is to the wrong side".to_owned());
        }
        let has_another_way = |&side: &bool| {
            let (goals, rival, is_to_team) = (WIDE_GAP, None, !side);
            let swing = Swing {
                goals,
                rival,
                is_to_team,
            };
            self.within(statement).any(|round| {
                !self.is_told(&[statement], side, round)
                    && round.endings.iter().all(|ending| {
                        ending.whole.is_above(team, edge) == Some(side)
                            || self.has_swung(team, swing, ending)
                    })
            })
        };
        (!statement.has_more.iter().all(has_another_way))
            .then(|| "there is no other way".to_owned())
    }

    /// What `statement` lacks of the ways to each side that it speaks of.
    pub fn omission_from(&self, statement: &Statement) -> Option<String> {
        if statement.is_marked {
            return (!statement.has_chance).then(|| "an incomplete line has no chance".to_owned());
        }
        let sides = statement.claims.iter().filter_map(|claim| match claim.end {
            End::Side(side) => Some(side),
            End::Tied | End::TiedAtBest => None,
        });
        let Statement { team, edge, .. } = *statement;
        sides.unique().find_map(|side| {
            let mut rounds = self.within(statement);
            let missed = rounds.find(|round| {
                !self.is_told(&[statement], side, round) && self.settles(round, team, edge, side)
            })?;
            Some(format!("{:?} is a way, and is left out", missed.outcomes))
        })
    }

    /// What a page that is about all of `team` and `edge` lacks.
    pub fn omission_on(&self, page: &Page, team: usize, edge: Edge) -> Option<String> {
        let of_team = page.statements.iter().filter(|it| it.team == team);
        let lines = of_team.clone().filter(|it| it.edge == edge).collect_vec();
        for side in [true, false] {
            let implies = |other: &&Statement| match (other.edge, edge) {
                (one, other) if one == other => true,
                (Edge::Top(one), Edge::Top(other)) => (one < other) == side,
                (Edge::Top(one), Edge::Through) => (one == 1) == side,
                (Edge::Through, Edge::Top(other)) => (other > 1) == side,
                (Edge::TopAtSplit(one), Edge::Top(other)) => one == other || (one < other) == side,
                _ => false,
            };
            let implying = of_team.clone().filter(implies).collect_vec();
            let is_way = |round: &&RoundOutcome| self.settles(round, team, edge, side);
            let is_settled = |round: &RoundOutcome| self.seems_to_settle(round, team, edge, side);
            if page.unsearched.contains(&team) || self.rounds.iter().all(is_settled) {
                continue;
            }
            for round in self
                .rounds
                .iter()
                .filter(|round| !self.is_told(&implying, side, round))
            {
                let line = lines.iter().position(|line| self.is_within(line, round));
                let is_summed_up = |line: &Statement| {
                    !side && line.claims.iter().any(|claim| claim.end == End::TiedAtBest)
                };
                let is_owned_up =
                    line.is_some_and(|at| lines[at].is_marked || is_summed_up(lines[at]));
                // Under head-to-head, a worse result may have a way that a better one has not.
                let is_inherited =
                    |round: &&RoundOutcome| self.is_told_of_worse_result(&lines, round);
                let is_told_of_worse = side
                    && is_inherited(&round)
                    && self.rounds.iter().filter(is_inherited).all(is_settled);
                if (!is_owned_up || is_told_of_worse) && is_way(&round) {
                    return Some(format!(
                        "{:?} settles it ({side}), and is left out",
                        round.outcomes
                    ));
                }
            }
        }
        let is_untold = |line: &&&Statement| {
            let mut rounds = self.within(line);
            !line.claims.iter().any(|claim| claim.end == End::Side(true))
                && rounds.any(|round| self.settles(round, team, edge, true))
        };
        let untold = lines
            .iter()
            .filter(|_| !page.unsearched.contains(&team))
            .find(is_untold);
        untold.map(|line| format!("{:?} doesn't say how the team can clinch", line.text))
    }

    /// Whether the same other results are given as a way for a worse result of the team's own.
    fn is_told_of_worse_result(&self, lines: &[&Statement], round: &RoundOutcome) -> bool {
        let Some(at) = lines.iter().position(|line| self.is_within(line, round)) else {
            return false;
        };
        let mut matches = self.league.left[..self.league.round].iter();
        let own = matches.position(|sides| sides.contains(&lines[at].team));
        let is_same = |other: &&RoundOutcome| {
            let mut pairs = izip!(0.., &other.outcomes, &round.outcomes);
            pairs.all(|(game, one, other)| Some(game) == own || one == other)
        };
        // With bonus points, the opponent's share of the team's own match is part of a way.
        !self.league.scoring.has_bonus()
            && (self.rounds.iter().filter(is_same))
                .any(|other| self.is_told(&lines[at + 1..], true, other))
    }

    fn within<'s>(&'s self, statement: &'s Statement) -> impl Iterator<Item = &'s RoundOutcome> {
        let rounds = self.rounds.iter();
        rounds.filter(|round| self.is_within(statement, round))
    }

    fn is_within(&self, statement: &Statement, round: &RoundOutcome) -> bool {
        (statement.own).holds(self.league.scoring, &round.endings[0].scores)
    }

    fn applies(&self, claim: &Claim, ending: &Ending) -> bool {
        claim.premise.holds(self.league.scoring, &ending.scores)
    }

    /// Whether `round` is given as a way to `side`, at least when the team's own margin is 1.
    fn is_told(&self, statements: &[&Statement], side: bool, round: &RoundOutcome) -> bool {
        let random = &mut Rng::with_seed(0);
        let narrow = |&score| {
            let outcome = self.league.scoring.outcome_of(score).unwrap();
            league::score(random, self.league.sport, outcome, &[1], &[0])
        };
        let scores = round.endings[0].scores.iter().map(narrow).collect_vec();
        let mut claims = statements.iter().flat_map(|statement| &statement.claims);
        claims.any(|it| it.end == End::Side(side) && it.premise.holds(self.league.scoring, &scores))
    }

    fn seems_to_settle(&self, round: &RoundOutcome, team: usize, edge: Edge, side: bool) -> bool {
        let mut endings = round.endings.iter();
        endings.all(|ending| ending.searched.is_above(team, edge) == Some(side))
    }

    /// Whether no score that is tried keeps `team` from that side after `round`.
    fn settles(&self, round: &RoundOutcome, team: usize, edge: Edge, side: bool) -> bool {
        let (league, random) = (self.league, &mut Rng::with_seed(1));
        let is_tied = |ending: &&Ending| ending.on_points.is_above(team, edge).is_none();
        let tied = round.endings.iter().filter(is_tied).cycle();
        self.seems_to_settle(round, team, edge, side)
            && tied.take(FURTHER_SAMPLES).all(|ending| {
                let outcome = |&score| league.scoring.outcome_of(score).unwrap();
                let outcomes = ending.scores.iter().map(outcome).collect_vec();
                let scores = scores(league, random, &outcomes);
                FinalTable::new(league, &scores, Depth::Searched).is_above(team, edge) == Some(side)
            })
    }

    /// The lead of `team` over `rival` in goal difference, after these scores of the matches left.
    fn lead(&self, team: usize, rival: usize, scores: &[Score]) -> i64 {
        let left = izip!(self.league.left.iter().copied(), scores.iter().copied());
        let leads = chain(self.league.played.iter().copied(), left).map(|(sides, score)| {
            let sign = |side| i64::from(sides[0] == side) - i64::from(sides[1] == side);
            (sign(team) - sign(rival)) * (i64::from(score.home()) - i64::from(score.away()))
        });
        leads.sum()
    }

    fn has_swung(&self, team: usize, swing: Swing, ending: &Ending) -> bool {
        let sign = if swing.is_to_team { 1 } else { -1 };
        let mut rivals =
            (0..self.league.teams).filter(|&it| swing.rival.is_none_or(|named| named == it));
        rivals.any(|rival| {
            let change = self.lead(team, rival, &ending.scores) - self.lead(team, rival, &[]);
            sign * change >= swing.goals
        })
    }
}

fn matches_left(league: &SmallLeague) -> usize {
    league.left.len() + if league.shape == Shape::Split { 2 } else { 0 }
}

/// Mostly scores that are narrow or huge, and now and then any: an exact tie may take just one.
fn scores(league: &SmallLeague, random: &mut Rng, outcomes: &[Outcome]) -> Vec<Score> {
    let score = |&outcome| {
        let (margin, goals) = ([random.u32(1..=30)], [random.u32(..=15)]);
        let margins = if random.usize(..3) == 0 {
            &margin[..]
        } else {
            &MARGINS
        };
        let goals = if random.usize(..4) == 0 {
            &goals[..]
        } else {
            &LOSERS_GOALS
        };
        league::score(random, league.sport, outcome, margins, goals)
    };
    outcomes.iter().map(score).collect()
}
