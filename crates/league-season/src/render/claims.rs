//! A [`Statement`] in words.

use itertools::{Itertools, chain};
use league_bounds::{Coverage, Otherwise, Side};

use super::conditions::{Exceptions, happen, needed};
use super::fate::Fate;
use super::phrases::capitalised;
use super::vocabulary::Vocabulary;
use crate::report::basis::Basis;
use crate::report::preview::statement::{Line, Part, Results, Statement, TieDecider};

/// From this chance on, an end is called likely.
const LIKELY: f64 = 2.0 / 3.0;

/// Words the statements about one edge.
pub(super) struct Writer<'a> {
    pub basis: &'a Basis,
    pub fate: &'a Fate,
    /// Whether "need" must say what for, since no heading does.
    pub names_aim: bool,
    pub exceptions: Exceptions<'a>,
}

impl Writer<'_> {
    /// What follows the names of so many `teams`.
    pub fn sentences(&self, statement: &Statement, teams: usize) -> String {
        let parts = statement.parts.iter().enumerate().map(|(at, part)| {
            self.part(part, |side| match (at, teams) {
                (0, 1) => self.fate.on(side),
                (0, _) => self.fate.of_each(side),
                _ => format!("They {}", self.fate.on(side)),
            })
        });
        let rest = self.rest(statement, |side| format!("they {}", self.fate.on(side)));
        chain(parts, rest.map(|rest| format!("Otherwise {rest}"))).join(". ") + "."
    }

    pub fn line(&self, line: &Line) -> String {
        let (statement, short) = (&line.statement, |side| self.fate.short(side).to_owned());
        let forecast = line.chance.map(|chance| match chance {
            _ if chance >= LIKELY => ("likely", Side::Above, chance),
            _ if 1.0 - chance >= LIKELY => ("likely", Side::Below, 1.0 - chance),
            _ => ("maybe", Side::Above, chance),
        });
        let listed = statement.parts.iter().filter(|part| part.has_results());
        let parts = listed.clone().enumerate().map(|(at, part)| {
            self.part(part, |side| match forecast {
                Some((_, Side::Above, _)) if at == 0 && side == Side::Above => "sure".to_owned(),
                _ => short(side),
            })
        });
        let last = listed.clone().next_back();
        let rest = self
            .rest(statement, short)
            .map(|rest| match (last, statement.tie) {
                (Some(Part::If { side, .. }), Some(decider))
                    if (*side, statement.otherwise) == (Side::Above, Otherwise::TiedAtBest) =>
                {
                    format!("otherwise {} at best", self.decider(decider))
                }
                (Some(Part::If { .. }), _) => format!("otherwise {rest}"),
                (Some(Part::Need { .. }), _) => format!("then {rest}"),
                (None, _) => rest,
            });
        let forecast = forecast.map(|(word, side, chance)| {
            let when = if line.is_last { "" } else { " by the end" };
            format!("{word} {}{when} ({})", short(side), whole_percent(chance))
        });
        capitalised(&chain!(forecast, parts, rest, unlisted(statement)).join("; "))
    }

    /// `end` gives the words that a list of ways follows.
    fn part(&self, part: &Part, end: impl Fn(Side) -> String) -> String {
        let mark = |others| match part.coverage() {
            Coverage::Complete => String::new(),
            Coverage::Partial => format!(", among other {others}"),
            Coverage::Unknown => format!(", perhaps among other {others}"),
        };
        match part {
            Part::If {
                side,
                ways,
                excepted,
                ..
            } => {
                let mut text = end(*side) + &self.ways(ways);
                if let Some((further, swing)) = excepted {
                    let link = if ways.is_empty() { "" } else { "; also" };
                    let each = if further.len() > 1 {
                        "in each case "
                    } else {
                        ""
                    };
                    let exception = self.exceptions.words(*swing, *side);
                    text += &format!("{link}{}, {each}{exception}", self.ways(further));
                }
                text + &mark("ways")
            }
            Part::Need { results, swing, .. } => {
                let aim = self.names_aim.then(|| format!("to {}, ", self.fate.aim));
                let (aim, needed) = (aim.unwrap_or_default(), needed(self.basis, results));
                let exception = self.exceptions.clause(*swing, Side::Below);
                format!("{aim}need {needed}{exception}{}", mark("things"))
            }
        }
    }

    /// ` if they win, or if Elm or Box lose`.
    fn ways(&self, ways: &[Results]) -> String {
        let ways = ways.iter().filter(|way| !way.clauses().is_empty());
        ways.map(|way| format!(" if {}", happen(self.basis, way)))
            .join(", or")
    }

    fn decider(&self, decider: TieDecider) -> &'static str {
        match decider {
            TieDecider::PlayOff => "a play-off",
            TieDecider::PlayOffOrTieBreaks => "a play-off or tie-breaks",
            TieDecider::GoalDifference => Vocabulary::of(self.basis).difference,
            TieDecider::TieBreaks => "tie-breaks",
        }
    }

    /// What holds where no way does. `end` gives the words for a side.
    fn rest(&self, statement: &Statement, end: impl Fn(Side) -> String) -> Option<String> {
        let decider = statement.tie.map(|decider| self.decider(decider));
        Some(match statement.otherwise {
            Otherwise::Unsaid => return None,
            Otherwise::Settled(side, swing) => end(side) + &self.exceptions.clause(swing, side),
            Otherwise::Tied => format!("it goes to {}", decider?),
            Otherwise::TiedAtBest => format!("at best it goes to {}", decider?),
        })
    }
}

/// The mark for an incomplete list that is empty, and so can't end in "among other ways". Only the
/// first incomplete list is checked, since the ways up come first and matter most.
fn unlisted(statement: &Statement) -> Option<String> {
    let mut parts = statement.parts.iter();
    let lists_ways = |part: &Part| matches!(part, Part::If { .. }) && part.has_results();
    let words = match parts.clone().any(lists_ways) {
        true => "not every way is listed",
        false => "the ways are not listed",
    };
    let partial = parts.find(|part| part.coverage() == Coverage::Partial)?;
    (!partial.has_results()).then(|| words.to_owned())
}

/// A line's forecast has too few runs for tenths, and is never certain.
fn whole_percent(chance: f64) -> String {
    match 100.0 * chance {
        99.5.. => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}
