//! Which column of a table holds which figure. One letter means different things in different
//! languages, so the sums decide.

use itertools::Itertools;

use crate::cells::{name, score, stage};
use crate::error::ParseErrorKind;
use crate::limits;
use crate::listing::{Label, TableRow};
use crate::rows::header::Header;
use crate::rows::names::{Role, Subject};
use crate::rows::records::{Fault, Field, Record, Records};

/// The most that any figure is.
const MAX_FIGURE: i64 = 100_000;

/// The field of each figure that the table has.
pub(super) struct Figures {
    team: usize,
    points: Option<usize>,
    played: Option<usize>,
    /// Won, drawn and lost.
    results: Option<[usize; 3]>,
    /// Won and lost, in a table that has neither points nor draws.
    record: Option<[usize; 2]>,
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

/// Whether `cells` name the wins and the losses, or the points, if only as `P` beside another name
/// for the matches played.
pub(super) fn is_header<'c>(cells: impl Iterator<Item = &'c str> + Clone) -> bool {
    if cells.clone().filter_map(figure).nth(1).is_some() {
        return false;
    }
    let header = Header::new(&cells.map(field).collect_vec());
    let is_played_apart = |points| header.first(Role::Played) != Some(points);
    header.first(Role::Points).is_some()
        || header
            .first(Role::Won)
            .and(header.first(Role::Lost))
            .is_some()
        || header
            .first(Role::PointsPerhaps)
            .is_some_and(is_played_apart)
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
    cell.parse()
        .ok()
        .filter(|share| decimals.len() == 3 && (0.0..=1.0).contains(share))
}

pub(super) fn both(cell: &str) -> Option<[u32; 2]> {
    let (scored, conceded) = cell.split_once([':', '-', '–'])?;
    let count = |text: &str| u32::try_from(figure(text.trim())?).ok();
    Some([count(scored)?, count(conceded)?])
}

/// The fields of a table, of which each is taken for one figure.
struct Columns<'r> {
    records: &'r Records,
    header: Header,
    taken: Vec<usize>,
}

impl Columns<'_> {
    fn free(&self, roles: &[Role]) -> Vec<usize> {
        let named = roles.iter().flat_map(|&role| self.header.fields(role));
        named
            .filter(|at| !self.taken.contains(at))
            .take(6)
            .collect()
    }

    /// Most rows decide, so that a slip in one is refused where it is.
    fn mostly(&self, holds: impl Fn(Record<'_>) -> bool) -> bool {
        let holding = self.records.iter().filter(|&record| holds(record));
        2 * holding.count() > self.records.iter().count()
    }

    fn total(&self, field: usize) -> i64 {
        self.records.values(field).filter_map(figure).sum()
    }

    /// Takes the field with the surest name for `role`. Of three of that name, for home, away and
    /// all matches, the last has the largest total. Of two, neither is the whole.
    fn take(&mut self, role: Role) -> Option<usize> {
        let (free, key) = (self.free(&[role]), |at: usize| &self.records.fields[at].key);
        let same = free
            .iter()
            .filter(|&&at| key(at) == key(free[0]))
            .collect_vec();
        let is_halved =
            same.len() == 2 && ![Role::Points, Role::Played, Role::Difference].contains(&role);
        let field = *same
            .into_iter()
            .max_by_key(|&&at| self.total(at))
            .filter(|_| !is_halved)?;
        self.taken.push(field);
        Some(field)
    }

    /// Takes the fields for played, and for won, drawn and lost.
    fn take_results(&mut self) -> (Option<usize>, Option<[usize; 3]>) {
        let roles = [
            [Role::Played, Role::PlayedPerhaps],
            [Role::Won, Role::WonPerhaps],
            [Role::Drawn, Role::DrawnPerhaps],
            [Role::Lost, Role::LostPerhaps],
        ];
        let choices = roles
            .iter()
            .map(|roles| self.free(roles))
            .multi_cartesian_product();
        let adds_up = |fields: &Vec<usize>| {
            self.mostly(|record| {
                let mut figures = fields.iter().map(|&at| figure(record.text(at)));
                figures
                    .next()
                    .flatten()
                    .is_some_and(|played| figures.sum::<Option<i64>>() == Some(played))
            })
        };
        let choices = choices
            .filter(|fields| fields.iter().all_unique())
            .filter(adds_up);
        if let Some(fields) =
            choices.min_by_key(|fields| (-self.total(fields[0]), !fields.is_sorted()))
        {
            self.taken.extend(&fields);
            return (Some(fields[0]), fields[1..].try_into().ok());
        }
        // With no sum to go by, or a wrong one, sure names stand, and each row is checked.
        let [played, won, drawn, lost] = roles.map(|[sure, _]| self.take(sure));
        (
            played,
            [won, drawn, lost].into_iter().flatten().collect_array(),
        )
    }

    fn take_goals(&mut self) -> Option<[usize; 2]> {
        let holds_both = |at: &usize| self.mostly(|record| both(record.text(*at)).is_some());
        let together = self
            .free(&[Role::Goals])
            .into_iter()
            .filter(holds_both)
            .exactly_one()
            .ok();
        together
            .map(|at| [at; 2])
            .or_else(|| Some([self.take(Role::Scored)?, self.take(Role::Conceded)?]))
    }

    fn team(&self) -> Option<usize> {
        let holds_names = |at: &usize| {
            self.mostly(|record| record.text(*at).contains(char::is_alphabetic))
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
        // In `P W D L` with no points, `P` is the matches played.
        let has_other_played =
            columns.header.first(Role::Played) != columns.header.first(Role::PointsPerhaps);
        let points = (columns.take(Role::Points))
            .or_else(|| has_other_played.then(|| columns.take(Role::PointsPerhaps))?);
        let record = [Role::Won, Role::Lost]
            .map(|role| columns.free(&[role]).into_iter().exactly_one().ok());
        let (played, results) = columns.take_results();
        let record = record
            .into_iter()
            .flatten()
            .collect_array()
            .filter(|_| points.is_none() && results.is_none());
        if points.is_none() && results.is_none() && record.is_none() {
            return None;
        }
        Some(Self {
            team: columns.team()?,
            points,
            played,
            results,
            record,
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
            Err(limit) => Err((None, limit.into())),
        };
        let goals = |[scored, conceded]: [usize; 2]| match scored == conceded {
            true => both(record.text(scored)).ok_or_else(|| wrong(scored)),
            false => Ok([count(scored)?, count(conceded)?]),
        };
        let results =
            |[won, drawn, lost]: [usize; 3]| Ok([count(won)?, count(drawn)?, count(lost)?]);
        let without_draws = |[won, lost]: [usize; 2]| Ok([count(won)?, 0, count(lost)?]);
        let row = TableRow {
            team: label(bare_name(record.text(self.team)))?,
            group: label(record.first(self.groups.iter().copied()))?,
            points: self.points.map(signed).transpose()?,
            played: self.played.map(count).transpose()?,
            results: self
                .results
                .map(results)
                .or(self.record.map(without_draws))
                .transpose()?,
            goals: self.goals.map(goals).transpose()?,
            goal_difference: self.difference.map(signed).transpose()?,
        };
        let sum = row.results.map(|results| results.iter().sum());
        let difference = row
            .goals
            .map(|[scored, conceded]| i64::from(scored) - i64::from(conceded));
        let is_off = |(share, [won, drawn, lost]): (f64, [u32; 3])| {
            let (wins, games) = (
                f64::from(won) + f64::from(drawn) / 2.0,
                f64::from(won + drawn + lost),
            );
            (share * games - wins).abs() > 0.001 * games
        };
        let expected = if row.team.is_empty() {
            return Err((Some(self.team), ParseErrorKind::Shape("a team's name")));
        } else if differ(sum, row.played) {
            "its wins, draws and losses to make the matches played"
        } else if self
            .share
            .and_then(|at| share(record.text(at)))
            .zip(row.results)
            .is_some_and(is_off)
        {
            "its wins and losses to give its percentage"
        } else if differ(difference, row.goal_difference) {
            "its goals for, less those against, to make the goal difference"
        } else {
            return Ok(row);
        };
        Err((None, ParseErrorKind::FiguresDisagree(expected)))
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
    match name
        .strip_suffix(')')
        .and_then(|name| name.rsplit_once(" ("))
    {
        Some((bare, marks)) if marks.split(", ").all(is_mark) => bare,
        _ => name,
    }
}
