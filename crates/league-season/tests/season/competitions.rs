//! Competitions with a section for each season, and those that are recognised with no options.

use itertools::Itertools;
use league_season::{Analysis, BuiltIn, Date, Form, Report, Rules, Season, SeasonErrorKind};

use crate::made::{points, rules, zones};
use crate::with;

const VALLEY: &str = r#"
name = "Valley League"
known-as = "VL"
clubs = ["Ash Town|Ashton", "Elm", "Oak"]
meetings = 2
tie-breaks = "goal-difference"
zone = "Down=3"

[seasons.2020-21]
deduct = ["Ash Town=5@2020-10-01", "Ash Town=-1@2021-02-01", "Oak=1"]
award = "Elm vs Oak: 0 2 @2020-11-01"

[seasons.2022-23]
tie-breaks = "wins"
zone = "Up=1-2"
known-up-to = 2022-12-01
"#;

/// Three teams' first matches, all drawn in September of `year`, with `more` rows after them.
fn valley(year: i16, [ash, elm, oak]: [&str; 3], more: &str) -> String {
    format!(
        "Date,Home,Away,Score\n{year}-09-01,{ash},{elm},1-1\n{year}-09-08,{elm},{oak},1-1\n\
         {year}-09-15,{oak},{ash},1-1\n{more}"
    )
}

const TEAMS: [&str; 3] = ["Ashton FC", "Elm Rovers", "Oak"];

fn load(rules: &Rules, file: &str) -> Result<Season, String> {
    let loaded = rules.load(file.as_bytes(), None);
    loaded
        .map(|(season, _)| season)
        .map_err(|error| error.to_string())
}

fn on(day: &str, file: &str) -> Season {
    load(&rules(VALLEY).overlay(with("as-of", day)), file).unwrap()
}

#[test]
fn a_file_gets_the_section_of_its_season_or_else_the_nearest_before() {
    for (year, ties, zone, borrowed) in [
        (2019, "goal-difference", "Down=3", Some("2020-21")),
        (2020, "goal-difference", "Down=3", None),
        (2021, "goal-difference", "Down=3", Some("2020-21")),
        (2022, "wins", "Up=1-2", None),
        (2024, "wins", "Up=1-2", Some("2022-23")),
    ] {
        let season = on("2030-01-01", &valley(year, TEAMS, ""));
        let title = format!("Valley League {year}-{}", year - 1999);
        assert_eq!(season.title(), Some(&*title));
        assert_eq!(season.tie_rule().to_string(), ties);
        assert_eq!((&*zones(&season), season.rules_of()), (zone, borrowed));
        assert_eq!(points(&season) == [2, 2, 2], year != 2020);
        assert_eq!(season.deductions_known_to().is_some(), year == 2022);
    }
}

#[test]
fn deductions_and_awards_count_from_their_day() {
    let file = valley(2020, TEAMS, "");
    assert_eq!(points(&on("2020-09-30", &file)), [2, 2, 1]);
    assert_eq!(points(&on("2020-10-01", &file)), [-3, 2, 1]);
    assert_eq!(points(&on("2020-11-01", &file)), [-3, 1, 3]);
    assert!(crate::notes(&on("2020-11-01", &file)).contains("`Elm Rovers` vs `Oak` as 0-2"));
    assert_eq!(points(&on("2021-02-01", &file)), [-2, 1, 3]);
}

#[test]
fn an_old_file_knows_nothing_of_later_rulings_and_a_fresh_one_does() {
    let on = |today: &str| {
        let mut rules = rules(VALLEY);
        rules.today = today.parse::<Date>().ok();
        points(&load(&rules, &valley(2020, TEAMS, "")).unwrap())
    };
    assert_eq!(on("2020-10-02"), [-3, 2, 1]);
    assert_eq!(on("2025-01-01"), [2, 2, 1]);
}

#[test]
fn a_given_deduction_takes_the_place_of_the_known_ones_of_its_team() {
    let given = rules(VALLEY).overlay(rules("deduct = 'ashton=2'\nas-of = 2020-10-02"));
    assert_eq!(
        points(&load(&given, &valley(2020, TEAMS, "")).unwrap()),
        [0, 2, 1]
    );
}

#[test]
fn a_deducted_club_that_is_not_found_is_refused_and_an_alias_finds_it() {
    let file = valley(2020, ["The Tanners", "Elm", "Oak"], "");
    let known = rules(VALLEY).overlay(with("as-of", "2020-10-02"));
    let refusal = crate::refusal_kind(&file, known.clone());
    assert_eq!(refusal, SeasonErrorKind::ClubNotFound("Ash Town".into()));
    let aliased = known.clone().overlay(with("alias", "The Tanners=Ash Town"));
    assert_eq!(points(&load(&aliased, &file).unwrap())[0], -3);
    let renamed = known.overlay(with("alias", "Ashton FC=The Tanners"));
    assert_eq!(
        points(&load(&renamed, &valley(2020, TEAMS, "")).unwrap())[0],
        -3
    );
}

#[test]
fn another_league_borrows_the_rules_without_the_name_or_the_deductions() {
    let file = valley(2020, ["Box", "Fir", "Oak"], "");
    let season = load(&rules(VALLEY).overlay(with("meetings", "2")), &file).unwrap();
    assert_eq!((season.title(), points(&season)), (None, vec![2, 2, 2]));
    assert_eq!(zones(&season), "Down=3");
}

#[test]
fn standings_have_counted_the_known_deductions_already() {
    let table = b"Team,P,Pts\nAshton,3,0\nElm,3,3\nOak,2,1\n";
    let left = b"Date,Home,Away\n2021-03-01,Oak,Elm\n2021-03-08,Ashton,Oak\n";
    let (season, _) = rules(VALLEY).load(left, Some(table)).unwrap();
    assert_eq!(points(&season), [0, 3, 1]);
}

#[test]
fn a_faulty_section_is_refused_with_its_line() {
    for (keys, line, words) in [
        ("[seasons.next]", 2, "`[seasons.2025-26]`"),
        ("seasons = 2024", 2, "`[seasons.2025-26]`"),
        ("[seasons.2024]\n[seasons.2024-25]", 3, "all of one year"),
        ("[seasons.2024]\nsheet = 'A'", 3, "above the sections"),
        (
            "[seasons.2024]\ndeducts = 'A=1'",
            3,
            "did you mean `deduct`?",
        ),
        (
            "[seasons.2024]\naward = 'A v B: 3 0'",
            3,
            "the day of the award",
        ),
        ("[seasons.2024.seasons.2025]", 2, "no sections of its own"),
    ] {
        let error = format!("version = 1\n{keys}").parse::<Rules>().unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!(error.position().line(), line, "{error}");
    }
}

#[test]
fn a_no_break_space_in_a_rules_file_is_a_space() {
    let read = rules("\u{A0}title\u{A0}=\u{202F}'Our\u{A0}league'\u{A0}\npoints =\u{A0}'2-1-0'");
    assert_eq!(read.title.as_deref(), Some("Our league"));
    let error = "version = 1\n\u{A0}\u{A0}zones = 1"
        .parse::<Rules>()
        .unwrap_err();
    assert_eq!((error.position().line(), error.position().column()), (2, 3));
}

/// The first spelling of the first `teams` clubs of a built-in competition.
fn clubs_of(competition: &str, teams: usize) -> Vec<String> {
    let text = BuiltIn::named(competition).unwrap().text();
    let list = text
        .split_once("clubs = [")
        .unwrap()
        .1
        .split_once(']')
        .unwrap()
        .0;
    let clubs = list.split('"').skip(1).step_by(2).take(teams);
    clubs
        .map(|club| club.split('|').next().unwrap().to_owned())
        .collect()
}

/// What a round robin of draws between `clubs` is recognised as, if anything.
fn recognised(rules: &Rules, division: &str, day: &str, clubs: &[String]) -> Option<String> {
    let mut file = "Div,Date,Home,Away,Score\n".to_owned();
    for (first, home) in clubs.iter().enumerate() {
        for away in &clubs[first + 1..] {
            file +=
                &format!("{division},{day},{home},{away},1-1\n{division},{day},{away},{home},\n");
        }
    }
    let season = load(rules, &file).unwrap();
    (season.zones().len() > 1).then(|| season.title().unwrap().to_owned())
}

#[test]
fn a_competition_is_known_by_its_name_its_teams_and_its_season() {
    let (england, italy) = (clubs_of("premier-league", 20), clubs_of("serie-a", 20));
    let brazil = clubs_of("brasileirao", 20);
    let youth: Vec<_> = italy.iter().map(|club| format!("{club} U19")).collect();
    let strangers = crate::invented::clubs(20);
    for (division, day, clubs, title) in [
        (
            "E0",
            "2022-09-01",
            &england[..],
            Some("Premier League 2022-23"),
        ),
        (
            "E0",
            "2023-02-01",
            &strangers,
            Some("Premier League 2022-23"),
        ),
        (
            "Premier League 22/23",
            "",
            &england,
            Some("Premier League 2022-23"),
        ),
        ("E0", "2040-09-01", &england, Some("Premier League 2040-41")),
        ("Serie A", "2021-09-01", &italy, Some("Serie A 2021-22")),
        ("Serie A", "2022-09-01", &brazil, Some("Brasileirão 2022")),
        ("E0", "2019-09-01", &england, None),
        ("E0", "2022-09-01", &england[..12], None),
        ("Premier League", "2022-09-01", &strangers, None),
        ("Premier League 2", "2022-09-01", &england, None),
        ("Premier League U21", "2022-09-01", &england, None),
        ("Women's Premier League", "2022-09-01", &england, None),
        ("Serie A", "2021-09-01", &youth, None),
        (
            "2022-2023 Premier League Scores & Fixtures",
            "",
            &england,
            Some("Premier League 2022-23"),
        ),
        ("Serie B", "2021-09-01", &italy, None),
    ] {
        assert_eq!(
            recognised(&Rules::new(), division, day, clubs).as_deref(),
            title,
            "{division} {day}"
        );
    }
}

#[test]
fn a_file_that_names_nothing_is_known_by_the_name_that_it_is_saved_under() {
    let (england, strangers) = (clubs_of("premier-league", 20), crate::invented::clubs(20));
    for (name, division, clubs, is_known) in [
        ("epl-2022-GMTStandardTime (1)", "", &england, true),
        ("epl-2022-UTC", "", &strangers, false),
        ("epl-2022-women", "", &england, false),
        ("epl", "Friendlies League", &england, false),
        ("results", "", &england, false),
    ] {
        let mut rules = Rules::new();
        rules.file_name = Some(name.to_owned());
        let title = recognised(&rules, division, "2022-09-01", clubs);
        assert_eq!(title.is_some(), is_known, "{name}");
    }
}

#[test]
fn a_known_competition_s_clubs_have_their_short_names_and_nicknames() {
    let teams = [
        "Wolverhampton Wanderers FC",
        "Tottenham Hotspur FC",
        "Brighton & Hove Albion",
        "Ash",
    ];
    let rows = teams
        .iter()
        .tuple_combinations()
        .map(|(home, away)| format!("2025-10-04,{home},{away},1-0\n"));
    let file = format!("Date,Home,Away,Score\n{}", rows.collect::<String>());
    let rules = BuiltIn::named("premier-league").unwrap().rules();
    let rules = rules.overlay("version = 1\nmeetings = 1".parse().unwrap());
    let (season, _) = rules.load(file.as_bytes(), None).unwrap();
    assert_eq!(
        [
            season.team("wolves").unwrap(),
            season.team("Spurs").unwrap()
        ],
        [0, 1]
    );
    let table = Analysis::new(&season).table();
    let text = table.to_text();
    assert!(
        ["1  Wolves ", "2  Tottenham  ", "3  Brighton  "]
            .iter()
            .all(|row| text.contains(row)),
        "{text}"
    );
    assert!(
        table.write(Form::Json).contains(teams[0]) && table.write(Form::Csv).contains(teams[0])
    );
}
