//! What a file shows of its competition and its season.

use itertools::Itertools;
use jiff::civil::Date;
use league_import::name;

/// A season that spans two years starts in this month or later, and ends before it.
const FIRST_MONTH: i8 = 7;

/// Words that a title may add to a competition's name and still mean the same one.
const FILLERS: &str = "the and season saison temporada stagione fixtures results scores schedule \
                       matches calendar spielplan calendario wikipedia fbref com";

/// All that is needed to choose a file's rules, and is known before them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    /// The competition's name or code as the file writes it, perhaps with the season.
    pub competition: String,
    /// The name that the file is saved under, if it has no other.
    pub file_name: Option<String>,
    pub season: String,
    pub teams: Vec<String>,
    /// The median of the matches' dates, which a few wrong years can't move.
    pub middle: Option<Date>,
}

/// A season by its years: `2023-24`, or `2024`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Years {
    pub first: i16,
    pub are_two: bool,
}

impl Years {
    /// The season that `label` has among its words: `2023`, `2023-24`, `2023/2024` or `23/24`.
    pub fn find(label: &str) -> Option<Self> {
        let words = name::words(label);
        let numbers = words.iter().filter_map(|word| as_year(word)).collect_vec();
        let mut pairs = numbers.iter().tuple_windows();
        if let Some((&first, _)) = pairs.find(|&(first, next)| (first + 1) % 100 == next % 100) {
            let first = if first < 100 { first + 2000 } else { first };
            return Some(Self {
                first,
                are_two: true,
            });
        }
        let first = numbers
            .into_iter()
            .find(|year| (1850..2200).contains(year))?;
        Some(Self {
            first,
            are_two: false,
        })
    }
}

impl std::fmt::Display for Years {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.are_two {
            true => write!(formatter, "{}-{:02}", self.first, (self.first + 1) % 100),
            false => write!(formatter, "{}", self.first),
        }
    }
}

fn as_year(word: &str) -> Option<i16> {
    word.parse().ok().filter(|_| matches!(word.len(), 2 | 4))
}

/// What `label` calls its competition, without its season and the like.
fn bare(label: &str) -> String {
    let tells = |word: &String| as_year(word).is_none() && !name::is_listed(word, FILLERS);
    name::words(label).into_iter().filter(tells).join("")
}

impl Outline {
    /// Whether the file calls its competition by one of `names`, whatever season it adds.
    pub fn is_called(&self, names: &[String]) -> bool {
        let own = bare(&self.competition);
        !own.is_empty() && names.iter().any(|name| bare(name) == own)
    }

    /// The letters and digits of its competition's name, and of the name that it is saved under:
    /// `epl` for `epl-2023-UTC (1)`.
    pub fn titles(&self) -> [String; 2] {
        let stem = self
            .file_name
            .iter()
            .flat_map(|name| name.split('(').next());
        let is_time_zone = |word: &String| word == "utc" || word.ends_with("standardtime");
        let mut words = stem
            .flat_map(name::words)
            .filter(|word| !is_time_zone(word));
        [bare(&self.competition), bare(&words.join(" "))]
    }

    /// Its season, if a label gives one.
    pub fn labelled_years(&self) -> Option<Years> {
        Years::find(&self.season).or_else(|| Years::find(&self.competition))
    }

    /// Its season, in a competition whose seasons are named for two years or not, and run into a
    /// new year or not.
    pub fn years(&self, are_two: bool, spans_new_year: bool) -> Option<Years> {
        let labelled = self.labelled_years();
        let dated = (self.middle)
            .map(|day| day.year() - i16::from(spans_new_year && day.month() < FIRST_MONTH));
        // Some providers name a season for the year in which it starts, and some for its end.
        let first = match labelled {
            Some(years) if years.are_two == are_two => years.first,
            _ => dated.or(labelled.map(|years| years.first))?,
        };
        Some(Years { first, are_two })
    }
}
