//! Results in words: "they draw and Elm fail to win".

use itertools::Itertools;
use league_bounds::{Condition, Side, Swing};

use super::results::{deed, infinitive};
use super::vocabulary::Vocabulary;
use crate::report::basis::Basis;
use crate::report::clause::{Clause, Deed, Viewpoint};
use crate::report::preview::statement::Results;
use crate::wording::{and, or};

/// The whole of `condition`, which takes the team `towards` one side, with brackets where they are
/// needed. A constant has no words.
pub(super) fn formula(view: Viewpoint, condition: &Condition, towards: Side) -> String {
    let mut parts = condition.parts().iter().map(|part| match part {
        Condition::Any { .. } | Condition::Count { .. } => {
            format!("({})", formula(view, part, towards))
        }
        _ => formula(view, part, towards),
    });
    match condition {
        &Condition::Result { game, results, .. } => {
            let clause = view.clause(game, results, towards);
            happen(view.basis, &Results::All(vec![clause]))
        }
        Condition::All { .. } => and(parts),
        Condition::Count { at_least, .. } => {
            format!("at least {at_least} of these happen: {}", parts.join("; "))
        }
        _ => parts.join(", or "),
    }
}

/// `they win and Elm and Box both lose`, `Elm or Box lose`.
pub(super) fn happen(basis: &Basis, results: &Results) -> String {
    list(basis, results, |subjects, result| {
        let each = match (results, subjects) {
            (Results::All(_), 2) => "both ",
            (Results::All(_), 3..) => "all ",
            _ => "",
        };
        format!("{each}{}", deed(basis, result))
    })
}

/// `Elm and Box to lose`.
pub(super) fn needed(basis: &Basis, results: &Results) -> String {
    list(basis, results, |_, result| infinitive(basis, result))
}

/// The clauses, with other teams that do the same together. `verb` is given how many those are.
fn list(basis: &Basis, results: &Results, verb: impl Fn(usize, Deed) -> String) -> String {
    let join = |words: Vec<String>| match results {
        Results::All(_) => and(words),
        Results::Any(_) => or(words),
    };
    let key = |clause: &Clause| (clause.subject.is_some(), clause.deed);
    let phrases = results.clauses().iter().map(key).unique().map(|shared| {
        let same = results
            .clauses()
            .iter()
            .filter(|clause| key(clause) == shared);
        let name = |clause: &Clause| clause.subject.map_or("they", |team| basis.short_name(team));
        let names = same.map(|clause| name(clause).to_owned()).collect_vec();
        let verb = verb(names.len(), shared.1);
        format!("{} {verb}", join(names))
    });
    join(phrases.collect())
}

/// Words the exceptions to claims about one team.
#[derive(Clone, Copy)]
pub(super) struct Exceptions<'a> {
    pub basis: &'a Basis,
    /// `None` if the claims are about each of several.
    pub team: Option<usize>,
    /// Whether the page is about its last match, so that a margin needs no opponent's name.
    pub is_match_known: bool,
}

impl Exceptions<'_> {
    /// The exception to a claim that it ends on `side`: `barring a 13-goal swing to Fir`, or
    /// `unless they lose by 4 or more`.
    pub fn words(self, swing: Swing, side: Side) -> String {
        let (goals, unit) = (swing.goals, Vocabulary::of(self.basis).unit);
        let name = |team| self.basis.short_name(team);
        let (own, rival) = (self.team.map_or("them", name), swing.rival.map(name));
        if let Some(margin) = swing.margin {
            let result = match (side, rival.filter(|_| !self.is_match_known)) {
                (Side::Above, None) => "lose".to_owned(),
                (Side::Below, None) => "win".to_owned(),
                (Side::Above, Some(rival)) => format!("lose to {rival}"),
                (Side::Below, Some(rival)) => format!("beat {rival}"),
            };
            return format!("unless they {result} by {margin} or more");
        }
        let size = match goals {
            8 | 11 | 18 | 80..=89 | 800..=899 => format!("an {goals}-{unit}"),
            _ => format!("a {goals}-{unit}"),
        };
        match (side, rival) {
            (Side::Above, Some(rival)) => format!("barring {size} swing to {rival}"),
            (Side::Below, Some(rival)) => format!("barring {size} swing to {own} over {rival}"),
            (Side::Above, None) => format!("barring a swing of {goals} {unit}s or more to a rival"),
            (Side::Below, None) => format!("barring a swing of {goals} {unit}s or more to {own}"),
        }
    }

    /// The same after a comma, if there is one.
    pub fn clause(self, swing: Option<Swing>, side: Side) -> String {
        swing.map_or(String::new(), |swing| {
            format!(", {}", self.words(swing, side))
        })
    }
}

/// [`Exceptions::clause`] for a page that is about no one match.
pub(super) fn barring(basis: &Basis, team: usize, swing: Option<Swing>, side: Side) -> String {
    let exceptions = Exceptions {
        basis,
        team: Some(team),
        is_match_known: false,
    };
    exceptions.clause(swing, side)
}
