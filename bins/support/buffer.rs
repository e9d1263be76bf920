//! The memory that input is read into.

use std::io::{self, ErrorKind, Read};
use std::ops::Deref;

use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;
/// Below this size, clearing a whole huge page costs more time and memory than it saves.
const WORTH_HUGE_PAGES: usize = HUGE_PAGE / 2;

/// Bytes that grow without aborting when memory runs out.
#[derive(Debug)]
pub enum Buffer {
    Heap(Vec<u8>),
    /// For a large file of known size. Faulting in small pages would take most of the reading.
    HugePages {
        pages: MmapMut,
        filled: usize,
    },
}

impl Buffer {
    /// Reads `wanted` more bytes, and tells whether there were that many.
    pub fn append(&mut self, source: impl Read, wanted: u64) -> io::Result<bool> {
        let mut source = source.take(wanted);
        let wanted = usize::try_from(wanted).map_err(|_| ErrorKind::OutOfMemory)?;
        match self {
            Self::Heap(bytes) if bytes.is_empty() && wanted > WORTH_HUGE_PAGES => {
                let mut pages = MmapMut::map_anon(wanted.next_multiple_of(HUGE_PAGE))?;
                #[cfg(target_os = "linux")]
                let _ = pages.advise(memmap2::Advice::HugePage);
                let filled = fill(&mut pages, source)?;
                *self = Self::HugePages { pages, filled };
                Ok(filled == wanted)
            }
            Self::Heap(bytes) => {
                // With a byte to spare, `read_to_end` has no cause to grow the buffer.
                bytes.try_reserve_exact(wanted + 1)?;
                Ok(source.read_to_end(bytes)? == wanted)
            }
            Self::HugePages { .. } => Err(io::Error::other("it grew while it was being read")),
        }
    }
}

fn fill(room: &mut [u8], mut source: impl Read) -> io::Result<usize> {
    let mut filled = 0;
    loop {
        match source.read(&mut room[filled..]) {
            Ok(0) => return Ok(filled),
            Ok(more) => filled += more,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}

impl Default for Buffer {
    fn default() -> Self {
        Self::Heap(Vec::new())
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::HugePages { pages, filled } => &pages[..*filled],
        }
    }
}
