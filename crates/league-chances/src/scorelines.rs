//! The scores that a league's matches end with, and how common each is.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use league_bounds::{League, Match, Outcome, Score, Scoring};

/// A side's goals in a match, until the league shows otherwise.
const USUAL_GOALS: f64 = 1.3;
/// How many matches the Poisson prior is worth, times a side's mean score. High scores are not
/// Poisson, so there the league's own results soon take over.
const PRIOR_WEIGHT: f64 = 200.0;
/// Draws are more common than independent Poisson scores would make them.
const DRAW_SURPLUS: f64 = 1.15;
/// Each further goal of a margin says a little less about the teams.
const MARGIN_POWER: f64 = 0.9;
/// Margins are kept in steps, up to a limit, so that few differ. Both are in standard deviations.
const MARGIN_STEP: f64 = 1.0 / 32.0;
const WIDEST_MARGIN: f64 = 5.0;
/// Bounds on the work for a file of freak scores.
const HIGHEST_MEAN: f64 = 150.0;
const MOST_SCORELINES: usize = 1 << 13;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scoreline {
    pub score: Score,
    pub outcome: Outcome,
    pub weight: f64,
}

/// Every scoreline that a simulated match can have. Each is as likely either way round.
#[derive(Clone, Debug)]
pub(crate) struct Scorelines {
    /// By margin, from the widest away win. The weights add up to 1.
    pub list: Vec<Scoreline>,
    /// The standard deviation of the margins.
    spread: f64,
}

impl Scorelines {
    /// The league's own results, on top of a prior.
    pub fn of(league: &League) -> Self {
        let results = league
            .matches()
            .iter()
            .filter(|game| game.outcome().is_some());
        let has_scores = results.clone().any(|game| game.score().is_some());
        let mean = mean_score(league);
        let mut list = poisson(league.scoring(), mean);
        let mut worth = PRIOR_WEIGHT / mean;
        if !has_scores && results.clone().next().is_some() {
            // A list of winners says nothing of margins, so each result has just one.
            list = list.into_iter().unique_by(|line| line.outcome).collect();
            worth = list.len() as f64;
        }
        scale(&mut list, worth);

        let prior = Self { list, spread: 1.0 };
        let mut merged = BTreeMap::new();
        let seen = results.filter_map(|game| prior.scoreline_of(game));
        let seen = seen.flat_map(|(score, outcome)| {
            let both_ways = [(score, outcome), (score.reversed(), outcome.reversed())];
            both_ways.map(|(score, outcome)| Scoreline {
                score,
                outcome,
                weight: 0.5,
            })
        });
        for line in prior.list.iter().copied().chain(seen) {
            let key = (line.score.home(), line.score.away(), line.outcome);
            merged
                .entry(key)
                .or_insert(Scoreline {
                    weight: 0.0,
                    ..line
                })
                .weight += line.weight;
        }
        let commonest = merged
            .into_values()
            .sorted_by(|a, b| b.weight.total_cmp(&a.weight));
        let mut list = commonest.take(MOST_SCORELINES).collect_vec();
        list.sort_by(|a, b| {
            lead(a.score)
                .total_cmp(&lead(b.score))
                .then(a.outcome.cmp(&b.outcome))
        });
        scale(&mut list, 1.0);
        let variance: f64 = list
            .iter()
            .map(|line| line.weight * lead(line.score).powi(2))
            .sum();
        Self {
            list,
            spread: variance.sqrt().max(f64::EPSILON),
        }
    }

    /// The home side's lead, in standard deviations.
    pub fn margin(&self, score: Score) -> f64 {
        let margin = (lead(score) / self.spread).clamp(-WIDEST_MARGIN, WIDEST_MARGIN);
        (margin / MARGIN_STEP).round() * MARGIN_STEP
    }

    /// A played match's result. One with no score gets the commonest that fits.
    pub fn scoreline_of(&self, game: &Match) -> Option<(Score, Outcome)> {
        let outcome = game.outcome()?;
        let commonest = || Some(self.list[self.commonest(outcome)?].score);
        Some((game.score().or_else(commonest)?, outcome))
    }

    /// The index of the commonest scoreline that has `outcome`.
    pub fn commonest(&self, outcome: Outcome) -> Option<usize> {
        let fitting = self.list.iter().positions(|line| line.outcome == outcome);
        fitting.max_by(|&a, &b| self.list[a].weight.total_cmp(&self.list[b].weight))
    }

    /// The runs of scorelines that have the same margin, each with that margin.
    pub fn by_margin(&self) -> impl Iterator<Item = (f64, &[Scoreline])> {
        let runs = self
            .list
            .chunk_by(|a, b| self.margin(a.score) == self.margin(b.score));
        runs.map(|run| (self.margin(run[0].score), run))
    }
}

fn lead(score: Score) -> f64 {
    let goals = f64::from(score.home()) - f64::from(score.away());
    goals.abs().powf(MARGIN_POWER).copysign(goals) + 0.0
}

fn scale(list: &mut [Scoreline], total: f64) {
    let factor = total / list.iter().map(|line| line.weight).sum::<f64>();
    list.iter_mut().for_each(|line| line.weight *= factor);
}

/// A side's mean score, where the usual one counts as two matches.
fn mean_score(league: &League) -> f64 {
    let known = league.teams().filter_map(|team| {
        let (goals, unscored) = team.known_goals()?;
        Some((goals.scored(), team.played().saturating_sub(unscored)))
    });
    let (goals, matches) = known.fold((2.0 * USUAL_GOALS, 2.0), |sum, (goals, matches)| {
        (sum.0 + goals as f64, sum.1 + matches as f64)
    });
    (goals / matches).clamp(USUAL_GOALS / 2.0, HIGHEST_MEAN)
}

/// Independent Poisson scores that the sport can have, from the commonest. Where overtime or bonus
/// points give one score several results, they share its weight.
fn poisson(scoring: Scoring, mean: f64) -> Vec<Scoreline> {
    let reach = 4.0 * mean.sqrt() + 8.0;
    let weights = (0..=(mean + reach) as u32).scan(1.0, |weight, goals| {
        let own = *weight;
        *weight *= mean / f64::from(goals + 1);
        Some((goals, own))
    });
    let weights = weights.skip((mean - reach) as usize).collect_vec();
    let lines = iproduct!(&weights, &weights).flat_map(|(&(home, one), &(away, other))| {
        let plain = Score::new(home, away);
        let marked = iproduct!(
            [plain, plain.after_overtime()],
            [false, true],
            [false, true]
        );
        let marked = marked.map(|(score, home, away)| score.with_bonus([home, away]));
        let results = marked.filter_map(|score| Some((score, scoring.outcome_of(score).ok()?)));
        let results = results.unique_by(|&(_, outcome)| outcome).collect_vec();
        let surplus = if home == away { DRAW_SURPLUS } else { 1.0 };
        let weight = one * other * surplus / results.len() as f64;
        results.into_iter().map(move |(score, outcome)| Scoreline {
            score,
            outcome,
            weight,
        })
    });
    lines
        .sorted_by(|a, b| b.weight.total_cmp(&a.weight))
        .collect()
}
