//! A [`Statement`] in words.

use itertools::{Itertools, chain};
use league_bounds::{Coverage, Otherwise, Side, Swing};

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
        let parts = statement.parts.iter().filter(|part| part.has_results());
        let parts = parts.enumerate().map(|(at, part)| {
            self.part(part, |side| match forecast {
                Some((_, Side::Above, _)) if at == 0 && side == Side::Above => "sure".to_owned(),
                _ => short(side),
            })
        });
        let last = statement.parts.iter().rfind(|part| part.has_results());
        let rest = match (last, statement.otherwise, statement.tie) {
            (
                Some(Part::If {
                    side: Side::Above, ..
                }),
                Otherwise::TiedAtBest,
                Some(decider),
            ) => Some(format!("otherwise {} at best", self.decider(decider))),
            (Some(Part::If { .. }), ..) => self
                .rest(statement, short)
                .map(|it| format!("otherwise {it}")),
            (Some(Part::Need { .. }), ..) => {
                self.rest(statement, short).map(|it| format!("then {it}"))
            }
            (None, ..) => self.rest(statement, short),
        };
        let forecast = forecast.map(|(word, side, chance)| {
            let when = if line.is_last { "" } else { " in the end" };
            format!("{word} {}{when} ({})", short(side), whole_percent(chance))
        });
        let partial = statement
            .parts
            .iter()
            .filter(|part| part.coverage() == Coverage::Partial);
        // The ways up come first, and it is those that must not go unmentioned.
        let is_unlisted = partial.take(1).any(|part| !part.has_results());
        let unlisted = is_unlisted.then(|| "not every way is listed".to_owned());
        capitalised(&chain!(forecast, parts, rest, unlisted).join("; "))
    }

    /// `end` gives the words that a list of ways follows.
    fn part(&self, part: &Part, end: impl Fn(Side) -> String) -> String {
        match part {
            Part::If {
                side,
                ways,
                excepted,
                coverage,
            } => {
                let link = if ways.is_empty() { "" } else { "; also" };
                let excepted = excepted
                    .iter()
                    .map(|(ways, swing)| self.excepted(ways, *swing, *side));
                let excepted = excepted.map(|words| link.to_owned() + &words).join("");
                let mark = match coverage {
                    Coverage::Complete => "",
                    Coverage::Partial => ", among other ways",
                    Coverage::Unknown => ", perhaps among other ways",
                };
                format!("{}{}{excepted}{mark}", end(*side), self.ways(ways))
            }
            Part::Need {
                results,
                swing,
                coverage,
            } => {
                let aim = self.names_aim.then(|| format!("to {}, ", self.fate.aim));
                let exception = self.exceptions.clause(*swing, Side::Below);
                let mark = match coverage {
                    Coverage::Complete => "",
                    Coverage::Partial => ", among other things",
                    Coverage::Unknown => ", perhaps among other things",
                };
                format!(
                    "{}need {}{exception}{mark}",
                    aim.unwrap_or_default(),
                    needed(self.basis, results)
                )
            }
        }
    }

    /// ` if they win, or if Elm or Box lose`.
    fn ways(&self, ways: &[Results]) -> String {
        let ways = ways.iter().filter(|way| !way.clauses().is_empty());
        ways.map(|way| format!(" if {}", happen(self.basis, way)))
            .join(", or")
    }

    fn excepted(&self, ways: &[Results], swing: Swing, side: Side) -> String {
        let each = if ways.len() > 1 { "in each case " } else { "" };
        format!(
            "{}, {each}{}",
            self.ways(ways),
            self.exceptions.words(swing, side)
        )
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

/// A line's forecast has too few runs for tenths, and is never certain.
fn whole_percent(chance: f64) -> String {
    match 100.0 * chance {
        99.5.. => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}
