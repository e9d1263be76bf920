//! What a round can settle, in short: a few proved claims for each of a team's own results.

use crate::model::{Outcomes, Side};
use crate::questions::swing::Swing;

/// How long a [`Brief`] may be, and how hard it is searched for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BriefLimits {
    /// The most ways in a list. Up to three single results of one sort count as one way.
    pub most_ways: usize,
    /// The most results in a way. A team that can become sure of the cut is given one way of up to
    /// 12 all the same.
    pub longest_way: usize,
    /// Whether to search ten times as long. That is always done for a team's last match, and across
    /// groups, where verdicts are cheap.
    pub is_thorough: bool,
}

/// The short part of a team's [`Conditions`](crate::Conditions), as claims that are each proved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Brief {
    /// The side that the team is sure of before the round, if that was asked about.
    pub settled: Option<Side>,
    /// The position in the round of the team's first match there.
    pub game: Option<usize>,
    /// One for each of its results in that match, the best first. Complete ones that are equal are
    /// joined. There are none if it is settled, or if it is too far from the cut.
    pub claims: Vec<Claim>,
    /// Whether no later match bears on it.
    pub is_last_chance: bool,
    /// Whether time ran out, so that short ways may be missing.
    pub is_stopped: bool,
}

/// What is proved for some results of the team's own match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// Those results. All of them, if it has no match.
    pub own: Outcomes,
    /// The ways to one side, or to both. A side that was asked about is missing only if there is no
    /// way to it, if `otherwise` covers it, or if the other list is incomplete.
    pub lists: Vec<Ways>,
    /// What holds where none of the ways does.
    pub otherwise: Otherwise,
}

/// Ways for a team to become sure of one side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ways {
    /// That side.
    pub side: Side,
    /// Those with no exception come first. The others all have the same one.
    pub ways: Vec<Way>,
    /// Whether they are all that there are.
    pub coverage: Coverage,
}

/// Results that are enough together. One that asks for nothing always holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way {
    /// The least margin of the team's own, if one is asked for. That of a defeat is negative.
    pub margin: Option<i32>,
    /// Each is a match's position in the round, and the outcomes that will do.
    pub results: Vec<(usize, Outcomes)>,
    /// The exception to it.
    pub swing: Option<Swing>,
}

/// Whether a list has every outcome of the round that is enough whatever the scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// It has them all.
    Complete,
    /// There are more.
    Partial,
    /// The search didn't show whether there are more.
    Unknown,
}

/// What is proved about the outcomes that the ways of a [`Claim`] leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Otherwise {
    /// There are none, or they settle nothing, or nothing is proved of them all.
    Unsaid,
    /// Each makes the team sure of this side, with this exception.
    Settled(Side, Option<Swing>),
    /// Each leaves it to tie-breaks, with no match to come.
    Tied,
    /// Some do, and the others put the team below the cut.
    TiedAtBest,
}

impl Claim {
    /// Whether none of its lists leaves a way out.
    pub fn is_complete(&self) -> bool {
        (self.lists.iter()).all(|list| list.coverage == Coverage::Complete)
    }

    /// All of its ways, to either side.
    pub fn ways(&self) -> impl Iterator<Item = &Way> {
        self.lists.iter().flat_map(|list| &list.ways)
    }
}

impl Way {
    /// Whether it asks for nothing but the team's own result.
    pub fn is_unconditional(&self) -> bool {
        self.margin.is_none() && self.results.is_empty()
    }
}
