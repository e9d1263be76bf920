//! The competitions whose rules come with the crate.

use contest_text::Quoted;
use itertools::Itertools;
use league_import::name;

use super::file::RulesErrorKind;
use super::options::Rules;
use super::outline::Outline;

/// One for each file in `rules/`, as `build.rs` lists them.
const ALL: &[BuiltIn] = &include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The rules file of a well-known competition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    name: &'static str,
    text: &'static str,
    /// All that files call it, with no season. They are known without reading `text`, which takes
    /// far longer.
    titles: &'static [&'static str],
    /// Its number of teams, if a file may show it by its clubs alone.
    clubs: Option<usize>,
}

impl BuiltIn {
    /// The one of this name.
    ///
    /// # Errors
    /// There is none. The error has the nearest name.
    pub fn find(name: &str) -> Result<Self, RulesErrorKind> {
        Self::named(name).ok_or_else(|| {
            let mut names = Self::all().iter().map(|built_in| built_in.name());
            let advice = match contest_text::closest(name, names.clone()) {
                Some(meant) => format!("did you mean {}?", Quoted(meant)),
                None => format!("there are {}", names.join(", ")),
            };
            RulesErrorKind::Invalid(format!("no rules are called {}; {advice}", Quoted(name)))
        })
    }

    /// The file that says nothing, under which no competition is recognised.
    const NONE: Self = Self {
        name: "none",
        text: "# No rules: points alone order the table.\nversion = 1\n",
        titles: &[],
        clubs: None,
    };

    /// Every competition.
    pub fn all() -> &'static [Self] {
        ALL
    }

    /// The one with this name, whatever the case, accents and punctuation. `none` is an empty file.
    pub fn named(name: &str) -> Option<Self> {
        let name = name::squash(name);
        ALL.iter()
            .copied()
            .chain([Self::NONE])
            .find(|built_in| name::squash(built_in.name) == name)
    }

    /// Those that a file with this outline names, is saved as, or may have the clubs of.
    pub(crate) fn named_by(outline: &Outline, given: &Rules) -> impl Iterator<Item = Self> {
        let own = outline.titles();
        let is_own = move |title: &&str| own.contains(&name::squash(title));
        // Whoever gives points or groups for a league's clubs describes it in full.
        let is_described = given.points.is_some() || !given.group.is_empty();
        ALL.iter()
            .copied()
            .filter(move |built_in| match built_in.clubs {
                Some(_) if is_described => false,
                Some(clubs) if clubs == outline.teams.len() => true,
                _ => built_in.titles.iter().any(&is_own),
            })
    }

    /// Its short name, which is that of its file.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The file itself.
    pub fn text(self) -> &'static str {
        self.text
    }

    /// What the file says.
    pub fn rules(self) -> Rules {
        self.text.parse().expect("a test opens every built-in file")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_title_names_its_competition() {
        for built_in in ALL {
            for title in built_in.titles {
                let outline = Outline {
                    competition: format!("{title} 2024-25 results"),
                    ..Outline::default()
                };
                let is_named = BuiltIn::named_by(&outline, &Rules::new()).contains(built_in);
                assert!(is_named, "{title}");
            }
        }
    }
}
