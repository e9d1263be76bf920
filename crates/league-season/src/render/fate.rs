//! What it means to finish on each side of a zone's edge, in words.
//!
//! A zone's name may be any part of speech (`Europe`, `Qualify`, `Down`), so it is never made part
//! of a sentence. The words come from its kind and its places, and the name follows in brackets.

use league_bounds::{Bounds, Ordinal};

use super::phrases;
use crate::report::{Edge, Pool, Side};
use crate::{Basis, Horizon, Verdict, Zone, ZoneKind};

/// The words for one edge.
pub(super) struct Fate {
    /// Follows the name of a team that is sure to finish above it: `are champions`.
    pub above: String,
    /// Follows that of a team that is sure to finish below it: `go down`.
    pub below: String,
    /// Completes `enough to …`: `win the title`, `stay up`.
    pub aim: String,
    /// Whether the news at this edge is who falls below it.
    pub is_feared: bool,
    /// A label for a team on the side that makes the news: `Champions`, `Relegated`.
    pub settled: String,
    /// One for a team that may yet finish on either side: `chasing the title`.
    pub open: String,
    /// The index of the zone on the side that makes the news.
    zone: Option<usize>,
}

impl Fate {
    pub fn of(basis: &Basis, edge: Edge) -> Self {
        use ZoneKind::*;
        let zones = || basis.zones.iter();
        let upper = zones().find(|it| !it.kind().is_bad() && Edge::foot_of(it) == edge);
        let lower = zones().find(|it| it.kind().is_bad() && Edge::top_of(it) == edge);
        // The last hope of something good, so that a team below it has nothing left to play for.
        let is_last_hope = zones().all(|it| it.kind().is_bad() || Edge::foot_of(it) <= edge);
        let has_below = |kind| zones().any(|it| it.kind() == kind && Edge::foot_of(it) > edge);
        let has_above = |kind| zones().any(|it| it.kind() == kind && Edge::foot_of(it) <= edge);
        let is_final = basis.horizon == Horizon::Season;
        let is_tournament = basis.pool == Some(Pool::Group);
        let words = |[above, below, aim, settled, open]: [&str; 5]| Self {
            above: above.to_owned(),
            below: below.to_owned(),
            aim: aim.to_owned(),
            is_feared: upper.is_none() && lower.is_some(),
            settled: settled.to_owned(),
            open: open.to_owned(),
            zone: index(basis, upper.or(lower)),
        };
        let pool = basis
            .pool
            .map(phrases::pool)
            .filter(|_| edge == Edge::under(1));
        match (upper.map(Zone::kind), lower.map(Zone::kind), pool) {
            _ if basis.horizon == Horizon::Split => Self::by_place(basis, edge, None, lower),
            (Some(Title) | None, _, Some(pool)) => words([
                &format!("win the {pool}"),
                &format!("can't win the {pool}"),
                &format!("win the {pool}"),
                &format!("{pool} winners"),
                "chasing first place",
            ]),
            (Some(Title), ..) if is_final => words([
                "are champions",
                "are out of the title race",
                "win the title",
                "champions",
                "chasing the title",
            ]),
            (Some(kind @ (NextRound | Qualification)), ..)
                if is_last_hope && (kind == NextRound || is_tournament) =>
            {
                words([
                    "go through",
                    "are out",
                    "go through",
                    "through",
                    "can still go through",
                ])
            }
            (Some(Promotion), ..) if is_final && has_below(PlayOff) => words([
                "are promoted",
                "miss automatic promotion",
                "win automatic promotion",
                "promoted",
                "chasing promotion",
            ]),
            (Some(Promotion), ..) if is_final && is_last_hope => words([
                "are promoted",
                "miss promotion",
                "win promotion",
                "promoted",
                "chasing promotion",
            ]),
            (Some(PlayOff), ..) if is_last_hope => {
                let at_least = upper.filter(|it| *it.places().start() > 1);
                let at_least = at_least.map_or("", |_| " at least");
                words([
                    &format!("are sure of{at_least} a play-off place"),
                    "miss the play-offs",
                    "reach the play-offs",
                    "play-off place secured",
                    "chasing the play-offs",
                ])
            }
            (None, Some(Relegation), _) if is_final && has_above(RelegationPlayOff) => words([
                "avoid automatic relegation",
                "go down",
                "avoid automatic relegation",
                "relegated",
                "at risk of relegation",
            ]),
            (None, Some(RelegationPlayOff), _) if is_final => words([
                "stay up",
                "can do no better than the relegation play-off",
                "stay up without a play-off",
                "play-off at best",
                "at risk of the play-off",
            ]),
            (None | Some(Safety), Some(Relegation), _) if is_final => words([
                "stay up",
                "go down",
                "stay up",
                "relegated",
                "at risk of relegation",
            ]),
            (Some(Safety), ..) if is_final => words([
                "stay up",
                "can't reach safety",
                "stay up",
                "safe",
                "not yet safe",
            ]),
            (None, Some(Elimination), _) => words([
                "go through",
                "are out",
                "go through",
                "out",
                "at risk of going out",
            ]),
            _ => Self::by_place(basis, edge, upper, lower),
        }
    }

    /// Words that need only the places: `are sure of the top 4 (Europe)`.
    fn by_place(basis: &Basis, edge: Edge, upper: Option<&Zone>, lower: Option<&Zone>) -> Self {
        let when = if basis.horizon == Horizon::Split {
            " at the split"
        } else {
            ""
        };
        let is_feared = upper.is_none() && lower.is_some();
        let name = upper
            .or(lower)
            .filter(|it| !it.is_title() && when.is_empty());
        let name = name.map_or(when.to_owned(), |it| format!(" ({})", it.name()));
        let aim = format!("finish {}{when}", or_higher(edge));
        if is_feared {
            let bottom = match basis.last_place() - edge.place {
                1 => "last place".to_owned(),
                places => format!("the bottom {places}"),
            };
            return Self {
                above: format!("avoid {bottom}{name}"),
                below: format!("can't escape {bottom}{name}"),
                aim,
                is_feared,
                settled: format!("can't escape {bottom}"),
                open: format!("at risk of {bottom}"),
                zone: index(basis, lower),
            };
        }
        let top = match edge {
            Edge { place: 1, extra: 0 } => "first place".to_owned(),
            Edge { place, extra: 0 } => format!("the top {place}"),
            _ => "a qualifying place".to_owned(),
        };
        Self {
            above: format!("are sure of {top}{name}"),
            below: format!("miss {top}{name}"),
            aim,
            is_feared,
            settled: format!("sure of {top}"),
            open: format!("chasing {top}"),
            zone: index(basis, upper),
        }
    }

    pub fn on(&self, side: Side) -> &str {
        match side {
            Side::Above => &self.above,
            Side::Below => &self.below,
        }
    }
}

fn index(basis: &Basis, zone: Option<&Zone>) -> Option<usize> {
    basis.zones.iter().position(|it| Some(it) == zone)
}

/// `1st`, `4th or higher`, `2nd or higher, or among the best 4 placed 3rd`.
pub(super) fn or_higher(edge: Edge) -> String {
    let place = match edge.place {
        1 => "1st".to_owned(),
        place => format!("{} or higher", Ordinal(place)),
    };
    match edge.extra {
        0 => place,
        1 => format!("{place}, or as {}", phrases::best_placed(1, edge.place + 1)),
        extra => format!(
            "{place}, or among {}",
            phrases::best_placed(extra, edge.place + 1)
        ),
    }
}

/// The words for all the edges of a table, from the top down.
pub(super) struct Fates<'a> {
    basis: &'a Basis,
    edges: Vec<(Edge, Fate)>,
}

/// How a team stands, in a few words for a chart.
#[derive(PartialEq)]
pub(super) struct Label {
    /// What is settled.
    pub settled: Option<String>,
    /// The index of the zone that is settled, if the team is sure of it or of something beyond it.
    pub zone: Option<usize>,
    /// What it still plays for.
    pub open: Vec<String>,
}

impl<'a> Fates<'a> {
    pub fn of(basis: &'a Basis) -> Self {
        let edges = basis.edges().into_iter();
        let edges = edges.map(|edge| (edge, Fate::of(basis, edge))).collect();
        Self { basis, edges }
    }

    /// Each edge's words, with the side of it that a team is proved to finish on.
    pub fn sides(&self, bounds: Bounds, verdicts: &[Verdict]) -> Vec<(&Fate, Option<Side>)> {
        let edges = self.edges.iter();
        edges
            .map(|(edge, fate)| (fate, self.basis.side(*edge, bounds, verdicts)))
            .collect()
    }

    pub fn label(&self, bounds: Bounds, verdicts: &[Verdict]) -> Label {
        let sides = self.sides(bounds, verdicts);
        let on = |is_feared: bool, side: Option<Side>| {
            let edges = sides.iter();
            edges
                .filter(move |it| it.0.is_feared == is_feared && it.1 == side)
                .map(|it| it.0)
        };
        let (won, lost) = (
            on(false, Some(Side::Above)).next(),
            on(true, Some(Side::Below)).next_back(),
        );
        // The nearest prize is the one that a team is chasing, and the worst fate the one it fears.
        let (hope, fear) = (on(false, None).next_back(), on(true, None).next_back());
        let is_safe = fear.is_none() && on(true, Some(Side::Above)).next().is_some();
        let is_out = on(false, Some(Side::Below)).any(|fate| fate.below == "are out");
        let settled = match won.or(lost) {
            Some(fate) => Some(fate.settled.clone()),
            None if is_out => Some("out".to_owned()),
            None => (is_safe && self.basis.horizon == Horizon::Season).then(|| "safe".to_owned()),
        };
        let open = hope.into_iter().chain(fear).map(|fate| fate.open.clone());
        let open = open.collect();
        Label {
            settled,
            zone: won.or(lost).and_then(|fate| fate.zone),
            open,
        }
    }
}
