//! Results that a "what if" assumes, and takes back.

use std::collections::HashMap;

use league_bounds::Score;
use league_import::listing::Status;

use super::Season;
use super::matches::{Match, MatchKey};
use crate::error::{SeasonError, SeasonErrorKind};
use crate::rules::assumption::Assumption;

impl Season {
    /// The key of each of [`matches`](Self::matches).
    pub fn match_keys(&self) -> Vec<MatchKey> {
        let mut meetings = HashMap::new();
        let key = |game: &Match| {
            let meeting = meetings.entry(game.sides()).or_default();
            *meeting += 1;
            let [home, away] = game.sides().map(|team| self.name(team));
            MatchKey {
                home,
                away,
                meeting: *meeting,
            }
        };
        self.matches().iter().map(key).collect()
    }

    /// Gives a result to an unplayed match. One that was read from text is for the first with its
    /// home and away teams. A match after a split can be assumed only once the groups are known.
    ///
    /// # Errors
    /// A name fits no team or several, no such match is still to play, or the sport has no such
    /// result.
    pub fn assume(&mut self, assumption: &Assumption) -> Result<(), SeasonError> {
        let sides = [self.team(&assumption.home)?, self.team(&assumption.away)?];
        let is_meant = |&(meeting, game): &(usize, Match)| {
            game.is_unplayed() && assumption.meeting.is_none_or(|wanted| wanted == meeting)
        };
        let Some((meeting, fixture)) = self.meetings(sides).find(is_meant) else {
            return Err(self.no_such_fixture(sides, assumption));
        };
        // If the file marks no shoot-out, one that is assumed must not suggest that it had none.
        let is_marked = |game: &Match| game.score.is_some_and(Score::is_after_shoot_out);
        let score = assumption.score.map(|score| {
            match score.is_after_shoot_out() && !self.schedule.iter().any(is_marked) {
                true => Score::new(score.home(), score.away()).after_overtime(),
                false => score,
            }
        });
        let result = Match {
            score,
            status: Status::Assumed,
            bare_outcome: assumption.score.is_none().then_some(assumption.outcome),
            status_before: Some(fixture.status),
            ..fixture
        };
        result.check(&self.start.scoring())?;
        let place = self.place_in_schedule(meeting, fixture);
        // Fixtures after the split are added for today alone. The earlier ones of these teams join
        // the schedule with it, so that each keeps its key.
        let earlier = self.meetings(sides).take(meeting - 1);
        let unlisted =
            earlier.filter(|&(meeting, game)| self.place_in_schedule(meeting, game).is_none());
        let unlisted = unlisted.map(|(_, game)| game).collect::<Vec<_>>();
        self.change(|season| match place {
            Some(at) => season.schedule[at] = result,
            None => season.schedule.extend(unlisted.into_iter().chain([result])),
        })
    }

    /// The results that are assumed.
    pub fn assumptions(&self) -> Vec<Assumption> {
        let keyed = self.match_keys().into_iter().zip(self.matches());
        let assumed = keyed.filter(|(_, game)| game.status == Status::Assumed);
        assumed
            .filter_map(|(key, game)| game.assumption(key))
            .collect()
    }

    /// Assumes just these results, in place of any others. It gives those that don't fit, each with
    /// the reason.
    pub fn assume_only(&mut self, wanted: &[Assumption]) -> Vec<(Assumption, SeasonError)> {
        self.schedule.iter_mut().for_each(Match::take_back);
        self.drop_added_after_split();

        self.refresh();
        let mut left = wanted.to_vec();
        // A match after a split fits only once those before it have results.
        loop {
            let refusal = |it: &Assumption| Some((it.clone(), self.assume(it).err()?));
            let refused = left.iter().filter_map(refusal).collect::<Vec<_>>();
            if refused.len() == left.len() {
                return refused;
            }
            left = refused
                .into_iter()
                .map(|(assumption, _)| assumption)
                .collect();
        }
    }

    /// Makes a match with an assumed result unplayed again.
    ///
    /// # Errors
    /// The season has no such match, or its result is not assumed.
    pub fn take_back(&mut self, key: &MatchKey) -> Result<(), SeasonError> {
        let sides = [self.team(&key.home)?, self.team(&key.away)?];
        let found = self
            .meetings(sides)
            .find(|&(meeting, game)| meeting == key.meeting && game.status == Status::Assumed);
        let place = found.and_then(|(meeting, game)| self.place_in_schedule(meeting, game));
        let at =
            place.ok_or_else(|| SeasonErrorKind::NotAssumed(sides.map(|team| self.name(team))))?;
        self.change(|season| {
            season.schedule[at].take_back();
            season.drop_added_after_split();
        })
    }

    /// Fixtures added after a split stay in the schedule only while a result there is assumed.
    fn drop_added_after_split(&mut self) {
        let is_later = |game: &Match, status| game.is_after_split && game.status == status;
        if !self
            .schedule
            .iter()
            .any(|game| is_later(game, Status::Assumed))
        {
            self.schedule.retain(|game| !is_later(game, Status::Added));
        }
    }

    /// The matches with these home and away teams, numbered from 1.
    fn meetings(&self, sides: [usize; 2]) -> impl Iterator<Item = (usize, Match)> {
        let games = self.matches().iter().copied();
        (1..).zip(games.filter(move |game| game.sides() == sides))
    }

    /// Where `game`, which is that `meeting` of its teams, stands. Fixtures with no date look alike.
    fn place_in_schedule(&self, meeting: usize, game: Match) -> Option<usize> {
        let earlier = self.meetings(game.sides()).take(meeting - 1);
        let alike = earlier.filter(|(_, other)| *other == game).count();
        let mut places = (0..self.schedule.len()).filter(|&at| self.schedule[at] == game);
        places.nth(alike)
    }

    fn no_such_fixture(&self, sides: [usize; 2], assumption: &Assumption) -> SeasonError {
        let is_other_way = self.fixtures().any(|game| [game.away, game.home] == sides);
        let [home, away] = sides.map(|team| self.name(team));
        if self.today().league.split().is_some() && !is_other_way {
            return SeasonErrorKind::AssumedAfterSplit(vec![home, away]).into();
        }
        let turned = || format!("{away} vs {home}: {}", assumption.turned_result());
        let suggestion = is_other_way.then(turned);
        SeasonErrorKind::NoSuchFixture {
            home,
            away,
            suggestion,
        }
        .into()
    }
}
