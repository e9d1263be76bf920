//! Choosing and proving one team's claims.
//!
//! A *line* is the cube of the round's outcomes in which the team has one result of its own. The
//! ways are sought as if its wide gaps in goal difference stayed. Those that don't hold without that
//! get an exception.

mod margin;

use itertools::{Itertools, Position, chain, izip};

use super::claim::{BriefLimits, Claim, Coverage, Otherwise, Way, Ways};
use super::close_calls::RoundQuestion;
use super::diagram::{Cube, MAX_MATCHES, Set};
use super::ways::{Results, SHORT, WayFinder, holds_throughout, narrowed, results};
use crate::model::{Outcome, Outcomes, Side};
use crate::questions::swing::{Gaps, Swing};
use crate::search::goal::Goal;

/// The most results in a team's only way up.
const LONGEST_ONLY_WAY: usize = 12;
/// The most cubes that are asked about, to find the exception to "otherwise".
const MOST_CASES: usize = 64;

pub struct Prover<'a, 'b, 'c> {
    question: RoundQuestion<'c>,
    gaps: &'c Gaps<'c>,
    finder: WayFinder<'a, 'b>,
    limits: BriefLimits,
    /// The team's first match in the round.
    own_game: Option<usize>,
}

/// The ways to one side that are chosen for one line.
#[derive(Clone)]
struct Choice {
    side: Side,
    ways: Vec<Results>,
    /// The outcomes of the line that they leave.
    rest: Set,
}

impl Choice {
    /// The results in all of its ways.
    fn length(&self) -> usize {
        self.ways.iter().map(Vec::len).sum()
    }
}

impl<'a, 'b, 'c> Prover<'a, 'b, 'c> {
    pub fn new(
        question: RoundQuestion<'c>,
        gaps: &'c Gaps<'c>,
        finder: WayFinder<'a, 'b>,
        limits: BriefLimits,
    ) -> Self {
        Self {
            own_game: question.round.first_match_of(question.team.index()),
            question,
            gaps,
            finder,
            limits,
        }
    }

    pub fn claims(mut self) -> Vec<Claim> {
        let (round, team) = (self.question.round, self.question.team.index());
        let own_results = match self.own_game {
            Some(at) => results(round.league.scoring(), round.games[at].away() == team),
            None => vec![Outcomes(round.any)],
        };
        let line = |own: &Outcomes| {
            let result = self.own_game.map(|at| (at, own.0));
            narrowed(&[round.any; MAX_MATCHES], result.as_slice())
        };
        let lines = own_results.iter().map(line).collect_vec();
        let mut above = self.choose_in_turn(Side::Above, lines.iter().rev());
        above.reverse();
        let below = self.choose_in_turn(Side::Below, lines.iter());
        let mut claims: Vec<Claim> = Vec::new();
        for (own, line, above, below) in izip!(own_results, &lines, above, below) {
            let are_better_complete = claims.iter().all(Claim::is_complete);
            let (lists, otherwise) = self.claim(line, [above, below], are_better_complete);
            match claims.last_mut() {
                Some(last)
                    if last.is_complete()
                        && (&last.lists, last.otherwise) == (&lists, otherwise) =>
                {
                    last.own.0 |= own.0;
                }
                _ => claims.push(Claim {
                    own,
                    lists,
                    otherwise,
                }),
            }
        }
        claims
    }

    /// A choice for each of `lines`, which run from the own result that suits `side` least. Each
    /// keeps the ways of the one before, so that a better result never seems to have fewer.
    fn choose_in_turn<'l>(
        &mut self,
        side: Side,
        lines: impl Iterator<Item = &'l Cube>,
    ) -> Vec<Choice> {
        let mut choices: Vec<Choice> = Vec::new();
        for (position, line) in lines.with_position() {
            let inherited = choices.last().map_or(&[][..], |choice| &choice.ways);
            let longest = match (side, position) {
                (Side::Above, Position::Last | Position::Only) if inherited.is_empty() => {
                    LONGEST_ONLY_WAY
                }
                _ => self.limits.longest_way,
            };
            choices.push(self.choose(side, line, inherited, longest));
        }
        choices
    }

    fn choose(&mut self, side: Side, line: &Cube, inherited: &[Results], longest: usize) -> Choice {
        let most_ways = self.limits.most_ways;
        let mut choice = Choice {
            side,
            ways: Vec::new(),
            rest: self.finder.diagram.cube(line),
        };
        if !self.finder.is_asked(side) {
            return choice;
        }
        let found = self.finder.short_ways(side, line, most_ways * SHORT);
        for way in inherited {
            let cube = narrowed(line, way);
            match found.iter().find(|wider| holds_throughout(wider, &cube)) {
                _ if cube.contains(&0) => {}
                Some(wider) => self.add(&mut choice, line, wider),
                None if self.finder.decide(side, &cube, 0).is_refutation() => {
                    let (wanted, sure) =
                        (self.finder.diagram.cube(&cube), self.finder.sure_of(side));
                    let wider = self.finder.any_way(line, wanted, sure);
                    let wider = wider.filter(|wider| holds_throughout(wider, &cube));
                    self.add(&mut choice, line, wider.as_ref().unwrap_or(way));
                }
                None => {}
            }
        }
        let least = choice.clone();
        self.add_while_room(&mut choice, line, &found, most_ways);
        if let Some(way) = self
            .long_way(&choice, line)
            .filter(|way| way.len() <= longest)
        {
            let has_room = room_for(chain(&choice.ways, [&way])) <= most_ways;
            let mut longer = choice.clone();
            self.add(&mut longer, line, &way);
            let completes_list = has_room
                && way.len() <= self.limits.longest_way
                && self.coverage(&longer) == Coverage::Complete;
            if choice.ways.is_empty() || completes_list {
                choice = longer;
            }
        }
        if self.coverage(&choice) != Coverage::Complete {
            // An incomplete list is cut to half its length, since it says that there are more anyway.
            let chosen = std::mem::replace(&mut choice, least).ways;
            self.add_while_room(&mut choice, line, &chosen, most_ways.div_ceil(2));
        }
        choice.ways.sort_by_key(Vec::len);
        choice
    }

    fn add_while_room(&mut self, choice: &mut Choice, line: &Cube, ways: &[Results], room: usize) {
        for way in ways {
            if room_for(chain(&choice.ways, [way])) <= room {
                self.add(choice, line, way);
            }
        }
    }

    /// Adds `way`, unless the others have all that it has.
    fn add(&mut self, choice: &mut Choice, line: &Cube, way: &Results) {
        let diagram = &mut self.finder.diagram;
        let set = diagram.cube(&narrowed(line, way));
        let rest = diagram.minus(choice.rest, set);
        if rest != choice.rest {
            choice.rest = rest;
            choice.ways.push(way.clone());
        }
    }

    /// One more way than `choice` has, of any length.
    fn long_way(&mut self, choice: &Choice, line: &Cube) -> Option<Results> {
        let sure = self.finder.sure_of(choice.side);
        let wanted = self.finder.diagram.and(choice.rest, sure);
        self.finder.any_way(line, wanted, sure)
    }

    fn coverage(&mut self, choice: &Choice) -> Coverage {
        let (sure, not_sure) = (
            self.finder.sure_of(choice.side),
            self.finder.not_sure_of(choice.side),
        );
        let diagram = &mut self.finder.diagram;
        if diagram.and(choice.rest, sure) != Set::EMPTY {
            Coverage::Partial
        } else if diagram.is_subset(choice.rest, not_sure) {
            Coverage::Complete
        } else {
            Coverage::Unknown
        }
    }

    /// Whether all that `choice` leaves makes the team sure of the other side.
    fn leaves_only_opposite(&mut self, choice: &Choice) -> bool {
        let opposite = self.finder.sure_of(choice.side.opposite());
        self.finder.diagram.is_subset(choice.rest, opposite)
    }

    /// What is said of one line: as little as leaves nothing out, or else says that it does.
    ///
    /// Unless the lines for better results `are_better_complete`, this one gives no way up beyond
    /// those that they have inherited: none by a margin, and none by "otherwise".
    fn claim(
        &mut self,
        line: &Cube,
        [above, below]: [Choice; 2],
        are_better_complete: bool,
    ) -> (Vec<Ways>, Otherwise) {
        let Some(mut up) = self.list(&above, line) else {
            let down = self.list(&below, line).filter(says_anything);
            return (Vec::from_iter(down), Otherwise::Unsaid);
        };
        let is_last = self.question.is_last_chance() && self.finder.is_asked(Side::Below);
        let is_up_complete = up.coverage == Coverage::Complete;
        let by_margin = match is_last && is_up_complete && are_better_complete {
            true => self.add_ways_by_margin(&mut up, line, &above),
            false => Vec::new(),
        };

        // Where every outcome settles it, the shorter list and "otherwise" say all.
        let may_tell_down = by_margin.is_empty()
            && (are_better_complete || below.rest == Set::EMPTY)
            && self.leaves_only_opposite(&below);
        let is_down_shorter = may_tell_down && below.length() + 1 < above.length();
        if is_up_complete
            && !up.ways.is_empty()
            && !is_down_shorter
            && self.leaves_only_opposite(&above)
            && let Some(otherwise) = self.opposite(&above, line, &by_margin)
        {
            return (vec![up], otherwise);
        }
        let down = self.list(&below, line).filter(says_anything);
        let is_down_complete = down
            .as_ref()
            .is_none_or(|down| down.coverage == Coverage::Complete);
        if may_tell_down
            && is_down_complete
            && down.is_some()
            && let Some(otherwise) = self.opposite(&below, line, &[])
        {
            return (Vec::from_iter(down), otherwise);
        }

        // With no match to come, all that the ways up leave is a tie at best. That can stand for
        // a long list of ways down.
        let is_down_short =
            is_down_complete && by_margin.is_empty() && below.length() <= self.limits.most_ways;
        let keeps_down =
            down.is_none() || !is_last || up.ways.is_empty() || is_up_complete && is_down_short;
        let otherwise = if !is_last || !is_up_complete {
            Otherwise::Unsaid
        } else if !keeps_down || !is_down_complete {
            Otherwise::TiedAtBest
        } else if self.finder.diagram.and(above.rest, below.rest) != Set::EMPTY {
            Otherwise::Tied
        } else {
            Otherwise::Unsaid
        };
        let lists = chain(Some(up).filter(says_anything), down.filter(|_| keeps_down));
        (lists.collect(), otherwise)
    }

    /// `choice` with its exceptions, if its side is asked about.
    fn list(&mut self, choice: &Choice, line: &Cube) -> Option<Ways> {
        let (side, mut coverage) = (choice.side, self.coverage(choice));
        let holds_outright = |way: &&Results| {
            let cases = self.cases(&[narrowed(line, way)]);
            self.gaps.is_empty() || self.gaps.is_ruled_out_anyway(&self.upset(side), &cases)
        };
        let (outright, mut excepted): (Vec<_>, Vec<_>) =
            choice.ways.iter().partition(holds_outright);
        let cubes = excepted.iter().map(|way| narrowed(line, way)).collect_vec();
        let swing = self
            .gaps
            .least_swing(&self.upset(side), &self.cases(&cubes));
        if swing.is_none() && !excepted.is_empty() {
            (excepted, coverage) = (Vec::new(), Coverage::Unknown);
        }
        let outright = outright.into_iter().map(|way| self.way(way, None, None));
        let ways = chain(
            outright,
            excepted.into_iter().map(|way| self.way(way, None, swing)),
        );
        self.finder.is_asked(side).then(|| Ways {
            side,
            ways: ways.collect(),
            coverage,
        })
    }

    /// That all which `choice` and the ways `by_margin` leave is on the other side.
    fn opposite(
        &mut self,
        choice: &Choice,
        line: &Cube,
        by_margin: &[(i32, Results)],
    ) -> Option<Otherwise> {
        let side = choice.side.opposite();
        if choice.rest == Set::EMPTY {
            return Some(Otherwise::Unsaid);
        }
        let mut swing = self.exception(side, choice.rest)?;
        // A margin that is given as a way is no exception as well.
        let mut rest = choice.clone();
        for (margin, way) in by_margin {
            if swing.and_then(|swing| swing.margin) >= Some(i64::from(*margin)) {
                self.add(&mut rest, line, way);
            }
        }
        if rest.rest != choice.rest {
            swing = self.exception(side, rest.rest)?;
        }
        Some(Otherwise::Settled(side, swing))
    }

    /// The exception, if any, to the team being on `side` throughout `set`. `None` if it is not found.
    fn exception(&mut self, side: Side, mut set: Set) -> Option<Option<Swing>> {
        let (diagram, mut cubes) = (&mut self.finder.diagram, Vec::new());
        let outside = diagram.not(set);
        while let Some(point) = diagram.sample(set).filter(|_| !self.gaps.is_empty()) {
            if cubes.len() == MOST_CASES {
                return None;
            }
            let cube = diagram.widen(point, outside, 0..point.len());
            let found = diagram.cube(&cube);
            set = diagram.minus(set, found);
            cubes.push(cube);
        }
        let (upset, cases) = (self.upset(side), self.cases(&cubes));
        match self.gaps.is_ruled_out_anyway(&upset, &cases) {
            true => Some(None),
            false => self.gaps.least_swing(&upset, &cases).map(Some),
        }
    }

    fn way(&self, results: &Results, margin: Option<i32>, swing: Option<Swing>) -> Way {
        let positions = &self.question.round.positions;
        let results = results
            .iter()
            .map(|&(at, mask)| (positions[at], Outcomes(mask)));
        Way {
            margin,
            results: results.collect(),
            swing,
        }
    }

    /// The goal that the team ends on the other side than `side`.
    fn upset(&self, side: Side) -> Goal<'c> {
        Goal::new(self.question.team, self.question.cut, side.far_end())
    }

    fn cases(&self, cubes: &[Cube]) -> Vec<Vec<Outcomes>> {
        let RoundQuestion { round, context, .. } = self.question;
        cubes
            .iter()
            .map(|cube| round.domains(context, cube))
            .collect()
    }
}

fn says_anything(list: &Ways) -> bool {
    !list.ways.is_empty() || list.coverage != Coverage::Complete
}

/// How many ways these come to, where up to three single results of one sort are said as one.
fn room_for<'a>(ways: impl IntoIterator<Item = &'a Results>) -> usize {
    let is_draw = |mask| mask == Outcomes::from(Outcome::Draw).0;
    let (singles, others): (Vec<_>, Vec<_>) =
        (ways.into_iter()).partition(|way| matches!(way[..], [(_, mask)] if !is_draw(mask)));
    let sorts = singles.iter().counts_by(|way| way[0].1.count_ones());
    others.len()
        + sorts
            .values()
            .map(|ways| ways.div_ceil(SHORT))
            .sum::<usize>()
}
