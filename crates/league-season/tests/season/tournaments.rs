//! Tournaments in groups, and seasons that are given a split or conferences.

use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::date;
use league_season::{Note, RowNote, Rules, Season, SeasonErrorKind};

use crate::invented::{self, Game, after, clubs, file, openfootball, round_robins, sheet, typed};
use crate::with;
use crate::{assert_holds, meetings, notes, read, read_with, refusal, refusal_kind};

/// Three groups of four, whose rounds are a week apart.
fn group_stage(meetings: usize) -> Vec<Game> {
    let teams = clubs(12);
    let groups = teams
        .chunks(4)
        .zip(["A", "B", "C"])
        .flat_map(|(teams, name)| {
            let games = round_robins(teams, meetings, date(2024, 6, 1), 2).into_iter();
            games.map(move |game| Game {
                round: format!("Group {name}"),
                ..game
            })
        });
    groups.sorted_by_key(|game| game.date).collect()
}

/// `games`, then a tie a day between the clubs with these numbers.
fn then(games: &[Game], round: &str, ties: &[[usize; 2]]) -> Vec<Game> {
    let mut games = games.to_vec();
    for &tie in ties {
        let mut game = games.last().unwrap().clone();
        [game.home, game.away] = tie.map(|team| clubs(30)[team].clone());
        (game.round, game.date) = (round.to_owned(), game.date + 1.day());
        games.push(game);
    }
    games
}

/// A sheet that gives each game's round in the column `label`.
fn under(label: &str, games: &[Game]) -> String {
    file(&format!("{label},Date,Home,Away,Score"), games, |it| {
        format!(
            "{},{},{},{},{}",
            it.round,
            it.date,
            it.home,
            it.away,
            it.goals("-")
        )
    })
}

fn group_names(season: &Season) -> Vec<String> {
    let league = season.league();
    league
        .groups()
        .iter()
        .map(|it| it.name().to_owned())
        .collect()
}

#[test]
fn labelled_groups_are_each_a_table_and_knock_outs_are_left_out() {
    let games = group_stage(1);
    for (column, round) in [("Group", "Final"), ("Group", ""), ("Division", "Final")] {
        // The last tie is between two teams of one group.
        let season = read(&under(
            column,
            &then(&games, round, &[[0, 4], [8, 1], [0, 1]]),
        ));
        assert_holds(&season, &games);
        assert_eq!(group_names(&season), ["Group A", "Group B", "Group C"]);
        let [note] = season.notes() else {
            panic!("{}", notes(&season));
        };
        assert!(note.to_string().ends_with("(lines 20, 21 and 22)"));
        assert!(format!("{note:#}").ends_with("matches"));
        // Only matches that the file doesn't label are a guess.
        assert_eq!(note.is_assumption(), round.is_empty());
        assert!(!season.is_stage());
    }
}

#[test]
fn one_group_is_picked_by_its_label() {
    let games = group_stage(1);
    let own = games
        .iter()
        .filter(|it| it.round == "Group B")
        .cloned()
        .collect_vec();
    for column in ["Group", "Division"] {
        let text = under(column, &games);
        let season = read_with(&text, with("division", "group b")).unwrap();
        assert_holds(&season, &own);
        assert_eq!(group_names(&season), ["Group B"]);
        let unknown = read_with(&text, with("division", "Group Z")).unwrap_err();
        assert!(
            unknown.ends_with("`Group A`, `Group B` and `Group C`"),
            "{unknown}"
        );
    }
}

#[test]
fn the_results_of_groups_are_completed() {
    for (times, played) in [(2, 20), (2, 30)] {
        let games = group_stage(times);
        let season = read(&under("Group", &games[..played]));
        assert_holds(&season, &after(games.clone(), played));
        let [note @ Note::FixturesAdded { meetings, .. }] = season.notes() else {
            panic!("{}", notes(&season));
        };
        assert!(note.is_assumption() && *meetings == times);
    }
    assert_eq!(
        notes(&read(&under("Group", &after(group_stage(1), 14)))),
        ""
    );
}

#[test]
fn a_second_group_stage_is_left_out() {
    let games = group_stage(1);
    let listed = then(&games, "Group X", &[[0, 4], [4, 8], [8, 0]]);
    let season = read(&under("Group", &listed));
    assert_holds(&season, &games);
    assert_eq!(
        notes(&season),
        "left out 3 matches of `Group X` (lines 20, 21 and 22)\n"
    );
}

#[test]
fn groups_whose_teams_meet_are_no_tables() {
    let mut games = group_stage(2);
    games[7].away = games[9].away.clone();
    assert!(refusal(&under("Division", &games)).contains("3 divisions"));
    let season = read_with(&under("Group", &games), meetings("listed")).unwrap();
    assert!(group_names(&season).is_empty());
    assert!(notes(&season).contains("added up the stages"));
}

/// Twelve teams meet twice, and then twice more in two groups: 132 and 60 matches.
fn split_season(labels: [&str; 2]) -> Vec<Game> {
    let teams = clubs(12);
    let groups = teams.chunks(6).zip(labels).flat_map(|(teams, label)| {
        let games = round_robins(teams, 2, date(2024, 3, 2), 2).into_iter();
        games.map(move |game| Game {
            round: label.to_owned(),
            ..game
        })
    });
    let later = groups.sorted_by_key(|game| game.date);
    let mut games = invented::season(12, 2, 2);
    for game in &mut games {
        game.round.clear();
        // The upper group earns its place.
        let [home, away] = [&game.home, &game.away].map(|team| teams[..6].contains(team));
        if home != away {
            game.score = Some([home, away].map(i64::from));
        }
    }
    games.into_iter().chain(later).collect()
}

fn split() -> Rules {
    with("split", "22:6,6").overlay(with("split-meetings", "2"))
}

fn first_conference() -> Rules {
    with("group", &format!("East={}", clubs(4).join(",")))
}

const SPLIT_LABELS: [[&str; 2]; 4] = [
    ["", ""],
    ["Split", "Split"],
    ["Championship", "Relegation"],
    ["Play-offs I", "Play-offs II"],
];

#[test]
fn with_a_split_every_league_match_is_kept_however_far_it_has_come() {
    for games in SPLIT_LABELS.map(split_season) {
        for listed in [50, 132, 133, 135, 138, 150, 162, 163, 165, 191, 192] {
            // The matches after the split join the season once the groups are known.
            let all = after(games.clone(), listed);
            let known = &all[..if listed < 132 { 132 } else { 192 }];
            for games in [&games[..listed], known] {
                for text in [under("Stage", games), openfootball(games)] {
                    let season = read_with(&text, split()).unwrap();
                    assert_holds(&season, known);
                    assert!(
                        season
                            .notes()
                            .iter()
                            .all(|note| matches!(note, Note::FixturesAdded { .. }))
                    );
                }
            }
        }
    }
}

#[test]
fn play_offs_after_a_split_are_left_out_labelled_or_not() {
    let brackets: [&[[usize; 2]]; 2] = [&[[6, 7], [6, 4], [4, 6]], &[[10, 20], [20, 10]]];
    for games in SPLIT_LABELS.map(split_season) {
        for (round, ties) in itertools::iproduct!(["", "Europe play-off"], brackets) {
            let text = under("Stage", &then(&games, round, ties));
            let season = read_with(&text, split()).unwrap();
            assert_holds(&season, &games);
        }
    }
}

#[test]
fn the_refusal_of_a_split_says_where_and_how_it_splits() {
    for games in SPLIT_LABELS.map(split_season) {
        let kind = refusal_kind(&under("Stage", &games), Rules::new());
        let SeasonErrorKind::Split { after, sizes, .. } = kind else {
            panic!("{kind}");
        };
        assert_eq!((after, sizes), (22, vec![6, 6]));
    }
}

#[test]
fn a_split_that_has_just_begun_gives_no_table() {
    for games in SPLIT_LABELS.map(split_season) {
        for listed in [138, 141, 147] {
            let message = refusal(&under("Stage", &games[..listed]));
            assert!(
                message.contains("splits") || message.contains("cut short"),
                "{message}"
            );
        }
    }
}

#[test]
fn the_first_matches_of_a_labelled_group_are_no_play_offs() {
    let bracket = [[0, 3], [1, 2], [0, 1]];
    let games = then(&invented::season(12, 3, 2), "Championship", &bracket);
    assert!(refusal(&openfootball(&games)).contains("splits into groups"));
}

#[test]
fn a_stage_is_marked_only_if_more_matches_follow() {
    let labelled = under("Stage", &split_season(["Championship", "Relegation"]));
    let is_stage = |text: &str, stage| {
        let season = read_with(text, with("stage", stage)).unwrap();
        assert!(season.notes().iter().any(Note::is_assumption));
        season.is_stage()
    };
    assert!(is_stage(&labelled, "regular"));
    assert!(is_stage(&typed(&split_season(["", ""])), "regular"));
    assert!(!is_stage(&labelled, "relegation"));
}

#[test]
fn no_note_counts_a_stage_that_is_left_out() {
    let games = invented::season(8, 2, 3);
    let listed = then(&games, "Aufstieg", &[[0, 20], [20, 0], [1, 21]]);
    let season = read(&sheet("Round,Date,Home,Away,Score", &listed));
    assert_holds(&season, &games);
    assert!(
        matches!(
            season.notes(),
            [Note::Rows {
                kind: RowNote::Bracket,
                ..
            }]
        ),
        "{}",
        notes(&season)
    );
}

/// Two conferences of six, whose teams meet twice, and those of the other once.
fn conferences() -> Vec<Game> {
    let is_east = |name: &String| clubs(6).contains(name);
    let is_kept = |game: &Game| is_east(&game.home) == is_east(&game.away) || is_east(&game.home);
    invented::season(12, 2, 4)
        .into_iter()
        .filter(is_kept)
        .collect()
}

#[test]
fn conferences_are_one_table_without_a_champion_until_they_are_given() {
    let games = conferences();
    for games in [games.clone(), after(games.clone(), 40)] {
        let given = first_conference();
        assert_holds(&read_with(&typed(&games), given).unwrap(), &games);
        let season = read(&typed(&games));
        assert_holds(&season, &games);
        assert!(season.notes().contains(&Note::OneTable) && season.is_stage());
    }
    let kind = refusal_kind(&typed(&games[1..]), Rules::new());
    let SeasonErrorKind::Conferences(found) = kind else {
        panic!("{kind}");
    };
    assert!(found.contains(&clubs(6).into_iter().sorted().collect()));
}

#[test]
fn the_results_so_far_of_conferences_are_no_season() {
    let games = conferences();
    for played in [30, 60, 80] {
        for text in [typed(&games[..played]), openfootball(&games[..played])] {
            let kind = refusal_kind(&text, first_conference());
            assert!(matches!(kind, SeasonErrorKind::Uneven(..)), "{kind}");
        }
    }
}

#[test]
fn conferences_that_never_meet_are_each_completed() {
    let games = group_stage(2);
    let season = read_with(&typed(&games[..26]), first_conference());
    assert_holds(&season.unwrap(), &after(games, 26));
}
