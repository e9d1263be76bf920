//! A shortcut for match lines in the statement's own form, which are nearly all of any input.
//!
//! Names differ in length, so a loop over their bytes would mispredict a branch on every line. Here
//! a name is found and looked up as two whole 128-bit words. Any other line is left to the parser.

use rustc_hash::FxHashMap;

use crate::Score;

const WIDTH: usize = 32;

/// The teams whose names are one short word.
#[derive(Clone, Debug, Default)]
pub(super) struct TidyNames(FxHashMap<(u128, u128), usize>);

pub(super) struct TidyMatch {
    pub home: usize,
    pub away: usize,
    pub score: Option<Score>,
    /// In bytes, with the line's end.
    pub length: usize,
}

impl TidyNames {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, name: &str, team: usize) {
        if name.len() < WIDTH && !name.contains(' ') {
            let mut padded = [b' '; WIDTH];
            padded[..name.len()].copy_from_slice(name.as_bytes());
            self.0.insert(key_before(b' ', &padded).0, team);
        }
    }

    /// The match that `text` starts with, if it is in the tidy form.
    #[inline]
    pub fn read(&self, text: &[u8]) -> Option<TidyMatch> {
        let (home, rest) = self.team_before(b' ', text)?;
        let (away, rest) = self.team_before(b':', rest.strip_prefix(b" vs ")?)?;
        let (score, rest) = match rest {
            [
                b':',
                b' ',
                home @ b'0'..=b'9',
                b' ',
                away @ b'0'..=b'9',
                rest @ ..,
            ] => (
                Some(Score::new((home - b'0').into(), (away - b'0').into())),
                rest,
            ),
            _ => (None, rest.strip_prefix(b": -1 -1")?),
        };
        let ([b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) = rest else {
            return None;
        };
        Some(TidyMatch {
            home,
            away,
            score,
            length: text.len() - rest.len(),
        })
    }

    #[inline(always)]
    fn team_before<'a>(&self, stop: u8, text: &'a [u8]) -> Option<(usize, &'a [u8])> {
        let (key, length) = key_before(stop, text.first_chunk()?);
        Some((*self.0.get(&key)?, &text[length..]))
    }
}

/// The bytes before the first `stop`, padded with 0xFF, which no UTF-8 holds; and their number.
#[inline(always)]
fn key_before(stop: u8, window: &[u8; WIDTH]) -> ((u128, u128), usize) {
    const ONES: u128 = u128::MAX / 0xFF;
    let halves = window.as_chunks().0;
    let [(first, first_stops), (second, second_stops)] = [halves[0], halves[1]].map(|bytes| {
        let word = u128::from_le_bytes(bytes);
        let zeroed = word ^ (ONES * u128::from(stop));
        // The lowest bit set is the lowest of the first byte that equals `stop`.
        (word, ((zeroed.wrapping_sub(ONES) & !zeroed) >> 7) & ONES)
    });
    let second_stops = second_stops | u128::from(first_stops != 0);
    let padded = |word: u128, stops: u128| word | stops | stops.wrapping_neg();
    let length = (first_stops.trailing_zeros() + second_stops.trailing_zeros()) / 8;
    (
        (padded(first, first_stops), padded(second, second_stops)),
        length as usize,
    )
}
