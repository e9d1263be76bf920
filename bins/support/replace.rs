//! Replacing a file whole or not at all.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::signals;

/// Has `write` fill a temporary file in `target`'s folder, then renames that to `target`.
/// `old` is the file that is there now.
pub(crate) fn replace(
    target: &Path,
    old: Option<File>,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    // On an error it deletes itself, and on a signal the handler deletes it.
    let mut new = {
        let mut state = signals::hold();
        let new = create_in(folder_of(target), old.is_some())?;
        state.temporary_file = Some(new.path().to_owned());
        new
    };
    #[cfg(unix)]
    if let Some(old) = &old {
        crate::access::copy(old, new.as_file())?;
    }
    drop(old);
    write(new.as_file_mut())?;
    new.as_file().sync_all()?;

    let mut state = signals::hold();
    new.persist(target)?;
    state.temporary_file = None;
    Ok(())
}

/// A private file can't be opened by others before it is given its final permissions.
fn create_in(folder: &Path, is_private: bool) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    options.write(true).create_new(true);
    if is_private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    // Unlike `tempfile_in`, this keeps the temporary name out of errors.
    let created = tempfile::Builder::new().make_in(folder, |path| options.open(path));
    created.map_err(|error| {
        let fault = match error.kind() {
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                "is read-only; the answer is first written to a new file in it"
            }
            ErrorKind::NotFound => "does not exist",
            _ => return error,
        };
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        io::Error::other(format!("the folder {} {fault}", folder.display()))
    })
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}
