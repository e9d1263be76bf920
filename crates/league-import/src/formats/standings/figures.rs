//! Which column of a table holds which figure. One letter means different things in different
//! languages, so the sums decide.

use itertools::{Itertools, iproduct};

use crate::cells::{name, score, stage};
use crate::error::ParseErrorKind;
use crate::limits;
use crate::listing::{Label, TableRow};
use crate::rows::header::Header;
use crate::rows::names::{Role, Subject};
use crate::rows::records::{Fault, Field, Record, Records};

/// The most that any figure is.
const MAX_FIGURE: i64 = 100_000;

/// The most fields that are tried for one figure.
const MOST_RIVALS: usize = 6;

/// The field of each figure that the table has.
pub(super) struct Figures {
    team: usize,
    points: Option<usize>,
    played: Option<usize>,
    /// Won, drawn and lost. A table without points may lack the draws.
    results: Option<(usize, Option<usize>, usize)>,
    share: Option<usize>,
    /// Scored and conceded. One field twice, where it holds both.
    goals: Option<[usize; 2]>,
    difference: Option<usize>,
    groups: Vec<usize>,
}

pub(super) fn field(name: &str) -> Field {
    let field = Field::new(name, Subject::Standings, &[]);
    Field {
        is_kept: true,
        ..field
    }
}

/// Records under these `names`, and then the label of their group.
pub(super) fn records<'s, 'n>(text: &'s str, names: impl Iterator<Item = &'n str>) -> Records<'s> {
    let group = Field::headings(Subject::Standings).filter(|field| field.is_kept);
    Records::new(text, names.map(field).chain(group))
}

/// Whether `cells` name the wins and the losses, or the points, if only as `P` beside another name
/// for the matches played.
pub(super) fn is_header<'c>(cells: impl Iterator<Item = &'c str> + Clone) -> bool {
    if cells.clone().filter_map(figure).nth(1).is_some() {
        return false;
    }
    let header = Header::new(&cells.map(field).collect_vec());
    let has = |role| header.first(role).is_some();
    has(Role::Points) || has(Role::Won) && has(Role::Lost) || p_is_points(&header)
}

/// Whether a column is called `P`, and the matches played have another. In `P W D L` it is those.
fn p_is_points(header: &Header) -> bool {
    let points = header.first(Role::PointsPerhaps);
    points.is_some() && points != header.first(Role::Played)
}

/// Whether a heading names one of several tables.
pub(super) fn names_a_table(heading: &str) -> bool {
    let is_part = |word: &String| name::is_listed(word, "conference east west eastern western");
    stage::names_a_group(heading) || heading.len() < 40 && name::words(heading).iter().any(is_part)
}

/// A whole number, with any sign and any mark of a footnote.
pub(super) fn figure(cell: &str) -> Option<i64> {
    let cell = unmarked(cell).trim_start_matches(['\'', '±']);
    let cell = cell.strip_suffix(".0").unwrap_or(cell);
    let number: i64 = cell.replace(['−', '–'], "-").parse().ok()?;
    (number.unsigned_abs() <= MAX_FIGURE.unsigned_abs()).then_some(number)
}

/// A share of wins as North American tables give it: `.625`, `0.625` or `1.000`.
pub(super) fn share(cell: &str) -> Option<f64> {
    let (_, decimals) = cell.split_once('.')?;
    let share = cell.parse().ok()?;
    (decimals.len() == 3 && (0.0..=1.0).contains(&share)).then_some(share)
}

pub(super) fn both(cell: &str) -> Option<[u32; 2]> {
    let (scored, conceded) = cell.split_once([':', '-', '–'])?;
    let count = |text: &str| u32::try_from(figure(text.trim())?).ok();
    Some([count(scored)?, count(conceded)?])
}

/// The fields of a table, of which each is taken for one figure.
struct Columns<'r> {
    records: &'r Records<'r>,
    header: Header,
    taken: Vec<usize>,
}

impl Columns<'_> {
    fn free(&self, roles: &[Role]) -> Vec<usize> {
        let named = roles.iter().flat_map(|&role| self.header.fields(role));
        let free = named.filter(|at| !self.taken.contains(at));
        free.take(MOST_RIVALS).collect()
    }

    /// Most rows decide, so that a slip in one is refused where it is.
    fn mostly(&self, holds: impl Fn(Record<'_>) -> bool) -> bool {
        let holding = self.records.iter().filter(|&record| holds(record));
        2 * holding.count() > self.records.len()
    }

    fn total(&self, field: usize) -> i64 {
        self.records.values(field).filter_map(figure).sum()
    }

    /// Takes the field with the surest name for `role`. Of three of that name, for home, away and
    /// all matches, the last has the largest total. Of two, neither is the whole.
    fn take(&mut self, role: Role) -> Option<usize> {
        let (mut same, key) = (self.free(&[role]), |at: usize| &self.records.fields[at].key);
        let surest = key(*same.first()?);
        same.retain(|&at| key(at) == surest);
        if same.len() == 2 && ![Role::Points, Role::Played].contains(&role) {
            return None;
        }
        let field = same.into_iter().max_by_key(|&at| self.total(at))?;
        self.taken.push(field);
        Some(field)
    }

    /// Takes the fields for played, won, drawn and lost.
    fn take_results(&mut self) -> [Option<usize>; 4] {
        let roles = [
            [Role::Played, Role::PlayedPerhaps],
            [Role::Won, Role::WonPerhaps],
            [Role::Drawn, Role::DrawnPerhaps],
            [Role::Lost, Role::LostPerhaps],
        ];
        let [played, won, drawn, lost] = roles.map(|roles| self.free(&roles));
        let choices = iproduct!(played, won, drawn, lost).map(<[usize; 4]>::from);
        let adds_up = |fields: &[usize; 4]| {
            self.mostly(|record| {
                let [played, results @ ..] = fields.map(|at| figure(record.text(at)));
                played.is_some() && results.into_iter().sum::<Option<i64>>() == played
            })
        };
        let choices = choices.filter(|fields| fields.iter().all_unique() && adds_up(fields));
        match choices.min_by_key(|fields| (-self.total(fields[0]), !fields.is_sorted())) {
            Some(fields) => {
                self.taken.extend(fields);
                fields.map(Some)
            }
            // With no sum to go by, or a wrong one, sure names stand, and each row is checked.
            None => roles.map(|[sure, _]| self.take(sure)),
        }
    }

    fn take_goals(&mut self) -> Option<[usize; 2]> {
        let mut together = self.free(&[Role::Goals]);
        together.retain(|&at| self.mostly(|record| both(record.text(at)).is_some()));
        match together[..] {
            [at] => Some([at; 2]),
            _ => Some([self.take(Role::Scored)?, self.take(Role::Conceded)?]),
        }
    }

    fn team(&self) -> Option<usize> {
        let holds_names = |at: &usize| {
            self.mostly(|record| name::has_letter(record.text(*at)))
                && self.records.values(*at).all_unique()
        };
        let named = self.header.fields(Role::Team).next();
        named.or_else(|| (0..self.records.fields.len()).find(holds_names))
    }
}

impl Figures {
    pub fn of(records: &Records) -> Option<Self> {
        let (header, taken) = (Header::new(&records.fields), Vec::new());
        let mut columns = Columns {
            records,
            header,
            taken,
        };
        let is_p = p_is_points(&columns.header);
        let points = (columns.take(Role::Points))
            .or_else(|| is_p.then(|| columns.take(Role::PointsPerhaps))?);
        let only = |role| columns.free(&[role]).into_iter().exactly_one().ok();
        let without_draws = only(Role::Won).zip(only(Role::Lost));
        let [played, results @ ..] = columns.take_results();
        let results = match results {
            [Some(won), drawn @ Some(_), Some(lost)] => Some((won, drawn, lost)),
            _ if points.is_some() => None,
            _ => Some(without_draws.map(|(won, lost)| (won, None, lost))?),
        };
        Some(Self {
            team: columns.team()?,
            points,
            played,
            results,
            share: columns.take(Role::Share).filter(|_| points.is_none()),
            goals: columns.take_goals(),
            difference: columns.free(&[Role::Difference]).into_iter().max(),
            groups: columns.free(&[Role::Group]),
        })
    }

    pub fn row(&self, record: Record<'_>) -> Result<TableRow, Fault> {
        let wrong = |at: usize| (Some(at), ParseErrorKind::Figure(record.text(at).to_owned()));
        let signed = |at: usize| figure(record.text(at)).ok_or_else(|| wrong(at));
        let count = |at: usize| u32::try_from(signed(at)?).map_err(|_| wrong(at));
        let label = |text: &str| match limits::NAME.check(text.chars().count()) {
            Ok(()) => Ok(Label::from(name::tidy(text))),
            Err(kind) => Err((None, kind)),
        };
        let goals = |[scored, conceded]: [usize; 2]| match scored == conceded {
            true => both(record.text(scored)).ok_or_else(|| wrong(scored)),
            false => Ok([count(scored)?, count(conceded)?]),
        };
        let results = |(won, drawn, lost): (_, Option<_>, _)| {
            Ok([count(won)?, drawn.map_or(Ok(0), count)?, count(lost)?])
        };
        let mut groups = self.groups.iter().map(|&at| record.text(at));
        let row = TableRow {
            team: label(bare_name(record.text(self.team)))?,
            group: label(groups.find(|it| !it.is_empty()).unwrap_or_default())?,
            points: self.points.map(signed).transpose()?,
            played: self.played.map(count).transpose()?,
            results: self.results.map(results).transpose()?,
            goals: self.goals.map(goals).transpose()?,
            goal_difference: self.difference.map(signed).transpose()?,
        };
        if row.team.is_empty() {
            return Err((Some(self.team), ParseErrorKind::Shape("a team's name")));
        }
        match broken_sum(&row, share(record.text(self.share))) {
            Some(expected) => Err((None, ParseErrorKind::FiguresDisagree(expected))),
            None => Ok(row),
        }
    }
}

/// What should hold among a team's figures and its `share` of wins, and doesn't.
fn broken_sum(row: &TableRow, share: Option<f64>) -> Option<&'static str> {
    let is_off = |(share, results): (f64, [u32; 3])| {
        let [won, drawn, lost] = results.map(f64::from);
        let games = won + drawn + lost;
        (share * games - (won + drawn / 2.0)).abs() > 0.001 * games
    };
    let less = |[scored, conceded]: [u32; 2]| i64::from(scored) - i64::from(conceded);
    if differ(row.results.map(|results| results.iter().sum()), row.played) {
        Some("its wins, draws and losses to make the matches played")
    } else if share.zip(row.results).is_some_and(is_off) {
        Some("its wins and losses to give its percentage")
    } else if differ(row.goals.map(less), row.goal_difference) {
        Some("its goals for, less those against, to make the goal difference")
    } else {
        None
    }
}

fn differ<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one != other)
}

fn unmarked(cell: &str) -> &str {
    score::without_footnote(cell).trim_end_matches(['*', '†', '‡', ' '])
}

/// A team's name without the marks that tables add, such as `(C)` for champions or `*`.
fn bare_name(name: &str) -> &str {
    let name = unmarked(name);
    let is_mark = |mark: &str| mark.len() == 1 && "CRQPOEHNMXA".contains(mark);
    match name.strip_suffix(')').and_then(|it| it.rsplit_once(" (")) {
        Some((bare, marks)) if marks.split(", ").all(is_mark) => bare,
        _ => name,
    }
}
