//! A shortcut for match lines in the statement's own form, which are nearly all of any input.
//!
//! Names differ in length, so a loop over their bytes would mispredict a branch on every line. Here
//! a name is found and looked up as two whole vectors. Any other line is left to the parser.

use wide::u8x16;

use crate::Score;

const WIDTH: usize = 32;
const SLOT_BITS: u32 = 12;

/// A name padded with 0xFF, which no UTF-8 holds.
type Key = [u8x16; 2];

/// The teams whose names are one short word. Where two names share a slot, the later one has it.
#[derive(Clone, Debug)]
pub(super) struct TidyNames {
    keys: Vec<Option<Key>>,
    /// A slot is only a guess at the team, so one left from an earlier case does no harm.
    slots: Box<[u8; 1 << SLOT_BITS]>,
}

impl Default for TidyNames {
    fn default() -> Self {
        Self {
            keys: Vec::new(),
            slots: Box::new([0; 1 << SLOT_BITS]),
        }
    }
}

pub(super) struct TidyMatch<'a> {
    pub home: usize,
    pub away: usize,
    pub score: Option<Score>,
    /// What follows the line's end.
    pub rest: &'a [u8],
}

impl TidyNames {
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn clear(&mut self) {
        self.keys.clear();
    }

    /// Adds the next team.
    pub fn add(&mut self, name: &str) {
        let key = (name.len() < WIDTH && !name.contains(' ')).then(|| {
            let mut window = [0; WIDTH];
            window[..name.len()].copy_from_slice(name.as_bytes());
            key(&window, name.len())
        });
        if let Some(key) = key {
            self.slots[slot(key)] = self.keys.len() as u8;
        }
        self.keys.push(key);
    }

    /// The match that `text` starts with, if it is in the tidy form.
    #[inline]
    pub fn read<'a>(&self, text: &'a [u8]) -> Option<TidyMatch<'a>> {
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
            rest,
        })
    }

    #[inline(always)]
    fn team_before<'a>(&self, stop: u8, text: &'a [u8]) -> Option<(usize, &'a [u8])> {
        let window = text.first_chunk()?;
        let length = length_before(stop, window);
        let key = key(window, length);
        let team = usize::from(self.slots[slot(key)]);
        let known = (*self.keys.get(team)?)?;
        let same = key[0].simd_eq(known[0]) & key[1].simd_eq(known[1]);
        same.all().then(|| (team, &text[length..]))
    }
}

#[inline(always)]
fn halves(window: &[u8]) -> Key {
    let halves = window.as_chunks().0;
    [u8x16::from(halves[0]), u8x16::from(halves[1])]
}

/// The number of bytes before the first `stop`.
#[inline(always)]
fn length_before(stop: u8, window: &[u8; WIDTH]) -> usize {
    let [first, second] = halves(window).map(|half| half.simd_eq(u8x16::splat(stop)).to_bitmask());
    (first | second << 16).trailing_zeros() as usize
}

#[inline(always)]
fn key(window: &[u8; WIDTH], length: usize) -> Key {
    static PADDING: [[u8; WIDTH]; 2] = [[0; WIDTH], [0xFF; WIDTH]];
    let (name, padding) = (
        halves(window),
        halves(&PADDING.as_flattened()[WIDTH - length..][..WIDTH]),
    );
    [name[0] | padding[0], name[1] | padding[1]]
}

#[inline(always)]
fn slot([first, second]: Key) -> usize {
    let bits = u128::from_le_bytes((first ^ second).to_array());
    let folded = bits as u64 ^ ((bits >> 64) as u64).rotate_left(23);
    (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize
}
