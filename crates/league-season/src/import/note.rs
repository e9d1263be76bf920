//! Guesses about what a file's columns and cells mean.

use std::fmt;

use contest_text::Quoted;

use crate::wording::{count, lines, quoted};

/// A guess about what a file's columns or cells mean.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadingNote {
    /// The file is not UTF-8, and was read in the code page that its letters suggest.
    #[non_exhaustive]
    Encoding {
        /// The code page, such as `windows-1251`.
        name: &'static str,
        /// The first line that isn't UTF-8.
        line: usize,
    },
    /// Of a workbook's sheets, the one that holds what was looked for was read.
    #[non_exhaustive]
    SheetPicked {
        /// Its name.
        name: String,
    },
    /// No match has a result, though fields of unknown names may hold them.
    #[non_exhaustive]
    NoResults {
        /// Those fields.
        fields: Vec<String>,
    },
    /// Other fields also look like the score, and often give another.
    #[non_exhaustive]
    ScoresDisagree {
        /// The fields that were read.
        used: Vec<String>,
        /// Those that were not.
        other: Vec<String>,
    },
    /// A remark that starts by calling a match off or awarding it changed its result.
    #[non_exhaustive]
    RemarkApplied {
        /// Where they are.
        lines: Vec<usize>,
    },
    /// Matches are marked `OT` or `SO`, and count as plain wins and losses.
    #[non_exhaustive]
    Overtime {
        /// Where they are.
        lines: Vec<usize>,
    },
    /// Awarded matches have a level score and no winner, and count as draws.
    #[non_exhaustive]
    AwardedDraw {
        /// Where they are.
        lines: Vec<usize>,
    },
    /// Many matches in a row are 0-0, which may stand for no score yet. They count as draws.
    #[non_exhaustive]
    GoallessRun {
        /// Where they are.
        lines: Vec<usize>,
    },
    /// Dates without a year were given the one that keeps them near the date above.
    #[non_exhaustive]
    YearGuessed {
        /// Where their matches are.
        lines: Vec<usize>,
    },
    /// A grid gives each result twice, once from each side, and it counts once.
    MirroredGrid,
    /// Standings have no header, and their columns were taken in the usual order.
    #[non_exhaustive]
    FiguresGuessed {
        /// What they were taken for.
        columns: Vec<String>,
    },
}

impl ReadingNote {
    pub(crate) fn is_assumption(&self) -> bool {
        !matches!(
            self,
            Self::Encoding { .. } | Self::SheetPicked { .. } | Self::YearGuessed { .. }
        )
    }

    /// Takes in the lines of `other`, if it is the same doubt about other rows.
    pub(crate) fn absorb(&mut self, other: &Self) -> bool {
        match (self, other) {
            (Self::RemarkApplied { lines }, Self::RemarkApplied { lines: more })
            | (Self::Overtime { lines }, Self::Overtime { lines: more })
            | (Self::AwardedDraw { lines }, Self::AwardedDraw { lines: more })
            | (Self::GoallessRun { lines }, Self::GoallessRun { lines: more })
            | (Self::YearGuessed { lines }, Self::YearGuessed { lines: more }) => {
                lines.extend(more);
                true
            }
            (own, other) => own == other,
        }
    }
}

impl fmt::Display for ReadingNote {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hides_lines = formatter.alternate();
        let some = |noun, at: &[usize]| match hides_lines {
            true => count(at.len(), noun),
            false => format!("{} ({})", count(at.len(), noun), lines(at)),
        };
        formatter.write_str(&match self {
            Self::Encoding { name, line } => format!(
                "line {line} is not UTF-8, so its encoding was taken to be {name}; if names look \
                 wrong, save the file as UTF-8"
            ),
            Self::SheetPicked { name } => format!("read the sheet {}", Quoted(name)),
            Self::NoResults { fields } => {
                format!("found no result, though {} may hold them", quoted(fields))
            }
            Self::ScoresDisagree { used, other } => format!(
                "took the scores from {}, and not the different ones in {}",
                quoted(used),
                quoted(other)
            ),
            Self::RemarkApplied { lines } => format!(
                "went by a remark that calls off or awards {}; reword it if the score stands",
                some("match", lines)
            ),
            Self::Overtime { lines } => format!(
                "counted {} marked OT or SO by the score alone, with no points for a loss in overtime",
                some("match", lines)
            ),
            Self::AwardedDraw { lines } => format!(
                "counted {} with a level score as drawn; for a win, put its score in the file",
                some("awarded match", lines)
            ),
            Self::GoallessRun { lines } => format!(
                "counted {} in a row as 0-0 draws; if they are still to play, leave the score blank",
                some("match", lines)
            ),
            Self::YearGuessed { lines } => {
                format!("took the year of {} from the date above", some("match", lines))
            }
            Self::MirroredGrid => {
                "counted each result once, since the grid gives it from both sides".to_owned()
            }
            Self::FiguresGuessed { columns } => format!(
                "took the figures of the standings for {}; a header names them otherwise",
                quoted(columns)
            ),
        })
    }
}
