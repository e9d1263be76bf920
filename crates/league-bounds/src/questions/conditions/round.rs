//! What all questions about one round share.

use std::cell::OnceCell;

use itertools::Itertools;

use super::counting::Measures;
use super::cube::{Cube, MAX_MATCHES, Mask, Matches, bits, members};
use crate::engine::TeamSet;
use crate::model::{Cut, LeagueError, Match, MatchId, Outcome, Outcomes, Side, Team};
use crate::search::context::Context;
use crate::search::goal::Goal;
use crate::search::witness::Witness;

/// A round's matches, group by group: a diagram stays small when related matches are neighbours.
pub struct RoundSpace<'a> {
    pub context: &'a Context<'a>,
    /// All the outcomes that a match can have.
    pub any: Mask,
    /// Where each match stands among the league's fixtures.
    pub indices: Vec<usize>,
    pub games: Vec<Match>,
    /// Where each match stood in the round as it was given.
    pub positions: Vec<usize>,
    /// For each match, those that have a home team of the same table.
    pub groups: Vec<Matches>,
    /// As many of the matches as share no team, taken in order.
    pub apart: Matches,
    /// The most matches that one team has in it.
    pub most_of_one_team: i64,
    /// The teams that have a fixture outside the round.
    playing_later: TeamSet,
    measures: OnceCell<Measures>,
}

impl<'a> RoundSpace<'a> {
    pub fn new(context: &'a Context, given: &[MatchId]) -> Result<Self, LeagueError> {
        let league = context.league;
        if given.len() > MAX_MATCHES {
            return Err(LeagueError::RoundTooLong(given.len()));
        }
        given.iter().try_for_each(|&id| league.check_fixture(id))?;
        if let Some(id) = given.iter().duplicates().next() {
            return Err(LeagueError::NotAFixture(id.index()));
        }
        let group = |id: MatchId| league.records[league[id].home()].group;
        let positions = (0..given.len()).sorted_by_key(|&at| group(given[at]));
        let positions = positions.collect_vec();
        let ids = positions.iter().map(|&at| given[at]).collect_vec();
        let games = ids.iter().map(|&id| league[id]).collect_vec();
        let of_group =
            |&id: &MatchId| bits(ids.iter().positions(|&other| group(other) == group(id)));
        let index = |id: &MatchId| context.open_index(id.index());
        let later = league.fixture_ids().filter(|id| !ids.contains(id));
        let appearances = games.iter().flat_map(Match::teams).counts();
        let (mut apart, mut busy) = (0, TeamSet::EMPTY);
        for (at, game) in games.iter().enumerate() {
            if !busy.contains(game.home()) && !busy.contains(game.away()) {
                apart |= 1 << at;
                busy = busy.with(game.home()).with(game.away());
            }
        }
        Ok(Self {
            context,
            any: league.scoring.outcomes().0,
            indices: ids.iter().map(index).collect(),
            games,
            positions,
            groups: ids.iter().map(of_group).collect(),
            apart,
            most_of_one_team: appearances.into_values().max().unwrap_or(0) as i64,
            playing_later: later.flat_map(|id| league[id].teams()).collect(),
            measures: OnceCell::new(),
        })
    }

    pub fn measures(&self) -> &Measures {
        self.measures.get_or_init(|| Measures::new(self))
    }

    /// Each outcome that a match can have.
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome> + Clone + use<> {
        Outcomes(self.any).iter()
    }

    /// The cube with these outcomes for each match, by its index among the league's fixtures.
    pub fn cube(&self, outcomes: impl Fn(usize) -> Outcomes) -> Cube {
        let mask = |&index: &usize| outcomes(index).0;
        std::array::from_fn(|game| self.indices.get(game).map_or(self.any, mask))
    }

    /// A cube throughout which `witness` still meets `goal`, with the later results as they are.
    pub fn cube_around(&self, witness: &Witness, goal: &Goal) -> Cube {
        let allowed = witness.widen(self.context, goal, &self.context.domains, &self.indices);
        self.cube(|index| allowed[index])
    }

    /// The domains of all open matches, when the round keeps to `cube`.
    pub fn domains(&self, cube: &Cube) -> Vec<Outcomes> {
        let mut domains = self.context.domains.clone();
        for (&index, &mask) in self.indices.iter().zip(cube) {
            domains[index] = Outcomes(mask);
        }
        domains
    }

    pub fn matches_of(&self, team: usize) -> Matches {
        bits(self.games.iter().positions(|game| game.involves(team)))
    }

    /// Whether no match after the round can change the table that `team` is in.
    pub fn ends_table_of(&self, team: Team) -> bool {
        team.league().split().is_none() && (self.playing_later & team.table()).is_empty()
    }

    /// The points that `team` takes from a match of the round.
    pub fn points(&self, team: usize, game: usize, outcome: Outcome) -> i64 {
        let [home, away] = self.context.league.scoring.points(outcome);
        match self.games[game] {
            game if game.home() == team => home,
            game if game.away() == team => away,
            _ => 0,
        }
    }
}

/// What a round can settle about one team and one cut.
#[derive(Clone, Copy)]
pub struct RoundQuestion<'a> {
    pub round: &'a RoundSpace<'a>,
    pub team: Team<'a>,
    pub cut: Cut,
}

impl<'a> RoundQuestion<'a> {
    /// The team's match that came first in the round as it was given.
    pub fn own_game(&self) -> Option<usize> {
        let own = self.round.matches_of(self.team.index());
        members(own).min_by_key(|&at| self.round.positions[at])
    }

    /// Whether no match after the round bears on it.
    pub fn is_last_chance(&self) -> bool {
        let round = self.round;
        let reads_other_tables = self.cut.crosses_groups() || round.context.rule.needs_seeding();
        round.ends_table_of(self.team) && (!reads_other_tables || round.playing_later.is_empty())
    }

    /// The goal that the team ends on the other side than `side`.
    pub fn upset(&self, side: Side) -> Goal<'a> {
        Goal::new(self.team, self.cut, side.far_end())
    }
}
