//! What a row's result is in each sport, and results that a sport can't have.

use league_season::{LoadError, Season, SeasonErrorKind as Kind};

use crate::invented::{self, Game, typed};
use crate::made::{points, rules};

fn read(keys: &str, text: &str) -> Result<Season, LoadError> {
    crate::load(&rules(keys), text.as_bytes(), None)
}

/// The points of two teams after one match, with these further columns and these cells.
fn after(keys: &str, columns: &str, cells: &str) -> Result<Vec<i64>, LoadError> {
    let season = read(keys, &format!("Home,Away,{columns}\nAsh,Elm,{cells}\n"))?;
    Ok(points(&season))
}

const HOCKEY: &str = "sport = 'ice-hockey'";
const RUGBY: &str = "sport = 'rugby-union'";
const TRIES: &str = "Score,Home tries,Away tries";
const BONUS: &str = "Score,Home bonus,Away bonus";

#[test]
fn a_row_gives_its_sports_points() {
    for (keys, columns, cells, expected) in [
        (HOCKEY, "Score", "3-2", [3, 0]),
        (HOCKEY, "Score", "3-2 OT", [2, 1]),
        (HOCKEY, "Score", "2-3 n.V.", [1, 2]),
        (HOCKEY, "Score,Decided", "2-3,SO", [1, 2]),
        ("points = '2-2-1-0'", "Score", "3-2 OT", [2, 1]),
        ("sport = 'basketball'", "Score", "101-95 OT", [1, 0]),
        ("sport = 'basketball'", "Winner", "Elm", [0, 1]),
        ("sport = 'volleyball'", "Score", "3-1", [3, 0]),
        ("sport = 'volleyball'", "Score", "2-3", [1, 2]),
        (RUGBY, TRIES, "31-24,4,3", [5, 1]),
        (RUGBY, TRIES, "40-28,3,4", [4, 1]),
        (RUGBY, TRIES, "20-20,4,2", [3, 2]),
        (RUGBY, BONUS, "31-28,1,2", [5, 2]),
        (RUGBY, BONUS, "21-18,0,1", [4, 1]),
        (
            "sport = 'rugby-union'\npoints = '4-2-0'",
            "Score",
            "21-18",
            [4, 0],
        ),
    ] {
        assert_eq!(
            after(keys, columns, cells).unwrap(),
            expected,
            "{keys}: {cells}"
        );
    }
}

#[test]
fn a_result_that_the_sport_cannot_have_is_refused_with_its_line() {
    for (keys, columns, cells, words) in [
        ("sport = 'basketball'", "Score", "90-90", "drawn"),
        ("sport = 'volleyball'", "Score", "4-1", "3 sets"),
        ("sport = 'volleyball'", "Winner", "Ash", "no score"),
        (HOCKEY, "Score", "5-2 OT", "first goal"),
        (RUGBY, "Score", "21-18", "no tries"),
        (RUGBY, BONUS, "21-18,0,0", "don't fit"),
        ("", "Score", "3-2 OT", "not football"),
        ("", TRIES, "31-24,4,3", "not football"),
    ] {
        let error = after(keys, columns, cells).unwrap_err();
        assert!(error.to_string().contains(words), "{cells}: {error}");
        assert_eq!(error.position.unwrap().line(), 2);
    }
}

#[test]
fn many_results_show_that_a_file_is_not_football() {
    let season = |score: fn([i64; 2]) -> [i64; 2]| {
        let games = invented::season(8, 2, 1).into_iter();
        games
            .map(|game| Game {
                score: game.score.map(score),
                ..game
            })
            .collect::<Vec<_>>()
    };
    let decided = season(|[home, away]| [home + i64::from(home == away), away]);
    let high = season(|[home, away]| [home + 25, away + 25]);
    for (games, sport) in [(&decided, "baseball"), (&high, "handball")] {
        let error = read("", &typed(games)).unwrap_err();
        assert!(
            matches!(crate::kind_of(error.clone()), Kind::NotFootball(_)),
            "{error}"
        );
        assert_eq!(error.kind.advice()[0].key, "sport");
        // Handball's scores show even in a few results.
        assert_eq!(read("", &typed(&games[..39])).is_ok(), sport == "baseball");
        assert!(read("", &invented::contest(games)).is_ok());
        assert!(read(&format!("sport = '{sport}'"), &typed(games)).is_ok());
    }
    assert_eq!(
        crate::kind_of(read(HOCKEY, &typed(&decided)).unwrap_err()),
        Kind::NoOvertime
    );
}
