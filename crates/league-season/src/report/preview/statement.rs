//! One team's claims as they are told: in a sentence or two if they are few and complete, and else
//! in a line for each of its results. A way is left out only of a list that is marked as incomplete.

use itertools::{Itertools, chain};
use league_bounds::{
    Brief, Claim, Coverage, Cut, Otherwise, Outcomes, Side, Swing, TieBreak, Way, Ways, Winner,
};

use crate::report::clause::{Clause, Viewpoint};

/// The most results in a sentence, the team's own among them, and the most ways.
const MOST_RESULTS: usize = 5;
const MOST_WAYS: usize = 3;
/// The most results that a team is said to need.
const MOST_NEEDED: usize = 3;

/// What is said of a team at one edge.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Content {
    Sentence(Statement),
    Lines {
        /// The position in the round of the team's match.
        game: Option<usize>,
        lines: Vec<Line>,
    },
    /// It is sure of this side before the round.
    Settled(Side),
    AlreadyThrough,
}

/// What comes of some results of the team's own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    pub own: Outcomes,
    pub statement: Statement,
    /// Whether it is incomplete or has no way, and so must have a `chance`.
    pub needs_chance: bool,
    /// The forecast's chance that the team then ends above the cut.
    pub chance: Option<f64>,
    /// Whether no later match bears on that.
    pub is_last: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Statement {
    pub parts: Vec<Part>,
    pub otherwise: Otherwise,
    /// What settles a tie, if `otherwise` speaks of one.
    pub tie: Option<TieDecider>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    /// Each of these is enough for the team to be sure of `side`.
    If {
        side: Side,
        ways: Vec<Results>,
        /// Further ways, and the exception to them.
        excepted: Option<(Vec<Results>, Swing)>,
        coverage: Coverage,
    },
    /// Without these the team ends below the cut. If that list is not complete, it needs more.
    Need {
        results: Results,
        swing: Option<Swing>,
        coverage: Coverage,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Results {
    /// With none, it always holds.
    All(Vec<Clause>),
    Any(Vec<Clause>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TieDecider {
    PlayOff,
    PlayOffOrTieBreaks,
    GoalDifference,
    TieBreaks,
}

impl Part {
    pub fn coverage(&self) -> Coverage {
        let (Self::If { coverage, .. } | Self::Need { coverage, .. }) = self;
        *coverage
    }

    /// False for an incomplete list of which no way was found.
    pub fn has_results(&self) -> bool {
        !matches!(self, Self::If { ways, excepted: None, .. } if ways.is_empty())
    }
}

impl Results {
    pub fn clauses(&self) -> &[Clause] {
        let (Self::All(clauses) | Self::Any(clauses)) = self;
        clauses
    }
}

/// Chooses the form for one team at one cut.
pub(super) struct Arranger<'a> {
    pub view: Viewpoint<'a>,
    pub brief: &'a Brief,
    pub cut: Cut,
}

/// A match's position in the round, and some of its outcomes.
type GameResult = (usize, Outcomes);

/// The clauses of a way, and its exception.
type Conjunction = (Vec<Clause>, Option<Swing>);

impl Arranger<'_> {
    /// `None` if no way is known, and the round doesn't end the matter.
    pub fn content(&self) -> Option<Content> {
        let claims = &self.brief.claims;
        let is_told = |claim: &Claim| is_told(self.brief, claim);
        if !claims.iter().any(is_told) {
            return None;
        }
        if let Some(statement) = self.sentence() {
            return Some(Content::Sentence(statement));
        }
        let lines = claims
            .iter()
            .filter(|claim| is_told(claim) || !claim.is_complete());
        let lines = lines.map(|claim| Line {
            own: claim.own,
            statement: self.line(claim),
            needs_chance: !claim.is_complete() || claim.ways().next().is_none(),
            chance: None,
            is_last: self.brief.is_last_chance,
        });
        Some(Content::Lines {
            game: self.brief.game,
            lines: lines.collect(),
        })
    }

    fn line(&self, claim: &Claim) -> Statement {
        let part = |list: &Ways| {
            let conjunction = |way: &Way| (self.clauses(way, claim.own, list.side), way.swing);
            // On a last day, one of many ways down is worth telling only if it is short.
            let is_one_of_many = self.brief.is_last_chance
                && (list.side, list.coverage) == (Side::Below, Coverage::Partial);
            let is_short = |(clauses, swing): &Conjunction| swing.is_none() && clauses.len() <= 2;
            let ways = list.ways.iter().map(conjunction);
            let ways = ways.filter(|way| !is_one_of_many || is_short(way));
            (self.need(claim, list))
                .unwrap_or_else(|| enough(list.side, ways.collect(), list.coverage))
        };
        self.statement(claim.lists.iter().map(part).collect(), claim.otherwise)
    }

    fn statement(&self, parts: Vec<Part>, otherwise: Otherwise) -> Statement {
        let has_tie = matches!(otherwise, Otherwise::Tied | Otherwise::TiedAtBest);
        Statement {
            parts,
            otherwise,
            tie: has_tie.then(|| self.tie_decider()),
        }
    }

    /// All the claims as one statement, if they are complete, short, and agree on what is left.
    fn sentence(&self) -> Option<Statement> {
        let claims = &self.brief.claims;
        if !claims.iter().all(Claim::is_complete) {
            return None;
        }
        let has_ways = |side| self.ways_to(side).next().is_some();
        let mut sides = Vec::from_iter(Side::BOTH.into_iter().filter(|&side| has_ways(side)));
        let mut rests = claims.iter().filter_map(rest_after_ways_up);
        let otherwise = match (rests.all_equal_value(), &claims[..]) {
            _ if sides.is_empty() => return None,
            (Ok(Some(otherwise)), _) if has_ways(Side::Above) => {
                // "Otherwise" stands for the ways down.
                sides = vec![Side::Above];
                otherwise
            }
            (_, [only]) => only.otherwise,
            _ if claims
                .iter()
                .all(|claim| claim.otherwise == Otherwise::Unsaid) =>
            {
                Otherwise::Unsaid
            }
            _ => return None,
        };
        let parts = sides.into_iter().map(|side| self.all_ways(side));
        Some(self.statement(parts.collect::<Option<_>>()?, otherwise))
    }

    fn ways_to(&self, side: Side) -> impl Iterator<Item = (&Claim, &Way)> {
        let lists = self.brief.claims.iter();
        let lists = lists.flat_map(|claim| claim.lists.iter().map(move |list| (claim, list)));
        let lists = lists.filter(move |(_, list)| list.side == side);
        lists.flat_map(|(claim, list)| list.ways.iter().map(move |way| (claim, way)))
    }

    /// The ways of all the claims to one side, each with the team's own result, if they are few.
    fn all_ways(&self, side: Side) -> Option<Part> {
        let (mut ways, mut own_results) = (Vec::<Conjunction>::new(), Vec::new());
        for (claim, way) in self.ways_to(side) {
            let has_it = |other: &Claim| {
                let mut theirs = self.ways_to(side).filter(|it| it.0.own == other.own);
                theirs.any(|(_, wider)| covers(wider, way))
            };
            let mut clauses = self.clauses(way, claim.own, side);
            if let Some(game) = self.brief.game
                && !self.brief.claims.iter().all(has_it)
            {
                own_results.push(claim.own);
                if way.margin.is_none() {
                    clauses.insert(0, self.view.clause_of(self.view.team, game, claim.own));
                }
            }
            if !ways.contains(&(clauses.clone(), way.swing)) {
                ways.push((clauses, way.swing));
            }
        }
        // After several ways, it would not be clear which of them an exception binds.
        let is_clear = ways.len() == 1 || ways.iter().all(|(_, swing)| swing.is_none());
        let length: usize = ways.iter().map(|(clauses, _)| clauses.len()).sum();
        let is_short = length <= MOST_RESULTS && joined(ways.clone()).len() <= MOST_WAYS;
        // A line says a result of the team's own only once.
        let is_fit = is_clear && is_short && own_results.iter().all_unique();
        is_fit.then(|| enough(side, ways, Coverage::Complete))
    }

    /// The opposite of the ways down, if they are all that `claim` has, the round ends the matter,
    /// and that comes to a plain list of other teams' results.
    fn need(&self, claim: &Claim, list: &Ways) -> Option<Part> {
        let swing = list.ways.last()?.swing;
        let is_only_list = list.side == Side::Below && claim.ways().count() == list.ways.len();
        let says_more = matches!(claim.otherwise, Otherwise::Settled(..))
            || swing.is_some() && list.coverage != Coverage::Complete;
        if !is_only_list || says_more || !self.brief.is_last_chance {
            return None;
        }
        let basis = self.view.basis;
        let results = list.ways.iter().flat_map(|way| &way.results);
        let opposites = results
            .map(|&(game, results)| (game, basis.outcomes(|other| !results.contains(other))));
        let clause = |(game, results)| self.view.clause(game, results, Side::Above);
        let results = match list.ways.len() {
            1 => Results::Any(opposites.map(clause).collect()),
            _ if list.ways.iter().all(|way| way.results.len() == 1) => {
                let opposites = opposites.sorted_by_key(|&(game, _)| game);
                let draws = basis.won_by(Winner::Neither);
                let joined =
                    opposites.coalesce(|one, next| as_draw(one, next, draws).ok_or((one, next)));
                Results::All(joined.map(clause).collect())
            }
            _ => return None,
        };
        let clauses = results.clauses();
        let is_plain = (1..=MOST_NEEDED).contains(&clauses.len())
            && clauses.iter().all(|clause| clause.subject.is_some());
        is_plain.then_some(Part::Need {
            results,
            swing,
            coverage: list.coverage,
        })
    }

    /// The clauses of `way`, when the team's own result is `own`.
    fn clauses(&self, way: &Way, own: Outcomes, side: Side) -> Vec<Clause> {
        let margin = self.brief.game.zip(way.margin).map(|(game, margin)| {
            let mut clause = self.view.clause_of(self.view.team, game, own);
            clause.deed.margin = Some(margin);
            clause
        });
        let others = way.results.iter();
        let others = others.map(|&(game, results)| self.view.clause(game, results, side));
        let own_first = chain(margin, others).sorted_by_key(|clause| clause.subject.is_some());
        own_first.collect()
    }

    fn tie_decider(&self) -> TieDecider {
        let rule = &self.view.basis.tie_rule;
        let near = (0..self.view.basis.teams()).filter(|&team| self.view.is_near(team));
        let is_played_off = rule.play_offs().contains(&self.cut.place());
        match rule.criteria().first() {
            _ if is_played_off && near.count() <= 2 => TieDecider::PlayOff,
            _ if is_played_off => TieDecider::PlayOffOrTieBreaks,
            Some(TieBreak::GoalDifference) => TieDecider::GoalDifference,
            _ => TieDecider::TieBreaks,
        }
    }
}

/// Whether `claim` is a reason to tell of the team.
pub(super) fn is_told(brief: &Brief, claim: &Claim) -> bool {
    let is_decided_now = claim.otherwise != Otherwise::Unsaid || !claim.is_complete();
    claim.ways().next().is_some() || brief.is_last_chance && is_decided_now
}

/// What `claim` says of the outcomes that its ways up don't cover. `None` if there are no such
/// outcomes, and `Some(None)` if one "otherwise" can't tell of them all.
fn rest_after_ways_up(claim: &Claim) -> Option<Option<Otherwise>> {
    let list = |side| claim.lists.iter().find(|list| list.side == side);
    let unconditional = |side| list(side)?.ways.iter().find(|way| way.is_unconditional());
    if unconditional(Side::Above).is_some() {
        return None;
    }
    Some(match (unconditional(Side::Below), list(Side::Below)) {
        (Some(way), _) if list(Side::Above).is_none() => {
            Some(Otherwise::Settled(Side::Below, way.swing))
        }
        (_, None) => Some(claim.otherwise).filter(|&rest| rest != Otherwise::Unsaid),
        _ => None,
    })
}

/// Whether `wider` holds whenever `way` does, and with no more of an exception.
fn covers(wider: &Way, way: &Way) -> bool {
    let is_implied = |&(game, allowed): &(usize, Outcomes)| {
        let mut same = way.results.iter().filter(|result| result.0 == game);
        same.any(|(_, results)| results.iter().all(|result| allowed.contains(result)))
    };
    let is_as_firm = wider.swing.is_none() || wider.swing == way.swing;
    [wider.margin, way.margin] == [None; 2] && is_as_firm && wider.results.iter().all(is_implied)
}

/// Two results of one match as one, if what they have in common is just the `draws`.
fn as_draw(one: GameResult, next: GameResult, draws: Outcomes) -> Option<GameResult> {
    let both = one.1.iter().filter(|&outcome| next.1.contains(outcome));
    (one.0 == next.0 && Outcomes::from_iter(both) == draws).then_some((one.0, draws))
}

fn enough(side: Side, ways: Vec<Conjunction>, coverage: Coverage) -> Part {
    let swing = ways.iter().find_map(|(_, swing)| *swing);
    let (outright, excepted) = ways.into_iter().partition(|(_, swing)| swing.is_none());
    Part::If {
        side,
        ways: joined(outright),
        excepted: swing.map(|swing| (joined(excepted), swing)),
        coverage,
    }
}

/// `ways`, the shortest first, with "Elm lose" and "Box lose" joined as "Elm or Box lose". Those that
/// start with "they" come before all others, so that the word can't be taken for another team.
fn joined(ways: Vec<Conjunction>) -> Vec<Results> {
    let mut joined: Vec<Results> = Vec::new();
    let ways = ways.into_iter().map(|(clauses, _)| clauses);
    for clauses in ways.sorted_by_key(|way| (way.first().map(|it| it.subject.is_some()), way.len()))
    {
        match clauses[..] {
            [only] if only.subject.is_some() => {
                let same = joined.iter_mut().find_map(|way| match way {
                    Results::Any(others) if others[0].deed == only.deed => Some(others),
                    _ => None,
                });
                match same {
                    Some(others) => others.push(only),
                    None => joined.push(Results::Any(clauses)),
                }
            }
            _ => joined.push(Results::All(clauses)),
        }
    }
    joined
}
