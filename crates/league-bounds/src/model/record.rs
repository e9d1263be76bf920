//! What a team has done: the record that it starts with, and its results since.

use super::{Carried, Outcome, Score};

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

    pub(crate) fn plus(self, scored: u64, conceded: u64) -> Self {
        Self {
            scored: self.scored + scored,
            conceded: self.conceded + conceded,
        }
    }
}

/// A team's line in today's table, for a league whose earlier matches are not listed.
///
/// What is not given is unknown, and a tie-break that needs it leaves the tie open.
///
/// ```
/// use league_bounds::{League, Record};
///
/// let mut league = League::new(["Ash", "Elm"])?;
/// league.set_record("Ash", Record::new(7).results(2, 1, 0).goals(5, 1))?;
/// league.set_record("Elm", Record::new(4).played(3).goal_difference(-1))?;
/// assert_eq!(league.team("Ash")?.played(), 3);
/// # Ok::<(), league_bounds::LeagueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Record {
    pub(crate) points: i64,
    pub(crate) played: Option<usize>,
    /// Wins, draws and losses.
    pub(crate) results: Option<[usize; 3]>,
    pub(crate) goals: Option<Goals>,
    pub(crate) goal_difference: Option<i64>,
}

impl Record {
    /// A record of which only the points are known.
    pub fn new(points: i64) -> Self {
        Self {
            points,
            played: None,
            results: None,
            goals: None,
            goal_difference: None,
        }
    }

    /// Sets the number of matches played.
    pub fn played(mut self, matches: usize) -> Self {
        if matches == 0 {
            // With no match played, nothing is unknown.
            self.results.get_or_insert_default();
            self.goals.get_or_insert_default();
            self.goal_difference.get_or_insert_default();
        }
        self.played = Some(matches);
        self
    }

    /// Sets the matches won, drawn and lost, and so the number played.
    pub fn results(mut self, won: usize, drawn: usize, lost: usize) -> Self {
        self.results = Some([won, drawn, lost]);
        self.played(won.saturating_add(drawn).saturating_add(lost))
    }

    /// Sets the goals for and against, and so the goal difference.
    pub fn goals(mut self, scored: u32, conceded: u32) -> Self {
        self.goals = Some(Goals::default().plus(scored.into(), conceded.into()));
        self.goal_difference(i64::from(scored) - i64::from(conceded))
    }

    /// Sets the goal difference.
    pub fn goal_difference(mut self, difference: i64) -> Self {
        self.goal_difference = Some(difference);
        self
    }

    /// Whether it stands for matches whose results are not listed.
    pub(crate) fn has_matches(&self) -> bool {
        self.played != Some(0)
    }
}

/// The record of a team that has not played.
impl Default for Record {
    fn default() -> Self {
        Self::new(0).played(0)
    }
}

/// What a league keeps for each team.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TeamData {
    pub name: String,
    pub start: Record,
    pub adjustment: i64,
    pub group: Option<usize>,
    /// Its division, where that is not its group.
    pub division: Option<usize>,
    pub conference: Option<usize>,
    pub carried: Carried,
    pub remaining: usize,
    pub double_forfeits: usize,
    /// The points from its listed matches.
    pub earned: i64,
    /// Its wins, draws and losses in them.
    pub results: [usize; 3],
    /// How many of those have no score.
    pub unscored: [usize; 3],
    /// Its goals in the others.
    pub goals: Goals,
}

impl TeamData {
    /// Counts a result, seen as if this team were at home.
    #[inline]
    pub fn play(&mut self, outcome: Outcome, score: Option<Score>) {
        self.results[outcome.winner() as usize] += 1;
        match score {
            Some(score) => self.goals = self.goals.plus(score.home.into(), score.away.into()),
            None => self.unscored[outcome.winner() as usize] += 1,
        }
    }
}
