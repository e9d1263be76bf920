//! Bounds on the outcomes that leave a goal possible, by counting rivals match by match.
//!
//! A goal needs so many rivals on one side of the team: ahead of it to miss a place, behind it to
//! reach one. Fix the team's own result and all that comes after the round, and each other match
//! puts 0, 1 or 2 rivals on that side, whatever the rest do. So "enough rivals" is a sum, whose
//! diagram is small even where a list of its ways runs to thousands.
//!
//! With the later matches as in a witness, the sum gives outcomes where the goal is possible. With
//! every team taking the later results that suit the goal, it gives all where it may be.

use std::cmp::Ordering;

use itertools::Itertools;

use super::cube::{MAX_MATCHES, members};
use super::diagram::{Diagram, Set};
use super::round::RoundSpace;
use crate::engine::TeamSet;
use crate::model::{Extreme, Match, Outcome, Outcomes, PerOutcome, Winner};
use crate::ranking::{Measure, TieBreak, total};
use crate::search::goal::Goal;
use crate::search::measure::terms;

/// More goals than any gap between two teams. It stands for "as many as it takes".
const MANY: i64 = 1 << 40;
/// A measure in which some team has more than this is not used, so that [`MANY`] stays enough.
const MOST_SO_FAR: i64 = 1 << 30;

/// A score, given its outcome: the goals that both teams have, and the margin beyond the first goal.
type Parts = [i64; 2];
const WIDE: Parts = [0, MANY];

/// A team's totals in each measure, the first weighing most.
type Key = [i64; 6];

/// The part of the tie rule that compares two teams on their own totals, and today's totals.
pub struct Measures {
    list: Vec<Measure>,
    /// Whether teams that are level on all of them share a place, if no criterion follows.
    shares_places: Option<bool>,
    today: Vec<Key>,
    /// All fixtures but those of the round that are apart, each with its position among them all.
    rest: Vec<(usize, Match)>,
}

impl Measures {
    pub fn new(round: &RoundSpace) -> Self {
        let (league, rule) = (round.context.league, round.context.final_rule);
        // A rule that needs seeding keeps criteria such as the opponents' points, which other
        // teams' results change.
        let goes_by_totals = rule.play_offs().is_empty() && !rule.needs_seeding();
        let is_own_total = |it: &&TieBreak| goes_by_totals && !it.is_head_to_head();
        let overall = rule.criteria().iter().take_while(is_own_total);
        let mut list = vec![Measure::Points];
        let mut today = Vec::from_iter(league.teams().map(|team| [team.points(), 0, 0, 0, 0, 0]));
        for (at, measure) in (1..Key::default().len()).zip(overall.filter_map(|it| it.measure())) {
            let so_far =
                |team| total(team, measure, None).filter(|total| total.abs() <= MOST_SO_FAR);
            let Some(totals) = league.teams().map(so_far).collect::<Option<Vec<_>>>() else {
                break;
            };
            for (key, total) in today.iter_mut().zip(totals) {
                key[at] = total;
            }
            list.push(measure);
        }
        let is_whole = list.len() > rule.criteria().len() && goes_by_totals;
        let is_apart = |index| members(round.apart).any(|at| round.indices[at] == index);
        let fixtures = league.fixtures().copied().enumerate();
        Self {
            list,
            shares_places: is_whole.then_some(rule.shares_places()),
            today,
            rest: fixtures.filter(|&(index, _)| !is_apart(index)).collect(),
        }
    }
}

/// Whether `goal` is a final place in one table that goes by points. The bounds hold for no other.
pub fn applies(round: &RoundSpace, goal: &Goal) -> bool {
    let context = round.context;
    context.league.split().is_none() && !goal.cut.crosses_groups() && !context.is_uneven
}

/// The goal is impossible outside this set.
pub fn upper_bound(round: &RoundSpace, goal: &Goal, diagram: &mut Diagram) -> Set {
    let mut count = Count::new(round, goal, true);
    let scoring = &round.context.league.scoring;
    let worth = |&outcome: &Outcome| (scoring.for_home(outcome), -(outcome.winner() as i8));
    let ends = round.outcomes().minmax_by_key(worth).into_option();
    let (worst, best) = ends.expect("a match has outcomes");
    for (_, game) in &count.measures.rest {
        for team in game.teams() {
            let wins = (team == count.team) == count.is_reach;
            let outcome = if wins { best } else { worst }.seen_by(team == game.home());
            count.keys[team] = count.after(team, game, outcome, WIDE);
        }
    }
    count.enough(diagram)
}

/// The goal is possible throughout this set, by ending the season as `witness` does.
pub fn lower_bound(
    round: &RoundSpace,
    goal: &Goal,
    diagram: &mut Diagram,
    witness: &[Outcome],
) -> Set {
    let mut count = Count::new(round, goal, false);
    for (index, game) in &count.measures.rest {
        let outcome = witness[*index];
        let score = match game.involves(count.team) {
            true => count.own_score(game, outcome),
            false => count.rivals_score(1),
        };
        for team in game.teams() {
            count.keys[team] = count.after(team, game, outcome, score);
        }
    }
    let mut fixed = [round.any; MAX_MATCHES];
    for (at, &index) in round.indices.iter().enumerate() {
        if round.apart >> at & 1 == 0 {
            fixed[at] = 1 << witness[index].index();
        }
    }
    let (fixed, enough) = (diagram.cube(&fixed), count.enough(diagram));
    diagram.and(fixed, enough)
}

/// For each match, a guess at how much each outcome helps the goal. Its worst outcome has 0.
pub fn help(round: &RoundSpace, goal: &Goal) -> Vec<PerOutcome<u32>> {
    let (own, sign) = (goal.team, goal.extreme.sign());
    let wanted = goal.behind(goal.cut.place(), own.rivals().count());
    let loads = own.rivals().map(|rival| sign * rival.points());
    let pivot = loads.sorted_unstable().nth(wanted.saturating_sub(1));
    let pool = match goal.cut.spans_conference() {
        true => own.conference_teams(),
        false => own.table(),
    };
    // The rivals that matter most are those near the last one needed.
    let weight = |team: usize| match sign * round.context.team(team).points() {
        _ if team == own.index() => 1000,
        _ if !pool.contains(team) => 0,
        load => -1 - 60 / (2 + (load - pivot.unwrap_or_default()).abs()),
    };
    let help = |(at, game): (usize, &Match)| {
        let value = |outcome| {
            let value = |team| sign * weight(team) * round.points(team, at, outcome);
            value(game.home()) + value(game.away())
        };
        let least = round.outcomes().map(value).min().unwrap_or_default();
        Outcomes(round.any).tabulate(|outcome| (value(outcome) - least) as u32)
    };
    round.games.iter().enumerate().map(help).collect()
}

/// One bound on one goal, as a count of rivals.
struct Count<'a> {
    round: &'a RoundSpace<'a>,
    measures: &'a Measures,
    team: usize,
    rivals: TeamSet,
    /// Whether a rival counts by ending behind the team, and not ahead of it.
    is_reach: bool,
    wanted: usize,
    /// In the upper bound, a rival that may count does.
    is_upper: bool,
    /// Each team's totals, from all but the matches that are apart.
    keys: Vec<Key>,
}

impl<'a> Count<'a> {
    fn new(round: &'a RoundSpace, goal: &Goal, is_upper: bool) -> Self {
        let rivals = round.context.rivals(goal.team.index());
        Self {
            round,
            measures: round.measures(),
            team: goal.team.index(),
            rivals,
            is_reach: goal.extreme == Extreme::Best,
            wanted: goal.behind(goal.cut.place(), rivals.len()),
            is_upper,
            keys: round.measures().today.clone(),
        }
    }

    /// The totals of `team` once it has played `game`.
    #[inline(always)]
    fn after(&self, team: usize, game: &Match, outcome: Outcome, score: Parts) -> Key {
        let (scoring, is_away) = (&self.round.context.league.scoring, game.away() == team);
        let (mut key, result) = (self.keys[team], outcome.seen_by(!is_away));
        for (total, &measure) in key.iter_mut().zip(&self.measures.list) {
            let terms = terms(scoring, measure, result, is_away);
            *total += terms[0] + terms[1] * score[0] + terms[2] * score[1];
        }
        key
    }

    /// For a match of the team's own, the score that suits the goal best in every measure.
    fn own_score(&self, game: &Match, outcome: Outcome) -> Parts {
        let as_if_at_home = outcome.seen_by(game.home() == self.team);
        match (self.is_reach, as_if_at_home.winner()) {
            (true, Winner::Home) | (false, Winner::Away) => WIDE,
            (true, _) => [MANY, 0],
            (false, _) => [0, 0],
        }
    }

    /// Of the scores with this margin, the one that suits the goal best for both rivals.
    fn rivals_score(&self, margin: i64) -> Parts {
        [if self.is_reach { 0 } else { MANY }, margin - 1]
    }

    /// Whether `rival` counts, if it ends on the totals `theirs` and the team on `own`.
    fn counts(&self, rival: usize, theirs: &Key, own: &Key) -> bool {
        let is_on_side = match (theirs.cmp(own), self.measures.shares_places) {
            (Ordering::Equal, Some(true)) => self.is_reach,
            (Ordering::Equal, Some(false)) => true,
            (Ordering::Equal, None) => self.is_upper,
            (order, _) => order.is_lt() == self.is_reach,
        };
        is_on_side && self.rivals.contains(rival)
    }

    /// The outcomes on which enough rivals count.
    fn enough(&self, diagram: &mut Diagram) -> Set {
        let (round, team) = (self.round, self.team);
        let Some(at) = members(round.matches_of(team) & round.apart).next() else {
            return self.enough_of_others(diagram, &self.keys[team], 0);
        };
        let game = &round.games[at];
        let opponent = game.opponent(team);
        // Only in away goals can another score of the team's own suit the goal better.
        let away_goals = (self.measures.list.iter()).position(|&it| it == Measure::AwayGoals);
        let away_goals = away_goals.filter(|_| self.is_upper && self.rivals.contains(opponent));
        let mut set = Set::EMPTY;
        for outcome in round.outcomes() {
            let score = self.own_score(game, outcome);
            let [own, theirs] = [team, opponent].map(|side| self.after(side, game, outcome, score));
            let may_count = away_goals.is_some_and(|at| own[..at] == theirs[..at]);
            let found = usize::from(may_count || self.counts(opponent, &theirs, &own));
            let enough = self.enough_of_others(diagram, &own, found);
            let way = diagram.restrict(enough, at, 1 << outcome.index());
            set = diagram.or(set, way);
        }
        set
    }

    /// The same once the team's match is played, and has made `found` rivals count.
    fn enough_of_others(&self, diagram: &mut Diagram, own: &Key, mut found: usize) -> Set {
        let (mut idle, mut open) = (self.rivals, Vec::new());
        for at in members(self.round.apart) {
            let game = &self.round.games[at];
            idle = idle.without(game.home()).without(game.away());
            if !game.involves(self.team) {
                let most = |outcome| self.most_from(game, outcome, own) as i64;
                let counts = Outcomes(self.round.any).tabulate(most);
                let mut all = members(self.round.any).map(|outcome| counts[outcome]);
                match all.all_equal_value() {
                    Ok(count) => found += count as usize,
                    Err(_) => open.push((at, counts)),
                }
            }
        }
        found += (idle.filter(|team| self.counts(team, &self.keys[team], own))).len();
        diagram.sum_at_least(&open, self.wanted as i64 - found as i64)
    }

    /// The most of its two teams that some score of `game` makes count.
    fn most_from(&self, game: &Match, outcome: Outcome, own: &Key) -> usize {
        let counted = |margin| {
            let key = |team| self.after(team, game, outcome, self.rivals_score(margin));
            game.teams().map(|team| self.counts(team, &key(team), own))
        };
        let size = |pair: [bool; 2]| usize::from(pair[0]) + usize::from(pair[1]);
        let narrow = counted(1);
        if self.measures.list.len() == 1 || outcome.winner() == Winner::Neither {
            return size(narrow);
        }
        let wide = counted(MANY);
        if size(narrow) != 1 || wide != narrow.map(|counts| !counts) {
            return size(narrow).max(size(wide));
        }
        // One team counts up to some margin and the other from some margin on.
        let (mut low, mut high) = (1, MANY);
        while high - low > 1 {
            let middle = low.midpoint(high);
            match counted(middle) {
                pair if pair == narrow => low = middle,
                pair if pair == wide => high = middle,
                pair => return size(pair).max(1),
            }
        }
        1
    }
}
