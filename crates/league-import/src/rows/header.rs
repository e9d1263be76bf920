//! Which fields may hold what, going by their names alone.

use enum_map::EnumMap;
use itertools::Itertools;

use crate::error::ParseErrorKind;
use crate::rows::column::Column;
use crate::rows::names::{self, Part, Role};
use crate::rows::records::{Fault, Field};

/// The home side's field and the away side's. One field that holds the whole of a role is both.
pub(crate) type Sides = [usize; 2];

/// The candidates for each role, the surest first.
#[derive(Default)]
pub(crate) struct Header(EnumMap<Role, Vec<Sides>>);

impl Header {
    pub fn new(fields: &[Field]) -> Self {
        let mut header = Self::default();
        let meanings = fields.iter().flat_map(|field| &field.meanings);
        for role in meanings.map(|meaning| meaning.role).sorted().dedup() {
            header.set(role, candidates(fields, role));
        }
        header
    }

    /// The header of a list of matches, which has at least the teams and every one of `columns`.
    pub fn of_matches(fields: &[Field], columns: &[Column]) -> Result<Self, Fault> {
        let mut header = Self::new(fields);
        let named = || Column::in_force(columns).filter(|column| !column.is_none());
        for column in named() {
            if !fields.iter().any(|field| column.may_be(&field.key)) {
                let (name, found) = (column.name.clone(), found(fields));
                return Err((None, ParseErrorKind::UnknownColumn { name, found }));
            }
        }
        for &Column { role, .. } in named().filter(|column| column.role != Role::Remark) {
            let Some(chosen) = header.first(role) else {
                return Err(lacks(fields, "both the home and the away side", &[]));
            };
            header.set(role, vec![chosen]);
        }
        let Some([home, away]) = header.first(Role::Teams) else {
            let usual = ["Home", "Away", "HomeTeam", "AwayTeam"];
            return Err(lacks(fields, "the home and away teams", &usual));
        };
        for role in [Role::Teams, Role::Score] {
            let is_chosen = columns.iter().any(|column| column.role == role);
            if let Some(sides) = header.first(role).filter(|_| !is_chosen) {
                refuse_repeats(fields, sides)?;
            }
        }
        // Two columns of one name are in the order of the teams' columns.
        for sides in header.0.values_mut().flatten() {
            if away < home && fields[sides[0]].key == fields[sides[1]].key {
                sides.reverse();
            }
        }
        let is_free = |sides: Sides| !sides.contains(&home) && !sides.contains(&away);
        header.retain(Role::ScorePerhaps, is_free);
        Ok(header)
    }

    pub fn get(&self, role: Role) -> &[Sides] {
        &self.0[role]
    }

    pub fn first(&self, role: Role) -> Option<Sides> {
        self.get(role).first().copied()
    }

    /// The fields that hold the whole of `role`.
    pub fn fields(&self, role: Role) -> impl Iterator<Item = usize> + Clone {
        let whole = self.get(role).iter().filter(|[home, away]| home == away);
        whole.map(|sides| sides[0])
    }

    /// The roles that a field is a candidate for.
    pub fn roles(&self, field: usize) -> impl Iterator<Item = Role> {
        let roles = self.0.iter().map(|(role, _)| role);
        roles.filter(move |&role| self.get(role).as_flattened().contains(&field))
    }

    pub fn set(&mut self, role: Role, candidates: Vec<Sides>) {
        self.0[role] = candidates;
    }

    pub fn retain(&mut self, role: Role, keep: impl Fn(Sides) -> bool) {
        self.0[role].retain(|&sides| keep(sides));
    }
}

/// Pairs that are named alike, then other pairs, then one name twice, then single fields.
fn candidates(fields: &[Field], role: Role) -> Vec<Sides> {
    let meanings = fields.iter().enumerate().flat_map(|(at, field)| {
        let own = field.meanings.iter().filter(|meaning| meaning.role == role);
        own.map(move |meaning| (meaning.part, (meaning.rank, at)))
    });
    let meanings = meanings.sorted_by_key(|&(_, ranked)| ranked);
    let parts = meanings
        .unique_by(|&(part, (_, at))| (part, at))
        .into_group_map();
    let having = |part| parts.get(&part).cloned().unwrap_or_default();
    let (mut alike, mut unlike) = (Vec::new(), Vec::new());
    for part in parts.keys() {
        let Part::Home(family) = *part else { continue };
        let (mut homes, mut aways) = (having(*part), having(Part::Away(family)));
        homes.retain(|&(rank, home)| {
            let partners = aways.iter().positions(|away| away.0 == rank);
            let partner = partners.min_by_key(|&at| aways[at].1 == home);
            alike.extend(partner.map(|at| (rank, family, [home, aways.remove(at).1])));
            partner.is_none()
        });
        if family == 0 {
            unlike.extend(homes.iter().zip(aways).map(|(home, away)| [home.1, away.1]));
        }
    }
    let alike = alike.into_iter().sorted().map(|(.., sides)| sides);
    let twice = having(Part::Twice);
    let twice = twice
        .chunk_by(|one, other| one.0 == other.0)
        .filter_map(|same| match same {
            [left, right] => Some([left.1, right.1]),
            _ => None,
        });
    let mut candidates = alike.chain(unlike).chain(twice).collect_vec();
    let mut whole = having(Part::Whole);
    whole.retain(|(_, at)| !candidates.as_flattened().contains(at));
    candidates.extend(whole.iter().map(|&(_, at)| [at; 2]));
    candidates
}

fn refuse_repeats(fields: &[Field], sides: Sides) -> Result<(), Fault> {
    let repeats = |&(at, field): &(usize, &Field)| {
        let is_same = |&side: &usize| fields[side].key == field.key;
        !sides.contains(&at) && !field.name.contains('.') && sides.iter().any(is_same)
    };
    match fields.iter().enumerate().find(repeats) {
        Some((at, field)) => Err((Some(at), ParseErrorKind::Repeated(field.name.clone()))),
        None => Ok(()),
    }
}

pub(crate) fn lacks_score(fields: &[Field]) -> Fault {
    let usual = ["Score", "Result", "HomeGoals", "AwayGoals"];
    lacks(fields, "the score", &usual)
}

/// The refusal for want of a field, at the one whose name comes nearest to a `usual` one.
fn lacks(fields: &[Field], missing: &'static str, usual: &[&str]) -> Fault {
    let mut unknown = fields.iter().enumerate().filter(|(_, it)| !it.is_kept);
    let near = unknown.find_map(|(at, field)| {
        let near = contest_text::closest(&field.key, usual.iter().copied())?;
        (names::key(near) != field.key).then(|| (at, near.to_owned()))
    });
    let (at, suggestion) = near.unzip();
    let kind = ParseErrorKind::NoHeader {
        missing,
        suggestion,
        found: found(fields),
    };
    (at, kind)
}

/// The names of `fields`, to list in a refusal.
fn found(fields: &[Field]) -> Vec<String> {
    let names = fields.iter().filter_map(Field::written_name);
    names.map(str::to_owned).collect()
}
