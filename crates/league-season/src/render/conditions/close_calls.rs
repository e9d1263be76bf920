//! The results of a last round that leave a team level on points, and what decides then.

use itertools::Itertools;
use league_bounds::{CloseCall, Condition, Score, TieBreak};

use super::goals::outcome_of;
use super::results::{Speaker, ways};
use super::{Items, NEVER, Sentences};
use crate::render::phrases;
use crate::report::{OUTCOMES, narrowest};
use crate::wording::{and, or};

/// With more close calls than this, or more ways for the goals of one, only the criterion is named.
const MOST_CALLS: usize = 4;
const MOST_GOAL_WAYS: usize = 4;
/// Results that take more clauses than this are not spelt out.
const MOST_CLAUSES: usize = 5;
/// More rivals than this are not named.
const MOST_RIVALS: usize = 3;

impl Sentences<'_> {
    /// For a team that only one sort of score can deny: `they lose by 3 or more`.
    pub(super) fn only_exception(&self) -> Option<String> {
        let [call] = self.conditions.close_calls() else {
            return None;
        };
        let is_only = self.conditions.out() == NEVER && !call.may_stay_open;
        self.as_one_way(call, call.out.as_ref().filter(|_| is_only), NEVER)
    }

    /// The results of `call` and the `goals` in one phrase, if those are just winning margins. It
    /// leaves out a result that may go any other way too, with `anyway` then true.
    pub(super) fn as_one_way(
        &self,
        call: &CloseCall,
        goals: Option<&Condition>,
        anyway: &Condition,
    ) -> Option<String> {
        let [way] = <[_; 1]>::try_from(self.speaker.goals(call, goals?)?).ok()?;
        let [mut results] = <[_; 1]>::try_from(ways(&call.when, 1)).ok()?;
        let needless = results.iter().copied().find(|&part| {
            let &Condition::Result { game, results, .. } = part else {
                return false;
            };
            let mut scores = self.narrowest(call);
            let mut others = OUTCOMES.into_iter().filter(|&it| !results.contains(it));
            others.all(|outcome| {
                scores[game] = Some(narrowest(outcome));
                anyway.holds(&scores)
            })
        });
        let is_implied = |part: &Condition| matches!(part, Condition::Result { game, .. } if way.margins.contains(game));
        results.retain(|&it| !is_implied(it) && Some(it) != needless);
        let is_plain = way.clauses.len() == way.margins.len();
        is_plain.then(|| {
            self.speaker_of(&call.rivals)
                .way_with(way.clauses, &results)
        })
    }

    /// Whether there is room, and are words, for the goals of each of `calls`.
    pub(super) fn is_exact(&self, calls: &[&CloseCall]) -> bool {
        let (basis, team) = (self.speaker.basis, self.speaker.team);
        let table = (0..basis.teams()).filter(|&it| basis.group(it) == basis.group(team));
        let has_room = (self.is_only_team || table.count() <= 4) && calls.len() <= MOST_CALLS;
        let has_words =
            |call: &&CloseCall| call.sure.as_ref() == Some(NEVER) || self.on_goals(call).is_some();
        has_room
            && calls
                .iter()
                .all(|call| self.is_short(&call.when, &[call]) && has_words(call))
    }

    /// Returns whether the results of each are spelt out.
    pub(super) fn add_close_calls(&self, items: &mut Items, calls: &[&CloseCall]) -> bool {
        if calls.is_empty() {
            return true;
        }
        if !self.is_exact(calls) {
            let (when, all) = (
                self.conditions.undecided(),
                self.conditions.close_calls().iter().collect_vec(),
            );
            let when = if let [only] = calls { &only.when } else { when };
            let calls = if calls.len() == 1 { calls } else { &all };
            items.say(&format!(
                "{} {}",
                self.when(items, when, calls),
                self.what_decides(items, calls)
            ));
            return self.is_short(when, calls) || self.conditions.out() == NEVER;
        }
        for &call in calls {
            let when = self.when(items, &call.when, &[call]);
            match self.on_goals(call) {
                Some((word, ways)) => items.add(
                    &format!("{when} goals decide: they {}", self.fate.above),
                    word,
                    ways,
                ),
                None => items.say(&format!("{when} {}", self.what_decides(items, &[call]))),
            }
        }
        true
    }

    /// A close call names the rivals that end level, whether they gain points or drop them.
    fn speaker_of<'c>(&'c self, level: &'c [usize]) -> Speaker<'c> {
        Speaker {
            level,
            is_good_news: false,
            ..self.speaker
        }
    }

    /// The start of a sentence about the results `when`, which are those of `calls`.
    fn when(&self, items: &Items, when: &Condition, calls: &[&CloseCall]) -> String {
        let is_the_rest =
            self.conditions.out() == NEVER && calls.len() == self.conditions.close_calls().len();
        let matched = self
            .rival_matched(when, calls)
            .map(|it| self.speaker.basis.name(it));
        match when.clauses() {
            0 => "whatever the results,".to_owned(),
            _ if is_the_rest && !items.items.is_empty() => "otherwise".to_owned(),
            _ if matched.is_some() => format!(
                "if they get the same result as {},",
                matched.unwrap_or_default()
            ),
            _ if self.is_short(when, calls) => {
                let results = self
                    .speaker_of(&rivals(calls))
                    .in_one_phrase(when, ", or if ");
                // After other commas, one more would not show where the results end.
                let then = if results.contains(", ") { " then" } else { "" };
                format!("if {results},{then}")
            }
            _ if items.items.is_empty() => "on some results".to_owned(),
            _ => "on some other results".to_owned(),
        }
    }

    /// Whether the results `when` can start a sentence.
    fn is_short(&self, when: &Condition, calls: &[&CloseCall]) -> bool {
        let is_long_list =
            |part: &&Condition| matches!(part, Condition::Count { .. }) || part.parts().len() > 3;
        let has_long_list = || ways(when, MOST_CLAUSES).iter().flatten().any(is_long_list);
        when.clauses() <= MOST_CLAUSES && !has_long_list()
            || self.rival_matched(when, calls).is_some()
    }

    /// The rival, if `when` is just that the team and its one rival get the same result.
    fn rival_matched(&self, when: &Condition, calls: &[&CloseCall]) -> Option<usize> {
        let (matches, rival) = (
            self.speaker.matches,
            rivals(calls).into_iter().exactly_one().ok()?,
        );
        let game_of = |team| {
            matches
                .iter()
                .positions(|it| it.involves(team))
                .exactly_one()
                .ok()
        };
        let sides = [
            (self.speaker.team, game_of(self.speaker.team)?),
            (rival, game_of(rival)?),
        ];
        let is_as_said = |(own, theirs)| {
            let mut scores = vec![None; matches.len()];
            for ((team, game), result) in sides.into_iter().zip([own, theirs]) {
                let outcome: usize = if matches[game].home == team {
                    result
                } else {
                    2 - result
                };
                scores[game] = Some(narrowest(OUTCOMES[outcome]));
            }
            when.holds(&scores) == (own == theirs)
        };
        (when.matches().len() == 2 && (0..3).cartesian_product(0..3).all(is_as_said))
            .then_some(rival)
    }

    /// The narrowest score of each match that has one outcome throughout `call`.
    fn narrowest(&self, call: &CloseCall) -> Vec<Option<Score>> {
        (0..self.speaker.matches.len())
            .map(|game| outcome_of(call, game).map(narrowest))
            .collect()
    }

    /// `if` or `unless`, and the ways of the goals. A team that the narrowest scores suit has `unless`.
    fn on_goals(&self, call: &CloseCall) -> Option<(&'static str, Vec<String>)> {
        let sure = call.sure.as_ref().filter(|&it| it != NEVER)?;
        let (word, goals) = match !call.may_stay_open && sure.holds(&self.narrowest(call)) {
            true => ("unless", call.out.as_ref()?),
            false => ("if", sure),
        };
        let ways = self.speaker.goals(call, goals)?;
        (ways.len() <= MOST_GOAL_WAYS).then(|| (word, self.speaker.goals_in_words(ways)))
    }

    /// `goal difference decides: they are on +4, and Elm on -2`.
    fn what_decides(&self, items: &Items, calls: &[&CloseCall]) -> String {
        // The first sentence of an item has to say what is at stake.
        let whether = match items.items.last().is_none_or(|it| !it.below.is_empty()) {
            true => format!(" whether they {}", self.fate.aim),
            false => String::new(),
        };
        let (basis, rivals) = (self.speaker.basis, rivals(calls));
        let names = or(rivals.iter().map(|&it| basis.name(it).to_owned()));
        let level = match rivals.len() {
            1..=MOST_RIVALS => format!("level on points with {names}"),
            _ => "level on points with a rival".to_owned(),
        };
        let criteria = basis.tie_rule.criteria().iter().copied();
        let on_goals = |it: &TieBreak| calls.iter().any(|call| call.criteria.contains(it));
        let is_never_sure = calls.iter().all(|call| call.sure.as_ref() == Some(NEVER));
        let first = criteria.clone().find(on_goals).filter(|_| !is_never_sure);
        let can_be_out = calls.iter().any(|it| it.out.as_ref() != Some(NEVER));
        match first {
            _ if self.edge.extra > 0 => {
                format!("tie-breaks in the group or across groups decide{whether}")
            }
            None if is_never_sure && basis.tie_rule.play_offs().contains(&self.edge.place) => {
                let may = if can_be_out { "may " } else { "" };
                format!("they finish {level}, and {may}go to a play-off")
            }
            None if is_never_sure && criteria.len() > 0 => {
                let finish = if can_be_out {
                    "can at best finish"
                } else {
                    "finish"
                };
                format!(
                    "they {finish} {level} and on every tie-break, so that no result decides whether they {}",
                    self.fate.aim
                )
            }
            None => {
                let first = criteria
                    .take(1)
                    .map(|it| format!(", {} first", phrases::criterion(it)));
                format!(
                    "they finish {level}, and tie-breaks decide{whether}{}",
                    first.format("")
                )
            }
            Some(first) => {
                let decides = if first == TieBreak::GoalDifference
                    || first == TieBreak::HeadToHeadGoalDifference
                {
                    "decides"
                } else {
                    "decide"
                };
                match self
                    .figures(first, &rivals)
                    .filter(|_| rivals.len() <= MOST_RIVALS)
                {
                    Some(figures) => format!(
                        "{} {decides}{whether}: {figures}",
                        phrases::criterion(first)
                    ),
                    None => format!(
                        "they finish {level}, and {} {decides}{whether}",
                        phrases::criterion(first)
                    ),
                }
            }
        }
    }

    /// Today's figures in `criterion`, where a table shows them.
    fn figures(&self, criterion: TieBreak, rivals: &[usize]) -> Option<String> {
        let basis = self.speaker.basis;
        let figure = |team: usize| match (criterion, basis.league.team(team).ok()?) {
            (TieBreak::GoalDifference, team) => {
                team.goal_difference().map(|it| (it, phrases::signed(it)))
            }
            (TieBreak::Goals, team) => team
                .goals()
                .map(|it| (it.scored() as i64, it.scored().to_string())),
            _ => None,
        };
        let others = rivals.iter().sorted_by_key(|&&it| figure(it)).rev();
        let others = others.map(|&it| Some(format!("{} on {}", basis.name(it), figure(it)?.1)));
        let own = figure(self.speaker.team).map(|it| format!("they start on {}", it.1));
        itertools::chain([own], others)
            .collect::<Option<Vec<_>>>()
            .map(and)
    }
}

fn rivals(calls: &[&CloseCall]) -> Vec<usize> {
    calls
        .iter()
        .flat_map(|it| &it.rivals)
        .copied()
        .unique()
        .collect()
}
