//! The fixtures that a file leaves out.

use itertools::Itertools;
use league_bounds::{League, LeagueError};

use super::Settling;
use super::schedule::Tally;
use crate::{Format, Note, Pairing, SeasonError, SeasonErrorKind};

impl Settling<'_> {
    /// The home and away team of each match to add.
    pub(super) fn missing_fixtures(&mut self) -> Result<Vec<[usize; 2]>, SeasonError> {
        if self.schedule.teams.len() > League::MAX_TEAMS {
            return Err(LeagueError::TeamCount.into());
        }
        let tally = self.schedule.tally();
        if let Some(times) = self.choices.times() {
            return self.fill(&tally, times);
        }
        if self.choices.takes_as_listed() || self.listing.format == Format::Contest {
            return Ok(Vec::new());
        }
        if self.listing.format.lists_whole_schedule() {
            self.note_fewest(&tally, tally.most_games());
            return Ok(Vec::new());
        }
        if self.schedule.is_results_only() {
            return self.fill(&tally, 2);
        }
        match tally.round_robins() {
            Some(2) => {}
            Some(meetings) => self.notes.push(Note::TakenAsWhole { meetings }),
            None => {
                let extremes = tally.pairs().minmax_by_key(|&pair| tally.meetings(pair));
                let (fewest, most) = extremes.into_option().ok_or(LeagueError::TeamCount)?;
                let (fewest, most) = (self.met(&tally, fewest), self.met(&tally, most));
                return Err(SeasonErrorKind::Uneven { fewest, most }.into());
            }
        }
        Ok(Vec::new())
    }

    /// Notes the team with the fewest games, if it has fewer than `expected`.
    fn note_fewest(&mut self, tally: &Tally, expected: usize) {
        let fewest = tally.active().min_by_key(|&team| tally.games_of(team));
        if let Some(team) = fewest.filter(|&team| tally.games_of(team) < expected) {
            self.notes.push(Note::UnequalSchedule {
                team: self.schedule.name(team),
                matches: tally.games_of(team),
                most: tally.most_games(),
            });
        }
    }

    /// Notes the first team that hosts another in over half of their `meetings`, rounded up.
    fn note_extra_hosting(&mut self, tally: &Tally, meetings: usize) {
        let games = self.schedule.games.iter();
        let mut pairings = games.clone().map(|game| (game.home, game.away));
        let extra = pairings.find(|&(home, away)| tally.hosted(home, away) > meetings.div_ceil(2));
        if let Some((home, away)) = extra {
            let hosted = games.filter(|game| (game.home, game.away) == (home, away));
            self.notes.push(Note::HostsTooOften {
                home: self.schedule.name(home),
                away: self.schedule.name(away),
                lines: hosted.map(|game| game.row.line).sorted().collect(),
            });
        }
    }

    fn met(&self, tally: &Tally, pair: [usize; 2]) -> Pairing {
        Pairing {
            teams: pair.map(|team| self.schedule.name(team)),
            meetings: tally.meetings(pair),
        }
    }

    fn fill(&mut self, tally: &Tally, meetings: usize) -> Result<Vec<[usize; 2]>, SeasonError> {
        // A name with very few games is about to get a whole season, and may be no team at all.
        self.note_fewest(tally, tally.median_games() / 2);
        let teams = self.schedule.teams.len();
        let pairs = (0..teams).tuple_combinations().collect_vec();
        if pairs.len().saturating_mul(meetings) > League::MAX_MATCHES {
            return Err(LeagueError::TooManyMatches.into());
        }
        let mut games = self.schedule.games.iter().rev();
        if let Some(game) = games.find(|game| tally.meetings(game.pair()) > meetings) {
            let excess = SeasonErrorKind::TooManyMeetings(self.met(tally, game.pair()));
            return Err(self.refuse(game.row, excess));
        }
        self.note_extra_hosting(tally, meetings);
        let mut added = Vec::new();
        for (one, other) in pairs {
            let mut hosted = [tally.hosted(one, other), tally.hosted(other, one)];
            while hosted[0] + hosted[1] < meetings {
                // Whoever has hosted less is at home. Between equals it varies, to share it out.
                let is_level = hosted[0] == hosted[1];
                let host = if is_level {
                    (one + other) % 2
                } else {
                    usize::from(hosted[1] < hosted[0])
                };
                hosted[host] += 1;
                added.push([[one, other], [other, one]][host]);
            }
        }
        if !added.is_empty() {
            let matches = added.len();
            self.notes.push(Note::FixturesAdded {
                matches,
                teams,
                meetings,
            });
        }
        Ok(added)
    }
}
