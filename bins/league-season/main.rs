//! Where each team can still finish, from a real season's file.

mod arguments;
mod files;
mod hints;
mod progress;

use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;
use jiff::Timestamp;
use jiff::tz::Offset;
use league_bounds::Extreme;
use league_season::{Analysis, Chart, LoadError, Report, SeasonError, SeasonErrorKind};

use arguments::{Arguments, Command, Format, Question};
use support::failure::{Failure, Status};
use support::input::Input;
use support::{signals, terminal, time_limit};

fn main() -> ExitCode {
    support::run_parsed(Arguments::read(), run)
}

fn run(arguments: Arguments) -> Result<(), Failure> {
    match &arguments.command {
        Command::Question(question) => ask(question, &arguments),
        Command::Rules { name } => {
            let text = files::show_built_in(name.as_deref())?;
            arguments.output.write(|out| out.write_all(text.as_bytes()))
        }
        Command::Completions { shell } => {
            let (mut command, mut script) = (Arguments::command(), Vec::new());
            clap_complete::generate(*shell, &mut command, "league-season", &mut script);
            arguments.output.write(|out| out.write_all(&script))
        }
    }
}

fn ask(question: &Question, arguments: &Arguments) -> Result<(), Failure> {
    if arguments.format == Format::Svg && !question.has_chart() {
        let message = "only table, history, chances and preview with a TEAM have a chart; expected another --format";
        return Err(Failure::new(Status::Usage, message));
    }
    if arguments.bom && arguments.format != Format::Csv {
        return Err(Failure::new(Status::Usage, "--bom needs --format csv"));
    }
    let named = arguments.rules.as_deref().map(files::rules).transpose()?;
    let mut rules = named.unwrap_or_default().overlay(arguments.options.clone());
    // The latest day anywhere, so that no result from another time zone lies in the future.
    rules.today = Some(Offset::constant(14).to_datetime(Timestamp::now()).date());
    let stem = question.file().file_stem();
    rules.file_name = stem.map(|stem| stem.to_string_lossy().into_owned());
    let standings = rules.standings.as_deref().map(files::read).transpose()?;
    let matches = files::read(question.file())?;
    let loaded = rules.load(matches.bytes(), standings.as_ref().map(Input::bytes));
    let (season, text) = loaded.map_err(|error| {
        let table = standings.as_ref().filter(|_| error.is_in_standings);
        files::refuse(table.unwrap_or(&matches), &error)
    })?;
    season
        .notes()
        .iter()
        .map(hints::note)
        .for_each(terminal::note);
    let answer = signals::interruptible(|interrupted| {
        let analysis = Analysis::new(&season);
        let analysis = analysis
            .time_limit(arguments.time_limit)
            .cancel_on(interrupted);
        progress::shown_during(arguments.time_limit, || {
            answer(&analysis, question, arguments)
        })
    });
    let answer =
        answer.map_err(|error| files::refuse(&matches, &LoadError::in_season(&error, &text)))?;
    arguments
        .output
        .write(|out| out.write_all(answer.printed.as_bytes()))?;
    if let Some(format) = arguments.format_of_output_name() {
        terminal::note(format!(
            "wrote plain text; --format {format} gives what the file's name suggests"
        ));
    }
    if answer.is_cut_short {
        let effect = match question {
            Question::Chances { .. } => "the forecast is from the runs done so far",
            _ => "what is unproved is marked as not exact",
        };
        return Err(time_limit::ran_out(format!(
            "{}; {effect}",
            time_limit::cause()
        )));
    }
    Ok(())
}

struct Answer {
    printed: String,
    is_cut_short: bool,
}

fn answer(
    analysis: &Analysis<'_>,
    question: &Question,
    arguments: &Arguments,
) -> Result<Answer, SeasonError> {
    let print = |report: &dyn Report, chart: Option<&dyn Chart>| Answer {
        printed: match (arguments.format, chart) {
            (Format::Svg, Some(chart)) => chart.to_svg(),
            (Format::Json, _) => report.to_json(),
            (Format::Markdown, _) => report.to_markdown(),
            (Format::Html, _) => report.to_html(),
            (Format::Csv, _) if arguments.bom => format!("\u{FEFF}{}", report.to_csv()),
            (Format::Csv, _) => report.to_csv(),
            _ if arguments.output.wants_colour() => report.to_coloured_text(),
            _ => report.to_text(),
        },
        is_cut_short: report.is_cut_short(),
    };
    Ok(match question {
        Question::Table(_) => {
            let table = analysis.table();
            print(&table, Some(&table))
        }
        Question::Chances {
            team, runs, seed, ..
        } => {
            let chances = analysis.chances(team.as_deref(), *runs, *seed)?;
            print(&chances, Some(&chances))
        }
        Question::History(_) => {
            let history = analysis.history()?;
            print(&history, Some(&history))
        }
        Question::Preview {
            team, aim, extent, ..
        } => {
            let (round, team, place) = (extent.round(), team.as_deref(), aim.place.map(Into::into));
            let is_words_alone = match arguments.format {
                Format::Text | Format::Markdown => true,
                Format::Html => team.is_none(),
                Format::Json | Format::Csv | Format::Svg => false,
            };
            if is_words_alone {
                let briefing = analysis.briefing(round, team, place)?;
                return Ok(Answer {
                    printed: match arguments.format {
                        Format::Markdown => briefing.to_markdown(),
                        Format::Html => briefing.to_html(),
                        _ if arguments.output.wants_colour() => briefing.to_coloured_text(),
                        _ => briefing.to_text(),
                    },
                    is_cut_short: briefing.is_cut_short(),
                });
            }
            let preview = analysis.preview(round, team, place)?;
            if arguments.format == Format::Svg && preview.grid().is_none() {
                return Err(SeasonErrorKind::NoGrid.into());
            }
            print(&preview, preview.grid().map(|grid| grid as &dyn Chart))
        }
        Question::Why { subject, aim } => print(
            &analysis.why(&subject.team, aim.place.map(Into::into))?,
            None,
        ),
        Question::Scenario { subject, aim } => {
            let extreme = if aim.best {
                Extreme::Best
            } else {
                Extreme::Worst
            };
            print(&analysis.scenario(&subject.team, extreme)?, None)
        }
        Question::Needs { team, aim, .. } => match (team, aim.place.map(Into::into)) {
            (Some(team), place) => print(&analysis.team_needs(team, place)?, None),
            (None, Some(place)) => print(&analysis.needs(place)?, None),
            (None, None) => print(&analysis.zone_needs()?, None),
        },
        Question::Next { subject, against } => {
            let next = analysis.next(&subject.team, against.as_deref())?;
            next.note()
                .into_iter()
                .map(hints::note)
                .for_each(terminal::note);
            print(&next, None)
        }
    })
}
