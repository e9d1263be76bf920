//! Where a team finishes for every score of the last matches, once their outcomes are fixed.
//!
//! The outcomes fix who is level with it on points. The [walk](crate::search::ties::Walk) over the
//! criteria then cuts the scores into cells, and a union of cells has a short formula.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::condition::{Condition, GoalWeights};
use super::round::RoundSpace;
use crate::engine::{TeamSet, WorkLimit};
use crate::model::{Extreme, Outcome, Winner};
use crate::search::ties::omega::{self, Linear};
use crate::search::ties::{Next, Standing, Visitor, Walk};

/// More cells than this could not be put into words, and only cost time.
const MOST_CELLS: usize = 150;

/// A team at the end of a round that ends its table.
pub struct Ending<'a> {
    round: &'a RoundSpace<'a>,
    team: usize,
    /// One for each open match.
    outcomes: Vec<Outcome>,
    /// Its place if it won every tie.
    pub first: usize,
    /// The rivals that are level with it on points.
    pub level: TeamSet,
}

/// Scores that all leave the team the same places.
pub struct Cell {
    pub places: RangeInclusive<usize>,
    bounds: Vec<Inequality>,
}

/// A sum over the parts of the scores is at least zero.
#[derive(Clone, PartialEq, Eq)]
struct Inequality {
    sum: Linear,
    /// The rival that it compares the team with.
    rival: usize,
}

impl<'a> Ending<'a> {
    /// `results` has an outcome for each match of the round.
    pub fn new(round: &'a RoundSpace, team: usize, results: &[Outcome]) -> Self {
        let context = round.context;
        let known = context.domains.iter().map(|domain| domain.only());
        let mut outcomes = Vec::from_iter(known.map(|known| known.unwrap_or(Outcome::Draw)));
        for (&index, &outcome) in round.indices.iter().zip(results) {
            outcomes[index] = outcome;
        }
        let rivals = context.rivals(team);
        let points = context.loads(Extreme::Best, &outcomes);
        let ahead = rivals.filter(|rival| points[rival] > points[team]);
        Self {
            round,
            team,
            outcomes,
            first: context.team(team).first_place() + ahead.len(),
            level: rivals.filter(|rival| points[rival] == points[team]),
        }
    }

    /// The round's matches of the team and of the rivals level with it, with their outcomes.
    pub fn results(&self) -> Vec<(usize, Outcome)> {
        let (teams, games) = (self.level.with(self.team), self.round.indices.iter());
        (games.enumerate())
            .filter(|&(_, &index)| self.round.context.open[index].touches(teams))
            .map(|(game, &index)| (game, self.outcomes[index]))
            .collect()
    }

    /// Cuts the scores into cells, until each one's places are `enough` or no criterion is left.
    /// Some matches of the round are held to the home team's `margins`. `None` if that takes too
    /// many cells, or a criterion needs a result that is not known or that only seeding follows.
    pub fn cells(
        &self,
        margins: &[(usize, RangeInclusive<i32>)],
        enough: &dyn Fn(&RangeInclusive<usize>) -> bool,
    ) -> Option<Vec<Cell>> {
        let context = self.round.context;
        if context.is_seeded {
            return None;
        }
        let mut limit = WorkLimit::new(context.clock, u64::MAX);
        let tie = (self.team, self.level);
        let mut walk = Walk::new(context, Extreme::Best, tie, &self.outcomes, &mut limit);
        for (game, margins) in margins {
            let [one, other] = [margins.start(), margins.end()].map(|end| end.unsigned_abs());
            walk.limit_margin(self.round.indices[*game], one.min(other), one.max(other));
        }
        let mut cutter = CellCutter {
            ending: self,
            enough,
            cells: Vec::new(),
        };
        (!walk.run(&mut cutter).ok()?).then_some(cutter.cells)
    }

    fn places(&self, standing: Standing) -> RangeInclusive<usize> {
        let rule = self.round.context.rule;
        let best = self.first + (self.level - standing.behind - standing.level).len();
        let shares = standing.is_final && rule.shares_places();
        let worst = best + if shares { 0 } else { standing.level.len() };
        let is_played_off = |place| {
            (self.first..self.first + self.level.len()).contains(&place)
                && rule.play_offs().contains(&place)
        };
        best - usize::from(is_played_off(best - 1))..=worst + usize::from(is_played_off(worst))
    }

    /// A condition on the goals that is true in just those of `cells` that are inside.
    ///
    /// Each cell drops every bound that it can lose without overlapping an outside cell. Then the
    /// cells that others cover are left out.
    pub fn cover(&self, cells: &[Cell], is_inside: impl Fn(&Cell) -> bool) -> Condition {
        let (inside, outside): (Vec<_>, Vec<_>) = cells.iter().partition(|cell| is_inside(cell));
        let holds = |way: &[Inequality], cell: &Cell| {
            let is_implied = |bound: &Inequality| !cell.meets(&[bound.negated()]);
            (way.iter()).all(|bound| cell.bounds.contains(bound) || is_implied(bound))
        };
        let mut ways: Vec<Vec<Inequality>> = Vec::new();
        for cell in &inside {
            if ways.iter().any(|way| holds(way, cell)) {
                continue;
            }
            let mut way = cell.bounds.clone();
            for at in (0..way.len()).rev() {
                let bound = way.remove(at);
                if outside.iter().any(|cell| cell.meets(&way)) {
                    way.insert(at, bound);
                }
            }
            ways.push(way);
        }
        for at in (0..ways.len()).rev() {
            let way = ways.remove(at);
            let mut covered = inside.iter().filter(|cell| holds(&way, cell));
            if covered.any(|cell| !ways.iter().any(|other| holds(other, cell))) {
                ways.insert(at, way);
            }
        }
        let ways = ways.iter().sorted_by_key(|way| way.len());
        Condition::any(ways.map(|way| Condition::all(way.iter().map(|bound| self.goals(bound)))))
    }

    /// `bound`, in terms of each side's goals.
    fn goals(&self, bound: &Inequality) -> Condition {
        let (mut goals, mut at_least) = (Vec::new(), -bound.sum.constant as i64);
        let open = &self.round.context.open;
        for (game, outcome) in self.results() {
            let (game, index) = (self.round.positions[game], self.round.indices[game]);
            let earlier = open[..index].iter();
            let at = (earlier.filter(|other| other.touches(self.level.with(self.team)))).count();
            let [shared, extra] = bound.parts(at).map(|weight| weight as i64);
            // A score is held as `shared`, the loser's goals, and `extra`, the winning margin less one.
            let is_compared = [self.team, bound.rival].contains(&open[index].away);
            let [home, away] = match outcome.winner() {
                Winner::Home => [extra, shared - extra],
                Winner::Neither if is_compared => [0, shared],
                Winner::Neither | Winner::Away => [shared - extra, extra],
            };
            at_least += extra;
            goals.extend(([home, away] != [0, 0]).then_some(GoalWeights { game, home, away }));
        }
        Condition::Goals { goals, at_least }
    }
}

impl Cell {
    /// Whether some of its scores meet all of `way`.
    fn meets(&self, way: &[Inequality]) -> bool {
        omega::is_feasible(way.iter().chain(&self.bounds).map(|bound| &bound.sum))
    }
}

impl Inequality {
    /// The weights of the two parts of the score of the walk's match at `at`.
    fn parts(&self, at: usize) -> [i128; 2] {
        [0, 1].map(|part| self.sum.coefficients[2 * at + part])
    }

    fn negated(&self) -> Self {
        let (sum, rival) = (self.sum.affine(-1, -1), self.rival);
        Self { sum, rival }
    }
}

struct CellCutter<'a> {
    ending: &'a Ending<'a>,
    enough: &'a dyn Fn(&RangeInclusive<usize>) -> bool,
    cells: Vec<Cell>,
}

impl Visitor for CellCutter<'_> {
    fn visit(&mut self, standing: Standing, walk: &Walk) -> Next {
        let places = self.ending.places(standing);
        if !standing.open.is_empty() || self.cells.len() == MOST_CELLS {
            return Next::Stop;
        }
        if !standing.is_final && !(self.enough)(&places) {
            return Next::Divide;
        }
        let mut bounds = Vec::new();
        for (rival, constraint) in walk.path() {
            let sums = constraint.inequalities().into_iter();
            bounds.extend(sums.map(|sum| Inequality { sum, rival }));
        }
        // A result that has no score is open to the walk, but no match of the round.
        let is_named = |at: usize| bounds.iter().any(|bound| bound.parts(at) != [0, 0]);
        let mut others =
            (walk.matches.iter()).positions(|index| !self.ending.round.indices.contains(index));
        if others.any(is_named) {
            return Next::Stop;
        }
        self.cells.push(Cell { places, bounds });
        Next::Leave
    }
}
