//! Sheets as people type and save them.

use itertools::Itertools;
use jiff::civil::date;
use league_season::Analysis;

use crate::invented::{self, Game, after, file, sheet, typed};
use crate::with;
use crate::{assert_holds, notes, read, read_with, refusal};

fn games() -> Vec<Game> {
    after(invented::season(6, 2, 2), 22)
}

#[test]
fn columns_in_any_order() {
    for columns in ["Date", "Home", "Away", "Score"]
        .into_iter()
        .permutations(4)
    {
        let header = columns.join(",");
        let text = sheet(&header, &games());
        let season = match header.find("Away") < header.find("Home") {
            true => {
                assert!(refusal(&text).contains("away team"), "{header}");
                read_with(&text, crate::made::rules("home-first = true")).unwrap()
            }
            false => read(&text),
        };
        assert_holds(&season, &games());
    }
}

#[test]
fn scores_may_give_the_away_team_first() {
    let season = read_with(
        "Away,Score,Home\nElm,2-0,Ash\n",
        crate::made::rules("away-first = true"),
    );
    assert_eq!(season.unwrap().league().team("Elm").unwrap().points(), 3);
}

#[test]
fn other_names_and_layouts() {
    let games = games();
    let side =
        |game: &Game, at: usize| game.score.map_or("NA".into(), |it| format!("{}.0", it[at]));
    for text in [
        file("sep=;\nHeim;Gast;Ergebnis", &games, |it| {
            format!("{};{};{}", it.home, it.away, it.goals(":"))
        }),
        file(
            "home_team\thome_goals\taway_goals\taway_team",
            &games,
            |it| format!("{}\t{}\t{}\t{}", it.home, side(it, 0), side(it, 1), it.away),
        ),
        file("Away,Goals,Home,Goals", &games, |it| {
            format!("{},{},{},{}", it.away, side(it, 1), it.home, side(it, 0))
        }),
        file("Fixture,Result", &games, |it| {
            format!("{} v {},{}", it.home, it.away, it.goals(" – "))
        }),
        typed(&games)
            .replace(',', " ,\u{A0}")
            .replace('\n', "\r,,,\r\r")
            .replace(' ', "  "),
    ] {
        let season = read(&text);
        assert_eq!(notes(&season), "", "{text}");
        assert_holds(&season, &games);
    }
}

#[test]
fn rows_without_a_match_are_noted() {
    let text = typed(&games());
    let mut lines = text.lines().collect_vec();
    lines.insert(4, "Date,Home,Away,Score");
    lines.insert(8, "Week 3");
    lines.insert(9, "2023-08-19,Ashmere,BYE,");
    let season = read(&format!("Vale League, 2023\n\n{}\n", lines.join("\n")));
    assert_holds(&season, &games());
    let note = "skipped what holds no match between two known teams (lines 1, 7, 11 and 12)\n";
    assert_eq!(notes(&season), note);
}

#[test]
fn a_pasted_file_may_change_the_columns() {
    let games = games();
    let text = typed(&games[..9]) + &sheet("Home,Score,Away,Date", &games[9..]);
    assert_holds(&read(&text), &games);
}

#[test]
fn the_whole_column_decides_day_or_month() {
    let games = games();
    for form in [
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%-d.%-m.%y",
        "%y-%m-%d",
        "%B %-d %Y",
    ] {
        let mut season = read(&file("Date,Home,Away,Score", &games, |it| {
            format!(
                "{},{},{},{}",
                it.date.strftime(form),
                it.home,
                it.away,
                it.goals("-")
            )
        }));
        season.rewind(date(2023, 9, 4)).unwrap();
        assert_holds(&season, &after(games.clone(), 15));
    }
}

#[test]
fn doubtful_dates_refuse_only_what_needs_them() {
    let text = "Date,Home,Away,Score\n03/04/2024,Ash,Elm,1-0\n05/06/2024,Elm,Ash,1-0\n";
    let season = read(text);
    assert_eq!(Analysis::new(&season).table().standings()[0].points, 3);
    assert_eq!(
        Analysis::new(&season).history().unwrap_err().to_string(),
        "line 2, column 1: the dates may have the day or the month first"
    );
    let season = read_with(text, with("dates", "month-first")).unwrap();
    assert_eq!(season.matches()[0].date, Some(date(2024, 3, 4)));

    let rewound = |text: &str| read(text).rewind(date(2024, 5, 1)).unwrap_err().to_string();
    let mixed = text.replace("03/04", "13/04").replace("05/06", "05/16");
    assert!(rewound(&mixed).contains("date"));
    assert!(rewound(&mixed.replace("05/16/2024", "")).starts_with("line 3, column 1: this needs"));
    assert!(rewound("Home,Away,Score\nAsh,Elm,1-0\n").contains("the file has none"));
}

#[test]
fn faults_are_located() {
    for (rows, message) in [
        (
            "Ash,Elm,02-Jan",
            "line 2, column 9: `02-Jan` is a date or a time, which a spreadsheet may have made of \
             a score; expected one such as `2-1`, so format the column as text and type it with a dash",
        ),
        (
            "\"Ash, East\",Elm,two",
            "line 2, column 17: `two` is not a score; expected one such as `2-1`, or nothing for \
             a match still to play",
        ),
        (
            "Ash,,1-0",
            "line 2, column 5: a team is missing; expected a home team and an away team",
        ),
        (
            "Ash;Elm;1-0",
            "line 2, column 12: a team is missing; expected a home team and an away team",
        ),
        (
            "Ash,Elm,1-0,\"windy\nElm,Ash,2-0",
            "line 2, column 13: this quote runs on over the next rows; expected a closing `\"`",
        ),
    ] {
        assert_eq!(refusal(&format!("Home,Away,Score\n{rows}\n")), message);
    }
    assert!(
        refusal("Home,Away,Score\nAsh,Elm,\nAsh,Ash,1-0\n").starts_with("line 3, column 1: `Ash`")
    );
    assert_eq!(
        refusal("Home,Away,HG,AG\nAsh,Elm,1,\n"),
        "line 2, column 11: only one team's goals are given; expected both, or neither"
    );
    assert_eq!(
        refusal("Title\nHome,Away,Scor\nAsh,Elm,1-0\n"),
        "line 2, column 11: no row names the score; expected a header such as \
         `Date,Home,Away,Score` above one match a row, but found `Home`, `Away` and `Scor`; \
         did you mean `Score`?"
    );
}

#[test]
fn a_placeholder_score_does_not_count() {
    for (header, played, unplayed) in [("Played", "yes", "FALSE"), ("Result", "H", "Abandoned")] {
        let season = read(&format!(
            "Home,Away,Score,{header}\nAsh,Elm,1-0,{played}\nElm,Ash,0-0,{unplayed}"
        ));
        assert_eq!(season.league().fixtures().count(), 1);
        assert!(notes(&season).contains("(line 3)"));
    }
    assert!(refusal("Home,Away,Score,Status\nAsh,Elm,1-0,disputed").contains("is no known status"));
}

#[test]
fn a_label_in_a_merged_cell_covers_its_rows() {
    let text = "Division,Home,Away,Score\n1,Ash,Elm,1-0\n,Elm,Ash,0-2\n2,Oak,Fir,1-0\n";
    let season = read_with(text, with("division", "1")).unwrap();
    assert_eq!(season.league().team("Ash").unwrap().points(), 6);
}

#[test]
fn a_column_of_other_scores_is_not_the_result() {
    for hint in ["1st half", "H/T", "half-time", "pens", "agg.", "predicted"] {
        let season = read(&format!("Home,Away,Score ({hint}),Result\nAsh,Elm,0-1,2-1"));
        assert_eq!(season.league().team("Ash").unwrap().points(), 3, "{hint}");
        let alone = refusal(&format!("Home,Away,Score ({hint})\nAsh,Elm,0-1"));
        assert!(alone.contains(" the score"), "{hint}");
    }
    let season = read("Home,Away,Score (HT in brackets)\nAsh,Elm,2-1 (0-1)");
    assert_eq!(season.league().team("Ash").unwrap().points(), 3);
}

#[test]
fn goals_that_the_file_gives_to_a_team_are_never_turned() {
    for text in [
        "Away,Home,AG,HG\nElm,Ash,2,0",
        "Away,Goals,Home,Goals\nElm,2,Ash,0",
        "Away,Score,Home,Notes\nElm,,Ash,Awarded to Elm",
        "Away,Score,Home,Notes\nElm,3-0,Ash,Awarded to Elm",
    ] {
        let season = read_with(text, crate::made::rules("away-first = true")).unwrap();
        assert_eq!(season.league().team("Elm").unwrap().points(), 3, "{text}");
    }
}

#[test]
fn a_header_may_say_whose_goals_come_first() {
    for (hint, winner) in [("away-home", "Elm"), ("A:H", "Elm"), ("home-away", "Ash")] {
        let season = read(&format!("Home,Away,Score ({hint})\nAsh,Elm,2-0"));
        assert_eq!(season.league().team(winner).unwrap().points(), 3, "{hint}");
    }
}
