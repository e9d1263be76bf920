//! The rows that keep the target's team no worse than the rivals that it beats, on the first criterion.

use itertools::Itertools;

use super::NodeProgram;
use super::fate::Fate;
use crate::engine::{Candidates, Convex, Sum, TeamSet};
use crate::ranking::Measure;
use crate::search::ties::bound::Tie;

impl NodeProgram<'_> {
    /// For a criterion over all matches. If all of `rivals` are beaten, the team's leads over them add
    /// up to nothing or more, and one more for each where being equal won't do.
    pub(super) fn keep_lead(&mut self, rivals: TeamSet) {
        let ties = rivals.iter().map(|rival| self.node.tie(rival));
        let least_lead = rivals.filter(|rival| self.node.needs_lead(rival)).len();
        let mut deficit = Convex::default();
        deficit.base.constant = least_lead as i64;
        // The most that the deficit can be, whatever the rivals' fates.
        let most = self.add_all_matches(&mut deficit.base, &ties.collect_vec());
        if most > 0 {
            for rival in rivals {
                let relief = |fate: Fate| if fate.is_beaten() { 0 } else { -most };
                deficit.base.add(&self.fates[rival], relief);
            }
            self.program.convex.push(deficit);
        }
    }

    /// Takes the leads of `ties` off `deficit`. Returns the most that it can then be.
    fn add_all_matches(&self, deficit: &mut Sum, ties: &[Tie]) -> i64 {
        deficit.constant -= ties.iter().map(Tie::first_known_lead).sum::<i64>();
        let (mut most, mut unbounded) = (deficit.constant, Sum::default());
        let (context, team) = (self.attempt.context, self.attempt.target.team);
        let teams = ties.iter().map(|tie| tie.rival).chain([team]);
        for &index in teams.flat_map(|team| context.open_of(team)).unique() {
            let term = |outcome, at: usize| -> i64 {
                ties.iter()
                    .map(|tie| tie.first_terms(index, outcome)[at])
                    .sum()
            };
            let game = &self.matches[index];
            most += deficit.add(game, |outcome| -term(outcome, 0));
            unbounded.add(game, |outcome| {
                (term(outcome, 1).max(term(outcome, 2)) > 0).into()
            });
        }
        // One result that helps more as its score grows makes up for all the rest.
        deficit.add_times(-most, &unbounded);
        most
    }

    /// For head-to-head points. `rival`, which has these `fates`, is equal with the team in every
    /// mini-league but their last. If it is beaten, it is behind in that one. In the last that the
    /// node follows it may also be equal, since what comes next is not known.
    pub(super) fn keep_mini_leagues(&mut self, rival: usize, fates: &[Fate]) {
        let (node, team) = (self.node, self.attempt.target.team);
        for restarts in 0..=node.restarts {
            let is_strict = || restarts < node.restarts || restarts == 0 && node.needs_lead(rival);
            let if_equal = |fate: Fate| fate.is_member(restarts + 1).then_some(0);
            let beaten = fates
                .contains(&Fate::Beaten(restarts))
                .then(|| is_strict().into());
            let least_lead = |fate| match fate {
                Fate::Beaten(last) if last == restarts => beaten,
                _ => if_equal(fate),
            };
            self.keep_order([team, rival], restarts, (rival, fates), least_lead);
            self.keep_order([rival, team], restarts, (rival, fates), if_equal);
        }
        // A tie that the two would lose alone needs a third team.
        let alone = Candidates::new(TeamSet::EMPTY, TeamSet::EMPTY);
        if node.restarts > 0 && !node.tie(rival).can_be_won(0, alone) {
            let mut unaided = Sum::default();
            unaided.add(&self.fates[rival], |fate| {
                (fate == Fate::Beaten(node.restarts)).into()
            });
            for other in self.in_play.without(rival).without(team) {
                unaided.add(&self.fates[other], |fate| {
                    -i64::from(fate.is_member(node.restarts))
                });
            }
            self.program.limit(unaided);
        }
    }

    /// In the mini-league after so many `restarts`, `leader` is ahead of `trailer` by what the fate
    /// of `rival`, which is one of the two, asks for.
    fn keep_order(
        &mut self,
        [leader, trailer]: [usize; 2],
        restarts: usize,
        (rival, fates): (usize, &[Fate]),
        least_lead: impl Fn(Fate) -> Option<i64>,
    ) {
        let Some(largest) = fates.iter().filter_map(|&fate| least_lead(fate)).max() else {
            return;
        };
        let mut deficit = Convex::default();
        let mut most = self.add_mini_league(&mut deficit, [leader, trailer], restarts);
        if leader == rival && fates.contains(&Fate::Above) {
            most += self.relaxation.full_load(rival) - self.attempt.target.load;
        }
        if most + largest > 0 {
            (deficit.base).add(&self.fates[rival], |fate| least_lead(fate).unwrap_or(-most));
            self.program.convex.push(deficit);
        }
    }

    /// Adds the load of `trailer` within a mini-league, less that of `leader`, if both are in it.
    /// Returns the most that this can come to while `leader` keeps to the load.
    ///
    /// Each pays just its budget in all. So within the mini-league it pays that, less what it pays
    /// against those that are not in it.
    fn add_mini_league(
        &self,
        deficit: &mut Convex,
        [leader, trailer]: [usize; 2],
        restarts: usize,
    ) -> i64 {
        let is_member =
            |team: usize, fate: Fate| team == leader || team == trailer || fate.is_member(restarts);
        let (theirs, own) = (self.least_loads(trailer), self.least_loads(leader));
        deficit.base.constant += self.budget(trailer) - self.budget(leader);
        let mut most = self.budget(trailer);
        for other in self.in_play {
            let gap = |fate| (theirs[other] - own[other]) * i64::from(is_member(other, fate));
            most += deficit.base.add(&self.fates[other], gap);
        }
        let context = self.attempt.context;
        for (side, sign) in [(trailer, -1), (leader, 1)] {
            let stake = self.relaxation.frontier.span.min(self.budget(side));
            for index in self.free_matches(side) {
                let opponent = context.open[index].opponent(side);
                let [mut paid, mut outside] = [Sum::default(), Sum::default()];
                paid.add(&self.matches[index], |outcome| {
                    let load = context.load_from(self.attempt.extreme, side, index, outcome);
                    sign * (load - self.relaxation.frontier.least)
                });
                let fate = &self.fates[opponent];
                // What is paid outside is the less of the two, and at least their sum less the stake.
                if side == trailer {
                    outside.add(fate, |fate| -stake * i64::from(!is_member(opponent, fate)));
                } else {
                    paid.add(fate, |fate| -stake * i64::from(is_member(opponent, fate)));
                }
                deficit.maxima.push([paid, outside]);
            }
        }
        most
    }

    /// The load of `team` from its matches against each other team, if it pays for none.
    fn least_loads(&self, team: usize) -> Vec<i64> {
        let (context, extreme) = (self.attempt.context, self.attempt.extreme);
        let known =
            |other| extreme.sign() * context.known_totals().against(Measure::Points, team, other);
        let mut loads = (0..context.points.len()).map(known).collect_vec();
        for &index in context.open_of(team) {
            let fixed = self.node.domains[index].only();
            let load = fixed.map(|outcome| context.load_from(extreme, team, index, outcome));
            loads[context.open[index].opponent(team)] +=
                load.unwrap_or(self.relaxation.frontier.least);
        }
        loads
    }
}
