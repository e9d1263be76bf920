//! Comparing names the way a person would.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Words that say "club", and so tell no two clubs apart.
const AFFIXES: &str = "fc afc cf sc ac fk sk nk bk if ff sv cd ud sd ca ec as ss ssc us rc cfc \
                       wfc lfc jfc rfc bc kv club calcio the фк";

/// What may stand between two teams in one cell, the surest first.
const VERSUS: [&str; 8] = [" vs ", " vs. ", " v ", " v. ", " – ", " - ", " x ", " : "];

/// `text` with single spaces between its words, and none around them.
pub fn tidy(text: &str) -> String {
    text.split(|c: char| c.is_whitespace() || c == '\u{FEFF}')
        .filter(|word| !word.is_empty())
        .join(" ")
}

/// `text` in lower case, without accents.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    // Only the Latin accents go: in Indic scripts and kana, a mark makes another letter.
    let is_accent = |c: char| is_combining_mark(c) && c <= '\u{36F}';
    for letter in text.nfkd().flat_map(char::to_lowercase) {
        match letter {
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' | 'ð' => folded.push('d'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            '’' | '‘' => folded.push('\''),
            _ if is_accent(letter) => {}
            _ => folded.push(letter),
        }
    }
    folded
}

/// The folded words of `text`, without punctuation.
pub fn words(text: &str) -> Vec<String> {
    fold(text)
        .split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c))
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// The folded letters and digits of `text`.
pub fn squash(text: &str) -> String {
    let mut letters = fold(text);
    letters.retain(|letter| {
        letter.is_alphanumeric() || !letter.is_ascii() && is_combining_mark(letter)
    });
    letters
}

/// Whether `word` is in `list`, whose entries are parted by spaces.
pub fn is_listed(word: &str, list: &str) -> bool {
    let mut entries = list.as_bytes().split(|&byte| byte == b' ');
    entries.any(|entry| entry == word.as_bytes())
}

pub(crate) fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

pub(crate) fn has_letter(text: &str) -> bool {
    // Dates and scores, which most cells are, need no decoding.
    text.bytes().any(|byte| byte >= b'A') && text.contains(char::is_alphabetic)
}

/// The home team and the away team of `Ash v Elm`. Any other cell is all the home team's.
pub(crate) fn split_fixture(cell: &str) -> [&str; 2] {
    let lower = cell.to_ascii_lowercase();
    let cut = VERSUS.iter().find_map(|versus| {
        let (at, _) = lower.match_indices(versus).exactly_one().ok()?;
        Some([cell[..at].trim(), cell[at + versus.len()..].trim()])
    });
    cut.or_else(|| split_away_first(cell)).unwrap_or([cell, ""])
}

/// The home team and the away team of `Elm @ Ash`.
pub(crate) fn split_away_first(cell: &str) -> Option<[&str; 2]> {
    let (away, home) = [" @ ", " at "].iter().find_map(|at| cell.split_once(at))?;
    Some([home.trim(), away.trim()])
}

/// Whether `word`, in lower case, is one that a club's name may end with or without.
pub(crate) fn is_club_suffix(word: &str) -> bool {
    is_listed(word, AFFIXES) && word.ends_with('c')
}

/// A club's name without words such as `FC` at either end, unless they are all that it has.
pub fn without_affixes(name: &str) -> String {
    let is_affix = |word: &&str| is_listed(&squash(word), AFFIXES);
    let words = name.split(' ').skip_while(is_affix).collect_vec();
    match words.iter().rposition(|word| !is_affix(word)) {
        Some(last) => words[..=last].join(" "),
        None => name.to_owned(),
    }
}

/// What is left of a club's name without case, accents, spacing, punctuation and affixes.
pub fn club_key(name: &str) -> String {
    let key = squash(&without_affixes(name));
    if key.is_empty() { name.to_owned() } else { key }
}

/// The indices of the names that `query` may mean: the exact name, else the names that equal it
/// but for case and accents, else those that hold it, else those that it is short for.
pub fn candidates<S: AsRef<str>>(query: &str, names: &[S]) -> Vec<usize> {
    let query = tidy(query);
    if let Some(exact) = names.iter().position(|name| name.as_ref() == query) {
        return vec![exact];
    }
    let query = fold(&query);
    let folded = names.iter().map(|name| fold(name.as_ref())).collect_vec();
    let equal = folded.iter().positions(|name| *name == query).collect_vec();
    if !equal.is_empty() || query.is_empty() {
        return equal;
    }
    let holds = |name: &String| name.contains(&query);
    let holding = folded.iter().positions(holds).collect_vec();
    if !holding.is_empty() {
        return holding;
    }
    let query = Name::new(&query);
    let names = folded.iter().map(|name| Name::new(name)).collect_vec();
    let tests: [&dyn Fn(&Name) -> bool; 3] = [
        &|name| name.key == query.key,
        &|name| query.starts_words_of(name) || query.is_initials_of(name),
        // One word with letters left out may as well be another club's name.
        &|name| query.words.len() > 1 && query.abbreviates(name),
    ];
    let mut found = tests
        .iter()
        .map(|test| names.iter().positions(test).collect_vec());
    found.find(|found| !found.is_empty()).unwrap_or_default()
}

/// The name that `query` most likely misspells, in whole or in part.
pub fn suggest<S: AsRef<str>>(query: &str, names: &[S]) -> Option<String> {
    let query = fold(query);
    let spoken = words(&query);
    let mut forms = Vec::new();
    for name in names.iter().map(AsRef::as_ref) {
        forms.push((fold(name), name));
        let parts = words(name);
        let runs = parts.windows(spoken.len().max(1));
        forms.extend(runs.map(|run| (run.join(" "), name)));
    }
    let near = contest_text::closest(&query, forms.iter().map(|(form, _)| form.as_str()));
    let misspelt = forms.iter().find(|(form, _)| Some(form.as_str()) == near);
    let shortened = || {
        let (query, mut names) = (Name::new(&query), names.iter().map(AsRef::as_ref));
        names.find(|name| query.resembles(&Name::new(name)))
    };
    let found = misspelt.map(|&(_, name)| name).or_else(shortened);
    found.map(str::to_owned)
}

/// A club's name, taken apart for comparing.
pub struct Name {
    /// As [`club_key`] gives it.
    pub key: String,
    /// Its folded words. `Nott'm` is one.
    words: Vec<String>,
    /// The same without affixes.
    bare: Vec<String>,
}

impl Name {
    /// Takes `name` apart.
    pub fn new(name: &str) -> Self {
        let name = name.replace(['\'', '’'], "");
        Self {
            key: club_key(&name),
            words: words(&name),
            bare: words(&without_affixes(&name)),
        }
    }

    /// Whether one name could be a slip for the other, or a short form of it.
    pub fn resembles(&self, other: &Self) -> bool {
        let is_short = |short: &Self, long| short.abbreviates(long) || short.is_initials_of(long);
        self.has_tags_of(other)
            && (self.is_within(self.most_slips(), other)
                || self.shares_whole_words(other)
                || is_short(self, other)
                || is_short(other, self))
    }

    /// Whether the names differ by one letter at most, and by no tag.
    pub fn is_one_slip_from(&self, other: &Self) -> bool {
        self.is_within(1, other) && self.resembles(other)
    }

    /// Whether the words of one name are all among those of the other, as `Bolton` is.
    pub fn shares_whole_words(&self, other: &Self) -> bool {
        let is_part = |part: &Self, whole: &Self| part.fits(whole, |word, whole| word == whole);
        is_part(self, other) || is_part(other, self)
    }

    fn most_slips(&self) -> usize {
        (self.key.chars().count() / 5).min(2)
    }

    fn is_within(&self, slips: usize, other: &Self) -> bool {
        let lengths = [self, other].map(|name| name.key.chars().count());
        lengths[0].abs_diff(lengths[1]) <= slips
            && strsim::osa_distance(&self.key, &other.key) <= slips
    }

    /// `Team 1` and `Team 2` are alike, and no slip. Nor are `Ash` and `Ash II`.
    fn has_tags_of(&self, other: &Self) -> bool {
        let is_tag = |word: &&String| word.chars().count() < 3;
        let [tags, others] = [self, other].map(|name| name.bare.iter().filter(is_tag));
        tags.eq(others)
    }

    /// Whether each of its words, in order, `is_for` one of the words of `long`.
    fn fits(&self, long: &Self, is_for: impl Fn(&str, &str) -> bool) -> bool {
        let mut rest = long.words.iter();
        let is_next = |word: &String| rest.any(|whole| is_for(word, whole));
        !self.bare.is_empty() && self.bare.iter().all(is_next)
    }

    /// As `Man City` is to `Manchester City`.
    fn starts_words_of(&self, long: &Self) -> bool {
        self.fits(long, |word, whole| whole.starts_with(word))
    }

    /// Whether it is `long` with letters left out of its words, as `Man Utd` is.
    fn abbreviates(&self, long: &Self) -> bool {
        let shortens = |word: &str, whole: &str| {
            let mut letters = whole.chars();
            word.chars().next() == whole.chars().next()
                && word.chars().all(|letter| letters.contains(&letter))
        };
        self.key.len() >= 4 && self.fits(long, shortens)
    }

    /// As `QPR` and `QPRFC` are to `Queens Park Rangers FC`.
    fn is_initials_of(&self, long: &Self) -> bool {
        let initials = || long.bare.iter().filter_map(|word| word.chars().next());
        let letters = self.key.strip_suffix("fc").unwrap_or(&self.key);
        long.bare.len() > 1 && self.key.len() > 2 && letters.chars().eq(initials())
    }
}
