//! A condition on goals, in the words of a match report: "they lose by 3 or more".

use itertools::Itertools;
use league_bounds::{CloseCall, Condition, GoalWeights, Outcome};

use super::results::{Clause, Speaker, Way, conjuncts, with_one_subject};
use crate::wording::and;

/// One way for the goals of a close call to go.
pub(super) struct GoalsWay {
    pub clauses: Vec<Clause>,
    /// The matches of which it gives the winning margin, and so the outcome.
    pub margins: Vec<usize>,
}

/// A number that a match gives: a team's goals, or the margin by which it wins or loses.
struct Figure {
    team: usize,
    /// `score`, `win by` or `lose by`.
    verb: &'static str,
    /// Whether it is added to the sum, or taken from it.
    is_added: bool,
}

const SCORE: &str = "score";

impl Speaker<'_> {
    /// The ways of `goals`, a condition of `call`. `None` if one has no plain words.
    pub(super) fn goals(&self, call: &CloseCall, goals: &Condition) -> Option<Vec<GoalsWay>> {
        let ways = match goals {
            Condition::Constant(false) => Vec::new(),
            Condition::Any { any, .. } => any.iter().map(conjuncts).collect_vec(),
            _ => vec![conjuncts(goals)],
        };
        ways.iter()
            .map(|way| self.goals_way(call, way, &ways))
            .collect()
    }

    /// Each way, with those that go on from another's edge joined to it: `they lose by 3 or more,
    /// or by exactly 2 and fail to score`.
    pub(super) fn goals_in_words(&self, ways: Vec<GoalsWay>) -> Vec<String> {
        let mut said: Vec<(Option<String>, String)> = Vec::new();
        let is_of_margins = |way: &GoalsWay| !way.clauses[0].predicate.starts_with(SCORE);
        for GoalsWay { clauses, .. } in ways
            .into_iter()
            .sorted_by_key(|it| (it.clauses.len(), !is_of_margins(it)))
        {
            let is_single = clauses.len() == 1;
            let words = and(with_one_subject(clauses).iter().map(Clause::words));
            let before = |word| Some(words[..words.rfind(word)?].to_owned());
            let edge = [" by exactly ", " to exactly ", " by as many "]
                .into_iter()
                .find_map(before);
            match said.iter_mut().find(|it| it.0.is_some() && it.0 == edge) {
                Some((Some(start), first)) => {
                    let rival = first.rfind(" than ").map_or("", |at| &first[at..]);
                    let rest =
                        words[start.len()..].replacen(&format!("more{rival} and"), "more and", 1);
                    let same = format!("as many as{} and", rival.trim_start_matches(" than"));
                    *first = format!("{first}, or{}", rest.replacen(&same, "as many and", 1));
                }
                _ => {
                    let start = [" by ", " to "].into_iter().find_map(before);
                    said.push((start.filter(|_| is_single), words));
                }
            }
        }
        said.into_iter().map(|(_, words)| words).collect()
    }

    fn goals_way(&self, call: &CloseCall, way: &Way, all: &[Way]) -> Option<GoalsWay> {
        let (mut clauses, mut margins) = (Vec::new(), Vec::new());
        for (at, &bound) in way.iter().enumerate() {
            let Condition::Goals {
                goals, at_least, ..
            } = bound
            else {
                return None;
            };
            let is_beyond = |other: &Condition| matches!(other, Condition::Goals { goals: same, at_least: next, .. } if same == goals && *next == at_least + 1);
            let is_cap = |other: &&Condition| is_beyond(&other.negated());
            if way[..at].iter().any(is_cap) {
                continue;
            }
            // Where another way has all the larger sums, this one need only speak of the least.
            let takes_the_rest = |other: &Way| {
                other.iter().any(|it| is_beyond(it))
                    && other.iter().all(|it| is_beyond(it) || way.contains(it))
            };
            let is_exact = way.iter().any(is_cap) || all.iter().any(takes_the_rest);
            let figures: Option<Vec<_>> = goals
                .iter()
                .map(|it| self.figure(call, it, goals))
                .collect();
            clauses.push(match &figures?[..] {
                [only] => {
                    margins.extend((only.verb != SCORE).then_some(goals[0].game));
                    self.one_figure(only, *at_least, is_exact)
                }
                [one, other] => self.two_figures(call, [one, other], *at_least, is_exact)?,
                _ => return None,
            });
        }
        Some(GoalsWay { clauses, margins })
    }

    fn figure(
        &self,
        call: &CloseCall,
        weights: &GoalWeights,
        sum: &[GoalWeights],
    ) -> Option<Figure> {
        let game = &self.matches[weights.game];
        let scorer = |team, weight: i64| Figure {
            team,
            verb: SCORE,
            is_added: weight > 0,
        };
        let home_is_added = match (weights.home, weights.away) {
            (weight @ (1 | -1), 0) => return Some(scorer(game.home, weight)),
            (0, weight @ (1 | -1)) => return Some(scorer(game.away, weight)),
            (1, -1) => true,
            (-1, 1) => false,
            _ => return None,
        };
        let home_wins = outcome_of(call, weights.game)? == Outcome::Home;
        let [winner, loser] = if home_wins {
            [game.home, game.away]
        } else {
            [game.away, game.home]
        };
        // Of two margins, the rival's is the one that counts the other way from the team's own.
        let weight = |team: usize| {
            let term = sum.iter().find(|it| self.matches[it.game].involves(team))?;
            Some(if self.matches[term.game].home == team {
                term.home
            } else {
                term.away
            })
        };
        let team = match weight(self.team) {
            _ if game.involves(self.team) => self.team,
            Some(own) if weight(winner) == Some(own) => loser,
            None if !call.rivals.contains(&winner) => loser,
            _ => winner,
        };
        Some(Figure {
            team,
            verb: if team == winner { "win by" } else { "lose by" },
            is_added: home_is_added == home_wins,
        })
    }

    fn one_figure(&self, figure: &Figure, at_least: i64, is_exact: bool) -> Clause {
        let (verb, number) = (figure.verb, at_least.abs());
        let predicate = match (verb == SCORE, figure.is_added, number) {
            (true, true, 1) if !is_exact => SCORE.to_owned(),
            (true, _, 0) => "fail to score".to_owned(),
            (false, false, 1) => format!("{verb} only 1"),
            _ => format!("{verb} {}", amount(number, figure.is_added, is_exact)),
        };
        let subject = self.subject(figure.team);
        Clause { subject, predicate }
    }

    fn two_figures(
        &self,
        call: &CloseCall,
        figures: [&Figure; 2],
        at_least: i64,
        is_exact: bool,
    ) -> Option<Clause> {
        let [one, other] = figures;
        if one.is_added == other.is_added {
            let total = amount(at_least.abs(), one.is_added, is_exact);
            let rival = if one.team == self.team {
                other.team
            } else {
                one.team
            };
            let subject = match call.when.matches().len() {
                2 => "the two margins".to_owned(),
                _ => format!("their margin and that of {}", self.basis.name(rival)),
            };
            return (one.verb != SCORE && other.verb != SCORE).then(|| Clause {
                subject,
                predicate: format!("add up to {total}"),
            });
        }
        // The subject is the team whose figure is to be the larger, or may be; with no gap, "they".
        let is_first = if at_least == 0 {
            one.team == self.team
        } else {
            one.is_added == (at_least > 0)
        };
        let [first, second] = if is_first { [one, other] } else { [other, one] };
        let comparison = match (at_least, is_exact) {
            (0, true) => "as many as".to_owned(),
            (0, false) if first.is_added => "at least as many as".to_owned(),
            (0, false) => "no more than".to_owned(),
            (1, false) => "more than".to_owned(),
            (gap, true) => format!("exactly {} more than", gap.abs()),
            (gap @ 2.., _) => format!("at least {gap} more than"),
            (gap, _) => format!("at most {} more than", -gap),
        };
        let (verb, name) = (first.verb, self.basis.name(second.team));
        let predicate = match second.verb {
            same if same == verb => format!("{verb} {comparison} {name}"),
            own => format!("{verb} {comparison} {name} {own}"),
        };
        let subject = self.subject(first.team);
        Some(Clause { subject, predicate })
    }
}

fn amount(number: i64, is_least: bool, is_exact: bool) -> String {
    match (is_exact, is_least) {
        (true, _) => format!("exactly {number}"),
        (_, true) => format!("{number} or more"),
        (_, false) => format!("no more than {number}"),
    }
}

/// How `game` ends in all the outcomes of `call`, if it ends one way.
pub(super) fn outcome_of(call: &CloseCall, game: usize) -> Option<Outcome> {
    conjuncts(&call.when)
        .into_iter()
        .find_map(|part| match part {
            Condition::Result {
                game: it, results, ..
            } if *it == game => results.iter().exactly_one().ok(),
            _ => None,
        })
}
