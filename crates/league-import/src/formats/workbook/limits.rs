//! Refuses a workbook that is small on disk and huge in memory, before `calamine` loads it.

use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read, Write};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::error::ParseErrorKind;
use crate::formats::book::Budget;
use crate::limits::{BOOK_BYTES, Limit};

/// Each style takes far more room once it is read.
const STYLE_BYTES: Limit = Limit(2 << 20, "bytes of styles");
pub(super) const SHEETS: Limit = Limit(256, "sheets");

pub(super) enum Container {
    Xlsx,
    Xls,
    Ods,
}

pub(super) fn broken(why: impl Display) -> ParseErrorKind {
    ParseErrorKind::BrokenWorkbook(why.to_string().chars().take(200).collect())
}

/// What kind of workbook `bytes` are, if they are within the limits.
pub(super) fn check(bytes: &[u8]) -> Result<Container, ParseErrorKind> {
    if !bytes.starts_with(b"PK") {
        return check_xls(bytes).map(|()| Container::Xls);
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(broken)?;
    let (mut budget, mut container) = (Budget::default(), Container::Xlsx);
    for index in 0..zip.len() {
        let part = zip.by_index(index).map_err(broken)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        let size = unpack(part, &mut io::sink(), &mut budget)?;
        if name.ends_with("styles.xml") {
            STYLE_BYTES.check(size)?;
        } else if name.ends_with("content.xml") {
            check_ods(zip.by_index(index).map_err(broken)?)?;
            container = Container::Ods;
        }
    }
    Ok(container)
}

/// Copies `part` within the `budget`, and gives its size. The size that it declares may be false.
fn unpack(
    part: impl Read,
    to: &mut impl Write,
    budget: &mut Budget,
) -> Result<usize, ParseErrorKind> {
    let mut part = part.take(BOOK_BYTES.most() as u64 + 1);
    let size = io::copy(&mut part, to).map_err(broken)? as usize;
    budget.spend(0, size).map(|()| size)
}

/// What a table of an `.ods` file has come to so far. One element may stand for many rows or cells.
#[derive(Default)]
struct Extent {
    rows: usize,
    row_repeats: usize,
    column: usize,
    /// The blank cells just before `column`.
    blanks: usize,
    /// The rows and the columns up to the last cell with a value.
    used: [usize; 2],
    /// How many cells the open element stands for, if they have a value.
    copies: usize,
}

fn check_ods(content: impl Read) -> Result<(), ParseErrorKind> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().check_end_names = false;
    let (mut buffer, mut budget, mut table) = (Vec::new(), Budget::default(), Extent::default());
    loop {
        buffer.clear();
        let start = reader.buffer_position();
        let mut spaces = 0;
        match reader.read_event_into(&mut buffer).map_err(broken)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) | Event::Empty(tag) => match tag.name().as_ref() {
                "table:table" => table = Extent::default(),
                "table:table-row" => {
                    table.row_repeats = count(&tag, "table:number-rows-repeated");
                    table.rows = table.rows.saturating_add(table.row_repeats);
                    (table.column, table.blanks, table.copies) = (0, 0, 0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    table.add_cell(&tag, &mut budget)?
                }
                "text:s" => spaces = count(&tag, "text:c"),
                _ => {}
            },
            _ => {}
        }
        let bytes = spaces.saturating_add((reader.buffer_position() - start) as usize);
        budget.spend(0, bytes.saturating_mul(table.copies))?;
    }
}

impl Extent {
    /// `calamine` stores a row up to its last element, and then the rectangle around the values.
    fn add_cell(
        &mut self,
        tag: &BytesStart<'_>,
        budget: &mut Budget,
    ) -> Result<(), ParseErrorKind> {
        let is_value = |key: &str| key.starts_with("office:") || key == "table:formula";
        let mut attributes = tag.attributes();
        let mut attributes = attributes.with_checks(false).flatten();
        let has_value = attributes.any(|attribute| is_value(attribute.key.as_ref()));
        let repeats = count(tag, "table:number-columns-repeated");
        // Blank cells are stored only once another element follows them.
        budget.spend(std::mem::take(&mut self.blanks), 0)?;
        self.column = self.column.saturating_add(repeats);
        (self.blanks, self.copies) = (repeats, 0);
        if has_value {
            let area = |[rows, columns]: [usize; 2]| rows.saturating_mul(columns);
            let before = area(self.used);
            self.used = [self.rows, self.used[1].max(self.column)];
            (self.blanks, self.copies) = (0, repeats.saturating_mul(self.row_repeats.max(1)));
            budget.spend(area(self.used).saturating_sub(before), 0)?;
        }
        Ok(())
    }
}

fn count(tag: &BytesStart<'_>, attribute: &str) -> usize {
    match tag.try_get_attribute(attribute) {
        Ok(None) => 1,
        Ok(Some(found)) => found.value.parse().unwrap_or(usize::MAX),
        Err(_) => usize::MAX,
    }
}

/// `calamine` bounds the cells of an `.xls` file, but copies a shared string into each that has it.
fn check_xls(bytes: &[u8]) -> Result<(), ParseErrorKind> {
    const SHARED_STRINGS: u16 = 0x00FC;
    const CONTINUE: u16 = 0x003C;
    const SHARED_STRING_CELL: u16 = 0x00FD;
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(broken)?;
    let Ok(part) = file.open_stream("Workbook") else {
        return Ok(());
    };
    let mut stream = Vec::new();
    unpack(part, &mut stream, &mut Budget::default())?;
    let (mut rest, mut budget) = (&stream[..], Budget::default());
    let (mut strings, mut cells, mut is_in_strings) = (Vec::new(), Vec::new(), false);
    while let Some((&[low, high, size_low, size_high], after)) = rest.split_first_chunk() {
        let size = u16::from_le_bytes([size_low, size_high]).into();
        let kind = u16::from_le_bytes([low, high]);
        let data = after.get(..size).unwrap_or(after);
        rest = &after[data.len()..];
        is_in_strings = kind == SHARED_STRINGS || kind == CONTINUE && is_in_strings;
        if is_in_strings {
            strings.push(data);
        } else if let (SHARED_STRING_CELL, Some(&index)) = (kind, data.last_chunk()) {
            cells.push(u32::from_le_bytes(index) as usize);
        }
    }
    let lengths = string_lengths(&strings).ok_or_else(|| broken("its text is cut off"))?;
    cells
        .iter()
        .try_for_each(|&at| budget.spend(1, lengths.get(at).copied().unwrap_or(0)))
}

/// The characters in each shared string of an `.xls` file, from the records that hold them, or
/// `None` if a record ends inside the numbers that start a string.
fn string_lengths(records: &[&[u8]]) -> Option<Vec<usize>> {
    // Each byte, and whether a record starts with it.
    let marked = records
        .iter()
        .flat_map(|data| (0..data.len()).map(|at| (at == 0, data[at])));
    let (mut bytes, mut lengths) = (marked.skip(8).peekable(), Vec::new());
    while let Some((_, low)) = bytes.next() {
        let mut number = |size: usize| {
            (0..size).try_fold(0, |sum, at| {
                Some(sum | usize::from(bytes.next_if(|byte| !byte.0)?.1) << (8 * at))
            })
        };
        let (length, flags) = (usize::from(low) | number(1)? << 8, number(1)?);
        let runs = number(if flags & 8 == 0 { 0 } else { 2 })?;
        let extra = number(if flags & 4 == 0 { 0 } else { 4 })?;
        let mut is_wide = flags & 1 == 1;
        for _ in 0..length {
            // Where characters run on into the next record, that says again how wide they are.
            if let Some((_, flags)) = bytes.next_if(|byte| byte.0) {
                is_wide = flags & 1 == 1;
            }
            bytes.nth(usize::from(is_wide));
        }
        bytes.by_ref().take(4 * runs + extra).for_each(drop);
        lengths.push(length);
    }
    Some(lengths)
}
