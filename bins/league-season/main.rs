//! Where each team can still finish, from a real season's file.

mod arguments;
mod progress;
#[path = "../support/mod.rs"]
mod support;

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use league_bounds::Extreme;
use league_season::{Analysis, Chart, Choices, Note, Report, Season, SeasonError};

use arguments::{Arguments, Format, Question, Reading};
use support::failure::{Failure, Status};
use support::input::{Input, MIB};
use support::{terminal, time_limit};

/// Room for a sheet with the most rows that the library takes.
const MAX_INPUT: u64 = 64 * MIB;

fn main() -> ExitCode {
    support::run(run)
}

fn run(arguments: Arguments) -> Result<(), Failure> {
    let has_chart = matches!(
        arguments.question,
        Question::Table(_) | Question::History(_)
    );
    if arguments.format == Format::Svg && !has_chart {
        let message = "only table and history have a chart; expected --format text, json or csv";
        return Err(Failure::new(Status::Usage, message));
    }
    let file = arguments.question.file();
    let input = Input::read(file, MAX_INPUT, vet)?;
    let (text, encoding) = decode(&input)?;
    let listing = league_season::parse(&text).map_err(|error| input.refuse(&text, &error))?;
    let refusal = |error: SeasonError| match error.position() {
        Some(position) => input.refuse_at(&text, position, error.kind()),
        None if file == Path::new("-") => Failure::refused(error),
        None => Failure::refused(format!("{}: {error}", file.display())),
    };
    let mut season = listing
        .settle(&choices(&arguments.reading))
        .map_err(refusal)?;
    encoding
        .iter()
        .chain(season.notes())
        .for_each(terminal::note);
    apply_rules(&mut season, &arguments).map_err(refusal)?;
    let answer = progress::shown_during(arguments.time_limit, || answer(&season, &arguments));
    let answer = answer.map_err(refusal)?;
    answer.note.iter().for_each(terminal::note);
    arguments
        .output
        .write(|out| out.write_all(answer.printed.as_bytes()))?;
    if let Some(format) = arguments.format_of_output_name() {
        terminal::note(format!(
            "wrote plain text; --format {format} gives what the file's name suggests"
        ));
    }
    if answer.is_cut_short {
        return Err(time_limit::ran_out(
            "time ran out; what is unproved is marked as not exact",
        ));
    }
    Ok(())
}

fn decode(input: &Input) -> Result<(Cow<'_, str>, Option<Note>), Failure> {
    league_season::decode(input.bytes()).map_err(|error| input.undecodable(&error))
}

/// Refuses the start of a long stream if nothing after it could make it a season.
fn vet(start: &Input) -> Result<(), Failure> {
    use league_season::ParseErrorKind::{NoHeader, RowTooLong};
    let text = contest_text::decode_lossy(start.bytes());
    if text.contains('\0') {
        decode(start)?;
    }
    match league_season::parse(&text) {
        Err(error) if matches!(error.kind(), NoHeader { .. } | RowTooLong) => {
            Err(start.refuse(&text, &error))
        }
        _ => Ok(()),
    }
}

fn choices(reading: &Reading) -> Choices {
    let mut choices = Choices::new().away_first(reading.away_first);
    choices = reading.season.iter().fold(choices, Choices::season);
    choices = reading.division.iter().fold(choices, Choices::division);
    choices = reading.stage.iter().fold(choices, Choices::stage);
    choices = reading.alias.iter().cloned().fold(choices, Choices::alias);
    choices = reading
        .meetings
        .into_iter()
        .fold(choices, Choices::meetings);
    reading.dates.into_iter().fold(choices, Choices::dates)
}

fn apply_rules(season: &mut Season, arguments: &Arguments) -> Result<(), SeasonError> {
    let rules = &arguments.rules;
    if let Some(title) = &arguments.title {
        season.set_title(title);
    }
    season.set_scoring(rules.points);
    rules
        .zone
        .iter()
        .try_for_each(|zone| season.add_zone(zone.clone()))?;
    rules
        .deduct
        .iter()
        .try_for_each(|deduction| season.deduct(deduction))?;
    rules
        .as_of
        .into_iter()
        .try_for_each(|day| season.rewind(day))?;
    rules
        .assume
        .iter()
        .try_for_each(|result| season.assume(result))
}

struct Answer {
    printed: String,
    is_cut_short: bool,
    note: Option<Note>,
}

fn answer(season: &Season, arguments: &Arguments) -> Result<Answer, SeasonError> {
    let analysis = Analysis::new(season).ties(arguments.rules.ties);
    let analysis = analysis.time_limit(arguments.time_limit);
    let print = |report: &dyn Report, chart: Option<&dyn Chart>| Answer {
        printed: match (arguments.format, chart) {
            (Format::Svg, Some(chart)) => chart.to_svg(),
            (Format::Json, _) => report.to_json(),
            (Format::Csv, _) => report.to_csv(),
            _ if arguments.output.wants_colour() => report.to_coloured_text(),
            _ => report.to_text(),
        },
        is_cut_short: report.is_cut_short(),
        note: None,
    };
    Ok(match &arguments.question {
        Question::Table(_) => {
            let table = analysis.table();
            print(&table, Some(&table))
        }
        Question::History(_) => {
            let history = analysis.history()?;
            print(&history, Some(&history))
        }
        Question::Scenario { subject, aim } => {
            let extreme = if aim.best {
                Extreme::Best
            } else {
                Extreme::Worst
            };
            print(&analysis.scenario(&subject.team, extreme)?, None)
        }
        Question::Needs {
            place: Some(place), ..
        } => print(&analysis.needs(place.get())?, None),
        Question::Needs { place: None, .. } => print(&analysis.zone_needs()?, None),
        Question::Next { subject, against } => {
            let next = analysis.next(&subject.team, against.as_deref())?;
            let note = next.note().cloned();
            Answer {
                note,
                ..print(&next, None)
            }
        }
    })
}
