//! What a control for the rules can offer.

use league_bounds::{Sport, TieBreak};
use serde::Serialize;

use crate::render::phrases::capitalised;
use crate::render::vocabulary::Vocabulary;
use crate::rules::built_in::BuiltIn;

/// The competitions, sports and tie-breaks that rules can name, each with its words.
#[derive(Serialize)]
pub struct Choices {
    competitions: Vec<[String; 2]>,
    sports: Vec<[String; 2]>,
    tie_breaks: Vec<[String; 2]>,
}

impl Choices {
    /// The choices, in the words of `sport`.
    pub fn for_sport(sport: Sport) -> Self {
        let competition =
            |it: &BuiltIn| [it.name().to_owned(), it.rules().name.unwrap_or_default()];
        let named = |sport: Sport| {
            let words = sport.to_string().replace('-', " ");
            [sport.to_string(), capitalised(&words)]
        };
        let tie_break = |criterion: TieBreak| {
            let words = Vocabulary::of_sport(sport).criterion(criterion);
            [criterion.to_string(), capitalised(&words)]
        };
        Self {
            competitions: BuiltIn::all().iter().map(competition).collect(),
            sports: Sport::ALL.map(named).into(),
            tie_breaks: TieBreak::all().map(tie_break).collect(),
        }
    }
}
