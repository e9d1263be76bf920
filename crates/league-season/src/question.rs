//! One way to ask: a question goes in, and its answer comes out in the form that was wanted.

use league_bounds::Extreme;

use crate::error::{SeasonError, SeasonErrorKind};
use crate::note::Note;
use crate::render::{self, Chart, Report};
use crate::report::analysis::Analysis;
use crate::report::round::Round;

/// What to ask about a season. Each is answered by the method of [`Analysis`] with its name.
///
/// A `team` is a name or a part of one, and without it the answer is about every team. A `place`
/// means that one or higher, and without it the answer is about each zone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(
    missing_docs,
    reason = "the fields are described above, or with the method"
)]
pub enum Question {
    /// The standings, with each team's best and worst place.
    Table,
    /// What a round can settle.
    Preview {
        team: Option<String>,
        place: Option<usize>,
        round: Round,
    },
    /// A forecast of the final table.
    Chances {
        team: Option<String>,
        runs: u64,
        seed: u64,
    },
    /// Why a place is out of reach, or can't be lost.
    Why { team: String, place: Option<usize> },
    /// Results that give a team its best or worst place.
    Scenario { team: String, extreme: Extreme },
    /// The totals that make a place possible, and certain.
    Needs {
        team: Option<String>,
        place: Option<usize>,
    },
    /// What each result of a team's next match would settle.
    Next {
        team: String,
        against: Option<String>,
    },
    /// The ranges after each date.
    History { team: Option<String> },
}

impl Question {
    /// Whether its answer may be drawn as [`Form::Svg`].
    pub fn has_chart(&self) -> bool {
        matches!(
            self,
            Self::Table
                | Self::History { .. }
                | Self::Chances { .. }
                | Self::Preview { team: Some(_), .. }
        )
    }
}

/// The form of an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Form {
    /// Text for a reader, in 80 columns
    #[default]
    Text,
    /// The same, with a terminal's colour codes
    #[cfg_attr(feature = "clap", value(skip))]
    ColouredText,
    /// Markdown, with the tables of GitHub's dialect
    #[cfg_attr(feature = "clap", value(alias = "md"))]
    Markdown,
    /// A page that needs no other file and runs no script
    Html,
    /// The headings, paragraphs, lists and tables of the text as JSON, to lay out as you like
    #[cfg_attr(feature = "clap", value(skip))]
    Blocks,
    /// One object with every figure
    Json,
    /// The figures as rows under a header
    Csv,
    /// A chart that needs no other file
    Svg,
}

/// The answer to a [`Question`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// All of it, in the form that was wanted.
    pub text: String,
    /// The guesses made in answering. Those about the season are in [`Season::notes`](crate::Season::notes).
    pub notes: Vec<Note>,
    /// Whether the time ran out with something unproved, or with a forecast unfinished.
    pub is_cut_short: bool,
}

impl Analysis<'_> {
    /// Answers `question`, with no more search than `form` needs.
    ///
    /// # Errors
    /// The question doesn't fit the season, or its answer has no chart.
    pub fn answer(&self, question: &Question, form: Form) -> Result<Answer, SeasonError> {
        if form == Form::Svg && !question.has_chart() {
            return Err(SeasonErrorKind::NoChart.into());
        }
        Ok(match question {
            Question::Table => with_chart(&self.table(), form),
            Question::History { team: None } => with_chart(&self.history()?, form),
            Question::History { team: Some(team) } => with_chart(&self.team_history(team)?, form),
            Question::Chances { team, runs, seed } => {
                with_chart(&self.chances(team.as_deref(), *runs, *seed)?, form)
            }
            Question::Preview { team, place, round } => {
                self.answer_preview(*round, team.as_deref(), *place, form)?
            }
            Question::Why { team, place } => written(&self.why(team, *place)?, form),
            Question::Scenario { team, extreme } => written(&self.scenario(team, *extreme)?, form),
            Question::Needs { team, place } => match (team, *place) {
                (Some(team), place) => written(&self.team_needs(team, place)?, form),
                (None, Some(place)) => written(&self.needs(place)?, form),
                (None, None) => written(&self.zone_needs()?, form),
            },
            Question::Next { team, against } => {
                let next = self.next(team, against.as_deref())?;
                let notes = next.note().into_iter().cloned().collect();
                Answer {
                    notes,
                    ..written(&next, form)
                }
            }
        })
    }

    /// The words of a preview take far less search than its whole conditions and its chart.
    fn answer_preview(
        &self,
        round: Round,
        team: Option<&str>,
        place: Option<usize>,
        form: Form,
    ) -> Result<Answer, SeasonError> {
        let is_words_alone = match form {
            Form::Text | Form::ColouredText | Form::Markdown | Form::Blocks => true,
            Form::Html => team.is_none(),
            Form::Json | Form::Csv | Form::Svg => false,
        };
        if is_words_alone {
            let briefing = self.briefing(round, team, place)?;
            return Ok(answer(
                render::in_words(&briefing, form),
                briefing.is_stopped(),
            ));
        }
        let preview = self.preview(round, team, place)?;
        if form != Form::Svg {
            return Ok(written(&preview, form));
        }
        let grid = preview.grid().ok_or(SeasonErrorKind::NoGrid)?;
        Ok(answer(grid.to_svg(), preview.is_cut_short()))
    }
}

fn answer(text: String, is_cut_short: bool) -> Answer {
    Answer {
        text,
        notes: Vec::new(),
        is_cut_short,
    }
}

fn written(report: &dyn Report, form: Form) -> Answer {
    answer(report.write(form), report.is_cut_short())
}

fn with_chart(report: &(impl Report + Chart), form: Form) -> Answer {
    match form {
        Form::Svg => answer(report.to_svg(), report.is_cut_short()),
        _ => written(report, form),
    }
}
