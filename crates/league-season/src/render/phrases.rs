//! The words that the text and the charts share.

use jiff::civil::Date;
use league_bounds::{Answer, Bounds, Doubt, Extreme, Ordinal, Outcome, Scoring, Ties};

use crate::wording::{and, count, printable};
use crate::{Basis, Outlook, TeamResult, Verdict, Zone};

/// `28 Apr 2024`.
pub(super) fn day(date: Date) -> String {
    date.strftime("%-d %b %Y").to_string()
}

/// `+4`, `0`, `-2`.
pub(super) fn signed(number: i64) -> String {
    if number == 0 {
        "0".to_owned()
    } else {
        format!("{number:+}")
    }
}

/// `4`, or `4=` if `places`, those of all teams, hold it twice.
pub(super) fn shared_place(
    place: usize,
    places: impl Iterator<Item = usize>,
) -> (usize, &'static str) {
    (
        place,
        if places.filter(|&it| it == place).count() > 1 {
            "="
        } else {
            ""
        },
    )
}

/// `1st`, `2nd to 4th`.
pub(super) fn places(first: usize, last: usize) -> String {
    if first == last {
        Ordinal(first).to_string()
    } else {
        format!("{} to {}", Ordinal(first), Ordinal(last))
    }
}

/// `Europe (2nd to 4th)`.
pub(super) fn zone(zone: &Zone) -> String {
    let (first, last) = zone.places().into_inner();
    format!("{} ({})", printable(zone.name()), places(first, last))
}

/// The sign beside a value that is not exact.
pub(super) fn mark(doubt: Option<Doubt>) -> &'static str {
    match doubt {
        None => "",
        Some(Doubt::Tie) => "*",
        Some(_) => "?",
    }
}

/// A value; or its `safe` side, marked, if it hangs on a tie; or else its interval, marked.
pub(super) fn marked<T: Copy + Eq>(
    answer: Answer<T>,
    safe: T,
    show: impl Fn(T) -> String,
) -> String {
    match answer.doubt() {
        None | Some(Doubt::Tie) => show(safe) + mark(answer.doubt()),
        doubt => format!(
            "{}-{}{}",
            show(answer.low()),
            show(answer.high()),
            mark(doubt)
        ),
    }
}

/// The best and the worst place, each [`marked`].
pub(super) fn ends(bounds: Bounds) -> [String; 2] {
    let (best, worst) = (bounds.best(), bounds.worst());
    [(best, best.low()), (worst, worst.high())]
        .map(|(end, safe)| marked(end, safe, |it| it.to_string()))
}

/// The marks of both ends, once each.
pub(super) fn marks(bounds: Bounds) -> String {
    let (best, worst) = (mark(bounds.best().doubt()), mark(bounds.worst().doubt()));
    if best == worst {
        best.to_owned()
    } else {
        format!("{best}{worst}")
    }
}

/// How far the season has come.
pub(super) fn progress(basis: &Basis) -> String {
    let (all, left) = (basis.league.matches().len(), basis.remaining());
    let state = match left {
        0 => format!("all {} played", count(all, "match")),
        _ => format!(
            "{} of {} played, {left} to play",
            all - left,
            count(all, "match")
        ),
    };
    match basis.as_of.or(basis.last_played) {
        Some(date) => format!("As of {}: {state}", day(date)),
        None => capitalised(&state),
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .map(|it| it.to_uppercase().chain(letters).collect())
        .unwrap_or_default()
}

/// The small print: the tie rule, whatever else was chosen, and the meaning of any marks.
pub(super) fn footnotes(basis: &Basis, doubts: &[Doubt]) -> Vec<String> {
    let rule = match basis.ties {
        Ties::Shared => "teams level on points share the higher place",
        Ties::GoalDifference => "goal difference, then goals scored, by any future margin",
        _ => {
            "true under any tie-breaker. A best place wins every tie on points, and a worst \
              place loses every one"
        }
    };
    let mut notes = vec![format!("Ties ({}): {rule}.", basis.ties)];
    let scoring = basis.league.scoring();
    if scoring != Scoring::default() {
        let (win, draw, loss) = (scoring.win(), scoring.draw(), scoring.loss());
        notes.push(format!(
            "Points: {win} for a win, {draw} for a draw, {loss} for a loss."
        ));
    }
    let deducted = basis.league.teams().filter(|team| team.adjustment() != 0);
    let deducted = deducted.map(|team| {
        format!(
            "{} from {}",
            count(-team.adjustment(), "point"),
            printable(team.name())
        )
    });
    let assumed = basis.assumed.iter().filter_map(|game| {
        let [home, away] = [game.home, game.away].map(|team| printable(basis.name(team)));
        Some(format!("{home} {} {away}", game.score?))
    });
    for (label, list) in [("Deducted", and(deducted)), ("Assumed", and(assumed))] {
        notes.extend((!list.is_empty()).then(|| format!("{label}: {list}.")));
    }
    if doubts.contains(&Doubt::Tie) {
        notes.push("* Not exact: it hangs on a tie that goals still to come will break. The safe side is shown.".to_owned());
    }
    if doubts.contains(&Doubt::Stopped) {
        notes.push(
            "? Not proved in the time allowed. The truth lies within what is shown.".to_owned(),
        );
    }
    notes
}

/// A warning for a history whose dates are not those on which things were really settled.
pub(super) fn backdating(basis: &Basis) -> Option<&'static str> {
    let has_deduction = basis.league.teams().any(|team| team.adjustment() != 0);
    (has_deduction || !basis.assumed.is_empty())
        .then_some("Deductions and assumed results count from the start of the season.")
}

/// What a verdict means for a team, in a word or two.
pub(super) fn standing(verdict: Verdict, is_feared: bool) -> &'static str {
    match (verdict, is_feared) {
        (Verdict::Inside, false) => "clinched",
        (Verdict::Above, false) => "sure to finish higher",
        (Verdict::Open, false) => "in the race",
        (Verdict::Below, false) => "out",
        (Verdict::Inside, true) => "certain",
        (Verdict::Above, true) => "safe",
        (Verdict::Open, true) => "at risk",
        (Verdict::Below, true) => "sure to finish lower",
    }
}

/// What to call the teams that are proved to be able to finish on either side of a zone's edge.
pub(super) fn undecided(basis: &Basis, is_feared: bool) -> &'static str {
    match basis.remaining() {
        0 => "down to the tie-breaker",
        _ => standing(Verdict::Open, is_feared),
    }
}

/// The one thing proved that says most about a team, with the zone that it is sure to be in.
pub(super) fn headline(basis: &Basis, bounds: Bounds) -> Option<(Option<usize>, String)> {
    let is_feared = |zone: &Zone| zone.is_feared(basis.teams());
    let sure = basis
        .zones
        .iter()
        .enumerate()
        .filter(|(_, it)| it.verdict(bounds) == Verdict::Inside);
    if let Some((at, zone)) = sure.min_by_key(|(_, zone)| zone.places().count()) {
        let verdict = standing(Verdict::Inside, is_feared(zone));
        return Some((Some(at), format!("{} {verdict}", printable(zone.name()))));
    }
    let worst = *bounds.within().end();
    let mut zones = basis.zones.iter();
    let floor = zones.find(|zone| is_feared(zone) || zone.places().contains(&worst))?;
    match floor.verdict(bounds) {
        _ if !is_feared(floor) => Some((None, format!("{} or better", printable(floor.name())))),
        Verdict::Above => Some((None, "Safe".to_owned())),
        _ => None,
    }
}

// The words that JSON and CSV use. Programs rely on them.

pub(super) fn verdict_key(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Above => "above",
        Verdict::Inside => "inside",
        Verdict::Below => "below",
        Verdict::Open => "open",
    }
}

pub(super) fn outcome_key(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Home => "home",
        Outcome::Draw => "draw",
        Outcome::Away => "away",
    }
}

pub(super) fn result_key(result: TeamResult) -> &'static str {
    match result {
        TeamResult::Win => "win",
        TeamResult::Draw => "draw",
        TeamResult::Loss => "loss",
    }
}

pub(super) fn outlook_key(outlook: Outlook) -> &'static str {
    match outlook {
        Outlook::Clinched => "clinched",
        Outlook::OwnHands => "in own hands",
        Outlook::NeedsHelp => "needs help",
        Outlook::Out => "out",
        Outlook::Unproved => "unproved",
    }
}

pub(super) fn aim_key(extreme: Extreme) -> &'static str {
    match extreme {
        Extreme::Best => "best",
        Extreme::Worst => "worst",
    }
}
