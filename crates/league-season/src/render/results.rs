//! What a side does in a match, in the words of its sport.

use itertools::Itertools;
use league_bounds::Winner::{self, Away, Home, Neither};
use league_bounds::{Ordinal, Outcome, Outcomes, ScoreLimit};

use super::phrases::capitalised;
use super::vocabulary::Vocabulary;
use crate::report::basis::Basis;
use crate::report::clause::Deed;
use crate::wording::count;

/// Words, and the [kinds](kind) of result that they are true of.
type Phrases = &'static [(&'static str, &'static str)];

/// The results that every sport has: who may win, and the words alone and before an opponent.
const PLAIN: [(&[Winner], &str, &str); 6] = [
    (&[Home], "win", "beat"),
    (&[Away], "lose", "lose to"),
    (&[Neither], "draw", "draw with"),
    (&[Home, Neither], "avoid defeat", "avoid defeat against"),
    (&[Neither, Away], "fail to win", "fail to beat"),
    (&[Home, Away], "avoid a draw", "avoid a draw against"),
];

const OVERTIME: Phrases = &[
    ("win in regulation", "W"),
    ("win in overtime or a shootout", "w"),
    ("lose in overtime or a shootout", "l"),
    ("lose in regulation", "L"),
    ("fail to win in regulation", "wlL"),
    ("go to overtime", "wl"),
];

const BEST_OF_THREE: Phrases = &[
    ("win in two sets", "W"),
    ("win in three sets", "w"),
    ("lose in three sets", "l"),
    ("lose in two sets", "L"),
    ("drop a set", "wlL"),
    ("go to three sets", "wl"),
];

const BEST_OF_FIVE: Phrases = &[
    ("win in three or four sets", "W"),
    ("win in five sets", "w"),
    ("lose in five sets", "l"),
    ("lose in three or four sets", "L"),
    ("drop at least two sets", "wlL"),
    ("go to five sets", "wl"),
];

const BONUSES: Phrases = &[
    ("win with a bonus point", "B"),
    ("win without a bonus point", "Ww"),
    ("draw with a bonus point", "b"),
    ("draw without a bonus point", "D"),
    ("lose with both bonus points", "2"),
    ("lose with one bonus point", "l"),
    ("lose without a bonus point", "L"),
    ("miss a bonus-point win", "WwbD2lL"),
];

/// A letter for the home side's result: `B` a win with a bonus, `W` a clear win, `w` a close one,
/// `b` a draw with a bonus, `D` one without, `2` a defeat with two bonuses, `l` a close one or one
/// with a bonus, and `L` any other.
fn kind(outcome: Outcome) -> char {
    match (outcome.winner(), outcome.bonus()[0], outcome.is_close()) {
        (Home, true, _) => 'B',
        (Home, _, false) => 'W',
        (Home, ..) => 'w',
        (Neither, true, _) => 'b',
        (Neither, ..) => 'D',
        (_, true, true) => '2',
        (_, false, false) => 'L',
        _ => 'l',
    }
}

/// The first row of [`PLAIN`] that stands for just these `results`.
fn plain(basis: &Basis, results: Outcomes) -> Option<(&'static [Winner], &str, &str)> {
    let mut rows = PLAIN.into_iter();
    rows.find(|(winners, ..)| basis.outcomes(|it| winners.contains(&it.winner())) == results)
}

/// The same as [`predicate`], to head a line: `Win or draw`.
pub(super) fn label(basis: &Basis, results: Outcomes) -> String {
    let draw = Vocabulary::of(basis).draw;
    match plain(basis, results) {
        _ if results == basis.league.scoring().outcomes() => "Any result".to_owned(),
        Some(([Home, Neither], ..)) => format!("Win or {draw}"),
        Some(([Neither, Away], ..)) => capitalised(&format!("{draw} or lose")),
        _ => capitalised(&predicate(basis, results)),
    }
}

/// `beat Elm`, `win by 2 or more`.
pub(super) fn deed(basis: &Basis, deed: Deed) -> String {
    let draw = Vocabulary::of(basis).draw;
    let opponent = deed.opponent.map(|opponent| basis.short_name(opponent));
    let result = match (opponent, plain(basis, deed.results)) {
        (Some(opponent), Some((.., verb))) => format!("{} {opponent}", verb.replace("draw", draw)),
        (Some(opponent), None) => format!("{} against {opponent}", predicate(basis, deed.results)),
        (None, _) => predicate(basis, deed.results),
    };
    let margin = match deed.margin {
        None => String::new(),
        Some(-1) => " by 1".to_owned(),
        Some(margin @ ..0) => format!(" by {} or fewer", -margin),
        Some(margin) => format!(" by {margin} or more"),
    };
    let meeting = deed
        .meeting
        .map(|number| format!(" in their {} meeting", Ordinal(number)));
    result + &margin + &meeting.unwrap_or_default()
}

/// The same after "need": `to beat Elm`, `not to win`.
pub(super) fn infinitive(basis: &Basis, wanted: Deed) -> String {
    let results = basis.outcomes(|other| !wanted.results.contains(other));
    match basis.league.scoring().has_draws() && results == basis.won_by(Home) {
        true => format!("not to {}", deed(basis, Deed { results, ..wanted })),
        false => format!("to {}", deed(basis, wanted)),
    }
}

/// What the home side does in just these `results`: `win in regulation`, `take a point`.
pub(super) fn predicate(basis: &Basis, results: Outcomes) -> String {
    if let Some((_, verb, _)) = plain(basis, results) {
        return verb.replace("draw", Vocabulary::of(basis).draw);
    }
    let scoring = basis.league.scoring();
    let phrases = match scoring.score_limit() {
        Some(ScoreLimit::Overtime) => OVERTIME,
        Some(ScoreLimit::Sets(2)) => BEST_OF_THREE,
        Some(ScoreLimit::Sets(_)) => BEST_OF_FIVE,
        Some(_) => BONUSES,
        None => &[],
    };
    let fits = |kinds: &str| basis.outcomes(|outcome| kinds.contains(kind(outcome))) == results;
    if let Some((words, _)) = phrases.iter().find(|(_, kinds)| fits(kinds)) {
        return words.to_string();
    }
    let points = |outcome| scoring.points(outcome)[0];
    let span = results.iter().map(points).minmax();
    let (least, most) = span.into_option().unwrap_or_default();
    if basis.outcomes(|outcome| (least..=most).contains(&points(outcome))) != results {
        // Its own points don't tell these results from the others.
        let Ok(only) = results.iter().exactly_one() else {
            let each = results
                .iter()
                .map(|outcome| predicate(basis, outcome.into()));
            return each.unique().join(" or ");
        };
        let verb = predicate(basis, basis.won_by(only.winner()));
        let [own, theirs] = scoring.points(only);
        return format!("{verb}, taking {} to {theirs}", count(own, "point"));
    }
    match (least, most) {
        (1, _) if most == scoring.most() => "take a point".to_owned(),
        _ if least == most => format!("take exactly {}", count(most, "point")),
        _ if most == scoring.most() => format!("take at least {least} points"),
        _ if least == scoring.least() => format!("take at most {}", count(most, "point")),
        _ => format!("take {least} to {most} points"),
    }
}
