//! The results that criteria are added up from, some of which may be undecided.

use itertools::Itertools;

use crate::engine::TeamSet;
use crate::model::{League, Match, Outcomes, Team};

/// Who meets whom: the positions of matches in a list by their teams, and the teams that belong together.
pub struct Meetings {
    teams: usize,
    between: Vec<Vec<usize>>,
    /// Each team's matches that have no result.
    pub unplayed: Vec<Vec<usize>>,
    /// For each team, the teams of its table, of its division and of its conference.
    pub tables: Vec<TeamSet>,
    pub divisions: Vec<TeamSet>,
    pub conferences: Vec<TeamSet>,
    pub everyone: TeamSet,
    /// The teams that each has a match against.
    pub opponents: Vec<TeamSet>,
    /// Whether some score says that it came from a shoot-out. If none does, the file may not tell.
    pub has_shoot_outs: bool,
}

impl Meetings {
    pub fn new(league: &League, matches: &[Match]) -> Self {
        let teams = league.teams().len();
        let mut unplayed = vec![Vec::new(); teams];
        let mut between = vec![Vec::new(); teams * teams];
        for (index, game) in matches.iter().enumerate() {
            for team in game.teams() {
                between[team * teams + game.opponent(team)].push(index);
                unplayed[team].extend(game.outcome().is_none().then_some(index));
            }
        }
        let met = |row: &[Vec<usize>]| TeamSet::positions(row, |games| !games.is_empty());
        let mut scores = matches.iter().filter_map(Match::score);
        Self {
            tables: league.teams().map(Team::table).collect(),
            divisions: league.teams().map(Team::division_teams).collect(),
            conferences: league.teams().map(Team::conference_teams).collect(),
            everyone: (0..teams).collect(),
            opponents: between.chunks(teams).map(met).collect(),
            teams,
            between,
            unplayed,
            has_shoot_outs: scores.any(|score| score.is_after_shoot_out()),
        }
    }

    pub fn between(&self, team: usize, other: usize) -> &[usize] {
        &self.between[team * self.teams + other]
    }
}

/// A season as it stands, as it might end, or as far as a search has decided it.
pub struct Results<'a> {
    pub league: &'a League,
    pub matches: &'a [Match],
    pub meetings: &'a Meetings,
    /// The outcomes that a match with no result may get. With none, it doesn't count.
    pub domain: &'a dyn Fn(usize) -> Outcomes,
    /// The fewest and the most points that each team ends on.
    pub points: &'a [[i64; 2]],
    /// Whether the teams' remaining matches count.
    pub is_final: bool,
}

impl<'a> Results<'a> {
    /// Calls `ask` with the results so far.
    pub fn today<T>(league: &League, ask: impl FnOnce(&Results) -> T) -> T {
        ask(&Results {
            league,
            matches: league.matches(),
            meetings: &Meetings::new(league, league.matches()),
            domain: &|_| Outcomes::default(),
            points: &Vec::from_iter(league.teams().map(|team| [team.points(); 2])),
            is_final: league.teams().all(|team| team.remaining() == 0),
        })
    }

    pub fn team(&self, index: usize) -> Team<'a> {
        Team::new(self.league, index)
    }

    /// How many of a team's matches count.
    pub fn games(&self, team: usize) -> usize {
        let team = self.team(team);
        team.played() + if self.is_final { team.remaining() } else { 0 }
    }

    /// What the table is ordered by. Equal fractions of small numbers are equal as floats too.
    pub fn share(&self, team: usize) -> f64 {
        let (points, scoring) = (self.points[team][0] as f64, &self.league.scoring);
        match self.games(team) {
            _ if !self.league.is_by_share() => points,
            0 if !self.is_final => (scoring.win() + scoring.loss()) as f64 / 2.0,
            games => points / games.max(1) as f64,
        }
    }

    pub fn outcomes(&self, index: usize) -> Outcomes {
        let known = self.matches[index].outcome();
        known.map_or_else(|| (self.domain)(index), Outcomes::from)
    }

    /// The matches between two teams that count.
    pub fn between(&self, team: usize, other: usize) -> impl Iterator<Item = usize> + Clone {
        let all = self.meetings.between(team, other).iter().copied();
        all.filter(|&index| {
            self.matches[index].outcome().is_some() || (self.domain)(index) != Outcomes::default()
        })
    }

    /// A team's matches against `opponents` that count.
    pub fn against(&self, team: usize, opponents: TeamSet) -> impl Iterator<Item = usize> + Clone {
        (opponents & self.meetings.opponents[team])
            .iter()
            .flat_map(move |other| self.between(team, other))
    }

    /// A team's matches that can still end in more than one way.
    pub fn undecided(&self, team: usize) -> impl Iterator<Item = usize> {
        let unplayed = self.meetings.unplayed[team].iter().copied();
        unplayed.filter(|&index| self.outcomes(index).0.count_ones() > 1)
    }

    /// Whether every match between the `members` counts.
    pub fn is_complete(&self, members: TeamSet) -> bool {
        let all_count = |(one, other)| {
            self.between(one, other).count() == self.meetings.between(one, other).len()
        };
        self.is_final || members.iter().tuple_combinations().all(all_count)
    }
}
