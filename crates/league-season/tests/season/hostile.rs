//! Input past the limits.

use itertools::Itertools;
use league_season::league_bounds::LeagueError;
use league_season::{Analysis, Chart, Deduction, Report, Rules, SeasonErrorKind};

use crate::{meetings, read, read_with, refusal, refusal_kind};

const HEADER: &str = "Home,Away,Score\n";

#[test]
fn deep_json_is_refused() {
    let deep = "[".repeat(100_000);
    assert!(refusal(&deep).contains("cut off"));
    assert!(refusal(&format!("{deep}{}", "]".repeat(100_000))).contains("nesting this deep"));
    let rounds = format!("{}{}", "{\"rounds\":[".repeat(1000), "]}".repeat(1000));
    assert!(refusal(&rounds).contains("expected a list of matches"));
}

#[test]
fn huge_values_are_refused() {
    let long = "x".repeat(2 << 20);
    assert!(refusal(&long).contains("bytes in a row"));
    assert!(
        refusal(&format!("{HEADER}{},Elm,1-0", &long[..201])).contains("at most 200 characters")
    );
    assert!(refusal(&format!("{HEADER}Ash,Elm,99999999999999999999-0")).contains("from 0 to 999"));
    let pair = format!("{HEADER}Ash,Elm,1-0");
    for times in ["100001", &usize::MAX.to_string()] {
        assert_eq!(
            refusal_kind(&pair, meetings(times)),
            LeagueError::TooManyMatches.into()
        );
    }
    let mut season = read(&pair);
    let refusal = season.deduct(&Deduction::new("Ash", u32::MAX)).unwrap_err();
    assert!(
        matches!(refusal.kind(), SeasonErrorKind::League(_)),
        "{refusal}"
    );
    assert_eq!(crate::made::points(&season), [3, 0]);
}

#[test]
fn a_league_holds_256_teams_and_100_000_matches() {
    let ring = |teams: usize| {
        let rows = (0..teams).map(|team| format!("T{team},T{},1-{}", (team + 1) % teams, team % 2));
        format!("{HEADER}{}", rows.format("\n"))
    };
    let season = read_with(&ring(256), meetings("listed")).unwrap();
    let table = Analysis::new(&season).table();
    assert!(
        table
            .to_text()
            .lines()
            .all(|line| line.chars().count() <= 80)
    );
    assert!(table.to_svg().contains("T255"));
    for teams in [257, 5000] {
        assert_eq!(
            refusal_kind(&ring(teams), meetings("listed")),
            LeagueError::TeamCount.into()
        );
    }
    let too_many = format!("{HEADER}{}", "A,B,\n".repeat(100_001));
    assert_eq!(
        refusal_kind(&too_many, Rules::new()),
        LeagueError::TooManyMatches.into()
    );
}

#[test]
fn endless_filler_is_refused() {
    let sheet = format!("{HEADER}{}", "x\n".repeat(10_001));
    for filler in [sheet, format!("[{}{{}}]", "{},".repeat(10_001))] {
        assert!(refusal(&filler).contains("rows that hold no match"));
    }
    let names = (0..30_000).map(|row| format!("A{row},B{row},\n")).join("");
    assert!(refusal(&format!("{HEADER}{names}")).contains("different names"));
    let copies = read(&format!(
        "Date,{HEADER}{}",
        "2024-01-01,A,B,1-1\n".repeat(99)
    ));
    assert_eq!(crate::made::points(&copies), [1, 1]);
    assert!(crate::notes(&copies).contains("left out 98 rows"));
}
