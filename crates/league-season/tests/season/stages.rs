//! Play-offs, splits, and files with more than one competition.

use jiff::ToSpan;
use jiff::civil::date;

use crate::invented::{self, Game, after, clubs, file, openfootball, round_robins, sheet, typed};
use crate::with;
use crate::{assert_holds, meetings, notes, read, read_with, refusal};

const LABELLED: &str = "Round,Date,Home,Away,Score";

/// `games`, then a tie a week between the clubs with these numbers.
fn with_ties(games: &[Game], round: &str, ties: &[[usize; 2]]) -> Vec<Game> {
    let mut games = games.to_vec();
    for &[home, away] in ties {
        let mut game = games.last().unwrap().clone();
        (game.home, game.away) = (clubs(30)[home].clone(), clubs(30)[away].clone());
        (game.round, game.date) = (round.to_owned(), game.date + 7.days());
        games.push(game);
    }
    games
}

fn labelled(mut games: Vec<Game>, stage: &str) -> Vec<Game> {
    games
        .iter_mut()
        .for_each(|game| game.round = format!("{stage}, {}", game.round));
    games
}

#[test]
fn play_offs_are_left_out_labelled_or_not() {
    let two_legs = [[2, 5], [3, 4], [5, 2], [4, 3], [2, 3]];
    let brackets: [&[[usize; 2]]; 3] = [&two_legs, &[[0, 3], [1, 2], [0, 1]], &[[7, 20], [20, 7]]];
    for (ties, times) in itertools::iproduct!(brackets, [2, 3]) {
        for (round, played) in
            itertools::iproduct!(["Finals, Semifinals", "Matchday 99"], [true, false])
        {
            let all = invented::season(10, times, 1);
            let games = after(all.clone(), if played { all.len() } else { 70 });
            let listed = with_ties(&games, round, ties);
            for text in [openfootball(&listed), sheet(LABELLED, &listed)] {
                let season = read(&text);
                assert_holds(&season, &games);
                assert!(notes(&season).contains(&format!("left out {} play-off", ties.len())));
                let everything = meetings("listed").overlay(with("stage", "all"));
                assert_holds(&read_with(&text, everything).unwrap(), &listed);
            }
        }
    }
}

#[test]
fn one_extra_match_is_a_play_off_only_where_the_schedule_is_known() {
    let games = invented::season(8, 2, 2);
    let listed = with_ties(&games, "Matchday 15", &[[6, 7]]);
    for text in [openfootball(&listed), typed(&listed)] {
        assert!(refusal(&text).contains("cut short"));
    }
    assert_holds(&read_with(&typed(&listed), meetings("2")).unwrap(), &games);
}

#[test]
fn play_offs_follow_a_league_that_is_no_round_robin() {
    let games = &invented::season(12, 2, 3)[..6 * 16];
    for round in ["Conference Finals", "Matchday 20"] {
        let listed = with_ties(games, round, &[[0, 3], [1, 2], [0, 1]]);
        assert_holds(&read(&openfootball(&listed)), games);
    }
}

#[test]
fn a_round_that_the_league_needs_counts_whatever_its_name() {
    for (round, name) in [("Matchday 1", "Play-off"), ("Matchday 14", "Final day")] {
        let mut games = invented::season(8, 2, 4);
        games
            .iter_mut()
            .filter(|it| it.round == round)
            .for_each(|it| it.round = name.into());
        let season = read(&openfootball(&games));
        assert_holds(&season, &games);
        assert!(notes(&season).contains("despite its name"));
    }
}

#[test]
fn a_split_is_refused_labelled_or_not() {
    let regular = invented::season(12, 3, 5);
    let group = |teams: &[String]| round_robins(teams, 1, date(2024, 4, 6), 6);
    let (top, bottom) = (group(&clubs(12)[..6]), group(&clubs(12)[6..]));
    let unlabelled = [regular.clone(), top.clone(), bottom.clone()].concat();
    let named = |upper, lower| {
        [
            regular.clone(),
            labelled(top.clone(), upper),
            labelled(bottom.clone(), lower),
        ]
        .concat()
    };
    for (games, words) in [
        (
            named("Championship", "Relegation"),
            "(`Championship` and `Relegation`)",
        ),
        (
            named("Play-offs I", "Play-offs II"),
            "(`Play-offs I` and `Play-offs II`)",
        ),
        (unlabelled, "after 33 matches each"),
    ] {
        for text in [openfootball(&games), sheet(LABELLED, &games)] {
            assert!(refusal(&text).contains(words), "{}", refusal(&text));
            assert_holds(
                &read_with(&text, with("stage", "regular")).unwrap(),
                &regular,
            );
            assert_holds(
                &read_with(&text, meetings("listed").overlay(with("stage", "all"))).unwrap(),
                &games,
            );
        }
    }
}

#[test]
fn conferences_are_no_split() {
    let is_kept = |game: &&Game| {
        let is_east = |name: &String| clubs(5).contains(name);
        is_east(&game.home) == is_east(&game.away) || game.date < date(2023, 10, 7)
    };
    let mut games: Vec<Game> = invented::season(10, 2, 7)
        .iter()
        .filter(is_kept)
        .cloned()
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for game in &mut games {
        game.date = date(2024, 1, 1) + random.i32(0..200).days();
        game.round.clear();
    }
    assert_holds(&read(&openfootball(&games)), &games);
}

#[test]
fn two_championships_in_a_year_are_two_seasons() {
    let half = |name, month| labelled(round_robins(&clubs(8), 1, date(2024, month, 6), 8), name);
    let (first, second) = (half("Apertura", 1), half("Clausura", 7));
    let first_with_final = with_ties(&first, "Apertura Playoffs, Final", &[[0, 1], [1, 0]]);
    let text = openfootball(&[first_with_final, second.clone()].concat());
    let message = "the file holds 2 seasons: `Apertura` and `Clausura`";
    assert_eq!(refusal(&text), message);
    assert_holds(
        &read_with(&text, with("season", "apertura")).unwrap(),
        &first,
    );
    let both = crate::made::rules("stage = ['Apertura', 'Clausura']");
    assert_holds(&read_with(&text, both).unwrap(), &[first, second].concat());
}

#[test]
fn seasons_and_divisions_are_picked_by_label() {
    let games = |seed| invented::season(4, 2, seed);
    let mut text = String::new();
    for (seed, label) in (0..).zip(["2022/2023,1", "2022/2023,2", "2023/2024,1", "2023/2024,2"]) {
        text += &file("Season,Div,Home,Away,Score", &games(seed), |it| {
            format!("{label},{},{},{}", it.home, it.away, it.goals("-"))
        });
    }
    assert!(refusal(&text).contains("2 seasons: `2022/2023` and `2023/2024`"));
    let season = |label| with("season", label);
    assert!(
        read_with(&text, season("2023"))
            .unwrap_err()
            .contains("2 divisions: `1` and `2`")
    );
    assert_holds(
        &read_with(&text, season("2023-24").overlay(with("division", "1"))).unwrap(),
        &games(2),
    );
    assert_eq!(
        read_with(&text, season("2021")).unwrap_err(),
        "the file has no season `2021`; there are `2022/2023` and `2023/2024`"
    );
}

#[test]
fn seasons_and_divisions_without_labels_are_still_told_apart() {
    let year = |year, teams: &[String]| round_robins(teams, 2, date(year, 8, 20), 9);
    let (upper, lower) = (&clubs(24)[..12], &clubs(24)[12..]);
    let text = typed(&[year(2022, upper), year(2023, upper)].concat());
    assert!(
        refusal(&text).contains("2 seasons: `2022-23` and `2023-24`"),
        "{}",
        refusal(&text)
    );
    assert_holds(
        &read_with(&text, with("season", "2023")).unwrap(),
        &year(2023, upper),
    );

    let text = typed(&[year(2023, upper), year(2023, lower)].concat());
    assert!(refusal(&text).contains("2 divisions whose teams never meet"));
    let rules = with("division", &lower[3]);
    assert_holds(&read_with(&text, rules).unwrap(), &year(2023, lower));

    let groups = [
        labelled(year(2023, upper), "North"),
        labelled(year(2023, lower), "South"),
    ];
    let text = openfootball(&groups.concat());
    assert_eq!(read(&text).league().groups().len(), 2);
    assert_holds(
        &read_with(&text, with("division", "south")).unwrap(),
        &groups[1],
    );
}

#[test]
fn a_split_is_seen_through_guests_from_another_division() {
    let group = |teams: &[String]| round_robins(teams, 1, date(2024, 4, 6), 6);
    let games = [
        invented::season(10, 2, 1),
        group(&clubs(12)[..6]),
        group(&clubs(12)[6..]),
    ];
    assert!(refusal(&openfootball(&games.concat())).contains("splits into groups"));
}

#[test]
fn matches_put_off_to_the_end_are_no_play_offs() {
    let teams = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Oak"];
    let chain = [("Ash", "Birch"), ("Birch", "Cedar"), ("Cedar", "Elm")];
    let play_offs = "Ash,Elm,1-0\nFir,Oak,1-0\nAsh,Fir,1-0\n";
    for (put_off, end) in [(&chain[..], ""), (&chain[1..2], play_offs)] {
        let mut text = "Home,Away,Score\n".to_owned();
        for (home, away) in itertools::iproduct!(teams, teams).filter(|it| it.0 != it.1) {
            let is_off = put_off.contains(&(home, away));
            text += &format!("{home},{away},{}\n", if is_off { "P-P" } else { "1-0" });
        }
        for (home, away) in put_off {
            text += &format!("{home},{away},1-0\n");
        }
        let season = read(&(text + end));
        let league = season.league();
        assert_eq!(league.fixtures().count(), 0, "{}", notes(&season));
        assert!(league.teams().all(|team| team.points() == 15));
    }
}

#[test]
fn a_stray_match_is_refused_at_its_line() {
    let league = "Home,Away,Score\nAsh,Elm,1-0\nOak,Yew,1-0\nAsh,Oak,1-0\nElm,Yew,1-0\n\
        Ash,Yew,1-0\nElm,Oak,1-0\nFir,Ash,1-0\nFir,Elm,1-0\nFir,Oak,1-0\nFir,Yew,1-0\n\
        Rained off,see below,0-0\nBox,Ash,1-0\nBox,Elm,1-0\nBox,Oak,1-0\nBox,Yew,1-0\nBox,Fir,1-0\n";
    let message = refusal(league);
    assert!(
        message.contains("12") && message.contains("only this match"),
        "{message}"
    );
    let rules = with("withdraw", "Rained off").overlay(with("withdraw", "see below"));
    let rules = rules.overlay(with("meetings", "1"));
    let season = read_with(league, rules).unwrap();
    assert_eq!(season.league().teams().len(), 6);
}
