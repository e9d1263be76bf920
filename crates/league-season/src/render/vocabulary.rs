//! The words and the columns that differ from sport to sport.

use league_bounds::{Sport, TieBreak};

use crate::report::basis::Basis;
use crate::wording::plural;

/// One sport's words.
pub(crate) struct Vocabulary {
    /// `match` or `game`.
    pub game: &'static str,
    /// `draw` or `tie`.
    pub draw: &'static str,
    /// What a score counts: `goal`, `run`, `point` or `set`.
    pub unit: &'static str,
    /// The score for, less the score against.
    pub difference: &'static str,
    /// The score for.
    scored: &'static str,
    /// What level teams take from each other.
    mini_league: &'static str,
    /// The headings of matches played, and of the score for, the score against and their difference.
    pub headings: [&'static str; 4],
}

const FOOTBALL: Vocabulary = Vocabulary {
    draw: "draw",
    game: "match",
    unit: "goal",
    difference: "goal difference",
    scored: "goals scored",
    mini_league: "points",
    headings: ["P", "F", "A", "GD"],
};

const HOCKEY: Vocabulary = Vocabulary {
    game: "game",
    headings: ["GP", "GF", "GA", "GD"],
    ..FOOTBALL
};

const BASKETBALL: Vocabulary = Vocabulary {
    game: "game",
    unit: "point",
    difference: "point differential",
    scored: "points scored",
    mini_league: "record",
    headings: ["GP", "PF", "PA", "Diff"],
    draw: "tie",
};

const BASEBALL: Vocabulary = Vocabulary {
    unit: "run",
    difference: "run differential",
    scored: "runs scored",
    headings: ["G", "RS", "RA", "Diff"],
    ..BASKETBALL
};

const VOLLEYBALL: Vocabulary = Vocabulary {
    unit: "set",
    difference: "set difference",
    scored: "sets won",
    mini_league: "record",
    headings: ["P", "SW", "SL", "SD"],
    ..FOOTBALL
};

const RUGBY: Vocabulary = Vocabulary {
    unit: "point",
    difference: "points difference",
    scored: "points scored",
    mini_league: "record",
    headings: ["P", "PF", "PA", "PD"],
    ..FOOTBALL
};

/// The tie-breaks that only say how the others apply, each as a sentence.
pub(super) const MARKERS: [(TieBreak, &str); 5] = [
    (
        TieBreak::HeadToHeadWhenComplete,
        "Head-to-head counts once the level teams have no meeting left",
    ),
    (
        TieBreak::HeadToHeadTwoOnly,
        "Head-to-head counts only if just two teams are level",
    ),
    (
        TieBreak::HeadToHeadAgain,
        "Head-to-head starts again among teams still level",
    ),
    (
        TieBreak::StartAgain,
        "Once a tie is parted, the teams still level start again",
    ),
    (
        TieBreak::OneAtATime,
        "Teams are taken from a tie one at a time, and the rest start again",
    ),
];

impl Vocabulary {
    pub fn of(basis: &Basis) -> &'static Self {
        Self::of_sport(basis.sport)
    }

    pub fn of_sport(sport: Sport) -> &'static Self {
        match sport {
            Sport::IceHockey => &HOCKEY,
            Sport::Basketball | Sport::AmericanFootball => &BASKETBALL,
            Sport::Baseball => &BASEBALL,
            Sport::Volleyball => &VOLLEYBALL,
            Sport::RugbyUnion => &RUGBY,
            _ => &FOOTBALL,
        }
    }

    /// The words for those of `criteria` that compare teams.
    pub fn steps(&self, criteria: &[TieBreak]) -> impl Iterator<Item = String> {
        let steps = criteria.iter().filter(|criterion| !criterion.is_marker());
        steps.map(|&criterion| self.criterion(criterion))
    }

    /// `goal difference`, `head-to-head points`, `runs scored`.
    pub fn criterion(&self, criterion: TieBreak) -> String {
        let (unit, difference) = (self.unit, self.difference);
        match criterion {
            TieBreak::GoalDifference => difference.to_string(),
            TieBreak::Goals => self.scored.to_owned(),
            TieBreak::AwayGoals => format!("away {unit}s"),
            TieBreak::Wins => "wins".to_owned(),
            TieBreak::AwayWins => "away wins".to_owned(),
            TieBreak::HeadToHeadPoints => format!("head-to-head {}", self.mini_league),
            TieBreak::HeadToHeadGoalDifference => format!("head-to-head {difference}"),
            TieBreak::HeadToHeadGoals => format!("head-to-head {unit}s"),
            TieBreak::HeadToHeadAwayGoals => format!("head-to-head away {unit}s"),
            TieBreak::HeadToHeadWins => "head-to-head wins".to_owned(),
            TieBreak::HeadToHeadAwayWins => "head-to-head away wins".to_owned(),
            TieBreak::Rounding => "rounding at the split".to_owned(),
            TieBreak::BeforeSplit => "place at the split".to_owned(),
            TieBreak::OpponentsPoints => "opponents' points".to_owned(),
            TieBreak::OpponentsGoalDifference => format!("opponents' {difference}"),
            TieBreak::OpponentsGoals => format!("opponents' {unit}s"),
            TieBreak::FewerMatches => format!("fewer {} played", plural(self.game)),
            TieBreak::NonShootOutWins => "regulation and overtime wins".to_owned(),
            TieBreak::HeadToHeadShare | TieBreak::HeadToHeadSweep => {
                "head-to-head record".to_owned()
            }
            TieBreak::HeadToHeadBalanced => "head-to-head points".to_owned(),
            TieBreak::SameDivisionRecord => "record in a shared division".to_owned(),
            TieBreak::LastHalf => format!("the last half of conference {}", plural(self.game)),
            TieBreak::CommonGoalDifference => format!("{difference} in common games"),
            TieBreak::ConferenceGoalDifference => format!("{difference} in the conference"),
            TieBreak::DivisionLeader => "leading a division".to_owned(),
            TieBreak::DivisionOrder => "the order in a shared division".to_owned(),
            TieBreak::TopTenRecord => "record against the conference's top ten".to_owned(),
            TieBreak::OtherTopTenRecord => {
                "record against the other conference's top ten".to_owned()
            }
            other => match MARKERS.iter().find(|(marker, _)| *marker == other) {
                Some((_, sentence)) => sentence.to_string(),
                // The other names are plain words.
                None => other.to_string().replace('-', " "),
            },
        }
    }
}

/// The heading of a team's points.
pub(crate) fn points_heading(basis: &Basis) -> &'static str {
    if basis.counts_wins() { "W" } else { "Pts" }
}
