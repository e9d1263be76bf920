//! A class of any depth, packed so that comparing is comparing integers.

use std::cmp::Ordering;
use std::str::FromStr;
use std::sync::Arc;
use std::{fmt, iter};

use itertools::Itertools;

use crate::{Level, ParseError, ParseErrorKind};

/// A block holds this many levels of two bits, the weightiest in the top bits.
const BLOCK_LEVELS: usize = 32;
const ALL_MIDDLE: u64 = 0x5555_5555_5555_5555;

/// One or more [`Level`]s, such as `upper middle lower class`. A higher class is greater.
///
/// The last level weighs most, and each one before it only breaks ties. In front of the first,
/// a class goes on with `middle` for ever, so `upper` and `middle upper` are the same class:
/// they are equal, hash alike, and both display as `upper class`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Class {
    first: u64,
    /// Padded with `middle` and as short as can be, so that each class has one form. Sharing it
    /// makes a clone cheap at any depth.
    deeper: Option<Arc<[u64]>>,
}

impl Class {
    /// The class with these levels, in the order in which they are written. No levels at all
    /// give the middle class.
    pub fn new(levels: impl IntoIterator<Item = Level, IntoIter: DoubleEndedIterator>) -> Self {
        Self::from_weightiest(levels.into_iter().rev())
    }

    fn from_weightiest(levels: impl Iterator<Item = Level>) -> Self {
        let mut levels = levels.fuse().peekable();
        let first = pack(&mut levels);
        let more = iter::from_fn(|| levels.peek().is_some().then(|| pack(&mut levels)));
        let more: Vec<u64> = more.collect();
        let last = more.iter().rposition(|&block| block != ALL_MIDDLE);
        let deeper = last.map(|last| more[..=last].into());
        Self { first, deeper }
    }

    /// Its levels in the order in which they are written, without a needless `middle` in front.
    pub fn levels(&self) -> impl DoubleEndedIterator<Item = Level> + ExactSizeIterator + Clone {
        let level = |depth: usize| {
            let index = (depth / BLOCK_LEVELS).checked_sub(1);
            let block = index.map_or(self.first, |index| self.deeper_blocks()[index]);
            Level::ALL[(block << (2 * (depth % BLOCK_LEVELS)) >> 62) as usize]
        };
        let room = (1 + self.deeper_blocks().len()) * BLOCK_LEVELS;
        let deepest = (0..room).rfind(|&depth| level(depth) != Level::Middle);
        (0..deepest.unwrap_or(0) + 1).rev().map(level)
    }

    /// Reads `part`, a slice of `text` that ends with the word `class` if that is `required`.
    pub(crate) fn read(text: &str, part: &str, required: bool) -> Result<Self, ParseError> {
        let words = contest_text::words(part).flat_map(|word| word.split('-'));
        let mut words = words.filter(|word| !word.is_empty()).rev().peekable();
        let end = &part[part.len()..];
        let class_word = words.next_if(|word| word.eq_ignore_ascii_case("class"));
        let last = words.peek().copied();
        let Some(last) = last else {
            return Err(ParseError::at(
                text,
                class_word.unwrap_or(end),
                ParseErrorKind::MissingLevel,
            ));
        };
        if required && class_word.is_none() {
            let place = Level::read(last, last).map_or(last, |_| end);
            return Err(ParseError::at(
                text,
                place,
                ParseErrorKind::MissingClassWord,
            ));
        }
        let levels = words.map(|word| Level::read(text, word));
        levels.process_results(|levels| Self::from_weightiest(levels))
    }

    /// A fast path for the usual spelling, ` upper middle class`, at the start of `text`. Gives the
    /// class, if it fits one block, and the bytes that it took.
    #[inline(always)]
    pub(crate) fn read_plain(text: &[u8]) -> Option<(Self, usize)> {
        /// A word and its space, as bits; and which bits those are.
        const fn spelled(level: Level) -> (u64, u64) {
            let (word, mut bytes) = (level.word().as_bytes(), [0; 8]);
            bytes.split_at_mut(word.len()).0.copy_from_slice(word);
            bytes[word.len()] = b' ';
            (
                u64::from_le_bytes(bytes),
                !(u64::MAX << (8 * (word.len() + 1))),
            )
        }
        const SPELLINGS: [(u64, u64); 3] = [
            spelled(Level::Lower),
            spelled(Level::Middle),
            spelled(Level::Upper),
        ];

        let mut rest = text.strip_prefix(b" ")?;
        let (mut block, mut depth) = (ALL_MIDDLE, 0);
        // Levels come in no order that a processor could predict, so this takes no branch on them.
        while let Some(&bytes) = rest.first_chunk::<8>() {
            let word = u64::from_le_bytes(bytes);
            // These two bits are 0 and 0 in `l`, 1 and 0 in `m`, and 1 and 1 in `u`.
            let level = (word & 1) + (word >> 4 & 1);
            let (spelling, mask) = SPELLINGS[level as usize];
            if word & mask != spelling {
                break;
            }
            let length = "lower ".len() + usize::from(word as u8 == b'm');
            block = block >> 2 | level << 62;
            (rest, depth) = (&rest[length..], depth + 1);
        }
        let length = text.len() - rest.strip_prefix(b"class")?.len();
        matches!(depth, 1..=BLOCK_LEVELS).then(|| (Self::from_block(block), length))
    }

    /// The class that has no levels beyond its first block.
    #[inline]
    pub(crate) fn from_block(first: u64) -> Self {
        Self {
            first,
            deeper: None,
        }
    }

    /// The weightiest levels. Where these differ, they order two classes.
    #[inline]
    pub(crate) fn first_block(&self) -> u64 {
        self.first
    }

    /// How this class compares with its first block alone.
    #[inline]
    pub(crate) fn lean(&self) -> Ordering {
        let decisive = self
            .deeper_blocks()
            .iter()
            .find(|&&block| block != ALL_MIDDLE);
        decisive.map_or(Ordering::Equal, |block| block.cmp(&ALL_MIDDLE))
    }

    #[inline]
    fn deeper_blocks(&self) -> &[u64] {
        self.deeper.as_ref().map_or(&[], |blocks| blocks)
    }
}

/// The next block's worth of `levels`, weightiest first.
fn pack(levels: impl Iterator<Item = Level>) -> u64 {
    let levels = levels.take(BLOCK_LEVELS).enumerate();
    levels.fold(ALL_MIDDLE, |block, (depth, level)| {
        block ^ (Level::Middle as u64 ^ level as u64) << (62 - 2 * depth)
    })
}

impl Ord for Class {
    fn cmp(&self, other: &Self) -> Ordering {
        self.first.cmp(&other.first).then_with(|| {
            let pairs = self
                .deeper_blocks()
                .iter()
                .zip_longest(other.deeper_blocks());
            let mut pairs = pairs.map(|pair| pair.or(&ALL_MIDDLE, &ALL_MIDDLE));
            let difference = pairs.find(|(ours, theirs)| ours != theirs);
            difference.map_or(Ordering::Equal, |(ours, theirs)| ours.cmp(theirs))
        })
    }
}

impl PartialOrd for Class {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The middle class.
impl Default for Class {
    fn default() -> Self {
        Level::Middle.into()
    }
}

impl From<Level> for Class {
    fn from(level: Level) -> Self {
        Self::new([level])
    }
}

impl FromStr for Class {
    type Err = ParseError;

    /// Reads levels in any letter case, joined by spaces or hyphens. The word `class` is optional.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text, text, false)
    }
}

impl fmt::Display for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{} class", self.levels().format(" ")))
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Class({})", self.levels().format(" "))
    }
}
