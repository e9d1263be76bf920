//! Bounds on a team's place within one group of a split, from the matches that follow it.

use itertools::{Itertools, izip};

use crate::engine::{Budget, Candidates, Costs, Graph, Portfolio, Problem, TeamSet};
use crate::model::{Carry, Extreme, Outcomes, Split};
use crate::ranking::TieBreak;
use crate::search::context::Context;
use crate::search::decider::Decider;
use crate::search::gallop::first_not_refuted;
use crate::search::own_results::costs;
use crate::search::schedule::first_disallowed;
use crate::search::target::Target;
use crate::search::witness::Witness;

/// One group of the split, as it would be for one team on one load.
pub struct Phase<'a> {
    context: &'a Context<'a>,
    extreme: Extreme,
    /// That the team is in this group, or in one further ahead.
    pub entry: Target,
    rivals: usize,
    carry: Carry,
    meetings: usize,
}

/// What is proved of the most rivals behind a team, if it is in no group further ahead.
pub struct Within {
    pub low: usize,
    pub high: usize,
    /// Results up to the split from which `low` can be reached.
    pub witness: Witness,
    /// Results that fit `high` as far as the bounds can tell.
    pub hopeful: Option<Witness>,
}

/// The groups, from the one furthest ahead.
pub fn phases<'a>(decider: &Decider<'a>, split: &Split, target: &Target) -> Vec<Phase<'a>> {
    let mut groups = izip!(split.sizes(), split.carries(), split.meetings()).collect_vec();
    if decider.extreme == Extreme::Worst {
        groups.reverse();
    }
    let context = decider.context;
    let (rivals, mut behind) = (context.rivals(target.team), context.points.len());
    let phase = |(&size, &carry, &meetings): (&usize, &Carry, &usize)| {
        behind -= size;
        Phase {
            context,
            extreme: decider.extreme,
            entry: Target::new(target.team, target.load, rivals, behind),
            rivals: size - 1,
            carry,
            meetings,
        }
    };
    groups.into_iter().map(phase).collect()
}

impl Phase<'_> {
    /// The rivals behind the team if it tops the group.
    pub fn top(&self) -> usize {
        self.entry.behind + self.rivals
    }

    pub fn bounds(
        &self,
        decider: &mut Decider,
        entry: Witness,
        domains: &[Outcomes],
        work: u64,
    ) -> Within {
        let (context, extreme, team) = (self.context, self.extreme, self.entry.team);
        let reached = |witness: &Witness| {
            self.most_behind(&context.loads(extreme, &witness.outcomes), false, work)
        };
        let mut within = Within {
            low: reached(&entry),
            high: self.top(),
            witness: entry,
            hopeful: None,
        };
        if within.low < within.high {
            let least =
                (0..context.points.len()).map(|team| context.load_span(extreme, team, domains).0);
            within.high = self.most_behind(&least.collect_vec(), true, work);
        }
        // A rival can't end behind if it comes to the split on too high a load, and is safer if it
        // keeps enough for its share of the matches against the others.
        let Costs { whole, draw } = costs(context.frontier(extreme));
        let matches = (self.rivals.saturating_sub(1) * self.engine_meetings()) as i32;
        let share = (draw * matches).min(whole * ((matches + 1) / 2));
        let outer = self.highest_load(0, true);
        let [safe, inner] = [share.into(), 0].map(|budget| self.highest_load(budget, false));
        for load in [safe, inner, outer].into_iter().dedup() {
            if within.low >= within.high {
                break;
            }
            let target = Target {
                load,
                ..self.entry.clone()
            };
            let demand = target.on_points(true);
            let domains = if load == outer {
                domains.to_vec()
            } else {
                self.holding_back(load, domains)
            };
            let (most, outcomes) = decider.relaxed(&domains, |relaxation| {
                let least = if load == outer { within.low + 1 } else { 1 };
                let most = relaxation.most(&demand, least..=within.high, work);
                let outcomes = relaxation.outcomes_of(&demand, team, &most.solution);
                (most, outcomes)
            });
            if load == outer {
                within.high = within.high.min(most.high).max(within.low);
            }
            if first_disallowed(&domains, &outcomes).is_some() {
                continue;
            }
            let loose = Target {
                load: load + 1,
                behind: most.low,
                ..target
            };
            within.hopeful = Witness::on_points(context, extreme, &loose, &outcomes);
            if let Some(witness) = Witness::on_points(context, extreme, &self.entry, &outcomes) {
                let low = reached(&witness);
                if low > within.low {
                    (within.low, within.witness) = (low, witness);
                }
            }
        }
        within
    }

    /// All the team's rivals, in the order of `key`.
    fn rivals_by(&self, key: impl Fn(usize) -> i64) -> Vec<usize> {
        (self.entry.counted.iter())
            .sorted_by_key(|&rival| key(rival))
            .collect()
    }

    fn engine_meetings(&self) -> usize {
        self.meetings * self.context.frontier(self.extreme).copies
    }

    /// `domains`, with the rivals that are past `load`, but may yet end behind, adding no more to it.
    fn holding_back(&self, load: i64, domains: &[Outcomes]) -> Vec<Outcomes> {
        let (context, extreme, mut domains) = (self.context, self.extreme, domains.to_vec());
        let least =
            |rival: usize, domains: &[Outcomes]| context.load_span(extreme, rival, domains).0;
        for rival in self.rivals_by(|rival| -least(rival, &domains)) {
            let own = least(rival, &domains);
            if own > load && self.budget(own, false) >= 0 {
                let is_others =
                    |&&index: &&usize| context.open[index].opponent(rival) != self.entry.team;
                for &index in context.open_of(rival).iter().filter(is_others) {
                    let cheapest = domains[index]
                        .iter()
                        .min_by_key(|&outcome| context.load_from(extreme, rival, index, outcome));
                    domains[index] = cheapest.into_iter().collect();
                }
            }
        }
        domains
    }

    /// The most rivals that can end behind, if they come to the split on `loads`. A tie that is not
    /// known, and a search that is stopped, go the team's way just if `is_hopeful`.
    fn most_behind(&self, loads: &[i64], is_hopeful: bool, work: u64) -> usize {
        let context = self.context;
        let lowest = self.rivals_by(|rival| loads[rival]);
        let group = lowest.iter().skip(self.entry.behind).take(self.rivals);
        let amounts = group.map(|&rival| self.budget(loads[rival], is_hopeful));
        // The team pays for its own matches, and those who can't end behind pay for theirs.
        let amounts = amounts.filter(|&amount| amount >= 0).collect_vec();
        let costs = costs(context.frontier(self.extreme));
        let matches = (amounts.len().saturating_sub(1) * self.engine_meetings()) as i32;
        let most = i64::from(costs.whole * matches);
        if amounts.iter().all(|&amount| amount >= most) {
            return self.entry.behind + amounts.len();
        }
        let pairs = (0..amounts.len())
            .tuple_combinations()
            .flat_map(|pair| std::iter::repeat_n(pair, self.engine_meetings()));
        let graph = Graph::new(amounts.len(), &pairs.collect_vec());
        let budget = |&amount: &i64| Budget::capped(amount, matches, costs);
        let problem = Problem {
            graph: &graph,
            costs,
            budgets: amounts.iter().map(budget).collect(),
        };
        let candidates = Candidates::new(TeamSet::EMPTY, (0..amounts.len()).collect());
        let mut portfolio = Portfolio::new(context.clock, context.methods);
        let found = portfolio.maximize(&problem, candidates, 1..=amounts.len(), work);
        match is_hopeful {
            true => self.entry.behind + found.upper_bound,
            false => self.entry.behind + found.solution.group.len(),
        }
    }

    /// What a rival that comes to the split on `load` may add to it afterwards, and end behind.
    fn budget(&self, load: i64, is_hopeful: bool) -> i64 {
        let sign = self.extreme.sign();
        let carried = |load: i64| sign * self.carry.kept(sign * load);
        let gain = self.context.frontier(self.extreme).span * (self.rivals * self.meetings) as i64;
        let wins_tie = self.wins_tie(load).unwrap_or(is_hopeful);
        carried(self.entry.load) + gain - carried(load) - i64::from(!wins_tie)
    }

    /// Whether the team wins a final tie with a rival that comes to the split on `load`, if known.
    fn wins_tie(&self, load: i64) -> Option<bool> {
        let (rule, sign) = (self.context.final_rule, self.extreme.sign());
        let rounding = |load: i64| sign * self.carry.rounding(sign * load);
        for criterion in rule.criteria() {
            let lead = match criterion {
                TieBreak::Rounding => rounding(self.entry.load) - rounding(load),
                TieBreak::BeforeSplit if load != self.entry.load => self.entry.load - load,
                // The team's own margins are unlimited.
                TieBreak::GoalDifference if self.meetings > 0 => 1,
                _ => return None,
            };
            if lead != 0 {
                return (lead > 0 || rule.play_offs().is_empty()).then_some(lead > 0);
            }
        }
        Some(rule.wins_full_tie(self.extreme)).filter(|&wins| wins || rule.play_offs().is_empty())
    }

    /// The highest load at the split that leaves a rival `budget`, or the team's own if that is higher.
    fn highest_load(&self, budget: i64, is_hopeful: bool) -> i64 {
        let own = self.entry.load;
        let end = own + 2 * self.budget(own, true) + 4;
        first_not_refuted(own + 1, end, false, |load| {
            self.budget(load, is_hopeful) >= budget
        }) - 1
    }

    /// `witness`, with no more slack than still leaves `behind` rivals behind at the end.
    pub fn with_slack(&self, mut witness: Witness, behind: usize) -> Witness {
        let loads = self.context.loads(self.extreme, &witness.outcomes);
        let lowest = &self.rivals_by(|rival| loads[rival])[..behind];
        let in_group = loads[lowest[self.entry.behind]];
        let raised = |by: i64| {
            let mut raised = vec![i64::MAX / 4; loads.len()];
            for &rival in lowest {
                raised[rival] = loads[rival].max(in_group) + by;
            }
            raised
        };
        let end = self.highest_load(0, false) - in_group + 1;
        let room = first_not_refuted(1, end, false, |by| {
            self.most_behind(&raised(by), false, u64::MAX) >= behind
        }) - 1;
        for (rival, limit) in raised(room).into_iter().enumerate() {
            witness.slacks[rival].up = witness.slacks[rival].up.min(limit - loads[rival]);
        }
        witness.frozen.insert(self.entry.team);
        witness
    }
}
