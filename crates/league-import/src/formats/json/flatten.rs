//! Finds the records in a JSON document, and flattens each to paths such as `score.ft.0`.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashMap;
use itertools::Itertools;

use super::node::{self, Fault, Members, Node};
use super::reply;
use crate::cells::name;
use crate::error::{ParseError, ParseErrorKind};
use crate::limits::{self, Limit};
use crate::position::error_at;
use crate::rows::column::Column;
use crate::rows::names::{Part, Role, Subject};
use crate::rows::records::{Field, Records};

/// How deep records may lie, and how deep the fields in one.
const MAX_DEPTH: usize = 16;
/// The most different paths, and the most in one record.
const MAX_FIELDS: usize = 5_000;
/// The most different paths, with those past [`MAX_FIELDS`] that may take a role.
const PATHS: Limit = Limit(2 * MAX_FIELDS, "different fields");
/// A longer list or object inside a record holds details such as line-ups, and is passed over.
const MAX_NESTED_BYTES: usize = 64 << 10;
/// Members that name their item in a list better than its position does.
const TAGS: [&str; 4] = ["resultTypeID", "resultName", "homeAway", "qualifier"];

/// What a document holds.
#[derive(Default)]
pub(crate) struct Flat<'t> {
    pub records: Records<'t>,
    /// For each record, where its list starts.
    pub lists: Vec<usize>,
    /// Whether the document is a reply that shows that it is unfiltered.
    pub is_whole: bool,
    pub title: String,
    /// Where a list of records has objects that are none.
    pub skipped: Vec<usize>,
    /// The first item of the longest other list of objects, and its paths.
    pub other_list: Option<(Range<usize>, Vec<Field>)>,
}

/// The labels that records inherit from the objects around them, as in [`crate::rows::names::HEADINGS`].
type Around<'s> = [Cow<'s, str>; 5];

#[derive(Default)]
struct Flattener<'s, 't> {
    source: &'s str,
    subject: Subject,
    columns: &'s [Column],
    are_the_rest: bool,
    flat: Flat<'t>,
    /// Every path met so far, in a record or not.
    paths: HashMap<String, usize>,
    known: Vec<Known>,
    /// The path of the value being flattened, and the values found so far.
    path: String,
    values: Vec<(usize, Node<'s>)>,
    passed_over: usize,
    longest_other: usize,
    /// The service's reason, in case the reply has no records.
    error: Option<Fault<'s>>,
}

struct Known {
    field: Field,
    /// Its place among the fields of the records, and the last record to have it.
    used: Option<(usize, usize)>,
}

/// The records of one kind in `text`, unless it is a reply that is filtered or an error.
pub(crate) fn read<'t>(
    text: &'t str,
    subject: Subject,
    columns: &[Column],
    are_the_rest: bool,
) -> Result<Flat<'t>, ParseError> {
    // JSON allows neither as white space. Spaces of the same length keep every offset true.
    let mut source = Cow::Borrowed(text);
    for (odd, spaces) in [("\u{A0}", "  "), ("\u{FEFF}", "   ")] {
        if memchr::memmem::find(text.as_bytes(), odd.as_bytes()).is_some() {
            source = source.replace(odd, spaces).into();
        }
    }
    let roots = Node::roots(&source).map_err(|error| node::syntax_error(text, &error))?;
    let mut flattener = Flattener {
        source: &source,
        subject,
        columns,
        are_the_rest,
        ..Flattener::default()
    };
    flattener.flat.records = Records::new(text, Field::headings(subject));
    let fault = flattener.walk_list(&roots, "", &Around::default(), 0).err();
    match fault.or(flattener
        .error
        .filter(|_| flattener.flat.records.is_empty()))
    {
        Some((node, kind)) => Err(error_at(text, node.span(&source), kind)),
        None => Ok(flattener.flat),
    }
}

impl<'s> Flattener<'s, '_> {
    /// Reads the records in and under `items`, which are the list called `key`.
    fn walk_list(
        &mut self,
        items: &[Node<'s>],
        key: &str,
        around: &Around<'s>,
        depth: usize,
    ) -> Result<(), Fault<'s>> {
        let (mut others, mut has_records, mut half_record) = (Vec::new(), false, None);
        for &item in items.iter().filter(|item| item.is_nested()) {
            let (members, before) = (item.members()?, self.flat.records.len());
            if item.is_object() {
                match self.needs_met(item, &members)? {
                    [Some(first), Some(_)] => {
                        self.take_record(first, around)?;
                        self.flat.lists.push(items[0].span(self.source).start);
                        has_records = true;
                        continue;
                    }
                    [None, None] => {}
                    _ => half_record = half_record.or(Some(item)),
                }
                // The root alone is no list.
                if items.len() > self.longest_other && (depth > 0 || items.len() > 1) {
                    let paths = self.values.iter().map(|it| self.known[it.0].field.clone());
                    self.flat.other_list = Some((item.span(self.source), paths.collect()));
                    self.longest_other = items.len();
                }
            }
            self.walk(item, &members, key, around, depth)?;
            let found = self.flat.records.len();
            if depth == 0 && items.len() == 1 {
                self.flat.is_whole = reply::is_whole(&members, found);
                let names = ["details", "league", "tournament"].map(|key| members.name(key));
                self.flat.title = names.concat();
            }
            others.extend((found == before).then_some(item.span(self.source).start));
        }
        if has_records {
            self.flat.skipped.extend(others);
        }
        match half_record {
            Some(item) if has_records => {
                Err(item.unexpected("the same fields as in the rest of this list"))
            }
            _ => Ok(()),
        }
    }

    /// Reads the records under `node`, which is none itself, and stands in or under `key`.
    fn walk(
        &mut self,
        node: Node<'s>,
        members: &Members<'s>,
        key: &str,
        around: &Around<'s>,
        depth: usize,
    ) -> Result<(), Fault<'s>> {
        self.passed_over += 1;
        if depth > MAX_DEPTH {
            return Err(node.unexpected("a list of matches, not nesting this deep"));
        }
        let checked = limits::SKIPPED.check(self.passed_over);
        checked.map_err(|kind| (node, kind))?;
        // An object may be a list too, with each item under its id.
        let is_item = |(key, value): (&str, Node<'_>)| name::has_digit(key) && value.is_object();
        if node.is_array() || members.iter().all(is_item) {
            return self.walk_list(&members.values().collect_vec(), key, around, depth + 1);
        }
        reply::refuse_part(members, self.are_the_rest)?;
        self.error = self.error.take().or_else(|| reply::error(members));
        // football-data.org follows the standings with those at home and away.
        if ["HOME", "AWAY"].contains(&&*members.name("type")) {
            return Ok(());
        }
        let around = inherit(around, members, key);
        for (key, value) in members.iter().filter(|(_, value)| value.is_nested()) {
            self.walk(value, &value.members()?, key, &around, depth + 1)?;
        }
        Ok(())
    }

    /// Flattens the object `node`, and gives the two values that would make it a record.
    fn needs_met(
        &mut self,
        node: Node<'s>,
        members: &Members<'s>,
    ) -> Result<[Option<Node<'s>>; 2], Fault<'s>> {
        self.values.clear();
        self.flatten(node, members, 0)?;
        let mut met = [None; 2];
        for &(at, value) in &self.values {
            let field = &self.known[at].field;
            // A number under a bare `home` is goals or odds.
            let is_number = || value.source().trim_matches('"').parse::<f64>().is_ok();
            for need in needs(field).filter(|_| !is_number() || self.may_be_number(field)) {
                met[need].get_or_insert(value);
            }
        }
        Ok(met)
    }

    fn may_be_number(&self, field: &Field) -> bool {
        let has = |word| field.key.contains(word);
        self.subject == Subject::Standings
            || self.columns.iter().any(|column| column.may_be(&field.key))
            || ["team", "club", "id"].into_iter().any(has)
    }

    /// Adds the object that was flattened last, of which `first` is a team.
    fn take_record(&mut self, first: Node<'s>, around: &Around<'s>) -> Result<(), Fault<'s>> {
        // A message about the record shows this line, which says more than a lone brace.
        let span = first.span(self.source);
        let records = &mut self.flat.records;
        for field in around.iter().positions(|label| !label.is_empty()) {
            records.push(field, &around[field], Some(span.clone()));
        }
        let number = records.len() + 1;
        for &(at, value) in &self.values {
            let Known { field, used, .. } = &mut self.known[at];
            let (index, last) = used.get_or_insert_with(|| {
                records.fields.push(field.clone());
                (records.fields.len() - 1, 0)
            });
            if std::mem::replace(last, number) == number && field.is_kept {
                return Err((value, ParseErrorKind::Repeated(field.name.clone())));
            }
            let text = match value.text() {
                Err(_) if !field.is_kept => "?".into(),
                text => text?,
            };
            records.push(*index, text.trim(), Some(value.span(self.source)));
        }
        records.end_record(span).map_err(|kind| (first, kind))
    }

    fn flatten(
        &mut self,
        node: Node<'s>,
        members: &Members<'s>,
        depth: usize,
    ) -> Result<(), Fault<'s>> {
        let is_score = ["score", "score.ft"].contains(&self.path.as_str());
        if is_score && node.is_array() && ![0, 2].contains(&members.len()) {
            return Err(node.unexpected("two numbers of goals, such as `[2, 1]`"));
        }
        let length = self.path.len();
        for (position, (key, value)) in members.iter().enumerate().take(MAX_FIELDS) {
            if value.is_nested() && (depth == MAX_DEPTH || value.source().len() > MAX_NESTED_BYTES)
            {
                continue;
            }
            let inner = value.members()?;
            // OpenLigaDB's older seasons give every result the type 0, and tell them by name.
            let mut tags = TAGS.iter().map(|tag| inner.name(tag));
            let key = if node.is_object() {
                Cow::Borrowed(key)
            } else if let Some(tag) = tags.find(|tag| !tag.is_empty() && tag != "0") {
                tag.trim_end_matches(".0").to_owned().into()
            } else if members.len() <= 2 {
                position.to_string().into()
            } else {
                break;
            };
            self.path.extend([if length > 0 { "." } else { "" }, &key]);
            if value.is_nested() {
                self.flatten(value, &inner, depth + 1)?;
            } else if let Some(at) = self.intern_path(node)? {
                self.values.push((at, value));
            }
            self.path.truncate(length);
        }
        Ok(())
    }

    /// The index of the current path. Past the limit, those that can take no role are dropped.
    fn intern_path(&mut self, node: Node<'s>) -> Result<Option<usize>, Fault<'s>> {
        if self.path.len() > limits::NAME.most() {
            return Ok(None);
        }
        if let Some(&at) = self.paths.get(&self.path) {
            return Ok(Some(at));
        }
        let same = |known: &Known| {
            known.field.is_kept && known.field.name.eq_ignore_ascii_case(&self.path)
        };
        let field = Field::new(&self.path, self.subject, self.columns);
        if self.paths.len() >= MAX_FIELDS && !field.is_kept {
            return Ok(None);
        }
        PATHS
            .check(self.paths.len() + 1)
            .map_err(|kind| (node, kind))?;
        let at = field.is_kept.then(|| self.known.iter().position(same));
        let at = at.flatten().unwrap_or_else(|| {
            self.known.push(Known { field, used: None });
            self.known.len() - 1
        });
        self.paths.insert(self.path.clone(), at);
        Ok(Some(at))
    }
}

/// Which of the two things that every record has a field may be: the two teams of a match, or the
/// name and the points of a team.
fn needs(field: &Field) -> impl Iterator<Item = usize> {
    let meanings = field.meanings.iter();
    meanings.flat_map(|meaning| match (meaning.role, meaning.part) {
        (Role::Teams, Part::Home(_)) | (Role::Team, _) => 0..1,
        (Role::Teams, Part::Away(_)) | (Role::Points, _) => 1..2,
        (Role::Teams, Part::Whole) if field.key != "teams" => 0..2,
        _ => 0..0,
    })
}

/// The labels for what is inside an object with `members`, which stands in or under `key`.
fn inherit<'s>(around: &Around<'s>, members: &Members<'s>, key: &str) -> Around<'s> {
    let mut labels =
        ["competition", "stage", "group", "round", "date"].map(|key| members.name(key));
    let [division, stage, group, round, date] = &mut labels;
    // The object's own `name` is a label of the kind that its list is called for.
    let named = match key {
        "stages" => Some(stage),
        "groups" => Some(group),
        "rounds" | "matchdays" => Some(round),
        "" | "competitions" | "leagues" | "divisions" | "seasons" => Some(division),
        _ => None,
    };
    if let Some(label) = named.filter(|label| label.is_empty()) {
        *label = members.name("name");
    }
    // A date at the top is the document's, not its matches'.
    if key.is_empty() {
        *date = "".into();
    }
    std::array::from_fn(|at| match &*labels[at] {
        "" => around[at].clone(),
        label => label.chars().take(2 * limits::NAME.most()).collect(),
    })
}
