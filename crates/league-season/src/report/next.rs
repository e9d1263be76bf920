//! What hangs on a team's next match.

use std::cmp::Reverse;

use itertools::{Itertools, chain, izip};
use jiff::civil::Date;
use league_bounds::{
    Answer, Assumptions, Bounds, Cut, Doubt, Goal, MatchId, Outcome, Outcomes, Scoring, Side,
    Swing, Team, Winner,
};
use league_import::listing::Status;
use serde::Serialize;

use super::analysis::Analysis;
use super::basis::Basis;
use super::clause::opponent;
use super::fields;
use super::fixture::{Fixture, Subject};
use super::verdict::{ByZone, Doubts, Verdict, late_swing, narrowed, share};
use crate::error::{SeasonError, SeasonErrorKind};
use crate::note::Note;
use crate::season::Match;

/// The answer of [`Analysis::next`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NextMatch {
    /// What it rests on.
    #[serde(flatten)]
    pub basis: Basis,
    /// The team.
    #[serde(flatten)]
    pub team: Subject,
    /// The match.
    #[serde(rename = "match")]
    pub fixture: Fixture,
    /// The team's prospects before the match.
    pub today: Prospects,
    /// Those after each result, from the best down, with no other match played.
    pub results: Vec<Branch>,
    #[serde(skip)]
    pub(crate) settlements: Vec<Settling>,
    #[serde(skip)]
    note: Option<Note>,
    #[serde(skip)]
    pub(super) id: MatchId,
}

/// That some results of the match make the team sure of one side of an edge.
#[derive(Clone, Debug)]
pub(crate) struct Settling {
    pub edge: Cut,
    pub side: Side,
    /// Their positions in [`NextMatch::results`].
    pub results: Vec<usize>,
    pub swing: Option<Swing>,
}

/// How a match ends for one of its teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TeamResult {
    /// It wins.
    Win,
    /// It draws.
    Draw,
    /// It loses.
    Loss,
}

/// Where a team can finish, before its next match or after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Prospects {
    /// Its points.
    pub points: i64,
    /// Its best and worst final place.
    #[serde(flatten, serialize_with = "fields::bounds")]
    pub bounds: Bounds,
    /// What is proved about each zone.
    #[serde(rename = "zones")]
    pub verdicts: ByZone<Verdict>,
}

/// What one result of the match does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Branch {
    /// The result.
    pub result: TeamResult,
    /// The outcomes of the match that it stands for. They all give the team the same points.
    pub outcomes: Outcomes,
    /// The team's prospects after it.
    #[serde(flatten)]
    pub after: Prospects,
    /// The names of the zones that it settles.
    pub settles: Vec<String>,
}

impl Prospects {
    /// What holds if it is not known which of `cases`, all with the same points, comes about.
    fn spanning<'a>(basis: &Basis, cases: impl Iterator<Item = &'a Self>) -> Self {
        let either = |one: Answer<usize>, other: Answer<usize>, end: fn(usize, usize) -> usize| {
            let (low, high) = (end(one.low(), other.low()), end(one.high(), other.high()));
            match one.doubt().or(other.doubt()) {
                Some(doubt) if low < high => Answer::Between { low, high, doubt },
                _ => Answer::Exact(low),
            }
        };
        let spanned = cases.cloned().reduce(|one, other| Self {
            points: one.points,
            bounds: Bounds::new(
                either(one.bounds.best(), other.bounds.best(), usize::min),
                either(one.bounds.worst(), other.bounds.worst(), usize::max),
            ),
            verdicts: basis.by_zone(|zone| match (one.verdicts[zone], other.verdicts[zone]) {
                (unknown @ Verdict::Unknown(_), _) | (_, unknown @ Verdict::Unknown(_)) => unknown,
                (one, other) if one == other => one,
                _ => Verdict::Open,
            }),
        });
        spanned.expect("a kind of result has an outcome")
    }
}

impl NextMatch {
    /// The guess made in picking the match, if there was one.
    pub fn note(&self) -> Option<&Note> {
        self.note.as_ref()
    }
}

impl Doubts for NextMatch {
    fn doubts(&self) -> Vec<Doubt> {
        let all = chain(
            [&self.today],
            self.results.iter().map(|branch| &branch.after),
        );
        Vec::from_iter(all.flat_map(|state| state.verdicts.doubts(state.bounds)))
    }
}

impl Analysis<'_> {
    /// The range of `team` after each result of its next match, or in its next one
    /// `against` some team. A match that was called off, or is overdue, comes after the others.
    ///
    /// # Errors
    /// A name fits no team or several, no such match is left, or the file doesn't list it.
    pub fn next(&self, team: &str, against: Option<&str>) -> Result<NextMatch, SeasonError> {
        let team = self.season.team(team)?;
        let against = against.map(|name| self.season.team(name)).transpose()?;
        let (id, fixture, note) = self.next_fixture(team, against)?;
        let (basis, scoring) = (self.basis(), self.league.scoring());
        let outcomes = scoring.outcomes().iter().collect_vec();
        let mut leagues = vec![self.league.clone()];
        for &outcome in &outcomes {
            leagues.push(self.league.after(id, outcome)?);
        }
        let teams: Vec<_> = leagues
            .iter()
            .map(|league| league.team(team))
            .try_collect()?;
        let mut all = self.prospects(&basis, &teams);
        let today = all.remove(0);
        let kinds = izip!(outcomes, all).into_group_map_by(|&(outcome, ..)| {
            kind(scoring, outcome.seen_by(fixture.home == team))
        });
        let mut results = Vec::new();
        for ((result, ..), cases) in kinds.into_iter().sorted_by_key(|&(kind, _)| kind) {
            let after = Prospects::spanning(&basis, cases.iter().map(|(_, after)| after));
            let zones = izip!(&*basis.zones, &*today.verdicts, &*after.verdicts);
            let settled = zones.filter(|(_, was, is)| !was.is_settled() && is.is_settled());
            results.push(Branch {
                result,
                outcomes: cases.iter().map(|&(outcome, _)| outcome).collect(),
                settles: settled.map(|(zone, ..)| zone.name().to_owned()).collect(),
                after,
            });
        }
        Ok(NextMatch {
            settlements: self.settlements(&basis, teams[0], id, &today, &results),
            results,
            team: Subject::new(&basis, team),
            fixture: Fixture::new(&basis, &fixture),
            basis,
            today,
            note,
            id,
        })
    }

    /// The prospects of one team, which `teams` has as it is today and then after each outcome.
    fn prospects(&self, basis: &Basis, teams: &[Team<'_>]) -> Vec<Prospects> {
        let answers = self.solver.easy_first(teams, |solver, &team| {
            (self.statuses(solver, team.league()), solver.bounds(team))
        });
        let (statuses, mut bounds): (Vec<_>, Vec<_>) = answers.into_iter().unzip();
        if let [today, after @ ..] = &mut bounds[..] {
            narrow(today, after);
        }
        let all = izip!(teams, bounds, statuses).map(|(team, bounds, statuses)| Prospects {
            points: team.points(),
            bounds,
            verdicts: basis.verdicts(team.index(), bounds, &statuses),
        });
        all.collect()
    }

    /// What the `results` of the match `id` settle for `team` that is open `today`.
    fn settlements(
        &self,
        basis: &Basis,
        team: Team<'_>,
        id: MatchId,
        today: &Prospects,
        results: &[Branch],
    ) -> Vec<Settling> {
        let proved = |edge, state: &Prospects| basis.side(edge, state.bounds, &state.verdicts);
        // The side that a result leaves the team on, and any large swing that could change that.
        let end = |edge, branch: &Branch| {
            if let Some(side) = proved(edge, &branch.after) {
                return Some((side, None));
            }
            let given = Assumptions::new().allow(id, branch.outcomes.iter());
            let barring = |side, upset| {
                let swing = late_swing(&self.solver, team, &upset, &given)?;
                Some((side, Some(swing)))
            };
            barring(Side::Above, Goal::miss(team, edge))
                .or_else(|| barring(Side::Below, Goal::reach(team, edge)))
        };
        let (edges, mut all) = (basis.edges().into_iter(), Vec::new());
        for edge in edges.filter(|&edge| proved(edge, today).is_none()) {
            let ends = results.iter().map(|branch| end(edge, branch)).collect_vec();
            let distinct = ends.iter().flatten().unique();
            for &(side, swing) in distinct.sorted_by_key(|(_, swing)| swing.is_some()) {
                let results = ends.iter().positions(|&end| end == Some((side, swing)));
                all.push(Settling {
                    edge,
                    side,
                    results: results.collect(),
                    swing,
                });
            }
        }
        // The highest edge that some results clear implies those under it, and the lowest that they
        // miss implies those over it. So each comes first, and the others are dropped.
        all.sort_by_key(|it| (it.side == Side::Below).then_some(Reverse(it.edge)));
        all.dedup_by_key(|it| (it.side, it.results.clone(), it.swing));
        all
    }

    fn next_fixture(
        &self,
        team: usize,
        against: Option<usize>,
    ) -> Result<(MatchId, Match, Option<Note>), SeasonError> {
        let opponent = |game: &Match| opponent(team, game.sides());
        let left = self
            .fixtures()
            .filter(|(_, game)| game.involves(team))
            .filter(|(_, game)| against.is_none_or(|against| opponent(game) == against))
            .collect_vec();
        let own = self
            .season
            .matches()
            .iter()
            .filter(|game| game.involves(team));
        let last_played = own.filter_map(Match::played_on).max();
        let is_put_off = |game: &Match| {
            game.status.is_called_off() || game.date.is_some() && game.date < last_played
        };
        let next = left.iter().min_by_key(|(_, game)| {
            let day = game.date.unwrap_or(Date::MAX);
            (game.status == Status::Added, is_put_off(game), day)
        });
        let name = self.season.name(team);
        let Some(&(id, fixture)) = next else {
            return Err(match against {
                Some(other) => SeasonErrorKind::NoSuchFixture {
                    home: name,
                    away: self.season.name(other),
                    suggestion: None,
                },
                None => SeasonErrorKind::NoMatchLeft(name),
            }
            .into());
        };
        let opponents = left
            .iter()
            .map(|(_, game)| self.season.name(opponent(game)));
        let opponents = opponents.sorted().dedup().collect_vec();
        if opponents.len() > 1 && fixture.status == Status::Added {
            let team = name;
            return Err(SeasonErrorKind::NextUnknown { team, opponents }.into());
        }
        let is_guess = opponents.len() > 1 && (fixture.date.is_none() || is_put_off(&fixture));
        Ok((id, fixture, is_guess.then_some(Note::NextByFileOrder)))
    }
}

/// The key that groups outcomes into the home side's results, from the best down. It ignores the
/// other side's bonus.
fn kind(scoring: Scoring, outcome: Outcome) -> (TeamResult, Reverse<i64>, bool) {
    let result = match outcome.winner() {
        Winner::Home => TeamResult::Win,
        Winner::Neither => TeamResult::Draw,
        Winner::Away => TeamResult::Loss,
    };
    let is_worse = !scoring.has_bonus() && outcome.is_close() == (result == TeamResult::Win);
    (result, Reverse(scoring.points(outcome)[0]), is_worse)
}

/// Narrows the intervals by each other: today's range is just what the results span.
fn narrow(today: &mut Bounds, after: &mut [Bounds]) {
    let ends = after
        .iter()
        .flat_map(|bounds| [bounds.best().low(), bounds.worst().high()]);
    let (best, worst) = ends.minmax().into_option().unwrap_or_default();
    *today = Bounds::new(
        narrowed(today.best(), best, worst),
        narrowed(today.worst(), best, worst),
    );
    after.iter_mut().for_each(|after| share(today, after));
}
