//! The sheets of a workbook or the tables of a web page, as tab-separated text. They are then read,
//! and their faults are shown, like any other sheet.

use itertools::Itertools;

use crate::cells::name;
use crate::error::ParseErrorKind;
use crate::limits::{BOOK_BYTES, CELLS};

/// One sheet, or one table.
#[derive(Default)]
pub(crate) struct Tab {
    pub name: String,
    pub is_hidden: bool,
    /// Whether its name shows it to be one part of a list, as `Matchday 3` does.
    pub is_part: bool,
    pub text: String,
}

/// The cells and the text that have been counted.
#[derive(Default)]
pub(crate) struct Budget {
    cells: usize,
    bytes: usize,
}

impl Budget {
    pub fn spend(&mut self, cells: usize, bytes: usize) -> Result<(), ParseErrorKind> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        CELLS.check(self.cells)?;
        BOOK_BYTES.check(self.bytes)
    }
}

/// A cell's text as it stands between two tabs.
pub(crate) fn cell(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    match text.contains('"') {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text,
    }
}

/// The text of the tab with this `name`. Without one, it is that of the visible tab that is wanted,
/// or of several that are parts of one list. The name `all` joins any that are wanted.
pub(crate) fn pick(
    tabs: &[Tab],
    name: Option<&str>,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Result<String, ParseErrorKind> {
    let names = |tabs: &[&Tab]| tabs.iter().map(|tab| tab.name.clone()).collect_vec();
    let key = |name: &str| name::fold(name.trim());
    if let Some(name) = name {
        let exact = tabs.iter().find(|tab| tab.name == name);
        if let Some(tab) = exact.or_else(|| tabs.iter().find(|tab| key(&tab.name) == key(name))) {
            return Ok(tab.text.clone());
        } else if key(name) != "all" {
            let (name, found) = (name.to_owned(), names(&tabs.iter().collect_vec()));
            return Err(ParseErrorKind::UnknownSheet { name, found });
        }
    }
    let wanted = tabs.iter().filter(|tab| is_wanted(&tab.text));
    let (hidden, wanted): (Vec<_>, Vec<_>) = wanted.partition(|tab| tab.is_hidden);
    match wanted[..] {
        [] if !hidden.is_empty() => Err(ParseErrorKind::HiddenSheets(names(&hidden))),
        // The longest is likeliest to be refused for the reason that matters.
        [] => {
            let longest = tabs.iter().max_by_key(|it| (!it.is_hidden, it.text.len()));
            Ok(longest.ok_or(ParseErrorKind::NoTable)?.text.clone())
        }
        [only] => Ok(only.text.clone()),
        _ if name.is_some() || wanted.iter().all(|tab| tab.is_part) => {
            let headed =
                |tab: &&Tab| format!("{}\n{}", cell(&tab.name), tab.text.trim_end_matches('\n'));
            Ok(wanted.iter().map(headed).join("\n"))
        }
        _ => Err(ParseErrorKind::SeveralSheets(names(&wanted))),
    }
}
