//! The guesses made in reading a file.

use std::fmt;

use contest_text::Quoted;

use crate::wording::{alias, count, lines, quoted, times};

/// A guess, or something left out. Its `Display` ends with the way to overrule it, named as on
/// the command line: `--meetings` is [`Choices::meetings`](crate::Choices::meetings), and so on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// The file is not UTF-8, and was read as Windows-1252.
    #[non_exhaustive]
    Windows1252 {
        /// The first line that isn't UTF-8.
        line: usize,
    },
    /// Titles, headings, byes, and matches whose teams are not known yet were skipped.
    #[non_exhaustive]
    NotMatches {
        /// Where they are.
        lines: Vec<usize>,
    },
    /// Rows with a blank season or division were given that of the row above.
    #[non_exhaustive]
    LabelCarriedDown {
        /// Where they are.
        lines: Vec<usize>,
    },
    /// Scores were read with the home team first, though its column comes second.
    HomeGoalsFirst,
    /// Awarded matches had no score that fits their winner, so they count as 3-0.
    #[non_exhaustive]
    AwardedWithoutScore {
        /// Where they are.
        lines: Vec<usize>,
    },
    /// The winner that a row names is not the one that its score gives. The score counts.
    #[non_exhaustive]
    WinnerDiffers {
        /// Where they are.
        lines: Vec<usize>,
    },
    /// Matches seem played but have no final score, so they are still to play.
    #[non_exhaustive]
    FinishedWithoutScore {
        /// Where they are.
        lines: Vec<usize>,
    },
    /// Matches have a score but were not finished, so they are still to play.
    #[non_exhaustive]
    UnfinishedScore {
        /// Where they are.
        lines: Vec<usize>,
    },
    /// Cancelled matches count as still to play.
    #[non_exhaustive]
    Cancelled {
        /// Where they are.
        lines: Vec<usize>,
    },
    /// Two spellings were taken for one club.
    #[non_exhaustive]
    Joined {
        /// The spelling that was dropped.
        spelling: String,
        /// The spelling that was kept.
        club: String,
    },
    /// Names that look like one club's were kept apart.
    #[non_exhaustive]
    KeptApart {
        /// The names.
        names: Vec<String>,
    },
    /// Knock-out matches were left out.
    #[non_exhaustive]
    PlayOffs {
        /// Where they are.
        lines: Vec<usize>,
    },
    /// A stage is named like a play-off, but the league needs its matches, so they count.
    #[non_exhaustive]
    MisnamedStage {
        /// Its label.
        stage: String,
    },
    /// Several stages were added up into one table.
    #[non_exhaustive]
    StagesAdded {
        /// Their labels.
        stages: Vec<String>,
    },
    /// The league seems to split into groups, and was ranked by points alone, as chosen.
    SplitIgnored,
    /// A match that is listed twice counts once. Where there are many, they share a note.
    #[non_exhaustive]
    ListedTwice {
        /// The first one's home team.
        home: String,
        /// Its away team.
        away: String,
        /// The lines that were left out.
        lines: Vec<usize>,
    },
    /// A team is at home to another more often than its share, so a row may be a repeat.
    #[non_exhaustive]
    HostsTooOften {
        /// The home team of the first such pair.
        home: String,
        /// The away team.
        away: String,
        /// The lines of those matches, which all count.
        lines: Vec<usize>,
    },
    /// Matches were added to fill a round robin.
    #[non_exhaustive]
    FixturesAdded {
        /// How many.
        matches: usize,
        /// The number of teams.
        teams: usize,
        /// How often each pair now meets.
        meetings: usize,
    },
    /// Every pair meets equally often, but not twice, and that was taken as the whole season.
    #[non_exhaustive]
    TakenAsWhole {
        /// How often each pair meets.
        meetings: usize,
    },
    /// Teams have unequal numbers of matches.
    #[non_exhaustive]
    UnequalSchedule {
        /// A team with the fewest.
        team: String,
        /// How many it has.
        matches: usize,
        /// The most that any team has.
        most: usize,
    },
    /// Matches lack usable dates, so the first one listed was taken as the next.
    NextByFileOrder,
}

impl Note {
    /// Whether a verdict may rest on this guess, so that it belongs in the answer itself.
    pub fn is_assumption(&self) -> bool {
        matches!(
            self,
            Self::FixturesAdded { .. }
                | Self::TakenAsWhole { .. }
                | Self::UnequalSchedule { .. }
                | Self::PlayOffs { .. }
                | Self::StagesAdded { .. }
                | Self::SplitIgnored
                | Self::Cancelled { .. }
        )
    }

    /// Takes in the lines of `other`, if it is the same doubt about other rows.
    pub(crate) fn absorb(&mut self, other: &Self) -> bool {
        match (self, other) {
            (Self::AwardedWithoutScore { lines }, Self::AwardedWithoutScore { lines: more })
            | (Self::LabelCarriedDown { lines }, Self::LabelCarriedDown { lines: more })
            | (Self::WinnerDiffers { lines }, Self::WinnerDiffers { lines: more })
            | (Self::FinishedWithoutScore { lines }, Self::FinishedWithoutScore { lines: more })
            | (Self::UnfinishedScore { lines }, Self::UnfinishedScore { lines: more }) => {
                lines.extend(more);
                true
            }
            _ => false,
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let some = |noun, at: &[usize]| format!("{} ({})", count(at.len(), noun), lines(at));
        let to_play = |noun, at| {
            let matches = some(noun, at);
            format!("counted {matches} as still to play; --assume gives one a result")
        };
        formatter.write_str(&match self {
            Self::Windows1252 { line } => format!(
                "line {line} is not UTF-8, so it was read as Windows-1252; if names look wrong, \
                 save the file as UTF-8"
            ),
            Self::NotMatches { lines } => {
                format!(
                    "skipped {} with no match between two known teams",
                    some("row", lines)
                )
            }
            Self::LabelCarriedDown { lines } => format!(
                "gave {} with no season or division that of the row above; for another, put it in \
                 the file",
                some("row", lines)
            ),
            Self::HomeGoalsFirst => "read each score with the home team's goals first, though \
                the away team's column comes first; --away-first reads them the other way"
                .to_owned(),
            Self::AwardedWithoutScore { lines } => format!(
                "counted {} as 3-0 to the team that got it; for other goals, put them in the file",
                some("awarded match", lines)
            ),
            Self::WinnerDiffers { lines } => format!(
                "went by the score in {} whose winner is given otherwise; correct the file if the \
                 score is wrong",
                some("match", lines)
            ),
            Self::FinishedWithoutScore { lines } => {
                format!("found no final score, so {}", to_play("match", lines))
            }
            Self::UnfinishedScore { lines } => {
                format!(
                    "ignored the score so far, and {}",
                    to_play("unfinished match", lines)
                )
            }
            Self::Cancelled { lines } => to_play("cancelled match", lines),
            Self::Joined { spelling, club } => format!(
                "took {} for {}; {} keeps them apart",
                Quoted(spelling),
                Quoted(club),
                alias(spelling, spelling),
            ),
            Self::KeptApart { names } => format!(
                "took {} for different clubs; --alias \"OLD=NEW\" joins them",
                quoted(names)
            ),
            Self::PlayOffs { lines } => {
                format!(
                    "left out {}; --stage all counts them",
                    some("play-off match", lines)
                )
            }
            Self::MisnamedStage { stage } => format!(
                "counted {} despite its name, since the league needs its matches; --stage picks \
                 the stages that count",
                Quoted(stage)
            ),
            Self::StagesAdded { stages } => format!(
                "added up the stages {} in one table; --stage picks those that count",
                quoted(stages)
            ),
            Self::SplitIgnored => "this league seems to split into groups, which a table by \
                points alone ignores; --stage \"Regular season\" stops at the split"
                .to_owned(),
            Self::ListedTwice { home, away, lines } => format!(
                "{} vs {} is listed twice{}, so left out {}; --meetings listed keeps every row",
                Quoted(home),
                Quoted(away),
                if lines.len() > 1 {
                    ", as are others"
                } else {
                    ""
                },
                some("row", lines)
            ),
            Self::HostsTooOften { home, away, lines } => format!(
                "counted {} in which {} is at home to {}, which is more than its share; if one \
                 repeats another, take it out of the file",
                some("match", lines),
                Quoted(home),
                Quoted(away)
            ),
            Self::FixturesAdded {
                matches,
                teams,
                meetings,
            } => format!(
                "added {} to complete a round robin in which {teams} teams meet {}; --meetings N \
                 or --meetings listed sets another schedule",
                count(matches, "unplayed match"),
                times(*meetings)
            ),
            Self::TakenAsWhole { meetings } => format!(
                "every pair meets {}, which was taken as the whole season; --meetings N adds more",
                times(*meetings)
            ),
            Self::UnequalSchedule {
                team,
                matches,
                most,
            } => format!(
                "{} has {} in the file where others have up to {most}; --alias joins two \
                 spellings, and --meetings sets the schedule",
                Quoted(team),
                count(matches, "match")
            ),
            Self::NextByFileOrder => "took the first unplayed match in the file as the next, \
                for want of dates; --against names the opponent"
                .to_owned(),
        })
    }
}
