//! JSON. Where a value is not exact, its field holds the safe side, `exact` is false, and a
//! field ending in `_between` holds the interval.

use std::fmt::Write;

use itertools::Itertools;
use jiff::civil::Date;
use league_bounds::{Answer, Bounds, Extreme, Score};
use serde_json::{Map, Value, json};

use super::Json;
use super::phrases::{outcome_key, outlook_key, result_key, verdict_key};
use crate::{
    Basis, Branch, History, NeedsReport, NextMatch, ScenarioReport, Table, Target, TeamResult,
    Verdict,
};

pub(super) fn print(value: &Value) -> String {
    let mut printed = String::new();
    // JSON lets some control characters stand unescaped, but a terminal would obey them.
    for character in format!("{value:#}\n").chars() {
        if character != '\n' && contest_text::steers_terminal(character) {
            let _ = write!(printed, "\\u{:04x}", u32::from(character));
        } else {
            printed.push(character);
        }
    }
    printed
}

/// One object with the fields of all `parts`.
fn merged<const N: usize>(parts: [Value; N]) -> Value {
    let fields = parts.into_iter().flat_map(|part| match part {
        Value::Object(fields) => fields,
        _ => Map::new(),
    });
    Value::Object(fields.collect())
}

fn date(date: Option<Date>) -> Value {
    date.map(|date| date.to_string()).into()
}

fn score(score: Option<Score>) -> Value {
    score.map(|score| vec![score.home(), score.away()]).into()
}

fn between<T: Copy + Eq + Into<Value>>(field: &str, answer: Answer<T>) -> Value {
    let ends = vec![answer.low(), answer.high()];
    let interval = answer
        .doubt()
        .map(|_| (format!("{field}_between"), ends.into()));
    Value::Object(interval.into_iter().collect())
}

fn bounds(bounds: Bounds) -> Value {
    let (best, worst) = bounds.within().into_inner();
    merged([
        json!({ "best": best, "worst": worst, "exact": bounds.exact().is_some() }),
        between("best", bounds.best()),
        between("worst", bounds.worst()),
    ])
}

/// An object from each zone's name to its value.
fn by_zone(basis: &Basis, values: impl Iterator<Item = Value>) -> Value {
    let names = basis.zones.iter().map(|zone| zone.name().to_owned());
    Value::Object(names.zip(values).collect())
}

fn verdicts(basis: &Basis, verdicts: &[Verdict]) -> Value {
    json!({ "zones": by_zone(basis, verdicts.iter().map(|&it| verdict_key(it).into())) })
}

fn basis(basis: &Basis) -> Value {
    let zones = basis.zones.iter().map(|zone| {
        let (first, last) = zone.places().into_inner();
        json!({ "name": zone.name(), "first": first, "last": last })
    });
    let assumed = basis.assumed.iter().map(|game| {
        let (home, away) = (basis.name(game.home), basis.name(game.away));
        json!({ "home": home, "away": away, "score": score(game.score) })
    });
    let deducted = basis.league.teams().filter(|team| team.adjustment() != 0);
    let deductions = deducted.map(|it| json!({ "name": it.name(), "points": -it.adjustment() }));
    json!({
        "title": basis.title,
        "as_of": date(basis.as_of.or(basis.last_played)),
        "ties": basis.ties.to_string(),
        "scoring": basis.league.scoring().to_string(),
        "played": basis.league.matches().len() - basis.remaining(),
        "remaining": basis.remaining(),
        "zones": zones.collect_vec(),
        "deductions": deductions.collect_vec(),
        "assumed": assumed.collect_vec(),
    })
}

impl Json for Table {
    fn json(&self) -> Value {
        let teams = self.standings().iter().map(|row| {
            let figures = json!({
                "name": row.name,
                "place": row.place,
                "played": row.played,
                "remaining": row.remaining,
                "goal_difference": row.goal_difference,
                "points": row.points,
                "deduction": row.deduction,
            });
            merged([
                figures,
                bounds(row.bounds),
                verdicts(self.basis(), &row.verdicts),
            ])
        });
        merged([basis(self.basis()), json!({ "teams": teams.collect_vec() })])
    }
}

impl Json for ScenarioReport {
    fn json(&self) -> Value {
        let name = |team| self.basis().name(team);
        let matches = self.picks().iter().map(|pick| {
            json!({
                "date": date(pick.date),
                "home": name(pick.home),
                "away": name(pick.away),
                "result": outcome_key(pick.outcome),
                "score": score(pick.score),
                "matters": pick.matters,
            })
        });
        let table = self.finish().iter().map(|row| {
            json!({
                "name": row.name,
                "place": row.place,
                "played": row.played,
                "goal_difference": row.goal_difference,
                "points": row.points,
            })
        });
        merged([
            basis(self.basis()),
            json!({
                "team": name(self.team()),
                "aim": if self.extreme() == Extreme::Best { "best" } else { "worst" },
                "place": self.place(),
                "exact": self.bound().exact().is_some(),
            }),
            between("place", self.bound()),
            json!({ "matches": matches.collect_vec(), "table": table.collect_vec() }),
        ])
    }
}

fn target(target: &Target) -> Value {
    let teams = target.teams.iter().map(|row| {
        let (possible, certain) = (row.totals.possible(), row.totals.certain());
        let figures = json!({
            "name": row.name,
            "points": row.points,
            "remaining": row.remaining,
            "possible": possible.low(),
            "certain": certain.high(),
            "exact": possible.exact().and(certain.exact()).is_some(),
            "outlook": outlook_key(row.outlook),
        });
        merged([
            figures,
            between("possible", possible),
            between("certain", certain),
        ])
    });
    let zone = target.zone.as_ref().map(|zone| zone.name());
    json!({ "place": target.place, "zone": zone, "teams": teams.collect_vec() })
}

impl Json for NeedsReport {
    /// The first target stands at the top level, so that `teams` is always there.
    fn json(&self) -> Value {
        let targets = self.targets().iter().map(target).collect_vec();
        let first = targets.first().cloned().unwrap_or_default();
        let are_zones = self.targets().iter().all(|target| target.zone.is_some());
        let all = if are_zones {
            json!({ "targets": targets })
        } else {
            Value::Null
        };
        merged([basis(self.basis()), first, all])
    }
}

impl Json for NextMatch {
    fn json(&self) -> Value {
        let (context, fixture) = (self.basis(), self.fixture());
        let branch = |it: &Branch| {
            let points = json!({ "points": it.points });
            merged([points, bounds(it.bounds), verdicts(context, &it.verdicts)])
        };
        let results = TeamResult::ALL.map(|result| {
            let after = self.after(result);
            let zones = context
                .zones
                .iter()
                .zip(&self.today().verdicts)
                .zip(&after.verdicts);
            let settled = zones.filter(|((_, was), is)| **was == Verdict::Open && is != was);
            let settles = settled.map(|((zone, _), _)| zone.name()).collect_vec();
            let result = json!({ "result": result_key(result) });
            merged([result, branch(after), json!({ "settles": settles })])
        });
        let next = json!({
            "team": context.name(self.team()),
            "match": {
                "date": date(fixture.date),
                "home": context.name(fixture.home),
                "away": context.name(fixture.away),
            },
            "today": branch(self.today()),
            "results": results,
        });
        merged([basis(context), next])
    }
}

impl Json for History {
    fn json(&self) -> Value {
        let teams = self.runs().iter().map(|run| {
            let settled = run.settlements.iter().map(|settlement| match settlement {
                Some(it) => json!({
                    "verdict": verdict_key(it.verdict),
                    "date": date(it.date),
                    "exact": it.is_exact,
                }),
                None => Value::Null,
            });
            let steps = run.steps.iter().map(|step| {
                let figures = json!({
                    "date": date(step.date),
                    "place": step.place,
                    "played": step.played,
                    "points": step.points,
                });
                merged([figures, bounds(step.bounds)])
            });
            merged([
                json!({ "name": run.name, "settled": by_zone(self.basis(), settled) }),
                Value::from_iter([("ranges", steps.collect::<Value>())]),
            ])
        });
        merged([
            basis(self.basis()),
            Value::from_iter([("teams", teams.collect::<Value>())]),
        ])
    }
}
