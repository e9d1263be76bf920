//! Comparing names the way a person would.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Words that say "club", and so tell no two clubs apart.
const AFFIXES: &str = "fc afc cf sc ac fk sk nk bk if ff sv cd ud sd ca ec as ss ssc us rc cfc \
                       wfc lfc jfc rfc bc kv club calcio the фк";

/// `text` with single spaces between its words, and none around them.
pub(crate) fn tidy(text: &str) -> String {
    text.split(|c: char| c.is_whitespace() || c == '\u{FEFF}')
        .filter(|word| !word.is_empty())
        .join(" ")
}

/// `text` in lower case, without accents.
pub(crate) fn fold(text: &str) -> String {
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
pub(crate) fn words(text: &str) -> Vec<String> {
    fold(text)
        .split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c))
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// The folded letters and digits of `text`.
pub(crate) fn squash(text: &str) -> String {
    words(text).concat()
}

/// Whether `word` is in `list`, whose entries are parted by spaces.
pub(crate) fn is_listed(word: &str, list: &str) -> bool {
    list.split(' ').any(|entry| entry == word)
}

/// A club's name without words such as `FC` at either end, unless they are all that it has.
pub(crate) fn without_affixes(name: &str) -> String {
    let is_affix = |word: &&str| is_listed(&squash(word), AFFIXES);
    let words = name.split(' ').skip_while(is_affix).collect_vec();
    match words.iter().rposition(|word| !is_affix(word)) {
        Some(last) => words[..=last].join(" "),
        None => name.to_owned(),
    }
}

/// What is left of a club's name without case, accents, spacing, punctuation and affixes.
pub(crate) fn club_key(name: &str) -> String {
    let key = squash(&without_affixes(name));
    if key.is_empty() { name.to_owned() } else { key }
}

/// The indices of the names that `query` may mean: the exact name, else the names that equal it
/// but for case and accents, else those that hold it.
pub(crate) fn candidates<S: AsRef<str>>(query: &str, names: &[S]) -> Vec<usize> {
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
    folded.iter().positions(holds).collect()
}

/// The name that `query` most likely misspells, in whole or in part.
pub(crate) fn suggest<S: AsRef<str>>(query: &str, names: &[S]) -> Option<String> {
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
        let mut names = names.iter().map(AsRef::as_ref);
        names.find(|name| abbreviates(&query, name) || abbreviates(name, &query))
    };
    let found = misspelt.map(|&(_, name)| name).or_else(shortened);
    found.map(str::to_owned)
}

/// Whether one name could be a slip for the other, or a short form of it.
pub(crate) fn resembles(one: &str, other: &str) -> bool {
    // `Team 1` and `Team 2` are alike, and no slip.
    let tags = |name| {
        words(name)
            .into_iter()
            .filter(|it| it.chars().count() < 3)
            .collect_vec()
    };
    let (bare, other_bare) = (without_affixes(one), without_affixes(other));
    let (key, other_key) = (club_key(one), club_key(other));
    let slips = (key.chars().count() / 5).min(2);
    tags(&bare) == tags(&other_bare)
        && (strsim::osa_distance(&key, &other_key) <= slips
            || abbreviates(one, other)
            || abbreviates(other, one))
}

/// Whether `short` is `long` with letters left out of its words, as `Man Utd` is.
fn abbreviates(short: &str, long: &str) -> bool {
    let (short, long) = (words(short), words(long));
    let mut rest = long.iter();
    let shortens = |word: &String, whole: &String| {
        let mut letters = whole.chars();
        word.chars().next() == whole.chars().next()
            && word.chars().all(|letter| letters.contains(&letter))
    };
    short.concat().len() >= 4 && short.iter().all(|word| rest.any(|it| shortens(word, it)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn affixes_case_and_spacing_leave_one_key() {
        for name in ["Oak Hill F.C.", "OAKHILL", "AFC Oak-Hill", "Oak Hìll"] {
            assert_eq!(club_key(name), "oakhill");
        }
        assert_ne!(club_key("Oak Hill United"), club_key("Oak Hill"));
        assert_ne!(club_key("FC"), club_key("AC"));
    }

    #[test]
    fn a_whole_name_beats_a_part_of_one() {
        let names = ["Bodø", "Bodø Town", "Köln"];
        assert_eq!(candidates("bodo", &names), [0]);
        assert_eq!(candidates("bod", &names), [0, 1]);
        assert_eq!(candidates("OLN", &names), [2]);
        assert!(candidates(" ", &names).is_empty());
    }

    #[test]
    fn slips_and_short_forms_get_a_suggestion() {
        let names = ["Marlow City FC", "Marlow United FC", "Ashby Rovers"];
        assert_eq!(suggest("ashbey", &names).unwrap(), "Ashby Rovers");
        assert_eq!(suggest("Mar Utd", &names).unwrap(), "Marlow United FC");
        assert_eq!(suggest("Zenith", &names), None);
    }
}
