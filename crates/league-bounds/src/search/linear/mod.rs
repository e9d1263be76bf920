//! The puzzle as an integer program, solved by branching on its linear relaxation.
//!
//! The simplex method works in floating point, and is trusted with nothing: it only suggests
//! solutions and [certificates](certificate), which are checked in integers.

mod branch;
mod certificate;
mod model;
mod program;
mod simplex;

use super::{Choice, Effort, Plan, Puzzle, Stopped};

/// A plan for a group that drops at most `spare` of the open teams, or `None` if there is none.
pub fn solve<const WORDS: usize>(
    puzzle: &Puzzle<WORDS>,
    choice: Choice<WORDS>,
    spare: usize,
    effort: &mut Effort,
) -> Result<Option<Plan<WORDS>>, Stopped> {
    let model = model::Model::new(puzzle, choice, spare);
    effort.spend(4 * model.program.entries())?;
    Ok(branch::solve(&model.program, effort)?.map(|values| model.plan(&values)))
}
