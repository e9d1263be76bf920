//! Which column of a sheet holds what, from the names in its header.

use itertools::Itertools;

use crate::{ParseErrorKind, name};

// Each list holds names without case, accents or punctuation, the surest first.
const HOME: &str = "hometeam hometeamname homename homeside homeclub teamhome home team1 teama \
                    club1 host hosts heimmannschaft heimteam heim domicile equipolocal mandante \
                    squadracasa casa thuis thuisploeg hjemme hemmalag gospodarz gospodarze \
                    господарі хозяева local ht h";
const AWAY: &str = "awayteam awayteamname awayname awayside awayclub teamaway away visitor \
                    visitors visitingteam visitorteam team2 teamb club2 guest guests \
                    gastmannschaft gastteam gast auswarts exterieur equipovisitante visitante \
                    squadraospite ospite trasferta fora uit uitploeg borte bortalag gosc goscie \
                    гості гости at a";
const HOME_GOALS: &str = "fthg homegoals homegoal homescore hometeamscore hometeamgoals \
                          hometeamgoal hometeamgoalcount fthome fthomegoals fulltimehomegoals \
                          homeft goalshome scorehome hg hgoal hgoals hscore score1 goals1 \
                          team1score team1goals scorea goalsa teamascore teamagoals heimtore \
                          toreheim goleslocal";
const AWAY_GOALS: &str = "ftag awaygoals awaygoal awayscore awayteamscore awayteamgoals \
                          awayteamgoal awayteamgoalcount ftaway ftawaygoals fulltimeawaygoals \
                          awayft goalsaway scoreaway ag vgoal agoal agoals ascore visitorgoals \
                          visitorscore score2 goals2 team2score team2goals scoreb goalsb \
                          teambscore teambgoals gasttore toregast auswartstore golesvisitante";
const SCORE: &str = "ft ftscore fulltime fulltimescore finalscore score scores scoreline result \
                     results final ergebnis endstand resultado marcador placar resultat \
                     risultato uitslag wynik рахунок счет goals res";
const WINNER: &str = "ftr res result fulltimeresult";
const FIXTURE: &str = "fixture match game teams matchup partie begegnung partido";
const DATE: &str = "date matchdate gamedate dateutc utcdate datetime dategmt kickoffdate datum \
                    fecha data dato дата when kickoff kickofftime day";
const SEASON: &str = "season saison temporada stagione seizoen сезон seasonendyear";
const DIVISIONS: [&str; 4] = [
    "country",
    "league leaguename liga",
    "competition competitionname comp tournament",
    "div division tier",
];
const STAGE: &str = "stage phase";
const GROUP: &str = "group gruppe grupo pool";
const ROUND: &str = "round roundnumber matchday runde spieltag jornada week wk";
const STATUS: &str = "status matchstatus played finished completed";
const REMARKS: &str = "notes note comments comment remarks remark";

/// Words in a column's hint which show that it holds something other than the final score.
const OTHER_SCORES: &str = "half halftime ht 1h 2h h1 h2 halbzeit pen pens penalties shootout \
                            agg aggregate predicted prediction forecast expected xg";

/// One column for both teams, or one for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sides {
    Together(usize),
    Apart([usize; 2]),
}

impl Sides {
    pub fn indices(self) -> [usize; 2] {
        match self {
            Self::Together(both) => [both; 2],
            Self::Apart(each) => each,
        }
    }
}

/// The index of each column that matters.
#[derive(Clone)]
pub(super) struct Columns {
    pub teams: Sides,
    pub goals: Sides,
    /// Whether the header says that the away team's goals come first: `Score (away-home)`.
    pub is_away_first: bool,
    pub winner: Option<usize>,
    pub date: Option<usize>,
    pub season: Option<usize>,
    /// Country, league, competition and division, as far as they are there.
    pub divisions: Vec<usize>,
    pub stage: Option<usize>,
    pub group: Option<usize>,
    pub round: Option<usize>,
    pub status: Option<usize>,
    pub remarks: Option<usize>,
}

/// Why a row is no header.
pub(super) enum Unfit {
    NoTeams,
    NoScore,
    /// The second column with a name that must be there once.
    Repeated(usize),
}

struct Header(Vec<String>);

impl Columns {
    pub fn from_header<'c>(cells: impl Iterator<Item = &'c str>) -> Result<Self, Unfit> {
        let cells = cells.collect_vec();
        let header = Header(cells.iter().copied().map(key).collect());
        let teams = match header.pair(HOME, AWAY)?.or(header.twice("team club")) {
            Some(teams) => teams,
            None => Sides::Together(header.find(FIXTURE).ok_or(Unfit::NoTeams)?),
        };
        let goals = header.goals(teams)?;
        Ok(Self {
            teams,
            goals,
            is_away_first: matches!(goals, Sides::Together(at) if puts_away_first(cells[at])),
            winner: header
                .find(WINNER)
                .filter(|&at| goals != Sides::Together(at)),
            date: header.find(DATE),
            season: header.find(SEASON),
            divisions: DIVISIONS.iter().filter_map(|it| header.find(it)).collect(),
            stage: header.find(STAGE),
            group: header.find(GROUP),
            round: header.find(ROUND),
            status: header.find(STATUS),
            remarks: header.find(REMARKS),
        })
    }

    /// Whether the header leaves open whose goals come first.
    pub fn is_order_by_custom(&self) -> bool {
        matches!(self.goals, Sides::Together(_)) && !self.is_away_first
    }
}

impl Header {
    fn all(&self, names: &str) -> Vec<usize> {
        let columns = |name| self.0.iter().positions(move |it| it == name).collect_vec();
        let mut found = names.split(' ').map(columns);
        found.find(|it| !it.is_empty()).unwrap_or_default()
    }

    fn find(&self, names: &str) -> Option<usize> {
        self.all(names).first().copied()
    }

    fn only(&self, names: &str) -> Result<Option<usize>, Unfit> {
        match self.all(names)[..] {
            [_, again, ..] => Err(Unfit::Repeated(again)),
            ref once => Ok(once.first().copied()),
        }
    }

    fn pair(&self, home: &str, away: &str) -> Result<Option<Sides>, Unfit> {
        if self.find(home).and(self.find(away)).is_none() {
            return Ok(None);
        }
        let both = self.only(home)?.zip(self.only(away)?);
        Ok(both.map(|both| Sides::Apart(both.into())))
    }

    /// Two columns of one name, as in `Team,Goals,Team,Goals`.
    fn twice(&self, names: &str) -> Option<Sides> {
        self.all(names).try_into().ok().map(Sides::Apart)
    }

    fn goals(&self, teams: Sides) -> Result<Sides, Unfit> {
        if let Some(goals) = self.pair(HOME_GOALS, AWAY_GOALS)? {
            return Ok(goals);
        }
        if let Some(Sides::Apart(mut goals)) = self.twice("score goals g") {
            let [home, away] = teams.indices();
            if away < home {
                goals.reverse();
            }
            return Ok(Sides::Apart(goals));
        }
        if let Some(score) = self.only(SCORE)? {
            return Ok(Sides::Together(score));
        }
        // Elsewhere these are shots, or the teams themselves.
        let last_resort = self.pair("hs h home", "as a away")?;
        let is_free = |goals: &Sides| {
            goals
                .indices()
                .iter()
                .all(|at| !teams.indices().contains(at))
        };
        last_resort.filter(is_free).ok_or(Unfit::NoScore)
    }
}

/// A column's name as the lists hold it. A hint in brackets, as in `Date (UTC)`, is dropped,
/// unless it says which team's the column is or that it is not the final score.
fn key(cell: &str) -> String {
    if cell.len() > 80 {
        return String::new();
    }
    // A byte-order mark that was once read as Windows-1252, and saved again.
    let cell = cell.trim_start_matches("ï»¿");
    match cell.split_once('(') {
        Some((name, hint)) if !is_telling(hint) => name::squash(name),
        _ => name::squash(cell),
    }
}

fn puts_away_first(cell: &str) -> bool {
    let hint = cell.split_once('(').map_or("", |it| it.1);
    let says_so = "awayhome awayvhome awayvshome ah awayfirst awayteamfirst awaygoalsfirst";
    name::is_listed(&name::squash(hint), says_so)
}

fn is_telling(hint: &str) -> bool {
    let (letters, words) = (name::squash(hint), name::words(hint));
    // `Score (HT in brackets)` and `Score (incl. pens)` do hold the final score.
    let adds = |word: &String| name::is_listed(word, "ft full in incl including with excl without");
    name::is_listed(&letters, "home away ht")
        || words.iter().any(|word| name::is_listed(word, OTHER_SCORES)) && !words.iter().any(adds)
}

/// Whether `cell` names a team's column, and is too long to be a team called `A`.
pub(super) fn names_a_side(cell: &str) -> bool {
    let sure = [
        "home",
        "away",
        "hometeam",
        "awayteam",
        "home team",
        "away team",
    ];
    sure.iter().any(|name| cell.eq_ignore_ascii_case(name))
}

/// The cell most like a column that `unfit` lacks, and the refusal that says so.
pub(super) fn refusal(cells: &[&str], unfit: &Unfit) -> (Option<usize>, ParseErrorKind) {
    let (missing, wanted): (_, &[&str]) = match *unfit {
        Unfit::Repeated(at) => return (Some(at), ParseErrorKind::Repeated(cells[at].to_owned())),
        Unfit::NoTeams => (
            "the home and away teams",
            &["Home", "Away", "HomeTeam", "AwayTeam"],
        ),
        Unfit::NoScore => ("the score", &["Score", "Result", "HomeGoals", "AwayGoals"]),
    };
    let near = cells.iter().enumerate().find_map(|(at, cell)| {
        let near = contest_text::closest(&key(cell), wanted.iter().copied())?;
        (key(near) != key(cell)).then(|| (at, near.to_owned()))
    });
    let (at, suggestion) = near.unzip();
    (
        at,
        ParseErrorKind::NoHeader {
            missing,
            suggestion,
        },
    )
}
