//! What one search proves.

use super::witness::Witness;
use crate::answer::Doubt;
use crate::engine::{Clock, TeamSet};

#[derive(Clone, Debug)]
pub enum Verdict<T = Witness> {
    Witness(T),
    /// With the teams that stand in the way.
    Refutation(TeamSet),
    Unknown(Doubt),
}

impl<T> Verdict<T> {
    /// A refutation that names no team.
    pub const REFUTED: Self = Self::Refutation(TeamSet::EMPTY);

    /// The verdict of `search` with ever more work, until it is known or time is over.
    pub fn in_time(clock: &Clock, mut search: impl FnMut(u64) -> Self) -> Self {
        let mut verdict = Self::Unknown(Doubt::Stopped);
        clock.round_robin([()], |(), work| {
            verdict = search(work);
            !verdict.is_stopped()
        });
        verdict
    }

    /// The verdict on "this, or else `other`".
    pub fn or_else(self, other: impl FnOnce() -> Self) -> Self {
        if let Self::Witness(_) = self {
            return self;
        }
        match (self, other()) {
            (Self::Refutation(one), Self::Refutation(other)) => Self::Refutation(one | other),
            (Self::Refutation(_), other) | (_, other @ Self::Witness(_)) => other,
            (_, stopped @ Self::Unknown(Doubt::Stopped)) => stopped,
            (unknown, _) => unknown,
        }
    }

    /// The verdict on "one or another of `cases`".
    pub fn any<C>(cases: impl IntoIterator<Item = C>, mut decide: impl FnMut(C) -> Self) -> Self {
        (cases.into_iter()).fold(Self::REFUTED, |so_far, case| {
            so_far.or_else(|| decide(case))
        })
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Verdict<U> {
        self.and_then(|witness| Verdict::Witness(change(witness)))
    }

    /// The same, but that a refutation names `teams`.
    pub fn blaming(self, teams: TeamSet) -> Self {
        match self {
            Self::Refutation(_) => Self::Refutation(teams),
            verdict => verdict,
        }
    }

    /// The verdict of `next` on the witness, if there is one.
    pub fn and_then<U>(self, next: impl FnOnce(T) -> Verdict<U>) -> Verdict<U> {
        match self {
            Self::Witness(witness) => next(witness),
            Self::Refutation(teams) => Verdict::Refutation(teams),
            Self::Unknown(doubt) => Verdict::Unknown(doubt),
        }
    }

    pub fn is_refutation(&self) -> bool {
        matches!(self, Self::Refutation(_))
    }

    /// Whether more work may settle it.
    pub fn is_stopped(&self) -> bool {
        matches!(self, Self::Unknown(Doubt::Stopped))
    }
}
