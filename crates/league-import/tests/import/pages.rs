//! Saved web pages.

use league_import::{Reader, StartingTable};

use crate::{assert_refused, days, read, rows_by, summary};

fn table(rows: &str) -> String {
    let row = |row: &str| format!("<tr><td>{}</td></tr>\n", row.replace(',', "</td><td>"));
    format!(
        "<table>{}</table>",
        rows.lines().map(row).collect::<String>()
    )
}

fn page(body: &str) -> String {
    format!("<!-- saved -->\n<!DOCTYPE html><html><head><title>Vale</title></head><body>{body}")
}

#[test]
fn markup_is_no_part_of_a_cell() {
    let body = "<script>let row = '<table><tr><td>x';</script><TABLE><TR><TH>Home<TH>Score<TH>Away
        <TR><TD><a href='?a>b'><img alt=crest>Ash&nbsp;&amp; <b>O</b>ak</a><style>td {}</style>
        <TD><table><tr><td>2</td><td>&ndash;</td><td>1</td></tr></table><TD>Elm<br>\"Town\"";
    assert_eq!(read(&page(body)), "Ash & Oak 2-1 Elm \"Town\"");
}

#[test]
fn a_footnote_or_a_struck_score_adds_no_goals() {
    for cell in [
        "2–1<sup>1</sup>",
        "2–1<sup><a>[<span>12</span>]</a></sup>",
        "<s>3–3</s> 2–1",
        "2–1<sup>OT</sup>",
    ] {
        let text = page(&table(&format!(
            "Home,Score,Away\nAsh<sup>2</sup>,{cell},Elm"
        )));
        assert_eq!(read(&text), "Ash 2-1 Elm", "{cell}");
    }
}

#[test]
fn spans_keep_the_columns_in_line() {
    let text = page(
        "<table><tr><th>Date<th colspan=2>Home Team<th><th colspan='2'>Away Team<th>Notes
        <tr><td colspan=7>Week 1
        <tr><td rowspan=2>2025-09-13<td>Ash<td><img><td>2 - 1<td><img><td>Elm<td>
        <tr><td>Oak<td><td>0 - 0<td><td>Yew<td>Postponed
        <tr><td>2025-09-20<td>Elm<td><td>VS<td><td>Oak<td></table>",
    );
    assert_eq!(
        read(&text),
        "Ash 2-1 Elm, Oak Postponed Yew, Elm Scheduled Oak"
    );
    assert_eq!(days(&text), "2025-09-13 2025-09-13 2025-09-20");
}

#[test]
fn each_table_is_a_sheet() {
    let (standings, results) = (
        table("Team,Pts\nAsh,3\nElm,0"),
        table("Home,Score,Away\nAsh,2-1,Elm"),
    );
    let text = page(&format!(
        "<table><tr><td>Menu<td>{standings}{results}</table>"
    ));
    assert_eq!(read(&text), "Ash 2-1 Elm");
    let standings = Reader::default().decode_standings(text.as_bytes()).unwrap();
    assert_eq!(StartingTable::parse(&standings).unwrap().rows().len(), 2);
    assert_eq!(
        read(&page("<pre>Round 1\nAsh 2-1 <b>Elm</b>\n</pre>")),
        "Ash 2-1 Elm"
    );
    assert_refused(&page("<div>Ash 2-1 Elm</div>"), "this page has no table");
}

#[test]
fn tables_are_joined_only_where_their_headings_make_them_one_list() {
    let headed = |[first, second]: [&str; 2]| {
        let (results, fixtures) = (
            table("Home,Score,Away\nAsh,2-1,Elm"),
            table("Home,Away\nElm,Ash"),
        );
        page(&format!(
            "<h2>{first}</h2>{results}<h2><span>{second}</span></h2>{fixtures}"
        ))
    };
    let both = "Ash 2-1 Elm, Elm Scheduled Ash";
    for headings in [
        ["Results", "Fixtures"],
        ["Matchday 1", "Matchday 2"],
        ["", ""],
        ["Saturday 6 September", "October 2025"],
    ] {
        assert_eq!(read(&headed(headings)), both, "{headings:?}");
    }
    let text = headed(["Firsts", "Reserves"]);
    assert_refused(&text, "`Firsts` and `Reserves` could each be meant");
    for (sheet, want) in [("firsts", "Ash 2-1 Elm"), ("all", both)] {
        let mut reader = Reader::default();
        reader.sheet = Some(sheet.to_owned());
        assert_eq!(summary(&rows_by(&reader, &text).unwrap()), want);
    }
}

#[test]
fn a_page_is_read_as_a_browser_shows_it() {
    for cell in [
        "<svg><style/></svg>2-1",
        "<span style='DISPLAY: none'>1</span>2-1",
        "<span hidden>1</span>2-1",
        "2-1<script>let cut = '</td>",
    ] {
        let rows = format!("Home,Away,Score\nAsh,Elm,{cell}");
        assert_eq!(read(&page(&table(&rows))), "Ash 2-1 Elm", "{cell}");
    }
}

#[test]
fn a_page_is_read_within_its_limits() {
    let results = table("Home,Score,Away\nAsh,2-1,Elm");
    let nested = |times| page(&("<div><b>".repeat(times) + &results));
    assert_eq!(read(&nested(200)), "Ash 2-1 Elm");
    let attributes: String = (0..45_000).map(|_| " a").collect();
    assert_refused(&page(&format!("<a{attributes}>")), "words in one tag");
    assert_refused(&nested(20_000), "at most 512 elements");
    assert_refused(&page(&"<table><tr><td>".repeat(20)), "at most 16 tables");
    assert_refused(&page(&results.repeat(2_001)), "at most 2000 tables");
    let spans = "<td colspan=99999999 rowspan=99999999>x".to_owned() + &"<tr><td>".repeat(3_000);
    assert_refused(
        &page(&format!("<table><tr>{spans}")),
        "at most 1000000 cells",
    );
}

#[test]
fn a_table_needs_no_header_and_the_title_is_kept() {
    let rows = table("6 Sep 2025,Ash,2 - 1,Elm,The Park\n13 Sep 2025,Elm,1 - 0,Ash,The Rec,HT");
    let grid = table("Home \\ Away,Ash,Elm\nAsh,,2-1\nElm,1-0 HT,");
    for table in [
        rows,
        grid,
        table("Home,Score,Away\nAsh,2-1,Elm\nElm,1-0 HT,Ash"),
    ] {
        let text = page(&table).replace("Vale", "Vale League - Scores, Fixtures | Us");
        assert_eq!(read(&text), "Ash 2-1 Elm, Elm Live Ash");
        let reader = Reader::default();
        let text = reader.decode(text.as_bytes()).unwrap();
        let listing = reader.read(&text).unwrap();
        assert_eq!(
            (&*listing.title, listing.skipped.len()),
            ("Vale League - Scores, Fixtures | Us", 0)
        );
    }
}
