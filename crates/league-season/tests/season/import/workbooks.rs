//! `.xlsx`, `.xls` and `.ods`, written here with no more than their formats require.

use std::io::{Cursor, Write};

use itertools::Itertools;
use league_import::Reader;
use league_season::Rules;

use super::{games, listed_by, summary};
use crate::assert_holds;
use crate::invented::typed;

/// The name of each sheet, and its rows as CSV.
type Sheets<'a> = &'a [(&'a str, &'a str)];

pub fn zip(parts: &[(String, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        zip.start_file(name, options).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A cell of `d45356` is a date, and one of `t0.1` a time of day.
pub fn xlsx_parts(sheets: Sheets<'_>) -> Vec<(String, String)> {
    let cell = |text: &str| match text
        .split_at_checked(1)
        .filter(|it| it.1.parse::<f64>().is_ok())
    {
        Some(("d" | "t", number)) => format!("<c s='1'><v>{number}</v></c>"),
        _ if text.parse::<u8>().is_ok() => format!("<c><v>{text}.0</v></c>"),
        _ => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let row = |line: &str| format!("<row>{}</row>", line.split(',').map(cell).join(""));
    let each = |write: &dyn Fn(usize, &str) -> String| {
        sheets
            .iter()
            .enumerate()
            .map(|(at, it)| write(at, it.0))
            .join("")
    };
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let listed = each(&|at, name| format!("<sheet name='{name}' sheetId='{at}' r:id='r{at}'/>"));
    let targets = each(&|at, _| {
        format!("<Relationship Id='r{at}' Type='{kind}/worksheet' Target='worksheets/{at}.xml'/>")
    });
    let parts = [
        (
            "_rels/.rels",
            format!(
                "<Relationships><Relationship Id='r' Type='{kind}/officeDocument' Target='xl/workbook.xml'/></Relationships>"
            ),
        ),
        (
            "xl/workbook.xml",
            format!("<workbook xmlns:r='{kind}'><sheets>{listed}</sheets></workbook>"),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            format!("<Relationships>{targets}</Relationships>"),
        ),
        (
            "xl/styles.xml",
            "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='14'/></cellXfs></styleSheet>"
                .to_owned(),
        ),
    ];
    let sheets = sheets.iter().enumerate().map(|(at, (_, rows))| {
        let rows = rows.lines().map(row).join("");
        (
            format!("xl/worksheets/{at}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        )
    });
    parts
        .into_iter()
        .map(|(name, it)| (name.to_owned(), it))
        .chain(sheets)
        .collect()
}

fn xlsx(sheets: Sheets<'_>) -> Vec<u8> {
    zip(&xlsx_parts(sheets))
}

const BLANKS: &str = "<table:table-cell table:number-columns-repeated='16000'/>";

pub fn ods_parts(sheets: Sheets<'_>) -> Vec<(String, String)> {
    let cell = |text| {
        format!(
            "<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>"
        )
    };
    let row = |line: &str| {
        format!(
            "<table:table-row>{}{BLANKS}</table:table-row>",
            line.split(',').map(str::to_owned).map(cell).join("")
        )
    };
    let rest =
        format!("<table:table-row table:number-rows-repeated='1000000'>{BLANKS}</table:table-row>");
    let table = |(name, rows): &(&str, &str)| {
        format!(
            "<table:table table:name='{name}'>{}{rest}</table:table>",
            rows.lines().map(row).join("")
        )
    };
    let content = format!(
        "<office:spreadsheet>{}</office:spreadsheet>",
        sheets.iter().map(table).join("")
    );
    let mime = "application/vnd.oasis.opendocument.spreadsheet".to_owned();
    let parts = [
        ("mimetype", mime),
        ("META-INF/manifest.xml", "<m/>".to_owned()),
        ("content.xml", content),
    ];
    parts.map(|(name, it)| (name.to_owned(), it)).to_vec()
}

fn record(kind: u16, data: &[u8]) -> Vec<u8> {
    [
        &kind.to_le_bytes(),
        &(data.len() as u16).to_le_bytes(),
        data,
    ]
    .concat()
}

/// One sheet, whose cells are each a row, a column and the index of one of `strings`.
fn xls_of(strings: &[&str], cells: impl Iterator<Item = [u16; 3]>) -> Vec<u8> {
    let start = |kind: u8| record(0x0809, &[0, 6, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let mut shared = [(strings.len() as u32).to_le_bytes(); 2].concat();
    for text in strings {
        shared.extend(
            [
                &(text.len() as u16).to_le_bytes()[..],
                &[0],
                text.as_bytes(),
            ]
            .concat(),
        );
    }
    let globals = |offset: u32| {
        let sheet = record(
            0x0085,
            &[&offset.to_le_bytes()[..], &[0, 0, 1, 0, b'S']].concat(),
        );
        [
            start(5),
            sheet,
            record(0x00FC, &shared),
            record(0x000A, &[]),
        ]
        .concat()
    };
    let cells = cells.flat_map(|[row, column, at]| {
        record(
            0x00FD,
            &[row, column, 0, at, 0].map(u16::to_le_bytes).concat(),
        )
    });
    let stream = [
        globals(globals(0).len() as u32),
        start(16),
        cells.collect(),
        record(0x000A, &[]),
    ];
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook")
        .unwrap()
        .write_all(&stream.concat())
        .unwrap();
    file.into_inner().into_inner()
}

pub fn xls(rows: &str) -> Vec<u8> {
    let strings = rows.lines().flat_map(|line| line.split(',')).collect_vec();
    let cells = (0..)
        .zip(rows.lines())
        .flat_map(|(row, line)| (0..).zip(line.split(',')).map(move |it| [row, it.0]));
    xls_of(
        &strings,
        cells.zip(0..).map(|([row, column], at)| [row, column, at]),
    )
}

#[track_caller]
fn refusal(bytes: &[u8]) -> String {
    listed_by(&Rules::new(), bytes).map(drop).unwrap_err()
}

/// `parts` with `old` replaced, as a file.
fn edited(mut parts: Vec<(String, String)>, old: &str, new: &str) -> Vec<u8> {
    parts
        .iter_mut()
        .for_each(|part| part.1 = part.1.replacen(old, new, 1));
    zip(&parts)
}

const RESULT: Sheets<'_> = &[("Results", "Home,Away,Score\nAsh,Elm,2-1")];

#[test]
fn every_kind_gives_the_same_season() {
    let rows = typed(&games());
    for bytes in [
        xlsx(&[("S", &rows)]),
        zip(&ods_parts(&[("S", &rows)])),
        xls(&rows),
    ] {
        assert_holds(&listed_by(&Rules::new(), &bytes).unwrap(), &games());
    }
}

#[test]
fn numbers_dates_and_awkward_text_keep_their_meaning() {
    let bytes = xlsx(&[(
        "S",
        "Date,Home,Away,HG,AG\nd45356.8,\"Ash\" FC,Elm\tTown,2,1",
    )]);
    let season = listed_by(&Rules::new(), &bytes).unwrap();
    assert_eq!(summary(&season), "\"Ash\" FC 2-1 Elm Town");
    assert_eq!(season.matches()[0].date.unwrap().to_string(), "2024-03-05");
}

#[test]
fn a_score_that_became_a_date_or_a_time_is_refused_in_its_row() {
    for (cell, shown) in [("d45293", "2024-01-02"), ("t0.4236111", "10:10:00")] {
        let message = refusal(&xlsx(&[(
            "S",
            &format!("Home,Away,Score\n\nAsh,Elm,{cell}"),
        )]));
        assert!(
            message.starts_with(&format!("line 3, column 9: `{shown}` is a date or a time")),
            "{message}"
        );
    }
    let time = edited(
        ods_parts(RESULT),
        "string'><text:p>2-1",
        "time' office:time-value='PT02H01M00S'><text:p>2:1",
    );
    assert!(refusal(&time).contains("`02:01:00` is a date or a time"));
}

#[test]
fn the_sheet_is_the_one_named_or_else_the_one_with_matches() {
    let table = ("Table", "Team,Pts\nAsh,3\nElm,0");
    let one = xlsx(&[("Read me", "Our league"), table, RESULT[0]]);
    assert_eq!(
        Reader::default().decode(&one).unwrap(),
        "Home\tAway\tScore\nAsh\tElm\t2-1"
    );
    assert!(
        Reader::default()
            .decode_standings(&one)
            .unwrap()
            .starts_with("Team\tPts")
    );

    let two = xlsx(&[RESULT[0], ("Reserves", "Home,Away,Score\nOak,Yew,0-0")]);
    assert!(refusal(&two).contains("the sheets `Results` and `Reserves` could each be meant"));
    let named =
        |name, bytes: &[u8]| listed_by(&crate::with("sheet", name), bytes).map(|it| summary(&it));
    assert_eq!(named("reserves", &two).unwrap(), "Oak 0-0 Yew");
    assert!(
        named("Cup", &two)
            .unwrap_err()
            .ends_with("no sheet is called `Cup`; found `Results` and `Reserves`")
    );
    assert!(
        named("Cup", RESULT[0].1.as_bytes())
            .unwrap_err()
            .ends_with("this file is no workbook")
    );
}

#[test]
fn a_distant_cell_costs_no_more_than_a_near_one() {
    let far = "<row r='1048576'><c r='XFD1048576'><v>1</v></c></row></sheetData>";
    let bytes = edited(xlsx_parts(RESULT), "</sheetData>", far);
    assert_eq!(
        summary(&listed_by(&Rules::new(), &bytes).unwrap()),
        "Ash 2-1 Elm"
    );
}

#[test]
fn a_small_file_of_very_many_cells_is_refused() {
    let cell = "<table:table-cell office:value='1'";
    let ods = |rows: String| {
        edited(
            ods_parts(RESULT),
            "</table:table>",
            &format!("{rows}</table:table>"),
        )
    };
    for bytes in [
        ods(format!("<table:table-row>{cell}/></table:table-row>")),
        ods(format!(
            "<table:table-row table:number-rows-repeated='9999'>{cell} table:number-columns-repeated='9999'/></table:table-row>"
        )),
        ods(format!("<table:table-row>{BLANKS}<table:table-cell/></table:table-row>").repeat(2000)),
        xls_of(&["x"], [[0, 0, 0], [65_535, 255, 0]].into_iter()),
    ] {
        assert!(
            refusal(&bytes).contains("more than can be read"),
            "{}",
            refusal(&bytes)
        );
    }
}

#[test]
fn a_small_file_of_very_much_text_is_refused() {
    let long = "x".repeat(8000);
    let repeated = format!(
        "<table:table-row table:number-rows-repeated='9000'><table:table-cell office:string-value='{long}'/></table:table-row><table:table-row>"
    );
    for bytes in [
        edited(xlsx_parts(RESULT), "<sheetData>", &" ".repeat(33 << 20)),
        edited(ods_parts(RESULT), "<table:table-row>", &repeated),
        xls_of(&[&long], (0..9000).map(|row| [row, 0, 0])),
    ] {
        assert!(refusal(&bytes).contains("bytes once unpacked"));
    }
}

#[test]
fn text_that_is_cut_off_in_an_xls_file_is_refused() {
    let mut bytes = xls_of(&["Ash", ""], [].into_iter());
    let name = bytes.windows(3).position(|it| it == b"Ash").unwrap();
    // The empty string now says that four more bytes follow it.
    bytes[name + 5] = 4;
    assert!(refusal(&bytes).contains("its text is cut off"));
}

#[test]
fn a_damaged_workbook_or_another_zip_is_refused() {
    let whole = xlsx(RESULT);
    for bytes in [
        &whole[..whole.len() / 2],
        &zip(&[("a.csv".into(), "x".into())]),
        &xls("a")[..600],
    ] {
        assert!(refusal(bytes).contains("this is no workbook that can be read"));
    }
}

#[test]
fn a_formula_needs_its_saved_value() {
    let score = "<c t='inlineStr'><is><t>2-1</t></is></c>";
    let with = |cell| edited(xlsx_parts(RESULT), score, cell);
    assert!(
        refusal(&with("<c><f>A9</f><v></v></c>"))
            .starts_with("line 2, column 9: this formula has no saved value")
    );
    for (cell, want) in [
        ("<c t='str'><f>A9</f><v>2-1</v></c>", "Ash 2-1 Elm"),
        ("<c t='str'><f>A9</f><v></v></c>", "Ash Scheduled Elm"),
    ] {
        assert_eq!(
            summary(&listed_by(&Rules::new(), &with(cell)).unwrap()),
            want
        );
    }
    let unsaved = edited(
        ods_parts(RESULT),
        "office:value-type='string'><text:p>2-1",
        "table:formula='of:=[.A9]'><text:p>",
    );
    assert!(refusal(&unsaved).contains("this formula has no saved value"));
}

#[test]
fn an_error_value_is_refused() {
    let error = edited(
        xlsx_parts(RESULT),
        "<c t='inlineStr'><is><t>2-1</t></is></c>",
        "<c t='e'><v>#N/A</v></c>",
    );
    assert!(refusal(&error).contains("`#N/A!` is a formula's error"));
}

#[test]
fn a_hidden_sheet_is_read_only_by_name() {
    let hidden = edited(xlsx_parts(RESULT), "sheetId", "state='hidden' sheetId");
    assert!(refusal(&hidden).contains("`Results` is hidden"));
    assert!(listed_by(&crate::with("sheet", "Results"), &hidden).is_ok());
}

#[test]
fn days_may_count_from_1904() {
    for cell in ["<c s='1'><v>43894</v></c>", "<c><v>43894</v></c>"] {
        let mut parts = xlsx_parts(&[("S", "Date,Home,Away,Score\nd1,Ash,Elm,2-1")]);
        parts[1].1 = parts[1]
            .1
            .replace("<sheets>", "<workbookPr date1904='1'/><sheets>");
        let season =
            listed_by(&Rules::new(), &edited(parts, "<c s='1'><v>1</v></c>", cell)).unwrap();
        assert_eq!(season.matches()[0].date.unwrap().to_string(), "2024-03-05");
    }
}
