//! A team's standing today.

use std::cmp::Ordering;
use std::fmt;
use std::ops::RangeInclusive;

use contest_text::closest;

use crate::{League, LeagueError, Outcome, Ties};

/// A team's goals so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Goals {
    scored: u64,
    conceded: u64,
}

impl Goals {
    /// Goals for.
    pub fn scored(self) -> u64 {
        self.scored
    }

    /// Goals against.
    pub fn conceded(self) -> u64 {
        self.conceded
    }

    /// Goals for, less goals against.
    pub fn difference(self) -> i64 {
        self.scored.wrapping_sub(self.conceded).cast_signed()
    }
}

/// What a league keeps for each team.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub name: String,
    pub remaining: usize,
    /// How many ended each way, seen as if this team were at home.
    pub results: [usize; 3],
    pub adjustment: i64,
    pub goals: Goals,
    pub has_unknown_goals: bool,
}

impl Record {
    /// Counts a result, seen as if this team were at home.
    #[inline]
    pub fn play(&mut self, outcome: Outcome, goals: Option<(u64, u64)>) {
        self.results[outcome as usize] += 1;
        let (scored, conceded) = goals.unwrap_or_default();
        self.goals.scored = self.goals.scored.wrapping_add(scored);
        self.goals.conceded = self.goals.conceded.wrapping_add(conceded);
        self.has_unknown_goals |= goals.is_none();
    }
}

/// One team of a [`League`]. It borrows the league, so a question about it needs nothing else.
#[derive(Clone, Copy)]
pub struct Team<'a> {
    league: &'a League,
    index: usize,
}

impl<'a> Team<'a> {
    pub(crate) fn new(league: &'a League, index: usize) -> Self {
        Self { league, index }
    }

    fn record(self) -> &'a Record {
        &self.league.records[self.index]
    }

    /// The league that it plays in.
    pub fn league(self) -> &'a League {
        self.league
    }

    /// Its position in [`League::teams`], from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        &self.record().name
    }

    /// Matches played.
    pub fn played(self) -> usize {
        self.won() + self.drawn() + self.lost()
    }

    /// Matches won.
    pub fn won(self) -> usize {
        self.record().results[Outcome::Home as usize]
    }

    /// Matches drawn.
    pub fn drawn(self) -> usize {
        self.record().results[Outcome::Draw as usize]
    }

    /// Matches lost.
    pub fn lost(self) -> usize {
        self.record().results[Outcome::Away as usize]
    }

    /// Matches still to play.
    pub fn remaining(self) -> usize {
        self.record().remaining
    }

    /// The points that come from no match: see [`League::adjust`] and [`League::from_points`].
    pub fn adjustment(self) -> i64 {
        self.record().adjustment
    }

    /// Today's points, the adjustment included.
    pub fn points(self) -> i64 {
        let scoring = self.league.scoring();
        self.adjustment()
            + scoring.win() * self.won() as i64
            + scoring.draw() * self.drawn() as i64
            + scoring.loss() * self.lost() as i64
    }

    /// Its goals, or `None` if the score of one of its results is unknown.
    pub fn goals(self) -> Option<Goals> {
        (!self.record().has_unknown_goals).then_some(self.record().goals)
    }

    /// Its place today, from 1. This is more than one place where `ties` leaves a tie open.
    pub fn place(self, ties: Ties) -> RangeInclusive<usize> {
        let (mut ahead, mut unsettled) = (0, 0);
        for rival in self.rivals() {
            let order = match (rival.points().cmp(&self.points()), ties) {
                (Ordering::Equal, Ties::Open) => None,
                (Ordering::Equal, Ties::GoalDifference) => rival.compare_goals(self),
                (order, _) => Some(order),
            };
            ahead += usize::from(order == Some(Ordering::Greater));
            unsettled += usize::from(order.is_none());
        }
        1 + ahead..=1 + ahead + unsettled
    }

    pub(crate) fn rivals(self) -> impl Iterator<Item = Self> {
        self.league
            .teams()
            .filter(move |team| team.index != self.index)
    }

    /// The order by goal difference, then goals scored, if both teams' goals are known.
    pub(crate) fn compare_goals(self, other: Self) -> Option<Ordering> {
        let figures = |team: Self| team.goals().map(|goals| (goals.difference(), goals.scored));
        Some(figures(self)?.cmp(&figures(other)?))
    }
}

impl fmt::Debug for Team<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Team").field(&self.name()).finish()
    }
}

/// A way to name a team: its exact name (`&str` or `&String`), or its index (`usize`).
pub trait TeamKey: sealed::Sealed {}

impl TeamKey for usize {}
impl TeamKey for &str {}
impl TeamKey for &String {}

mod sealed {
    use super::{League, LeagueError, Team, closest};

    pub trait Sealed {
        #[doc(hidden)]
        fn index_in(self, league: &League) -> Result<usize, LeagueError>;
    }

    impl Sealed for usize {
        fn index_in(self, league: &League) -> Result<usize, LeagueError> {
            if self < league.teams().len() {
                Ok(self)
            } else {
                Err(LeagueError::UnknownIndex(self))
            }
        }
    }

    impl Sealed for &str {
        fn index_in(self, league: &League) -> Result<usize, LeagueError> {
            league
                .index_of(self)
                .ok_or_else(|| LeagueError::UnknownTeam {
                    name: self.to_owned(),
                    suggestion: closest(self, league.teams().map(Team::name)).map(str::to_owned),
                })
        }
    }

    impl Sealed for &String {
        fn index_in(self, league: &League) -> Result<usize, LeagueError> {
            self.as_str().index_in(league)
        }
    }
}
