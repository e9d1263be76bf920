//! Writing the answer: to a stream as it comes, or to a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use contest_text::Escaped;

use crate::failure::Failure;
use crate::replace::{folder_of, replace};
use crate::terminal;

/// The buffered writer that an answer goes to.
pub type Sink<'a> = BufWriter<&'a mut dyn Write>;

const BUFFER_BYTES: usize = 64 * 1024;
/// As many as Linux follows. A longer chain is left for the system to refuse.
const MOST_LINKS: usize = 40;

// A doc comment here would replace the description of each command that flattens this in.
#[derive(Debug, Default, clap::Args)]
pub struct Output {
    /// Write the answer to this file, which is replaced whole or not at all
    #[arg(short = 'o', long = "output", value_name = "OUTPUT", global = true)]
    pub path: Option<PathBuf>,
}

impl Output {
    /// Whether the answer goes to a terminal whose user wants colour.
    pub fn wants_colour(&self) -> bool {
        self.file().is_none() && terminal::wants_colour(&io::stdout())
    }

    /// Sends what `print` writes to the output. A reader that has left is no failure.
    pub fn write(&self, print: impl FnOnce(&mut Sink) -> io::Result<()>) -> Result<(), Failure> {
        let written = match self.file() {
            Some(path) => write_to_path(path, print),
            None => stream(&mut io::stdout().lock(), print),
        };
        match written {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                let name = self.file().map_or("<stdout>".into(), Path::to_string_lossy);
                let message = format!("cannot write {}: {error}", Escaped(&name));
                Err(Failure::refused(message))
            }
            _ => Ok(()),
        }
    }

    fn file(&self) -> Option<&Path> {
        self.path.as_deref().filter(|&path| path != Path::new("-"))
    }
}

fn write_to_path(path: &Path, print: impl FnOnce(&mut Sink) -> io::Result<()>) -> io::Result<()> {
    let target = follow_links(path);
    if is_descriptor(&target) {
        // The shell opened it, perhaps to append or to share: it must not be replaced or rewound.
        return match target.file_name().and_then(|name| name.to_str()) {
            Some("1") => stream(&mut io::stdout().lock(), print),
            Some("2") => stream(&mut io::stderr().lock(), print),
            _ => stream(&mut File::options().append(true).open(target)?, print),
        };
    }
    // Opening asks the system whether this user may write here, and changes nothing.
    let mut existing = match File::options().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return replace(&target, None, |file| stream(file, print));
        }
        opened => opened?,
    };
    let metadata = existing.metadata()?;
    if !metadata.is_file() {
        return stream(&mut existing, print);
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    replace(&target, Some(existing), |file| stream(file, print))
}

fn stream(to: &mut dyn Write, print: impl FnOnce(&mut Sink) -> io::Result<()>) -> io::Result<()> {
    let mut sink = BufWriter::with_capacity(BUFFER_BYTES, to);
    print(&mut sink)?;
    sink.flush()
}

/// Where a chain of symbolic links ends, whether or not anything is there.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(next) if !is_descriptor(&path) => path = folder_of(&path).join(next),
            _ => break,
        }
    }
    path
}

/// Whether `path` names one of this process's open files, as `/dev/fd/1` does.
fn is_descriptor(path: &Path) -> bool {
    let folders = [folder_of(path), Path::new("/dev/fd")].map(fs::canonicalize);
    matches!(folders, [Ok(folder), Ok(descriptors)] if folder == descriptors)
}
