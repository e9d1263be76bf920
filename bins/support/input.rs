//! Reading a file or standard input, up to a cap.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use contest_text::{Escaped, ParseError, Position};
use memmap2::MmapMut;

use crate::failure::Failure;

/// A mebibyte, the unit of caps.
pub const MIB: u64 = 1 << 20;

/// All the bytes of one input, and its name for messages.
#[derive(Debug)]
pub struct Input {
    name: String,
    bytes: Vec<u8>,
    /// Holds a large file, in place of `bytes`.
    pages: Option<MmapMut>,
}

impl Input {
    /// Reads `path`, where `-` is standard input. More than `cap` bytes are refused.
    ///
    /// An input of unknown length is shown to `vet` after its first mebibyte, so that endless
    /// nonsense need not be read as far as the cap.
    pub fn read(
        path: &Path,
        cap: u64,
        vet: impl FnOnce(&Self) -> Result<(), Failure>,
    ) -> Result<Self, Failure> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin {
            "<stdin>".to_owned()
        } else {
            Escaped(&path.to_string_lossy()).to_string()
        };
        let unreadable = |error| Failure::refused(format!("cannot read {name}: {error}"));
        let too_large = || {
            let most = cap / MIB;
            Failure::refused(format!("{name} is too large; expected at most {most} MiB"))
        };

        let (source, size) = open(path, is_stdin).map_err(unreadable)?;
        if size > cap {
            return Err(too_large());
        }
        let mut source = source.take(cap + 1);
        let mut input = Self {
            name: name.clone(),
            bytes: Vec::new(),
            pages: None,
        };
        if size > 2 * MIB {
            input.pages = Some(read_into_huge_pages(source, size).map_err(unreadable)?);
            return Ok(input);
        }
        if size == 0 {
            let start = source.by_ref().take(MIB).read_to_end(&mut input.bytes);
            if start.map_err(unreadable)? < MIB as usize {
                return Ok(input);
            }
            vet(&input)?;
        }
        let room = input.bytes.try_reserve_exact(size as usize);
        room.map_err(|error| unreadable(error.into()))?;
        source.read_to_end(&mut input.bytes).map_err(unreadable)?;
        match source.limit() {
            0 => Err(too_large()),
            _ => Ok(input),
        }
    }

    /// The bytes as they were read.
    pub fn bytes(&self) -> &[u8] {
        self.pages.as_deref().unwrap_or(&self.bytes)
    }

    /// The bytes as text: UTF-8, or UTF-16 with a byte-order mark.
    pub fn text(&self) -> Result<Cow<'_, str>, Failure> {
        contest_text::decode(self.bytes()).map_err(|error| self.undecodable(&error))
    }

    /// The failure for a decoder's `error` in these bytes.
    pub fn undecodable(&self, error: &ParseError<impl Display>) -> Failure {
        // Enough to show the line, since a byte of text comes from at most two of input.
        let bytes = self.bytes();
        let enough = bytes.len().min(2 * error.position().span().end + 1024);
        self.refuse(&contest_text::decode_lossy(&bytes[..enough]), error)
    }

    /// The failure for a parser's `error` in `text`, which was decoded from this input.
    pub fn refuse(&self, text: &str, error: &ParseError<impl Display>) -> Failure {
        self.refuse_at(text, error.position(), error.kind())
    }

    /// The failure for any fault at `position` of `text`, which was decoded from this input.
    pub fn refuse_at(&self, text: &str, position: Position, message: impl Display) -> Failure {
        Failure::refused(message).at(&self.name, text, position)
    }
}

/// The source, and its size in bytes, which is 0 when unknown.
fn open(path: &Path, is_stdin: bool) -> io::Result<(Box<dyn Read>, u64)> {
    if is_stdin {
        return Ok((Box::new(io::stdin().lock()), 0));
    }
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(io::Error::other("it is a folder; expected a file"));
    }
    Ok((Box::new(file), metadata.len()))
}

/// Huge pages spare most page faults, and most address lookups when sorted names are fetched from
/// the text. They earn this second path: `class-rank` is 1.3 times as fast on a million people.
fn read_into_huge_pages(mut source: impl Read, size: u64) -> io::Result<MmapMut> {
    let mut pages = MmapMut::map_anon(size as usize).map_err(|error| error.kind())?;
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    source.read_exact(&mut pages)?;
    match source.read(&mut [0])? {
        0 => Ok(pages),
        _ => Err(io::Error::other("it grew while it was being read")),
    }
}
