//! Giving a new file the owner, group and permissions of the one that it replaces.

use std::fs::{File, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

use xattr::FileExt;

/// Where Linux keeps a file's access control list.
const ACL: &str = "system.posix_acl_access";

/// Gives nobody more access to `new`, which is private so far, than they have to `old`.
pub(crate) fn copy(old: &File, new: &File) -> io::Result<()> {
    let metadata = old.metadata()?;
    // Only root may give a file away, but any member may keep its group.
    let _ = fchown(new, Some(metadata.uid()), Some(metadata.gid()))
        .or_else(|_| fchown(new, None, Some(metadata.gid())));
    let keeps_group = new.metadata()?.gid() == metadata.gid();

    // A list inherited from the folder may name users whom the old file kept out.
    if acl_of(new)?.is_some() {
        new.remove_xattr(ACL)?;
    }
    let mode = metadata.mode() & 0o777;
    let mode = match (acl_of(old)?, keeps_group) {
        // The list sets the mode too.
        (Some(acl), true) => return new.set_xattr(ACL, &acl),
        (None, true) => mode,
        // Under another group people change sides, so each side gets only what both had.
        (None, false) => mode & 0o700 | ((mode >> 3 & mode & 0o7) * 0o11),
        (Some(_), false) => mode & 0o700,
    };
    new.set_permissions(Permissions::from_mode(mode))
}

fn acl_of(file: &File) -> io::Result<Option<Vec<u8>>> {
    match file.get_xattr(ACL) {
        Err(error) if error.kind() == ErrorKind::Unsupported => Ok(None),
        acl => acl,
    }
}
