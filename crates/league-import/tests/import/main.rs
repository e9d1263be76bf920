//! The library through its public API: one module a format or a kind of fault.

#[cfg(feature = "calendars")]
mod calendars;
mod dates;
mod grids;
mod lines;
#[cfg(all(feature = "calendars", feature = "web-pages"))]
mod mutations;
mod names;
#[cfg(feature = "web-pages")]
mod pages;
mod replies;
mod results;
mod sheets;
mod sports;
mod stages;
mod standings;

use itertools::Itertools;
use league_import::Reader;
use league_import::listing::Row;

/// The rows of a file, or the message that refuses it or one of them.
fn rows_by(reader: &Reader, file: &str) -> Result<Vec<Row>, String> {
    let text = reader
        .decode(file.as_bytes())
        .map_err(|error| error.to_string())?;
    let rows = reader.read(&text).map_err(|error| error.to_string())?.rows;
    match rows.iter().find_map(|row| row.fault.as_ref()) {
        Some(fault) => Err(fault.to_string()),
        None => match rows.iter().flat_map(|row| &row.doubts).next() {
            Some(doubt) => Err(format!("doubt: {doubt:?}")),
            None => Ok(rows),
        },
    }
}

#[track_caller]
fn rows(file: &str) -> Vec<Row> {
    rows_by(&Reader::default(), file).unwrap_or_else(|message| panic!("{message}\n{file}"))
}

/// Each match as `Ash 2-1 Elm`, or with its winner or its status in place of a score.
fn summary(rows: &[Row]) -> String {
    let shown = rows.iter().map(|row| {
        let result = match (row.score, row.winner) {
            (Some([home, away]), _) => format!("{home}-{away}"),
            (_, Some(winner)) => format!("{winner:?}"),
            _ => format!("{:?}", row.status),
        };
        format!("{} {result} {}", row.teams[0], row.teams[1])
    });
    shown.collect_vec().join(", ")
}

#[track_caller]
fn read(file: &str) -> String {
    summary(&rows(file))
}

#[track_caller]
fn read_with(file: &str, columns: &str) -> String {
    let mut reader = Reader::default();
    reader.columns = columns
        .split(' ')
        .map(|column| column.parse().unwrap())
        .collect();
    summary(&rows_by(&reader, file).unwrap())
}

#[track_caller]
fn assert_refused(file: &str, words: &str) {
    let message = rows_by(&Reader::default(), file)
        .map(|rows| summary(&rows))
        .expect_err(file);
    assert!(message.contains(words), "{message}\n{file}");
}

/// Each row's day, or `-`.
#[track_caller]
fn days(file: &str) -> String {
    let day = |row: Row| row.date.under(league_import::date::DateOrder::DayFirst);
    let days = rows(file).into_iter().map(day);
    days.map(|day| day.map_or("-".to_owned(), |day| day.to_string()))
        .join(" ")
}
