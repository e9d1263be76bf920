//! The teams and matches that the passes work on.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use jiff::civil::Date;
use league_bounds::{League, LeagueError};
use league_import::listing::{Label, Listing, Row, Status, TableRow};

use super::calendar::Calendar;
use super::shape::Shape;
use crate::error::{Pairing, SeasonError, SeasonErrorKind};
use crate::note::{Note, RowNote};
use crate::rules::options::Rules;
use crate::rules::values::Deduction;
use crate::season::find_team;
use crate::season::tally::Tally;

/// Room for every team under more than one spelling.
const MAX_SPELLINGS: usize = 2 * League::MAX_TEAMS;
/// The name of the stage whose matches have no label.
const REGULAR: &str = "Regular season";

pub(super) type Passed = Result<(), SeasonError>;

/// What every pass may read, and none changes.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub listing: &'a Listing<'a>,
    pub rules: &'a Rules,
    /// The deductions of the competition's own season, which are not among those of `rules`.
    pub known_deductions: &'a [Deduction],
    pub calendar: Calendar,
    pub shape: Shape,
    /// The chosen division, if no column of divisions has it: a group's label, or a team.
    pub wanted_group: Option<&'a str>,
}

impl Context<'_> {
    pub fn refuse(self, row: &Row, kind: impl Into<SeasonErrorKind>) -> SeasonError {
        kind.into().at(self.listing.position(row.span.clone()))
    }

    pub fn has_standings(self) -> bool {
        !self.listing.standings.is_empty()
    }
}

#[derive(Clone)]
pub(super) struct Team<'a> {
    pub name: Label,
    pub group: Option<Label>,
    /// Its line in the standings.
    pub standing: Option<&'a TableRow>,
    /// Whether it goes on to a later stage, which was left out.
    pub goes_on: bool,
    /// Whether it stays in the league even without a game.
    is_declared: bool,
}

impl AsRef<str> for Team<'_> {
    fn as_ref(&self) -> &str {
        &self.name
    }
}

/// A row, with its teams numbered and its date decided.
#[derive(Clone, Copy)]
pub(super) struct Game<'a> {
    pub row: &'a Row,
    pub home: usize,
    pub away: usize,
    pub date: Option<Date>,
}

impl<'a> Game<'a> {
    /// The two teams, whoever is at home.
    pub fn pair(&self) -> [usize; 2] {
        [self.home.min(self.away), self.home.max(self.away)]
    }

    /// The home team and the away team.
    pub fn pairing(&self) -> [usize; 2] {
        [self.home, self.away]
    }

    pub fn involves(&self, team: usize) -> bool {
        self.home == team || self.away == team
    }

    pub fn stage(&self) -> &'a str {
        match &*self.row.stage {
            "" => REGULAR,
            label => label,
        }
    }

    pub fn has_result(&self) -> bool {
        !self.is_void()
            && (self.row.score.is_some()
                || self.row.winner.is_some()
                || self.row.status == Status::DoubleForfeit)
    }

    /// A void game keeps its place in the schedule, so that it is not added again.
    pub fn is_void(&self) -> bool {
        self.row.status == Status::Void
    }

    pub fn is_to_play(&self) -> bool {
        !self.has_result() && !self.is_void()
    }
}

#[derive(Clone)]
pub(super) struct Schedule<'a> {
    pub context: Context<'a>,
    pub teams: Vec<Team<'a>>,
    /// By date if every played game has one, and else in the order of the file.
    pub games: Vec<Game<'a>>,
    /// The home and away team of each match that the file lacks.
    pub added: Vec<[usize; 2]>,
    pub notes: Vec<Note>,
}

impl<'a> Schedule<'a> {
    /// The games in the order of the file.
    pub fn new(rows: &[&'a Row], context: Context<'a>) -> Result<Self, LeagueError> {
        if rows.len() > League::MAX_MATCHES {
            return Err(LeagueError::TooManyMatches);
        }
        let (listing, calendar) = (context.listing, context.calendar);
        let in_standings = listing
            .standings
            .iter()
            .map(|line| (&line.team, Some(line), true));
        let declared = listing.declared.iter().map(|name| (name, None, true));
        let playing = rows.iter().flat_map(|row| &row.teams);
        let mut seen = HashSet::default();
        let teams = in_standings
            .chain(declared)
            .chain(playing.map(|name| (name, None, false)))
            .filter(|&(name, ..)| seen.insert(name))
            .take(MAX_SPELLINGS + 1)
            .map(|(name, standing, is_declared)| Team {
                name: name.clone(),
                group: None,
                standing,
                goes_on: false,
                is_declared,
            })
            .collect_vec();
        if teams.len() > MAX_SPELLINGS {
            return Err(LeagueError::TeamCount);
        }
        let index: HashMap<&Label, usize> = teams.iter().map(|team| &team.name).zip(0..).collect();
        let games = rows.iter().map(|&row| Game {
            row,
            home: index[&row.teams[0]],
            away: index[&row.teams[1]],
            date: calendar.date(row),
        });
        Ok(Self {
            games: games.collect(),
            teams,
            context,
            added: Vec::new(),
            notes: Vec::new(),
        })
    }

    pub fn name(&self, team: usize) -> String {
        self.teams[team].name.to_string()
    }

    /// The label of each team's group.
    pub fn groups(&self) -> Vec<Option<Label>> {
        self.teams.iter().map(|team| team.group.clone()).collect()
    }

    pub fn find(&self, name: &str) -> Result<usize, SeasonError> {
        find_team(name, &self.teams)
    }

    pub fn tally(&self) -> Tally {
        self.tally_of(&self.games)
    }

    pub fn tally_of<'g>(&self, games: impl IntoIterator<Item = &'g Game<'g>>) -> Tally {
        Tally::new(self.teams.len(), games.into_iter().map(Game::pairing))
    }

    pub fn tally_at<'p>(&self, positions: impl IntoIterator<Item = &'p usize>) -> Tally {
        self.tally_of(positions.into_iter().map(|&at| &self.games[at]))
    }

    pub fn pairing(&self, tally: &Tally, pair: [usize; 2]) -> Pairing {
        Pairing {
            teams: pair.map(|team| self.name(team)),
            meetings: tally.meetings(pair),
        }
    }

    /// Tells of the games that `is_picked` picks, if there are any.
    pub fn tell(&mut self, kind: RowNote, is_picked: impl Fn(&Game<'a>) -> bool) {
        let picked = self.games.iter().filter(|game| is_picked(game));
        self.notes.extend(kind.on(picked.map(|game| game.row.line)));
    }

    /// The labels of the stages, in the order of play.
    pub fn stages(&self) -> Vec<String> {
        let labels = self.games.iter().map(Game::stage).dedup().unique();
        labels.map(str::to_owned).collect()
    }

    pub fn has_groups(&self) -> bool {
        self.teams.iter().any(|team| team.group.is_some())
    }

    pub fn repeats_a_pairing(&self) -> bool {
        let tally = self.tally();
        self.games
            .iter()
            .any(|game| tally.hosted(game.home, game.away) > 1)
    }

    /// Whether the file lists a fixture: a game that was neither begun nor put off.
    pub fn has_fixtures(&self) -> bool {
        let results = self.games.iter().filter(|game| game.has_result());
        let latest = results.filter_map(|game| game.date).max();
        self.games.iter().any(|game| {
            let is_overdue = game.date.is_some() && game.date < latest;
            game.is_to_play() && game.row.status == Status::Scheduled && !is_overdue
        })
    }

    /// Whether a later stage was left out, which shows that this one is not cut short.
    pub fn is_over(&self) -> bool {
        self.teams.iter().any(|team| team.goes_on)
    }

    /// The positions, rising, of the games that are among the first `count` of both their teams.
    pub fn first_games(&self, count: impl Fn(usize) -> usize) -> Vec<usize> {
        let mut games = vec![0; self.teams.len()];
        let is_early = |game: &Game<'_>| {
            games[game.home] += 1;
            games[game.away] += 1;
            games[game.home] <= count(game.home) && games[game.away] <= count(game.away)
        };
        self.games.iter().positions(is_early).collect()
    }

    pub fn refuse(&self, game: &Game<'_>, kind: impl Into<SeasonErrorKind>) -> SeasonError {
        self.context.refuse(game.row, kind)
    }

    /// Leaves out the games that `is_out` picks by position, with a note, and any team left idle.
    pub fn leave_out(&mut self, kind: RowNote, is_out: impl Fn(usize, &Game<'a>) -> bool) {
        let mut positions = 0..;
        let is_next_out = |game: &mut Game<'a>| positions.next().is_some_and(|at| is_out(at, game));
        let out = self.games.extract_if(.., is_next_out);
        self.notes.extend(kind.on(out.map(|game| game.row.line)));
        let mut stays = self.teams.iter().map(|team| team.is_declared).collect_vec();
        for team in self.games.iter().flat_map(Game::pairing) {
            stays[team] = true;
        }
        self.keep(|team| stays[team]);
    }

    /// The same for the games at these `positions`, rising, which repeat others.
    pub fn leave_out_doubles(&mut self, positions: impl IntoIterator<Item = usize>) {
        let doubles = Vec::from_iter(positions);
        if let Some(&first) = doubles.first() {
            let teams = self.games[first].pairing().map(|team| self.name(team));
            let is_double = |at, _: &Game<'_>| doubles.binary_search(&at).is_ok();
            self.leave_out(RowNote::ListedTwice(teams), is_double);
        }
    }

    /// The same for the games of another stage. A team whose last game is one of them goes on.
    pub fn leave_out_stage(&mut self, kind: RowNote, is_out: impl Fn(usize, &Game<'a>) -> bool) {
        let mut ends_out = vec![false; self.teams.len()];
        for (at, game) in self.games.iter().enumerate() {
            ends_out[game.home] = is_out(at, game);
            ends_out[game.away] = ends_out[game.home];
        }
        for (team, ends_out) in self.teams.iter_mut().zip(ends_out) {
            team.goes_on |= ends_out;
        }
        self.leave_out(kind, is_out);
    }

    /// Keeps the teams that `stays` picks, and their games among themselves.
    pub fn keep(&mut self, stays: impl Fn(usize) -> bool) {
        let kept = (0..self.teams.len())
            .filter(|&team| stays(team))
            .collect_vec();
        if kept.len() == self.teams.len() {
            return;
        }
        self.teams = kept.iter().map(|&team| self.teams[team].clone()).collect();
        self.games.retain_mut(|game| {
            let [Ok(home), Ok(away)] = game.pairing().map(|team| kept.binary_search(&team)) else {
                return false;
            };
            (game.home, game.away) = (home, away);
            true
        });
    }

    /// Makes the first team of each of `joins` the second.
    pub fn join(&mut self, joins: &[[usize; 2]]) {
        let mut heirs = (0..self.teams.len()).collect_vec();
        for &[old, new] in joins {
            heirs[old] = new;
            let (old, new) = (self.teams[old].clone(), &mut self.teams[new]);
            new.standing = new.standing.or(old.standing);
            new.is_declared |= old.is_declared;
        }
        for game in &mut self.games {
            (game.home, game.away) = (heirs[game.home], heirs[game.away]);
        }
        self.keep(|team| heirs[team] == team);
    }

    /// The same, with a note.
    pub fn join_noted(&mut self, joins: &[[usize; 2]]) {
        if !joins.is_empty() {
            self.notes.push(Note::Joined(self.names(joins)));
        }
        self.join(joins);
    }

    pub fn names(&self, pairs: &[[usize; 2]]) -> Vec<[String; 2]> {
        let names = pairs.iter().map(|pair| pair.map(|team| self.name(team)));
        names.sorted().collect()
    }
}
