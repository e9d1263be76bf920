//! Matches that are listed twice.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;

use super::Settling;
use super::schedule::{Game, median};
use crate::Note;

/// Up to this many doubles get a note each.
const MOST_NAMED: usize = 10;

impl Settling<'_> {
    /// Leaves out rows that repeat another, if that evens the schedule.
    pub(super) fn leave_out_doubles(&mut self) {
        if self.choices.takes_as_listed() {
            return;
        }
        let doubles = self.likely_doubles();
        if doubles.is_empty() {
            return;
        }
        let mut trial = self.schedule.clone();
        trial.remove(|at, _| doubles.contains(&at));
        let tally = trial.tally();
        let is_whole = self.listing.format.lists_whole_schedule();
        let evens = self.choices.times().is_some()
            || tally.round_robins().is_some()
            || trial.knockout().is_some_and(|it| it.round_robins.is_some())
            || if is_whole {
                tally.has_equal_teams() && !self.schedule.tally().has_equal_teams()
            } else {
                trial.is_results_only()
            };
        if !evens {
            return;
        }
        let games = doubles
            .iter()
            .map(|&at| self.schedule.games[at])
            .collect_vec();
        for noted in games.chunks(if games.len() > MOST_NAMED {
            games.len()
        } else {
            1
        }) {
            self.notes.push(Note::ListedTwice {
                home: self.schedule.name(noted[0].home),
                away: self.schedule.name(noted[0].away),
                lines: noted.iter().map(|game| game.row.line).sorted().collect(),
            });
        }
        self.schedule = trial;
    }

    /// The positions of the games that repeat an earlier one in every detail, the date included.
    fn copies(&self) -> BTreeSet<usize> {
        let mut seen = HashSet::new();
        let is_copy = |game: &Game<'_>| {
            let facts = (
                game.home,
                game.away,
                game.date,
                game.row.score,
                game.row.status,
            );
            game.date.is_some() && !seen.insert(facts)
        };
        self.schedule.games.iter().positions(is_copy).collect()
    }

    /// The copies, and the unplayed games that the schedule has no room for beside another with
    /// the same host.
    fn likely_doubles(&self) -> BTreeSet<usize> {
        let (games, mut tally) = (&self.schedule.games, self.schedule.tally());
        let mut doubles = self.copies();
        doubles.iter().for_each(|&at| tally.forget(&games[at]));

        let times = self.choices.times();
        let room = times.unwrap_or_else(|| median(tally.pairs().map(|pair| tally.meetings(pair))));
        let is_round_robin = times.is_some() || tally.all_meet(&tally.active().collect_vec());
        let is_whole = self.listing.format.lists_whole_schedule();
        let usual = tally.median_games();
        let played = games
            .iter()
            .enumerate()
            .filter(|(_, game)| game.row.score.is_some());
        let last_played: HashMap<_, _> = played.map(|(at, it)| ((it.home, it.away), at)).collect();
        let unplayed = games
            .iter()
            .enumerate()
            .filter(|(at, it)| it.row.score.is_none() && !doubles.contains(at));
        let mut unexplained = 0;
        for (at, game) in unplayed.sorted_by_key(|(_, game)| !game.row.status.is_called_off()) {
            let is_called_off = game.row.status.is_called_off();
            let is_played_later = last_played.get(&(game.home, game.away)) > Some(&at);
            let is_surplus = if is_round_robin && tally.meetings(game.pair()) > room {
                true
            } else if is_whole {
                game.pair().iter().all(|&team| tally.games_of(team) > usual)
            } else {
                // Results so far, with a match that was put off and has been played since.
                room <= 2 && (is_called_off || is_played_later && game.date.is_some())
            };
            if is_surplus && tally.hosted(game.home, game.away) > 1 {
                tally.forget(game);
                doubles.insert(at);
                unexplained += usize::from(!is_called_off && !is_played_later);
            }
        }
        // A round of games that nothing shows to be put off is more likely a real round.
        if times.is_none() && unexplained >= (self.schedule.teams.len() / 2).max(2) {
            return self.copies();
        }
        doubles
    }
}
