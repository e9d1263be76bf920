//! Sharing the time among questions, so that a hard one can't starve the easy ones.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use itertools::Itertools;
use league_bounds::Solver;

use super::Analysis;

/// What each question gets at first. It is spent in vain on a hard one, so it is just long enough
/// for most.
const FIRST_TRY: Duration = Duration::from_millis(50);

/// An answer that more time may better.
pub(super) trait Attempt {
    fn is_cut_short(&self) -> bool;

    /// Takes in what another attempt at the same question proved.
    fn merge(&mut self, other: Self);
}

impl Analysis<'_> {
    /// Answers `questions`: each with a short try first, and then the hard ones with equal shares
    /// of the time that is left.
    pub(super) fn easy_first<Q, A: Attempt>(
        &self,
        questions: &[Q],
        ask: impl Fn(&Solver, &Q) -> A,
    ) -> Vec<A> {
        let can_stop = self.deadline.is_some() || self.cancelled.is_some();
        if questions.len() == 1 || !can_stop {
            return questions.iter().map(|it| ask(&self.solver, it)).collect();
        }
        let share = |sharers: usize| Some(self.time_left()? / sharers as u32);
        let ask_for = |limit: Option<Duration>, question: &Q| match limit {
            Some(limit) => ask(&self.solver.clone().time_limit(limit), question),
            None => ask(&self.solver, question),
        };
        let tries = questions.iter().enumerate().map(|(at, question)| {
            let limit = share(questions.len() - at).map_or(FIRST_TRY, |it| it.min(FIRST_TRY));
            ask_for(Some(limit), question)
        });
        let mut answers = tries.collect_vec();
        loop {
            let hard = answers.iter().positions(A::is_cut_short).collect_vec();
            for (done, &at) in hard.iter().enumerate() {
                if self.is_stopped() {
                    return answers;
                }
                answers[at].merge(ask_for(share(hard.len() - done), &questions[at]));
            }
            // A question that ends early leaves time for those before it.
            if hard.len() < 2 {
                return answers;
            }
        }
    }

    /// The same analysis, which stops this long before the deadline.
    pub(super) fn leaving(&self, reserve: Duration) -> Self {
        match self.time_left() {
            Some(left) => self.clone().time_limit(left.saturating_sub(reserve)),
            None => self.clone(),
        }
    }

    fn time_left(&self) -> Option<Duration> {
        Some(self.deadline?.saturating_duration_since(Instant::now()))
    }

    pub(super) fn is_stopped(&self) -> bool {
        let mut flag = self.cancelled.iter();
        self.time_left() == Some(Duration::ZERO) || flag.any(|it| it.load(Ordering::Relaxed))
    }
}

impl<A: Attempt> Attempt for Vec<A> {
    fn is_cut_short(&self) -> bool {
        self.iter().any(A::is_cut_short)
    }

    fn merge(&mut self, other: Self) {
        self.iter_mut()
            .zip(other)
            .for_each(|(own, other)| own.merge(other));
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::Season;

    /// How many more attempts a question takes.
    impl Attempt for usize {
        fn is_cut_short(&self) -> bool {
            *self > 0
        }

        fn merge(&mut self, _: Self) {
            *self -= 1;
        }
    }

    #[test]
    fn every_question_is_tried_before_a_hard_one_gets_more_time() {
        let season = Season::builder(["Ash", "Elm"]).unwrap().build();
        let analysis = Analysis::new(&season).time_limit(Duration::from_secs(3600));
        let asked = RefCell::new(String::new());
        let answers = analysis.easy_first(&[('a', 2), ('b', 0), ('c', 1)], |_, &(name, left)| {
            asked.borrow_mut().push(name);
            left
        });
        assert_eq!((asked.take().as_str(), answers), ("abcaca", vec![0, 0, 0]));
    }
}
