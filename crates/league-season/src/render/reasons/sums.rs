//! The sums that show why some teams of a group must pass a total, or fall short of it.
//!
//! Against a team that is out, they show that its rivals can't all keep to its highest total. For a
//! team that is sure, they show that its rivals can't all reach its lowest.

use itertools::Itertools;
use league_bounds::{Obstacle, Scoring};

use super::Proof;
use crate::render::phrases::unit;
use crate::wording::count;

/// A reader is not asked to try more sets of teams than this.
const MOST_SETS: usize = 200;

/// One team of a set, with its matches against the others.
struct Member {
    team: usize,
    matches: i64,
    /// The total, less what it has from all its other matches.
    gap: i64,
}

impl Proof<'_> {
    /// The sums that show `obstacle`, if any do. They are empty where it is plain without.
    pub(super) fn sums(&self, obstacle: &Obstacle) -> Option<String> {
        let scoring = self.scoring();
        if scoring.least() != 0 || scoring.draw() >= scoring.win() {
            return None;
        }
        let size = obstacle.teams.len() + 1 - obstacle.at_least;
        let sets = obstacle.teams.iter().copied().combinations(size);
        let sets = sets
            .take(MOST_SETS + 1)
            .map(|set| self.members(obstacle, &set));
        let (sets, total, unit) = (sets.collect_vec(), self.shown(self.total), unit(self.basis));
        match &sets[..] {
            [only] if self.is_out() => self.too_many_points(only),
            [only] => self.too_few_points(only),
            _ if sets.len() > MOST_SETS || !sets.iter().all(|set| self.is_beyond(set)) => None,
            _ if self.is_out() => Some(format!(
                "For any {size} of them, their meetings give out more {unit}s than they \
                 can take without passing {total}"
            )),
            _ => Some(format!(
                "For any {size} of them, their meetings give out fewer {unit}s than they \
                 need to reach {total}"
            )),
        }
    }

    fn scoring(&self) -> Scoring {
        self.basis.league.scoring()
    }

    fn members(&self, obstacle: &Obstacle, set: &[usize]) -> Vec<Member> {
        let teams = obstacle.teams.iter().zip(&obstacle.totals);
        let members = teams.filter(|(team, _)| set.contains(team));
        let member = |(&team, total): (&usize, &i64)| {
            let games = obstacle.matches.iter().map(|&id| self.basis.league[id]);
            let own = games
                .map(|game| [game.home(), game.away()])
                .filter(|sides| sides.contains(&team));
            let (inside, outside): (Vec<_>, Vec<_>) =
                own.partition(|sides| sides.iter().all(|side| set.contains(side)));
            let won = if self.is_out() { 0 } else { outside.len() };
            Member {
                team,
                matches: inside.len() as i64,
                gap: self.total - total - won as i64 * self.scoring().most(),
            }
        };
        members.map(member).collect()
    }

    /// The sum of the gaps, and the points that the matches give out: the least, or the most.
    fn at_stake(&self, set: &[Member]) -> (i64, i64) {
        let scoring = self.scoring();
        let given = (scoring.outcomes().iter()).map(|outcome| scoring.points(outcome).iter().sum());
        let (least, most): (i64, i64) = given.minmax().into_option().unwrap_or_default();
        let gaps = set.iter().map(|member| member.gap).sum();
        (
            gaps,
            matches(set) * if self.is_out() { least } else { most },
        )
    }

    fn is_beyond(&self, set: &[Member]) -> bool {
        let (gaps, points) = self.at_stake(set);
        if self.is_out() {
            points > gaps
        } else {
            points < gaps
        }
    }

    fn too_many_points(&self, set: &[Member]) -> Option<String> {
        let (scoring, total) = (self.scoring(), self.shown(self.total));
        let (room, points) = self.at_stake(set);
        if matches(set) == 1 && room == 0 && self.is_beyond(set) {
            return Some(String::new());
        }
        let by_draws = set
            .iter()
            .find(|member| member.matches * scoring.draw() > member.gap);
        let is_no_win_left = set.iter().all(|member| member.gap < scoring.win());
        if let Some(member) = by_draws.filter(|_| is_no_win_left && scoring.score_limit().is_none())
        {
            let name = self.name(member.team);
            return Some(format!(
                "A win takes the winner past {total}, and draws alone take {name} past it"
            ));
        }
        self.is_beyond(set).then(|| {
            format!(
                "Between them they can take only {} without passing {total}, and their meetings \
                 give out at least {}",
                count(self.shown(room), &format!("more {}", unit(self.basis))),
                self.shown(points),
            )
        })
    }

    fn too_few_points(&self, set: &[Member]) -> Option<String> {
        let (win, draw) = (self.scoring().win(), self.scoring().draw());
        let ((needed, points), unit) = (self.at_stake(set), unit(self.basis));
        let [needed, points, total] = [needed, points, self.total].map(|points| self.shown(points));
        let wins =
            |one: &Member| (0..).find(|wins| wins * win + (one.matches - wins) * draw >= one.gap);
        // Where a defeat can earn points too, wins don't tell.
        let is_plain = self.scoring().score_limit().is_none();
        let wins: i64 = set.iter().filter_map(wins).filter(|_| is_plain).sum();
        match (matches(set), wins) {
            (1, 2) => Some(format!("Each must win it to reach {total}")),
            (1, 1) => {
                let name = self.name(set.iter().max_by_key(|member| member.gap)?.team);
                Some(format!(
                    "{name} must win it to reach {total}, which leaves the other short"
                ))
            }
            _ if self.is_beyond(set) => Some(format!(
                "They need {needed} more {unit}s between them to reach {total}, and their meetings \
                 give out at most {points}"
            )),
            (matches, _) => (wins > matches)
                .then(|| format!("They need {wins} wins between them to reach {total}")),
        }
    }
}

fn matches(set: &[Member]) -> i64 {
    set.iter().map(|member| member.matches).sum::<i64>() / 2
}
