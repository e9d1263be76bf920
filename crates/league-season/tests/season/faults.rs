//! Faults of a schedule that would give a wrong table that looks right.

use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::date;
use league_season::{Note, RowNote, Rules, SeasonErrorKind};

use crate::invented::{self, Game, after, clubs, openfootball, round_robins, sheet, typed};
use crate::with;
use crate::{assert_holds, meetings, notes, read, read_with, refusal_kind};

const WITH_STATUS: &str = "Date,Home,Away,Score,Status";
const ROUNDS: usize = 60;

#[test]
fn results_with_a_postponement_are_completed() {
    let mut games = after(invented::season(6, 2, 1), 20);
    for status in ["postponed", ""] {
        (games[9].score, games[9].status) = (None, status);
        for text in [sheet(WITH_STATUS, &games[..20]), openfootball(&games[..20])] {
            let season = read(&text);
            assert_holds(&season, &games);
            assert!(season.notes().iter().all(Note::is_assumption));
        }
    }
}

#[test]
fn a_season_cut_short_is_completed_in_any_format() {
    let games = invented::season(12, 2, 2);
    for listed in 12..games.len() {
        let season = crate::read_cut_short(&openfootball(&games[..listed]), listed, &games);
        assert_holds(&season, &after(games.clone(), listed));
    }
}

#[test]
fn a_listed_schedule_loses_nothing_for_its_shape() {
    let mut games = invented::season(8, 2, 3);
    let mut tie = games[55].clone();
    tie.away = clubs(30)[29].clone();
    games.extend([tie.clone(), tie]);
    assert_holds(
        &read_with(&typed(&games), meetings("listed")).unwrap(),
        &games,
    );
}

#[test]
fn several_blank_rescheduled_rows_count_once_in_a_small_league() {
    for (teams, moved) in [(4, 2), (4, 3), (4, 4), (6, 3), (6, 5), (6, 9)] {
        let all = invented::season(teams, 2, 4);
        // The new rows are played, or still to come.
        for is_replayed in [true, false] {
            let (mut games, mut blanks) = (all.clone(), Vec::new());
            for game in &mut games[..moved] {
                blanks.push(Game {
                    score: None,
                    ..game.clone()
                });
                game.date += 100.days();
                game.score = game.score.filter(|_| is_replayed);
            }
            let listed = blanks.iter().chain(&games).cloned();
            let listed = listed.sorted_by_key(|game| game.date).collect_vec();
            for header in ["Date,Home,Away,Score", "Home,Away,Score"] {
                assert_holds(&read(&sheet(header, &listed)), &games);
            }
        }
    }
}

#[test]
fn a_result_under_its_old_date_and_its_new_one_counts_once() {
    let games = invented::season(4, 2, 5);
    let mut listed = games.clone();
    listed.insert(6, games[2].clone());
    listed[6].date += 8.days();
    for text in [typed(&listed), openfootball(&listed)] {
        assert_holds(&read(&text), &games);
    }
}

#[test]
fn the_same_score_twice_in_a_week_counts_twice_where_the_schedule_has_room() {
    let mut games = invented::season(4, 3, 5);
    (games[12].score, games[12].date) = (games[0].score, games[0].date + 4.days());
    let games = after(games, 16);
    assert_holds(&read(&typed(&games)), &games);
    let split = with("split", "9:2,2").overlay(with("split-meetings", "1"));
    for rules in [meetings("3"), split] {
        assert_holds(&read_with(&typed(&games), rules).unwrap(), &games);
    }
}

/// Five teams and their byes, which are called `name`.
fn with_byes(name: &str, played: usize) -> (Vec<Game>, Vec<Game>) {
    let mut listed = after(invented::season(6, 2, 6), played);
    let bye = &clubs(1)[0];
    let is_bye = |game: &Game| game.home == *bye || game.away == *bye;
    let games = listed.iter().filter(|it| !is_bye(it)).cloned().collect();
    for game in listed.iter_mut().filter(|it| is_bye(it)) {
        if game.home == *bye {
            game.home = game.away.clone();
        }
        (game.away, game.score) = (name.to_owned(), None);
    }
    (listed, games)
}

#[test]
fn a_bye_is_known_by_its_name() {
    for (name, played) in [("Free week", 0), ("Riposo", 3), ("Rest", 30)] {
        let (listed, games) = with_byes(name, played);
        let season = read(&typed(&listed));
        assert_holds(&season, &games);
        assert!(
            matches!(season.notes(), [Note::Rows { kind: RowNote::Bye(_), lines }] if lines.len() == 10)
        );
        let pinned = meetings("listed").overlay(with("alias", &format!("{name}={name}")));
        assert_holds(&read_with(&typed(&listed), pinned).unwrap(), &listed);
    }
}

#[test]
fn a_bye_with_a_score_is_no_team() {
    let (mut listed, games) = with_byes("BYE", 30);
    for game in &mut listed {
        game.score = game.score.or(Some([3, 0]));
    }
    assert_holds(&read(&typed(&listed)), &games);
}

#[test]
fn a_team_that_starts_late_is_no_bye() {
    for (rounds, status) in [(2, ""), (4, "postponed")] {
        let mut games = after(invented::season(6, 2, 7), 3 * rounds);
        let late = &clubs(3)[2];
        for game in games[..3 * rounds]
            .iter_mut()
            .filter(|it| it.home == *late || it.away == *late)
        {
            (game.score, game.status) = (None, status);
        }
        assert_holds(&read(&sheet(WITH_STATUS, &games)), &games);
    }
}

#[test]
fn a_withdrawn_team_is_struck_out_with_its_matches() {
    let all = after(invented::season(6, 2, 8), 18);
    let is_kept = |game: &&Game| game.home != "Ashmere" && game.away != "Ashmere";
    let games = all.iter().filter(is_kept).cloned().collect_vec();
    for text in [typed(&all), typed(&all[..18]), invented::contest(&all)] {
        let season = read_with(&text, with("withdraw", "ashm")).unwrap();
        assert_holds(&season, &games);
        assert_eq!(season.league().teams().len(), 5);
    }
    let kind = refusal_kind(&typed(&all), with("withdraw", "Zenith"));
    assert!(matches!(kind, SeasonErrorKind::UnknownTeam { .. }));
}

#[test]
fn a_wrong_year_is_mended() {
    let games = round_robins(&clubs(8), 2, date(2023, 11, 4), 9);
    // The new year, the last round, one match, and the first round.
    for (wrong, years) in [(32..56, -1), (52..56, -1), (20..21, -1), (0..4, 1)] {
        let mut listed = games.clone();
        listed[wrong.clone()]
            .iter_mut()
            .for_each(|game| game.date += years.years());
        for text in [openfootball(&listed), typed(&listed)] {
            let season = read(&text);
            let dates = season.matches().iter().map(|game| game.date.unwrap());
            assert!(dates.eq(games.iter().map(|game| game.date)), "{wrong:?}");
            let [
                Note::Rows {
                    kind: RowNote::YearMended,
                    lines,
                },
            ] = season.notes()
            else {
                panic!("{}", notes(&season));
            };
            assert_eq!(lines.len(), wrong.len());
        }
    }
}

#[test]
fn a_round_that_was_put_off_for_months_keeps_its_date() {
    for round in [0, 5] {
        let mut games = invented::season(8, 2, 10);
        games[4 * round..][..4]
            .iter_mut()
            .for_each(|game| game.date += 200.days());
        for text in [openfootball(&games), typed(&games)] {
            let mut season = read(&text);
            assert_eq!(notes(&season), "");
            season.rewind(date(2023, 10, 1)).unwrap();
        }
    }
}

#[test]
fn a_late_round_dated_before_the_start_refuses_only_what_needs_dates() {
    let mut games = invented::season(8, 2, 11);
    games[52..]
        .iter_mut()
        .for_each(|game| game.date = date(2023, 7, 11));
    let mut season = read(&openfootball(&games));
    assert_holds(&season, &games);
    let message = season.rewind(date(2023, 10, 1)).unwrap_err().to_string();
    assert!(
        message.contains("round 14 is dated 2023-07-11"),
        "{message}"
    );
}

/// A season in which `rename` gives each club another name from the match `from` on.
fn renamed(from: usize, rename: impl Fn(&str) -> String) -> Vec<Game> {
    let mut games = invented::season(8, 2, 12);
    for game in &mut games[from..] {
        (game.home, game.away) = (rename(&game.home), rename(&game.away));
    }
    games
}

#[test]
fn many_clubs_under_two_names_are_joined_if_that_gives_a_round_robin() {
    for from in [12, 28, 50] {
        let games = renamed(from, |name| format!("{name} Rovers"));
        for text in [typed(&games), sheet("Home,Away,Score", &games)] {
            let season = read(&text);
            assert_eq!(
                (season.league().teams().len(), season.matches().len()),
                (8, 56)
            );
            assert!(notes(&season).contains("`Ashmere Rovers`"));
        }
    }
}

#[test]
fn one_refusal_lists_every_alias() {
    let games = renamed(32, |name| match name {
        "Ashmere" => "The Owls".to_owned(),
        "Dunmere" | "Coldmere" => format!("{name} Rovers"),
        _ => name.to_owned(),
    });
    let text = typed(&games[..44]);
    let SeasonErrorKind::LikelyAliases(aliases) = refusal_kind(&text, Rules::new()) else {
        panic!("expected a list of aliases");
    };
    assert_eq!(aliases.len(), 3);
    let aliases = aliases
        .iter()
        .map(|[old, new]| with("alias", &format!("{old}={new}")));
    let season = read_with(&text, aliases.fold(Rules::new(), Rules::overlay)).unwrap();
    assert_holds(&season, &after(invented::season(8, 2, 12), 44));
}

#[test]
fn a_publishers_code_is_no_heading() {
    let title = |division: &str| {
        let text = format!("Div,Home,Away,Score\n{division},Ash,Elm,1-0\n");
        league_season::Report::to_text(&league_season::Analysis::new(&read(&text)).table())
    };
    assert!(!title("SP1").contains("SP1"));
    assert!(title("MLS").contains("MLS"));
}

/// A few teams, paired and labelled at random.
fn jumble(random: &mut fastrand::Rng) -> String {
    let names = [
        "Ash", "Elm", "Oak", "Yew", "Fir", "Ash FC", "Elm Town", "Free", "Box",
    ];
    let teams = random.usize(2..=names.len());
    let mut pick = |cells: &[&'static str]| {
        let kinds = random.usize(1..=cells.len());
        let cells = (0..40).map(|_| cells[random.usize(..kinds)]);
        cells.collect_vec()
    };
    let mut columns = [
        pick(&["", "Group A", "Group B", "Final"]),
        pick(&["", "Championship", "Play-offs", "North"]),
        pick(&["", "1", "2", "9"]),
        pick(&["2024-01-06", "2024-03-02", "2023-01-07", "", "9999-12-31"]),
        pick(&[
            "1-0,",
            ",",
            "2-2,",
            ",Postponed",
            "1-0,Void",
            ",Double forfeit",
        ]),
    ];
    if random.bool() {
        columns.iter_mut().for_each(|cells| cells.sort());
    }
    let rows = (0..random.usize(1..40)).map(|at| {
        let home = random.usize(..teams);
        let away = (home + random.usize(1..teams)) % teams;
        let cells = columns.iter().map(|cells| cells[at]).join(",");
        format!("{},{},{cells}\n", names[home], names[away])
    });
    format!(
        "Home,Away,Group,Stage,Round,Date,Score,Status\n{}",
        rows.format("")
    )
}

#[test]
fn no_result_is_lost_from_any_jumble_without_a_note() {
    let mut random = fastrand::Rng::with_seed(13);
    let rules = [
        Rules::new(),
        meetings("listed"),
        meetings("3"),
        with("split", "2:2,2"),
        with("group", "East=Ash"),
        meetings("listed").overlay(with("stage", "all")),
        meetings("listed").overlay(with("stage", "regular")),
        meetings("listed")
            .overlay(with("withdraw", "Elm"))
            .overlay(with("withdraw", "Ash")),
        meetings("listed").overlay(with("division", "Group A")),
    ];
    let mut settled = 0;
    for _ in 0..ROUNDS {
        let text = jumble(&mut random);
        let results = text.matches("1-0,\n").count() + text.matches("2-2,\n").count();
        for (at, rules) in rules.iter().enumerate() {
            let Ok(season) = crate::load(rules, text.as_bytes(), None) else {
                continue;
            };
            let kept = season
                .matches()
                .iter()
                .filter(|it| it.score.is_some())
                .count();
            let is_told = season.notes().iter().any(|note| {
                let note = note.to_string();
                note.contains("left out") || note.contains("struck out")
            });
            let picks_a_group = at == 8;
            assert!(
                kept == results || is_told || picks_a_group,
                "{rules:?}\n{text}"
            );
            settled += 1;
        }
    }
    assert!(settled > ROUNDS);
}

#[test]
fn the_debug_form_of_a_refusal_leaves_out_the_file() {
    let file = b"Home,Away,Score,Referee\nAsh,Elm,2-0,Quill\nOak,Oak,1-1,Quill\n";
    let error = league_season::Rules::new().load(file, None).unwrap_err();
    let shown = format!("{error:?}");
    assert!(
        shown.contains("PlaysItself") && !shown.contains("Quill"),
        "{shown}"
    );
}
