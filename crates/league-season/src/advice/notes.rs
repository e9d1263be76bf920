//! The ways to overrule each note.

use super::{Advice, alias, key, listed, meetings, set};
use crate::note::{Note, Phase, RowNote};

impl Note {
    /// The ways to overrule it.
    pub fn advice(&self) -> Vec<Advice> {
        vec![match self {
            Self::Rows { kind, .. } => return Vec::from_iter(kind.advice()),
            Self::FixturesAdded {
                phase: Phase::BeforeSplit,
                ..
            } => key("split", "says how many matches come before it"),
            Self::FixturesAdded {
                phase: Phase::AfterSplit,
                ..
            } => key("split-meetings", "says how often they meet"),
            Self::FixturesAdded { .. } => {
                return vec![meetings(), listed()];
            }
            Self::Joined(aliases) => set(
                "alias",
                aliases.iter().take(1).map(|[old, _]| alias([old, old])),
                "keeps a name apart",
            ),
            Self::TakenAsListed => listed(),
            Self::NextByFileOrder => key("against", "names the opponent").for_question(),
            Self::StagesAdded(_) => key("stage", "picks the stages that count"),
            Self::OneTable => {
                return vec![
                    key("split", "gives a split"),
                    key("group", "names a conference"),
                ];
            }
            Self::TieAcrossSplit(_) => key("tie-breaks", "may part them"),
            Self::LaterResultsWait(_) => key("assume", "gives it a result"),
            Self::Ungrouped(_) => key("group", "names it"),
            Self::PointsGiven { .. } => key("deduct", "with a positive number takes points away"),
            Self::DeductedFromTable(_) => key("deduct", "is not needed if the table counts them"),
            Self::TableNotRewound(_) => key("standings", "takes the table of that day"),
            Self::ZonesFitted { .. } => key("zone", "replaces one of the same name"),
            _ => return Vec::new(),
        }]
    }
}

impl RowNote {
    fn advice(&self) -> Option<Advice> {
        Some(match self {
            Self::Cancelled => key("cancelled", "names one that will never be played"),
            Self::PlayOff | Self::Bracket | Self::KnockOut => set("stage", ["all"], "counts them"),
            Self::OtherStages(_) | Self::Misnamed(_) => key("stage", "picks the stages that count"),
            Self::ListedTwice(_) => set(
                "meetings",
                ["listed"],
                "keeps every row, if the stage is `all` too",
            ),
            Self::Bye(name) => set("alias", [alias([name, name])], "makes it a team"),
            _ => return None,
        })
    }
}
