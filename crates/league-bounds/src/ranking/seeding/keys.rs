//! What each criterion comes to for one team.

use std::iter::zip;

use itertools::Itertools;

use super::{Results, Stage, Tie};
use crate::engine::TeamSet;
use crate::model::{Outcome, TeamData, Winner};
use crate::ranking::tie_break::{Measure, TieBreak};
use crate::ranking::totals;

/// Teams of different divisions need so many common games each, for those to count.
const LEAST_COMMON_GAMES: usize = 4;
/// The places in a conference that `top-ten-record` counts.
const TOP_TEN: usize = 10;
const ANY: f64 = f64::INFINITY;

/// A match on which a key depends.
#[derive(Clone, Copy, Debug)]
pub struct Undecided {
    /// Its position among the league's matches.
    pub index: usize,
    /// The side whose win raises the key.
    pub winner: usize,
    /// The team whose key it is.
    pub team: usize,
}

impl Undecided {
    fn new(index: usize, winner: usize, team: usize) -> Self {
        Self {
            index,
            winner,
            team,
        }
    }
}

/// The least and the most that a criterion can come to. More is better.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    pub low: f64,
    pub high: f64,
    pub undecided: Option<Undecided>,
}

impl Key {
    const UNKNOWN: Self = Self::between(-ANY, ANY);

    /// The empty interval.
    const NONE: Self = Self::between(ANY, -ANY);

    const fn between(low: f64, high: f64) -> Self {
        Self {
            low,
            high,
            undecided: None,
        }
    }

    fn exactly(value: i64) -> Self {
        Self::between(value as f64, value as f64)
    }

    fn is_true(is_sure: bool, may_be: bool) -> Self {
        Self::between(u8::from(is_sure).into(), u8::from(may_be).into())
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    fn value(self) -> Option<f64> {
        (self.low == self.high).then_some(self.low)
    }

    fn plus(self, other: Self) -> Self {
        let sum = Self::between(self.low + other.low, self.high + other.high);
        sum.on(self.undecided.or(other.undecided))
    }

    fn or(self, other: Self) -> Self {
        Self::between(self.low.min(other.low), self.high.max(other.high))
    }

    fn per(self, games: usize) -> Self {
        let games = games.max(1) as f64;
        Self::between(self.low / games, self.high / games).on(self.undecided)
    }

    fn on(mut self, undecided: Option<Undecided>) -> Self {
        self.undecided = undecided.filter(|_| self.low < self.high);
        self
    }
}

impl Tie<'_> {
    /// The key of `team` in a tie among `members`. `None` if the criterion is passed over.
    pub(super) fn key(&self, criterion: TieBreak, team: usize, members: TeamSet) -> Option<Key> {
        let members = members.filter(|_| criterion.depends_on_tie());
        let asked = (criterion, team, members);
        if let Some(&known) = self.keys.borrow().get(&asked) {
            return known;
        }
        let key = self.add_up(criterion, team, members);
        self.keys.borrow_mut().insert(asked, key);
        key
    }

    fn add_up(&self, criterion: TieBreak, team: usize, members: TeamSet) -> Option<Key> {
        use TieBreak::*;
        let (results, meetings) = (self.results, self.results.meetings);
        let remaining = results.team(team).remaining() as u64;
        self.work.update(|work| work + 10 + remaining);
        let (division, conference) = (meetings.divisions[team], meetings.conferences[team]);
        let leads = |rivals: TeamSet| {
            let ahead = self.count_ahead(team, division, rivals, Stage::Division);
            Key::is_true(*ahead.end() == 0, *ahead.start() == 0)
        };
        let record = |opponents| results.record(team, results.against(team, opponents));
        let difference =
            |opponents| results.measure(team, Measure::GoalDifference, Some(opponents));
        let has_met_none = |team| results.against(team, members).next().is_none();
        let is_unlisted = |team| results.team(team).entry().start.has_matches();
        Some(match criterion {
            _ if criterion.is_marker() => return None,
            _ if criterion.is_head_to_head() && members.iter().any(is_unlisted) => Key::UNKNOWN,
            _ if !criterion.needs_seeding() => {
                let opponents = criterion.is_head_to_head().then_some(members);
                results.measure(team, criterion.measure()?, opponents)?
            }
            FewerMatches => Key::exactly(-(results.games(team) as i64)),
            DivisionLeader => leads(division),
            DivisionOrder => leads(division & members),
            SameDivisionRecord if !members.is_within(division) => return None,
            OtherTopTenRecord if members.len() > 2 => return None,
            _ if members.with(team).iter().any(is_unlisted) => Key::UNKNOWN,
            RegulationWins => results.wins(team, |_| Some(false)),
            NonShootOutWins => results.wins(team, |index| {
                let score = results.matches[index].score()?;
                (meetings.has_shoot_outs).then_some(!score.is_after_shoot_out())
            }),
            HeadToHeadShare if members.iter().any(has_met_none) => return None,
            HeadToHeadShare => record(members),
            HeadToHeadBalanced => {
                let balanced =
                    |team| (members.iter()).flat_map(move |it| results.balanced(team, it));
                if members.iter().any(|team| balanced(team).next().is_none()) {
                    return None;
                }
                results.record(team, balanced(team))
            }
            HeadToHeadSweep => results.sweep(team, members.without(team)),
            DivisionRecord | SameDivisionRecord => record(division),
            ConferenceRecord => record(conference),
            LastHalf => {
                let games = results.against(team, conference).sorted().collect_vec();
                results.record(team, games[games.len() / 2..].iter().copied())
            }
            CommonGames => record(results.common_opponents(members, division)?),
            CommonGoalDifference => difference(results.common_opponents(members, division)?)?,
            ConferenceGoalDifference => difference(conference)?,
            StrengthOfVictory => results.strength(team, is_win),
            StrengthOfSchedule => results.strength(team, |_| true),
            ConferenceScoringRank => results.scoring_rank(team, conference),
            ScoringRank => results.scoring_rank(team, meetings.everyone),
            TopTenRecord => results.against_top(team, conference),
            OtherTopTenRecord => results.against_top(team, meetings.everyone - conference),
            _ => Key::UNKNOWN,
        })
    }
}

fn is_win(outcome: Outcome) -> bool {
    outcome.winner() == Winner::Home
}

impl Results<'_> {
    /// The outcomes of a match, as if `team` were at home.
    fn seen_by(&self, team: usize, index: usize) -> impl Iterator<Item = Outcome> + Clone + use<> {
        let is_home = self.matches[index].home() == team;
        self.outcomes(index)
            .iter()
            .map(move |outcome| outcome.seen_by(is_home))
    }

    fn first_undecided(&self, winner: usize, team: usize) -> Option<Undecided> {
        let index = self.undecided(winner).next()?;
        Some(Undecided::new(index, winner, team))
    }

    /// The sum of `value` over some of a team's matches, on the points that the team ends on.
    fn sum(
        &self,
        team: usize,
        games: impl Iterator<Item = usize>,
        value: impl Fn(usize, Outcome) -> Key,
    ) -> Key {
        let (mut sum, mut open) = (Key::exactly(0), Vec::new());
        for index in games {
            let is_home = self.matches[index].home() == team;
            match self.outcomes(index).only() {
                Some(outcome) => sum = sum.plus(value(index, outcome.seen_by(is_home))),
                None => open.push(index),
            }
        }
        let Some(&index) = open.first() else {
            return sum;
        };
        // What those matches can add, for each total that the team can end on. Others are `NONE`.
        let (scoring, mut lowest) = (&self.league.scoring, self.team(team).points());
        let (least, span) = (scoring.least(), (scoring.most() - scoring.least()) as usize);
        let mut by_total = vec![Key::exactly(0)];
        for &index in &self.meetings.unplayed[team] {
            let mut next = vec![Key::NONE; by_total.len() + span];
            for outcome in self.seen_by(team, index) {
                let added = match open.contains(&index) {
                    true => value(index, outcome),
                    false => Key::exactly(0),
                };
                let after = &mut next[(scoring.for_home(outcome) - least) as usize..];
                for (after, before) in zip(after, &by_total).filter(|(_, it)| it.low <= it.high) {
                    *after = after.or(before.plus(added));
                }
            }
            (by_total, lowest) = (next, lowest + least);
        }
        let [fewest, most] = self.points[team];
        let reached = zip(lowest.., by_total).filter(|(total, _)| (fewest..=most).contains(total));
        let mut added = reached.map(|(_, key)| key).fold(Key::NONE, Key::or);
        if added.low > added.high {
            added = Key::UNKNOWN;
        }
        sum.plus(added.on(Some(Undecided::new(index, team, team))))
    }

    /// A team's wins. A close one counts if `close_counts` says so of its match, and with `None` it may.
    fn wins(&self, team: usize, close_counts: impl Fn(usize) -> Option<bool>) -> Key {
        self.sum(team, self.against(team, TeamSet::ALL), |index, outcome| {
            let counts = |in_doubt| {
                is_win(outcome) && (!outcome.is_close() || close_counts(index).unwrap_or(in_doubt))
            };
            Key::is_true(counts(false), counts(true))
        })
    }

    /// The opponents that all `members` have, if they meet them often enough for that to count.
    fn common_opponents(&self, members: TeamSet, division: TeamSet) -> Option<TeamSet> {
        let mut common = self.meetings.everyone - members;
        for team in members {
            common = common & self.meetings.opponents[team];
            if !self.is_final {
                common = common.filter(|other| self.between(team, other).next().is_some());
            }
        }
        let least = match members.is_within(division) {
            true => 1,
            false => LEAST_COMMON_GAMES,
        };
        let has_enough = |team| self.against(team, common).count() >= least;
        members.iter().all(has_enough).then_some(common)
    }

    /// The points that a team takes from each of these matches, on average.
    fn record(&self, team: usize, games: impl Iterator<Item = usize> + Clone) -> Key {
        let scoring = &self.league.scoring;
        let points = |_, outcome| Key::exactly(scoring.for_home(outcome));
        match games.clone().count() {
            0 => Key::exactly(scoring.win() + scoring.loss()).per(2),
            count => self.sum(team, games, points).per(count),
        }
    }

    /// A measure over all of a team's matches, or those against some `opponents`.
    fn measure(&self, team: usize, measure: Measure, opponents: Option<TeamSet>) -> Option<Key> {
        let TeamData { start, carried, .. } = self.team(team).entry();
        let games = self.against(team, opponents.unwrap_or(TeamSet::ALL));
        let before = match (measure, opponents) {
            (Measure::Rounding, _) => return Some(Key::exactly(carried.rounding)),
            (Measure::BeforeSplit, _) => return Some(Key::exactly(-(carried.place as i64))),
            (Measure::Points, None) => return Some(self.final_points(team, team)),
            (Measure::GoalDifference, None) => start.goal_difference,
            (Measure::Goals, None) => start.goals.map(|goals| goals.scored() as i64),
            (Measure::Wins, None) => start.results.map(|[won, ..]| won as i64),
            _ => (!start.has_matches()).then_some(0),
        };
        let before = before.map_or(Key::UNKNOWN, Key::exactly);
        if let Some(theirs) = measure.of_opponents() {
            let opponents = games.map(|index| self.matches[index].opponent(team));
            let keys = opponents.filter_map(|other| self.measure(other, theirs, None));
            return self.is_final.then(|| keys.fold(before, Key::plus));
        }
        Some(before.plus(self.sum(team, games, |index, outcome| {
            let game = &self.matches[index];
            let as_played = outcome.seen_by(game.home() == team);
            let known = totals::value(self.team(team), measure, game, as_played);
            match (known, outcome.winner(), measure) {
                (Some(value), ..) => Key::exactly(value),
                (_, Winner::Home, _) => Key::between(1.0, ANY),
                (_, _, Measure::GoalDifference) => Key::between(-ANY, -1.0),
                _ => Key::between(0.0, ANY),
            }
        })))
    }

    /// The points of `other`, as a part of the key of `team`.
    fn final_points(&self, other: usize, team: usize) -> Key {
        let [low, high] = self.points[other].map(|points| points as f64);
        Key::between(low, high).on(self.first_undecided(other, team))
    }

    /// The matches of two teams, but for the first ones at the ground that has more of them.
    fn balanced(&self, team: usize, other: usize) -> impl Iterator<Item = usize> + Clone {
        let at = move |host| {
            self.between(team, other)
                .filter(move |&index| self.matches[index].home() == host)
        };
        let each = at(team).count().min(at(other).count());
        [team, other]
            .into_iter()
            .flat_map(move |host| at(host).skip(at(host).count() - each))
    }

    /// 1 if the team has won its series against each of `others`, and -1 if it has lost each.
    fn sweep(&self, team: usize, others: TeamSet) -> Key {
        let lead = |other| {
            self.sum(team, self.between(team, other), |_, outcome| {
                Key::exactly(1 - outcome.winner() as i64)
            })
        };
        let leads = others.iter().map(lead).collect_vec();
        let value = |end: fn(&Key) -> f64| {
            let all = |sign: f64| leads.iter().all(|lead| sign * end(lead) > 0.0);
            f64::from(i8::from(all(1.0)) - i8::from(all(-1.0)))
        };
        Key::between(value(|lead| lead.low), value(|lead| lead.high))
            .on(leads.iter().find_map(|lead| lead.undecided))
    }

    /// The combined record of the opponents in those of a team's matches that `count`.
    fn strength(&self, team: usize, counts: impl Fn(Outcome) -> bool) -> Key {
        let (mut points, mut games) = (Key::exactly(0), 0);
        for index in self.against(team, TeamSet::ALL) {
            let other = self.matches[index].opponent(team);
            match self.seen_by(team, index).map(&counts).all_equal_value() {
                Ok(true) => {
                    points = points.plus(self.final_points(other, team));
                    games += self.games(other);
                }
                Ok(false) => {}
                Err(_) => return Key::UNKNOWN.on(Some(Undecided::new(index, team, team))),
            }
        }
        points.per(games)
    }

    /// A team's rank among `teams` in goals scored, plus that in goals conceded. Lower is better.
    fn scoring_rank(&self, team: usize, teams: TeamSet) -> Key {
        let goals = |team| {
            let total = |measure| self.measure(team, measure, None)?.value();
            let scored = total(Measure::Goals)?;
            Some([scored, total(Measure::GoalDifference)? - scored])
        };
        let better = goals(team).and_then(|own| {
            let better = |other| {
                goals(other)
                    .map(|theirs| i64::from(theirs[0] > own[0]) + i64::from(theirs[1] > own[1]))
            };
            teams.iter().map(better).sum::<Option<i64>>()
        });
        better.map_or(Key::UNKNOWN, |better| Key::exactly(-better))
    }

    /// A team's record against the top ten of `teams`, and any that are level with the tenth.
    fn against_top(&self, team: usize, teams: TeamSet) -> Key {
        let is_open = |&other: &usize| self.points[other][0] < self.points[other][1];
        if let Some(open) = teams.iter().find(is_open) {
            return Key::UNKNOWN.on(self.first_undecided(open, team));
        }
        let above = |other| teams.filter(|third| self.share(third) > self.share(other));
        let top = teams.filter(|other| above(other).len() < TOP_TEN);
        self.record(team, self.against(team, top))
    }
}
