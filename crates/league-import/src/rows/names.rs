//! What a field may hold, going by its name. The names are in `names.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;

use crate::cells::name;
use crate::cells::words::List;

/// The keys of the labels that headings give.
pub(crate) const HEADINGS: [&str; 5] = ["^division", "^stage", "^group", "^round", "^date"];

/// The parts of a division's label.
pub(crate) const DIVISION: [Role; 6] = [
    Role::Country,
    Role::League,
    Role::Competition,
    Role::Division,
    Role::DivisionPerhaps,
    Role::DivisionId,
];

/// Objects that only wrap a match's fields, as in `fixture.date`.
const WRAPPERS: &str = "fixture match game node attributes fields";

/// Words in a column's hint which show that it holds something other than the final score.
const OTHER_SCORES: &str = "half halftime ht 1h 2h h1 h2 halbzeit pen pens penalties shootout \
                            agg aggregate predicted prediction forecast expected xg";

/// What a field holds. One that ends in `Perhaps` counts only if the cells bear it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, enum_map::Enum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    Teams,
    Score,
    ScorePerhaps,
    /// The score at the end of extra time.
    AfterExtraTime,
    /// The goals of normal time alone.
    InNormalTime,
    /// The goals of extra time alone.
    InExtraTime,
    Kicks,
    /// A score that shows only that the match began.
    HalfTime,
    /// Says `PENALTY_SHOOTOUT` where the score takes in the kicks.
    Duration,
    Winner,
    /// Says whether the match went past normal time.
    Overtime,
    Tries,
    /// All bonus points.
    Bonus,
    TryBonus,
    Id,
    TeamId,
    /// A count that is known not to be goals.
    Other,
    Status,
    StatusPerhaps,
    /// Says yes or no to the status that it is named for.
    Flag,
    /// Says yes or no to the stage that it is named for.
    StageFlag,
    Remark,
    /// Says whether a match is the league's, a play-off or a friendly.
    Kind,
    Date,
    Season,
    SeasonStart,
    SeasonEnd,
    Country,
    League,
    Competition,
    Division,
    DivisionPerhaps,
    DivisionId,
    Stage,
    Group,
    Round,

    // Standings
    Team,
    Points,
    PointsPerhaps,
    Played,
    PlayedPerhaps,
    Won,
    WonPerhaps,
    Drawn,
    DrawnPerhaps,
    Lost,
    LostPerhaps,
    Scored,
    Conceded,
    /// Scored and conceded, as in `20:8`.
    Goals,
    Difference,
    /// The share of its matches that a team has won.
    Share,
}

/// How much of a role one field has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Whole,
    /// One side's, if another field has the same name.
    Twice,
    /// The home side's, under this family of words for the sides.
    Home(usize),
    Away(usize),
}

/// One thing that a field may hold. A lower rank is surer.
#[derive(Clone, Copy)]
pub(crate) struct Meaning {
    pub role: Role,
    pub part: Part,
    pub rank: usize,
}

/// What a file lists.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Subject {
    #[default]
    Matches,
    Standings,
}

#[derive(Deserialize)]
struct Names {
    sides: Vec<[List; 2]>,
    matches: Vec<BTreeMap<Role, List>>,
    standings: Vec<BTreeMap<Role, List>>,
}

/// The names of one subject, ready to look up.
#[derive(Default)]
struct Index {
    /// Under each name that holds no `*` or `~`.
    exact: HashMap<String, Vec<Meaning>>,
    /// What stands before and after a word for a side.
    sided: Vec<(String, String, Meaning)>,
    held: Vec<(String, Meaning)>,
}

static NAMES: LazyLock<Names> =
    LazyLock::new(|| toml::from_str(include_str!("names.toml")).expect("tests read it"));
static MATCHES: LazyLock<Index> = LazyLock::new(|| Index::of(&NAMES.matches));
static STANDINGS: LazyLock<Index> = LazyLock::new(|| Index::of(&NAMES.standings));

impl Index {
    fn of(sources: &[BTreeMap<Role, List>]) -> Self {
        let lists = sources.iter().flatten();
        let names = lists.flat_map(|(&role, list)| list.iter().map(move |name| (role, name)));
        let mut index = Self::default();
        // The ranks before these are for columns that the user names.
        for (rank, (role, name)) in (2..).zip(names) {
            let part = if name.ends_with('+') {
                Part::Twice
            } else {
                Part::Whole
            };
            let (meaning, mut name) = (Meaning { role, part, rank }, name.to_lowercase());
            name.retain(|letter| letter.is_alphanumeric() || "*~^/".contains(letter));
            match (name.split_once('*'), name.strip_prefix('~')) {
                (Some((before, after)), _) => {
                    index.sided.push((before.into(), after.into(), meaning))
                }
                (_, Some(word)) => index.held.push((word.to_owned(), meaning)),
                _ => index.exact.entry(name).or_default().push(meaning),
            }
        }
        index
    }
}

/// All that a field with this [`key`] may hold.
pub(crate) fn meanings(subject: Subject, key: &str) -> Vec<Meaning> {
    let index = match subject {
        Subject::Matches => &MATCHES,
        Subject::Standings => &STANDINGS,
    };
    let mut meanings = index.exact.get(key).cloned().unwrap_or_default();
    // A column called `1`, `B` or `V` is never a team.
    if key.starts_with('^') || key.len() < 2 && key != "h" && key != "a" {
        return meanings;
    }
    let held = index.held.iter().filter(|(word, _)| key.contains(word));
    meanings.extend(held.map(|&(_, meaning)| meaning));
    for &(ref before, ref after, Meaning { role, rank, .. }) in &index.sided {
        let Some(word) = (key.strip_prefix(before)).and_then(|rest| rest.strip_suffix(after))
        else {
            continue;
        };
        // Alone, `H` and `A` are more often odds than teams.
        let is_letter = key.len() == 1;
        let rank = if is_letter { usize::MAX } else { rank };
        for (family, [home, away]) in NAMES.sides.iter().enumerate() {
            for (words, part) in [(home, Part::Home(family)), (away, Part::Away(family))] {
                if words.has(word) && (family == 0 || !is_letter) {
                    meanings.push(Meaning { role, part, rank });
                }
            }
        }
    }
    meanings
}

/// A field's name as it is compared. A hint in brackets, as in `Date (UTC)`, is dropped, unless it
/// says which team's the column is or that it is not the final score.
pub(crate) fn key(name: &str) -> String {
    // A byte-order mark that was once read as Windows-1252, and saved again.
    let name = name.trim_start_matches("ï»¿");
    let name = match name.split_once('.') {
        Some((outer, inner)) if name::is_listed(outer, WRAPPERS) => inner,
        // StatsBomb says it twice: `home_team.home_team_name`.
        Some((outer, inner)) if outer.ends_with("_team") && inner.starts_with(outer) => inner,
        _ => name,
    };
    match name.split_once('(') {
        _ if name.len() > 80 => String::new(),
        _ if ["+/-", "+/−", "+-", "±"].contains(&name) => "/".to_owned(),
        Some((name, hint)) if !is_telling(hint) => name::squash(name),
        _ => name::squash(name),
    }
}

/// Whether a header says that the away team's goals come first: `Score (away-home)`.
pub(crate) fn puts_away_first(name: &str) -> bool {
    let hint = name.split_once('(').map_or("", |(_, hint)| hint);
    let says_so = "awayhome awayvhome awayvshome ah awayfirst awayteamfirst awaygoalsfirst";
    name::is_listed(&name::squash(hint), says_so)
}

fn is_telling(hint: &str) -> bool {
    let words = name::words(hint);
    let has = |list| words.iter().any(|word| name::is_listed(word, list));
    // `Score (HT in brackets)` and `Score (incl. pens)` do hold the final score.
    name::is_listed(&words.concat(), "home away ht")
        || has(OTHER_SCORES) && !has("ft full in incl including with excl without")
}
