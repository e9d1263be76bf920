//! The sheets of `.xlsx`, `.xls` and `.ods` files, through `calamine`.

mod limits;

use std::fmt::Display;
use std::io::Cursor;

use calamine::{
    CellType, Data, Ods, Range, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsx,
};
use itertools::Itertools;
use jiff::SignedDuration;

use crate::cells::score::UNSAVED_FORMULA;
use crate::error::ParseErrorKind;
use crate::formats::book::{self, Budget, Tab};
use crate::limits::{CELLS, MAX_COLUMNS};
use limits::{Container, broken};

/// How many days later the 1904 date system starts.
const DAYS_TO_1904: f64 = 1462.0;

type Bytes<'b> = Cursor<&'b [u8]>;

/// The sheets so far. The last is being written.
#[derive(Default)]
struct Book {
    tabs: Vec<Tab>,
    /// The row and the column of its last cell.
    end: Option<(u32, u32)>,
    budget: Budget,
    is_1904: bool,
}

pub(crate) fn tabs(bytes: &[u8]) -> Result<Vec<Tab>, ParseErrorKind> {
    // Some damage makes `calamine` panic, and bad input must not end its caller.
    let caught = std::panic::catch_unwind(|| {
        let (file, mut book) = (Cursor::new(bytes), Book::default());
        match limits::check(bytes)? {
            Container::Xlsx => book.stream(Xlsx::new(file).map_err(broken)?)?,
            Container::Ods => book.load(Ods::new(file).map_err(broken)?, true)?,
            Container::Xls => {
                let mut options = XlsOptions::default();
                options.max_cells = CELLS.most();
                let workbook =
                    Xls::new_with_options(file, options).map_err(|error| match error {
                        XlsError::CellLimitExceeded { .. } => CELLS.into(),
                        error => broken(error),
                    })?;
                book.is_1904 = workbook.has_1904_epoch();
                book.load(workbook, false)?;
            }
        }
        Ok(book.tabs)
    });
    caught.unwrap_or_else(|_| Err(broken("it is damaged")))
}

/// The worksheets of `workbook`, still empty.
fn listed<'b>(workbook: &impl Reader<Bytes<'b>>) -> Result<Vec<Tab>, ParseErrorKind> {
    let sheets = workbook.sheets_metadata();
    limits::SHEETS.check(sheets.len())?;
    let sheets = sheets
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let tabs = sheets.map(|sheet| Tab {
        name: sheet.name.clone(),
        is_hidden: sheet.visible != SheetVisible::Visible,
        ..Tab::default()
    });
    Ok(tabs.collect())
}

/// The cells of `range` that are not empty, each with its row and column in the sheet.
fn used<T: CellType>(range: &Range<T>) -> impl Iterator<Item = ((u32, u32), &T)> {
    let (top, left) = range.start().unwrap_or_default();
    let cells = range.used_cells();
    cells.map(move |(row, column, value)| ((top + row as u32, left + column as u32), value))
}

impl Book {
    /// Reads cell by cell, since a range would fill all the space between two distant cells.
    fn stream(&mut self, mut workbook: Xlsx<Bytes<'_>>) -> Result<(), ParseErrorKind> {
        self.is_1904 = workbook.has_1904_epoch();
        for mut tab in listed(&workbook)? {
            let mut cells = workbook.worksheet_cells_reader(&tab.name).map_err(broken)?;
            while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(broken)? {
                let value = match cell.value.into() {
                    Data::Empty if cell.formula.is_some() => UNSAVED_FORMULA.into(),
                    value => value,
                };
                self.put(&mut tab, cell.pos, &value)?;
            }
            self.finish(tab);
        }
        Ok(())
    }

    /// With `may_lack_values`, a sheet none of whose formulas has a value was never worked out. In
    /// any other, a formula without one gave empty text.
    fn load<'b, R: Reader<Bytes<'b>, Error: Display>>(
        &mut self,
        mut workbook: R,
        may_lack_values: bool,
    ) -> Result<(), ParseErrorKind> {
        for mut tab in listed(&workbook)? {
            let range = workbook.worksheet_range(&tab.name).map_err(broken)?;
            let formulas = may_lack_values.then(|| workbook.worksheet_formula(&tab.name));
            let formulas = formulas.transpose().map_err(broken)?.unwrap_or_default();
            let has_value = |place| range.get_value(place).is_some_and(|it| *it != Data::Empty);
            let is_saved = used(&formulas).any(|(place, _)| has_value(place));
            let mark = Data::from(UNSAVED_FORMULA);
            let unsaved = used(&formulas).filter(|_| !is_saved);
            let unsaved = unsaved.map(|(place, _)| (place, &mark));
            for (place, value) in used(&range).merge_by(unsaved, |one, other| one.0 <= other.0) {
                self.put(&mut tab, place, value)?;
            }
            self.finish(tab);
        }
        Ok(())
    }

    fn put(
        &mut self,
        tab: &mut Tab,
        (row, column): (u32, u32),
        value: &Data,
    ) -> Result<(), ParseErrorKind> {
        let text = self.shown(value);
        if text.is_empty() || column as usize >= MAX_COLUMNS {
            return self.budget.spend(1, text.len());
        } else if Some((row, column)) <= self.end {
            return Err(broken("its cells are out of order"));
        }
        let end = self.end.replace((row, column)).unwrap_or_default();
        let rows = (row - end.0) as usize;
        let columns = if rows == 0 { column - end.1 } else { column } as usize;
        self.budget
            .spend(columns.max(1), rows + columns + text.len())?;
        tab.text
            .extend(["\n".repeat(rows), "\t".repeat(columns), book::cell(&text)]);
        Ok(())
    }

    fn finish(&mut self, tab: Tab) {
        self.tabs.push(tab);
        self.end = None;
    }

    /// A cell's text. A time keeps its seconds, so that one made of a score can't pass for that score.
    fn shown(&self, value: &Data) -> String {
        let clock = |seconds: i64| format!("{:02}:{:02}:00", seconds / 3600, seconds / 60 % 60);
        match value {
            Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
                clock((time.as_f64() * 86_400.0).round() as i64)
            }
            Data::DateTime(time) => {
                let (year, month, day, ..) = time.to_ymd_hms_milli();
                format!("{year:04}-{month:02}-{day:02}")
            }
            Data::DurationIso(text) => {
                let duration = text.parse::<SignedDuration>();
                duration.map_or(text.clone(), |duration| clock(duration.as_secs()))
            }
            // Typed as text, `#N/A` is a blank. As an error it may hide a result.
            Data::Error(error) => format!("{}!", error.to_string().trim_end_matches(['!', '?'])),
            // A count of days that lacks a date's format is read as one from 1900.
            Data::Float(days @ 10_000.0..90_000.0) if self.is_1904 => {
                (days + DAYS_TO_1904).to_string()
            }
            Data::Float(number) if number.abs() > 1e15 || number.abs() < 1e-9 && *number != 0.0 => {
                format!("{number:e}")
            }
            value => value.to_string(),
        }
    }
}
