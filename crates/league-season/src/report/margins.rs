//! A team's fate over the margins of the two matches that decide it.

use std::ops::RangeInclusive;

use itertools::{Itertools, chain};
use league_bounds::{Cut, CutStatus, Score, Side, Solver};

use super::basis::Basis;
use super::preview::Stake;
use super::preview::briefing::Briefing;

/// Margins from this one on are taken together, so that a grid fits a phone.
const WIDEST: i32 = 5;
/// The end of a range of margins that has none.
pub(crate) const ENDLESS: i32 = i32::MAX;

/// A team's fate for each pair of margins in the two matches that decide it. It is a [`Chart`].
///
/// [`Chart`]: crate::Chart
#[derive(Clone, Debug)]
pub struct MarginGrid {
    pub(crate) basis: Basis,
    pub(crate) team: usize,
    pub(crate) edge: Cut,
    /// For each match, the side whose margin is counted and its opponent. The team's own is first.
    pub(crate) sides: [[usize; 2]; 2],
    /// For each match, its margins from the widest win down. Those that change nothing are joined.
    pub(crate) margins: [Vec<RangeInclusive<i32>>; 2],
    /// By the first match's margin, and then the second's.
    pub(crate) cells: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cell {
    /// `None` if other matches bear on the place, though not on the side of the edge.
    pub places: Option<RangeInclusive<usize>>,
    /// The side of the edge that the team is on, whatever else happens.
    pub side: Option<Side>,
}

impl MarginGrid {
    /// The grid for the lowest of `stakes` that is open, and that two matches of the round decide.
    pub(super) fn new(solver: &Solver, briefing: &Briefing, stakes: &[Stake]) -> Option<Self> {
        let (basis, team, round) = (&briefing.basis, briefing.team?, &briefing.matches);
        let is_rival = |other| basis.group(other) == basis.group(team);
        let in_table = (round.iter()).positions(|game| is_rival(game.home) || is_rival(game.away));
        let in_table = in_table.collect_vec();
        let stakes = stakes
            .iter()
            .map(|stake| (stake.cut, &stake.teams[0].conditions));
        let open_last =
            stakes.sorted_by_key(|(_, conditions)| conditions.status() == CutStatus::Open);
        let (mut games, edge, conditions) = open_last.rev().find_map(|(edge, conditions)| {
            let games = match in_table.len() {
                2 => &in_table,
                _ if edge.crosses_groups() || conditions.doubt().is_some() => return None,
                _ => conditions.matches(),
            };
            Some((<[usize; 2]>::try_from(games).ok()?, edge, conditions))
        })?;
        games.sort_by_key(|&at| !round[at].involves(team));
        let sides = games.map(|at| match round[at].sides() {
            [home, away] if away == team => [away, home],
            sides => sides,
        });
        let cell = |margins: [&RangeInclusive<i32>; 2]| {
            let mut given = Vec::from_iter(briefing.ids.iter().map(|&id| (id, 1..=1)));
            for ((at, [side, _]), margins) in games.into_iter().zip(sides).zip(margins) {
                given[at].1 = match round[at].home == side {
                    true => margins.clone(),
                    false => -margins.end()..=-margins.start(),
                };
            }
            let places = solver.places_by_margins(basis.league.team(team).ok()?, &given)?;
            let scores = given.iter().enumerate().map(|(at, (_, margins))| {
                let [home, away] = [*margins.start() > 0, *margins.start() < 0].map(u32::from);
                games.contains(&at).then(|| Score::new(home, away))
            });
            let scores = scores.collect_vec();
            let side = edge
                .side_of(&places)
                .or_else(|| conditions.sure().holds(&scores).then_some(Side::Above))
                .or_else(|| conditions.out().holds(&scores).then_some(Side::Below));
            let places = (in_table.len() == 2).then_some(places);
            Some(Cell { places, side })
        };
        let narrow = (1 - WIDEST..WIDEST).rev();
        let narrow = narrow.filter(|&margin| margin != 0 || basis.league.scoring().has_draws());
        let narrow = narrow.map(|margin| margin..=margin);
        let all = chain!([WIDEST..=ENDLESS], narrow, [-ENDLESS..=-WIDEST]).collect_vec();
        let cells = |[rows, columns]: &[Vec<_>; 2]| -> Option<Vec<Vec<Cell>>> {
            let row = |first| columns.iter().map(|second| cell([first, second])).collect();
            rows.iter().map(row).collect()
        };
        let whole = cells(&[all.clone(), all.clone()])?;
        let margins = [
            joined(&all, |at| whole[at].iter().collect()),
            joined(&all, |at| whole.iter().map(|row| &row[at]).collect()),
        ];
        Some(Self {
            cells: cells(&margins)?,
            basis: basis.clone(),
            team,
            edge,
            sides,
            margins,
        })
    }
}

/// `margins`, with neighbours joined that have the same outcome and the same `cells`.
fn joined<'a>(
    margins: &[RangeInclusive<i32>],
    cells: impl Fn(usize) -> Vec<&'a Cell>,
) -> Vec<RangeInclusive<i32>> {
    let key = |at: usize| (margins[at].start().signum(), cells(at));
    let positions = (0..margins.len()).collect_vec();
    let runs = positions.chunk_by(|&one, &next| key(one) == key(next));
    let runs = runs.map(|run| *margins[run[run.len() - 1]].start()..=*margins[run[0]].end());
    runs.collect()
}
