//! Today's table, pasted as text.

use itertools::Itertools;
use league_import::StartingTable;

fn points(table: &str) -> Result<String, String> {
    let table = StartingTable::parse(table).map_err(|error| error.to_string())?;
    let rows = table.rows().iter();
    Ok(rows
        .map(|row| format!("{} {}", row.team, row.points.unwrap()))
        .join(", "))
}

#[test]
fn a_remark_after_the_figures_drops_no_row() {
    for table in [
        "1. Ash 04  6 6 0 0 12-0 18  Champions\n2. Elm  6 0 0 6 0-12 0  Relegated to Division 2",
        "1.Ash 04  6 6 0 0 12-0 18\n2.Elm  6 0 0 6 0-12 0",
        "1st Ash 04 6 18\n2nd Elm 6 0\n* Elm had 3 points deducted",
        "Team P Pts\nAsh 04 6 18 Champions\nElm 6 0 (-3)\nUpdated 3 May",
        "Pl. Verein Sp. S U N Tore Pkt.\n1. Ash 04 6 6 0 0 12:0 18 Meister\n2. Elm 6 0 0 6 0:12 0",
    ] {
        assert_eq!(points(table).as_deref(), Ok("Ash 04 18, Elm 0"), "{table}");
    }
}

#[test]
fn a_row_that_cannot_be_read_is_refused() {
    for row in [
        "3. Oak withdrawn",
        "3. Oak 6 x 0 6 0-12 0",
        "3. Oak 6 0 0 6 0-12 0 3 points deducted",
        "Oak 6 0",
    ] {
        let table =
            format!("1. Ash 6 6 0 0 12-0 18\n2. Elm 6 3 0 3 6-6 9\n{row}\n4. Yew 6 3 0 3 6-6 9");
        let message = points(&table).unwrap_err();
        assert!(message.starts_with("line 3"), "{row}: {message}");
    }
}

#[test]
fn figures_without_a_header_are_in_the_usual_order() {
    let table = StartingTable::parse("Ash 5 11\nElm 5 3").unwrap();
    let first = &table.rows()[0];
    assert_eq!(
        (first.played, first.points, table.has_header()),
        (Some(5), Some(11), false)
    );
}
