//! Finding the two teams in `Home vs Away`.

use std::borrow::Cow;

use contest_text::words;
use itertools::Itertools;

use super::ParseErrorKind;
use crate::League;

/// A fault, and the slice of the input that it is in.
pub(super) type Fault<'a> = (&'a str, ParseErrorKind);

/// The home and away team of `pairing`, which is all of a match's line before the colon. A name
/// may itself hold the word `vs`, so every one is tried.
pub(super) fn teams<'a>(pairing: &'a str, league: &League) -> Result<(usize, usize), Fault<'a>> {
    // No name has more words than characters, which bounds the work on an enormous line.
    let splits = words(pairing)
        .take(League::MAX_NAME_LENGTH + 1)
        .filter(|word| is_vs(word))
        .map(|word| {
            let at = word.as_ptr().addr() - pairing.as_ptr().addr();
            (pairing[..at].trim(), pairing[at + word.len()..].trim())
        })
        .filter(|(home, away)| !home.is_empty() && !away.is_empty())
        .collect_vec();
    let index = |name: &str| league.index_of(&single_spaced(name));
    let readings = splits
        .iter()
        .filter_map(|(home, away)| index(home).zip(index(away)));
    match readings.at_most_one() {
        Ok(Some(teams)) => return Ok(teams),
        Err(_) => return Err((pairing, ParseErrorKind::AmbiguousMatch)),
        Ok(None) => {}
    }
    let half_known = splits
        .iter()
        .find(|(home, away)| index(home).or(index(away)).is_some());
    let &(home, away) = half_known
        .or(splits.first())
        .ok_or((pairing, ParseErrorKind::NotMatch))?;
    let find = |name: &'a str| match league.team(&*single_spaced(name)) {
        Ok(team) => Ok(team.index()),
        Err(error) => Err((name, ParseErrorKind::League(error))),
    };
    Ok((find(home)?, find(away)?))
}

pub(super) fn is_vs(word: &str) -> bool {
    word.eq_ignore_ascii_case("vs")
}

/// `name` with one space between its words, cut off once it is surely too long to be a name.
pub(super) fn single_spaced(name: &str) -> Cow<'_, str> {
    const LONGEST: usize = League::MAX_NAME_LENGTH;
    let is_plain = |name: &str| {
        name.bytes()
            .fold(true, |plain, byte| plain & byte.is_ascii_graphic())
    };
    if name.len() <= LONGEST && (is_plain(name) || words(name).eq(name.split(' '))) {
        return Cow::Borrowed(name);
    }
    let spaced = words(name).flat_map(|word| [" ", word]).skip(1);
    Cow::Owned(spaced.flat_map(str::chars).take(LONGEST + 1).collect())
}
