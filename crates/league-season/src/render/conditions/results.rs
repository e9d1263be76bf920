//! A condition on results, as a list of ways: "they draw and Elm fail to win".

use itertools::Itertools;
use league_bounds::{Condition, Outcome, Outcomes};

use crate::report::Pool;
use crate::wording::{and, or};
use crate::{Basis, Match};

/// Puts conditions about one team into words.
#[derive(Clone, Copy)]
pub(in crate::render) struct Speaker<'a> {
    pub basis: &'a Basis,
    pub matches: &'a [Match],
    /// It is "they".
    pub team: usize,
    /// Whether the results spoken of help the team. Then the rival is the side that drops points.
    pub is_good_news: bool,
    /// Rivals that end level with it, which are named before their opponents.
    pub level: &'a [usize],
}

/// Who does what.
#[derive(Clone)]
pub(super) struct Clause {
    pub subject: String,
    pub predicate: String,
}

/// Conditions that all hold.
pub(super) type Way<'c> = Vec<&'c Condition>;

const THEY: &str = "they";
/// The most ways in one phrase, which keeps it within a spreadsheet's cell.
const MOST_IN_A_PHRASE: usize = 50;
pub(super) const OTHER_WAYS: &str =
    "one of many longer combinations comes up (the JSON has them all)";

/// The ways in which `condition` holds, each plain enough to say, up to one more than `most`.
pub(super) fn ways(condition: &Condition, most: usize) -> Vec<Way<'_>> {
    let (mut open, mut found) = (vec![vec![condition]], Vec::new());
    while let Some(way) = open.pop().filter(|_| found.len() <= most) {
        let way = way.into_iter().flat_map(conjuncts).collect_vec();
        let lists = way.iter().filter(|it| !it.parts().is_empty()).count();
        let must_split = |part: &&Condition| match part {
            Condition::Any { any, .. } => {
                way.len() == 1
                    || depth(part) > 2
                    || depth(part) > 1 && (lists > 1 || any.len() < 3)
                    || any.iter().any(|it| matches!(it, Condition::Count { .. }))
            }
            _ => false,
        };
        match way.iter().position(must_split) {
            Some(at) => open.extend(way[at].parts().iter().rev().map(|part| {
                let mut way = way.clone();
                way[at] = part;
                way
            })),
            None if way.contains(&&Condition::Constant(false)) => {}
            None => found.push(way),
        }
    }
    found
}

pub(super) fn conjuncts(condition: &Condition) -> Way<'_> {
    match condition {
        Condition::All { all, .. } => all.iter().collect(),
        Condition::Constant(true) => Vec::new(),
        _ => vec![condition],
    }
}

fn depth(condition: &Condition) -> usize {
    let parts = condition.parts().iter();
    parts.map(|part| 1 + depth(part)).max().unwrap_or(0)
}

/// Whether its words end in a list with semicolons, after which a sentence can't go on.
pub(super) fn ends_in_list(words: &str) -> bool {
    words.contains("; ")
}

impl Speaker<'_> {
    pub(super) fn subject(&self, team: usize) -> String {
        if team == self.team {
            THEY
        } else {
            self.basis.name(team)
        }
        .to_owned()
    }

    /// Words for each of `ways`. Single results that other teams may each have are said together.
    pub(super) fn any_of(&self, ways: &[Way]) -> Vec<String> {
        let single = |way: &Way| self.clause(way.iter().exactly_one().ok()?);
        let mut runs = by_predicate(ways.iter().filter_map(single).collect());
        let words = |way: &Way| {
            let Some(clause) = single(way) else {
                return Some(self.way(way));
            };
            let at = runs
                .iter()
                .position(|run| run[0].words() == clause.words())?;
            Some(some_of(1, &runs.swap_remove(at)))
        };
        ways.iter().filter_map(words).collect()
    }

    fn way(&self, way: &[&Condition]) -> String {
        self.way_with(Vec::new(), way)
    }

    /// `clauses`, and then the parts of `way`.
    pub(super) fn way_with(&self, mut clauses: Vec<Clause>, way: &[&Condition]) -> String {
        clauses.extend(way.iter().filter_map(|part| self.clause(part)));
        clauses.sort_by_key(|clause| clause.subject != THEY);
        let lists = way.iter().filter(|part| !part.parts().is_empty());
        let lists = lists
            .map(|part| self.list(part))
            .sorted_by_key(|it| ends_in_list(it));
        let mut phrases = all_of(clauses);
        let plain = phrases.len();
        phrases.extend(lists);
        // Two lists with semicolons would run into each other.
        let last = phrases.len().saturating_sub(1);
        for phrase in phrases[plain.min(last)..last]
            .iter_mut()
            .filter(|it| ends_in_list(it))
        {
            *phrase = format!("{})", phrase.replacen(": ", " (", 1));
        }
        match phrases.split_last() {
            Some((end, [_, ..])) if last > plain || last > 1 && end.contains(" and ") => {
                format!("{}, and {end}", phrases[..last].join(", "))
            }
            _ => and(phrases),
        }
    }

    /// A choice among parts, or a count of them.
    fn list(&self, condition: &Condition) -> String {
        let parts = condition.parts();
        let clauses: Option<Vec<_>> = parts.iter().map(|part| self.clause(part)).collect();
        let at_least = match condition {
            Condition::Count { at_least, .. } => *at_least,
            _ => 1,
        };
        let items = match clauses {
            Some(clauses) if is_one_predicate(&clauses) => return some_of(at_least, &clauses),
            Some(clauses) if at_least == 1 && parts.len() <= 3 => {
                return format!("either {}", or(clauses.iter().map(Clause::words)));
            }
            Some(clauses) => by_predicate(clauses)
                .concat()
                .iter()
                .map(Clause::words)
                .collect(),
            None => (parts.iter().map(|part| self.in_one_phrase(part, ", or "))).collect_vec(),
        };
        match at_least {
            1 => format!("one of these happens: {}", items.join("; ")),
            _ => format!("at least {at_least} of these happen: {}", items.join("; ")),
        }
    }

    /// All its ways, with brackets where they hold lists of their own.
    pub(in crate::render) fn in_one_phrase(&self, condition: &Condition, joint: &str) -> String {
        let ways = ways(condition, MOST_IN_A_PHRASE);
        let words = ways.iter().map(|way| self.way(way));
        let words = words.map(|it| {
            if ends_in_list(&it) && ways.len() > 1 {
                format!("({it})")
            } else {
                it
            }
        });
        let words =
            words.coalesce(
                |one, next| match [&one, &next].map(|it| it.split_once(" both ")) {
                    [Some((pair, first)), Some((same, second))]
                        if pair == same && !format!("{first}{second}").contains(' ') =>
                    {
                        Ok(format!("{one} or both {second}"))
                    }
                    _ => Err((one, next)),
                },
            );
        let more = (ways.len() > MOST_IN_A_PHRASE).then(|| OTHER_WAYS.to_owned());
        words.take(MOST_IN_A_PHRASE).chain(more).join(joint)
    }

    /// The words for one result.
    pub(super) fn clause(&self, condition: &Condition) -> Option<Clause> {
        let &Condition::Result { game, results, .. } = condition else {
            return None;
        };
        let game = &self.matches[game];
        let side = self.side_spoken_of(game, results);
        let (win, loss, opponent) = match side == game.home {
            true => (Outcome::Home, Outcome::Away, game.away),
            false => (Outcome::Away, Outcome::Home, game.home),
        };
        let held = [win, Outcome::Draw, loss].map(|outcome| results.contains(outcome));
        let (alone, against) = match held {
            [true, false, false] => ("win", "beat"),
            [true, true, _] => ("avoid defeat", "avoid defeat by"),
            [false, true, false] => ("draw", "draw with"),
            [false, true, true] => ("fail to win", "fail to beat"),
            [false, false, _] => ("lose", "lose to"),
            [true, false, true] => ("don't draw", "don't draw with"),
        };
        let own = || self.matches.iter().filter(|it| it.involves(side));
        // A draw is as much the opponent's doing, and it may be the opponent that matters.
        let names_both =
            own().count() > 1 || held[0] == held[2] && side != self.team && self.is_near(opponent);
        let predicate = match own().filter(|it| it.involves(opponent)).count() {
            _ if !names_both => alone.to_owned(),
            1 => format!("{against} {}", self.basis.name(opponent)),
            _ => {
                let ground = if side == game.home { "at home" } else { "away" };
                format!("{against} {} {ground}", self.basis.name(opponent))
            }
        };
        let subject = self.subject(side);
        Some(Clause { subject, predicate })
    }

    /// Whether `rival` can end level on points with the team, and be compared with it.
    fn is_near(&self, rival: usize) -> bool {
        let (basis, scoring) = (self.basis, self.basis.league.scoring());
        let ends = |team: usize| {
            let (points, left) = basis
                .league
                .team(team)
                .map_or((0, 0), |it| (it.points(), it.remaining()));
            [scoring.loss(), scoring.win()].map(|it| points + it * left as i64)
        };
        let ([low, high], [own_low, own_high]) = (ends(rival), ends(self.team));
        let is_compared =
            basis.pool != Some(Pool::Conference) || basis.group(rival) == basis.group(self.team);
        is_compared && (basis.league.split().is_some() || low <= own_high && own_low <= high)
    }

    fn side_spoken_of(&self, game: &Match, results: Outcomes) -> usize {
        let points = |team| self.basis.league.team(team).map_or(0, |it| it.points());
        let distance = |team| points(team).abs_diff(points(self.team));
        let [at_home, away] =
            [game.home, game.away].map(|it| (self.level.contains(&it), self.is_near(it)));
        match [Outcome::Home, Outcome::Away].map(|outcome| results.contains(outcome)) {
            _ if game.involves(self.team) => self.team,
            _ if at_home > away => game.home,
            _ if at_home < away => game.away,
            [home, away] if home != away && away == self.is_good_news => game.home,
            [home, away] if home != away => game.away,
            _ => std::cmp::min_by_key(game.home, game.away, |&team| distance(team)),
        }
    }
}

impl Clause {
    pub(super) fn words(&self) -> String {
        format!("{} {}", self.subject, self.predicate)
    }
}

/// `any of Ash, Elm and Oak lose`, for clauses with one predicate.
fn some_of(at_least: usize, clauses: &[Clause]) -> String {
    let (names, predicate) = (
        clauses.iter().map(|it| it.subject.clone()),
        &clauses[0].predicate,
    );
    match (at_least, clauses.len()) {
        (1, 1) => clauses[0].words(),
        (1, 2) => format!("either {} {predicate}", or(names)),
        (1, _) => format!("any of {} {predicate}", and(names)),
        _ => format!("at least {at_least} of {} {predicate}", and(names)),
    }
}

fn is_one_predicate(clauses: &[Clause]) -> bool {
    clauses
        .iter()
        .all(|it| it.subject != THEY && it.predicate == clauses[0].predicate)
}

/// Other teams that do the same, together. Those of "they" each stand alone.
fn by_predicate(clauses: Vec<Clause>) -> Vec<Vec<Clause>> {
    let mut runs: Vec<Vec<Clause>> = Vec::new();
    for clause in clauses {
        match runs
            .iter_mut()
            .find(|run| is_one_predicate(&[run[0].clone(), clause.clone()]))
        {
            Some(run) => run.push(clause),
            None => runs.push(vec![clause]),
        }
    }
    runs
}

/// Joins neighbours that have the same subject.
pub(super) fn with_one_subject(clauses: Vec<Clause>) -> Vec<Clause> {
    let merged = clauses.into_iter().coalesce(|mut one, next| {
        if one.subject != next.subject {
            return Err((one, next));
        }
        one.predicate = format!("{} and {}", one.predicate, next.predicate);
        Ok(one)
    });
    merged.collect()
}

/// Phrases that say all of `clauses`, with no subject or predicate said twice.
fn all_of(clauses: Vec<Clause>) -> Vec<String> {
    let clauses = with_one_subject(clauses);
    let runs = match &clauses[..] {
        [one, other] if one.predicate == other.predicate => vec![clauses],
        _ => by_predicate(clauses),
    };
    let phrase = |run: Vec<Clause>| {
        let names = and(run.iter().map(|it| it.subject.clone()));
        match (&run[..], run[0].predicate.as_str()) {
            ([only], _) => only.words(),
            ([one, other], "fail to win") => {
                format!("neither {} nor {} win", one.subject, other.subject)
            }
            ([_, _], predicate) => format!("{names} both {predicate}"),
            (_, predicate) => format!("{names} all {predicate}"),
        }
    };
    runs.into_iter().map(phrase).collect()
}
