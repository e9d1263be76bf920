//! Best and worst places: the most rivals that can end behind a team.
//!
//! On points alone that count grows with the team's load, so teams bound each other and few need a
//! search. Where winning every tie gives more than losing every one, the counts between are decided
//! one by one.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};

use crate::answer::{Answer, Bounds, Doubt};
use crate::engine::TeamSet;
use crate::model::{Extreme, Split, Team};
use crate::search::context::Context;
use crate::search::decider::Decider;
use crate::search::goal::Goal;
use crate::search::relaxation::Relaxation;
use crate::search::scenario::Scenario;
use crate::search::split;
use crate::search::target::Target;
use crate::search::verdict::Verdict;
use crate::search::witness::Witness;

/// The bounds of `teams`, which all share their work.
pub fn bounds(context: &Context, teams: TeamSet) -> Vec<Bounds> {
    let mut sides = Extreme::BOTH.map(|extreme| Places::new(context, extreme, teams));
    (context.clock).round_robin(&mut sides, |side, work| side.advance(work, &mut None));
    let answers = sides[0].answers().zip(sides[1].answers());
    answers
        .map(|(best, worst)| Bounds::new(best, worst))
        .collect()
}

/// The league must have no split to come.
pub fn scenario(context: &Context, team: Team, extreme: Extreme) -> (Answer<usize>, Scenario) {
    let mut places = Places::new(context, extreme, TeamSet::of(team.index()));
    let any_place = Goal::with_behind(team, extreme, 0);
    // With no work there are still results, to give if time is already over.
    let mut best = match places.on_points.last() {
        Some(count) => Some(count.first_witness(&mut Relaxation::root(context, extreme))),
        None => match Decider::new(context, extreme).decide(&any_place, &context.domains, 0) {
            Verdict::Witness(witness) => Some((0, witness)),
            _ => unreachable!("any results put no rival or more behind"),
        },
    };
    (context.clock).round_robin([&mut places], |places, work| {
        places.advance(work, &mut best)
    });
    let (behind, witness) = best.expect("a witness is only ever replaced");
    places.ranges[0].low = behind;
    let goal = Goal::with_behind(team, extreme, behind);
    let answer = places.answers().next().expect("there is one team");
    let scenario = witness.into_scenario(context, &goal, &context.domains);
    (answer, scenario)
}

/// The witness with most rivals behind, and that number, where the caller wants one.
type Best = Option<(usize, Witness)>;

fn offer(best: &mut Best, found: Best) {
    if matches!((&*best, &found), (Some((most, _)), Some((behind, _))) if behind > most) {
        *best = found;
    }
}

/// What is proved of the most rivals that can end behind a team.
struct Range {
    team: usize,
    low: usize,
    high: usize,
    doubt: Doubt,
}

impl Range {
    fn needs_work(&self) -> bool {
        self.low < self.high && self.doubt == Doubt::Stopped
    }

    /// Decides the open counts from the top down.
    fn narrow(&mut self, decider: &mut Decider, work: u64, best: &mut Best) {
        let context = decider.context;
        for behind in (self.low + 1..=self.high).rev() {
            let goal = Goal::with_behind(context.team(self.team), decider.extreme, behind);
            match decider.decide(&goal, &context.domains, work) {
                Verdict::Witness(witness) => {
                    self.low = behind;
                    return offer(best, Some((behind, witness)));
                }
                Verdict::Refutation(_) => self.high = behind - 1,
                Verdict::Unknown(Doubt::TieBreaks) => self.doubt = Doubt::TieBreaks,
                Verdict::Unknown(_) => return,
            }
        }
    }

    /// The same for a final place, where a split is still to come.
    fn narrow_before_split(&mut self, decider: &mut Decider, split: &Split, work: u64) {
        let (context, team) = (decider.context, self.team);
        let load = decider.root.full_load(team);
        for phase in split::phases(decider, split, &Target::new(team, load, TeamSet::EMPTY, 0)) {
            match decider.decide_target(&phase.entry, &context.domains, work) {
                Verdict::Witness(entry) => {
                    let within = phase.bounds(decider, entry, &context.domains, work);
                    (self.low, self.high, self.doubt) = (within.low, within.high, Doubt::Split);
                    break;
                }
                Verdict::Refutation(_) => self.high = phase.entry.behind - 1,
                Verdict::Unknown(_) => return,
            }
        }
        let all = Target::new(team, load, context.rivals(team), context.points.len() - 1);
        if self.low < self.high && self.high == all.behind {
            match split::decide(decider, split, &all, &context.domains, work) {
                Verdict::Witness(_) => self.low = self.high,
                Verdict::Refutation(_) => self.high -= 1,
                Verdict::Unknown(_) => {}
            }
        }
        if context.clock.is_over() {
            self.doubt = Doubt::Stopped;
        }
    }
}

/// The same on points alone, if the team wins every tie or else loses every one.
#[derive(Clone, Copy)]
struct Count {
    team: usize,
    group: usize,
    load: i64,
    wins_ties: bool,
    low: usize,
    high: usize,
}

impl Count {
    /// Counts of one table don't fall as this rises.
    fn key(&self) -> i64 {
        2 * self.load + i64::from(self.wins_ties)
    }

    fn target(&self, context: &Context, behind: usize) -> Target {
        Target::new(self.team, self.load, context.rivals(self.team), behind)
    }

    /// Searches `counts`. Returns results for the new lower bound if `wants_witness`.
    fn search(
        &mut self,
        root: &mut Relaxation,
        counts: RangeInclusive<usize>,
        work: u64,
        wants_witness: bool,
    ) -> Best {
        let (context, extreme) = (root.context, root.extreme);
        let demand = self.target(context, 0).on_points(self.wins_ties);
        let most = root.most(&demand, counts, work);
        (self.low, self.high) = (self.low.max(most.low), self.high.min(most.high));
        if !wants_witness && !cfg!(debug_assertions) {
            return None;
        }
        let outcomes = root.outcomes_of(&demand, self.team, &most.solution);
        let kept = demand.kept(demand.optional, &context.loads(extreme, &outcomes));
        assert!(
            kept.len() >= most.low,
            "the results must bear out the count"
        );
        let witness =
            Witness::on_points(context, extreme, &self.target(context, most.low), &outcomes)?;
        if cfg!(debug_assertions) {
            let goal = Goal::with_behind(context.team(self.team), extreme, most.low);
            witness.assert_meets(context, &goal, &context.domains);
        }
        Some((most.low, witness))
    }

    fn first_witness(mut self, root: &mut Relaxation) -> (usize, Witness) {
        let found = self.search(root, 0..=self.high, 0, true);
        found.expect("a team's last count needs no tie-break")
    }

    /// Takes in what is known of `other`.
    ///
    /// A team that wins its ties is within its own load at no cost to others, so its count is one
    /// less than the most teams within that load. A team that loses them may or may not be one of
    /// the most teams below its load, so two such counts for one load can differ by one.
    fn learn(&mut self, other: &Self) {
        if self.group != other.group {
            return;
        }
        let slack = usize::from(self.key() == other.key() && !self.wins_ties);
        if self.key() >= other.key() {
            self.low = self.low.max(other.low.saturating_sub(slack));
        }
        if self.key() <= other.key() {
            self.high = self.high.min(other.high + slack);
        }
    }
}

/// One end of the range of some teams of a league.
struct Places<'a> {
    context: &'a Context<'a>,
    extreme: Extreme,
    ranges: Vec<Range>,
    /// As many for each range: the count that bounds it above first, and below last.
    on_points: Vec<Count>,
}

impl<'a> Places<'a> {
    /// The bounds that arithmetic gives.
    fn new(context: &'a Context, extreme: Extreme, teams: TeamSet) -> Self {
        let (league, scoring) = (context.league, context.league.scoring());
        let ends = [scoring.least(), scoring.most()];
        let span = |team: Team| {
            let [one, other] =
                ends.map(|each| extreme.sign() * (team.points() + each * team.remaining() as i64));
            let group = team.entry().group.unwrap_or(usize::MAX);
            (group, one.min(other), one.max(other))
        };
        let spans = league.teams().map(span).collect_vec();
        let tie_cases: &[bool] = match context.rule.wins_every_tie(extreme) {
            Some(true) => &[true],
            Some(false) => &[false],
            None => &[true, false],
        };
        let count = |(team, &wins_ties): (usize, &bool)| {
            let (group, least, load) = spans[team];
            let limit = load - i64::from(!wins_ties);
            let (mut low, mut high) = (0, 0);
            for &(other_group, least, most) in &spans {
                low += usize::from((other_group == group) & (most <= limit));
                high += usize::from((other_group == group) & (least <= limit));
            }
            // That counted the team itself.
            low -= usize::from(wins_ties);
            high -= usize::from(least <= limit);
            Count {
                team,
                group,
                load,
                wins_ties,
                low,
                high,
            }
        };
        let unknown = |team| Range {
            team,
            low: 0,
            high: context.rivals(team).len(),
            doubt: Doubt::Stopped,
        };
        let mut places = Self {
            context,
            extreme,
            ranges: teams.iter().map(unknown).collect(),
            on_points: Vec::new(),
        };
        if league.split().is_none() && !context.is_uneven {
            places.on_points = iproduct!(teams, tie_cases).map(count).collect();
            places.take_counts();
        }
        places
    }

    /// Takes a turn, and says whether it is done.
    fn advance(&mut self, work: u64, best: &mut Best) -> bool {
        if work > 0 && self.ranges.iter().any(Range::needs_work) {
            self.search(work, best);
        }
        !self.ranges.iter().any(Range::needs_work)
    }

    fn search(&mut self, work: u64, best: &mut Best) {
        let context = self.context;
        let mut decider = Decider::new(context, self.extreme);
        decider.prefers_points = false;
        // From the least load up, so that each count is a floor for the next.
        let key = |&at: &usize| (self.on_points[at].key(), at);
        for index in (0..self.on_points.len()).sorted_unstable_by_key(key) {
            let mut count = self.on_points[index];
            if count.low == count.high || context.clock.is_over() {
                continue;
            }
            let open = count.low + 1..=count.high;
            let found = count.search(&mut decider.root, open, work, best.is_some());
            offer(best, found);
            self.on_points[index] = count;
            for other in &mut self.on_points {
                other.learn(&count);
            }
        }
        self.take_counts();
        let each = self.on_points.len() / self.ranges.len();
        for (index, range) in self.ranges.iter_mut().enumerate() {
            let counts = &self.on_points[each * index..each * (index + 1)];
            if !range.needs_work() || context.clock.is_over() {
                continue;
            }
            if let Some(split) = context.league.split() {
                range.narrow_before_split(&mut decider, split, work);
            } else if counts.first().is_none_or(|count| count.low == count.high) {
                range.narrow(&mut decider, work, best);
            }
        }
    }

    fn take_counts(&mut self) {
        let each = (self.on_points.len() / self.ranges.len()).max(1);
        for (range, counts) in self.ranges.iter_mut().zip(self.on_points.chunks(each)) {
            range.high = range.high.min(counts[0].high);
            range.low = range.low.max(counts[each - 1].low);
        }
    }

    fn answers(&self) -> impl Iterator<Item = Answer<usize>> {
        self.ranges.iter().map(|range| {
            let team = self.context.team(range.team);
            let [one, other] =
                [range.low, range.high].map(|behind| self.extreme.place(team, behind));
            Answer::new(one.min(other), one.max(other), range.doubt)
        })
    }
}
