//! Whether a team may yet win its tie with one rival, when outcomes are only partly known.
//!
//! For each criterion in turn it takes the largest lead that the team can have. If that is below
//! zero the tie is lost, and if it is zero the next criterion has its say.

use super::attempt::Attempt;
use crate::engine::{Candidates, TeamSet};
use crate::model::{Outcome, Outcomes};
use crate::ranking::{Measure, Run, TieBreak};
use crate::search::measure::{Terms, starting_value};

/// Stands for a lead of any size. It is above every sum of real scores.
const UNBOUNDED: i64 = 1 << 56;

/// The tie between a target's team and one rival, both ending on the target's load.
pub struct Tie<'a> {
    attempt: Attempt<'a>,
    domains: &'a [Outcomes],
    pub rival: usize,
}

impl<'a> Attempt<'a> {
    pub fn tie(self, domains: &'a [Outcomes], rival: usize) -> Tie<'a> {
        Tie {
            attempt: self,
            domains,
            rival,
        }
    }
}

impl Tie<'_> {
    /// Whether the team may yet win, if the two are `equal` on so many criteria of the first run.
    /// `level` are the teams that are sure to end on the same load, and those that may.
    pub fn can_be_won(&self, mut equal: usize, level: Candidates) -> bool {
        let context = self.attempt.context;
        let pair = TeamSet::of(self.attempt.target.team).with(self.rival);
        let mut members = level.requiring(pair);
        // A tie that an unknown record leaves open leaves later mini-leagues unknown too.
        let has_record = |team| context.team(team).entry().start.has_matches();
        let has_records = members.all().iter().any(has_record);
        let mut runs = context.rule.runs().peekable();
        while let Some(&run) = runs.peek() {
            if has_records && run.is_head_to_head() {
                return true;
            }
            let first_lead = |members, skipped| {
                let members = run.is_head_to_head().then_some(members);
                let steps = run.steps().skip(skipped);
                let mut leads = steps.map(|(_, measure)| self.largest_lead(measure, members));
                leads.find(|&lead| lead != 0).unwrap_or(0)
            };
            if !run.takes(usize::MAX) {
                let lead = (members.required == pair).then(|| first_lead(members.within(pair), 0));
                // If others may be level too, the run may be passed over.
                match lead {
                    Some(lead) if lead > 0 || lead < 0 && members.optional.is_empty() => {
                        return lead > 0;
                    }
                    _ => runs.next(),
                };
                continue;
            }
            let lead = first_lead(members, std::mem::take(&mut equal));
            if lead != 0 {
                return lead > 0;
            }
            // Once a criterion has been applied, any of the others may have been parted from the two.
            let later = Candidates::new(pair, members.all() - pair);
            match self.still_level(run, members) {
                Some(level) if level != members.required && run.repeats() => {
                    members.required = level;
                    continue;
                }
                Some(level) => members.required = level,
                None if run.repeats() && first_lead(later, 0) > 0 => return true,
                None => members = later,
            }
            runs.next();
        }
        self.attempt.wins_full_tie()
    }

    /// The members that a run on head-to-head points alone leaves level with the two, if that is known.
    fn still_level(&self, run: Run, members: Candidates) -> Option<TeamSet> {
        let (context, sure) = (self.attempt.context, members.required);
        let is_on_points = run.steps().all(|step| step.0 == TieBreak::HeadToHeadPoints);
        if !is_on_points || !members.optional.is_empty() {
            return None;
        }
        let points = |team: usize| {
            let mut points = (context.known_totals()).against_all(Measure::Points, team, sure);
            for &index in context.open_of(team) {
                if sure.contains(context.open[index].opponent(team)) {
                    points +=
                        context.terms(Measure::Points, team, index, self.domains[index].only()?)[0];
                }
            }
            Some(points)
        };
        let (own, mut level) = (points(self.attempt.target.team)?, sure);
        for team in sure {
            level.set(team, points(team)? == own);
        }
        level.contains(self.rival).then_some(level)
    }

    /// What `outcome` of an open match adds to the lead on the first criterion.
    pub fn first_terms(&self, index: usize, outcome: Outcome) -> Terms {
        self.terms(self.first_measure(), index, outcome)
    }

    /// The lead on the first criterion from all the matches that have a score.
    pub fn first_known_lead(&self) -> i64 {
        self.known_leads(self.first_measure()).sum()
    }

    fn first_measure(&self) -> Measure {
        let mut criteria = self.attempt.context.rule.criteria().iter();
        criteria
            .find_map(|criterion| criterion.measure())
            .unwrap_or(Measure::Points)
    }

    /// What the matches that have a score add to the lead, by opponent.
    fn known_leads(&self, measure: Measure) -> impl Iterator<Item = i64> {
        let (attempt, known) = (self.attempt, self.attempt.context.known_totals());
        (0..attempt.context.points.len()).map(move |opponent| {
            let total = |team| known.against(measure, team, opponent);
            attempt.extreme.sign() * (total(attempt.target.team) - total(self.rival))
        })
    }

    fn largest_lead(&self, measure: Measure, mini_league: Option<Candidates>) -> i64 {
        let (context, team) = (self.attempt.context, self.attempt.target.team);
        let start = |team| starting_value(context.team(team), measure, mini_league.is_some());
        let Some((own, theirs)) = start(team).zip(start(self.rival)) else {
            // The tie is open, and so goes the team's way.
            return UNBOUNDED;
        };
        // The most that the matches against each team can add to the lead.
        let mut leads = Vec::from_iter(self.known_leads(measure));
        for side in [team, self.rival] {
            for &index in context.open_of(side) {
                // A match between the two is counted once.
                let opponent = context.open[index].opponent(side);
                if opponent != team {
                    leads[opponent] =
                        leads[opponent].saturating_add(self.most_from(measure, index));
                }
            }
        }
        let counted = (0..).zip(leads).map(|(opponent, lead)| match mini_league {
            Some(members) if members.optional.contains(opponent) => lead.max(0),
            Some(members) if !members.required.contains(opponent) => 0,
            _ => lead,
        });
        let start = self.attempt.extreme.sign() * (own - theirs);
        counted.fold(start, i64::saturating_add)
    }

    fn most_from(&self, measure: Measure, index: usize) -> i64 {
        let most = |outcome| match self.terms(measure, index, outcome) {
            [constant, ..=0, ..=0] => constant,
            _ => UNBOUNDED,
        };
        self.domains[index].iter().map(most).max().unwrap_or(0)
    }

    fn terms(&self, measure: Measure, index: usize, outcome: Outcome) -> Terms {
        let attempt = self.attempt;
        let [own, theirs] = [attempt.target.team, self.rival]
            .map(|team| attempt.context.terms(measure, team, index, outcome));
        std::array::from_fn(|at| attempt.extreme.sign() * (own[at] - theirs[at]))
    }
}
