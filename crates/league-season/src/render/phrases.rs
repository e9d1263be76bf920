//! The words that the pages and the charts share.

use itertools::Itertools;
use jiff::civil::Date;
use league_bounds::{Answer, Bounds, Doubt, Ordinal};

use super::vocabulary::Vocabulary;
use crate::report::basis::{Basis, Horizon, Pool};
use crate::report::verdict::{Verdict, doubts};
use crate::rules::zone::Zone;
use crate::rules::zone_kind::ZoneKind;
use crate::wording::{and, count};

/// `28 Apr 2024`.
pub(super) fn day(date: Date) -> String {
    date.strftime("%-d %b %Y").to_string()
}

/// `5 Apr 2025`, or `5 Apr 2025 to 7 Apr 2025`: the first and the last of `dates`.
pub(super) fn days(dates: impl Iterator<Item = Date>) -> Option<String> {
    let (first, last) = dates.minmax().into_option()?;
    Some([first, last].into_iter().dedup().map(day).join(" to "))
}

/// `Ash, Elm and Oak`.
pub(super) fn names(basis: &Basis, teams: &[usize]) -> String {
    and(teams.iter().map(|&team| basis.short_name(team).to_owned()))
}

/// A total as a reader counts it: `82`, or in wins with a tie as half, `10½`.
pub(super) fn total(basis: &Basis, points: i64) -> String {
    let unit = basis.points_per_unit();
    match (points / unit, points % unit) {
        (whole, 0) => whole.to_string(),
        (0, _) => "½".to_owned(),
        (whole, _) => format!("{whole}½"),
    }
}

/// The same with its unit: `1 point`, `10½ wins`.
pub(super) fn amount(basis: &Basis, points: i64) -> String {
    count(total(basis, points), unit(basis))
}

/// What a total counts.
pub(super) fn unit(basis: &Basis) -> &'static str {
    if basis.counts_wins() { "win" } else { "point" }
}

/// `+4`, `0`, `-2`.
pub(super) fn signed(number: i64) -> String {
    match number {
        0 => "0".to_owned(),
        _ => format!("{number:+}"),
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// The `places` of a whole table, with `=` after those that are shared.
pub(super) fn ranks(places: &[usize]) -> Vec<String> {
    // A team that may be higher than it is listed is in the tie of the team above it.
    let mut places = places.to_vec();
    for at in 1..places.len() {
        if places[at] < places[0] + at {
            places[at] = places[at - 1];
        }
    }
    let uses = places.iter().counts();
    let sign = |place| if uses[&place] > 1 { "=" } else { "" };
    Vec::from_iter(places.iter().map(|place| format!("{place}{}", sign(place))))
}

/// `1st`, `2nd to 4th`.
pub(super) fn places(first: usize, last: usize) -> String {
    if first == last {
        Ordinal(first).to_string()
    } else {
        format!("{} to {}", Ordinal(first), Ordinal(last))
    }
}

/// The heading of a group's table, if the league has groups.
pub(super) fn group(basis: &Basis, name: Option<&str>) -> Option<String> {
    let first = basis.league.groups().first();
    first.map(|_| name.unwrap_or("Other teams").to_owned())
}

/// A zone's name. First place is not called the title where it wins none.
pub(super) fn zone_name(basis: &Basis, zone: &Zone) -> String {
    match basis.pool {
        _ if !zone.is_implicit => zone.name().to_owned(),
        Some(Pool::Group) => "Wins the group".to_owned(),
        Some(Pool::Conference) => "Wins the conference".to_owned(),
        Some(Pool::Division) => "Wins the division".to_owned(),
        None if basis.meanings(zone.foot())[0].is_some() => zone.name().to_owned(),
        None => "First place".to_owned(),
    }
}

/// `Europe (2nd to 4th)`, `Last 16 (1st to 2nd, and the best 4 placed 3rd)`.
pub(super) fn zone(basis: &Basis, zone: &Zone) -> String {
    let (first, last) = zone.places().into_inner();
    let extra = match (zone.extra(), zone.foot().wild_cards()) {
        _ if zone.foot().is_in_conference() => " in the conference".to_owned(),
        (0, 0) => String::new(),
        (0, cards) => format!(" in each division, and {}", count(cards, "wild card")),
        (extra, _) => format!(", and {}", best_placed(extra, last + 1)),
    };
    let (name, places) = (zone_name(basis, zone), places(first, last));
    format!("{name} ({places}{extra})")
}

/// `the best team placed 2nd`, `the best 4 placed 3rd`.
pub(super) fn best_placed(teams: usize, place: usize) -> String {
    match teams {
        1 => format!("the best team placed {}", Ordinal(place)),
        _ => format!("the best {teams} placed {}", Ordinal(place)),
    }
}

/// The sign beside a value that is not exact.
pub(super) fn mark(doubt: Option<Doubt>) -> &'static str {
    match doubt {
        None => "",
        Some(Doubt::Groups) => "*",
        Some(Doubt::Split) => "†",
        Some(Doubt::TieBreaks) => "§",
        Some(_) => "?",
    }
}

/// A value; or its interval, marked, if time ran out; or else its `safe` side, marked.
pub(super) fn marked<T: Copy + Eq>(
    answer: Answer<T>,
    safe: T,
    show: impl Fn(T) -> String,
) -> String {
    let shown = match answer.doubt() {
        Some(Doubt::Stopped) => format!("{}-{}", show(answer.low()), show(answer.high())),
        _ => show(safe),
    };
    shown + mark(answer.doubt())
}

/// `3`, `3-7?`: the places that a team is sure to finish within, and the marks of both ends.
pub(super) fn range(bounds: Bounds) -> String {
    let marks = doubts(bounds)
        .map(|doubt| mark(Some(doubt)))
        .dedup()
        .join("");
    match bounds.within().into_inner() {
        (best, worst) if best == worst => format!("{best}{marks}"),
        (best, worst) => format!("{best}-{worst}{marks}"),
    }
}

/// ` before the split`, after a number of matches that leaves out those that follow it.
pub(super) fn before_split(basis: &Basis) -> &'static str {
    match basis.league.split().is_some() || basis.horizon == Horizon::Split {
        true => " before the split",
        false => "",
    }
}

/// How far the season has come.
pub(super) fn progress(basis: &Basis) -> String {
    let (played, left) = (basis.played(), basis.remaining());
    let all = count(played + left, Vocabulary::of(basis).game);
    let until = before_split(basis);
    let state = match (left, basis.assumed.len()) {
        (0, 0) => format!("all {all}{until} played"),
        (_, 0) => format!("{played} of {all} played, {left} to play{until}"),
        (_, assumed) => {
            let played = played.saturating_sub(assumed);
            format!("{played} of {all} played, {assumed} assumed, {left} to play{until}")
        }
    };
    match basis.as_of.or(basis.last_played) {
        Some(date) => format!("As of {}: {state}", day(date)),
        None => capitalised(&state),
    }
}

/// What a verdict on `zone` means for a team, to stand under the zone's name.
pub(super) fn standing(basis: &Basis, zone: &Zone, verdict: Verdict) -> &'static str {
    use ZoneKind::*;
    let kind = zone.kind();
    let ends_season = matches!(kind, Promotion | Safety | RelegationPlayOff | Relegation);
    let is_premature = ends_season && basis.horizon != Horizon::Season;
    let mut bad_zones = basis.zones.iter().filter(|zone| zone.kind().is_bad());
    let is_first_danger = bad_zones.next() == Some(zone);
    match verdict {
        Verdict::Above if is_premature => "above it in this stage",
        Verdict::Inside if is_premature => "in it in this stage",
        Verdict::Below if is_premature => "below it in this stage",
        Verdict::Above if is_first_danger => "safe",
        Verdict::Above => "sure to finish higher",
        Verdict::Inside => match kind {
            Promotion => "promoted",
            NextRound => "through",
            Relegation => "relegated",
            Elimination => "out",
            RelegationPlayOff => "in the play-off",
            Bad => "can't escape",
            _ => "clinched",
        },
        Verdict::Below if kind.is_bad() => "sure to finish lower",
        Verdict::Below if basis.last_berth() == Some(zone.foot()) => "eliminated",
        Verdict::Below => "out",
        Verdict::Unknown(_) => "not settled",
        Verdict::Open if kind.is_bad() => tied_at_the_end(basis).unwrap_or("at risk"),
        Verdict::Open => tied_at_the_end(basis).unwrap_or("in the race"),
    }
}

/// Once every match is played, what to say of a team whose zone is still open.
pub(super) fn tied_at_the_end(basis: &Basis) -> Option<&'static str> {
    let is_over = basis.league.fixtures().next().is_none() && basis.league.split().is_none();
    is_over.then(|| match basis.tie_rule.criteria() {
        [] => "down to the tie-breaker",
        _ => "still to be parted",
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn ties_that_overlap_share_one_place() {
        let ranks = super::ranks(&[1, 2, 2, 2, 3, 4, 7, 8, 8]);
        assert_eq!(ranks.join(" "), "1 2= 2= 2= 2= 2= 7 8= 8=");
    }
}
