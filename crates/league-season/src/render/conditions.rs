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
        &Condition::Result { game, results, .. } => happen(
            view.basis,
            &Results::All(vec![view.clause(game, results, towards)]),
        ),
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

/// The exception to a claim that a team ends on `side`: `barring a 13-goal swing to Fir`, or
/// `unless they lose by 4 or more`. That names the opponent, unless the page is `about_their_match`.
pub(super) fn exception(
    basis: &Basis,
    swing: Swing,
    side: Side,
    about_their_match: bool,
) -> String {
    let (goals, unit) = (swing.goals, Vocabulary::of(basis).unit);
    let has_vowel = matches!(goals, 8 | 11 | 18 | 80..=89 | 800..=899);
    let exact = format!(
        "barring {} {goals}-{unit} swing",
        if has_vowel { "an" } else { "a" }
    );
    let least = format!("barring a swing of {goals} {unit}s or more");
    match (
        side,
        swing.margin,
        swing.rival.map(|rival| basis.short_name(rival)),
    ) {
        (Side::Above, Some(margin), Some(rival)) if !about_their_match => {
            format!("unless they lose to {rival} by {margin} or more")
        }
        (Side::Below, Some(margin), Some(rival)) if !about_their_match => {
            format!("unless they beat {rival} by {margin} or more")
        }
        (Side::Above, Some(margin), _) => format!("unless they lose by {margin} or more"),
        (Side::Below, Some(margin), _) => format!("unless they win by {margin} or more"),
        (Side::Above, None, Some(rival)) => format!("{exact} to {rival}"),
        (Side::Below, None, Some(rival)) => format!("{exact} to them against {rival}"),
        (Side::Above, None, None) => format!("{least} to a rival"),
        (Side::Below, None, None) => format!("{least} to them"),
    }
}

/// The same after a comma, if there is one.
pub(super) fn barring(
    basis: &Basis,
    swing: Option<Swing>,
    side: Side,
    about_their_match: bool,
) -> String {
    let words = swing.map(|swing| exception(basis, swing, side, about_their_match));
    words.map_or(String::new(), |words| format!(", {words}"))
}
