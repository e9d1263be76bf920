//! The ways out of each refusal.

use itertools::Itertools;
use league_bounds::{League, LeagueError, ScoreError, Sport};
use league_import::ParseErrorKind;
use league_import::listing::{DoubtfulRemark, Topic};

use super::{Advice, alias, flag, key, listed, meetings, set};
use crate::error::SeasonErrorKind;

/// The code pages of Western, Central and Eastern Europe, and of Turkey.
const CODE_PAGES: [&str; 4] = [
    "windows-1252",
    "windows-1250",
    "windows-1251",
    "windows-1254",
];

impl SeasonErrorKind {
    /// The ways out, the likeliest first.
    pub fn advice(&self) -> Vec<Advice> {
        let split = || {
            key(
                "split",
                "gives the matches before a split and the groups' sizes, as in 33:6,6",
            )
        };
        let only_these = || {
            set(
                "meetings",
                ["listed"],
                "makes a table of these matches alone",
            )
        };
        match self {
            Self::ClubNotFound(_) => vec![
                key(
                    "alias",
                    "says which team it is, as in ITS NAME IN THE FILE=CLUB",
                ),
                set("rules", ["none"], "says that this is another competition"),
            ],
            Self::SeveralSeasons(seasons) => {
                vec![key("season", "picks one").such_as(seasons.iter().sorted().rev())]
            }
            Self::SeveralDivisions(labels) => {
                vec![key("division", "picks one").such_as(labels)]
            }
            Self::Unconnected(teams) => vec![
                key("division", "picks one by any of its teams").such_as(teams),
                key("group", "gives each a table"),
                key("meetings", "makes one league of them"),
            ],
            Self::StrayMatch(teams) => vec![set("withdraw", teams, "strikes the row out")],
            Self::Split { after, sizes, .. } => vec![
                match sizes.is_empty() {
                    true => split(),
                    false => set(
                        "split",
                        [format!("{after}:{}", sizes.iter().join(","))],
                        "fits it",
                    ),
                },
                key("carry", "goes with it if points are halved"),
            ],
            Self::Conferences(conferences) => {
                let named = conferences.iter().zip(1..);
                let groups =
                    named.map(|(teams, number)| format!("Conference {number}={}", teams.join(",")));
                vec![set("group", groups, "names them")]
            }
            Self::SeveralStages(labels) => {
                vec![key("stage", "picks those that count").such_as(labels)]
            }
            Self::SomeRounds(None) => vec![
                key(
                    "meetings",
                    "says how often each pair meets, if the season has only begun",
                ),
                only_these(),
            ],
            Self::SomeRounds(_) => vec![
                key(
                    "standings",
                    "takes the table before it, if the file has all the rest",
                ),
                only_these(),
            ],
            Self::ThreeMeetings => vec![
                set("meetings", [3], "says that the season is over"),
                split(),
            ],
            Self::NotFootball(_) => vec![
                key(
                    "sport",
                    "names the sport, such as ice-hockey, basketball or rugby-union",
                )
                .such_as(&Sport::ALL[1..]),
                key("points", "gives the points for each result"),
            ],
            Self::Sets => vec![
                set("sport", ["volleyball"], "scores them as that"),
                key(
                    "points",
                    "gives the points for each result in another sport",
                ),
            ],
            Self::OtherPoints(Some(figures)) => vec![set("points", [figures], "fits them")],
            Self::OtherPoints(None) => vec![key(
                "points",
                "gives the league's own, if the column does hold the table's points",
            )],
            Self::NoOvertime => vec![
                key("column", "names its column, as in overtime=NAME"),
                key("points", "with two figures counts every win alike"),
            ],
            Self::NoTries => vec![set(
                "points",
                ["4-2-0"],
                "says that there are no bonus points",
            )],
            Self::Score(ScoreError::Drawn) => {
                vec![set("points", ["2-1-0"], "counts a draw as half a win")]
            }
            Self::Score(ScoreError::Sets(_)) => {
                vec![
                    key("points", "is needed for matches over three sets, as in 2-1")
                        .such_as(["2-1"]),
                ]
            }
            Self::DoubtfulRemarks(doubts) => on_remarks(doubts),
            Self::UnknownLabel {
                what: "division",
                known,
                ..
            } if known.is_empty() => {
                vec![key("column", "division=NAME names the column that has it")]
            }
            Self::OnceOrTwice => vec![meetings()],
            Self::MetOnce => vec![
                set("meetings", [1], "says that it is over"),
                set("meetings", [2], "adds the return matches"),
            ],
            Self::FewMatches(name) => vec![
                key("alias", "joins it to another name"),
                set("withdraw", [name], "strikes it out"),
                set("meetings", [2], "says that it has all its matches to play"),
            ],
            Self::ScoreOrder => vec![
                flag("away-first", "says that the away team's come first"),
                flag("home-first", "says that the home team's do"),
            ],
            Self::FutureResult { today, .. } => vec![set(
                "as-of",
                [today],
                "counts such matches as still to play",
            )],
            Self::Uneven(_, most) if most.meetings <= 2 => vec![
                set("meetings", [2], "adds the rest, if each pair meets twice"),
                listed(),
                key("group", "names a conference"),
            ],
            Self::Uneven(..) | Self::WrongTotal { .. } => {
                vec![
                    meetings(),
                    listed(),
                    split(),
                    key("group", "names a conference"),
                ]
            }
            Self::TooManyMeetings(_) => vec![meetings()],
            Self::LikelyAliases(aliases) => vec![
                set(
                    "alias",
                    aliases.iter().map(|pair| alias(pair.each_ref())),
                    "joins them",
                ),
                set(
                    "alias",
                    aliases.iter().take(1).map(|[old, _]| alias([old, old])),
                    "keeps a name apart",
                ),
            ],
            Self::NotInStandings { .. } => {
                vec![
                    key("alias", "joins two names"),
                    key("withdraw", "strikes out a team"),
                ]
            }
            Self::AlreadyCounted => vec![key("standings", "is not needed beside a whole season")],
            Self::AmbiguousDates | Self::MissingDate => {
                vec![
                    key(
                        "dates",
                        "gives the order: day-first, month-first or year-first",
                    )
                    .such_as(["day-first", "month-first", "year-first"]),
                ]
            }
            Self::ShortOfPhase { teams, .. } if teams.len() <= 4 => {
                vec![key("cancelled", "names a match that will never be played")]
            }
            Self::NoSplit | Self::ShortOfSplit(..) => vec![split()],
            Self::MeetingsUnknown | Self::MeetTooOftenLater(_) => {
                vec![key(
                    "split-meetings",
                    "says how often they meet after the split: once, or for each group as in 2,0",
                ).such_as([1])]
            }
            Self::FitNoGroup(_) => vec![
                key("split", "gives its matches and its groups' sizes"),
                key("deduct", "gives each deduction, with its day"),
            ],
            Self::AssumedAfterSplit(_) => vec![key("assume", "needs the matches before it first")],
            Self::RoundUnknown { left } if *left <= League::MAX_ROUND => {
                vec![set("matches", [left], "takes all that are left").for_question()]
            }
            Self::League(LeagueError::RoundTooLong(_)) => vec![
                key("until", "ends the round on an earlier day").for_question(),
                key("matches", "takes fewer").for_question(),
            ],
            Self::NextUnknown { .. } => vec![key("against", "names the opponent").for_question()],
            Self::Unreadable(kind) => on_reading(kind),
            Self::OnlyStandings => vec![key(
                "standings",
                "takes it, beside a file of the matches left",
            )],
            Self::TooFewGroups { .. } => vec![key("division", "leaves too few, if it is given")],
            _ => Vec::new(),
        }
    }
}

/// The ways to count the remarks, and to ignore them.
fn on_remarks(doubts: &[DoubtfulRemark]) -> Vec<Advice> {
    let columns = doubts.iter().filter_map(|doubt| doubt.column.as_ref());
    let columns = columns
        .unique()
        .map(|name| format!("notes={name}"))
        .collect_vec();
    let is_deduction = |doubt: &DoubtfulRemark| doubt.topic == Topic::Deduction;
    let texts = doubts.iter().map(|doubt| &doubt.text);
    let ways = [
        (!columns.is_empty()).then(|| set("column", columns, "counts what the column says")),
        (doubts.iter().any(is_deduction))
            .then(|| key("deduct", "gives the deduction, as in TEAM=3")),
        Some(set("ignore-remark", texts, "reads the file without it")),
    ];
    ways.into_iter().flatten().collect()
}

fn on_reading(kind: &ParseErrorKind) -> Vec<Advice> {
    use ParseErrorKind as Kind;
    match kind {
        Kind::NoHeader { .. } | Kind::UnknownFields { .. } => {
            vec![key(
                "column",
                "ROLE=NAME names the home, away, score, home-goals or away-goals",
            )]
        }
        Kind::NotText(_) => {
            vec![key("encoding", "names one, such as windows-1252").such_as(CODE_PAGES)]
        }
        Kind::Status(_) => vec![
            key("column", "status=NAME names another column"),
            set("column", ["status=none"], "counts every score"),
        ],
        Kind::UnreadScores(_) | Kind::ScoresDisagree(..) => vec![
            key(
                "column",
                "score=NAME names it, as do home-goals=NAME and away-goals=NAME",
            ),
            set("column", ["score=none"], "says that nothing is played"),
        ],
        Kind::SeveralSheets(names) => vec![
            key("sheet", "picks one").such_as(names),
            set("sheet", ["all"], "joins them"),
        ],
        Kind::HiddenSheets(names) => vec![key("sheet", "reads a hidden one").such_as(names)],
        _ => Vec::new(),
    }
}
