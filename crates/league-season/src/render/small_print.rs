//! What a reader must know to trust an answer.

use itertools::{Itertools, chain};
use league_bounds::{Doubt, Ordinal, Outcome, TieBreak};

use super::phrases::{before_split, capitalised, day, mark};
use super::results::predicate;
use super::vocabulary::{MARKERS, Vocabulary};
use crate::report::basis::{Basis, Horizon};
use crate::wording::{and, count, times};

/// What the mark of each doubt means.
const MARKS: [(Doubt, &str); 4] = [
    (
        Doubt::Split,
        "The range may be too wide, until the groups after the split are known.",
    ),
    (
        Doubt::Groups,
        "The range may be too wide, since it hangs on scores between the groups.",
    ),
    (
        Doubt::TieBreaks,
        "What is shown is safe, but may be too cautious, since it hangs on tie-breaks that many results bear on.",
    ),
    (
        Doubt::Stopped,
        "Not proved in the time allowed. The truth lies within what is shown.",
    ),
];

/// What would change the meaning of the whole answer, and so stands above it.
pub(super) fn caveats(basis: &Basis) -> Vec<String> {
    let horizon = match (basis.league.split(), basis.horizon) {
        (Some(split), _) => Some(format!(
            "After {} each, the table splits into groups of {}, and more matches follow.",
            count(split.after(), Vocabulary::of(basis).game),
            and(split.sizes().iter().map(usize::to_string)),
        )),
        (_, Horizon::Split) => {
            Some("Places and points are those at the split. More matches follow.".to_owned())
        }
        (_, Horizon::Stage) => {
            Some("Places are those at the end of this stage. More matches follow.".to_owned())
        }
        (_, Horizon::Season) => None,
    };
    let sentence = |guess| capitalised(&format!("{guess:#}"));
    let guesses = basis.guesses.iter().map(sentence).join(". ");
    let guesses = (!guesses.is_empty()).then(|| format!("{guesses}. The answer rests on this."));
    chain!(horizon, guesses).collect()
}

/// The tie rule, whatever else was chosen, and the meaning of any marks.
pub(super) fn footnotes(basis: &Basis, doubts: &[Doubt]) -> Vec<String> {
    with_note_on_ties(basis, doubts, ties(basis))
}

/// The footnotes for a page that lists results which give a team some place. Those results may end
/// in a tie, so the page must not say that they hold however ties are broken.
pub(super) fn footnotes_to_ways(basis: &Basis, doubts: &[Doubt]) -> Vec<String> {
    let open = "If these results leave teams level, the tie-break must go that way too.";
    match basis.tie_rule.criteria().is_empty() && !basis.tie_rule.shares_places() {
        true => with_note_on_ties(basis, doubts, open.to_owned()),
        false => footnotes(basis, doubts),
    }
}

fn with_note_on_ties(basis: &Basis, doubts: &[Doubt], note: String) -> Vec<String> {
    let marks = MARKS.iter().filter(|(doubt, _)| doubts.contains(doubt));
    let marks = marks.map(|(doubt, meaning)| format!("{} {meaning}", mark(Some(*doubt))));
    let ties = chain!(
        [note],
        open_scores(basis),
        play_offs(basis),
        ties_at_split(basis)
    );
    let assumed = and(assumed(basis));
    let assumed = (!assumed.is_empty()).then(|| format!("Assumed: {assumed}."));
    chain!(marks, ties, [defaults(basis)], assumed).collect()
}

/// What no file shows: the points, how often teams meet, and the deductions.
pub(super) fn defaults(basis: &Basis) -> String {
    let (game, until) = (Vocabulary::of(basis).game, before_split(basis));
    let meetings = match (basis.meetings(), basis.matches_each()) {
        (Some(meetings), _) => format!("teams meet {}{until}", times(meetings)),
        (None, Some(matches)) => format!("{} each{until}", count(matches, game)),
        (None, None) => "the schedule as listed".to_owned(),
    };
    let changes = basis.deductions.iter().map(|(team, change)| {
        let (name, points) = (basis.short_name(*team), -change.points);
        match change.date {
            Some(date) => format!("{name} {points:+} on {}", day(date)),
            None => format!("{name} {points:+}"),
        }
    });
    let deductions = match basis.deductions.len() {
        0 => "no deductions".to_owned(),
        _ => format!("deductions: {}", and(changes)),
    };
    let known = match (&basis.rules_of, basis.deductions_known_to) {
        (Some(season), _) => format!(" (by the rules of {season})"),
        (None, Some(date)) => format!(" (known up to {})", day(date)),
        (None, None) => String::new(),
    };
    let points = match basis.league.scoring() {
        scoring if basis.counts_wins() && scoring.has_draws() => {
            "Ranked by share of wins, a tie being half".to_owned()
        }
        _ if basis.counts_wins() && basis.league.is_by_share() => {
            "Ranked by share of wins".to_owned()
        }
        _ if basis.counts_wins() => "Ranked by wins".to_owned(),
        scoring if basis.league.is_by_share() => {
            format!("Points {scoring}, ranked by points per {game}")
        }
        scoring if scoring.has_bonus() => format!("Points {scoring} and bonuses"),
        scoring => format!("Points {scoring}"),
    };
    format!("{points}; {meetings}; {deductions}{known}.")
}

fn ties(basis: &Basis) -> String {
    let (rule, criteria) = (&basis.tie_rule, basis.tie_rule.criteria());
    let last = match (criteria, rule.shares_places()) {
        ([], true) => return "Level teams share the higher place.".to_owned(),
        ([], false) => return "This holds however level teams are parted.".to_owned(),
        (_, true) => "the place is shared",
        (_, false) => "ties may go either way",
    };
    let steps = |criteria| Vocabulary::of(basis).steps(criteria).dedup().join(", ");
    let mut text = format!("Tie-breaks: {}; then {last}.", steps(criteria));
    if rule.criteria_in_conference() != criteria {
        text += &format!(
            " Across divisions: {}.",
            steps(rule.criteria_in_conference())
        );
    }
    for (marker, term) in MARKERS {
        // Head-to-head may come a second time, for more teams.
        let is_untrue = marker == TieBreak::HeadToHeadTwoOnly && !criteria.iter().all_unique();
        if criteria.contains(&marker) && !is_untrue {
            text += &format!(" {term}.");
        }
    }
    text
}

/// That the search doesn't follow scores, in a sport where they limit the result.
fn open_scores(basis: &Basis) -> Option<String> {
    let mut criteria = basis.tie_rule.criteria().iter();
    let is_open = (!basis.league.scoring().allows_any_margin()
        || basis.has_berths()
        || basis.league.is_by_share())
        && basis.remaining() > 0
        && criteria.any(|criterion| criterion.needs_scores());
    let unit = Vocabulary::of(basis).unit;
    is_open.then(|| {
        format!("Until the end, a tie-break on {unit}s scored or conceded may go either way.")
    })
}

/// How the table at a split to come departs from the tie rule, if it does.
fn ties_at_split(basis: &Basis) -> Option<String> {
    basis.league.split()?;
    let text = "At the split, no place is shared or played off for.";
    let rule = &basis.tie_rule;
    (rule.shares_places() || !rule.play_offs().is_empty()).then(|| text.to_owned())
}

fn play_offs(basis: &Basis) -> Option<String> {
    let places = basis.tie_rule.play_offs().iter();
    let mut pairs = places.map(|&place| format!("{} and {}", Ordinal(place), Ordinal(place + 1)));
    let pairs = pairs.join(", or ");
    (!pairs.is_empty()).then(|| format!("A play-off decides a tie on points across {pairs}."))
}

/// The assumed results: `Ash 2-1 Elm`, `Ash lose to Elm`.
pub(super) fn assumed(basis: &Basis) -> impl Iterator<Item = String> {
    basis.assumed.iter().map(|game| {
        let result = match (game.score, game.outcome()) {
            (Some(score), _) => score.to_string(),
            (_, Some(Outcome::Home)) => "beat".to_owned(),
            (_, Some(Outcome::Away)) => "lose to".to_owned(),
            (_, Some(Outcome::Draw) | None) => "draw with".to_owned(),
            (_, Some(other)) => predicate(basis, other.into()) + " against",
        };
        let [home, away] = game.sides().map(|team| basis.short_name(team));
        format!("{home} {result} {away}")
    })
}

/// A warning for a history whose dates are not those on which things were really settled.
pub(super) fn backdating(basis: &Basis) -> Option<String> {
    let has_undated = basis
        .deductions
        .iter()
        .any(|(_, deduction)| deduction.date.is_none());
    let moved = match (has_undated, !basis.assumed.is_empty()) {
        (true, true) => "Deductions with no date and assumed results",
        (true, false) => "Deductions with no date",
        (false, true) => "Assumed results",
        (false, false) => return None,
    };
    Some(format!("{moved} count from the start of the season."))
}
