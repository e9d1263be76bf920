//! Choosing and proving one team's claims.
//!
//! A *line* is the cube of the round's outcomes in which the team has one result of its own. The
//! ways are sought as if its wide gaps in goal difference stayed. Those that don't hold without that
//! get an exception.

mod margin;

use itertools::{Itertools, Position, chain, izip};

use super::claim::{BriefLimits, Claim, Coverage, Otherwise, Way, Ways};
use super::cube::{Cube, MAX_MATCHES, Mask, Results, holds_throughout, narrowed};
use super::diagram::Set;
use super::round::RoundQuestion;
use super::ways::{SHORT, WayFinder, results};
use crate::model::{Outcome, Outcomes, Side};
use crate::questions::swing::{Gaps, Swing, is_ruled_out};

/// The most results in a team's only way up.
const LONGEST_ONLY_WAY: usize = 12;
/// The most cubes that are asked about, to find the exception to "otherwise".
const MOST_CASES: usize = 64;

pub struct Prover<'a, 'b, 'c> {
    pub question: RoundQuestion<'c>,
    pub gaps: &'c Gaps<'c>,
    /// It searches the league in which the gaps stay.
    pub finder: WayFinder<'a, 'b>,
    pub limits: BriefLimits,
}

/// The ways to one side that are chosen for one line.
#[derive(Clone)]
struct Choice {
    side: Side,
    line: Cube,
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

impl Prover<'_, '_, '_> {
    pub fn claims(mut self) -> Vec<Claim> {
        let (round, team) = (self.question.round, self.question.team.index());
        let own_game = self.question.own_game();
        let own_results = match own_game {
            Some(at) => results(round.context.league.scoring, round.games[at].away() == team),
            None => vec![Outcomes(round.any)],
        };
        let line = |own: &Outcomes| {
            let result = own_game.map(|at| (at, own.0));
            narrowed(&[round.any; MAX_MATCHES], result.as_slice())
        };
        let lines = own_results.iter().map(line).collect_vec();
        let mut above = self.choose_in_turn(Side::Above, lines.iter().rev());
        above.reverse();
        let below = self.choose_in_turn(Side::Below, lines.iter());
        let mut claims: Vec<Claim> = Vec::new();
        for (own, above, below) in izip!(own_results, above, below) {
            let are_better_complete = claims.iter().all(Claim::is_complete);
            let (lists, otherwise) = self.claim(&above, &below, are_better_complete);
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
            line: *line,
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
                Some(wider) => self.add(&mut choice, wider),
                None if self.finder.decide(side, &cube, 0).is_refutation() => {
                    let wanted = self.finder.diagram.cube(&cube);
                    let wider = self.finder.any_way(line, wanted, self.finder.sure_of(side));
                    let wider = wider.filter(|wider| holds_throughout(wider, &cube));
                    self.add(&mut choice, wider.as_ref().unwrap_or(way));
                }
                None => {}
            }
        }
        let least = choice.clone();
        self.add_while_room(&mut choice, &found, most_ways);
        if let Some(way) = self.long_way(&choice).filter(|way| way.len() <= longest) {
            let has_room = room_for(chain(&choice.ways, [&way])) <= most_ways;
            let mut longer = choice.clone();
            self.add(&mut longer, &way);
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
            self.add_while_room(&mut choice, &chosen, most_ways.div_ceil(2));
        }
        choice.ways.sort_by_key(Vec::len);
        choice
    }

    fn add_while_room(&mut self, choice: &mut Choice, ways: &[Results], room: usize) {
        for way in ways {
            if room_for(chain(&choice.ways, [way])) <= room {
                self.add(choice, way);
            }
        }
    }

    /// Adds `way`, unless the others have all that it has.
    fn add(&mut self, choice: &mut Choice, way: &Results) {
        let cube = narrowed(&choice.line, way);
        let rest = self.finder.diagram.without_cube(choice.rest, &cube);
        if rest != choice.rest {
            choice.rest = rest;
            choice.ways.push(way.clone());
        }
    }

    /// One more way than `choice` has, of any length.
    fn long_way(&mut self, choice: &Choice) -> Option<Results> {
        let sure = self.finder.sure_of(choice.side);
        let wanted = self.finder.diagram.and(choice.rest, sure);
        self.finder.any_way(&choice.line, wanted, sure)
    }

    fn coverage(&mut self, choice: &Choice) -> Coverage {
        let sure = self.finder.sure_of(choice.side);
        let not_sure = self.finder.not_sure_of(choice.side);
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
    /// A worse result must not seem to have more ways up than a better one. So it gets ways by a
    /// margin, or by "otherwise", only if the lines for all better results are complete.
    fn claim(
        &mut self,
        above: &Choice,
        below: &Choice,
        are_better_complete: bool,
    ) -> (Vec<Ways>, Otherwise) {
        let Some(mut up) = self.list(above) else {
            let down = self.list(below).filter(says_anything);
            return (Vec::from_iter(down), Otherwise::Unsaid);
        };
        let is_last = self.question.is_last_chance() && self.finder.is_asked(Side::Below);
        let is_up_complete = up.coverage == Coverage::Complete;
        let by_margin = match is_last && is_up_complete && are_better_complete {
            true => self.add_ways_by_margin(&mut up, above),
            false => Vec::new(),
        };

        // Where every outcome settles it, the shorter list and "otherwise" say all.
        let may_tell_down = by_margin.is_empty()
            && (are_better_complete || below.rest == Set::EMPTY)
            && self.leaves_only_opposite(below);
        let is_down_shorter = may_tell_down && below.length() + 1 < above.length();
        if is_up_complete
            && !up.ways.is_empty()
            && !is_down_shorter
            && self.leaves_only_opposite(above)
            && let Some(otherwise) = self.opposite(above, &by_margin)
        {
            return (vec![up], otherwise);
        }
        let down = self.list(below).filter(says_anything);
        let is_down_complete = down.iter().all(|it| it.coverage == Coverage::Complete);
        if may_tell_down
            && is_down_complete
            && down.is_some()
            && let Some(otherwise) = self.opposite(below, &[])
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
    fn list(&mut self, choice: &Choice) -> Option<Ways> {
        let (side, mut coverage) = (choice.side, self.coverage(choice));
        let (round, upset) = (self.question.round, self.question.upset(side));
        let case = |way: &&Results| round.domains(&narrowed(&choice.line, way));
        let holds_outright = |way: &&Results| {
            self.gaps.is_empty() || is_ruled_out(round.context, &upset, &[case(way)])
        };
        let (outright, excepted): (Vec<_>, Vec<_>) = choice.ways.iter().partition(holds_outright);
        let mut ways = Vec::from_iter(outright.iter().map(|way| self.way(way, None, None)));
        let cases = excepted.iter().map(case).collect_vec();
        match self.gaps.least_swing(&upset, &cases) {
            None if !excepted.is_empty() => coverage = Coverage::Unknown,
            swing => ways.extend(excepted.iter().map(|way| self.way(way, None, swing))),
        }
        self.finder.is_asked(side).then_some(Ways {
            side,
            ways,
            coverage,
        })
    }

    /// That all which `choice` and the ways `by_margin` leave is on the other side.
    fn opposite(&mut self, choice: &Choice, by_margin: &[(i32, Results)]) -> Option<Otherwise> {
        let side = choice.side.opposite();
        if choice.rest == Set::EMPTY {
            return Some(Otherwise::Unsaid);
        }
        let mut swing = self.exception(side, choice.rest)?;
        // A margin that is already given as a way need not be given again as an exception.
        let mut rest = choice.clone();
        for (margin, way) in by_margin {
            if swing.and_then(|swing| swing.margin) >= Some(i64::from(*margin)) {
                self.add(&mut rest, way);
            }
        }
        if rest.rest != choice.rest {
            swing = self.exception(side, rest.rest)?;
        }
        Some(Otherwise::Settled(side, swing))
    }

    /// The exception, if any, to the team being on `side` throughout `set`. `None` if it is not found.
    fn exception(&mut self, side: Side, mut set: Set) -> Option<Option<Swing>> {
        let (diagram, mut cases) = (&mut self.finder.diagram, Vec::new());
        let outside = diagram.not(set);
        while let Some(point) = diagram.sample(set).filter(|_| !self.gaps.is_empty()) {
            if cases.len() == MOST_CASES {
                return None;
            }
            let cube = diagram.widen(point, outside, 0..point.len());
            set = diagram.without_cube(set, &cube);
            cases.push(self.question.round.domains(&cube));
        }
        let upset = self.question.upset(side);
        match is_ruled_out(self.question.round.context, &upset, &cases) {
            true => Some(None),
            false => self.gaps.least_swing(&upset, &cases).map(Some),
        }
    }

    fn way(&self, results: &Results, margin: Option<i32>, swing: Option<Swing>) -> Way {
        let positions = &self.question.round.positions;
        let as_given = |&(at, mask): &(usize, Mask)| (positions[at], Outcomes(mask));
        Way {
            margin,
            results: results.iter().map(as_given).collect(),
            swing,
        }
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
    let lists_of_singles: usize = sorts.values().map(|ways| ways.div_ceil(SHORT)).sum();
    others.len() + lists_of_singles
}
