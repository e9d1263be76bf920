//! A reason in words, with the sums that a reader can check with a pencil.

mod sums;

use itertools::{Itertools, chain, izip};
use league_bounds::{Cut, CutStatus, Doubt, Obstacle, Ordinal, Reason, Side, TieBreak};

use super::conditions::barring;
use super::fate::Fate;
use super::phrases::{self, amount, unit};
use super::vocabulary::Vocabulary;
use crate::report::basis::{Basis, Horizon};
use crate::report::why::Explanation;
use crate::wording::{and, count, or, times};

/// More rivals than this, each beyond the team on its own, are counted and not named.
const MOST_NAMED: usize = 6;

/// The proof that one team is out at an edge, or sure of it.
struct Proof<'a> {
    basis: &'a Basis,
    team: usize,
    edge: Cut,
    reason: &'a Reason,
    /// The team's highest total if it is out, and else its lowest.
    total: i64,
}

/// How `team` stands, in a sentence.
pub(super) fn verdict(basis: &Basis, team: usize, explanation: &Explanation) -> String {
    let name = basis.short_name(team);
    let fate = Fate::of(&basis.at(explanation.horizon), explanation.cut);
    let on = |side, swing| {
        let exception = barring(basis, team, swing, side);
        format!("{name} {}{exception}.", fate.on(side))
    };
    let (to_miss_it, to_make_it) = (explanation.swing_to_miss_it, explanation.swing_to_make_it);
    match explanation.reason.status {
        CutStatus::Open if to_miss_it.is_some() => on(Side::Above, to_miss_it),
        CutStatus::Open if to_make_it.is_some() => on(Side::Below, to_make_it),
        CutStatus::Sure => on(Side::Above, None),
        CutStatus::Out => on(Side::Below, None),
        CutStatus::Open => format!("{name} may or may not {}.", fate.aim),
        CutStatus::Unknown(doubt) => {
            let cause = match doubt {
                Doubt::Stopped => "in the time allowed",
                Doubt::Split => "while the groups after the split are not known",
                Doubt::TieBreaks => "since too many results bear on the tie-breaks",
                _ => "from the results that are known",
            };
            format!("Whether {name} {} could not be proved {cause}.", fate.aim)
        }
    }
}

/// The steps of the proof about `team`, each of one or two sentences. None if nothing is settled.
pub(super) fn steps(basis: &Basis, team: usize, explanation: &Explanation) -> Vec<String> {
    let Some(total) = explanation.reason.total else {
        return Vec::new();
    };
    let proof = Proof {
        basis: &basis.at(explanation.horizon),
        team,
        edge: explanation.cut,
        reason: &explanation.reason,
        total,
    };
    proof.steps()
}

impl Proof<'_> {
    fn steps(&self) -> Vec<String> {
        let obstacles = &self.reason.obstacles;
        let is_uneven = self.basis.league.is_by_share() && self.basis.matches_each().is_none();
        if obstacles.is_empty() && (self.edge.spans_conference() || is_uneven) {
            let many = self.either(["enough", "too few"]);
            let tried = format!("Every way was tried, and in each {many} teams end above them.");
            return vec![self.own_total(), tried];
        }
        if let Some(group) = self.confining_group() {
            return vec![group];
        }
        if obstacles.is_empty() && self.is_after_split() {
            return vec![
                "Every other ending, before the split and after it, was ruled out.".to_owned(),
            ];
        }
        let (plain, others): (Vec<_>, Vec<_>) = obstacles.iter().partition(|one| is_plain(one));
        let mut steps = vec![self.own_total()];
        steps.extend(self.plainly_beyond_by_division(plain));
        steps.extend(others.iter().map(|obstacle| self.obstacle(obstacle)));
        steps.extend(self.conclusion());
        steps.extend(self.other_groups());
        steps
    }

    fn shown(&self, points: i64) -> String {
        phrases::total(self.basis, points)
    }

    fn is_out(&self) -> bool {
        self.reason.status == CutStatus::Out
    }

    /// Whether the totals count the matches that follow a split to come.
    fn is_after_split(&self) -> bool {
        self.basis.league.split().is_some() && !self.reason.is_at_split
    }

    /// The first of two words if the team is out, and the second if it is sure.
    fn either(&self, [if_out, if_sure]: [&'static str; 2]) -> &'static str {
        if self.is_out() { if_out } else { if_sure }
    }

    fn name(&self, team: usize) -> &str {
        self.basis.short_name(team)
    }

    /// `goal difference`, `head-to-head points or goal difference`.
    fn criteria(&self, criteria: &[TieBreak]) -> String {
        or(Vocabulary::of(self.basis).steps(criteria))
    }

    /// Whether `total` is what `team` has today.
    fn has_today(&self, team: usize, total: i64) -> bool {
        self.basis.points(team) == total
    }

    fn has_finished(&self, team: usize) -> bool {
        let team = self.basis.league.team(team);
        !self.is_after_split() && team.is_ok_and(|team| team.remaining() == 0)
    }

    /// The whole reason, if the team's table has no place on the other side of the edge.
    fn confining_group(&self) -> Option<String> {
        let reason = self.reason;
        if !reason.obstacles.is_empty() || !reason.other_groups.is_empty() {
            return None;
        }
        match self.basis.league.team(self.team).ok()?.group() {
            Some(group) => {
                let (first, last) = group.places().into_inner();
                let places = phrases::places(first, last);
                Some(format!("In their group they can only finish {places}."))
            }
            None => (self.edge.place() >= self.basis.last_place())
                .then(|| "There is no lower place.".to_owned()),
        }
    }

    fn own_total(&self) -> String {
        let (name, points) = (self.name(self.team), amount(self.basis, self.total));
        let when = match () {
            _ if self.reason.is_at_split => " by the split",
            _ if self.is_after_split() => ", counting those after the split",
            _ => "",
        };
        match self.is_out() {
            _ if self.has_finished(self.team) => format!("{name} finished on {points}."),
            true => format!("{name} can reach {points}{when}."),
            false if self.has_today(self.team, self.total) && !self.is_after_split() => {
                format!("{name} have {points}.")
            }
            false => format!("{name} will have at least {points}{when}."),
        }
    }

    /// Wild cards hang on how many teams of each division are beyond the team.
    fn plainly_beyond_by_division(&self, mut obstacles: Vec<&Obstacle>) -> Vec<String> {
        let is_divided = self.edge.wild_cards() > 0;
        let division = |one: &&Obstacle| self.basis.group(one.teams[0]).filter(|_| is_divided);
        obstacles.sort_by_key(division);
        let divisions = obstacles.chunk_by(|one, next| division(one) == division(next));
        let step = |same: &[&Obstacle]| match division(&same[0]) {
            Some(name) => format!("{name}: {}", self.plainly_beyond(same)),
            None => self.plainly_beyond(same),
        };
        divisions.map(step).collect()
    }

    /// Rivals that are beyond the team whatever they do.
    fn plainly_beyond(&self, obstacles: &[&Obstacle]) -> String {
        let rivals = obstacles.iter().map(|one| (one.teams[0], one.totals[0]));
        let rivals = rivals.sorted_by_key(|(_, total)| -total).collect_vec();
        let is_today = |&(team, total): &(usize, i64)| self.has_today(team, total);
        let (nearest, total) = rivals[if self.is_out() { rivals.len() - 1 } else { 0 }];
        let total = self.shown(total);
        let (verb, one) = match self.is_out() {
            _ if rivals.iter().all(|rival| self.has_finished(rival.0)) => {
                ("finished with", "finished on")
            }
            true if rivals.iter().all(is_today) && !self.is_after_split() => {
                ("already have", "already have")
            }
            _ => (
                "must end with",
                self.either(["will have at least", "can reach only"]),
            ),
        };
        let side = self.either(["more", "fewer"]);
        match rivals.len() {
            1 => format!("{} {one} {total}.", self.name(nearest)),
            ..=MOST_NAMED => format!("{} {verb} {side}.", self.with_limits(&rivals)),
            many => format!("At least {many} teams {verb} {total} or {side}."),
        }
    }

    fn obstacle(&self, obstacle: &Obstacle) -> String {
        let (total, side) = (self.shown(self.total), self.either(["above", "below"]));
        let some_end = match obstacle.at_least {
            1 => "one of them ends".to_owned(),
            many => format!("at least {many} of them end"),
        };
        let start = self.standing(obstacle);
        let Some(criteria) = &obstacle.tie_breaks else {
            let result = format!("{some_end} {side} {total}");
            return match self.sums(obstacle) {
                Some(sums) if sums.is_empty() => format!("{start}, so {result}."),
                Some(sums) => format!("{start}. {sums}, so {result}."),
                None => format!("{start}. Every way was tried, and in each {result}."),
            };
        };
        let place = self.either(["ahead", "behind"]);
        let is_over = chain(&obstacle.teams, [&self.team]).all(|&team| self.has_finished(team));
        let tie = match &criteria[..] {
            [] if self.edge.spans_conference() => format!("{place} on tie-breaks"),
            [] => "not above them, as level teams share a place".to_owned(),
            // With no match left, one criterion decides.
            &[.., last] if is_over && !last.is_marker() => {
                let among = self.mini_league().filter(|_| last.is_head_to_head());
                format!("{place} on {}", self.criteria(&[last])) + &among.unwrap_or_default()
            }
            _ => format!("{place} on {}", self.criteria(criteria)),
        };
        match obstacle.teams[..] {
            [team] if self.has_finished(team) => {
                let name = self.name(team);
                format!("{name} finished on {total} too, and are {tie}.")
            }
            [team] => {
                let (name, reach) = (self.name(team), self.either(["already have", "can reach"]));
                format!("{name} {reach} {total} too, and if level would be {tie}.")
            }
            _ => format!(
                "{start}. Whatever the scores, {some_end} {side} {total}, or on {total} and {tie}."
            ),
        }
    }

    /// ` among the teams on 4 points`, unless head-to-head is just between two.
    fn mini_league(&self) -> Option<String> {
        let basis = self.basis;
        let table = (0..basis.teams()).filter(|&team| basis.group(team) == basis.group(self.team));
        let level =
            table.filter(|&team| self.has_finished(team) && self.has_today(team, self.total));
        (level.count() > 2)
            .then(|| format!(" among the teams on {}", amount(self.basis, self.total)))
    }

    /// `Birch (9) and Cedar (9) still play each other`.
    fn standing(&self, obstacle: &Obstacle) -> String {
        let mut teams = izip!(&obstacle.teams, &obstacle.totals);
        let named = and(teams
            .clone()
            .map(|(&team, &total)| format!("{} ({})", self.name(team), self.shown(total))));
        let game = Vocabulary::of(self.basis).game;
        let left = match (obstacle.teams.len(), obstacle.matches.len()) {
            (_, 0) => "don't meet again".to_owned(),
            (2, 1) => "still play each other".to_owned(),
            (2, matches) => format!("still play each other {}", times(matches)),
            (_, matches) => format!("have {} left among themselves", count(matches, game)),
        };
        if teams.all(|(&team, &total)| self.has_today(team, total)) {
            return format!("{named} {left}");
        }
        let (extreme, unit) = (self.either(["fewest", "most"]), unit(self.basis));
        format!("With the {extreme} {unit}s from every other {game}, {named} {left}")
    }

    /// `Ash (10) and Elm (at most 9)`: a bare figure is today's.
    fn with_limits(&self, teams: &[(usize, i64)]) -> String {
        let limit = self.either(["at least", "at most"]);
        let with_limit = |&(team, total): &(usize, i64)| match self.has_today(team, total) {
            true => format!("{} ({})", self.name(team), self.shown(total)),
            false => format!("{} ({limit} {})", self.name(team), self.shown(total)),
        };
        and(teams.iter().map(with_limit))
    }

    fn conclusion(&self) -> Option<String> {
        let (obstacles, place) = (&self.reason.obstacles, self.reason.place);
        let teams: usize = obstacles.iter().map(|obstacle| obstacle.at_least).sum();
        if self.edge.spans_conference() {
            return self.berth_conclusion();
        }
        let (side, limit) = match self.is_out() {
            true if place + 1 == self.basis.last_place() => ("above", "last".to_owned()),
            true => ("above", format!("{} or lower", Ordinal(place + 1))),
            false if place == 1 => ("below", "1st".to_owned()),
            false => ("below", format!("{} or higher", Ordinal(place))),
        };
        let end = match (self.reason.is_at_split, self.basis.horizon) {
            (true, _) => {
                format!("are {limit} at the split, and can't leave that part of the table")
            }
            (_, Horizon::Split) => format!("are {limit} at the split"),
            _ if teams == 0 || self.edge == Cut::top(1) => return None,
            _ => format!("finish {limit}"),
        };
        let name = self.name(self.team);
        Some(match teams == 1 || obstacles.iter().all(is_plain) {
            true => format!("So {name} {end}."),
            false => format!("That puts {teams} teams {side} {name}, so they {end}."),
        })
    }

    /// How those rivals settle a cut with wild cards.
    fn berth_conclusion(&self) -> Option<String> {
        let (name, place) = (self.name(self.team), self.edge.place());
        let (own, obstacles) = (self.basis.group(self.team), self.reason.obstacles.iter());
        let in_division = obstacles.filter(|it| self.basis.group(it.teams[0]) == own);
        let behind: usize = in_division.map(|it| it.at_least).sum();
        let direct = match place {
            1 => "first place".to_owned(),
            _ => format!("the top {place}"),
        };
        (self.edge.wild_cards() > 0).then(|| match self.is_out() {
            true => format!("So {name} miss {direct} in their division, and no wild card is left for them."),
            false if behind + place >= self.basis.places_in(own) => format!("So {name} take {direct} in their division."),
            false => format!("So too few teams are left to keep {name} from both {direct} in their division and a wild card."),
        })
    }

    /// For a cut that crosses groups, the groups whose team in the next place is beyond this one.
    fn other_groups(&self) -> Vec<String> {
        let (groups, next) = (&self.reason.other_groups, Ordinal(self.edge.place() + 1));
        if self.edge.extra() == 0
            || self.reason.place == self.edge.place() + usize::from(self.is_out())
        {
            return Vec::new();
        }
        let (side, total) = (self.either(["above", "below"]), self.shown(self.total));
        let each = groups.iter().map(|obstacle| {
            let group = self.basis.group(obstacle.teams[0]);
            let teams = izip!(obstacle.teams.clone(), obstacle.totals.clone()).collect_vec();
            let end = match obstacle.tie_breaks {
                None if obstacle.matches.is_empty() => {
                    format!("{} end {side} {total}", self.with_limits(&teams))
                }
                None => format!(
                    "{} teams end {side} {total} whatever the results",
                    obstacle.at_least
                ),
                Some(_) => {
                    format!("the team placed {next} ends {side} them, on points or tie-breaks")
                }
            };
            format!("In {}, {end}.", group.unwrap_or("the other teams"))
        });
        let best = phrases::best_placed(self.edge.extra(), self.edge.place() + 1);
        let teams = count(groups.len(), "team");
        let among = self.either(["outside", "among"]);
        let end = match groups.len() {
            0 => format!("Every way was tried, and each leaves them {among} {best}."),
            _ => format!(
                "So {teams} placed {next} would be {side} them, which leaves them {among} {best}."
            ),
        };
        each.chain([end]).collect()
    }
}

/// Whether it is one rival that is beyond the team on points.
fn is_plain(obstacle: &Obstacle) -> bool {
    obstacle.teams.len() == 1 && obstacle.tie_breaks.is_none()
}
